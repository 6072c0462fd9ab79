"""Dogfights, boarding, group defense and ramming: whole cases, then each edge and ruling."""

import pytest

from motorpool.engine.actions import menu
from motorpool.errors import MotorpoolError
from tests.playing import cited, play, refusal, said
from tests.rulesets.lurasko.table import (
    GRENADE,
    GUN,
    Table,
    car,
    fighter,
    low,
    moving,
    rider,
    tank,
    trooper,
)

# Cases worked by hand, as a scene and a script

SKY = """
    ruleset: lurasko
    phase: action
    vehicles:
      - {name: Kite, side: red, type: aircraft, spd: 120, agi: 4, pwr: 3, efn: 2, energy: 30,
         armor: 20-30, failure_factor: 12, pilot: {name: Ria, dex: 8}, initiative_roll: 1,
         weapons: [{name: Beam, damage: 26/34, energy: true}]}
      - {name: Gull, side: blue, type: aircraft, spd: 90, agi: 6, pwr: 5, efn: 4, energy: 20,
         armor: 20-30, failure_factor: 12, pilot: {name: Sol, dex: 6}, initiative_roll: 9}
"""
YARD = """
    ruleset: lurasko
    phase: action
    vehicles:
      - {name: Hog, side: red, spd: 30, weight: 9500, armor: 45-61, failure_factor: 20, seats: 2,
         moved: 2, driver: Dov, gunner: Gil, initiative_roll: 11,
         weapons: [{name: Gun, damage: 25/40}]}
    people:
      - {name: Wren, side: blue, dex: 8, climbing: 1, teleports: true, through_walls: true,
         injury_factor: 8, initiative_roll: 1,
         weapons: [{name: Maul, damage: 42/30, melee: true}, {name: Pistol, damage: 21/10}]}
"""
ROAD = """
    ruleset: lurasko
    barriers: [{name: Gate, step: -2, armor: 62-90}]
    vehicles:
      - {name: Ox, side: red, spd: 14, weight: 7500, armor: 41-60, failure_factor: 20,
         driver: Uma, initiative_roll: 1}
      - {name: Cart, side: blue, step: 2, spd: 30, weight: 3750, armor: 20-29, failure_factor: 14,
         driver: {name: Vic, dex: 9}, initiative_roll: 5}
    people:
      - {name: Pip, side: blue, step: 1, dex: 5, injury_factor: 50, initiative_roll: 9}
"""


def test_a_dive_an_outturn_and_a_clear_shot_LA_C27_LA_63_LA_64_LA_71_LA_72():
    encounter = play(
        SKY,
        """
        Kite dive Gull @ 19 12 17 @ 13
        Kite end
        Gull shake off Kite @ 13
        Gull end
        Kite outturn Gull @ 2 @ 3 14
        Kite end
        Gull end
        Kite fire Gull @ 8 @ 15
        """,
    )
    kite, gull = encounter.game.state.vehicles.values()
    assert (kite.advantage, kite.energy) == (2, 30 + 3 - 8 + 3 - 3 + 3)
    assert (gull.energy, gull.damage, gull.weaponry) == (20 + 5 - 1 + 5, 26, 2)


def test_a_reversal_then_an_escape_LA_65_LA_74_LA_R18():
    script = """
        Kite outturn Gull @ 12 @ 13
        Kite end
        Gull outturn Kite @ 5 @ 15 13
        Gull end
    """
    encounter = play(SKY, script)
    kite, gull = encounter.game.state.vehicles.values()
    assert (kite.advantage, gull.advantage, gull.over) == (0, 1, "Kite")
    assert "d20 on 6" in said(encounter.apply("Kite escape @ 6"))
    kite, gull = encounter.game.state.vehicles.values()
    assert (kite.foes, gull.foes, gull.advantage) == ([], [], 0)


def test_a_slowed_aircraft_speeds_up_to_open_a_dogfight_LA_70_LA_R02():
    encounter = play(SKY.replace("energy: 30", "energy: 30, sc: 1"), "Kite boost")
    assert refusal(encounter, "Kite outturn Gull").rule == "LA-70"
    encounter.apply("Kite boost")
    encounter.apply("Kite outturn Gull @ 1 @ 19")
    kite = encounter.game.state.vehicles["Kite"]
    assert (kite.sc, kite.energy, kite.advantage) == (3, 33 - 10 - 3, 1)


