from random import Random
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motorpool.engine.actions import Action
from motorpool.engine.commands import command, parse, usage
from motorpool.engine.encounter import GM_HELP
from motorpool.engine.fields import PieceName, Square, about
from motorpool.engine.words import quote, split
from motorpool.errors import AmbiguousError, InputError, MotorpoolError
from tests.engine.heat import heat, hull
from tests.playing import refusal

MORE = """\
  - {name: Bike, side: blue, count: 2}
  - {name: 'Niccolò "Drift" <3', side: red, pilot: D'Arcy}
  - {name: 郑吒的摩托, side: red, pilot: Officer Vey}
"""


class OpenFire(Action, frozen=True):
    verb, rule = "open-fire", "DB-01"
    target: PieceName
    weapon: Annotated[str, about("", choices=lambda game, actor: ["Long gun", "full"])] = ""
    aim: Literal["high", "low"] = "high"
    via: tuple[Square, ...] = ()
    full: bool = False
    dc: int | None = None


@pytest.fixture
def game(derby, monkeypatch):
    monkeypatch.setitem(derby.verbs, "open_fire", OpenFire)
    return heat(more=MORE).game


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("ana OPEN FIRE bike 2", OpenFire("Ana", "Bike 2")),
        ("Officer Vey open_fire 郑吒", OpenFire("Officer Vey", "郑吒的摩托")),
        (
            "vey open-fire nicc low full",
            OpenFire("Officer Vey", 'Niccolò "Drift" <3', aim="low", full=True),
        ),
        (
            "D'Arcy open-fire “Bike 1” long gun dc=−2",
            OpenFire("D'Arcy", "Bike 1", "Long gun", dc=-2),
        ),
        ('Wasp open-fire Ox weapon "full"', OpenFire("Ana", "Ox", "full")),
        (
            "open-fire Ox via 1,2 3, -4 full",
            OpenFire("Ana", "Ox", via=((1, 2), (3, -4)), full=True),
        ),
    ],
)
def test_commands_read_as_typed_and_read_back(game, text, action):
    assert parse(game, text) == action
    assert parse(game, command(action)) == action


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("Ana ram Bike", AmbiguousError, "Bike 1 or Bike 2"),
        ("Anna ram Ox", InputError, "Did you mean 'Ana'"),
        ("Wasp rma Ox", InputError, "Did you mean 'ram'"),
        ("Wasp ram", InputError, "target: is needed. The form is: Wasp ram TARGET"),
        ("Wasp ram Bo", InputError, "no vehicle called 'Bo'"),
        ("Wasp drive fast", InputError, "'fast' is left over"),
        ('Wasp ram "Ox', InputError, "not closed"),
        ("Ana open-fire Ox dc 1 dc 2", InputError, "twice"),
        ("Ana open-fire Ox via 1", InputError, "expected a place as x,y"),
    ],
)
def test_bad_commands_name_the_cause(game, text, error, message):
    with pytest.raises(error, match=message):
        parse(game, text)


def test_usage():
    assert (
        usage(OpenFire)
        == "open-fire TARGET [weapon WEAPON] [aim high|low] [via X,Y...] [full] [dc DC]"
    )


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"])))
def test_any_text_can_be_quoted(text):
    assert [word.text for word in split(f"a {quote(text)} b").words] == ["a", text, "b"]


def test_force_waives_what_it_may_and_no_more():
    encounter = heat("gm move Ox 5")
    assert refusal(encounter, "Ox drive").waivable
    assert (refusal(encounter, "Wasp ram Ox").rule, refusal(encounter, "Wasp ram Ox").waivable) == (
        "DB-03",
        True,
    )
    assert not refusal(encounter, "gm force Ox ram Ox").waivable
    encounter.apply("gm force Ox ram Wasp @ 6 @ 1 1")
    assert hull(encounter, "Wasp") == 32


def test_any_line_gives_a_result_or_our_own_error():
    words = [
        *GM_HELP,
        "gm",
        "Ana",
        "Wasp",
        "Ox",
        "ram",
        "@",
        "?",
        "6",
        "-1",
        "1e999",
        "nan",
        "{",
        "[]",
        "{}",
    ]
    words += [
        "hull",
        "name",
        "state",
        "scene",
        "settings",
        "turns.now",
        "vehicle",
        "person",
        "all",
        '""',
    ]
    words += ["d20", "dc", "for", "on", "+=", "3,4", "{name: X}", "a.b.1", "\0", "\ud800", "'", "="]
    random, encounter, played = Random(1), heat(), 0
    for _ in range(6000):
        start = random.choice([["gm", random.choice(list(GM_HELP))], ["gm", "set"], []])
        try:
            encounter.apply(
                " ".join(start + random.choices(words, k=random.randrange(4))), pause=True
            )
            encounter.view(), encounter.view("Ana"), encounter.options()
            played += 1
        except MotorpoolError:
            pass
    assert played > 200
