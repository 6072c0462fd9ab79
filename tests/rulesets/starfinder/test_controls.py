"""Runaways, autocontrol, autopilot, the edge of the map, and the five systems."""

import pytest

from tests.playing import refusal
from tests.rulesets.starfinder.table import (
    GUN,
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

LET_GO = "Ana relinquish\nAna end"
MAP = {"width": 30, "height": 20}


@pytest.mark.parametrize(
    ("motion", "settings", "feet"),
    [
        ("driving", {}, (25, 30)),
        ("racing", {}, (420, 655)),
        ("driving", {"coast_percent": 100}, (50, 100)),
        ("racing", {"coast_after_race": 10}, (75, 110)),
    ],
)
def test_coasting_sf_35_sf_38_sf_39_sf_r09(motion, settings, feet):
    game = grid([cruiser(motion=motion)], LET_GO, settings=settings)
    first = of(game, "Cruiser").at[0]
    game.apply("Ana end")
    assert (5 * first, 5 * of(game, "Cruiser").at[0]) == feet


def test_a_lone_runaway_waits_for_the_gm_and_has_no_actions_sf_02():
    game = grid([cruiser(moving=True, pilot=None)])
    assert refusal(game, "Cruiser drive").rule == "SF-02"
    game.apply("Cruiser end")
    assert of(game, "Cruiser").at == (5, 0)


def test_a_crash_sf_42_sf_c17():
    wall = {"name": "Wall", "at": [4, 0], "hardness": 15}
    game = grid(
        [cruiser(moving=True)],
        f"{LET_GO} @ 6 5 4 3 2 @ 1 2 3 4 2\nAna take control",
        terrain=[wall],
    )
    facts = card(game, "Cruiser")
    assert (game.game.state.damage, of(game, "Cruiser").hp) == ({"Wall": 17}, 25)
    assert facts["Defences"].startswith("EAC 15, KAC 17") and facts["Collision"].endswith("DC 11")
    assert (facts["Piloting"], facts["Speed"]) == ("+6", "25 ft, full 325 ft")


@pytest.mark.parametrize(
    ("last", "setting", "face", "hit"),
    [
        (20, "last check", 14, True),
        (20, "last check", 15, False),
        (None, "last check", 7, True),
        (20, "collision dc", 8, False),
    ],
)
def test_dodging_a_runaway_sf_43_sf_r14(last, setting, face, hit):
    vehicles = [cruiser(motion="racing", last_check=last), transport()]
    game = grid(vehicles, f"{LET_GO} @ dodge @ {face}", settings={"runaway_dc": setting})
    assert of(game, "Cruiser").at[0] == (18 if hit else 84)


@pytest.mark.parametrize("edit", ["gm remove Ana", "gm set Ana hp 0"])
def test_a_vehicle_that_loses_its_pilot_moves_on_the_old_count_sf_36(edit):
    people = [person("Bo", 30, side="police", at=[0, 9]), person("Cy", 1, side="police", at=[2, 9])]
    game = grid([cruiser(moving=True)], edit, people)
    assert "uncontrolled" in conditions(game, "Cruiser") and of(game, "Cruiser").at == (0, 0)
    game.apply("Bo end")
    assert (of(game, "Cruiser").at, turn(game)) == ((5, 0), "Cy")


def test_a_delaying_pilot_sf_37_sf_40_sf_41_sf_c03():
    game = grid([cruiser(moving=True, crew=[person("Bo", 10), person("Cy", 5)])])
    game.apply("Ana delay")
    assert (of(game, "Cruiser").at, turn(game)) == ((5, 0), "Bo")
    for command in ("Bo take-control", "Bo drive", "Bo end", "Ana resume"):
        game.apply(command)
    assert (of(game, "Cruiser").at, turn(game)) == ((10, 0), "Ana")
    assert [name for name in game.view().order if name != "Cruiser"] == ["Bo", "Ana", "Cy"]
    assert refusal(game, "Ana take-control").rule == "SF-40"


def test_handing_over_sf_35():
    game = grid([cruiser(moving=True, crew=[person("Bo", 10)])], "Ana relinquish to Bo\nAna end")
    assert (of(game, "Cruiser").pilot, of(game, "Cruiser").at) == ("Bo", (0, 0))


def test_starting_sf_12():
    game = grid([cruiser(running=False, start_actions=2)], "Ana start")
    assert refusal(game, "Ana drive").rule == "SF-12"
    for command in ("Ana start", "Ana end", "Ana drive"):
        game.apply(command)
    assert of(game, "Cruiser").at == (5, 0)


def test_autocontrol_repeats_the_drive_sf_44_sf_45_sf_46():
    game = grid([cruiser(autocontrol=True)])
    assert refusal(game, "Ana autocontrol").rule == "SF-44"
    for command in ("drive 3,0", "autocontrol", "end", "end", "end"):
        game.apply(command)
    assert of(game, "Cruiser").at == (15, 0)
    assert refusal(game, "Ana drive").rule == "SF-45"
    game.apply("Ana autocontrol off")
    game.apply("Ana drive")
    assert of(game, "Cruiser").at == (20, 0)


@pytest.mark.parametrize(("last", "x"), [(14, 130), (13, 65)])
def test_autocontrol_reuses_the_last_check_sf_47(last, x):
    vehicles = [cruiser(autocontrol=True, motion="racing", last_check=last)]
    assert of(grid(vehicles, "Ana autocontrol on\nAna end", ground="rough"), "Cruiser").at == (x, 0)


@pytest.mark.parametrize(("face", "x"), [(7, 110), (6, 65)])
def test_autopilot_sf_48_sf_51(face, x):
    game = grid(
        [transport(moving=True)],
        f"Vey autopilot on\nVey end\nTransport race @ {face}",
        ground="rough",
    )
    assert of(game, "Transport").at == (x, 0)


def test_an_autopilot_goes_where_it_is_told_and_will_not_ram_sf_49_sf_50():
    vehicles = [transport(), cruiser(at=[40, 0], pilot=person("Ana", 1))]
    game = grid(vehicles, "Vey destination 20,9\nVey autopilot\nVey end")
    assert refusal(game, "Transport ram Cruiser").rule == "SF-50"
    game.play_turn()
    assert of(game, "Transport").at == (20, 2)
    war = grid(
        [transport(war_machine=True), vehicles[1]],
        "Vey autopilot\nVey end\nTransport ram Cruiser @ 20 @ 1",
    )
    assert of(war, "Cruiser").hp < 50
    thief = grid(
        [transport(passcode=True, pilot=person("Kit", 9, side="crew"))],
        "",
        [foe(at=[0, 9], weapons=[GUN])],
    )
    assert refusal(thief, "Kit destination 1,1").rule == "SF-49"


def test_complement_and_seats_sf_c20():
    assert refusal(grid([cruiser(complement=1)]), "Ana drive").rule == "SF-C20"
    crewed = cruiser(complement=1, passengers=0, crew=[person("Bo", 9, weapons=[GUN])])
    people = [foe(at=[9, 9], order=1), person("Cy", 5, side="police", at=[0, 2])]
    game = grid([crewed], "Ana drive 1,0\nAna end", people)
    assert refusal(game, "Bo attack Thug").rule == "SF-C20"
    game.apply("Bo end")
    assert refusal(game, "Cy board Cruiser").rule == "SF-C20"


def test_leaving_the_map_and_coming_back_sf_57_sf_59():
    settings = {"return_strain": 10, "blind_off_map": True}
    script = "Ana race @ 20\nAna end\ngm obstacle 5,5\nThug end"
    game = grid([cruiser()], script, [foe(at=[9, 9])], map=MAP, settings=settings)
    assert [one.name for one in game.view("Ana").cards] == ["Cruiser", "Ana"]
    assert refusal(game, "Ana return").rule == "SF-57"
    for command in ("Ana drive", "Ana end", "Thug end", "Ana return"):
        game.apply(command)
    car = of(game, "Cruiser")
    assert (car.at, car.heading, car.hp) == ((28, 0), "west", 47)
    assert [area.label for area in game.view().board.areas] == ["Barricade"]
    quick = grid(
        [cruiser()],
        "Ana race @ 20\nAna end\nAna return 0,7",
        map=MAP,
        settings={"return_rounds": 0},
    )
    assert of(quick, "Cruiser").at == (0, 7)


def test_escape_after_one_last_volley_sf_60_sf_r03():
    assert refusal(grid([cruiser()], "", [foe(at=[25, 0])]), "Ana escape").rule == "SF-60"
    game = grid(
        [cruiser()], "Ana escape\nAna end\nThug attack Cruiser", [foe(at=[26, 0], weapons=[GUN])]
    )
    assert not game.ending
    game.apply("Thug end")
    assert (game.ending.name, game.ending.winner) == ("escaped", "police")


def test_a_wreck_falls_or_sinks_sf_c18():
    flyer = cruiser(movement=["air"], altitude=30)
    game = grid([flyer], "gm set Cruiser hp 0 @ 1 2 3")
    assert (of(game, "Cruiser").altitude, of(game, "Ana").hp) == (0, 24)
    assert refusal(game, "Ana drive").rule == "SF-C18"
    assert "sunk" in conditions(
        grid([cruiser()], "gm set Cruiser hp 0", environment="water"), "Cruiser"
    )


def test_environments_sf_62_sf_63():
    for movement, words in (("air", "it protects"), ("land", "does not protect")):
        game = grid([cruiser(movement=[movement])], environment="high altitude")
        assert words in card(game, "Cruiser")["Environment"]
    assert refusal(grid([cruiser()], environment="airless"), "Ana drive").rule == "SF-63"
    assert of(grid([cruiser(airless=True)], "Ana drive", environment="airless"), "Cruiser").at == (
        5,
        0,
    )


@pytest.mark.parametrize(
    ("hp", "dice", "settings", "after"),
    [
        (20, "16", {}, 41),
        (20, "15", {}, 20),
        (20, "6 @ 3", {}, 17),
        (2, "1 @ 4", {}, 1),
        (20, "15", {"repair_dc": 14}, 40),
    ],
)
def test_repair_sf_c19(hp, dice, settings, after):
    vehicles = [cruiser(current_hp=hp, pilot=person("Ana", 9, engineering=5))]
    game = grid(vehicles, f"Ana repair Cruiser @ {dice}", settings=settings)
    assert of(game, "Cruiser").hp == after and "40 UPB" in text(game)


@pytest.mark.parametrize(
    ("face", "base", "left"), [(15, 15, "laser"), (14, 15, "gun"), (14, 14, "laser")]
)
def test_changing_a_mount_sf_67(face, base, left):
    pilot = person("Ana", 9, engineering=10, weapons=[{**GUN, "name": "laser"}])
    script = f"Ana remove-weapon Cruiser gun fit laser @ {face}"
    game = grid([cruiser(level=7, weapons=[GUN], pilot=pilot)], script, settings={"refit_dc": base})
    assert [weapon.name for weapon in game.game.scene.vehicle["Cruiser"].weapons] == [left]


def test_bays_and_storage_sf_71_sf_75():
    hauler = transport(expansion_bays=["cargo", "medical bay"], extradimensional_storage=True)
    game = grid([hauler], "Vey stow 50")
    assert [refusal(game, f"Vey stow {what}").rule for what in ("1", "1 storage")] == [
        "SF-71",
        "SF-75",
    ]
    for command in ("storage open", "end", "stow 101 storage"):
        game.apply(command)
    assert refusal(game, "Vey storage close").rule == "SF-75"
    for command in ("stow -1 storage", "end", "storage close"):
        game.apply(command)
    assert card(game, "Transport")["Storage"] == "100 of 100 bulk, shut"


@pytest.mark.parametrize(
    ("face", "sensor", "seen"), [(12, 95, True), (11, 95, False), (20, 90, False)]
)
def test_stealth_and_sensors_sf_72_sf_74(face, sensor, seen):
    vehicles = [cruiser(stealth=-3), transport(senses=[{"name": "radar", "range_ft": sensor}])]
    game = grid(vehicles, f"Ana hide @ 15\nAna end\nVey scan @ {face}", visibility_ft=30)
    assert ("Cruiser" in [one.name for one in game.view("Vey").cards]) == seen


@pytest.mark.parametrize(
    ("material", "passes"), [("loose", True), ("rock", False), ("metal", False)]
)
def test_burrowing_sf_73(material, passes):
    bank = {"at": [3, -9], "height": 20, "material": material}
    game = grid([cruiser(movement=["land", "burrow"], altitude=-10)], terrain=[bank])
    assert (not game.parse("Ana drive 5,0").refusal(game.game)) == passes
    assert refusal(grid([cruiser()]), "Ana drive 1,0 altitude -5").rule == "SF-73"