def test_climb_force_the_hatch_and_shoot_the_controls_LA_77_LA_83_LA_87():
    script = """
        Wren climb Hog @ 9
        gm turn Wren
        Wren attack Hog Maul hatch @ 8 @ 8  # 30 is within 22-30, so 21 gets through
        gm turn Wren
        Wren attack Hog Pistol @ 3
    """
    hog = play(YARD, script).game.state.vehicles["Hog"]
    assert (hog.hatch, hog.damage, hog.control, hog.structural) == ("forced", 21, 1, 0)


def test_teleport_in_and_fight_the_driver_LA_92_LA_85_LA_C13():
    script = """
        Wren teleport Hog inside @ 8
        gm turn Wren
        Wren attack Dov Maul @ 6 @ 1 2 8 3
    """
    people = play(YARD, script).game.state.people
    assert (people["Wren"].damage, people["Wren"].on_top, people["Dov"].damage) == (12, False, 42)


def test_a_gentler_ram_on_half_the_weight_LA_101_LA_103():
    script = """
        Ox charge Cart @ 7
        Cart hold
        Pip hold
        Ox ram Cart spd 10 @ 10
    """
    ox, cart = play(ROAD, script).game.state.vehicles.values()
    assert (cart.damage, cart.structural, cart.overturned, ox.damage) == (30, 2, True, 0)


def test_run_over_by_nine_and_a_half_times_LA_104_LA_R28():
    script = """
        Ox charge Pip @ 7
        Cart hold
        Pip hold
        Ox ram Pip @ 12 12 1
    """
    state = play(ROAD, script).game.state
    assert (state.people["Pip"].damage, state.people["Pip"].knocked_down) == (399, True)


def test_a_gate_gives_at_exactly_its_armor_LA_102():
    script = """
        Ox charge Gate @ 7
        Cart hold
        Pip hold
        Ox ram Gate
    """
    state = play(ROAD, script).game.state
    assert (state.breached, state.vehicles["Ox"].damage, state.vehicles["Ox"].structural) == (
        ["Gate"],
        21,
        1,
    )
    assert play(ROAD.replace("62-90", "63-90"), script).game.state.breached == []


def test_a_spotter_calls_a_run_on_a_hidden_foe_LA_106():
    scene = """
        ruleset: lurasko
        phase: action
        jammed: true
        signals: true
        vehicles:
          - {name: Kite, side: red, type: aircraft, spd: 50, energy: 5, pilot: Ria,
             initiative_roll: 5, weapons: [{name: Pod, damage: 50/60, area: 14/29}]}
        people:
          - {name: Eye, side: red, step: 4, initiative_roll: 1}
          - {name: Mole, side: blue, step: 12, visible: short, initiative_roll: 9}
    """
    assert refusal(play(scene, "Eye end"), "Kite fire Mole").rule == "LA-28"
    script = "Eye call fire Mole\nEye end\nKite fire Mole @ 7 @ 10 @ 19"
    assert play(scene, script).game.state.people["Mole"].damage == 14


# Dogfights


def duel(ours=None, theirs=None, *more, **settings):
    jet = fighter(**{"gain_energy": False, **(ours or {})})
    return Table(jet, fighter("Foe", "blue", **(theirs or {})), *more, settings=settings)


def offered(table, actor, seat=None):
    """Each verb's legal actions."""
    options = menu(table.encounter.game, actor, seat)
    return {one.kind.verb: one.legal for one in options if one.legal}


@pytest.mark.parametrize(("energy", "verb", "left"), [(2, "outturn", 0), (7, "dive", 0)])
def test_efficiency_makes_up_the_cost_LA_72(energy, verb, left):
    table = duel({"energy": energy}, {"energy": 0})
    table.do(f"Jet {verb} Foe @ fail")
    assert (table["Jet"].energy, table["Jet"].efficiency, table["Foe"].foes) == (left, 0, ["Jet"])
    assert duel({"energy": energy - 1}, {"energy": 0}).refuses(f"Jet {verb} Foe") == "LA-C27"


