"""An action's one text form, `ACTOR VERB ARGUMENTS`, for the prompt, scripts and saves."""

import re
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from typing import Any

from msgspec import inspect as mi

from motorpool.engine.actions import Action, arguments, can_be_actor, choices
from motorpool.engine.convert import Field, convert, convert_field, describe, find_name
from motorpool.engine.fields import PIECE_KINDS
from motorpool.engine.preferences import PREFERENCES
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sheets import GM
from motorpool.engine.words import Word, joined, quote, split
from motorpool.errors import AmbiguousError, FieldError, InputError, suggest
from motorpool.text import fold

_MAX_NAME_WORDS = 8
_UNITS = {"ft", "ft.", "feet", "m", "metres", "meters"}


def command(action: Action) -> str:
    """The text that `parse` reads back as the same action."""
    fields = arguments(type(action))
    keywords = _keywords(fields)
    parts = [quote(action.actor), action.verb]
    for field in fields:
        value = getattr(action, field.name)
        if not field.required:
            if value == field.default:
                continue
            parts.append(field.name.replace("_", "-"))
            if value is True:
                continue
            if value is False:
                parts[-1] += "=false"
                continue
        each = _each(field)
        for item in value if each else [value]:
            show = (each or field).hints.show
            text = "none" if item is None else show(item) if show else str(item)
            parts.append(quote(text, always=fold(text) in keywords))
    return " ".join(parts)


def typed_arguments(action: Action) -> str:
    """The end of its `command`, after the actor and the verb."""
    return command(action).removeprefix(f"{quote(action.actor)} {action.verb}").strip()


def usage(kind: type[Action]) -> str:
    """Such as `shoot TARGET [weapon WEAPON] [full]`."""
    parts = [kind.verb]
    for field in arguments(kind):
        name = field.name.replace("_", "-")
        value = "X,Y" if (_each(field) or field).hints.kind == "point" else name.upper()
        if isinstance(field.type, mi.LiteralType):
            value = "|".join(map(str, field.type.values))
        value += "..." if _each(field) else ""
        optional = name if isinstance(field.type, mi.BoolType) else f"{name} {value}"
        parts.append(value if field.required else f"[{optional}]")
    return " ".join(parts)


def form_hint(kind: type[Action], actor: str) -> str:
    return f"The form is: {quote(actor)} {usage(kind)}"


def parse(game: AnyGame, text: str) -> Action:
    """Read an action. It may still be refused."""
    return parse_words(game, split(text).words)


def parse_words(game: AnyGame, words: list[Word]) -> Action:
    verbs = game.rules.verbs
    actor, words = take_actor(game, words, verbs)
    if not words:
        raise InputError(f"What does {actor} do? A command is ACTOR VERB ARGUMENTS.")
    verb, words = take_verb(words, verbs)
    if not verb:
        known = [kind.verb for kind in game.rules.actions if can_be_actor(kind, game, actor)]
        raise InputError(f"'{words[0].text}' is not an action.{suggest(words[0].text, known)}")
    kind = verbs[verb]
    if not can_be_actor(kind, game, actor):
        # Naming a vehicle for its pilot, or a pilot for their vehicle, is clear enough.
        crew = game.state.people.get(actor)
        other = crew.aboard if crew else game.rules.operator(game, actor)
        if not can_be_actor(kind, game, other) or (crew and kind.by != "vehicle"):
            doer = "the GM" if kind.by == GM else f"a {kind.by}"
            raise InputError(f"'{kind.verb}' is done by {doer}, not by {actor}.")
        actor = other
    try:
        return convert(read_arguments(game, kind, actor, words), kind, game)
    except FieldError as error:
        raise InputError(f"{error} {form_hint(kind, actor)}") from None


def take_verb(words: list[Word], verbs: Container[str]) -> tuple[str, list[Word]]:
    """The verb that the words begin with, if any, and the rest. `speed up` is `speed-up`."""
    for length in (3, 2, 1):
        verb = "_".join(word.key for word in words[:length])
        if len(words) >= length and verb in verbs:
            return verb, words[length:]
    return "", words


def take_actor(game: AnyGame, words: list[Word], verbs: Container[str]) -> tuple[str, list[Word]]:
    """The actor and the rest. A line that begins with a verb is for whoever must act."""
    if not words:
        raise InputError("A command is ACTOR VERB ARGUMENTS.")
    names, now = game.scene.piece, game.state.turns.now
    lengths = list(_name_lengths(words, names))
    # Of `Ana` and `Ana Ram`, the actor is the one that a verb follows.
    for length in lengths:
        if take_verb(words[length:], verbs)[0]:
            return find_name(joined(words[:length]), names), words[length:]
    if words[0].key == GM and not lengths:
        return GM, words[1:]
    if take_verb(words, verbs)[0] and now and not (lengths and _sets_a_habit(words[lengths[0] :])):
        return now, words
    return take_name(words, names)


