"""Reads one group of like dice with its options, such as `4d6kh3` or `7d10x>=9cs>=8`."""

import re

from motorpool.dice.base import Dice
from motorpool.dice.kinds import pool, total
from motorpool.dice.limits import MAX_NUMBER
from motorpool.errors import AmbiguousError, InputError

_NUMBER = r"(?: *[0-9]+)"
_TEST = rf"(?:[<>]=?|=){_NUMBER}"
# A run of ! must split in only one way, or a failed match takes exponential time.
_OPTION = rf" *(?:(?:k[hl]?|d[hl]|!!|!(?!!)|x|cs){_NUMBER}?|{_TEST})"
_DICE = r"(?:[0-9]+ *)?d *(?:[0-9]+|%)"
_BOT = r"[0-9]+ *a *[0-9]+"

GROUP = rf"{_BOT}|{_DICE}(?:{_OPTION})*"
"""What a group looks like, in lower case."""

_BOT_PARTS = re.compile(r"(\d+)a(\d+)")
_HEAD = re.compile(f"({_DICE})")
_OPTION_PARTS = re.compile(r"(k[hl]?|d[hl]|!!?|x|cs|(?=[>=]))(>=|=|)(\d*)")
_ABOVE = re.compile(r">(\d+)")

_Test = tuple[str, int]
"""A comparison and its number: `(">=", 8)`. The comparison is empty for a bare number."""


def read_number(digits: str) -> int:
    if int(digits) > MAX_NUMBER:
        raise InputError(f"{digits} is too large: numbers in a roll go up to {MAX_NUMBER:,}.")
    return int(digits)


def read_group(text: str) -> Dice:
    """The roll for text that matches `GROUP`."""
    text = text.replace(" ", "")
    if bot := _BOT_PARTS.fullmatch(text):
        count, again = map(read_number, bot.groups())
        if again > 11:
            raise InputError(f"In '{text}', a d10 cannot show {again}. Write a11 to add no dice.")
        return pool(count, 10, 8, again)
    return _Group(text).dice()


class _Group:
    def __init__(self, text: str) -> None:
        self.text = text
        _, self.head, options = _HEAD.split(text, maxsplit=1)
        count, sides = self.head.split("d")
        self.count = read_number(count or "1")
        self.sides = 100 if sides == "%" else read_number(sides)
        self._refuse_unclear_comparisons()

        self.options: dict[str, tuple[str, _Test | None]] = {}
        for name, comparison, digits in _OPTION_PARTS.findall(options):
            if name[:1] in ("k", "d") and comparison:
                raise self._error("dice can be kept or counted as successes, not both")
            kind = "count" if name in ("cs", "") else "keep" if name[0] in "kd" else "explode"
            if kind in self.options:
                raise self._error(f"it says twice which dice to {kind}")
            self.options[kind] = name, (comparison, read_number(digits)) if digits else None

    def _error(self, reason: str) -> InputError:
        return InputError(f"Cannot roll '{self.text}': {reason}.")

    def _refuse_unclear_comparisons(self) -> None:
        if "<" in self.text:
            raise self._error("only faces at or above a number can be counted, as in 7d10>=8")
        if above := _ABOVE.search(self.text):
            low = int(above[1])
            inclusive = _ABOVE.sub(r">=\1", self.text)
            strict = _ABOVE.sub(lambda found: f">={int(found[1]) + 1}", self.text)
            raise AmbiguousError(
                f"'>{low}' means {low} or more in some tools and {low + 1} or more in others. "
                f"Write {inclusive} or {strict}."
            )

    def dice(self) -> Dice:
        match self.options:
            case {"count": _}:
                return self._pool()
            case {"explode": ("!", (">=", _) as test)}:
                # With no other target, the number after `!` is the target: 7d10!>=8.
                self.options |= {"explode": ("!", None), "count": ("", test)}
                return self._pool()
        return self._total()

    def _from_face(self, name: str, test: _Test | None) -> int:
        """The lowest face that passes `test`. A bare number is one face, so it must be the top."""
        if test is None:
            return self.sides
        comparison, face = test
        if comparison != ">=" and face < self.sides:
            raise self._error(f"for faces of {face} or more, write {name}>={face}")
        return face

    def _again(self) -> int | None:
        if "explode" not in self.options:
            return None
        name, test = self.options["explode"]
        again = self._from_face("x" if name == "!" else name, test)
        if again > self.sides:
            raise self._error(f"a d{self.sides} cannot show {again}")
        return again

    def _pool(self) -> Dice:
        if "keep" in self.options:
            raise self._error("dice can be kept or counted as successes, not both")
        if "!!" in self.text:
            raise self._error("a pool counts each added die by itself, so write ! for !!")
        name, test = self.options["count"]
        if test is None:
            raise self._error("cs needs a target, as in 7d10cs>=8")
        return pool(self.count, self.sides, self._from_face(name, test), self._again())

    def _total(self) -> Dice:
        name, test = self.options.get("explode", ("", None))
        if name == "x" and test and not test[0]:
            raise AmbiguousError(
                f"In '{self.text}', x could multiply or explode. Write {self.head}*{test[1]} to "
                f"multiply, or {self.head}! to add a die on each {self.sides}."
            )
        if name == "!!" and test and test[0] == ">=":
            raise self._error("a pool counts each added die by itself, so write ! for !!")
        if self._again() not in (None, self.sides):
            raise self._error("a sum explodes only on its top face; for a pool, add cs>=N")
        if "keep" not in self.options:
            return total(self.count, self.sides, explode=bool(name))

        how, amount = self.options["keep"]
        keep = amount[1] if amount else 1
        if how[0] == "d":
            if keep >= self.count:
                raise self._error("it drops every die")
            keep = self.count - keep
        lowest = how in ("kl", "dh")
        if name in ("!", "x"):
            raise AmbiguousError(
                f"In '{self.text}', tools differ on whether an added die is kept by itself. Write "
                f"{self.head}!!{'kl' if lowest else 'kh'}{keep} to add it to the die that exploded."
            )
        if lowest:
            return total(self.count, self.sides, lowest=keep, explode=bool(name))
        return total(self.count, self.sides, highest=keep, explode=bool(name))