def test_spare_efficiency_is_not_energy_LA_72():
    table = duel({"efn": 9})
    assert table.refuses("Jet dive Foe") == "LA-C27"
    table.do("Jet outturn Foe @ fail")
    assert (table["Jet"].energy, table["Jet"].efficiency) == (25, 4)


def test_advantage_stops_at_three_and_falls_to_none_LA_62():
    table = duel({"advantage": 3, "over": "Foe"})
    table.do("Jet outturn Foe @ pass @ fail")
    assert table["Jet"].advantage == 3
    table = duel(None, {"advantage": 1, "over": "Jet"})
    table.do("Jet shake-off Foe @ pass")
    assert (table["Foe"].advantage, table["Foe"].over, table["Foe"].foes) == (0, "", ["Jet"])
    assert duel().refuses("Jet shake-off Foe") == "LA-C27"


def test_a_defense_that_passes_keeps_everything_as_it_was():
    table = duel(None, {"advantage": 1, "over": "Jet"})
    table.do("Jet outturn Foe @ pass @ pass")
    assert (table["Jet"].advantage, table["Foe"].advantage) == (0, 1)
    assert table.refuses("Jet outturn Foe") == "LA-01"


def test_what_can_be_dogfought_LA_60():
    table = duel(None, {"height": "none", "sc": 0}, car())
    for target in ("Jet", "Foe", "Car"):
        assert table.refuses(f"Jet outturn {target}") == "LA-60"
    assert "outturn" not in offered(table, "Jet")


def test_naming_a_victim_is_not_advantage_LA_60_LA_65():
    table = Table(low(sc=0), low("Foe", "blue", sc=0))
    table.do("gm set Jet over Foe")
    assert table.hindrance("Jet fire Foe") == 0
    table = duel()
    table.do("gm set Foe over Jet", "Jet outturn Foe @ pass @ fail", "gm set Foe energy 9")
    assert (table["Jet"].over, table["Jet"].advantage) == ("Foe", 1)


def test_the_log_says_when_an_old_advantage_is_dropped_LA_66():
    table = duel({"advantage": 2, "over": "Foe"}, None, fighter("Other", "blue"))
    assert "LA-66" in cited(table.encounter.fork().apply("Jet outturn Other @ pass @ fail"))
    assert "LA-66" not in cited(table.encounter.apply("Jet outturn Foe @ pass @ fail"))


@pytest.mark.parametrize(("by_pair", "roll"), [(True, "d20 on 12,"), (False, "at 2 Hindrance")])
def test_whose_advantage_counts_in_defense_LA_R17(by_pair, roll):
    others = fighter("Wing", advantage=3, over="Foe"), fighter("Prey")
    table = duel(None, {"advantage": 1, "over": "Prey"}, *others, advantage_by_pair=by_pair)
    assert roll in table.do("Jet outturn Foe @ pass @ fail").partition("defense")[2]


def test_paying_for_speed_LA_70_LA_R17():
    table = duel({"sc": 2, "energy": 5})
    table.do("Jet boost")
    assert (table["Jet"].sc, table["Jet"].energy, table["Jet"].efficiency) == (3, 0, 3)
    assert table.refuses("Jet boost") == "LA-70"
    assert duel({"sc": 2, "energy": 2}).refuses("Jet boost") == "LA-R17"
    assert duel({"sc": 2, "energy": 1}).refuses("Jet boost") == "LA-70"
    table = duel({"sc": 2, "energy": 2}, efficiency_buys_speed=True)
    table.do("Jet boost")
    assert (table["Jet"].sc, table["Jet"].energy, table["Jet"].efficiency) == (3, 0, 0)


def test_speed_is_bought_only_for_a_dogfight_LA_R02():
    assert Table(fighter(sc=1), car()).refuses("Jet boost") == "LA-R02"
    table = duel({"sc": 1, "energy": 5}, None, car())
    table.do("Jet fire Car @ fail @ fail")
    assert table.refuses("Jet boost") == "LA-R02"


