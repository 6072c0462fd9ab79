"""What the game's actions share: who really acts, and what it costs them (INF-C07)."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.budget import Budget, Cost
from motorpool.engine.referee import Referee
from motorpool.rulesets.infinite import plane
from motorpool.rulesets.infinite.state import (
    GONE,
    Game,
    body,
    driven_by,
    driver,
    exiled,
    gone,
    inside,
)
from motorpool.rulesets.infinite.words import Deed

Price = tuple[Cost, ...]
PRICES: dict[str, Price] = {
    "": (),
    "swift": ("swift",),
    "move": ("move",),
    "standard": ("standard",),
    "double move": ("move", "move"),
    "full-round": ("standard", "move"),
    "full-turn": ("standard", "move", "swift"),
}
MENU_TARGETS = 8


def affords(budget: Budget, cost: str) -> bool:
    price = PRICES[cost]
    if len(price) == 1:
        return budget.has(price[0])
    left = Budget(budget.standard, budget.move, budget.swift)
    for part in price:
        if not left.has(part):
            return False
        left.spend(part)
    return True


def unpowered(game: Game, name: str) -> Refusal | None:
    """Why a machine can do nothing at all."""
    sheet, vehicle = game.scene.vehicle[name], game.state.vehicles[name]
    if vehicle.out:
        return impossible(f"{name} is {vehicle.condition}.", "INF-76")
    if not vehicle.fuel and sheet.rank != "S":
        return Refusal(f"{name} has no power left.", "INF-27")
    if game.scene.tech_suppression and sheet.nature == "technological":
        return Refusal(f"Technology is suppressed here, and {name} with it.", "INF-01")
    return None


def absent(game: Game, name: str) -> Iterator[Refusal]:
    if gone(game, name):
        yield impossible(f"{name} is no longer on the field.", "INF-78")


def out_of_play(game: Game, name: str) -> Iterator[Refusal]:
    if kind := exiled(game, body(game, name)):
        yield Refusal(f"{name} is out of play until its {kind} is cleared.", "INF-R21")


def unable(game: Game, unit: str, cost: str) -> Iterator[Refusal]:
    """What keeps a person, a machine or an animal from an action of that cost."""
    state = game.state
    vehicle, payer = state.vehicles.get(unit), unit
    if vehicle and unit in game.scene.machines:
        payer = driver(game, unit)
        if not payer:
            yield impossible(f"Nobody is at the controls of {unit}.", "INF-50")
        if refusal := unpowered(game, unit):
            yield refusal
        if vehicle.station not in ("", payer):
            yield Refusal(f"The controls of {unit} have been used this round.", "INF-50")
    piece = state.people.get(payer) or state.vehicles[payer]
    if piece.out:
        yield impossible(f"{unit} is out of the fight.", "INF-C16")
    if piece.conditions or (vehicle and vehicle.conditions):
        yield from out_of_play(game, unit)
        yield from out_of_play(game, payer)
    rider = driver(game, unit) if piece is vehicle else ""
    if rider and state.people[rider].conditions:
        yield from out_of_play(game, rider)
    budget = piece.actions
    if budget is None:
        if state.vehicles[unit].driven:
            yield Refusal(f"{unit} has had its actions this round.", "INF-87")
        if not rider or not state.people[rider].actions.has("swift"):
            yield Refusal(f"{unit} acts only if its rider spends a swift action.", "INF-88")
    elif not affords(budget, cost):
        yield Refusal(f"{payer} has no {cost} action left.", "INF-C07")


def pay(game: Game, ref: Referee, unit: str, cost: str) -> None:
    """Spend an action. A mount's first one in a turn also costs its rider's swift action."""
    payer = unit
    if unit in game.scene.machines:
        vehicle = game.state.vehicles[unit]
        payer = vehicle.station = vehicle.pilot
    piece = body(game, payer)
    if piece.actions is None:
        piece.actions = Budget(1, 1, 1)
        game.state.vehicles[unit].driven = True
        if rider := driver(game, unit):
            game.state.people[rider].actions.spend("swift")
            ref.tell("INF-88", "{0} spends a swift action to control {1}.", rider, unit)
    price = PRICES[cost]
    for part in price:
        piece.actions.spend(part)
    if (guards := game.state.guards) and "standard" in price:  # INF-C21
        ride = driven_by(game, payer)
        for name in (payer, ride) if ride in game.scene.machines else (payer,):
            if name in guards:
                guards[name].total = False


def did(game: Game, ref: Referee, unit: str, deed: Deed) -> None:
    """A machine's deeds are its driver's too, but never a passenger's (INF-21)."""
    name = game.state.vehicles[unit].pilot if unit in game.scene.machines else unit
    person = game.state.people.get(name)
    if person and deed in person.while_not:
        effect = person.while_not.pop(deed)
        ref.tell("INF-21", "{0} is {1}[[0:, which ends {2}]].", name, deed, effect)


