import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from motorpool.cli.prompt.completion import complete, hint
from motorpool.cli.prompt.editor import typed_lines
from motorpool.cli.prompt.screen import Screen
from motorpool.cli.prompt.session import Session
from tests.playing import play


@pytest.fixture
def encounter(derby):
    scene = """
    ruleset: derby
    vehicles: [{name: Wasp, side: red, pilot: Ana}, {name: Big Ox, side: blue}]
    """
    return play(scene, "gm start @ 6 @ 1")


def offered(encounter, typed):
    return [choice.text for choice in complete(encounter, typed)[1]]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("wa", ["Wasp"]),
        ("dr", ["drive"]),
        ("ox", ['"Big Ox"']),
        ('"Big O', ['"Big Ox"']),
        ("Wasp r", ["ram"]),
        ("Wasp ram ", ['"Big Ox"', "Wasp"]),
        ("Wasp ram Big Ox ", []),
        ("odds ram b", ['"Big Ox"']),
        ("Ana dice ", ["physical", "auto"]),
        ("gm re", ["redo", "remove", "reveal"]),
        ("gm force Big Ox ram w", ["Wasp"]),
        ("gm auto ", ["red", "blue"]),
        ("gm add ", ["vehicle", "person"]),
        ("gm set Wasp hu", ["hull", "sheet.hull"]),
        ("gm set Wasp pilot ", ["Ana"]),
        ("gm set Wasp tactic ", ["racer", "wrecker"]),
        ("gm set settings ", ["recoil"]),
        ("gm set scene secrets ", ["true", "false"]),
        ("as Ana lo", ["look", "log"]),
        ("rule db-06", ["DB-06"]),
        ("Nobody ram ", []),
    ],
)
def test_completes(encounter, typed, expected):
    assert offered(encounter, typed) == expected


def test_completes_an_answer(encounter):
    encounter.apply("ram Big @ 6", pause=True)
    assert offered(encounter, "")[:2] == offered(encounter, "@ ") == ["brace", "swerve"]


def test_the_form_is_shown_while_typing(encounter):
    assert hint(encounter, "ram ").startswith("ram TARGET   turn")
    assert hint(encounter, "gm force Wasp ram").startswith("ram TARGET")
    assert hint(encounter, "gm move ").startswith("gm move NAME X,Y")
    assert hint(encounter, 'ram "') == ""


def test_the_editor_clears_on_ctrl_c_splits_a_paste_and_ends_on_ctrl_d(encounter, monkeypatch):
    monkeypatch.setattr("motorpool.cli.prompt.editor.create_output", lambda _: DummyOutput())
    with create_pipe_input() as keys, create_app_session(input=keys):
        keys.send_text("oops\x03look\r\x1b[200~drive\nlog\x1b[201~\r\r\x04")
        assert list(typed_lines(Session(encounter, Screen()))) == ["look", "drive", "log", ""]
