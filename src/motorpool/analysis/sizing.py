"""Judges from a few sampled games whether a scene is worth trying to solve exactly."""

from collections import Counter
from itertools import islice
from random import Random
from statistics import fmean

from motorpool.analysis.chain import MAX_KEY_BYTES, Limits
from motorpool.engine import registry
from motorpool.engine.branching import Branching
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sampling import Sampling
from motorpool.engine.sheets import AnyScene

_GLANCE = 400
"""Actions played before the first estimate, and the most of any one run."""
_FEW_STATES = 1_000
_SAMPLED_BYTES = 40_000_000
_STATES_TRIED = 60
_PATHS_TRIED = 300


def is_hopeless(scene: AnyScene, limits: Limits) -> bool:
    """Whether even a low estimate passes the limits. It looks longer while that is in doubt."""
    game = registry.ruleset(scene.ruleset).new_game(scene)
    size, random, met = len(game.key()), Random(0), Counter[bytes]()
    most = max(1, min(max(limits.paths // 100, 4 * _GLANCE), _SAMPLED_BYTES // size))
    taken = 0
    while taken < most:
        goal = min(most, max(_GLANCE, 2 * taken))
        while taken < goal:
            keys = _states_of_a_run(game, random)
            met.update(list(dict.fromkeys(keys)))
            taken += len(keys) + 1
        runs = Counter(met.values())
        # Chao's lower bound on a population, from how many were met in just one run, and in two.
        unmet = runs[1] * (runs[1] - 1) / (2 * runs[2] + 2)
        if unmet < _FEW_STATES:
            return False
    if len(met) + unmet > min(limits.states, MAX_KEY_BYTES // size):
        return True
    rare = [key for key, count in met.items() if count == 1]
    tried = random.sample(rare, min(len(rare), _STATES_TRIED))
    return bool(tried) and unmet * fmean(_paths(game, key) for key in tried) > limits.paths


def _states_of_a_run(set_up: AnyGame, random: Random) -> list[bytes]:
    game, keys = set_up.copy(), list[bytes]()
    rules, referee = game.rules, Sampling(game, random.random)
    rules.start(game, referee)
    while len(keys) < _GLANCE and game.state.turns.now and not rules.ending(game):
        rules.canonical(game)
        keys.append(game.key())
        game.choose().resolve(game, referee)
    return keys


def _paths(game: AnyGame, key: bytes) -> int:
    rule = game.with_key(key).choose().resolve
    return sum(1 for _ in islice(Branching(game).each(key, rule), _PATHS_TRIED))
