"""Judges from a few sampled games whether a scene is worth trying to solve exactly."""

from collections import Counter
from itertools import islice
from random import Random
from statistics import fmean

from motorpool.analysis.chain import MAX_KEY_BYTES, Limits
from motorpool.analysis.simulate import FEW_PIECES, Simulator
from motorpool.analysis.walkers import Rememberer
from motorpool.engine import registry
from motorpool.engine.branching import Branching
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sampling import Sampling
from motorpool.engine.sheets import AnyScene

_RUN_ACTIONS = 1_000
_SAMPLED_BYTES = 60_000_000
_STATES_TRIED = 60
_PATHS_TRIED = 300


def seems_large(scene: AnyScene, limits: Limits) -> bool:
    """A glance, at how often a few runs meet new states. It may wrong a scene near the limits."""
    if len(scene.piece) > FEW_PIECES:
        return True
    simulator, guess = Simulator(scene, 0), 0.0
    walker = simulator.walker
    assert isinstance(walker, Rememberer)
    simulator.play(range(1, 3))
    for first in (3, 6, 12, 24, 48):
        known = len(walker.places)
        actions = simulator.play(range(first, 2 * first)).actions
        new = (len(walker.places) - known) / (actions + first + 1)
        # States not yet met are rarer than those that were, so there are many more of them.
        guess = len(walker.places) * (1 + 5 * new / (1 - new))
        if new < 0.4 or walker.actions > 1_000:
            break
    return guess > limits.states


def is_hopeless(scene: AnyScene, limits: Limits) -> bool:
    """Whether even a low estimate passes the limits. It takes about 1% of the work they allow."""
    game = registry.ruleset(scene.ruleset).new_game(scene)
    size = len(game.key())
    met = _states_met(game, min(limits.paths // 100, _SAMPLED_BYTES // size))
    runs = Counter(met.values())
    # Chao's lower bound on a population, from how many were met in just one run and in just two.
    unmet = runs[1] * (runs[1] - 1) / (2 * runs[2] + 2)
    if len(met) + unmet > min(limits.states, MAX_KEY_BYTES // size):
        return True
    rare = [key for key, count in met.items() if count == 1]
    tried = Random(0).sample(rare, min(len(rare), _STATES_TRIED))
    return bool(tried) and unmet * fmean(_paths(game, key) for key in tried) > limits.paths


def _states_met(set_up: AnyGame, actions: int) -> Counter[bytes]:
    """In how many runs each state came up, over about so many actions."""
    rules, random, met = set_up.rules, Random(0).random, Counter[bytes]()
    while actions > 0:
        game, keys = set_up.copy(), list[bytes]()
        referee, most = Sampling(game, random), min(actions, _RUN_ACTIONS)
        rules.start(game, referee)
        while len(keys) < most and game.state.turns.now and not rules.ending(game):
            rules.canonical(game)
            keys.append(game.key())
            game.choose().resolve(game, referee)
        met.update(list(dict.fromkeys(keys)))
        actions -= len(keys) + 1
    return met


def _paths(game: AnyGame, key: bytes) -> int:
    rule = game.with_key(key).choose().resolve
    return sum(1 for _ in islice(Branching(game).each(key, rule), _PATHS_TRIED))
