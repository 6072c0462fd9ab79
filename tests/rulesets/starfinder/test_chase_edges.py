"""The edges of the chase rules, and where a chase lands on the grid."""

import pytest

from motorpool.analysis.preview import preview
from motorpool.errors import MotorpoolError
from tests.playing import cited, said
from tests.rulesets.starfinder.table import (
    GUN,
    barred,
    card,
    chase,
    conditions,
    cruiser,
    foe,
    grid,
    of,
    offered,
    person,
    text,
    transport,
    turn,
)

LEVEL = [cruiser(), transport()]
LEADING = [cruiser(zone=1), transport()]
PASS = "Ana keep-pace @ 20\nVey keep-pace @ 20"


def wing(**keys):
    return cruiser(name="Wing", pilot=person("Bo", 5, piloting=6), **keys)


def van(**keys):
    return transport(name="Van", pilot=person("Cy", 1, piloting=10), **keys)


@pytest.mark.parametrize(
    ("vehicles", "keys", "command", "dice"),
    [
        (LEVEL, {}, "evade", "d20+8"),
        (LEADING, {}, "evade", "d20+10"),
        ([*LEADING, van(zone=1)], {}, "evade", "d20+8"),
        ([*LEADING, van(zone=1, current_hp=0)], {}, "evade", "d20+10"),
        (LEADING, {}, "trick bluff", "d20"),
        (LEVEL, {"zones": [{"zone": 0}]}, "evade", "d20+8"),
        ([cruiser(route="Cut"), transport()], {"shortcut": "speed"}, "speed-up", "d20+10"),
        ([cruiser(route="Cut"), transport()], {"shortcut": "speed"}, "trick", "d20+8"),
        ([cruiser(route="Cut"), transport()], {"shortcut": "tricks"}, "trick", "d20+10"),
        ([cruiser(full_speed_ft=499), transport()], {}, "evade double", "d20+4"),
        ([cruiser(full_speed_ft=500), transport()], {}, "evade double", "d20+6"),
    ],
)
def test_what_bears_on_a_check_sf_h02_sf_h11_sf_h23_sf_h25(vehicles, keys, command, dice):
    if "shortcut" in keys:
        keys = {"zones": [{"zone": 0, "route": "Cut", **keys}]}
    assert f", {dice} " in text(chase(vehicles, f"Ana {command} @ 10", **keys))


def test_a_trick_spares_those_level_with_it_sf_h08():
    assert "Vey rolls evade, d20+6 " in text(chase(LEVEL, "Ana trick @ 20\nVey evade"))


@pytest.mark.parametrize(("face", "penalty"), [(10, 0), (11, -4)])
def test_a_zones_trick_is_two_harder_for_minus_four_sf_h24(face, penalty):
    game = chase(LEADING, f"Ana trick zone @ {face}", zones=[{"zone": 1, "trick": {}}])
    assert of(game, "Cruiser").trick == penalty


def test_a_trick_lasts_one_round_sf_h08():
    script = "Ana trick @ 20\nVey keep-pace @ 20\nAna end\nVey end\nAna evade @ 20\nVey evade @ 20"
    assert "Vey rolls evade, d20+6 " in text(chase(LEADING, script))


@pytest.mark.parametrize(("near", "far"), [(-1, -2), (2, 3)])
def test_a_route_can_be_chosen_while_it_can_be_reached_sf_h25(near, far):
    command = "Ana keep-pace route Alley @ 20"
    game = chase(LEVEL, command, zones=[{"zone": near, "route": "Alley"}])
    assert of(game, "Cruiser").next_route == "Alley"
    with pytest.raises(MotorpoolError, match="Alley"):
        chase(LEVEL, command, zones=[{"zone": far, "route": "Alley"}])


@pytest.mark.parametrize(("zone", "routes"), [(1, {"", "Alley"}), (2, {""})])
def test_the_menu_shows_the_next_zones_routes_sf_h25(zone, routes):
    game = chase(LEVEL, zones=[{"zone": zone, "route": "Alley"}])
    assert {one.route for one in offered(game, "Ana keep-pace")} == routes


