"""Forms made from the typed models, and bound to paths in a draft."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, cast

import msgspec
from msgspec import inspect as mi
from nicegui import ui

from motorpool.engine.convert import Field, Path, convert_field, describe, fields_of
from motorpool.engine.files import Document
from motorpool.errors import FieldError, InputError
from motorpool.text import fold
from motorpool.web.markup import label
from motorpool.web.prep import parts
from motorpool.web.prep.drafts import Draft
from motorpool.web.prep.habits import usual
from motorpool.web.prep.parts import box, text
from motorpool.web.prep.yamltext import at, folded, listed

_UNITS = ("ft", "m", "km", "yd", "mph", "kph")
_SIMPLE = (mi.IntType, mi.FloatType, mi.StrType, mi.LiteralType, mi.BoolType)
_PROSE = ("notes", "description")
_NAMED = 3
_LONG_HINT = 60
_FEW = 6
"""A part with no more fields than this shows them all."""


def title_of(field: Field) -> str:
    """`drive_speed_ft` as `Drive speed (ft)`, and `hp` as `HP`."""
    *words, last = field.name.split("_")
    initials = "".join(re.findall(r"\b[A-Z]", field.description)).lower()

    def spelt(word: str) -> str:
        short = len(word) > 1 and (word == initials or not re.search("[aeiouy]", word))
        return word.upper() if short else word

    ending = f"({last})" if words and last in _UNITS else spelt(last)
    return label(" ".join([*map(spelt, words), ending]))


class Form:
    """Typing edits the draft at once. Any other change to the draft calls `redraw`."""

    def __init__(self, draft: Draft, redraw: Callable[[], None]) -> None:
        self.draft = draft
        self.opened: set[Any] = set()
        self.suggestions: Callable[[Field], list[str]] = lambda field: []
        self._redraw = redraw
        self._inputs: dict[Path, tuple[ui.element, Field]] = {}
        self._watchers: list[tuple[ui.element, Callable[[], None]]] = []
        self._read_whole: set[Path] = set()
        """Lists whose entries are read as a whole, so that no key can be judged alone."""
        self._drawn = draft.now
        self._typing = False
        draft.listeners.append(self._changed)

    def fields(
        self, path: Path, fields: Iterable[Field], under: Any = None, *, explain: bool = True
    ) -> None:
        """`under` holds the values that stand where the draft gives none."""
        with box("fields"):
            for field in fields:
                self.field((*path, field.name), field, at(under, (field.name,)), explain=explain)

    def some(
        self,
        path: Path,
        fields: Collection[Field],
        first: Collection[str],
        under: Any = None,
    ) -> None:
        """The fields that are needed, given or named in `first`, with the rest folded away."""
        given = [one for one in fields if self.value((*path, one.name)) not in (None, [])]
        shown = [one for one in fields if one.required or one.name in first or one in given]
        rest = [one for one in fields if one not in shown]
        if len(rest) < _NAMED:
            shown, rest = list(fields), []
        self.fields(path, shown, under)
        if rest:
            title = f"{len(rest)} more: {', '.join(map(title_of, rest[:_NAMED]))}…"
            build = partial(self.fields, path, rest, under)
            parts.fold_away(title, build, self.opened, (*folded(path), "+more"))

    def field(self, path: Path, field: Field, under: Any = None, *, explain: bool = True) -> None:
        kind, each = field.type, _item_of(field.type)
        if isinstance(kind, mi.StructType) and not field.hints.read:
            with self._group(path, field):
                self._struct(path, kind.cls, (), under or _builtin(field.default))
        elif isinstance(each, mi.StructType):
            with self._group(path, field):
                self._list(
                    path, field, each.cls, _builtin(field.default) if under is None else under
                )
        else:
            self._input(path, field, under, explain)

    def watch(self, element: ui.element, show: Callable[[], None]) -> None:
        """Call `show` now, and after each change for as long as the element lasts."""
        self._watchers.append((element, show))
        show()

    def value(self, path: Path) -> Any:
        return at(self.draft.now.data, path)

    def _group(self, path: Path, field: Field) -> ui.element:
        with box("group stack", "fieldset") as group:
            text(title_of(field), tag="legend")
            if field.description:
                text(field.description, "muted small")
        return group

    def _struct(self, path: Path, model: type, first: Collection[str], under: Any) -> None:
        fields = fields_of(model)
        few = list(fields) if len(fields) <= _FEW or not first else [*list(fields)[:2], *first]
        self.some(path, fields.values(), few, under)

    def _list(self, path: Path, field: Field, model: type, under: Any) -> None:
        own = self.value(path)
        if field.hints.read or describe(cast(mi.VarTupleType, field.type).item_type).hints.read:
            self._read_whole.add(folded(path))
        items, noun = listed(under if own is None else own), label(_noun(model)).lower()
        if own is None and items:
            take = partial(self.draft.edit, (path, _builtin(items)))
            text(", ".join(str(at(item, ("name",)) or noun) for item in items))
            parts.button("Change these", take, "edit", "quiet")
            return
        first = [*list(fields_of(model))[:2], *usual(items)]
        for i, item in enumerate(items):
            with box("item"):
                build = partial(self._struct, (*path, i), model, first, None)
                parts.fold_away(_item_label(item, noun), build, self.opened, folded((*path, i)))
                remove = partial(self.draft.edit, ((*path, i), None))
                parts.icon_button(f"Remove {noun} {i + 1}", remove, "delete_outline")
        blank = {"name": f"{label(noun)} {len(items) + 1}"} if "name" in fields_of(model) else {}

        def add() -> None:
            self.opened.add(folded((*path, len(items))))
            self.draft.edit(((*path, len(items)), blank))

        parts.button(f"Add {noun}", add, "add", "quiet")

    def _input(self, path: Path, field: Field, under: Any, explain: bool) -> None:
        given, title = self.value(path), title_of(field)
        standing = _builtin(field.default) if under is None else under
        options = _options(field)
        made: Any
        if isinstance(field.type, mi.BoolType) and not field.nullable:
            with box("tick"):
                ticked = _read(standing if given is None else given, field) is True
                made = ui.checkbox(title, value=ticked).props("dense")
                text(field.description, "muted small")
            off = _read(standing, field)
            made.on_value_change(lambda e: self._type(path, None if e.value == off else e.value))
            return
        if options and _item_of(field.type):
            chosen = [
                str(one) for one in listed(_read(standing if given is None else given, field))
            ]
            made = parts.choice(title, options | _odd(chosen, options), chosen, multiple=True)
            made.on_value_change(lambda e: self._type(path, e.value or None))
        elif options:
            now = _word(_read(standing if given is None else given, field))
            blank = {"": "—"} if standing in (None, "") else {}
            made = parts.choice(title, blank | options | _odd([now], blank | options), now)
            made.on_value_change(lambda e: self._type(path, e.value or None))
        else:
            made = parts.entry(title, _shown(given, field), lines=2 * (field.name in _PROSE))
            made.props["placeholder"] = _shown(standing, field, stored=under is None)
            made.set_autocomplete(self.suggestions(field))
            made.classes("whole" * (field.name in _PROSE))
            made.on_value_change(lambda e: self._type(path, parsed(e.value or "", field)))
        if field.name == "title" or (explain and len(field.description) > _LONG_HINT):
            made.classes("double")
        if explain and fold(field.description).removeprefix("its_") not in fold(field.name):
            made.props["hint"] = field.description
        self._inputs[folded(path)] = made, field
        self._check(folded(path))

    def _type(self, path: Path, value: Any) -> None:
        # A part whose last key is cleared goes too, as if it had never been written.
        while value is None and len(path) > 1 and isinstance(path[-2], str):
            holder = self.value(path[:-1])
            if not isinstance(holder, dict) or [*map(fold, holder)] != [fold(str(path[-1]))]:
                break
            path = path[:-1]
        with ui.context.client.content, parts.reporting():
            # The mode decides which fields come first, and a refused change must not stay shown.
            redraw = self._typing = True
            try:
                self.draft.edit((path, value), typing=path)
                redraw = path == ("mode",)
            finally:
                self._typing = False
                if redraw:
                    self._redraw()

    def _changed(self) -> None:
        if not self._typing and self._drawn is not self.draft.now:
            self._redraw()
        self._drawn = self.draft.now
        self._inputs = {p: held for p, held in self._inputs.items() if not held[0].is_deleted}
        for path in self._inputs:
            self._check(path)
        self._watchers = [held for held in self._watchers if not held[0].is_deleted]
        for _, show in self._watchers:
            show()

    def _check(self, path: Path) -> None:
        """A field's own fault, so that several show at once, or else the whole file's."""
        element, field = self._inputs[path]
        fault, message = self.draft.now.complaint, ""
        if fault and folded(fault.path)[: len(path)] == path:
            message = fault.reason
        elif path[:-2] not in self._read_whole and (given := self.value(path)) is not None:
            try:
                convert_field(given, field, None, ())
            except FieldError as error:
                message = error.reason
        parts.show_error(element, message)

    def reveal(self, path: Path) -> None:
        """Open every fold on the way to a field."""
        holders = [folded(path)[:length] for length in range(len(path))]
        self.opened |= {*holders}
        self._redraw()
        for inner in ("+sheet", "+more", "+start"):
            if not any(folded(path)[: len(p)] == p for p in self._showing()):
                self.opened |= {(*holder, inner) for holder in holders}
                self._redraw()

    def _showing(self) -> list[Path]:
        return [path for path, (element, _) in self._inputs.items() if not element.is_deleted]


def _item_of(kind: mi.Type) -> mi.Type | None:
    return (
        describe(kind.item_type).type if isinstance(kind, mi.VarTupleType | mi.ListType) else None
    )


def _item_label(item: Any, noun: str) -> str:
    """A part's first few values, to know it by while it is folded."""
    pairs = item.items() if isinstance(item, dict) else [("name", item)]
    words = [
        str(value) if key in ("name", "kind") else f"{key} {','.join(map(str, listed(value)))}"
        for key, value in pairs
        if not isinstance(value, dict)
    ]
    title = " · ".join(words[:3]) or noun
    return title[:1].upper() + title[1:]


