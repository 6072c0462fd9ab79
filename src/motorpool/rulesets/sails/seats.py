"""Boarding, getting off, taking the helm and changing station."""

from collections.abc import Iterable, Iterator
from typing import Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import VehicleName
from motorpool.engine.referee import Referee
from motorpool.errors import suggest
from motorpool.rulesets.sails import crew, distance
from motorpool.rulesets.sails.deeds import OnTurn, immobile, spend, unable
from motorpool.rulesets.sails.endings import review
from motorpool.rulesets.sails.parts import CLOSE, StationName, station_label
from motorpool.rulesets.sails.rolls import opposed
from motorpool.rulesets.sails.state import Game, helpless, side_of, stuck


class Board(OnTurn, frozen=True):
    """Get onto a vehicle at Close range. A foe that can move opposes it with Swiftness."""

    verb, rule, cost, aliases = "board", "SS-C23", "1 action", ("embark", "mount", "enter")
    target: VehicleName

    def objections(self, game: Game) -> Iterator[Refusal]:
        if game.state.people[self.actor].aboard == self.target:
            yield impossible(f"{self.actor} is already aboard {self.target}.", "SS-C23")
        if refusal := unable(game, self.actor):
            yield refusal
        yield from immobile(game, self.actor)
        if distance.between(game, self.actor, self.target) != CLOSE:
            yield Refusal(f"{self.target} is not at Close range.", "SS-C23")

    def resolve(self, game: Game, ref: Referee) -> bool:
        actor, target = self.actor, self.target
        spend(game.state.people[actor])
        welcome = side_of(game, target) == side_of(game, actor)
        if not welcome and not stuck(game, game.state.vehicles[target]):
            ours = actor, game.scene.settings.board_trait
            if not opposed(game, ref, ours, (target, "swiftness"), "boarding", "SS-39 SS-C23"):
                ref.tell("SS-C23", "{0} fails to board {1}.", actor, target)
                return False
        crew.seat(game, actor, target)
        ref.tell("SS-C23", "{0} boards {1}.", actor, target)
        crew.warn_if_crowded(game, ref, target)
        review(game, ref)
        return True


class _Aboard(OnTurn, frozen=True):
    """An action that only someone in a vehicle can take."""

    cost = "1 action"

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if game.state.people[actor].aboard else []

    def objections(self, game: Game) -> Iterator[Refusal]:
        if not game.state.people[self.actor].aboard:
            yield impossible(f"{self.actor} is not aboard a vehicle.", self.rule)
        if refusal := unable(game, self.actor):
            yield refusal
        yield from immobile(game, self.actor)


class Disembark(_Aboard, frozen=True):
    """Get off, and stand Close to the vehicle."""

    verb, rule, aliases = "disembark", "SS-R17", ("dismount", "exit", "leave")

    def resolve(self, game: Game, ref: Referee) -> None:
        person = game.state.people[self.actor]
        spend(person)
        ref.tell("SS-R17", "{0} gets off {1}.", self.actor, person.aboard)
        crew.seat(game, self.actor, "")
        review(game, ref)


class Pilot(_Aboard, frozen=True):
    """Take the controls, from an ally or from nobody."""

    verb, rule, aliases = "pilot", "SS-R19", ("helm", "take-helm", "take-control", "take-over")

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from super().objections(game)
        pilot = game.state.vehicles[game.state.people[self.actor].aboard].pilot
        if pilot == self.actor:
            yield impossible(f"{pilot} is already the pilot.", "SS-R19")
        hostile = pilot and side_of(game, pilot) != side_of(game, self.actor)
        if hostile and not helpless(game.state.people[pilot]):
            yield Refusal(f"{pilot} holds the controls.", "SS-R19")

    def resolve(self, game: Game, ref: Referee) -> None:
        person = game.state.people[self.actor]
        spend(person)
        person.station = ""  # SS-R09
        game.state.vehicles[person.aboard].pilot = self.actor
        ref.tell("SS-R19", "{0} takes the controls of {1}.", self.actor, person.aboard)


class Station(_Aboard, frozen=True):
    """Work a crew station, which adds a die to one of the vehicle's Traits. `none` leaves it."""

    verb, rule, aliases = "station", "SS-19", ("man", "crew")
    station: StationName

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        sheet = game.scene.vehicle.get(game.state.people[actor].aboard)
        return [cls(actor, station) for station in sheet.station] if sheet else []

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from super().objections(game)
        person = game.state.people[self.actor]
        if self.station and (fault := no_such_station(game, person.aboard, self.station)):
            yield impossible(fault, "SS-19")
        if self.station == person.station:
            yield impossible(f"That would not change {self.actor}'s station.", "SS-R19")
        if game.state.vehicles[person.aboard].pilot == self.actor:
            yield impossible("The pilot works no station.", "SS-R09")

    def resolve(self, game: Game, ref: Referee) -> None:
        person = game.state.people[self.actor]
        spend(person, at_station=True)
        person.station = self.station
        news = "{0} takes the {1} station." if self.station else "{0} leaves their station."
        ref.tell("SS-19 SS-R19", news, self.actor, station_label(self.station))


def no_such_station(game: Game, vehicle: str, station: str) -> str:
    stations, name = game.scene.vehicle[vehicle].station, station_label(station)
    if station in stations:
        return ""
    return f"{vehicle} has no {name} station.{suggest(name, map(station_label, stations))}"
