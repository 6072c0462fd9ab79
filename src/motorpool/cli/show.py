"""`motorpool show`."""

from contextlib import closing
from pathlib import Path
from typing import Any

from motorpool.cli.output import Json, print_json
from motorpool.cli.prompt import panels
from motorpool.cli.prompt.screen import Screen
from motorpool.engine.encounter import Encounter
from motorpool.engine.saves import is_save
from motorpool.errors import InputError


def show(save: Path, /, *, json: Json = False) -> None:
    """Show the log of a save, and how things stand.

    Parameters
    ----------
    save
        A file that play or the web table wrote.
    """
    if save.is_file() and not is_save(save):
        raise InputError(f"{save} is not a save. If it is a scene, 'motorpool play' begins it.")
    with closing(Encounter.open(save)) as encounter:
        if json:
            print_json(report(encounter))
            return
        screen, view = Screen(), encounter.view()
        screen.show(panels.title(view, encounter.seed))
        screen.show(panels.log([*encounter.log(), *view.so_far]))
        screen.show(panels.summary(view, screen.size))


def report(encounter: Encounter) -> dict[str, Any]:
    """What `--json` prints for a game."""
    view = encounter.view()
    return {
        "ruleset": view.ruleset,
        "title": view.title,
        "seed": encounter.seed,
        "save": encounter.path and str(encounter.path),
        "ending": view.ending and view.ending.name,
        "reason": view.ending and view.ending.reason,
        "rounds": view.round,
        "turn": view.turn,
        "waiting": view.question and view.question.text,
        "state": encounter.game.state,
        "events": [*encounter.log(), *view.so_far],
    }
