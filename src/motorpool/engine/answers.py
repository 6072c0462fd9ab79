"""The questions that pause an action, and the answers that people type to them."""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import Struct

from motorpool.dice import Dice
from motorpool.engine.events import Span
from motorpool.errors import AnswerError, InputError, suggest
from motorpool.text import fold

STOP = "?"
"""Typed in place of an answer, it pauses the action there."""

_RESULT = re.compile(r"(total|successes|margin|result|set|=) ?([-+]?\d{1,9})", re.IGNORECASE)
_FACES = re.compile(r"\d{1,9}([ ,+]+\d{1,9})*")


class Answer(Struct, frozen=True, omit_defaults=True):
    """One of: the faces thrown, the result less its flat bonus, or a word."""

    faces: tuple[int, ...] = ()
    natural: int | None = None
    word: str = ""
    partial: bool = False
    """More faces are still to come."""
    dice: str = ""
    """What a typed result or verdict was for. Unlike faces, it says nothing of another roll."""


class Question(Struct, frozen=True, kw_only=True):
    kind: Literal["roll", "decision", "number"]
    who: str
    seat: str
    """Who answers: the pilot, when a vehicle rolls."""
    why: str
    rule: str
    spans: tuple[Span, ...]
    options: tuple[str, ...] = ()
    """A decision's words; for a roll, the words that may be typed in place of its faces."""
    default: str = ""
    about: str = ""
    sides: int = 0
    count: int = 0
    """How many dice of `sides` to throw now."""
    counts: str = "total"
    """What a roll's result is called."""
    house: tuple[str, ...] = ()
    """Our own defaults that it rests on."""

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


class Seating(Struct):
    """How each seat likes to play. Undo leaves it alone."""

    physical: list[str] = []
    """Seats that throw real dice."""
    standing: dict[str, dict[str, str]] = {}
    """For each seat, its standing answer to a decision, by the decision's folded `why`."""
    auto: list[str] = []
    """Sides that play themselves."""

    def also_for(self, seat: str, new_name: str) -> None:
        """Carry a seat's habits to its new name. The old name keeps them, in case of an undo."""
        self.physical += [new_name] * (seat in self.physical)
        self.standing[new_name] = dict(self.standing.get(seat, {}))

    def standing_answer(self, seat: str, why: str, options: Sequence[str]) -> str:
        word = fold(self.standing.get(seat, {}).get(fold(why), "ask"))
        return next((option for option in options if fold(option) == word), "")


def is_skip(typed: str) -> bool:
    """Whether the answer leaves the roll or the decision to Motorpool."""
    return fold(typed) in ("", "_", "roll", "default")


def is_dice(typed: str) -> bool:
    return bool(_FACES.fullmatch(typed) or _RESULT.fullmatch(typed))


def read_roll(
    typed: str, dice: Dice, what: str, known: Sequence[int], words: Collection[str], by_gm: bool
) -> Answer:
    """A roll as typed: faces to follow those `known`, a result, or one of `words`."""
    if _FACES.fullmatch(typed):
        faces = (*known, *map(int, re.findall(r"\d+", typed)))
        if len(faces) < dice.count:
            raise InputError(
                f"{what} takes {dice.count} faces, not {len(faces)}. "
                f"To give the result, type '{dice.counts} N'."
            )
        return Answer(faces)
    if match := _RESULT.fullmatch(typed):
        result, values = int(match[2]), dice.distribution.values
        if not (by_gm and fold(match[1]) == "set") and not values[0] <= result <= values[-1]:
            raise InputError(f"{what} is {dice}, which cannot give {result}.")
        return Answer(natural=result - dice.bonus)
    for word in words:
        if fold(word) == fold(typed):
            return Answer(word=word)
    forms = " or ".join(["its faces", f"'{dice.counts} N'", *map(repr, words)])
    raise AnswerError(f"{what} is {dice}: give {forms}, not '{typed}'.", typed)


def meant(typed: str, options: Sequence[str]) -> list[str]:
    """The option that was typed in full, or else those that begin so."""
    found = [option for option in options if fold(option) == fold(typed)]
    return found or [option for option in options if fold(option).startswith(fold(typed))]


def read_word(typed: str, options: Sequence[str], why: str) -> str:
    found = meant(typed, options) or meant("yes", options) * (fold(typed) == fold(why))
    if len(found) != 1:
        raise AnswerError(f"'{typed}' is not an answer to '{why}'.{suggest(typed, options)}", typed)
    return found[0]


def read_number(typed: str, low: int, high: int, why: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,9}", typed) or not low <= int(typed) <= high:
        raise InputError(f"The {why} is a number from {low} to {high}, not '{typed}'.")
    return int(typed)
