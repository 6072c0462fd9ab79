"""People moving: on foot, onto a vehicle and off it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self

from motorpool.dice import D20
from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.board import Trace
from motorpool.engine.fields import Square, VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.starfinder import ground, pieces
from motorpool.rulesets.starfinder.acting import GRID, Act
from motorpool.rulesets.starfinder.damage import falling_damage, hurt_person, let_go
from motorpool.rulesets.starfinder.driving import Via, few_places, straight, traced
from motorpool.rulesets.starfinder.geometry import Cell, apart, between
from motorpool.rulesets.starfinder.outcome import review
from motorpool.rulesets.starfinder.pieces import box, ride
from motorpool.rulesets.starfinder.state import Game
from motorpool.rulesets.starfinder.travel import provoke, travel
from motorpool.rulesets.starfinder.units import SQUARE_FT

RUN, BOARDING_DC = 4, 5
Skill = Annotated[
    Literal["acrobatics", "athletics"] | None, about("For the check; the better if blank")
]


def _on_their_feet(game: Game, name: str, to: Cell) -> Iterator[Refusal]:
    person = game.state.people[name]
    if person.aboard:
        yield impossible(f"{name} is aboard {person.aboard}.", "SF-13")
    if person.prone:
        yield Refusal(f"{name} must stand up first.", "SF-R23")
    if there := ground.taken(game, name, to):
        yield Refusal(f"{there} is in the way.", "SF-C04")


def _walk(game: Game, ref: Referee, name: str, path: ground.Path) -> None:
    person, asked = game.state.people[name], list[str]()
    person.cover = "none"
    if all(travel(game, ref, name, line, asked=asked) for line in path.lines):
        far = game.scene.far(SQUARE_FT * path.squares)
        ref.tell("SF-C04", "{0} moves {1} to {2},{3}.", name, far, *person.at)


class Move(Act, frozen=True):
    """Go on foot, up to your speed."""

    verb, rule, cost, phases = "move", "SF-C04", "move", GRID
    aliases = ("walk",)
    to: Square
    via: Via = ()

    def _route(self, game: Game) -> ground.Path | None:
        stops = [game.state.people[self.actor].at, *self.via, self.to]
        budget = game.scene.person[self.actor].speed_ft // SQUARE_FT
        return ground.route(game, self.actor, stops, budget)

    def _path(self, game: Game) -> ground.Path:
        stops = [game.state.people[self.actor].at, *self.via, self.to]
        return self._route(game) or straight(game, self.actor, stops)

    def against(self, game: Game) -> Iterator[Refusal]:
        yield from _on_their_feet(game, self.actor, self.to)
        if not self._route(game):
            yield Refusal(f"No clear way there is within {self.actor}'s speed.", "SF-C04")

    def do(self, game: Game, ref: Referee) -> None:
        _walk(game, ref, self.actor, self._path(game))

    def trace(self, game: Game) -> Trace:
        return traced(game.state.people[self.actor].at, self._path(game).lines)

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        speed = game.scene.person[actor].speed_ft
        return (
            [] if ride(game, actor) else [cls(actor, to) for to in few_places(game, actor, speed)]
        )


class Run(Act, frozen=True):
    """Go on foot in a straight line, up to four times your speed."""

    verb, rule, cost, phases = "run", "SF-C04", "full", GRID
    to: Square

    def against(self, game: Game) -> Iterator[Refusal]:
        name = self.actor
        yield from _on_their_feet(game, name, self.to)
        line = between(game.state.people[name].at, self.to)
        if (
            SQUARE_FT * (ground.half_squares(line, ()) // 2)
            > RUN * game.scene.person[name].speed_ft
        ):
            yield Refusal(f"That is farther than {name} can run.", "SF-C04")
        for one in ground.contacts(game, name, line, corners=True):
            if one.kind == "difficult" or ground.blocks(game, name, one.name, one.kind):
                yield Refusal("A run needs a straight, clear line.", "SF-C04")

    def do(self, game: Game, ref: Referee) -> None:
        line = between(game.state.people[self.actor].at, self.to)
        _walk(game, ref, self.actor, ground.Path([line], ground.half_squares(line, ()) // 2))

    def trace(self, game: Game) -> Trace:
        return Trace((game.state.people[self.actor].at, self.to))

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        speed = RUN * game.scene.person[actor].speed_ft
        return (
            [] if ride(game, actor) else [cls(actor, to) for to in few_places(game, actor, speed)]
        )


class Stand(Act, frozen=True):
    """Get up from the ground."""

    verb, rule, cost = "stand", "SF-R23", "move"
    aliases = ("stand-up",)

    def against(self, game: Game) -> Iterator[Refusal]:
        if not game.state.people[self.actor].prone:
            yield impossible(f"{self.actor} is not prone.", "SF-R23")

    def do(self, game: Game, ref: Referee) -> None:
        game.state.people[self.actor].prone = False
        ref.tell("SF-R23", "{0} stands up.", self.actor)

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if game.state.people[actor].prone else []


def boarding_dc(game: Game, vehicle: str) -> int:
    return BOARDING_DC + pieces.armor(game, vehicle)


def _leap(game: Game, ref: Referee, name: str, vehicle: str, skill: str | None) -> bool:
    """SF-C21: the check to get on or off something that is moving."""
    provoke(game, ref, name)
    if not game.state.people[name].hp:
        return False
    sheet, dc = game.scene.person[name], boarding_dc(game, vehicle)
    skill = skill or ("acrobatics" if sheet.acrobatics > sheet.athletics else "athletics")

    def reading(result: int, _natural: int) -> str:
        return "pass" if result >= dc else "stays" if result > dc - 5 else "falls"

    mods = [(getattr(sheet, skill), skill, "")]
    outcome = ref.read(D20, name, "boarding check", "SF-C21 SF-R18", mods, reading, dc, vehicle)
    if outcome == "falls":
        _fall(game, ref, name, max(pieces.altitude(game, name), game.scene.settings.fall_ft), True)
    return outcome == "pass"


def _fall(game: Game, ref: Referee, name: str, feet: int, at_speed: bool) -> None:
    step_off(game, ref, name, None)
    game.state.people[name].prone = True
    ref.tell("SF-C21 SF-R18", "{0} falls prone.", name)
    rolls = 2 if at_speed and feet >= 10 else 1  # SF-C09
    damage = sum(falling_damage(ref, name, feet, "SF-C21") for _ in range(rolls))
    hurt_person(game, ref, name, damage, "SF-C21")


def _vacate(game: Game, ref: Referee, name: str) -> None:
    """Whoever leaves a vehicle gives up its controls, and any escape that they began (SF-60)."""
    let_go(game, ref, name, "SF-36")
    vehicle = game.state.vehicles.get(ride(game, name))
    if vehicle and vehicle.escaping == name:
        vehicle.escaping = ""


def step_off(game: Game, ref: Referee, name: str, to: Cell | None) -> None:
    """Put someone on the ground beside their vehicle. In a chase, that is the last of them."""
    person = game.state.people[name]
    if person.aboard:
        _vacate(game, ref, name)
        person.at = to or ground.free_beside(game, name, box(game, name))
        person.aboard, person.gone = "", game.state.phase != "grid"
        review(game, ref)


class Board(Act, frozen=True):
    """Climb onto an adjacent or engaged vehicle. If either is moving, it takes a check."""

    verb, rule, cost = "board", "SF-13", "move"
    aliases = ("embark", "cross")
    target: VehicleName
    skill: Skill = None

    def against(self, game: Game) -> Iterator[Refusal]:
        name, target, own = self.actor, self.target, ride(game, self.actor)
        if own == target or not pieces.present(game, target):
            yield impossible(f"{name} cannot board {target} from here.", "SF-13")
        if game.state.phase != "grid":
            if target not in pieces.engaged(game, own):
                yield Refusal(f"{own} is not engaged with {target}.", "SF-H20")
            if pieces.helm(game, own) == name:
                yield Refusal("A pilot must let go of the controls first.", "SF-H20")
        elif pieces.distance(game, name, target) > SQUARE_FT:
            yield Refusal(f"{name} is not next to {target}.", "SF-13")
        elif pieces.ground_between(game, name, target):
            yield Refusal(f"The ground is between {name} and {target}.", "SF-73")
        sheet, side = game.scene.vehicle[target], game.scene.side[name]
        # A boarder from another side clings on wherever they can.
        if sheet.stats.passengers is not None and pieces.side_of(game, target) == side:
            seats = 1 + sheet.complement + sheet.stats.passengers
            if len(pieces.occupants(game, target)) >= seats:
                yield Refusal(f"{target} is full.", "SF-C20")

    def do(self, game: Game, ref: Referee) -> bool | None:
        name, target, own = self.actor, self.target, ride(game, self.actor)
        risky = pieces.moving(game, target) or bool(own and pieces.moving(game, own))
        if risky and not _leap(game, ref, name, target, self.skill):
            return False
        _vacate(game, ref, name)
        person = game.state.people[name]
        person.aboard, person.prone, person.cover = target, False, "none"
        ref.tell(
            "SF-13" if game.state.phase == "grid" else "SF-H20", "{0} boards {1}.", name, target
        )
        review(game, ref)
        return risky or None

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        others = [
            n for n in game.scene.vehicle if n != ride(game, actor) and pieces.present(game, n)
        ]
        others.sort(key=lambda other: pieces.distance(game, actor, other))
        return [cls(actor, target) for target in others[:6]]


class Disembark(Act, frozen=True):
    """Get off the vehicle. If it is moving, it takes a check."""

    verb, rule, cost = "disembark", "SF-13", "move"
    aliases = ("get-off", "get-out", "exit")
    to: Annotated[Square | None, about("A square beside it; any if blank")] = None
    skill: Skill = None

    def against(self, game: Game) -> Iterator[Refusal]:
        name, size = self.actor, game.scene.across[self.actor]
        if not ride(game, name):
            yield impossible(f"{name} is not aboard a vehicle.", "SF-13")
        if pieces.altitude(game, name) < 0:
            yield Refusal(f"{ride(game, name)} is underground.", "SF-73")
        if self.to and apart((*self.to, size, size), box(game, name)) != 1:
            yield Refusal(f"That square is not beside {ride(game, name)}.", "SF-13")
        if self.to and (there := ground.taken(game, name, self.to)):
            yield Refusal(f"{there} is in the way.", "SF-13")

    def do(self, game: Game, ref: Referee) -> bool | None:
        name, own = self.actor, ride(game, self.actor)
        risky, height = pieces.moving(game, own), pieces.altitude(game, own)
        if risky and not _leap(game, ref, name, own, self.skill):
            return False
        ref.tell("SF-13", "{0} gets off {1}.", name, own)
        step_off(game, ref, name, self.to)
        if height >= 10:
            _fall(game, ref, name, height, at_speed=False)
        return risky or None

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if ride(game, actor) else []
