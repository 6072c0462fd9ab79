import pickle
import subprocess
import sys

import pytest

from motorpool.dice import D20, Dice, open_ended, parse, pool, total
from motorpool.errors import InputError


def throw(dice, *faces):
    left = list(faces)
    result = dice.throw(lambda sides: left.pop(0))
    assert not left
    return result


class Worst(Dice):
    """A game's own kind of roll."""

    count, sides = 2, 4

    def __str__(self):
        return "worst of two"

    def throw(self, face):
        return min(open_ended(face, 4), open_ended(face, 4))

    def _distribution(self):
        return total(1, 4, explode=True).distribution.lowest(2)

    def _plus(self, modifier):
        return self


def test_equal_rolls_are_one_object():
    assert total(1, 20, 0) is total(count=1, sides=20) is D20.plus[3].plus[-3] is D20
    assert total(3, 6, lowest=3) is total(3, 6)
    assert pool(3, 6, 5, 7) is pool(3, 6, 5, 6, 0) is pool(3, 6, 5)


def test_a_modifier_raises_a_sum():
    dice = total(2, 20, 1, highest=1).plus[2]
    assert (str(dice), dice.bonus, dice.counts) == ("2d20kh1+3", 3, "total")
    assert throw(dice, 4, 11) == 14


def test_a_modifier_adds_dice_to_a_pool_but_never_goes_below_none():
    dice = pool(3, 10, 8, 9, 2)
    assert dice.plus[2] is pool(5, 10, 8, 9, 2)
    assert (dice.plus[-9].count, dice.counts) == (0, "successes")
    assert throw(dice.plus[-9]) == 0
    assert dice.plus[-9].distribution.pmf == {0: 1}


def test_no_dice_is_the_bonus():
    assert throw(total(0, 6, 4)) == 4
    assert total(0, 6, 4).distribution.pmf == {4: 1}


def test_depth_ends_added_dice():
    assert throw(pool(2, 6, 5, 6, 1), 6, 6, 6, 5) == 4
    assert throw(pool(2, 6, 5, 6, 2), 6, 6, 6, 5, 6) == 5


def test_open_ended_dice_are_finished_in_turn_and_kept_whole():
    assert throw(total(2, 12, highest=1, explode=True), 12, 4, 9) == 16
    assert throw(total(2, 12, lowest=1, explode=True), 12, 4, 9) == 9


@pytest.mark.parametrize("dice", [D20.plus[2], pool(3, 6, 6, 6, 2), parse("2*(4d4)-d6+1")], ids=str)
def test_a_pickled_roll_comes_back_as_itself(dice):
    assert pickle.loads(pickle.dumps(dice)) is dice


def test_a_subclass_is_pickled_without_its_caches():
    dice = Worst()
    assert dice.plus[1].distribution.pmf[1] == pytest.approx(7 / 16)
    assert throw(dice, 4, 1, 4, 2) == 5
    assert dice.__getstate__() == {}


@pytest.mark.parametrize(
    "make",
    [
        lambda: total(-1, 6),
        lambda: total(3, 6, highest=1, lowest=1),
        lambda: pool(3, 6, 5, 1),
        lambda: pool(3, 6, 5, 6, -1),
        lambda: pool(3, 6, 5, 6, 101),
        lambda: pool(3, 6, 5).plus[10**9],
    ],
)
def test_impossible_dice_are_refused(make):
    with pytest.raises(InputError):
        make()


def test_ordinary_rolls_load_neither_numpy_nor_lark():
    code = (
        "import sys; from motorpool.dice import parse\n"
        "for text in 'd20+3', '60d10', '2d20kh1', '3d6!', '12a10':\n"
        "    parse(text).distribution\n"
        "print(sorted({'numpy', 'lark'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
