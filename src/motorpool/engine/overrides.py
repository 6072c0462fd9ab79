"""The GM's overrides. Each becomes an entry like any action, so it is logged and undone alike.

Each docstring's first line is the command's form, and the rest is its help.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from motorpool.engine.commands import name_length
from motorpool.engine.convert import convert
from motorpool.engine.desk import Desk, Values
from motorpool.engine.edits import set_value, typed_value
from motorpool.engine.referee import Modifier
from motorpool.engine.roster import Roster
from motorpool.engine.ruleset import AnyGame, Ending
from motorpool.engine.scenes import sheet_reader
from motorpool.engine.secrets import hidden
from motorpool.engine.sheets import GM
from motorpool.engine.words import Word, joined
from motorpool.errors import InputError, RefusedError

Override = Callable[[Desk, list[Word]], None]
OVERRIDES: dict[str, Override] = {}


def _override(function: Override) -> Override:
    OVERRIDES[function.__name__.strip("_")] = function
    return function


def _usage(function: Override) -> InputError:
    return InputError(f"The form is: {(function.__doc__ or '').splitlines()[0]}")


@_override
def _start(desk: Desk, words: list[Word]) -> None:
    """gm start
    Roll initiative and begin. As a script's first line, it can take the dice."""
    if words:
        raise _usage(_start)
    if desk.rulings.started:
        raise RefusedError("The scene has already begun.")
    desk.rulings.started = True
    desk.game.rules.start(desk.game, desk.ref)


@_override
def _set(desk: Desk, words: list[Word]) -> None:
    """gm set NAME|settings|scene|state FIELD VALUE
    Change any value. `sheet.FIELD` is the sheet's; `+= 5` and `-= 5` adjust a number."""
    whole = words and words[0].key in ("settings", "scene", "state")
    whole = whole and name_length(words, desk.game.scene.piece) < 2  # Not `State Trooper`.
    target, words = (words[0].key, words[1:]) if whole else desk.name(words)
    if len(words) < 2:
        raise _usage(_set)
    set_value(desk, target, words, whole=bool(whole))


@_override
def _add(desk: Desk, words: list[Word]) -> None:
    """gm add vehicle|person {KEY: VALUE, ...}
    Bring in reinforcements, written as in a scene file."""
    if len(words) < 2 or words[0].key not in ("vehicle", "person"):
        raise _usage(_add)
    game, scene = desk.game, desk.game.scene
    roster = Roster(game.rules, sheet_reader(game.rules, desk.opener), scene.piece)
    roster.add(words[0].key, typed_value(words[1:]), ())
    vehicles, people = roster.build()
    game.scene = replace(
        scene, vehicles=(*scene.vehicles, *vehicles), people=(*scene.people, *people)
    )
    desk.tidy()
    names = [sheet.name for sheet in (*vehicles, *people)]
    unseen = hidden(game) | {name for name in names if _boards_hidden(game, name)}
    swaps = desk.close_gaps({*names} - unseen, unseen)
    names = [swaps.get(name, name) for name in names]
    physical = desk.ref.seating.physical
    if {GM, *scene.piece} <= {*physical}:
        physical += [name for name in game.scene.piece if name not in physical]
    for name in names:
        desk.ref.tell("", "{0} joins the scene.", name)
    for warning in dict.fromkeys(roster.warnings):
        desk.ref.tell_gm("{0}", warning)
    game.rules.join(game, names, desk.ref)


def _boards_hidden(game: AnyGame, name: str) -> bool:
    aboard = getattr(game.scene.piece[name], "aboard", "")
    return bool(aboard and game.scene.vehicle[aboard].hidden)


@_override
def _remove(desk: Desk, words: list[Word]) -> None:
    """gm remove NAME [all]
    Take someone out of the scene. A vehicle leaves its crew behind, unless you say `all`."""
    game = desk.game
    everyone = len(words) > 1 and words[-1].key == "all"
    everyone = everyone and name_length(words, game.scene.piece) < len(words)
    name = desk.only_name(words[:-1] if everyone else words)
    crew = desk.with_crew(name)
    if name in hidden(game):
        desk.mark(crew, hidden=True)
    for gone in [one for one in game.state.people if one in crew - {name} and everyone] + [name]:
        _drop(desk, gone)


def _drop(desk: Desk, name: str) -> None:
    game, tactics = desk.game, desk.game.scene.tactic
    desk.ref.tell("", "{0} leaves the scene.", name)
    game.rules.leave(game, name, desk.ref)
    game.rules.forget(game, name)
    desk.ref.modifiers = [one for one in desk.ref.modifiers if one.who != name]

    def without(sheet: Any) -> Any:
        if getattr(sheet, "aboard", "") == name:
            return replace(sheet, aboard="", pilots=False, tactic=tactics[sheet.name])
        return None if sheet.name == name else sheet

    desk.change_sheets(without)


@_override
def _move(desk: Desk, words: list[Word]) -> None:
    """gm move NAME X,Y
    Put a piece anywhere on the board. On a track, X is the stop and Y the lane."""
    name, words = desk.name(words)
    if not words:
        raise _usage(_move)
    text = joined(words)
    x, y = convert({"point": text if "," in text else f"{text},0"}, Values).point
    desk.game.rules.place(desk.game, name, x, y)
    desk.ref.tell("", "The GM moves {0}.", name)


