"""Lines of fire on the grid: what screens a target, and what else an area weapon catches."""

from collections.abc import Iterator

from motorpool.rulesets.starfinder.geometry import Line, between
from motorpool.rulesets.starfinder.ground import lies_in, pieces_in, standing
from motorpool.rulesets.starfinder.pieces import able, altitude, box, can_be_hurt, distance, ride
from motorpool.rulesets.starfinder.sheets import Cover, Weapon
from motorpool.rulesets.starfinder.state import Game
from motorpool.rulesets.starfinder.tables import sizes_larger
from motorpool.rulesets.starfinder.units import SQUARE_FT


def line_of_fire(game: Game, attacker: str, target: str) -> Line:
    """It joins the nearest squares of the two."""
    x, y, size, _ = box(game, attacker)
    u, v, width, height = box(game, target)
    x, y = _nearest(u, x, size), _nearest(v, y, size)
    return between((x, y), (_nearest(x, u, width), _nearest(y, v, height)))


def _nearest(to: int, first: int, length: int) -> int:
    """Of so many rows or columns from `first`, the one nearest to another."""
    return first if to < first else to if to < first + length else first + length - 1


def ground_cover(game: Game, attacker: str, target: str) -> Iterator[Cover]:
    if patch := lies_in(game, box(game, target), "cover"):
        yield patch.cover
    if altitude(game, attacker):
        return
    line = line_of_fire(game, attacker, target)
    for name, patch in game.scene.patch.items():
        in_the_way = patch.kind == "obstacle" and name != target and line.span(1, patch.box)
        if in_the_way and standing(game, name, patch):
            yield patch.cover


def screen(game: Game, attacker: str, target: str) -> Cover:
    """SF-R29: the cover that other pieces give. One that nobody can see gives none."""
    state, scene = game.state, game.scene
    which, height = scene.settings.pieces_give_cover, altitude(game, attacker)
    if which == "none" or state.phase != "grid" or altitude(game, target) != height:
        return "none"
    line, ends = line_of_fire(game, attacker, target), (ride(game, attacker), ride(game, target))
    for name, kind, there in pieces_in(game, line.swept(1), height, on_foot=which == "all"):
        span = line.span(1, there)
        if not span or not span[0] or span[1] == line.steps or scene.piece[name].hidden:
            continue
        if kind == "vehicle":
            if name not in ends and state.vehicles[name].hiding is None:
                large = sizes_larger(scene.vehicle[name].stats.size, "medium") > 0
                return "cover" if large else "soft"
        elif able(game, name) and not state.people[name].prone:
            return "soft"
    return "none"


def also_caught(game: Game, attacker: str, target: str, weapon: Weapon, feet: int) -> list[str]:
    """SF-R22: the others in a line or blast of that length, nearest first. A vehicle takes
    what would reach those aboard."""
    aim, height = line_of_fire(game, attacker, target), altitude(game, target)
    if game.state.phase != "grid" or not aim.steps:
        return []
    times = feet // SQUARE_FT // aim.steps + 1
    beam = Line(aim.x, aim.y, aim.dx * times, aim.dy * times, aim.steps * times)

    def inside(name: str) -> bool:
        if weapon.area == "line":
            return bool(beam.span(1, box(game, name)))
        other = line_of_fire(game, attacker, name)
        along, aside = other.dx * aim.dx + other.dy * aim.dy, other.dx * aim.dy - other.dy * aim.dx
        return along >= abs(aside)

    spared = attacker, target, ride(game, attacker), ride(game, target)
    found = [
        name
        for name in game.scene.piece
        if name not in spared and ride(game, name) in ("", name) and can_be_hurt(game, name)
        if altitude(game, name) == height and distance(game, attacker, name) <= feet
        if inside(name)
    ]
    return sorted(found, key=lambda name: distance(game, attacker, name))
