"""Climbing on, holding on, hatches, crowding, and teleporting aboard."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from motorpool.dice import total
from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.lurasko import groups, speed
from motorpool.rulesets.lurasko.crew import Personal
from motorpool.rulesets.lurasko.damage import fall
from motorpool.rulesets.lurasko.rolls import graded, on_dex, passes
from motorpool.rulesets.lurasko.state import Game, allied, aloft, carrier, helpless, inside, is_out

NO_FREE_HAND = 3
THROWN_AT = 3


def _grip(game: Game, name: str) -> int:
    sheet = game.scene.person[name]
    return sheet.dex + sheet.climbing  # LA-80


def hold_on(game: Game, ref: Referee, name: str) -> None:
    """LA-78, as a rider's turn begins."""
    person = game.state.people[name]
    sc = game.state.vehicles[person.aboard].sc
    if not sc:
        return
    die, mods = speed.CLASSES[sc].stay_die, [(-NO_FREE_HAND * person.hands_full, "no hand", "")]
    if (
        die is None
        or helpless(game, name)
        or not passes(game, ref, name, die, _grip(game, name), "stay on", "LA-78", mods)
    ):
        throw_off(game, ref, name)


def shed_riders(game: Game, ref: Referee, name: str) -> None:
    vehicle = game.state.vehicles[name]
    if vehicle.sc >= THROWN_AT:
        for one in [one for one in vehicle.company if game.state.people[one].on_top]:
            throw_off(game, ref, one)


def drop_from(game: Game, name: str) -> int:
    """The rank of a fall from a vehicle: by its speed, or its height if worse (LA-79, LA-22)."""
    vehicle = game.state.vehicles[name]
    least = speed.LONG if vehicle.sc and aloft(vehicle) else speed.CLASSES[vehicle.sc].fall
    return max(least, speed.FALLS.index(vehicle.height))


def throw_off(game: Game, ref: Referee, name: str) -> None:
    person = game.state.people[name]
    rank = drop_from(game, person.aboard)
    ref.tell("LA-79", "{0} is thrown off {1} and knocked down.", name, person.aboard)
    groups.alight(game, name)
    person.knocked_down = True
    fall(game, ref, name, rank, "LA-79 LA-R20 LA-C22")


def reach_roof(game: Game, ref: Referee, name: str, vehicle: str) -> None:
    """Put someone on top. If that crowds it, all roll and the worst is thrown (LA-90)."""
    groups.board(game, name, vehicle, on_top=True)
    shed_riders(game, ref, vehicle)
    riders = groups.compartment(game, vehicle, True)
    if len(riders) <= groups.ROOF_LIMIT:
        return
    margins = {
        one: graded(game, ref, one, (12, game.scene.person[one].dex), "footing", "LA-90", (), int)
        for one in riders
    }
    worst = [one for one in riders if margins[one] == min(margins.values())]
    pick = ref.roll(total(1, len(worst)), name, "tie-break", "LA-90") if worst[1:] else 1
    throw_off(game, ref, worst[pick - 1])


def roof_objections(game: Game, name: str, vehicle: str) -> Iterator[Refusal]:
    state = game.state.vehicles[vehicle]
    if speed.CLASSES[state.sc].climb_die is None:
        yield impossible("Nobody can get onto a vehicle at SC2 or more.", "LA-77")
    if aloft(state) and (state.sc or not game.state.people[name].flying):
        yield Refusal(f"{vehicle} is too high to reach.", "LA-R08")
    if groups.shielded(game, vehicle, name):
        yield Refusal(f"{vehicle} is under group defense; bypass it first.", "LA-97")


def _cabin_objections(game: Game, vehicle: str) -> Iterator[Refusal]:
    if len(groups.compartment(game, vehicle, False)) >= game.scene.vehicle[vehicle].room:
        yield Refusal(f"{vehicle} is full.", "LA-89")


def _uses_side_door(game: Game, name: str, vehicle: str) -> bool:
    """LA-76."""
    state = game.state.vehicles[vehicle]
    slow = not state.sc and not aloft(state)
    return slow and game.scene.vehicle[vehicle].side_entry and allied(game, name, vehicle)


