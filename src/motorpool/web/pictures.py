"""A game's background image, kept in the data folder beside its links."""

import hashlib
from pathlib import Path
from typing import Annotated

from msgspec import Struct

from motorpool.engine.board import Board
from motorpool.engine.convert import convert
from motorpool.engine.fields import about
from motorpool.errors import InputError
from motorpool.web import games

MAX_BYTES = 10_000_000
TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".webp": "image/webp"}


class _Place(Struct):
    left: float
    top: float
    width: Annotated[float, about("Its width on the board", gt=0)]


def file(game: str) -> Path | None:
    picture = games.record(game).picture
    return games.folder() / picture[0] if picture else None


def store(game: str, data: bytes, board: Board) -> None:
    """Keep an image, in the last one's place or else across the whole board."""
    if len(data) > MAX_BYTES:
        raise InputError(f"The image is over the limit of {MAX_BYTES // 10**6} MB.")
    record, old = games.record(game), file(game)
    name = f"{game}-{hashlib.sha256(data).hexdigest()[:8]}{_suffix(data)}"
    games.write(games.folder() / name, data)
    span = board.width or max([40, *(token.x + token.size for token in board.tokens)])
    _, left, top, width = record.picture or ("", 0, 0, span)
    record.picture = (name, left, top, width)
    games.keep(game, record)
    if old and old.name != name:
        old.unlink(missing_ok=True)


def place(game: str, form: dict[str, str]) -> None:
    record, at = games.record(game), convert(form, _Place)
    if record.picture:
        record.picture = (record.picture[0], at.left, at.top, at.width)
        games.keep(game, record)


def remove(game: str) -> None:
    record, old = games.record(game), file(game)
    record.picture = None
    games.keep(game, record)
    if old:
        old.unlink(missing_ok=True)


def _suffix(data: bytes) -> str:
    """By its content. SVG is not taken, since it can hold scripts."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return ".png"
    if data.startswith(b"\xff\xd8\xff"):
        return ".jpg"
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
        return ".webp"
    raise InputError("That file is not a PNG, JPEG or WebP image.")
