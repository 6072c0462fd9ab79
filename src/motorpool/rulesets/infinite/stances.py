"""Parrying and total defense."""

from collections.abc import Iterator

from motorpool.engine.actions import Refusal
from motorpool.engine.referee import Referee
from motorpool.rulesets.infinite.acting import Act, not_humanoid, pay, unable
from motorpool.rulesets.infinite.state import Game, guard


class Parry(Act, frozen=True):
    """Add your melee Skill to Defense until your next turn. A robot's is Drive."""

    verb, rule, cost = "parry", "INF-C21", "move"

    def objections(self, game: Game) -> Iterator[Refusal]:
        unit = self.unit(game)
        yield from not_humanoid(game, unit)
        yield from unable(game, unit, "move")
        if (stance := game.state.guards.get(unit)) and (stance.parrying or stance.evading):
            yield Refusal(f"{unit} is already parrying or evading.", "INF-65")

    def resolve(self, game: Game, ref: Referee) -> None:
        unit = self.unit(game)
        pay(game, ref, unit, "move")
        guard(game, unit).parrying = True
        ref.tell("INF-C21", "{0} parries.", unit)


class TotalDefense(Act, frozen=True):
    """Add Base Defense to Dodge and to area saves, until your next standard action."""

    verb, rule, cost = "total-defense", "INF-66", "standard"

    def objections(self, game: Game) -> Iterator[Refusal]:
        unit = self.unit(game)
        if game.scene.settings.total_defense == "robots" and any(not_humanoid(game, unit)):
            yield Refusal("Of machines, only robots take total defense.", "INF-R07")
        yield from unable(game, unit, "standard")

    def resolve(self, game: Game, ref: Referee) -> None:
        unit = self.unit(game)
        pay(game, ref, unit, "standard")
        guard(game, unit).total = True
        ref.tell("INF-66 INF-C21", "{0} takes total defense.", unit)
