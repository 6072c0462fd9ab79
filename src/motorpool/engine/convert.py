"""Turns loosely typed data into a model, guided by the model's own annotations.

Keys and choices are matched by `fold`, numbers may be text, and each fault is a FieldError
that says where it is.
"""

import math
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

import msgspec
from msgspec import inspect as mi

from motorpool.engine.fields import PIECE_KINDS, Hints
from motorpool.errors import AmbiguousError, FieldError, InputError, suggest
from motorpool.text import CONTROLS, fold, plain

if TYPE_CHECKING:
    from motorpool.engine.ruleset import AnyGame

T = TypeVar("T")
Path = tuple[str | int, ...]

MAX_NUMBER = 10**9
_NUMBER = re.compile(r"[-+]?(\d{1,3}(,\d{3})+|\d+)?(\.\d+)?(e[-+]?\d+)?")
_TRUTH = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


class Field(NamedTuple):
    """One field of a model, with its annotations taken apart."""

    name: str
    type: mi.Type
    """Without its annotations, and without None if it is optional."""
    hints: Hints
    description: str
    required: bool
    default: Any
    nullable: bool


def describe(info: mi.Type, name: str = "", required: bool = True, default: Any = None) -> Field:
    hints, description, nullable = Hints(), "", False
    while True:
        if isinstance(info, mi.Metadata):
            inner = Hints(**(info.extra or {}))
            hints = Hints._make(ours or theirs for ours, theirs in zip(hints, inner, strict=True))
            description = description or (info.extra_json_schema or {}).get("description", "")
            info = info.type
        elif isinstance(info, mi.UnionType) and info.includes_none:
            nullable = True
            rest = tuple(one for one in info.types if not isinstance(one, mi.NoneType))
            info = rest[0] if len(rest) == 1 else mi.UnionType(rest)
        else:
            return Field(name, info, hints, description, required, default, nullable)


def fields_of(model: type) -> dict[str, Field]:
    """A Struct's fields, by folded name."""
    return _fields_of(model)


@cache
def _fields_of(model: type) -> dict[str, Field]:
    found = {}
    for field in cast(mi.StructType, mi.type_info(model)).fields:
        default = None if field.required else field.default
        if field.default_factory is not msgspec.NODEFAULT:
            default = field.default_factory()
        found[fold(field.name)] = describe(field.type, field.name, field.required, default)
    return found


def full_key(model: type, key: str) -> str:
    """The field that a key stands for, if it is among the model's `short_keys`: DEX, say.
    One that stands for a path, such as `traits.might`, is followed only by the GM's edits."""
    return str(getattr(model, "short_keys", {}).get(fold(key), key))


def convert(data: object, model: type[T], game: "AnyGame | None" = None, path: Path = ()) -> T:
    """`data` as a `model`. With a game, fields that name a piece are checked against it."""
    return cast(T, _struct(data, model, game, path))


def convert_field(data: object, field: Field, game: "AnyGame | None", path: Path) -> Any:
    """`data` as a value for one field."""
    blank = data is None or (data in ("none", "null") and data not in _words(field.type))
    if field.nullable and blank:
        return None
    try:
        if field.hints.read and data is not None:
            data = field.hints.read(data, game)
        value = _value(data, field.type, game, path)
        if game and value and field.hints.kind in PIECE_KINDS and not field.hints.loose:
            return find_name(value, getattr(game.scene, field.hints.kind), field.hints.kind)
        return value
    except (FieldError, AmbiguousError):
        raise
    except (ValueError, InputError) as error:
        raise FieldError(path, str(error)) from None


def find_name(typed: str, names: Iterable[str], noun: str = "piece") -> str:
    """The name that was meant: the same but for case, or the only one that starts so."""
    names = names if isinstance(names, dict) else list(names)
    if typed in names:
        return typed
    wanted = fold(typed)
    found = [name for name in names if fold(name) == wanted]
    found = found or [name for name in names if wanted and f"_{wanted}" in f"_{fold(name)}"]
    if len(found) > 1:
        raise AmbiguousError(f"'{typed}' could be {' or '.join(found[:6])}.")
    if not found:
        noun = "vehicle or person" if noun == "piece" else noun
        raise InputError(f"There is no {noun} called '{typed}'.{suggest(typed, names)}")
    return found[0]


def unknown_key(key: str, known: Iterable[str]) -> str:
    if ":" in plain(key):
        return "unknown key. Write 'key: value', with a plain colon and a space after it."
    return f"unknown key.{suggest(fold(key), known)}"


def _words(info: mi.Type) -> dict[str, Any]:
    values = info.values if isinstance(info, mi.LiteralType) else ()
    return {fold(str(value)): value for value in values}


