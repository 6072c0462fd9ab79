"""Moving under one's own power: on foot, on a mount, and in a charge."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import Annotated, Literal, Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.board import Trace
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Mod, Referee
from motorpool.rulesets.infinite import collisions, plane
from motorpool.rulesets.infinite.acting import (
    Act,
    Going,
    bad_target,
    did,
    fighter,
    hull_between,
    not_humanoid,
    out_of_play,
    pay,
    targets,
    unable,
)
from motorpool.rulesets.infinite.attacks import Armed, deal, expose, loaded, unloaded
from motorpool.rulesets.infinite.defense import is_prone
from motorpool.rulesets.infinite.driving import cannot_turn, new_speed, steer, stuck, turn_towards
from motorpool.rulesets.infinite.endings import note_contact
from motorpool.rulesets.infinite.gear import Weapon
from motorpool.rulesets.infinite.state import Game, body, driven_by, driver, gone, profile
from motorpool.rulesets.infinite.words import Point

_DETOURS = range(15, 180, 15)
"""Degrees off the straight line. Always to the right, so that a long wall is followed."""


def legs(game: Game, actor: str) -> str:
    """Whose legs carry an actor: a rider's are their mount's (INF-87)."""
    ride = driven_by(game, actor)
    return ride if ride and ride not in game.scene.machines else actor


def cannot_walk(game: Game, unit: str) -> Iterator[Refusal]:
    person, piece = game.state.people.get(unit), body(game, unit)
    if unit in game.scene.machines:
        yield impossible(f"{unit} is moved with 'drive'.", "INF-52")
    if person and person.aboard:
        yield impossible(f"{unit} is aboard {person.aboard}, and must leave it first.", "INF-45")
    if piece.held_by:
        yield Refusal(f"{unit} is held by {piece.held_by}.", "INF-C23")
    if piece.prone:
        yield Refusal(f"{unit} is prone, and must rise first.", "INF-C26")


def barred(game: Game, unit: str, to: plane.Point) -> Iterator[Refusal]:
    if fixed := plane.obstruction(game, unit, to):
        yield Refusal(f"{fixed.name} is in the way.", "INF-R18")


def walk(game: Game, ref: Referee, unit: str, to: plane.Point) -> None:
    start = body(game, unit).at
    if unit in game.state.vehicles and to != start:
        game.state.vehicles[unit].heading = round(plane.bearing(start, to), 3)
    plane.put(game, unit, to)
    plane.slip_holds(game)
    did(game, ref, unit, "moving")
    note_contact(game, unit, ())


def run_up(game: Game, unit: str, target: str) -> float:
    """Metres to cover until the target is in reach. Rounded, since each whole one is a die."""
    return max(0.0, round(plane.gap(game, unit, target) - game.scene.piece[unit].reach / 2, 6))


def towards(game: Game, unit: str, target: str, metres: float) -> plane.Point:
    start = body(game, unit).at
    return plane.ahead(start, plane.bearing(start, body(game, target).at), metres)


class Move(Going, frozen=True):
    """Walk or run to a point. A rider's mount makes the move, with its own action."""

    verb, rule = "move", "INF-87"
    aliases = ("walk", "run")
    to: Point
    altitude: Annotated[
        Annotated[int, about("Metres", ge=0)] | None, about("Where a flying mount ends up")
    ] = None

    def unit(self, game: Game) -> str:
        ride = driven_by(game, self.actor)
        return ride or self.actor

    def objections(self, game: Game) -> Iterator[Refusal]:
        unit = self.unit(game)
        yield from cannot_walk(game, unit)
        granted = self.granted(game)
        yield from unable(
            game, game.rules.operator(game, unit) if granted else unit, "" if granted else "move"
        )
        if granted:
            yield from out_of_play(game, unit)
        piece = body(game, unit)
        rise = 0 if self.altitude is None else self.altitude - piece.altitude
        if rise and not (unit in game.scene.vehicle and game.scene.vehicle[unit].flies):
            yield impossible(f"{unit} cannot fly.", "INF-15")
        if dist((*piece.at, 0), (*self.to, rise)) > profile(game, unit).speed + plane.SLACK:
            yield Refusal(f"That is farther than {unit} can go in one move.", "INF-R18")
        if game.scene.obstacles and not rise:
            yield from barred(game, unit, self.to)

    def resolve(self, game: Game, ref: Referee) -> None:
        unit = self.unit(game)
        if self.granted(game):
            game.state.people[game.rules.operator(game, unit)].free_move = False
        else:
            pay(game, ref, unit, "move")
        rule = "INF-87" if unit in game.state.vehicles else "INF-C07 INF-R18"
        ref.tell(rule, "{0} moves {1:.0f} m.", unit, dist(body(game, unit).at, self.to))
        if self.altitude is not None:
            body(game, unit).altitude = self.altitude
        walk(game, ref, unit, self.to)

    def trace(self, game: Game) -> Trace:
        return Trace((body(game, self.actor).at, self.to))

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        unit = legs(game, actor)
        person = game.state.people.get(unit)
        if unit not in game.scene.machines and not (person and person.aboard):
            start, speed = body(game, unit).at, profile(game, unit).speed
            yield from (cls(actor, plane.ahead(start, way, speed)) for way in range(0, 360, 90))


