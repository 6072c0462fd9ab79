"""A file being edited. Every change is on disk as a draft before the page shows it."""

import re
from collections.abc import Callable
from functools import cached_property
from posixpath import dirname
from typing import Any, NamedTuple

from motorpool.engine import registry
from motorpool.engine.convert import Path
from motorpool.engine.files import MAX_YAML_CHARS
from motorpool.engine.roster import Roster, SheetReader
from motorpool.engine.ruleset import AnyRuleset
from motorpool.engine.scenes import build_scene, no_files, sheet_reader
from motorpool.engine.sheets import AnyScene
from motorpool.errors import FieldError, InputError, StaleError
from motorpool.text import fold
from motorpool.web.prep.garage import FOLDERS, filed_as, is_scene, read_filed
from motorpool.web.prep.outline import data_of
from motorpool.web.prep.shelf import DRAFTS, YAML, Shelf
from motorpool.web.prep.yamltext import Change, at, edited, listed

MAX_UNDO = 200


class Checked(NamedTuple):
    scene: AnyScene | None = None
    fault: FieldError | None = None
    warnings: tuple[str, ...] = ()


class Reading:
    """What one text of a file means."""

    def __init__(self, shelf: Shelf, file: str, text: str) -> None:
        self.shelf, self.file, self.text, self.opener = shelf, file, text, shelf.opener(file)
        self.data: dict[str, Any] = {}
        self.rules: AnyRuleset | None = None
        self.kind = "scene" if is_scene(file) else ""
        self.unreadable = ""
        """Why no form can show it."""
        try:
            self._read()
        except InputError as error:
            self.rules, self.unreadable = None, str(error)

    def _read(self) -> None:
        data = data_of(self.text, "The file")
        if not isinstance(data, dict):
            raise InputError("The file does not hold keys and values.")
        self.data = data
        game, kind = filed_as(self.file)
        game = at(data, ("ruleset",)) or game
        kind = self.kind or kind or str(at(data, ("kind",))).lower()
        if game and kind in ("scene", "vehicle", "person"):
            self.rules, self.kind = registry.ruleset(str(game)), kind
        elif self.kind:
            build_scene(data)  # Raises, with the games to choose from.
        else:
            self.rules, _, source = read_filed(self.text, self.file)
            self.kind = source.kind

    def with_changes(self, *changes: Change) -> "Reading":
        return Reading(self.shelf, self.file, self.text_with(*changes))

    def text_with(self, *changes: Change) -> str:
        if self.unreadable:
            raise InputError(self.unreadable)
        return edited(self.text, changes)

    @property
    def title(self) -> str:
        return str(at(self.data, ("title" if self.kind == "scene" else "name",)) or "Untitled")

    @cached_property
    def checked(self) -> Checked:
        try:
            if self.rules is None:
                raise InputError(self.unreadable)
            if self.kind == "scene":
                scene, warnings = build_scene(self.data, self.opener)
                return Checked(scene, None, tuple(warnings))
            return Checked(warnings=tuple(self.sheet((), self.kind).warnings()))
        except InputError as error:
            fault = error if isinstance(error, FieldError) else FieldError((), str(error))
            return Checked(fault=fault)

    @property
    def complaint(self) -> FieldError | None:
        """The fault, unless it is only that a new scene has no opposition yet."""
        fault = self.checked.fault
        pieces = sum(len(listed(at(self.data, (key,)))) for key in FOLDERS.values())
        just_begun = self.kind == "scene" and pieces < 2 and not self.unreadable
        return None if fault and just_begun and fault.path in ((), ("mode",)) else fault

    def sheet(self, path: Path, kind: str) -> Any:
        """The sheet of one entry, whatever is wrong elsewhere in the file."""
        entry = at(self.data, path)
        if not path:
            entry = {k: v for k, v in entry.items() if k.lower() not in ("ruleset", "kind")}
        roster = self._roster()
        roster.add(kind, entry, path)
        return roster.first()

    def inherited(self, path: Path, kind: str) -> dict[str, Any]:
        """The keys of the file that an entry is `from`."""
        source = at(self.data, (*path, "from"))
        try:
            return self._roster().read(str(source), kind).fields if source else {}
        except InputError:
            return {}

    def entry(self, path: Path, kind: str) -> Any:
        """An entry with the keys that it inherits, which its own replace whole."""
        own, under = at(self.data, path), self.inherited(path, kind)
        return {fold(key): v for keys in (under, own) for key, v in keys.items()} if under else own

    @cached_property
    def sides(self) -> list[str]:
        entries = (one for key in FOLDERS.values() for one in listed(at(self.data, (key,))))
        return list(dict.fromkeys(str(side) for one in entries if (side := at(one, ("side",)))))

    @cached_property
    def origins(self) -> dict[str, Path]:
        """Where each piece of a sound scene was written."""
        roster = self._roster()
        for kind, key in FOLDERS.items():
            roster.add(kind, at(self.data, (key,)), (key,))
        roster.build()
        return roster.origins

    def _roster(self) -> Roster:
        assert self.rules
        return Roster(self.rules, self._sheets)

    @cached_property
    def _sheets(self) -> SheetReader:
        assert self.rules
        return sheet_reader(self.rules, self.opener if self.kind == "scene" else no_files)


