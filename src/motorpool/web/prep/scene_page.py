"""`/scenes/edit`: the pieces, the board and the balance of one scene, side by side."""

import asyncio
from functools import partial

from msgspec import inspect as mi
from nicegui import ui

from motorpool.engine.convert import Field, fields_of
from motorpool.engine.fields import PIECE_KINDS
from motorpool.engine.ruleset import AnyRuleset
from motorpool.errors import InputError
from motorpool.text import fold
from motorpool.web import games
from motorpool.web.prep import carry, editing, habits, parts, staging
from motorpool.web.prep.balance_panel import BalancePanel, warm_up
from motorpool.web.prep.cast import Cast
from motorpool.web.prep.drafts import Draft
from motorpool.web.prep.forms import Form
from motorpool.web.prep.garage import FOLDERS, Garage, Item, is_scene
from motorpool.web.prep.indexing import catch_up
from motorpool.web.prep.layout import Layout
from motorpool.web.prep.parts import box, text

SET_UP, HOUSE_RULES, TEXT = "Set-up", "House rules", "Text"
_NEXT_STEP = ("Start with the party's vehicle.", "Now add who they are up against.")
_SOURCES = {"house": "Our default", "inferred": "Inferred", "published": "Published"}


async def scene_page(file: str) -> None:
    garage = Garage()
    warm_up()
    with parts.page("Scenes", "Scene", wide=True):
        if not is_scene(file):
            raise InputError(f"'{file}' is not among the garage's scenes.")
        await catch_up(garage)
        draft = await asyncio.to_thread(Draft, garage.shelf, file)
        _Editor(garage, await asyncio.to_thread(garage.own), draft)


class _Editor:
    def __init__(self, garage: Garage, own: list[Item], draft: Draft) -> None:
        self.garage, self.own, self.draft = garage, own, draft
        self.tab = TEXT if draft.now.unreadable else SET_UP
        self.form = Form(draft, self.draw)
        self.form.suggestions = self.suggestions
        editing.toolbar(draft, self.main_buttons)
        with box("editor"):
            self.cast = box("panel stack cast", "section").props('aria-label="Vehicles and people"')
            with box("stack middle"):
                with box("panel stack", "section").props("aria-label=Board"):
                    self.problems = box("stack")
                    Layout(self.form)
                with box("panel stack"):
                    self.tabs, self.details, self.source = box("line tabs"), box("stack"), box("")
                    with self.source:
                        editing.source_text(draft)
            with box("panel stack balance sticky", "section").props("aria-label=Balance"):
                BalancePanel(garage, draft)
        self.draw()
        self.form.watch(self.problems, self.show_problems)

    def main_buttons(self) -> None:
        self.print = parts.button("Print", None, "print").props("target=_blank")
        self.play = parts.button("Play", self.start, "play_arrow", "main")

    def start(self) -> None:
        scene = staging.game_of(self.draft.now).scene
        editing.save(self.draft)
        ui.navigate.to(games.start_game(scene))

    def suggestions(self, field: Field) -> list[str]:
        now = self.draft.now
        if field.name in ("side", "party"):
            return now.sides
        kind = "vehicle" if field.name == "aboard" else field.hints.kind
        return list(getattr(now.checked.scene, kind, ())) if kind in PIECE_KINDS else []

    def show_problems(self) -> None:
        now = self.draft.now
        scene, _, warnings = now.checked
        self.print.props["href"] = parts.address("/print/scene", self.draft.file)
        self.print.enabled = self.play.enabled = bool(scene)
        with self.problems.clear():
            if fault := now.complaint:
                with box("line"):
                    parts.notice(editing.fault_words(now, fault), "bad").classes("grow")
                    if fault.path:
                        parts.button("Show me", partial(self.reveal, fault.path))
            if scene and (hurt := carry.behind(self.garage, self.own, now)):
                changes = [change for some in hurt.values() for change in some]
                with box("line"):
                    words = f"Damage here differs from the garage's: {', '.join(hurt)}."
                    parts.notice(words).classes("grow titled")
                    parts.button("Use the garage's", partial(self.draft.edit, *changes))
            if warnings:
                title = f"{len(warnings)} thing{'s' * (len(warnings) > 1)} to check"
                parts.fold_away(
                    title, lambda: [*map(parts.notice, warnings)], self.form.opened, ("+warnings",)
                )
        self.problems.visible = bool(self.problems.default_slot.children)

    def reveal(self, path: tuple[str | int, ...]) -> None:
        if (top := fold(str(path[0]))) not in FOLDERS.values():
            self.tab = HOUSE_RULES if top == "settings" else SET_UP
        self.form.reveal(path)

    def choose(self, tab: str) -> None:
        self.tab = tab
        self.draw_details()

    def draw(self) -> None:
        now = self.draft.now
        with self.cast.clear():
            parts.heading("Vehicles and people", 2)
            if now.rules:
                cast, count = Cast(self.garage, self.form), len(list(staging.entries(now)))
                look = "main" if count < 2 else "plain"
                parts.button("Add a vehicle or person", cast.add, "add", look)
                if count < 2:
                    text(_NEXT_STEP[count], "muted")
                cast.scene_list()
        self.draw_details()

    def draw_details(self) -> None:
        rules = self.draft.now.rules
        with self.tabs.clear():
            for tab in (SET_UP, HOUSE_RULES, TEXT):
                made = parts.button(tab, partial(self.choose, tab), look="tab")
                made.props["aria-pressed"] = str(tab == self.tab).lower()
        self.source.visible = self.tab == TEXT
        self.details.visible = self.tab != TEXT
        with self.details.clear():
            if rules and self.tab == SET_UP:
                self.set_up(rules)
            elif rules and self.tab == HOUSE_RULES:
                self.house_rules(rules)

    def set_up(self, rules: AnyRuleset) -> None:
        elsewhere = ("ruleset", "settings", *FOLDERS.values())
        fields = [f for key, f in fields_of(rules.scene_type).items() if key not in elsewhere]
        fields.sort(key=lambda field: field.name == "description")
        like = habits.examples_like(rules.id, self.draft.now.data)
        first = {"title", "mode", "goal", *habits.usual(like)} - {"description"}
        self.form.some((), fields, first)

    def house_rules(self, rules: AnyRuleset) -> None:
        settings = fields_of(rules.scene_type).get("settings")
        if not settings or not isinstance(settings.type, mi.StructType):
            text("This game has no house rules.", "muted")
            return
        text("Where the book is silent, these decide. Each applies to this scene only.", "muted")
        for field in fields_of(settings.type.cls).values():
            with box("setting"):
                with box("fields"):
                    self.form.field(("settings", field.name), field)
                if rule := rules.catalogue.get(field.hints.rule.partition(" ")[0]):
                    with box("small"):
                        text(f"{_SOURCES[rule.source]} · {rule.id} · {rule.title}", "name")
                        text(rule.text, "muted")
