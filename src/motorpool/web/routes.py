"""The addresses of play. `guard` has checked each request's token before it comes here."""

from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Request, WebSocket
from fastapi.responses import (
    FileResponse,
    HTMLResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
)
from starlette.requests import HTTPConnection

from motorpool.engine import registry
from motorpool.engine.files import Document
from motorpool.engine.paths import lookup
from motorpool.engine.scenes import examples, read_scene
from motorpool.engine.secrets import SPECTATOR
from motorpool.engine.sheets import GM
from motorpool.errors import InputError, MotorpoolError
from motorpool.web import games, live, pictures
from motorpool.web.keys import THE_GM
from motorpool.web.markup import STATIC, render
from motorpool.web.recap import recap_of
from motorpool.web.screen import Screen
from motorpool.web.table import Table, table
from motorpool.web.work import off_loop

router = APIRouter()
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Place(NamedTuple):
    table: Table
    origin: str
    home: str
    base: str
    """What stands before /static."""

    @property
    def seat(self) -> str:
        return self.table.seat(self.origin)


def _place(request: HTTPConnection) -> Place:
    holder = request.scope["holder"]
    if holder == THE_GM:
        game = request.path_params["game"]
        return Place(table(game), GM, games.url(game), "")
    home = f"/seat/{request.scope['token']}"
    return Place(table(holder.game), holder.seat, home, home)


def trouble(request: Request, error: Exception) -> Response:
    """A page for a MotorpoolError. Its words, which may hold paths, are for the GM only."""
    is_gm = request.scope["holder"] == THE_GM
    base = "" if is_gm else f"/seat/{request.scope['token']}"
    words = str(error) if is_gm else "This game cannot be opened. Ask your GM."
    return HTMLResponse(render("trouble.html", words=words, base=base), 400)


# The start page


@cache
def _bundled() -> dict[str, list[tuple[str, str, str]]]:
    """For each game, its scenes' names, titles and descriptions."""
    found: dict[str, list[tuple[str, str, str]]] = {}
    for rules in registry.rulesets():
        for name, file in rules.bundled("scenes").items():
            data = Document(file.read_text(encoding="utf-8"), name).data
            about = (name, lookup(data, "title") or name, lookup(data, "description") or "")
            found.setdefault(rules.title, []).append(about)
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))


@router.get("/")
def start() -> Response:
    """Not async, so that it reads saves and scenes in a thread while play goes on."""
    return HTMLResponse(render("start.html", saves=games.summaries(), bundled=_bundled()))


@router.post("/start/{name}")
async def start_bundled(name: str) -> Response:
    if not (file := examples().get(name)):
        raise InputError(f"There is no bundled scene called '{name}'.")
    scene = read_scene(file.read_text(encoding="utf-8"), name).scene
    return RedirectResponse(games.start_game(scene), 303)


@router.post("/game/{game}/relink")
async def relink(request: Request) -> Response:
    """Revoke the GM's link, and move this browser to the new one."""
    place = _place(request)
    games.keys().revoke(THE_GM)
    place.table.changed()
    query = urlencode({"key": games.keys().token(THE_GM)})
    return RedirectResponse(f"{place.home}?{query}", 303)


# A screen


@router.get("/static/{name}")
@router.get("/seat/{token}/static/{name}")
async def static(name: str) -> Response:
    found = [file for file in STATIC.iterdir() if file.name == name and file.is_file()]
    if not found:
        return Response(status_code=404)
    return FileResponse(found[0], media_type=_TYPES.get(Path(name).suffix))


@router.get("/game/{game}")
@router.get("/seat/{token}")
@router.get("/seat/{token}/")
async def page(request: Request) -> Response:
    place = _place(request)
    role = {GM: "gm", SPECTATOR: "tv"}.get(place.seat, "seat")
    title = place.table.encounter.game.scene.title
    html = render("table.html", title=title, role=role, home=place.home, base=place.base)
    # No script runs but ours, even if a name should ever get past escaping.
    policy = (
        f"default-src 'self'; connect-src 'self' ws://{request.headers['host']}; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data:"
    )
    return HTMLResponse(html, headers={"Content-Security-Policy": policy})


@router.get("/game/{game}/alive")
@router.get("/seat/{token}/alive")
async def alive() -> Response:
    """Lets a screen tell a revoked link from a server that is down."""
    return Response(status_code=204)


@router.websocket("/game/{game}/live")
@router.websocket("/seat/{token}/live")
async def socket(websocket: WebSocket) -> None:
    try:
        place = _place(websocket)
    except MotorpoolError:
        await websocket.close()
        return
    screen = Screen(place.table, place.origin, place.home, websocket.app.state.network)
    await live.attend(websocket, screen)


@router.get("/game/{game}/recap.md")
@router.get("/seat/{token}/recap.md")
async def export_recap(request: Request) -> Response:
    place = _place(request)
    save = place.table.encounter.path
    assert save
    text = await off_loop(recap_of, save, SPECTATOR if place.seat == GM else place.seat)
    download = {"Content-Disposition": 'attachment; filename="recap.md"'}
    return Response(text, media_type="text/markdown", headers=download)


@router.get("/game/{game}/picture")
@router.get("/seat/{token}/picture")
async def picture(request: Request) -> Response:
    file = pictures.file(_place(request).table.game)
    if not file or not file.is_file():
        return Response(status_code=404)
    return FileResponse(file, media_type=pictures.TYPES[file.suffix])


@router.post("/game/{game}/picture")
async def upload_picture(request: Request) -> Response:
    shared, data = _place(request).table, bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > pictures.MAX_BYTES:
            break
    try:
        pictures.store(shared.game, bytes(data), shared.encounter.view().board)
    except MotorpoolError as error:
        return PlainTextResponse(str(error), 400)
    shared.picture = games.record(shared.game).picture
    shared.changed()
    return Response(status_code=204)


@router.api_route("/seat/{rest:path}", methods=["GET", "HEAD", "POST", "PUT", "DELETE"])
async def nothing_else() -> Response:
    """A seat's request never goes on to the pages of prep, not even to be told they lack it."""
    return Response(status_code=404)
