"""Where things stand: lines of fire, paths round obstacles, and laying out a scene."""

import pytest

from motorpool.rulesets.starfinder import RULESET
from tests.rulesets.starfinder.table import (
    GUN,
    barred,
    chase,
    cruiser,
    foe,
    grid,
    of,
    person,
    text,
    transport,
)

GUNNER = {"crew": [person("Bo", 30, weapons=[GUN])]}
WALKER = foe(order=30, at=[0, 0])


@pytest.mark.parametrize(
    ("target", "rock", "screened"),
    [
        ([9, 1], [5, 1], True),
        ([9, 1], [5, 0], False),
        ([9, 1], [5, 2], False),
        ([1, 9], [1, 5], True),
        ([1, 9], [0, 5], False),
        ([1, 9], [2, 5], False),
        ([9, -2], [5, 0], True),
        ([9, -2], [5, -1], False),
        ([9, -2], [5, 1], False),
        ([-2, 9], [0, 5], True),
        ([-2, 9], [-1, 5], False),
        ([-2, 9], [1, 5], False),
        ([9, 9], [5, 5], True),
        ([9, 9], [2, 1], False),
        ([9, 9], [1, 2], False),
        ([-9, -9], [-6, -6], True),
        ([-9, -9], [-6, -7], False),
        ([-9, -9], [-7, -6], False),
    ],
)
def test_a_line_of_fire_joins_the_nearest_squares_sf_c11(target, rock, screened):
    vehicles = [cruiser(**GUNNER), transport(at=target)]
    game = grid(vehicles, "Bo attack Transport @ 2", terrain=[{"at": rock}])
    assert f"against DC {20 if screened else 16}" in text(game)


@pytest.mark.parametrize(
    ("ours", "theirs", "rule"), [(0, -1, "SF-C11"), (-1, 0, "SF-C11"), (-1, -1, None), (0, 1, None)]
)
def test_the_ground_is_total_cover_sf_73(ours, theirs, rule):
    vehicles = [cruiser(**GUNNER, altitude=ours), transport(altitude=theirs)]
    assert barred(grid(vehicles), "Bo attack Transport") == rule


@pytest.mark.parametrize(("height", "far"), [(80, False), (85, True)])
def test_height_counts_toward_range_sf_c10(height, far):
    vehicles = [cruiser(**GUNNER), transport(at=[2, 0], altitude=height)]
    assert ("-2 range" in text(grid(vehicles, "Bo attack Transport @ 2"))) == far


@pytest.mark.parametrize(
    ("terrain", "to", "feet"),
    [
        ([{"kind": "difficult", "at": [1, 1]}], "1,1", 15),
        ([{"kind": "difficult", "at": [1, 0]}], "1,0", 10),
        ([{"kind": "difficult", "at": [0, 0]}], "1,0", 5),
        ([{"kind": "difficult", "at": [1, 0], "width": 5}], "6,0", 35),
        ([{"kind": "water", "at": [1, 0]}], "1,0", 10),
        ([{"at": [1, -2], "height": 5}], "2,0", 40),
    ],
)
def test_what_a_walk_costs_sf_c04(terrain, to, feet):
    game = grid([], f"Thug move {to}", [{**WALKER, "speed_ft": 40}], terrain=terrain)
    assert f"moves {feet} ft" in text(game)


@pytest.mark.parametrize(("speed", "rule"), [(40, None), (35, "SF-C04")])
def test_a_detour_can_use_the_last_square_sf_c04(speed, rule):
    game = grid([], "", [{**WALKER, "speed_ft": speed}], terrain=[{"at": [1, -2], "height": 5}])
    assert barred(game, "Thug move 2,0") == rule


@pytest.mark.parametrize(("hp", "rule"), [(1, "SF-C04"), (0, None)])
def test_only_a_foe_who_is_down_can_be_run_past_sf_c04(hp, rule):
    others = [person("Bo", 2, side="police", at=[2, 0], current_hp=hp), person("Cy", 1, at=[0, 9])]
    assert barred(grid([], "", [WALKER, *others]), "Thug run 5,0") == rule


@pytest.mark.parametrize(("to", "rule"), [("16,16", None), ("17,16", "SF-C04")])
def test_a_diagonal_run_sf_c04(to, rule):
    game = grid([], "", [WALKER])
    assert barred(game, f"Thug run {to}") == rule
    game.apply("Thug run 16,16")
    assert "moves 120 ft" in text(game)


