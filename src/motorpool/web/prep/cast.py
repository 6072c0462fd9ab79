"""The forms for vehicles and people: their sheets, their seats and their place in a scene."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import inspect as mi
from nicegui import ui
from nicegui.events import GenericEventArguments

from motorpool.engine.convert import Field, Path, fields_of
from motorpool.engine.roster import PILOT_KEYS, Copies
from motorpool.errors import InputError
from motorpool.text import fold
from motorpool.web.board import SIDE_MARKS
from motorpool.web.markup import macros
from motorpool.web.prep import habits, parts, staging
from motorpool.web.prep.forms import Form
from motorpool.web.prep.garage import Garage, Item, entry_label, model_of, search, seated
from motorpool.web.prep.parts import box, text
from motorpool.web.prep.yamltext import at, folded

_OFFERED = 30
_AT_ONCE = 30
_PIECES = (("vehicles",), ("people",))
Picked = Callable[[str, dict[str, Any], int], None]
"""Takes a sheet's kind, its keys and how many are wanted."""


class Cast:
    def __init__(self, garage: Garage, form: Form) -> None:
        assert form.draft.now.rules
        self.garage, self.form, self.draft = garage, form, form.draft
        self.rules = form.draft.now.rules

    def scene_list(self) -> None:
        """A card for each entry of the scene. In a crowd, the later ones wait in a fold."""

        def cards(some: list[tuple[Path, str]]) -> None:
            for path, kind in some:
                with box("card"):
                    self._card(path, kind, partial(self._piece_form, path, kind))

        entries, opened = list(staging.entries(self.draft.now)), self.form.opened
        cards(entries[:_AT_ONCE])
        for start in range(_AT_ONCE, len(entries), _AT_ONCE):
            some = entries[start : start + _AT_ONCE]
            fold_key = ("+entries", start)
            if any(path in opened for path, _ in some):
                opened.add(fold_key)
            first, last = (entry_label(self.draft.now.entry(*one)) for one in (some[0], some[-1]))
            title = f"{len(some)} more: {first}" + f" to {last}" * (len(some) > 1)
            parts.fold_away(title, partial(cards, some), opened, fold_key)

    def sheet_form(self, path: Path, kind: str) -> None:
        """A sheet of the garage."""
        self.form.fields(path, self._fields(kind, "name"), explain=False)
        self._statistics(path, kind)
        self._seats(path, kind)

    def _card(self, path: Path, kind: str, build: Callable[[], None], role: str = "") -> None:
        def show() -> None:
            now = self.draft.now
            entry, side = now.entry(path, kind), at(now.data, (*path, "side"))
            aboard = seated(self.rules, entry)
            about = [role, side, at(entry, ("role",)), *map(entry_label, aboard)]
            about += ["hidden"] * (fold(str(at(entry, ("hidden",)))) in ("true", "yes", "on"))
            name.text, detail.text = entry_label(entry), " · ".join(map(str, filter(None, about)))
            known = now.sides
            if not role and side in known:
                mark.content = str(macros("parts.html").mark(known.index(side) % SIDE_MARKS))
            fault = now.checked.fault
            faulty = fault and folded(fault.path)[: len(path)] == folded(path)
            name.classes(replace="name error" if faulty else "name")

        def body() -> None:
            build()
            remove = partial(self._remove, path)
            parts.button(f"Remove this {kind}", remove, "delete_outline", "quiet")

        with (summary := parts.fold_away("", body, self.form.opened, folded(path))):
            mark = ui.html("", sanitize=False, tag="span")
            with box("grow"):
                name, detail = text("", "name"), text("", "muted small")
        self.form.watch(summary, show)

    def _remove(self, path: Path) -> None:
        self.form.opened -= {key for key in self.form.opened if key[: len(path)] == folded(path)}
        self.draft.edit((path, None))

    def _fields(self, kind: str, *keys: str) -> list[Field]:
        known = fields_of(model_of(self.rules, kind)) | fields_of(Copies)
        tactics = mi.LiteralType(tuple(self.rules.tactics))
        known["tactic"] = known["tactic"]._replace(type=tactics)
        return [known[key] for key in dict.fromkeys(keys) if key in known]

    def _piece_form(self, path: Path, kind: str) -> None:
        now, form = self.draft.now, self.form
        under = now.inherited(path, kind)
        if source := at(now.data, (*path, "from")):
            text(f"From {source}. What you type here overrides that file.", "muted small")
        starts = habits.start_keys(self.rules.id, kind, now.data)
        first = self._fields(kind, "name", "count", "side", *starts, "tactic")
        form.fields(path, first, {"tactic": self.rules.default_tactic} | under, explain=False)
        self._tactic(path, kind)
        form.fields(path, self._fields(kind, "hidden"), under)
        self._seats(path, kind)
        statistics = partial(self._statistics, path, kind)
        parts.fold_away("Statistics", statistics, form.opened, (*folded(path), "+sheet"))
        shown = {field.name for field in first}
        others = ("open", *self.rules.start_keys, "aboard", "pilots")
        rest = [field for field in self._fields(kind, *others) if field.name not in shown]
        more = partial(form.fields, path, rest, under)
        parts.fold_away("More on how it starts", more, form.opened, (*folded(path), "+start"))

    def _tactic(self, path: Path, kind: str) -> None:
        def explain() -> None:
            given = at(self.draft.now.entry(path, kind), ("tactic",))
            chosen = fold(str(given or self.rules.default_tactic))
            about = {fold(name): one.__doc__ or "" for name, one in self.rules.tactics.items()}
            note.text = "In forecasts: " + about.get(chosen, "").strip().partition("\n\n")[0]

        note = text("", "muted small")
        self.form.watch(note, explain)

    def _statistics(self, path: Path, kind: str) -> None:
        hidden = {*habits.COMMON_KEYS, *self.rules.start_keys} - {"notes"}
        fields = [
            f for key, f in fields_of(model_of(self.rules, kind)).items() if key not in hidden
        ]
        fields.sort(key=lambda field: field.name == "notes")
        first = habits.sheet_keys(self.rules.id, kind)
        self.form.some(path, fields, first, self.draft.now.inherited(path, kind))
        if path:
            derived = box("")
            self.form.watch(derived, partial(self._derived, derived, path, kind))

    def _derived(self, holder: ui.element, path: Path, kind: str) -> None:
        with holder.clear():
            try:
                parts.fact_list(self.rules.sheet_facts(self.draft.now.sheet(path, kind)))
            except InputError:
                text("Derived values show once the sheet is sound.", "muted small")

    def _seats(self, path: Path, kind: str) -> None:
        if kind != "vehicle":
            return
        aboard = staging.seats(self.draft.now, path)
        inherited = staging.inherited_seats(self.draft.now, path)
        with box("group stack", "fieldset"):
            text("Aboard", tag="legend")
            for seat, pilots in aboard:
                build = partial(self._seat_form, seat, pilots)
                self._card(seat, "person", build, "Pilot" if pilots else "Crew")
            for key, people in inherited.items():
                for one in people:
                    with box(""):
                        text(entry_label(one), "name")
                        role = "Pilot" if key in PILOT_KEYS else "Crew"
                        text(f"{role}, from the vehicle's file", "muted small")
            with box("line tight"):
                if inherited:
                    take = partial(staging.own_seats, self.draft, path)
                    parts.button("Edit them in this scene", take, "edit", "quiet")
                piloted = any(pilots for _, pilots in aboard) or {*inherited} & {*PILOT_KEYS}
                words = "Change pilot" if piloted else "Seat a pilot"
                parts.button(words, partial(self._seat, path, True), "person", "quiet")
                parts.button("Add crew", partial(self._seat, path, False), "group_add", "quiet")

    def _seat_form(self, path: Path, pilots: bool) -> None:
        first = ("name",) if pilots else ("name", "count")
        self.form.fields(path, self._fields("person", *first), explain=False)
        self._statistics(path, "person")
        rest = self._fields("person", "side", "tactic", "hidden", "open", *self.rules.start_keys)
        more = partial(self.form.fields, path, rest)
        parts.fold_away("More on how they start", more, self.form.opened, (*folded(path), "+start"))

    def _seat(self, vehicle: Path, pilot: bool) -> None:
        def picked(_: str, fields: dict[str, Any], number: int) -> None:
            staging.seat(self.draft, vehicle, fields, number, pilot=pilot)

        self._pick("Seat a pilot" if pilot else "Add crew", ["person"], picked)

    def add(self) -> None:
        """Ask for a vehicle or person to put in the scene."""
        now = self.draft.now
        known = dict.fromkeys([*now.sides, staging.next_side(now)])
        chosen = {"side": staging.next_side(now)}

        def ask_side() -> None:
            if len(known) > 1:
                side = parts.choice("On the side", list(known), chosen["side"])
                side.on_value_change(lambda event: chosen.update(side=event.value))

        def picked(kind: str, fields: dict[str, Any], number: int) -> None:
            path = staging.add(self.draft, kind, fields, number, chosen["side"])
            self.form.opened = {key for key in self.form.opened if key[:1] not in _PIECES}
            if len(fields) == 1:
                self.form.opened.add((*path, "+sheet"))
            self.form.reveal((*path, "name"))

        self._pick("Add to the scene", ["vehicle", "person"], picked, ask_side)

    def _pick(
        self, title: str, kinds: list[str], picked: Picked, extra: Callable[[], None] = lambda: None
    ) -> None:
        items = [one for one in self.garage.sheets(self.rules.id) if one.kind in kinds]

        def take(item: Item) -> None:
            source = self.garage.sheet(item.file).source
            done(source.kind, source.fields)

        def done(kind: str, fields: dict[str, Any]) -> None:
            picked(kind, fields, staging.so_many(query.value or "")[0])
            dialog.close()

        def matches() -> list[Item]:
            return search(items, staging.so_many(query.value or "")[1])

        def draw() -> None:
            number, words = staging.so_many(query.value or "")
            with offers.clear():
                if not (found := matches()):
                    text("Nothing in the garage or the stock matches.", "muted offer")
                for item in found[:_OFFERED]:
                    with box("offer", "button").on("click", parts.guarded(partial(take, item))):
                        ui.icon("directions_car" if item.kind == "vehicle" else "person")
                        with box("grow"):
                            text(entry_label({"name": item.name, "count": number}), "name")
                            text(item.summary, "muted small")
                        text("Stock" if item.stock else "Yours", "muted small")
            with blanks.clear():
                for kind in kinds:
                    blank = partial(done, kind, {"name": words or f"New {kind}"})
                    parts.button(f"New {kind}" + f" “{words}”" * bool(words), blank, "add", "quiet")

        def entered(event: GenericEventArguments) -> None:
            query.value = event.args  # Enter can outrun the last letters.
            parts.guarded(take_first)()

        def take_first() -> None:
            words = staging.so_many(query.value or "")[1]
            if found := matches():
                take(found[0])
            elif words and len(kinds) == 1:
                done(kinds[0], {"name": words})

        with parts.dialog(title, "picker") as dialog:
            with box("filters"):
                query = parts.entry("Search").props("autofocus debounce=60")
                example = "3 × bike" if "vehicle" in kinds else "A sheet, or a new name"
                query.props["placeholder"] = example
                extra()
            offers, blanks = box("offers"), box("line tight")
        query.on_value_change(draw)
        query.on("keydown.enter", entered, js_handler="(e) => emit(e.target.value)")
        draw()
