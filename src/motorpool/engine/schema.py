"""A JSON Schema of a game's scene files, made from the models that read them.

It is for editors, so it never rejects a spelling that `convert` accepts for an optional key or
a choice. What it cannot know, such as whether text is a distance, is left to the reader.
"""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect as mi

from motorpool.engine.convert import Field, describe, fields_of
from motorpool.engine.roster import MAX_COUNT, PILOT_KEYS
from motorpool.engine.ruleset import AnyRuleset
from motorpool.text import fold

Schema = dict[str, Any]

_BOUNDS = {
    "ge": "minimum",
    "gt": "exclusiveMinimum",
    "le": "maximum",
    "lt": "exclusiveMaximum",
    "multiple_of": "multipleOf",
}
_TEXT_FORM: Schema = {"type": ["string", "number", "boolean"]}
_ENTRY_KEYS: dict[str, Schema] = {
    "from": {"type": "string", "description": "A file with its sheet. Keys here override it"},
    "count": {"type": "integer", "minimum": 1, "maximum": MAX_COUNT, "description": "Copies"},
}


def scene_schema(rules: AnyRuleset) -> Schema:
    vehicles, people = (_one_or_many({"$ref": f"#/$defs/{kind}"}) for kind in ("vehicle", "person"))
    scene = _properties(rules.scene_type) | {
        "ruleset": _choice([rules.id]) | {"description": "The game"},
        "vehicles": vehicles | {"description": "The vehicles, each with those aboard"},
        "people": people | {"description": "People on foot, or seated with 'aboard'"},
    }
    vehicle = _entry(rules, rules.vehicle_type)
    for key in (*PILOT_KEYS, "crew", "passengers"):
        seated = people | {"description": "At the controls" if key in PILOT_KEYS else "Aboard"}
        # A sheet may use the same word for a number of seats.
        vehicle[key] = {"anyOf": [vehicle[key], seated]} if key in vehicle else seated
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A Motorpool scene for {rules.title}",
        **_object(scene, _required(rules.scene_type)),
        "$defs": {
            "vehicle": _piece(vehicle, rules.vehicle_type),
            "person": _piece(_entry(rules, rules.person_type), rules.person_type),
        },
    }


def _entry(rules: AnyRuleset, model: type) -> dict[str, Schema]:
    properties = _properties(model) | _ENTRY_KEYS
    properties["tactic"] |= {"examples": list(rules.tactics)}
    return properties


def _piece(properties: dict[str, Schema], model: type) -> Schema:
    sheet = _object(properties, []) | {"if": {"required": ["from"]}}
    return _or_name(sheet | {"else": {"required": _required(model)}}, model)


def _or_name(schema: Schema, model: type) -> Schema:
    """A bare name stands for a whole entry, where nothing else is needed."""
    bare = "name" in fields_of(model) and set(_required(model)) <= {"name"}
    return schema | {"type": ["object", "string"]} if bare else schema


def _properties(model: type) -> dict[str, Schema]:
    full = {field.name: _field(field) for field in fields_of(model).values()}
    short = getattr(model, "short_keys", {})
    return full | {key: full[name] for key, name in short.items() if name in full}


def _required(model: type) -> list[str]:
    return [field.name for field in fields_of(model).values() if field.required]


def _object(properties: dict[str, Schema], required: list[str]) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "patternProperties": {_any_spelling(properties): {}},
        "additionalProperties": False,
    } | ({"required": required} if required else {})


def _field(field: Field) -> Schema:
    schema = _type(field.type)
    if field.hints.read and isinstance(field.type, mi.StructType):
        # A hook on a whole model may read a text form in any of its keys.
        for key, part in schema["properties"].items():
            schema["properties"][key] = {"anyOf": [part, {"type": "string"}]}
    others = [_TEXT_FORM, {"type": "array", "items": _TEXT_FORM}] if field.hints.read else []
    if field.nullable:
        others.append({"enum": [None, "none"]})
    if others:
        schema = {"anyOf": [schema, *others]}
    if field.description:
        rule = f" ({field.hints.rule})" if field.hints.rule else ""
        schema["description"] = field.description + rule
    if field.default is not None and not isinstance(field.default, msgspec.Struct):
        schema["default"] = msgspec.json.decode(msgspec.json.encode(field.default))
    return schema


def _type(info: mi.Type) -> Schema:
    match info:
        case mi.StructType():
            return _or_name(_object(_properties(info.cls), _required(info.cls)), info.cls)
        case mi.BoolType():
            words = _any_spelling(["true", "false", "yes", "no", "on", "off"])
            return {"type": ["boolean", "string"], "pattern": words}
        case mi.IntType() | mi.FloatType():
            bounds = {key: getattr(info, name) for name, key in _BOUNDS.items()}
            kind = "integer" if isinstance(info, mi.IntType) else "number"
            return {"type": kind} | _given(bounds)
        case mi.StrType():
            lengths = {"minLength": info.min_length, "maxLength": info.max_length}
            return {"type": ["string", "number"]} | _given(lengths)
        case mi.LiteralType():
            return _choice(info.values)
        case mi.TupleType():
            items = [_field(describe(item)) for item in info.item_types]
            return {"type": "array", "prefixItems": items, "items": False, "minItems": len(items)}
        case mi.VarTupleType() | mi.ListType():
            return _one_or_many(_field(describe(info.item_type)))
        case mi.DictType():
            return {"type": "object", "additionalProperties": _field(describe(info.value_type))}
        case mi.UnionType():
            return {"anyOf": [_field(describe(member)) for member in info.types]}
    raise TypeError(f"Models cannot hold {info}")


def _given(limits: Schema) -> Schema:
    return {key: limit for key, limit in limits.items() if limit is not None}


def _one_or_many(item: Schema) -> Schema:
    return {"anyOf": [{"type": "array", "items": item}, item]}


def _choice(values: Iterable[Any]) -> Schema:
    values = list(values)
    return {"anyOf": [{"enum": values}, {"type": "string", "pattern": _any_spelling(values)}]}


def _any_spelling(words: Iterable[Any]) -> str:
    """A pattern for the words in any case, with any separator. JSON Schema has no flags."""

    def loosely(char: str) -> str:
        if char == "_":
            return "[-_ ]"
        return f"[{char}{char.upper()}]" if char.isalpha() else re.escape(char)

    return f"^({'|'.join(''.join(map(loosely, fold(str(word)))) for word in words)})$"
