"""Forecasts over a grid of changes to a scene."""

from collections import deque
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from itertools import product
from math import prod
from typing import Any

from msgspec import Struct

from motorpool.analysis.batches import shared_pool
from motorpool.analysis.forecast import Forecast, forecasts
from motorpool.analysis.variants import variant
from motorpool.engine.scenes import Opener, no_files
from motorpool.errors import InputError

MAX_ROWS = 2_000


class Row(Struct, frozen=True):
    values: dict[str, Any]
    """The value at each path."""
    forecast: Forecast


def sweep(
    data: Any,
    vary: Mapping[str, Sequence[Any]],
    *,
    opener: Opener = no_files,
    exact: bool | None = None,
    runs: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Generator[Row, None, None]:
    """A forecast for each combination of values, the last path changing fastest.

    `data` is a scene file's plain data, and the other options are those of `forecast`. Every
    combination is checked before the first is played. All share one seed, so that the rows
    differ by the change and little by luck.
    """
    if prod(map(len, vary.values())) > MAX_ROWS:
        raise InputError(f"A sweep takes at most {MAX_ROWS:,} combinations.")
    grid = [dict(zip(vary, values, strict=True)) for values in product(*vary.values())]
    deque((variant(data, values, opener) for values in grid), maxlen=0)
    with shared_pool(workers, executor) as pool:
        for values in grid:
            scene = variant(data, values, opener)
            steps = forecasts(
                scene, exact=exact, runs=runs, seed=seed, workers=workers, executor=pool
            )
            with closing(steps):
                yield Row(values, deque(steps, maxlen=1)[0])


def nearest(rows: Iterable[Row], ending: str, chance: float) -> Row:
    """The first row whose chance of that ending is nearest to the one wanted."""
    return min(rows, key=lambda row: abs(row.forecast.chance(ending).p - chance))
