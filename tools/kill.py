"""Kills `motorpool play` at random moments, and checks that each save holds all that was shown.

python tools/kill.py [KILLS] [SEED]
"""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from motorpool.engine.encounter import Encounter
from motorpool.engine.scenes import examples

MARKS = 2_000


class Kill(NamedTuple):
    shown: int
    """How many of the numbered lines were on the screen."""
    mid_write: bool


def kill_once(random: Random, folder: Path) -> Kill:
    """Play a bundled scene by tactics, with a numbered line in the log between actions."""
    save, commands = folder / "game.motorpool", folder / "commands.txt"
    commands.write_text("".join(f"gm say mark {n}\nauto\n" for n in range(MARKS)), "utf-8")
    scene, seed = random.choice(sorted(examples())), str(random.randrange(1000))
    play = [sys.executable, "-m", "motorpool", "play", scene, "--seed", seed, "--save", str(save)]
    screen = folder / "screen.txt"
    with (
        commands.open("rb") as stdin,
        screen.open("wb") as stdout,
        subprocess.Popen(play, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL) as child,
    ):
        while not any(folder.glob("*game*")) and child.poll() is None:
            time.sleep(0.001)
        time.sleep(random.random() ** 2 * 0.5)
        assert child.poll() is None, "Play ended before it could be killed"
        child.kill()
    text = screen.read_bytes().decode(errors="replace")
    shown = re.findall(r"^\s*(mark \d+)\r?\n", text, re.MULTILINE)
    kill = Kill(len(shown), any(folder.glob("*-journal")))
    if text or save.exists():
        with closing(Encounter.open(save)) as encounter:
            saved = [line.text for line in encounter.log() if line.text.startswith("mark ")]
            assert saved[: len(shown)] == shown, f"{scene}: shown {shown[-1:]}, saved {saved[-1:]}"
            encounter.apply("gm say Play goes on.")
    return kill


def kill_many(kills: int = 200, seed: int = 1) -> list[Kill]:
    random, done = Random(seed), []
    for _ in range(kills):
        with tempfile.TemporaryDirectory() as folder:
            done.append(kill_once(random, Path(folder)))
    return done


if __name__ == "__main__":
    done = kill_many(*map(int, sys.argv[1:]))
    print(
        f"{len(done)} kills, {sum(kill.mid_write for kill in done)} of them during a write. "
        f"Every save opened, with all {sum(kill.shown for kill in done):,} lines that were shown."
    )
