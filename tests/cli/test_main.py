import os
import subprocess
import sys
from importlib.metadata import version
from types import SimpleNamespace

import pytest

from motorpool import cli, dice
from motorpool.cli import output
from tests.cli.running import motorpool, process

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_version():
    assert motorpool("--version").out.strip() == version("motorpool")


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_every_command_has_help(command):
    ran = motorpool("help", command)
    assert ran.status == 0
    assert f"motorpool {command}" in ran.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rol", "d6"], "Did you mean 'roll'?"),
        (["roll", "d6", "--seed", "x"], "--seed"),
        (["roll"], "nothing to roll"),
        (["play"], "SCENE"),
        (["play", "a", "--atuo"], "--auto"),
        (["table", "--port", "70000"], "65535"),
        (["sheet", "nowhere.txt"], "nowhere.txt"),
        (["show", "nowhere.motorpool"], "no save"),
        (["schema", "sales"], "Did you mean 'sails'?"),
    ],
)
def test_bad_input_gets_one_message(arguments, cause):
    assert cause in motorpool(*arguments).error


@pytest.mark.parametrize(
    ("arguments", "served"),
    [
        ([], (None, None, False, True)),
        (["--lan"], (None, None, True, True)),
        (["table", "x.yaml", "--port", "0", "--no-open"], ("x.yaml", 0, False, False)),
    ],
)
def test_the_table_is_the_default(monkeypatch, arguments, served):
    calls = []

    def serve(target, *, port, lan, open_browser):
        calls.append((target, port, lan, open_browser))

    monkeypatch.setitem(sys.modules, "motorpool.web.server", SimpleNamespace(serve=serve))
    assert motorpool(*arguments).status == 0
    assert calls == [served]


def test_a_bug_is_one_line_too(monkeypatch):
    monkeypatch.delenv("MOTORPOOL_DEBUG")
    monkeypatch.setattr(dice, "roll", lambda *_: 1 / 0)
    ran = motorpool("roll", "d6")
    assert ran.status == 70
    assert ran.err.count("\n") == 1
    assert "ZeroDivisionError" in ran.err


def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    ran = process("odds", "3d6", stdout=writer)
    os.close(writer)
    assert ran.stderr == b""


def test_roll_loads_nothing_heavy():
    code = "import sys; from motorpool.cli import run; run(['roll', 'd20']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "motorpool.dice" in loaded
    assert not {"numpy", "lark", "rich", "nicegui", "motorpool.engine"} & set(loaded)


def test_names_survive_an_ascii_locale(write, tmp_path):
    names = ['Niccolò "Drift" <3', "郑吒的摩托"]
    scene = write(
        "scene.yaml",
        f"""
        ruleset: sails
        vehicles:
          - {{name: {names[0]}, side: a, pilot: Ana}}
          - {{name: {names[1]}, side: b, pilot: Bo}}
        """,
    )
    save, typed = tmp_path / "game.motorpool", f"gm say {names[1]}!\n".encode()
    assert process("play", scene, "--save", save, typed=typed, **ASCII_LOCALE).returncode == 0
    shown = process("show", save, **ASCII_LOCALE).stdout.decode()
    assert names[0] in shown
    assert f"{names[1]}!" in shown


def test_a_terminal_without_our_symbols_gets_plain_ones():
    output.set_up_streams()
    assert "█ → 郑".encode("ascii", "motorpool") == b"# -> \\u90d1"


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0.0%"), (1e-6, "<0.1%"), (0.125, "12.5%"), (0.99999, ">99.9%"), (1, "100.0%")],
)
def test_a_rare_chance_is_never_rounded_away(chance, text):
    assert output.percent(chance) == text


def test_columns_count_wide_characters_twice():
    assert output.columns([("郑吒", "1"), ("Ana", "22")], right=[1]) == ["郑吒   1", "Ana   22"]
