"""Runs an encounter without a person: from a script, or by tactics to the end."""

from collections.abc import Iterator

from motorpool.engine.encounter import Encounter
from motorpool.engine.files import lines_of, markdown_around
from motorpool.engine.sheets import GM
from motorpool.engine.views import Line
from motorpool.engine.words import split
from motorpool.errors import InputError, MotorpoolError, RefusedError
from motorpool.text import fold

ROUND_CAP = 200
"""A game that tactics have not ended by then is `unfinished`."""


def run_script(encounter: Encounter, script: str, name: str = "The script") -> Iterator[Line]:
    """Apply each line. The scene is started first, unless the script's first line does that."""
    lines, first = lines_of(script), True
    not_commands = set(markdown_around(lines))
    for number, text in enumerate(lines, 1):
        if number - 1 in not_commands:
            continue
        try:
            words, answers = split(text)
            starts = [word.key for word in words] == ["gm", "start"]
            if words and not starts:
                yield from _begin(encounter)
            if words or answers:
                yield from encounter.apply(text)
                first = False
        except RefusedError as error:
            reason = f"{name}, line {number}: {error.reason}"
            raise RefusedError(reason, error.rule, error.waivable) from None
        except MotorpoolError as error:
            title = " If the line is a title, put # before it." * (
                first and _is_prose(encounter, text)
            )
            raise InputError(f"{name}, line {number}: {error}{title}") from None
    yield from _begin(encounter)


def play_out(encounter: Encounter, rounds: int = ROUND_CAP) -> Iterator[Line]:
    """Let tactics play every seat to the end, or for at most so many more rounds."""
    yield from _begin(encounter)
    if encounter.question:
        yield from encounter.apply("@")
    last = encounter.game.state.turns.round + rounds
    while not encounter.ending and (turns := encounter.game.state.turns).now and turns.round < last:
        yield from encounter.play_turn()


def _is_prose(encounter: Encounter, line: str) -> bool:
    return {GM, *encounter.game.rules.verbs}.isdisjoint(map(fold, line.split()))


def _begin(encounter: Encounter) -> list[Line]:
    return [] if encounter.started or encounter.question else encounter.apply("gm start")
