"""Dotted paths into plain data, such as `weapons.rifle.range`, for GM edits and sweeps."""

from collections.abc import Sequence
from typing import Any

from motorpool.errors import InputError, suggest
from motorpool.text import fold


def set_path(data: Any, steps: Sequence[str], value: Any) -> Any:
    """A copy of `data` with `value` at the path, or with `value(old)` if it is a function.
    An entry of a list is found by its name, or by its number from 1. Missing keys are made."""
    if not steps:
        return value(data) if callable(value) else value
    step, rest = steps[0], steps[1:]
    if isinstance(data, list | tuple):
        i = _position(data, step)
        return [*data[:i], set_path(data[i], rest, value), *data[i + 1 :]]
    if data is None:
        data = {}
    if not isinstance(data, dict):
        raise InputError(f"'{step}' is not part of a single value.")
    key = next((key for key in data if fold(str(key)) == fold(step)), step)
    return {**data, key: set_path(data.get(key), rest, value)}


def lookup(data: Any, key: str) -> Any:
    """The value of a key however it is spelt, or None."""
    items = data.items() if isinstance(data, dict) else ()
    return next((value for known, value in items if fold(str(known)) == key), None)


def _position(items: Sequence[Any], step: str) -> int:
    names = [str(lookup(item, "name") or i + 1) for i, item in enumerate(items)]
    for i, name in enumerate(names):
        if fold(step) in (fold(name), str(i + 1)):
            return i
    raise InputError(f"There is no entry '{step}'.{suggest(step, names)}")
