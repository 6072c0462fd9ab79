"""How long each feature of the terminal takes, in a usual scene and in one ten times its size.

Run `python benchmarks/commands.py [GAME ...]` on a quiet machine. The scenes are those of
`everywhere.py`. Figures are ms on the clock, the median of three tries. A `motorpool` command is
timed from a cold start; the other rows are typed at a prompt that is already open.
"""

import io
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from crowds import as_text, compare, long_save
from rich.console import Console

from motorpool.cli.prompt.screen import Screen
from motorpool.cli.prompt.session import Session
from motorpool.engine.commands import command
from motorpool.engine.encounter import Encounter

TRIES = 3
COMMANDS = {
    "play a scene": "play scene.yaml",
    "play a save": "play game.motorpool",
    "show": "show game.motorpool",
    "sim, 5 runs": "sim scene.yaml --runs 5",
    "print": "print scene.yaml --out pages.html",
}


def usually(work):
    times = []
    for _ in range(TRIES):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return median(times)


def cold(arguments, folder):
    line = [sys.executable, "-m", "motorpool", *arguments.split()]
    env = os.environ | {"MOTORPOOL_HOME": str(folder)}
    subprocess.run(line, cwd=folder, env=env, input=b"", capture_output=True, check=True)


def typed(session, *lines):
    for line in lines:
        if not session.handle(line):
            raise SystemExit(f"'{line}' was not carried out.")


def column(scene, history):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "scene.yaml").write_text(as_text(scene), encoding="utf-8")
        long_save(scene, folder / "game.motorpool", history)
        found = {name: usually(partial(cold, line, folder)) for name, line in COMMANDS.items()}
        screen = Screen()
        screen.console = Console(file=io.StringIO(), force_terminal=True, width=100, height=50)
        with closing(Encounter.open(folder / "game.motorpool")) as encounter:
            session = Session(encounter, screen)
            session.begin()
            queries = {word: [word] for word in ("look", "actions", "suggest", "log")}
            queries["a preview"] = [f"{command(encounter.game.choose())}?"]
            queries["undo and redo"] = ["undo", "redo"]
            return found | {
                name: usually(partial(typed, session, *lines)) for name, lines in queries.items()
            }


if __name__ == "__main__":
    compare("ms on the clock", column)