def hull_between(game: Game, unit: str, target: str) -> Iterator[Refusal]:
    """Nothing is seen or reached across a hull (INF-16)."""
    ours, theirs = inside(game, unit), inside(game, target)
    if theirs == unit:
        yield impossible(f"{unit} cannot strike at someone inside it.", "INF-85")
    elif ours != theirs and ours != target:
        yield Refusal(f"The hull of {ours or theirs} is in the way.", "INF-16")


def bad_target(game: Game, unit: str, target: str) -> Iterator[Refusal]:
    vehicle = game.state.vehicles.get(target)
    if target == unit or (vehicle and vehicle.condition in GONE):
        yield impossible(f"{target} cannot be the target.", "INF-C09")
    if (vehicle or game.state.people[target]).conditions:
        yield from out_of_play(game, target)


def out_of_reach(game: Game, unit: str, target: str, rule: str) -> Iterator[Refusal]:
    yield from bad_target(game, unit, target)
    if not plane.in_reach(game, unit, target):
        yield Refusal(f"{target} is out of reach.", rule)


def nearest(game: Game, actor: str, names: Iterable[str]) -> list[str]:
    """The few that a menu offers, nearest first. Any other can still be typed."""
    own = (actor, driven_by(game, actor))
    others = (name for name in names if name not in own and not gone(game, name))
    return sorted(others, key=lambda name: plane.distance(game, actor, name))[:MENU_TARGETS]


def targets(game: Game, actor: str) -> list[str]:
    return nearest(game, actor, game.scene.foes[game.scene.side[actor]])


def units(game: Game, actor: str) -> list[str]:
    """The actor, and the mount that shares their turn (INF-87)."""
    ride = driven_by(game, actor)
    return [actor, ride] if ride and ride not in game.scene.machines else [actor]


def fighter(game: Game, actor: str, target: str = "") -> str:
    """Who fights for an actor: the enclosed machine that they drive, or they themselves."""
    ride = driven_by(game, actor)
    shut_in = ride in game.scene.machines and game.scene.vehicle[ride].closed
    return ride if shut_in and ride != (inside(game, target) or target) else actor


def not_humanoid(game: Game, unit: str) -> Iterator[Refusal]:
    """Of machines, only robots have a person's options (INF-46, INF-47)."""
    if unit in game.scene.machines and game.scene.vehicle[unit].type != "robot":
        yield impossible(f"{unit} is not built for that: only robots are.", "INF-46")


class Act(Action, frozen=True):
    """An action that a vehicle or a mount may be named for, on its driver's turn."""

    by: ClassVar[Any] = "piece"

    def unit(self, game: Game) -> str:
        """The piece that does it."""
        return fighter(game, self.actor)

    def in_turn(self, game: Game) -> bool:
        vehicle = game.state.vehicles.get(self.actor)
        return vehicle is not None and vehicle.pilot == game.state.turns.now != ""

    def refusal(self, game: Game, forced: bool = False) -> Refusal | None:
        if self.actor != game.state.turns.now and not self.in_turn(game):
            return Action.refusal(self, game, forced)
        for one in self.objections(game):
            if not (forced and one.waivable):
                return one
        return None


class Going(Act, frozen=True):
    """A move action. One that an effect has granted is free, and may come at any time (INF-15)."""

    cost = "move"

    def granted(self, game: Game) -> bool:
        people, vehicle = game.state.people, game.state.vehicles.get(self.actor)
        person = people.get(vehicle.pilot if vehicle else self.actor)
        return person is not None and person.free_move

    def in_turn(self, game: Game) -> bool:
        return self.granted(game) or Act.in_turn(self, game)