class Draft:
    def __init__(self, shelf: Shelf, file: str) -> None:
        if not file.lower().endswith(YAML) or re.search(r"(^|[/\\])\.", file):
            raise InputError(f"'{file}' is not a sheet or scene of the garage.")
        self.shelf, self.file = shelf, file
        self.now = Reading(shelf, file, self._on_disk())
        self.listeners: list[Callable[[], None]] = []
        self.undone: list[str] = []
        self.done: list[str] = []
        self._typing: Path | None = None

    @classmethod
    def new(cls, shelf: Shelf, folder: str, text: str) -> "Draft":
        """A draft with no file yet. It takes its name when it is first saved."""
        file = shelf.free_name(folder, "draft")
        shelf.keep_draft(file, _within_limit(text))
        return cls(shelf, file)

    @property
    def saved(self) -> bool:
        return not self.shelf.has(f"{DRAFTS}/{self.file}")

    @property
    def outdated(self) -> bool:
        """Whether something else has changed the file since the draft was last touched."""
        if self.saved or not self.shelf.has(self.file):
            return False
        file, draft = (self.shelf.locate(f"{p}/{self.file}").stat() for p in (".", DRAFTS))
        return file.st_mtime_ns > draft.st_mtime_ns

    def edit(self, *changes: Change, typing: Path | None = None) -> None:
        """Changes made while `typing` in one field are undone as one."""
        self.replace(self.now.text_with(*changes), typing)

    def replace(self, text: str, typing: Path | None = None) -> None:
        if text != self.now.text:
            before = self._catch_up()
            self._keep(_within_limit(text))
            if typing is None or typing != self._typing:
                self.done = [*self.done[-MAX_UNDO:], before]
            self.undone, self._typing = [], typing
            self._show(text)

    def undo(self) -> None:
        self._travel(self.done, self.undone)

    def redo(self) -> None:
        self._travel(self.undone, self.done)

    def save(self) -> None:
        self._catch_up()
        draft = self.file
        if not self.shelf.has(draft):
            self.file = self.shelf.free_name(dirname(draft), self.now.title)
        self.shelf.write(self.file, self.now.text)
        self.shelf.forget_draft(draft)
        self._show(self.now.text)

    def revert(self, text: str) -> None:
        """Go to another version. The unsaved work stays among the versions."""
        self._catch_up()
        if text != self.now.text:
            self.shelf.discard_draft(self.file)
            self._keep(self.now.text)
            self.replace(text)

    def _travel(self, source: list[str], target: list[str]) -> None:
        if source:
            before = self._catch_up()
            self._keep(source[-1])
            target.append(before)
            self._typing = None
            self._show(source.pop())

    def _catch_up(self) -> str:
        """The text, unless another tab or program has changed it: that work must not be lost."""
        gone = self.saved and not self.shelf.has(self.file)
        if not gone and (text := self._on_disk()) != self.now.text:
            self.done.append(self.now.text)
            self._typing = None
            self._show(text)
            raise StaleError("This was changed elsewhere, and is now shown as it stands.")
        return self.now.text

    def _on_disk(self) -> str:
        draft = self.shelf.draft(self.file)
        return self.shelf.read(self.file) if draft is None else draft

    def _keep(self, text: str) -> None:
        if self.shelf.has(self.file) and self.shelf.read(self.file) == text:
            self.shelf.forget_draft(self.file)
        else:
            self.shelf.keep_draft(self.file, text)

    def _show(self, text: str) -> None:
        if text != self.now.text:
            self.now = Reading(self.shelf, self.file, text)
        for listener in list(self.listeners):
            listener()


def _within_limit(text: str) -> str:
    if len(text) > MAX_YAML_CHARS:
        raise InputError(f"That is over the limit of {MAX_YAML_CHARS:,} characters.")
    return text
