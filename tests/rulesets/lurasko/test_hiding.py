"""The search for a hiding spot or for cover."""

import pytest

from motorpool.errors import RefusedError
from tests.rulesets.lurasko.table import car, moving, tank


def test_the_first_roll_comes_in_the_twelfth_round_LA_48():
    table = moving(tank())
    assert "rolls" not in table.do("Tank hide cover", "end", *["Tank hold", "end"] * 10)
    assert "rolls search" in table.do("Tank hold")


@pytest.mark.parametrize(("spot", "points"), [("cover", 12), ("stealth", 0)])
def test_points_are_kept_for_the_same_kind_of_spot_LA_48(spot, points):
    table = moving(tank())
    table.do("Tank hide cover", "gm wait 1 @ pass", "end", f"Tank hide {spot} die 20")
    assert (table["Tank"].search.points, table["Tank"].search.die) == (points, 20)


def test_the_gm_can_allow_a_boat_stealth_but_not_cover_LA_105():
    table = moving(car(type="watercraft"), water="calm")
    with pytest.raises(RefusedError, match="no cover"):
        table.do("gm force Car hide cover")
    assert "starts to look" in table.do("gm force Car hide stealth")


@pytest.mark.parametrize("die", [12, 100])
def test_a_pass_scores_the_size_of_the_die_LA_C25(die):
    table = moving(tank(), clutter="low")
    table.do(f"Tank hide both die {die}", "gm wait 1 @ pass")
    assert table["Tank"].search.points == die
