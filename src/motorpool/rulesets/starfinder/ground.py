"""What stands in the way of a move on the grid, and what a path costs."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise, product
from typing import Literal, NamedTuple

from motorpool.rulesets.starfinder.geometry import Box, Cell, Line, apart, between, grown
from motorpool.rulesets.starfinder.scene import Patch
from motorpool.rulesets.starfinder.state import Game

Kind = Literal["vehicle", "person", "obstacle", "difficult"]
Thing = tuple[str, Kind, Box]

SEARCH_MARGIN = 20
"""Squares beyond its two ends that a path is looked for. A longer detour needs `via`."""
MAX_SEARCH = 20_000
_STEPS = [(dx, dy) for dx, dy in product((0, 1, -1), repeat=2) if dx or dy]


class Contact(NamedTuple):
    """Something that a line meets, between two of its steps."""

    first: int
    last: int
    name: str
    kind: Kind


class Path(NamedTuple):
    lines: list[Line]
    squares: int


def standing(game: Game, name: str, patch: Patch) -> bool:
    return patch.hp is None or game.state.damage.get(name, 0) < patch.hp


def pieces_in(game: Game, area: Box, height: int, on_foot: bool = True) -> list[Thing]:
    """The vehicles in an area at one altitude, then those who stand there `on_foot`."""
    state, across = game.state, game.scene.across
    west, north = area[0], area[1]
    east, south = west + area[2], north + area[3]
    found: list[Thing] = []
    for name, vehicle in state.vehicles.items():
        x, y = vehicle.at
        if y < south and x < east and y + (size := across[name]) > north and x + size > west:  # noqa: SIM102
            if vehicle.altitude == height and vehicle.gone == "no":
                found.append((name, "vehicle", (x, y, size, size)))
    for name, person in state.people.items() if on_foot and not height else ():
        if not (person.aboard or person.dead or person.gone):
            x, y = person.at
            if y < south and x < east and y + (size := across[name]) > north and x + size > west:
                found.append((name, "person", (x, y, size, size)))
    return found


def things(game: Game, mover: str, area: Box, height: int | None = None) -> list[Thing]:
    """Whatever in an area could hinder `mover`, at its own altitude or at `height`."""
    if height is None:
        own = game.state.vehicles.get(mover)
        height = own.altitude if own else 0
    found = [one for one in pieces_in(game, area, height) if one[0] != mover]
    if height > 0:
        return found
    west, north = area[0], area[1]
    east, south = west + area[2], north + area[3]
    for name, patch in game.scene.patch.items():
        x, y, wide, tall = patch.box
        inside = y < south and x < east and y + tall > north and x + wide > west
        if inside and (kind := _hindrance(game, mover, name, patch, height)):
            found.append((name, kind, patch.box))
    return found


def _hindrance(game: Game, mover: str, name: str, patch: Patch, height: int) -> Kind | None:
    sheet = game.scene.vehicle.get(mover)
    if height < 0:  # SF-73
        passes = patch.material == "loose" or (
            patch.material == "rock" and sheet and sheet.burrows_rock
        )
        return None if passes else "obstacle"
    if patch.kind == "obstacle":
        return "obstacle" if standing(game, name, patch) else None
    floats = sheet and ("water" in sheet.movement or "hover" in sheet.movement)
    slow = patch.kind == "difficult" or (patch.kind == "water" and not floats)
    return "difficult" if slow else None


def contacts(
    game: Game, mover: str, line: Line, corners: bool = False, height: int | None = None
) -> list[Contact]:
    """What a line meets, in order. A mover may always leave something that it overlaps.
    With `corners`, cutting an obstacle's corner meets it too (SF-C04)."""
    size, found = game.scene.across[mover], []
    for name, kind, box in things(game, mover, line.swept(size), height) if line.steps else ():
        span = line.span(size, box)
        if span and not span[0] and kind != "difficult":
            continue
        if corners and kind == "obstacle" and line.dx and line.dy:
            span = _cut(line, size, box) or span
        if span and span[1]:
            found.append(Contact(span[0] or 1, span[1], name, kind))
    found.sort()
    return found


def _cut(line: Line, size: int, box: Box) -> tuple[int, int] | None:
    first, last = line.span(size, grown(box, 1)) or (0, 0)
    for step in range(first + 1, last + 1):
        (x, y), (u, v) = line.at(step - 1), line.at(step)
        if not all(apart((*cell, size, size), box) for cell in ((x, v), (u, y), (u, v))):
            return step, step
    return None


def half_squares(line: Line, met: Iterable[Contact]) -> int:
    """SF-C04: a step costs 2 halves, a diagonal 3, and difficult terrain doubles either."""
    cost = 2 * line.steps + min(abs(line.dx), abs(line.dy))
    slow = {s for one in met if one.kind == "difficult" for s in range(one.first, one.last + 1)}
    for step in slow:
        (x, y), (u, v) = line.at(step - 1), line.at(step)
        cost += 3 if x != u and y != v else 2
    return cost


