"""Draws a grid or a plane. A cell is two columns wide, so it is square and fits a CJK name."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from rich.text import Text

from motorpool.cli.prompt.marks import Marks, arrow
from motorpool.cli.prompt.screen import Lines, Size
from motorpool.engine.board import Area, Board, Token

Cell = tuple[str, str]
"""Its text and its style."""
Point = tuple[float, float]

_GROUND: Cell = ("· ", "dim")
_TERRAIN: dict[str, Cell] = {
    "obstacle": ("##", ""),
    "difficult": ("::", "yellow"),
    "rough": ("^^", "yellow"),
    "water": ("~~", "blue"),
    "cover": ("[]", "green"),
    "hazard": ("!!", "red"),
    "road": ("- ", "dim"),
    "other": ("++", "dim"),
}
_MARGIN = 2
_FEW = 8
_MOST_COLUMNS = 44


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Window(NamedTuple):
    """The cells that are drawn. Each is `step` across, and cell 0 starts at coordinate 0."""

    xs: range
    ys: range
    step: int

    def covered(self, box: Box) -> Iterator[tuple[int, int]]:
        across = _cells(box.left, box.right, self.step, self.xs)
        return ((x, y) for y in _cells(box.top, box.bottom, self.step, self.ys) for x in across)


def draw(
    board: Board, marks: Marks, size: Size, focus: str, at: Point | None, whole: bool
) -> Lines:
    """The map around the focus and its nearest foe, or closely around a point, or all of it."""
    tokens = [token for token in board.tokens if not token.off_map]
    window = _window(board, tokens, marks, size, focus, at, whole)
    edges = Box(0, 0, board.width, board.height)
    ground = Box(*(window.step * n for n in _corners(window)))
    cells = dict.fromkeys(window.covered(edges if board.width else ground), _GROUND)
    legend: dict[str, Cell] = {}
    for area in board.areas:
        for place in window.covered(_area_box(area)):
            cells[place] = legend[_area_name(area)] = _TERRAIN[area.kind]
    for token in tokens:
        if token.heading is not None:
            cells[_ahead(board, token, window.step)] = (
                arrow(token.heading) + " ",
                marks.style(token.name),
            )
    # The small are drawn over the large, and whoever is acting over all.
    for token in sorted(tokens, key=lambda token: (token.name == focus, -token.size)):
        style = f"{marks.style(token.name)} {'reverse' if token.name == focus else 'bold'}"
        for place in window.covered(_token_box(board, token)):
            cells[place] = (marks.key[token.name], style)
    return [*_rows(cells, window), _legend(board, window, legend)]


def _corners(window: Window) -> tuple[int, int, int, int]:
    return window.xs.start, window.ys.start, window.xs.stop, window.ys.stop


def _window(
    board: Board,
    tokens: Sequence[Token],
    marks: Marks,
    size: Size,
    focus: str,
    at: Point | None,
    whole: bool,
) -> Window:
    most = Size(min(_MOST_COLUMNS, (size.columns - 8) // 2), size.rows)
    boxes = {token.name: _token_box(board, token) for token in tokens}
    ground = [Box(0, 0, board.width, board.height)] if board.width else []
    scenery = ground or [_area_box(area) for area in board.areas]
    # From the most that one could want to see, to the least that will do.
    views = [_around([*boxes.values(), *scenery]), _around(list(boxes.values()) or scenery)]
    if at:
        reach = 1 if board.kind == "grid" else 5 * max((token.size for token in tokens), default=1)
        views = [Box(at[0] - reach, at[1] - reach, at[0] + reach, at[1] + reach)]
    elif whole:
        views = views[:1]
    elif board.kind == "plane" and len(tokens) <= _FEW:
        views = views[1:]  # A plane has no squares to count, so nobody is left out to zoom in.
    elif focus in boxes:
        side = marks.card[focus].side
        foes = [t for t in tokens if (c := marks.card.get(t.name)) and c.side != side and not c.out]
        here = marks.token[focus]
        foe = min(foes, key=lambda foe: math.hypot(foe.x - here.x, foe.y - here.y), default=here)
        views.append(_around([boxes[focus], boxes[foe.name]]))
    steps = (base * 10**power for power in count() for base in (1, 2, 3, 5))
    box, step = next((box, step) for step in steps for box in views if _fits(box, step, most))
    margin = most.columns if at else 2 * _MARGIN if board.kind == "grid" else _MARGIN
    xs = _stretch(box.left, box.right, step, most.columns, margin, board.width)
    return Window(xs, _stretch(box.top, box.bottom, step, most.rows, margin, board.height), step)


def _around(boxes: Sequence[Box]) -> Box:
    left, top, right, bottom = zip(*boxes or [Box(0, 0, 1, 1)], strict=True)
    return Box(min(left), min(top), max(right), max(bottom))


def _fits(box: Box, step: int, most: Size) -> bool:
    across, down = _cells(box.left, box.right, step), _cells(box.top, box.bottom, step)
    return len(across) <= most.columns and len(down) <= most.rows


def _cells(low: float, high: float, step: int, within: range | None = None) -> range:
    first = math.floor(low / step)
    last = max(first + 1, math.ceil(high / step))
    return range(max(first, within.start), min(last, within.stop)) if within else range(first, last)


def _stretch(low: float, high: float, step: int, most: int, margin: int, edge: float) -> range:
    """The cells from `low` to `high` with a margin, which slides to stay inside an edge."""
    needed = _cells(low, high, step)
    length = min(most, len(needed) + 2 * margin)
    first = needed.start - (length - len(needed)) // 2
    if edge:
        lowest, highest = min(0, needed.start), max(math.ceil(edge / step), needed.stop)
        length = min(length, highest - lowest)
        first = max(lowest, min(first, highest - length))
    return range(first, first + length)


def _token_box(board: Board, token: Token) -> Box:
    if board.kind == "grid":
        return Box(token.x, token.y, token.x + token.size, token.y + token.size)
    return Box(token.x, token.y, token.x, token.y)


def _area_box(area: Area) -> Box:
    return Box(area.x, area.y, area.x + area.width, area.y + area.height)


def _area_name(area: Area) -> str:
    return (area.label or area.kind) + " (secret)" * area.secret


def _ahead(board: Board, token: Token, step: int) -> tuple[int, int]:
    """The cell just in front of a token."""
    box, angle = _token_box(board, token), math.radians(round((token.heading or 0) / 45) * 45)

    def beyond(cells: range, way: float) -> int:
        return (cells[0] - 1, cells[len(cells) // 2], cells[-1] + 1)[round(way) + 1]

    across, down = _cells(box.left, box.right, step), _cells(box.top, box.bottom, step)
    return beyond(across, math.sin(angle)), beyond(down, -math.cos(angle))


def _rows(cells: dict[tuple[int, int], Cell], window: Window) -> Iterator[Text]:
    gutter = max(len(str(y * window.step)) for y in window.ys) + 1
    ruler = " " * gutter
    for i, x in enumerate(window.xs):
        if x % 5 == 0 and len(ruler) <= gutter + 2 * i:
            ruler = ruler.ljust(gutter + 2 * i) + f"{x * window.step} "
    yield Text(ruler.rstrip(), "dim")
    for y in window.ys:
        row = Text()
        row.append(f"{y * window.step} ".rjust(gutter), "dim")
        line = (cells.get((x, y), ("  ", "")) for x in window.xs)
        for style, run in groupby(line, key=lambda cell: cell[1]):
            row.append("".join(text for text, _ in run), style)
        yield row


def _legend(board: Board, window: Window, terrain: dict[str, Cell]) -> Text:
    scale = f"{window.step * board.scale:g} {board.unit}".strip()
    if board.kind == "grid" and window.step > 1:
        scale = f"{window.step} squares, {scale} ('map NAME' looks closer)"
    legend = Text(f"A cell is {scale}.", "dim")
    for cell in dict.fromkeys(terrain.values()):
        labels = [label for label, drawn in terrain.items() if drawn == cell]
        named = ", ".join(labels[:4]) + ", …" * (len(labels) > 4)
        legend.append("  ").append(cell[0].strip(), cell[1]).append(f" {named}")
    return legend
