"""What every action of a character's has in common, and the actions that need no more."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.sails import rolls, turns
from motorpool.rulesets.sails.settings import Trait
from motorpool.rulesets.sails.state import Game, PersonState, body, helpless, stuck

CHASE_FIRST = impossible("The Round opens with the chase roll.", "SS-R14")


class OnTurn(Action, frozen=True):
    """Done on one's own turn, or on one that is shared (SS-C07)."""

    def refusal(self, game: Game, forced: bool = False) -> Refusal | None:
        state = game.state
        if state.chase_due:
            return CHASE_FIRST
        ours = self.actor == state.turns.now or turns.in_shared_turn(game, self.actor)
        if forced or not ours:
            return Action.refusal(self, game, forced)
        for refusal in self.objections(game):
            return refusal
        return None


def unable(game: Game, name: str) -> Refusal | None:
    """Why a character cannot spend an action."""
    person = game.state.people[name]
    if (not person.lp or person.tribulations) and (reason := helpless(person)):
        return Refusal(f"{name} is {reason}.", "SS-C20" if person.lp else "SS-C17")
    if not person.actions:
        return Refusal(f"{name} has no action left this Round.", "SS-C08")
    return None


def not_piloting(game: Game, name: str) -> Iterator[Refusal]:
    """SS-R08: only a pilot moves, rams and drags."""
    aboard = game.state.people[name].aboard
    if not aboard:
        yield impossible(f"{name} is not aboard a vehicle.", "SS-R08")
    elif game.state.vehicles[aboard].pilot != name:
        yield Refusal(f"{name} is not piloting {aboard}.", "SS-R08")


def immobile(game: Game, name: str) -> Iterator[Refusal]:
    if reason := stuck(game, body(game, name)):
        rule = "SS-34" if reason == "Immobilized" else "SS-R13"
        yield Refusal(f"{name} cannot move: it is {reason}.", rule)


def spend(person: PersonState, at_station: bool = False) -> None:
    """SS-C08, SS-R09: use an action. Any but the station's own work stops its die."""
    if person.actions:
        person.actions -= 1
    if person.station and not at_station:
        person.distracted = True


class End(OnTurn, frozen=True):
    """End the turn. Actions left over can still help with a Repair this Round."""

    verb, rule, aliases = "end", "SS-C08", ("pass", "done", "end-turn")

    def resolve(self, game: Game, ref: Referee) -> None:
        state = game.state
        if self.actor in state.shared:
            together = turns.in_shared_turn(game, self.actor)
            state.shared[self.actor].turn = "over"
            if together and self.actor != state.turns.now:
                return
        turns.next_turn(game, ref)


class Teamwork(Action, frozen=True):
    """Add the die for a shared turn to the next roll that you make, or make for your vehicle."""

    verb, rule, cost, any_time = "teamwork", "SS-C07", "free", True

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if actor in game.state.shared else []

    def objections(self, game: Game) -> Iterator[Refusal]:
        if not (share := game.state.shared.get(self.actor)):
            yield impossible(f"{self.actor} does not share a turn.", "SS-C07")
        elif share.die != "ready":
            yield Refusal(f"{self.actor} has had that die this Round.", "SS-C07")

    def resolve(self, game: Game, ref: Referee) -> None:
        game.state.shared[self.actor].die = "called"
        ref.tell("SS-C07", "{0} will add a die to their next roll.", self.actor)


class Roll(Action, frozen=True):
    """Roll a Trait for anything else that the GM calls for: sonar, a hairpin, a leap.

    Name the vehicle to roll its Trait. With `against`, it is an opposed roll.
    """

    verb, rule, cost, by, any_time = "roll", "SS-02", "free", "piece", True
    aliases = ("check",)
    trait: Annotated[Trait, about("The Trait to roll")]
    against: Annotated[PieceName, about("Who opposes it")] = ""
    versus: Annotated[Trait | None, about("The Trait that they roll, if another")] = None

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, trait) for trait in game.scene.piece[actor].scores]

    def objections(self, game: Game) -> Iterator[Refusal]:
        if self.against == self.actor or (self.versus and not self.against):
            yield impossible("An opposed roll is made against someone else.", "SS-C05")
        for name, trait in ((self.actor, self.trait), (self.against, self.versus or self.trait)):
            if name and trait not in game.scene.piece[name].scores:
                yield impossible(f"A vehicle has no {trait.title()}.", "SS-01")
        if not (one := body(game, self.actor)).lp:
            yield Refusal(f"{self.actor} is {helpless(one)}.", "SS-C17")

    def resolve(self, game: Game, ref: Referee) -> bool:
        why = self.trait.title()
        if self.against:
            ours, theirs = (self.actor, self.trait), (self.against, self.versus or self.trait)
            won = rolls.opposed(game, ref, ours, theirs, f"opposed {why}", "SS-C05")
        else:
            won = rolls.roll(game, ref, self.actor, self.trait, why, "SS-C01") > 0
        ref.tell("SS-C02", "{0} succeeds." if won else "{0} fails.", self.actor)
        return won
