"""`/garage`: the GM's vehicles and people, beside the stock."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from posixpath import basename

from nicegui import background_tasks, ui

from motorpool.engine.ruleset import AnyRuleset
from motorpool.errors import MotorpoolError
from motorpool.web.markup import label
from motorpool.web.prep import parts
from motorpool.web.prep.drafts import Reading
from motorpool.web.prep.editing import begin, editor_address, when
from motorpool.web.prep.garage import (
    FOLDERS,
    Garage,
    Item,
    every_game,
    is_scene,
    search,
    sheet_text,
)
from motorpool.web.prep.indexing import FEW, catch_up
from motorpool.web.prep.parts import box, text
from motorpool.web.prep.shelf import DRAFTS, Shelf, Version

PAGE_OF_ITEMS = 50


def game_titles() -> dict[str, str]:
    return {rules.id: rules.title for rules in every_game()}


async def garage_page() -> None:
    garage = Garage()
    reading = len(await asyncio.to_thread(garage.unread)) > FEW
    items = await asyncio.to_thread(garage.sheets, patient=not reading)
    titles, shown = game_titles(), PAGE_OF_ITEMS

    def reload() -> None:
        items[:] = garage.sheets(patient=not reading)
        draw()

    def count_down(left: int) -> None:
        if not waiting.is_deleted:
            waiting.text = f"Reading {left:,} new files…"

    async def read_the_rest() -> None:
        nonlocal reading
        with suppress(MotorpoolError):  # Whatever is left is read here.
            await catch_up(garage, count_down)
        items[:], reading = await asyncio.to_thread(garage.sheets), False
        if not listing.is_deleted:
            waiting.visible = False
            draw()

    def draw(more: int = 0) -> None:
        nonlocal shown
        shown = shown + more if more else PAGE_OF_ITEMS
        found = search(items, query.value or "", game.value, kind.value)
        own = sum(not item.stock for item in found)
        with listing.clear():
            drafts(garage.shelf, reload, scenes=False)
            if not reading and all(item.stock for item in items):
                text(
                    "Nothing of your own yet. The stock below is ready to use in a scene. "
                    "Open one to change it, or import what you already have.",
                    "muted",
                )
            if not found:
                text("Nothing matches.", "muted")
            for stocked, title, count in ((False, "Yours", own), (True, "Stock", len(found) - own)):
                if some := [item for item in found[:shown] if item.stock == stocked]:
                    parts.heading(f"{title} ({count:,})", 2)
                    with box("rows panel", "ul"):
                        for item in some:
                            row(garage.shelf, item, titles, reload)
            if len(found) > shown:
                parts.button(f"Show more of {len(found):,}", partial(draw, 2 * PAGE_OF_ITEMS))

    with parts.page("Garage"):
        with box("line toolbar"):
            parts.heading("Garage").classes("grow")
            with box("line tight"):
                parts.button("Trash", partial(trash, garage.shelf, reload), "restore", "quiet")
                parts.button("New sheet", partial(_new_sheet, garage), "add")
                parts.button("Import", None, "upload_file", "main").props("href=/garage/import")
        with box("filters"):
            query = parts.entry("Search").props("type=search debounce=120")
            query.props["placeholder"] = "A name, a pilot, a weapon"
            game = parts.choice("Game", {"": "Every game"} | titles, "")
            kinds = {"": "Everything"} | {kind: label(key) for kind, key in FOLDERS.items()}
            kind = parts.choice("Kind", kinds, "")
        if reading:
            waiting = parts.notice("Reading new files…")
            background_tasks.create(read_the_rest())
        listing = box("stack")
        for control in (query, game, kind):
            control.on_value_change(lambda: draw())
        draw()
        text(f"These are plain files in {garage.shelf.root}", "muted small")


def row(shelf: Shelf, item: Item, titles: dict[str, str], changed: Callable[[], None]) -> None:
    def remove() -> None:
        shelf.remove(item.file)
        ui.notify(f"{item.name} is in the trash.")
        changed()

    icon = {"vehicle": "directions_car", "person": "person", "scene": "map"}.get(item.kind, "error")
    with box("", "li"):
        with ui.link(target=editor_address(item.file)).classes("grow"):
            ui.icon(icon)
            with box("grow"):
                text(item.name, "name")
                crew = f"With {', '.join(item.crew)} · " if item.crew else ""
                text(item.problem or crew + item.summary, "error" if item.problem else "muted")
            text(titles.get(item.game, ""), "muted small game")
        if not item.stock:
            parts.icon_button(f"Delete {item.name}", remove, "delete_outline")


def drafts(shelf: Shelf, changed: Callable[[], None], *, scenes: bool) -> None:
    """Unsaved work, the latest first."""
    found = sorted(shelf.files(DRAFTS), key=lambda one: -one[1].st_mtime)
    if not (files := [file for file, _ in found if is_scene(file) == scenes]):
        return

    def discard(file: str) -> None:
        shelf.discard_draft(file)
        ui.notify("The draft is kept in the trash, or among its file's earlier versions.")
        changed()

    parts.heading("Drafts", 2)
    with box("rows panel", "ul"):
        for file in files[:PAGE_OF_ITEMS]:
            with parts.reporting(), box("", "li"):
                title = Reading(shelf, file, shelf.draft(file) or "").title
                with ui.link(target=editor_address(file)).classes("grow"):
                    ui.icon("edit")
                    with box("grow"):
                        text(title, "name")
                        text("Unsaved changes" if shelf.has(file) else "Not saved yet", "muted")
                words = f"Discard the draft of {title}"
                parts.icon_button(words, partial(discard, file), "delete_outline")


def trash(shelf: Shelf, changed: Callable[[], None]) -> None:
    def restore(version: Version) -> None:
        shelf.restore(version)
        dialog.close()
        ui.notify(f"{version.file} is back.")
        changed()

    with parts.dialog("Trash") as dialog:
        if not (versions := shelf.trash()):
            text("The trash is empty.")
        for version in versions:
            with box("line"):
                with box("grow"):
                    text(basename(version.file), "name")
                    text(f"{version.file} · deleted {when(version)}", "muted small")
                parts.button("Restore", partial(restore, version))


def _new_sheet(garage: Garage) -> None:
    def make(rules: AnyRuleset, kind: str) -> None:
        blank = sheet_text(rules, kind, {"name": f"New {kind}"})
        begin(garage.shelf, f"{rules.id}/{FOLDERS[kind]}", blank)

    with parts.dialog("New sheet"):
        for rules in every_game():
            with box("line"):
                text(rules.title, "name grow")
                for kind in FOLDERS:
                    made = parts.button(label(kind), partial(make, rules, kind))
                    made.props["aria-label"] = f"{label(kind)} for {rules.title}"
