"""Strafing runs, turning about, and an aircraft's energy."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import about
from motorpool.engine.referee import Referee
from motorpool.rulesets.lurasko import sight, speed
from motorpool.rulesets.lurasko.crew import cannot_drive, drive, pilot_acts, pilot_objections
from motorpool.rulesets.lurasko.damage import crash_land
from motorpool.rulesets.lurasko.groups import shake_off_calls
from motorpool.rulesets.lurasko.rolls import as_crew, on_dex
from motorpool.rulesets.lurasko.sheets import ZONE
from motorpool.rulesets.lurasko.state import Game

TIGHT_TURN, MOST_SHED = 2, 10


def begin_run(game: Game, ref: Referee, name: str, step: int) -> None:
    plane = game.state.vehicles[name]
    plane.step, plane.strafed, plane.since_run = step, step // ZONE, 0
    plane.circled = 0
    shake_off_calls(game, name)
    ref.tell("LA-22 LA-27 LA-R30", "{0} strafes zone {1}.", name, plane.strafed)
    sight.look_around(game, ref, name, lambda at: speed.zones_apart(step, at) <= 1)


def finish_run(game: Game, ref: Referee, name: str) -> None:
    plane, sheet = game.state.vehicles[name], game.scene.vehicle[name]
    actions = sheet.turn_about
    if not cannot_drive(game, name):
        mods = as_crew(game, name, drive(game, name))
        actions -= TIGHT_TURN * on_dex(game, ref, plane.pilot, 20, "turn-about", "LA-24", mods)
    plane.turn_about = max(game.scene.settings.least_turn_about, actions)
    rule = "LA-23" if plane.turn_about == actions else "LA-23 LA-R09"
    ref.tell(rule, "{0} must turn about[[0:: {1} to go]].", name, plane.turn_about)


class Aerial(Action, frozen=True):
    """Something that the pilot of an aircraft in flight does."""

    by = "vehicle"
    cost: ClassVar[str] = "major"

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        return cls.in_flight(game, actor) if game.state.vehicles[actor].height != "none" else []

    @classmethod
    def in_flight(cls, game: Game, actor: str) -> list[Self]:
        return [cls(actor)]

    def objections(self, game: Game) -> Iterator[Refusal]:
        if game.state.vehicles[self.actor].height == "none":
            yield impossible(f"{self.actor} is not an aircraft in flight.", "LA-59")
        if game.state.vehicles[self.actor].overturned:
            yield impossible(f"{self.actor} is overturned.", "LA-R27")
        yield from pilot_objections(game, self.actor, "other" if self.cost == "major" else None)
        yield from self.limits(game)

    def limits(self, game: Game) -> Iterator[Refusal]:
        return iter(())


class TurnAbout(Aerial, frozen=True):
    """Come round for another strafing run."""

    verb, rule = "turn-about", "LA-23"
    hover: Annotated[bool, about("Slow to SC0, and be done in this one action")] = False

    @classmethod
    def in_flight(cls, game: Game, actor: str) -> list[Self]:
        return [cls(actor), cls(actor, hover=True)]

    def limits(self, game: Game) -> Iterator[Refusal]:
        plane = game.state.vehicles[self.actor]
        if not plane.turn_about:
            yield impossible("It has no run to turn about from.", "LA-23")
        if self.hover and speed.lowest_class(game, self.actor):
            yield impossible("It cannot fly as slowly as SC0.", "LA-R02")
        if self.hover and not speed.low_enough(game, plane, 0):
            yield Refusal("At SC0 it would be too high to attack; shed energy.", "LA-25")

    def resolve(self, game: Game, ref: Referee) -> None:
        plane = game.state.vehicles[self.actor]
        pilot_acts(game, self.actor)
        plane.turn_about -= 1
        if self.hover or (not plane.sc and speed.low_enough(game, plane, 0)):
            plane.sc = plane.turn_about = 0
            ref.tell("LA-25 LA-R10", "{0} slows to SC0 and turns on the spot.", self.actor)
        elif plane.turn_about:
            ref.tell("LA-23", "{0} turns about[[0:: {1} to go]].", self.actor, plane.turn_about)
        else:
            ref.tell("LA-26 LA-R30", "{0} is coming in, and can strafe next round.", self.actor)


class Shed(Aerial, frozen=True):
    """Give up energy, to get low enough to attack the ground."""

    verb, rule, cost = "shed", "LA-69", "free"
    aliases = ("shed-energy", "descend")
    amount: Annotated[int, about("Energy to lose", ge=1, le=MOST_SHED)] = MOST_SHED

    def limits(self, game: Game) -> Iterator[Refusal]:
        plane = game.state.vehicles[self.actor]
        if not plane.energy:
            yield impossible("It has no energy to shed.", "LA-69")
        if plane.sheds >= game.scene.settings.sheds_per_turn:
            yield Refusal("It has shed all that it may this turn.", "LA-R10")

    def resolve(self, game: Game, ref: Referee) -> None:
        plane = game.state.vehicles[self.actor]
        plane.energy, plane.sheds = max(0, plane.energy - self.amount), plane.sheds + 1
        ref.tell("LA-69", "{0} sheds energy[[0:, down to {1}]].", self.actor, plane.energy)


class Power(Action, frozen=True):
    """Say whether to take your PWR in energy as each turn begins."""

    verb, rule, cost, by = "power", "LA-71", "free", "vehicle"
    any_time = True
    setting: Annotated[Literal["on", "off"], about("Gain energy, or do not")]

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        word: Literal["on", "off"] = "off" if game.state.vehicles[actor].gain_energy else "on"
        return [cls(actor, word)] if game.scene.vehicle[actor].pwr else []

    def objections(self, game: Game) -> Iterator[Refusal]:
        if not game.scene.vehicle[self.actor].aircraft:
            yield impossible(f"{self.actor} is not an aircraft.", "LA-59")

    def resolve(self, game: Game, ref: Referee) -> None:
        game.state.vehicles[self.actor].gain_energy = self.setting == "on"
        ref.tell("LA-71", "[[0:{0} turns its climb {1}.]]", self.actor, self.setting)


class CrashLand(Aerial, frozen=True):
    """Put a gliding aircraft down before its energy runs out."""

    verb, rule = "crash-land", "LA-C19"

    def limits(self, game: Game) -> Iterator[Refusal]:
        if not speed.immobilized(game, game.state.vehicles[self.actor]):
            yield Refusal("It can still fly.", "LA-C18")

    def resolve(self, game: Game, ref: Referee) -> bool:
        pilot_acts(game, self.actor)
        return crash_land(game, ref, self.actor)


class Withdraw(Aerial, frozen=True):
    """Fly out of the battle."""

    verb, rule = "withdraw", "LA-R32"
    aliases = ("fly-off",)

    def limits(self, game: Game) -> Iterator[Refusal]:
        if game.state.vehicles[self.actor].foes:
            yield impossible("It must escape the dogfight first.", "LA-73")

    def resolve(self, game: Game, ref: Referee) -> None:
        plane = game.state.vehicles[self.actor]
        pilot_acts(game, self.actor)
        plane.gone, plane.spotted, plane.strafed = "withdrawn", [], None  # LA-58
        ref.tell("LA-R32", "{0} flies out of the battle.", self.actor)
