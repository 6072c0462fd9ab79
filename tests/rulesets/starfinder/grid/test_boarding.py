"""Getting onto a vehicle: which are offered, and what a fall does."""

import pytest

from motorpool.errors import InputError
from tests.playing import cited
from tests.rulesets.starfinder.table import chase, cruiser, foe, grid, of, person, transport


def test_a_menu_offers_the_six_nearest_other_vehicles_sf_13():
    cars = [cruiser(name=f"Car {n}", at=[40 - 3 * n, 0], pilot=None) for n in range(7)]
    game = grid([cruiser(), *cars])
    offers = game.parse("Ana board Cruiser").offer(game.game, "Ana")
    assert [one.target for one in offers] == [f"Car {n}" for n in (6, 5, 4, 3, 2, 1)]


def test_a_short_fall_is_one_d6_sf_c21():
    game = grid([cruiser(motion="driving")], "", [foe(order=20, initiative=1, at=[2, 0])])
    with pytest.raises(InputError):
        game.apply("Thug board Cruiser @ 1 @ 7")
    game.apply("Thug board Cruiser @ 1 @ 6")
    assert of(game, "Thug").hp == 24


def test_boarding_cites_the_rule_of_the_grid_or_of_the_chase_sf_13_sf_h20():
    walked = grid([cruiser()], "Thug board Cruiser", [foe(order=20, initiative=1, at=[2, 0])])
    car = cruiser(engaged_with="Transport", crew=[person("Bo", 15, athletics=9)])
    script = "Ana keep-pace @ 20\nVey keep-pace @ 20\nAna end\nBo board Transport @ 20"
    crossed = chase([car, transport()], script)
    rules = [cited(game.log()) & {"SF-13", "SF-H20"} for game in (walked, crossed)]
    assert rules == [{"SF-13"}, {"SF-H20"}]
