"""Who may act and when: the checks that actions share, and taking over a station."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import about
from motorpool.engine.referee import Referee
from motorpool.rulesets.lurasko.groups import is_excess, leave_station
from motorpool.rulesets.lurasko.state import Game, allied, can_act, inside, is_out

NOT_YET = Refusal("This is the movement phase; actions come after it.", "LA-C05")
TOO_LATE = impossible("The movement phase is over.", "LA-C05")
MAJOR_SPENT = Refusal("Its major action is spent.", "LA-01")
CROWDED_OUT = Refusal("They are crowded out, and can only leave.", "LA-91")


def at_station(game: Game, name: str) -> bool:
    vehicle = game.state.vehicles.get(game.state.people[name].aboard)
    return vehicle is not None and (vehicle.pilot == name or name in vehicle.gunners.values())


def cannot_crew(game: Game, who: str) -> Refusal | None:
    """Why a crew member cannot work their vehicle now."""
    if not can_act(game, who):
        return Refusal(f"{who} is in no state to work the vehicle.", "LA-05")
    if game.state.people[who].major in ("own", "seat"):
        return Refusal(f"{who} took another major action this round.", "LA-03")
    return CROWDED_OUT if is_excess(game, who) else None


def cannot_drive(game: Game, name: str) -> Refusal | None:
    if pilot := game.state.vehicles[name].pilot:
        return cannot_crew(game, pilot)
    return impossible(f"Nobody is at the controls of {name}.", "LA-04")


def vehicle_objections(game: Game, name: str, major: str | None = "other") -> Iterator[Refusal]:
    """What stops a vehicle's action. Firers may share a `fire` or an `aim`; None is free."""
    vehicle = game.state.vehicles[name]
    if vehicle.wreck or vehicle.gone:
        yield impossible(f"{name} is out of the fight.", "LA-C19")
    if game.state.phase != "action":
        yield NOT_YET
    if major and vehicle.major and (vehicle.major != major or major == "other"):
        yield MAJOR_SPENT
    if vehicle.height != "none" and vehicle.pilot and game.state.people[vehicle.pilot].stunned:
        yield Refusal("With its pilot stunned, the aircraft can only fly on.", "LA-05")


def pilot_objections(game: Game, name: str, major: str | None = "other") -> Iterator[Refusal]:
    yield from vehicle_objections(game, name, major)
    if refusal := cannot_drive(game, name):
        yield refusal


def drive(game: Game, name: str) -> str:
    """Crewing takes the driver's major action (LA-03). Gives the driver."""
    pilot = game.state.vehicles[name].pilot
    person = game.state.people[pilot]
    person.major = person.major or "driving"
    return pilot


def pilot_acts(game: Game, name: str) -> str:
    """Spend a vehicle's major action on something that its pilot does. Gives the pilot."""
    game.state.vehicles[name].major = "other"
    return drive(game, name)


class Personal(Action, frozen=True):
    """A character's action. Those at a station may take it on their vehicle's turn too."""

    any_time = True
    leaves: ClassVar[bool] = False
    """It is a way off the vehicle, which even the crowded-out may take."""

    def objections(self, game: Game) -> Iterator[Refusal]:
        person, now = game.state.people[self.actor], game.state.turns.now
        if is_out(game, self.actor):
            yield impossible(f"{self.actor} is out of the fight.", "LA-C21")
        if now != self.actor and not (now == person.aboard and at_station(game, self.actor)):
            yield Refusal(f"It is not {self.actor}'s turn.", "LA-C05")
        if game.state.phase != "action":
            yield NOT_YET
        if person.stunned or person.paralyzed:
            yield Refusal(f"{self.actor} cannot act.", "LA-C11")
        if self.cost == "major" and person.major in ("driving", "firing"):
            yield Refusal(f"{self.actor}'s major action went on crewing.", "LA-03")
        elif self.cost == "major" and person.major:
            yield Refusal(f"{self.actor}'s major action is spent.", "LA-C07")
        if self.cost == "minor" and person.minor_used:
            yield Refusal(f"{self.actor}'s minor action is spent.", "LA-C07")
        if not self.leaves and is_excess(game, self.actor):
            yield CROWDED_OUT
        yield from self.limits(game)

    def limits(self, game: Game) -> Iterator[Refusal]:
        return iter(())

    def resolve(self, game: Game, ref: Referee) -> bool | None:
        person = game.state.people[self.actor]
        if self.cost == "major":
            person.major = "own"
        elif self.cost == "minor":
            person.minor_used = True
        return self.perform(game, ref)

    def perform(self, game: Game, ref: Referee) -> bool | None:
        raise NotImplementedError


def _turrets(game: Game, actor: str) -> list[str]:
    sheet = game.scene.vehicle.get(game.state.people[actor].aboard)
    return [name for name, one in sheet.arms.items() if one.mount == "turret"] if sheet else []


class TakeOver(Personal, frozen=True):
    """Take the controls, or name turret weapons to man them."""

    verb, rule, cost = "take-over", "LA-03", "major"
    aliases = ("man", "take-controls", "crew")
    weapon: tuple[Annotated[str, about("A turret weapon", choices=_turrets)], ...] = ()

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        if not inside(game.state.people[actor]):
            return []
        return [cls(actor), *(cls(actor, (gun,)) for gun in _turrets(game, actor))]

    def limits(self, game: Game) -> Iterator[Refusal]:
        person = game.state.people[self.actor]
        if not inside(person):
            yield impossible(f"{self.actor} is not inside a vehicle.", "LA-03")
        vehicle = game.state.vehicles[person.aboard]
        if not set(self.weapon) <= set(_turrets(game, self.actor)):
            yield impossible(f"{person.aboard} has no such turret weapon.", "LA-03")
        if not allied(game, self.actor, person.aboard):
            yield Refusal("The GM must first give a captured vehicle its new side.", "LA-R33")
        for holder in [vehicle.gunners.get(gun) for gun in self.weapon] or [vehicle.pilot]:
            if holder == self.actor:
                yield Refusal(f"{holder} is there already.", "LA-03")

    def perform(self, game: Game, ref: Referee) -> None:
        person = game.state.people[self.actor]
        vehicle, person.major = game.state.vehicles[person.aboard], "seat"
        leave_station(game, self.actor)
        if self.weapon:
            vehicle.gunners |= dict.fromkeys(self.weapon, self.actor)
            ref.tell("LA-03", "{0} mans {1}.", self.actor, " and ".join(self.weapon))
        else:
            vehicle.pilot, vehicle.pilotless = self.actor, 0
            ref.tell("LA-03 LA-R03", "{0} takes the controls of {1}.", self.actor, person.aboard)
