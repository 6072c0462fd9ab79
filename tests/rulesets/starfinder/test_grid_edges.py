"""The last square, foot and point that each move on the grid allows."""

import pytest

from tests.rulesets.starfinder.table import (
    BLADE,
    GUN,
    barred,
    cruiser,
    foe,
    grid,
    of,
    person,
    text,
    transport,
)

MAP = {"width": 30, "height": 20}
FLYER = {"movement": ["air", "burrow"]}
ONES = "1 1 1 1 1"


@pytest.mark.parametrize(
    ("keys", "command", "rule"),
    [
        ({}, "drive 1,0 altitude 0", None),
        ({}, "drive 1,0 altitude 1", "SF-06"),
        ({}, "drive 1,0 altitude -1", "SF-73"),
        ({"movement": ["air"]}, "drive 3,0 altitude 10", None),
        ({"movement": ["air"]}, "drive 4,0 altitude 10", "SF-06"),
        ({**FLYER, "burrow_speed_ft": 10}, "drive 5,0", None),
        ({**FLYER, "burrow_speed_ft": 10, "altitude": -1}, "drive 2,0", None),
        ({**FLYER, "burrow_speed_ft": 10, "altitude": -1}, "drive 3,0", "SF-06"),
        ({}, "drive 3,3", None),
        ({}, "drive 4,4", "SF-06"),
        ({"full_speed_ft": 5}, "race", None),
        ({"full_speed_ft": 4}, "race", "SF-20"),
        ({}, "race 1,0", None),
        ({}, "race 0,0", "SF-04"),
        ({"at": [7, 3]}, "race 9,5", None),
        ({"at": [7, 3]}, "race 9,6", "SF-04"),
        ({"at": [7, 3]}, "race 9,0", "SF-04"),
        ({}, "run-over 10,0", None),
        ({}, "run-over 11,0", "SF-14"),
        ({}, "run-over 7,7", None),
        ({}, "run-over 8,6", "SF-14"),
        ({**FLYER, "altitude": -1}, "disembark", "SF-73"),
        ({}, "disembark 3,0", "SF-13"),
    ],
)
def test_how_far_a_vehicle_may_go_sf_04_sf_06_sf_14_sf_20_sf_73(keys, command, rule):
    assert barred(grid([cruiser(**keys)]), f"Ana {command}") == rule


@pytest.mark.parametrize(("altitude", "x"), [(0, 130), (-1, 8)])
def test_full_speed_underground_sf_73(altitude, x):
    mole = cruiser(**FLYER, altitude=altitude, burrow_full_speed_ft=40)
    assert of(grid([mole], "Ana race @ 20"), "Cruiser").at == (x, 0)
    assert ("tunnel" in text(grid([mole], "Ana drive"))) == bool(altitude)


def test_a_race_one_square_to_the_right_sf_r10():
    """104 forward and 52 aside cost 130 squares."""
    assert of(grid([cruiser()], "Ana race 2,1 @ 20"), "Cruiser").at == (104, 52)


@pytest.mark.parametrize(("altitude", "dice", "at"), [(0, "", (65, 0)), (1, "@ 3", (104, 52))])
def test_rough_ground_does_not_hold_a_flyer_sf_23(altitude, dice, at):
    flyer = cruiser(**FLYER, altitude=altitude, moving=True)
    assert of(grid([flyer], f"Ana race @ 5 {dice}", ground="rough"), "Cruiser").at == at


@pytest.mark.parametrize(("idle", "dc"), [(0, 14), (1, 19)])
def test_a_dead_stop_takes_a_whole_round_at_rest_sf_21(idle, dc):
    script = "Ana drive\nAna stop\n" + "Ana end\n" * (1 + idle) + "Ana race @ 20"
    assert f"against DC {dc}" in text(grid([cruiser()], script))


def test_a_bad_check_does_not_lengthen_a_stop_sf_11():
    game = grid([cruiser(motion="racing", piloting=-20)], "Ana stop-short @ 1")
    assert of(game, "Cruiser").at == (5, 0)


@pytest.mark.parametrize(
    ("to", "heading"),
    [
        ("2,2", "east"),
        ("-2,2", "west"),
        ("0,1", "south"),
        ("0,-1", "north"),
        ("1,0", "east"),
        ("-1,0", "west"),
    ],
)
def test_a_drive_ends_facing_the_way_it_went_sf_03(to, heading):
    assert of(grid([cruiser(heading="north")], f"Ana drive {to}"), "Cruiser").heading == heading


