"""The addresses of prep, and what it adds to the GM's screen."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from nicegui import app, ui

from motorpool.engine.ruleset import AnyRuleset
from motorpool.errors import MotorpoolError
from motorpool.web import hooks
from motorpool.web.prep.after_play import carry_page, print_game, print_scene
from motorpool.web.prep.dice_page import dice_page
from motorpool.web.prep.garage import Garage
from motorpool.web.prep.garage_page import garage_page
from motorpool.web.prep.import_page import import_page
from motorpool.web.prep.indexing import catch_up
from motorpool.web.prep.scene_page import scene_page
from motorpool.web.prep.scenes_page import scenes_page
from motorpool.web.prep.sheet_page import sheet_page

PAGES: dict[str, Callable[..., Any]] = {
    "/garage": garage_page,
    "/garage/import": import_page,
    "/garage/edit": sheet_page,
    "/garage/keep/{game}": carry_page,
    "/scenes": scenes_page,
    "/scenes/edit": scene_page,
    "/dice": dice_page,
}
_PATIENCE = 120
"""Seconds for a page to be built. Files that are new to the index are all read first."""


def add_routes() -> None:
    for path, page in PAGES.items():
        ui.page(path, response_timeout=_PATIENCE)(page)
    app.on_startup(_read_new_files)
    app.get("/print/scene")(print_scene)
    app.get("/print/game/{game}")(print_game)
    hooks.GM_TOOLS.append(hooks.Tool("Print", "/print/game/{game}", new_tab=True))
    hooks.GM_TOOLS.append(hooks.Tool("Keep for next time", "/garage/keep/{game}"))
    hooks.REINFORCEMENTS.append(_own_sheets)


async def _read_new_files() -> None:
    with suppress(MotorpoolError):
        await catch_up(Garage())


def _own_sheets(rules: AnyRuleset) -> dict[str, Path]:
    garage = Garage()
    items = (item for item in garage.sheets(rules.id) if item.kind and not item.stock)
    return {item.name: garage.shelf.locate(item.file) for item in items}
