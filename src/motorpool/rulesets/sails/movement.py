"""Changing range in a fight, and the chase."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.board import Trace
from motorpool.engine.fields import PieceName, VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.sails import distance, showing, turns
from motorpool.rulesets.sails.deeds import OnTurn, immobile, not_piloting, spend, unable
from motorpool.rulesets.sails.endings import escaped, review
from motorpool.rulesets.sails.parts import BANDS, BEYOND, CLOSE, Band
from motorpool.rulesets.sails.rolls import margin, roll
from motorpool.rulesets.sails.state import Game, stuck


class Move(OnTurn, frozen=True):
    """Change your range to one other party: to any band in a vehicle, by one band on foot.

    Moving up to something that is already Close is free.
    """

    verb, rule, cost, aliases = "move", "SS-36", "1 action", ("approach", "drive", "sail", "fly")
    target: PieceName
    to: Annotated[Band | None, about("The new range; as close as you can get, if not given")] = None

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        own = distance.party(game, actor)
        if own != actor and game.state.vehicles[own].pilot != actor:
            return []
        bands: tuple[Band, ...] = ("close", "near", "far")
        return [
            cls(actor, other, band)
            for other in distance.parties(game)
            for band in bands
            if other != own and BANDS.index(band) != distance.between(game, own, other)
        ]

    def _bands(self, game: Game) -> tuple[int, int]:
        """The range now, and after."""
        now = distance.between(game, self.actor, self.target)
        nearest = CLOSE if game.state.people[self.actor].aboard else max(CLOSE, now - 1)
        return now, BANDS.index(self.to) if self.to else nearest

    def objections(self, game: Game) -> Iterator[Refusal]:
        own, (now, then) = distance.party(game, self.actor), self._bands(game)
        if own == distance.party(game, self.target):
            yield impossible(f"{self.actor} is already with {self.target}.", "SS-R17")
        if own != self.actor:
            yield from not_piloting(game, self.actor)
        yield from immobile(game, own)
        if now == then == CLOSE:  # SS-37
            return
        if refusal := unable(game, self.actor):
            yield refusal
        if game.scene.is_chase:
            yield Refusal("In a chase, only the chase roll changes the range.", "SS-R14")
        if now == then:
            yield Refusal(f"{self.target} is already {distance.label(now)}.", "SS-R17")
        if now == BEYOND:
            yield Refusal(f"{self.target} is beyond Far range.", "SS-36")
        if own == self.actor and abs(now - then) > 1:
            yield Refusal("On foot, an action crosses one band.", "SS-C09")

    def trace(self, game: Game) -> Trace | None:
        own, after = distance.party(game, self.actor), game.copy()
        distance.set_range(after, own, self.target, self._bands(game)[1])
        spots = showing.spots(game), showing.spots(after)
        moved = own if spots[0][own] != spots[1][own] else distance.party(game, self.target)
        return Trace((spots[0][moved], spots[1][moved]))

    def resolve(self, game: Game, ref: Referee) -> None:
        own, (now, then) = distance.party(game, self.actor), self._bands(game)
        if now == then == CLOSE:
            ref.tell("SS-37", "{0} moves up to {1}, for free.", own, self.target)
            return
        spend(game.state.people[self.actor])
        distance.set_range(game, own, self.target, then)
        rule = "SS-C09" if own == self.actor else "SS-36 SS-R17"
        ref.tell(rule, "{0} moves: {1} is now {2}.", own, self.target, distance.label(then))
        if game.scene.is_chase:
            review(game, ref)


class Chase(Action, frozen=True):
    """Roll the Round's opposed Swiftness. Each vehicle rolls once, pursuers first."""

    verb, rule, cost, by, any_time = "chase", "SS-38", "free", "piece", True
    aliases = ("race", "pursue", "flee")
    rival: Annotated[VehicleName, about("Whom to gain on; anyone, if not named")] = ""

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if game.state.chase_due else []

    def objections(self, game: Game) -> Iterator[Refusal]:
        if not game.state.chase_due:
            yield impossible("The chase roll is made once, as a chase's Round opens.", "SS-R14")
        if self.rival and not any(self.rival in pair for pair in turns.in_pursuit(game)):
            yield impossible(f"{self.rival} is not in the chase.", "SS-38")

    def resolve(self, game: Game, ref: Referee) -> bool:
        """It succeeds if the actor's vehicle gains ground on the rival."""
        scene, pairs = game.scene, turns.in_pursuit(game)
        cast = (*scene.pursuers, *scene.quarries)
        stopped = {name: stuck(game, game.state.vehicles[name]) for name in cast}
        racing = {name for pair in pairs if not any(map(stopped.get, pair)) for name in pair}
        rolled = {
            name: roll(game, ref, name, "swiftness", "chase", "SS-38 SS-R14")
            for name in cast
            if name in racing
        }
        winners = []
        for pursuer, quarry in pairs:
            if stopped[pursuer] or stopped[quarry]:
                gain = bool(stopped[quarry]) - bool(stopped[pursuer])
                for name in filter(stopped.get, (pursuer, quarry)):
                    ref.tell("SS-R15", "{0} cannot race: it is {1}.", name, stopped[name])
            else:
                gain = margin(game, pursuer, rolled[pursuer], rolled[quarry])
            _shift(game, ref, pursuer, quarry, gain)
            if gain and self.rival in ("", pursuer, quarry):
                winners.append(pursuer if gain > 0 else quarry)
        for quarry in dict.fromkeys(quarry for _, quarry in pairs):
            if escaped(game, quarry):
                ref.tell("SS-40", "{0} has escaped.", quarry)
        review(game, ref)
        turns.first_turn(game, ref)
        return distance.party(game, self.actor) in winners


def _shift(game: Game, ref: Referee, pursuer: str, quarry: str, gain: int) -> None:
    """SS-38, SS-R15: one band the winner's way, whatever the margin."""
    before = distance.between(game, pursuer, quarry)
    after = max(CLOSE, before - gain)
    distance.set_range(game, pursuer, quarry, after)
    if not gain:
        rule, news = "SS-38 SS-C06", "Neither {0} nor {1} gains: the range is still {2}."
    elif before == after:
        rule, news = "SS-38 SS-R15", "{0} stays Close to {1}."
    elif gain > 0:
        rule, news = "SS-38", "{0} gains on {1}: the range is {2}."
    else:
        rule, news = "SS-38", "{1} pulls away from {0}: the range is {2}."
    ref.tell(rule, news, pursuer, quarry, distance.label(after))
