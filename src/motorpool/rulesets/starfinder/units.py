"""Distances, levels and damage as they are typed and shown. Distances are stored in feet."""

import re
from fractions import Fraction
from typing import Annotated, Any, Literal

from motorpool.engine.fields import about
from motorpool.text import fold, plain

Units = Literal["feet", "metres"]
SQUARE_FT = 5
MAX_FEET = 10**7

_METRE = Fraction(10, 3)  # SF-R05: a square is 1.5 m.
_FEET_IN: dict[str, Fraction] = {
    word: feet
    for words, feet in {
        "ft feet foot ' piedi": Fraction(1),
        "m metre metres meter meters metri metro": _METRE,
        "sq square squares quadretto quadretti": Fraction(SQUARE_FT),
        "mi mile miles": Fraction(5280),
        "km": 1000 * _METRE,
    }.items()
    for word in words.split()
}
_DISTANCE = re.compile(r"(\d[\d.,]{0,15})\s*-?\s*([a-z']*)\.?")
_FRACTIONS = (1 / 8, 1 / 6, 1 / 4, 1 / 3, 1 / 2)
_DICE = re.compile(r"(\d{0,3})d([1-9]\d{0,2})([-+]\d{1,4})?|(\d{1,4})")

DamageType = Literal[
    "acid", "cold", "electricity", "fire", "sonic", "bludgeoning", "piercing", "slashing"
]
DAMAGE_TYPES: dict[str, DamageType] = {
    "a": "acid",
    "c": "cold",
    "e": "electricity",
    "f": "fire",
    "so": "sonic",
    "b": "bludgeoning",
    "p": "piercing",
    "s": "slashing",
}
"""By the letters of an English stat block."""
KINETIC = frozenset({"bludgeoning", "piercing", "slashing"})


def to_feet(typed: object, bare: Units = "feet") -> int:
    """`25`, `25 ft`, `7.5 m`, `7,5 m` or `5 squares` in feet; `bare` is the unit if none is given.

    A distance that is no whole number of feet rounds down to a whole square.
    """
    found = _DISTANCE.fullmatch(plain(str(typed)).strip().lower())
    if not found or (found[2] or bare) not in _FEET_IN:
        raise ValueError(f"expected a distance such as 25 ft or 7.5 m, not {str(typed)[:60]!r}.")
    unit = _FEET_IN[found[2] or bare]
    feet = _decimal(found[1].removesuffix(".")) * unit
    if feet > MAX_FEET:
        raise ValueError(f"distances stop at {MAX_FEET:,} ft.")
    if feet.denominator == unit.denominator == 1:
        return int(feet)
    return feet // SQUARE_FT * SQUARE_FT


def _decimal(digits: str) -> Fraction:
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        return Fraction(digits.replace(",", ""))
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        whole, small = digits.replace(".", ""), float(digits)
        raise ValueError(f"{digits} could be {whole} or {small:g}: write one of those.")
    if re.fullmatch(r"\d+([.,]\d+)?", digits):
        return Fraction(digits.replace(",", "."))
    raise ValueError(f"{digits!r} is not a number.")


def show_distance(feet: float, units: Units = "feet") -> str:
    """`25 ft` or `7.5 m`."""
    return f"{feet:.10g} ft" if units == "feet" else f"{feet * 3 / 10:.10g} m"


def read_feet(typed: Any, game: Any = None) -> int:
    """A bare number is feet in a file, and in the scene's units when typed in play."""
    return to_feet(typed, game.scene.units if game and isinstance(typed, str) else "feet")


def read_level(typed: Any, _game: object = None) -> float:
    """An item level or CR: `4`, `1/2`, `½`, `0.5`, or `0.33` for a third."""
    text = plain(str(typed)).replace("⁄", "/").replace(",", ".").replace(" ", "")
    if re.fullmatch(r"\d{1,3}(/[1-9]|\.\d{1,20})?|\.\d{1,20}", text):
        level = float(Fraction(text))
        if level.is_integer():
            return level
        for fraction in _FRACTIONS:
            if abs(level - fraction) < 0.006:
                return fraction
    raise ValueError(f"expected a whole number, 1/2, 1/3 or 1/4, not {str(typed)[:60]!r}.")


def show_level(level: float) -> str:
    return str(Fraction(level).limit_denominator(8))


def split_dice(typed: object) -> tuple[int, int, int]:
    """`5d6+2` as (5, 6, 2). A bare number has no dice: (0, 0, that number)."""
    found = _DICE.fullmatch(re.sub(r"\s*([-+d])\s*", r"\1", plain(str(typed)).strip().lower()))
    if not found:
        raise ValueError(f"expected dice such as 5d6 or 1d8+2, not {str(typed)[:60]!r}.")
    if found[4]:
        return 0, 0, int(found[4])
    return int(found[1] or 1), int(found[2]), int(found[3] or 0)


def read_dice(typed: Any, _game: object = None) -> str:
    count, sides, bonus = split_dice(typed)
    return f"{count}d{sides}" + (f"{bonus:+}" if bonus else "") if count else str(max(0, bonus))


def read_damage_types(typed: Any, _game: object = None) -> Any:
    """`B & P`, `fire` or a list of either, as a list of words."""
    if isinstance(typed, str):
        typed = [word for word in re.split(r"[\s,&/]+", typed) if fold(word) not in ("", "and")]
    if not isinstance(typed, list | tuple):
        return typed
    return [DAMAGE_TYPES.get(fold(str(word)), word) for word in typed]


Feet = Annotated[int, about("A distance, as 25 ft or 7.5 m", read=read_feet, show=show_distance)]
Level = Annotated[float, about("1/4, 1/3, 1/2 or a whole number", read=read_level, show=show_level)]
Dice = Annotated[str, about("Dice, as 5d6 or 1d8+2", read=read_dice)]
