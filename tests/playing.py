"""Plays scenes and scripts along the path that users take."""

from textwrap import dedent

import pytest

from motorpool.engine.encounter import Encounter
from motorpool.engine.scenes import read_scene
from motorpool.engine.scripts import run_script
from motorpool.errors import RefusedError


def play(scene, script="", seed=1):
    """An encounter of the scene (YAML text), after the script."""
    encounter = Encounter.new(read_scene(dedent(scene)).scene, seed, start=False)
    list(run_script(encounter, dedent(script)))
    return encounter


def refusal(encounter, command, seat="gm"):
    """The error of a command that must be refused."""
    with pytest.raises(RefusedError) as caught:
        encounter.apply(command, seat)
    return caught.value


def said(lines):
    return "\n".join(line.text for line in lines)


def cited(lines):
    return {rule for line in lines for rule in (line.rule, *line.also)}
