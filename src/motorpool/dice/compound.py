"""Rolls made of other rolls by arithmetic, such as `1d8+2d6-1` and `2*(4d4)`."""

from abc import abstractmethod
from collections import deque
from collections.abc import Callable
from functools import reduce
from operator import floordiv, mul
from typing import Any

from motorpool.dice.base import Dice, Faces
from motorpool.dice.distribution import Distribution
from motorpool.dice.kinds import Total, shared, signed, total
from motorpool.errors import InputError

Terms = tuple[tuple[int, Dice], ...]
"""Rolls, each with its sign: 1 or -1."""

_OPERATIONS: dict[str, Callable[[int, int], int]] = {"*": mul, "/": floordiv}


class Compound(Dice):
    """A roll in parts, which are thrown from left to right, with added dice last."""

    parts: tuple[Dice, ...]

    @abstractmethod
    def join(self, results: list[int]) -> int:
        """The result, from those of the parts."""

    def throw(self, face: Faces) -> int:
        return _begin(self, face)()


def _begin(dice: Dice, face: Faces) -> Callable[[], int]:
    """Throw the first dice of a roll. What is returned throws its added dice, for the result."""
    if isinstance(dice, Compound):
        parts = [_begin(part, face) for part in dice.parts]
        return lambda: dice.join([finish() for finish in parts])
    if isinstance(dice, Total) and dice.keep < dice.count:
        # Which die an added face belongs to matters here, so each is finished in turn.
        result = dice.throw(face)
        return lambda: result
    first = deque(face(dice.sides) for _ in range(dice.count))
    return lambda: dice.throw(lambda sides: first.popleft() if first else face(sides))


class Sum(Compound):
    """Rolls added and subtracted, and a flat bonus. Made by `add`."""

    def __init__(self, terms: Terms, bonus: int) -> None:
        self.terms = terms
        self.parts = tuple(dice for _, dice in terms)
        self.bonus = bonus
        self.count = sum(dice.count for dice in self.parts)
        sign, first = terms[0]
        self.sides = first.sides
        if len(terms) == 1 and sign > 0:
            self.counts = first.counts

    def __reduce__(self) -> tuple[Any, ...]:
        return shared, (Sum, self.terms, self.bonus)

    def __str__(self) -> str:
        text = "".join(f"{'+' if sign > 0 else '-'}{_term(sign, d)}" for sign, d in self.terms)
        return text.removeprefix("+") + signed(self.bonus)

    def join(self, results: list[int]) -> int:
        signs = [sign for sign, _ in self.terms]
        return sum(map(mul, signs, results), self.bonus)

    def _distribution(self) -> Distribution:
        parts = (dice.distribution if sign > 0 else -dice.distribution for sign, dice in self.terms)
        return reduce(Distribution.plus, parts).shifted(self.bonus)

    def _plus(self, modifier: int) -> Dice:
        if self.counts == "successes":
            # A pool with free successes is still a pool: a modifier changes its dice.
            return shared(Sum, ((1, self.parts[0].plus[modifier]),), self.bonus)
        return _sum(self.terms, self.bonus + modifier)


class Product(Compound):
    """One roll times another, or divided by a number and rounded down. Made by `scale`."""

    def __init__(self, left: Dice, symbol: str, right: Dice) -> None:
        self.left = left
        self.symbol = symbol
        self.right = right
        self.parts = (left, right)
        self.count = left.count + right.count
        self.sides = (left if left.count else right).sides

    def __reduce__(self) -> tuple[Any, ...]:
        return shared, (Product, self.left, self.symbol, self.right)

    def __str__(self) -> str:
        left = str(self.left) if isinstance(self.left, Product) else _factor(self.left)
        return f"{left}{self.symbol}{_factor(self.right)}"

    def join(self, results: list[int]) -> int:
        return _OPERATIONS[self.symbol](*results)

    def _distribution(self) -> Distribution:
        return self.left.distribution.combine(self.right.distribution, _OPERATIONS[self.symbol])

    def _plus(self, modifier: int) -> Dice:
        return _sum(((1, self),), modifier)


def _term(sign: int, dice: Dice) -> str:
    # A leading minus binds first, and -7/2 does not round as -(7/2) does.
    return f"({dice})" if sign < 0 and isinstance(dice, Product) else str(dice)


def _factor(dice: Dice) -> str:
    return str(dice) if is_number(dice) and dice.bonus >= 0 else f"({dice})"


def number(value: int) -> Total:
    """A flat number, as a roll of no dice."""
    return total(0, 1, value)


def is_number(dice: Dice) -> bool:
    return isinstance(dice, Total) and not dice.count


def _terms(dice: Dice, sign: int) -> Terms:
    """What is rolled in `dice`, without its bonus."""
    if isinstance(dice, Sum):
        return tuple((sign * inner, part) for inner, part in dice.terms)
    if is_number(dice):
        return ()
    return ((sign, dice.plus[-dice.bonus] if dice.bonus else dice),)


def _sum(terms: Terms, bonus: int) -> Dice:
    match terms:
        case []:
            return number(bonus)
        case [(1, dice)] if not bonus:
            return dice
        case [(1, Total() as dice)]:
            return dice.plus[bonus]
    return shared(Sum, terms, bonus)


def add(left: Dice, right: Dice, sign: int = 1) -> Dice:
    """`left` plus `right`, or minus it when `sign` is -1."""
    return _sum(_terms(left, 1) + _terms(right, sign), left.bonus + sign * right.bonus)


def scale(left: Dice, symbol: str, right: Dice) -> Dice:
    """`left` times (`*`) `right`, or divided (`/`) by it and rounded down."""
    if symbol == "/" and not (is_number(right) and right.bonus):
        raise InputError(f"A roll can be divided only by a number other than 0, not by {right}.")
    if is_number(left) and is_number(right):
        return number(_OPERATIONS[symbol](left.bonus, right.bonus))
    return shared(Product, left, symbol, right)
