"""Rules that meet a vehicle disabled in mid-roll, or a pilot who is out."""

import pytest

from motorpool.rulesets.sails.distance import between
from motorpool.rulesets.sails.parts import CLOSE, NEAR
from tests.playing import said
from tests.rulesets.sails.table import chase, fight, state

STRAINED = "@ successes 0 @ yes @ successes 0 @ successes 0 @ no"
"""The Tank fails, Overexerts and fails again, which costs 1 LP. The Car fails too."""
TIES = {"opposed_tie": "initiator"}


@pytest.mark.parametrize(("lp", "band"), [(2, CLOSE), (1, NEAR)])
def test_a_pursuer_that_the_strain_disables_gains_nothing_on_a_tie_SS_R13(lp, band):
    encounter = chase(f"chase {STRAINED}", {"lp": lp}, settings=TIES)
    assert between(encounter.game, "Tank", "Car") == band


@pytest.mark.parametrize(("lp", "held"), [(2, True), (1, False)])
def test_a_vehicle_that_the_strain_disables_drags_nothing_on_a_tie_SS_R13(lp, held):
    encounter = fight(f"Ana drag Car {STRAINED}", {"lp": lp}, range="close", settings=TIES)
    assert bool(state(encounter, "Car").tribulations) == held


@pytest.mark.parametrize(("lp", "rolls"), [(1, True), (0, False)])
def test_a_vehicle_has_no_part_in_a_shared_turn_while_its_pilot_is_out_SS_R19(lp, rolls):
    pilot = {"name": "Bo", "initiative_roll": 3, "lp": lp, "max_lp": 6}
    car = {"pilot": pilot, "crew": [{"name": "Cy", "initiative_roll": 3}]}
    encounter = fight("gm impose Car tired", car=car, party="rebels")
    assert ("recovery from Tired" in said(encounter.apply("Ana end"))) == rolls