@_override
def _turn(desk: Desk, words: list[Word]) -> None:
    """gm turn NAME
    Give someone a fresh turn now."""
    name = desk.only_name(words)
    desk.ref.tell("", "The GM gives the turn to {0}.", name)
    desk.game.rules.give_turn(desk.game, name, desk.ref)


@_override
def _hide(desk: Desk, words: list[Word]) -> None:
    """gm hide NAME
    Keep a piece, and all aboard it, from the players."""
    name = desk.only_name(words)
    desk.mark({name}, hidden=True)
    desk.ref.tell_gm("{0} is hidden.", name)


@_override
def _reveal(desk: Desk, words: list[Word]) -> None:
    """gm reveal NAME
    Show a hidden piece. A numbered copy takes the lowest hidden number, to leave no gap."""
    name = desk.only_name(words)
    was_hidden = hidden(desk.game)
    if name not in was_hidden:
        raise RefusedError(f"{name} is not hidden.")
    desk.mark(desk.with_crew(name), hidden=False)
    if name in (still := hidden(desk.game)):
        vehicle = desk.game.state.people[name].aboard
        raise RefusedError(f"{name} is aboard {vehicle}, which is hidden. Reveal that.")
    swaps = desk.close_gaps(was_hidden - still, still)
    desk.ref.tell("", "{0} comes into view.", swaps.get(name, name))


@_override
def _open(desk: Desk, words: list[Word]) -> None:
    """gm open NAME|all
    Show everyone the statistics of a piece and its crew, or of the whole table."""
    _show_statistics(desk, words, shown=True)


def _show_statistics(desk: Desk, words: list[Word], shown: bool) -> None:
    if [word.key for word in words] == ["all"]:
        desk.game.scene = replace(desk.game.scene, secrets=not shown)
        desk.mark(set(desk.game.scene.piece), open=False)
    else:
        desk.mark(desk.with_crew(desk.only_name(words)), open=shown)
    desk.ref.tell_gm("Statistics are {0}: {1}.", "open" if shown else "secret", joined(words))


@_override
def _close(desk: Desk, words: list[Word]) -> None:
    """gm close NAME|all
    Make statistics secret again."""
    _show_statistics(desk, words, shown=False)


@_override
def _modifier(desk: Desk, words: list[Word]) -> None:
    """gm modifier NAME +N|clear [REASON] [on WORD] [lasting]
    Add to NAME's next roll but damage, or the next whose purpose holds WORD."""
    name, words = desk.name(words)
    if not words:
        raise _usage(_modifier)
    if words[0].key == "clear":
        desk.ref.modifiers = [one for one in desk.ref.modifiers if one.who != name]
        desk.ref.tell("", "The GM clears {0}'s modifiers.", name)
        return
    value = convert({"number": words[0].text}, Values).number
    lasting = words[-1].key == "lasting"
    words = words[1 : len(words) - lasting]
    cut = len(words) - 2 if len(words) > 1 and words[-2].key == "on" else len(words)
    label, on = joined(words[:cut]) or "GM", joined(words[cut + 1 :])
    desk.ref.modifiers.append(Modifier(name, value, label, on, lasting))
    desk.ref.tell("", "The GM gives {0} a modifier[[0:: {1:+d} {2}]].", name, value, label)


@_override
def _check(desk: Desk, words: list[Word]) -> None:
    """gm check NAME DICE [dc N] [for REASON]
    Call for any roll, such as `gm check Ana d20+5 dc 15 for the jump`."""
    from motorpool.dice import parse

    name, words = desk.name(words)
    keys = [word.key for word in words]
    end = keys.index("for") if "for" in keys else len(words)
    cut = keys.index("dc") if "dc" in keys[:end] else end
    if not cut:
        raise _usage(_check)
    dice, reason = parse(joined(words[:cut])), joined(words[end + 1 :])
    why = f"a check for {reason}" if reason else "a check"
    if cut == end:
        desk.ref.roll(dice, name, why, "")
    else:
        dc = convert({"number": joined(words[cut + 1 : end])}, Values).number
        desk.ref.check(dice, name, why, "", (), dc)


@_override
def _say(desk: Desk, words: list[Word]) -> None:
    """gm say TEXT
    Write a line in the log for everyone."""
    if not words:
        raise _usage(_say)
    desk.ref.tell_all(joined(words))


@_override
def _play_on(desk: Desk, words: list[Word]) -> None:
    """gm play-on
    Go on past the ending."""
    if words:
        raise _usage(_play_on)
    end = desk.game.rules.ending(desk.game)
    if not desk.rulings.ending and (not end or end.name == desk.rulings.played_past):
        raise RefusedError("The scene has not ended.")
    desk.rulings.ending, desk.rulings.played_past = None, end.name if end else ""
    desk.ref.tell("", "Play goes on.")


@_override
def _finish(desk: Desk, words: list[Word]) -> None:
    """gm finish [ENDING]
    End the scene now."""
    desk.rulings.ending = Ending(joined(words) or "called off", "The GM ends the scene.")
