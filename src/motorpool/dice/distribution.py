"""The chance of each result of a roll, and the ways in which such chances combine."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, compress
from math import expm1, fsum, inf, log1p
from operator import add, mul

from motorpool.dice.limits import MAX_OUTCOMES, MAX_PAIRS
from motorpool.errors import InputError

# Up to here, plain Python is done long before NumPy could be imported.
_FEW_PAIRS = 20_000


def check_size(outcomes: float, limit: int = MAX_OUTCOMES) -> None:
    """Refuse odds that would take too long, before the work starts."""
    if outcomes > limit:
        raise InputError(
            "This roll has too many possible results to work out its odds. "
            "Use fewer dice, or dice with fewer sides."
        )


class Distribution:
    """Whole-number results and their chances. Treat it as immutable: rolls share it."""

    values: Sequence[int]
    """Each result that has a chance above 0, ascending."""
    chances: Sequence[float]
    cumulative: Sequence[float]
    """Ends at exactly 1, so `values[bisect(cumulative, random())]` draws a result."""

    def __init__(self, values: Iterable[int], chances: Sequence[float]) -> None:
        """From ascending values and chances that sum to 1. `of` takes them in any form."""
        self.values = tuple(compress(values, chances))
        self.chances = tuple(filter(None, chances))
        check_size(len(self.values))
        running = list(accumulate(self.chances))
        # Rounding may pass 1 early, or never reach it.
        full = min(bisect_right(running, 1.0), len(running) - 1)
        self.cumulative = (*running[:full], *[1.0] * (len(running) - full))

    @classmethod
    def of(cls, chances: Mapping[int, float]) -> "Distribution":
        """From `{result: chance}`. Weights do as well: they are scaled to sum to 1."""
        whole = fsum(chances.values())
        if not 0 < whole < inf or min(chances.values()) < 0:
            raise ValueError("Chances must be finite, at least 0, and not all 0.")
        values = sorted(chances)
        return cls(values, [chances[value] / whole for value in values])

    @classmethod
    def certain(cls, value: int) -> "Distribution":
        return cls((value,), (1.0,))

    @classmethod
    def mix(cls, cases: Iterable[tuple[float, "Distribution"]]) -> "Distribution":
        """One of several rolls, each given with the chance that it is the one made."""
        found: dict[int, float] = defaultdict(float)
        for weight, case in cases:
            for value, chance in case.pmf.items():
                found[value] += weight * chance
        return cls.of(found)

    def __repr__(self) -> str:
        return f"<Distribution {self.values[0]} to {self.values[-1]}, mean {self.mean:.6g}>"

    @cached_property
    def pmf(self) -> dict[int, float]:
        return dict(zip(self.values, self.chances, strict=True))

    @cached_property
    def mean(self) -> float:
        return fsum(map(mul, self.values, self.chances))

    def at_least(self, value: int) -> float:
        return self._sum(self.chances[bisect_left(self.values, value) :])

    def at_most(self, value: int) -> float:
        return self._sum(self.chances[: bisect_right(self.values, value)])

    def _sum(self, part: Sequence[float]) -> float:
        return 1.0 if len(part) == len(self.chances) else min(1.0, fsum(part))

    def map(self, change: Callable[[int], int]) -> "Distribution":
        """The distribution of `change(result)`."""
        found: dict[int, float] = defaultdict(float)
        for value, chance in zip(self.values, self.chances, strict=True):
            found[change(value)] += chance
        return Distribution.of(found)

    def shifted(self, amount: int) -> "Distribution":
        """This roll plus a flat amount."""
        if not amount:
            return self
        return Distribution([value + amount for value in self.values], self.chances)

    def combine(self, other: "Distribution", join: Callable[[int, int], int]) -> "Distribution":
        """The distribution of `join(this result, other result)`, for independent rolls."""
        check_size(len(self.values) * len(other.values), MAX_PAIRS)
        found: dict[int, float] = defaultdict(float)
        others = other.pmf.items()
        for value, chance in self.pmf.items():
            for other_value, other_chance in others:
                found[join(value, other_value)] += chance * other_chance
        return Distribution.of(found)

    def plus(self, other: "Distribution") -> "Distribution":
        """The sum of two independent rolls."""
        low, high = self.values[0] + other.values[0], self.values[-1] + other.values[-1]
        if len(self.values) * len(other.values) <= _FEW_PAIRS or high - low >= MAX_OUTCOMES:
            return self.combine(other, add)
        import numpy as np

        chances = np.convolve(self._gapless(), other._gapless())
        return Distribution(range(low, high + 1), chances.tolist())

    def _gapless(self) -> list[float]:
        return [self.pmf.get(value, 0.0) for value in range(self.values[0], self.values[-1] + 1)]

    def __neg__(self) -> "Distribution":
        return Distribution([-value for value in reversed(self.values)], self.chances[::-1])

    def minus(self, other: "Distribution") -> "Distribution":
        """The difference of two independent rolls: the margin of an opposed roll."""
        return self.plus(-other)

    def repeated(self, times: int) -> "Distribution":
        """The sum of this many independent rolls."""
        if times <= 1:
            return self if times == 1 else Distribution.certain(0)
        half = self.repeated(times // 2)
        return half.plus(half).plus(self) if times % 2 else half.plus(half)

    def lowest(self, times: int) -> "Distribution":
        """The lowest of this many independent rolls."""
        return -(-self).highest(times)

    def highest(self, times: int) -> "Distribution":
        """The highest of this many independent rolls."""
        # With F the chance of at most this value, F^n - (F - p)^n, written to keep rare results.
        return Distribution(
            self.values,
            [
                at_most**times * _any_of(times, chance / at_most)
                for chance, at_most in zip(self.chances, self.cumulative, strict=True)
            ],
        )


def _any_of(tries: int, chance: float) -> float:
    """The chance of at least one hit."""
    return 1.0 if chance >= 1 else -expm1(tries * log1p(-chance))
