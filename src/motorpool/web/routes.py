"""The addresses of play."""

from fastapi import APIRouter
from fastapi.responses import FileResponse, HTMLResponse, Response

from motorpool.web.markup import STATIC

router = APIRouter()


@router.get("/")
async def start() -> Response:
    return HTMLResponse("<title>Motorpool</title>")


@router.get("/static/{name}")
@router.get("/seat/{token}/static/{name}")
async def static(name: str) -> Response:
    found = [file for file in STATIC.iterdir() if file.name == name and file.is_file()]
    return FileResponse(found[0]) if found else Response(status_code=404)
