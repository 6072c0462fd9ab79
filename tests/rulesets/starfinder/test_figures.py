"""Every cell of the tables, and what stands in for a figure that a sheet leaves out."""

import msgspec
import pytest

from motorpool.errors import InputError
from motorpool.rulesets.starfinder.state import State
from tests.rulesets.starfinder.table import (
    GUN,
    barred,
    card,
    chase,
    cruiser,
    foe,
    grid,
    of,
    person,
    text,
    transport,
)

LEVELS = """
    1/4 2d4 7 3, 1/3 2d4 8 4, 1/2 3d4 9 6, 1 4d4 10 8, 2 5d4 11 9, 3 5d4 12 10, 4 5d6 13 11,
    5 5d8 13 12, 6 6d8 14 14, 7 6d10 15 15, 8 7d10 16 17, 9 8d10 16 19, 10 9d10 17 20,
    11 10d10 18 21, 12 11d10 19 23, 13 12d10 19 24, 14 14d10 20 25, 15 15d10 21 26,
    16 17d10 22 28, 17 18d10 22 29, 18 20d10 23 30, 19 23d10 24 31, 20 25d10 25 32,
    1/8 2d4 7 3, 21 25d10 25 32
"""


@pytest.mark.parametrize(("level", "dice", "dc", "attack"), [r.split() for r in LEVELS.split(",")])
def test_each_level_sf_68_sf_h22(level, dice, dc, attack):
    course = [{"zone": 1, "hazard": {"cr": level}}]
    game = chase([cruiser(level=level, piloting=30), transport()], zones=course)
    game.apply("Ana speed-up @ 20 @ 1")
    assert card(game, "Cruiser")["Collision"] == f"{dice}, DC {dc}"
    assert f"hazard attack, d20+{attack} " in text(game)


@pytest.mark.parametrize(
    ("size", "dice", "dc", "across"),
    [
        ("fine", 2, 23, 1),
        ("diminutive", 2, 23, 1),
        ("tiny", 3, 21, 1),
        ("small", 4, 19, 1),
        ("medium", 5, 17, 1),
        ("large", 6, 15, 2),
        ("huge", 7, 13, 3),
        ("gargantuan", 8, 11, 4),
        ("colossal", 9, 9, 6),
    ],
)
def test_each_size_sf_69_sf_c05(size, dice, dc, across):
    game = grid([cruiser(level=7, size=size)])
    assert card(game, "Cruiser")["Collision"] == f"{dice}d10, DC {dc}"
    assert game.view().board.tokens[0].size == across


def bare(**keys):
    return grid([{"name": "Cart", "pilot": {"name": "Al"}, **keys}])


@pytest.mark.parametrize(
    ("keys", "hp", "defences", "collision"),
    [
        ({}, 10, "EAC 11, KAC 13", "4d4, DC 10"),
        ({"level": "1/2"}, 5, "EAC 10, KAC 12", "3d4, DC 9"),
        ({"level": 3}, 30, "EAC 13, KAC 15", "5d4, DC 12"),
    ],
)
def test_a_vehicle_with_no_figures_sf_68(keys, hp, defences, collision):
    game = bare(**keys)
    facts = card(game, "Cart")
    assert (of(game, "Cart").hp, facts["Collision"]) == (hp, collision)
    assert facts["Defences"].startswith(defences) and facts["Speed"] == "0 ft, full 0 ft"


def test_modifiers_left_out_are_zero_sf_c20_sf_52_sf_c01():
    game = bare(moving=True, pilot={"name": "Al", "weapons": [GUN]})
    assert card(game, "Cart")["Piloting"] == "+0" and card(game, "Al")["gun"].startswith("+0")
    sheet, al = game.game.scene.person["Al"], of(game, "Al")
    bonuses = """initiative fortitude reflex will strength dexterity acrobatics athletics bluff
        computers engineering perception stealth survival"""
    assert {getattr(sheet, key) for key in bonuses.split()} == {0}
    assert (al.hp, al.stamina, al.resolve) == (10, 0, 0)
    assert (sheet.eac, sheet.kac, sheet.speed_ft) == (10, 10, 30)


