"""An action while it is being chosen: its form, and what pointing at the board does to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from msgspec import inspect as mi

from motorpool.engine.actions import Action, arguments, choices
from motorpool.engine.convert import Field, convert, describe
from motorpool.engine.fields import PIECE_KINDS
from motorpool.engine.ruleset import AnyGame
from motorpool.text import plain

XY = tuple[float, float]


class Control(NamedTuple):
    """One argument's place in a form."""

    field: Field
    values: list[str]
    choices: list[str]
    many: bool
    switch: bool
    points_at: str
    """The kind of thing on the board that can fill it, if any."""


@dataclass
class Draft:
    kind: type[Action]
    actor: str
    values: dict[str, list[str]] = field(default_factory=dict)
    """Each argument as typed: one text, or several for a list."""
    pointing: str = ""
    """The argument that the user last chose to fill from the board."""
    routed: bool = False
    """Whether its list of points is the user's own, so that a tap adds to it."""

    @classmethod
    def of(cls, action: Action) -> Self:
        values = {one.name: _typed(action, one) for one in arguments(type(action))}
        return cls(type(action), action.actor, values)

    def action(self, game: AnyGame) -> Action:
        """Raises FieldError, whose path starts with the argument at fault."""
        data: dict[str, Any] = {"actor": self.actor}
        for one in arguments(self.kind):
            texts = [text for text in self.values.get(one.name, ()) if text.strip()]
            if _is_list(one):
                data[one.name] = texts
            elif texts:
                data[one.name] = texts[-1]
        return convert(data, self.kind, game)

    def controls(self, game: AnyGame) -> list[Control]:
        found = []
        for one in arguments(self.kind):
            item, values = _item(one), self.values.get(one.name, [])
            listed = choices(one, game, self.actor) or choices(item, game, self.actor)
            offered = [_show(item, value) for value in listed]
            offered += [value for value in values if offered and value and value not in offered]
            switch = isinstance(one.type, mi.BoolType)
            kind = item.hints.kind or "piece" * any(name in game.scene.piece for name in offered)
            found.append(Control(one, values, offered, _is_list(one), switch, kind))
        return found

    def fill(self, form: Mapping[str, list[str]]) -> None:
        """Take the values of the form. A list that has no choices is typed with spaces."""
        for one in arguments(self.kind):
            texts = form.get(one.name, [])
            if isinstance(one.type, mi.BoolType):
                texts = [str(bool(texts))]
            elif _is_list(one) and not _has_choices(one):
                texts = plain(" ".join(texts)).replace(", ", ",").split()
            self.values[one.name] = texts

    def point_at_piece(self, game: AnyGame, name: str) -> bool:
        """Fill an argument with a piece or a named area. False if none takes it."""
        for control in self._in_turn(game):
            if name in control.choices:
                before = control.values if control.many else []
                again = control.many and name in before
                after = [one for one in before if one != name] if again else [*before, name]
                self.values[control.field.name] = after
                return True
        return False

    def point_at_place(self, game: AnyGame, place: XY) -> bool:
        """Fill an argument with a point, or add one to a route. False if none takes it."""
        for control in self._in_turn(game):
            if control.points_at == "point":
                before = control.values if control.many and self.routed else []
                self.values[control.field.name] = [*before, "{:g},{:g}".format(*place)]
                self.routed = True
                return True
        return False

    def _in_turn(self, game: AnyGame) -> list[Control]:
        return sorted(self.controls(game), key=lambda one: one.field.name != self.pointing)


def takes_point(kind: type[Action]) -> bool:
    return any(_item(one).hints.kind == "point" for one in arguments(kind))


def targets(action: Action, game: AnyGame) -> list[str]:
    """The pieces that an action names."""
    named = (name for one in arguments(type(action)) for name in _typed(action, one))
    return [name for name in named if name in game.scene.piece]


def destination(action: Action, game: AnyGame) -> XY | None:
    trace = action.trace(game)
    return trace.points[-1] if trace and trace.points else None


def wording(action: Action, among: Sequence[Action] = ()) -> str:
    """Its arguments in a few words, less those that it shares with all it stands `among`.
    A name or a word needs no label."""
    words = []
    for one in arguments(type(action)):
        own = getattr(action, one.name)
        if among and all(getattr(other, one.name) == own for other in among):
            continue
        if one.required or own != one.default or (among and isinstance(own, str) and own):
            name, value = one.name.replace("_", " "), " ".join(_typed(action, one))
            if isinstance(one.type, mi.BoolType):
                words.append(name if value == "True" else f"no {name}")
            else:
                words.append(value if any(map(str.isalpha, value)) else f"{name} {value}")
    return ", ".join(words)


def _is_list(one: Field) -> bool:
    return isinstance(one.type, mi.VarTupleType)


def _item(one: Field) -> Field:
    return describe(one.type.item_type) if isinstance(one.type, mi.VarTupleType) else one


def _has_choices(one: Field) -> bool:
    item = _item(one)
    named = item.hints.kind in PIECE_KINDS or isinstance(item.type, mi.LiteralType)
    return bool(named or one.hints.choices or item.hints.choices)


def _show(item: Field, value: Any) -> str:
    if value is None:
        return ""
    return (item.hints.show or str)(value).removesuffix(".0" * isinstance(value, float))


def _typed(action: Action, one: Field) -> list[str]:
    value = getattr(action, one.name)
    return [_show(_item(one), each) for each in (value if _is_list(one) else [value])]
