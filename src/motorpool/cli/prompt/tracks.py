"""Draws a track: a row for each stop, with whoever is there."""

from collections import defaultdict

from rich.text import Text

from motorpool.cli.output import cells, pad
from motorpool.cli.prompt.marks import Marks
from motorpool.cli.prompt.screen import Lines, Size
from motorpool.engine.board import Board, Stop

_MOST_NAMES = 6
_SHORT = 8
"""A track of up to this many stops is drawn whole."""


def draw(board: Board, marks: Marks, size: Size, focus: str, whole: bool) -> Lines:
    """Of a long track: the stops with someone or something on them, and those by the focus."""
    present: dict[tuple[int, int], list[str]] = defaultdict(list)
    for token in board.tokens:
        if not token.off_map:
            present[round(token.x), round(token.y)].append(token.name)
    stops = {(x, lane): Stop(x, "", lane) for x, lane in present}
    stops |= {(stop.x, stop.lane): stop for stop in board.stops}
    here = marks.token[focus].x if focus in marks.token else min(present, default=(0, 0))[0]
    wanted = [
        place
        for place, stop in stops.items()
        if place in present or stop.note or stop.hazard or -1 <= place[0] - here <= 2
    ]
    wanted.sort(key=lambda place: (place not in present, abs(place[0] - here)))
    shown = set(stops if whole or len(stops) <= _SHORT else wanted[: size.rows * 2 // 3])
    labels = {place: _label(stops[place]) for place in shown}
    width = max(map(cells, labels.values()), default=0)
    lines: Lines = []
    skipping = False
    for place, stop in sorted(stops.items()):
        if place not in shown:
            lines += [] if skipping or not lines else [Text(f"{'':{width}} …", "dim")]
        else:
            names = present.get(place, [])
            row = Text.assemble((f"{pad(labels[place], width)} │", "" if names else "dim"))
            lines.append(row.append_text(_occupants(names, marks, focus)).append_text(_note(stop)))
        skipping = place not in shown
    return lines


def _label(stop: Stop) -> str:
    """It starts with what `gm move` takes, unless the label says that already."""
    place = f"{stop.x},{stop.lane}" if stop.lane else str(stop.x)
    return stop.label if place in stop.label.split() else f"{place:>2} {stop.label}"


def _occupants(names: list[str], marks: Marks, focus: str) -> Text:
    text = Text()
    for name in sorted(names, key=lambda name: name != focus)[:_MOST_NAMES]:
        style = f"{marks.style(name)} {'reverse' if name == focus else 'bold'}"
        text.append(" ").append(f"[{name}]", style)
    return text.append(f" and {len(names) - _MOST_NAMES} more" * (len(names) > _MOST_NAMES))


def _note(stop: Stop) -> Text:
    note = f"{'!! ' * stop.hazard}{stop.note}{' (unseen by players)' * stop.secret}".strip()
    return Text(f"  {note}" if note else "", "yellow" if stop.hazard else "dim")
