"""Strafing and dogfights."""

import pytest

from motorpool.engine.scripts import play_out
from tests.playing import said
from tests.rulesets.lurasko.table import (
    Table,
    car,
    fighter,
    low,
    moving,
)


def test_the_window_to_fire_back_LA_26_LA_27_LA_R30():
    table = Table(low(sc=1, agi=9, efn=4), car(), car("Radar", tracker=True))
    table.do("Jet fire Car @ fail @ fail", "end")
    assert table.hindrance("Car fire Jet") == 2
    table.until("Jet")
    assert table.refuses("Jet fire Car") == "LA-23"
    table.do("Jet turn-about", "end")
    assert table.refuses("Car fire Jet") == "LA-27"
    table.do("end")
    assert table.hindrance("Radar fire Jet") == 2
    table.until("Jet")
    assert "can strafe next round" in table.do("Jet turn-about")
    table.until("Jet")
    assert table.hindrance("Jet fire Car") == 0


def test_an_inbound_aircraft_is_noticed_first():
    table = Table(low(sc=1, inbound=1), car())
    assert table.refuses("Jet fire Car") == "LA-26"
    table.until("Jet")
    assert table.hindrance("Jet fire Car") == 0


def test_turning_about_takes_an_action_at_least_LA_R09():
    table = Table(low(sc=1, agi=9, efn=5), car())
    table.do("Jet fire Car @ fail @ pass")
    assert table["Jet"].turn_about == 1


def test_turning_on_the_spot_LA_25_LA_R10():
    table = Table(low(sc=1, energy=5), car())
    table.do("Jet fire Car @ fail @ fail")
    table.until("Jet")
    assert table.refuses("Jet turn-about hover") == "LA-25"
    table.do("Jet shed 4")
    assert table.refuses("Jet shed") == "LA-R10"
    table.do("gm set Jet energy 0", "Jet turn-about hover")
    assert (table["Jet"].sc, table["Jet"].turn_about) == (0, 0)
    assert Table(low(sc=0, energy=1), car()).refuses("Jet fire Car") == "LA-68"


def test_energy_LA_59():
    table = Table(fighter(), fighter("Foe", "blue", energy=48))
    table.do("Jet power off")
    table.until("Jet")
    assert (table["Jet"].energy, table["Foe"].energy) == (29, 50)
    assert Table(car()).refuses("Car shed") == "LA-59"


def duel(ours=None, theirs=None, *more):
    return Table(
        fighter(**{"gain_energy": False, **(ours or {})}),
        fighter("Foe", "blue", **(theirs or {})),
        *more,
    )


def test_competency_LA_61():
    novice = {"driver": {"dogfighting": False}}
    assert duel(dict(novice)).refuses("Jet outturn Foe") == "LA-61"
    table = duel(None, dict(novice))
    assert table.refuses("Jet fire Foe") == "LA-60"
    assert "no defense" in table.do("Jet outturn Foe @ pass")
    assert table["Jet"].advantage == 1


def test_turning_the_tables_LA_65():
    table = duel(None, {"advantage": 3, "over": "Jet"})
    assert "d20 on 12 at 3 Easing" in table.do("Jet outturn Foe @ pass @ fail")
    assert (table["Jet"].advantage, table["Foe"].advantage) == (1, 0)
    table.do("gm undo fresh", "Jet shake-off Foe @ pass")
    assert (table["Jet"].advantage, table["Foe"].advantage) == (0, 2)


def test_one_victim_at_a_time_LA_66():
    table = duel({"advantage": 2, "over": "Foe"}, None, fighter("Other", "blue"))
    assert "Hindrance" not in table.do("Jet outturn Other @ pass @ fail")
    assert (table["Jet"].over, table["Jet"].advantage) == ("Other", 1)


def test_a_dive_needs_the_higher_energy():
    assert duel().refuses("Jet dive Foe") == "LA-C27"
    table = duel({"energy": 26})
    assert "2 Easing" in table.do("Jet dive Foe @ fail")
    assert table["Jet"].energy == 19
    assert duel({"energy": 1}, {"energy": 1}).refuses("Jet outturn Foe") == "LA-C27"


def test_too_high_to_reach_LA_67():
    assert duel({"energy": 6}).hindrance("Jet outturn Foe") == 0
    assert duel({"energy": 5}).refuses("Jet outturn Foe") == "LA-67"
    assert duel({"energy": 5, "over": "Foe"}).hindrance("Jet outturn Foe") == 0


