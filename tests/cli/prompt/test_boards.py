from rich.cells import cell_len

from motorpool.cli.prompt import panels
from motorpool.cli.prompt.marks import Marks
from motorpool.cli.prompt.screen import Size
from motorpool.engine.board import Area, Board, Link, Stop, Token
from motorpool.engine.views import Card, View

SIZE = Size(80, 40)


def view_of(board):
    """The first token is acting, and each has a side of its own."""
    plain = {"kind": "vehicle", "aboard": "", "pilot": "", "out": False, "conditions": ()}
    cards = [
        Card(name=t.name, side=t.name, health=1, full=1, facts=(), **plain) for t in board.tokens
    ]
    blank = dict.fromkeys(View.__struct_fields__)
    return View(**blank | {"board": board, "cards": tuple(cards), "turn": cards[0].name})


def drawn(board, **how):
    view = view_of(board)
    return [str(line) for line in panels.board(view, Marks(view), SIZE, **how)]


def test_a_grid_with_sizes_headings_terrain_and_a_wide_name():
    tokens = (Token("Bike 3", 0, 0, size=2, heading=90), Token("郑吒的摩托", 4, 2, heading=315))
    areas = (Area("obstacle", "wall", 0, 3, width=2),)
    assert drawn(Board("grid", tokens, areas, width=6, height=4, unit="ft", scale=5)) == [
        "  0         5",
        "0 B3B3· · · · ",
        "1 B3B3→ ↖ · · ",
        "2 · · · · 郑· ",
        "3 ####· · · · ",
        "A cell is 5 ft.  ## wall",
    ]


def test_a_large_map_is_windowed_on_the_actor_and_its_nearest_foe():
    tokens = (Token("Hero", 500, 300), Token("Near", 510, 305), Token("Far", 0, 0))
    lines = drawn(Board("grid", tokens, width=1000, height=1000))
    assert [line.split()[0] for line in lines if "He" in line or "Ne" in line] == ["300", "305"]
    assert not any("Fa" in line for line in lines)
    assert len(lines) < SIZE.rows / 2
    assert max(map(cell_len, lines)) <= SIZE.columns


def test_a_far_foe_zooms_out_and_a_place_zooms_in():
    board = Board("grid", (Token("Hero", 0, 0), Token("Far", 150, 0)), unit="ft", scale=5)
    assert any("He" in line and "Fa" in line for line in drawn(board))
    assert "5 squares, 25 ft" in drawn(board)[-1]
    assert drawn(board, at=(150, 0))[-1] == "A cell is 5 ft."


def test_a_plane_is_scaled_to_fit():
    lines = drawn(Board("plane", (Token("Hero", -150, 0), Token("Far", 150, 20)), unit="m"))
    assert lines[-1] == "A cell is 10 m."
    assert [line.split()[0] for line in lines if "He" in line or "Fa" in line] == ["0", "20"]


def test_vehicles_off_the_map_are_listed():
    tokens = (Token("Hero", 1, 1), Token("Gone", 90, 1, heading=90, off_map=True))
    lines = drawn(Board("grid", tokens, width=3, height=3))
    assert lines[-1] == "Off the map: Gone (90,1 →)"
    assert len(lines) == 6


def test_a_track_with_lanes_hazards_and_ties():
    stops = (Stop(0, "码头"), Stop(1, "Zone 1", note="oil", hazard=True), Stop(1, "Alley", lane=1))
    tokens = (Token("Hero", 1, 1), Token("Cop", 0))
    assert drawn(
        Board("track", tokens, stops=stops, links=(Link("Cop", "Hero", "tails", True),))
    ) == [
        " 0 码头   │ [Cop]",
        "Zone 1    │  !! oil",
        "1,1 Alley │ [Hero]",
        "Cop → Hero: tails",
    ]


def test_a_long_track_skips_empty_stops():
    stops = tuple(Stop(x, f"Zone {x}") for x in range(200))
    text = "\n".join(drawn(Board("track", (Token("Hero", 150), Token("Cop", 2)), stops=stops)))
    assert all(part in text for part in ("[Hero]", "[Cop]", "Zone 151", "…"))
    assert text.count("\n") < 20


def test_every_piece_of_a_crowd_has_its_own_key():
    names = [f"{name} {n}" for name in ("Bike", "Bandit", "摩托") for n in range(333)]
    keys = Marks(view_of(Board("grid", tuple(Token(name, 0) for name in names)))).key.values()
    assert len(set(keys)) == len(names)
    assert set(map(cell_len, keys)) == {2}