def test_slowing_in_a_dogfight_LA_70():
    assert duel().refuses("Jet slow") == "LA-R02"
    assert duel({"sc": 1, "over": "Foe"}).refuses("Jet slow") == "LA-R02"
    table = duel({"over": "Foe"})
    table.do("Jet slow")
    assert (table["Jet"].sc, table.refuses("Jet slow")) == (2, "LA-R02")


def test_turrets_in_a_dogfight_LA_R16():
    jet = {"seats": 2, "crew": ["Gus"], "weapons": [GUN | {"mount": "turret"}]}
    jet |= {"advantage": 3, "over": "Foe"}
    assert duel(jet).refuses("Jet fire Foe") == "LA-18"
    assert duel(jet | {"sc": 1}).hindrance("Jet fire Foe") == 0
    assert duel(jet, dogfight_turrets=True).hindrance("Jet fire Foe") == 0
    strafer = duel(jet | {"sc": 2, "energy": 0}, None, car(), dogfight_turrets=True)
    assert strafer.refuses("Jet fire Car") == "LA-18"


def test_equal_speed_allows_a_roll_only_by_the_setting_LA_R18():
    assert duel({"over": "Foe"}).refuses("Jet escape") == "LA-74"
    for face, foes in ((6, []), (7, ["Foe"])):
        table = duel({"over": "Foe"}, equal_spd_escapes=True)
        assert "d20 on 6" in table.do(f"Jet escape @ {face}")
        assert table["Jet"].foes == foes
    slower = duel({"over": "Foe"}, {"spd": 151}, equal_spd_escapes=True)
    assert (slower.refuses("Jet escape"), duel().refuses("Jet escape")) == ("LA-74", "LA-73")


def test_an_escaper_may_turn_back_LA_73():
    table = duel({"over": "Foe", "energy": 45})
    assert table.roll("Jet escape") is None
    table.do("Jet escape", "gm turn Jet", "Jet outturn Foe @ fail")
    assert (table["Jet"].foes, table["Jet"].evaded) == (["Foe"], [])


BOOK = [
    {"name": "OUTTURN", "energy": 9, "easing": -1},
    {"name": "Yo-yo", "energy": 3, "degrees": 2},
    {"name": "Break", "energy": 0, "effect": "remove", "degrees": 2},
]


def test_a_scene_replaces_the_maneuvers_LA_C27():
    table = duel(None, {"advantage": 3, "over": "Jet"}, maneuvers=BOOK)
    on_menu = offered(table, "Jet")
    assert [one.maneuver for one in on_menu["maneuver"]] == ["Yo-yo", "Break"]
    assert "outturn" in on_menu and table.refuses("Jet shake-off Foe") == "LA-C27"
    assert table.hindrance("Jet outturn Foe") == 1
    table.do("Jet maneuver break Foe @ pass @ fail")
    assert (table["Foe"].advantage, table["Jet"].energy) == (1, 25)
    table.do("gm turn Jet", "Jet maneuver yo-yo Foe @ pass @ fail")
    assert (table["Jet"].advantage, table["Foe"].advantage) == (2, 0)


@pytest.mark.parametrize(("maneuvers", "tried"), [(BOOK, True), ([], False)])
def test_tactics_fly_the_tables_maneuvers(maneuvers, tried):
    assert ("Yo-yo" in said(duel(maneuvers=maneuvers).encounter.play_turn())) == tried


def test_maneuvers_differ_by_more_than_letter_case():
    with pytest.raises(MotorpoolError, match="same name"):
        duel(maneuvers=[{"name": "Yo-yo"}, {"name": "YO YO"}])


# On and in vehicles


@pytest.mark.parametrize(("step", "reaches"), [(-1, False), (0, True), (10, True), (11, False)])
@pytest.mark.parametrize("heading", [1, -1])
def test_climbing_onto_what_has_just_passed_LA_77(step, reaches, heading):
    table = Table(
        trooper(step=step * heading), car(sc=1, step=10 * heading, moved=10, heading=heading)
    )
    assert table.hindrance("Ann climb Car") == (0 if reaches else "LA-77")


