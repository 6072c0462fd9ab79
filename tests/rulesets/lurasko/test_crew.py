"""Stations, who has a turn, and what each action costs."""

import pytest

from motorpool.errors import RefusedError
from tests.playing import play, said
from tests.rulesets.lurasko.table import (
    GUN,
    Table,
    car,
    fighter,
    low,
    moving,
    rider,
    tank,
    text_of,
    trooper,
)

BOW = GUN | {"name": "Bow", "mount": "fixed"}
TURRET = GUN | {"mount": "turret"}


def test_a_stunned_pilot_stops_the_gunners_and_a_stunned_driver_does_not_LA_05():
    plane = low(sc=1, seats=2, crew=["Gus"], weapons=[TURRET], driver={"stunned": True})
    assert Table(plane, car()).refuses("Jet fire Car") == "LA-05"
    assert Table(tank(driver={"stunned": True}), car()).hindrance("Tank fire Car") == 2


@pytest.mark.parametrize(("sc", "steps"), [(1, 10), (2, 25), (3, 50), (4, 100)])
def test_a_stunned_pilot_flies_the_usual_distance_LA_05(sc, steps):
    table = Table(low(spd=250, sc=sc, driver={"stunned": True}))
    table.do("end")
    assert table["Jet"].step == steps


def test_one_minor_action_leaves_the_major_LA_C07():
    table = Table(tank())
    table.do("TankDriver hatch")
    assert table.refuses("TankDriver hatch") == "LA-C07"
    assert "climbs out" in table.do("TankDriver exit")


def test_a_passenger_mans_a_turret_but_no_fixed_weapon_LA_03():
    table = Table(tank(weapons=[GUN, BOW], crew=[{"name": "Pax", "role": "passenger"}]))
    table.do("gm turn Pax")
    assert table.refuses("Pax take-over Bow") == "LA-03"
    table.do("Pax take-over Gun")
    assert table["Tank"].gunners == {"Gun": "Pax"}


def test_a_new_pilot_ends_the_count_LA_R03():
    table = Table(fighter(seats=2, crew=["Pax"], driver={"paralyzed": True}))
    table.do("end")
    assert table["Jet"].pilotless == 1
    table.do("Pax take-over")
    assert (table["Jet"].pilot, table["Jet"].pilotless) == ("Pax", 0)


@pytest.mark.parametrize(
    ("keys", "gunner"),
    [({}, "TankGunner"), ({"role": "gunner"}, "Pax"), ({"mans": ["Cannon"]}, "Pax")],
)
def test_who_gets_the_turret_LA_03(keys, gunner):
    assert Table(tank(crew=[{"name": "Pax", **keys}]))["Tank"].gunners == {"Cannon": gunner}


def test_an_empty_aircraft_has_turns_to_fall_in_and_an_empty_car_has_none_LA_04():
    empty = {"name": "Hulk", "side": "red", "failure_factor": 15}
    assert Table(empty, trooper()).now == "Ann"
    assert Table(empty | {"type": "aircraft"}, trooper()).now == "Hulk"


@pytest.mark.parametrize(("fires", "after"), [(True, "Ann"), (False, "CarGunner")])
def test_boarded_crew_get_a_turn_unless_they_have_crewed_LA_R33(fires, after):
    table = Table(car(), rider(on="Car", side="red"), tank(step=2))
    table.do(*["Car fire Tank @ fail"] * fires, "Car end", "CarDriver end")
    assert table.now == after


def test_with_nobody_looking_out_turn_order_is_on_nothing_LA_02():
    blind = tank(initiative_roll=None, driver={"sees_out": False}, gunner={"sees_out": False})
    assert "d12 on 0" in said(play(text_of(blind), "gm start").log())


@pytest.mark.parametrize(("clutter", "hindrance"), [(1, 0), (2, 1), (5, 2)])
def test_clutter_hinders_the_crew_by_half_LA_95(clutter, hindrance):
    table = Table(tank(weapons=[GUN], clutter=clutter), car(step=2))
    assert table.hindrance("Tank fire Car") == hindrance


def test_a_gunner_who_names_an_unmanned_weapon_too_is_told_why_not_LA_34():
    table = Table(tank(weapons=[GUN, BOW]), car(step=2))
    table.do("gm remove TankDriver")
    with pytest.raises(RefusedError, match="one crew member's weapons"):
        table.encounter.apply("Tank fire Car Gun Bow", "TankGunner")


@pytest.mark.parametrize("others", [[], [GUN | {"name": "Third", "energy": True}]])
def test_with_no_weapon_named_the_first_that_can_fire_does_LA_34(others):
    table = Table(tank(weapons=[BOW, GUN, *others], moved=1), car(step=2))
    assert "fires Gun at" in table.do("Tank fire Car @ fail")


def test_with_no_weapon_able_the_refusal_is_the_firsts_LA_34():
    table = Table(tank(weapons=[BOW, GUN], moved=1, gunner={"stunned": True}), car(step=2))
    assert table.refuses("Tank fire Car") == "LA-13"


def test_a_stunned_mount_loses_its_speed_LA_C11():
    table = moving(trooper(automount=True, spd=30, sc=1, stunned=True), tank())
    assert (table.now, table["Ann"].sc) == ("Tank", 0)


def test_a_stun_ends_once_and_leaves_the_others_LA_C05():
    table = Table(tank(), trooper(), trooper("Bo"))
    table.do("gm stun Ann 5 Tank", "gm stun Bo 2 Tank", "gm stun Ann 1 Tank")
    table.until("Tank")
    assert (table["Ann"].stunned, table["Bo"].stunned) == (False, True)
    assert "no longer" not in table.do("end")
    table.until("Tank")
    assert not table["Bo"].stunned
