"""`/garage/import`: shows what was read from a paste or from files before anything is kept."""

import asyncio
from dataclasses import dataclass
from functools import partial

from nicegui import ui
from nicegui.events import MultiUploadEventArguments

from motorpool.engine.files import decode
from motorpool.engine.scenes import Sheet, read_sheet
from motorpool.errors import InputError
from motorpool.text import fold
from motorpool.web.prep import parts
from motorpool.web.prep.garage import Garage
from motorpool.web.prep.indexing import catch_up
from motorpool.web.prep.parts import box, text

PASTE = "paste.txt"
"""The draft that holds the pasted text until it is kept."""
_PASTED = "The pasted text"
_OPEN_AT_MOST = 4
_WHAT_IS_READ = (
    "This page reads Starfinder stat blocks, actors exported from Foundry, and YAML sheets. "
    "A whole scene goes in under Scenes."
)


@dataclass
class Arrival:
    origin: str
    found: Sheet | None = None
    problem: str = ""
    keep: bool = True


def arrival(origin: str, content: bytes) -> Arrival:
    try:
        return Arrival(origin, read_sheet(decode(content, origin), origin))
    except InputError as error:
        return Arrival(origin, problem=str(error), keep=False)


def _doubts(found: Sheet) -> list[str]:
    return [*found.source.warnings, *found.sheet.warnings()]


def _tally(arrivals: list[Arrival]) -> str:
    read = [one.found for one in arrivals if one.found]
    doubted, unread = sum(bool(_doubts(one)) for one in read), len(arrivals) - len(read)
    counts = {"with something to check": doubted, "not read": unread}
    return " · ".join([f"{len(read)} read", *(f"{n} {what}" for what, n in counts.items() if n)])


class _Importer:
    def __init__(self) -> None:
        self.garage = Garage()
        self.arrivals: list[Arrival] = []
        with box("line toolbar"):
            with box("grow titled"):
                parts.heading("Import")
                text("Nothing goes into the garage until you keep it.", "muted small")
            self.button = parts.button("Keep", self.keep, "check", "main")
        with box("halves"):
            with box("panel stack"):
                kept = self.garage.shelf.draft(PASTE) or ""
                self.paste = parts.entry("Paste a stat block or a sheet", kept, lines=12)
                self.paste.on_value_change(self.pasted)
                parts.drop_zone("Drop Foundry exports or sheet files, or pick some", self.dropped)
            self.results = box("stack")
        self.show_paste(arrival(_PASTED, kept.encode()) if kept.strip() else None)

    async def pasted(self) -> None:
        words = self.paste.value or ""
        with parts.reporting():
            self.garage.shelf.keep_draft(PASTE, words)
        read = await asyncio.to_thread(arrival, _PASTED, words.encode("utf-8", "replace"))
        if words == (self.paste.value or ""):
            self.show_paste(read if words.strip() else None)

    def show_paste(self, read: Arrival | None) -> None:
        self.arrivals = [one for one in self.arrivals if one.origin != _PASTED]
        self.arrivals[:0] = [read] if read else []
        self.draw()

    async def dropped(self, event: MultiUploadEventArguments) -> None:
        for file in event.files:
            self.arrivals.append(await asyncio.to_thread(arrival, file.name, await file.read()))
        self.draw()

    def keep(self) -> None:
        try:
            for one in list(self.arrivals):
                if one.keep and one.found:
                    self.garage.keep(one.found.rules, one.found.source)
                    self.arrivals.remove(one)
                    if one.origin == _PASTED:
                        self.garage.shelf.forget_draft(PASTE)
        finally:
            self.draw()
        ui.navigate.to("/garage")

    def draw(self) -> None:
        taken = {(item.game, fold(item.name)) for item in self.garage.own()}
        with self.results.clear():
            if not self.arrivals:
                text(
                    f"{_WHAT_IS_READ} What was read shows here, with anything that was not.",
                    "muted",
                )
            elif len(self.arrivals) > 1:
                text(_tally(self.arrivals), "name").props("role=status")
                text(
                    "What there is to check stays on each sheet until you clear it.", "muted small"
                )
            for one in sorted(self.arrivals, key=lambda one: bool(one.found)):
                with box("panel stack", "section"):
                    if one.found:
                        self.show(one, one.found, taken)
                    else:
                        parts.heading(f"Not read: {one.origin}", 2)
                        parts.notice(one.problem, "bad")
                        text(_WHAT_IS_READ, "muted small")
        self.count()

    def show(self, one: Arrival, found: Sheet, taken: set[tuple[str, str]]) -> None:
        rules, sheet, source = found
        tick = ui.checkbox(sheet.name, value=one.keep).props("dense").classes("name")
        tick.on_value_change(lambda event: self.choose(one, bool(event.value)))
        text(f"{rules.title} {source.kind} · {one.origin}", "muted small")
        parts.doubts(_doubts(found))
        facts = partial(parts.fact_list, list(rules.sheet_facts(sheet)))
        opened = {""} if len(self.arrivals) <= _OPEN_AT_MOST else set()
        parts.fold_away("What was read", facts, opened, "")
        if (rules.id, fold(sheet.name)) in taken:
            text("The garage has one of this name already. It will hold both.", "muted small")

    def choose(self, one: Arrival, keep: bool) -> None:
        one.keep = keep
        self.count()

    def count(self) -> None:
        kept = sum(one.keep for one in self.arrivals)
        self.button.text, self.button.enabled = f"Keep {kept or ''}".strip(), bool(kept)


async def import_page() -> None:
    await catch_up(Garage())
    with parts.page("Garage", "Import"):
        _Importer()
