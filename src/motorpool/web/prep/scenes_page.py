"""`/scenes`: the GM's scenes, and the ways to begin one."""

import asyncio
from functools import partial

from nicegui import ui
from nicegui.events import MultiUploadEventArguments

from motorpool.engine.files import decode
from motorpool.engine.ruleset import AnyRuleset
from motorpool.web.markup import label
from motorpool.web.prep import habits, parts, staging
from motorpool.web.prep.balance_panel import warm_up
from motorpool.web.prep.drafts import Draft
from motorpool.web.prep.editing import begin, editor_address
from motorpool.web.prep.garage import SCENES, Garage, every_game, search
from motorpool.web.prep.garage_page import drafts, game_titles, row, trash
from motorpool.web.prep.indexing import catch_up
from motorpool.web.prep.parts import box, text
from motorpool.web.prep.shelf import Shelf

_WORTH_A_SEARCH = 8


async def scenes_page() -> None:
    garage = Garage()
    shelf, titles = garage.shelf, game_titles()
    warm_up()
    await catch_up(garage)
    items = await asyncio.to_thread(garage.own)

    def reload() -> None:
        items[:] = garage.own()
        draw()

    def draw() -> None:
        query.visible = len(search(items, "", kind="scene")) > _WORTH_A_SEARCH
        with listing.clear():
            drafts(shelf, reload, scenes=True)
            if found := search(items, query.value or "", kind="scene"):
                parts.heading("Saved", 2)
                with box("rows panel", "ul"):
                    for item in found:
                        row(shelf, item, titles, reload)

    async def dropped(event: MultiUploadEventArguments) -> None:
        opened = []
        for file in event.files:
            with parts.reporting():
                opened.append(Draft.new(shelf, SCENES, decode(await file.read(), file.name)))
        if len(opened) == len(event.files) == 1:
            ui.navigate.to(editor_address(opened[0].file))
        else:
            reload()

    with parts.page("Scenes"):
        with box("line toolbar"):
            parts.heading("Scenes").classes("grow")
            parts.button("Trash", partial(trash, shelf, reload), "restore", "quiet")
        query = parts.entry("Search").props("type=search").on_value_change(draw)
        listing = box("stack own")
        parts.heading("Start a new scene", 2)
        with box("games"):
            for rules in every_game():
                _beginnings(shelf, rules)
        draw()
        parts.drop_zone("Drop a scene file here, or pick one", dropped)
        text(f"These are plain files in {shelf.root / SCENES}", "muted small")


def _beginnings(shelf: Shelf, rules: AnyRuleset) -> None:
    with box("panel stack", "section") as card:
        card.props["aria-label"] = rules.title
        parts.heading(rules.title, 3)
        with box("line tight"):
            for mode in staging.choices(rules, "mode") or [""]:
                blank = partial(_begin_blank, shelf, rules, mode)
                parts.button(label(mode or "scene"), blank, "add")
        text("Or change an example:", "muted small")
        with box("links"):
            for name, file in rules.bundled("scenes").items():
                copy = partial(begin, shelf, SCENES, file.read_text(encoding="utf-8"))
                parts.button(habits.examples(rules.id)[name].get("title", name), copy, look="link")


def _begin_blank(shelf: Shelf, rules: AnyRuleset, mode: str) -> None:
    begin(shelf, SCENES, staging.blank_scene(rules, mode))
