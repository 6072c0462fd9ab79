"""What a ram meets on its way, and where one that the GM forces ends."""

import pytest

from motorpool.errors import InputError
from tests.rulesets.starfinder.table import cruiser, foe, grid, of, text, transport

HIT = "@ take it @ 1 1 1 1 1 @ 1 1 1 1 1"


@pytest.mark.parametrize(("x", "dice"), [(10, ""), (9, "@ 20")])
def test_something_level_with_the_target_is_not_in_the_way_sf_31(x, dice):
    vehicles = [cruiser(), transport(at=[10, 1])]
    game = grid(vehicles, f"Ana ram Transport @ 20 {dice}" + HIT * (not dice), [foe(at=[x, 0])])
    log = text(game)
    assert ("bears down on Thug" in log, "Cruiser rams" in log) == (bool(dice), not dice)


@pytest.mark.parametrize(("at", "end"), [([10, 20], (13, 20)), ([20, 30], (20, 28))])
def test_a_forced_ram_goes_straight_at_a_target_off_its_heading_sf_04(at, end):
    game = grid([cruiser(at=[20, 20]), transport(at=at)], f"gm force Ana ram Transport @ 20 {HIT}")
    assert (of(game, "Cruiser").at, of(game, "Transport").hp) == (end, 88)


@pytest.mark.parametrize(("x", "end"), [(22, (21, 28)), (17, (19, 28))])
def test_a_ram_one_square_aside_ends_on_that_side_sf_r13(x, end):
    vehicles = [cruiser(at=[20, 20], heading="south"), transport(at=[x, 30])]
    assert of(grid(vehicles, f"Ana ram Transport @ 20 {HIT}"), "Cruiser").at == end


def test_a_failed_ram_veers_by_a_d4_sf_24_sf_r13():
    with pytest.raises(InputError, match="its faces are 1 to 4"):
        grid([cruiser(moving=True), transport()], "Ana ram Transport @ 1 @ 5")