class Climb(Personal, frozen=True):
    """Climb onto a vehicle at your step, or one at SC1 that passed it this round."""

    verb, rule, cost = "climb", "LA-77", "major"
    aliases = ("climb-on", "climb-onto", "board")
    vehicle: VehicleName

    def limits(self, game: Game) -> Iterator[Refusal]:
        person, vehicle = game.state.people[self.actor], game.state.vehicles[self.vehicle]
        place = carrier(game, self.actor)
        if person.aboard or vehicle.gone:
            yield impossible("Only someone off any vehicle can climb onto one here.", "LA-77")
        behind = (vehicle.step - place.step) * vehicle.heading
        if not 0 <= behind <= (vehicle.moved if vehicle.sc else 0):
            yield Refusal(f"{self.vehicle} is not within reach.", "LA-77")
        if place.sc and not (vehicle.sc and place.heading == vehicle.heading):
            yield Refusal(f"At SC1, {self.actor} can reach only what keeps pace.", "LA-30")
        if person.knocked_down:
            yield Refusal(f"{self.actor} must stand first.", "LA-C11")
        yield from roof_objections(game, self.actor, self.vehicle)

    def perform(self, game: Game, ref: Referee) -> bool:
        name, vehicle = self.actor, game.state.vehicles[self.vehicle]
        die = speed.CLASSES[vehicle.sc].climb_die if vehicle.sc or vehicle.moved else None
        if die and not passes(game, ref, name, die, _grip(game, name), "climb", "LA-77 LA-R19"):
            return False
        ref.tell("LA-77", "{0} climbs onto {1}.", name, self.vehicle)
        reach_roof(game, ref, name, self.vehicle)
        return True


class Enter(Personal, frozen=True):
    """Get inside a vehicle: from its roof, or by an ally's side door."""

    verb, rule, cost = "enter", "LA-76", "major"
    aliases = ("get-in",)
    vehicle: VehicleName

    def limits(self, game: Game) -> Iterator[Refusal]:
        person, vehicle = game.state.people[self.actor], game.state.vehicles[self.vehicle]
        if vehicle.gone or (person.aboard and (person.aboard != self.vehicle or inside(person))):
            yield impossible(f"{self.actor} cannot get in from there.", "LA-76")
        if not person.aboard and not _uses_side_door(game, self.actor, self.vehicle):
            yield Refusal(f"The way in is by the roof: climb onto {self.vehicle} first.", "LA-76")
        if carrier(game, self.actor).step != vehicle.step:
            yield Refusal(f"{self.vehicle} is not within reach.", "LA-76")
        if vehicle.hatch == "locked" and not allied(game, self.actor, self.vehicle):
            yield Refusal("The hatch is locked.", "LA-82")
        guard = person.on_top and groups.hatch_guard(game, self.vehicle)
        if guard and not allied(game, guard, self.actor) and person.bypass != "passed":
            yield Refusal(f"{guard} holds the hatch; bypass first.", "LA-86")
        yield from _cabin_objections(game, self.vehicle)

    def perform(self, game: Game, ref: Referee) -> None:
        groups.board(game, self.actor, self.vehicle, on_top=False)
        ref.tell("LA-06 LA-86", "{0} gets into {1}.", self.actor, self.vehicle)


class Exit(Personal, frozen=True):
    """Get out of a vehicle: onto its roof, or to the ground by a side door."""

    verb, rule, cost = "exit", "LA-76", "major"
    aliases = ("get-out", "climb-out")
    leaves = True
    roof: Annotated[bool, about("Use the roof, though there is a side door")] = False

    def limits(self, game: Game) -> Iterator[Refusal]:
        if not inside(game.state.people[self.actor]):
            yield impossible(f"{self.actor} is not inside a vehicle.", "LA-06")

    def perform(self, game: Game, ref: Referee) -> None:
        name, vehicle = self.actor, game.state.people[self.actor].aboard
        if not self.roof and _uses_side_door(game, name, vehicle):
            groups.alight(game, name)
            ref.tell("LA-06 LA-76", "{0} steps out of {1}.", name, vehicle)
        else:
            ref.tell("LA-85 LA-76", "{0} climbs out onto {1}.", name, vehicle)
            reach_roof(game, ref, name, vehicle)


class Jump(Personal, frozen=True):
    """Get down from a roof or a mount. At speed or from a height, that is a fall."""

    verb, rule, cost = "jump", "LA-R33", "minor"
    aliases: ClassVar[tuple[str, ...]] = ("jump-off", "get-off", "dismount")
    leaves = True

    def limits(self, game: Game) -> Iterator[Refusal]:
        person = game.state.people[self.actor]
        if not (person.on_top or person.rides):
            yield impossible(f"{self.actor} is not on top of anything.", "LA-R33")

    def perform(self, game: Game, ref: Referee) -> None:
        name = self.actor
        person, sheet = game.state.people[name], game.scene.person[name]
        place = carrier(game, name)
        rank = drop_from(game, person.aboard) if person.aboard else speed.CLASSES[place.sc].fall
        ref.tell(self.rule, "{0} leaves {1}.", name, person.aboard or person.rides)
        groups.alight(game, name)
        if aloft(place) and (sheet.parachute or sheet.fly_spd):
            ref.tell("LA-06", "{0} comes down safely.", name)
        else:
            fall(game, ref, name, rank, "LA-79 LA-C22")


