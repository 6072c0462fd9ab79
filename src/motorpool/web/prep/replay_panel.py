"""A typical run, to read or to watch on the board."""

from nicegui import ui

from motorpool.engine.sheets import AnyScene
from motorpool.web.board import Overlay, looks
from motorpool.web.frame import BoardView
from motorpool.web.prep import balance, parts
from motorpool.web.prep.parts import box, text
from motorpool.web.work import off_loop

SECONDS_A_STEP = 1.2
_PLAY = ("Play", "play_arrow")


async def show_run(scene: AnyScene, run: int) -> None:
    with parts.dialog("A typical run", "broad"):
        waiting = text("Playing it again…", "muted")
        frames = await off_loop(balance.frames, scene, run)
        if not waiting.is_deleted:
            waiting.delete()
            _Player(frames)


class _Player:
    def __init__(self, frames: list[balance.Frame]) -> None:
        self.frames, self.at = frames, 0
        self.board = BoardView().classes("layout")
        with box("line tight"):
            self.play = parts.button("Play", self.toggle, "play_arrow", "main")
            self.back = parts.icon_button("Step back", lambda: self.go(self.at - 1), "chevron_left")
            self.on = parts.icon_button("Step on", lambda: self.go(self.at + 1), "chevron_right")
            parts.icon_button("To the end", lambda: self.go(len(frames)), "last_page")
            self.where = text("", "muted")
        self.said = box("said").props("role=log tabindex=0")
        parts.fold_away("Read the whole run", self.log, set(), "")
        self.clock = ui.timer(SECONDS_A_STEP, self.tick, active=False, immediate=False)
        self.go(0)

    def log(self) -> None:
        text("\n".join(line.text for one in self.frames for line in one.lines), "transcript")

    def toggle(self) -> None:
        self.clock.active = not self.clock.active
        self.go(0 if self.at == len(self.frames) - 1 else self.at)

    def tick(self) -> None:
        self.go(self.at + 1)

    def go(self, step: int) -> None:
        last = len(self.frames) - 1
        self.at = max(0, min(step, last))
        view, lines = self.frames[self.at]
        self.board.show(view.board, looks(view.cards), Overlay(acting=view.turn))
        self.where.text = f"Round {view.round} · step {self.at + 1} of {last + 1}"
        self.back.enabled, self.on.enabled = self.at > 0, self.at < last
        self.clock.active &= self.at < last
        self.play.text, self.play.icon = ("Pause", "pause") if self.clock.active else _PLAY
        with self.said.clear():
            for line in lines:
                text(line.text, "muted" if line.roll else "")
