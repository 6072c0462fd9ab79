"""`gm set`: changes any one value of a piece, the settings, the scene or the state."""

from functools import partial
from typing import Any

import msgspec

from motorpool.engine.convert import convert, fields_of, full_key
from motorpool.engine.desk import Desk, Values
from motorpool.engine.fields import PIECE_KINDS
from motorpool.engine.files import Document
from motorpool.engine.paths import set_path
from motorpool.engine.roster import NOBODY, tidy
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.secrets import hidden
from motorpool.engine.words import Word, as_typed, joined
from motorpool.errors import InputError, suggest
from motorpool.text import fold, plain


def set_value(desk: Desk, target: str, words: list[Word], *, whole: bool) -> None:
    """`words` are a field and its value. `target` is a piece or, if `whole`, a part of the game."""
    game = desk.game
    steps, value = words[0].text.split("."), typed_value(words[1:])
    if target == "state" and whole:
        by_name = fold(steps[0]) in ("vehicles", "people", "turns")
        if by_name and list(map(fold, steps)) != ["turns", "round"]:
            raise InputError("Change vehicles, people and whose turn it is by name.")
        game.state = _edited(game.state, steps, value, game)
    elif whole:
        steps = steps if target == "scene" else [target, *steps]
        if fold(steps[0]) in ("ruleset", "vehicles", "people"):
            raise InputError("Change vehicles and people by name, or with add and remove.")
        game.scene = tidy(game.rules, _edited(game.scene, steps, value, None))
    else:
        was_hidden, full = hidden(game), game.rules.status(game, target).full
        _set_on_piece(desk, target, steps, value)
        if not desk.renames:
            desk.close_gaps(was_hidden - hidden(game), hidden(game))
    desk.ref.tell_gm("The GM sets {0} {1} to {2}.", target, words[0].text, joined(words[1:]))
    if not whole and not desk.renames:
        wanted = _state_value(game, target, steps[0])
        desk.once_settled = partial(_tell_what_came_of_it, desk, target, steps[0], wanted, full)


def _state_value(game: AnyGame, name: str, key: str) -> Any:
    return getattr(game.state.vehicles.get(name) or game.state.people.get(name), fold(key), None)


def _tell_what_came_of_it(desk: Desk, name: str, key: str, wanted: Any, was_full: int) -> None:
    """The rules may cap a number, and a sheet's figure may be a maximum and not a current one."""
    game = desk.game
    value, status = _state_value(game, name, key), game.rules.status(game, name)
    if type(wanted) is int and value != wanted:
        capped = value == status.full and hasattr(game.scene.piece[name], fold(key))
        hint = f" 'sheet.{key}' is the limit." * capped
        desk.ref.tell_gm("The rules hold it at {0}.{1}", value, hint)
    elif status.full != was_full:
        told = "That changes the most that {0} can have: it now has {1} of {2}."
        desk.ref.tell_gm(told, name, status.health, status.full)


def typed_value(words: list[Word]) -> Any:
    text = joined(words)
    if plain(text).startswith(("+=", "-=")):
        step = convert({"number": plain(text).replace("=", "").replace(" ", "")}, Values).number

        def adjust(old: Any) -> Any:
            if isinstance(old, bool) or not isinstance(old, int | float):
                raise InputError("Only a number can be adjusted.")
            return old + step

        return adjust
    listed = words[0].typed.startswith(("[", "{"))
    return Document(as_typed(words), "The value").data if listed else text


def _edited(model: Any, steps: list[str], value: Any, game: AnyGame | None) -> Any:
    return convert(set_path(msgspec.to_builtins(model), steps, value), type(model), game)


def _set_on_piece(desk: Desk, name: str, steps: list[str], value: Any) -> None:
    game = desk.game
    states = game.state.vehicles if name in game.scene.vehicle else game.state.people
    sheet = game.scene.piece[name]
    steps = [*full_key(type(sheet), steps[0]).split("."), *steps[1:]]
    key = fold(steps[0])
    if key in fields_of(type(states[name])):
        names_one = fields_of(type(states[name]))[key].hints.kind in PIECE_KINDS
        if names_one and fold(str(value)) in NOBODY - {*map(fold, game.scene.piece)}:
            value = ""
        if key == "aboard" and not value and states[name].aboard:
            game.rules.alight(game, name)
        states[name] = _edited(states[name], steps, value, game)
        return
    if key == "sheet" and steps[1:]:
        steps = steps[1:]
    elif key not in fields_of(type(sheet)):
        known = [*fields_of(type(states[name])), *fields_of(type(sheet))]
        raise InputError(f"{name} has no value called '{steps[0]}'.{suggest(key, known)}")
    edited = _edited(sheet, steps, value, None)
    if edited.name != name:
        if fold(edited.name) in {fold(other) for other in game.scene.piece if other != name}:
            raise InputError(f"Another piece is called '{edited.name}'.")
        desk.rename({name: edited.name})
        desk.ref.seating.also_for(name, edited.name)
    else:
        desk.change_sheets(lambda one: edited if one.name == name else one)
    desk.tidy()
