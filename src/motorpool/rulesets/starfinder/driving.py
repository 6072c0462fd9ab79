"""Moving at drive speed: driving, stopping, running over, and coming back to the map."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Any, Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.board import Trace
from motorpool.engine.fields import Square, about, read_point
from motorpool.engine.referee import Referee
from motorpool.rulesets.starfinder import collisions, ground, pieces, tables
from motorpool.rulesets.starfinder.acting import Piloting, foes
from motorpool.rulesets.starfinder.collisions import set_moving
from motorpool.rulesets.starfinder.damage import halt, hurt, reflex
from motorpool.rulesets.starfinder.geometry import (
    CLOCKWISE,
    Cell,
    Heading,
    Line,
    along,
    between,
    facing,
    onto,
    squares,
)
from motorpool.rulesets.starfinder.ground import Contact, Path
from motorpool.rulesets.starfinder.pieces import ride
from motorpool.rulesets.starfinder.sheets import Altitude
from motorpool.rulesets.starfinder.shooting import save_bonus, target_names
from motorpool.rulesets.starfinder.state import Game
from motorpool.rulesets.starfinder.travel import provoke_climb, travel
from motorpool.rulesets.starfinder.units import SQUARE_FT, Feet
from motorpool.text import fold

To = Annotated[Square | None, about("Where its top left square ends; straight ahead if blank")]
Via = Annotated[tuple[Square, ...], about("Squares to pass on the way", max_length=20)]
EndHeading = Annotated[Heading | None, about("Its heading afterwards; the way it went if blank")]


def traced(start: Cell, lines: Sequence[Line], meets: str = "") -> Trace:
    return Trace((start, *(line.end for line in lines)), meets)


def _arrive(game: Game, ref: Referee, own: str, path: Path, to: Heading | None, rule: str) -> None:
    vehicle = game.state.vehicles[own]
    ways = (facing(line.dx, line.dy) for line in reversed(path.lines) if line.steps)
    vehicle.heading = to or next(ways, vehicle.heading)
    far = game.scene.far(SQUARE_FT * path.squares)
    ref.tell(rule, "{0} drives {1} to {2},{3}, facing {4}.", own, far, *vehicle.at, vehicle.heading)


def straight(game: Game, mover: str, stops: Sequence[Cell], height: int | None = None) -> Path:
    """Straight from stop to stop, whatever is in the way."""
    lines = [between(a, b) for a, b in pairwise(stops)]
    met = (ground.contacts(game, mover, line, height=height) for line in lines)
    return Path(lines, sum(map(ground.half_squares, lines, met)) // 2)


class Drive(Piloting, frozen=True):
    """Move up to drive speed, turning freely, with no check."""

    verb, rule, cost = "drive", "SF-06", "move"
    to: To = None
    heading: EndHeading = None
    ahead: Annotated[Feet | None, about("Go this far straight on")] = None
    via: Via = ()
    altitude: Annotated[Altitude | None, about("Climb, dive or burrow to this height")] = None

    def _plan(self, game: Game, own: str) -> tuple[list[Cell], int]:
        """The squares to pass, and the movement left for them after any climb."""
        vehicle = game.state.vehicles[own]
        climb = 0 if self.altitude is None else abs(self.altitude - vehicle.altitude)
        budget = (pieces.drive_speed(game, own) - climb) // SQUARE_FT
        forward = max(0, budget) if self.ahead is None else self.ahead // SQUARE_FT
        end = self.to or along(vehicle.at, vehicle.heading, forward).end
        return [vehicle.at, *self.via, end], budget

    def _path(self, game: Game, own: str) -> Path:
        stops, budget = self._plan(game, own)
        found = ground.route(game, own, stops, budget, self.altitude)
        return found or straight(game, own, stops, self.altitude)

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        sheet, vehicle = game.scene.vehicle[own], game.state.vehicles[own]
        height = self.altitude or 0
        if height > 0 and "air" not in sheet.movement:
            yield Refusal(f"{own} cannot fly.", "SF-06")
        if height < 0 and not sheet.burrows:
            yield Refusal(f"{own} cannot burrow.", "SF-73")
        stops, budget = self._plan(game, own)
        stays = stops[-1] == vehicle.at and self.altitude is None
        if not stays and (there := ground.taken(game, own, stops[-1], self.altitude)):
            yield Refusal(f"{there} is in the way.", "SF-07")
        path = ground.route(game, own, stops, budget, self.altitude)
        if not path:
            yield Refusal("No clear way there is within its drive speed.", "SF-06")
        elif (
            vehicle.motion == "racing"
            and path.squares < budget
            and game.scene.settings.full_drive_after_race
        ):
            yield Refusal("After a race, a drive must cover its whole distance.", "SF-R08")

    def do(self, game: Game, ref: Referee) -> None:
        own = ride(game, self.actor)
        vehicle, path = game.state.vehicles[own], self._path(game, own)
        set_moving(vehicle, "driving")
        vehicle.last_move_ft = SQUARE_FT * path.squares
        asked: list[str] = []
        if self.altitude is not None:
            if self.altitude != vehicle.altitude:
                asked = provoke_climb(game, ref, own)
            if not vehicle.hp:
                return
            vehicle.altitude = self.altitude
            ref.tell("SF-06", "{0} is at altitude {1}.", own, game.scene.far(self.altitude))
        if all(travel(game, ref, own, line, asked=asked) for line in path.lines):
            _arrive(game, ref, own, path, self.heading, "SF-06")
            if vehicle.altitude < 0:
                ref.tell("SF-73", "{0} leaves a stable tunnel behind it.", own)

    def trace(self, game: Game) -> Trace | None:
        own = ride(game, self.actor)
        return traced(game.state.vehicles[own].at, self._path(game, own).lines) if own else None

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        own = ride(game, actor)
        return [cls(actor, to) for to in few_places(game, own, pieces.drive_speed(game, own))]


def few_places(game: Game, mover: str, feet: int) -> list[Cell]:
    """For menus: as far as it can go toward the nearest foe, and each way of the compass."""
    at, budget = pieces.box(game, mover)[:2], feet // SQUARE_FT
    lines = [between(at, pieces.box(game, foe)[:2]) for foe in foes(game, mover)[:1]]
    lines += [along(at, way, budget) for way in CLOCKWISE]
    ends = dict.fromkeys(ground.clear_run(game, mover, line, budget) for line in lines)
    return [end for end in ends if end != at]


class Stop(Piloting, frozen=True):
    """Come to a halt after a drive."""

    verb, rule = "stop", "SF-10"

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        motion = game.state.vehicles[own].motion
        if motion == "stopped":
            yield impossible(f"{own} is already stopped.", "SF-10")
        if motion == "racing":
            yield Refusal(f"{own} is racing, so it must stop short or drive first.", "SF-28")

    def do(self, game: Game, ref: Referee) -> None:
        own = ride(game, self.actor)
        halt(game.state.vehicles[own])
        ref.tell("SF-10", "{0} stops.", own)


def can_run_over(game: Game, own: str, name: str) -> bool:
    """SF-14 and SF-19."""
    size = pieces.size_of(game, name)
    return bool(size and tables.sizes_larger(game.scene.vehicle[own].stats.size, size) >= 2)


def _run_over_squares(game: Game, own: str) -> int:
    return 2 * pieces.drive_speed(game, own) // SQUARE_FT


def _too_big(game: Game, own: str, line: Line) -> list[str]:
    met = ground.contacts(game, own, line, corners=True)
    return [c.name for c in met if c.kind != "difficult" and not can_run_over(game, own, c.name)]


def _meets(met: Iterable[Contact], name: str) -> bool:
    return any(one.name == name for one in met)


def over(game: Game, own: str, victim: str) -> Cell | None:
    """The end of the straightest run over someone: just past them, or as near that as it can go."""
    there, budget = pieces.box(game, victim), _run_over_squares(game, own)
    x, y, dx, dy, _ = onto(pieces.box(game, own), there)
    if not 0 < squares(dx, dy) <= budget:
        return None
    onward = between((x, y), (x + budget * dx, y + budget * dy))
    span = onward.span(game.scene.across[own], there)
    assert span
    for step in reversed(range(span[0], span[1] + 2)):
        line = between((x, y), onward.at(step))
        met = ground.contacts(game, own, line)
        in_reach = ground.half_squares(line, met) // 2 <= budget
        if in_reach and _meets(met, victim) and not _too_big(game, own, line):
            return line.end
    return None


def _read_victim(typed: Any, game: Any) -> Any:
    """A square, or the name of what to drive right over in the turn in hand."""
    if not isinstance(typed, str):
        return typed
    own = ride(game, game.state.turns.now)
    for name in target_names(game, own) if own else ():
        victim = ride(game, name) or name
        if (
            fold(name) == fold(typed)
            and _in_sight(game, own, name)
            and _in_sight(game, own, victim)
        ):
            return over(game, own, victim) or _barred_end(game, own, victim)
    return read_point(typed, game)


def _in_sight(game: Game, own: str, name: str) -> bool:
    sheet, side = game.scene.piece.get(name), pieces.side_of(game, own)
    return not (sheet and sheet.hidden) and not pieces.hiding_from(game, name, side)


def _barred_end(game: Game, own: str, victim: str) -> Cell:
    """Where a run that the rules forbid would end, so that it is refused for the right reason."""
    line = onto(pieces.box(game, own), pieces.box(game, victim))
    if not _meets(ground.contacts(game, own, line), victim):
        raise ValueError(f"{victim} is not where {own} could run it over.")
    return line.end


class RunOver(Piloting, frozen=True):
    """Move up to twice drive speed, through anything at least two sizes smaller."""

    verb, rule, cost, violent = "run-over", "SF-14", "full", True
    aliases = ("runover", "trample")
    to: Annotated[Square, about("Where it ends, or whom to run over", read=_read_victim)] | None = (
        None
    )
    heading: EndHeading = None
    via: Via = ()

    def _path(self, game: Game, own: str) -> Path:
        vehicle, budget = game.state.vehicles[own], _run_over_squares(game, own)
        end = self.to or along(vehicle.at, vehicle.heading, budget).end
        return straight(game, own, [vehicle.at, *self.via, end])

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        if game.state.vehicles[own].motion == "racing":
            yield Refusal("A racing vehicle must slow down before it runs over.", "SF-R12")
        path = self._path(game, own)
        if path.squares > _run_over_squares(game, own):
            yield Refusal("That is farther than twice its drive speed.", "SF-14")
        for line in path.lines:
            for name in _too_big(game, own, line):
                yield Refusal(f"{name} is not two sizes smaller than {own}.", "SF-14")

    def do(self, game: Game, ref: Referee) -> None:
        own = ride(game, self.actor)
        vehicle, path = game.state.vehicles[own], self._path(game, own)
        set_moving(vehicle, "driving")
        vehicle.last_move_ft = SQUARE_FT * (path.squares // 2)
        rolled: list[int] = []

        def meet(contact: Contact) -> bool:
            if contact.kind == "difficult" or contact.name in vehicle.ran_over:  # SF-18
                return True
            vehicle.ran_over += (contact.name,)
            ref.tell("SF-14", "{0} runs over {1}.", own, contact.name)
            if not rolled:  # SF-15
                rolled.append(collisions.collision_damage(game, ref, own, "SF-15"))
            return _flatten(game, ref, own, contact.name, rolled[0])

        asked: list[str] = []
        for line in path.lines:
            if not travel(
                game, ref, own, line, ground.contacts(game, own, line), meet, asked=asked
            ):
                return
        _arrive(game, ref, own, path, self.heading, "SF-14")

    def trace(self, game: Game) -> Trace | None:
        if not (own := ride(game, self.actor)):
            return None
        lines = self._path(game, own).lines
        met = (one.name for line in lines for one in ground.contacts(game, own, line))
        return traced(game.state.vehicles[own].at, lines, next(met, ""))

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        own = ride(game, actor)
        near = [foe for foe in foes(game, own) if ride(game, foe) in ("", foe)][:3]
        return [cls(actor, to) for foe in near if (to := over(game, own, foe))] or [cls(actor)]


def _flatten(game: Game, ref: Referee, own: str, victim: str, rolled: int) -> bool:
    """One victim of a run-over. False if the vehicle can go no farther."""
    state, sheet = game.state, game.scene.vehicle[own]
    animate = victim in state.people or (victim in state.vehicles and pieces.helm(game, victim))
    saves = animate and pieces.able(game, victim)  # SF-19
    dc = pieces.collision_dc(game, own)
    halved = saves and reflex(ref, victim, "SF-15", [save_bonus(game, victim)], dc, own)
    hurt(game, ref, victim, rolled // 2 if halved else rolled, "SF-15", sheet.ignores_hardness)
    hurt(game, ref, own, rolled // 2, "SF-16 SF-R15")
    limit = sheet.stats.broken_at if game.scene.settings.run_over_halts == "broken" else 0
    if state.vehicles[own].hp > limit:
        return True
    ref.tell("SF-17 SF-R15", "{0} can go no farther.", own)
    halt(state.vehicles[own])
    return False


class Return(Piloting, frozen=True):
    """Double back to the edge of the map, after a whole round away."""

    verb, rule, cost = "return", "SF-57", "move"
    aliases = ("come-back",)
    to: Annotated[Square | None, about("A square at the edge; the nearest if blank")] = None

    def _entry(self, game: Game, own: str) -> tuple[Cell, Heading]:
        edges, size = game.scene.map, game.scene.across[own]
        assert edges
        east, south = max(0, edges.width - size), max(0, edges.height - size)
        x, y = self.to or game.state.vehicles[own].at
        x, y = min(max(x, 0), east), min(max(y, 0), south)
        ways: list[tuple[int, Cell, Heading]] = [
            (x, (0, y), "east"),
            (east - x, (east, y), "west"),
            (y, (x, 0), "south"),
            (south - y, (x, south), "north"),
        ]
        return min(ways, key=lambda way: way[0])[1:]

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        if not pieces.off_map(game, own):
            yield impossible(f"{own} is on the map.", "SF-57")
        wait = game.scene.settings.return_rounds
        if wait and game.state.vehicles[own].rounds_away <= wait:
            yield Refusal(f"{own} needs longer to double back.", "SF-57")

    def do(self, game: Game, ref: Referee) -> None:
        own = ride(game, self.actor)
        vehicle, size = game.state.vehicles[own], game.scene.across[own]
        cell, vehicle.heading = self._entry(game, own)
        blocked = ground.taken(game, own, cell)
        vehicle.at = ground.free_beside(game, own, (*cell, size, size)) if blocked else cell
        vehicle.rounds_away = vehicle.last_move_ft = 0
        set_moving(vehicle, "driving")
        ref.tell(
            "SF-57", "{0} comes back at {1},{2}, facing {3}.", own, *vehicle.at, vehicle.heading
        )
        if strain := game.scene.settings.return_strain:
            hurt(game, ref, own, strain, "SF-59")

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if pieces.off_map(game, actor) else []
