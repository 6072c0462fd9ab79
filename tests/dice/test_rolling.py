import pytest

from motorpool.dice import read_face, roll
from motorpool.errors import InputError


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("4d10x10cs>=8", "10 8 3 7 5", 2),
        ("4d10cs>=8x10", "10 8 3 7 5", 2),
        ("1d20−4", "15", 11),
        ("1d20–4", "15", 11),
        ("１ｄ２０－４", "１５", 11),
        ("2a9", "9 10 10 8 1", 4),
        ("3d6!", "6, 2, 3, 6, 1", 18),
        ("4d6kh3", [1, 5, 3, 4], 12),
        ("2*(4d4)", "1 2 3 4", 20),
        ("1d8+2d6-1", "8 1 2", 10),
        ("2+3*d4", "2", 8),
        ("10-d4-d4", "1 2", 7),
        ("2*d6!-d8", "6 8 1", 6),
        ("2d6!!kh1+d8", "6 1 4 8", 15),
        ("7", "", 7),
    ],
)
def test_typed_faces(text, faces, result):
    assert roll(text, faces).result == result


def test_0_on_a_d10_is_a_ten_and_adds_its_die():
    rolled = roll("3a10", "0 8 3 9")
    assert (rolled.faces, rolled.result) == ([10, 8, 3, 9], 3)


def test_00_on_a_d100_is_a_hundred():
    assert roll("d%", "00").result == 100


@pytest.mark.parametrize(("typed", "sides"), [(0, 6), (0, 20), (11, 10), (-1, 10)])
def test_a_face_that_the_die_lacks_is_refused(typed, sides):
    with pytest.raises(InputError, match=f"d{sides} cannot show {typed}"):
        read_face(typed, sides)


@pytest.mark.parametrize(
    ("text", "faces", "cause"),
    [
        ("3a10", "0 8 3", "one more d10 and give its face last"),
        ("2d6!!kh1", "6 3", "straight after"),
        ("3a10", "11 8 3", "cannot show 11"),
        ("d8+d4", "4 8", "d4 cannot show 8"),
        ("3d6", "1 2", "needs 3 faces, but got 2"),
        ("d6", "", "needs 1 face, but got 0"),
        ("2d6", "1 2 3 4", "Left over: 3 4"),
        ("2d6", "1 two", "'two' is not a face"),
        ("2d6", "1 2.5", "'2.5' is not a face"),
        pytest.param("d6", "9" * 5000, "is not a face", id="long"),
    ],
)
def test_wrong_faces_name_their_cause(text, faces, cause):
    with pytest.raises(InputError) as caught:
        roll(text, faces)
    assert cause in str(caught.value)


def test_a_seed_fixes_the_faces():
    assert roll("30d6", seed=0) == roll("30d6", seed=0) != roll("30d6", seed=1)
    rolled = roll("30d6+1")
    assert (len(rolled.faces), rolled.result) == (30, sum(rolled.faces) + 1)
