"""Reads scenes and single sheets from files, text and the bundled examples."""

from collections.abc import Callable, Iterator
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, NamedTuple

from motorpool.engine import registry
from motorpool.engine.convert import convert
from motorpool.engine.files import Document, read_text
from motorpool.engine.paths import lookup
from motorpool.engine.roster import Roster, SheetReader, tidy
from motorpool.engine.ruleset import AnyRuleset
from motorpool.engine.sheets import AnyScene, Imported, Piece
from motorpool.errors import FieldError, InputError, suggest
from motorpool.text import fold

Opener = Callable[[str], str]
"""Gives the text of the file that `from:` names. Whoever makes one decides what may be read."""


class Loaded(NamedTuple):
    scene: AnyScene
    warnings: list[str]


class Sheet(NamedTuple):
    rules: AnyRuleset
    sheet: Piece
    source: Imported


def beside(folder: Path) -> Opener:
    return lambda name: read_text(folder / name.replace("\\", "/"))


def no_files(name: str) -> str:
    raise InputError(f"Files such as '{name}' cannot be read here.")


def examples() -> dict[str, Traversable]:
    return {n: file for rules in registry.rulesets() for n, file in rules.bundled("scenes").items()}


def open_scene(name: str | Path) -> tuple[Document, Opener]:
    """A scene file or bundled example, parsed but not yet checked."""
    if Path(name).is_file():
        return Document(read_text(Path(name)), str(name)), beside(Path(name).parent)
    wanted = fold(str(name))
    # An example's name begins with its game's id, so only that game need be loaded.
    for game in filter(wanted.startswith, registry.ruleset_ids()):
        for known, file in registry.ruleset(game).bundled("scenes").items():
            if fold(known) == wanted:
                return Document(file.read_text(encoding="utf-8"), known), no_files
    hint = suggest(str(name), examples()) or " 'motorpool examples' lists them."
    raise InputError(f"There is no file or bundled scene called '{name}'.{hint}")


def load_scene(name: str | Path) -> Loaded:
    """Read a scene file, or a bundled example by name."""
    return scene_of(*open_scene(name))


def read_scene(text: str, name: str = "The scene", opener: Opener = no_files) -> Loaded:
    return scene_of(Document(text, name), opener)


def scene_of(document: Document, opener: Opener) -> Loaded:
    try:
        scene, warnings = build_scene(document.data, opener)
    except FieldError as error:
        raise document.error(error) from None
    return Loaded(scene, [*document.warnings, *warnings])


def build_scene(data: Any, opener: Opener = no_files) -> Loaded:
    """A scene from the plain data of a file. Every fault is a FieldError with a path into it."""
    if not isinstance(data, dict) or not lookup(data, "ruleset"):
        games = ", ".join(registry.ruleset_ids())
        raise FieldError((), f"a scene needs a line 'ruleset:' with one of {games}.")
    spelt = {fold(key): key for key in data}
    try:
        rules = registry.ruleset(str(data[spelt["ruleset"]]))
    except InputError as error:
        raise FieldError((spelt["ruleset"],), str(error)) from None
    roster = Roster(rules, sheet_reader(rules, opener))
    rest = {**data, spelt["ruleset"]: rules.id}
    for kind, key in (("vehicle", "vehicles"), ("person", "people")):
        if key in spelt:
            roster.add(kind, rest.pop(spelt[key]), (spelt[key],))
    try:
        vehicles, people = roster.build()
        if not vehicles and not people:
            raise InputError("the scene has no vehicles or people.")
        scene = convert(rest | {"vehicles": vehicles, "people": people}, rules.scene_type)
        scene = tidy(rules, scene)
        rules.set_up(scene)
    except FieldError as error:
        # A path that starts with a piece's name goes on from where that piece was written.
        origin = roster.origins.get(str(error.path[0])) if error.path else None
        raise FieldError(
            (*origin, *error.path[1:]) if origin else error.path, error.reason
        ) from None
    except InputError as error:
        raise FieldError((), str(error)) from None
    return Loaded(scene, list(dict.fromkeys(roster.warnings)))


def sheet_reader(rules: AnyRuleset, opener: Opener) -> SheetReader:
    known: dict[tuple[str, str], Imported] = {}

    def read(name: str, kind: str) -> Imported:
        if (name, kind) not in known:
            known[name, kind] = read_sheet(opener(name), name, rules, kind).source
        return known[name, kind]

    return read


def read_sheet(text: str, name: str, rules: AnyRuleset | None = None, kind: str = "") -> Sheet:
    """One vehicle or person in any supported form. A YAML sheet may say its `ruleset` and
    `kind` (vehicle or person), and must when its keys fit more than one."""
    is_yaml = name.lower().endswith((".yaml", ".yml"))
    if not is_yaml:
        for game in [rules] if rules else registry.rulesets():
            try:
                if source := game.import_sheet(text):
                    return _checked(game, source, kind)
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
    document = Document(text, name)
    if not isinstance(document.data, dict) or not (is_yaml or lookup(document.data, "name")):
        raise InputError(f"{name} is not a stat block, an exported actor or a YAML sheet.")
    fits, faults = list[Sheet](), list[tuple[int, FieldError]]()
    for game, source in _readings(document.data, rules, kind):
        try:
            fits.append(_checked(game, source._replace(warnings=(*document.warnings,)), kind))
        except FieldError as error:
            model = game.vehicle_type if source.kind == "vehicle" else game.person_type
            faults.append((len(set(map(fold, source.fields)) - {*model.__struct_fields__}), error))
    if len(fits) > 1:
        raise InputError(f"{name} fits more than one kind of sheet. Add 'ruleset:' and 'kind:'.")
    if not fits:
        raise document.error(min(faults, key=lambda fault: fault[0])[1])
    return fits[0]


def _readings(
    data: dict[str, Any], rules: AnyRuleset | None, kind: str
) -> Iterator[tuple[AnyRuleset, Imported]]:
    """Each game and kind that a YAML sheet could be for."""
    games = [rules] if rules else list(registry.rulesets())
    if said := lookup(data, "ruleset"):
        games = [registry.ruleset(str(said))]
        if rules and rules is not games[0]:
            raise InputError(f"The sheet is for {games[0].id}, not {rules.id}.")
    said = fold(str(lookup(data, "kind")))
    labels = ("ruleset", "kind") if said in ("vehicle", "person") else ("ruleset",)
    kinds = [said] if "kind" in labels else [kind] if kind else ["vehicle", "person"]
    fields = {key: value for key, value in data.items() if fold(key) not in labels}
    return ((game, Imported(one, fields)) for game in games for one in kinds)


def _checked(rules: AnyRuleset, source: Imported, kind: str) -> Sheet:
    if kind and source.kind != kind:
        raise InputError(f"It holds a {source.kind}, not a {kind}.")
    roster = Roster(rules, lambda name, _: Imported("", {}, (no_files(name),)))
    roster.add(source.kind, source.fields, ())
    return Sheet(rules, roster.first(), source)
