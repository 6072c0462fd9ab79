from random import Random

import pytest

from motorpool.dice import D20, meaning, parse, pool, roll, total
from motorpool.errors import AmbiguousError, InputError

SPELLINGS = [
    (total(3, 6, 2), ["3d6+2", " 3D6 + 2\r\n", "2+3d6", "/r 3d6+2", "/roll 3d6+2", "(3d6)+4/2"]),
    (D20.plus[-1], ["d20-1", "1d20+-1", "\ufeffd20\u00a0—\u00a01", "d20+2-3"]),
    (total(1, 100), ["d%", "1d100"]),
    (total(2, 20, highest=1), ["2d20kh1", "2d20kh", "2d20k1", "2d20dl1"]),
    (total(2, 20, lowest=1), ["2d20kl1", "2d20dh"]),
    (total(4, 6, highest=3), ["4d6kh3", "4d6 kh 3", "4d6dl1"]),
    (total(3, 6, explode=True), ["3d6!", "3d6!!", "3d6x", "3d6！"]),
    (pool(7, 10, 8), ["7d10>=8", "7d10cs>=8", "7d10 ≥ 8", "7a11"]),
    (pool(7, 10, 8, 10), ["7d10!>=8", "7d10x10cs>=8", "7d10>=8!", "7a10", ".ww 7a10", ".ww 7"]),
    (pool(7, 10, 8, 9), ["7d10x>=9cs>=8", "7d10cs>=8x>=9", "7d10!>=9cs>=8", "7a9", ".WW7A9"]),
]


@pytest.mark.parametrize(("text", "dice"), [(t, dice) for dice, ts in SPELLINGS for t in ts])
def test_spellings(text, dice):
    assert parse(text) is dice


@pytest.mark.parametrize(
    ("text", "count", "sides", "bonus"),
    [("1d8+2d6-1", 3, 8, -1), ("2*(4d4)", 4, 4, 0), ("2*(4d4)+3", 4, 4, 3), ("5-(d6-2)", 1, 6, 7)],
)
def test_compound_rolls_take_modifiers(text, count, sides, bonus):
    dice = parse(text)
    assert (dice.count, dice.sides, dice.bonus) == (count, sides, bonus)
    assert dice.plus[2].bonus == bonus + 2
    assert dice.plus[2].throw(lambda sides: 3) == dice.throw(lambda sides: 3) + 2
    assert dice.plus[2].distribution.mean == pytest.approx(dice.distribution.mean + 2)
    assert dice.plus[2].plus[-2] is dice


