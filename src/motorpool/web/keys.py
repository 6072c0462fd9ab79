"""The tokens in the GM's link and in each seat's. They are kept in the data folder and never in
a save, so that a save can be passed on."""

import hashlib
import secrets
import sqlite3
from pathlib import Path
from typing import NamedTuple

from motorpool.engine.sheets import GM
from motorpool.errors import SaveError

_SCHEMA = """CREATE TABLE IF NOT EXISTS links (
    digest TEXT PRIMARY KEY, token TEXT NOT NULL, game TEXT NOT NULL, seat TEXT NOT NULL,
    UNIQUE (game, seat))"""


class Holder(NamedTuple):
    """Whose a token is. The GM's is good for every game."""

    game: str
    seat: str
    """As `Encounter.origin` gives it."""


THE_GM = Holder("", GM)


class Keys:
    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._db.execute(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise SaveError(f"Cannot keep the table's links in {path}: {error}.") from None

    def token(self, holder: Holder) -> str:
        """The holder's token, made on first use."""
        query = "SELECT token FROM links WHERE game = ? AND seat = ?"
        while not (row := self._db.execute(query, holder).fetchone()):
            token = secrets.token_urlsafe(18)
            insert = "INSERT OR IGNORE INTO links VALUES (?, ?, ?, ?)"
            self._db.execute(insert, (_digest(token), token, *holder))
        return str(row[0])

    def holder(self, token: str) -> Holder | None:
        query = "SELECT game, seat FROM links WHERE digest = ?"
        row = self._db.execute(query, (_digest(token),)).fetchone()
        return Holder(*row) if row else None

    def revoke(self, holder: Holder) -> None:
        self._db.execute("DELETE FROM links WHERE game = ? AND seat = ?", holder)

    def revoke_game(self, game: str) -> None:
        self._db.execute("DELETE FROM links WHERE game = ?", (game,))


def _digest(token: str) -> str:
    """Tokens are found by their hash, so the time that a search takes says nothing of them."""
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()
