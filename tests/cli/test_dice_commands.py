import pytest

from tests.cli.running import motorpool


@pytest.mark.parametrize(
    ("words", "faces", "result"),
    [
        (["3d6+2"], "1 2 3", 8),
        (["-1+d6"], "4", 3),
        (["-d4+5"], "1", 4),
        (["/r", "2d6", "+", "3"], "6 6", 15),
        (["d20", "-4"], "15", 11),
        (["1d20−4"], "15", 11),
        (["4d10cs>=8x10"], "10 8 3 7 5", 2),
    ],
)
def test_roll(words, faces, result):
    rolled = motorpool("roll", *words, "--faces", faces, "--json").json
    assert rolled["result"] == result
    assert rolled["faces"] == [int(face) for face in faces.split()]
    assert rolled["meaning"] in motorpool("roll", *words).out


def test_a_seed_repeats_a_roll():
    one, same, other = (motorpool("roll", "20d20", "--seed", seed).out for seed in (1, 1, 2))
    assert one == same != other


@pytest.mark.parametrize("command", ["roll", "odds"])
@pytest.mark.parametrize("text", ["1d1!", "5a1", "2d6 + .r1d4", "7d10>8"])
def test_refused(command, text):
    assert motorpool(command, text, "--json").error


def test_odds_as_data():
    odds = motorpool("odds", "2d6", "--json").json
    assert odds["mean"] == pytest.approx(7)
    assert odds["pmf"] == pytest.approx({str(n): (6 - abs(n - 7)) / 36 for n in range(2, 13)})


def test_the_chart_has_a_row_for_each_result():
    rows = {line.split()[0]: line for line in motorpool("odds", "2d6").out.splitlines()[4:]}
    assert list(rows) == [str(n) for n in range(2, 13)]
    assert rows["7"].split()[1:] == ["16.67%", "58.33%", "█" * 40]
    assert rows["4"].endswith(" " + "█" * 20)


@pytest.mark.parametrize("text", ["200d10", "d10000", "40d10!>=8", "1000*d6", "5"])
def test_a_wide_chart_stays_short_and_whole(text):
    rows = motorpool("odds", text).out.splitlines()[4:]
    chances = [float(row.split("%")[0].split()[-1].lstrip("<")) for row in rows]
    assert len(rows) <= 40
    assert sum(chances) == pytest.approx(100, abs=0.2)
