"""Commands that set how a seat plays. They are saved, but are no part of history."""

from collections.abc import Callable

from motorpool.engine.answers import Seating
from motorpool.engine.convert import find_name
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sheets import GM
from motorpool.engine.words import Word, joined
from motorpool.errors import InputError
from motorpool.text import fold


def _dice(seating: Seating, game: AnyGame, seat: str, words: list[Word]) -> None:
    """NAME dice physical|auto
    Who throws this seat's dice. `gm dice physical all` sets every seat."""
    keys = [word.key for word in words]
    everyone = seat == GM and "all" in keys
    if everyone:
        keys.remove("all")
    if keys not in (["physical"], ["auto"]):
        raise InputError("The form is: NAME dice physical|auto")
    seats = [GM, *game.scene.piece] if everyone else [seat, game.rules.operator(game, seat)]
    others = [name for name in seating.physical if name not in seats]
    seating.physical = others + (list(dict.fromkeys(seats)) if keys == ["physical"] else [])


def _always(seating: Seating, game: AnyGame, seat: str, words: list[Word]) -> None:
    """NAME always DECISION ANSWER|ask
    Answer a decision the same way each time, such as `Ana always defence dodge`."""
    if len(words) < 2:
        raise InputError("The form is: NAME always DECISION ANSWER|ask")
    standing = seating.standing.setdefault(game.rules.operator(game, seat), {})
    standing[fold(joined(words[:-1]))] = words[-1].text


def _auto(seating: Seating, game: AnyGame, seat: str, words: list[Word]) -> None:
    """gm auto SIDE [off]
    Let tactics play a side."""
    off = len(words) > 1 and words[-1].key == "off"
    if seat != GM or not words:
        raise InputError("The form is: gm auto SIDE [off]")
    words = words[:-1] if off or (len(words) > 1 and words[-1].key == "on") else words
    side = find_name(joined(words), game.scene.sides, "side")
    seating.auto = [other for other in seating.auto if other != side] + ([] if off else [side])


PREFERENCES: dict[str, Callable[[Seating, AnyGame, str, list[Word]], None]] = {
    "dice": _dice,
    "always": _always,
    "auto": _auto,
}
