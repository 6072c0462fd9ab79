"""Turns, saves, secrets and names in each real game, through the command line."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from motorpool.engine.encounter import Encounter
from motorpool.engine.scenes import load_scene
from motorpool.engine.words import quote
from tests.cli.running import motorpool, process

SCENES = ["starfinder-skyway", "sails-blockade", "infinite-highway", "lurasko-convoy"]
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
posix = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX limits and users")


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.motorpool"


def begin(scene, save, typed=""):
    return motorpool("play", scene, "--seed", 2, "--save", save, "--json", typed=typed).json


def go_on(save, typed):
    return motorpool("play", save, "--json", typed=typed).json


@pytest.mark.parametrize("scene", SCENES)
def test_names_survive_in_an_ascii_locale(scene, save):
    names = ['Niccolò "Drift" <3', "郑吒的摩托"]
    old = load_scene(scene).scene
    pairs = zip((old.people[0].name, old.vehicles[0].name), names, strict=True)
    typed = "".join(f"gm set {quote(was)} name {quote(name)}\n" for was, name in pairs)
    ran = process("play", scene, "--save", save, typed=f"{typed}auto round\n".encode(), **ASCII)
    assert ran.returncode == 0, ran.stderr
    assert all(name in ran.stdout.decode() for name in names)
    state = json.loads(process("show", save, "--json", **ASCII).stdout)["state"]
    assert names[0] in state["people"] and names[1] in state["vehicles"]


@pytest.mark.parametrize("scene", SCENES)
def test_removing_an_earlier_piece_moves_no_turn(scene, save):
    first, second, *rest = begin(scene, save)["state"]["turns"]["order"]
    go_on(save, f"gm turn {quote(second)}\ngm remove {quote(first)}\n")
    turns = go_on(save, "")["state"]["turns"]
    assert turns["now"] == second
    assert [name for name in turns["order"] if name in (second, *rest)] == [second, *rest]


@pytest.mark.parametrize("scene", SCENES)
def test_undo_across_restarts_restores_all_and_keeps_every_die(scene, save):
    start = begin(scene, save)
    played = go_on(save, "auto round\n")
    with closing(Encounter.open(save)) as encounter:
        commands = encounter.revision - 2
    assert go_on(save, "undo\n" * commands) == start != played
    assert go_on(save, "auto round\n") == played


@pytest.mark.parametrize("scene", SCENES)
def test_a_hidden_vehicle_is_in_nothing_that_a_player_sees(scene, save):
    loaded = load_scene(scene).scene
    player = loaded.people[0]
    foe = next(one.name for one in loaded.vehicles if one.side != player.side)
    begin(scene, save, f"gm hide {quote(foe)}\ngm set {quote(foe)} name Zebu\nauto round\n")
    seat = quote(player.name)
    out = motorpool("play", save, typed=f"as {seat}\nas {seat} log all\nas {seat} actions\n").out
    gm, _, seen = out.replace("Zebu> ", "").partition(f"as {seat}")  # That is the GM's prompt.
    assert "Zebu" in gm and player.name in seen and "Zebu" not in seen


def confined(setting, *arguments, typed, folder):
    """Play in a process that first imports Motorpool and then runs `setting`."""
    code = f"""
import os, resource, sys
from motorpool.cli import run
assert run(["play", "game.motorpool", "--save", "warm", "--script", os.devnull, "--json"]) == 0
import motorpool.cli.prompt.loop, encodings.utf_8_sig
{setting}
sys.exit(run(sys.argv[1:]))"""
    command = [sys.executable, "-B", "-c", code, *arguments]
    return subprocess.run(
        command, input=typed.encode(), capture_output=True, cwd=folder, check=False
    )


@posix
def test_a_read_only_folder_is_shown_but_not_played():
    with tempfile.TemporaryDirectory() as folder:
        begin(SCENES[1], save := Path(folder) / "game.motorpool")
        save.chmod(0o666)
        before = save.read_bytes()
        lock = "os.chmod('.', 0o555); os.getuid() or os.setuid(65534)"
        ran = confined(lock, "play", save.name, typed="gm say hello\n", folder=folder)
        save.parent.chmod(0o700)
        assert ran.returncode == 1 and b"nothing was done" in ran.stderr, ran.stderr
        assert b"Running the blockade  (" in ran.stdout and save.read_bytes() == before


@posix
def test_a_full_disk_loses_nothing_that_was_shown(save):
    begin(SCENES[1], save)
    said = [f"mark{n}-{Random(n).randbytes(900).hex()}" for n in range(40)]
    cap = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({save.stat().st_size + 12_000},) * 2)"
    typed = "".join(f"gm say {text}\n" for text in said)
    ran = confined(cap, "play", save.name, typed=typed, folder=save.parent)
    assert ran.returncode == 1 and b"nothing was done" in ran.stderr
    shown = {line.strip() for line in ran.stdout.decode().splitlines()} & {*said}
    kept = {event["text"] for event in go_on(save, "gm say room again\n")["events"]} & {*said}
    assert shown == kept and 0 < len(kept) < len(said)
