"""One browser at the table: what it has open, what its taps mean, and what it is shown.

Its seat comes from its token and from nowhere else, and every command goes to the encounter
with that seat and with the revision that the tap was made on.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from motorpool.engine.commands import command
from motorpool.engine.secrets import SPECTATOR
from motorpool.engine.sheets import GM
from motorpool.engine.views import View
from motorpool.engine.words import quote, split
from motorpool.errors import InputError, MotorpoolError, RefusedError
from motorpool.web import board, dialogs, forms, games, hooks, pictures, pointing
from motorpool.web.drafts import Draft
from motorpool.web.keys import Holder
from motorpool.web.markup import macros
from motorpool.web.network import Network
from motorpool.web.outlook import Outlook
from motorpool.web.panel import Panel
from motorpool.web.table import FAULT, Table, log

MAX_DIALOGS = 8


class Tap(Struct, frozen=True):
    """A message from the browser."""

    do: str
    drawing: int = 0
    text: str = ""
    near: str = ""
    """The form that it came from, where any complaint belongs."""
    values: dict[str, list[str]] = {}
    place: tuple[float, float] = (0, 0)

    @property
    def form(self) -> dict[str, str]:
        return {name: texts[-1] for name, texts in self.values.items() if texts}


class Problem(NamedTuple):
    text: str = ""
    near: str = ""
    rule: str = ""


class Screen:
    def __init__(self, table: Table, origin: str, home: str, network: Network) -> None:
        self.table = table
        self.origin = origin
        self.home = home
        """The path of its page."""
        self.network = network
        self.dirty = asyncio.Event()
        self.draft: Draft | None = None
        self.playing = ""
        """Whom the user chose to act for, instead of whoever must act."""
        self.advised = origin == GM
        self.dialogs: list[tuple[str, str]] = []
        self.problem = Problem()
        self.address = ""
        self.wanted: list[str] = []
        """The figures that the last drawing lacked."""
        self.drawing = 0
        """Counts the states of the game that it has shown. The revision itself would tell a
        player how often the GM acts in secret."""
        self._outlook: Outlook | None = None
        self._drawn_at = -1
        self._spent = False
        self._shown: dict[str, Markup] = {}

    @property
    def seat(self) -> str:
        return self.table.seat(self.origin)

    def take_over(self, old: "Screen") -> None:
        """Go on from where the same page was when its connection broke."""
        self.draft, self.playing, self.advised = deepcopy(old.draft), old.playing, old.advised
        self.dialogs, self.address, self._outlook = [*old.dialogs], old.address, old._outlook

    def redraw(self) -> None:
        self.dirty.set()

    @property
    def outlook(self) -> Outlook:
        """What the seat may know now. Catching up drops whatever play has overtaken."""
        if self._outlook and self._outlook.view.revision == self.table.encounter.revision:
            return self._outlook
        before, self._outlook = self._outlook, self.table.outlook(self.seat)
        view = self._outlook.view
        if before and _moment(before.view) != _moment(view):
            self.draft, self.playing, self.advised = None, "", self.seat == GM
            self.problem = self.problem if self.dialogs else Problem()
        if self.draft and (view.question or self.draft.actor not in (GM, *self._outlook.plays)):
            self.draft = None
        return self._outlook

    @property
    def actor(self) -> str:
        outlook = self.outlook
        choices = (self.playing, outlook.view.turn, self.seat)
        return next((name for name in choices if name in outlook.plays), "")

    def _panel(self) -> Panel:
        return Panel(self.outlook, self.actor, self.draft, self.table.figures(self.seat))

    # Drawing

    def changes(self) -> dict[str, Markup]:
        """The parts that differ from what the browser has."""
        revision = self.table.encounter.revision
        try:
            parts = self._draw(self.outlook) | self.outlook.parts
        except Exception:
            log.exception("Could not draw a screen")
            self.draft, self.dialogs, self.wanted = None, [], []
            parts = {"act": macros("act.html").fault(self.seat == GM), "dialog": Markup()}
        changed = {name: html for name, html in parts.items() if self._shown.get(name) != html}
        self._shown |= changed
        if self._drawn_at != revision and (changed or self._spent):
            self.drawing += 1
        self._drawn_at, self._spent = revision, False
        return changed

    def _draw(self, outlook: Outlook) -> dict[str, Markup]:
        panel, table = self._panel(), self.table
        overlay = panel.overlay()
        if table.picture:
            name, *place = table.picture
            url = f"{self.home}/picture?version={name[-12:]}"
            overlay = overlay._replace(picture=board.Picture(url, *place))
        act = panel.draw(
            problem=Problem() if self.dialogs else self.problem,
            home=self.home,
            meets=overlay.trace.meets if overlay.trace else "",
            advised=self.advised,
            chosen=bool(self.playing),
            table=table if outlook.is_gm else None,
            tools=hooks.GM_TOOLS,
        )
        self.wanted = panel.wanted
        dialog = dialogs.draw(self)
        if self.problem.near and 'class="complaint"' not in (dialog or act):
            self.problem = self.problem._replace(near="")  # Its form has gone.
            return self._draw(outlook)
        return {"board": outlook.board(overlay), "act": act, "dialog": dialog}

    # Taps

    def handle(self, tap: Tap) -> None:
        self.redraw()
        if tap.do == "ping":
            return
        with suppress(Exception):  # Undo must work even on a game that cannot be drawn.
            _ = self.outlook
        self.problem = Problem()
        known = _FOR_GM if self.seat == GM else _FOR_TV if self.seat == SPECTATOR else _FOR_SEATS
        try:
            if tap.do not in known:
                raise RefusedError("Your seat cannot do that.")
            known[tap.do](self, tap)
        except RefusedError as error:
            self.problem = Problem(error.reason, tap.near, error.rule)
        except MotorpoolError as error:
            self.problem = Problem(str(error), tap.near)
        except Exception:
            log.exception("Could not carry out a tap")
            self.problem = Problem(FAULT, tap.near)

    def _apply(self, text: str, tap: Tap) -> None:
        current = tap.drawing == self.drawing
        if current and self.seat != GM and _runs_ahead(text, self.outlook.view):
            raise RefusedError("Answer only what you are asked.")
        if dropped := self.table.apply(text, self.seat, self._drawn_at if current else -1):
            self.problem = Problem(dropped)
        self._spent = True

    def _command(self, tap: Tap) -> None:
        self._apply(tap.text, tap)

    def _command_and_close(self, tap: Tap) -> None:
        self._apply(tap.text, tap)
        self.dialogs.clear()

    def _form(self, tap: Tap) -> None:
        known = forms.GM_FORMS if self.seat == GM else forms.SEAT_FORMS
        if tap.text not in known:
            raise RefusedError("Your seat cannot do that.")
        self._apply(known[tap.text](self.outlook.game, tap.form), tap)
        if tap.text not in ("set", "move"):
            self.dialogs.clear()

    def _decide(self, tap: Tap) -> None:
        asked, answer = self.outlook.view.question, quote(tap.form.get("answer", ""))
        self._apply(f"@ {answer}", tap)
        if asked and tap.form.get("always"):
            always = f"{quote(asked.seat)} always {quote(asked.why)} {answer}"
            self.table.apply(always, self.seat, self.table.encounter.revision)

    def _choose(self, tap: Tap) -> None:
        self.draft = Draft.of(self.table.encounter.parse(tap.text, self.seat))
        if self.draft.actor not in self.outlook.plays and self.seat != GM:
            self.draft = None
            raise RefusedError("Your seat cannot do that.")
        self.dialogs.clear()

    def _choose_refused(self, tap: Tap) -> None:
        panel = self._panel()
        for option in panel.options:
            if option.kind.verb == tap.text:
                self.draft = Draft.of(panel.first(option))

    def _adjust(self, tap: Tap) -> None:
        if self.draft:
            self.draft.fill(tap.values)

    def _aim(self, tap: Tap) -> None:
        if self.draft:
            self.draft.pointing, self.draft.routed = tap.text, False

    def _confirm(self, tap: Tap) -> None:
        if not self.draft:
            raise RefusedError("The game has moved on since you looked. Nothing was done.")
        self.draft.fill(tap.values)
        if action := self._panel().action:
            self._apply("gm force " * ("-force" in tap.values) + command(action), tap)
            self.draft = None

    def _back(self, tap: Tap) -> None:
        self.draft = None

    def _play_as(self, tap: Tap) -> None:
        self.playing, self.draft = "" if tap.text == self.outlook.view.turn else tap.text, None
        self.dialogs.clear()

    def _advise(self, tap: Tap) -> None:
        self.advised = True

    def _tap(self, tap: Tap) -> None:
        """A tap on the board fills in the draft, begins a move, or opens a piece's card."""
        if draft := pointing.point(self._panel(), tap.text, tap.place):
            self.draft = draft
        elif tap.text:
            self.dialogs = [("piece", tap.text)]

    def _open(self, tap: Tap) -> None:
        name, _, about = tap.text.partition(" ")
        if name not in (dialogs.FOR_GM if self.seat == GM else dialogs.FOR_SEATS):
            raise RefusedError("Your seat cannot do that.")
        same_kind = bool(self.dialogs) and self.dialogs[-1][0] == name
        self.dialogs = [*self.dialogs[: len(self.dialogs) - same_kind], (name, about)]
        del self.dialogs[:-MAX_DIALOGS]

    def _close(self, tap: Tap) -> None:
        self.dialogs.clear()

    def _up(self, tap: Tap) -> None:
        del self.dialogs[-1:]

    # The GM's own

    def _drag(self, tap: Tap) -> None:
        self._apply("gm move {} {:g},{:g}".format(quote(tap.text, always=True), *tap.place), tap)

    def _resume(self, tap: Tap) -> None:
        self.table.resume(tap.text if tap.text == self.outlook.view.turn else "")

    def _hold(self, tap: Tap) -> None:
        self.table.held, self.table.finishing = True, ""
        self.table.changed()

    def _share(self, tap: Tap) -> None:
        self.network.share()

    def _unshare(self, tap: Tap) -> None:
        self.network.stop_sharing()

    def _use_address(self, tap: Tap) -> None:
        self.address = tap.text

    def _revoke(self, tap: Tap) -> None:
        games.keys().revoke(Holder(self.table.game, self.table.encounter.origin(tap.text)))
        self.table.changed()

    def _picture(self, tap: Tap) -> None:
        if tap.text == "remove":
            pictures.remove(self.table.game)
        elif tap.values:
            pictures.place(self.table.game, tap.form)
        else:
            raise InputError("Give the image's left, top and width.")
        self.table.picture = games.record(self.table.game).picture
        self.table.changed()


