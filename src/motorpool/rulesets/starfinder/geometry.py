"""Squares, headings and straight lines. x grows to the east and y to the south."""

from typing import Annotated, Any, Literal, NamedTuple

from motorpool.engine.fields import about
from motorpool.text import fold

Compass = Literal["north", "east", "south", "west"]
Cell = tuple[int, int]
Box = tuple[int, int, int, int]
"""The top left square, then width and height."""

CLOCKWISE: tuple[Compass, ...] = ("north", "east", "south", "west")
AHEAD: dict[str, Cell] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_SHORT = {way[0]: way for way in CLOCKWISE} | dict(
    zip(("up", "right", "down", "left"), CLOCKWISE, strict=True)
)


def _read_heading(typed: Any, _game: object) -> Any:
    return _SHORT.get(fold(str(typed)), typed)


Heading = Annotated[Compass, about("north, east, south or west", read=_read_heading)]


def turned(heading: Compass, quarters: int) -> Compass:
    return CLOCKWISE[(CLOCKWISE.index(heading) + quarters) % 4]


def facing(dx: float, dy: float) -> Compass:
    """The heading nearest to a direction."""
    if abs(dx) >= abs(dy):
        return "east" if dx >= 0 else "west"
    return "south" if dy > 0 else "north"


def squares(dx: int, dy: int) -> int:
    """SF-C04: every second diagonal counts double."""
    dx, dy = abs(dx), abs(dy)
    return dx + dy // 2 if dx > dy else dy + dx // 2


def apart(one: Box, other: Box) -> int:
    """Squares between the nearest squares of two boxes: 1 if adjacent, 0 if they overlap."""
    x, y, width, height = one
    u, v, across, down = other
    dx = u - x - width + 1 if u >= x + width else x - u - across + 1 if x >= u + across else 0
    dy = v - y - height + 1 if v >= y + height else y - v - down + 1 if y >= v + down else 0
    return dx + dy // 2 if dx > dy else dy + dx // 2


def grown(box: Box, by: int) -> Box:
    return box[0] - by, box[1] - by, box[2] + 2 * by, box[3] + 2 * by


def relative(heading: str, dx: int, dy: int) -> Cell:
    """An offset on the map, as squares forward and to the right."""
    east, south = AHEAD[heading]
    return dx * east + dy * south, dy * east - dx * south


class Line(NamedTuple):
    """A straight move, taken one square at a time. Step 0 is where it starts."""

    x: int
    y: int
    dx: int
    dy: int
    steps: int

    def at(self, step: int) -> Cell:
        x, y, dx, dy, steps = self
        if step >= steps:
            return x + dx, y + dy
        east = (2 * step * abs(dx) + steps) // (2 * steps)
        south = (2 * step * abs(dy) + steps) // (2 * steps)
        return x + east if dx > 0 else x - east, y + south if dy > 0 else y - south

    @property
    def end(self) -> Cell:
        return self.x + self.dx, self.y + self.dy

    def swept(self, size: int) -> Box:
        """The box that holds a footprint of `size` at every step."""
        x, y, dx, dy, _ = self
        return x + dx if dx < 0 else x, y + dy if dy < 0 else y, abs(dx) + size, abs(dy) + size

    def span(self, size: int, box: Box) -> tuple[int, int] | None:
        """The first and last steps at which a footprint of `size` overlaps the box."""
        x, y, dx, dy, steps = self
        first, last = 0, steps
        for delta, near, length in ((dx, box[0] - x, box[2]), (dy, box[1] - y, box[3])):
            low, high = near - size + 1, near + length - 1
            if delta < 0:
                delta, low, high = -delta, -high, -low
            if low > delta or high < 0:
                return None
            if low > 0:
                first = max(first, -(steps * (1 - 2 * low) // (2 * delta)))
            if high < delta:
                last = min(last, -(-steps * (2 * high + 1) // (2 * delta)) - 1)
        return (first, last) if first <= last else None


def between(start: Cell, end: Cell) -> Line:
    dx, dy = end[0] - start[0], end[1] - start[1]
    return Line(start[0], start[1], dx, dy, max(abs(dx), abs(dy)))


def onto(mover: Box, other: Box) -> Line:
    """The shortest move that puts one box partly on another."""
    x, y, width, height = mover
    u, v, across, down = other
    east = min(max(x, u - width + 1), u + across - 1)
    return between((x, y), (east, min(max(y, v - height + 1), v + down - 1)))


def along(start: Cell, heading: str, forward: int, right: int = 0) -> Line:
    """SF-R10: a line given as squares forward and to the right."""
    east, south = AHEAD[heading]
    dx, dy = forward * east - right * south, forward * south + right * east
    return Line(start[0], start[1], dx, dy, max(abs(forward), abs(right)))


def farthest(budget: int, major: int, minor: int) -> Cell:
    """The longest offset that `budget` squares buy, `minor` across for each `major` along."""
    length = min(budget, 2 * major * budget // (2 * major + minor) + 2)
    while length + length * minor // major // 2 > budget:
        length -= 1
    return length, length * minor // major
