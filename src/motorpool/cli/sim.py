"""`motorpool sim`."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from typing import Annotated

from cyclopts import Parameter

from motorpool.analysis import batches
from motorpool.analysis.figures import Chance
from motorpool.analysis.forecast import Forecast, forecasts
from motorpool.cli.output import (
    Json,
    bar_chart,
    columns,
    console,
    percent,
    print_json,
    say,
    warn,
    wrap,
)
from motorpool.engine.scenes import load_scene
from motorpool.engine.sheets import AnyScene
from motorpool.errors import InputError

Exact = Annotated[bool, Parameter(help="Solve exactly, or say that the scene is too large.")]
Runs = Annotated[int | None, Parameter(help="Sample this many games.")]
Seed = Annotated[int, Parameter(help="The same seed gives the same answer.")]
Workers = Annotated[int | None, Parameter(help="Processes to use. By default, one for each core.")]
Cluster = Annotated[str | None, Parameter(help="The address of a Dask scheduler to play on.")]

_LENGTH_ROWS = 12


def sim(
    scene: str,
    /,
    *,
    exact: Exact = False,
    runs: Runs = None,
    seed: Seed = 0,
    workers: Workers = None,
    cluster: Cluster = None,
    replay: int | None = None,
    json: Json = False,
) -> None:
    """Forecast how a scene ends: exactly if it fits, and else sampled to within one point.

    Parameters
    ----------
    scene
        A scene file or a bundled example.
    replay
        Show the full log of the run with this number, in place of a forecast.
    """
    loaded = load_scene(scene)
    for warning in loaded.warnings:
        warn(warning)
    if replay is not None:
        _replay(loaded.scene, seed, replay, json)
        return
    latest = None
    try:
        with machines(workers, cluster) as (executor, count), progress("Forecasting") as advance:
            steps = forecasts(
                loaded.scene,
                exact=exact or None,
                runs=runs,
                seed=seed,
                workers=count,
                executor=executor,
            )
            with closing(steps):
                for latest in steps:
                    advance(latest.runs, latest.planned)
    except KeyboardInterrupt:
        if latest:
            warn(f"Stopped after {latest.runs:,} runs.")
            _show(latest, json)
        raise
    assert latest
    _show(latest, json)


@contextmanager
def machines(workers: int | None, cluster: str | None) -> Iterator[tuple[Executor | None, int]]:
    """Where runs are played, and how many at once."""
    if workers is not None and workers < 1:
        raise InputError(f"The number of workers is at least 1, not {workers:,}.")
    if cluster is None:
        yield None, workers or batches.cores()
        return
    with batches.cluster(cluster) as (executor, threads):
        yield executor, workers or threads


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on stderr, if that is a terminal. Call what it gives with how much is done, of what."""
    if not sys.stderr.isatty():
        yield lambda _done, _total: None
        return
    from rich.progress import Progress

    with Progress(console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)


def _replay(scene: AnyScene, seed: int, run: int, json: bool) -> None:
    from motorpool.analysis.replay import replay
    from motorpool.cli.prompt import panels
    from motorpool.cli.prompt.screen import Screen
    from motorpool.cli.show import report

    with closing(replay(scene, seed, run)) as encounter:
        if json:
            print_json(report(encounter) | {"run": run})
            return
        say(f"{scene.title}: run {run:,} of seed {seed}\n")
        screen = Screen()
        screen.show(panels.log(encounter.log()))
        screen.show(panels.summary(encounter.view(), screen.size))


def _show(seen: Forecast, json: bool) -> None:
    if json:
        print_json(seen)
    else:
        say("\n".join(_describe(seen)))


def interval(chance: Chance) -> str:
    return "" if chance.exact else f"{percent(chance.low)} to {percent(chance.high)}"


def _describe(seen: Forecast) -> Iterator[str]:
    yield seen.title
    if seen.method == "exact":
        yield f"Exact, from {seen.states:,} states.\n"
    else:
        yield f"Estimated from {seen.runs:,} runs of seed {seen.seed}, with 95% intervals.\n"
    yield "Endings"
    yield from _chart(seen.endings)
    if seen.median_rounds:
        early = seen.over_by_round_2
        yield f"\nLength: half are over by round {seen.median_rounds}"
        yield from bar_chart(_lengths(seen.lengths), right=(1,))
        yield f"  Over by round 2: {percent(early.p)}  {interval(early)}".rstrip()
    for heading, chances in (("Wrecked", seen.wrecked), ("Down", seen.down)):
        if some := {name: chance for name, chance in chances.items() if chance.p}:
            yield f"\n{heading} at the end"
            yield from _chart(some)
        elif chances:
            yield f"\n{heading} at the end: none{'' if seen.method == 'exact' else ' in any run'}"
    yield "\nTactics assumed"
    for tactic in dict.fromkeys(seen.tactics.values()):
        names = ", ".join(name for name, own in seen.tactics.items() if own == tactic)
        yield from wrap(f"{tactic}: {names}", 2, 4)
    if seen.house:
        yield "\nHouse rules that this rests on ('motorpool rules ID' explains each)"
        yield from columns((f"  {rule.id}", rule.title) for rule in seen.house)
        yield from wrap(seen.caveat, 2)
    seed = f" --seed {seen.seed}" if seen.seed else ""
    yield f"\nTo read a typical game, add{seed} --replay {seen.typical_run}"


def _chart(chances: dict[str, Chance]) -> list[str]:
    rows = (((f"  {name}", percent(one.p), interval(one)), one.p) for name, one in chances.items())
    return bar_chart(rows, right=(1,))


def _lengths(lengths: dict[int, float]) -> Iterator[tuple[tuple[str, str], float]]:
    """Rows of one or more rounds. The last takes in the longest 2% of games."""
    left, last = sum(lengths.values()), 1
    tail = 0.02 * left
    for last, chance in lengths.items():  # noqa: B007
        if (left := left - chance) <= tail:
            break
    first = min(lengths)
    step = -(-(last - first + 1) // _LENGTH_ROWS)
    for low in range(first, last + 1, step):
        high = low + step - 1 if low + step <= last else max(lengths)
        rounds = str(low) if high == low else f"{low} to {high}" if high < last else f"{low} on"
        chance = sum(p for length, p in lengths.items() if low <= length <= high)
        yield (f"  Round {rounds}", percent(chance)), chance