def _sets_a_habit(words: list[Word]) -> bool:
    return bool(take_verb(words, PREFERENCES)[0])


def take_name(words: list[Word], names: Iterable[str]) -> tuple[str, list[Word]]:
    """The piece that the words begin with, quoted or not, and the rest."""
    if not words:
        raise InputError("A name is needed.")
    length = _length_meant(words, names)
    return find_name(joined(words[:length]), names), words[length:]


def name_length(words: list[Word], names: Iterable[str]) -> int:
    """How many leading words spell one of the names in full."""
    return next(_name_lengths(words, names), 0)


def _length_meant(words: list[Word], names: Iterable[str]) -> int:
    """How many words are a name, or else its end: `cruiser 1` for Police Cruiser 1."""
    names = list(names)
    if whole := name_length(words, names):
        return whole
    return name_length(words, (end for name in names for end in _ends(name))) or 1


def _ends(name: str) -> Iterator[str]:
    parts = name.split()
    return (" ".join(parts[start:]) for start in range(1, len(parts) - 1))


def _name_lengths(words: list[Word], names: Iterable[str]) -> Iterator[int]:
    folded = set(map(fold, names))
    most = min(len(words), _MAX_NAME_WORDS) if words[0].key else 1
    return (n for n in range(most, 0, -1) if fold(joined(words[:n])) in folded)


def _each(field: Field) -> Field | None:
    return describe(field.type.item_type) if isinstance(field.type, mi.VarTupleType) else None


def _keywords(fields: list[Field]) -> dict[str, Field]:
    return {fold(field.name): field for field in fields if not field.required}


def read_arguments(
    game: AnyGame, kind: type[Action], actor: str, words: list[Word]
) -> dict[str, Any]:
    fields = arguments(kind)
    keywords = _keywords(fields)
    values: dict[str, Any] = {"actor": actor}
    while words:
        key, equals, inline = words[0].typed.partition("=")
        if equals and fold(key) in keywords:
            field, words = keywords[fold(key)], split(inline).words + words[1:]
        elif field_named := keywords.get(words[0].key):
            field, words = field_named, words[1:]
            if isinstance(field.type, mi.BoolType):
                values[field.name] = True
                continue
        else:
            field = _next_field(game, fields, values, words[0])
        if field.name in values:
            raise FieldError((field.name,), "is given twice.")
        if not words:
            raise FieldError((field.name,), "needs a value.")
        each = _each(field)
        value, words = _take_value(game, actor, each or field, words)
        values[field.name] = [value] if each else value
        while each and words and fold(words[0].typed.partition("=")[0]) not in keywords:
            value, words = _take_value(game, actor, each, words)
            values[field.name].append(value)
    return values


def _next_field(game: AnyGame, fields: list[Field], values: dict[str, Any], word: Word) -> Field:
    """The field that a word with no keyword fills: a required one, or the first that fits."""
    spare = [field for field in fields if field.name not in values]
    if spare and spare[0].required:
        return spare[0]
    for field in spare:
        if isinstance(field.type, mi.LiteralType) and word.key:
            with suppress(FieldError):
                convert_field(word.text, field, game, ())
                return field
    for field in spare:
        if not isinstance(field.type, mi.BoolType | mi.LiteralType):
            return field
    raise FieldError((), f"'{word.text}' is left over.{suggest(word.text, _keywords(fields))}")


def _take_value(
    game: AnyGame, actor: str, field: Field, words: list[Word]
) -> tuple[str, list[Word]]:
    length = 1
    if field.hints.kind in PIECE_KINDS and not field.hints.loose:
        length = _length_meant(words, game.scene.piece)
    elif field.hints.choices:
        length = name_length(words, field.hints.choices(game, actor)) or 1
    elif words[1:] and (
        (field.hints.kind == "point" and words[0].text.endswith(","))
        or (field.hints.read and words[1].key in _UNITS and re.search(r"\d$", words[0].text))
    ):
        length = 2
    elif field.hints.kind == "point":  # Its reader may take a piece for its place.
        length = name_length(words, game.scene.piece) or 1
    value = joined(words[:length])
    if field.required and not value.strip():
        raise FieldError((field.name,), "needs a value.")
    if field.hints.choices:
        value = _nearest_choice(value, field, game, actor)
    return value, words[length:]


def _nearest_choice(typed: str, field: Field, game: AnyGame, actor: str) -> str:
    """The choice that was meant. Any other word is left for the action to object to."""
    try:
        return find_name(typed, choices(field, game, actor))
    except AmbiguousError:
        raise
    except InputError:
        return typed
