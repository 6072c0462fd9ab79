"""Gives pieces new names wherever they are named: for the GM, and to close gaps in numbering."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from motorpool.engine.answers import Answer
from motorpool.engine.roster import NUMBERED
from motorpool.engine.words import quote, split
from motorpool.errors import InputError

T = TypeVar("T")
Names = dict[str, str]
"""New names by old."""

_NEVER_A_PIECE = ("side", "party", "title", "tactic", "ruleset")


def renamed(model: T, names: Names) -> T:
    try:
        return msgspec.convert(msgspec.to_builtins(_renamed(model, names)), type(model))
    except (ValueError, InputError, msgspec.ValidationError):
        raise InputError("That name is also a word of the rules, so it cannot change.") from None


def _renamed(data: Any, names: Names) -> Any:
    if isinstance(data, Struct):
        keys = (key for key in data.__struct_fields__ if key not in _NEVER_A_PIECE)
        return replace(data, **{key: _renamed(getattr(data, key), names) for key in keys})
    if isinstance(data, dict):
        return {_renamed(key, names): _renamed(value, names) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return (list if isinstance(data, list) else tuple)(_renamed(one, names) for one in data)
    return names.get(data, data) if isinstance(data, str) else data


def renamed_command(text: str, names: Names) -> str:
    words = split(text).words
    return " ".join(quote(names[w.text], True) if w.text in names else w.typed for w in words)


def renamed_answers(answers: dict[str, Answer], names: Names) -> dict[str, Answer]:
    keys = (key.partition("\n") for key in answers)
    return {
        f"{names.get(who, who)}\n{rest}": _renamed(answer, names)
        for (who, _, rest), answer in zip(keys, answers.values(), strict=True)
    }


def gapless(shown: Iterable[str], still_hidden: Iterable[str]) -> Names:
    """The swaps that give pieces just shown lower numbers than their hidden copies."""
    shown = set(shown)
    copies: dict[str, list[tuple[int, str]]] = {}
    for match in filter(None, map(NUMBERED.fullmatch, (*shown, *still_hidden))):
        copies.setdefault(match[1], []).append((int(match[2]), match[0]))
    names: Names = {}
    for _, numbered in sorted(copies.items()):
        ordered = [name for _, name in sorted(numbered)]
        cut = len(shown.intersection(ordered))
        low = [name for name in ordered[:cut] if name not in shown]
        high = [name for name in ordered[cut:] if name in shown]
        for one, other in zip(high, low, strict=True):
            names |= {one: other, other: one}
    return names
