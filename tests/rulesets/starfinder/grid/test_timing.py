"""Who may end a turn, and where an attack can be readied."""

import pytest

from tests.rulesets.starfinder.table import (
    GUN,
    barred,
    card,
    chase,
    cruiser,
    grid,
    person,
    transport,
)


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


def test_a_readied_attack_is_for_thirty_feet_unless_told_sf_58():
    game = grid([cruiser(pilot=person("Ana", 20, weapons=[GUN]))], "Ana ready")
    assert card(game, "Ana")["Readied"] == "attack within 30 ft"
