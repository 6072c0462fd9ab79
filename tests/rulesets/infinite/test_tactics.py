"""What each tactic does with a turn."""

import pytest

from motorpool.engine.commands import command
from tests.rulesets.infinite.table import Table, car, cy, horse, rival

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
        (car(weapons=GUN), ["attack Rival", "evade", "end"]),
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