def test_what_stops_a_climb():
    assert Table(trooper(), tank(step=1, moved=1, heading=1)).refuses("Ann climb Tank") == "LA-77"
    assert Table(rider(), tank()).refuses("Ann climb Tank") == "LA-77"
    assert Table(trooper(knocked_down=True), tank()).refuses("Ann climb Tank") == "LA-C11"
    assert Table(trooper(), low(sc=0)).refuses("Ann climb Jet") == "LA-R08"
    table = Table(trooper(), tank(moved=1))
    table.do("Ann climb Tank @ 8")
    assert (table["Ann"].aboard, table["Ann"].knocked_down) == ("", False)


FLYER = {"fly_spd": 30, "flying": True}


def test_a_flyer_reaches_a_hovering_aircraft_but_no_strafer_LA_81_LA_R08():
    assert Table(trooper(**FLYER), low(sc=0)).roll("Ann climb Jet") is None
    assert moving(trooper(**FLYER), low(sc=1)).refuses("Ann move 0 onto Jet") == "LA-R08"


@pytest.mark.parametrize(
    ("keys", "result"), [({}, "LA-30"), ({"sc": 1, "heading": -1}, "LA-30"), ({"sc": 1}, 0)]
)
def test_a_character_at_sc1_climbs_only_what_keeps_pace_LA_30(keys, result):
    assert Table(trooper(sc=1, **FLYER), car(**keys)).hindrance("Ann climb Car") == result


@pytest.mark.parametrize(
    ("sc", "keys", "roll"),
    [(0, {}, None), (1, {}, "d12 on 7"), (1, {"hands_full": True}, "d12 on 7 at 3 Hindrance")],
)
def test_the_roll_to_stay_on_LA_78(sc, keys, roll):
    assert Table(car(sc=sc), rider(on="Car", **keys)).roll("Car end") == roll


def test_a_paralyzed_rider_falls_unrolled_LA_78():
    table = Table(car(sc=1), rider(on="Car", paralyzed=True))
    assert table.roll("Car end") is None
    table.do("Car end")
    assert (table["Ann"].aboard, table["Ann"].damage) == ("", 10)


@pytest.mark.parametrize(
    ("vehicle", "keys", "damage"),
    [
        (car("It"), {}, 0),
        (car("It"), {"parachute": True}, 0),
        (low("It", sc=0, height="short"), {}, 10),
        (low("It", sc=1, height="short"), {}, 50),
        (low("It", sc=0, height="terminal"), {}, 100),
        (low("It", sc=0), {"fly_spd": 9}, 0),
    ],
)
def test_the_worse_of_speed_and_height_LA_79(vehicle, keys, damage):
    table = Table(vehicle, rider(on="It", **keys))
    table.do("gm turn Ann" + " @ pass" * bool(table["It"].sc))
    table.do("Ann jump" + " @ fail" * bool(damage))
    assert (table["Ann"].aboard, table["Ann"].damage) == ("", damage)


def test_a_side_door_is_for_a_slow_vehicle_LA_76():
    assert Table(trooper(), car(step=1)).refuses("Ann enter Car") == "LA-76"
    assert Table(trooper(), car(sc=1)).refuses("Ann enter Car") == "LA-76"
    for keys, command in (({"sc": 1}, "Ann exit"), ({}, "Ann exit roof")):
        table = Table(trooper(aboard="Car"), car(**keys))
        table.do(command)
        assert table["Ann"].on_top
    table = Table(trooper(), car(), trooper("Foe", "red", aboard="Car", defending=True))
    table.do("Ann enter Car")
    assert table["Ann"].aboard == "Car"


def test_working_the_hatch_LA_82():
    table = Table(trooper(aboard="Car"), car())
    table.do("Ann hatch")
    assert table["Car"].hatch == "open"
    table.do("gm turn Ann", "Ann hatch")
    assert table["Car"].hatch == "locked"
    assert Table(trooper(aboard="Car"), car(hatch="forced")).refuses("Ann hatch") == "LA-R33"
    assert Table(rider(), tank()).refuses("Ann hatch") == "LA-82"


