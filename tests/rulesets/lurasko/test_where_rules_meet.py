"""Rules that meet an odd state: a glider, a lost pilot, a rider, a boarder or an edit."""

import pytest

from tests.rulesets.lurasko.table import (
    BOMB,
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


@pytest.mark.parametrize(("engine", "refused"), [(2, None), (3, "LA-C18")])
def test_a_glider_comes_down_only_by_a_crash_landing_LA_C18(engine, refused):
    table = moving(low(sc=1, energy=20, failures={"engine": engine}), tank(side="blue", step=40))
    refusal = table.encounter.parse("Jet move 2 sc 0 land").refusal(table.encounter.game)
    assert (refusal and refusal.rule) == refused


@pytest.mark.parametrize(
    ("step", "paralyzed", "result"), [(40, False, 0), (40, True, "LA-04"), (3, True, 0)]
)
def test_with_nobody_flying_a_gunner_strafes_only_the_zone_below_LA_04(step, paralyzed, result):
    turret = {"weapons": [GUN | {"mount": "turret"}], "crew": [{"name": "Bo"}], "seats": 2}
    jet = low(sc=1, driver={"paralyzed": paralyzed}, **turret)
    assert Table(jet, car(step=step)).hindrance("Jet fire Car") == result


@pytest.mark.parametrize("own_sc", [0, 1])
def test_an_aircraft_at_speed_cannot_be_strafed_by_way_of_its_rider_LA_60(own_sc):
    table = Table(low(sc=own_sc), low("Foe", "blue", sc=1, strafed=0), rider(on="Foe"))
    assert table.refuses("Jet fire Ann Rockets") == "LA-60"


def test_a_strafer_does_not_bomb_its_own_rider_LA_22():
    jet = low(sc=1, weapons=[BOMB])
    table = Table(jet, rider(on="Jet", side="red"), car(step=8))
    assert "Ann" not in table.do("Jet fire Car @ pass")


@pytest.mark.parametrize(("stealth", "result"), [(False, 0), (True, "LA-28")])
def test_a_rider_is_hidden_with_the_vehicle_LA_58(stealth, result):
    table = Table(low(sc=1), car(step=40, stealth=stealth), rider(on="Car"))
    assert table.hindrance("Jet fire Ann Rockets") == result


@pytest.mark.parametrize("command", ["end", "hold"])
def test_a_pilot_stunned_as_the_move_is_due_flies_straight_on_LA_05(command):
    table = moving(fighter(sc=2), car(step=90))
    table.do("gm stun JetDriver 2", f"Jet {command}")
    assert (table["Jet"].step, table["Jet"].circled, table.now) == (25, 0, "Car")


def test_a_vehicle_whose_driver_falls_as_the_move_is_due_stops_LA_04():
    table = moving(car(sc=1), tank(step=90))
    table.do("gm damage CarDriver 36", "Car end")
    assert (table["Car"].sc, table["Car"].step, table.now) == (0, 0, "Tank")


@pytest.mark.parametrize(("side", "ending"), [("blue", None), ("red", "stalemate")])
def test_a_boarder_in_the_cabin_can_still_do_harm_LA_R32(side, ending):
    # Neither tank has a gun, and a ram of 54 does not reach armor 70.
    tanks = tank(weapons=[]), tank("Foe", "blue", weapons=[], step=9)
    table = Table(*tanks, trooper(side=side, aboard="Tank"), settings={"stalemate_rounds": 1})
    while table.state.turns.round < 2:
        table.do("end")
    assert table.ending == ending


def test_a_burst_that_takes_in_another_target_ends_the_aim_LA_43():
    table = Table(car(gunner={"full_auto_skill": True}), tank(step=2), trooper(side="red", step=2))
    table.do("gm set CarGunner aimed Tank", "Car fire Tank also Ann @ fail")
    assert table["CarGunner"].aimed == ""


def test_aim_does_not_follow_a_gunner_whom_the_gm_puts_in_another_vehicle_LA_43():
    table = Table(tank(), tank("Two"), car(step=20), open_ground=True)
    table.do("Tank aim Car @ pass", "gm set TankGunner aboard Two")
    assert table["TankGunner"].aimed == ""


def ridden_off():
    mount = trooper("Steed", automount=True, spd=30)
    table = moving(mount, trooper(rides="Steed", defending=True), car(side="red", step=50))
    table.do("Steed move 10 sc 1")
    return table


@pytest.mark.parametrize("edit", ["gm set Ann rides none", "gm set Steed aboard Car"])
def test_a_rider_whom_the_gm_unseats_is_left_where_the_mount_was_LA_29(edit):
    table = ridden_off()
    table.do(edit)
    assert (table["Ann"].rides, table["Ann"].step) == ("", 10)


def test_group_defense_ends_when_the_defender_rides_off_LA_C26():
    assert not ridden_off()["Ann"].defending


@pytest.mark.parametrize(("fights", "wreck"), [((1, 1, 1), "destroyed"), ((1, 1, 0, 1), "")])
def test_a_pilot_who_fights_a_boarder_on_their_own_turn_is_not_flying_LA_04(fights, wreck):
    table = Table(low(sc=1, seats=2), trooper(aboard="Jet"))
    for attacks in fights:
        table.until("JetDriver")
        table.do(*["JetDriver attack Ann @ fail"] * attacks)
    table.do("end")
    assert table["Jet"].wreck == wreck
