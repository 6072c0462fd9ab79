import pytest

from motorpool.web.prep.dice_chart import MOST_COLUMNS, chart, columns, work_out


def test_rolls_share_one_axis():
    found = columns({0: work_out("2d6"), 1: work_out("d4")}, at_least=False)
    assert [run.start for run in found] == list(range(1, 13))
    assert found[range(4, 5)] == pytest.approx({0: 3 / 36, 1: 1 / 4})


@pytest.mark.parametrize("typed", ["5", "d1000", "100d100", "3d6!", "d6-d20"])
def test_any_roll_fits_the_chart_and_loses_only_its_rare_tails(typed):
    rolls = {0: work_out(typed)}
    found = columns(rolls, at_least=False)
    assert len(found) <= MOST_COLUMNS
    assert sum(column[0] for column in found.values()) == pytest.approx(1, abs=2e-4)
    assert chart(rolls, at_least=True).count("<i ") == len(found)
