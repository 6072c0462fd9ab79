"""What the play worker works out, and the chart that shows a preview's damage."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from motorpool.analysis.position import Position
from motorpool.analysis.preview import Effect, Preview, preview
from motorpool.analysis.suggest import Suggestion, suggest
from motorpool.engine.commands import command
from motorpool.errors import MotorpoolError

SUGGESTION = ""
"""Asked for in place of a command."""
MAX_BARS = 24

Figures = Preview | Suggestion | str
"""Text says why there are none."""


def work_out(position: Position, commands: Sequence[str]) -> list[Figures]:
    found: list[Figures] = []
    for text in commands:
        try:
            found.append(suggest(position) if text == SUGGESTION else preview(position, text))
        except MotorpoolError as error:
            found.append(str(error))
    return found


def tactic_choice(position: Position) -> str:
    return command(position.game().choose())


def headline(figures: Figures | None) -> str:
    """The one figure to put on an action's button."""
    if not isinstance(figures, Preview):
        return ""
    if figures.success:
        return str(figures.success).replace("about ", "≈")
    return figures.rolls[0].dice if figures.rolls and figures.rolls[0].reached.p > 0.999 else ""


class Bar(NamedTuple):
    label: str
    chance: float
    height: float
    """From 0 to 1."""
    kind: str


def bars(effect: Effect) -> list[Bar]:
    """No loss has a bar of its own, cut short if it would dwarf the others."""
    losses = {lost: p for lost, p in effect.damage.items() if lost and p >= 0.0005}
    if not losses:
        return []
    low, high = min(losses), max(losses)
    step = math.ceil((high - low + 1) / MAX_BARS)
    spans = [(n, min(n + step - 1, high)) for n in range(low, high + 1, step)]
    chances = [sum(p for lost, p in losses.items() if a <= lost <= b) for a, b in spans]
    none = effect.damage.get(0, 0.0)
    tallest = max(*chances, min(none, 1.5 * max(chances)))
    found = [Bar("0", none, min(1, none / tallest), "none")] if none else []
    for (a, b), chance in zip(spans, chances, strict=True):
        kind = "mend" if b < 0 else "all" if a >= effect.health else "some"
        found.append(Bar(str(a) if a == b else f"{a}–{b}", chance, chance / tallest, kind))
    return found
