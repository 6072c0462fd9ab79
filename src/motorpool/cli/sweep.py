"""`motorpool sweep`."""

import csv as spreadsheet
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from math import prod
from typing import Annotated, Any

from cyclopts import Parameter

from motorpool.analysis.balance import ending_called, proposals
from motorpool.analysis.figures import Chance
from motorpool.analysis.forecast import forecast
from motorpool.analysis.sweep import MAX_ROWS, Row, nearest
from motorpool.analysis.sweep import sweep as rows_of
from motorpool.analysis.variants import variant
from motorpool.cli.output import Json, columns, harmless, percent, print_json, say, warn, wrap
from motorpool.cli.sim import Cluster, Exact, Runs, Seed, Workers, machines, progress
from motorpool.engine.scenes import Opener, open_scene, scene_of
from motorpool.errors import InputError
from motorpool.text import fold, plain

_RANGE = re.compile(r"([-+]?\d{1,9}) ?\.\. ?([-+]?\d{1,9})(?: ?: ?([1-9]\d{0,8}))?")
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{0,9}[1-9])?")
_TARGET = re.compile(r"(.+?) ?= ?(\d{1,3}(?:\.\d*)?|\.\d+) ?(%?)")


def sweep(
    scene: str,
    /,
    *,
    vary: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    target: str | None = None,
    exact: Exact = False,
    runs: Runs = None,
    seed: Seed = 0,
    workers: Workers = None,
    cluster: Cluster = None,
    csv: bool = False,
    json: Json = False,
) -> None:
    """Forecast a scene over a grid of changes, or find the change that gives the odds you want.

    Parameters
    ----------
    scene
        A scene file or a bundled example.
    vary
        A path and its values: Cutter.traits.swiftness=1,2,3 or =1..8 or =10..50:5. Give it again
        for each further path.
    target
        An ending and its wanted chance, such as escaped=60%. It picks among the values listed.
        With none listed it searches the paths given, or else every number in the scene.
    csv
        Print CSV, for a spreadsheet.
    """
    if csv and json:
        raise InputError("Ask for --csv or --json, not both.")
    grid, wanted = _read_grid(vary or []), _read_target(target) if target else None
    if not all(grid.values()) and (any(grid.values()) or not wanted):
        bare = next(path for path, values in grid.items() if not values)
        raise InputError(f"'{bare}' needs values, such as {bare}=1,2,3 or {bare}=1..8.")
    if not grid and not wanted:
        raise InputError("Say what to change with --vary PATH=1,2,3, or give a --target.")
    document, opener = open_scene(scene)
    loaded = scene_of(document, opener)
    for warning in loaded.warnings:
        warn(warning)

    rows: list[Row] = []
    stopped = False
    try:
        with machines(workers, cluster) as (executor, count), progress("Sweeping") as advance:
            how: dict[str, Any] = {"seed": seed, "workers": count, "executor": executor}
            sharp: dict[str, Any] = how | {"exact": exact or None, "runs": runs}
            if wanted and not any(grid.values()):
                rows = _search(document.data, opener, list(grid), wanted, how, sharp)
            else:
                size = prod(map(len, grid.values()))
                with closing(rows_of(document.data, grid, opener=opener, **sharp)) as steps:
                    for row in steps:
                        rows.append(row)
                        advance(len(rows), size)
    except KeyboardInterrupt:
        if not rows:
            raise
        warn(f"Stopped after {len(rows):,} of the combinations.")
        stopped = True

    endings = list(dict.fromkeys(name for row in rows for name in row.forecast.endings))
    best = None
    if wanted:
        wanted = ending_called(wanted[0], loaded.scene, endings), wanted[1]
        endings = list(dict.fromkeys([wanted[0], *endings]))
        best = nearest(rows, *wanted)
    if json:
        print_json([_document(row, endings, best) for row in rows])
    elif csv:
        spreadsheet.writer(sys.stdout, lineterminator="\n").writerows(_cells(rows, endings, best))
    else:
        say("\n".join(_table(rows, endings)))
    if wanted and best:
        (warn if json or csv else say)(_verdict(best, *wanted))
    if stopped:
        raise KeyboardInterrupt


def _search(
    data: Any,
    opener: Opener,
    paths: Sequence[str],
    wanted: tuple[str, float],
    how: dict[str, Any],
    sharp: dict[str, Any],
) -> list[Row]:
    """The best change found, if any helps, forecast again at full precision."""
    found = list(proposals(data, *wanted, opener=opener, paths=paths, **how))
    values = {found[-1].path: found[-1].new} if found else {}
    return [Row(values, forecast(variant(data, values, opener), **sharp))]


