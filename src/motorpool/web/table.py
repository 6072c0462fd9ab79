"""One game as all its screens share it: commands, odds, and sides that play themselves."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Protocol

from motorpool.analysis.position import snapshot
from motorpool.engine.secrets import SPECTATOR
from motorpool.engine.sheets import GM
from motorpool.engine.words import split
from motorpool.errors import MotorpoolError, StaleError
from motorpool.web import games, odds
from motorpool.web.outlook import Outlook, Shared
from motorpool.web.work import for_play

PACE = 0.5
"""Seconds between the actions of a side that plays itself, so that the table can follow."""
MAX_UNATTENDED = 500
"""Tactics pause after so many actions in a row, in case the scene cannot end."""
_LOOK_AGAIN = 1.0
_ODDS_AT_ONCE = 4

FAULT = "Motorpool hit a fault of its own, and changed nothing. Its terminal has the details."
log = logging.getLogger(__name__)


class Watcher(Protocol):
    @property
    def seat(self) -> str: ...

    def redraw(self) -> None: ...


class Table:
    def __init__(self, game: str) -> None:
        self.game = game
        self.encounter = games.encounter(game)
        self.picture = games.record(game).picture
        self.screens: list[Watcher] = []
        self.held = False
        """Tactics wait, as they must after an undo, or they would do the same again."""
        self.trouble = ""
        """Why tactics stopped, for the GM."""
        self.finishing = ""
        """Whose turn the GM has left to their tactic."""
        self._revision = self.encounter.revision
        self._unattended = 0
        self._figures: dict[str, dict[str, odds.Figures]] = defaultdict(dict)
        self._audiences: dict[Hashable, Shared] = {}
        self._wake = asyncio.Event()
        self._minder: asyncio.Task[None] | None = None

    def join(self, screen: Watcher) -> None:
        self.screens.append(screen)
        self._minder = self._minder or asyncio.create_task(self._mind())
        self.changed()

    def leave(self, screen: Watcher) -> None:
        self.screens.remove(screen)
        if self._minder and not self.screens:
            self._minder.cancel()
            self._minder = None
        self.changed()

    def apply(self, text: str, seat: str, revision: int) -> str:
        """Carry out a person's command. It is saved before any screen is told. If it dropped a
        waiting action, gives the reason."""
        try:
            waited = self.encounter.question
            told = self.encounter.apply(text, seat, revision=revision, pause=True)
            self._unattended, self.trouble = 0, ""
            match [word.key for word in split(text).words[:2]]:
                case ["gm", "undo" | "redo" | "cancel"]:
                    self.held, self.finishing = True, ""
                case ["gm", verb] if verb not in ("auto", "force"):
                    pass
                case _:
                    self.held = False
        finally:
            self.changed()
        interrupted = waited and split(text).words
        return " ".join(line.text for line in told if line.aside and interrupted)

    def resume(self, finishing: str = "") -> None:
        self.held, self.trouble, self.finishing, self._unattended = False, "", finishing, 0
        self.changed()

    def _catch_up(self) -> None:
        if self._revision != self.encounter.revision:
            self._revision = self.encounter.revision
            self._figures, self._audiences = defaultdict(dict), {}
            if self.finishing != self.encounter.game.state.turns.now:
                self.finishing = ""

    def changed(self) -> None:
        self._catch_up()
        self._wake.set()
        for screen in self.screens:
            screen.redraw()

    def seat(self, origin: str) -> str:
        """The seat that a link opens now. A link goes by a piece's origin and not by its name,
        which may change or pass to another."""
        if origin in (GM, SPECTATOR):
            return origin
        pieces = self.encounter.game.scene.piece
        for name in (origin, *pieces):
            if name in pieces and self.encounter.origin(name) == origin:
                return name
        nobody = "Out of the scene"
        while nobody in pieces:
            nobody += "."
        return nobody

    def outlook(self, seat: str) -> Outlook:
        self._catch_up()
        return Outlook(self.encounter, seat, self._audiences)

    # Odds

    def figures(self, seat: str) -> dict[str, odds.Figures]:
        """Those worked out so far for a seat, by command."""
        return self._figures[seat]

    async def work_out(self, seat: str, wanted: Sequence[str]) -> None:
        """Work out the first of the figures wanted, or the first few if they are for buttons."""
        known = self._figures[seat]
        batch = wanted[:1] if odds.SUGGESTION in wanted else wanted[:_ODDS_AT_ONCE]
        try:
            found = await for_play(odds.work_out, snapshot(self.encounter, seat), batch)
        except Exception:
            log.exception("Could not work out the odds")
            found = ["The odds could not be worked out."] * len(batch)
        known.update(zip(batch, found, strict=True))

    # Tactics

    @property
    def tactics_to_play(self) -> bool:
        game = self.encounter
        return game.plays_itself or bool(self.finishing and not game.question and not game.ending)

    async def _mind(self) -> None:
        """While anyone watches: play for tactics, and notice what a terminal writes to the save."""
        while True:
            self._wake.clear()
            if self.tactics_to_play and not self.held:
                await self._play_once()
                continue
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), _LOOK_AGAIN)
            with suppress(MotorpoolError):
                self.encounter.refresh()
            if self._revision != self.encounter.revision:
                self.changed()

    async def _play_once(self) -> None:
        position = snapshot(self.encounter)
        try:
            text, _ = await asyncio.gather(
                for_play(odds.tactic_choice, position), asyncio.sleep(PACE)
            )
            if not self.held:
                turns = self.encounter.game.state.turns
                self.encounter.apply(text, GM, revision=position.revision, pause=True)
                self._unattended += 1
                self.held = self._unattended >= MAX_UNATTENDED
                if self.encounter.game.state.turns.round != turns.round:
                    self.finishing = ""
        except StaleError:
            pass
        except MotorpoolError as error:
            self.held, self.trouble = True, str(error)
        except Exception:
            log.exception("A tactic failed")
            self.held, self.trouble = True, FAULT
        self.changed()


_tables: dict[str, Table] = {}


def table(game: str) -> Table:
    if game not in _tables or _tables[game].encounter is not games.encounter(game):
        _tables[game] = Table(game)
    return _tables[game]
