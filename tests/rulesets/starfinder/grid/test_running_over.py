"""The path that a run-over takes when it is given a name, and not a square."""

from itertools import product

import pytest

from motorpool.errors import InputError
from tests.playing import refusal
from tests.rulesets.starfinder.table import barred, cruiser, foe, grid, of, text, transport

ONES = "@ 1 1 1 1 1"


def small(at, **keys):
    return foe(at=at, size="small", **keys)


@pytest.mark.parametrize(
    ("at", "end", "heading"),
    [
        ([24, 20], (25, 20), "east"),
        ([24, 21], (25, 20), "east"),
        ([22, 20], (23, 20), "east"),
        ([16, 20], (14, 20), "west"),
        ([16, 21], (14, 20), "west"),
        ([20, 24], (20, 25), "south"),
        ([21, 16], (20, 14), "north"),
        ([26, 22], (27, 21), "east"),  # One row outside its lane, so one row aside.
        ([26, 19], (27, 19), "east"),
        ([24, 24], (25, 25), "east"),
    ],
)
def test_a_run_over_swerves_no_more_than_it_must_sf_14(at, end, heading):
    game = grid([cruiser(at=[20, 20])], f"Ana run-over Thug {ONES} @ 1", [small(at)])
    car = of(game, "Cruiser")
    assert (car.at, car.heading, of(game, "Thug").hp) == (end, heading, 25)


def test_whoever_is_named_within_reach_is_in_the_path_sf_14():
    """Twice 15 ft is 6 squares, counted to the first square at which the two overlap."""
    game = grid([cruiser(at=[20, 20], drive_speed_ft=15)], "", [small([0, 0])])
    for x, y in product(range(12, 30), repeat=2):
        near, far = sorted(max(20 - n, n - 21, 0) for n in (x, y))
        if far:
            of(game, "Thug").at = x, y
            action = game.parse("Ana run-over Thug")
            assert action.trace(game.game).meets == "Thug"
            assert (not action.refusal(game.game)) == (far + near // 2 <= 6), (x, y)


@pytest.mark.parametrize(
    ("patch", "end"),
    [
        ({"at": [6, 0]}, (4, 0)),
        ({"kind": "difficult", "at": [2, 0], "width": 4}, (5, 0)),  # Five steps at 2 squares each.
    ],
)
def test_a_run_over_ends_short_of_what_would_forbid_it_sf_14(patch, end):
    script = f"Ana run-over Thug {ONES} @ 1"
    game = grid([cruiser()], script, [small([5, 1])], terrain=[patch])
    assert (of(game, "Cruiser").at, of(game, "Thug").hp) == (end, 25)


@pytest.mark.parametrize(
    ("victim", "words"),
    [(foe(at=[11, 1]), "Thug is not two sizes smaller"), (small([12, 1]), "farther than twice")],
)
def test_a_run_over_by_name_is_refused_for_its_real_fault_sf_14(victim, words):
    assert words in str(refusal(grid([cruiser()], "", [victim]), "Ana run-over Thug"))


@pytest.mark.parametrize(("altitude", "at"), [(20, [4, 0]), (0, [1, 1])])
def test_no_action_is_wasted_on_someone_who_cannot_be_met_sf_14(altitude, at):
    game = grid([cruiser(movement=["air"], altitude=altitude)], "", [small([9, 9])])
    game.apply(f"gm set Thug at {at[0]},{at[1]}")
    with pytest.raises(InputError, match="Thug is not where Cruiser could run it over"):
        game.apply("Ana run-over Thug")


def test_an_object_is_run_over_by_name_sf_19():
    crate = {"name": "Crate", "at": [4, 1], "width": 2, "size": "small", "hp": 5}
    game = grid([cruiser()], f"Ana run-over crate {ONES}", terrain=[crate])
    assert (of(game, "Cruiser").at, "Crate is destroyed" in text(game)) == ((6, 0), True)


def test_naming_a_rider_means_their_vehicle_sf_14():
    game = grid([cruiser(), transport(size="small", at=[4, 0])], f"Ana run-over Vey {ONES} @ 1")
    assert "Cruiser runs over Transport" in text(game)


def test_a_hidden_vehicles_rider_cannot_be_named_sf_14():
    game = grid([cruiser(), transport(size="small", at=[4, 0], hidden=True)])
    with pytest.raises(InputError) as caught:
        game.apply("Ana run-over Vey")
    assert "Transport" not in str(caught.value)


def test_with_no_square_it_goes_twice_drive_speed_ahead_sf_14():
    assert of(grid([cruiser()], "Ana run-over"), "Cruiser").at == (10, 0)


@pytest.mark.parametrize(("x", "rule"), [(5, None), (6, "SF-14")])
def test_difficult_terrain_halves_a_run_over_sf_14_sf_c04(x, rule):
    game = grid([cruiser()], terrain=[{"kind": "difficult", "at": [0, 0], "width": 20}])
    assert barred(game, f"Ana run-over {x},0") == rule


@pytest.mark.parametrize(("x", "to"), [(11, (10, 0)), (12, None)])
def test_a_menu_offers_a_victim_as_far_as_the_last_square_sf_14(x, to):
    game = grid([cruiser()], "", [small([x, 1])])
    assert [one.to for one in game.parse("Ana run-over").offer(game.game, "Ana")] == [to]


def test_a_victims_name_needs_no_quotes_sf_14():
    game = grid(
        [cruiser()], f"Ana run-over Old Tom {ONES} @ 1", [small([4, 0]) | {"name": "Old Tom"}]
    )
    assert "Cruiser runs over Old Tom" in text(game)
