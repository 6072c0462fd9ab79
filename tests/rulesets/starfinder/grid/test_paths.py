"""What lies in the way of a drive or a walk, and the way round it."""

from itertools import product
from random import Random

import pytest

from tests.rulesets.starfinder.table import barred, cruiser, foe, grid, of, text

FLYER = {"movement": ["air", "burrow"]}


def offered(game, command):
    action = game.parse(command)
    return list(action.offer(game.game, action.actor))


def test_a_climb_may_take_the_whole_drive_sf_06():
    car = of(grid([cruiser(**FLYER)], "Ana drive altitude 25"), "Cruiser")
    assert (car.at, car.altitude) == ((0, 0), 25)


@pytest.mark.parametrize(
    ("command", "heading"),
    [("drive 0,3 via 0,3", "south"), ("drive 0,0", "north"), ("drive 2,3 via 0,3", "east")],
)
def test_a_drive_ends_facing_along_its_last_leg_sf_03(command, heading):
    assert of(grid([cruiser(heading="north")], f"Ana {command}"), "Cruiser").heading == heading


def test_an_obstacle_of_one_hit_point_is_in_the_way_sf_07():
    assert barred(grid([cruiser()], terrain=[{"at": [3, 0], "hp": 1}]), "Ana drive 3,0") == "SF-07"


@pytest.mark.parametrize(("altitude", "rule"), [(0, "SF-07"), (1, None), (-1, None)])
def test_only_what_is_on_the_ground_meets_an_obstacle_sf_07_sf_73(altitude, rule):
    game = grid([cruiser(**FLYER, altitude=altitude)], terrain=[{"at": [3, 0]}])
    assert barred(game, "Ana drive 3,0") == rule


@pytest.mark.parametrize(("x", "clear"), [(1, False), (-1, True)])
def test_a_line_one_square_aside_bends_to_that_side_sf_r10(x, clear):
    game = grid([], "", [foe(at=[0, 0])], terrain=[{"at": [x, 6]}])
    assert (barred(game, "Thug run 1,8") is None) == clear


def test_a_menu_offers_a_drive_at_the_nearest_foe_and_none_that_goes_nowhere_sf_06():
    people = [foe(at=[29, 29]), foe("Far", 4, at=[60, -40])]
    game = grid([cruiser(at=[9, 9])], "", people, terrain=[{"at": [8, 10]}])
    ends = {one.to for one in offered(game, "Ana drive")}
    assert ends == {(12, 12), (9, 4), (14, 9), (9, 14)}


def test_a_menu_offers_a_destination_to_be_changed_sf_49():
    game = grid([cruiser(at=[3, 4], autopilot=5)])
    assert [one.to for one in offered(game, "Ana destination 0,0")] == [(3, 4)]


def cheapest(size, walls, mud, most):
    """Half squares from 0,0 to each place, by trying every step until nothing improves."""

    def touches(cells, x, y):
        return any((x + i, y + j) in cells for i, j in product(range(size), repeat=2))

    cost, edge = {(0, 0): 0}, [(0, 0)]
    for x, y in edge:
        for u, v in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            step = (3 if u != x and v != y else 2) * (1 + touches(mud, u, v))
            blocked = any(touches(walls, *cell) for cell in ((u, v), (x, v), (u, y)))
            if not blocked and cost[x, y] + step < cost.get((u, v), most + 1):
                cost[u, v] = cost[x, y] + step
                edge.append((u, v))
    return cost


@pytest.mark.parametrize(("size", "across", "count"), [("medium", 1, 30), ("large", 2, 10)])
@pytest.mark.parametrize("seed", range(3))
def test_a_drive_reaches_just_the_squares_that_its_speed_buys_sf_c04(size, across, count, seed):
    cells = list(product(range(-6, 7), repeat=2))
    clear = set(product(range(across), repeat=2))
    chosen = Random(seed).sample(cells, 2 * count)
    walls, mud = set(chosen[:count]) - clear, set(chosen[count:])
    terrain = [{"at": at} for at in walls] + [{"at": at, "kind": "difficult"} for at in mud]
    game = grid([cruiser(size=size, drive_speed_ft=30)], terrain=terrain)
    reached = {(x, y) for x, y in cells if not barred(game, f"Ana drive {x},{y}")}
    assert reached == set(cheapest(across, walls, mud, 13))  # Half a square rounds down.


