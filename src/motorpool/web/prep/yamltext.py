"""Changes values in YAML text, and keeps its comments, anchors, order and indentation."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from motorpool.engine.convert import Path
from motorpool.engine.files import Document, ordinary_yaml
from motorpool.errors import InputError
from motorpool.text import fold
from motorpool.web.prep.outline import Outline

Change = tuple[Path, Any]
"""A value for a path. None removes it, and the position past a list's end adds to it."""

_FLOW_WIDTH = 72
_NUMBER = re.compile(r"(0|-?[1-9][0-9]{0,11})(\.[0-9]{0,3}[1-9])?")
_INDENTED = re.compile(r"^[^\s#-].*:[ ]*(?:#.*)?\n(?:[ ]*(?:#.*)?\n)*( *)(- +)?", re.MULTILINE)


def at(data: Any, path: Path) -> Any:
    """The value at a path however its keys are spelt, or None. A single value stands for a
    list of one, and a bare name for `{name: ...}`, as they do in a scene."""
    for step in path:
        if isinstance(step, int):
            items = listed(data)
            data = items[step] if step < len(items) else None
        elif isinstance(data, dict):
            data = data.get(_key(data, step))
        elif step != "name" or isinstance(data, list):
            return None
    return data


def listed(data: Any) -> list[Any]:
    return list(data) if isinstance(data, list | tuple) else [] if data is None else [data]


def folded(path: Path) -> Path:
    return tuple(fold(step) if isinstance(step, str) else step for step in path)


def dumped(data: dict[str, Any]) -> str:
    """The text of a new file."""
    return _dump(_yaml(""), _node(data, top=True))


def edited(text: str, changes: Sequence[Change]) -> str:
    """`text` must be keys and values that `Document` has read, so within its limits."""
    source = ordinary_yaml(text).replace("\r\n", "\n")
    places = [folded(path)[:2] for path, _ in changes]
    # Removing an entry moves those after it, so later changes could land on any of them.
    shifts = any(len(path) == 2 and value is None for path, value in changes[:-1])
    outline = Outline(source, [(str(p[0]), p[1]) for p in places if p[1:] and type(p[1]) is int])
    after = None
    if not shifts and outline.text != source and outline.data() is not None:
        with suppress(InputError):
            after = outline.filled(_edited(outline.text, changes))
    after = after or _edited(source, changes)
    return after.replace("\n", "\r\n") if "\r\n" in text else after


def _edited(source: str, changes: Sequence[Change]) -> str:
    yaml = _yaml(source)
    try:
        with warnings.catch_warnings(action="ignore"):
            root = yaml.load(source)
        before = _dump(yaml, root)
        for path, value in changes:
            _change(root, path, value)
        after = _dump(yaml, root)
    except (YAMLError, ValueError, TypeError) as error:
        reason = str(error).splitlines()[0]
        raise InputError(f"Forms cannot change this file ({reason}). Edit it as text.") from None
    if (mended := _with_comments(before, after)) != after:
        # A line that looks like a comment may be part of a long text.
        with suppress(InputError):
            after = mended if Document(mended, "").data == Document(after, "").data else after
    return after


def _yaml(source: str) -> YAML:
    """A writer that indents as `source` does."""
    found = _INDENTED.findall(source)
    mapping = next((len(indent) for indent, dash in found if indent and not dash), 2)
    offset, dash = next(((len(indent), len(dash)) for indent, dash in found if dash), (2, 2))
    yaml = YAML(pure=True)
    yaml.indent(mapping=mapping, sequence=offset + dash, offset=offset)
    yaml.preserve_quotes, yaml.width = True, 4096
    return yaml


def _dump(yaml: YAML, root: Any) -> str:
    stream = io.StringIO()
    yaml.dump(root, stream)
    return stream.getvalue()


def _key(mapping: dict[Any, Any], word: str) -> Any:
    wanted = fold(word)
    return word if word in mapping else next((k for k in mapping if fold(str(k)) == wanted), word)


