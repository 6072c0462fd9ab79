"""What the garage holds: the GM's sheets and scenes, beside each game's stock."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec
from msgspec import Struct

from motorpool.engine import registry
from motorpool.engine.convert import fields_of
from motorpool.engine.roster import PILOT_KEYS
from motorpool.engine.ruleset import AnyRuleset
from motorpool.engine.scenes import Sheet, read_sheet
from motorpool.engine.sheets import Imported
from motorpool.errors import InputError, MotorpoolError
from motorpool.text import fold
from motorpool.web.prep.outline import data_of
from motorpool.web.prep.shelf import Shelf
from motorpool.web.prep.yamltext import at, dumped, listed

SCENES = "scenes"
FOLDERS = {"vehicle": "vehicles", "person": "people"}
"""Each kind's folder in the garage, which is also its key in a scene."""
STOCK = "stock:"
_INDEX = ".index"
_SUMMARY_FACTS = 5
_TO_CHECK = "# To check: "
_DOUBT = re.compile(rf"^{_TO_CHECK}([^\r\n]*)\r?\n", re.MULTILINE)


class Item(Struct, frozen=True, array_like=True):
    """One line of a listing."""

    file: str
    """Its name on the shelf, or `stock:GAME/NAME`."""
    game: str
    kind: str
    """`vehicle`, `person` or `scene`; blank if the file cannot be read."""
    name: str
    summary: str = ""
    crew: tuple[str, ...] = ()
    problem: str = ""
    words: str = ""
    """What a search looks in."""

    @property
    def stock(self) -> bool:
        return self.file.startswith(STOCK)


_Index = dict[str, tuple[int, int, Item]]


def model_of(rules: AnyRuleset, kind: str) -> type:
    return rules.vehicle_type if kind == "vehicle" else rules.person_type


def seat_keys(rules: AnyRuleset, vehicle: Any) -> list[str]:
    """The keys of a vehicle's entry that hold people, the pilot's first."""
    counts = fields_of(rules.vehicle_type)
    return [
        key
        for key in (*PILOT_KEYS, "crew", "passengers")
        if (held := at(vehicle, (key,))) and (key not in counts or isinstance(held, list | dict))
    ]


def seated(rules: AnyRuleset, vehicle: Any) -> list[Any]:
    """The entries of those aboard a vehicle, the pilot's first."""
    return [one for key in seat_keys(rules, vehicle) for one in listed(at(vehicle, (key,)))]


def sheet_text(rules: AnyRuleset, kind: str, fields: dict[str, Any]) -> str:
    return dumped({"ruleset": rules.id, "kind": kind, **msgspec.to_builtins(fields)})


def doubts_in(text: str) -> tuple[list[str], str]:
    """What a sheet's import was unsure of, and its text without those lines."""
    return _DOUBT.findall(text), _DOUBT.sub("", text)


class Garage:
    def __init__(self, shelf: Shelf | None = None) -> None:
        self.shelf = shelf or Shelf()

    def own(self, *, patient: bool = True) -> list[Item]:
        """The GM's files, by name. Only those that have changed since last time are read, and
        unless `patient` those are left out."""
        old, new = self._index(), _Index()
        for file, stat in self.shelf.files():
            known, stamp = old.get(file), (stat.st_mtime_ns, stat.st_size)
            fresh = known and known[:2] == stamp and not known[2].problem
            if fresh or patient:
                new[file] = known if known and fresh else (*stamp, self.describe(file))
        if patient and new != old:
            self._keep_index(new)
        return sorted((item for *_, item in new.values()), key=lambda one: one.name.casefold())

    def unread(self) -> list[str]:
        """The files that are new or changed since they were last listed."""
        known = {file: stamp for file, (*stamp, _) in self._index().items()}
        files = self.shelf.files()
        return sorted(f for f, stat in files if known.get(f) != [stat.st_mtime_ns, stat.st_size])

    def learn(self, read: _Index) -> None:
        """Add what `described` gave to the index."""
        self._keep_index(self._index() | read)

    def _index(self) -> _Index:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.msgpack.decode(self.shelf.locate(_INDEX).read_bytes(), type=_Index)
        return {}

    def _keep_index(self, index: _Index) -> None:
        with suppress(MotorpoolError, UnicodeError):  # The index only saves time.
            self.shelf.write_own(_INDEX, msgspec.msgpack.encode(index))

    def sheets(self, game: str = "", *, patient: bool = True) -> list[Item]:
        """The GM's vehicles and people, then the stock."""
        games = [game] if game else [rules.id for rules in every_game()]
        own = [
            one
            for one in self.own(patient=patient)
            if one.kind != "scene" and game in ("", one.game)
        ]
        return own + [item for one in games for item in stock(one)]

    def text(self, file: str) -> str:
        if not file.startswith(STOCK):
            return self.shelf.read(file)
        game, _, name = file.removeprefix(STOCK).partition("/")
        if not (found := registry.ruleset(game).bundled("stock").get(name)):
            raise InputError(f"There is no stock sheet called '{name}'.")
        return found.read_text(encoding="utf-8")

    def sheet(self, file: str) -> Sheet:
        return read_filed(self.text(file), file)

    def keep(self, rules: AnyRuleset, source: Imported, file: str = "") -> str:
        """Write a sheet, to a new file unless one is given, and give the file's name. What its
        import was unsure of stays on top, as comments."""
        file = file or self.free_name(rules, source.kind, str(at(source.fields, ("name",))))
        printable = ("".join(c if c.isprintable() else " " for c in w) for w in source.warnings)
        doubts = "".join(f"{_TO_CHECK}{one}\n" for one in printable)
        self.shelf.write(file, doubts + sheet_text(rules, source.kind, source.fields))
        return file

    def free_name(self, rules: AnyRuleset, kind: str, name: str) -> str:
        return self.shelf.free_name(f"{rules.id}/{FOLDERS[kind]}", name)

    def describe(self, file: str) -> Item:
        try:
            text = self.shelf.read(file)
            return describe_scene(text, file) if is_scene(file) else _describe_sheet(text, file)
        except MotorpoolError as error:
            kind = "scene" if is_scene(file) else ""
            return Item(file, filed_as(file)[0], kind, file, problem=str(error), words=fold(file))


