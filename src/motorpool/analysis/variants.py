"""A scene file with some values changed, each named by a path such as `Cutter.traits.swiftness`."""

from collections.abc import Iterator, Mapping
from typing import Any

from motorpool.engine import registry
from motorpool.engine.convert import fields_of
from motorpool.engine.paths import lookup, set_path
from motorpool.engine.roster import PILOT_KEYS
from motorpool.engine.scenes import Opener, build_scene, no_files
from motorpool.engine.sheets import AnyScene
from motorpool.errors import InputError, suggest
from motorpool.text import fold

Steps = tuple[str, ...]
"""Keys into a file's data. An entry of a list is its number, from 1."""

_SEATS = (*PILOT_KEYS, "crew", "passengers")


def entries(data: Any) -> dict[str, Steps]:
    """Where in the file each vehicle and person is written, by the name given there."""
    found = [*_listed(data, (), ("vehicles",))]
    found += [seat for steps, vehicle in found for seat in _listed(vehicle, steps, _SEATS)]
    found += _listed(data, (), ("people",))
    names = ((entry if isinstance(entry, str) else lookup(entry, "name"), s) for s, entry in found)
    return {str(name): steps for name, steps in names if name and not str(name).isdigit()}


def _listed(data: Any, steps: Steps, keys: Steps) -> Iterator[tuple[Steps, Any]]:
    for key in keys:
        value = lookup(data, key)
        if isinstance(value, list):
            yield from (((*steps, key, str(i)), entry) for i, entry in enumerate(value, 1))
        elif value is not None:
            yield (*steps, key), value


def steps_of(data: Any, path: str) -> Steps:
    """The keys that a path stands for. It starts with a piece's name or a key of the scene."""
    words = path.split(".")
    named = {fold(name): steps for name, steps in entries(data).items()}
    for length in range(len(words) - 1, 0, -1):  # A name may hold dots.
        if steps := named.get(fold(".".join(words[:length]))):
            return (*steps, *words[length:])
    keys = fields_of(registry.ruleset(str(lookup(data, "ruleset"))).scene_type)
    if fold(path) in named and fold(path) not in keys:
        raise InputError(f"say which key of {path} to change, as in {path}.KEY.")
    if words[1:] and fold(words[0]) not in keys:
        raise InputError(f"the file names nobody '{words[0]}'.{suggest(words[0], entries(data))}")
    return tuple(words)


def changed(data: Any, changes: Mapping[str, Any]) -> Any:
    """A copy of a scene file's data, with a new value at each path."""
    for path, value in changes.items():
        steps = steps_of(data, path)
        for entry in entries(data).values():
            if steps[: len(entry)] == entry != steps:
                data = set_path(data, entry, _as_keys)
        data = set_path(data, steps, value)
    return data


def _as_keys(entry: Any) -> Any:
    return {"name": entry} if isinstance(entry, str) else entry


def variant(data: Any, changes: Mapping[str, Any], opener: Opener = no_files) -> AnyScene:
    """The scene with those changes. A fault names them."""
    try:
        return build_scene(changed(data, changes), opener).scene
    except InputError as error:
        tried = ", ".join(f"{path}={value}" for path, value in changes.items())
        raise InputError(f"With {tried}: {error}") from None
