"""Cases worked by hand, played as scripts."""

import pytest

from motorpool.engine.branching import branches
from tests.rulesets.lurasko.table import (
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


def chance(table, command, outcome=lambda branch: branch.result):
    action = table.encounter.parse(command)
    return sum(one.chance for one in branches(table.encounter.game, action.resolve) if outcome(one))


def test_hindrance_keeps_the_highest_die_and_a_tie_passes_LA_C01_LA_C03():
    table = Table(tank(), car(step=2))
    assert chance(table, "Tank fire Car") == pytest.approx(343 / 1728)
    assert "margin 0, pass" in table.do("Tank fire Car @ 3 7 5")


def test_easing_keeps_the_lowest_open_ended_die_LA_C02():
    table = Table(car(weapons=[GUN], failures={"weaponry": 1}), tank(step=2))
    table.do("gm modifier CarGunner +2 luck")
    log = table.do("Car fire Tank @ 12 4 9")
    assert "d12 on 7 at 1 Easing" in log and "margin -2, fail" in log
    dice = table.encounter.game.scene.settings.dice(12, 7).plus[1]
    assert dice.distribution.at_least(0) == pytest.approx(119 / 144)


@pytest.mark.parametrize(
    ("spd", "top"), [(20, 0), (21, 1), (50, 1), (51, 2), (100, 2), (101, 3), (200, 3), (201, 4)]
)
def test_top_class_LA_09(spd, top):
    assert Table(low(spd=spd))["Jet"].sc == top


def test_a_lower_class_caps_spd():
    facts = Table(fighter(sc=1)).encounter.view().cards[0].facts
    assert {fact.label: fact.value for fact in facts}["Effective SPD"] == "50"


def test_tank_shoots_a_speeding_car_LA_19_LA_36_LA_C14_LA_C16_LA_C17():
    table = Table(tank(), car(step=2, sc=1))
    log = table.do("Tank fire Car @ 2 6 1 7 4 3 @ 11")
    hit = table["Car"]
    assert "5 Hindrance" in log and "critical" not in log and "immobilized" in log
    assert (hit.damage, hit.engine, hit.structural, hit.sc, hit.wreck) == (100, 3, 3, 0, "")


def test_frontal_armor_at_extreme_range_LA_42_LA_46_LA_52():
    table = Table(tank(), tank("Foe", "blue", zone=5, hull_down=True))
    assert table.refuses("Tank fire Foe") == "LA-42"
    assert "d20 on 6" in table.do("Tank aim Foe @ 6")
    assert table.refuses("Tank fire Foe") == "LA-01"
    table.until("Tank")
    assert "2 Hindrance" in table.do("Tank fire Foe @ 5 2 6 @ 15")
    assert (table["Foe"].damage, table["Foe"].weaponry) == (50, 1)


def test_a_critical_hit_picks_its_failure_LA_08_LA_C12_LA_C15_LA_R06():
    table = Table(tank(), tank("Foe", "blue", step=3, damage=30))
    table.do("Tank fire Foe @ 1 4 4 @ control")
    assert (table["Foe"].damage, table["Foe"].control, table["Foe"].wreck) == (130, 3, "disabled")
    assert table.ending == "red wins"


def test_a_strafing_run_LA_20_LA_23_LA_24_LA_55_LA_68_LA_69_LA_R11():
    table = Table(fighter(sc=2, energy=14), car(sc=1))
    assert table["Jet"].energy == 18
    assert table.refuses("Jet fire Car Autocannon") == "LA-68"
    table.do("Jet shed 7")
    assert table.refuses("Jet fire Car Autocannon") == "LA-68"
    table.do("gm undo", "Jet shed 8")
    assert "5 Hindrance" in table.do("Jet fire Car Autocannon @ 1 3 3 5 6 7 @ 7 @ 4")
    assert (table["Car"].damage, table["Car"].mobility, table["Jet"].turn_about) == (30, 2, 5)


def test_the_ground_replies_LA_21_LA_54():
    table = Table(car(), tank(side="blue"), car("Far", zone=1), fighter(strafed=0))
    assert table.hindrance("Car fire Jet") == 8
    assert chance(table, "Car fire Jet") == pytest.approx((7 / 12) ** 9)
    table.do("end")
    assert table.hindrance("Tank fire Jet") == 14
    table.do("end")
    assert table.refuses("Far fire Jet") == "LA-21"


def test_outturn_LA_C27_LA_64_LA_71_LA_72():
    table = Table(fighter(energy=20, advantage=1, over="Foe"), fighter("Foe", "blue"))
    assert chance(table, "Jet outturn Foe") == pytest.approx(48 / 125)
    table.do("Jet outturn Foe @ 9 @ 4 15")
    assert (table["Jet"].advantage, table["Jet"].energy) == (2, 22)


@pytest.mark.parametrize(
    ("degree", "rapid", "other"), [(0, "LA-62", "LA-62"), (1, 8, 12), (2, 0, 12), (3, 0, 0)]
)
def test_advantage_clears_the_shot_LA_62_LA_63_LA_R17(degree, rapid, other):
    table = Table(fighter(advantage=degree, over="Foe"), fighter("Foe", "blue"))
    assert table.hindrance("Jet fire Foe Autocannon") == rapid
    assert table.hindrance("Jet fire Foe Rockets") == other


@pytest.mark.parametrize(
    ("spd", "energy", "odds"),
    [(100, 20, 1), (101, 20, 0.3), (149, 20, 0.3), (150, 20, 0), (200, 40, 1), (200, 39, 0)],
)
def test_escape_LA_73_LA_74_LA_R18(spd, energy, odds):
    jet = fighter(energy=energy, gain_energy=False, over="Foe")
    table = Table(jet, fighter("Foe", "blue", spd=spd, energy=20))
    if odds:
        assert chance(table, "Jet escape") == pytest.approx(odds)
    else:
        assert table.refuses("Jet escape") == "LA-74"


def test_tank_rams_car_LA_101_LA_103_LA_R26():
    table = moving(tank(), car())
    table.do("Tank charge Car", "Car hold", "Tank ram Car @ 8")
    assert (table["Car"].damage, table["Car"].structural, table["Car"].overturned) == (54, 3, True)
    assert table["Tank"].damage == 0


def test_car_runs_a_trooper_over_LA_100_LA_104():
    table = moving(car(), trooper(side="red"))
    table.do("Car charge Ann", "Ann hold")
    flattened = chance(table, "Car ram Ann", lambda one: one.game.state.people["Ann"].damage == 480)
    assert flattened == pytest.approx(5 / 864)
    assert "Ann is dead" in table.do("Car ram Ann @ 12 12 3")
    assert (table["Ann"].damage, table["Car"].damage) == (480, 0)


@pytest.mark.parametrize(("answers", "hatch"), [("@ 5", "forced"), ("@ 8 @ structural", "locked")])
def test_going_for_the_hatch_LA_83_LA_R22(answers, hatch):
    table = Table(rider(), tank())
    table.do(f"Ann attack Tank Breacher hatch @ 4 {answers}")
    assert (table["Tank"].hatch, table["Tank"].damage) == (hatch, 0)


def test_a_rider_with_full_hands_is_thrown_LA_78_LA_79_LA_C22_LA_R20():
    table = Table(car(sc=1), rider(on="Car", hands_full=True))
    log = table.do("Car end @ 2 9 4 1 @ 6")
    assert (table["Ann"].aboard, table["Ann"].knocked_down, table["Ann"].damage) == ("", True, 5)
    assert "Injury" not in log
    table.do("Ann stand")
    assert not table["Ann"].knocked_down


def test_finding_cover_and_stealth_LA_48_LA_53_LA_C25():
    table = moving(tank(), car(zone=6), clutter="high")
    table.do("Tank hide both", "gm wait 4 @ 3 @ 9 @ 6 @ 1")
    assert (table["Tank"].search.points, table["Tank"].stealth) == (36, False)
    assert "48 of 40" in table.do("gm wait 1 @ 5")
    assert table["Tank"].stealth and table["Tank"].hull_down


def test_a_fifth_rider_LA_90_LA_89():
    table = Table(trooper("E"), tank(), *(rider(name) for name in "ABCD"))
    table.do("E climb Tank @ 3 @ 8 @ 7 @ 11 @ 2")
    assert [name for name in "ABCDE" if not table[name].aboard] == ["D"]
    assert (table["D"].knocked_down, table["D"].damage) == (True, 0)
    table.do("gm undo fresh", "E climb Tank @ 9 @ 9 @ 7 @ 1 @ 2 @ 2")
    assert [name for name in "ABCDE" if not table[name].aboard] == ["B"]
