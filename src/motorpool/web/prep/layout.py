"""The editor's board: drag pieces to where they start, and paint what the game offers."""

from functools import partial

from msgspec.structs import replace
from nicegui import ui

from motorpool.engine import views
from motorpool.engine.board import Board, Stop
from motorpool.engine.secrets import Sight
from motorpool.engine.sheets import GM
from motorpool.errors import InputError
from motorpool.web.board import Overlay, looks
from motorpool.web.frame import BoardView, Pointing
from motorpool.web.prep import parts, staging
from motorpool.web.prep.forms import Form
from motorpool.web.prep.parts import box, text
from motorpool.web.prep.yamltext import Change

STOPS_AHEAD = 3
MOVE, ERASE = "Move", "Erase"
_HELP = {
    MOVE: "Drag a piece to where it starts, or tap it and then the place.",
    ERASE: "Tap what you want gone.",
}


def _with_room(board: Board) -> Board:
    """A track goes on a little past its last stop, to have somewhere to paint."""
    if not board.stops:
        return board
    last = max(stop.x for stop in board.stops)
    ahead = (Stop(x, str(x)) for x in range(last + 1, last + 1 + STOPS_AHEAD))
    return replace(board, stops=(*board.stops, *ahead))


class Layout:
    def __init__(self, form: Form) -> None:
        self.form, self.draft = form, form.draft
        self.tool, self.held = MOVE, ""
        self.buttons: dict[str, ui.button] = {}
        self.tools = box("line tight").props('role=toolbar aria-label="Board tools"')
        self.board = BoardView(self._tap, self._drag).classes("layout")
        self.help = text("", "muted small")
        form.watch(self.board, self.show)

    def show(self) -> None:
        now = self.draft.now
        if not now.checked.scene:
            self.board.classes("stale").visible = bool(self.board.content)
            self.help.text = "The board shows once the scene can be played."
            return
        game = staging.game_of(now)
        brushes = list(game.rules.brushes(game.scene))
        tools = [MOVE, *brushes, ERASE] if brushes else []
        self.tool = self.tool if self.tool in tools else MOVE
        if tools != [*self.buttons]:  # Made afresh each time, one could vanish under a click.
            with self.tools.clear():
                self.buttons = {
                    tool: parts.button(tool, partial(self._choose, tool), look="chip")
                    for tool in tools
                }
        for tool, button in self.buttons.items():
            button.props["aria-pressed"] = str(tool == self.tool).lower()
        overlay = Overlay(chosen=frozenset([self.held]))
        board = game.rules.board(game)
        self.board.show(
            _with_room(board) if brushes else board,
            looks(views.cards(Sight(game, GM), detailed=())),
            overlay,
        )
        self.board.classes(remove="stale").visible = True
        self.board.drags("tokens" if self.tool in _HELP else "ground")
        self.help.text = _HELP.get(self.tool, "Tap the board, or drag across it.")
        if self.held:
            self.help.text = f"Tap where {self.held} starts, or tap it again to leave it."

    def _choose(self, tool: str) -> None:
        self.tool, self.held = tool, ""
        self.show()

    def _tap(self, point: Pointing) -> None:
        with ui.context.client.content, parts.reporting():
            now, held = self.draft.now, self.held
            self.held = point.name if self.tool == MOVE and point.name != held else ""
            if self.tool not in _HELP:
                self._drag(point)
            elif self.held and now.checked.scene:
                self.form.reveal((*now.origins[self.held], "name"))
            elif held and not point.name and now.checked.scene and held in now.origins:
                self._apply(staging.placing(now, held, point.x, point.y))
            elif path := staging.feature_at(now, point.x, point.y):
                if self.tool == ERASE:
                    self._apply([(path, None)])
                else:
                    self.form.reveal((*path, ""))
            self.show()

    def _drag(self, point: Pointing) -> None:
        with ui.context.client.content, parts.reporting():
            now, (x, y, name, from_x, from_y) = self.draft.now, point
            if self.tool in _HELP:
                self._apply(staging.placing(now, name, x, y))
            else:
                self._apply(staging.painting(now, self.tool, from_x, from_y, x, y))

    def _apply(self, changes: list[Change]) -> None:
        """A stroke that would break the scene is refused, since it would take the board away."""
        changed = self.draft.now.with_changes(*changes)
        if fault := changed.checked.fault:
            raise InputError(f"That cannot go there: {fault.reason}")
        self.draft.replace(changed.text)
