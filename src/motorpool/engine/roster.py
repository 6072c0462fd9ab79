"""Turns a file's entries into a flat roster: `from`, `count`, `pilot` and `crew`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from motorpool.engine.convert import Path, convert, fields_of, find_name, full_key, unknown_key
from motorpool.engine.fields import about
from motorpool.engine.ruleset import AnyRuleset
from motorpool.engine.sheets import GM, AnyScene, Imported
from motorpool.errors import FieldError, InputError, suggest
from motorpool.text import fold

MAX_COUNT = 500
MAX_PIECES = 1000
PILOT_KEYS = ("pilot", "driver", "rider")
CREW_KEYS = ("crew", "passengers", "gunner", "gunners")
NOBODY = frozenset(("none", "nobody", "no_one"))
NUMBERED = re.compile(r"(.*) (\d{1,6})")

SheetReader = Callable[[str, str], Imported]
"""Given what `from:` says and the kind of piece wanted, the sheet that it names."""


class Copies(Struct):
    count: Annotated[int, about("How many copies", ge=1, le=MAX_COUNT)] = 1


@dataclass
class _Entry:
    sheet: Any
    path: Path
    count: int
    crew: list["_Entry"] = field(default_factory=list)


class Roster:
    """Collects entries, then gives each copy its name, side and seat."""

    def __init__(self, rules: AnyRuleset, read: SheetReader, taken: Iterable[str] = ()) -> None:
        self.rules = rules
        self.read = read
        self.warnings: list[str] = []
        self.origins: dict[str, Path] = {}
        """Where in the file each name came from."""
        self._entries: list[tuple[str, _Entry]] = []
        self._taken = {fold(name) for name in taken}
        self._numbers: Counter[str] = Counter()
        self._copied: set[str] = set()
        self._read_so_far = 0

    def add(self, kind: str, data: Any, path: Path) -> None:
        """`data` is one entry or a list of them."""
        self._entries += [(kind, entry) for entry in self._read_all(kind, data, path)]

    def first(self) -> Any:
        """The first entry's own sheet."""
        return self._entries[0][1].sheet

    def build(self) -> tuple[list[Any], list[Any]]:
        """Vehicles and people. Hidden copies take the last numbers, so that they leave no gap."""
        entries = [entry for _, entry in self._entries]
        total = sum(e.count * (1 + sum(one.count for one in e.crew)) for e in entries)
        _check_room(total + len(self._taken))
        everyone = [one for entry in entries for one in (entry, *entry.crew)]
        self._copied = {fold(e.sheet.name) for e in everyone if e.count > 1}
        self._copied |= {fold(one.sheet.name) for e in entries if e.count > 1 for one in e.crew}
        vehicles, people = list[Any](), list[Any]()
        for sheet in self._copies(entries):
            (vehicles if isinstance(sheet, self.rules.vehicle_type) else people).append(sheet)
        return vehicles, people

    def _copies(self, entries: list[_Entry]) -> Iterator[Any]:
        copies: list[tuple[_Entry, int | None]] = []
        for entry in (one for one in entries for _ in range(one.count)):
            place = len(copies)
            copies += [(entry, None), *((e, place) for e in entry.crew for _ in range(e.count))]
        in_hiding = {fold(entry.sheet.name) for entry in entries if entry.sheet.hidden}

        def is_hidden(i: int) -> bool:
            entry, owner = copies[i]
            boards = fold(getattr(entry.sheet, "aboard", "")) in in_hiding
            return entry.sheet.hidden or (boards if owner is None else is_hidden(owner))

        names = {i: self._name(copies[i][0]) for i in sorted(range(len(copies)), key=is_hidden)}
        for i, (entry, owner) in enumerate(copies):
            sheet = entry.sheet
            if owner is None:
                side = sheet.side or ("" if getattr(sheet, "aboard", "") else sheet.name)
                yield replace(sheet, name=names[i], side=side)
            else:
                yield replace(sheet, name=names[i], aboard=names[owner])

    def _name(self, entry: _Entry) -> str:
        name = base = str(entry.sheet.name)
        if fold(base) in self._copied:
            while name == base or fold(name) in self._taken:
                self._numbers[fold(base)] += 1
                name = f"{base} {self._numbers[fold(base)]}"
        if fold(name) in self._taken:
            reason = f"two pieces are called '{name}'. Rename one, or use count."
            raise FieldError((*entry.path, "name"), reason)
        self._taken.add(fold(name))
        self.origins[name] = entry.path
        return name

    def _read_all(self, kind: str, data: Any, path: Path) -> list[_Entry]:
        if isinstance(data, list | tuple):
            return [self._read(kind, item, (*path, i)) for i, item in enumerate(data)]
        nobody = data is None or (isinstance(data, str) and fold(data) in NOBODY)
        return [] if nobody else [self._read(kind, data, path)]

    def _read(self, kind: str, data: Any, path: Path) -> _Entry:
        self._read_so_far += 1
        _check_room(self._read_so_far)
        if isinstance(data, str):
            _check_one_name(data, path)
        model = self.rules.vehicle_type if kind == "vehicle" else self.rules.person_type
        fields = self._with_source(kind, {"name": data} if isinstance(data, str) else data, path)
        count, crew = 1, list[_Entry]()
        for key, value in list(fields.items()):
            word, here = fold(full_key(model, key)), (*path, key)
            listed = isinstance(value, list | dict) or word not in fields_of(model)
            if word == "count":
                count = convert({key: fields.pop(key)}, Copies, path=path).count
            elif kind == "vehicle" and word in (*PILOT_KEYS, *CREW_KEYS) and listed:
                if isinstance(value, str) and value.isdigit():
                    raise FieldError(
                        here, "expected people, such as [Ana, {name: Hand, count: 3}]."
                    )
                seated = self._read_all("person", fields.pop(key), here)
                if word in PILOT_KEYS:
                    for one in seated:
                        one.sheet = replace(one.sheet, pilots=True)
                crew = seated + crew if word in PILOT_KEYS else crew + seated
            elif word not in fields_of(model):
                nested = ("pilot", "crew") if kind == "vehicle" else ()
                known = [*fields_of(model), "from", "count", *nested]
                raise FieldError(here, unknown_key(full_key(model, key).partition(".")[0], known))
        sheet = convert(fields, model, path=path)
        self.warnings += [f"{sheet.name}: {warning}" for warning in sheet.warnings()]
        return _Entry(sheet, path, count, crew)

    def _with_source(self, kind: str, data: Any, path: Path) -> dict[str, Any]:
        """The entry's keys, over those of the file that it is `from`."""
        if not isinstance(data, dict):
            raise FieldError(path, f"expected a {kind}'s keys and values.")
        key = next((key for key in data if fold(key) == "from"), None)
        if key is None:
            return dict(data)
        try:
            source = self.read(str(data[key]), kind)
        except InputError as error:
            raise FieldError((*path, key), str(error)) from None
        self.warnings += [f"{data[key]}: {warning}" for warning in source.warnings]
        own = {name: value for name, value in data.items() if name != key}
        model = self.rules.vehicle_type if kind == "vehicle" else self.rules.person_type
        under, over = ({full_key(model, k): v for k, v in d.items()} for d in (source.fields, own))
        return _overlaid(under, over)