@pytest.mark.parametrize(("x", "y"), [(100, 0), (0, 100)])
def test_a_detour_is_found_anywhere_on_the_map_sf_07(x, y):
    """Two diagonals and two straight steps make five squares."""
    car = cruiser(size="medium", at=[x, y])
    game = grid([car], f"Ana drive {x + 4},{y}", terrain=[{"at": [x + 2, y]}])
    assert f"drives 25 ft to {x + 4},{y}" in text(game)


@pytest.mark.parametrize(("size", "rule"), [("small", None), ("medium", "SF-14")])
def test_two_sizes_smaller_sf_14(size, rule):
    assert barred(grid([cruiser()], "", [foe(at=[3, 0], size=size)]), "Ana run-over 6,0") == rule


@pytest.mark.parametrize(
    ("at", "end"), [([4, 1], (5, 0)), ([10, 1], (10, 0)), ([11, 1], (10, 0)), ([1, 4], (0, 5))]
)
def test_a_run_over_by_name_ends_just_past_its_victim_sf_14(at, end):
    game = grid([cruiser()], f"Ana run-over Thug @ {ONES} @ 1", [foe(at=at, size="small")])
    assert (of(game, "Cruiser").at, of(game, "Thug").hp) == (end, 25)


@pytest.mark.parametrize(
    ("hp", "halts", "x"),
    [(9, "wrecked", 6), (8, "wrecked", 1), (34, "broken", 6), (33, "broken", 1)],
)
def test_the_point_that_halts_a_run_over_sf_17_sf_r15(hp, halts, x):
    """Half of 30, less hardness 7, is 8."""
    game = grid(
        [cruiser(current_hp=hp)],
        "Ana run-over 6,0 @ 6 6 6 6 6 @ 1",
        [foe(at=[3, 0], size="small", hp=99)],
        settings={"run_over_halts": halts},
    )
    car = of(game, "Cruiser")
    assert (car.at, car.motion) == ((x, 0), "driving" if x == 6 else "stopped")


def test_autocontrol_repeats_a_run_over_as_two_halves_sf_46():
    game = grid([cruiser(autocontrol=True)], "Ana run-over 8,0\nAna end\nAna autocontrol\nAna end")
    assert of(game, "Cruiser").at == (16, 0)


@pytest.mark.parametrize(
    ("at", "rule"),
    [
        ([132, 0], None),
        ([133, 0], "SF-30"),
        ([2, 0], None),
        ([-3, 0], "SF-04"),
        ([10, 12], None),
        ([10, 13], "SF-04"),
        ([10, -13], None),
        ([10, -14], "SF-04"),
    ],
)
def test_the_edges_of_a_ram_sf_30_sf_04(at, rule):
    """At 45 degrees, the Cruiser's corner meets the Transport's far corner."""
    assert barred(grid([cruiser(), transport(at=at)]), "Ana ram Transport") == rule


@pytest.mark.parametrize(
    ("heading", "at", "end"),
    [
        ("east", [2, 0], (0, 0)),
        ("west", [-9, 0], (-6, 0)),
        ("north", [0, -9], (0, -6)),
        ("south", [0, 9], (0, 7)),
        ("east", [9, 1], (7, 0)),
        ("east", [9, 2], (7, 1)),
        ("east", [9, -2], (7, 0)),
        ("east", [9, -3], (7, -1)),
    ],
)
def test_a_rammer_ends_next_to_its_target_sf_r13(heading, at, end):
    game = grid([cruiser(heading=heading), transport(at=at)], "Ana ram Transport @ 20 @ dodge @ 1")
    assert of(game, "Cruiser").at == end


@pytest.mark.parametrize(("x", "end"), [(129, 130), (130, 128)])
def test_a_race_cannot_end_inside_what_it_clears_sf_r11(x, end):
    game = grid([cruiser()], "Ana race @ 20 @ 20", terrain=[{"at": [x, 0]}])
    assert of(game, "Cruiser").at == (end, 0)