@pytest.mark.parametrize("opening", ["Ana double\nAna evade @ 20", "Ana evade double @ 20"])
def test_a_double_is_two_actions_and_no_more_sf_h11(opening):
    game = chase(LEVEL, opening)
    assert (turn(game), barred(game, "Ana evade double")) == ("Ana", "SF-H11")
    game.apply("Ana keep-pace @ 20")
    assert turn(game) == "Vey" and text(game).count("-2 double") == 2


def test_two_engagements_in_one_zone_stay_apart_sf_h09():
    vehicles = [cruiser(engaged_with="Transport"), transport(), wing(engaged_with="Van"), van()]
    game = chase(vehicles, f"{PASS}\nBo keep-pace @ 20\nCy keep-pace @ 20")
    assert [barred(game, f"Ana collide {n}") for n in ("Transport", "Van")] == [None, "SF-H21"]


@pytest.mark.parametrize(("others", "still"), [([], False), ([van(engaged_with="Cruiser")], True)])
def test_those_left_in_an_engagement_sf_h10(others, still):
    game = chase([cruiser(), transport(engaged_with="Cruiser"), *others], "Ana break-free @ 20")
    assert bool(of(game, "Transport").engagement) == still


@pytest.mark.parametrize(
    ("keys", "face", "hit"),
    [
        ({"kac": 0}, 1, False),
        ({"kac": 0}, 2, True),
        ({"kac": 99}, 19, False),
        ({"kac": 99}, 20, True),
    ],
)
def test_a_hazards_natural_rolls_sf_h22(keys, face, hit):
    course = [{"zone": 1, "hazard": {"cr": 1, "effect": "off course"}}]
    game = chase([cruiser(**keys), transport()], f"Ana speed-up @ 20 @ {face}", zones=course)
    assert ("knocked off course" in text(game), of(game, "Cruiser").hp) == (hit, 50)


@pytest.mark.parametrize(("move", "times"), [("speed-up", 0), ("keep-pace", 1)])
def test_how_long_one_is_off_course_sf_h22(move, times):
    """It covers the next pilot action only if the hazard struck in chase progress."""
    course = [{"zone": 1, "hazard": {"cr": 20, "effect": "off course", "once": True}}]
    hazard = ("@ 20", "") if move == "speed-up" else ("", "@ 20")
    script = f"Ana {move} @ 20 {hazard[0]}\nVey keep-pace @ 20 {hazard[1]}\nend\nend\n"
    script += f"{PASS}\nend\nend\nAna evade @ 20"
    assert text(chase(LEVEL, script, zones=course)).count("-4 off course") == times


@pytest.mark.parametrize(("lead", "gone"), [(1, "no"), (2, "escaped")])
def test_two_zones_decide_sf_h15(lead, gone):
    assert of(chase([cruiser(zone=lead), transport()], "end\nend"), "Cruiser").gone == gone


@pytest.mark.parametrize(("zone", "gone"), [(1, "no"), (0, "left behind")])
def test_a_straggling_quarry_is_left_behind_sf_r21(zone, gone):
    vehicles = [cruiser(zone=3), wing(zone=zone), transport(zone=2)]
    assert of(chase(vehicles, "end\nend\nend"), "Wing").gone == gone


def test_a_pursuer_two_ahead_drops_back_to_one_sf_h15():
    game = chase([cruiser(role="quarry"), transport(zone=3)], "end\nend")
    assert (of(game, "Transport").zone, game.ending) == (1, None)


@pytest.mark.parametrize(("lead", "caught"), [(0, True), (1, False)])
def test_contact_is_drawing_level_sf_r27(lead, caught):
    game = chase([cruiser(zone=lead, role="quarry"), transport()], "end\nend", goal="catch")
    assert bool(game.ending) == caught


