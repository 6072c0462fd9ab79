"""How a whole scene ends when tactics play it: exactly where that fits, and else by sampling."""

from collections import defaultdict, deque
from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from motorpool.analysis.batches import cores, tallies
from motorpool.analysis.chain import STALEMATE, UNFINISHED, Chain, Limits, TooLargeError
from motorpool.analysis.figures import Chance, estimated, exactly, house_rules
from motorpool.analysis.simulate import Tally, simulate
from motorpool.analysis.sizing import is_hopeless
from motorpool.engine import registry
from motorpool.engine.ruleset import Rule
from motorpool.engine.sheets import AnyScene
from motorpool.errors import InputError

QUICK = Limits(states=10_000, paths=40_000)
"""How far the exact solver goes when sampling would do as well."""
UTMOST = Limits(states=200_000, paths=2_000_000)
MARGIN = 0.01
"""With no number of runs given, sampling stops once every ending is known to within this."""
STRIDE = 250
"""That is checked after every so many runs, so that a seed gives one answer however they are
shared out."""
ENOUGH = 9_750
"""Runs that reach the margin whatever the odds."""
MAX_RUNS = 10**9


class Forecast(Struct, frozen=True, kw_only=True):
    title: str
    method: Literal["exact", "sampled"]
    seed: int
    runs: int
    """0 when exact."""
    planned: int
    """The most runs that will be played."""
    done: bool
    """False while it is still sharpening."""
    actions: int
    """Commands resolved to get this answer."""
    states: int
    """0 when sampled."""
    endings: dict[str, Chance]
    """The likeliest first. They sum to 1."""
    lengths: dict[int, float]
    """The chance of ending in each round. Stalemates and unfinished runs have no length."""
    median_rounds: int | None
    mean_rounds: float | None
    """Both are among the games that end within the round cap."""
    over_by_round_2: Chance
    wrecked: dict[str, Chance]
    """For each vehicle, the chance that it is out when the scene ends."""
    down: dict[str, Chance]
    """The same for each person."""
    tactics: dict[str, str]
    """Each vehicle's, and each person's who does not simply follow their vehicle's."""
    house: tuple[Rule, ...]
    """Our own defaults that the answer rests on."""
    caveat: str
    typical_run: int
    """A run with the likeliest ending and a middling length, for `replay`."""

    def chance(self, ending: str) -> Chance:
        """The chance of an ending, even of one that never came up."""
        return self.endings.get(ending) or (estimated(0, self.runs) if self.runs else exactly(0))


