"""Getting into machines and out of them, and who is at the controls."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.infinite import harm, plane, tables
from motorpool.rulesets.infinite.acting import did, nearest, out_of_reach, pay, unable
from motorpool.rulesets.infinite.state import Game, driven_by, driver, ridden_by
from motorpool.rulesets.infinite.weak_spots import not_a_machine


def entry_moves(size: int) -> int:
    """INF-48."""
    return 1 + tables.steps_above_ten(size, 20)


def no_seat(game: Game, name: str, vehicle: str) -> Iterator[Refusal]:
    """Why someone cannot be a passenger (INF-44, INF-45, INF-47)."""
    sheet, ride = game.scene.vehicle[vehicle], game.state.vehicles[vehicle]
    people = game.state.people
    seated = sum(not people[one].clinging for one in ride.crew if one not in (name, ride.pilot))
    rule = {"robot": "INF-47", "heavy": "INF-45", "animal": "INF-89"}.get(sheet.type, "INF-44")
    if sheet.seats is not None and seated >= sheet.seats:
        yield Refusal(f"{vehicle} has no seat for another passenger.", rule)
    pieces = game.scene.person
    if sheet.type == "light" and ride.pilot and pieces[name].size > pieces[ride.pilot].size:
        yield Refusal(f"A passenger on {vehicle} can be no larger than its driver.", rule)


def cannot_board(game: Game, name: str, vehicle: str, rule: str) -> Iterator[Refusal]:
    person = game.state.people[name]
    if person.aboard and not (person.clinging and person.aboard == vehicle):
        yield impossible(f"{name} is already aboard {person.aboard}.", rule)
    if any(one.carrying == vehicle for one in game.state.people.values()):
        yield impossible(f"{vehicle} is being carried.", "INF-44")
    yield from out_of_reach(game, name, vehicle, rule)
    if person.held_by:
        yield Refusal(f"{name} is held by {person.held_by}.", "INF-C23")


def board(game: Game, name: str, vehicle: str, clinging: bool = False) -> None:
    if game.state.people[name].aboard:
        game.state.vehicles[vehicle].crew.remove(name)
    plane.let_go(game, name)
    plane.seat(game, name, vehicle, clinging)
    game.state.people[name].prone = False


def jump(game: Game, ref: Referee, name: str) -> None:
    """Leave a machine at whatever speed it has (INF-49)."""
    vehicle = game.state.people[name].aboard
    ride = game.state.vehicles[vehicle]
    plane.step_off(game, name, vehicle)
    ref.tell("INF-49", "{0} is out of {1}.", name, vehicle)
    harm.fall(game, ref, name, ride.speed + ride.altitude + ride.fallen, "INF-49")


def dislodge(game: Game, ref: Referee, name: str) -> None:
    """Force someone off whatever they are on."""
    person = game.state.people.get(name)
    if person and person.aboard in game.scene.machines:
        jump(game, ref, name)
    elif person and person.aboard:
        harm.unhorse(game, ref, name)


def vehicles_in_reach(game: Game, actor: str) -> list[str]:
    near = (name for name in game.scene.vehicle if plane.in_reach(game, actor, name))
    return nearest(game, actor, near)


class Enter(Action, frozen=True):
    """Get into a machine, or cling to anything. A large one takes several move actions."""

    verb, rule, cost = "enter", "INF-48", "move"
    aliases = ("board", "get-in")
    vehicle: VehicleName
    seat: Annotated[
        Literal["any", "driver", "passenger", "clinging"],
        about("Where; `any` is the controls if they are free"),
    ] = "any"

    def price(self, game: Game) -> str:
        awkward = game.state.vehicles[self.vehicle].rolled_over and self.seat != "clinging"
        return "full-turn" if awkward else "move"

    def drives(self, game: Game) -> bool:
        free = not game.state.vehicles[self.vehicle].pilot
        return self.seat == "driver" or (self.seat == "any" and free)

    def objections(self, game: Game) -> Iterator[Refusal]:
        actor, name, scene = self.actor, self.vehicle, game.scene
        ride = game.state.vehicles[name]
        if self.seat != "clinging" and name not in scene.machines:
            yield impossible(f"{name} is an animal: mount it, or cling to it.", "INF-89")
        yield from cannot_board(game, actor, name, "INF-48")
        yield from unable(game, actor, self.price(game))
        if self.seat == "clinging":
            return
        if self.drives(game) and ride.pilot:
            yield impossible(f"{ride.pilot} is at the controls.", "INF-50")
        if ride.hole >= scene.person[actor].size:  # INF-85
            return
        people = game.state.people
        held = (one for one in ride.crew if not (people[one].out or people[one].clinging))
        if scene.vehicle[name].closed and any(scene.side[one] != scene.side[actor] for one in held):
            yield Refusal(f"{name} is shut, with no hole large enough.", "INF-85")
        if not self.drives(game):
            yield from no_seat(game, actor, name)

    def resolve(self, game: Game, ref: Referee) -> None:
        actor, name, price = self.actor, self.vehicle, self.price(game)
        pay(game, ref, actor, price)
        did(game, ref, actor, "moving")
        person, needed = game.state.people[actor], entry_moves(game.scene.vehicle[name].size)
        done = person.entering.get(name, 0) + 1
        if self.seat == "clinging":
            board(game, actor, name, clinging=True)
            ref.tell("INF-51", "{0} clings to {1}.", actor, name)
        elif done < needed and price == "move":
            person.entering = {name: done}
            ref.tell("INF-48", "{0} climbs into {1}: {2} of {3} moves.", actor, name, done, needed)
        else:
            drives = self.drives(game)
            board(game, actor, name)
            ref.tell("INF-48" if price == "move" else "INF-67", "{0} gets into {1}.", actor, name)
            if drives:
                plane.take_controls(game, actor, name)
                ref.tell("INF-50", "{0} is at the controls.", actor)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        person = game.state.people[actor]
        for name in vehicles_in_reach(game, actor) if person.clinging or not person.aboard else ():
            yield cls(actor, name)
            if not person.aboard:
                yield cls(actor, name, "clinging")


class Bail(Action, frozen=True):
    """Get out, taking a fall as high as the vehicle's speed. It carries on without you."""

    verb, rule, cost = "bail", "INF-49", "move"
    aliases = ("bail-out", "exit", "get-out")

    def price(self, game: Game) -> str:
        person = game.state.people[self.actor]
        trapped = game.state.vehicles[person.aboard].rolled_over and not person.clinging
        return "full-turn" if trapped else "move"

    def objections(self, game: Game) -> Iterator[Refusal]:
        person = game.state.people[self.actor]
        if not person.aboard or ridden_by(game, self.actor):
            yield impossible(f"{self.actor} is not in a machine, nor clinging on.", "INF-49")
        yield from unable(game, self.actor, self.price(game))
        if person.held_by:
            yield Refusal(f"{self.actor} is held by {person.held_by}.", "INF-C23")

    def resolve(self, game: Game, ref: Referee) -> None:
        pay(game, ref, self.actor, self.price(game))
        did(game, ref, self.actor, "moving")
        jump(game, ref, self.actor)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        aboard = game.state.people[actor].aboard and not ridden_by(game, actor)
        return [cls(actor)] if aboard else []


