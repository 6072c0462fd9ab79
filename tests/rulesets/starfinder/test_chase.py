"""The chase, and moving between it and the grid."""

import pytest

from motorpool.engine.scenes import load_scene
from motorpool.errors import InputError
from motorpool.rulesets.starfinder import RULESET
from tests.playing import refusal
from tests.rulesets.starfinder.table import (
    BLADE,
    GUN,
    card,
    chase,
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

LEVEL = [cruiser(), transport()]
LEADING = [cruiser(zone=1), transport()]
ENGAGED = [cruiser(engaged_with="Transport"), transport()]
PASS = "Ana keep-pace @ 20\nVey keep-pace @ 20"


def zones(game):
    return tuple(one.zone for one in game.game.state.vehicles.values())


def test_pulling_away_sf_h02_sf_h06_sf_h15_sf_h16():
    game = chase(LEADING, "Ana speed up @ 11")
    assert zones(game) == (2, 0)
    game.apply("Vey keep pace @ 10")
    assert (zones(game), game.ending.name, game.view().round) == ((3, 1), "escaped", 1)
    stays = chase(LEADING, "Ana speed up @ 11\nVey keep pace @ 10 @ stay")
    assert (zones(stays), stays.ending) == ((2, 1), None)
    for command in ("gm play-on", "gm rejoin Cruiser zone 2"):
        game.apply(command)
    assert (zones(game), game.ending, bool(turn(game))) == ((2, 1), None, True)


@pytest.mark.parametrize(
    ("action", "settings", "zone"),
    [
        ("keep-pace @ 6", {}, 1),
        ("keep-pace @ 5", {}, -1),
        ("keep-pace @ 5", {"failed_pace_loses_zone": False}, 0),
        ("speed-up @ 13", {}, 2),
        ("speed-up @ 12", {}, 1),
        ("speed-up @ 9", {}, 1),
        ("speed-up @ 8", {}, 0),
        ("slow-down", {}, 0),
        ("end", {}, 0),
        ("evade @ 6", {}, 1),
        ("evade @ 5", {}, 0),
        ("speed-up double @ 20\nAna slow-down", {}, 1),
        ("double\nAna keep-pace @ 1\nAna evade @ 20", {}, 1),
    ],
)
def test_progress_sf_h04_sf_h07_sf_h13_sf_r20(action, settings, zone):
    assert zones(chase(LEVEL, f"Ana {action}\nVey end", settings=settings))[0] == zone


def test_phases_and_carried_actions_sf_01_sf_h03():
    game = chase(LEVEL)
    assert [refusal(game, c).rule for c in ("Ana drive", "Ana collide Transport")] == ["SF-H03"] * 2
    game.apply("Ana keep-pace @ 20")
    game.apply("Vey end")
    assert (game.view().phase, card(game, "Ana")["Actions left"]) == ("combat", "standard + swift")
    game.apply("Ana end")
    assert card(game, "Vey")["Actions left"] == "standard + move + swift"
    assert refusal(grid(LEVEL), "Ana speed-up").rule == "SF-01"


def test_evading_lasts_until_the_next_pilot_action_sf_h05():
    game = chase(LEVEL, "Ana evade double @ 20\nAna evade @ 20\nVey keep-pace @ 20")
    assert "KAC 21" in card(game, "Cruiser")["Defences"] and turn(game) == "Vey"
    game.apply("Vey end")
    assert "KAC 19" in card(game, "Cruiser")["Defences"]


@pytest.mark.parametrize(("allies", "dice"), [(True, "d20+6"), (False, "d20+8")])
def test_tricks_sf_h08_sf_r19(allies, dice):
    wing = cruiser(name="Wing", pilot=person("Bo", 5, piloting=6))
    script = "Ana trick double @ 11\nAna trick @ 20\nVey evade\nBo evade"
    game = chase([*LEADING, wing], script, settings={"tricks_hit_allies": allies})
    assert "Vey rolls evade, d20+4 " in text(game) and f"Bo rolls evade, {dice} " in text(game)
    assert not of(chase(LEADING, "Ana trick @ 8"), "Cruiser").trick


def test_being_carried_along_sf_h09_sf_h11_sf_h14_sf_h10_sf_h12():
    game = chase(LEVEL, "Ana engage Transport double @ 10\nAna evade @ 7")
    assert [refusal(game, f"Vey {c}").rule for c in ("speed-up", "slow-down")] == ["SF-H12"] * 2
    game.apply("Vey break free @ 5")
    assert "against DC 24" in text(game) and zones(game) == (1, 1)
    game.apply("Vey end")
    game.apply("Ana keep-pace @ 1")
    game.apply("Vey keep-pace @ 1")
    assert "+2 ahead" in text(game) and zones(game) == (1, 1)
    assert "engaged" not in conditions(chase(LEVEL, "Ana engage Transport double @ 9"), "Cruiser")
    assert "-4 double" in text(chase([cruiser(full_speed_ft=495), transport()], "Ana evade double"))
    assert "-2 double" in text(chase([cruiser(full_speed_ft=500), transport()], "Ana evade double"))


@pytest.mark.parametrize(("foes", "dc"), [(2, 21), (3, 26)])
def test_breaking_from_several_sf_h10(foes, dc):
    game = chase([cruiser(), transport(count=foes, engaged_with="Cruiser")], "Ana break-free @ 20")
    assert f"against DC {dc}" in text(game) and "engaged" not in conditions(game, "Cruiser")


@pytest.mark.parametrize(("passes", "zone"), [(True, 1), (False, 0)])
def test_breaking_free_by_agreement_sf_r19(passes, zone):
    game = chase(
        ENGAGED, "Ana break-free @ release\nVey end", settings={"free_maneuvers_pass": passes}
    )
    assert zones(game) == (zone, 0)


def test_attacks_in_a_chase_sf_h01_sf_h17_sf_h18():
    arms = [GUN, {**GUN, "name": "bomb", "category": "grenade"}]
    armed = cruiser(zone=1, motion="racing", pilot=person("Ana", 20, piloting=9, weapons=arms))
    game = chase([armed, transport(cover="cover")], PASS)
    assert refusal(game, "Ana attack Vey bomb").rule == "SF-H18"
    assert refusal(game, "Ana full-attack Vey gun").rule == "SF-C02"
    far = game.fork()
    far.apply("gm set Transport zone 0")
    assert refusal(far, "Ana attack Vey gun").rule == "SF-H18"
    game.apply("Ana attack Vey gun")
    assert "d20-4 (-2 vehicle, -4 range, +2 ahead) against DC 14" in text(game)


def test_melee_and_crossing_sf_h19_sf_h20():
    crew = [
        person("Bo", 30, athletics=1, weapons=[BLADE, {**BLADE, "name": "pike", "reach": True}])
    ]
    apart = chase([cruiser(crew=crew), transport()], PASS)
    assert [refusal(apart, f"Bo {c}").rule for c in ("attack Vey pike", "board Transport")] == [
        "SF-H19",
        "SF-H20",
    ]
    game = chase([cruiser(crew=crew, engaged_with="Transport"), transport(attack=-3)], PASS)
    assert refusal(game, "Bo attack Vey blade").rule == "SF-H19"
    assert not game.parse("Bo attack Vey pike").refusal(game.game)
    fallen = game.fork()
    fallen.apply("Bo board Transport @ 1")
    assert "left behind" in conditions(fallen, "Bo") and turn(fallen) == "Ana"
    game.apply("Bo board Transport @ 20")
    game.apply("Bo attack Vey blade")
    assert "-3 vehicle" in text(game) and "-3 vehicle" not in text(game, "Bo")


@pytest.mark.parametrize(("dice", "hp"), [("8 @ 3 4 2 6 5", (47, 78)), ("7", (50, 90))])
def test_collision_sf_h21(dice, hp):
    game = chase(ENGAGED, f"{PASS}\nAna collide Transport @ {dice}")
    assert (of(game, "Cruiser").hp, of(game, "Transport").hp) == hp
    for verb in ("collide", "ram"):
        assert refusal(chase(LEVEL, PASS), f"Ana {verb} Transport").rule == "SF-H21"


@pytest.mark.parametrize(
    ("dice", "armor", "hp"),
    [("9 @ 8 7 3 5 4", "kac", 44), ("8", "kac", 50), ("7 @ 8 7 3 5 4", "eac", 44)],
)
def test_a_hazard_sf_h22(dice, armor, hp):
    course = [{"zone": 1, "hazard": {"cr": 5, "effect": "both", "once": True}}]
    game = chase(
        LEVEL,
        f"{PASS} @ {dice}\nAna end\nVey end\nAna evade",
        zones=course,
        settings={"hazards_target": armor},
    )
    assert (of(game, "Cruiser").hp, text(game).count("hazard attack")) == (hp, 1)
    assert ("-4 off course" in text(game)) == (hp < 50)


@pytest.mark.parametrize(("sight", "seen"), [(2, False), (3, True)])
def test_zones_are_revealed_to_the_leader_sf_h22(sight, seen):
    game = chase(LEVEL, zones=[{"zone": 3, "name": "Pit"}], settings={"zones_in_sight": sight})
    assert ("Pit" in [stop.label for stop in game.view("Ana").board.stops]) == seen


def test_zone_features_sf_h23():
    course = [{"zone": 0, "name": "Fog", "modifier": -2, "actions": ["evade"], "movement": ["air"]}]
    flyers = [cruiser(movement=["air"]), transport()]
    assert (
        text(chase(flyers, "Ana evade double\nAna keep-pace\nVey evade", zones=course)).count(
            "-2 Fog"
        )
        == 1
    )


def test_zone_tricks_sf_h24():
    course = [{"zone": 1, "trick": {"harder": 3, "penalty": -5}}]
    assert [
        of(chase(LEADING, f"Ana trick zone @ {n}", zones=course), "Cruiser").trick for n in (11, 12)
    ] == [0, -5]
    course = [{"zone": 2, "trick": {"hazard": {"name": "Oil", "cr": 1}}}]
    game = chase(
        [cruiser(zone=2), transport()], "Ana trick zone @ 20\nVey speed-up @ 20", zones=course
    )
    assert "Oil threatens Transport" in text(game)


def test_split_routes_sf_h25():
    course = [{"zone": 1, "route": "Alley", "shortcut": "speed"}]
    game = chase(ENGAGED, "Ana keep-pace route alley @ 20\nVey keep-pace @ 20", zones=course)
    assert "engaged" not in conditions(game, "Cruiser")
    assert refusal(game, "Ana attack Transport").rule == "SF-H25"
    for command in ("Ana end", "Vey end", *PASS.splitlines()):
        game.apply(command)
    assert "+2 shortcut" in text(game) and "engaged" in conditions(game, "Cruiser")


def test_xp_sf_h26():
    vehicles = [cruiser(zone=1), transport(pilot=person("Vey", 1, cr=4), crew=[foe(cr="1/2")])]
    course = [{"zone": 2, "hazard": {"cr": 3}}]
    assert "2200 XP" in text(chase(vehicles, "Ana speed-up @ 20 @ 1\nVey end", zones=course))


@pytest.mark.parametrize(("by", "gone"), [("every foe", "no"), ("any foe", "left behind")])
def test_left_behind_sf_r21(by, gone):
    vehicles = [
        cruiser(zone=2),
        cruiser(name="Wing", zone=1, pilot=person("Bo", 15)),
        transport(),
        transport(name="Van", zone=1, pilot=person("Cy", 1)),
    ]
    game = chase(vehicles, "end\nend\nend\nend", settings={"left_behind_by": by})
    assert (of(game, "Transport").gone, of(game, "Van").gone) == (gone, "no")


def test_contact_ends_a_chase_to_catch():
    script = "Ana end\nVey keep-pace @ 20"
    assert chase(LEADING, script, goal="catch").ending.name == "caught"
    assert chase(LEADING, script).ending is None
    assert chase(LEADING, "gm set Cruiser hp 0").ending.name == "gang wins"


@pytest.mark.parametrize("lead", [0, 1])
def test_grid_to_chase_and_back_sf_61(lead):
    vehicles = [cruiser(current_hp=40, crew=[person("Bo", 15)]), transport(at=[40, 0])]
    game = grid(vehicles, "Ana escape @ chase", [foe(at=[50, 9])], settings={"head_start": lead})
    assert (game.view().phase, zones(game), turn(game)) == ("pilot actions", (lead, 0), "Ana")
    game.apply("gm grid")
    assert (game.view().board.kind, game.view().order[:3]) == ("grid", ("Ana", "Bo", "Vey"))
    assert (of(game, "Cruiser").hp, of(game, "Bo").aboard) == (40, "Cruiser")
    assert of(game, "Cruiser").at[0] - of(game, "Transport").at[0] == (40 if lead else 12)
    game.apply("gm chase Transport")
    assert of(game, "Transport").quarry and not of(game, "Cruiser").quarry


def test_a_chase_needs_two_sides():
    with pytest.raises(InputError, match="a quarry and a pursuer"):
        chase([cruiser()])


def test_equal_leads_share_a_canonical_form():
    scene = load_scene("starfinder-skyway").scene
    near, far = RULESET.new_game(scene), RULESET.new_game(scene)
    for vehicle in far.state.vehicles.values():
        vehicle.zone += 7
    for game in (near, far):
        RULESET.canonical(game)
    assert near.key() == far.key()
