"""Figures and boundaries that no worked case reaches."""

import pytest

from motorpool.engine.scenes import read_scene
from tests.rulesets.lurasko.table import Table, car, fighter, moving, tank, text_of, trooper


@pytest.mark.parametrize(("sc", "steps"), [(2, 25), (3, 50), (4, 100)])
def test_la_16_a_fast_aircraft_covers_its_share_of_a_mile(sc, steps):
    """LA-C08: a mile is 25 zones of 4 steps."""
    table = moving(fighter(spd=250, sc=sc), car(step=400))
    table.do("Jet move 400")
    assert table["Jet"].step == steps


@pytest.mark.parametrize(("spd", "warned"), [(100, False), (101, True)])
def test_la_15_speed_past_sc2_is_wasted_on_land(spd, warned):
    warnings = read_scene(text_of(tank(), car(spd=spd))).warnings
    assert any("LA-15" in warning for warning in warnings) == warned


@pytest.mark.parametrize(("step", "rule"), [(1, None), (2, "LA-C24")])
def test_la_c24_personal_full_auto_reaches_short_range(step, rule):
    sprayer = trooper("Bo", "red", weapons=[{"name": "SMG", "damage": "9/20", "full_auto": True}])
    encounter = Table(sprayer, trooper(step=step), car(step=9)).encounter
    refusal = encounter.parse("Bo attack Ann").refusal(encounter.game)
    assert (refusal and refusal.rule) == rule