@pytest.mark.parametrize(
    ("hit", "hatch"),
    [
        ("40/51", "forced"),
        ("39/51", "locked"),
        ("79/50", "locked"),
        ("80/35", "forced"),
        ("999/34", "locked"),
    ],
)
def test_halved_armor_and_the_failure_factor_LA_83(hit, hatch):
    table = Table(rider(weapons=[{"name": "Axe", "damage": hit}]), tank(armor="71-101"))
    assert "hatch roll, d20 on 7" in table.do("Ann attack Tank hatch @ pass @ pass")
    assert (table["Tank"].hatch, table["Tank"].damage) == (hatch, 0)


def test_only_a_rider_forces_a_hatch_LA_82():
    table = Table(trooper(side="red"), car())
    assert table.refuses("Ann attack Car hatch") == "LA-83"
    table.do("Ann attack Car Breacher @ pass @ structural")
    assert (table["Car"].structural, table["Car"].hatch) == (4, "locked")
    assert Table(rider(), tank(hatch="open")).refuses("Ann attack Tank hatch") == "LA-83"


def test_a_riders_blast_at_another_rider_can_force_the_hatch_LA_82():
    foe = rider("Foe", "Car", "red")
    table = Table(rider(on="Car", weapons=[GRENADE]), foe, car(armor="1-2", failure_factor=8))
    table.do("Ann attack Foe @ pass @ 11")
    assert (table["Car"].structural, table["Car"].hatch) == (1, "forced")


def test_a_locked_hatch_parts_roof_and_cabin_LA_84():
    assert Table(rider(), tank()).refuses("Ann attack TankDriver") == "LA-07"
    table = Table(rider(), tank(hatch="open"))
    table.do("gm turn TankGunner")
    assert table.roll("TankGunner attack Ann") == "d8 on 7"


def test_a_pilot_who_attacks_is_pointed_to_fire_LA_07():
    assert "use 'fire'" in str(refusal(duel().encounter, "Jet attack Foe"))
    assert "fire" not in str(refusal(Table(trooper(), tank()).encounter, "Ann attack TankDriver"))


def test_a_blast_inside_goes_off_on_a_miss_too_LA_88():
    table = Table(trooper(aboard="Tank", weapons=[GRENADE]), tank())
    table.do("Ann attack TankDriver @ fail")
    assert [table[one].damage for one in ("Tank", "TankDriver", "Ann")] == [30, 8, 8]
    table = Table(rider(weapons=[GRENADE]), tank(hatch="open"))
    table.do("Ann attack Tank @ fail")
    assert table["Tank"].damage == 0


def test_a_riders_speed_hindrance_is_a_setting_LA_R21():
    for ignored, hindrance in ((True, 0), (False, 3)):
        pieces = car(sc=1), rider(on="Car"), rider("Foe", "Car", "red")
        table = Table(*pieces, settings={"riders_ignore_speed": ignored})
        table.do("gm turn Ann @ pass")
        assert table.hindrance("Ann attack Car Rifle") == hindrance
        assert table.hindrance("Ann attack Foe Rifle") == 0


def test_four_fit_on_top_LA_89_LA_90():
    table = Table(trooper("D"), tank(), *(rider(name) for name in "ABC"))
    assert table.roll("D climb Tank") is None
    table = Table(trooper("E", aboard="Tank"), tank(), *(rider(name) for name in "ABCD"))
    assert table.roll("E exit") == "d12 on 7"


@pytest.mark.parametrize(("seats", "room"), [(2, 3), (3, 4), (4, 6)])
def test_a_cabin_holds_half_again_its_seats_LA_89(seats, room):
    for inside, fits in ((room - 1, True), (room, False)):
        crew = [f"P{each}" for each in range(inside - 2)]
        table = Table(trooper(), car(seats=seats, crew=crew))
        assert ("enter" in offered(table, "Ann")) == fits


