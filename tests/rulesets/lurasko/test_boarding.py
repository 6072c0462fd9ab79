"""Characters against vehicles, and against each other."""

import pytest

from tests.rulesets.lurasko.table import (
    GRENADE,
    Table,
    car,
    fighter,
    moving,
    rider,
    tank,
    trooper,
)


@pytest.mark.parametrize(("step", "die"), [(1, 8), (2, 12), (3, 12), (4, 20), (11, 20)])
def test_personal_ranges_LA_C08_LA_C10(step, die):
    table = Table(trooper(), trooper("Foe", "red", step=step))
    log = table.do("Ann attack Foe @ pass @ fail")
    assert f"offense, d{die} on 7" in log and "defense, d20 on 7" in log
    assert table["Foe"].damage == 20


def test_outnumbering_ignores_vehicles_LA_11():
    table = Table(trooper(), trooper("Bo"), trooper("Foe", "red"), tank())
    assert table.roll("Ann attack Foe Breacher") == "d10 on 7 at 1 Easing"
    assert table.roll("Ann attack Tank Breacher") == "d10 on 7"


@pytest.mark.parametrize(("margin", "damage"), [(0, 0), (-9, 10), (-10, 20)])
def test_a_critical_hit_on_a_character(margin, damage):
    table = Table(trooper(), trooper("Foe", "red", armor="20-35"))
    table.do(f"Ann attack Foe @ pass @ margin {margin}")
    assert table["Foe"].damage == damage


def test_doors_LA_76():
    table = Table(trooper(), trooper("Foe", "red"), car(), tank(side="blue"))
    assert table.refuses("Ann enter Tank") == "LA-76"
    table.do("Ann enter Car", "end")
    assert table.refuses("Foe enter Car") == "LA-76"
    table.do("gm turn Ann", "Ann exit", "gm turn TankGunner", "TankGunner exit")
    assert (table["Ann"].aboard, table["TankGunner"].on_top, table["Tank"].gunners) == (
        "",
        True,
        {},
    )


@pytest.mark.parametrize(
    ("keys", "roll"), [({}, None), ({"moved": 1}, "d12 on 9"), ({"sc": 1}, "d20 on 9")]
)
def test_climbing_on_LA_77_LA_80_LA_R19(keys, roll):
    table = Table(trooper(climbing=2), car(**keys))
    assert table.roll("Ann climb Car") == roll
    table.do("Ann climb Car" + " @ 9" * bool(roll))
    assert table["Ann"].on_top
    assert Table(trooper(), car(spd=90, sc=2)).refuses("Ann climb Car") == "LA-77"


def test_holding_on_at_speed():
    table = Table(car(spd=90, sc=2), rider(on="Car", climbing=1))
    assert "d20 on 8" in table.do("end @ 9 @ fail")
    assert table["Ann"].damage == 25
    table = moving(fighter(sc=2, height="terminal"), rider(on="Jet"))
    table.do("Jet move 99 sc 3 @ fail")
    assert (table["Ann"].aboard, table["Ann"].damage) == ("", 100)


def test_a_structural_degree_forces_the_hatch_LA_82():
    table = Table(rider(on="Car", side="red"), car(failure_factor=60))
    assert table.refuses("Ann enter Car") == "LA-82"
    table.do("Ann attack Car Breacher @ pass @ engine")
    assert table["Car"].hatch == "locked"
    table.do("gm undo fresh", "Ann attack Car Breacher @ pass @ structural")
    assert table["Car"].hatch == "forced"


def test_a_rider_attacks_what_they_ride_LA_R21():
    table = Table(trooper("Bo", "red"), rider(on="Car", side="red"), car(sc=1))
    assert table.refuses("Bo attack Car Breacher") == "LA-R21"
    table.do("end @ pass")
    assert table.roll("Ann attack Car Rifle") == "d8 on 7"
    assert "critical" not in table.do("Ann attack Car Breacher @ pass")


def test_holding_the_hatch_LA_85_LA_86_LA_R31():
    table = Table(rider(), tank(hatch="open", gunner={"defending": True}))
    assert table.refuses("Ann enter Tank") == table.refuses("Ann attack TankDriver") == "LA-86"
    assert "defense, d20 on 7 at 3 Hindrance" in table.do("Ann attack TankGunner @ pass @ pass")
    table.do("gm turn Ann", "Ann bypass @ 7", "Ann enter Tank")
    assert (table["Ann"].on_top, table.refuses("Ann stand")) == (False, "LA-R31")


def test_wrecking_the_controls_LA_87_LA_R23():
    table = Table(rider(), tank(hatch="open", damage=20))
    table.do(
        "Ann attack Tank Rifle @ pass", "gm turn Ann", "Ann attack Tank Breacher @ pass @ engine"
    )
    assert (table["Tank"].damage, table["Tank"].control) == (40, 1)
    table = Table(trooper(aboard="Tank"), tank(damage=39, failures={"control": 2}))
    table.do("Ann attack Tank Breacher @ pass", "gm turn Ann", "Ann attack Tank Breacher @ pass")
    assert (table["Tank"].damage, table["Tank"].control, table["Tank"].structural) == (99, 3, 1)


