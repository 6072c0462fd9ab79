"""Rolls an expression, with our own dice or with faces typed from physical ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from motorpool.dice.base import Dice
from motorpool.dice.faces import read_face
from motorpool.dice.notation import parse
from motorpool.dice.words import meaning
from motorpool.errors import InputError
from motorpool.text import plain


@dataclass(frozen=True)
class Rolled:
    meaning: str
    faces: list[int]
    """In the order thrown, dropped dice included."""
    result: int


def roll(text: str, faces: str | Sequence[int] | None = None, seed: int | None = None) -> Rolled:
    """Roll `text`. `faces`, as `"10 8 3"` or a list, must be exactly the dice that it takes."""
    dice = parse(text)
    typed = _read_faces(faces) if isinstance(faces, str) else faces
    generator = Random(seed)
    thrown: list[int] = []

    def face(sides: int) -> int:
        if typed is None:
            thrown.append(generator.randint(1, sides))
        elif len(thrown) < len(typed):
            thrown.append(read_face(typed[len(thrown)], sides))
        else:
            raise _too_few(dice, len(typed), sides)
        return thrown[-1]

    result = dice.throw(face)
    if typed is not None and (spare := typed[len(thrown) :]):
        shown = " ".join(map(str, spare[:10])) + (" ..." if len(spare) > 10 else "")
        raise InputError(f"{dice} took {_faces(len(thrown))}. Left over: {shown}.")
    return Rolled(meaning(dice), thrown, result)


def _read_faces(text: str) -> list[int]:
    words = re.findall(r"[^\s,;、]+", plain(text))
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,9}", word):
            raise InputError(f"{word[:20]!r} is not a face. Give whole numbers, as in '10 8 3'.")
    return [int(word) for word in words]


def _faces(count: int) -> str:
    return "1 face" if count == 1 else f"{count} faces"


def _too_few(dice: Dice, given: int, sides: int) -> InputError:
    if given < dice.count:
        return InputError(f"{dice} needs {_faces(dice.count)}, but got {given}.")
    where = "straight after the face that added it" if "!!" in str(dice) else "last"
    return InputError(f"{dice} added a die. Roll one more d{sides} and give its face {where}.")
