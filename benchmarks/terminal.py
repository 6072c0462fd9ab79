"""How long the terminal takes to answer a command, saving and drawing included.

Run `python benchmarks/terminal.py`. Each game's first bundled scene is played as it is, then
grown to 120 vehicles and 300 people. Tactics choose the commands, outside the timing.
"""

import io
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace
from rich.console import Console

from motorpool.cli.prompt.screen import Screen
from motorpool.cli.prompt.session import Session
from motorpool.engine import registry
from motorpool.engine.commands import command
from motorpool.engine.encounter import Encounter
from motorpool.engine.scenes import load_scene
from motorpool.engine.sheets import AnyScene

COMMANDS = 100
VEHICLES, PEOPLE = 120, 300


def crowded(scene: AnyScene) -> AnyScene:
    """The scene with copies of its vehicles, each with a pilot and one or two more aboard."""
    pilots = {one.aboard: one for one in scene.people if one.pilots}
    models = [one for one in scene.vehicles if one.name in pilots]
    vehicles, people = list(scene.vehicles), list(scene.people)
    copies = []
    for n, model in enumerate(islice(cycle(models), VEHICLES - len(vehicles))):
        vehicles.append(moved(replace(model, name=f"Extra {n}"), n))
        copies.append(replace(pilots[model.name], name=f"Pilot {n}", aboard=f"Extra {n}"))
    people += copies
    for n, pilot in enumerate(islice(cycle(copies), PEOPLE - len(people))):
        people.append(replace(pilot, name=f"Hand {n}", pilots=False))
    return replace(scene, vehicles=tuple(vehicles), people=tuple(people))


def moved(vehicle, n: int):
    """On a map, copies stand in ranks behind their model."""
    if (at := getattr(vehicle, "at", None)) is None:
        return vehicle
    return replace(vehicle, at=(at[0] + 8 * (n % 12), at[1] + 8 * (1 + n // 12)))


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
    for rules in registry.rulesets():
        name = next(iter(rules.bundled("scenes")))
        usual = load_scene(name).scene
        for scene in (usual, crowded(usual)):
            with tempfile.TemporaryDirectory() as folder:
                with closing(answers(scene, Path(folder))) as timed:
                    cpu, wall = zip(*islice(timed, COMMANDS), strict=True)
                slow = statistics.quantiles(cpu, n=20)[-1]
            label = f"{name}, {len(scene.vehicles)} + {len(scene.people)}"
            middle = statistics.median
            print(f"{label:44}{middle(cpu):12.1f}{slow:10.1f}{middle(wall):13.1f}", flush=True)


if __name__ == "__main__":
    main()