def blocks(game: Game, mover: str, name: str, kind: Kind) -> bool:
    """SF-07: a vehicle passes nobody. Someone on foot may pass an ally."""
    if kind == "person" and mover in game.state.people:
        return game.scene.side[name] != game.scene.side[mover] and game.state.people[name].hp > 0
    return kind != "difficult"


def taken(game: Game, mover: str, cell: Cell, height: int | None = None) -> str:
    """What stops `mover` from standing at a square, if anything."""
    size = game.scene.across[mover]
    for name, kind, _ in things(game, mover, (*cell, size, size), height):
        if kind != "difficult":
            return name
    return ""


def ring(around: Box, size: int, gap: int = 1) -> Iterator[Cell]:
    """The places for a footprint of `size` that lie `gap` squares outside a box."""
    west, north = around[0] - size + 1 - gap, around[1] - size + 1 - gap
    east, south = around[0] + around[2] - 1 + gap, around[1] + around[3] - 1 + gap
    for x in range(west, east + 1):
        yield from ((x, south), (x, north))
    for y in range(north + 1, south):
        yield from ((east, y), (west, y))


def free_beside(game: Game, mover: str, around: Box) -> Cell:
    """The nearest free place on the ground outside a box."""
    gap, size = 1, game.scene.across[mover]
    while True:
        for cell in sorted(ring(around, size, gap), key=lambda cell: min(cell) < 0):
            if not taken(game, mover, cell, 0):
                return cell
        gap += gap


def route(
    game: Game, mover: str, stops: Sequence[Cell], budget: int, height: int | None = None
) -> Path | None:
    """The way through each of `stops` in turn within `budget` squares, straight where it can be."""
    lines: list[Line] = []
    spent, limit = 0, 2 * budget + 1
    for start, end in pairwise(stops):
        line = between(start, end)
        if spent + half_squares(line, ()) > limit:
            return None
        met = contacts(game, mover, line, True, height)
        cost, leg = half_squares(line, met), [line]
        if met and (spent + cost > limit or any(blocks(game, mover, c.name, c.kind) for c in met)):
            found = _search(game, mover, line, limit - spent, height)
            if not found:
                return None
            cost, leg = found
        spent += cost
        lines += leg
    return Path(lines, spent // 2)


def _search(
    game: Game, mover: str, line: Line, limit: int, height: int | None
) -> tuple[int, list[Line]] | None:
    """A*, in half squares."""
    start, goal, size = (line.x, line.y), line.end, game.scene.across[mover]
    area = grown(line.swept(size), min(limit, SEARCH_MARGIN))
    near = [
        (kind, box)
        for name, kind, box in things(game, mover, area, height)
        if kind == "difficult"
        or (blocks(game, mover, name, kind) and apart((*start, size, size), box))
    ]
    known: dict[Cell, set[Kind]] = {}

    def under(cell: Cell) -> set[Kind]:
        if cell not in known:
            own = (*cell, size, size)
            known[cell] = {kind for kind, box in near if not apart(own, box)}
            if apart(own, grown(area, -size)):
                known[cell].add("obstacle")
        return known[cell]

    best, came, queue = {start: 0}, {start: start}, [(0, 0, start)]
    while queue and len(best) < MAX_SEARCH:
        _, cost, (x, y) = heappop(queue)
        if (x, y) == goal:
            cells = [goal]
            while cells[-1] != start:
                cells.append(came[cells[-1]])
            return cost, [between(a, b) for a, b in pairwise(reversed(cells))]
        for dx, dy in _STEPS:
            cell = x + dx, y + dy
            total = cost + (3 if dx and dy else 2) * (2 if "difficult" in under(cell) else 1)
            guess = total + half_squares(between(cell, goal), ())
            if guess > limit or total >= best.get(cell, limit + 1) or under(cell) - {"difficult"}:
                continue
            if not (dx and dy and "obstacle" in under((x + dx, y)) | under((x, y + dy))):
                best[cell], came[cell] = total, (x, y)
                heappush(queue, (guess, total, cell))
    return None


def clear_run(game: Game, mover: str, line: Line, budget: int) -> Cell:
    """The farthest square of a line that can be reached straight, and stopped on."""
    while line.steps:
        met = contacts(game, mover, line, True)
        stop = next((one.first for one in met if one.kind != "difficult"), 0)
        if not stop and half_squares(line, met) // 2 <= budget:
            break
        line = between((line.x, line.y), line.at((stop or min(line.steps, budget + 1)) - 1))
    return line.end


def lies_in(game: Game, area: Box, kind: str) -> Patch | None:
    for patch in game.scene.terrain:
        if patch.kind == kind and not apart(area, patch.box):
            return patch
    return None
