"""Carries a game's damage, and who rides in what, back into the garage."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from motorpool.analysis.balance import party
from motorpool.engine.convert import fields_of
from motorpool.engine.roster import Roster
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.scenes import no_files, sheet_reader
from motorpool.errors import InputError
from motorpool.text import fold
from motorpool.web.prep.drafts import Reading
from motorpool.web.prep.garage import Garage, Item, read_filed, seat_keys, seated, sheet_text
from motorpool.web.prep.staging import game_of
from motorpool.web.prep.yamltext import Change, at, edited

_OF_ONE_SCENE = ("side", "tactic", "hidden", "open", "aboard", "pilots")


def homes(own: Iterable[Item], game: AnyGame) -> dict[str, str]:
    """The file of each piece that the garage holds under the same name, and only once."""
    files = defaultdict[tuple[str, str, str], list[str]](list)
    for item in own:
        files[item.game, item.kind, fold(item.name)].append(item.file)
    found = {n: files[game.rules.id, _kind(game, n), fold(n)] for n in game.scene.piece}
    return {name: some[0] for name, some in found.items() if len(some) == 1}


def behind(garage: Garage, own: Iterable[Item], reading: Reading) -> dict[str, list[Change]]:
    """For each of a sound scene's party whose damage is not the garage's, what would make it so."""
    game = game_of(reading)
    known, found = homes(own, game), dict[str, list[Change]]()
    sheets = cache(lambda file: _sheets_in(garage, file))
    for name in party(game.scene):
        piece = game.scene.piece[name]
        if not (file := known.get(name) or known.get(getattr(piece, "aboard", ""))):
            continue
        path = reading.origins[name]
        written = fold(str(at(reading.data, (*path, "name")))) == fold(name)
        if written and (kept := sheets(file).get((_kind(game, name), fold(name)))):
            sheet, fields = kept
            # A key that the scene leaves blank may still come to the garage's figure.
            starts = game.rules.carry_over(game, name).items()
            differing = [k for k, v in starts if getattr(sheet, k) not in (v, getattr(piece, k))]
            changes = [((*path, key), msgspec.to_builtins(at(fields, (key,)))) for key in differing]
            found[name] = [one for one in changes if one[1] != at(reading.data, one[0])]
    return {name: changes for name, changes in found.items() if changes}


def _sheets_in(garage: Garage, file: str) -> dict[tuple[str, str], tuple[Any, Any]]:
    """A file's sheet and those aboard, each with its keys, by kind and name."""
    try:
        rules, sheet, source = garage.sheet(file)
    except InputError:
        return {}
    found = {(source.kind, fold(sheet.name)): (sheet, source.fields)}
    for fields in seated(rules, source.fields) if source.kind == "vehicle" else ():
        roster = Roster(rules, sheet_reader(rules, no_files))
        roster.add("person", [fields], ())
        found["person", fold(roster.first().name)] = roster.first(), fields
    return found


def rides_in(game: AnyGame, name: str, names: Collection[str]) -> str:
    """The vehicle among `names` that a person is kept with, if any."""
    person = game.state.people.get(name)
    return str(person.aboard) if person and person.aboard in names else ""


def carry_back(garage: Garage, game: AnyGame, names: Collection[str]) -> list[str]:
    """Write these pieces, and give the files. A sheet that the garage has already keeps its
    statistics and comments, and takes only the damage and the people aboard."""
    known, texts = homes(garage.own(), game), dict[str, str]()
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
    before = [one for one in seated(game.rules, old) if isinstance(one, dict)]

    def entry(name: str) -> dict[str, Any]:
        same = (one for one in before if fold(str(at(one, ("name",)))) == fold(name))
        given = {fold(key): value for key, value in next(same, _sheet(game, name)).items()}
        return {k: value for k, value in (given | _damage(game, name)).items() if value is not None}

    pilot = game.state.vehicles[vehicle].pilot
    crew = [entry(name) for name in aboard if name != pilot]
    seats = dict.fromkeys(keys) | {"pilot": entry(pilot) if pilot in aboard else None}
    return [((key,), value) for key, value in (seats | {"crew": crew or None}).items()]