def test_the_crowded_out_can_only_leave_LA_91():
    table = Table(tank(), *(rider(name) for name in "ABCD"), rider("E", knocked_down=True))
    table.do("gm turn D")
    assert table.hindrance("D attack Tank") == 0
    table.do("gm turn E")
    assert table.refuses("E stand") == table.refuses("E attack Tank") == "LA-91"
    table.do("E jump", "gm turn D")
    assert table.refuses("D stand-back") == "LA-91"


def test_a_gentle_arrival_on_top_is_a_setting_LA_R25():
    seer = trooper(teleports=True, through_walls=True)
    for command, damage in (("Ann teleport onto Car", 0), ("Ann teleport Car inside @ pass", 50)):
        table = Table(seer, car(sc=1), settings={"roof_teleport_falls": False})
        table.do(command)
        assert (table["Ann"].aboard, table["Ann"].damage) == ("Car", damage)


def test_who_can_teleport_and_how_far_LA_94():
    seer = trooper(teleports=True, through_walls=True)
    assert Table(trooper(), tank()).refuses("Ann teleport Tank") == "LA-94"
    assert Table(seer, tank(step=11, cramped=True)).roll("Ann teleport Tank") is None
    assert Table(seer, tank(step=12)).refuses("Ann teleport Tank") == "LA-R33"
    assert Table(seer, tank(seats=1)).refuses("Ann teleport Tank inside") == "LA-89"
    table = Table(seer | {"aboard": "Tank", "on_top": True}, tank(moved=4))
    assert table.roll("Ann teleport Tank inside") is None


# Group defense


@pytest.mark.parametrize(
    ("defenders", "others", "vehicle", "shielded"),
    [(1, 0, 0, True), (1, 1, 0, False), (2, 1, 0, True), (2, 0, 1, False), (3, 0, 1, True)],
)
def test_defenders_must_match_the_protected_LA_C26_LA_96(defenders, others, vehicle, shielded):
    guards = [trooper(f"G{each}", "red", defending=True) for each in range(defenders)]
    wards = [trooper(f"W{each}", "red") for each in range(1 + others)]
    table = Table(trooper(), *guards, *wards, *[tank()] * vehicle)
    assert table.hindrance("Ann attack W0 Rifle") == ("LA-C26" if shielded else 0)


@pytest.mark.parametrize("keys", [{"knocked_down": True}, {"stunned": True}, {"step": 1}])
def test_who_is_no_defender_LA_C26(keys):
    table = Table(trooper(), trooper("G", "red", defending=True, **keys), trooper("W", "red"))
    assert (table.hindrance("Ann attack W Rifle"), table.refuses("Ann bypass")) == (0, "LA-C26")


def test_defenders_on_a_roof_do_not_stop_shots_from_the_ground_LA_97():
    roof = rider("G", side="red", defending=True), rider("W", side="red")
    assert Table(trooper(), tank(), *roof).hindrance("Ann attack W Rifle") == 0
    assert Table(rider(), tank(), *roof).refuses("Ann attack W Rifle") == "LA-C26"


def test_one_holds_the_hatch_LA_85():
    table = Table(tank(hatch="open"), rider())
    assert "holds the hatch" in table.do("TankGunner defend")
    assert table.refuses("TankDriver defend") == "LA-85"
    table.do("TankGunner defend stop", "TankDriver defend", "gm turn Ann")
    assert table.roll("Ann bypass") == "d20 on 7"


def test_even_sides_give_no_easing_LA_C10():
    assert Table(trooper(), trooper("Foe", "red")).hindrance("Ann attack Foe Breacher") == 0


# Ramming


def test_armor_against_a_ram_is_a_setting_LA_R26():
    for stops, damage in ((True, (60, 0)), (False, (60, 60))):
        table = Table(car(moved=1), tank(), settings={"armor_stops_rams": stops})
        table.do("Car ram Tank")
        assert (table["Car"].damage, table["Tank"].damage) == damage


@pytest.mark.parametrize(("spd", "damage"), [(19, 57), (20, 60), (21, 60)])
def test_ram_damage_counts_spd_up_to_twenty_LA_101(spd, damage):
    table = Table(car(moved=1, spd=spd), trooper(side="red"))
    assert "dodge, d12 on 7" in table.do("Car ram Ann @ 8")
    assert (table["Ann"].damage, table["Car"].damage) == (damage, 0)