def forecast(
    scene: AnyScene,
    *,
    exact: bool | None = None,
    runs: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Forecast:
    """How the scene ends. By default it is exact if that is quick, else sampled to ±1 point.

    `exact=True` insists, and raises TooLargeError past the solver's limits. `runs` or
    `exact=False` samples. Runs are played in this process, unless `workers` asks for several or
    an `executor` is given; the answer for a seed is the same either way.
    """
    steps = forecasts(scene, exact=exact, runs=runs, seed=seed, workers=workers, executor=executor)
    return deque(steps, maxlen=1)[0]


def forecasts(
    scene: AnyScene,
    *,
    exact: bool | None = None,
    runs: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Generator[Forecast, None, None]:
    """Ever sharper forecasts, a few each second; the last is `forecast`'s. Closing it stops."""
    _check(scene, exact, runs, workers)
    if exact or (exact is None and runs is None):
        try:
            yield solved(scene, UTMOST if exact else QUICK, seed)
            return
        except TooLargeError:
            if exact:
                raise
    planned, total = runs or ENOUGH, Tally()
    workers = workers or (cores() if executor else 1)
    with closing(tallies(scene, seed, planned, runs or STRIDE, workers, executor)) as batches:
        for tally in batches:
            total.add(tally)
            done = total.runs == planned or (not runs and _is_sharp(total))
            yield sampled(scene, total, seed, planned, done)
            if done:
                return


def _check(scene: AnyScene, exact: bool | None, runs: int | None, workers: int | None) -> None:
    if exact and runs is not None:
        raise InputError("An exact answer takes no number of runs. Ask for one or the other.")
    if runs is not None and not 1 <= runs <= MAX_RUNS:
        raise InputError(f"The number of runs is from 1 to {MAX_RUNS:,}, not {runs:,}.")
    if workers is not None and workers < 1:
        raise InputError(f"The number of workers is at least 1, not {workers:,}.")
    if len(scene.sides) < 2:
        raise InputError(
            f"Everyone in this scene is on the side '{scene.sides[0]}', so there is nothing to "
            "forecast. Put a vehicle or person on another side."
        )


def _is_sharp(total: Tally) -> bool:
    if total.runs % STRIDE:
        return False
    chances = (estimated(count / total.runs, total.runs) for count in _by_name(total).values())
    return all(max(one.high - one.p, one.p - one.low) <= MARGIN for one in chances)


def _by_name(tally: Tally) -> dict[str, int]:
    counts: dict[str, int] = defaultdict(int)
    for (name, _), count in tally.ends.items():
        counts[name] += count
    return counts


def sampled(scene: AnyScene, tally: Tally, seed: int, planned: int, done: bool) -> Forecast:
    runs = tally.runs
    lengths: dict[int, int] = defaultdict(int)
    for (name, length), count in tally.ends.items():
        if name not in (STALEMATE, UNFINISHED):
            lengths[length] += count
    return _report(
        scene,
        endings={name: count / runs for name, count in _by_name(tally).items()},
        lengths={length: count / runs for length, count in sorted(lengths.items())},
        out={name: count / runs for name, count in tally.out.items()},
        cited=tally.cited,
        examples=tally.first,
        seed=seed,
        runs=runs,
        planned=planned,
        done=done,
        actions=tally.actions,
    )


def solved(scene: AnyScene, limits: Limits, seed: int) -> Forecast:
    """Raises TooLargeError if the scene passes the limits, or plainly will."""
    if is_hopeless(scene, limits):
        raise limits.passed()
    chain = Chain(registry.ruleset(scene.ruleset).new_game(scene), started=False)
    deque(chain.grow(limits), maxlen=0)
    from motorpool.analysis.solve import solve

    solution = solve(chain)
    endings: dict[str, float] = defaultdict(float)
    out: dict[str, float] = defaultdict(float)
    for end, p in solution.ends.items():
        endings[end.name] += p
        for name in end.out:
            out[name] += p
    return _report(
        scene,
        endings=endings,
        lengths={length: p for length, p in enumerate(solution.lengths, 1) if p > 0},
        out=out,
        cited=chain.referee.cited,
        examples=simulate(scene, seed, range(1, 13)).first,
        seed=seed,
        actions=chain.paths,
        states=len(chain.keys),
    )


def _report(
    scene: AnyScene,
    *,
    endings: Mapping[str, float],
    lengths: dict[int, float],
    out: Mapping[str, float],
    cited: Iterable[str],
    examples: Mapping[tuple[str, int], int],
    seed: int,
    actions: int,
    runs: int = 0,
    planned: int = 0,
    done: bool = True,
    states: int = 0,
) -> Forecast:
    def chance(p: float) -> Chance:
        return estimated(p, runs) if runs else exactly(p)

    rules = registry.ruleset(scene.ruleset)
    ranked = sorted(endings, key=lambda name: (-endings[name], name))
    ended, median = sum(lengths.values()), _median(lengths)
    typical = min(examples, key=lambda e: (e[0] != ranked[0], abs(e[1] - (median or 0)), e))
    house = house_rules(rules, cited)
    followers = {one.name for one in scene.people if one.aboard and not one.tactic}
    return Forecast(
        title=scene.title,
        method="sampled" if runs else "exact",
        seed=seed,
        runs=runs,
        planned=planned,
        done=done,
        actions=actions,
        states=states,
        endings={name: chance(endings[name]) for name in ranked},
        lengths=lengths,
        median_rounds=median,
        mean_rounds=sum(n * p for n, p in lengths.items()) / ended if ended else None,
        over_by_round_2=chance(lengths.get(1, 0.0) + lengths.get(2, 0.0)),
        wrecked={name: chance(out.get(name, 0.0)) for name in scene.vehicle},
        down={name: chance(out.get(name, 0.0)) for name in scene.person},
        tactics={
            name: tactic or rules.default_tactic
            for name, tactic in scene.tactic.items()
            if name not in followers
        },
        house=house,
        caveat=rules.caveat if house else "",
        typical_run=examples[typical],
    )


def _median(lengths: Mapping[int, float]) -> int | None:
    half = sum(lengths.values()) / 2
    so_far = zip(lengths, accumulate(lengths.values()), strict=True)
    return next((length for length, p in so_far if p >= half), None)