class Approach(Going, frozen=True):
    """Move towards someone, around any obstacle, stopping once they are in reach."""

    verb, rule = "approach", "INF-87"
    target: PieceName

    def move(self, game: Game) -> Move:
        unit = legs(game, self.actor)
        start = body(game, unit).at
        across = dist(start, body(game, self.target).at)
        metres = min(profile(game, unit).speed, run_up(game, unit, self.target), across)
        to = towards(game, unit, self.target, metres)
        if game.scene.obstacles and plane.obstruction(game, unit, to):
            ways = (plane.ahead(start, plane.bearing(start, to) + off, metres) for off in _DETOURS)
            to = next((way for way in ways if not plane.obstruction(game, unit, way)), to)
        return Move(self.actor, to)

    def objections(self, game: Game) -> Iterator[Refusal]:
        unit = legs(game, self.actor)
        yield from bad_target(game, unit, self.target)
        yield from self.move(game).objections(game)
        if plane.in_reach(game, unit, self.target):
            yield Refusal(f"{self.target} is already in reach.", "INF-R18")

    def resolve(self, game: Game, ref: Referee) -> None:
        self.move(game).resolve(game, ref)

    def trace(self, game: Game) -> Trace:
        return self.move(game).trace(game)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        on_legs = next(iter(Move.offer(game, actor)), None)
        return (cls(actor, target) for target in (targets(game, actor) if on_legs else ()))


class Rise(Act, frozen=True):
    """Get up from prone. An overturned robot does the same."""

    verb, rule, cost = "rise", "INF-C26", "move"
    aliases = ("stand", "stand-up")

    def unit(self, game: Game) -> str:
        ride = driven_by(game, self.actor)
        return ride if ride and is_prone(game, ride) else self.actor

    def objections(self, game: Game) -> Iterator[Refusal]:
        unit = self.unit(game)
        if not is_prone(game, unit):
            yield impossible(f"{unit} is not prone.", "INF-C26")
        yield from unable(game, unit, "move")
        if unit in game.state.pinned:
            yield Refusal(f"{unit} is pinned.", "INF-62")

    def resolve(self, game: Game, ref: Referee) -> None:
        unit = self.unit(game)
        pay(game, ref, unit, "move")
        body(game, unit).prone = False
        if unit in game.scene.machines:
            game.state.vehicles[unit].rolled_over = False
        ref.tell("INF-C26", "{0} gets up.", unit)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if is_prone(game, cls(actor).unit(game)) else []


