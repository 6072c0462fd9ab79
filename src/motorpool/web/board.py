"""Draws any `Board` as SVG, for the `<mp-board>` element of static/board.js to pan and zoom."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise, product
from textwrap import wrap
from typing import NamedTuple

from markupsafe import Markup

from motorpool.engine.board import Board, Link, Stop, Token, Trace
from motorpool.engine.views import Card
from motorpool.web.markup import macros

XY = tuple[float, float]
Box = tuple[float, float, float, float]

COLOURS = ("blue", "red", "purple", "green", "yellow", "pink")
"""Each has a shape too, so that colour alone never tells sides apart."""
SIDE_MARKS = len(COLOURS)

# A track's measures, in pixels at full size.
_WORDY, _WIDE, _NARROW, _LETTER = 160, 112, 30, 7.5
_HEAD, _ROW, _PAD, _NOTE = 34, 86, 12, 15
_STACK = 4


class Look(NamedTuple):
    """What a token shows besides its place."""

    side: int = 0
    vehicle: bool = True
    health: float | None = None
    """From 0 to 1, if the viewer may know."""
    out: bool = False
    hidden: bool = False


class Picture(NamedTuple):
    """A background image, placed in the board's coordinates."""

    url: str
    x: float
    y: float
    width: float


class Overlay(NamedTuple):
    """What is drawn over and under the pieces."""

    acting: str = ""
    targets: frozenset[str] = frozenset()
    """Pieces that may be pointed at."""
    chosen: frozenset[str] = frozenset()
    trace: Trace | None = None
    mover: str = ""
    """Whose trace it is."""
    spots: tuple[XY, ...] = ()
    """Places that the mover could go."""
    picture: Picture | None = None


class _Placed(NamedTuple):
    token: Token
    x: float
    y: float
    size: float


class _Cell(NamedTuple):
    stop: Stop
    box: Box
    notes: tuple[str, ...]


def side_numbers(cards: Sequence[Card]) -> dict[str, int]:
    """Each side's mark. A side named for a colour gets it, and hidden sides choose last, so
    that every screen gives the others the same marks."""
    sides = dict.fromkeys(card.side for card in sorted(cards, key=lambda card: card.hidden))
    numbers: dict[str, int] = {}
    for side in sides:
        free = [n for n in range(SIDE_MARKS) if n not in numbers.values()]
        named = [n for n in free if COLOURS[n] in side.casefold().split()]
        numbers[side] = next(iter(named + free), len(numbers) % SIDE_MARKS)
    return numbers


def looks(cards: Sequence[Card]) -> dict[str, Look]:
    sides = side_numbers(cards)
    return {
        card.name: Look(
            side=sides[card.side],
            vehicle=card.kind == "vehicle",
            health=min(1, max(0, (card.health or 0) / card.full)) if card.full else None,
            out=card.out,
            hidden=card.hidden,
        )
        for card in cards
    }


def draw(board: Board, looks: Mapping[str, Look], overlay: Overlay) -> Markup:
    layout = _Track(board) if board.kind == "track" else _Map(board)
    placed = {one.token.name: one for one in layout.placed}
    mover = placed.get(overlay.mover)
    size = mover.token.size if mover else 1
    path = [layout.centre(point, size) for point in overlay.trace.points] if overlay.trace else []
    if path and mover and isinstance(layout, _Track):
        if path[0][0] == layout.home(mover.token)[0]:  # It keeps its own row while in its lane.
            level = path[0][1]
            rest = [(x, mover.y if y == level else y) for x, y in path[1:]]
            path = [(mover.x, mover.y), *rest]
    elif path and mover and path[0] != (mover.x, mover.y):
        path.insert(0, (mover.x, mover.y))
    impact = path[-1] if path and overlay.trace and overlay.trace.meets else None
    if path and overlay.trace:
        if isinstance(layout, _Map) and (met := layout.find(overlay.trace.meets)):
            impact = _closest(path, met)
        layout.keep_in_view(impact or path[-1])
    drawing: Markup = macros("board.svg").board(
        board,
        layout,
        sorted(layout.placed, key=lambda one: -one.size),
        defaultdict(Look, looks),
        overlay,
        path,
        impact,
        size if board.kind == "grid" and mover else 0,
        [layout.centre(spot, size) for spot in overlay.spots],
        [
            _curve(link, placed[link.source], placed[link.target])
            for link in board.links
            if link.source in placed and link.target in placed
        ],
    )
    return drawing