class BailOut(Jump, frozen=True):
    """Leave an aircraft in flight. Without a parachute or wings, that is a fall."""

    verb, rule, cost = "bail-out", "LA-06", "major"
    aliases = ("bail",)

    def limits(self, game: Game) -> Iterator[Refusal]:
        if not inside(game.state.people[self.actor]) or not aloft(carrier(game, self.actor)):
            yield impossible(f"{self.actor} is not inside an aircraft in flight.", "LA-06")


class Hatch(Personal, frozen=True):
    """Open the hatch from inside, or lock it again if it was not forced."""

    verb, rule, cost = "hatch", "LA-82", "minor"

    def limits(self, game: Game) -> Iterator[Refusal]:
        person = game.state.people[self.actor]
        if not inside(person):
            yield impossible(f"{self.actor} is not inside a vehicle.", "LA-82")
        if (
            game.state.vehicles[person.aboard].hatch == "forced"
            and not game.scene.settings.forced_hatch_locks
        ):
            yield Refusal("A forced hatch will not lock.", "LA-R33")

    def perform(self, game: Game, ref: Referee) -> None:
        name = game.state.people[self.actor].aboard
        vehicle = game.state.vehicles[name]
        vehicle.hatch = "open" if vehicle.hatch == "locked" else "locked"
        ref.tell("LA-82 LA-R33", "The hatch of {0} is now {1}.", name, vehicle.hatch)


class StandBack(Personal, frozen=True):
    """On a crowded roof or in a crowded cabin, be one of those who cannot fight."""

    verb, rule, cost = "stand-back", "LA-91", "free"

    def limits(self, game: Game) -> Iterator[Refusal]:
        person = game.state.people[self.actor]
        group = groups.compartment(game, person.aboard, person.on_top) if person.aboard else []
        if not any(groups.is_excess(game, one) for one in group):
            yield impossible("Nobody here is crowded out.", "LA-91")

    def perform(self, game: Game, ref: Referee) -> None:
        game.state.people[self.actor].stands_back = True
        ref.tell("LA-91 LA-R24", "{0} stands back to make room.", self.actor)


class Teleport(Personal, frozen=True):
    """Teleport onto a vehicle, or into it. Its speed hits you as a fall."""

    verb, rule, cost = "teleport", "LA-94", "major"
    aliases = ("teleport-onto", "teleport-to")
    vehicle: VehicleName
    inside: Annotated[bool, about("Arrive inside")] = False

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        names = game.state.vehicles if game.scene.person[actor].teleports else ()
        return [cls(actor, name, within) for name in names for within in (False, True)]

    def limits(self, game: Game) -> Iterator[Refusal]:
        sheet, vehicle = game.scene.person[self.actor], game.state.vehicles[self.vehicle]
        if vehicle.gone or vehicle.sc > 1:
            yield impossible(f"{self.vehicle} is gone, or too fast to teleport to.", "LA-94")
        if not sheet.teleports:
            yield Refusal(f"{self.actor} cannot teleport.", "LA-94")
        apart = speed.zones_apart(carrier(game, self.actor).step, vehicle.step)
        if apart > game.scene.settings.teleport_zones:
            yield Refusal(f"{self.vehicle} is beyond a teleport's reach.", "LA-R33")
        if self.inside:
            if not sheet.through_walls:
                yield Refusal(f"{self.actor} cannot see and pass through walls.", "LA-94")
            yield from _cabin_objections(game, self.vehicle)

    def perform(self, game: Game, ref: Referee) -> bool:
        name, person = self.actor, game.state.people[self.actor]
        sheet, vehicle = game.scene.vehicle[self.vehicle], game.state.vehicles[self.vehicle]
        if self.inside and (sheet.cramped or sheet.clutter):
            mods = [(-sheet.clutter, "clutter", "LA-95", self.vehicle)]
            if not on_dex(game, ref, name, 12, "teleport", "LA-95", mods):
                return False
        rank = speed.range_moved(game, vehicle.moved)  # LA-92
        rank = (speed.TERMINAL if vehicle.sc else rank) - person.matched  # LA-93
        hurts = self.inside or game.scene.settings.roof_teleport_falls  # LA-R25
        rank *= hurts and person.aboard != self.vehicle
        template = "{0} teleports into {1}." if self.inside else "{0} teleports onto {1}."
        ref.tell("LA-94", template, name, self.vehicle)
        groups.board(game, name, self.vehicle, on_top=not self.inside)
        fall(game, ref, name, rank, "LA-92 LA-R25 LA-C22", "Core")
        if not self.inside and not is_out(game, name):
            reach_roof(game, ref, name, self.vehicle)
        return True
