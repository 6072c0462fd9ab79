"""Actions: what a seat means to do, whether it may, and the rule that does it."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, ClassVar, Literal, NamedTuple, Self

from msgspec import Struct
from msgspec import inspect as mi

from motorpool.engine.board import Trace
from motorpool.engine.convert import Field, describe, fields_of
from motorpool.engine.fields import PIECE_KINDS
from motorpool.engine.referee import Referee
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sheets import GM


class Refusal(NamedTuple):
    """Why not. Players read the reason, so it holds no other side's statistics."""

    reason: str
    rule: str
    waivable: bool = True
    """Whether the GM may force the action. If so, `resolve` must cope."""


def impossible(reason: str, rule: str) -> Refusal:
    return Refusal(reason, rule, waivable=False)


class Action(Struct, frozen=True):
    """Subclass it with a docstring for users, and a field for each argument.

    Required fields are typed in order. Optional ones follow as `name value`, and true or false
    ones as a bare `name`. Annotate them (see `fields`), and every interface can offer them.
    """

    actor: str

    verb: ClassVar[str]
    rule: ClassVar[str]
    cost: ClassVar[str] = ""
    aliases: ClassVar[tuple[str, ...]] = ()
    by: ClassVar[Literal["person", "vehicle", "piece", "gm"]] = "person"
    any_time: ClassVar[bool] = False
    """It need not be the actor's turn."""

    def objections(self, game: Any) -> Iterator[Refusal]:
        """Each reason that stands against it. None is asked for after an impossible one, but
        a waivable one must not stop the rest: the GM's force looks past it."""
        return iter(())

    def resolve(self, game: Any, ref: Referee) -> bool | None:
        """Carry it out. Returns whether it succeeded, or None if it cannot fail."""
        raise NotImplementedError

    def trace(self, game: Any) -> Trace | None:
        return None

    @classmethod
    def offer(cls, game: Any, actor: str) -> Iterable[Self]:
        """Candidates for a menu, legal or not; none hides the verb. By default, every choice
        of the required arguments. An action that takes a point or a number gives a few."""
        needed = [choices(field, game, actor) for field in arguments(cls) if field.required]
        return (cls(actor, *values) for values in product(*needed))

    def refusal(self, game: AnyGame, forced: bool = False) -> Refusal | None:
        """The one check of legality. When forced, only what is impossible counts."""
        if self.actor != game.state.turns.now and not (forced or self.any_time or self.by == GM):
            now = game.state.turns.now
            whose = f"It is {now}'s turn, not {self.actor}'s."
            return Refusal(whose if now else f"It is not {self.actor}'s turn.", "")
        for refusal in self.objections(game):
            if not (forced and refusal.waivable):
                return refusal
        return None


def arguments(kind: type[Action]) -> list[Field]:
    return list(fields_of(kind).values())[1:]


def summary(kind: type) -> str:
    """The first paragraph of an action's or a tactic's docstring."""
    return " ".join((kind.__doc__ or "").split("\n\n")[0].split())


def choices(field: Field, game: AnyGame, actor: str) -> list[Any]:
    """The values that an argument can take, where they can be listed."""
    if field.hints.choices:
        return list(field.hints.choices(game, actor))
    if field.hints.kind in PIECE_KINDS:
        return list(getattr(game.scene, field.hints.kind))
    if isinstance(field.type, mi.VarTupleType) and not field.required:
        return choices(describe(field.type.item_type), game, actor)
    return list(field.type.values) if isinstance(field.type, mi.LiteralType) else []


def can_be_actor(kind: type[Action], game: AnyGame, actor: str) -> bool:
    return actor == GM if kind.by == GM else actor in getattr(game.scene, kind.by)


class Option(NamedTuple):
    """One verb of a menu: its legal candidates, and the others with their reasons."""

    kind: type[Action]
    legal: list[Action]
    refused: list[tuple[Action, Refusal]]


def menu(game: AnyGame, actor: str, seat: str | None = None) -> list[Option]:
    options = []
    for kind in game.rules.actions:
        option = Option(kind, [], [])
        for action in kind.offer(game, actor) if can_be_actor(kind, game, actor) else ():
            if seat and not game.rules.may_give(game, seat, action):
                continue
            if refusal := action.refusal(game):
                option.refused.append((action, refusal))
            else:
                option.legal.append(action)
        if option.legal or option.refused:
            option.refused.sort(key=lambda pair: not pair[1].waivable)
            options.append(option)
    return options


def legal_actions(game: AnyGame, actor: str) -> list[Action]:
    return [action for option in menu(game, actor) for action in option.legal]
