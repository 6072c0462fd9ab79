"""The panel beside the editor that says how a scene is likely to go."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

from nicegui import background_tasks, ui

from motorpool.analysis.balance import CLOSE, Proposal, party
from motorpool.analysis.forecast import Forecast
from motorpool.engine.sheets import AnyScene
from motorpool.errors import InputError, MotorpoolError
from motorpool.text import plain
from motorpool.web.markup import label
from motorpool.web.prep import balance, editing, parts
from motorpool.web.prep.drafts import Draft, Reading
from motorpool.web.prep.forecast_panel import endings, length_and_losses, side_by_side
from motorpool.web.prep.garage import Garage, search
from motorpool.web.prep.parts import box, text
from motorpool.web.prep.replay_panel import show_run
from motorpool.web.work import off_loop, streamed

PINNED, BEFORE = "As it was pinned", "Before the change"
_MOST_PROPOSED = 3


def warm_up() -> None:
    """Start a worker while the GM is still choosing, so that it is ready for the first figures."""

    async def work() -> None:
        with suppress(MotorpoolError):
            await off_loop(balance.load_games)

    background_tasks.create(work())


class _Job:
    """One task at a time. It ends with the page."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.task: asyncio.Task[None] | None = None
        self.problem = ""
        self._changed = changed
        self._page = ui.context.client
        self._page.on_delete(self.stop)

    def start(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        async def run() -> None:
            try:
                await work()
            except MotorpoolError as error:
                self.problem = str(error)
            self.task = None
            self._changed()

        self.stop()
        self.task = background_tasks.create(run())

    def stop(self) -> None:
        if self.task:
            self.task.cancel()
        self.task, self.problem = None, ""


class _Outlook(_Job):
    """The forecast of one version, as it sharpens."""

    scene: AnyScene | None = None
    seen: Forecast | None = None

    def follow(self, scene: AnyScene | None) -> None:
        async def work() -> None:
            assert scene
            async with aclosing(balance.sharpening(scene)) as steps:
                async for self.seen in steps:
                    self._changed()
                    if not self._page.has_socket_connection:
                        return

        self.stop()
        self.scene, self.seen = scene, None
        if scene and len(scene.sides) > 1:
            self.start(work)


class BalancePanel:
    def __init__(self, garage: Garage, draft: Draft) -> None:
        self.garage, self.draft = garage, draft
        self.now, self.other = _Outlook(self.show), _Outlook(self.show)
        self.search = _Job(self.show_proposal)
        self.proposals: list[Proposal] = []
        self.goal = 0.0
        self.searched: Reading | None = None
        self.kept: dict[str, Reading] = {}
        self.opened: set[Any] = set()
        with box("line"):
            parts.heading("Balance", 2).classes("grow")
            self.pause = parts.button("Stop", self.stop_or_go, look="quiet")
        self.status = text("", "muted small")
        self.uncompare = parts.button(
            "Stop comparing", lambda: self.against.set_value(""), "close", "quiet"
        )
        self.figures = box("stack")
        with box("stack") as self.tools:
            self._target_form()
            self.details, self.caveats = box("stack"), box("")
            parts.button("Watch a typical run", self.watch, "slideshow")
            with box("line nowrap"):
                self.against = parts.choice("Compare with", {"": "Nothing"}, "").classes("grow")
                self.against.on("popup-show", self.list_versions, []).on_value_change(self.compare)
                parts.button("Pin this", partial(self.pin, PINNED), "push_pin")
        draft.listeners.append(self.changed)
        ui.context.client.on_connect(self.resume)
        self.show()

    def _target_form(self) -> None:
        with box("line nowrap"):
            self.chance = parts.entry("Make it", "60").props(
                "suffix=% inputmode=numeric debounce=0"
            )
            self.chance.classes("short")
            self.ending = parts.choice("Ending", [], None).classes("grow")
        self.find = parts.button("Find a change", self.find_or_stop, "tune")
        self.found = box("stack").props("role=status")

    # The forecast

    def resume(self) -> None:
        if not self.now.task and not (self.now.seen and self.now.seen.done):
            self.now.follow(self.draft.now.checked.scene)
            self.show()

    def changed(self) -> None:
        if self.searched and self.searched is not self.draft.now:
            self.search.stop()
            self.searched, self.proposals = None, []
            self.show_proposal()
        if (scene := self.draft.now.checked.scene) != self.now.scene:
            self.now.follow(scene)
            self.show()

    def stop_or_go(self) -> None:
        running = self.now.task or self.other.task
        for outlook in (self.now, self.other):
            if running:
                outlook.stop()
            elif not (outlook.seen and outlook.seen.done):
                outlook.follow(outlook.scene)
        self.show()

    def show(self) -> None:
        now, seen = self.now, self.now.seen
        running = bool(now.task or self.other.task)
        self.uncompare.visible = bool(self.other.scene)
        self.pause.text = "Stop" if running else "Go on"
        self.pause.visible = running or bool(now.scene and now.scene.sides[1:] and not _done(seen))
        self.status.text = now.problem or self.other.problem or _status(now)
        # The last figures stay, dimmed, so that the page does not jump at each key.
        for part in (self.figures, self.details):
            part.classes(replace="stack" if seen else "stack stale")
        if not seen or not now.scene:
            self.figures.visible = self.tools.visible = self.figures.visible and bool(now.task)
            return
        self.figures.visible = self.tools.visible = True
        with self.figures.clear():
            if self.other.seen:
                name = dict(self.against.options).get(self.against.value, "")
                side_by_side(seen, self.other.seen, name, party(now.scene))
            else:
                endings(seen)
        with self.details.clear():
            if not self.other.seen:
                length_and_losses(seen, party(now.scene))
        self._offer_endings(seen)
        self._show_caveats(seen)

    def _offer_endings(self, seen: Forecast) -> None:
        assert self.now.scene
        chase = {"caught", "escaped"} & {*seen.endings} and ["escaped", "caught"]
        wins = [f"{side} wins" for side in self.now.scene.sides]
        names = dict.fromkeys([*(chase or wins), *sorted(seen.endings)])
        if [*names] != [*self.ending.options]:
            # The first few runs may not show that this is a chase, so only a choice is kept.
            chosen = self.ending.value != next(iter(self.ending.options), None)
            kept = self.ending.value if chosen and self.ending.value in names else next(iter(names))
            self.ending.set_options({name: label(name) for name in names}, value=kept)

    def _show_caveats(self, seen: Forecast) -> None:
        def explain() -> None:
            text(seen.caveat or "These are our defaults, not the published rules.", "small")
            for rule in seen.house:
                text(f"{rule.id} · {rule.title}", "muted small").props["title"] = rule.text

        title = f"Rests on {len(seen.house)} house rule{'s' * (len(seen.house) != 1)}"
        if self.caveats.props.get("data-rules") != (ids := " ".join(r.id for r in seen.house)):
            self.caveats.props["data-rules"] = ids
            with self.caveats.clear():
                if seen.house:
                    parts.fold_away(title, explain, self.opened, "house")

    async def watch(self) -> None:
        if self.now.scene and self.now.seen:
            await show_run(self.now.scene, self.now.seen.typical_run)

    # Comparing

    def list_versions(self) -> None:
        options = {"": "Nothing"} | {name: name for name in self.kept}
        options |= {file: name for name, file in editing.earlier(self.draft).items()}
        game = self.draft.now.rules.id if self.draft.now.rules else ""
        scenes = search(self.garage.own(), "", game, "scene")
        options |= {one.file: one.name for one in scenes if one.file != self.draft.file}
        self.against.set_options(options)

    def pin(self, name: str, version: Reading | None = None) -> None:
        self.kept[name] = version or self.draft.now
        self.list_versions()
        if self.against.value == name:
            self.compare()
        self.against.value = name

    def compare(self) -> None:
        shelf, chosen, scene = self.draft.shelf, self.against.value, None
        with parts.reporting():
            if chosen:
                home = self.draft.file if chosen.startswith(".") else chosen
                reading = self.kept.get(chosen) or Reading(shelf, home, shelf.read(chosen))
                scene, fault, _ = reading.checked
                if fault:
                    raise InputError(f"That version cannot be played: {fault}")
        self.other.follow(scene)
        self.show()

    # Aiming

    def find_or_stop(self) -> None:
        async def work() -> None:
            where = now.shelf.root, now.file, now.data
            steps = streamed(balance.search, *where, self.ending.value, self.goal)
            async with aclosing(steps):
                async for better in steps:
                    others = (one for one in self.proposals if one.path != better.path)
                    self.proposals = [better, *others][:_MOST_PROPOSED]
                    self.show_proposal()

        now = self.draft.now
        if self.search.task:
            self.search.stop()
            self.searched = now if self.proposals else None
        else:
            typed = plain(self.chance.value or "").strip().removesuffix("%").strip()
            sound = re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", typed) and float(typed) <= 100
            parts.show_error(self.chance, "" if sound else "From 0 to 100.")
            if sound:
                self.goal, self.proposals, self.searched = float(typed) / 100, [], now
                self.search.start(work)
        self.show_proposal()

    def show_proposal(self) -> None:
        found, searching = self.proposals, bool(self.search.task)
        self.find.text = "Stop looking" if searching else "Find a change"
        with self.found.clear():
            if self.search.problem:
                parts.notice(self.search.problem, "bad")
            elif searching:
                text("Trying the opposition and the start first…", "muted small")
            elif self.searched and not found:
                text("No single change comes nearer than the scene as it is.", "muted small")
            elif found and abs(found[0].chance.p - self.goal) > CLOSE:
                text("No single change gets there. Apply one, then look again.", "muted small")
            for one in found:
                with box("proposal line nowrap"):
                    with box("grow"):
                        path, _ = balance.change_for(one, self.draft.now.data)
                        what = " › ".join(editing.place_words(self.draft.now, path)[-2:])
                        text(f"{what}: {one.old}\N{NBSP}→\N{NBSP}{one.new}", "name small")
                        text(f"{label(one.ending)}: {one.chance}", "small")
                    look = "main" if one is found[0] else "plain"
                    parts.button("Apply", partial(self.apply, one), look=look)

    def apply(self, proposal: Proposal) -> None:
        before = self.draft.now
        self.draft.edit(balance.change_for(proposal, before.data))
        self.pin(BEFORE, before)


def _done(seen: Forecast | None) -> bool:
    return bool(seen and seen.done)


def _status(outlook: _Outlook) -> str:
    seen = outlook.seen
    if not outlook.scene or len(outlook.scene.sides) < 2:
        return "Once the scene has two sides and can be played, this shows how it is likely to end."
    if not seen:
        slow = " With so many pieces, that is slow." * (len(outlook.scene.piece) > balance.CROWD)
        return f"Playing it through…{slow}" if outlook.task else "Stopped."
    if seen.method == "exact":
        return "Exact odds, if everyone follows their tactic."
    state = "Sharpening" if outlook.task else "Estimated" if seen.done else "Stopped"
    return f"{state}: {seen.runs:,} runs, with everyone on their tactic. Ranges are 95% intervals."