class _Map:
    """A grid or a plane, drawn in the board's own coordinates."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.placed = [self._place(token) for token in board.tokens]
        corners = [
            (one.x + way * one.size / 2, one.y + way * one.size / 2)
            for one in self.placed
            for way in (-1, 1)
        ]
        for area in board.areas:
            corners += [(area.x, area.y), (area.x + area.width, area.y + area.height)]
        self.whole = _around([*corners, (0, 0), (board.width, board.height)])
        self.fit = _around(corners[: 2 * len(self.placed)]) if self.placed else self.whole
        span = max(*self.whole[2:], 10)
        self.step = 1 if board.kind == "grid" else 10 ** round(math.log10(span / 30))
        ground: Box = (0, 0, board.width, board.height)
        if not (board.width and board.height):
            # Open ground shifts only in long strides, so that a move does not repaint it all.
            stride = 1000 * self.step
            left, top = (stride * (round(edge / stride) - 4) for edge in self.whole[:2])
            ground = (left, top, 8 * stride, 8 * stride)
        self.scenery = (tuple(board.areas), ground, self.step)

    def centre(self, point: XY, size: float) -> XY:
        shift = size / 2 if self.board.kind == "grid" else 0
        return point[0] + shift, point[1] + shift

    def find(self, name: str) -> XY | None:
        """The middle of the piece or the area with this name."""
        pieces = [(one.x, one.y) for one in self.placed if one.token.name == name]
        areas = [
            (area.x + area.width / 2, area.y + area.height / 2)
            for area in self.board.areas
            if name and area.label == name
        ]
        return next(iter(pieces or areas * (len(areas) == 1)), None)

    def keep_in_view(self, point: XY) -> None:
        """Fit a path's end too, as far as the board's edge."""
        (x, y), (left, top, width, height), board = point, self.fit, self.board
        if board.width and board.height:
            x, y = min(max(x, 0), board.width), min(max(y, 0), board.height)
        self.fit = _around([(left, top), (left + width, top + height), (x, y)])

    def _place(self, token: Token) -> _Placed:
        x, y = self.centre((token.x, token.y), token.size)
        if token.off_map and self.board.width and self.board.height:
            # It waits just outside the edge that it left by.
            gap = token.size / 2 + max(self.board.width, self.board.height) / 60
            x = min(max(x, -gap), self.board.width + gap)
            y = min(max(y, -gap), self.board.height + gap)
        return _Placed(token, x, y, token.size)


class _Track:
    """A column for each stop and a row for each lane. A stop with nothing in it is narrow."""

    def __init__(self, board: Board) -> None:
        held: dict[tuple[int, int], list[Token]] = defaultdict(list)
        for token in board.tokens:
            held[round(token.x), round(token.y)].append(token)
        stops = {(stop.x, stop.lane): stop for stop in board.stops}
        xs, lanes = ({at[axis] for at in (*stops, *held)} for axis in (0, 1))
        stops |= {at: Stop(at[0], "", at[1]) for at in product(xs, lanes) if at not in stops}
        notes = {at: _wrapped(stop.note) for at, stop in stops.items()}
        widths = dict.fromkeys(sorted(xs), _NARROW)
        heights = dict.fromkeys(sorted(lanes), 0)
        files = {at: math.ceil(len(tokens) / _STACK) for at, tokens in held.items()}
        for (x, lane), stop in stops.items():
            count = files.get((x, lane), 0)
            rows = math.ceil(len(held[x, lane]) / count) if count else 0
            name = _LETTER * min(len(stop.label) + 2 * stop.hazard, 24) + 14
            tags = (max(len(one.name), len(one.note) * 0.8) for one in held.get((x, lane), ()))
            each = min(max([_WIDE, *(_LETTER * length for length in tags)]), _WORDY)
            widths[x] = math.ceil(max(widths[x], name, each * count, _WORDY * bool(stop.note)))
            needed = _HEAD + max(rows, 1) * _ROW + _NOTE * len(notes[x, lane]) + _PAD
            heights[lane] = max(heights[lane], needed)
        left = dict(zip(widths, accumulate(widths.values(), initial=0), strict=False))
        top = dict(zip(heights, accumulate(heights.values(), initial=0), strict=False))
        self.cells = {
            (x, lane): _Cell(stop, (left[x], top[lane], widths[x], heights[lane]), notes[x, lane])
            for (x, lane), stop in sorted(stops.items(), key=lambda item: item[0])
        }
        self.placed: list[_Placed] = []
        for (x, lane), count in files.items():
            for i, token in enumerate(sorted(held[x, lane], key=lambda one: -one.altitude)):
                across = left[x] + widths[x] * (i % count + 0.5) / count
                down = top[lane] + _HEAD + _ROW * (i // count) + 26
                self.placed.append(_Placed(token, across, down, 58))
        self.whole: Box = (0, 0, sum(widths.values()) or _WIDE, sum(heights.values()) or _ROW)
        edges = [left[x] + way * widths[x] for x, _ in files for way in (0, 1)] or [0, _WIDE]
        self.fit: Box = (min(edges), 0, max(edges) - min(edges), self.whole[3])
        self.scenery = (tuple(self.cells.values()), *self.whole[2:])

    def keep_in_view(self, point: XY) -> None:
        """Fit a path's end too."""
        left, top, width, height = self.fit
        ends = [(min(max(point[0] + way * _NARROW, 0), self.whole[2]), top) for way in (-1, 1)]
        self.fit = _around([(left, top), (left + width, top + height), *ends])

    def home(self, token: Token) -> XY:
        return self.centre((token.x, token.y), 1)

    def centre(self, point: XY, size: float) -> XY:
        nearest = min(self.cells, key=lambda at: math.dist(at, point))
        x, y, width, _ = self.cells[nearest].box
        return x + width / 2, y + _HEAD + 26


