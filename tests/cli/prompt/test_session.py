import pytest
from rich.console import Console

from motorpool.cli.prompt.screen import Screen
from motorpool.cli.prompt.session import Session
from motorpool.engine.encounter import Encounter
from tests.playing import play

SCENE = """
ruleset: derby
vehicles:
  - {name: Wasp, side: red, hull: 8, engine: 2, pilot: Ana}
  - {name: Ox, side: blue, hull: 37, armor: 6, pilot: Bo, tactic: wrecker, notes: Bribed}
  - {name: Log Truck, side: blue, hidden: true}
"""


@pytest.fixture
def session(derby):
    return Session(play(SCENE, "gm start @ 6 @ 4 @ 1"), Screen())


@pytest.fixture
def type_(session, capsys):
    """Types lines, and gives all that the last one printed."""

    def type_(*lines):
        for line in lines:
            session.handle(line)
            printed = capsys.readouterr()
        return printed.out + printed.err

    return type_


def hull(session, name):
    return session.encounter.game.state.vehicles[name].hull


def test_bare_answers_and_enter(session, type_):
    assert "Real dice: Wasp; Ana." in type_("dice physical")
    assert "Wasp must roll ram check" in type_("ram Ox")
    assert session.prompt == "Ana @ "
    assert "cannot show 9" in type_("9")
    assert "Enter takes brace" in type_("4")
    said = type_("", "6 3")
    assert hull(session, "Ox") == 28
    assert "[house rule DB-06]" in said
    assert "28 Hull left. [DB-03]" in said


def test_a_question_survives_looking_and_stray_commands(session, type_):
    type_("ram Ox @ 6", "look", "log", "rule", "help")
    assert "waiting for an answer" in type_("Ox drive")
    type_("swerve @ 4 4")
    assert hull(session, "Ox") == 33


def test_each_turn_shows_the_order_the_card_and_the_costs(type_):
    said = type_("drive @ 6")
    assert "Length 1 │ [Wasp]" in said
    assert "Round 1: Wasp, ▶ Ox, Log Truck" in said
    assert "Ox: Engine +1 · Armor 6" in said
    assert "turn: drive, ram" in said


def test_what_is_refused_and_why(type_):
    said = type_("gm move Wasp 3")
    assert "turn: drive\n" in said
    assert "ram Ox: Ox is more than one length away. [DB-03] (gm force" in type_("why")
    assert "gm force" in type_("ram Ox")
    assert "ram" not in type_("actions")


def test_odds_change_nothing(session, type_):
    before = session.encounter.revision
    assert "works 50% of the time" in type_("ram Ox?")  # d6 + 2 against 6
    assert type_("ram Ox ?") == type_("odds Wasp ram Ox")
    assert "Ox (37/37): loses 3.5 on average, 12 at most" in type_("ram Ox?")
    assert type_("suggest").startswith("Wasp ")
    assert session.encounter.revision == before


def test_a_question_mark_in_the_gm_s_text_is_text(session, type_):
    type_("gm say Who goes there?")
    assert session.encounter.log()[-1].text == "Who goes there?"


@pytest.mark.parametrize(
    "line", ["", "look all", "look Ox", "log all", "map", "actions", "why ram", "odds ram Ox"]
)
def test_a_seat_sees_no_secrets(type_, line):
    said = type_("Wasp ram Ox @ 6 @ brace @ 1 1", "gm turn Wasp", f"as Ana {line}")
    assert "Wasp" in said or "Ox" in said
    assert not any(secret in said for secret in ("Truck", "37", "35", "Bribed", "Armor 6", "DC 6"))


def test_an_auto_side_plays_but_waits_for_the_players_and_for_undo(session, type_):
    type_("gm auto blue", "gm set Ox armor 20", "gm set Ox engine 9", "drive @ 1")
    assert session.prompt == "Ana @ "
    type_("brace @ 1 1")
    assert session.prompt == "Wasp> "
    assert "Enter lets Log Truck play on" in type_("undo")
    type_("")
    assert session.prompt == "Wasp> "


@pytest.mark.parametrize(("line", "turn"), [("auto", (1, "Ox")), ("auto round", (2, "Wasp"))])
def test_auto_goes_as_far_as_it_is_told(session, type_, line, turn):
    type_("Ana always defence swerve", "gm set Wasp sheet.hull 50", "gm set Wasp hull 50", line)
    turns = session.encounter.game.state.turns
    assert (turns.round, turns.now) == turn


SHIPS = """
ruleset: sails
vehicles:
  - {name: Petrel, side: a, pilot: Ana, tactic: stand-and-shoot, weapons: [Bow gun, Stern gun]}
  - {name: Gannet, side: b, pilot: Bo}
"""


def test_auto_turn_goes_on_after_a_player_s_answer():
    session = Session(play(SHIPS, "gm start @ 6 @ 1\ngm move Gannet 1"), Screen())
    session.handle("auto turn")
    assert session.prompt == "Bo @ "
    for _ in range(8):
        session.handle("")
    said = [line.text for line in session.encounter.log()]
    assert sum(text.startswith("Ana fires") for text in said) == 2
    assert session.prompt == "Bo> "


def test_a_game_s_verb_and_the_prompt_s_word_can_be_one(capsys):
    session = Session(play(SHIPS, "gm start @ 6 @ 1"), Screen())
    before = session.encounter.revision
    session.handle("roll 2d1")
    assert "→ 2" in capsys.readouterr().out
    assert session.encounter.revision == before
    session.handle("roll sage")
    assert "Ana rolls Sage" in capsys.readouterr().out


def test_auto_to_the_end(session, type_):
    assert "Ended in round" in type_("auto end")
    assert session.encounter.ending


def test_a_name_may_begin_with_a_word_of_the_prompt(session, type_):
    type_("gm turn Log Truck", "Log Truck drive @ 6")
    assert session.encounter.game.state.vehicles["Log Truck"].length == 1
    assert "drive check" in type_("log")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("drvie", "Did you mean 'drive'?"),
        ("set Ox hull 3", "gm set Ox hull 3"),
        ('ram "Ox', "not closed"),
        ("look Wsap", "Did you mean 'Wasp'?"),
        ("rule db6", "Setting recoil (default 1)"),
        ("help ram", "ram TARGET"),
        ("help gm", "gm modifier NAME"),
        ("?", "odds COMMAND"),
        ("as Ana drive", "only looks"),
        ("auto blue", "gm auto SIDE"),
        ("log ²", "The form is"),
        ("roll 2d1+1", "→ 3"),
        ("@ 3", "Nothing is waiting"),
    ],
)
def test_lines_that_change_nothing(session, type_, line, said):
    before = session.encounter.revision
    assert said in type_(line)
    assert session.encounter.revision == before


def test_a_command_typed_before_another_program_s_is_not_run(session, type_):
    type_("save")
    other = Encounter.open(session.encounter.path)
    other.apply("Wasp drive")
    other.close()
    assert "Another program" in type_("drive")
    assert session.prompt == "Ox> "


def test_users_text_is_never_markup_or_terminal_codes(session):
    session.screen.console = console = Console(force_terminal=True, color_system=None, width=80)
    with console.capture() as captured:
        session.handle("gm say [bold]:smile:[/nope]")
        session.screen.show(["\x1b[2J"])
    assert "[bold]:smile:[/nope]" in captured.get()
    assert "?[2J" in captured.get()
