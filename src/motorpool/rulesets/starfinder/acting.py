"""What all actions share: the phase that they belong to, and what they cost (SF-C02)."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.referee import Referee
from motorpool.engine.ruleset import AnyGame
from motorpool.rulesets.starfinder import pieces, rounds
from motorpool.rulesets.starfinder.pieces import able, helm, ride
from motorpool.rulesets.starfinder.state import Game

GRID, PILOT, COMBAT = ("grid",), ("pilot",), ("combat",)
_WRONG_PHASE = {
    "grid": impossible("That belongs to a chase, and this is the grid.", "SF-01"),
    "pilot": impossible("Only pilot actions are taken in this phase.", "SF-H03"),
    "combat": impossible("That cannot be done in the combat phase of a chase.", "SF-H03"),
}


class Act(Action, frozen=True):
    """Subclasses give `against` and `do`. The cost is checked and spent here."""

    phases: ClassVar[tuple[str, ...]] = ("grid", "combat")
    cost: ClassVar[str] = "free"

    def against(self, game: Game) -> Iterator[Refusal]:
        return iter(())

    def do(self, game: Game, ref: Referee) -> bool | None:
        raise NotImplementedError

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        return super().offer(game, actor)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        fit = game.state.phase in cls.phases and rounds.goes_on(game, actor)
        return cls.candidates(game, actor) if fit else ()

    def _doer(self, game: AnyGame) -> Self:
        """A vehicle named in place of its pilot means the pilot (SF-02, SF-05)."""
        vehicle = game.state.vehicles[self.actor]
        own_turn = vehicle.autopilot_on or game.state.turns.now == self.actor
        return self if own_turn or not vehicle.pilot else replace(self, actor=vehicle.pilot)

    def refusal(self, game: AnyGame, forced: bool = False) -> Refusal | None:
        doer = self._doer(game) if self.actor in game.state.vehicles else self
        return Action.refusal(doer, game, forced)

    def objections(self, game: Game) -> Iterator[Refusal]:
        state, actor, cost = game.state, self.actor, self.cost
        if state.phase not in self.phases:
            yield _WRONG_PHASE[state.phase]
        if not able(game, actor):
            yield impossible(f"{actor} is out of the action.", "SF-C15")
        person = state.people.get(actor)
        if not (person or state.vehicles[actor].autopilot_on):
            yield impossible(f"{actor} has no actions of its own.", "SF-02")
        if cost != "free" and state.phase != "pilot" and not affords(game, cost):
            yield Refusal(f"That takes a {cost} action, and {actor} has none left.", "SF-C02")
        if person and cost != "free" and pieces.busy(game, actor):
            yield Refusal(f"{actor} is busy running {person.aboard} while it moves.", "SF-C20")
        yield from self.against(game)

    def resolve(self, game: Game, ref: Referee) -> bool | None:
        state, cost = game.state, self.cost
        doer = self._doer(game) if self.actor in state.vehicles else self
        if doer.actor == state.turns.now and cost != "free":
            state.acted = True
            if cost == "full":
                state.budget.empty()
            else:
                state.budget.spend(cost)  # type: ignore[arg-type]
        result = doer.do(game, ref)
        if state.turns.now and not rounds.goes_on(game, state.turns.now):
            rounds.next_turn(game, ref)
        return result


def affords(game: Game, cost: str) -> bool:
    left = game.state.budget
    if cost == "full":
        return bool(left.standard and left.move and left.swift)
    return left.has(cost)  # type: ignore[arg-type]


class Piloting(Act, frozen=True):
    """Something done at a vehicle's controls, by its pilot or by its autopilot (SF-50)."""

    by = "piece"
    phases: ClassVar[tuple[str, ...]] = GRID
    violent: ClassVar[bool] = False

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        own = ride(game, actor)
        return super().offer(game, actor) if own and helm(game, own) == actor else ()

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        return iter(())

    def against(self, game: Game) -> Iterator[Refusal]:
        actor, own = self.actor, ride(game, self.actor)
        if not own:
            yield impossible(f"{actor} is not aboard a vehicle.", "SF-05")
        vehicle, sheet = game.state.vehicles[own], game.scene.vehicle[own]
        if not vehicle.hp:
            yield impossible(f"{own} is wrecked.", "SF-C18")
        if helm(game, own) != actor:
            if vehicle.autocontrol_on:
                yield impossible(f"{own} is on autocontrol: turn that off first.", "SF-45")
            yield impossible(f"{actor} is not at the controls of {own}.", "SF-05")
        if vehicle.starts_left:
            yield Refusal(f"{own} has not been started.", "SF-12")
        if sheet.complement and len(pieces.hands(game, own)) < sheet.complement:
            yield Refusal(f"{own} lacks the crew to run it.", "SF-C20")
        if game.scene.environment == "airless" and not sheet.airless:
            yield Refusal(f"{own} is not fit to run without air.", "SF-63")
        if self.violent and actor == own and not sheet.war_machine:
            yield Refusal("An autopilot will not do that unless it is a war machine.", "SF-50")
        yield from self.hindrances(game, own)


def foes(game: Game, name: str) -> list[str]:
    """Every able piece of another side, nearest first."""
    side = pieces.side_of(game, name)
    found = [n for n in game.scene.piece if pieces.side_of(game, n) != side and able(game, n)]
    return sorted(found, key=lambda foe: pieces.distance(game, name, foe))
