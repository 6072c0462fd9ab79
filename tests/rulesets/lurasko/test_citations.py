"""A result cites the rulings that it rests on, and no others."""

import pytest

from tests.playing import cited
from tests.rulesets.lurasko.table import GUN, Table, car, fighter, low, moving, rider, tank, trooper

TWINS = [GUN, GUN | {"name": "Twin"}]


def cites(table, command):
    return cited(table.encounter.apply(command))


def aimed(target):
    table = Table(tank(), target)
    table.do("gm set TankGunner aimed Car")
    return table


@pytest.mark.parametrize(("zone", "extreme"), [(2, False), (3, True)])
def test_extreme_range_LA_45(zone, extreme):
    assert ("LA-45" in cites(aimed(car(zone=zone)), "Tank fire Car @ fail")) == extreme


@pytest.mark.parametrize(("step", "ruled"), [(12, False), (16, True)])
def test_a_mover_at_extreme_range_LA_R15(step, ruled):
    """Its path began 8 steps nearer: in the next zone, or the one beyond."""
    table = aimed(car(step=step, sc=1, heading=1, moved=8))
    assert ("LA-R15" in cites(table, "Tank fire Car @ fail")) == ruled


@pytest.mark.parametrize("count", [1, 2])
def test_several_weapons_LA_R04(count):
    table = Table(tank(weapons=TWINS[:count]), car(step=5))
    assert ("LA-R04" in cites(table, "Tank fire Car @ pass")) == (count == 2)


@pytest.mark.parametrize(("spd", "ruled"), [(200, False), (201, True)])
def test_full_auto_against_sc4_LA_R01(spd, ruled):
    table = Table(fighter(advantage=1, over="Foe"), fighter("Foe", "blue", spd=spd))
    assert ("LA-R01" in cites(table, "Jet fire Foe @ fail")) == ruled


@pytest.mark.parametrize(("theirs", "ruled"), [(0, True), (1, False)])
def test_the_shooters_own_class_LA_54(theirs, ruled):
    table = Table(car(sc=1), fighter(sc=theirs, lowest_sc=0, strafed=0))
    assert ("LA-54" in cites(table, "Car fire Jet @ fail")) == ruled


@pytest.mark.parametrize(("attacker", "ruled"), [(rider(), True), (trooper(), False)])
def test_attacking_what_you_ride_LA_R21(attacker, ruled):
    assert ("LA-R21" in cites(Table(attacker, tank()), "Ann attack Tank @ fail")) == ruled


@pytest.mark.parametrize(("verb", "wiped"), [("outturn", True), ("shake-off", False)])
def test_losing_advantage_LA_65(verb, wiped):
    foe = fighter("Foe", "blue", advantage=2, over="Jet", driver={"dogfighting": False})
    assert ("LA-65" in cites(Table(fighter(), foe), f"Jet {verb} Foe @ pass")) == wiped


@pytest.mark.parametrize(("spd", "rule"), [(200, "LA-27"), (201, "LA-21")])
def test_why_the_ground_cannot_fire_LA_21(spd, rule):
    assert Table(car(), fighter(spd=spd)).refuses("Car fire Jet") == rule


@pytest.mark.parametrize(("efn", "ruled"), [(5, False), (6, True)])
def test_the_quickest_turn_LA_R09(efn, ruled):
    table = Table(fighter(sc=1, energy=0, agi=9, efn=efn), car())  # 15 - 9 - 5 is 1.
    assert ("LA-R09" in cites(table, "Jet fire Car @ fail @ fail")) == ruled


@pytest.mark.parametrize("degree", [1, 2])
def test_a_plain_gun_at_two_degrees_LA_R17(degree):
    table = Table(fighter(advantage=degree, over="Foe", weapons=[GUN]), fighter("Foe", "blue"))
    assert ("LA-R17" in cites(table, "Jet fire Foe @ fail")) == (degree == 2)


def test_a_spotters_reach_is_ours_LA_R33():
    assert Table(trooper(), tank(zone=3)).refuses("Ann call-fire Tank") == "LA-R33"


@pytest.mark.parametrize(("to", "ruled"), [(10, False), (-10, True)])
def test_turning_back_after_circling_LA_R33(to, ruled):
    table = moving(low(sc=1, heading=1))
    table.do("Jet hold", "end")
    assert ("LA-R33" in cites(table, f"Jet move {to}")) == ruled


def test_setting_off_the_other_way_needs_no_ruling_LA_16():
    rules = cites(moving(car(heading=1)), "Car move -10 sc 1")
    assert "LA-16" in rules and "LA-R33" not in rules