def test_a_grenade_through_the_hatch_LA_88():
    table = Table(rider(weapons=[GRENADE]), tank(hatch="open", damage=10))
    table.do("Ann attack TankDriver caution @ pass")
    assert [table[one].damage for one in ("Tank", "TankDriver", "TankGunner", "Ann")] == [
        40,
        30,
        8,
        0,
    ]
    assert table["Tank"].control == 1


def test_room_inside_LA_91_LA_R24():
    full = tank(seats=2, hatch="open")
    assert Table(rider(), full, trooper("Bo", aboard="Tank")).refuses("Ann enter Tank") == "LA-89"
    table = Table(trooper(aboard="Tank"), trooper("Bo", aboard="Tank"), full)
    assert table.hindrance("Ann attack Tank") == 0
    table.do("Ann stand-back")
    assert table.refuses("Ann attack Tank") == "LA-91"
    assert "rolls defense" not in table.do("gm turn TankGunner", "TankGunner attack Ann @ pass")
    table.do("gm turn Ann", "Ann exit")
    assert table["Ann"].on_top


@pytest.mark.parametrize(
    ("keys", "damage"),
    [({}, 0), ({"moved": 1}, 10), ({"moved": 3}, 25), ({"moved": 4}, 50), ({"sc": 1}, 100)],
)
def test_teleporting_is_a_fall_LA_92(keys, damage):
    table = Table(trooper(teleports=True, through_walls=True), car(side="red", **keys))
    log = table.do("Ann teleport Car inside" + " @ fail" * bool(damage))
    assert (table["Ann"].aboard, table["Ann"].damage, table["Ann"].knocked_down) == (
        "Car",
        damage,
        False,
    )
    assert ("Core Injury" in log) == bool(damage)


def test_a_run_up_softens_it_LA_93_LA_R25():
    table = moving(trooper(teleports=True), car(side="red", sc=1, step=-8))
    table.do("Ann match-speed @ pass", "Car move 0", "Ann teleport Car @ fail")
    assert (table["Ann"].damage, table["Ann"].on_top, table["Ann"].step) == (25, True, 0)


def test_limits_on_teleporting_LA_94_LA_95():
    seer = trooper(teleports=True, through_walls=True)
    assert Table(trooper(teleports=True), tank()).refuses("Ann teleport Tank inside") == "LA-94"
    assert Table(seer, car(spd=90, sc=2)).refuses("Ann teleport Car") == "LA-94"
    assert Table(seer, tank(cramped=True)).roll("Ann teleport Tank inside") == "d12 on 7"
    table = Table(seer, tank(clutter=3, step=2))
    assert "3 Hindrance" in table.do("Ann teleport Tank inside @ fail", "end")
    assert (table["Ann"].aboard, table.hindrance("Tank fire Ann")) == ("", 3)


def test_group_defense_of_a_vehicle_LA_96_LA_97_LA_C26():
    guards = [trooper(name, "red", defending=True) for name in "XY"]
    assert Table(trooper(), tank(), guards[0]).roll("Ann climb Tank") is None
    table = Table(trooper(), tank(), *guards, tank("Second"))
    assert table.refuses("Ann climb Tank") == "LA-97"
    assert table.refuses("Ann attack Tank") == "LA-C26"
    assert table.hindrance("Ann attack X Rifle") == table.hindrance("Ann attack Second") == 0
    table.do("Ann bypass @ 8")
    assert table.refuses("Ann bypass") == "LA-C26"
    table.do("gm undo fresh", "Ann bypass @ 7", "Ann climb Tank", "gm turn X")
    assert table.refuses("X attack Ann Breacher") == "LA-97"
    table.do("gm turn Ann")
    assert table.hindrance("Ann attack Tank Breacher") == 0


def test_a_group_holds_ten():
    table = moving(
        trooper(),
        trooper("Line", step=1, count=9),
        tank(side="blue", step=1),
        trooper("Bo", step=1, side="red"),
    )
    assert table.refuses("Ann move 1") == "LA-96"
    table.do("gm remove Tank all")
    assert table.roll("Ann move 1") == "d12 on 8"


@pytest.mark.parametrize(("step", "hindrance"), [(0, -1), (1, 0)])
def test_it_takes_two_to_outnumber_the_fallen_LA_C10(step, hindrance):
    pieces = trooper(), trooper("Bo", step=step), trooper("Foe", "red", damage=36)
    table = Table(*pieces, tank(step=9))
    assert table.hindrance("Ann attack Foe Breacher") == hindrance
