"""The GM's own actions: what the chapter leaves to a referee or to the rest of the book."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import PersonName, PieceName, VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.lurasko import sight, speed
from motorpool.rulesets.lurasko.damage import MOST_DAMAGE, harm
from motorpool.rulesets.lurasko.dogfight import ENERGY_LEAD, join_dogfight
from motorpool.rulesets.lurasko.state import Game, Stun, is_out


class Damage(Action, frozen=True):
    """Deal damage that has already passed armor, with its failures or injuries."""

    verb, rule, by = "damage", "LA-C15", "gm"
    target: PieceName
    amount: Annotated[int, about("Damage", ge=1, le=MOST_DAMAGE)]
    failure: Annotated[
        Literal["random", "structural", "mobility", "engine", "weaponry", "control"],
        about("The type of any failure"),
    ] = "random"

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        return [cls(actor, name, 10) for name in game.scene.piece if not is_out(game, name)]

    def resolve(self, game: Game, ref: Referee) -> None:
        kind = "" if self.failure == "random" else self.failure
        harm(game, ref, self.target, self.amount, kind, self.actor, "LA-C15")


class StunFor(Action, frozen=True):
    """Stun a character for some rounds, counted at the place in turn order of whoever did it."""

    verb, rule, by = "stun", "LA-C05", "gm"
    target: PersonName
    rounds: Annotated[int, about("How long", ge=1, le=100)] = 1
    origin: Annotated[PieceName, about("Who did it; by default, whoever is acting")] = ""

    def resolve(self, game: Game, ref: Referee) -> None:
        state = game.state
        origin = self.origin or state.turns.now or self.target
        state.stuns = [stun for stun in state.stuns if stun.who != self.target]
        state.stuns.append(Stun(self.target, origin, self.rounds))
        state.people[self.target].stunned = True
        ref.tell("LA-C11 LA-C05", "{0} is stunned.", self.target)


class Wait(Action, frozen=True):
    """Let minutes pass, so that each driver who is looking for a spot rolls once a minute."""

    verb, rule, by = "wait", "LA-48", "gm"
    minutes: Annotated[int, about("Minutes", ge=1, le=120)] = 1

    def objections(self, game: Game) -> Iterator[Refusal]:
        if not any(vehicle.search for vehicle in game.state.vehicles.values()):
            yield impossible("No driver is looking for a spot.", "LA-48")

    def resolve(self, game: Game, ref: Referee) -> None:
        ref.tell("LA-48", "Minutes pass: {0}.", self.minutes)
        for name in game.state.vehicles:
            sight.search_on(game, ref, name, self.minutes * sight.ROUNDS_A_MINUTE)


class Right(Action, frozen=True):
    """Set an overturned vehicle upright."""

    verb, rule, by = "right", "LA-R27", "gm"
    vehicle: VehicleName

    def objections(self, game: Game) -> Iterator[Refusal]:
        if not game.state.vehicles[self.vehicle].overturned:
            yield impossible(f"{self.vehicle} is not overturned.", "LA-R27")

    def resolve(self, game: Game, ref: Referee) -> None:
        game.state.vehicles[self.vehicle].overturned = False
        ref.tell("LA-R27", "{0} is upright again.", self.vehicle)


class CatchUp(Action, frozen=True):
    """Some minutes after an escape, a faster pursuer restarts the dogfight."""

    verb, rule, by = "catch-up", "LA-73", "gm"
    pursuer: VehicleName
    quarry: VehicleName

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        planes = game.state.vehicles.items()
        return [cls(actor, foe, name) for name, plane in planes for foe in plane.evaded]

    def objections(self, game: Game) -> Iterator[Refusal]:
        vehicles, sheets = game.state.vehicles, game.scene.vehicle
        both = (vehicles[self.pursuer], vehicles[self.quarry])
        if self.pursuer not in both[1].evaded or any(v.gone or v.height == "none" for v in both):
            yield impossible(f"{self.quarry} is not fleeing from {self.pursuer}.", "LA-73")
        if speed.spd(game, self.pursuer) <= speed.spd(game, self.quarry):
            yield Refusal(f"{self.pursuer} is not the faster.", "LA-73")
        if sheets[self.quarry].max_energy >= sheets[self.pursuer].max_energy + ENERGY_LEAD:
            yield Refusal(f"{self.quarry} can stay out of reach above.", "LA-73")

    def resolve(self, game: Game, ref: Referee) -> None:
        join_dogfight(game, self.pursuer, self.quarry)
        ref.tell("LA-73", "Minutes later, {0} catches up with {1}.", self.pursuer, self.quarry)
