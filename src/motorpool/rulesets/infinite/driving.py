"""The driver's actions: driving, ramming, turning, braking hard and evading."""

from collections.abc import Iterable, Iterator
from math import sqrt
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Struct

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.board import Trace
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.infinite import collisions, plane, rolls
from motorpool.rulesets.infinite.acting import Act, Going, bad_target, did, pay, targets, unable
from motorpool.rulesets.infinite.endings import note_contact
from motorpool.rulesets.infinite.state import Game, body, driven_by, guard, machine
from motorpool.rulesets.infinite.words import Point

Pace = Literal["hold", "accelerate", "brake"]
Intent = Annotated[
    Literal["plain", "strike", "spare"],
    about("On meeting something, roll to hit it harder or to spare it", rule="INF-57"),
]
Degrees = Annotated[float, about("Degrees to the right; below 0, to the left", ge=-180, le=180)]


class Course(Struct, frozen=True):
    """A move: straight on for `after` metres, a turn, then straight on for the rest."""

    speed: int
    turn: float
    after: float
    climb: int

    @property
    def ground(self) -> float:
        """Metres covered across the plane."""
        return sqrt(max(0, self.speed**2 - self.climb**2)) if self.climb else self.speed


def new_speed(game: Game, name: str, pace: str) -> int:
    """INF-52 and INF-37."""
    speed = game.state.vehicles[name].speed
    if pace == "hold":
        return speed
    ride = machine(game, name)
    if pace == "accelerate":
        return min(ride.speed, speed + ride.acceleration)
    return max(0, speed - ride.acceleration)


def stuck(game: Game, name: str) -> Iterator[Refusal]:
    vehicle = game.state.vehicles[name]
    if vehicle.rolled_over:
        yield impossible(f"{name} has rolled over, and cannot move.", "INF-67")
    if vehicle.held_by:
        yield Refusal(f"{name} is held by {vehicle.held_by}.", "INF-C23")


def cannot_turn(game: Game, name: str, degrees: float, after: float) -> Iterator[Refusal]:
    """INF-C20 and INF-38."""
    if abs(degrees) > game.scene.vehicle[name].agility.turn + plane.SLACK:
        yield Refusal(f"{name} cannot turn so sharply in one move action.", "INF-C20")
    if degrees and game.state.vehicles[name].turned > after:
        yield Refusal(f"{name} must travel its own Size between turns.", "INF-C20")


def steer(game: Game, ref: Referee, name: str, degrees: float) -> None:
    sheet, vehicle = game.scene.vehicle[name], game.state.vehicles[name]
    vehicle.heading = round((vehicle.heading + degrees) % 360, 3)
    vehicle.turned = sheet.size if sheet.agility.sluggish else 0
    text = "{0} turns {1:.3g}° right." if degrees > 0 else "{0} turns {1:.3g}° left."
    ref.tell("INF-38 INF-R17", text, name, abs(degrees))


def turn_towards(game: Game, name: str, at: plane.Point, after: float = 0) -> float:
    vehicle = game.state.vehicles[name]
    start = plane.ahead(vehicle.at, vehicle.heading, after) if after else vehicle.at
    turn = plane.swing(vehicle.heading, plane.bearing(start, at)) if at != start else 0
    return turn if abs(turn) > 0.01 else 0


class AtControls(Act, frozen=True):
    """Something done with a machine's controls."""

    def unit(self, game: Game) -> str:
        return driven_by(game, self.actor) or self.actor

    def objections(self, game: Game) -> Iterator[Refusal]:
        name = self.unit(game)
        if name not in game.scene.machines:
            yield impossible(f"{self.actor} is not at the controls of a machine.", "INF-50")
        yield from unable(game, name, self.price(game))

    def price(self, game: Game) -> str:
        return self.cost

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        at_controls = driven_by(game, actor) in game.scene.machines
        return cls.candidates(game, actor) if at_controls else ()

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        return (cls(actor),)


