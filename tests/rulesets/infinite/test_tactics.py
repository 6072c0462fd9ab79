"""What each tactic does with a turn."""

import pytest

from motorpool.engine.commands import command
from tests.rulesets.infinite.table import Table, car, cy, gunner, hits, horse, mech, rival

GUN = [{"name": "Gun", "damage": 2}]


def turn(table):
    """The commands of the tactic's whole turn, less the actor's name."""
    said = []
    while "end" not in said:
        said.append(command(table.encounter.game.choose()).split(" ", 1)[1])
        table.encounter.play_turn()
    return said


@pytest.mark.parametrize(
    ("sheet", "commands"),
    [
        (car(tactic="floor-it", weapons=GUN), ["drive pace accelerate", "end"]),
        (car(tactic="stand-and-shoot", weapons=GUN), ["attack Rival", "end"]),
        (car(weapons=GUN), ["attack Rival weapon Gun", "evade", "end"]),
        (car(role="quarry", current_speed=60), ["drive turn 15", "evade", "end"]),
        (car(tactic="rammer"), ["ram Rival pace accelerate intent strike", "evade", "end"]),
    ],
)
def test_a_drivers_turn(sheet, commands):
    assert turn(Table(sheet, rival(at=[20, 0]), settings={"ram_rollover": False})) == commands


def test_a_driver_leaves_a_burning_wreck():
    assert turn(Table(car(), rival(at=[90, 0]), script="gm damage Car 30 @ 1 @ 1"))[0] == "bail"


def test_a_rider_charges():
    assert turn(Table(horse(), cy(30))) == ["charge Cy", "end"]


def first(table):
    return command(table.encounter.game.choose()).split(" ", 1)[1]


def test_a_foot_soldier_gets_at_a_machine_as_they_can():
    def opening(soldier, settings=None, **sheet):
        machine = car(points=5000, **sheet)
        return first(Table(machine, soldier, script="Ada end", settings=settings or {}))

    saw = gunner(type="melee", damage_type="slashing", size=5)
    assert opening(gunner(pool=30) | {"science": 3}) == "attack Car"
    assert opening(gunner(pool=5) | {"science": 3}) == "locate Car"
    assert opening(gunner(pool=30) | {"blueprints": ["Car"]}) == "attack Car aim tank"
    assert opening(saw) == "breach Car"
    assert opening(saw, hole=5, structure=50) == "enter Car seat passenger"
    assert opening(cy(computer=3), {"hack_turns": 2}, hackable=True) == "hack Car"
    assert opening(cy(computer=3), hackable=True) != "hack Car"


def test_a_boarder_goes_for_the_driver():
    table = Table(car(hole=5, structure=50), cy(), script="Ada end; Cy enter Car")
    assert first(table) == "attack Ada"


def test_a_wrestler_breaks_a_guard_before_it_strikes():
    gun = [{"name": "Gun", "pool": 60, "cap": 30}]
    foe = mech(name="Foe", side="b", at=[9, 0], weapons=gun, pilot={"name": "Eve"})
    table = Table(mech(tactic="wrestler"), foe)
    assert first(table) == "attack Foe all-out"
    table.do("Bo end; Eve evade; Eve end")
    assert first(table) == "grapple Foe"
    table.do("gm set Mech structure 25")
    assert first(table) == "trip Foe"
    table.do("Bo grapple Foe" + hits(1) + hits(1) + hits(0) + "; gm turn Bo")
    assert first(table) == "throw Foe"
    table.do("gm set Mech structure 9")
    assert first(table) == "attack Foe all-out"


def test_those_who_share_a_cab():
    table = Table(car(hole=5, structure=50, weapons=GUN), cy(), script="Ada end; Cy enter Car")
    table.do("Cy end")
    assert first(table) == "attack Cy"
    hired = car(side="firm", driver={"side": "a"}, crew=[{"name": "Di", "side": "a"}])
    assert first(Table(hired, cy(30), script="gm turn Di")) == "end"


@pytest.mark.parametrize(
    ("others", "target"), [([], "Di"), ([cy(20, name="Fay", side="a")], "Fay")]
)
def test_a_hidden_foe_is_attacked_last(others, target):
    game = Table(gunner(), cy(5, name="Di", side="a", hidden=True), *others).encounter.game
    assert game.rules.tactics["stand-and-shoot"].choose(game, "Cy").target == target