def described(root: Path, files: Iterable[str]) -> _Index:
    """Index entries for some files. Another process can make them."""
    garage, found = Garage(Shelf(root)), _Index()
    for file in files:
        with suppress(OSError):
            stat = (root / file).stat()
            found[file] = stat.st_mtime_ns, stat.st_size, garage.describe(file)
    return found


def every_game() -> list[AnyRuleset]:
    """Those with the most examples first, as on the first page."""
    return sorted(registry.rulesets(), key=lambda rules: -len(rules.bundled("scenes")))


def is_scene(file: str) -> bool:
    return file.startswith(f"{SCENES}/")


def read_filed(text: str, file: str) -> Sheet:
    """A sheet, which need not say its game or kind if its folder does."""
    game, kind = filed_as(file)
    name = f"{file}.yaml" if file.startswith(STOCK) else file
    return read_sheet(text, name, registry.ruleset(game) if game else None, kind)


def filed_as(file: str) -> tuple[str, str]:
    game, folder, *_ = *file.removeprefix(STOCK).split("/"), ""
    kind = next((kind for kind, known in FOLDERS.items() if known == folder), "")
    return (game, kind) if game in registry.ruleset_ids() else ("", "")


def search(items: Iterable[Item], query: str, game: str = "", kind: str = "") -> list[Item]:
    """Those that hold every word, the ones that have them in their name first."""
    words = fold(query).split("_")
    found = [
        item
        for item in items
        if game in ("", item.game)
        and kind in ("", item.kind)
        and all(word in item.words for word in words)
    ]
    return sorted(found, key=lambda item: not all(w in item.name.casefold() for w in words))


@cache
def stock(game: str) -> tuple[Item, ...]:
    files = registry.ruleset(game).bundled("stock").items()
    found = (_describe_sheet(f.read_text(encoding="utf-8"), f"{STOCK}{game}/{n}") for n, f in files)
    return tuple(sorted(found, key=lambda item: (item.kind != "vehicle", item.name)))


def _describe_sheet(text: str, file: str) -> Item:
    rules, sheet, source = read_filed(text, file)
    facts = [f"{fact.label} {fact.value}" for fact in rules.sheet_facts(sheet)]
    flag = ["To check"] * bool(_DOUBT.search(text))
    summary = " · ".join(flag + facts[:_SUMMARY_FACTS])
    aboard = seated(rules, source.fields) if source.kind == "vehicle" else []
    crew = tuple(str(at(one, ("name",))) for one in aboard)
    words = fold(
        " ".join([sheet.name, PurePosixPath(file).stem, *crew, *facts, *flag, sheet.notes])
    )
    return Item(file, rules.id, source.kind, sheet.name, summary, crew, words=words)


def describe_scene(text: str, file: str) -> Item:
    """A scene's line, from its text alone: one that is half made is still listed."""
    data = data_of(text, file)
    title = str(at(data, ("title",)) or file.rpartition("/")[2])
    entries = [one for key in FOLDERS.values() for one in listed(at(data, (key,)))]
    summary = ", ".join(map(entry_label, entries))
    game = fold(str(at(data, ("ruleset",))))
    return Item(file, game, "scene", title, summary, words=fold(f"{title} {summary}"))


def entry_label(entry: Any) -> str:
    """`3 × Bike`."""
    name, count = at(entry, ("name",)) or at(entry, ("from",)) or "Unnamed", at(entry, ("count",))
    return f"{count} × {name}" if count and str(count) != "1" else str(name)
