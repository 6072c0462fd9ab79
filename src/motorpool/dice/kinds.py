"""The two kinds of roll that games share: a sum, and a pool that counts successes."""

from functools import lru_cache
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from motorpool.dice import formulas
from motorpool.dice.base import Dice, Faces
from motorpool.dice.distribution import Distribution
from motorpool.dice.limits import MAX_DEPTH, MAX_DICE, MAX_SIDES, MAX_THROWN
from motorpool.errors import InputError

Kind = TypeVar("Kind", bound=Dice)

_in_use: WeakValueDictionary[tuple[object, ...], Dice] = WeakValueDictionary()


def shared(kind: type[Kind], *fields: object) -> Kind:
    """`kind(*fields)`, or the equal roll that is already in use."""
    dice = _in_use.get((kind, *fields))
    if dice is None:
        dice = _in_use[kind, *fields] = kind(*fields)
    return cast(Kind, dice)


def open_ended(face: Faces, sides: int) -> int:
    """Throw one die, and again for as long as it shows its top face; the sum."""
    result = last = face(sides)
    while last == sides:
        last = face(sides)
        result += last
    return result


def signed(bonus: int) -> str:
    """A bonus as it is written after dice: `+2`, `-1`, or nothing."""
    return f"{bonus:+}" if bonus else ""


def _check(count: int, sides: int, again: int | None) -> None:
    """Refuse dice past the limits. Faces from `again` up add a die, with no end set."""
    if not 0 <= count <= MAX_DICE:
        raise InputError(f"A roll takes 0 to {MAX_DICE:,} dice, not {count:,}.")
    if not 1 <= sides <= MAX_SIDES:
        raise InputError(f"A die has 1 to {MAX_SIDES:,} sides, not {sides:,}.")
    if again is None:
        return
    if again <= 1:
        raise InputError(f"Every face of the d{sides} would add a die, so the roll never ends.")
    if count * sides > MAX_THROWN * (again - 1):
        raise InputError(f"So many faces add a die that this would take over {MAX_THROWN:,} dice.")


class Total(Dice):
    """A sum of like dice. Made by `total`."""

    def __init__(
        self, count: int, sides: int, bonus: int, keep: int, lowest: bool, explode: bool
    ) -> None:
        _check(count, sides, sides if explode else None)
        self.count = count
        self.sides = sides
        self.bonus = bonus
        self.keep = keep
        self.lowest = lowest
        self.explode = explode

    def _fields(self, bonus: int) -> tuple[object, ...]:
        return self.count, self.sides, bonus, self.keep, self.lowest, self.explode

    def __reduce__(self) -> tuple[Any, ...]:
        return shared, (Total, *self._fields(self.bonus))

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        text = "d20" if (self.count, self.sides) == (1, 20) else f"{self.count}d{self.sides}"
        if self.keep < self.count:
            text += f"{'!!' * self.explode}{'kl' if self.lowest else 'kh'}{self.keep}"
        elif self.explode:
            text += "!"
        return text + signed(self.bonus)

    def throw(self, face: Faces) -> int:
        if self.explode:
            dice = [open_ended(face, self.sides) for _ in range(self.count)]
        else:
            dice = [face(self.sides) for _ in range(self.count)]
        return sum(sorted(dice, reverse=not self.lowest)[: self.keep]) + self.bonus

    def _distribution(self) -> Distribution:
        if self.bonus:
            return self.plus[-self.bonus].distribution.shifted(self.bonus)
        summed = formulas.exploding_sum if self.explode else formulas.sum_of
        if self.keep == self.count:
            return summed(self.count, self.sides)
        die = summed(1, self.sides)
        if self.lowest:
            return -formulas.keep_highest(-die, self.count, self.keep)
        return formulas.keep_highest(die, self.count, self.keep)

    def _plus(self, modifier: int) -> "Total":
        return shared(Total, *self._fields(self.bonus + modifier))


