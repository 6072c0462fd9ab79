"""Repairing vehicles and healing characters."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import PersonName, VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.sails import distance
from motorpool.rulesets.sails.deeds import OnTurn, spend, unable
from motorpool.rulesets.sails.endings import review
from motorpool.rulesets.sails.parts import CLOSE
from motorpool.rulesets.sails.rolls import roll
from motorpool.rulesets.sails.settings import Trait
from motorpool.rulesets.sails.state import Game, body, side_of


def cannot_help(game: Game, actor: str, helper: str, patient: str) -> Refusal | None:
    """SS-27, SS-R12: the mender and each helper must be at hand, with an action to spend."""
    sheet = game.scene.person[helper]
    if sheet.side != side_of(game, actor):
        return Refusal(f"{helper} is on another side.", "SS-27")
    if sheet.background:
        return Refusal(f"{helper} is background crew, and adds no dice.", "SS-R07")
    if distance.between(game, helper, patient) != CLOSE:
        return Refusal(f"{helper} is not aboard or Close to {patient}.", "SS-R12")
    return unable(game, helper)


class _Mend(OnTurn, frozen=True):
    """SS-25, SS-C18: 1 LP for each success."""

    cost = "1 action"
    trait: ClassVar[Trait]
    why: ClassVar[str]
    cited: ClassVar[str]
    target: str = ""
    helpers: Annotated[tuple[PersonName, ...], about("Each adds a die, for an action")] = ()

    def patient(self, game: Game) -> str:
        return self.target or self.actor

    @classmethod
    def _offers(cls, game: Game, actor: str, names: Iterable[str]) -> Iterator[Self]:
        """Each ally at hand, both alone and with everyone who can help."""
        side = side_of(game, actor)
        for name in names:
            if side_of(game, name) == side and distance.between(game, actor, name) == CLOSE:
                yield cls(actor, name)
                if body(game, name).lp < game.scene.piece[name].full_lp:
                    others = (one for one in game.state.people if one not in (actor, name))
                    able = tuple(one for one in others if not cannot_help(game, actor, one, name))
                    yield from [cls(actor, name, able)] if able else []

    def objections(self, game: Game) -> Iterator[Refusal]:
        name = self.patient(game)
        one = body(game, name)
        if len({self.actor, *self.helpers}) <= len(self.helpers):
            yield impossible("Each helper lends one hand, and is not the one who rolls.", "SS-27")
        for helper in (self.actor, *self.helpers):
            if refusal := cannot_help(game, self.actor, helper, name):
                yield refusal
        if one.mended:
            span = "Scene" if game.scene.mode == "downtime" else "Round"
            yield Refusal(f"{name} has had its {self.why} roll this {span}.", "SS-26")
        ours = game.scene.piece[name].side == side_of(game, self.actor)
        if ours and one.lp == game.scene.piece[name].full_lp:
            yield Refusal(f"{name} is unharmed.", self.rule)

    def resolve(self, game: Game, ref: Referee) -> bool:
        name = self.patient(game)
        one = body(game, name)
        for helper in (self.actor, *self.helpers):
            spend(game.state.people[helper])
        one.mended = True
        had, missing = one.lp, game.scene.piece[name].full_lp - one.lp
        hands = [(len(self.helpers), "helpers", "SS-27")] if self.helpers else []
        gain = roll(game, ref, self.actor, self.trait, self.why, self.cited, missing or 1, hands)
        one.lp += min(gain, missing)
        news = "{0} is mended[[0: by {1}, to {2} LP]]." if gain else "{0} is no better."
        ref.tell(self.rule, news, name, one.lp - had, one.lp)
        if gain and not had:
            ref.tell(self.cited, "{0} is back in action.", name)
            review(game, ref)
        return gain > 0


class Repair(_Mend, frozen=True):
    """Roll your Sage to restore a vehicle's LP: once a Round in combat, or else once a Scene."""

    verb, rule, aliases = "repair", "SS-25", ("fix", "mend")
    trait, why, cited = "sage", "Repair", "SS-25 SS-R12"
    target: Annotated[VehicleName, about("The one that you are in, if not named")] = ""

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return cls._offers(game, actor, game.state.vehicles)

    def patient(self, game: Game) -> str:
        return self.target or game.state.people[self.actor].aboard

    def objections(self, game: Game) -> Iterator[Refusal]:
        if not self.patient(game):
            yield impossible("Name the vehicle to repair.", "SS-25")
        yield from super().objections(game)


class Heal(_Mend, frozen=True):
    """Roll your Survival to restore a character's LP, with the same limits as a Repair."""

    verb, rule = "heal", "SS-C18"
    trait, why, cited = "survival", "Healing", "SS-C18"
    target: Annotated[PersonName, about("Yourself, if not named")] = ""

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        people, sheets = game.state.people, game.scene.person
        hurt = (one for one in people if one == actor or people[one].lp < sheets[one].full_lp)
        return cls._offers(game, actor, hurt)

    def objections(self, game: Game) -> Iterator[Refusal]:
        name = self.patient(game)
        if not body(game, name).lp and game.scene.settings.zero_lp == "dead":
            yield Refusal(f"{name} is dead.", "SS-C17")
        yield from super().objections(game)
