"""The saves that the table knows, each by a short id that stands in its address."""

import hashlib
import re
from contextlib import closing, suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from motorpool import folders
from motorpool.engine.encounter import Encounter
from motorpool.engine.saves import SUFFIX
from motorpool.engine.sheets import AnyScene
from motorpool.errors import InputError, MotorpoolError, SaveError
from motorpool.web.keys import Keys

_open: dict[str, Encounter] = {}


class Record(msgspec.Struct):
    """What the table keeps about a game outside its save."""

    save: str
    picture: tuple[str, float, float, float] | None = None
    """The background's file name, then its left, top and width on the board."""


class Summary(NamedTuple):
    url: str
    title: str
    game: str
    state: str
    finished: bool
    played: datetime


def folder() -> Path:
    return folders.data_folder() / "table"


@cache
def keys() -> Keys:
    return Keys(folder() / "links.sqlite")


def start_game(scene: AnyScene, seed: int | None = None) -> str:
    """Begin a scene in a new save, and give the path of its GM's screen."""
    try:
        path = folders.new_save(scene.title, SUFFIX)
    except OSError as error:
        raise SaveError(f"Cannot make {folders.saves()}: {error.strerror}.") from None
    with closing(Encounter.new(scene, seed)) as begun:
        begun.save_as(path)
    # A save that was deleted may have had this name, and its links must not open this one.
    game = _id(path)
    keys().revoke_game(game)
    _open.pop(game, None)
    keep(game, Record(str(path.resolve())))
    return url(game)


def open_save(path: Path) -> str:
    """Take up a save from anywhere, and give the path of its GM's screen."""
    game = _id(path)
    if game not in _open:
        _open[game] = Encounter.open(path)
    if not _record_file(game).exists():
        keep(game, Record(str(path.resolve())))
    return url(game)


def url(game: str) -> str:
    return f"/game/{game}"


def encounter(game: str) -> Encounter:
    """The game in play. Prep may read it, but changes go through the GM's screen."""
    if game not in _open:
        _open[game] = Encounter.open(record(game).save)
    return _open[game]


def record(game: str) -> Record:
    if re.fullmatch("[0-9a-f]{12}", game):
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(_record_file(game).read_bytes(), type=Record)
    for path in folders.saves().glob(f"*{SUFFIX}"):
        if _id(path) == game:
            return Record(str(path.resolve()))
    raise InputError("There is no such game. Its save may have been moved or deleted.")


def keep(game: str, kept: Record) -> None:
    write(_record_file(game), msgspec.json.encode(kept))


def write(path: Path, data: bytes) -> None:
    """Write a file whole or not at all."""
    draft = path.with_name(f"{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise SaveError(f"Cannot write {path}: {error.strerror}.") from None


def summaries() -> list[Summary]:
    """Every save in the data folder or once opened here, the latest first."""
    paths = {path.resolve() for path in folders.saves().glob(f"*{SUFFIX}")}
    for file in folder().glob("*.json"):
        with suppress(InputError):
            paths.add(Path(record(file.stem).save))
    found = [_summary(path, path.stat().st_mtime) for path in paths if path.is_file()]
    return sorted(found, key=lambda one: one.played, reverse=True)


@cache
def _summary(path: Path, changed: float) -> Summary:
    played = datetime.fromtimestamp(changed)
    try:
        with closing(Encounter.open(path)) as save:
            game, end, asked = save.game, save.ending, save.question
    except MotorpoolError as error:
        return Summary("", path.name, "", str(error), True, played)
    turns = game.state.turns
    waits = f"waiting for {asked.seat}" if asked else f"{turns.now or 'nobody'} to act"
    state = f"Ended: {end.name}" if end else f"Round {turns.round}, {waits}"
    return Summary(url(_id(path)), game.scene.title, game.rules.title, state, bool(end), played)


def _id(path: Path) -> str:
    return hashlib.sha256(bytes(path.resolve())).hexdigest()[:12]


def _record_file(game: str) -> Path:
    return folder() / f"{game}.json"
