"""What the sheet editor and the scene editor share: saving, undo, versions and the text."""

from collections.abc import Callable
from functools import partial
from posixpath import basename, dirname

from nicegui import ui

from motorpool.engine.convert import Path
from motorpool.errors import FieldError
from motorpool.text import fold
from motorpool.web.markup import label
from motorpool.web.prep import parts
from motorpool.web.prep.drafts import Draft, Reading
from motorpool.web.prep.garage import is_scene
from motorpool.web.prep.parts import box, text
from motorpool.web.prep.shelf import Shelf, Version
from motorpool.web.prep.yamltext import at


def editor_address(file: str) -> str:
    return parts.address("/scenes/edit" if is_scene(file) else "/garage/edit", file)


def begin(shelf: Shelf, folder: str, words: str) -> None:
    """Open a new draft in its editor."""
    ui.navigate.to(editor_address(Draft.new(shelf, folder, words).file))


def save(draft: Draft) -> None:
    draft.save()
    ui.navigate.history.replace(editor_address(draft.file))


def follow(draft: Draft, show: Callable[[], None]) -> None:
    draft.listeners.append(show)
    show()


def toolbar(draft: Draft, more: Callable[[], object] = lambda: None) -> None:
    """The title and what can be done to the whole file. `more` adds the main buttons."""
    with box("line toolbar"):
        with box("grow titled"):
            title = parts.heading("")
            state = text("", "muted small").props("role=status")
        with box("line tight"):
            undo = parts.icon_button("Undo", draft.undo, "undo")
            redo = parts.icon_button("Redo", draft.redo, "redo")
            with parts.icon_button("More", None, "more_horiz"), ui.menu():
                for words, action in (
                    ("Earlier versions", partial(_versions, draft)),
                    ("Make a copy", partial(_copy, draft)),
                    ("Download", partial(_download, draft)),
                ):
                    ui.menu_item(words, parts.guarded(action)).props("role=menuitem")
            keep = parts.button("Save", partial(save, draft), "save")
            more()
    if draft.outdated:
        parts.notice(
            "The file was changed after this draft was made. Saving keeps that change under "
            "Earlier versions, where you can also go back to it now."
        )

    def show() -> None:
        game = f"{draft.now.rules.title} · " if draft.now.rules else ""
        title.text, saved = draft.now.title, draft.saved
        state.text = game + (f"Saved as {draft.file}" if saved else "Draft, kept as you type")
        undo.enabled, redo.enabled, keep.enabled = bool(draft.done), bool(draft.undone), not saved

    follow(draft, show)


def _copy(draft: Draft) -> None:
    begin(draft.shelf, dirname(draft.file), draft.now.text)


def _download(draft: Draft) -> None:
    ui.download.content(draft.now.text.encode("utf-8", "replace"), basename(draft.file))


def earlier(draft: Draft) -> dict[str, str]:
    """The file as saved, and what it was before: a name on the shelf, by a name for people."""
    shelf = draft.shelf
    found = {"The saved file": draft.file} if shelf.has(draft.file) and not draft.saved else {}
    versions = shelf.versions(draft.file)
    return found | {
        f"Version {len(versions) - i}, until {when(one)}": one.copy
        for i, one in enumerate(versions)
    }


def when(version: Version) -> str:
    return f"{version.when.day} {version.when:%b %Y, %H:%M}"


def _versions(draft: Draft) -> None:
    def go_back(file: str) -> None:
        draft.revert(draft.shelf.read(file))
        dialog.close()

    def show(file: str) -> None:
        with parts.reporting():
            text(draft.shelf.read(file), "source", "pre").props("tabindex=0")
            parts.button("Go back to this", partial(go_back, file), "history")

    with parts.dialog("Earlier versions") as dialog:
        if not (found := earlier(draft)):
            text("There are none yet. Each time you save, what the file held is kept here.")
        for name, file in found.items():
            parts.fold_away(name, partial(show, file), set(), name)


def source_text(draft: Draft) -> None:
    """The file itself, to edit by hand."""
    area = parts.entry("The file", draft.now.text, lines=18).classes("source")
    area.props("debounce=500 spellcheck=false wrap=off")

    def typed(words: str | None) -> None:
        if (words or "") != draft.now.text.replace("\r\n", "\n"):
            with parts.reporting():
                draft.replace(words or "", typing=())

    def show() -> None:
        if not area.is_deleted:
            area.value = draft.now.text.replace("\r\n", "\n")
            parts.show_error(area, draft.now.unreadable)

    area.on_value_change(lambda event: typed(event.value))
    follow(draft, show)


def place_words(reading: Reading, path: Path) -> list[str]:
    """The names of the pieces and the field that a path leads through."""
    steps = []
    for length in range(1, len(path) + 1):
        here: Path = path[:length]
        held, step = at(reading.data, here), here[-1]
        if at(held, ("from",)) and reading.rules:
            in_vehicles = length == 2 and fold(str(here[0])) == "vehicles"
            held = reading.entry(here, "vehicle" if in_vehicles else "person")
        if isinstance(held, dict) and (name := at(held, ("name",))):
            steps.append(str(name))
        elif isinstance(step, int):
            steps.append(f"{label(str(here[-2]))} {step + 1}")
        elif not isinstance(held, list) or length == len(path):
            steps.append(label(step))
    return steps


def fault_words(reading: Reading, fault: FieldError) -> str:
    steps = place_words(reading, fault.path)
    reason = fault.reason if steps else fault.reason[:1].upper() + fault.reason[1:]
    return f"{' › '.join(steps)}: {reason}" if steps else reason