def test_a_dodge_by_nothing_is_a_dodge_LA_100():
    table = Table(car(moved=1), trooper(side="red"))
    table.do("Car ram Ann @ 7")
    assert (table["Ann"].damage, table["Ann"].knocked_down) == (0, False)


@pytest.mark.parametrize(("weight", "damage"), [(17_999, 1199), (18_000, 1200), (19_000, 1200)])
def test_the_multiplier_stops_at_twenty_LA_104(weight, damage):
    table = Table(car(moved=1, weight=weight), trooper(side="red"))
    table.do("Car ram Ann @ margin -20")
    assert table["Ann"].damage == damage


def test_a_character_hurts_the_rammer_only_by_the_setting_LA_R28():
    table = Table(car(moved=1), trooper(side="red"), settings={"characters_hurt_rammers": True})
    table.do("Car ram Ann @ margin -20")
    assert (table["Ann"].damage, table["Car"].damage) == (480, 60)


def test_the_helpless_need_not_roll_LA_R28():
    pieces = car(moved=1), trooper(side="red", paralyzed=True)
    assert Table(*pieces).roll("Car ram Ann") == "d12 on 7"
    table = Table(*pieces, settings={"helpless_run_over": False})
    assert "dodge" not in table.do("Car ram Ann")
    assert table["Ann"].damage == 60


def test_an_overturned_vehicle_fires_only_by_the_setting_LA_R27():
    for fires, result in ((False, "LA-R27"), (True, 2)):
        table = Table(tank(overturned=True, moved=1), car(), settings={"overturned_fires": fires})
        assert (table.hindrance("Tank fire Car"), table.refuses("Tank ram Car")) == (
            result,
            "LA-R27",
        )


def test_staying_upright_LA_103():
    table = Table(tank(moved=1), car())
    assert "d20 on 7" in table.do("Tank ram Car @ 7")
    assert not table["Car"].overturned
    table = Table(tank(moved=1), car(driver={"stunned": True}))
    table.do("Tank ram Car")
    assert table["Car"].overturned


def test_what_cannot_be_rammed_LA_99():
    wall = [{"name": "Wall", "step": 1, "armor": 10}]
    table = Table(low(sc=0, moved=1), car(), barriers=wall)
    assert table.refuses("Jet ram Wall") == table.refuses("Jet ram Car") == "LA-99"
    table = Table(tank(moved=1), car(sc=1), car("Far", step=1), rider(), barriers=wall)
    for target in ("Tank", "Car", "Far", "Ann"):
        assert table.refuses(f"Tank ram {target}") == "LA-99"
    assert [one.target for one in offered(table, "Tank")["ram"]] == ["Wall"]
    table.do("Tank ram Wall", "gm turn Tank")
    assert table.refuses("Tank ram Wall") == "LA-102"


def test_a_charge_is_offered_on_what_one_move_could_reach():
    walls = [{"name": "Wall", "step": -5, "armor": 10}, {"name": "Far", "step": -6, "armor": 10}]
    table = moving(tank(), car(step=4), car("Away", step=6), barriers=walls)
    assert [one.target for one in offered(table, "Tank")["charge"]] == ["Car", "Wall"]


# Seats


def test_a_gunners_menu_holds_only_their_own_work_LA_34():
    pieces = tank(weapons=[GUN | {"name": "Bow", "mount": "fixed"}, GUN]), car(step=2)
    table = Table(*pieces)
    gunner, driver = (offered(table, "Tank", seat) for seat in ("TankGunner", "TankDriver"))
    assert set(gunner) == {"fire", "end"}
    assert [one.weapon for one in gunner["fire"]] == [("Gun",)]
    assert [one.weapon for one in driver["fire"]] == [("Bow",), ("Gun",)]
    assert offered(moving(*pieces), "Tank", "TankGunner") == {}
    assert {"move", "charge", "hold"} <= set(offered(moving(*pieces), "Tank", "TankDriver"))
