"""A vehicle that changes hands in the middle of a round, or that nobody is steering."""

import pytest

from tests.rulesets.infinite.table import Table, car, cy, hits, horse, mech, rival

DI = {"name": "Di", "drive": 9, "initiative_roll": 2}
LAST = cy(0, 50, dexterity=1)


def test_a_machine_that_has_coasted_is_not_driven_in_the_same_round_INF_52_INF_53():
    table = Table(car(current_speed=20, crew=[DI]), LAST)
    table.do("Ada leave-controls; Ada end; Di take-controls")
    assert table.refuses("Di drive") == "INF-52"
    table.do("Di end; Cy end; Ada end; Di drive")
    assert table["Car"].at == (40, 0)  # 20 m in each of two rounds


def test_a_machine_that_stood_still_can_be_driven_off_INF_52():
    table = Table(car(crew=[DI]), LAST, script="Ada leave-controls; Ada end; Di take-controls")
    table.do("Di accelerate")
    assert table["Car"].at == (20, 0)


def test_a_flyer_that_coasted_into_a_stall_is_saved_in_the_next_round_INF_52_INF_74():
    jet = car(flies=True, altitude=900, current_speed=40, crew=[DI])
    table = Table(jet, LAST, script="Ada leave-controls; Ada end; Di take-controls")
    assert (table["Car"].altitude, table.refuses("Di drive")) == (720, "INF-52")
    table.do("Di end; Cy end; Ada end; Di accelerate")
    assert (table["Car"].altitude, table["Car"].fallen) == (720, 0)


@pytest.mark.parametrize("swap", ["Di take-controls", "gm set Car pilot Di"])
def test_a_new_driver_does_not_inherit_an_evade_INF_65(swap):
    table = Table(car(crew=[DI]), LAST, script=f"Ada evade; Ada leave-controls; Ada end; {swap}")
    assert table.fact("Car", "Defense") == "3"  # Base 2 / 2, and armor 2


def test_a_mount_has_one_set_of_actions_a_round_INF_87_INF_C07():
    table = Table(horse(), cy(20, 2), script="Ada move 20,0; Ada dismount; Ada end")
    table.do("Cy mount Horse")
    assert table.refuses("Cy move 40,0") == table.refuses("Cy control") == "INF-87"
    table.do("Cy end; Ada end; Cy move 40,0")
    assert table["Horse"].at == (40, 0)


@pytest.mark.parametrize(("first", "then"), [("Ada move 5,0;", "Cy"), ("", "Horse")])
def test_a_mount_that_acted_for_its_rider_has_no_turn_of_its_own_INF_87(first, then):
    table = Table(horse(fights=True), LAST, start="gm start @ 9")
    table.do(f"{first} Ada dismount; Ada end")
    assert table.encounter.game.state.turns.now == then


def test_a_mount_that_had_its_own_turn_does_no_more_for_a_rider_INF_87():
    table = Table(horse(fights=True, pilot=None), cy(), start="gm start @ 9")
    table.do("Horse move 0,1; Horse end; Cy mount Horse")
    assert table.refuses("Cy move 9,0") == "INF-87"


def test_nobody_steers_a_coasting_wreck_INF_76_INF_R10_INF_64():
    def wreck(speed, *others):
        settings = {"wreck_stops": False, "ram_rollover": False}
        script = "gm set Car condition disabled"
        return Table(car(current_speed=speed), *others, settings=settings, script=script)

    table = wreck(80)
    assert "rollover check" not in table.do("Ada end") and table["Car"].rolled_over
    log = wreck(20, rival(at=[9, 0], current_speed=1)).do("Ada end")
    assert "Rival rolls collision" in log and "Car rolls collision" not in log


def test_a_driverless_pursuer_catches_nobody_INF_R19():
    hunters = car(role="pursuer", current_speed=20), mech(role="pursuer", at=[0, 90])
    table = Table(*hunters, rival(role="quarry", at=[25, 0]), goal="catch")
    table.do("gm turn Ada; Ada leave-controls; Ada end")
    assert (table["Car"].at, table.ending) == ((20, 0), None)


@pytest.mark.parametrize(("x", "ending"), [(25, "caught"), (35, None)])
def test_a_pursuer_that_coasts_with_its_driver_can_catch_INF_53_INF_R19(x, ending):
    pieces = car(role="pursuer", current_speed=20), rival(role="quarry", at=[x, 0])
    table = Table(*pieces, script="Ada end", goal="catch")
    assert (table["Car"].at, table.ending) == ((20, 0), ending)


def test_a_driver_who_is_down_has_no_triggers_INF_17():
    table = Table(car(driver={"triggers": ["Rage"], "lethal": 8}))
    assert "Rage" not in table.do("gm damage Car 9")


def test_a_robot_that_keeps_its_speed_in_a_charge_may_roll_over_INF_69_INF_R10():
    table = Table(mech(current_speed=80), cy(30), settings={"charge_stops": False})
    table.do("Bo charge Cy" + hits(0) + hits(0))  # 4 × 80 > 3 × 90, and the DC is 1
    assert table["Mech"].rolled_over