def test_regaining_speed_LA_70():
    table = duel({"sc": 1, "energy": 14, "over": "Foe"})
    table.do("Jet boost")
    assert table.refuses("Jet outturn Foe") == "LA-70"
    table.do("Jet boost")
    assert (table["Jet"].sc, table["Jet"].energy, table.hindrance("Jet outturn Foe")) == (3, 4, 0)
    table.do("Jet slow")
    assert table.refuses("Jet boost") == "LA-R17"


def test_escape_is_judged_against_each_LA_75():
    others = [
        fighter(name, "blue", spd=spd, over="Jet")
        for name, spd in (("B", 120), ("C", 140), ("D", 150))
    ]
    table = duel(None, {"spd": 100, "over": "Jet", "advantage": 2}, *others)
    table.do("Jet escape @ 7")
    assert (table["Jet"].foes, table["Foe"].advantage) == (["B", "C", "D"], 0)
    table.do("gm undo fresh", "Jet escape @ 6", "end")
    assert table["Jet"].foes == ["D"]
    assert table.refuses("Foe outturn Jet") == "LA-73"


@pytest.mark.parametrize(("ceiling", "caught"), [(69, True), (70, False)])
def test_a_faster_foe_catches_up(ceiling, caught):
    table = duel({"energy": 50, "max_energy": ceiling, "over": "Foe"}, {"spd": 200})
    table.do("Jet escape")
    if caught:
        table.do("gm catch-up Foe Jet")
        assert table["Jet"].foes == ["Foe"]
    else:
        assert table.refuses("gm catch-up Foe Jet") == "LA-73"


@pytest.mark.parametrize(("parachute", "damage"), [(True, 0), (False, 50)])
def test_bailing_out_LA_06(parachute, damage):
    table = duel({"driver": {"parachute": parachute}})
    table.do("JetDriver bail-out" + " @ fail" * (not parachute))
    assert (table["Jet"].pilot, table["JetDriver"].aboard, table["JetDriver"].damage) == (
        "",
        "",
        damage,
    )


def test_every_firer_shares_one_run():
    turret = {"name": "Turret", "damage": 5, "mount": "turret"}
    jet = low(
        sc=1, seats=2, crew=["Gus"], weapons=[turret, turret | {"name": "Nose", "mount": "fixed"}]
    )
    table = Table(jet, car(), car("Far", zone=1))
    table.do("Jet fire Car Turret @ fail @ pass")
    assert table.refuses("Jet fire Far Nose") == "LA-21"
    assert "turn-about" not in table.do("Jet fire Car Nose @ fail")
    assert table["Jet"].turn_about == 5


@pytest.mark.parametrize(("needed", "circled"), [(1, 0), (1, 1), (2, 1), (2, 2)])
def test_circling_brings_an_aircraft_round_LA_16_LA_R33(needed, circled):
    table = moving(low(sc=1), settings={"circling_rounds": needed})
    table.do(*["Jet hold", "end"] * circled)
    if circled < needed:
        assert table.refuses("Jet move -10") == "LA-16"
    else:
        table.do("Jet move -10", "end")
        assert (table["Jet"].step, table.refuses("Jet move 0")) == (-10, "LA-16")


@pytest.mark.parametrize("rounds", [1, 3])
def test_an_aircraft_that_searches_the_wrong_way_turns_back(rounds):
    hidden = car(zone=-12, stealth=True, tactic="stand-and-shoot", weapons=[])
    table = moving(low(sc=1, heading=1), hidden, settings={"circling_rounds": rounds})
    assert "Jet spots" not in said(play_out(table.encounter, 30))
    assert "Jet fires" in said(play_out(table.encounter, 15))


def test_no_boost_past_the_top_class_LA_70():
    assert duel({"over": "Foe"}).refuses("Jet boost") == "LA-70"


def test_an_equal_foe_does_not_catch_up_LA_73():
    table = duel({"energy": 50, "over": "Foe"})
    table.do("Jet escape")
    assert table.refuses("gm catch-up Foe Jet") == "LA-73"


@pytest.mark.parametrize(("zone", "result"), [(2, 0), (3, "LA-41")])
def test_a_hovering_aircraft_reaches_long_range_LA_41(zone, result):
    assert Table(low(sc=0), car(zone=zone)).hindrance("Jet fire Car") == result


def test_shedding_stops_at_no_energy_LA_69():
    table = duel({"energy": 4})
    table.do("Jet shed")
    assert table["Jet"].energy == 0


def test_a_strafing_run_undoes_the_circling_LA_16_LA_R33():
    table = moving(low(sc=1, heading=1), car(step=4))
    table.do("Jet hold")
    table.until("Jet")
    table.do("Jet fire Car @ fail @ fail")
    table.until("Jet", "movement")
    assert table.refuses("Jet move -10") == "LA-16"