def _runs_ahead(text: str, view: View) -> bool:
    """Whether it gives dice that nobody asked for, which would let a player pick the faces of
    a roll that is Motorpool's to make."""
    words, answers = split(text)
    asked = view.question
    if words or not asked:
        return bool(words and answers)
    return len(answers) > 1 or (asked.kind == "decision" and not {*answers} <= {*asked.options})


def _moment(view: View) -> tuple[str, int, str]:
    return view.turn, view.round, view.phase


Handler = Callable[[Screen, Tap], None]


def _by_name(*handlers: Handler) -> dict[str, Handler]:
    return {handler.__name__[1:]: handler for handler in handlers}


_FOR_TV = _by_name(Screen._tap, Screen._open, Screen._close, Screen._up)
_FOR_SEATS = _FOR_TV | _by_name(
    *(Screen._command, Screen._form, Screen._decide, Screen._play_as, Screen._advise),
    *(Screen._choose, Screen._adjust, Screen._aim, Screen._confirm, Screen._back),
)
_FOR_GM = _FOR_SEATS | _by_name(
    *(Screen._command_and_close, Screen._choose_refused, Screen._drag, Screen._picture),
    *(Screen._resume, Screen._hold, Screen._share, Screen._unshare),
    *(Screen._use_address, Screen._revoke),
)