def test_one_move_action_starts_a_vehicle_sf_12():
    assert barred(grid([cruiser(running=False)], "Ana start"), "Ana drive") is None


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"broken_at": 49}, ""),
        ({"broken_at": 50}, "always broken"),
        ({"size": "huge", "expansion_bays": 1}, ""),
        ({"expansion_bays": 1}, "Only Huge"),
        ({"attack": 0, "attack_full_speed": 0}, ""),
        ({"attack": 1}, "minus sign"),
        ({"attack_full_speed": 1}, "minus sign"),
    ],
)
def test_doubtful_figures_draw_a_warning_sf_c17_sf_71_sf_52(keys, words):
    found = grid([cruiser(**keys)]).game.scene.vehicle["Cruiser"].warnings()
    assert [words in one for one in found] == [True] * bool(words)


@pytest.mark.parametrize(
    ("typed", "feet"),
    [("1 mile", 5280), ("3 km", 10_000), ("7 ft", 7), ("2 m", 5), ("10,000,000 ft", 10**7)],
)
def test_long_and_odd_distances_sf_r05(typed, feet):
    assert card(grid([cruiser(full_speed_ft=typed)]), "Cruiser")["Speed"].endswith(f" {feet} ft")


@pytest.mark.parametrize("keys", [{"full_speed_ft": 10**7 + 1}, {"level": "0.34"}, {"hp": 0}])
def test_figures_just_out_of_bounds(keys):
    with pytest.raises(InputError, match=next(iter(keys))):
        grid([cruiser(**keys)])


@pytest.mark.parametrize(("cr", "xp"), [(2, 600), (3, 800), (5, 1600), (20, 307_200)])
def test_xp_doubles_every_two_steps_sf_r24(cr, xp):
    vehicles = [cruiser(zone=1), transport(pilot=person("Vey", 10, cr=cr))]
    assert f"worth {xp} XP" in text(chase(vehicles, "Ana speed-up @ 20\nVey end"))


def test_sides_with_no_places_start_ten_squares_apart_sf_03():
    vehicles = [cruiser(at=None, heading=None), transport(at=None, heading=None)]
    game = grid(vehicles, "", [foe()])
    assert [of(game, n).at for n in ("Cruiser", "Transport", "Thug")] == [(0, 0), (10, 0), (10, 3)]
    assert [of(game, n).heading for n in ("Cruiser", "Transport")] == ["east", "west"]


@pytest.mark.parametrize(("role", "zones"), [("quarry", [1, 0]), ("pursuer", [0, 1])])
def test_a_quarry_with_no_zone_leads_by_one_sf_61(role, zones):
    game = chase([cruiser(zone=None, role=role), transport(zone=None)])
    assert [of(game, name).zone for name in ("Cruiser", "Transport")] == zones


def test_a_hazard_of_no_cr_adds_no_xp_sf_r24():
    vehicles = [cruiser(zone=1), transport(pilot=person("Vey", 10, cr=1))]
    course = [{"zone": 2, "hazard": {"cr": 0}}]
    assert "worth 400 XP" in text(chase(vehicles, "Ana speed-up @ 20 @ 1\nVey end", zones=course))


def test_the_figures_that_a_save_leaves_out_are_zero():
    """A save omits defaults, so changing one would change every stored game."""
    stored = '{"vehicles": {"Car": {"hp": 1}}, "people": {"Al": {"hp": 1}}}'
    state = msgspec.json.decode(stored, type=State)
    car, al = state.vehicles["Car"], state.people["Al"]
    assert car.at == al.at == (0, 0)
    assert {car.starts_left, car.altitude, car.last_move_ft, car.zone} == {0}
    assert {al.stamina, al.resolve, state.doubling} == {0}
