"""What becomes of characters who are out of the fight."""

import pytest

from tests.rulesets.lurasko.table import Table, car, rider, trooper


@pytest.mark.parametrize(("sc", "aboard"), [(0, "Car"), (1, "")])
def test_la_78_an_incapacitated_rider_falls_from_a_moving_vehicle(sc, aboard):
    table = Table(trooper("Bo", "red"), rider("Ann", "Car", "red", damage=36), car(sc=sc))
    table.do("Bo end")
    assert (table["Ann"].aboard, table.now) == (aboard, "Car")


@pytest.mark.parametrize(("damage", "dead"), [(59, False), (60, True)])
def test_la_c21_ten_degrees_kill(damage, dead):
    table = Table(trooper("Bo", "red"), trooper(damage=damage), car())
    card = next(card for card in table.encounter.view().cards if card.name == "Ann")
    assert card.out and ("dead" in card.conditions) == dead
