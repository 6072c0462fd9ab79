"""Weapons and standing bonuses, which people and vehicles both have."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from motorpool.engine.fields import about
from motorpool.engine.referee import Mod
from motorpool.engine.sheets import check_distinct
from motorpool.errors import FieldError
from motorpool.rulesets.infinite.words import DamageType, Grade
from motorpool.text import fold

Style = Literal["melee", "brawl", "thrown", "bow", "gun", "energy", "cannon"]
Boosted = Literal["attack", "drive", "reflex", "defense", "base", "cap", "movement"]

GUNS = ("gun", "energy", "cannon")
_HIGH_SPEED = {"gun": 5, "energy": 8}


class Weapon(Struct, frozen=True, kw_only=True, dict=True):
    short_keys: ClassVar[dict[str, str]] = {
        "ap": "armor_piercing",
        "armour_piercing": "armor_piercing",
        "kind": "type",
    }

    name: Annotated[str, about("A weapon, or a group fired together", min_length=1, max_length=80)]
    type: Annotated[Style, about("How it is used", rule="INF-C10")] = "gun"
    damage: Annotated[int, about("Weapon damage, added to the pool", ge=0, le=200)] = 0
    grade: Grade = "L"
    damage_type: Annotated[DamageType, about("What it deals", rule="INF-C13")] = "physical"
    range: Annotated[int, about("One range unit, in metres", ge=1, le=100_000)] = 50
    armor_piercing: Annotated[int, about("Armor Piercing", rule="INF-C12", ge=0, le=500)] = 0
    high_speed: Annotated[
        Annotated[int, about("High Speed", ge=0, le=500)] | None,
        about("High Speed; by default 5 for a gun and 8 for energy", rule="INF-C11"),
    ] = None
    penetrating: Annotated[bool, about("It can reach an enclosed driver", rule="INF-81")] = False
    radius: Annotated[int, about("Metres of area damage; 0 for none", ge=0, le=10_000)] = 0
    size: Annotated[int, about("The widest hole it makes", rule="INF-82", ge=1, le=500)] = 2
    again: Annotated[int, about("The lowest face that adds a die", ge=8, le=10)] = 10
    ammo: Annotated[int, about("Attacks in a full load; 0 if never counted", ge=0)] = 0
    strength: Annotated[int, about("A bow's Strength requirement", ge=0, le=200)] = 0
    specialty: Annotated[str, about("Its Specialty, besides its name and its type")] = ""
    pool: Annotated[int, about("The whole pool, in place of the one worked out", ge=0, le=500)] = 0
    cap: Annotated[int, about("The damage cap, in place of the one worked out", ge=0)] = 0

    @cached_property
    def melee(self) -> bool:
        return self.type in ("melee", "brawl")

    @cached_property
    def swiftness(self) -> int:
        return _HIGH_SPEED.get(self.type, 0) if self.high_speed is None else self.high_speed

    @cached_property
    def farthest(self) -> int:
        """Metres that it carries (INF-C10)."""
        return self.range * (4 if self.type == "cannon" else 5)


FISTS = Weapon(name="Fists", type="brawl", grade="B", damage_type="bludgeoning")
LIMBS = Weapon(name="Limbs", type="brawl", damage_type="bludgeoning")
"""A robot's hands and feet (INF-24), and an animal's hooves or claws."""


class Bonus(Struct, frozen=True, kw_only=True):
    on: Annotated[Boosted, about("What it raises", rule="INF-25")]
    value: Annotated[int, about("Its size", ge=-200, le=200)]
    type: Annotated[str, about("Bonuses of one type do not stack, unless perfect")] = "untyped"
    vehicles: Annotated[bool, about("A personal perk that says it works on vehicles")] = False


def stacked(bonuses: Iterable[Bonus], on: str) -> list[Mod]:
    """The highest of each type, with every perfect bonus and every penalty (INF-25)."""
    best: dict[object, Bonus] = {}
    for i, bonus in enumerate(one for one in bonuses if one.on == on):
        key = i if fold(bonus.type) == "perfect" or bonus.value < 0 else fold(bonus.type)
        if key not in best or bonus.value > best[key].value:
            best[key] = bonus
    return [(one.value, f"{one.type} bonus", "INF-25") for one in best.values()]


def armoury(weapons: tuple[Weapon, ...], natural: Weapon | None) -> dict[str, Weapon]:
    """The weapons by name, with the natural one last unless the sheet gives its own."""
    arms = {weapon.name: weapon for weapon in weapons}
    if natural and fold(natural.name) not in map(fold, arms):
        arms[natural.name] = natural
    return arms


def check_names(weapons: tuple[Weapon, ...]) -> None:
    for weapon in weapons:
        if fold(weapon.name) in (fold(FISTS.name), fold(LIMBS.name)) and weapon.type != "brawl":
            raise FieldError(("weapons",), f"{weapon.name} needs 'type: brawl' (INF-24).")
    check_distinct("weapons", (weapon.name for weapon in weapons))
