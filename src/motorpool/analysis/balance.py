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
from motorpool.engine.paths import lookup
from motorpool.engine.roster import NUMBERED
from motorpool.engine.scenes import Opener, build_scene, no_files, sheet_reader
from motorpool.engine.sheets import AnyScene, Piece
from motorpool.errors import InputError
from motorpool.text import fold

NEAR_ENOUGH = 0.02
CLOSE = 0.05
"""A change that comes so near is not passed over for one that the players would feel more."""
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

    It tries the whole numbers of the scene and its sheets, or only `paths`, and leaves house
    rules alone unless they are named. The start and the opposition come first, then the party's
    vehicles, then its people, each only if nothing before came close. Scenes that are not small
    are judged on `runs` runs.
    """
    if not 0 <= chance <= 1:
        raise InputError(f"A chance is from 0% to 100%, not {100 * chance:g}%.")
    scene = build_scene(data, opener).scene
    with shared_pool(workers, executor) as pool:
        search = _Search(data, opener, runs, seed, workers, pool)
        base = search.judge(scene)
        ending = ending_called(ending, scene, base.endings)
        known = numbers(data, scene, opener)
        chosen = {path: _number_at(path, data, known) for path in paths}

        def gap(seen: Forecast) -> float:
            return seen.chance(ending).p - chance

        best = abs(gap(base))
        start = best
        for fields in [chosen] if chosen else _by_preference(data, scene, opener):
            # To displace a more natural change, one must be nearer by more than luck.
            bar = best - (NEAR_ENOUGH if best < start else 0)
            for path, value, seen in search.tries(scene, fields, gap(base), gap, bool(paths)):
                if abs(gap(seen)) < bar - 1e-9:
                    best = bar = abs(gap(seen))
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
            if best <= CLOSE and best < start:
                return


def party(scene: AnyScene) -> list[str]:
    """The names of the players' pieces."""
    return [name for name, one in scene.piece.items() if one.side == scene.players]


def _by_preference(data: Any, scene: AnyScene, opener: Opener) -> list[dict[str, int]]:
    """The numbers that are the GM's to set, then the party's vehicles', then its people's."""
    starts, ours = registry.ruleset(scene.ruleset).start_keys, set(party(scene))
    gap = {p: n for p, n in _numbers_in(scene, "", {}) if not p.startswith("settings.")}
    theirs, vehicles, people = dict[str, int](), dict[str, int](), dict[str, int]()
    for prefix, sheet, found in _sheet_numbers(data, scene, opener):
        owner = people if sheet.name in scene.person else vehicles
        for path, number in found.items():
            group = gap if path in starts else owner if sheet.name in ours else theirs
            group[f"{prefix}.{path}"] = number
    return [gap | theirs, vehicles, people]


def ending_called(typed: str, scene: AnyScene, seen: Iterable[str]) -> str:
    """The ending that was meant, among those seen and those that any scene might have."""
    usual = ["caught", "escaped", STALEMATE, UNFINISHED, *(f"{s} wins" for s in scene.sides)]
    return find_name(typed, dict.fromkeys([*seen, *usual]), "ending")


def numbers(data: Any, scene: AnyScene, opener: Opener = no_files) -> dict[str, int]:
    """Each whole number that a scene file gives or leaves to its default, by path."""
    sheets = _sheet_numbers(data, scene, opener)
    found = {f"{prefix}.{path}": n for prefix, _, some in sheets for path, n in some.items()}
    return found | dict(_numbers_in(scene, "", {}))


def _sheet_numbers(
    data: Any, scene: AnyScene, opener: Opener
) -> Iterator[tuple[str, Piece, dict[str, int]]]:
    """Each entry's path, the first piece that it makes, and that piece's numbers."""
    rules = registry.ruleset(scene.ruleset)
    names, read = {name: name for name in entries(data)}, sheet_reader(rules, opener)
    for kind, key in (("vehicle", "vehicles"), ("person", "people")):
        given = lookup(data, key)
        for i, entry in enumerate(given if isinstance(given, list) else (), 1):
            if isinstance(entry, dict) and not lookup(entry, "name") and lookup(entry, "from"):
                source = read(str(lookup(entry, "from")), kind)
                names[f"{key}.{i}"] = str(lookup(source.fields, "name"))
    for prefix, name in names.items():
        copies = (
            s for n, s in scene.piece.items() if (m := NUMBERED.fullmatch(n)) and m[1] == name
        )
        if sheet := scene.piece.get(name) or next(copies, None):
            facts = rules.sheet_facts(sheet)
            worked = {fold(f.label): int(m[0]) for f in facts if (m := _WHOLE.match(f.value))}
            yield prefix, sheet, dict(_numbers_in(sheet, "", worked))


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
