"""Which fields matter most, learnt from the keys that a game's stock and examples use."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import inspect as mi

from motorpool.engine import registry
from motorpool.engine.convert import describe, fields_of
from motorpool.engine.files import Document
from motorpool.engine.sheets import Person
from motorpool.text import fold
from motorpool.web.prep.garage import FOLDERS, Garage, model_of, stock
from motorpool.web.prep.yamltext import at, listed

MOST_FIRST = 12
COMMON_KEYS = frozenset(fields_of(Person))
"""What every game's pieces have."""


def usual(entries: Iterable[Any], share: float = 0.5) -> list[str]:
    """The keys that this share of the entries use, the commonest first."""
    keyed = [entry for entry in entries if isinstance(entry, dict)]
    counts = Counter(fold(key) for entry in keyed for key in entry)
    return [key for key, count in counts.most_common() if count >= share * len(keyed)]


@cache
def examples(game: str) -> dict[str, dict[str, Any]]:
    files = registry.ruleset(game).bundled("scenes").items()
    return {name: Document(file.read_text(encoding="utf-8"), name).data for name, file in files}


def examples_like(game: str, scene: Any) -> list[dict[str, Any]]:
    """The examples in a scene's mode, or all of them if there is none."""
    field = fields_of(registry.ruleset(game).scene_type).get("mode")

    def mode(data: Any) -> str:
        return fold(str(at(data, ("mode",)) or (field and field.default)))

    known = list(examples(game).values())
    return [one for one in known if mode(one) == mode(scene)] or known


@cache
def stock_entries(game: str, kind: str) -> list[dict[str, Any]]:
    items = (item for item in stock(game) if item.kind == kind)
    return [Garage().sheet(item.file).source.fields for item in items]


def lists_of_parts(model: type) -> list[str]:
    """A model's lists of things with keys of their own: weapons, terrain, zones."""
    return [
        field.name
        for field in fields_of(model).values()
        if field.name not in FOLDERS.values()
        and isinstance(field.type, mi.VarTupleType)
        and isinstance(describe(field.type.item_type).type, mi.StructType)
    ]


def sheet_keys(game: str, kind: str) -> list[str]:
    """The statistics to ask for first."""
    rules = registry.ruleset(game)
    others = COMMON_KEYS | {*rules.start_keys}
    own = [key for key in fields_of(model_of(rules, kind)) if key not in others]
    known = stock_entries(game, kind)
    first = [key for key in (usual(known, 0.3) if known else own) if key in own][:MOST_FIRST]
    parts = [key for key in own if any(at(one, (key, 0, "name")) for one in known)]
    return first + [key for key in parts if key in lists_of_parts(model_of(rules, kind))]


def start_keys(game: str, kind: str, scene: Any) -> list[str]:
    """What to ask first about how a piece starts in a scene of this mode."""
    like = examples_like(game, scene)
    entries = (entry for one in like for entry in listed(at(one, (FOLDERS[kind],))))
    return [key for key in usual(entries, 0.4) if key in registry.ruleset(game).start_keys]
