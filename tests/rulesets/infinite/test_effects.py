"""Whom an effect reaches: the driver, the machine, both or neither."""

import pytest

from tests.playing import cited
from tests.rulesets.infinite.table import Table, car, cy, hits, horse, piece

BOTH, DRIVER, MACHINE, NEITHER = {"Car", "Ada"}, {"Ada"}, {"Car"}, set()


def reached(table):
    marked = {name for name in ("Car", "Ada") if table[name].conditions or table[name].out}
    return marked | ({"Ada"} if any(table.track("Ada")) else set())


@pytest.mark.parametrize(
    ("rule", "effect", "driver", "who"),
    [
        ("INF-02", "Car disease", {}, NEITHER),
        ("INF-03", "Car burn 2", {}, MACHINE),
        ("INF-04", "Car dazzle 2", {}, DRIVER),
        ("INF-04", "Car dazzle 2 countered", {}, NEITHER),
        ("INF-05", "Car causality", {}, BOTH),
        ("INF-05", "Ada space", {}, BOTH),
        ("INF-06", "Ada death", {}, BOTH),
        ("INF-07", "Car mental 1", {}, DRIVER),
        ("INF-08", "Car poison 2", {}, DRIVER),
        ("INF-08", "Car poison 2 area", {}, NEITHER),
        ("INF-10", "Car time", {}, BOTH),
        ("INF-10", "Car time", {"immunities": ["time"]}, NEITHER),
        ("INF-11", "Car banishment rank C", {"immunities": {"banishment": "C"}}, NEITHER),
        ("INF-11", "Car imprisonment rank B", {"immunities": {"imprisonment": "C"}}, BOTH),
        ("INF-12", "Car fear 3", {}, DRIVER),
        ("INF-12", "Car fear 3 riding", {}, NEITHER),
        ("INF-13", "Car gas 2", {}, DRIVER),
        ("INF-13", "Car gas 2 area", {}, NEITHER),
        ("INF-13", "Car gas 2", {"hazard_proof": True}, NEITHER),
        ("INF-13", "Car gas 2 skin", {"hazard_proof": True}, DRIVER),
        ("INF-14", "Car time riding", {}, MACHINE),
        ("INF-17", "Car fear 1", {"immunities": ["fear"]}, NEITHER),
        ("INF-03", "Car burn 1", {"immunities": ["burn"]}, MACHINE),
        ("INF-22", "Car healing 5", {}, NEITHER),
        ("INF-33", "Car temporary-hp 5", {}, NEITHER),
        ("INF-41", "Car other 9 fortitude", {}, NEITHER),
        ("INF-41", "Car freeze 3 fortitude", {}, NEITHER),
        ("INF-41", "Car other 4 fortitude objects", {}, MACHINE),
        ("INF-43", "Car other will dc 2" + hits(1), {}, DRIVER),
        ("INF-43", "Car other will dc 2" + hits(2), {}, NEITHER),
    ],
)
def test_routing(rule, effect, driver, who):
    table = Table(car(driver=driver))
    lines = table.encounter.apply(f"gm effect {effect}")
    assert reached(table) == who
    assert rule in cited(lines)


def test_teleporting_INF_09():
    table = Table(car(), script="gm effect Car teleport to 9,9")
    assert (table["Car"].at, table["Ada"].at, table["Ada"].aboard) == ((9, 9), (9, 9), "Car")
    table.do("gm effect Ada teleport to 50,0")
    assert (table["Car"].at, table["Ada"].at, table["Ada"].aboard) == ((9, 9), (50, 0), "")


def test_a_move_out_of_turn_may_be_driven_INF_15():
    table = Table(car(driver={"speed": 500}), cy(0, 30), script="Ada drive; Ada end")
    table.refuses("Ada drive accelerate")
    table.do("gm effect Ada move; Ada drive accelerate")
    assert table["Car"].at == (20, 0)
    table.refuses("Ada drive accelerate")


def test_the_drivers_triggers_fire_INF_17():
    assert "may use Rage" in Table(car(driver={"triggers": ["Rage"]})).do("gm damage Car 9")


def test_mental_abilities_stay_in_the_cockpit_INF_19():
    table = Table(car(type="light"), cy())
    assert table.refuses("Ada use Taunt Cy social") == "INF-19"
    assert (
        table.do("Ada use Probe Cy mind; gm turn Ada; Ada use Tune Car mental").count("uses") == 2
    )


def test_the_machines_deeds_are_the_drivers_INF_21():
    hiding = {"while_not": {"moving": "Cloak"}}
    table = Table(car(driver=hiding, crew=[{"name": "Di"} | hiding]), script="Ada drive accelerate")
    assert (table["Ada"].while_not, table["Di"].while_not) == ({}, {"moving": "Cloak"})


def test_healing_clearing_and_falling():
    table = Table(cy(health=5), script=f"gm fall Cy 19{hits(1)}; gm effect Cy fear 2")
    assert (table["Cy"].lethal, table["Cy"].out) == (5, True)
    table.do("gm effect Cy healing 2; gm clear Cy fear")
    assert (table["Cy"].lethal, table["Cy"].out, table["Cy"].conditions) == (3, False, {})


@pytest.mark.parametrize(("fights", "condition"), [(False, "fled"), (True, "running")])
def test_a_mount_whose_rider_is_teleported_INF_94(fights, condition):
    table = Table(horse(fights=fights), script="gm effect Ada teleport to 50,0")
    assert (table["Ada"].at, table["Horse"].condition) == ((50, 0), condition)


@pytest.mark.parametrize("sheet", [car(), horse()])
def test_a_move_granted_to_a_vehicle_is_its_drivers_INF_15(sheet):
    command = f"gm effect {sheet['name']} move"
    assert Table(sheet, script=command)["Ada"].free_move
    assert "no driver or rider" in Table(piece(sheet, {"pilot": None})).do(command)


@pytest.mark.parametrize(("target", "named"), [("Car", ["Ada", "Di"]), ("Ada", ["Ada"])])
def test_the_log_names_those_taken_with_the_machine_INF_05_INF_R06(target, named):
    table = Table(car(crew=["Di"]))
    log = table.do(f"gm effect {target} time")
    assert [name for name in ("Ada", "Di") if f"takes {name} with Car" in log] == named
    assert [name for name in ("Ada", "Di") if table[name].conditions] == named


@pytest.mark.parametrize(
    ("effect", "lethal"), [("gas 1", 1), ("poison 1", 0), ("poison 5 area", 3)]
)
def test_only_gas_or_an_area_reaches_a_passenger_too_INF_08_INF_13(effect, lethal):
    assert Table(car(crew=["Di"]), script=f"gm effect Car {effect}")["Di"].lethal == lethal


@pytest.mark.parametrize("save", ["Will", "Fortitude"])
def test_a_save_is_called_by_its_name_INF_43(save):
    assert f"rolls {save} save" in Table(cy()).do(f"gm effect Cy other {save}")


@pytest.mark.parametrize(("kind", "exiles"), [("banishment", True), ("time", False)])
def test_the_log_says_who_is_out_of_play_INF_R21(kind, exiles):
    assert ("out of play" in Table(cy()).do(f"gm effect Cy {kind}")) == exiles


def test_a_mount_that_takes_a_fall_drops_its_rider_INF_94():
    table = Table(horse(), script="gm fall Horse 4" + hits(0) + hits(9))
    assert (table["Horse"].lethal, table["Horse"].prone, table["Ada"].aboard) == (1, True, "")