def _read_grid(typed: Sequence[str]) -> dict[str, list[Any]]:
    grid: dict[str, list[Any]] = {}
    for text in typed:
        path, _, listed = (part.strip() for part in text.replace("＝", "=").partition("="))
        if not path:
            raise InputError(f"'{text}' has no path. The form is PATH=1,2,3.")
        if fold(path) in map(fold, grid):
            raise InputError(f"'{path}' is varied twice. List all its values at once.")
        items = filter(None, (item.strip() for item in re.split("[,，]", listed)))
        grid[path] = [value for item in items for value in _values(item)]
    return grid


def _values(item: str) -> Sequence[Any]:
    text = plain(item)
    if match := _RANGE.fullmatch(text):
        first, last, step = int(match[1]), int(match[2]), int(match[3] or 1)
        values = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
        if len(values) > MAX_ROWS:
            raise InputError(f"A sweep takes at most {MAX_ROWS:,} combinations.")
        return values
    if _NUMBER.fullmatch(text):
        return [float(text) if "." in text else int(text)]
    return [{"true": True, "false": False}.get(fold(text), item)]


def _read_target(typed: str) -> tuple[str, float]:
    match = _TARGET.fullmatch(plain(typed).strip())
    if not match or float(match[2]) > 100:
        raise InputError(f"A target is an ending and a chance, such as escaped=60%, not '{typed}'.")
    number = float(match[2])
    return match[1], number / 100 if match[3] or number > 1 else number


def _document(row: Row, endings: Sequence[str], best: Row | None) -> dict[str, Any]:
    seen = row.forecast
    found = {
        "values": row.values,
        "endings": {name: seen.chance(name) for name in endings},
        "method": seen.method,
        "runs": seen.runs,
        "median_rounds": seen.median_rounds,
        "over_by_round_2": seen.over_by_round_2,
        "house": [rule.id for rule in seen.house],
    }
    return found | {"best": row is best} if best else found


def _cells(rows: Sequence[Row], endings: Sequence[str], best: Row | None) -> Iterator[list[Any]]:
    parts = [f"{name}{part}" for name in endings for part in ("", " low", " high")]
    heads = [*rows[0].values, *parts, "median rounds", "method", "runs", *["best"] * bool(best)]
    yield [_as_text(head) for head in heads]
    for row in rows:
        seen = row.forecast
        figures = [n for one in map(seen.chance, endings) for n in (one.p, one.low, one.high)]
        rest = [seen.median_rounds, seen.method, seen.runs, *[row is best] * bool(best)]
        yield [*map(_as_text, row.values.values()), *figures, *rest]


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe leads."""
    if not isinstance(cell, str):
        return cell
    return "'" * plain(cell).lstrip().startswith(("=", "+", "-", "@")) + harmless(cell)


def _table(rows: Sequence[Row], endings: Sequence[str]) -> Iterator[str]:
    heads = [*rows[0].values, *endings, "Rounds"]
    lines = [
        [
            *map(str, row.values.values()),
            *(_figure(row.forecast.chance(name)) for name in endings),
            str(row.forecast.median_rounds or "-"),
        ]
        for row in rows
    ]
    yield from columns([heads, *lines], right=range(len(heads)))
    yield ""
    sampled = any(row.forecast.runs for row in rows)
    sure = "Figures with ± are sampled, with a 95% interval." if sampled else "All are exact."
    house = dict.fromkeys(rule.id for row in rows for rule in row.forecast.house)
    rests = f"House rules that they rest on: {', '.join(house)}." if house else ""
    caveat = max(row.forecast.caveat for row in rows)
    yield from wrap(f"{sure} Rounds is the median. {rests} {caveat}")


def _figure(chance: Chance) -> str:
    margin = 100 * max(chance.high - chance.p, chance.p - chance.low)
    return percent(chance.p) + ("" if chance.exact else f" ±{margin:.1f}")


def _verdict(best: Row, ending: str, chance: float) -> str:
    values = ", ".join(f"{path}={value}" for path, value in best.values.items())
    reached = _figure(best.forecast.chance(ending))
    return f"Nearest to {100 * chance:g}% {ending}: {values or 'the scene as it is'}, at {reached}."
