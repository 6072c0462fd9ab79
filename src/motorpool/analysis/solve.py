"""Exact odds of a whole scene, from the Markov chain that its rules and tactics make."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import splu

from motorpool.analysis.chain import STALEMATE, Chain, End, TooLargeError, who_is_out
from motorpool.engine.scripts import ROUND_CAP

Vector = NDArray[np.float64]

MAX_FACTORED = 5_000
"""Up to this many states, even a factorisation that fills in completely fits in memory."""
MAX_PRODUCTS = 2e10
NEGLIGIBLE = 1e-13


class Solution(NamedTuple):
    ends: dict[End, float]
    lengths: list[float]
    """The chance of ending in each round from the first, as far as the round cap."""


def solve(chain: Chain) -> Solution:
    """The odds of a chain that is fully grown."""
    size = len(chain.keys)
    sources, targets = np.asarray(chain.sources), np.asarray(chain.targets)
    rounds, chances = np.asarray(chain.rounds), np.asarray(chain.chances)
    ending = targets < 0
    live = _passing(size, sources, np.where(ending, size, targets))
    onward = ~ending & live[np.maximum(targets, 0)]
    stuck = ~ending & ~onward & live[sources]

    def steps(which: NDArray[np.bool_]) -> Any:
        return csr_array((chances[which], (targets[which], sources[which])), shape=(size, size))

    start = np.zeros(size)
    start[0] = 1.0
    flow = _visits(steps(onward))(start)[sources] * chances
    ends: dict[End, float] = defaultdict(float)
    ends.update(zip(chain.ends, np.bincount(~targets[ending], flow[ending]).tolist(), strict=True))
    entered = np.bincount(targets[stuck], flow[stuck]) if live[0] else start
    for state in np.flatnonzero(entered):
        out = who_is_out(chain.game.with_key(chain.keys[state]))
        ends[End(STALEMATE, out)] += float(entered[state])

    stalemates = [~number for end, number in chain.ends.items() if end.name == STALEMATE]
    decided = ending & ~np.isin(targets, stalemates)
    finishing = np.bincount(sources[decided], chances[decided], size)
    within_round = _visits(steps(onward & (rounds == 0)))
    later = {int(n): steps(onward & (rounds == n)) for n in np.unique(rounds[onward]) if n}
    entering = {0: start}
    lengths: list[float] = []
    while len(lengths) < ROUND_CAP and sum(one.sum() for one in entering.values()) > 1e-9:
        now = len(lengths)
        visits = within_round(entering.pop(now, np.zeros(size)))
        lengths.append(float(visits @ finishing))
        for n, matrix in later.items():
            entering[now + n] = entering.get(now + n, 0.0) + matrix @ visits
    return Solution(dict(ends), lengths)


def _passing(size: int, sources: NDArray[Any], targets: NDArray[Any]) -> NDArray[np.bool_]:
    """Which states play leaves for good, sooner or later. The rest are loops with no way out:
    stalemates. Every ending is the one state numbered `size`."""
    graph = csr_array((np.ones(len(sources)), (sources, targets)), shape=(size + 1, size + 1))
    count, loop = connected_components(graph, connection="strong")
    has_exit = np.zeros(count, dtype=bool)
    has_exit[loop[sources[loop[sources] != loop[targets]]]] = True
    return has_exit[loop[:size]]


def _visits(steps: Any) -> Callable[[Vector], Vector]:
    """Turns the chance of starting in each state into the expected number of visits to each."""
    size = steps.shape[0]
    if size <= MAX_FACTORED:
        solver: Callable[[Vector], Vector] = splu((eye_array(size) - steps).tocsc()).solve
        return solver

    def add_up(moving: Vector) -> Vector:
        visits = moving.copy()
        for _ in range(int(MAX_PRODUCTS / (steps.nnz + size))):
            moving = steps @ moving
            visits += moving
            if moving.sum() < NEGLIGIBLE:
                return visits
        raise TooLargeError("This scene goes on too long to solve exactly. Sample it instead.")

    return add_up
