"""Figures as a scene file writes them."""

import pytest

from tests.rulesets.starfinder.table import GUN, card, cruiser, grid, person


@pytest.mark.parametrize(("typed", "shown"), [("d6", "1d6"), ("2 d 6 + 1", "2d6+1"), ("7", "7")])
def test_damage_as_it_is_typed_sf_c08(typed, shown):
    game = grid([cruiser(pilot=person("Ana", 20, weapons=[{**GUN, "damage": typed}]))])
    assert card(game, "Ana")["gun"] == f"+0, {shown} piercing, 80 ft"