@pytest.mark.parametrize(("x", "rule"), [(2, None), (3, "SF-13")])
def test_boarding_is_from_the_next_square_sf_13(x, rule):
    assert barred(grid([cruiser()], "", [foe(order=30, at=[x, 0])]), "Thug board Cruiser") == rule


def test_one_gets_off_beside_the_vehicle_and_on_the_board_sf_13():
    x, y = of(grid([cruiser()], "Ana disembark"), "Ana").at
    assert min(x, y) >= 0 and max(x, y) == 2


def test_an_obstacle_that_the_gm_sets_is_one_soft_square_sf_59():
    game = grid([cruiser(**GUNNER)], "gm obstacle 5,5 hp 9\nBo attack Barricade @ 9 @ 4")
    assert game.game.scene.patch["Barricade"].box == (5, 5, 1, 1)
    assert game.game.state.damage == {"Barricade": 4}


def test_a_full_map_takes_no_more_obstacles_sf_59():
    game = grid([cruiser()], terrain=[{"at": [x, 9]} for x in range(499)])
    game.apply("gm obstacle 5,5")
    assert barred(game, "gm obstacle 6,6") == "SF-59"


def test_repeated_terrain_is_numbered_from_two():
    game = grid([cruiser()], terrain=[{"at": [x, 9]} for x in range(3)])
    assert list(game.game.scene.patch) == ["Obstacle", "Obstacle 2", "Obstacle 3"]


def test_a_brush_covers_both_its_corners():
    brush = RULESET.brushes(grid([cruiser()]).game.scene)["Water"]
    patch = {"kind": "water", "at": [2, 3], "width": 4, "height": 2}
    assert brush(2, 3, 5, 4) == {("terrain", 0): patch}


@pytest.mark.parametrize(("level", "cr"), [("1/2", 1), (4, 4)])
def test_a_painted_hazard_is_of_the_vehicles_level_sf_h22_sf_h23(level, cr):
    brushes = RULESET.brushes(chase([cruiser(level=level), transport(level=level)]).game.scene)
    assert brushes["Hazard"](2, 0, 2, 0)["zones", 0]["hazard"]["cr"] == cr
    assert list(brushes["Hard going"](2, 0, 3, 0).values()) == [
        {"zone": zone, "modifier": -2} for zone in (2, 3)
    ]


@pytest.mark.parametrize(("lane", "route"), [(-1, ""), (0, ""), (1, "Alley"), (2, "")])
def test_a_vehicle_dropped_on_a_lane_takes_its_route_sf_h25(lane, route):
    game = chase([cruiser(), transport()], zones=[{"zone": 1, "route": "Alley"}]).game
    assert RULESET.start_at(game, "Cruiser", 1, lane) == {("zone",): 1, ("route",): route or None}
    RULESET.place(game, "Cruiser", 1, lane)
    assert (game.state.vehicles["Cruiser"].zone, game.state.vehicles["Cruiser"].route) == (1, route)


@pytest.mark.parametrize(("height", "far"), [(84, False), (85, True)])
@pytest.mark.parametrize("shot", ["Bo attack Thug @ 2", "Bo end\nAna end\nThug attack Bo @ 2"])
def test_height_counts_alike_up_and_down_sf_c10(shot, height, far):
    flyer = cruiser(**GUNNER, movement=["air"], altitude=height)
    assert ("-2 range" in text(grid([flyer], shot, [foe(at=[2, 0], weapons=[GUN])]))) == far


def test_copies_fill_a_column_of_the_map_and_then_spread_beside_it():
    game = grid([cruiser(count=3)], map={"width": 20, "height": 4})
    first, second, (x, y) = (one.at for one in game.game.state.vehicles.values())
    assert (first, second) == ((0, 0), (0, 2)) and x in (2, 3) and 0 <= y <= 2


@pytest.mark.parametrize(("y", "places"), [(3, [(0, 3)]), (4, [(0, 4), (0, 6)])])
def test_what_is_put_over_the_edge_of_the_map_stays_there_sf_57(y, places):
    game = grid([cruiser(at=[0, y], count=len(places))], map={"width": 20, "height": 4})
    assert [one.at for one in game.game.state.vehicles.values()] == places
