"""What every kind of roll provides: a throw from faces, and its distribution."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property

from motorpool.dice.distribution import Distribution

Faces = Callable[[int], int]
"""Gives the next face of a die with that many sides."""

_CACHED = ("distribution", "plus")


class Dice(ABC):
    """One kind of roll. Immutable, and made through cached factories so that equal rolls are
    one object and share their distribution."""

    sides: int
    """Sides of the die thrown first."""
    count: int
    """Dice thrown at first, before any are added."""
    bonus: int = 0
    """The flat part of the result. The result less this is the natural roll."""
    counts: str = "total"
    """What the result is called: `total`, or `successes` for a pool."""

    @abstractmethod
    def __str__(self) -> str:
        """The roll as a player would write it, such as `d20+8`."""

    def public(self) -> "Dice":
        """The roll as its roller knows it, without any secret of another side's."""
        return self

    @abstractmethod
    def throw(self, face: Faces) -> int:
        """The result, drawing faces in the order that a player would read them out."""

    def against(self, needed: int) -> str:
        """How a check that needs this result is said."""
        return f"against DC {needed}" if self.counts == "total" else f"needing {needed}"

    @abstractmethod
    def _distribution(self) -> Distribution: ...

    @abstractmethod
    def _plus(self, modifier: int) -> "Dice": ...

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __getstate__(self) -> dict[str, object]:
        """What is cached is worked out again, not sent to another process."""
        return {key: kept for key, kept in vars(self).items() if key not in _CACHED}

    @cached_property
    def distribution(self) -> Distribution:
        return self._distribution()

    @cached_property
    def plus(self) -> "Modified":
        """`dice.plus[2]` is this roll at +2: a higher sum, or two more dice in a pool."""
        return Modified(self._plus)


class Modified(dict[int, Dice]):
    """A roll under each modifier, made on first use. A dict, because simulation lives here."""

    def __init__(self, make: Callable[[int], Dice]) -> None:
        self._make = make

    def __missing__(self, modifier: int) -> Dice:
        dice = self[modifier] = self._make(modifier)
        return dice