def _change(root: Any, path: Path, value: Any) -> None:
    if value is None and at(root, path) is None:
        return
    holder = root
    for step, following in pairwise(path):
        holder = _descend(root, holder, step, into_list=isinstance(following, int))
    last = path[-1]
    if value is not None:
        _put(holder, last, _node(value))
    elif isinstance(last, int):
        del holder[last]
    elif any(_key(holder, last) in source for source in holder.merge):
        holder[_key(holder, last)] = None  # Deleted, the merged value would show through.
    else:
        # ruamel.yaml deletes the key, then trips over the mappings that merge this one.
        with suppress(KeyError):
            del holder[_key(holder, last)]


def _descend(root: Any, holder: Any, step: str | int, *, into_list: bool) -> Any:
    """The list or mapping at a step, made if need be, and shared with no earlier place."""
    child = at(holder, (step,))
    if isinstance(child, dict | list):
        owner, key, _ = next(place for place in _places(root) if place[2] is child)
        if owner is not holder or fold(str(key)) != fold(str(step)):
            child = _node(_plain(child))
    if into_list and not isinstance(child, list):
        child = CommentedSeq(listed(child))
    elif not into_list and isinstance(child, list) and len(child) == 1:
        return _descend(root, child, 0, into_list=False)
    elif not into_list and not isinstance(child, dict):
        child = CommentedMap({} if child is None else {"name": child})
    if not child:
        child.fa.set_block_style()
    if child is not at(holder, (step,)):
        _put(holder, step, child)
    return child


def _places(holder: Any) -> Iterator[tuple[Any, Any, Any]]:
    """Each list and mapping with its holder and key, in the order that they are written."""
    is_list = isinstance(holder, list)
    pairs = enumerate(holder) if is_list else holder.non_merged_items()
    inline = () if is_list else (("<<", source) for source in holder.merge)
    for key, child in (*inline, *pairs):
        if isinstance(child, dict | list):
            yield holder, key, child
            yield from _places(child)


def _put(holder: Any, step: str | int, node: Any) -> None:
    if isinstance(step, str):
        holder[_key(holder, step)] = node
    elif step < len(holder):
        holder[step] = node
    else:
        holder.append(node)


def _plain(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _plain(value) for key, value in node.items()}
    return [_plain(item) for item in node] if isinstance(node, list) else node


def _node(value: Any, *, top: bool = False) -> Any:
    """A value as a person would write it: numbers bare, and short collections on one line."""
    node: CommentedMap | CommentedSeq
    if isinstance(value, dict):
        node = CommentedMap({key: _node(item) for key, item in value.items()})
        inner = list(value.values())
    elif isinstance(value, list | tuple):
        node, inner = CommentedSeq(map(_node, value)), list(value)
    elif isinstance(value, float) and value.is_integer():
        return int(value)
    elif isinstance(value, str) and _NUMBER.fullmatch(value):
        return float(value) if "." in value else int(value)
    else:
        return {"true": True, "false": False}.get(value, value) if type(value) is str else value
    # A named thing will gain keys, so it starts as a block unless it is plainly a small one.
    flat = not any(isinstance(item, dict) for item in inner) and "side" not in value
    if not top and flat and len(str(value)) <= _FLOW_WIDTH:
        node.fa.set_flow_style()
    return node


def _with_comments(before: str, after: str) -> str:
    """`after`, with comments where a person would leave them.

    ruamel.yaml ties a comment to the line above it, though it describes the line below. So it
    is lost with that line, and a key added there lands on the wrong side of it.
    """
    old, new = before.splitlines(), after.splitlines()
    lines: list[str] = []
    for verb, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes():
        if verb == "insert":
            end = len(lines)
            while end and _is_aside(lines[end - 1]) and _depth(new[k]) > _next_depth(new[m:]):
                end -= 1
            lines[end:end] = new[k:m]
        else:
            lines += new[k:m]
        if verb in ("delete", "replace"):
            lines += [line for line in old[i:j] if line.lstrip()[:1] == "#" and line not in new]
    return "".join(f"{line}\n" for line in lines)


def _is_aside(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _next_depth(lines: list[str]) -> int:
    return next((_depth(line) for line in lines if not _is_aside(line)), 0)