class Driving(AtControls, Going, frozen=True):
    """The once-a-turn move of INF-52."""

    def course(self, game: Game, name: str) -> Course:
        raise NotImplementedError

    def price(self, game: Game) -> str:
        if self.granted(game):
            return ""
        free = game.scene.settings.free_turn or not self.course(game, self.unit(game)).turn
        return "move" if free else "double move"

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from AtControls.objections(self, game)
        name = self.unit(game)
        vehicle = game.state.vehicles[name]
        yield from stuck(game, name)
        if vehicle.driven and not self.granted(game):
            yield Refusal(f"{name} has already made its move this round.", "INF-52")
        course = self.course(game, name)
        if course.climb:
            if not game.scene.vehicle[name].flies:
                yield impossible(f"{name} cannot fly.", "INF-74")
            if abs(course.climb) > course.speed or vehicle.altitude + course.climb < 0:
                yield impossible(f"{name} cannot rise or sink that far in this move.", "INF-52")
        if course.after and course.after > course.ground:
            yield impossible(f"{name} does not get that far before the turn.", "INF-52")
        if course.turn:
            yield from cannot_turn(game, name, course.turn, course.after)

    def go(self, game: Game, ref: Referee, intent: str) -> list[collisions.Contact]:
        name = self.unit(game)
        vehicle, course = game.state.vehicles[name], self.course(game, name)
        person = game.state.people[vehicle.pilot]
        pay(game, ref, name, self.price(game))
        moved = vehicle.moved
        vehicle.speed = course.speed
        text = "{0} drives {1} at {2} m a round." if course.speed else "{0} holds {1} at a stop."
        ref.tell("INF-52", text, vehicle.pilot, name, course.speed)
        if course.speed:
            did(game, ref, name, "moving")
        met: list[collisions.Contact] = []
        if vehicle.fallen and course.speed and not collisions.too_slow(game, name, course.speed):
            vehicle.fallen = 0
            ref.tell("INF-74", "{0} pulls out of its fall.", name)
        if vehicle.fallen:
            if not moved:  # It drops once a round (INF-C17).
                collisions.coast(game, ref, name)
        else:
            if course.after:
                collisions.travel(game, ref, name, course.after, intent, met, 0)
            if vehicle.speed == course.speed and not vehicle.fallen:
                if course.turn:
                    steer(game, ref, name, course.turn)
                rest = course.ground - course.after
                collisions.travel(game, ref, name, rest, intent, met, course.climb)
            collisions.finish_move(game, ref, name, met)
        if person.free_move:  # INF-15
            person.free_move = False
            if not vehicle.fallen:
                vehicle.moved = moved
        else:
            vehicle.driven = True
        note_contact(game, name, [one.name for one in met if not one.fixed] if met else ())
        return met

    def trace(self, game: Game) -> Trace | None:
        name = self.unit(game)
        if name not in game.scene.machines:
            return None
        vehicle, course = game.state.vehicles[name], self.course(game, name)
        points, met = [vehicle.at], list[collisions.Contact]()
        rest = course.ground - course.after
        for turn, metres, climb in ((0.0, course.after, 0), (course.turn, rest, course.climb)):
            if metres > 0:
                heading = vehicle.heading + turn
                met += collisions.contacts(game, name, points[-1], heading, metres, climb)
                points.append(plane.ahead(points[-1], heading, metres))
        return Trace(tuple(points), met[0].name if met else "")


class Drive(Driving, frozen=True):
    """Accelerate, brake or hold, turn if you like, then travel the whole speed."""

    verb, rule = "drive", "INF-52"
    aliases: ClassVar[tuple[str, ...]] = ("fly", "hold-speed")
    pace: Annotated[Pace, about("The change of speed")] = "hold"
    toward: Annotated[Point | None, about("A point to head for")] = None
    turn: Degrees = 0
    after: Annotated[int, about("Metres to go before turning", ge=0)] = 0
    climb: Annotated[int, about("Metres to rise; below 0, to sink")] = 0
    intent: Intent = "plain"

    def course(self, game: Game, name: str) -> Course:
        turn = turn_towards(game, name, self.toward, self.after) if self.toward else self.turn
        return Course(new_speed(game, name, self.pace), turn, self.after, self.climb)

    def resolve(self, game: Game, ref: Referee) -> None:
        self.go(game, ref, self.intent)

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        sheet = game.scene.vehicle[driven_by(game, actor)]
        yield cls(actor)
        turns = [turn for turn in (-90, -45, 45, 90, 180) if abs(turn) <= sheet.agility.turn]
        yield from (cls(actor, turn=turn) for turn in turns)
        if sheet.flies:
            yield from (cls(actor, climb=climb) for climb in (10, -10))


class Accelerate(Drive, frozen=True):
    """Gain one Acceleration, and drive."""

    verb = "accelerate"
    aliases: ClassVar[tuple[str, ...]] = ("speed-up",)
    pace: Annotated[Pace, about("The change of speed")] = "accelerate"

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        return (cls(actor),)


class Brake(Accelerate, frozen=True):
    """Lose one Acceleration, and drive."""

    verb, aliases = "brake", ("slow-down",)
    pace: Annotated[Pace, about("The change of speed")] = "brake"