def test_a_pool_with_free_successes_is_still_a_pool():
    assert parse("3a10+1").counts == "successes"
    assert parse("3a10+1").plus[2] is parse("5a10+1")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d20-1", "one twenty-sided die, minus 1"),
        ("4d6kh3", "the sum of the highest 3 of 4 six-sided dice"),
        ("2d7kl1", "the lowest of 2 dice with 7 sides"),
        ("2*(4d4)", "2 times the sum of 4 four-sided dice"),
        ("(d6+1)/2", "(one six-sided die, plus 1) divided by 2, rounded down"),
        ("d8-d4", "one eight-sided die, minus one four-sided die"),
        ("d6!", "one six-sided die, where a die that shows 6 is rolled again and added to itself"),
        (
            "7a9",
            "the successes on 7 ten-sided dice, counting each 8 or more, "
            "where each 9 or more adds a die",
        ),
    ],
)
def test_meaning(text, words):
    assert meaning(parse(text)) == words


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("7d10>8", ["7d10>=8", "7d10>=9"]),
        ("1+7d10!cs>8", ["7d10!cs>=8", "7d10!cs>=9"]),
        ("2d10x10", ["2d10*10", "2d10!"]),
        ("4d6!kh3", ["4d6!!kh3"]),
    ],
)
def test_what_tools_disagree_on_is_refused_with_clear_spellings(text, offers):
    with pytest.raises(AmbiguousError) as caught:
        parse(text)
    for offer in offers:
        assert offer in str(caught.value)
        parse(offer)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d1!", "never ends"),
        ("5a1", "never ends"),
        ("3d6x>=1cs>=4", "never ends"),
        ("2d6 + .r1d4", "'.r1d4' is not understood"),
        ("2d6 3", "'3' is not understood"),
        ("2d6 fire", "'fire' is not understood"),
        ("d20+5>=15", "'>=15' is not understood"),
        ("1.5d6", "not understood"),
        (".ww 2d6", "not understood"),
        ("d6²", "not an ordinary digit"),
        ("/r ", "nothing to roll"),
        ("(d6", "not closed"),
        ("d6+", "ends too soon"),
        ("d6/0", "other than 0"),
        ("d6/d4", "only by a number"),
        ("2d6kh3", "keep 3 of 2"),
        ("2d6dl2", "drops every die"),
        ("4d6kh3kl1", "twice"),
        ("4d6kh3>=4", "not both"),
        ("7d10<=3", "at or above"),
        ("7d10cs", "needs a target"),
        ("7d10x9cs>=8", "x>=9"),
        ("7d10x11cs>=8", "cannot show 11"),
        ("7a12", "cannot show 12"),
        ("7d10!!>=8", "write ! for !!"),
        ("3d6x>=5", "top face"),
        ("d0", "1 to 10,000 sides"),
        ("d10001", "1 to 10,000 sides"),
        ("1001d6", "1,000 dice"),
        ("1000d100x>=2cs>=50", "over 10,000 dice"),
        ("d6+1000001", "too large"),
        pytest.param("1+" * 100 + "1", "200 characters", id="long"),
        pytest.param("(" * 11 + "d6" + ")" * 11, "10 deep", id="nested"),
        pytest.param("d6+" * 20 + "d6", "20 groups", id="groups"),
        pytest.param("d6" + "!" * 190 + "?", "not understood", id="backtracking"),
    ],
)
def test_errors_name_their_cause(text, cause):
    with pytest.raises(InputError) as caught:
        parse(text)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    "text", ["1000d10000", "d10000!", "d1000*d1000", "1000d20kh500", "900d20+900d20"]
)
def test_odds_past_the_limit_are_refused_but_the_roll_is_not(text):
    assert roll(text, seed=1).result > 0
    with pytest.raises(InputError, match="too many possible results"):
        _ = parse(text).distribution


NUMBERS = ["0", "1", "2", "3", "4", "6", "8", "10", "20", "1001", "９", "99999999999"]
OPTIONS = ["", "", "", "", "!", "!!", "kh", "kl2", "dl", ">=4", "cs>=3", "x>=3", "x", ">2"]
NOISE = [*"dakx!()+-*/%<>=., \n\0−²٣😀\ud800", "cs", "/r", ".ww", *NUMBERS]


def expression(random, depth):
    if depth and random.random() < 0.6:
        left, right = expression(random, depth - 1), expression(random, depth - 1)
        return random.choice(["{}{}{}", "({}{}{})", "-{}{}{}"]).format(
            left, random.choice("+-*/"), right
        )
    count, sides = random.choices(NUMBERS, k=2)
    return random.choice([count, f"{count}d{sides}{''.join(random.choices(OPTIONS, k=2))}"])


def test_any_text_gives_a_consistent_result_or_our_own_error():
    random = Random(7)
    results = errors = 0
    for _ in range(3000):
        text = expression(random, 2)
        while random.random() < 0.3:
            at = random.randint(0, len(text))
            text = text[:at] + random.choice(NOISE) + text[at + random.randint(0, 1) :]
        try:
            dice = parse(text)
            found = dice.distribution
        except InputError:
            errors += 1
            continue
        results += 1
        rolled = roll(text, seed=results)
        assert rolled.result in found.pmf, text
        assert roll(text, rolled.faces) == rolled, text
        if dice.count:
            assert roll(str(dice), rolled.faces).result == rolled.result, text
    assert results > 500
    assert errors > 500
