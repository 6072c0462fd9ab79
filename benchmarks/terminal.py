"""How long the terminal takes to answer a command, saving and drawing included.

Run `python benchmarks/terminal.py`. A scene for each game and board is played as it is, then
grown to 120 vehicles and 300 people. Tactics choose the commands, outside the timing.
"""

import io
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from crowds import crowded, usual_scenes
from rich.console import Console

from motorpool.cli.prompt.screen import Screen
from motorpool.cli.prompt.session import Session
from motorpool.engine import registry
from motorpool.engine.commands import command
from motorpool.engine.encounter import Encounter
from motorpool.engine.sheets import AnyScene

COMMANDS = 100


def answers(scene: AnyScene, folder: Path) -> Iterator[tuple[float, float]]:
    """The CPU and the wall time of each command, in ms. A scene that ends is begun again."""
    screen = Screen()
    screen.console = Console(file=io.StringIO(), force_terminal=True, width=100, height=50)
    for seed in range(COMMANDS):
        with closing(Encounter.new(scene, seed)) as encounter:
            encounter.save_as(folder / f"{seed}.motorpool")
            session = Session(encounter, screen)
            session.begin()
            while not encounter.ending:
                line = "" if encounter.question else command(encounter.game.choose())
                revision, cpu, wall = encounter.revision, time.process_time(), time.perf_counter()
                session.handle(line)
                spent = 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)
                if encounter.revision == revision:
                    raise SystemExit(f"'{line}' was not carried out.")
                yield spent


def main() -> None:
    print(f"{'ms (goal: under 50)':44}{'CPU median':>12}{'CPU 95%':>10}{'wall median':>13}")
    scenes = [
        (rules, *pair) for rules in registry.rulesets() for pair in usual_scenes(rules).items()
    ]
    for rules, name, usual in scenes:
        for scene in (usual, crowded(rules, usual)):
            with tempfile.TemporaryDirectory() as folder:
                with closing(answers(scene, Path(folder))) as timed:
                    cpu, wall = zip(*islice(timed, COMMANDS), strict=True)
                slow = statistics.quantiles(cpu, n=20)[-1]
            label = f"{name}, {len(scene.vehicles)} + {len(scene.people)}"
            middle = statistics.median
            print(f"{label:44}{middle(cpu):12.1f}{slow:10.1f}{middle(wall):13.1f}", flush=True)


if __name__ == "__main__":
    main()
