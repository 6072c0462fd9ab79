"""`/dice`: rolls in words, with their charts laid over each other."""

import asyncio
import re
from functools import partial
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Query
from nicegui import ui

from motorpool.analysis.figures import percent
from motorpool.errors import MotorpoolError
from motorpool.text import plain
from motorpool.web.board import SIDE_MARKS
from motorpool.web.markup import macros
from motorpool.web.prep import parts
from motorpool.web.prep.dice_chart import Roll, chart, work_out
from motorpool.web.prep.parts import box, text

EXAMPLES = ("d20+5", "2d20kh1", "4d6kh3", "3d6!", "7d10>=8", "7d10!>=8")


class _Dice:
    def __init__(self, typed: list[str]) -> None:
        self.typed = typed[:SIDE_MARKS] or ["3d6+2"]
        self.rolls: dict[str, Roll | str] = {}
        """What each text came to: a roll, or why it is none."""
        parts.heading("Dice")
        with box("beside flipped"):
            with box("panel stack"):
                self.inputs = box("stack")
                with box("line tight"):
                    text("Try", "muted small")
                    for example in EXAMPLES:
                        parts.button(example, partial(self.add, example), look="chip")
            with box("panel stack"):
                with box("filters"):
                    views = {False: "Exactly each result", True: "Each result or more"}
                    self.at_least = parts.choice("The chance of", views, False)
                    self.target = parts.entry("Result needed").props("inputmode=numeric")
                self.chart = ui.html("", sanitize=False).classes("chart")
                self.table = box("")
        self.at_least.on_value_change(self.show)
        self.target.on_value_change(self.show)
        self.draw()

    def add(self, typed: str = "") -> None:
        self.typed = [*self.typed[: SIDE_MARKS - 1], typed]
        self.draw()

    def remove(self, i: int) -> None:
        del self.typed[i]
        self.draw()

    def draw(self) -> None:
        self.fields: list[tuple[ui.input, ui.label]] = []
        with self.inputs.clear():
            for i, typed in enumerate(self.typed):
                with box("line nowrap"):
                    _mark(i)
                    field = parts.entry(f"Roll {i + 1}", typed).classes("grow")
                    field.on_value_change(partial(self.changed, i))
                    field.props("" if typed else "autofocus")
                    if self.typed[1:]:
                        parts.icon_button(f"Remove roll {i + 1}", partial(self.remove, i), "close")
                self.fields.append((field, text("", "muted meaning")))
            if len(self.typed) < SIDE_MARKS:
                parts.button("Compare another", self.add, "add", "quiet")
            ui.timer(0, self.work, once=True)

    async def changed(self, i: int, event: Any) -> None:
        self.typed[i] = event.value or ""
        await self.work()

    async def work(self) -> None:
        for typed in list(self.typed):
            if typed.strip() and typed not in self.rolls:
                try:
                    self.rolls[typed] = await asyncio.to_thread(work_out, typed)
                except MotorpoolError as error:
                    self.rolls[typed] = str(error)
        self.rolls = {typed: self.rolls[typed] for typed in self.typed if typed in self.rolls}
        with self.chart:
            ui.navigate.history.replace(f"/dice?{urlencode({'roll': self.typed}, doseq=True)}")
        self.show()

    def show(self) -> None:
        sound = {}
        for i, (field, meaning) in enumerate(self.fields):
            roll = self.rolls.get(self.typed[i], "")
            parts.show_error(field, roll if isinstance(roll, str) else "")
            meaning.text = "" if isinstance(roll, str) else roll.meaning
            if isinstance(roll, Roll):
                sound[i] = roll
        self.chart.content = str(chart(sound, at_least=self.at_least.value)) if sound else ""
        needed = self.needed()
        heads = ["Roll", "Mean", "9 in 10 fall within"] + [f"{needed} or more"] * (
            needed is not None
        )
        with self.table.clear(), box("figures", "table"):
            with box("", "tr"):
                for head in heads:
                    text(head, tag="th")
            for i, roll in sound.items():
                with box("", "tr"):
                    with box("", "th").props("scope=row"), box("line nowrap"):
                        _mark(i)
                        text(roll.typed)
                    text(f"{round(roll.chances.mean, 2):,.10g}", tag="td")
                    text("{} to {}".format(*roll.within(0.05)), tag="td")
                    if needed is not None:
                        text(percent(roll.chances.at_least(needed), 1), tag="td")

    def needed(self) -> int | None:
        typed = plain(self.target.value or "").strip()
        number = int(typed) if re.fullmatch("[-+]?[0-9]{1,9}", typed) else None
        parts.show_error(self.target, "Give a whole number." if typed and number is None else "")
        return number


def _mark(number: int) -> None:
    ui.html(str(macros("parts.html").mark(number)), sanitize=False, tag="span")


def dice_page(roll: Annotated[list[str] | None, Query()] = None) -> None:
    with parts.page("Dice"):
        _Dice(roll or [])
