"""Setting a machine back on its wheels, and tipping one over by hand."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import PieceName, VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.infinite import plane, rolls
from motorpool.rulesets.infinite.acting import (
    Act,
    fighter,
    hull_between,
    not_humanoid,
    out_of_play,
    out_of_reach,
    pay,
    unable,
)
from motorpool.rulesets.infinite.defense import can_save, reflex
from motorpool.rulesets.infinite.harm import roll_over
from motorpool.rulesets.infinite.seats import vehicles_in_reach
from motorpool.rulesets.infinite.state import Game, body, profile
from motorpool.rulesets.infinite.tables import max_push
from motorpool.rulesets.infinite.weak_spots import not_a_machine


def _cannot_heave(game: Game, unit: str, target: str, rule: str) -> Iterator[Refusal]:
    person = game.state.people.get(unit)
    if unit == target or (person and person.aboard == target):
        yield impossible(f"That is done from outside {target}.", rule)
    yield from not_humanoid(game, unit)
    yield from out_of_reach(game, unit, target, rule)
    yield from hull_between(game, unit, target)


class Right(Act, frozen=True):
    """Heave an overturned machine upright. Those who help lose their next turn."""

    verb, rule, cost = "right", "INF-68", "full-turn"
    target: VehicleName
    helpers: Annotated[tuple[PieceName, ...], about("Others who add their Strength")] = ()

    def team(self, game: Game) -> list[str]:
        return list(dict.fromkeys(fighter(game, one) for one in (self.actor, *self.helpers)))

    def objections(self, game: Game) -> Iterator[Refusal]:
        if not game.state.vehicles[self.target].rolled_over:
            yield impossible(f"{self.target} has not rolled over.", "INF-68")
        leader, *helpers = team = self.team(game)
        for unit in team:
            yield from _cannot_heave(game, unit, self.target, "INF-68")
        yield from unable(game, leader, "full-turn")
        for unit in helpers:
            person = game.state.people.get(game.rules.operator(game, unit))
            if not person or person.out or body(game, unit).out or person.owes == "turn":
                yield impossible(f"{unit} has no turn to give.", "INF-68")
            yield from out_of_play(game, unit)
        strengths = [profile(game, unit).strength for unit in team]
        pooled = game.scene.settings.righting == "strength"
        force = max_push(sum(strengths)) if pooled else sum(map(max_push, strengths))
        if force < game.scene.vehicle[self.target].kilograms:
            yield Refusal(f"That Strength pushes {force:,} kg, which is not enough.", "INF-68")

    def resolve(self, game: Game, ref: Referee) -> None:
        leader, *helpers = self.team(game)
        pay(game, ref, leader, "full-turn")
        for unit in helpers:
            game.state.people[game.rules.operator(game, unit)].owes = "turn"
            ref.tell("INF-68 INF-R15", "{0} helps, and loses their next turn.", unit)
        game.state.vehicles[self.target].rolled_over = False
        ref.tell("INF-68", "{0} rights {1}.", leader, self.target)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        side = game.scene.side
        for name in vehicles_in_reach(game, actor):
            if game.state.vehicles[name].rolled_over:
                yield cls(actor, name)
                hands = tuple(
                    one
                    for one, person in game.state.people.items()
                    if side[one] == side[actor] and one != actor
                    if not (person.aboard or person.out) and plane.in_reach(game, one, name)
                )
                if hands:
                    yield cls(actor, name, hands)


class Flip(Act, frozen=True):
    """Tip a machine over by main Strength."""

    verb, rule, cost = "flip", "INF-73", "standard"
    target: VehicleName

    def objections(self, game: Game) -> Iterator[Refusal]:
        unit = self.unit(game)
        yield from not_a_machine(game, self.target, "INF-73")
        if game.state.vehicles[self.target].rolled_over:
            yield impossible(f"{self.target} has already rolled over.", "INF-73")
        yield from _cannot_heave(game, unit, self.target, "INF-73")
        yield from unable(game, unit, "standard")
        if max_push(profile(game, unit).strength) < game.scene.vehicle[self.target].kilograms:
            yield Refusal(f"{unit} is not strong enough to push {self.target}.", "INF-73")

    def resolve(self, game: Game, ref: Referee) -> bool:
        unit, target = self.unit(game), self.target
        pay(game, ref, unit, "standard")
        dc = game.scene.vehicle[target].size
        if can_save(game, target):
            dice, who, mods = rolls.ready(game, reflex(game, target), aid=False)
            dc += ref.read(dice, who, "Reflex save", "INF-73", mods, lambda got, _: got // 3)
        heave = profile(game, unit).test("strength")
        if flipped := rolls.check(game, ref, heave, "flip", "INF-73", dc, target):
            roll_over(game, ref, target, "INF-73")
        return flipped

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        near = vehicles_in_reach(game, actor)
        return (cls(actor, name) for name in near if name in game.scene.machines)
