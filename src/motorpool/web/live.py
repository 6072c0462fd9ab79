"""The websocket that keeps one screen current.

Each screen draws in its own task and always the latest state, so a slow phone delays nobody.
"""

import asyncio
from contextlib import suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from motorpool.web import games
from motorpool.web.guard import REVOKED
from motorpool.web.markup import patch
from motorpool.web.screen import Screen, Tap
from motorpool.web.table import Table

MAX_TAP_CHARS = 200_000
TAPS_A_SECOND = 100
"""Faster taps wait their turn."""
MAX_SCREENS_A_SEAT = 20
MAX_REMEMBERED = 100
"""Pages whose half-chosen actions are kept for when they connect again."""
_DRAW_FIRST = 0.15
"""Seconds that new odds wait after a command, so that drawing it has every core."""
_TOO_MANY, _UNREADABLE = 1013, 1008

_remembered: dict[tuple[Table, str, str], Screen] = {}


class _Line:
    def __init__(self, socket: WebSocket, screen: Screen) -> None:
        self.socket = socket
        self.screen = screen
        self.heard = 0
        self.lacks_figures = asyncio.Event()

    async def listen(self) -> int:
        while True:
            text = (await self.socket.receive()).get("text") or ""
            try:
                tap = msgspec.json.decode(text[:MAX_TAP_CHARS], type=Tap)
            except msgspec.DecodeError:
                return _UNREADABLE
            self.screen.handle(tap)
            self.heard += 1
            await asyncio.sleep(1 / TAPS_A_SECOND)

    async def draw(self) -> int:
        screen, told, sent = self.screen, None, dict[str, str]()
        while await screen.dirty.wait() and games.keys().holder(self.socket.scope["token"]):
            screen.dirty.clear()
            changed = screen.changes()
            parts = {name: patch(sent.get(name, ""), html) for name, html in changed.items()}
            sent |= changed
            status = {"drawing": screen.drawing, "heard": self.heard}
            if parts or status != told:
                message = {"parts": parts, "failed": bool(screen.problem.text), **status}
                await self.socket.send_text(msgspec.json.encode(message).decode())
                told = status
            if screen.wanted:
                self.lacks_figures.set()
        return REVOKED

    async def reckon(self) -> int:
        screen, drawing = self.screen, None
        while True:
            await self.lacks_figures.wait()
            if drawing != screen.drawing:
                drawing = screen.drawing
                await asyncio.sleep(_DRAW_FIRST)
            self.lacks_figures.clear()
            if screen.wanted and not screen.dirty.is_set():
                await screen.table.work_out(screen.seat, screen.wanted)
                screen.redraw()


def _recall(screen: Screen, token: str, page: str) -> None:
    key = (screen.table, token, page)
    if old := _remembered.pop(key, None):
        screen.take_over(old)
    _remembered[key] = screen
    if len(_remembered) > MAX_REMEMBERED:
        del _remembered[next(iter(_remembered))]


async def attend(socket: WebSocket, screen: Screen) -> None:
    """Serve a screen until it hangs up or its link is revoked."""
    table = screen.table
    if sum(other.seat == screen.seat for other in table.screens) >= MAX_SCREENS_A_SEAT:
        await socket.close(_TOO_MANY)
        return
    await socket.accept()
    if page := socket.query_params.get("page"):
        _recall(screen, socket.scope["token"], page)
    line = _Line(socket, screen)
    table.join(screen)
    tasks = [asyncio.create_task(job()) for job in (line.listen, line.draw, line.reckon)]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        with suppress(WebSocketDisconnect, RuntimeError):  # The browser has gone already.
            await socket.close(done.pop().result())
    finally:
        table.leave(screen)
        for task in tasks:
            task.cancel()
