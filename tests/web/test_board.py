from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from motorpool.engine.board import Area, Board, Link, Stop, Token, Trace
from motorpool.web.board import Overlay, draw, side_numbers
from motorpool.web.odds import MAX_BARS, bars


def drawn(board, **overlay):
    svg = str(draw(board, {}, Overlay(**overlay))).partition("</svg>")[0]
    return ElementTree.fromstring(svg.replace(" data-edged", "").strip() + "</svg>")


def centre(svg, name):
    at = svg.find(f".//*[@data-name='{name}']").get("data-at")
    return [float(number) for number in at.split()[2:4]]


def test_a_grid_places_a_corner_and_a_plane_a_centre():
    tokens = (Token("Rig", 4, 6, size=3),)
    assert centre(drawn(Board("grid", tokens)), "Rig") == [5.5, 7.5]
    assert centre(drawn(Board("plane", tokens)), "Rig") == [4, 6]


def test_a_vehicle_off_the_map_waits_at_the_edge_that_it_left_by():
    svg = drawn(Board("grid", (Token("Rig", 400, 9, 2, off_map=True),), width=60, height=30))
    assert centre(svg, "Rig") == [62, 10]
    assert "off map" in "".join(svg.itertext())


def test_the_impact_is_marked_where_the_path_passes_what_it_meets():
    board = Board("plane", (Token("Rig", 0, 0),), (Area("obstacle", "Mast", 9, 1, 2, 2),))
    svg = drawn(board, mover="Rig", trace=Trace(((0, 0), (500, 0)), "Mast"))
    assert svg.find(".//*[@class='end']").get("style") == "translate:10px 0px"


def test_a_track_has_a_cell_for_every_stop_in_every_lane_and_keeps_tokens_apart():
    tokens = (*(Token(f"Bike {n}", 1) for n in range(9)), Token("Kite", 2, 1, altitude=30))
    stops = (Stop(0, "Ford", hazard=True), Stop(1, "<Ridge>"))
    svg = drawn(Board("track", tokens, stops=stops, links=(Link("Kite", "Bike 0", "tails"),)))
    cells = {
        (one.get("data-stop"), one.get("data-lane")) for one in svg.findall(".//*[@data-stop]")
    }
    assert cells == {(x, lane) for x in "012" for lane in "01"}
    assert len({tuple(centre(svg, token.name)) for token in tokens}) == 10
    assert {"⚠ Ford", "<Ridge>", "tails", "↕ 30"} <= set(svg.itertext())


def test_a_hidden_side_does_not_change_the_marks_of_the_others():
    cards = [SimpleNamespace(side=side, hidden=side == "red") for side in ("red", "us", "them")]
    assert side_numbers(cards) == side_numbers(cards[1:]) | {"red": 2}


def test_a_chart_is_short_loses_no_chance_and_marks_what_takes_everything():
    damage = {0: 0.5} | dict.fromkeys(range(1, 101), 0.005)
    found = bars(SimpleNamespace(damage=damage, health=91))
    assert len(found) <= MAX_BARS + 1
    assert sum(bar.chance for bar in found) == pytest.approx(1)
    assert [bar.label for bar in found if bar.kind == "all"] == ["91–95", "96–100"]


def test_a_track_frames_the_end_of_a_path_beyond_the_pieces():
    board = Board("track", (Token("Rig", 0),), stops=tuple(Stop(x, str(x)) for x in range(20)))
    svg = drawn(board, mover="Rig", trace=Trace(((0, 0), (15, 0))))
    left, _, width, _ = map(float, svg.get("data-fit").split())
    end = float(svg.find(".//*[@class='end']").get("style").split(":")[1].partition("px")[0])
    assert left <= centre(svg, "Rig")[0] < end < left + width
