"""Saves that earlier releases wrote, each paused in the middle of an action.

Never regenerate these files. If one fails to open, the change needs a default or a migration.
"""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from motorpool import Encounter, play_out

HERE = Path(__file__).parent
SAVES = [f"format-1-{game}.motorpool" for game in ("starfinder", "sails", "infinite", "lurasko")]


def stored(path, table):
    """A table's newest record, read without Motorpool."""
    with closing(sqlite3.connect(path)) as db:
        (data,) = db.execute(f"SELECT data FROM {table} ORDER BY rowid DESC").fetchone()
    return json.loads(zlib.decompress(data))


def holds(now, then):
    """Whether every value that was stored is still there. New fields may stand beside them."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", SAVES)
def test_it_opens_whole_and_plays_on(name, tmp_path):
    path = shutil.copy(HERE / name, tmp_path)
    with closing(Encounter.open(path)) as encounter:
        game = json.loads(msgspec.json.encode([encounter.game.scene, encounter.game.state]))
        assert holds(game, [stored(path, "scenes"), stored(path, "entries")["state"]])
        assert encounter.question.kind == "roll" and encounter.view().so_far
        log, before = encounter.log(), encounter.game.state
        encounter.apply("@")
        encounter.apply("gm undo")
        assert (encounter.log(), encounter.game.state) == (log, before)
        list(play_out(encounter))
        assert encounter.ending and encounter.log()[: len(log)] == log
