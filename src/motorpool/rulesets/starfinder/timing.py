"""Ending a turn, and changing when it comes: delaying and readying (SF-C03)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.budget import Budget
from motorpool.engine.commands import parse
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Referee
from motorpool.engine.words import quote
from motorpool.errors import InputError
from motorpool.rulesets.starfinder import pieces, rounds, shooting
from motorpool.rulesets.starfinder.acting import Act
from motorpool.rulesets.starfinder.attacks import WeaponName, no_such_weapon
from motorpool.rulesets.starfinder.damage import let_go
from motorpool.rulesets.starfinder.state import Game, Readied
from motorpool.rulesets.starfinder.travel import spend_readied
from motorpool.rulesets.starfinder.units import Feet


class End(Action, frozen=True):
    """End the turn. A pilot who has left a racing vehicle alone loses control of it."""

    verb, rule, by = "end", "SF-C02", "piece"
    aliases = ("end-turn", "done", "pass", "coast")

    def refusal(self, game: Game, forced: bool = False) -> Refusal | None:
        now = game.state.turns.now
        if self.actor == now or (now and game.rules.operator(game, self.actor) == now):
            return None
        return impossible(f"It is not {self.actor}'s turn.", "SF-C01")

    def resolve(self, game: Game, ref: Referee) -> None:
        rounds.end_turn(game, ref, game.state.turns.now)


class Delay(Act, frozen=True):
    """Put off your turn until you resume it. A moving vehicle runs on without you."""

    verb, rule = "delay", "SF-C03"

    def against(self, game: Game) -> Iterator[Refusal]:
        if self.actor != game.state.turns.now:
            yield impossible(f"It is not {self.actor}'s turn.", "SF-C03")
        if game.state.acted:
            yield Refusal("A delay is declared before any action.", "SF-C03")

    def do(self, game: Game, ref: Referee) -> None:
        person = game.state.people[self.actor]
        person.delaying = True
        ref.tell("SF-C03", "{0} delays.", self.actor)
        steers = person.aboard and pieces.helm(game, person.aboard) == self.actor
        if game.state.phase == "grid" and steers and pieces.moving(game, person.aboard):
            let_go(game, ref, self.actor, "SF-37")
        rounds.next_turn(game, ref)


class Resume(Act, frozen=True):
    """Take the turn that you put off: now, or next if the turn in hand has begun."""

    verb, rule, any_time = "resume", "SF-C03", True

    def against(self, game: Game) -> Iterator[Refusal]:
        if not (game.state.people[self.actor].delaying and game.state.turns.now):
            yield impossible(f"{self.actor} is not delaying.", "SF-C03")

    def do(self, game: Game, ref: Referee) -> None:
        state = game.state
        state.people[self.actor].delaying = False
        state.turns.move(self.actor, state.turns.now, after=state.acted)
        ref.tell("SF-C03", "{0} goes next." if state.acted else "{0} goes now.", self.actor)
        if not state.acted:
            rounds.begin_turn(game, self.actor)

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if game.state.people[actor].delaying else []


def _readied_action(game: Game, name: str, command: str) -> Act | Refusal:
    try:
        action = parse(game, f"{quote(name)} {command}")
    except InputError as error:
        return impossible(str(error), "SF-C03")
    single = action.cost in ("standard", "move", "swift") and not isinstance(action, Ready)
    if isinstance(action, Act) and single and game.state.phase in action.phases:
        return action
    return impossible("Only a standard, move or swift action can be readied.", "SF-C03")


class Ready(Act, frozen=True):
    """Hold an attack until a foe is near, as for a drive-by; or hold any other single action."""

    verb, rule, cost = "ready", "SF-C03", "standard"
    target: Annotated[PieceName | None, about("Whom to attack; any foe if blank")] = None
    within: Annotated[Feet, about("The distance that triggers it", rule="SF-58")] = 30
    weapon: WeaponName = ""
    action: Annotated[
        str, about("Another command, in quotes, to set off with trigger", max_length=300)
    ] = ""
    defensive: Annotated[bool, about("It comes before its trigger, not after")] = False

    def against(self, game: Game) -> Iterator[Refusal]:
        if self.action:
            if isinstance(held := _readied_action(game, self.actor, self.action), Refusal):
                yield held
        elif self.weapon and not shooting.find_weapon(game, self.actor, self.weapon):
            yield no_such_weapon(game, self.actor, self.weapon)
        elif not (self.weapon or shooting.arms(game, self.actor)):
            yield impossible(f"{self.actor} has no weapon to ready.", "SF-C03")
        elif game.state.phase != "grid":
            yield impossible('In a chase, name what is readied: action "attack NAME".', "SF-C03")

    def do(self, game: Game, ref: Referee) -> None:
        held = Readied(self.within, self.target or "", self.weapon, self.action, self.defensive)
        game.state.people[self.actor].readied = held
        ref.tell(
            "SF-C03", "{0} readies {1}.", self.actor, "an action" if self.action else "an attack"
        )

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if game.state.phase == "grid" else []


class Trigger(Act, frozen=True):
    """Take the action that you readied, now that its trigger has happened."""

    verb, rule, any_time = "trigger", "SF-C03", True

    def _held(self, game: Game) -> Act | Refusal:
        readied = game.state.people[self.actor].readied
        if not (readied and readied.command):
            return impossible(f"{self.actor} has no readied action to set off.", "SF-C03")
        return _readied_action(game, self.actor, readied.command)

    def against(self, game: Game) -> Iterator[Refusal]:
        held = self._held(game)
        if isinstance(held, Refusal):
            yield held
        else:
            paid = game.copy()
            paid.state.budget = Budget(standard=1)
            yield from held.objections(paid)

    def do(self, game: Game, ref: Referee) -> bool | None:
        held = self._held(game)
        assert isinstance(held, Act)
        spend_readied(game, self.actor)
        return held.do(game, ref)

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        readied = game.state.people[actor].readied
        return [cls(actor)] if readied and readied.command else []
