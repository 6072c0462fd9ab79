"""Our own rulings: each is cited where a result rests on it, and a table can change it."""

import pytest

from tests.playing import cited, refusal
from tests.rulesets.starfinder.table import (
    BLADE,
    GUN,
    chase,
    cruiser,
    foe,
    grid,
    of,
    person,
    text,
    transport,
    turn,
)

WALL = {"name": "Gate", "at": [4, 0], "width": 1, "height": 3, "hardness": 3, "hp": 5}


def shooter(weapon=GUN, **keys):
    return person("Bo", 30, **{"side": "police", "at": [0, 0], "weapons": [weapon], **keys})


def on_foot(script, people, vehicles=(), **keys):
    return grid([cruiser(at=[0, 40]), *vehicles], script, people, **keys)


@pytest.mark.parametrize(
    ("area", "at", "caught"),
    [
        ("line", [6, 0], True),
        ("line", [7, 0], False),
        ("line", [1, 0], True),
        ("line", [4, 1], False),
        ("line", [-2, 0], False),
        ("blast", [3, 3], True),
        ("blast", [3, -3], True),
        ("blast", [2, 3], False),
        ("blast", [6, 0], True),
        ("blast", [7, 0], False),
    ],
)
def test_lines_and_blasts_share_one_damage_roll_sf_r22(area, at, caught):
    people = [shooter({**GUN, "area": area, "area_ft": 30}), foe(at=[2, 0]), foe("Mug", 4, at=at)]
    game = on_foot("Bo attack Thug @ 12 @ 4" + " @ 12" * caught, people)
    assert (of(game, "Thug").hp, of(game, "Mug").hp) == (26, 26 if caught else 30)
    assert ("SF-R22" in cited(game.log())) == (caught or area == "blast")


def test_a_blast_is_at_minus_two_and_can_miss_only_its_target():
    weapon = {**GUN, "area": "blast", "area_ft": 30}
    people = [shooter(weapon), foe(at=[2, 0]), foe("Mug", 4, at=[3, 1])]
    game = on_foot("Bo attack Thug @ 11 @ 12 @ 5", people)
    assert (of(game, "Thug").hp, of(game, "Mug").hp) == (30, 25)
    game = on_foot("Bo attack Thug @ 10 @ 5", people, settings={"area_weapons": False})
    assert (of(game, "Thug").hp, of(game, "Mug").hp) == (25, 30)


@pytest.mark.parametrize(
    ("weapon", "modifier", "needs"), [(GUN, 4, 14), (BLADE, 4, 6), (GUN, 1, 11), (BLADE, 0, 10)]
)
def test_a_prone_target_sf_r23(weapon, modifier, needs):
    people, settings = [shooter(weapon), foe(at=[1, 0], prone=True)], {"prone_modifier": modifier}
    assert of(on_foot(f"Bo attack Thug @ {needs - 1}", people, settings=settings), "Thug").hp == 30
    game = on_foot(f"Bo attack Thug @ {needs} @ 3", people, settings=settings)
    assert of(game, "Thug").hp == 27
    assert ("SF-R23" in cited(game.log())) == bool(modifier)


def test_a_prone_attacker_is_hindered_only_in_melee():
    for weapon, needs in ((BLADE, 14), (GUN, 10)):
        people = [shooter(weapon, prone=True), foe(at=[1, 0])]
        assert of(on_foot(f"Bo attack Thug @ {needs - 1}", people), "Thug").hp == 30
        assert of(on_foot(f"Bo attack Thug @ {needs} @ 3", people), "Thug").hp == 27


@pytest.mark.parametrize(
    ("cr", "xp"),
    [("1/8", 50), ("1/6", 65), ("1/4", 100), ("1/3", 135), ("1/2", 200), (1, 400), (4, 1200)],
)
def test_xp_figures_are_ours_sf_r24(cr, xp):
    vehicles = [cruiser(zone=1), transport(pilot=person("Vey", 10, cr=cr))]
    game = chase(vehicles, "Ana speed-up @ 20\nVey end")
    assert f"worth {xp} XP" in text(game) and "SF-R24" in cited(game.log())


def test_two_gunners_may_share_a_mount_if_the_table_says_sf_r25():
    vehicles = [cruiser(weapons=[GUN], crew=[person("Bo", 30), person("Cy", 29)]), transport()]
    script = "Bo attack Transport gun @ 2\nBo end"
    assert refusal(grid(vehicles, script), "Cy attack Transport gun").rule == "SF-R25"
    script += "\nCy attack Transport gun @ 2"
    assert text(grid(vehicles, script, settings={"one_gunner_a_mount": False})).count("(gun)") == 2


@pytest.mark.parametrize(
    ("height", "hurts", "faces", "hp"),
    [(25, True, "@ 2 5", 23), (10, True, "@ 4", 26), (5, True, "", 30), (25, False, "", 30)],
)
def test_a_falling_wreck_sf_r26(height, hurts, faces, hp):
    flyer = transport(movement=["air"], altitude=height, current_hp=1, hardness=0, at=[2, 0])
    script, settings = f"Bo attack Transport @ 19 @ 3 {faces}", {"wreck_fall_hurts": hurts}
    game = on_foot(script, [shooter()], [flyer], settings=settings)
    assert (of(game, "Vey").hp, of(game, "Transport").altitude) == (hp, 0)
    assert ("SF-R26" in cited(game.log())) == (hp < 30)