@pytest.mark.parametrize(
    ("face", "heading"), list(enumerate(["north", "east", "south", "west"], 1))
)
def test_each_face_of_a_spin_out_sf_r11(face, heading):
    mud = [{"kind": "difficult", "at": [9, 0]}]
    game = grid([cruiser()], f"Ana race @ 20 @ 1 @ {face}", terrain=mud)
    assert of(game, "Cruiser").heading == heading


@pytest.mark.parametrize(("drive", "motion"), [(180, "driving"), (175, "racing")])
def test_a_runaway_stops_racing_at_drive_speed_sf_r09(drive, motion):
    """It coasts 240 ft, then 180."""
    game = grid([cruiser(motion="racing", drive_speed_ft=drive)], "Ana relinquish\nAna end")
    assert of(game, "Cruiser").motion == motion


@pytest.mark.parametrize(
    ("at", "rule"),
    [
        *(([29, 19], "SF-57"), ([-1, -1], "SF-57")),
        *((at, None) for at in ([30, 0], [0, 20], [-2, 0], [0, -2])),
    ],
)
def test_one_square_on_the_map_is_on_the_map_sf_57(at, rule):
    game = grid([cruiser()], map=MAP, settings={"return_rounds": 0})
    game.apply(f"gm set Cruiser at {at[0]},{at[1]}")
    assert barred(game, "Ana return") == rule


@pytest.mark.parametrize(
    ("to", "at", "heading"),
    [
        ("-5,7", (0, 7), "east"),
        ("99,7", (28, 7), "west"),
        ("9,-5", (9, 0), "south"),
        ("9,99", (9, 18), "north"),
        ("3,2", (3, 0), "south"),
        ("2,3", (0, 3), "east"),
        ("-5,-5", (0, 0), "east"),
    ],
)
def test_a_return_is_at_the_nearest_edge_and_does_no_harm_sf_57_sf_59(to, at, heading):
    script = f"Ana race @ 20\nAna end\nAna drive\nAna end\nAna return {to}"
    car = of(grid([cruiser(hardness=0)], script, map=MAP), "Cruiser")
    assert (car.at, car.heading, car.hp, car.rounds_away) == (at, heading, 50, 0)


def test_autocontrol_after_a_return_goes_at_drive_speed_sf_46():
    script = "Ana race @ 20\nAna end\nAna return 0,7\nAna autocontrol\nAna end\nAna end"
    game = grid([cruiser(autocontrol=True)], script, map=MAP, settings={"return_rounds": 0})
    assert of(game, "Cruiser").at == (10, 7)


@pytest.mark.parametrize(
    ("reach", "at", "to", "provokes"),
    [
        (False, [4, 2], "9,0", True),
        (False, [4, 3], "9,0", False),
        (False, [4, 0], "2,0", False),
        (True, [4, 3], "9,0", True),
        (True, [4, 4], "9,0", False),
        (True, [4, 3], "2,0", False),
        (True, [4, 3], "3,0", True),
    ],
)
def test_leaving_a_threatened_square_provokes_sf_c13_sf_08(reach, at, to, provokes):
    guard = foe(order=30, at=at, weapons=[{**BLADE, "reach": reach}])
    game = grid([cruiser(drive_speed_ft=45)], f"Thug end\nAna drive {to}", [guard])
    assert ("Thug attacks Cruiser" in text(game)) == provokes


@pytest.mark.parametrize(("x", "fires"), [(12, True), (13, False)])
def test_a_readied_shot_waits_for_thirty_feet_sf_58(x, fires):
    game = grid([cruiser()], "ready\nend\nAna drive", [foe(order=30, at=[x, 0], weapons=[GUN])])
    assert ("Thug attacks Cruiser" in text(game)) == fires


@pytest.mark.parametrize(("aboard", "rule"), [(1, None), (2, "SF-C20")])
def test_the_last_seat_sf_c20(aboard, rule):
    car = cruiser(passengers=2, crew=[person(name, 2) for name in ("Bo", "Di")[:aboard]])
    game = grid([car], "", [person("Cy", 30, side="police", at=[2, 0])])
    assert barred(game, "Cy board Cruiser") == rule


def test_a_return_to_a_map_smaller_than_the_vehicle_sf_57():
    keys = {"map": {"width": 1, "height": 1}, "settings": {"return_rounds": 0}}
    game = grid([cruiser()], "Ana race @ 20\nAna end\nAna return 9,9", **keys)
    assert of(game, "Cruiser").at == (0, 0)
