"""Staying put, other uses of the movement phase, and ending or giving up a turn."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.lurasko import sight, speed
from motorpool.rulesets.lurasko.crew import NOT_YET, TOO_LATE
from motorpool.rulesets.lurasko.movement import (
    finish_move,
    movement_roll,
    mover_objections,
    must_keep_going,
    steps_earned,
    straight_on,
)
from motorpool.rulesets.lurasko.rounds import begin_move, end_turn
from motorpool.rulesets.lurasko.state import Game, Search, aloft, piece


class Hold(Action, frozen=True):
    """Stay where you are this movement phase. An aircraft circles; a search goes on."""

    verb, rule, cost, by = "hold", "LA-12", "movement", "piece"
    aliases = ("stay", "stop", "circle")
    give_up: Annotated[bool, about("Call off the search for a spot")] = False

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        if game.state.phase != "movement":
            return []
        vehicle = game.state.vehicles.get(actor)
        return [cls(actor), cls(actor, True)] if vehicle and vehicle.search else [cls(actor)]

    def objections(self, game: Game) -> Iterator[Refusal]:
        if game.state.phase != "movement":
            yield TOO_LATE
        if must_keep_going(game, self.actor):
            yield impossible("Only what began the phase in SC0 can stop.", "LA-12")

    def resolve(self, game: Game, ref: Referee) -> None:
        vehicle = game.state.vehicles.get(self.actor)
        at_speed = game.state.turns.now == self.actor and piece(game, self.actor).sc
        if at_speed and any(mover_objections(game, self.actor)):  # Since its move came due.
            begin_move(game, ref, self.actor)
        elif vehicle and vehicle.search and self.give_up:
            vehicle.search = None
            ref.tell("LA-48", "{0} stops looking for a spot.", self.actor)
        elif vehicle and vehicle.search:
            sight.search_on(game, ref, self.actor, 1)
        elif vehicle and vehicle.sc and aloft(vehicle):  # LA-R33
            vehicle.circled = min(vehicle.circled + 1, game.scene.settings.circling_rounds)
        finish_move(game, ref, self.actor)


class End(Action, frozen=True):
    """End your turn. In the movement phase: hold, or at speed go straight on."""

    verb, rule, by = "end", "LA-C05", "piece"
    aliases = ("pass", "done", "end-turn")

    def objections(self, game: Game) -> Iterator[Refusal]:
        if self.actor != game.state.turns.now:
            yield impossible(f"It is not {self.actor}'s turn.", "LA-C05")

    def resolve(self, game: Game, ref: Referee) -> None:
        name = self.actor
        if game.state.phase == "action":
            end_turn(game, ref, name)
        elif must_keep_going(game, name) and not any(mover_objections(game, name)):
            straight_on(game, name, piece(game, name).sc).resolve(game, ref)
        else:
            Hold(name).resolve(game, ref)


class Delay(Action, frozen=True):
    """Give up this turn, and from next round go just after another piece."""

    verb, rule, cost, by = "delay", "LA-02", "turn", "piece"
    after: PieceName
    before: Annotated[bool, about("Go just before it instead")] = False

    def objections(self, game: Game) -> Iterator[Refusal]:
        if self.after == self.actor or self.actor != game.state.turns.now:
            yield impossible("Give up your own turn, and name another piece.", "LA-02")
        if game.state.phase != "action":
            yield NOT_YET._replace(waivable=False)
        if piece(game, self.actor).major:
            yield Refusal("The turn has been used, so it cannot be given up.", "LA-02")

    def resolve(self, game: Game, ref: Referee) -> None:
        game.state.turns.move(self.actor, self.after, after=not self.before)
        ref.tell("LA-02", "{0} gives up the turn for a place by {1}.", self.actor, self.after)
        end_turn(game, ref, self.actor)


class Hide(Action, frozen=True):
    """Start the hunt for a hiding spot, a hull-down position or both. Holding carries it on."""

    verb, rule, cost, by = "hide-in", "LA-48", "movement", "vehicle"
    aliases = ("hide", "search", "seek")
    spot: Annotated[Literal["stealth", "cover", "both"], about("What to look for")]
    die: Annotated[int, about("The die to risk; a success scores its size", ge=12, le=100)] = 12

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from mover_objections(game, self.actor)
        sheet = game.scene.vehicle[self.actor]
        if sheet.aircraft:
            yield impossible("Aircraft can neither hide nor take cover.", "LA-51")
        if game.state.vehicles[self.actor].sc:
            yield impossible("It must slow to SC0 first.", "LA-12")
        if sheet.type == "watercraft":
            reason = "Watercraft have no cover, and hide only where the GM allows."
            yield Refusal(reason, "LA-105", waivable=self.spot == "stealth")
        if sheet.lights and self.spot != "cover":
            yield impossible("It cannot hide while it gives off light.", "LA-50")

    def resolve(self, game: Game, ref: Referee) -> None:
        vehicle = game.state.vehicles[self.actor]
        if not vehicle.search or vehicle.search.spot != self.spot:
            vehicle.search = Search(self.spot)
            ref.tell("LA-48 LA-C25", "{0} starts to look for a spot.", self.actor)
        vehicle.search.die = self.die
        Hold(self.actor).resolve(game, ref)


class MatchSpeed(Action, frozen=True):
    """Spend your movement on a run-up, to soften a teleport onto a moving vehicle."""

    verb, rule, cost = "match-speed", "LA-93", "movement"
    aliases = ("match",)
    rush: Annotated[bool, about("Rush")] = False

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        return [cls(actor, rush=True)] if game.scene.person[actor].teleports else []

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from mover_objections(game, self.actor)
        if must_keep_going(game, self.actor):
            yield impossible("They must slow to SC0 first.", "LA-32")

    def resolve(self, game: Game, ref: Referee) -> None:
        person = game.state.people[self.actor]
        steps = steps_earned(game, ref, movement_roll(game, ref, self.actor, self.rush))
        person.used_move, person.matched = True, speed.range_moved(game, steps)
        template = "{0} builds up a {1} range of speed." if steps else "{0} builds up no speed."
        ref.tell("LA-93 LA-R25", template, self.actor, speed.FALLS[person.matched])
        finish_move(game, ref, self.actor)