@pytest.mark.parametrize(("speed", "trail"), [(25, [(0, 0), (4, 0)]), (20, None)])
def test_a_drive_goes_straight_through_mud_if_it_can_sf_c04(speed, trail):
    """Straight on costs 5 squares, and so does the way round."""
    car, mud = cruiser(size="medium", drive_speed_ft=speed), {"kind": "difficult", "at": [2, 0]}
    game = grid([car], terrain=[mud])
    action = game.parse("Ana drive 4,0")
    assert (None if action.refusal(game.game) else list(action.trace(game.game).points)) == trail


def test_a_straight_drive_may_end_on_its_last_half_square_sf_c04():
    """Three plain steps, a diagonal and one muddy square more: 5 and a half squares."""
    game = grid([cruiser(size="medium")], terrain=[{"kind": "difficult", "at": [4, 1]}])
    assert list(game.parse("Ana drive 4,1").trace(game.game).points) == [(0, 0), (4, 1)]


@pytest.mark.parametrize(
    ("patch", "to", "feet"),
    [
        ({"at": [1, 0]}, "1,1", 10),  # Round the corner.
        ({"kind": "difficult", "at": [0, 0], "width": 2}, "2,0", 15),
        ({"kind": "difficult", "at": [1, 1], "width": 2, "height": 2}, "2,2", 30),  # 3 and 3.
        ({"kind": "difficult", "at": [3, 1]}, "4,1", 25),  # 1, 1.5, 2 and 1, rounded down.
        ({"kind": "difficult", "at": [2, 1], "width": 2}, "3,1", 30),  # 1, 3 and 2.
    ],
)
def test_the_distance_that_a_walk_is_said_to_cover_sf_c04(patch, to, feet):
    game = grid([], f"Thug move {to}", [foe(at=[0, 0], speed_ft=60)], terrain=[patch])
    assert f"moves {feet} ft" in text(game)


@pytest.mark.parametrize(("material", "rule"), [("rock", None), ("metal", "SF-07")])
def test_what_burrows_through_rock_is_still_stopped_by_metal_sf_73(material, rule):
    mole = cruiser(**FLYER, altitude=-10, burrows_rock=True)
    game = grid([mole], terrain=[{"at": [3, 0], "material": material}])
    assert barred(game, "Ana drive 3,0") == rule


@pytest.mark.parametrize(("wall", "rule"), [([1, 0], None), ([3, 0], "SF-C04")])
def test_one_may_leave_an_obstacle_that_one_is_in_sf_c04(wall, rule):
    game = grid([], "", [foe(at=[9, 9])], terrain=[{"at": wall, "width": 2}])
    game.apply("gm set Thug at 1,0")
    assert barred(game, "Thug run 6,0") == rule


@pytest.mark.parametrize(("width", "rule"), [(1, None), (2, "SF-C04")])
def test_a_run_may_start_from_difficult_terrain_but_not_cross_it_sf_c04(width, rule):
    mud = {"kind": "difficult", "at": [0, 0], "width": width}
    assert barred(grid([], "", [foe(at=[0, 0])], terrain=[mud]), "Thug run 6,0") == rule


@pytest.mark.parametrize(("at", "spot"), [([0, 0], (0, 2)), ([1, 1], (0, 3))])
def test_one_gets_off_on_the_ground_and_may_use_the_first_column_sf_13(at, spot):
    assert of(grid([cruiser(at=at)], "Ana disembark"), "Ana").at == spot


def test_one_does_not_get_off_into_an_obstacle_sf_13():
    game = grid([cruiser()], "Ana disembark", terrain=[{"at": [0, 2], "width": 3}])
    assert of(game, "Ana").at in {(2, 0), (2, 1)}


def test_a_menu_offers_a_whole_drive_at_a_foe_who_is_far_off_sf_06():
    game = grid([cruiser()], "", [foe(at=[40, 10])])
    assert offered(game, "Ana drive")[0].to == (5, 1)


@pytest.mark.parametrize(
    ("word", "heading"), [("n", "north"), ("S", "south"), ("w", "west"), ("up", "north")]
)
def test_a_heading_may_be_typed_short_sf_03(word, heading):
    assert of(grid([cruiser()], f"Ana drive 1,0 heading {word}"), "Cruiser").heading == heading


@pytest.mark.parametrize("typed", ["n", "North", "heading n"])
def test_a_heading_needs_no_keyword(typed):
    assert of(grid([cruiser()], f"Ana drive 1,0 {typed}"), "Cruiser").heading == "north"
