"""A scene's text with each piece's entry set aside, so that a change costs one entry's parsing.

An entry that shares an anchor or holds a block of text stays where it is. Whatever does not come
back exactly as it was set aside is done again on the whole text.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from motorpool.engine.files import MAX_VALUES, Document, ordinary_yaml
from motorpool.engine.roster import MAX_PIECES
from motorpool.errors import InputError

Place = tuple[str, int]
"""A list at the top of a scene, and a position in it."""

_MARK = "motorpool_entry_"
_LIST = re.compile(r"(vehicles|people) *:(?: +#.*)? *", re.IGNORECASE)
_DASH = re.compile(r" *- +(?=[^\s#])")
_TIED = re.compile(r"(?:^|[-:,\[{]) *[&*!][^\s]|[|>][-+0-9]*(?: +#.*)? *$", re.MULTILINE)
_ODD_BREAKS = re.compile("[\r\x85\u2028\u2029]")
_MOST_CHARS = 2 * MAX_VALUES
"""A longer text might be over the limit on values, which only a whole reading can tell."""


class _Entry(NamedTuple):
    key: str
    position: int
    text: str


class Outline:
    def __init__(self, source: str, staying: Collection[Place] = ()) -> None:
        """`source` is ordinary YAML with `\\n` line ends."""
        self._aside: dict[str, _Entry] = {}
        """By the line that stands in for each."""
        lines = source.split("\n")
        if _MARK not in source and len(source) <= _MOST_CHARS and not _ODD_BREAKS.search(source):
            for key, position, start, end in reversed(_entries(lines)):
                text, dash = "\n".join(lines[start:end]), _DASH.match(lines[start])
                if dash and (key.lower(), position) not in staying and not _TIED.search(text):
                    lines[start:end] = [f"{dash[0]}{_MARK}{start}"]
                    self._aside[lines[start]] = _Entry(key, position, text)
        self.text = "\n".join(lines)

    def data(self) -> Any:
        """What the whole text holds, or None if only a whole reading can say."""
        with suppress(InputError, LookupError, TypeError, ValueError):
            data = Document(self.text, "").data
            for line, (key, position, text) in self._aside.items():
                if data[key][position] != line.split()[-1]:
                    return None
                (data[key][position],) = _read_entry(text)
            return data
        return None

    def filled(self, changed: str) -> str | None:
        """A changed outline with its entries back, or None if the change disturbed one."""
        lines = changed.split("\n")
        if sorted(line for line in lines if _MARK in line) != sorted(self._aside):
            return None
        return "\n".join(self._aside[line].text if _MARK in line else line for line in lines)


def data_of(text: str, name: str) -> Any:
    """As `Document(text, name).data`. Entries are shared between readings, so never change one."""
    data = None
    if len(text) <= _MOST_CHARS:
        data = Outline(ordinary_yaml(text).replace("\r\n", "\n")).data()
    return Document(text, name).data if data is None else data


@lru_cache(maxsize=2 * MAX_PIECES)
def _read_entry(text: str) -> Any:
    return Document(f"list:\n{text}\n", "").data["list"]


def _entries(lines: list[str]) -> list[tuple[str, int, int, int]]:
    """Each entry's list, position, first line and end. Comments after it are not part of it."""
    found: list[tuple[str, int, int, int]] = []
    key, indent, position = "", 0, 0
    for number, line in enumerate(lines):
        words = line.lstrip(" ")
        depth = len(line) - len(words)
        if words[:1] in ("", "#"):
            continue
        if key and words[:2] in ("-", "- ") and (not position or depth == indent):
            found.append((key, position, number, number + 1))
            indent, position = depth, position + 1
        elif key and position and depth > indent:
            found[-1] = (*found[-1][:3], number + 1)
        else:
            key, position = heading[1] if (heading := _LIST.fullmatch(line)) else "", 0
    return found
