"""Driving, racing, ramming and running over."""

import pytest

from motorpool.analysis.preview import preview
from motorpool.rulesets.starfinder.geometry import apart, between
from tests.playing import refusal
from tests.rulesets.starfinder.table import (
    BLADE,
    card,
    conditions,
    cruiser,
    foe,
    grid,
    of,
    person,
    text,
    transport,
    turn,
)

RAM = "Ana ram Transport @ 9 @ dodge @ 11 @ 3 4 2 6 5 @ 1 6 6 2 4"
WALL = {"name": "Wall", "at": [10, -5], "height": 12, "hardness": 15, "hp": 99}
MUD = {"name": "Mud", "kind": "difficult", "at": [10, -5], "height": 12}


def test_a_span_is_the_steps_that_overlap():
    for end in [(9, 4), (-7, 7), (3, -8), (0, 6), (-5, 0)]:
        line = between((0, 0), end)
        for box in [(x, y, 2, 1) for x in range(-9, 10) for y in range(-9, 10)]:
            steps = [s for s in range(line.steps + 1) if not apart((*line.at(s), 2, 2), box)]
            assert line.span(2, box) == ((steps[0], steps[-1]) if steps else None)


@pytest.mark.parametrize(
    ("level", "size", "shown"),
    [
        (7, "huge", "7d10, DC 13"),
        (1, "tiny", "1d4, DC 16"),
        ("1/2", "tiny", "0, DC 15"),
        (7, "fine", "2d10, DC 23"),
    ],
)
def test_collision_tables_sf_68_sf_69_sf_70_sf_r06(level, size, shown):
    assert card(grid([cruiser(level=level, size=size)]), "Cruiser")["Collision"] == shown


def test_drive_sf_03_sf_05_sf_06_sf_10_sf_c02_sf_c04():
    game = grid([cruiser()], "Cruiser drive 4,3 north")
    assert (of(game, "Cruiser").at, of(game, "Cruiser").heading) == ((4, 3), "north")
    assert refusal(game, "Ana drive 8,7").rule == "SF-06"
    assert refusal(game, "Ana race").rule == "SF-C02"
    game.apply("Ana drive")
    assert of(game, "Cruiser").at == (4, -2)
    assert refusal(game, "Ana drive").rule == "SF-C02"
    game.apply("Ana stop")
    assert of(game, "Cruiser").motion == "stopped"


def test_terrain_and_corners_cost_movement_sf_c04():
    small = cruiser(size="medium")
    mud = [{**MUD, "at": [1, -9], "height": 20}]
    assert refusal(grid([small], terrain=mud), "Ana drive 5,0").rule == "SF-06"
    assert "25 ft" in text(grid([small], "Ana drive 4,0", terrain=mud))
    assert "drives 10 ft" in text(grid([small], "Ana drive 1,1", terrain=[{"at": [1, 0]}]))


def test_a_drive_goes_round_people_sf_07():
    friend = person("Bo", 1, side="police", at=[2, 0])
    game = grid([cruiser(size="medium")], people=[friend])
    assert refusal(game, "Ana drive 2,0").rule == "SF-07"
    assert refusal(game, "Ana drive 5,0").rule == "SF-06"
    game.apply("Ana drive 4,0")
    assert of(game, "Cruiser").at == (4, 0)


@pytest.mark.parametrize(("footprint", "size"), [("by size", 3), ("one square", 1)])
def test_footprints_sf_c05_sf_c06(footprint, size):
    assert (
        grid([transport()], settings={"footprint": footprint}).view().board.tokens[0].size == size
    )


def test_metres_are_typed_and_shown_sf_r05():
    game = grid(
        [cruiser(drive_speed_ft="7.5 m")], "Ana drive ahead 3\nAna drive ahead 15 ft", units="m"
    )
    assert of(game, "Cruiser").at == (5, 0)
    assert "drives 3 m" in text(game) and "drives 4.5 m" in text(game)


@pytest.mark.parametrize(
    ("moving", "face", "x"), [(False, 10, 0), (False, 11, 130), (True, 6, 130)]
)
def test_race_sf_20_sf_21_sf_22_sf_r01_sf_c07(moving, face, x):
    assert of(grid([cruiser(moving=moving)], f"Ana race @ {face}"), "Cruiser").at == (x, 0)


@pytest.mark.parametrize(("moving", "chance"), [(False, 0.25), (True, 0.5)])
def test_the_preview_of_a_race_agrees_with_all_twenty_faces(moving, chance):
    vehicles = [transport(moving=moving, pilot=person("Vey", 9, piloting=9))]
    assert preview(grid(vehicles), "Vey race").success.p == pytest.approx(chance)
    ends = [of(grid(vehicles, f"Vey race @ {face}"), "Transport").at for face in range(1, 21)]
    assert ends.count((110, 0)) == 20 * chance


def test_a_race_keeps_within_45_degrees_sf_04():
    game = grid([cruiser(moving=True)])
    assert refusal(game, "Ana race 5,6").rule == "SF-04"
    game.apply("Ana race 5,-5 @ 20")
    assert (of(game, "Cruiser").at, of(game, "Cruiser").heading) == ((87, -87), "east")


