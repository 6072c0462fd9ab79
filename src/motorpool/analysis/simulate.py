"""Plays a scene many times by its tactics. A run depends only on the seed and its own number."""

from collections import Counter
from contextlib import suppress
from random import Random
from time import perf_counter

from motorpool.analysis.chain import (
    STALEMATE,
    UNFINISHED,
    Chain,
    End,
    Limits,
    TooLargeError,
    who_is_out,
)
from motorpool.analysis.walkers import Rememberer, Walker
from motorpool.engine import registry
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.scripts import ROUND_CAP
from motorpool.engine.sheets import AnyScene

_PROOFS = {5: 0, 10: 200, 40: 1_000, ROUND_CAP + 1: 5_000}
"""The rounds at which a run that has stood still is tested for a stalemate, and how many paths
the test may follow."""
_MAX_TESTED_BYTES = 5_000_000
_FEW_PIECES = 24
"""More than this hardly ever stand the same way twice."""
_TRIAL = 1_000
"""After so many steps are learnt, remembering goes on only if it is sparing enough of them."""


class Tally:
    """What some runs came to. Its size does not grow with their number."""

    def __init__(self) -> None:
        self.runs = 0
        self.actions = 0
        self.seconds = 0.0
        self.ends: Counter[tuple[str, int]] = Counter()
        """By ending and round."""
        self.first: dict[tuple[str, int], int] = {}
        """The lowest run that ended so."""
        self.out: Counter[str] = Counter()
        self.cited: set[str] = set()

    def add(self, later: "Tally") -> None:
        self.runs += later.runs
        self.actions += later.actions
        self.seconds += later.seconds
        self.ends.update(later.ends)
        self.first = later.first | self.first
        self.out.update(later.out)
        self.cited |= later.cited


def seed_of(seed: int, run: int) -> int:
    return (seed % 2**64) << 40 | run


def simulate(scene: AnyScene, seed: int, runs: range) -> Tally:
    return Simulator(scene, seed).play(runs)


class Simulator:
    """Plays batches of one scene's runs. Later ones gain by what earlier ones worked out."""

    def __init__(self, scene: AnyScene, seed: int, *, remember: bool = True) -> None:
        self.seed = seed
        self.game = registry.ruleset(scene.ruleset).new_game(scene)
        self.dice = Random()
        remember = remember and len(scene.piece) <= _FEW_PIECES
        self.walker = (Rememberer if remember else Walker)(self.game, self.dice.random)
        self.tested: dict[tuple[bytes, int], bool] = {}

    def play(self, runs: range) -> Tally:
        began, tally = perf_counter(), Tally()
        for run in runs:
            walker = self._walker()
            walker.cited, before = tally.cited, walker.actions
            self.dice.seed(seed_of(self.seed, run))
            end = self._finish(walker)
            tally.actions += walker.actions - before
            tally.ends[end.name, walker.round] += 1
            tally.first.setdefault((end.name, walker.round), run)
            for name in end.out:
                tally.out[name] += 1
        tally.runs, tally.seconds = len(runs), perf_counter() - began
        return tally

    def _walker(self) -> Walker:
        walker = self.walker
        if isinstance(walker, Rememberer) and walker.learnt > min(_TRIAL, walker.room):
            # Learning a step costs about two, so in time half of them must be known already.
            spares = walker.learnt <= (0.45 + 0.4 * _TRIAL / walker.learnt) * walker.actions
            if walker.learnt > walker.room or not spares:
                self.walker = Walker(self.game, self.dice.random)
        return self.walker

    def _finish(self, walker: Walker) -> End:
        walker.begin()
        health = None
        for stop, paths in _PROOFS.items():
            if end := walker.play_until(stop):
                return end
            game = walker.game()
            before, health = health, [game.rules.status(game, n).health for n in game.scene.piece]
            if (health == before or stop > ROUND_CAP) and self._is_stuck(game, paths):
                return End(STALEMATE, who_is_out(game))
        return End(UNFINISHED, who_is_out(game))

    def _is_stuck(self, game: AnyGame, paths: int) -> bool:
        """Whether it can be shown that no roll of the dice leads from here to an ending."""
        game = game.copy()
        game.rules.canonical(game)
        key = game.key(), paths
        if key not in self.tested:
            if len(self.tested) * len(key[0]) > _MAX_TESTED_BYTES:
                self.tested.clear()
            self.tested[key] = False
            chain = Chain(game, started=True)
            with suppress(TooLargeError):
                steps = chain.grow(Limits(paths, paths), guess=False)
                self.tested[key] = not any(chain.ends for _ in steps)
        return self.tested[key]
