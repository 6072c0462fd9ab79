from bisect import bisect

import pytest

from motorpool.dice import D20, Distribution, pool, total


def test_weights_are_sorted_scaled_and_cleared_of_zeros():
    found = Distribution.of({3: 1, -1: 3, 7: 0})
    assert found.pmf == {-1: 0.75, 3: 0.25}
    assert list(found.cumulative) == [0.75, 1.0]
    assert found.mean == 0


@pytest.mark.parametrize("chances", [{}, {1: 0}, {1: 2, 2: -1}, {1: float("nan")}])
def test_impossible_chances_are_refused(chances):
    with pytest.raises(ValueError, match="Chances"):
        Distribution.of(chances)


@pytest.mark.parametrize(
    "dice",
    [D20, total(0, 6), total(1000, 6), total(9, 6, highest=4), pool(40, 10, 8, 10)],
    ids=str,
)
def test_every_random_number_draws_a_result(dice):
    found = dice.distribution
    assert found.cumulative[-1] == 1.0
    assert list(found.cumulative) == sorted(found.cumulative)
    assert list(found.values) == sorted(set(found.values))
    assert bisect(found.cumulative, 1 - 2**-53) < len(found.values)
    assert {type(value) for value in found.values} == {int}
    assert {type(chance) for chance in found.chances} == {float}
    assert min(found.chances) > 0
    assert sum(found.chances) == pytest.approx(1, abs=1e-12)


def test_at_least_and_at_most():
    found = D20.distribution
    assert (found.at_least(1), found.at_least(21), found.at_most(0)) == (1, 0, 0)
    assert found.at_least(16) == pytest.approx(0.25)
    assert found.at_most(16) == pytest.approx(0.8)


def test_margin_of_an_opposed_roll():
    margin = D20.plus[1].distribution.minus(D20.distribution)
    # The first wins where its face is at least the other's: 20 + 19 + ... + 1 of 400 pairs.
    assert margin.at_least(1) == pytest.approx(210 / 400)
    assert (margin.values[0], margin.values[-1]) == (-18, 20)


def test_map_merges_equal_results():
    halved = total(1, 6).distribution.map(lambda value: value // 2)
    assert halved.pmf == pytest.approx({0: 1 / 6, 1: 2 / 6, 2: 2 / 6, 3: 1 / 6})


def test_mix_weighs_its_cases():
    mixed = Distribution.mix([(0.5, Distribution.certain(0)), (0.5, total(1, 2).distribution)])
    assert mixed.pmf == {0: 0.5, 1: 0.25, 2: 0.25}


def test_keeping_the_best_or_worst_does_not_round_rare_results_away():
    assert D20.distribution.highest(30).pmf[1] == pytest.approx(20.0**-30, rel=1e-9, abs=0)
    assert D20.distribution.lowest(30).pmf[20] == pytest.approx(20.0**-30, rel=1e-9, abs=0)


def test_an_unbounded_tail_is_cut_below_1e_12():
    # A d10 shows k tens in a row with chance 10^-k.
    most = pool(1, 10, 10, 10).distribution.values[-1]
    assert 11 <= most <= 13


def test_huge_exploding_pool_does_not_underflow():
    # Each die gives 0.9 / 0.1 successes on average; the chance of none at all is 1e-1000.
    assert pool(1000, 10, 2, 2).distribution.mean == pytest.approx(9000, abs=1e-6)
