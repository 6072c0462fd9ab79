"""`motorpool odds`."""

from bisect import bisect_left
from collections import defaultdict

from motorpool import dice
from motorpool.cli.output import Json, bar_chart, percent, print_json, say
from motorpool.cli.roll import Expression

_ROWS = 40
_RARE = 1e-4
"""Where a chart has many rows, each tail that is rarer than this shares one."""


def odds(*expression: Expression, json: Json = False) -> None:
    """Chart the chance of each result of a roll."""
    rolled = dice.parse(" ".join(expression))
    meaning, chances = dice.meaning(rolled), rolled.distribution
    if json:
        print_json({"meaning": meaning, "mean": chances.mean, "pmf": chances.pmf})
        return
    say(meaning)
    say(f"Mean: {round(chances.mean, 3):,}\n")
    say("\n".join(chart(chances)))


def chart(chances: dice.Distribution) -> list[str]:
    """A row for each result, or for each run of results where there are many."""
    values = chances.values
    low, high = values[0], values[-1]
    if len(values) > _ROWS // 2:
        low = values[bisect_left(chances.cumulative, _RARE)]
        high = values[bisect_left(chances.cumulative, 1 - _RARE)]
    shown = sum(low <= value <= high for value in values)
    step = 1 if shown <= _ROWS else -(-(high - low + 1) // _ROWS)
    runs: dict[int, list[int]] = defaultdict(list)
    for value in values:
        runs[(max(low, min(high, value)) - low) // step].append(value)
    rows = [(("Result", "Chance", "At least"), 0.0)]
    for run in runs.values():
        label = str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}"
        label = f"{run[0]} or more" if run[-1] > high else label
        chance = sum(chances.pmf[value] for value in run)
        rows.append(((label, percent(chance, 2), percent(chances.at_least(run[0]), 2)), chance))
    return bar_chart(rows, right=(0, 1, 2))
