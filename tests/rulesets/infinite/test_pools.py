"""The pool's odds, against icepool and hand working."""

import pickle

import icepool
import pytest

from motorpool.rulesets.infinite.pools import dice_pool


@pytest.mark.parametrize(("dice", "extra", "lost"), [(1, 0, 0), (4, 2, 0), (6, 3, 2)])
def test_a_pool_matches_the_oracle(dice, extra, lost):
    die = icepool.Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=10)
    oracle = (dice @ die).map(lambda got: got - lost + extra if got > lost else 0)
    ours = dice_pool(dice, extra, lost).distribution.pmf
    for result in range(12):
        assert ours.get(result, 0) == pytest.approx(float(oracle.probability(result)), abs=1e-8)


def test_modifiers_move_between_pool_and_chance_die():
    chance = dice_pool(3, extra=2).plus[-5]
    assert [chance.distribution.pmf[got] for got in (0, 1)] == pytest.approx([0.9, 0.07])
    assert chance.plus[5] is dice_pool(3, 2, 0, 10, 0, False, 0)
    assert dice_pool(luck=2).distribution.at_least(1) == pytest.approx(0.3)
    assert pickle.loads(pickle.dumps(chance)) is chance