def test_one_hit_point_keeps_a_vehicle_in_the_chase_sf_h16():
    game = chase([cruiser(zone=1, current_hp=1, pilot=person("Ana", 20, hp=1)), transport()])
    assert (turn(game), game.ending) == ("Ana", None)
    game.apply("Ana end")
    game.apply("Vey end")
    assert (turn(game), game.view().phase) == ("Ana", "combat")


@pytest.mark.parametrize(("moves", "fights"), [(1, True), (2, False)])
def test_a_war_machine_that_doubled_has_no_combat_turn_sf_r28_sf_50(moves, fights):
    drone = transport(pilot=None, autopilot_on=True, war_machine=True, initiative_roll=1)
    acts = "Transport double\n" * (moves - 1) + "Transport evade @ 20\n" * moves
    game = chase([cruiser(), drone], f"Ana evade @ 20\n{acts}Ana end")
    assert (turn(game) == "Transport") == fights


def test_a_zone_conceals_those_in_it_sf_h23():
    vehicles = [cruiser(crew=[person("Bo", 30, weapons=[GUN])]), transport()]
    course = [{"zone": 1, "concealment": "partial"}]
    games = [chase(vehicles, f"{PASS}\nBo attack Vey @ 19 @ {n}", zones=course) for n in (20, 21)]
    assert [of(game, "Vey").hp < 30 for game in games] == [False, True]


@pytest.mark.parametrize(
    ("other", "keys", "places"),
    [
        ({}, {}, [(50, 10), (38, 10)]),
        ({"zone": -1}, {}, [(50, 10), (10, 10)]),
        ({"engaged_with": "Cruiser"}, {}, [(50, 10), (50, 12)]),
        ({}, {"map": {"width": 60, "height": 30}}, [(30, 15), (18, 15)]),
    ],
)
def test_zones_become_distances_on_the_grid_sf_01_sf_h01(other, keys, places):
    """The quarry is in the middle; a zone is 40 squares, and the same zone a gap of 10."""
    game = chase([cruiser(role="quarry"), transport(**other)], "gm grid", **keys)
    assert [of(game, name).at for name in ("Cruiser", "Transport")] == places


@pytest.mark.parametrize(("motion", "dc"), [("driving", 14), ("stopped", 19)])
def test_vehicles_come_to_the_grid_already_moving_sf_21(motion, dc):
    assert f"against DC {dc}" in text(chase(LEVEL, f"gm grid {motion}\nAna race @ 20"))


@pytest.mark.parametrize(("motion", "x"), [("driving", 55), ("stopped", 50)])
def test_a_vehicle_from_a_chase_has_yet_to_move_sf_38(motion, x):
    game = chase(LEADING, f"gm grid {motion}\nAna relinquish\nAna end")
    assert of(game, "Cruiser").at == (x, 10)


def test_changing_the_mode_begins_the_next_round_sf_61():
    game = grid([cruiser(), transport()], "gm chase Cruiser", [foe(at=[9, 9])])
    assert (game.view().round, of(game, "Cruiser").zone, of(game, "Transport").zone) == (2, 1, 0)
    assert "left behind" in conditions(game, "Thug")


def test_a_near_miss_is_not_a_successful_speed_up_sf_h06():
    """DC 21 at +8 needs a 13."""
    assert preview(chase(LEVEL), "Ana speed-up").success.p == pytest.approx(8 / 20)


@pytest.mark.parametrize(("skill", "rule"), [("piloting", None), ("bluff", "SF-51")])
def test_an_autopilot_plays_tricks_only_by_piloting_sf_51(skill, rule):
    drone = transport(pilot=None, autopilot_on=True, initiative_roll=30)
    assert barred(chase([cruiser(), drone]), f"Transport trick {skill}") == rule


def test_the_menu_offers_every_other_running_vehicle_to_engage_sf_h09():
    game = chase([*LEVEL, wing(), van(current_hp=0)])
    assert [one.target for one in offered(game, "Ana engage Wing")] == ["Transport", "Wing"]