class Ram(Driving, frozen=True):
    """Drive straight at something, and settle the whole collision."""

    verb, rule = "ram", "INF-56"
    aliases = ("run-over", "collide")
    target: PieceName
    pace: Annotated[Pace, about("The change of speed")] = "hold"
    intent: Intent = "plain"

    def course(self, game: Game, name: str) -> Course:
        vehicle, target = game.state.vehicles[name], body(game, self.target)
        speed, climb = new_speed(game, name, self.pace), 0
        if game.scene.vehicle[name].flies and (rise := target.altitude - vehicle.altitude):
            slope = rise / plane.distance(game, name, self.target)
            climb = max(-vehicle.altitude, round(speed * slope))
        return Course(speed, turn_towards(game, name, target.at), 0, climb)

    def objections(self, game: Game) -> Iterator[Refusal]:
        name, person = self.unit(game), game.state.people.get(self.target)
        yield from bad_target(game, name, self.target)
        if person and person.aboard:
            yield impossible(f"{self.target} is aboard {person.aboard}: ram that.", "INF-56")
        yield from Driving.objections(self, game)
        vehicle, course = game.state.vehicles[name], self.course(game, name)
        heading = vehicle.heading + course.turn
        path = collisions.contacts(game, name, vehicle.at, heading, course.ground, course.climb)
        if all(contact.name != self.target for contact in path):
            yield Refusal(f"{name} does not reach {self.target} at that speed.", "INF-52")

    def resolve(self, game: Game, ref: Referee) -> bool:
        return any(contact.name == self.target for contact in self.go(game, ref, self.intent))

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        for target in targets(game, actor):
            if target in game.state.vehicles or not game.state.people[target].aboard:
                yield from (cls(actor, target), cls(actor, target, "accelerate", "strike"))


class Turn(AtControls, frozen=True):
    """Make a further turn, beyond the one that driving includes."""

    verb, rule, cost = "turn", "INF-38", "move"
    aliases = ("steer",)
    degrees: Degrees

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from AtControls.objections(self, game)
        yield from stuck(game, self.unit(game))
        yield from cannot_turn(game, self.unit(game), self.degrees, 0)

    def resolve(self, game: Game, ref: Referee) -> None:
        name = self.unit(game)
        pay(game, ref, name, "move")
        steer(game, ref, name, self.degrees)

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        most = min(90, game.scene.vehicle[driven_by(game, actor)].agility.turn) or 45
        return cls(actor, -most), cls(actor, most)


class EmergencyBrake(AtControls, frozen=True):
    """Shed one Acceleration for every two successes. Out of turn, it costs your next swift."""

    verb, rule, cost = "emergency-brake", "INF-54", "swift or immediate"
    aliases = ("e-brake", "handbrake")
    any_time = True

    def price(self, game: Game) -> str:
        return "swift" if game.rules.operator(game, self.actor) == game.state.turns.now else ""

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from AtControls.objections(self, game)
        vehicle = game.state.vehicles[self.unit(game)]
        if not vehicle.speed:
            yield Refusal(f"{self.unit(game)} is not moving.", "INF-54")
        if not self.price(game) and game.state.people[vehicle.pilot].owes != "nothing":
            yield Refusal(f"{vehicle.pilot} has no immediate action left.", "INF-C07")

    def resolve(self, game: Game, ref: Referee) -> bool:
        name, price = self.unit(game), self.price(game)
        vehicle, ride = game.state.vehicles[name], machine(game, name)
        pay(game, ref, name, price)
        if not price and game.state.people[vehicle.pilot].owes == "nothing":
            game.state.people[vehicle.pilot].owes = "swift"
        before = vehicle.speed
        dice, who, mods = rolls.ready(game, ride.braking)
        vehicle.speed = ref.read(
            *(dice, who, "emergency brake", "INF-54", mods),
            lambda got, _: max(0, before - got // 2 * ride.acceleration),
        )
        ref.tell("INF-54", "{0} is now at {1} m a round.", name, vehicle.speed)
        return vehicle.speed < before


class Evade(AtControls, frozen=True):
    """Add your Drive rating to the vehicle's Dodge and Reflex for a round."""

    verb, rule, cost = "evade", "INF-65", "move"
    aliases = ("evasive-maneuvers", "evasive-manoeuvres")

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from AtControls.objections(self, game)
        name = self.unit(game)
        yield from stuck(game, name)
        if (stance := game.state.guards.get(name)) and (stance.parrying or stance.evading):
            yield Refusal(f"{name} is already parrying or evading.", "INF-65")

    def resolve(self, game: Game, ref: Referee) -> None:
        name = self.unit(game)
        pay(game, ref, name, "move")
        guard(game, name).evading = True
        ref.tell("INF-65 INF-R17", "{0} takes evasive action.", name)
