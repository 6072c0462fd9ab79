"""Vehicles as they are built by Scale, characters, and the scene."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from msgspec import Struct, field

from motorpool.engine import sheets
from motorpool.engine.board import Figure
from motorpool.engine.fields import about
from motorpool.errors import FieldError
from motorpool.rulesets.sails import parts
from motorpool.rulesets.sails.parts import (
    ARMOR,
    BANDS,
    MASTERED,
    SCALES,
    STARTING_SCORE,
    STATIONS,
    TRAITS,
    VEHICLE_TRAITS,
    Band,
    Cargo,
    PersonalWeapon,
    Points,
    Station,
    StationName,
    Tribulation,
    VehicleTrait,
    VehicleTraits,
    Weapon,
    given,
)
from motorpool.rulesets.sails.pools import TraitPool, dice_for
from motorpool.rulesets.sails.settings import Settings, Trait
from motorpool.text import fold

W = TypeVar("W", bound=parts.Arm)
Life = Annotated[int, about("Life Points", ge=0, le=999)]
Worn = Annotated[
    dict[Trait, Annotated[int, about("Points lost", ge=0, le=MASTERED)]],
    about("Points that Overexerting has taken from each Trait", rule="SS-C15"),
]
Overexerts = Annotated[
    int, about("Times it has Overexerted this game session", rule="SS-C15", ge=0, le=99)
]
Scores = dict[Trait, Annotated[int, about("A score", ge=0, le=MASTERED)]]
UNARMED = PersonalWeapon("bare hands")
_SHORT_KEYS = {"hp": "lp", "life_points": "lp", "max_hp": "max_lp", "weapon": "weapons"}


def _by_name(weapons: Iterable[W]) -> dict[str, W]:
    """Weapons that share a name are numbered from the second on."""
    found: dict[str, W] = {}
    for weapon in weapons:
        name, number = weapon.name, 1
        while fold(name) in map(fold, found):
            number += 1
            name = f"{weapon.name} {number}"
        found[name] = weapon
    return found


def _read_armor(typed: Any, _game: object) -> Any:
    return "mid-grade" if fold(str(typed)) in ("mid", "medium", "midgrade") else typed


def _full_lp(sheet: "Vehicle | Person", usual: int) -> int:
    return sheet.max_lp or max(usual, sheet.lp or 0)


def _check_lp(sheet: "Vehicle | Person") -> None:
    if sheet.max_lp == 0:
        raise FieldError(("max_lp",), "must be at least 1.")


class Vehicle(sheets.Piece, frozen=True, kw_only=True):
    short_keys: ClassVar[dict[str, str]] = {
        **_SHORT_KEYS,
        **{trait: f"traits.{trait}" for trait in VEHICLE_TRAITS},
        "armour": "armor",
        "size": "scale",
    }

    scale: Annotated[
        Literal["personal", "standard", "large", "massive"], about("Its size", rule="SS-04")
    ] = "standard"
    bonus: Annotated[
        tuple[VehicleTrait, ...], about("The Traits that take the Scale's bonus", rule="SS-R03")
    ] = ()
    power_dice: Annotated[
        VehicleTraits, about("Where Power's 4 dice go, if Power is left at 0", rule="SS-03")
    ] = VehicleTraits()
    traits: Annotated[
        VehicleTraits, about("Scores set outright: after Scale, before armor", rule="SS-09")
    ] = VehicleTraits()
    armor: Annotated[
        Literal["none", "light", "mid-grade", "heavy"],
        about("Its plating", rule="SS-13", read=_read_armor),
    ] = "none"
    max_lp: Annotated[Life | None, about("Full LP, if not its Scale's", rule="SS-09")] = None
    lp: Annotated[Life | None, about("LP at the start, if not full")] = None
    weapons: Annotated[tuple[Weapon, ...], about("Up to four mounted weapons", rule="SS-14")] = ()
    stations: Annotated[
        tuple[Station, ...], about("The crew stations that it has", rule="SS-19", max_length=20)
    ] = tuple(map(Station, STATIONS))
    cargo: Annotated[
        tuple[Annotated[Cargo, about("An item, or a weight", read=parts.read_cargo)], ...],
        about("What it carries besides people", rule="SS-29", read=parts.read_hold, max_length=200),
    ] = ()
    role: Annotated[
        Literal["pursuer", "quarry"] | None, about("Its part in a chase", rule="SS-38")
    ] = None
    exposed: Annotated[bool, about("Those aboard can be hit from outside", rule="SS-R18")] = False
    tribulations: Annotated[
        tuple[Tribulation, ...], about("Those that it starts with", max_length=20)
    ] = ()
    worn: Worn = field(default_factory=dict)
    overexerts: Overexerts = 0
    figure: Annotated[Figure, about("How the board draws it")] = "car"

    def __post_init__(self) -> None:
        _check_lp(self)
        moved, scale = given(self.power_dice), SCALES[self.scale]
        if moved.get("power") or sum(moved.values()) not in (0, STARTING_SCORE):
            reason = "give all 4 of Power's dice to the other Traits, or none (SS-R03)."
            raise FieldError(("power_dice",), reason)
        if len(set(self.bonus)) < len(self.bonus):
            raise FieldError(("bonus",), "each bonus goes to a different Trait (SS-R03).")
        if self.bonus and len(self.bonus) != scale.traits:
            raise FieldError(
                ("bonus",),
                f"a {self.scale} vehicle adds +{scale.bonus} to {scale.traits} of its Traits, "
                f"not {len(self.bonus)} ({scale.rule}).",
            )
        if "power" in self.bonus and (any(moved.values()) or self.traits.power == 0):
            raise FieldError(("bonus",), "Power that is left at 0 takes no bonus (SS-R03).")
        if len(self.weapons) > parts.MOUNTS:
            reason = f"a vehicle mounts at most four, not {len(self.weapons)} (SS-14)."
            raise FieldError(("weapons",), reason)
        if self.weapons and not self.scores["power"]:
            reason = "a vehicle with Power 0 mounts none; give them to its crew (SS-17)."
            raise FieldError(("weapons",), reason)

    @cached_property
    def built(self) -> dict[Trait, int]:
        """SS-R02: the scores before the cap and before armor."""
        scores: dict[Trait, int] = dict.fromkeys(VEHICLE_TRAITS, STARTING_SCORE)
        for trait, dice in given(self.power_dice).items():
            scores[trait] += dice
            scores["power"] -= dice
        for trait in self.bonus:
            scores[trait] += SCALES[self.scale].bonus
        return scores | given(self.traits)

    @cached_property
    def armored(self) -> dict[Trait, int]:
        """SS-10, SS-13: capped, then with armor, which may take a score out of bounds."""
        scores = {trait: min(score, MASTERED) for trait, score in self.built.items()}
        scores["endurance"] += ARMOR[self.armor]
        scores["swiftness"] -= ARMOR[self.armor]
        return scores

    @cached_property
    def scores(self) -> dict[Trait, int]:
        return {trait: max(0, min(score, MASTERED)) for trait, score in self.armored.items()}

    @cached_property
    def full_lp(self) -> int:
        return _full_lp(self, parts.STARTING_LP + SCALES[self.scale].lp)

    @cached_property
    def arms(self) -> dict[str, Weapon]:
        return _by_name(self.weapons)

    @cached_property
    def station(self) -> dict[str, str]:
        """The Trait of each station."""
        return {one.name: one.trait or STATIONS[one.name] for one in self.stations}

    @cached_property
    def cargo_weight(self) -> int:
        return sum(item.weight * item.count for item in self.cargo)

    def warnings(self) -> list[str]:
        found = [
            f"{trait.title()} stops at {MASTERED}, which wastes {excess} (SS-R02)."
            for trait, score in self.built.items()
            if (excess := max(0, score - MASTERED) + max(0, self.armored[trait] - MASTERED))
        ]
        if not self.bonus and not given(self.traits):
            found.append("no Trait has its Scale's bonus. Give 'bonus' or 'traits' (SS-R03).")
        return found


class Person(sheets.Person, frozen=True, kw_only=True):
    short_keys: ClassVar[dict[str, str]] = _SHORT_KEYS | {"role": "station"}

    awareness: Annotated[Points, about("Shakes off Charmed; 4 if not given")] = None
    charm: Annotated[Points, about("Sways others; 4 if not given")] = None
    endurance: Annotated[Points, about("Endures damage; 4 if not given")] = None
    might: Annotated[Points, about("Attacks and Counters; 4 if not given")] = None
    power: Annotated[Points, about("Magic and technology; 4 if not given")] = None
    sage: Annotated[Points, about("Repairs; 4 if not given")] = None
    subterfuge: Annotated[Points, about("Stealth and tricks; 4 if not given")] = None
    survival: Annotated[Points, about("Heals; 4 if not given")] = None
    swiftness: Annotated[Points, about("Initiative, Dodging and boarding; 4 if not given")] = None
    traits: Annotated[Scores, about("The same scores, written as a vehicle's are")] = field(
        default_factory=dict
    )
    max_lp: Annotated[Life | None, about("Full LP; 6 if not given", rule="SS-C16")] = None
    lp: Annotated[Life | None, about("LP at the start, if not full")] = None
    weapons: Annotated[tuple[PersonalWeapon, ...], about("Their own weapons", max_length=20)] = ()
    station: StationName = ""
    background: Annotated[
        bool, about("Scenery: no weight, no bonus and no turn", rule="SS-R07")
    ] = False
    exposed: Annotated[bool, about("Can be hit from outside a vehicle", rule="SS-R18")] = False
    initiative_roll: Annotated[
        Annotated[int, about("A face", ge=1, le=6)] | None, about("Their Initiative d6, if fixed")
    ] = None
    tribulations: Annotated[
        tuple[Tribulation, ...], about("Those that they start with", max_length=20)
    ] = ()
    worn: Worn = field(default_factory=dict)
    overexerts: Overexerts = 0

    def __post_init__(self) -> None:
        _check_lp(self)

    @cached_property
    def scores(self) -> dict[Trait, int]:
        own = {trait: getattr(self, trait) for trait in TRAITS}
        return {
            trait: self.traits.get(trait, STARTING_SCORE) if score is None else score
            for trait, score in own.items()
        }

    @cached_property
    def full_lp(self) -> int:
        return _full_lp(self, parts.CHARACTER_LP)

    @cached_property
    def arms(self) -> dict[str, PersonalWeapon]:
        return _by_name((*self.weapons, UNARMED))


class Range(Struct, frozen=True):
    between: Annotated[tuple[str, str], about("Two vehicles, or people on foot")]
    range: Annotated[Band, about("The band between them")]


def _read_mode(typed: Any, _game: object) -> Any:
    return "fight" if fold(str(typed)) == "combat" else typed


class Scene(sheets.Scene[Vehicle, Person], frozen=True, kw_only=True):
    mode: Annotated[
        Literal["fight", "chase", "downtime"] | None,
        about("A chase if any vehicle has a role, and otherwise a fight", read=_read_mode),
    ] = None
    goal: Annotated[
        Literal["catch"] | None, about("catch ends a chase at Close range", rule="SS-R16")
    ] = None
    range: Annotated[Band, about("The range between everyone at first", rule="SS-R14")] = "near"
    ranges: Annotated[
        tuple[Range, ...], about("Pairs that start at another range", max_length=2000)
    ] = ()
    settings: Settings = Settings()

    @cached_property
    def pools(self) -> tuple[TraitPool, ...]:
        """The dice of each score."""
        return tuple(dice_for(points, self.settings) for points in range(MASTERED + 1))

    @cached_property
    def band(self) -> int:
        return BANDS.index(self.range)

    @cached_property
    def is_chase(self) -> bool:
        return self.mode == "chase" or (not self.mode and any(one.role for one in self.vehicles))

    @cached_property
    def pursuers(self) -> tuple[str, ...]:
        return self._cast("pursuer")

    @cached_property
    def quarries(self) -> tuple[str, ...]:
        return self._cast("quarry")

    def _cast(self, role: str) -> tuple[str, ...]:
        """A vehicle with no role takes that of its side."""
        usual = {one.side: one.role for one in reversed(self.vehicles) if one.role}
        cast = (one.name for one in self.vehicles if (one.role or usual.get(one.side)) == role)
        return tuple(cast) if self.is_chase else ()

    @cached_property
    def foes(self) -> dict[str, tuple[str, ...]]:
        """For each side, the pieces of the others: vehicles first."""
        pieces = [one for one in self.piece.values() if not getattr(one, "background", False)]
        return {side: tuple(one.name for one in pieces if one.side != side) for side in self.sides}
