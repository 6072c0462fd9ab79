"""Reads text and YAML files within stated limits, remembering each value's line."""

import re
from io import StringIO
from pathlib import Path
from typing import Any

from motorpool.engine.composing import MAX_DEPTH, NotYamlError, TooDeepError, compose
from motorpool.engine.convert import Path as FieldPath
from motorpool.errors import FieldError, InputError

MAX_FILE_BYTES = 5_000_000
MAX_YAML_CHARS = 500_000
MAX_VALUES = 100_000
"""Counted with every alias written out."""

_ODD_SPACES = re.compile(r"[\u00a0\u2000-\u200a\u202f\u3000]")
_ODD_BULLETS = re.compile(r"^( *)[–—−•](?= )", re.MULTILINE)
_WIDE_COLON = re.compile(r"^( *(?:- +)*[A-Za-z][A-Za-z_ -]{0,40})： ?", re.MULTILINE)
_INNER_TABS = re.compile(r"^( *\t[ \t]*+(?=[^\s#]))|\t", re.MULTILINE)
_CURLY = re.compile(r"“([^“”]*)”|‘([^‘’]*)’")
_FENCE = re.compile(r"(```|~~~)[\w ]*+\s*")
_HEADING = re.compile(r"[^\s{\[#%-][^:：]*|-{4,}\s*")
_FIRST_KEY = re.compile(r"[A-Za-z][\w -]{0,40}[:：]")
_MAX_HEADING_LINES = 5


def decode(data: bytes, name: str) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_FILE_BYTES // 10**6} MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text. Save it again as UTF-8.") from None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_FILE_BYTES + 1), str(path))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None


def lines_of(text: str) -> list[str]:
    """The lines, numbered as an editor does, each with its ending."""
    return StringIO(text, newline="").readlines()


def markdown_around(lines: list[str]) -> list[int]:
    """The lines that are not data, if the data is in Markdown's code fences."""
    fences = {i for i, line in enumerate(lines) if _FENCE.fullmatch(line)}
    if len(fences) < 2:
        return [*fences]
    around, inside = [], False
    for i, line in enumerate(lines):
        inside ^= i in fences
        if i in fences or (not inside and line.strip() and not line.startswith("#")):
            around.append(i)
    return around


def _headings(lines: list[str]) -> list[int]:
    """The lines of a title that stands above the first key."""
    found: list[int] = []
    for i, line in enumerate(lines):
        if _FIRST_KEY.match(line) or line.rstrip() == "---":
            return found
        if line.strip() and not line.startswith("#"):
            if not _HEADING.fullmatch(line) or len(found) == _MAX_HEADING_LINES:
                break
            found.append(i)
    return []


def _tidied(text: str) -> tuple[str, list[str]]:
    """Ordinary YAML, and a warning for each stretch of words that it takes for a comment."""
    text = _INNER_TABS.sub(lambda found: found[1] or " ", _ODD_SPACES.sub(" ", text))
    lines, warnings = lines_of(_ODD_BULLETS.sub(r"\1-", text)), []
    for find in (markdown_around, _headings):
        skipped = find(lines)
        prose = [i for i in skipped if not _FENCE.fullmatch(lines[i])]
        warnings += [
            f"line {i + 1} is not data, so is skipped: {lines[i].strip()[:60]}"
            for i in prose[:_MAX_HEADING_LINES]
        ]
        for i in skipped:
            lines[i] = f"# {lines[i]}"
    return _WIDE_COLON.sub(r"\1: ", "".join(lines)), warnings


def ordinary_yaml(text: str) -> str:
    """`text` without what word processors and chats put in: odd spaces, bullets and colons. A
    title on top and any Markdown become comments, so that each line keeps its number."""
    return _tidied(text)[0]


class Document:
    """Parsed YAML. Every scalar stays text until a model says what it is, so `007` and `no`
    are what was meant."""

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self._lines: dict[FieldPath, int] = {}
        self._values = 0
        if len(text) > MAX_YAML_CHARS:
            raise InputError(f"{name} is over the limit of {MAX_YAML_CHARS:,} characters.")
        text, self.warnings = _tidied(text)
        if sum(map(text.count, (",", "[", "{", "- ", "-\n"))) > MAX_VALUES:
            raise InputError(f"{name} is over the limit of {MAX_VALUES:,} values.")
        try:
            node = compose(text)
        except TooDeepError:
            raise InputError(f"{name} is over the limit of {MAX_DEPTH} levels.") from None
        except NotYamlError as error:
            problem, line = error.problem, error.line
            if line and "\t" in "".join(lines_of(text)[line - 1 : line]):
                problem = "it is indented with a tab. Use spaces"
            where = f"{name}, line {line}" if line else name
            raise InputError(f"{where}: not valid YAML: {problem}.") from None
        self.data: Any = None if node is None else self._build(node, ())

    def error(self, error: FieldError) -> InputError:
        """`error` with this file's name, and the line of the nearest value that it has."""
        steps = (error.path[:length] for length in range(len(error.path), 0, -1))
        line = next((self._lines[path] for path in steps if path in self._lines), None)
        return InputError(f"{self.name}, line {line}: {error}" if line else f"{self.name}: {error}")

    def _build(self, node: Any, path: FieldPath) -> Any:
        self._values += 1
        if len(path) > MAX_DEPTH or self._values > MAX_VALUES:
            limits = f"{MAX_DEPTH} levels or {MAX_VALUES:,} values"
            raise InputError(f"{self.name} is over the limit of {limits}, aliases included.")
        if node.id == "scalar":
            return None if str(node.tag).endswith(":null") else _scalar(node)
        if node.id == "sequence":
            for i, item in enumerate(node.value):
                self._lines[*path, i] = item.start_mark.line + 1
            return [self._build(item, (*path, i)) for i, item in enumerate(node.value)]
        merged: dict[str, Any] = {}
        mapping: dict[str, Any] = {}
        for key, item in node.value:
            here = (*path, _scalar(key) if key.id == "scalar" else "?")
            self._lines[here] = key.start_mark.line + 1
            if key.id != "scalar" or here[-1] in mapping:
                fault = "is given twice." if key.id == "scalar" else "a key must be plain text."
                raise self.error(FieldError(here, fault))
            value = self._build(item, here)
            if key.value == "<<" and isinstance(value, dict):
                merged = value
            else:
                mapping[_scalar(key)] = value
        return merged | mapping


def _scalar(node: Any) -> str:
    """Its text. Curly quotes round all of it stand for straight ones."""
    curly = not node.style and _CURLY.fullmatch(node.value)
    return str(node.value[1:-1] if curly else node.value)
