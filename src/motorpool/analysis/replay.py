"""Plays one sampled run again as a real encounter, with a full log."""

from bisect import bisect
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from motorpool.analysis.simulate import seed_of
from motorpool.analysis.walkers import most_actions
from motorpool.dice import Dice
from motorpool.engine.commands import command
from motorpool.engine.encounter import Encounter
from motorpool.engine.referee import Referee, Request
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.scripts import ROUND_CAP
from motorpool.engine.sheets import AnyScene
from motorpool.errors import InputError

MAX_THROWN = 5_000
"""Dice thrown in search of faces that give a result. Past this the log shows the result alone."""


class _Scribe(Referee):
    """Draws as the sampling referee does, and writes each draw down as a table would type it."""

    def __init__(self, game: AnyGame, random: Callable[[], float], faces: Random) -> None:
        super().__init__(game)
        self.random = random
        self.faces = faces
        self.typed = ""

    def settle(self, request: Request) -> Any:
        first, *second = [self._draw(roll.dice) for roll in request.rolls]
        if second:
            return request.reading(first - second[0], first - second[0])
        return request.reading(first, first - request.rolls[0].dice.bonus)

    def ask(self, who: str, why: str, rule: str, options: Sequence[str], default: str) -> str:
        self.typed += " @ default"
        return super().ask(who, why, rule, options, default)

    def ask_number(self, who: str, why: str, rule: str, default: int, low: int, high: int) -> int:
        self.typed += " @ default"
        return default

    def _draw(self, dice: Dice) -> int:
        odds = dice.distribution
        result = odds.values[bisect(odds.cumulative, self.random())]
        if dice.count:
            self.typed += f" @ {self._faces_for(dice, result)}"
        return result

    def _faces_for(self, dice: Dice, result: int) -> str:
        thrown: list[int] = []

        def face(sides: int) -> int:
            thrown.append(self.faces.randint(1, sides))
            return thrown[-1]

        for _ in range(MAX_THROWN // dice.count):
            thrown.clear()
            if dice.throw(face) == result:
                return " ".join(map(str, thrown))
        return f"result {result}"


def replay(scene: AnyScene, seed: int, run: int) -> Encounter:
    """Run number `run`, counted from 1, of a forecast with this seed. Read its `log()`."""
    if not 1 <= run < 2**40:
        raise InputError(f"Runs are numbered from 1, so there is no run {run}.")
    random, faces = Random(seed_of(seed, run)).random, Random(run)
    encounter = Encounter.new(scene, seed, start=False)

    def play(text: str, rule: Callable[[AnyGame, Referee], object]) -> None:
        scribe = _Scribe(encounter.game.copy(), random, faces)
        rule(scribe.game, scribe)
        encounter.apply(text + scribe.typed)

    play("gm start", encounter.game.rules.start)
    now, taken = 1, 0
    while not encounter.ending and (turns := encounter.game.state.turns).now:
        now, taken = turns.round, taken + 1 if turns.round == now else 1
        if now > ROUND_CAP or taken > most_actions(scene):
            break
        action = encounter.game.choose()
        play(command(action), action.resolve)
    return encounter
