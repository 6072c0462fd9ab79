"""Reads text and YAML files within stated limits, remembering each value's line."""

import re
from pathlib import Path
from typing import Any

from motorpool.engine.convert import Path as FieldPath
from motorpool.errors import FieldError, InputError

MAX_FILE_BYTES = 5_000_000
MAX_YAML_CHARS = 500_000
MAX_DEPTH = 20
MAX_VALUES = 200_000
"""Counted with every alias written out."""

_ODD_SPACES = re.compile(r"[\u00a0\u2000-\u200a\u202f\u3000]")
_ODD_BULLETS = re.compile(r"^( *)[–—−•](?= )", re.MULTILINE)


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


def ordinary_yaml(text: str) -> str:
    """`text` without the odd spaces and bullets that word processors put in."""
    return _ODD_BULLETS.sub(r"\1-", _ODD_SPACES.sub(" ", text))


class Document:
    """Parsed YAML. Every scalar stays text until a model says what it is, so `007` and `no`
    are what was meant."""

    def __init__(self, text: str, name: str) -> None:
        from ruamel.yaml import YAML
        from ruamel.yaml.composer import MaxDepthExceededError
        from ruamel.yaml.error import YAMLError

        self.name = name
        self._lines: dict[FieldPath, int] = {}
        self._values = 0
        if len(text) > MAX_YAML_CHARS:
            raise InputError(f"{name} is over the limit of {MAX_YAML_CHARS:,} characters.")
        yaml = YAML(typ="safe", pure=True)
        yaml.max_depth = MAX_DEPTH
        try:
            node = yaml.compose(ordinary_yaml(text))
        except MaxDepthExceededError:
            raise InputError(f"{name} is over the limit of {MAX_DEPTH} levels.") from None
        except (
            YAMLError,
            ValueError,
            AssertionError,
        ) as error:  # The last two: bad escapes, %YAML.
            mark = getattr(error, "problem_mark", None)
            problem = getattr(error, "problem", None) or str(error).splitlines()[0]
            where = f"{name}, line {mark.line + 1}" if mark else name
            raise InputError(f"{where}: not valid YAML: {problem.strip()}.") from None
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
            return None if str(node.tag).endswith(":null") else node.value
        if node.id == "sequence":
            for i, item in enumerate(node.value):
                self._lines[*path, i] = item.start_mark.line + 1
            return [self._build(item, (*path, i)) for i, item in enumerate(node.value)]
        merged: dict[str, Any] = {}
        mapping: dict[str, Any] = {}
        for key, item in node.value:
            here = (*path, key.value if key.id == "scalar" else "?")
            self._lines[here] = key.start_mark.line + 1
            if key.id != "scalar" or key.value in mapping:
                fault = "is given twice." if key.id == "scalar" else "a key must be plain text."
                raise self.error(FieldError(here, fault))
            value = self._build(item, here)
            if key.value == "<<" and isinstance(value, dict):
                merged = value
            else:
                mapping[key.value] = value
        return merged | mapping