@pytest.mark.parametrize(
    ("weapons", "keys", "beaten"),
    [
        ([], {}, True),
        ([GUN], {}, False),
        ([GUN], {"goal": "wreck"}, True),
        ([], {"settings": {"stranded_side_loses": False}}, False),
    ],
)
def test_a_side_that_has_lost_its_vehicles_sf_r27(weapons, keys, beaten):
    vehicles = [cruiser(), transport(pilot=person("Vey", 10, weapons=weapons))]
    game = grid(vehicles, "gm set Transport hp 0", **keys).game
    end = game.rules.ending(game)
    assert (end and (end.name, end.rule)) == (("police wins", "SF-R27") if beaten else None)


def test_a_pilot_who_doubled_has_nothing_left_sf_r28():
    vehicles = [cruiser(zone=1), transport()]
    script = "Ana evade double @ 20\nAna keep-pace @ 20\nVey keep-pace @ 20"
    game = chase(vehicles, script)
    assert turn(game) == "Vey" and "SF-R28" in cited(game.log())
    game = chase(vehicles, script, settings={"double_skips_combat": False})
    assert turn(game) == "Ana" and refusal(game, "Ana attack Vey").rule == "SF-C02"


@pytest.mark.parametrize(
    ("between", "which", "needs"),
    [
        ({"at": [3, 0]}, "vehicles", 14),
        ({"at": [3, 0], "size": "medium"}, "vehicles", 14),
        ({"at": [3, 1]}, "vehicles", 10),
        ({"at": [3, 0], "movement": ["air"], "altitude": 20}, "vehicles", 10),
        ({"at": [3, 0], "hidden": True}, "vehicles", 10),
        ({"at": [3, 0]}, "none", 10),
        ({"at": [3, 5]}, "all", 14),
    ],
)
def test_other_pieces_give_cover_sf_r29(between, which, needs):
    people = [shooter(), foe(at=[9, 0]), foe("Mug", 4, at=[7, 0])]
    keys = {"vehicles": [transport(**between)], "settings": {"pieces_give_cover": which}}
    assert of(on_foot(f"Bo attack Thug @ {needs - 1}", people, **keys), "Thug").hp == 30
    game = on_foot(f"Bo attack Thug @ {needs} @ 3", people, **keys)
    assert of(game, "Thug").hp == 27 and ("SF-R29" in cited(game.log())) == (needs > 10)


@pytest.mark.parametrize(
    ("command", "keys", "lost"),
    [
        ("attack gate @ 4", {}, 0),
        ("attack gate @ 5 @ 5", {}, 2),
        ("attack Gate @ 20 @ 6", {}, 3),
        ("attack Gate @ 5", {"settings": {"obstacle_ac": 6}}, 0),
        ("full-attack Gate @ 9 @ 6 @ 9 @ 5", {}, 5),
    ],
)
def test_shooting_an_obstacle_sf_r30(command, keys, lost):
    game = on_foot(f"Bo {command}", [shooter(), foe(at=[9, 9])], terrain=[WALL], **keys)
    assert game.game.state.damage.get("Gate", 0) == lost and "SF-R30" in cited(game.log())
    assert ("Gate is destroyed" in text(game)) == (lost == 5)


def test_an_explosion_can_be_aimed_at_an_obstacle():
    people = [shooter({**GUN, "area": "explode", "area_ft": 5}), foe(at=[3, 2])]
    game = on_foot("Bo attack Gate @ 5 @ 6 @ 9", people, terrain=[WALL])
    assert (game.game.state.damage["Gate"], of(game, "Thug").hp) == (3, 24)


def test_a_mistyped_target_suggests_only_what_is_seen():
    game = on_foot("", [shooter(), foe(at=[9, 9])], [transport(hidden=True)], terrain=[WALL])
    assert "Gate" in str(refusal(game, "Bo attack Gaet", "Bo"))
    assert "Transport" not in str(refusal(game, "Bo attack Transprot", "Bo"))


def test_other_weapon_properties_sf_r31():
    rifle = {**GUN, "penetrating": True, "level": 5, "unwieldy": True}
    game = on_foot("", [shooter(rifle)], [transport(at=[3, 0])])
    assert refusal(game, "Bo full-attack Transport").rule == "SF-R31"
    game = on_foot("Bo attack Transport @ 16 @ 6", [shooter(rifle)], [transport(at=[3, 0])])
    assert of(game, "Transport").hp == 87 and "SF-R31" in cited(game.log())


def test_an_explosion_reaches_those_who_are_down_sf_r22():
    """Six points past 0 HP are massive damage to someone of 6 HP."""
    grenade = {**GUN, "area": "explode", "area_ft": 10}
    people = [shooter(grenade), foe(at=[6, 0]), foe("Mug", 4, at=[7, 0], hp=6, pc=True)]
    game = on_foot("gm set Mug hp 0", people)
    assert not of(game, "Mug").dead
    game.apply("Bo attack Thug @ 15 @ 6 @ 1 @ 1")
    assert of(game, "Mug").dead
