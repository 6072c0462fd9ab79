"""Several rolls' chances as one chart."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import Markup

from motorpool import dice
from motorpool.analysis.figures import percent
from motorpool.web.markup import render

MOST_COLUMNS = 60
MOST_LABELS = 11
_RARE = 1e-4
"""A tail that is rarer than this is left off the chart."""


class Roll(NamedTuple):
    typed: str
    meaning: str
    chances: dice.Distribution

    def within(self, tail: float) -> tuple[int, int]:
        """The lowest and highest result, less so much chance at each end."""
        values, so_far = self.chances.values, self.chances.cumulative
        return values[bisect_left(so_far, tail)], values[bisect_left(so_far, 1 - tail)]


def work_out(typed: str) -> Roll:
    rolled = dice.parse(typed)
    return Roll(typed, dice.meaning(rolled), rolled.distribution)


def columns(rolls: Mapping[int, Roll], *, at_least: bool) -> dict[range, dict[int, float]]:
    """Each roll's chance for each result, or for each run of results where there are many."""
    ends = [end for roll in rolls.values() for end in roll.within(_RARE)]
    step = math.ceil((max(ends) - min(ends) + 1) / MOST_COLUMNS)

    def chance(odds: dice.Distribution, run: range) -> float:
        return odds.at_least(run.start) - (0 if at_least else odds.at_least(run.stop))

    runs = (range(low, low + step) for low in range(min(ends), max(ends) + 1, step))
    return {run: {i: chance(roll.chances, run) for i, roll in rolls.items()} for run in runs}


def chart(rolls: Mapping[int, Roll], *, at_least: bool) -> Markup:
    found = columns(rolls, at_least=at_least)
    top = max(p for column in found.values() for p in column.values())
    tick = next(t for t in (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25) if top <= 5 * t)
    lines = math.ceil(top / tick - 1e-9)

    def title(run: range) -> str:
        results = f"{run[0]} to {run[-1]}" if run[1:] else str(run[0])
        chances = (f"{rolls[i].typed} {percent(p, 2)}" for i, p in found[run].items())
        return f"{f'{run[0]} or more' if at_least else results}: {', '.join(chances)}"

    return render(
        "dice_chart.html",
        columns=[(run[0], title(run), found[run]) for run in found],
        top=lines * tick,
        lines=[f"{100 * tick * n:g}%" for n in range(lines, -1, -1)],
        every=math.ceil(len(found) / MOST_LABELS),
    )
