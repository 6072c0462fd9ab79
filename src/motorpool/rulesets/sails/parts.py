"""The book's tables, and the small things that sheets are made of."""

from typing import Annotated, Any, ClassVar, Literal, NamedTuple, get_args

from msgspec import Struct

from motorpool.engine.fields import PieceName, about
from motorpool.errors import FieldError
from motorpool.rulesets.sails.settings import Trait
from motorpool.text import fold

VehicleTrait = Literal["endurance", "might", "power", "swiftness"]
Band = Literal["close", "near", "far"]
TRAITS: tuple[Trait, ...] = get_args(Trait)
VEHICLE_TRAITS: tuple[VehicleTrait, ...] = get_args(VehicleTrait)
BANDS = ("close", "near", "far", "beyond")
CLOSE, NEAR, FAR, BEYOND = range(4)

STARTING_SCORE = 4  # SS-01, SS-C16
MASTERED = 10  # SS-10
STARTING_LP = 3  # SS-04
CHARACTER_LP = 6  # SS-C16
MOUNTS = 4  # SS-14
TRIBULATION_ROUNDS = 5  # SS-C19
ARMOR = {"none": 0, "light": 1, "mid-grade": 2, "heavy": 3}  # SS-13
WEIGHTS = {"light": 1, "standard": 2, "heavy": 3}  # SS-29
STATIONS = {"co_pilot": "swiftness", "gunner": "power", "engineer": "endurance"}  # SS-20


class Scale(NamedTuple):
    bonus: int
    traits: int
    lp: int
    occupants: int | None
    rule: str


SCALES = {
    "personal": Scale(2, 1, 3, 2, "SS-05"),
    "standard": Scale(2, 2, 6, 5, "SS-06"),
    "large": Scale(4, 2, 10, 20, "SS-07"),
    "massive": Scale(6, 3, 15, None, "SS-08"),
}

_Points = Annotated[int, about("Points of a Trait", ge=0, le=MASTERED)]
Points = _Points | None


class VehicleTraits(Struct, frozen=True):
    endurance: Annotated[Points, about("Absorbs damage")] = None
    might: Annotated[Points, about("Rams, hauls and drags")] = None
    power: Annotated[Points, about("Runs weapons, technology and magic")] = None
    swiftness: Annotated[Points, about("Speed and handling")] = None


def given(traits: VehicleTraits) -> dict[Trait, int]:
    return {
        name: points for name in VEHICLE_TRAITS if (points := getattr(traits, name)) is not None
    }


def word(typed: Any, _game: object = None) -> Any:
    """A Tribulation's name as it is stored, however it was typed."""
    return fold(typed).replace("_", " ") if isinstance(typed, str) else typed


def station_key(typed: Any, _game: object = None) -> Any:
    """A station's name as it is stored. `none` is no station."""
    if not isinstance(typed, str):
        return typed
    return {"copilot": "co_pilot", "none": ""}.get(fold(typed), fold(typed))


def station_label(key: str) -> str:
    return key.replace("_", "-") or "none"


TribulationName = Annotated[
    str,
    about(
        "Frozen, Impaired, Grappled, Charmed, Tired, Unconscious, or one of your own",
        read=word,
        max_length=40,
    ),
]
StationName = Annotated[
    str, about("A crew station", rule="SS-19", read=station_key, show=station_label, max_length=40)
]


class Tribulation(Struct, frozen=True):
    name: Annotated[TribulationName, about("Which Tribulation", min_length=1)]
    source: Annotated[PieceName, about("Who imposed it")] = ""
    strength: Annotated[int, about("Successes of the roll that imposed it", ge=0, le=999)] = 0
    rounds: Annotated[int, about("Rounds until it wears off", ge=1, le=99)] = TRIBULATION_ROUNDS


class Arm(Struct, frozen=True):
    name: Annotated[str, about("What it is called", min_length=1, max_length=60)]
    range: Annotated[Band, about("The band that it reaches", rule="SS-14")] = "close"
    tribulations: Annotated[
        tuple[TribulationName, ...],
        about("What it can impose in place of damage", rule="SS-15", max_length=10),
    ] = ()


class Weapon(Arm, frozen=True):
    """One that is mounted on a vehicle."""

    trait: ClassVar[Trait] = "power"  # SS-16


class PersonalWeapon(Arm, frozen=True):
    trait: Annotated[Trait, about("The Trait that it rolls", rule="SS-C10")] = "might"


class Station(Struct, frozen=True):
    name: Annotated[StationName, about("co-pilot, gunner, engineer or your own", min_length=1)]
    trait: Annotated[VehicleTrait | None, about("The Trait that it adds a die to")] = None

    def __post_init__(self) -> None:
        if not self.trait and self.name not in STATIONS:
            raise FieldError(("trait",), "is needed, but for a co-pilot, gunner or engineer.")


def _read_weight(typed: Any, _game: object) -> Any:
    if isinstance(typed, str) and typed.strip().isalpha():
        if fold(typed) not in WEIGHTS:
            raise ValueError(f"expected light, standard, heavy or a number, not '{typed}'.")
        return WEIGHTS[fold(typed)]
    return typed


class Cargo(Struct, frozen=True):
    name: Annotated[str, about("What it is", max_length=60)] = "Cargo"
    weight: Annotated[
        int,
        about("light, standard, heavy or a number", rule="SS-29", read=_read_weight, ge=0, le=999),
    ] = WEIGHTS["standard"]
    count: Annotated[int, about("How many", ge=0, le=999)] = 1


def read_hold(typed: Any, _game: object) -> Any:
    """`{light: 2, heavy: 1}` counts the items of each weight."""
    if isinstance(typed, dict) and all(fold(str(key)) in WEIGHTS for key in typed):
        return [{"weight": weight, "count": count} for weight, count in typed.items()]
    return typed


def read_cargo(typed: Any, _game: object) -> Any:
    """A bare weight stands for one item of that weight."""
    if isinstance(typed, int) or (
        isinstance(typed, str) and (fold(typed) in WEIGHTS or not any(map(str.isalpha, typed)))
    ):
        return {"weight": typed}
    return typed
