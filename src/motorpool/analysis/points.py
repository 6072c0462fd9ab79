"""Stand-ins for random numbers, which cover an action's rolls more evenly than chance would."""

from collections import defaultdict
from math import sqrt
from random import Random

_STEPS = (sqrt(2) % 1, sqrt(3) % 1)
_SLICES = 16


class Points:
    """The same every time, so that a preview is. The first two rolls of the samples lie on a
    lattice. Later ones would fall into step on it, so each takes every slice of the unit interval
    in turn, in an order of its own."""

    def __init__(self) -> None:
        self._random = Random(0)
        self._left: dict[int, list[float]] = defaultdict(list)

    def at(self, sample: int, roll: int) -> float:
        """The point for one roll of one sample, both counted from 0."""
        if roll < len(_STEPS):
            return (0.5 + sample * _STEPS[roll]) % 1
        if not (left := self._left[roll]):
            left += [(i + self._random.random()) / _SLICES % 1 for i in range(_SLICES)]
            self._random.shuffle(left)
        return left.pop()
