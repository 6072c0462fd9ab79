"""Vehicles that nobody steers: how far they coast, and what they remember of it."""

import pytest

from tests.rulesets.starfinder.table import card, cruiser, grid, of, text

MUD = {"name": "Mud", "kind": "difficult", "at": [3, 0]}


def test_a_runaway_coasts_from_the_drive_that_its_pilot_made_sf_38_sf_r09():
    """25 ft, then 15 and 10 in the next round."""
    game = grid([cruiser()], "Ana drive\nAna relinquish\nAna end\nAna end")
    assert of(game, "Cruiser").at == (10, 0)


def test_the_share_of_full_speed_that_a_runaway_starts_from_sf_r09():
    """300 and 225 ft, from 400."""
    car = cruiser(motion="racing", full_speed_ft=400)
    game = grid([car], "Ana relinquish\nAna end", settings={"coast_after_race": 100})
    assert of(game, "Cruiser").at == (105, 0)


@pytest.mark.parametrize(
    ("keys", "dice", "spins"),
    [
        ({"motion": "racing"}, "@ 1", True),
        ({"motion": "racing", "all_terrain": True}, "", False),
        ({"motion": "driving"}, "", False),
    ],
)
def test_difficult_terrain_spins_only_a_racing_runaway_sf_27(keys, dice, spins):
    game = grid([cruiser(**keys)], f"Ana relinquish\nAna end {dice}", terrain=[MUD])
    assert ("spins out short of Mud" in text(game)) == spins


@pytest.mark.parametrize("command", ["relinquish", "autocontrol"])
def test_a_runaway_that_halted_last_round_is_at_no_dead_stop_sf_21(command):
    car, wall = cruiser(motion="driving", autocontrol=True), {"at": [4, 0], "mishap": "spin-out"}
    game = grid([car], f"Ana {command}\nAna end @ 1", terrain=[wall])
    assert (of(game, "Cruiser").motion, card(game, "Cruiser")["Race DC"]) == ("stopped", "14")
    game.apply("Ana end")
    assert card(game, "Cruiser")["Race DC"] == "19"
