"""Turns what was typed in a form into the command that the terminal would take."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect as mi

from motorpool.engine.convert import fields_of
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.words import quote
from motorpool.errors import InputError
from motorpool.web import reinforcements

Form = dict[str, str]


class Value(NamedTuple):
    """One value that the GM can edit."""

    path: str
    text: str
    description: str
    choices: tuple[str, ...]
    whole_number: bool
    rule: str


def values(model: Any, prefix: str = "") -> Iterator[Value]:
    """Each field of a state, a sheet or the settings, with nested ones by their dotted path."""
    for field in fields_of(type(model)).values():
        value, path = getattr(model, field.name), prefix + field.name
        if isinstance(value, msgspec.Struct):
            yield from values(value, f"{path}.")
            continue
        listed = (
            tuple(map(str, field.type.values)) if isinstance(field.type, mi.LiteralType) else ()
        )
        if isinstance(field.type, mi.BoolType):
            listed = ("true", "false")
        if field.hints.show and value is not None:
            text = field.hints.show(value)
        elif isinstance(value, str):
            text = value
        else:
            text = (
                "none"
                if value is None
                else json.dumps(msgspec.to_builtins(value), ensure_ascii=False)
            )
        listed += ("none",) * bool(listed and field.nullable)
        yield Value(path, text, field.description, listed, type(value) is int, field.hints.rule)


def _needed(form: Form, key: str, what: str) -> str:
    if not (text := form.get(key, "").strip()):
        raise InputError(f"{what} is needed.")
    return text


def _who(form: Form) -> str:
    return quote(_needed(form, "who", "A name"), always=True)


def _clause(word: str, text: str) -> str:
    return f" {word} {quote(text.strip(), always=True)}" if text.strip() else ""


def _answer(game: AnyGame, form: Form) -> str:
    return f"@ {quote(_needed(form, 'answer', 'An answer'))}"


def _result(game: AnyGame, form: Form) -> str:
    return f"@ {quote(form.get('word', 'result'))} {quote(_needed(form, 'answer', 'A result'))}"


def _check(game: AnyGame, form: Form) -> str:
    dice = quote(_needed(form, "dice", "A roll, such as d20+5,"), always=True)
    against, why = _clause("dc", form.get("dc", "")), _clause("for", form.get("why", ""))
    return f"gm check {_who(form)} {dice}{against}{why}"


def _modifier(game: AnyGame, form: Form) -> str:
    value = quote(_needed(form, "value", "A number"), always=True)
    words = _clause("", form.get("why", "")) + _clause("on", form.get("on", ""))
    return f"gm modifier {_who(form)} {value}{words}{' lasting' * bool(form.get('lasting'))}"


def _set(game: AnyGame, form: Form) -> str:
    text = form.get("value", "").strip()
    value = text if text.startswith(("[", "{")) else quote(text, always=True)
    whole = form.get("whole", "")
    return f"gm set {quote(whole) if whole else _who(form)} {quote(form.get('path', ''))} {value}"


def _move(game: AnyGame, form: Form) -> str:
    return f"gm move {_who(form)} {quote(_needed(form, 'place', 'A place, as x,y,'))}"


def _say(game: AnyGame, form: Form) -> str:
    return f"gm say {quote(_needed(form, 'text', 'Something to say'), always=True)}"


def _typed(game: AnyGame, form: Form) -> str:
    return _needed(form, "text", "A command")


SEAT_FORMS: dict[str, Callable[[AnyGame, Form], str]] = {"answer": _answer, "result": _result}
GM_FORMS: dict[str, Callable[[AnyGame, Form], str]] = SEAT_FORMS | {
    "check": _check,
    "modifier": _modifier,
    "set": _set,
    "move": _move,
    "say": _say,
    "typed": _typed,
    "add": reinforcements.command,
}