def test_a_failed_race_on_rough_ground_sf_23():
    assert of(grid([cruiser(moving=True)], "Ana race @ 5", ground="rough"), "Cruiser").at == (65, 0)


@pytest.mark.parametrize(
    ("face", "turns", "at", "heading"),
    [
        (3, True, (104, 52), "east"),
        (2, True, (104, -52), "east"),
        (1, True, (52, -104), "north"),
        (4, True, (52, 104), "south"),
        (4, False, (52, 104), "east"),
    ],
)
def test_veering_sf_24_sf_r10(face, turns, at, heading):
    game = grid(
        [cruiser(moving=True)], f"Ana race @ 5 @ {face}", settings={"hard_veer_turns": turns}
    )
    assert (of(game, "Cruiser").at, of(game, "Cruiser").heading) == (at, heading)


@pytest.mark.parametrize(
    ("patch", "dice", "settings", "x", "hp"),
    [
        (WALL, "16", {}, 130, 50),
        (WALL, "15 @ 1 1 1 1 1 @ 1 1 1 1 1", {}, 8, 47),
        (WALL, "15", {"unsafe_dc": 19}, 130, 50),
        ({**WALL, "dc": 23}, "15", {}, 130, 50),
        (WALL, "15 @ 3", {"obstacle_mishap": "spin-out"}, 8, 50),
        (MUD, "15 @ 3", {}, 8, 50),
        (MUD, "15 @ 1 1 1 1 1 @ 1 1 1 1 1", {"terrain_mishap": "crash"}, 8, 47),
    ],
)
def test_unsafe_racing_sf_25_sf_26_sf_27_sf_r11(patch, dice, settings, x, hp):
    game = grid([cruiser()], f"Ana race @ 20 @ {dice}", terrain=[patch], settings=settings)
    assert (of(game, "Cruiser").at[0], of(game, "Cruiser").hp) == (x, hp)


def test_equipment_makes_it_safe_unless_blind_sf_25():
    rover = [cruiser(all_terrain=True)]
    assert "unsafe" not in text(grid(rover, "Ana race @ 20", terrain=[MUD]))
    assert "unsafe" in text(grid(rover, "Ana race blind @ 20", terrain=[MUD]))


@pytest.mark.parametrize(
    ("how", "settings", "x"),
    [("@ 4", {}, 3), ("@ 20", {}, 0), ("unchecked", {}, 5), ("@ 4", {"roll_on_ft": 50}, 8)],
)
def test_stop_short_sf_11_sf_r08(how, settings, x):
    car = of(
        grid([cruiser(motion="racing")], f"Ana stop short {how}", settings=settings), "Cruiser"
    )
    assert (car.at, car.motion) == ((x, 0), "stopped")


def test_the_turn_after_a_race_sf_28_sf_r08_sf_r12():
    game = grid([cruiser(motion="racing")])
    rules = [refusal(game, f"Ana {c}").rule for c in ("stop", "drive 4,0", "run-over")]
    assert rules == ["SF-28", "SF-R08", "SF-R12"]
    game.apply("Ana end")
    assert (of(game, "Cruiser").pilot, of(game, "Cruiser").at) == ("", (84, 0))
    free = grid(
        [cruiser(motion="racing")], "Ana drive 4,0", settings={"full_drive_after_race": False}
    )
    assert of(free, "Cruiser").at == (4, 0)


@pytest.mark.parametrize(("idle", "x"), [("stops", 0), ("coasts", 5)])
def test_an_idle_pilot_sf_r12(idle, x):
    game = grid([cruiser(moving=True)], "Ana end", settings={"idle_pilot": idle})
    assert of(game, "Cruiser").at == (x, 0)


def test_a_ram_sf_30_sf_32_sf_34_sf_r07_sf_r13_sf_c16():
    vehicles = [cruiser(moving=True), transport()]
    assert preview(grid(vehicles), "Ana ram Transport").success.p == pytest.approx(111 / 200)
    game = grid(vehicles, RAM)
    car = of(game, "Cruiser")
    assert (of(game, "Transport").hp, car.hp, car.at, car.motion) == (59, 47, (18, 0), "stopped")
    game.apply("gm set Transport hp 45")
    assert conditions(game, "Transport") == ("broken",)
    dodged = of(grid(vehicles, "Ana ram Transport @ 9 @ dodge @ 12"), "Cruiser")
    assert (dodged.hp, dodged.at, dodged.motion) == (50, (18, 0), "racing")


def test_the_settings_of_a_ram_sf_r07_sf_r13():
    settings = {"double_damage": "one roll", "occupant_percent": 50, "ram_stops": False}
    game = grid([cruiser(moving=True), transport()], RAM.rpartition("@")[0], settings=settings)
    assert (of(game, "Transport").hp, of(game, "Vey").hp, of(game, "Cruiser").motion) == (
        58,
        10,
        "racing",
    )


