"""What every answer is made of: chances that say how sure they are, and the house rules used."""

from collections.abc import Iterable
from math import sqrt

from msgspec import Struct

from motorpool.engine.ruleset import AnyRuleset, Rule

_Z = 1.959963984540054
"""Standard deviations to each side of a 95% interval."""


class Chance(Struct, frozen=True):
    """A probability. An estimate has a 95% interval; an exact one has `low == p == high`."""

    p: float
    low: float
    high: float
    exact: bool

    def __str__(self) -> str:
        return percent(self.p) if self.exact else f"about {percent(self.p)}"


def exactly(p: float) -> Chance:
    p = min(1.0, max(0.0, p))
    p = 1.0 if p > 1 - 1e-14 else p
    return Chance(p, p, p, exact=True)


def estimated(p: float, samples: int) -> Chance:
    """A share of so many samples, with its Wilson interval."""
    p, pull = min(1.0, max(0.0, p)), _Z * _Z / samples
    centre = (p + pull / 2) / (1 + pull)
    half = sqrt(pull * (p * (1 - p) + pull / 4)) / (1 + pull)
    return Chance(p, max(0.0, min(p, centre - half)), min(1.0, max(p, centre + half)), exact=False)


def percent(p: float, places: int = 0) -> str:
    """Such as `55%`. What is merely near 0% or 100% is never rounded to it."""
    least = 10.0**-places
    if 0 < 100 * p < least:
        return f"<{least:.{places}f}%"
    if 100 - least < 100 * p < 100 - 1e-9:
        return f">{100 - least:.{places}f}%"
    return f"{100 * p:.{places}f}%"


def house_rules(rules: AnyRuleset, cited: Iterable[str]) -> tuple[Rule, ...]:
    """Our own defaults among the rules that a referee was told of."""
    ids = sorted({word for text in cited for word in text.split()})
    return tuple(rules.catalogue[one] for one in rules.house_among(ids))