class TakeControls(Action, frozen=True):
    """Move to the controls, or take the reins, if nobody conscious has them."""

    verb, rule, cost = "take-controls", "INF-50", "move"

    def objections(self, game: Game) -> Iterator[Refusal]:
        person = game.state.people[self.actor]
        if not person.aboard or person.clinging:
            yield impossible(f"{self.actor} is not in a vehicle.", "INF-50")
        if other := driver(game, person.aboard):
            yield impossible(f"{other} is at the controls.", "INF-50")
        yield from unable(game, self.actor, "move")

    def resolve(self, game: Game, ref: Referee) -> None:
        pay(game, ref, self.actor, "move")
        name = game.state.people[self.actor].aboard
        plane.take_controls(game, self.actor, name)
        ref.tell("INF-50", "{0} takes the controls of {1}.", self.actor, name)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        riding = game.state.people[actor].aboard and not driven_by(game, actor)
        return [cls(actor)] if riding else []


class LeaveControls(Action, frozen=True):
    """Move from the controls to a passenger's seat."""

    verb, rule, cost = "leave-controls", "INF-50", "move"

    def objections(self, game: Game) -> Iterator[Refusal]:
        if (name := driven_by(game, self.actor)) not in game.scene.machines:
            yield impossible(f"{self.actor} is not at the controls of a machine.", "INF-50")
        yield from unable(game, self.actor, "move")
        if game.scene.vehicle[name].seats == 0:
            yield Refusal(f"{name} has no other seat.", "INF-47")

    def resolve(self, game: Game, ref: Referee) -> None:
        pay(game, ref, self.actor, "move")
        name = driven_by(game, self.actor)
        game.state.vehicles[name].pilot = ""
        ref.tell("INF-50", "{0} leaves the controls of {1}.", self.actor, name)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if driven_by(game, actor) in game.scene.machines else []


class Carry(Action, frozen=True):
    """Pick up an empty light vehicle, or put down the one that you carry."""

    verb, rule, cost = "carry", "INF-44", "move"
    aliases = ("put-down",)
    vehicle: VehicleName

    def objections(self, game: Game) -> Iterator[Refusal]:
        name, person = self.vehicle, game.state.people[self.actor]
        ride, sheet = game.state.vehicles[name], game.scene.vehicle[name]
        yield from not_a_machine(game, name, "INF-44")
        yield from unable(game, self.actor, "move")
        if person.carrying == name:
            return
        if person.aboard or ride.crew or ride.speed or ride.altitude or person.carrying:
            yield impossible(f"{name} must be empty and still, and {self.actor} on foot.", "INF-44")
        yield from cannot_board(game, self.actor, name, "INF-44")
        if sheet.type != "light":
            yield Refusal("Only a light vehicle is carried.", "INF-44")
        if tables.max_load(game.scene.person[self.actor].strength) < sheet.kilograms:
            yield Refusal(f"{name} is too heavy for {self.actor}.", "INF-C18")

    def resolve(self, game: Game, ref: Referee) -> None:
        pay(game, ref, self.actor, "move")
        person = game.state.people[self.actor]
        person.carrying = "" if person.carrying else self.vehicle
        plane.put(game, self.vehicle, person.at)
        text = "{0} picks up {1}." if person.carrying else "{0} puts down {1}."
        ref.tell("INF-44", text, self.actor, self.vehicle)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        near = () if game.state.people[actor].aboard else vehicles_in_reach(game, actor)
        return (cls(actor, name) for name in near if game.scene.vehicle[name].type == "light")
