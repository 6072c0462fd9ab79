import json

import msgspec
import pytest

from motorpool.engine.convert import convert, fields_of
from motorpool.errors import FieldError
from motorpool.rulesets.starfinder import tables
from motorpool.rulesets.starfinder.exporting import sheet_json
from motorpool.rulesets.starfinder.sheets import Person, Sense, Vehicle, Weapon
from motorpool.rulesets.starfinder.units import show_distance, show_level


def vehicle(**fields):
    return convert({"name": "Mule", **fields}, Vehicle)


@pytest.mark.parametrize(
    ("level", "size", "dice", "dc"),
    [
        (7, "huge", "7d10", 13),
        (1, "tiny", "1d4", 16),
        ("1/2", "tiny", "0", 15),
        ("1/3", "large", "2d4", 8),
        (20, "colossal", "28d10", 19),
        (9, "fine", "4d10", 24),
    ],
)
def test_sf_68_sf_69_sf_70_sf_r06_collision_by_level_and_size(level, size, dice, dc):
    collision = vehicle(level=level, size=size).collision
    assert (collision.formula, collision.dc) == (dice, dc)


def test_printed_collision_values_beat_the_tables_one_by_one():
    assert vehicle(level=7, size="huge", collision_dice="5d8").collision == (5, 8, 13, 0)
    assert vehicle(level=7, size="huge", collision_dc=17).collision == (7, 10, 17, 0)


def test_sf_70_a_system_adds_damage():
    assert vehicle(level=4, size="large", collision_bonus=3).collision.formula == "5d6+3"


def test_sf_r17_broken_at_the_printed_threshold_else_half():
    assert vehicle(hp=7).stats.broken_at == 3
    assert vehicle(hp=7, broken_at=5).stats.broken_at == 5
    assert vehicle(hp=7, broken_at=0).stats.broken_at == 0


def test_sf_c05_sf_c06_footprints():
    assert [tables.squares_across(size) for size in tables.SIZES] == [1, 1, 1, 1, 1, 2, 3, 4, 6]


def test_sf_h22_hazard_attack_by_cr():
    assert [tables.level_row(cr).hazard_attack for cr in (1 / 8, 1 / 2, 5, 25)] == [3, 6, 12, 32]


def test_sf_71_a_seating_bay_holds_eight():
    assert (
        vehicle(passengers=3, expansion_bays=["cargo", "passenger seating"]).stats.passengers == 11
    )


@pytest.mark.parametrize("typed", ["1/2", "½", 0.5, "0,5", " 1 / 2 "])
def test_a_half_level_counts_as_zero(typed):
    sheet = vehicle(level=typed)
    assert (sheet.level, sheet.stats.level, show_level(sheet.level)) == (0.5, 0, "1/2")


@pytest.mark.parametrize(
    ("typed", "feet"),
    [
        (25, 25),
        ("25", 25),
        ("25 ft.", 25),
        ("7.5 m", 25),
        ("7,5\xa0M", 25),
        ("5 squares", 25),
        ("1,200 ft", 1200),
        ("10 m", 30),
    ],
)
def test_sf_r05_distances(typed, feet):
    assert vehicle(drive_speed_ft=typed).drive_speed_ft == feet
    assert convert({"name": "Ana", "speed_ft": typed}, Person).speed_ft == feet


def test_distances_are_shown_in_either_unit():
    assert (show_distance(25), show_distance(25, "metres")) == ("25 ft", "7.5 m")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"level": "2.5"}, "level: expected a whole number"),
        ({"full_speed_ft": "1.200 m"}, "could be 1200 or 1.2"),
        ({"drive_speed_ft": -5}, "expected a distance"),
        ({"drive_speed_ft": "25 mph"}, "expected a distance"),
        ({"collision_dice": "5d"}, "expected dice"),
        ({"weapons": ["Gun", "gun"]}, "same name"),
    ],
)
def test_bad_values_name_the_cause(fields, cause):
    with pytest.raises(FieldError, match=cause):
        vehicle(**fields)


@pytest.mark.parametrize(("types", "energy"), [("E & F", True), ("B & F", False), ([], False)])
def test_sf_c08_only_pure_energy_targets_eac(types, energy):
    assert convert({"name": "Gun", "damage_type": types}, Weapon).energy is energy


def test_sf_65_a_weapon_of_unstated_category_is_a_longarm():
    gun = convert("Gun", Weapon)
    assert convert({"name": "Ana", "proficiencies": "Longarms"}, Person).proficient_with(gun)
    assert not convert({"name": "Bo", "proficiencies": "small arms"}, Person).proficient_with(gun)


def test_a_weapons_own_bonus_replaces_the_wielders():
    ana = Person(name="Ana", attack=5, melee_attack=2)
    weapons = Weapon(name="a"), Weapon(name="b", category="basic melee"), Weapon(name="c", attack=0)
    assert [ana.attack_with(weapon) for weapon in weapons] == [5, 2, 0]


def test_gaps_are_null_in_json_and_filled_under_derived_with_a_warning():
    sheet = vehicle(level=7, size="Huge", hp=90)
    shown = json.loads(json.dumps(sheet_json(sheet)))
    assert [shown[key] for key in ("level", "size", "hp")] == [7, "huge", 90]
    assert {shown[key] for key in ("broken_at", "collision_dice", "eac", "passengers")} == {None}
    assert (shown["derived"]["broken_at"], shown["derived"]["collision_dice"]) == (45, "7d10")
    assert "house defaults stand in: eac 17, kac 19" in sheet.warnings()[0]


def test_a_sheet_survives_a_save_and_a_form():
    sheet = vehicle(level="1/3", cover="none", weapons={"name": "Gun", "damage": "2d6 − 1"})
    assert msgspec.json.decode(msgspec.json.encode(sheet), type=Vehicle) == sheet
    assert convert(msgspec.to_builtins(sheet), Vehicle) == sheet


@pytest.mark.parametrize("model", [Vehicle, Person, Weapon, Sense])
def test_every_field_is_described(model):
    assert [field.name for field in fields_of(model).values() if not field.description] == []


@pytest.mark.parametrize(("level", "written"), [(7, "7"), ("1/2", "0.5")])
def test_a_level_in_json_is_whole_unless_it_is_a_fraction(level, written):
    assert json.dumps(sheet_json(vehicle(level=level))["level"]) == written