class Pool(Dice):
    """Like dice, of which those that reach a target are counted. Made by `pool`."""

    counts = "successes"

    def __init__(
        self, count: int, sides: int, target: int, again: int | None, depth: int | None
    ) -> None:
        _check(count, sides, again if depth is None else None)
        if depth is not None and not 0 <= depth <= MAX_DEPTH:
            raise InputError(f"Added dice go 0 to {MAX_DEPTH} deep, not {depth:,}.")
        self.count = count
        self.sides = sides
        self.target = target
        self.again = again
        self.depth = depth

    def __reduce__(self) -> tuple[Any, ...]:
        return pool, (self.count, self.sides, self.target, self.again, self.depth)

    def __str__(self) -> str:
        dice = f"{self.count}d{self.sides}"
        if self.again is None:
            return f"{dice}>={self.target}"
        added = "!" if self.again == self.sides else f"x>={self.again}cs"
        depth = "" if self.depth is None else f" (depth {self.depth})"
        return f"{dice}{added}>={self.target}{depth}"

    def throw(self, face: Faces) -> int:
        successes = generation = 0
        due = self.count
        while due:
            faces = [face(self.sides) for _ in range(due)]
            successes += sum(shown >= self.target for shown in faces)
            if self.again is None or generation == self.depth:
                break
            due = sum(shown >= self.again for shown in faces)
            generation += 1
        return successes

    def _split(self, first: int, last: int) -> tuple[int, int]:
        """How many of the faces from `first` to `last` fail, and how many succeed."""
        faces = range(max(1, first), last + 1)
        failing = len(range(faces.start, min(self.target, faces.stop)))
        return failing, len(faces) - failing

    def _distribution(self) -> Distribution:
        plain = self._split(1, self.sides)[1] / self.sides
        if self.again is None:
            return formulas.hits(self.count, plain)
        last_miss, last_hit = self._split(1, self.again - 1)
        more_miss, more_hit = self._split(self.again, self.sides)
        if self.depth is None:
            # Each die and its added dice end on exactly one face that adds none. The successes
            # before that face are independent of whether it is one.
            last = formulas.hits(self.count, last_hit / (last_miss + last_hit))
            return last.plus(formulas.repeats(self.count, more_hit / (self.sides - more_miss)))
        none, one = Distribution.certain(0), Distribution.certain(1)
        die = formulas.hits(1, plain)
        for _ in range(self.depth):
            die = Distribution.mix(
                [(last_miss, none), (last_hit, one), (more_miss, die), (more_hit, die.shifted(1))]
            )
        return die.repeated(self.count)

    def _plus(self, modifier: int) -> "Pool":
        return pool(max(0, self.count + modifier), self.sides, self.target, self.again, self.depth)


@lru_cache(maxsize=4096)
def total(
    count: int,
    sides: int,
    bonus: int = 0,
    *,
    highest: int | None = None,
    lowest: int | None = None,
    explode: bool = False,
) -> Total:
    """The sum of `count` dice, or of the `highest` or `lowest` so many of them, plus `bonus`.

    With `explode`, each die is open-ended: it is finished before the next is thrown, and is kept
    or dropped as one.
    """
    if highest is not None and lowest is not None:
        raise InputError("A roll keeps its highest dice or its lowest, not both.")
    keep = lowest if highest is None else highest
    if keep is None:
        keep = count
    elif not 1 <= keep <= count:
        raise InputError(f"Cannot keep {keep:,} of {count:,} dice.")
    return shared(Total, count, sides, bonus, keep, lowest is not None and keep < count, explode)


@lru_cache(maxsize=4096)
def pool(
    count: int, sides: int, target: int, again: int | None = None, depth: int | None = None
) -> Pool:
    """How many of `count` dice show `target` or more.

    A face of `again` or more adds a die, thrown after the others. Added dice add more in turn,
    without end or for `depth` generations in all.
    """
    if again is None or again > sides or depth == 0:
        again = depth = None
    return shared(Pool, count, sides, target, again, depth)


D20 = total(1, 20)
