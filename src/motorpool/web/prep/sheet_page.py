"""`/garage/edit`: one vehicle or person, with derived values as you type."""

from functools import partial

from motorpool.engine.scenes import Sheet
from motorpool.errors import InputError
from motorpool.web.prep import editing, parts
from motorpool.web.prep.cast import Cast
from motorpool.web.prep.drafts import Draft
from motorpool.web.prep.forms import Form
from motorpool.web.prep.garage import FOLDERS, STOCK, Garage, doubts_in, sheet_text
from motorpool.web.prep.parts import box, text


def sheet_page(file: str) -> None:
    garage = Garage()
    with parts.page("Garage", "Sheet"):
        if file.startswith(STOCK):
            _stock_sheet(garage, garage.sheet(file))
        else:
            _editor(garage, Draft(garage.shelf, file))


def _stock_sheet(garage: Garage, found: Sheet) -> None:
    rules, sheet, source = found
    copy = sheet_text(rules, source.kind, source.fields)
    edit = partial(editing.begin, garage.shelf, f"{rules.id}/{FOLDERS[source.kind]}", copy)
    with box("line toolbar"):
        with box("grow titled"):
            parts.heading(sheet.name)
            text(f"{rules.title} · Stock, ready to use in any scene", "muted small")
        parts.button("Edit a copy", edit, "edit", "main")
    with box("panel stack"):
        if sheet.notes:
            text(sheet.notes)
        parts.fact_list(rules.sheet_facts(sheet))
        parts.fold_away("As a file", lambda: text(copy, "source", "pre"), set(), "")


def _editor(garage: Garage, draft: Draft) -> None:
    def draw() -> None:
        with fields.clear():
            if not draft.now.unreadable:
                Cast(garage, form).sheet_form((), draft.now.kind)
            fields.visible = not draft.now.unreadable

    def derive() -> None:
        now = draft.now
        with derived.clear():
            parts.heading("In play", 2)
            doubts, cleared = doubts_in(now.text)
            if doubts:
                parts.doubts(doubts)
                parts.button("I have checked these", partial(draft.replace, cleared), "check")
            if fault := now.checked.fault:
                parts.notice(editing.fault_words(now, fault), "bad")
                if fault.path:
                    parts.button("Show me", partial(form.reveal, fault.path), look="quiet")
            elif now.rules:
                try:
                    parts.fact_list(now.rules.sheet_facts(now.sheet((), now.kind)))
                except InputError as error:
                    parts.notice(str(error), "bad")
            parts.doubts(now.checked.warnings)

    form = Form(draft, draw)
    editing.toolbar(draft)
    with box("beside"):
        with box("stack"):
            fields = box("panel stack")
            with box("panel"):
                opened = {"text"} if draft.now.unreadable else set()
                parts.fold_away("Edit as text", partial(editing.source_text, draft), opened, "text")
        derived = box("panel stack sticky", "section").props('aria-label="In play" tabindex=0')
    draw()
    editing.follow(draft, derive)
