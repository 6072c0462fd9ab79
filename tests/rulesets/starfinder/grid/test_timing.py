"""Who may end a turn, and where an attack can be readied."""

import pytest

from tests.rulesets.starfinder.table import barred, chase, cruiser, grid, transport


@pytest.mark.parametrize(
    ("name", "rule"), [("Ana", None), ("Cruiser", None), ("Vey", "SF-C01"), ("Transport", "SF-C01")]
)
def test_a_turn_is_ended_by_its_owner_or_their_vehicle_sf_c01(name, rule):
    assert barred(grid([cruiser(), transport()]), f"{name} end") == rule


def test_a_menu_offers_a_readied_attack_only_on_the_grid_sf_c03():
    vehicles = [cruiser(), transport()]
    games = grid(vehicles), chase(vehicles, "Ana keep-pace @ 20\nVey keep-pace @ 20")
    offers = [list(game.parse("Ana ready").offer(game.game, "Ana")) for game in games]
    assert list(map(len, offers)) == [1, 0]