class Charge(Armed, frozen=True):
    """Rush in a straight line and attack in melee. Mounted, it takes both of you the round."""

    verb, rule, cost = "charge", "INF-C22", "full-round"
    attacks: Annotated[
        Literal["both", "rider", "mount"], about("Who strikes in a mounted charge", rule="INF-91")
    ] = "both"

    def unit(self, game: Game) -> str:
        """The one whose weapon is named."""
        if self.actor in game.scene.vehicle and self.actor not in game.scene.machines:
            return driver(game, self.actor) or self.actor
        return fighter(game, self.actor)

    def suits(self, game: Game, unit: str, weapon: Weapon) -> bool:
        return weapon.melee and loaded(game, unit, weapon)

    def objections(self, game: Game) -> Iterator[Refusal]:
        unit, target = self.unit(game), self.target
        runner = legs(game, unit)
        yield from not_humanoid(game, driven_by(game, unit) or unit)
        yield from bad_target(game, unit, target)
        yield from self.unarmed(game, unit)
        reins = unit != runner and body(game, runner).actions is None  # INF-88
        yield from unable(game, unit, "full-turn" if reins else "full-round")
        if unit != runner:
            yield from bad_target(game, runner, target)
            yield from unable(game, runner, "full-round")
        yield from hull_between(game, unit, target)
        weapon = self.strike(game, unit).weapon
        if not weapon.melee:
            yield Refusal("A charge ends in a melee attack.", "INF-C22")
        yield from unloaded(game, unit, weapon)
        metres = run_up(game, runner, target)
        if runner in game.scene.machines:
            yield from self._robot(game, runner, metres)
            farthest = new_speed(game, runner, "accelerate")
        else:
            yield from cannot_walk(game, runner)
            if game.scene.obstacles:
                yield from barred(game, runner, towards(game, runner, target, metres))
            farthest = game.scene.settings.charge_moves * profile(game, runner).speed
        rise = abs(body(game, runner).altitude - body(game, target).altitude)
        if not 1 <= metres <= farthest or rise > game.scene.piece[runner].reach:
            yield Refusal(f"{target} is too near or too far for a charge.", "INF-R18")

    def _robot(self, game: Game, name: str, metres: float) -> Iterator[Refusal]:
        vehicle = game.state.vehicles[name]
        turn = turn_towards(game, name, body(game, self.target).at)
        yield from stuck(game, name)
        yield from cannot_turn(game, name, turn, 0)
        if vehicle.driven or vehicle.fallen:
            yield Refusal(f"{name} has already moved this turn.", "INF-52")
        if path := collisions.contacts(game, name, vehicle.at, vehicle.heading + turn, metres):
            yield Refusal(f"{path[0].name} is in the way.", "INF-C22")

    def resolve(self, game: Game, ref: Referee) -> bool:
        unit, target = self.unit(game), self.target
        runner = legs(game, unit)
        metres = run_up(game, runner, target)
        pay(game, ref, runner, "full-round")
        if unit != runner:
            pay(game, ref, unit, "full-round")
        rule = "INF-C22 INF-R18" if unit == runner else "INF-91 INF-R18"
        if runner in game.scene.machines:
            robot, rule = game.state.vehicles[runner], "INF-47 INF-C22 INF-R20"
            if turn := turn_towards(game, runner, body(game, target).at):
                steer(game, ref, runner, turn)
            collisions.run_straight(robot, metres)
            robot.driven = robot.moved = True
            robot.speed *= not game.scene.settings.charge_stops
        ref.tell(rule, "{0} charges {1:.0f} m at {2}.", runner, metres, target)
        walk(game, ref, runner, towards(game, runner, target, metres))
        bonus = expose(game, runner, min(int(metres), profile(game, runner).strength))
        mods: tuple[Mod, ...] = ((bonus, "charge", "INF-C22" if unit == runner else "INF-91"),)
        hit = False
        if unit != runner and self.attacks != "rider":
            strikes = profile(game, runner).strikes.values()
            ready = (one for one in strikes if self.suits(game, runner, one.weapon))
            hooves = next(ready, profile(game, runner).unarmed)
            hit = deal(game, ref, runner, target, hooves, mods)
        if (unit == runner or self.attacks != "mount") and not gone(game, target):
            hit |= deal(game, ref, unit, target, self.strike(game, unit), mods)
        if runner in game.scene.machines and game.state.vehicles[runner].speed:
            collisions.finish_move(game, ref, runner, [])
        return hit

    def trace(self, game: Game) -> Trace:
        runner = legs(game, self.unit(game))
        end = towards(game, runner, self.target, run_up(game, runner, self.target))
        return Trace((body(game, runner).at, end), self.target)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        able = not any(not_humanoid(game, driven_by(game, actor) or actor))
        return (cls(actor, target) for target in (targets(game, actor) if able else ()))
