"""The garage's folder of plain files. Nothing in it is overwritten or deleted without a copy.

A file is named by its path from the folder, with forward slashes. `.versions` holds what each
file was before, so the trash is whatever has versions and no file. `.drafts` holds unsaved work.
"""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from posixpath import dirname
from typing import NamedTuple
from uuid import uuid4

from motorpool import folders
from motorpool.engine.files import MAX_FILE_BYTES, decode
from motorpool.engine.scenes import Opener
from motorpool.errors import InputError, SaveError

VERSIONS, DRAFTS = ".versions", ".drafts"
YAML = (".yaml", ".yml")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class Version(NamedTuple):
    file: str
    stamp: int
    """When it was replaced or deleted, in nanoseconds."""

    @property
    def copy(self) -> str:
        return f"{VERSIONS}/{self.file}/{self.stamp}"

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.stamp / 1e9)


class Shelf:
    def __init__(self, root: Path | None = None) -> None:
        self.root = (root or folders.garage()).resolve()

    def locate(self, file: str, folder: str = "") -> Path:
        """Where a name leads from `folder`, once links are followed. It must stay inside."""
        written = file.replace("\\", "/")
        try:
            # Refused unseen, because Windows would go to the network to resolve `//host/share`.
            if not written.startswith("/") and ":" not in written:
                path = (self.root / folder / written).resolve()
                if path.is_relative_to(self.root):
                    return path
        except (OSError, ValueError, RuntimeError):
            raise InputError(f"{file[:200]!r} is not a file name.") from None
        raise InputError(f"'{file}' is outside the garage, so it cannot be read from here.")

    def opener(self, scene: str) -> Opener:
        """Reads what a scene's `from:` names."""
        return lambda file: self.read(file, dirname(scene))

    def has(self, file: str) -> bool:
        return os.path.isfile(self.locate(file))  # noqa: PTH113 (Path raises on a long name.)

    def read(self, file: str, folder: str = "") -> str:
        path = self.locate(file, folder)
        try:
            if not path.is_file():
                raise InputError(f"The garage has no file '{file}'.")
            with path.open("rb") as stream:
                return decode(stream.read(MAX_FILE_BYTES + 1), file)
        except OSError as error:
            raise InputError(f"Cannot read {file}: {error.strerror}.") from None

    def files(self, folder: str = "") -> Iterator[tuple[str, os.stat_result]]:
        """Each YAML file at any depth, by its path from `folder`."""
        waiting = [""]
        while waiting:
            inner = waiting.pop()
            try:
                entries = list(os.scandir(self.root / folder / inner))
            except OSError:
                continue
            for entry in entries:
                if entry.name.startswith("."):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(f"{inner}{entry.name}/")
                elif entry.name.lower().endswith(YAML) and entry.is_file():
                    yield inner + entry.name, entry.stat()

    def free_name(self, folder: str, title: str) -> str:
        """A name that no file, draft or deleted file has, and that every system can store."""
        stem = folders.file_stem(title) or "untitled"
        numbers = count(2 if _WINDOWS_DEVICE.fullmatch(stem) else 1)
        names = (f"{folder}/{stem}{f'-{n}' if n > 1 else ''}.yaml" for n in numbers)
        places = ("", VERSIONS, DRAFTS)
        return next(n for n in names if not any(os.path.lexists(self.root / p / n) for p in places))

    # Changing

    def write(self, file: str, text: str) -> None:
        self._replace(file, text.encode("utf-8"))

    def remove(self, file: str) -> None:
        """Move a file and its draft to the trash."""
        with _saving(file):
            if self.has(file):
                self._keep_version(file, self.locate(file).read_bytes())
                (self.root / file).unlink()
        self.discard_draft(file)

    def restore(self, version: Version) -> None:
        with _saving(version.file):
            self._replace(version.file, self.locate(version.copy).read_bytes())

    def write_own(self, file: str, data: bytes) -> None:
        """Write whole or not at all, keeping no copy: for drafts and the index."""
        path = self.locate(file)
        with _saving(file):
            path.parent.mkdir(parents=True, exist_ok=True)
            part = path.with_name(f".{uuid4().hex}.part")
            try:
                with part.open("xb") as stream:
                    stream.write(data)
                    stream.flush()
                    os.fsync(stream.fileno())
                part.replace(path)
            finally:
                part.unlink(missing_ok=True)

    def _replace(self, file: str, data: bytes) -> None:
        with _saving(file):
            old = self.locate(file).read_bytes() if self.has(file) else None
        if old != data:
            if old is not None:
                self._keep_version(file, old)
            self.write_own(file, data)

    # The ways back

    def versions(self, file: str) -> list[Version]:
        """The latest first."""
        copies = self.locate(f"{VERSIONS}/{file}").glob("*")
        stamps = (int(copy.name) for copy in copies if copy.name.isdecimal())
        return [Version(file, stamp) for stamp in sorted(stamps, reverse=True)]

    def trash(self) -> list[Version]:
        root = self.root / VERSIONS
        kept = {copy.parent.relative_to(root).as_posix() for copy in root.rglob("[0-9]*")}
        gone = [f for f in kept if not (self.root / f).exists() and self.draft(f) is None]
        latest = (version for file in gone for version in self.versions(file)[:1])
        return sorted(latest, key=lambda version: -version.stamp)

    def _keep_version(self, file: str, data: bytes) -> None:
        stamps = [time.time_ns(), *(older.stamp + 1 for older in self.versions(file)[:1])]
        self.write_own(Version(file, max(stamps)).copy, data)

    # Drafts

    def draft(self, file: str) -> str | None:
        name = f"{DRAFTS}/{file}"
        return self.read(name) if self.has(name) else None

    def keep_draft(self, file: str, text: str) -> None:
        self.write_own(f"{DRAFTS}/{file}", text.encode("utf-8", "replace"))

    def forget_draft(self, file: str) -> None:
        """For a draft whose text is safe elsewhere."""
        with _saving(file):
            self.locate(f"{DRAFTS}/{file}").unlink(missing_ok=True)

    def discard_draft(self, file: str) -> None:
        """Drop a draft, which stays among the file's versions."""
        if (text := self.draft(file)) is not None:
            self._keep_version(file, text.encode("utf-8"))
            self.forget_draft(file)


@contextmanager
def _saving(file: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(f"Cannot change {file} in the garage: {error.strerror}.") from None
