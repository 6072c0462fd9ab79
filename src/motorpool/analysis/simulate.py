"""Plays a scene many times by its tactics. A run depends only on the seed and its own number."""

from collections import Counter
from contextlib import suppress
from random import Random
from time import perf_counter

from motorpool.analysis.chain import STALEMATE, UNFINISHED, Chain, Limits, TooLargeError, who_is_out
from motorpool.engine import registry
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sampling import Sampling
from motorpool.engine.scripts import ROUND_CAP
from motorpool.engine.sheets import AnyScene

ACTIONS_A_ROUND = 100
"""For each piece. Only a tactic that never ends its turn goes past it."""

_PROOFS = {4: 0, 8: 200, 32: 1_000, ROUND_CAP + 1: 5_000}
"""The rounds at which a run that has stood still is tested for a stalemate, and how many paths
the test may follow."""
_MAX_REMEMBERED = 20_000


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


def most_actions(scene: AnyScene) -> int:
    return ACTIONS_A_ROUND * len(scene.piece)


def simulate(scene: AnyScene, seed: int, runs: range) -> Tally:
    began = perf_counter()
    tally, player = Tally(), _Player(scene)
    for run in runs:
        end = player.play(seed_of(seed, run))
        tally.ends[end] += 1
        tally.first.setdefault(end, run)
        for name in who_is_out(player.game):
            tally.out[name] += 1
    tally.runs, tally.actions, tally.cited = len(runs), player.actions, player.referee.cited
    tally.seconds = perf_counter() - began
    return tally


class _Player:
    def __init__(self, scene: AnyScene) -> None:
        self.game = registry.ruleset(scene.ruleset).new_game(scene)
        self.set_up = self.game.key()
        self.dice = Random()
        self.referee = Sampling(self.game, self.dice.random)
        self.actions = 0
        self.tested: dict[tuple[bytes, int], bool] = {}

    def play(self, seed: int) -> tuple[str, int]:
        """One run's ending, and the round of its last action."""
        self.dice.seed(seed)
        game = self.game = self.referee.game = self.game.with_key(self.set_up)
        rules, referee, state = game.rules, self.referee, game.state
        ending, choose, most = rules.ending, game.choose, most_actions(game.scene)
        rules.start(game, referee)
        now, taken, standing = 1, 0, None
        try:
            while not (end := ending(game)):
                turns = state.turns
                if turns.round > now:
                    self.actions += taken
                    now, taken = turns.round, 0
                    if now in _PROOFS or now > ROUND_CAP:
                        before, standing = standing, _standing(game)
                        if (standing == before or now > ROUND_CAP) and self._is_stuck(game, now):
                            return STALEMATE, now
                        if now > ROUND_CAP:
                            return UNFINISHED, now
                if not turns.now:
                    return STALEMATE, now
                if taken == most:
                    return UNFINISHED, now
                choose().resolve(game, referee)
                taken += 1
        finally:
            self.actions += taken
        referee.cited.add(end.rule)
        return end.name, now

    def _is_stuck(self, game: AnyGame, now: int) -> bool:
        """Whether it can be shown that no roll of the dice leads from here to an ending."""
        paths = _PROOFS[min(now, ROUND_CAP + 1)]
        game = game.copy()
        game.rules.canonical(game)
        key = game.key(), paths
        if key not in self.tested:
            if len(self.tested) > _MAX_REMEMBERED:
                self.tested.clear()
            self.tested[key] = False
            chain = Chain(game, started=True)
            with suppress(TooLargeError):
                if not any(chain.ends for _ in chain.grow(Limits(paths, paths), guess=False)):
                    self.tested[key] = True
        return self.tested[key]


def _standing(game: AnyGame) -> list[int]:
    return [game.rules.status(game, name).health for name in game.scene.piece]