def test_a_ram_needs_every_check_sf_31_sf_r02():
    vehicles = [cruiser(), transport()]
    assert of(grid(vehicles, "Ana ram Transport @ 10"), "Cruiser").at == (0, 0)
    spun = grid(vehicles, "Ana ram Transport @ 20 @ 15 @ 1", terrain=[MUD])
    assert (of(spun, "Transport").hp, of(spun, "Cruiser").heading) == (90, "north")


@pytest.mark.parametrize(
    ("at", "rule"), [([-9, 0], "SF-04"), ([5, 12], "SF-04"), ([133, 0], "SF-30")]
)
def test_a_ram_needs_a_line_sf_30(at, rule):
    assert refusal(grid([cruiser(), transport(at=at)]), "Ana ram Transport").rule == rule


def test_an_obstacle_can_be_rammed_down():
    wall = {**WALL, "name": "Old gate", "hp": 20}
    game = grid(
        [cruiser(ignores_hardness=5)],
        "Ana ram old gate @ 20 @ 3 3 3 3 3 @ 3 3 3 3 3",
        terrain=[wall],
    )
    assert not game.view().board.areas


def test_ramming_a_creature_sf_33_sf_c15_sf_c14():
    pc = foe("Kit", pc=True, reflex=4, stamina=12, hp=16, resolve=1, at=[9, 1])
    vehicles, others = [cruiser(moving=True)], [pc, foe(at=[0, 9], order=1)]
    assert of(grid(vehicles, "Ana ram Kit @ 9 @ 9", others), "Kit").stamina == 12
    game = grid(vehicles, "Ana ram Kit @ 9 @ 8 @ 3 4 2 6 5 @ 1 6 6 2 4\nAna end", others)
    assert (conditions(game, "Kit"), of(game, "Kit").resolve) == (("dying",), 0)
    game.apply("Thug end")
    game.apply("Ana end")
    assert conditions(game, "Kit") == ("dead",)
    killed = grid(vehicles, "Ana ram Kit @ 9 @ 8 @ 6 6 6 6 6 @ 3 3 3 3 2", others)
    assert conditions(killed, "Kit") == ("dead",)
    for reflex, face, hit in ((50, 1, True), (-50, 20, False)):
        game = grid(vehicles, f"Ana ram Kit @ 9 @ {face}", [{**pc, "reflex": reflex}])
        assert (of(game, "Kit").stamina < 12) == hit


def test_undo_brings_back_all_that_a_ram_did():
    game = grid([cruiser(moving=True), transport(hp=20)])
    before = game.game.copy().state
    game.apply(RAM)
    assert conditions(game, "Transport") == ("wrecked",)
    game.apply("gm undo")
    assert game.game.state == before and turn(game) == "Ana"


VICTIMS = [
    person(name, 1 + x, side="police", reflex=3, hp=50, at=[x, 1])
    for name, x in (("Al", 3), ("Bea", 4))
]
OVER = "Vey run over 4,0 @ 5 3 8 2 6 4 7 @ 8"


def test_running_over_sf_14_sf_15_sf_16():
    game = grid([transport(at=[0, 0])], f"{OVER} @ 9", VICTIMS)
    assert [of(game, name).hp for name in ("Al", "Bea", "Transport")] == [15, 33, 72]
    assert refusal(grid([cruiser()], "", VICTIMS), "Ana run-over 6,0").rule == "SF-14"
    assert refusal(grid([transport(at=[0, 0])]), "Vey run-over 5,0").rule == "SF-14"


@pytest.mark.parametrize(
    ("hp", "halts", "dice", "bea"),
    [(9, "wrecked", "", 50), (50, "wrecked", "@ 7", 33), (50, "broken", "", 50)],
)
def test_damage_stops_a_run_over_sf_17_sf_r15(hp, halts, dice, bea):
    vehicles = [transport(at=[0, 0], current_hp=hp)]
    assert (
        of(grid(vehicles, f"{OVER} {dice}", VICTIMS, settings={"run_over_halts": halts}), "Bea").hp
        == bea
    )


def test_each_is_run_over_once_and_objects_get_no_save_sf_18_sf_19():
    crate = {"name": "Crate", "at": [3, 0], "size": "small", "hp": 99, "hardness": 5}
    game = grid(
        [transport(at=[0, 0])], "Vey run-over 1,0 via 1,0 0,0 @ 1 1 1 1 1 1 1", terrain=[crate]
    )
    assert game.game.state.damage == {"Crate": 2}


@pytest.mark.parametrize(("move", "face", "hit"), [("drive", 19, True), ("race @ 20", 19, False)])
def test_vehicles_provoke_sf_08_sf_29_sf_c13(move, face, hit):
    guard = foe(order=30, at=[3, 2], weapons=[{**BLADE, "damage": "10"}])
    game = grid([cruiser(drive_speed_ft=40)], f"Thug end\nAna {move} @ attack @ {face}", [guard])
    assert (of(game, "Cruiser").hp, of(game, "Thug").reaction) == (47 if hit else 50, False)


def test_nobody_reacts_before_their_first_turn_sf_c02():
    assert "opportunity" not in text(
        grid([cruiser()], "Ana drive", [foe(at=[1, 2], weapons=[BLADE])])
    )