def _noun(model: type) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", model.__name__)


def _options(field: Field) -> dict[str, str]:
    kind = _item_of(field.type) or field.type
    if isinstance(kind, mi.BoolType):
        return {"true": "Yes", "false": "No"}
    if not isinstance(kind, mi.LiteralType) or (_item_of(field.type) and field.hints.read):
        return {}
    return {str(value): label(str(value)) for value in kind.values if value != ""}


def _odd(chosen: Iterable[str], options: Mapping[str, str]) -> dict[str, str]:
    """What a file says though it is no choice, so that its error has something to stand by."""
    return {word: word for word in chosen if word not in options}


def _word(value: Any) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _builtin(value: Any) -> Any:
    return msgspec.to_builtins(value)


def _read(given: Any, field: Field) -> Any:
    try:
        return None if given is None else convert_field(given, field, None, ())
    except FieldError:
        return given


def _is_plain_list(field: Field) -> bool:
    if isinstance(field.type, mi.TupleType):
        return all(isinstance(describe(one).type, _SIMPLE) for one in field.type.item_types)
    return isinstance(_item_of(field.type), _SIMPLE)


def _shown(value: Any, field: Field, *, stored: bool = False) -> str:
    if value is None or value in ((), [], {}):
        return ""
    if stored and field.hints.show:
        return field.hints.show(field.default)
    if isinstance(value, dict | list | tuple):
        if _is_plain_list(field) and not any("," in str(one) for one in value):
            return ", ".join(map(_word, value))
        return re.sub(r'"([\w.+-]+(?: [\w.+-]+)*)"', r"\1", json.dumps(value, ensure_ascii=False))
    return f"{value:g}" if isinstance(value, float) else _word(value)


def parsed(typed: str, field: Field) -> Any:
    """What was typed, as a file would hold it. The model judges it later."""
    typed = typed.strip()
    if typed and not isinstance(field.type, _SIMPLE):
        keyed = isinstance(field.type, mi.DictType | mi.StructType) and ":" in typed
        if typed[0] in "[{" or keyed:
            with suppress(InputError):
                return Document(typed if typed[0] in "[{" else f"{{{typed}}}", "").data
        elif _is_plain_list(field) and "," in typed:
            return [word.strip() for word in typed.split(",") if word.strip()]
    return typed or None
