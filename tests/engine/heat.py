"""A scene of the example game, in which Wasp acts first, then Ox."""

from tests.playing import play

SCENE = """\
ruleset: derby
title: Heat
line: 9
vehicles:
  - {name: Wasp, side: red, hull: 34, engine: 2, armor: 5, pilot: Ana, crew: [Cy]}
  - {name: Ox, side: blue, hull: 14, engine: 1, armor: 6, pilot: Bo, tactic: wrecker}
"""


def heat(script="", more="", seed=1):
    return play(SCENE + more, "gm start @ 6 @ 1\n" + script, seed)


def hull(encounter, name):
    return encounter.game.state.vehicles[name].hull
