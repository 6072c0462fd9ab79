"""Finds a change of one number that gives a scene the odds that the GM wants."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

from msgspec import Struct

from motorpool.analysis.batches import shared_pool
from motorpool.analysis.chain import STALEMATE, UNFINISHED, Limits, TooLargeError
from motorpool.analysis.figures import Chance
from motorpool.analysis.forecast import Forecast, forecast, solved
from motorpool.analysis.simulate import simulate
from motorpool.analysis.variants import Steps, entries, steps_of, variant
from motorpool.engine import registry
from motorpool.engine.convert import fields_of, find_name
from motorpool.engine.roster import NUMBERED
from motorpool.engine.scenes import Opener, build_scene, no_files
from motorpool.engine.sheets import AnyScene
from motorpool.errors import InputError
from motorpool.text import fold

NEAR_ENOUGH = 0.02
SEARCH_RUNS = 400
PROBE_RUNS = 12
"""If so many runs go just as before, a field is taken to have no bearing on the scene."""
FIELDS_SEARCHED = 6
_WHOLE = re.compile(r"[-+]?[0-9]+(?= |$)")
_SMALL = Limits(states=500, paths=3_000)

Gap = Callable[[Forecast], float]
"""How far a forecast is above the chance wanted."""


class Proposal(Struct, frozen=True, kw_only=True):
    """One change. `variants.changed(data, {path: new})` applies it."""

    path: str
    steps: Steps
    """The same place, as keys into the file's data; a list's entries count from 1."""
    old: int
    new: int
    ending: str
    chance: Chance
    """Of that ending, after the change."""
    forecast: Forecast

    def __str__(self) -> str:
        return f"Change {self.path} from {self.old} to {self.new}: {self.ending}, {self.chance}."


def propose(data: Any, ending: str, chance: float, **options: Any) -> Proposal | None:
    """The best of `proposals`, or None if no one change comes nearer than the scene as it is."""
    found = list(proposals(data, ending, chance, **options))
    return found[-1] if found else None


def proposals(
    data: Any,
    ending: str,
    chance: float,
    *,
    opener: Opener = no_files,
    paths: Sequence[str] = (),
    runs: int = SEARCH_RUNS,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Generator[Proposal, None, None]:
    """Changes that bring an ending ever nearer to a chance from 0 to 1. Closing it stops.

    It tries every whole number of the scene and its sheets, or only `paths`, and leaves house
    rules alone unless they are named. Scenes that are not small are judged on `runs` runs.
    """
    if not 0 <= chance <= 1:
        raise InputError(f"A chance is from 0% to 100%, not {100 * chance:g}%.")
    scene = build_scene(data, opener).scene
    with shared_pool(workers, executor) as pool:
        search = _Search(data, opener, runs, seed, workers, pool)
        base = search.judge(scene)
        ending = ending_called(ending, scene, base.endings)
        known = numbers(data, scene)
        chosen = {path: _number_at(path, data, known) for path in paths}
        fields = chosen or {p: n for p, n in known.items() if not p.startswith("settings.")}

        def gap(seen: Forecast) -> float:
            return seen.chance(ending).p - chance

        best = abs(gap(base))
        for path, value, seen in search.tries(scene, fields, gap(base), gap, bool(paths)):
            if abs(gap(seen)) < best - 1e-9:
                best = abs(gap(seen))
                yield Proposal(
                    path=path,
                    steps=steps_of(data, path),
                    old=fields[path],
                    new=value,
                    ending=ending,
                    chance=seen.chance(ending),
                    forecast=seen,
                )
            if best <= NEAR_ENOUGH and not paths:
                return


def ending_called(typed: str, scene: AnyScene, seen: Iterable[str]) -> str:
    """The ending that was meant, among those seen and those that any scene might have."""
    usual = ["caught", "escaped", STALEMATE, UNFINISHED, *(f"{s} wins" for s in scene.sides)]
    return find_name(typed, dict.fromkeys([*seen, *usual]), "ending")


def numbers(data: Any, scene: AnyScene) -> dict[str, int]:
    """Each whole number that a scene file gives or leaves to its default, by path."""
    found: dict[str, int] = {}
    for name in entries(data):
        copies = (
            s for n, s in scene.piece.items() if (m := NUMBERED.fullmatch(n)) and m[1] == name
        )
        if sheet := scene.piece.get(name) or next(copies, None):
            facts = registry.ruleset(scene.ruleset).sheet_facts(sheet)
            worked = {fold(f.label): int(m[0]) for f in facts if (m := _WHOLE.match(f.value))}
            found |= dict(_numbers_in(sheet, f"{name}.", worked))
    return found | dict(_numbers_in(scene, "", {}))


def _numbers_in(model: Struct, prefix: str, worked: dict[str, int]) -> Iterator[tuple[str, int]]:
    """A number that is left blank starts from the value that the game `worked` out for it."""
    for field in fields_of(type(model)).values():
        value = getattr(model, field.name)
        if isinstance(value, Struct):
            yield from _numbers_in(value, f"{prefix}{field.name}.", worked)
        elif type(value) is int:
            yield prefix + field.name, value
        elif value is None and field.name in worked:
            yield prefix + field.name, worked[field.name]


def _number_at(path: str, data: Any, known: dict[str, int]) -> int:
    wanted = [fold(step) for step in steps_of(data, path)]
    for other, value in known.items():
        if [fold(step) for step in steps_of(data, other)] == wanted:
            return value
    raise InputError(f"'{path}' holds no whole number to start from. List its values: {path}=A,B,C")


class _Search:
    def __init__(
        self,
        data: Any,
        opener: Opener,
        runs: int,
        seed: int,
        workers: int | None,
        pool: Executor | None,
    ) -> None:
        self.data, self.opener, self.runs, self.seed = data, opener, runs, seed
        self.workers, self.pool = workers, pool
        self.is_small = True

    def judge(self, scene: AnyScene) -> Forecast:
        if self.is_small and len(scene.sides) > 1:
            with suppress(TooLargeError):
                return solved(scene, _SMALL, self.seed)
            self.is_small = False
        pool = self.pool
        return forecast(scene, runs=self.runs, seed=self.seed, workers=self.workers, executor=pool)

    def scene_with(self, path: str, value: int) -> AnyScene | None:
        """None if the game does not allow that value."""
        try:
            return variant(self.data, {path: value}, self.opener)
        except InputError:
            return None

    def tries(
        self, scene: AnyScene, fields: dict[str, int], start: float, gap: Gap, every: bool
    ) -> Iterator[tuple[str, int, Forecast]]:
        """A step up or down in each field that matters; then further along the most helpful."""
        if abs(start) <= NEAR_ENOUGH and not every:
            return
        usual = self._fingerprint(scene)
        leads = []
        for path, old in fields.items():
            size = max(1, round(abs(old) / 5))
            for step in (size, -size):
                other = self.scene_with(path, old + step)
                if other is None or not (every or self._fingerprint(other) != usual):
                    continue
                yield path, old + step, (seen := self.judge(other))
                progress = (start - gap(seen)) * (1 if start > 0 else -1)
                if progress >= 0:
                    leads.append((progress, path, step, gap(seen)))
                if progress > 0:
                    break
        for _, path, step, left in sorted(leads, key=lambda lead: -lead[0])[:FIELDS_SEARCHED]:
            yield from self._along(path, fields[path], step, start * left <= 0, start, gap)

    def _along(
        self, path: str, old: int, step: int, passed: bool, start: float, gap: Gap
    ) -> Iterator[tuple[str, int, Forecast]]:
        """Double the change until it goes too far, then halve the difference."""
        short, far = (0, step) if passed else (step, None)
        while abs(short) < 32 * abs(step) if far is None else abs(far - short) > 1:
            change = 2 * short if far is None else (short + far) // 2
            other = self.scene_with(path, old + change)
            if other is not None:
                yield path, old + change, (seen := self.judge(other))
            if other is None or gap(seen) * start <= 0:
                far = change
            else:
                short = change

    def _fingerprint(self, scene: AnyScene) -> object:
        tally = simulate(scene, self.seed, range(1, PROBE_RUNS + 1))
        return tally.ends, tally.first, tally.actions, tally.out