@pytest.mark.parametrize(("face", "ours"), [(20, False), (1, True)])
def test_only_a_lost_zone_rests_on_our_ruling_sf_h13_sf_r20(face, ours):
    assert ("SF-R20" in cited(chase(LEVEL, f"Ana keep-pace @ {face}").apply("Vey end"))) == ours


def test_a_pilot_who_takes_no_action_is_said_to_let_go_sf_h13():
    game = chase(LEVEL)
    commands = "Ana end", "Vey evade @ 20", "Ana end", "Vey end"
    told = ["left uncontrolled" in said(game.apply(command)) for command in commands]
    assert told == [True, False, False, False]


def test_an_engagement_that_comes_out_of_a_split_apart_is_over_sf_h25():
    """They part at zone 1, Cruiser leaves it first, and Transport draws level in zone 2."""
    rounds = [
        "Ana keep-pace route Alley @ 20\nVey keep-pace @ 20",
        "Ana keep-pace @ 20\nVey slow-down",
        "Ana slow-down\nVey keep-pace @ 20",
    ]
    vehicles = [cruiser(engaged_with="Transport"), transport()]
    game = chase(vehicles, "\nend\nend\n".join(rounds), zones=[{"zone": 1, "route": "Alley"}])
    assert (of(game, "Cruiser").zone, of(game, "Transport").zone) == (2, 2)
    assert barred(game, "Ana collide Transport") == "SF-H21"


def test_a_laid_hazard_strikes_in_its_own_zone_after_the_zones_own_sf_h24():
    course = [
        {"zone": 1, "hazard": {"name": "Rocks", "cr": 1}},
        {"zone": 2, "trick": {"hazard": {"name": "Oil", "cr": 1}}},
    ]
    script = "Ana trick zone @ 20\nVey keep-pace @ 20 @ 1 @ 1 @ stay"
    log = text(chase([cruiser(zone=2), transport()], script, zones=course)).splitlines()
    threats = [line for line in log if "threatens" in line]
    assert threats == ["Rocks threatens Transport.", "Oil threatens Transport."]


def test_a_wreck_and_those_in_it_are_out_of_a_chase_sf_c18_sf_h16():
    vehicles = [cruiser(crew=[person("Bo", 30, weapons=[GUN])]), transport(current_hp=0), van()]
    game, turns = chase(vehicles), []
    for _ in range(5):
        turns.append(turn(game))
        if turn(game) == "Bo":
            assert [barred(game, f"Bo attack {name}") for name in ("Vey", "Cy")] == ["SF-C08", None]
        game.apply("end")
    assert turns == ["Ana", "Cy", "Bo", "Ana", "Cy"]


def test_with_no_roles_a_vehicle_with_no_zone_is_not_the_leader_sf_h16():
    game = chase([cruiser(zone=None), transport(zone=1)])
    assert [card(game, name)["Zone"] for name in ("Cruiser", "Transport")] == [
        "0, pursuer",
        "1, quarry",
    ]


def test_a_chase_leaves_parked_vehicles_behind_and_needs_a_pursuer_sf_61():
    parked = transport(name="Van", at=[9, 9], pilot=None)
    assert of(grid([*LEVEL, parked], "gm chase Cruiser"), "Van").gone == "left behind"
    assert barred(grid([cruiser(), parked]), "gm chase Cruiser") == "SF-61"


@pytest.mark.parametrize(("motion", "penalty"), [("driving", "-2"), ("racing", "-4")])
def test_vehicles_can_come_to_the_grid_at_full_speed_sf_53(motion, penalty):
    assert card(chase(LEVEL, f"gm grid {motion}"), "Cruiser")["Attacks from it"] == penalty


def test_a_vehicle_rejoins_with_the_rearmost_sf_h15():
    game = chase([cruiser(zone=4), transport(zone=3), van()], "end\nend\nend")
    assert of(game, "Van").gone == "left behind"
    game.apply("gm rejoin Van")
    assert (of(game, "Van").gone, of(game, "Van").zone) == ("no", 3)
