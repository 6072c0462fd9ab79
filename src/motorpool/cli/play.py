"""`motorpool play`."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from motorpool.cli.output import Json, print_json, warn
from motorpool.cli.prompt import panels
from motorpool.cli.prompt.screen import Screen
from motorpool.cli.show import report
from motorpool.engine.encounter import Encounter
from motorpool.engine.files import read_text
from motorpool.engine.saves import is_save
from motorpool.engine.scenes import beside, load_scene
from motorpool.engine.scripts import ROUND_CAP, play_out, run_script
from motorpool.engine.views import Line
from motorpool.errors import InputError


def play(
    scene: str,
    /,
    *,
    seed: int | None = None,
    save: Path | None = None,
    script: Path | None = None,
    auto: bool = False,
    real_dice: bool = False,
    json: Json = False,
) -> int:
    """Play in the terminal. Each command is saved as it happens.

    Parameters
    ----------
    scene
        A scene file, a bundled example, or a save to go on with.
    seed
        The same seed and commands give the same game.
    save
        A new file to keep the game in. Without it, play at the prompt goes to your data folder.
    script
        Run this file of commands, one to a line, in place of the prompt.
    auto
        Let tactics play every seat to the end, after the script if there is one.
    real_dice
        At the prompt, ask for every roll, from initiative on.
    """
    with closing(_open(scene, seed)) as encounter:
        commands = read_text(script) if script else None
        if commands is not None:
            with closing(encounter.fork()) as trial:
                list(run_script(trial, commands, str(script)))
        if save and not (encounter.path and save.exists() and save.samefile(encounter.path)):
            encounter.save_as(save)
        if real_dice:
            encounter.apply("gm dice physical all")
        # With --json the prompt still talks, but stdout is kept for the document.
        screen, worked = Screen(stderr=json), True
        if script or auto:
            lines = _unattended(encounter, commands, str(script), auto)
            if json:
                list(lines)
            else:
                screen.show(panels.title(encounter.view(), encounter.seed))
                screen.show(panels.log(list(lines)))
                screen.show(panels.summary(encounter.view(), screen.size))
        else:
            from motorpool.cli.prompt.loop import converse

            worked = converse(encounter, screen)
        if json:
            print_json(report(encounter))
    return 0 if worked else 1


def _open(name: str, seed: int | None) -> Encounter:
    if is_save(Path(name)):
        encounter = Encounter.open(name)
        if seed not in (None, encounter.seed):
            encounter.close()
            raise InputError(f"{name} goes on with its own dice, so leave out --seed.")
    else:
        scene, warnings = load_scene(name)
        for warning in warnings:
            warn(f"Warning: {warning}")
        encounter = Encounter.new(scene, seed, start=False)
    encounter.opener = beside(Path(name).parent)
    return encounter


def _unattended(encounter: Encounter, script: str | None, name: str, auto: bool) -> Iterator[Line]:
    if script is not None:
        yield from run_script(encounter, script, name)
    if auto:
        yield from play_out(encounter)
        if not encounter.ending:
            warn(f"Unfinished: tactics found no ending within {ROUND_CAP} rounds.")
