"""The sums behind the balance panel, cut so that other processes can do them."""

import asyncio
import pickle
import zlib
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, closing, suppress
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from motorpool.analysis.balance import Proposal, proposals
from motorpool.analysis.chain import TooLargeError
from motorpool.analysis.forecast import ENOUGH, MARGIN, QUICK, Forecast, sampled, solved
from motorpool.analysis.replay import replay
from motorpool.analysis.simulate import Tally, simulate
from motorpool.engine import registry
from motorpool.engine.sheets import AnyScene
from motorpool.engine.views import Line, View
from motorpool.web.prep.shelf import Shelf
from motorpool.web.prep.yamltext import Change, at
from motorpool.web.work import Workers, off_loop, streamed

SEED = 0
FIRST_SECONDS, LATER_SECONDS = 0.1, 0.3
MOST_SECONDS = 60
"""Sampling stops after so much work, however wide its intervals still are."""
CROWD = 40
"""With more pieces, one run can take so long that it must not hold a worker that others share."""
_SETTLE_SECONDS = 0.5

_solver = Workers(1, niceness=10).run
"""An exact answer cannot be interrupted, so it never stands in the way of first figures."""


class Frame(NamedTuple):
    """One command of a run, and the table after it."""

    view: View
    lines: list[Line]


def load_games() -> None:
    list(registry.rulesets())


def runs_for(scene: AnyScene, done: int, seconds: float) -> Tally:
    """The next runs, for about so long."""
    tally, began, size = Tally(), perf_counter(), 1
    while size > 0:
        first = done + tally.runs + 1
        tally.add(simulate(scene, SEED, range(first, first + size)))
        spent = perf_counter() - began
        fits = int((seconds - spent) * tally.runs / (spent or 1e-6))
        size = min(fits, 4 * tally.runs, ENOUGH - done - tally.runs)
    return tally


def exactly(scene: AnyScene) -> Forecast | None:
    with suppress(TooLargeError):
        return solved(scene, QUICK, SEED)
    return None


def _all_runs(packed: bytes) -> Iterator[Tally]:
    scene, done = pickle.loads(zlib.decompress(packed)), 0
    while done < ENOUGH:
        yield (tally := runs_for(scene, done, LATER_SECONDS))
        done += tally.runs


async def _batches(scene: AnyScene) -> AsyncGenerator[Tally, None]:
    """The scene's runs in order. A crowd's come from a process that ends when this is closed."""
    if len(scene.piece) > CROWD:
        await asyncio.sleep(_SETTLE_SECONDS)  # No process for each key that is pressed.
        # Packed, because a process's start waits until it has read any large argument.
        async with aclosing(streamed(_all_runs, zlib.compress(pickle.dumps(scene)))) as tallies:
            async for tally in tallies:
                yield tally
        return
    done = 0
    while done < ENOUGH:
        tally = await off_loop(runs_for, scene, done, LATER_SECONDS if done else FIRST_SECONDS)
        done += tally.runs
        yield tally


async def sharpening(scene: AnyScene) -> AsyncGenerator[Forecast, None]:
    """Figures from a few runs at once, then from more, until they are sharp or exact."""
    total, solving, batches = Tally(), None, _batches(scene)
    try:
        async for tally in batches:
            total.add(tally)
            solving = solving or asyncio.ensure_future(_solve(scene))
            seen = sampled(scene, total, SEED, ENOUGH, done=False)
            errors = (max(one.high - one.p, one.p - one.low) for one in seen.endings.values())
            enough = total.runs >= ENOUGH or total.seconds > MOST_SECONDS or max(errors) <= MARGIN
            if not solving.done() or not solving.result():
                yield seen
            if enough or (solving.done() and solving.result()):
                yield await solving or sampled(scene, total, SEED, ENOUGH, done=True)
                return
    finally:
        if solving:
            solving.cancel()
        await batches.aclose()


async def _solve(scene: AnyScene) -> Forecast | None:
    return None if len(scene.piece) > CROWD else await _solver(exactly, scene)


def search(root: Path, file: str, data: Any, ending: str, chance: float) -> Iterator[Proposal]:
    return proposals(data, ending, chance, opener=Shelf(root).opener(file), seed=SEED)


def change_for(proposal: Proposal, data: Any) -> Change:
    path: tuple[str | int, ...] = ()
    for step in proposal.steps:
        path = (*path, int(step) - 1 if isinstance(at(data, path), list) else step)
    return path, proposal.new


def frames(scene: AnyScene, run: int) -> list[Frame]:
    """A run from its first command to its last."""
    found = []
    with closing(replay(scene, SEED, run)) as played:
        while (view := played.view()).can_undo:
            if lines := played.log(last=1):
                found.append(Frame(view, lines))
            played.apply("gm undo")
    return found[::-1]
