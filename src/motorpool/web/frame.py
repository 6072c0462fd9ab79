"""The frame of a NiceGUI page, and a board to put in it.

    @ui.page("/garage")
    def garage() -> None:
        with frame("Garage"):
            ui.label("...")

Every route is the GM's alone without asking: see `guard`. Colours are the variables at the top
of static/theme.css, which follow light and dark; `panel`, `muted` and `error` are its classes.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from nicegui import ui

from motorpool.engine.board import Board
from motorpool.web.board import Look, Overlay, draw
from motorpool.web.markup import macros


@contextmanager
def frame(section: str, title: str = "", *, wide: bool = False) -> Iterator[None]:
    """Theme and navigation around a page's content. `section` is a key of `NAVIGATION`."""
    parts = macros("parts.html")
    ui.page_title(f"{title or section} · Motorpool")
    ui.add_head_html(str(parts.head("")))
    ui.dark_mode({"dark": True, "light": False}.get(_chosen_theme()))
    ui.query(".nicegui-content").style("padding: 0; gap: 0; align-items: stretch")
    ui.html(parts.navigation(section), sanitize=False)
    with ui.column().classes("page wide" if wide else "page").style("align-items: stretch"):
        yield


def _chosen_theme() -> str:
    return ui.context.client.request.cookies.get("motorpool-theme", "")


class Pointing(NamedTuple):
    """A tap or a drag, in the board's coordinates: whole squares on a grid, stop and lane on
    a track. For a dragged token, x and y are its own new place."""

    x: float
    y: float
    name: str
    """The token that was tapped or dragged, if any."""
    from_x: float
    from_y: float


class BoardView(ui.html):
    """Any `Board`, with pan and zoom that last while it is redrawn. Give it a height."""

    def __init__(
        self,
        on_tap: Callable[[Pointing], Any] | None = None,
        on_drag: Callable[[Pointing], Any] | None = None,
    ) -> None:
        super().__init__(sanitize=False, tag="mp-board")
        self.drags("tokens" if on_drag else "nothing")
        for event, handler in (("boardtap", on_tap), ("boarddrag", on_drag)):
            if handler:
                self.on(event, _pointing(handler), ["detail"])

    def show(self, board: Board, looks: Mapping[str, Look], overlay: Overlay | None = None) -> None:
        """Draw a board. For an encounter: `show(view.board, board.looks(view.cards))`."""
        self.set_content(str(draw(board, looks, overlay or Overlay())))

    def drags(self, what: Literal["nothing", "tokens", "ground"]) -> None:
        """What a drag reports instead of panning. `ground` marks a rectangle, for painting."""
        self.props["data-drags"] = what
        self.update()


def _pointing(handler: Callable[[Pointing], Any]) -> Callable[[Any], Any]:
    return lambda event: handler(Pointing(**event.args["detail"]))
