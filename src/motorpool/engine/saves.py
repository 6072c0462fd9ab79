"""A save: one SQLite file that needs no other, written one transaction to a command.

Each entry holds a command's events and the whole state after it, so opening a save runs no
rule, and neither opening nor undo slows with history. Each value is JSON packed with zlib, whose
checksum also shows damage that SQLite would not notice.
"""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from msgspec import Raw, Struct, field

from motorpool.engine.answers import Answer, Question, Seating
from motorpool.engine.events import Event
from motorpool.engine.kept import Kept
from motorpool.engine.live import Generator
from motorpool.engine.referee import Modifier
from motorpool.engine.ruleset import Ending
from motorpool.errors import SaveError, StaleError

FORMAT = 1
SUFFIX = ".motorpool"
MAX_RECORD_BYTES = 100_000_000
"""One value, unpacked."""
_APPLICATION_ID = 0x4D504F4C
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE head (revision INTEGER NOT NULL, data BLOB NOT NULL);
CREATE TABLE scenes (number INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE entries (number INTEGER PRIMARY KEY, data BLOB NOT NULL, events BLOB NOT NULL);
INSERT INTO head VALUES (0, '');
"""

T = TypeVar("T")


class Rulings(Struct):
    """What the GM has decided on top of the rules. Undo covers it."""

    started: bool = False
    modifiers: list[Modifier] = []
    ending: Ending | None = None
    played_past: str = ""
    """The ending that the GM chose to play on from."""
    origins: dict[str, str] = {}
    """`Encounter.origin` for each piece that joined or was renamed in play."""


class Entry(Struct):
    command: str
    answers: dict[str, Answer]
    scene: int
    """The number of the entry that last changed the scene."""
    state: Raw
    rulings: Rulings


class Pending(Struct):
    """An action that is waiting for an answer."""

    command: str
    answers: dict[str, Answer]
    events: list[Event]
    question: Question


class Head(Struct):
    """Where play stands in the history."""

    ruleset: str
    generator: Generator
    revision: int = 0
    cursor: int = 0
    last: int = 0
    """The newest entry; past `cursor` when there is something to redo."""
    pending: Pending | None = None
    kept: Kept = field(default_factory=Kept)
    seating: Seating = field(default_factory=Seating)


def is_save(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0" or path.suffix == SUFFIX
    except (OSError, ValueError):
        return False


class Save:
    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self._db = connection
        self.path = path

    @classmethod
    def in_memory(cls) -> Self:
        save = cls(_connect(":memory:"), None)
        save._db.executescript(_SCHEMA)
        return save

    @classmethod
    def open(cls, path: Path) -> Self:
        if not path.is_file():
            raise SaveError(f"There is no save at {path}.")
        with _plainly(f"{path} cannot be opened as a save"):
            save = cls(_connect(path.resolve()), path)
            try:
                save._check_format()
            except Exception:
                save.close()
                raise
        return save

    def _check_format(self) -> None:
        if self._db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise SaveError(f"{self.path} is not a Motorpool save.")
        if (found := self._db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise SaveError(
                f"{self.path} has save format {found}, and this Motorpool reads up to {FORMAT}. "
                "Upgrade Motorpool to open it."
            )

    def copy(self, path: Path | None) -> "Save":
        """A copy in memory, or in a new file that appears whole or not at all."""
        if path is None:
            twin = Save(_connect(":memory:"), None)
            with self._reading():
                self._db.backup(twin._db)
            return twin
        with _plainly(f"Cannot write {path}"):
            if path.exists():
                raise SaveError(f"{path} already exists. Play it to go on, or choose another name.")
            draft = path.with_name(f".{path.name}.{os.getpid()}.part")
            try:
                with closing(_connect(draft.resolve())) as target:
                    self._db.backup(target)
                # SQLite would play a journal left by an older save of this name into the new one.
                path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        return Save.open(path)

    def close(self) -> None:
        self._db.close()

    def revision(self) -> int:
        with self._reading():
            row = self._db.execute("SELECT CAST(revision AS INTEGER) FROM head").fetchone()
        return int(row[0] or 0) if row else 0

    def head(self) -> Head:
        return self._read("SELECT data FROM head", Head)

    def entry(self, number: int) -> Entry:
        return self._read("SELECT data FROM entries WHERE number = ?", Entry, number)

    def scene(self, number: int, model: type[T]) -> T:
        return self._read("SELECT data FROM scenes WHERE number = ?", model, number)

    def state(self, entry: Entry, model: type[T]) -> T:
        with self._reading():
            return msgspec.json.decode(entry.state, type=model)

    def events(self, first: int, last: int) -> list[Event]:
        query = "SELECT events FROM entries WHERE number BETWEEN ? AND ? ORDER BY number"
        with self._reading():
            rows = self._db.execute(query, (first, last)).fetchall()
            if len(rows) < last - max(first, 0) + 1:
                raise sqlite3.DatabaseError("part of its log is missing")
            return [event for (data,) in rows for event in _unpack(data, list[Event])]

    def write(
        self, head: Head, entry: Entry | None = None, events: Any = (), scene: Any = None
    ) -> None:
        """Store the next revision of the head, with a new entry at its cursor if one is given."""
        number = head.cursor
        with _plainly(f"Cannot write to {self.path}, so nothing was done"), self._db as db:
            update = "UPDATE head SET revision = ?, data = ? WHERE revision = ?"
            if not db.execute(update, (head.revision, _pack(head), head.revision - 1)).rowcount:
                raise StaleError("Another program has changed this save. Look again, then retry.")
            if entry:
                db.execute("DELETE FROM entries WHERE number >= ?", (number,))
                db.execute("DELETE FROM scenes WHERE number >= ?", (number,))
                row = (number, _pack(entry), _pack(events))
                db.execute("INSERT INTO entries VALUES (?, ?, ?)", row)
            if scene is not None:
                db.execute("INSERT INTO scenes VALUES (?, ?)", (number, _pack(scene)))

    def _read(self, query: str, model: type[T], *values: int) -> T:
        with self._reading():
            row = self._db.execute(query, values).fetchone()
            return _unpack(row and row[0], model)

    def _reading(self) -> Any:
        return _plainly(f"{self.path} is damaged or in use")


def _connect(address: str | Path) -> sqlite3.Connection:
    return sqlite3.connect(address, check_same_thread=False)


def _pack(value: object) -> bytes:
    data = msgspec.json.encode(value)
    if len(data) > MAX_RECORD_BYTES:
        raise SaveError(f"A save holds at most {MAX_RECORD_BYTES // 10**6} MB for one command.")
    return zlib.compress(data, 1)


def _unpack(packed: object, model: type[T]) -> T:
    stream = zlib.decompressobj()
    data = stream.decompress(packed, MAX_RECORD_BYTES) if isinstance(packed, bytes) else b""
    if not stream.eof:
        raise zlib.error("a record is missing, cut off or too large")
    return msgspec.json.decode(data, type=model)


@contextmanager
def _plainly(failure: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, zlib.error, msgspec.DecodeError, OSError, UnicodeError) as error:
        raise SaveError(f"{failure}: {error}.") from None
