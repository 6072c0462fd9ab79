"""Serves the table: one process, listening on loopback until the GM shares it.

For a page of prep, see `frame` (theme, navigation, boards), `games.start_game`, `work.off_loop`
and `hooks`. Files in static/ are served under /static/. `guard` keeps every route to the GM.
"""

import asyncio
import gc
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import ui

from motorpool.engine.saves import is_save
from motorpool.engine.scenes import load_scene
from motorpool.errors import InputError, MotorpoolError
from motorpool.web import games, network, prep, routes
from motorpool.web.guard import Guard
from motorpool.web.keys import THE_GM
from motorpool.web.markup import STATIC, compile_templates
from motorpool.web.work import stop_workers


def serve(
    target: str | None,
    *,
    port: int | None,
    lan: bool,
    open_browser: bool,
    addresses: Callable[[], list[str]] = network.machine_addresses,
) -> None:
    """Run until interrupted. The first line on stdout holds the GM's link.

    `target` is a scene or a save to open; without one, the link leads to the start page. Port 0
    takes any that is free. `addresses` gives those to listen on when the table is shared.
    """
    with network.listen(port) as loopback:
        path = _open(target) if target else "/"
        app = FastAPI(openapi_url=None)
        guarded = Guard(app, games.keys())
        doors = network.Network(guarded, loopback.getsockname()[1], addresses)
        app.state.network = doors
        app.include_router(routes.router)
        app.add_exception_handler(MotorpoolError, routes.trouble)
        prep.register()
        ui.run_with(
            app,
            title="Motorpool",
            favicon=STATIC / "icon.svg",
            dark=None,
            language="en-US",
            reconnect_timeout=30,
            show_welcome_message=False,
        )
        link = f"{doors.origin()}{path}?key={games.keys().token(THE_GM)}"

        async def run() -> None:
            print(f"The GM's link: {link}", flush=True)
            if lan:
                _share(doors)
            print("Keep this running while you play. Ctrl+C stops it.", file=sys.stderr)
            if open_browser:
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
            threading.Thread(target=compile_templates, daemon=True).start()
            await uvicorn.Server(network.config(guarded, lifespan=True)).serve([loopback])

        gc.freeze()  # A full collection over all that was imported would hold up a tap.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with suppress(KeyboardInterrupt):
                asyncio.run(run())
        finally:
            stop_workers()


def _open(target: str) -> str:
    if is_save(Path(target)):
        return games.open_save(Path(target))
    scene, warnings = load_scene(target)
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    return games.start_game(scene)


def _share(doors: network.Network) -> None:
    try:
        doors.share()
    except InputError as error:
        print(f"Not shared: {error}", file=sys.stderr)
    for address in doors.shared:
        print(f"Shared at {doors.origin(address)}. Players join from the Players menu.", flush=True)
