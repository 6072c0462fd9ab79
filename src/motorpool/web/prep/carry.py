"""Carries a game's damage, and who rides in what, back into the garage."""

from collections.abc import Collection
from typing import Any

import msgspec
from msgspec import Struct

from motorpool.engine.convert import fields_of
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sheets import AnyScene
from motorpool.errors import InputError
from motorpool.text import fold
from motorpool.web.prep.garage import Garage, read_filed, seat_keys, sheet_text
from motorpool.web.prep.yamltext import Change, at, edited, listed

_OF_ONE_SCENE = ("side", "tactic", "hidden", "open", "aboard", "pilots")


def party(scene: AnyScene) -> list[str]:
    pieces = scene.piece.values()
    side = scene.party or next((one.side for one in pieces if not one.hidden), "")
    return [one.name for one in pieces if one.side == side]


def homes(garage: Garage, game: AnyGame) -> dict[str, str]:
    """The file of each piece that the garage holds under the same name, and only once."""
    own = [item for item in garage.own() if item.game == game.rules.id]
    found = {}
    for name in game.scene.piece:
        wanted = (_kind(game, name), fold(name))
        files = [item.file for item in own if (item.kind, fold(item.name)) == wanted]
        if len(files) == 1:
            found[name] = files[0]
    return found


def rides_in(game: AnyGame, name: str, names: Collection[str]) -> str:
    """The vehicle among `names` that a person is kept with, if any."""
    person = game.state.people.get(name)
    return str(person.aboard) if person and person.aboard in names else ""


def carry_back(garage: Garage, game: AnyGame, names: Collection[str]) -> list[str]:
    """Write these pieces, and give the files. A sheet that the garage has already keeps its
    statistics and comments, and takes only the damage and the people aboard."""
    known, texts = homes(garage, game), dict[str, str]()
    for name in names:
        kind = _kind(game, name)
        if name in known:
            text = garage.shelf.read(known[name])
        elif rides_in(game, name, names):
            continue
        else:
            text = sheet_text(game.rules, kind, _sheet(game, name))
        file = known.get(name, f"{name}.yaml")
        try:
            old = read_filed(text, file).source.fields
            changes: list[Change] = [((key,), value) for key, value in _damage(game, name).items()]
            texts[name] = edited(text, changes + _seats(game, name, names, old))
            read_filed(texts[name], file)
        except InputError as error:
            raise InputError(f"Nothing was kept, because {name} does not fit: {error}") from None
    files = []
    for name, text in texts.items():
        files.append(known.get(name) or garage.free_name(game.rules, _kind(game, name), name))
        garage.shelf.write(files[-1], text)
    return files


def _kind(game: AnyGame, name: str) -> str:
    return "vehicle" if name in game.scene.vehicle else "person"


def _sheet(game: AnyGame, name: str) -> dict[str, Any]:
    dropped = (*_OF_ONE_SCENE, *game.rules.start_keys)
    return {k: value for k, value in _brief(game.scene.piece[name]).items() if k not in dropped}


def _brief(value: Any) -> Any:
    """A value as a file would give it, with no key that only repeats a default."""
    if isinstance(value, Struct):
        fields = fields_of(type(value)).values()
        given = ((field, getattr(value, field.name)) for field in fields)
        return {f.name: _brief(held) for f, held in given if f.required or held != f.default}
    return [*map(_brief, value)] if isinstance(value, tuple | list) else value


def _damage(game: AnyGame, name: str) -> dict[str, Any]:
    """None for a key that is back at its default, so that old damage is cleared."""
    fields = fields_of(type(game.scene.piece[name]))
    keys = {key: _brief(value) for key, value in game.rules.carry_over(game, name).items()}
    usual = {key: msgspec.to_builtins(_brief(fields[key].default)) for key in keys}
    return {key: None if value == usual[key] else value for key, value in keys.items()}


def _seats(game: AnyGame, vehicle: str, names: Collection[str], old: Any) -> list[Change]:
    if not (aboard := [name for name in names if rides_in(game, name, names) == vehicle]):
        return []
    keys = seat_keys(game.rules, old)
    before = [one for key in keys for one in listed(at(old, (key,))) if isinstance(one, dict)]

    def entry(name: str) -> dict[str, Any]:
        same = (one for one in before if fold(str(at(one, ("name",)))) == fold(name))
        given = {fold(key): value for key, value in next(same, _sheet(game, name)).items()}
        return {k: value for k, value in (given | _damage(game, name)).items() if value is not None}

    pilot = game.state.vehicles[vehicle].pilot
    crew = [entry(name) for name in aboard if name != pilot]
    seats = dict.fromkeys(keys) | {"pilot": entry(pilot) if pilot in aboard else None}
    return [((key,), value) for key, value in (seats | {"crew": crew or None}).items()]
