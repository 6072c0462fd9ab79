"""Distributions of many like dice, found without adding the dice one at a time."""

from math import comb

from motorpool.dice.distribution import Distribution, check_size
from motorpool.dice.limits import MAX_KEEP_WORK, TAIL


def sum_of(count: int, sides: int) -> Distribution:
    """The sum of plain dice."""
    size = count * (sides - 1) + 1
    check_size(size)
    # The ways to roll k above the least are the coefficients of ((1 - x^sides) / (1 - x))^count.
    # Its derivative gives each from three earlier ones, in whole numbers and so without error.
    ways = [0] * sides + [1]
    for k in range(1, (size + 1) // 2):
        ways.append(
            (
                (count + k - 1) * ways[-1]
                + (k - sides - count * sides) * ways[k]
                + (size + sides - k) * ways[k - 1]
            )
            // k
        )
    rolls = sides**count
    rising = [way / rolls for way in ways[sides:]]
    return Distribution(range(count, count + size), rising + rising[: size // 2][::-1])


def hits(tries: int, chance: float) -> Distribution:
    """How many of the tries hit: the binomial distribution."""
    return Distribution(range(tries + 1), _binomial(tries, chance, tries + 1))


def _binomial(tries: int, chance: float, terms: int) -> list[float]:
    return [comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(terms)]


def repeats(count: int, chance: float) -> Distribution:
    """How often `count` dice go again in all, when each throw has this chance to: the negative
    binomial distribution, less its tail."""
    if not count or not chance:
        return Distribution.certain(0)
    # Work outwards from the likeliest number, since the chance of none can underflow.
    peak = int((count - 1) * chance / (1 - chance))
    check_size(peak)
    weights = {peak: 1.0}
    for k in range(peak, 0, -1):
        weights[k - 1] = weights[k] * k / (chance * (count + k - 1))
    k = peak
    while True:
        ratio = chance * (count + k) / (k + 1)
        # The ratio only falls from here, so a geometric series bounds all that is left.
        if weights[k] * ratio < TAIL * (1 - ratio):
            return Distribution.of(weights)
        weights[k + 1] = weights[k] * ratio
        k += 1
        check_size(k)


def exploding_sum(count: int, sides: int) -> Distribution:
    """The sum of dice that go again on their top face: each ends on one lower face."""
    tops = repeats(count, 1 / sides)
    check_size(tops.values[-1] * sides + count * (sides - 2))
    return sum_of(count, sides - 1).plus(tops.map(lambda times: times * sides))


def keep_highest(die: Distribution, count: int, keep: int) -> Distribution:
    """The sum of the highest `keep` among `count` rolls of `die`."""
    if keep == 1:
        return die.highest(count)
    least = die.values[0]
    size = keep * (die.values[-1] - least) + 1
    check_size(size)
    check_size(len(die.values) * keep**2, MAX_KEEP_WORK)
    import numpy as np

    # Go down the faces, deciding how many of the dice still unplaced show each. sums[n] holds the
    # chance of each sum with n dice placed; once `keep` are, the others do not matter.
    sums = np.zeros((keep + 1, size))
    sums[0, 0] = 1.0
    faces = list(zip(die.values, die.chances, die.cumulative, strict=True))
    for value, chance, at_most in reversed(faces):
        for placed in reversed(range(keep)):
            showing = _binomial(count - placed, min(1.0, chance / at_most), keep - placed)
            showing.append(max(0.0, 1 - sum(showing)))
            for more in range(1, len(showing)):
                gain = more * (value - least)
                sums[placed + more, gain:] += showing[more] * sums[placed, : size - gain]
            sums[placed] *= showing[0]
    return Distribution(range(keep * least, keep * least + size), sums[keep].tolist())