def _wrapped(note: str) -> tuple[str, ...]:
    return tuple(wrap(note, 23, max_lines=5, placeholder="…"))


def _around(points: Iterable[XY]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def _closest(path: Sequence[XY], to: XY) -> XY:
    """The point of a path that is nearest to another."""
    points = [path[0]]
    for (x, y), (end_x, end_y) in pairwise(path):
        dx, dy = end_x - x, end_y - y
        share = min(1, max(0, ((to[0] - x) * dx + (to[1] - y) * dy) / (dx * dx + dy * dy or 1)))
        points.append((x + share * dx, y + share * dy))
    return min(points, key=lambda point: math.dist(point, to))


def _curve(link: Link, source: _Placed, target: _Placed) -> tuple[Link, str, XY, float]:
    """A bowed line between two tokens, with its middle and its direction there."""
    dx, dy = target.x - source.x, target.y - source.y
    bow = 1.1 if abs(dx) < source.size / 2 else -0.14 if dx > 0 else 0.26
    x, y = source.x + dx / 2 + dy * bow, source.y + dy / 2 - dx * bow
    middle = ((source.x + target.x) / 4 + x / 2, (source.y + target.y) / 4 + y / 2)
    line = f"M{source.x:g} {source.y:g}Q{x:g} {y:g} {target.x:g} {target.y:g}"
    return link, line, middle, math.degrees(math.atan2(dy, dx))
