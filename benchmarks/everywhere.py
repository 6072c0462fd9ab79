"""How long each feature of the library takes, in a usual scene and in one ten times its size.

Run `python benchmarks/everywhere.py [GAME ...]`. The large scene has 120 vehicles, 300 people and
10,000 commands of history: its first few are played, and the rest repeat the last of those.
Figures are ms of CPU time: the median of several tries, but the slowest of the previews (one of
each legal verb) and of the suggestions (the GM's and the player's).
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from crowds import as_text, compare, long_save

import motorpool
from motorpool.engine.encounter import Encounter
from motorpool.engine.sampling import Sampling
from motorpool.engine.sheets import AnyScene

MOMENTS = 4
TRIES = 3
ACTIONS = 200


def ms(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - began)


def usually(work: Callable[..., object], *arguments: object) -> float:
    return median(ms(work, *arguments) for _ in range(TRIES))


def first_figures(scene: AnyScene) -> None:
    with closing(motorpool.forecasts(scene)) as steps:
        next(steps)


def simulated_action(encounter: Encounter) -> float:
    """The rules and the tactic's choice, with nothing remembered."""
    random, taken, began = Random(1).random, 0, time.process_time()
    while taken < ACTIONS:
        game = encounter.game.copy()
        referee = Sampling(game, random)
        while taken < ACTIONS and game.state.turns.now and not game.rules.ending(game):
            game.choose().resolve(game, referee)
            taken += 1
    return 1000 * (time.process_time() - began) / taken


def features(scene: AnyScene, history: int, path: Path) -> Iterator[tuple[str, float]]:
    yield "load a scene", usually(motorpool.read_scene, as_text(scene))
    yield "start", usually(Encounter.new, scene, 1)
    with closing(Encounter.new(scene, 1)) as encounter:
        yield "simulated action", simulated_action(encounter)
    long_save(scene, path, history)
    yield "open a save", usually(lambda: Encounter.open(path).close())
    with closing(Encounter.open(path)) as encounter:
        for _ in range(MOMENTS):
            game = encounter.game
            player = game.rules.operator(game, game.state.turns.now)
            yield "view, GM", ms(encounter.view)
            yield "view, player", ms(encounter.view, player)
            yield "menu", ms(encounter.options)
            for option in encounter.options():
                for action in option.legal[:1]:
                    yield "slowest preview", ms(motorpool.preview, encounter, action)
            for seat in ("gm", player):
                yield "slowest suggestion", ms(motorpool.suggest, encounter, seat)
            yield "command", ms(encounter.play_turn)
            yield "undo", ms(encounter.apply, "gm undo")
            encounter.apply("gm redo")
        yield "log, last 50", usually(encounter.log, player, 50)
        yield "log, whole", ms(encounter.log, player)
    yield "first forecast", ms(first_figures, scene)


def column(scene: AnyScene, history: int) -> dict[str, float]:
    found: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for feature, spent in features(scene, history, Path(folder, "game.motorpool")):
            found.setdefault(feature, []).append(spent)
    return {name: (max if "slowest" in name else median)(found[name]) for name in found}


def main() -> None:
    import motorpool.analysis.solve  # noqa: F401  Imports are not what is timed.

    compare("ms of CPU", column)


if __name__ == "__main__":
    main()
