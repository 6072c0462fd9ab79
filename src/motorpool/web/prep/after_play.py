"""Printing, and the page that carries a game's damage back to the garage."""

from collections.abc import Callable
from functools import partial

from fastapi.responses import HTMLResponse, PlainTextResponse, Response
from nicegui import ui

from motorpool import handouts
from motorpool.analysis.balance import party
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sheets import AnyScene
from motorpool.errors import MotorpoolError
from motorpool.web import games
from motorpool.web.markup import label
from motorpool.web.prep import carry, parts, staging
from motorpool.web.prep.drafts import Draft
from motorpool.web.prep.garage import Garage
from motorpool.web.prep.indexing import catch_up
from motorpool.web.prep.parts import box, text
from motorpool.web.prep.shelf import Shelf
from motorpool.web.work import off_loop


async def print_scene(file: str) -> Response:
    return await _pages(lambda: staging.game_of(Draft(Shelf(), file).now).scene)


async def print_game(game: str) -> Response:
    return await _pages(lambda: games.encounter(game).game.scene)


async def _pages(scene: Callable[[], AnyScene]) -> Response:
    try:
        return HTMLResponse(await off_loop(handouts.render, scene()))
    except MotorpoolError as error:
        return PlainTextResponse(str(error), 400)


async def carry_page(game: str) -> None:
    with parts.page("Garage", "Keep for next time"):
        await catch_up(garage := Garage())
        _carry_form(garage, games.encounter(game).game.copy(), games.url(game))


def _carry_form(garage: Garage, game: AnyGame, back: str) -> None:
    chosen, homes = set(party(game.scene)), carry.homes(garage.own(), game)
    outcomes: dict[str, ui.label] = {}

    def keep() -> None:
        carry.carry_back(garage, game, [name for name in game.scene.piece if name in chosen])
        ui.navigate.to("/garage")

    def tick(name: str, ticked: bool) -> None:
        (chosen.add if ticked else chosen.discard)(name)
        show()

    def show() -> None:
        button.enabled = bool(chosen)
        for name, outcome in outcomes.items():
            vehicle = carry.rides_in(game, name, chosen)
            ways = ["Updates its sheet in the garage"] if name in homes else []
            ways += [f"Kept aboard {vehicle}"] if vehicle else []
            outcome.text = " · ".join(ways or ["A new sheet"]) if name in chosen else ""

    with box("line toolbar"):
        with box("grow titled"):
            parts.heading("Keep for next time")
            text(
                "What you tick goes to the garage as hurt as it is now, with those aboard. "
                "A sheet that changes keeps its earlier version. Scenes that you have already "
                "built hold their own copies: open one, and it offers to bring the damage in.",
                "muted small",
            )
        with box("line tight"):
            parts.button("Back to the game", partial(ui.navigate.to, back), look="quiet")
            button = parts.button("Keep in the garage", keep, "check", "main")
    for side in game.scene.sides:
        with box("panel stack"):
            parts.heading(label(side), 2)
            for name in (one.name for one in game.scene.piece.values() if one.side == side):
                status = game.rules.status(game, name)
                with box("line"):
                    ticked = ui.checkbox(name, value=name in chosen).props("dense").classes("name")
                    ticked.on_value_change(lambda event, name=name: tick(name, bool(event.value)))
                    state = [f"{status.health} of {status.full}", *status.conditions]
                    text(", ".join(state), "grow")
                    outcomes[name] = text("", "muted small")
    show()
