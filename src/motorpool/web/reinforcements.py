"""Turns the GM's choice of reinforcements into a `gm add` command."""

import json
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

import msgspec

from motorpool.engine.convert import fields_of
from motorpool.engine.files import Document, read_text
from motorpool.engine.paths import lookup
from motorpool.engine.roster import NUMBERED, PILOT_KEYS
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.scenes import read_sheet
from motorpool.engine.secrets import hidden
from motorpool.engine.sheets import Imported
from motorpool.errors import InputError
from motorpool.text import fold
from motorpool.web import hooks

Offer = Callable[[], Imported]


def offers(game: AnyGame) -> dict[str, dict[str, Offer]]:
    """What can be brought in, by where it comes from and then by name."""

    def read(text: Callable[[], str], name: str) -> Imported:
        return read_sheet(text(), name, game.rules).source

    ours = game.scene.players
    foes_first = sorted(game.scene.piece, key=lambda name: game.scene.piece[name].side == ours)
    here = {_base(name): partial(_another, game, name) for name in foes_first}
    garage = {
        name: partial(read, partial(read_text, path), path.name)
        for source in hooks.REINFORCEMENTS
        for name, path in source(game.rules).items()
    }
    stock = {
        name: partial(read, partial(file.read_text, encoding="utf-8"), file.name)
        for name, file in game.rules.bundled("stock").items()
    }
    return {"Another": dict(here), "Garage": dict(garage), "Stock": dict(stock)}


def command(game: AnyGame, form: dict[str, str]) -> str:
    if pasted := form.get("pasted", "").strip():
        sheet = read_sheet(pasted, "The pasted sheet", game.rules).source
    else:
        group, _, name = form.get("source", "").partition("/")
        if not (offer := offers(game).get(group, {}).get(name)):
            raise InputError("Choose who arrives, or paste a sheet.")
        sheet = offer()
    more = Document(form.get("more", ""), "More keys").data or {}
    if not isinstance(more, dict):
        raise InputError("More keys are written as in a scene file, one 'key: value' to a line.")
    chosen = {key: form[key] for key in ("name", "side", "count", "hidden") if form.get(key)}
    data = {
        fold(key): value for part in (sheet.fields, chosen, more) for key, value in part.items()
    }
    copies = _has_copies(data)
    taken = set(map(fold, game.scene.piece))
    # A number that skipped a hidden copy's would give that copy away.
    secret = set() if data.get("hidden") else {fold(_base(name)) for name in hidden(game)}

    def named(entry: Any) -> Any:
        if isinstance(entry, list | tuple):
            return [named(one) for one in entry]
        entry = dict(entry) if isinstance(entry, dict) else {"name": entry}
        base = str(entry.get("name", ""))
        base = f"New {base}" if fold(base) in secret else base
        numbered = (f"{base} {n}" for n in count(1 if fold(f"{base} 1") in taken else 2))
        if not (copies or _has_copies(entry)) and {fold(base), fold(f"{base} 1")} & taken:
            base = next(name for name in numbered if fold(name) not in taken)
        taken.add(fold(base))
        return entry | {"name": base}

    data = named(data)
    if sheet.kind == "vehicle":
        own = fields_of(game.rules.vehicle_type)
        data |= {
            key: named(value)
            for key, value in data.items()
            if key in (*PILOT_KEYS, "crew") and (key not in own or isinstance(value, list | dict))
        }
    return f"gm add {sheet.kind} {json.dumps(data, ensure_ascii=False)}"


def _has_copies(entry: dict[str, Any]) -> bool:
    """If so, the roster numbers them itself."""
    return str(lookup(entry, "count") or 1).strip() != "1"


def _another(game: AnyGame, name: str) -> Imported:
    """A piece as it began the scene, with the crew that it began with."""

    def keys(sheet: Any, *without: str) -> dict[str, Any]:
        data, fields = msgspec.to_builtins(sheet), fields_of(type(sheet)).values()
        kept = (one.name for one in fields if getattr(sheet, one.name) != one.default)
        left = {key: data[key] for key in kept if key not in ("hidden", *without)}
        return left | {"name": _base(sheet.name)}

    if name in game.scene.person:
        return Imported("person", keys(game.scene.person[name], "aboard", "pilots"))
    crew = [keys(one, "aboard", "side") for one in game.scene.people if one.aboard == name]
    return Imported("vehicle", keys(game.scene.vehicle[name]) | ({"crew": crew} if crew else {}))


def _base(name: str) -> str:
    numbered = NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name