def _struct(data: object, model: type, game: "AnyGame | None", path: Path) -> Any:
    fields = fields_of(model)
    if isinstance(data, model):
        return data
    if isinstance(data, str) and "name" in fields:
        data = {"name": data}
    if not isinstance(data, Mapping):
        raise FieldError(path, f"expected keys and values, not {_shown(data)}.")
    values: dict[str, Any] = {}
    for key, item in data.items():
        field = fields.get(key) or fields.get(fold(full_key(model, str(key))))
        if field is None:
            meant = full_key(model, str(key)).partition(".")[0]
            raise FieldError((*path, str(key)), unknown_key(meant, fields))
        if field.name in values:
            raise FieldError((*path, str(key)), "is given twice.")
        if item is not None or field.nullable:  # A key left blank takes its default.
            values[field.name] = convert_field(item, field, game, (*path, str(key)))
    for field in fields.values():
        if field.required and field.name not in values:
            raise FieldError((*path, field.name), "is needed.")
    try:
        return model(**values)
    except FieldError as error:
        raise FieldError((*path, *error.path), error.reason) from None
    except (ValueError, InputError) as error:
        raise FieldError(path, str(error)) from None


def _value(data: object, info: mi.Type, game: "AnyGame | None", path: Path) -> Any:
    match info:
        case mi.StructType():
            return _struct(data, info.cls, game, path)
        case mi.BoolType():
            if (truth := _TRUTH.get(fold(str(data)))) is None:
                raise ValueError(f"expected true or false, not {_shown(data)}.")
            return truth
        case mi.IntType() | mi.FloatType():
            return _number(data, info)
        case mi.StrType():
            return _text(data, info)
        case mi.LiteralType():
            words, word = _words(info), fold(str(data))
            if word not in words:
                choices = [str(value) for value in info.values]
                raise ValueError(f"{_shown(data)} is not a choice.{suggest(str(data), choices)}")
            return words[word]
        case mi.TupleType():
            if not isinstance(data, list | tuple) or len(data) != len(info.item_types):
                raise ValueError(f"expected {len(info.item_types)} values, not {_shown(data)}.")
            return tuple(
                convert_field(item, describe(kind), game, (*path, i))
                for i, (item, kind) in enumerate(zip(data, info.item_types, strict=True))
            )
        case mi.VarTupleType() | mi.ListType():
            items = data if isinstance(data, list | tuple) else [data]
            _check_length(len(items), info, "entries")
            each = describe(info.item_type)
            made = [convert_field(item, each, game, (*path, i)) for i, item in enumerate(items)]
            if game and each.hints.kind in PIECE_KINDS:
                made = list(filter(None, made))  # A blank is nobody.
            return made if isinstance(info, mi.ListType) else tuple(made)
        case mi.DictType():
            if not isinstance(data, Mapping):
                raise ValueError(f"expected keys and values, not {_shown(data)}.")
            keys, values = describe(info.key_type), describe(info.value_type)
            return {
                convert_field(key, keys, game, (*path, str(key))): convert_field(
                    item, values, game, (*path, str(key))
                )
                for key, item in data.items()
            }
        case mi.UnionType():
            faults = []
            for member in sorted(info.types, key=lambda one: isinstance(one, mi.StrType)):
                try:
                    return convert_field(data, describe(member), game, path)
                except FieldError as error:
                    faults.append(error)
            raise faults[0]
    raise TypeError(f"Models cannot hold {info}")


def _number(data: object, info: mi.IntType | mi.FloatType) -> float:
    whole = isinstance(info, mi.IntType)
    number: Any = data
    if isinstance(data, str):
        text = plain(data).strip().lower()
        if _NUMBER.fullmatch(text) and any(map(str.isdigit, text.partition("e")[0])):
            number = float(text.replace(",", ""))
    if isinstance(number, bool) or not isinstance(number, int | float) or number != number:
        raise ValueError(f"expected a {'whole ' * whole}number, not {_shown(data)}.")
    if abs(number) > MAX_NUMBER:
        raise ValueError(f"numbers stop at {MAX_NUMBER:,}.")
    if whole and number != math.floor(number):
        raise ValueError(f"expected a whole number, not {_shown(data)}.")
    for bound, broken, words in (
        (info.ge, float.__lt__, "at least"),
        (info.gt, float.__le__, "more than"),
        (info.le, float.__gt__, "at most"),
        (info.lt, float.__ge__, "less than"),
    ):
        if bound is not None and broken(float(number), float(bound)):
            raise ValueError(f"must be {words} {bound:g}, not {number:g}.")
    if info.multiple_of and number % info.multiple_of:
        raise ValueError(f"must be a multiple of {info.multiple_of:g}, not {number:g}.")
    return int(number) if whole else float(number)


def _text(data: object, info: mi.StrType) -> str:
    if isinstance(data, bool) or not isinstance(data, str | int | float):
        raise ValueError(f"expected text, not {_shown(data)}.")
    text = str(data).strip()
    if CONTROLS.search(text) or "\r" in text:
        raise ValueError("holds a control character.")
    _check_length(len(text), info, "characters")
    return text


def _check_length(length: int, info: Any, noun: str) -> None:
    if info.min_length is not None and length < info.min_length:
        raise ValueError("is empty." if not length else f"needs at least {info.min_length} {noun}.")
    if info.max_length is not None and length > info.max_length:
        raise ValueError(f"holds at most {info.max_length} {noun}, not {length}.")


def _shown(data: object) -> str:
    if isinstance(data, Mapping):
        return "keys and values"
    if isinstance(data, list | tuple):
        return f"a list of {len(data)}"
    return "nothing" if data is None else repr(str(data)[:60])