def _check_room(pieces: int) -> None:
    if pieces > MAX_PIECES:
        raise FieldError((), f"A scene holds at most {MAX_PIECES:,} vehicles and people.")


def _check_one_name(text: str, path: Path) -> None:
    """A bare name must not be a list or a key whose punctuation went astray."""
    alone = path and isinstance(path[-1], str) and fold(path[-1]) not in PILOT_KEYS
    if re.search("[，、,;]" if alone else "[，、]", text):
        several, one = "[Ana, Bo]", '{name: "Ana, the Bold"}'
        raise FieldError(path, f"'{text[:60]}' may be several: write {several}, or {one} for one.")
    if fold(text).startswith("name:"):
        raise FieldError(path, unknown_key(text, ()))


def _overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    below = {fold(key): value for key, value in under.items()}
    merged = {key: value for key, value in under.items() if fold(key) not in map(fold, over)}
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(below.get(fold(key)), dict)
        merged[key] = _overlaid(below[fold(key)], value) if both else value
    return merged


def tidy(rules: AnyRuleset, scene: AnyScene) -> AnyScene:
    """The scene with each side, seat and tactic filled in and spelt one way. A fault is a
    FieldError whose path starts with the piece's name."""
    sides: dict[str, str] = {}
    names = {GM, ""}
    pilots: dict[str, str] = {}
    done: dict[str, Any] = {}
    for sheet in (*scene.vehicles, *scene.people):
        key, changes = "name", dict[str, str]()
        try:
            if fold(sheet.name) in names or "\n" in sheet.name or "\t" in sheet.name:
                raise InputError(f"'{sheet.name}' is taken, or is not one plain line of text.")
            names.add(fold(sheet.name))
            side = sheet.side or sheet.name
            if getattr(sheet, key := "aboard", ""):
                vehicle = changes[key] = find_name(sheet.aboard, scene.vehicle, "vehicle")
                side = sheet.side or done[vehicle].side
                if sheet.pilots and pilots.setdefault(vehicle, sheet.name) != sheet.name:
                    raise InputError(f"{pilots[vehicle]} already pilots {vehicle}.")
            changes["side"] = sides.setdefault(fold(side), side)
            if getattr(sheet, key := "tactic"):
                changes[key] = find_name(sheet.tactic, rules.tactics, "tactic")
        except InputError as error:
            raise FieldError((sheet.name, key), str(error)) from None
        done[sheet.name] = replace(sheet, **changes)
    if scene.party and fold(scene.party) not in sides:
        raise FieldError(("party",), f"nobody is on it.{suggest(scene.party, sides.values())}")
    return replace(
        scene,
        vehicles=tuple(done[sheet.name] for sheet in scene.vehicles),
        people=tuple(done[sheet.name] for sheet in scene.people),
        party=sides.get(fold(scene.party), ""),
    )
