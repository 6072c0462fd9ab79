"""Distributions against icepool, and thrown faces against the distributions."""

from collections import Counter
from itertools import product
from math import sqrt
from random import Random

import icepool
import pytest
from icepool import d

from motorpool.dice import parse, pool


def exploding(sides):
    return d(sides).explode(depth=40 if sides < 6 else 16)


def successes(sides, target, again, depth=45):
    """One die of a pool, with the dice that it adds."""
    die = d(sides).map(lambda face: int(face >= target))
    for _ in range(depth):
        die = icepool.Die(
            [(die if face >= again else 0) + int(face >= target) for face in range(1, sides + 1)]
        ).simplify()
    return die


ORACLES = {
    "d20-1": lambda: d(20) - 1,
    "3d6+2": lambda: 3 @ d(6) + 2,
    "3d1": lambda: 3 @ d(1),
    "7d2": lambda: 7 @ d(2),
    "25d10": lambda: 25 @ d(10),
    "200d10": lambda: 200 @ d(10),
    "2d%": lambda: 2 @ d(100),
    "2d20kh1": lambda: d(20).highest(2, 1),
    "2d20kl1+3": lambda: d(20).lowest(2, 1) + 3,
    "4d6kh3": lambda: d(6).highest(4, 3),
    "9d8kl4": lambda: d(8).lowest(9, 4),
    "20d10kh19": lambda: d(10).highest(20, 19),
    "3d6!": lambda: 3 @ exploding(6),
    "2d2!": lambda: 2 @ exploding(2),
    "3d12!!kh1": lambda: exploding(12).highest(3, 1),
    "3d8!!kl1": lambda: exploding(8).lowest(3, 1),
    "3d6!!kh2": lambda: exploding(6).highest(3, 2),
    "3d6!!kl2": lambda: exploding(6).lowest(3, 2),
    "7d10>=8": lambda: 7 @ successes(10, 8, 11, 0),
    "3d6>=1": lambda: 3 @ successes(6, 1, 7, 0),
    "3d6>=7": lambda: 3 @ successes(6, 7, 7, 0),
    "7d10!>=8": lambda: 7 @ successes(10, 8, 10, 14),
    "40d10!>=8": lambda: 40 @ successes(10, 8, 10, 14),
    "7a9": lambda: 7 @ successes(10, 8, 9, 20),
    "3a8": lambda: 3 @ successes(10, 8, 8),
    "3a6": lambda: 3 @ successes(10, 8, 6),
    "2*(4d4)": lambda: 2 * (4 @ d(4)),
    "1d8+2d6-1": lambda: d(8) + 2 @ d(6) - 1,
    "d4*d6-(d8-3)": lambda: d(4) * d(6) - (d(8) - 3),
    "(5d6-9)/2": lambda: (5 @ d(6) - 9) // 2,
    "3d100-2*(2d100)": lambda: 3 @ d(100) - 2 * (2 @ d(100)),
    "100000*d6+d6": lambda: 100000 * d(6) + d(6),
    "d6!+2*d4!": lambda: exploding(6) + 2 * exploding(4),
}


def assert_same(found, oracle):
    wanted = {value: ways / oracle.denominator() for value, ways in oracle.items()}
    for value in {*wanted, *found.values}:
        assert found.pmf.get(value, 0) == pytest.approx(wanted.get(value, 0), abs=1e-9), value
    assert found.mean == pytest.approx(float(oracle.mean()), abs=1e-9, rel=1e-12)


@pytest.mark.parametrize("text", ORACLES)
def test_distribution_matches_icepool(text):
    assert_same(parse(text).distribution, ORACLES[text]())


@pytest.mark.parametrize(("target", "again", "depth"), list(product([2, 5], [1, 4, 6], [0, 1, 3])))
def test_pool_with_a_depth_matches_icepool(target, again, depth):
    found = pool(5, 6, target, again, depth).distribution
    assert_same(found, 5 @ successes(6, target, again, depth))


@pytest.mark.parametrize(
    "dice", [*map(parse, ORACLES), pool(4, 6, 5, 5, 1), pool(2, 6, 5, 3, 2)], ids=str
)
def test_thrown_faces_follow_the_distribution(dice):
    random, throws = Random(1), 3000
    seen = Counter(dice.throw(lambda sides: random.randint(1, sides)) for _ in range(throws))
    found = dice.distribution
    assert set(seen) <= set(found.values)
    so_far = 0
    for value, at_most in zip(found.values, found.cumulative, strict=True):
        so_far += seen[value]
        # Kolmogorov's bound, which honest dice pass 9,999 times in 10,000.
        assert abs(so_far / throws - at_most) < 2.23 / sqrt(throws)
