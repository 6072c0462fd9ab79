"""Small pieces that the prep pages share."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from inspect import iscoroutinefunction
from typing import Any, Literal
from urllib.parse import urlencode

from nicegui import ui

from motorpool.engine.board import Fact
from motorpool.errors import MotorpoolError
from motorpool.web import markup
from motorpool.web.frame import frame

_KEY = re.compile(r"`(\w+)`|\b([a-z]+(?:_[a-z]+)+)(?= -?\d)")


@contextmanager
def page(section: str, title: str = "", *, wide: bool = False) -> Iterator[None]:
    """The frame, in which a page that cannot be built says why."""
    with frame(section, title, wide=wide), ui.element("div").classes("prep stack"):
        ui.add_head_html('<link rel="stylesheet" href="/static/prep.css">')
        try:
            yield
        except MotorpoolError as error:
            heading("That cannot be opened")
            notice(str(error), "bad")


def address(path: str, file: str) -> str:
    return f"{path}?{urlencode({'file': file}, safe='/:')}"


def box(classes: str, tag: str = "div") -> ui.element:
    return ui.element(tag).classes(classes)


def text(words: str, classes: str = "", tag: str = "div") -> ui.label:
    element = ui.label(words).classes(classes)
    element.tag = tag
    return element


def heading(words: str, level: int = 1) -> ui.label:
    return text(words, tag=f"h{level}")


def notice(words: str, tone: Literal["bad", "warn"] = "warn") -> ui.label:
    return text(words, f"notice {tone}").props(f"role={'alert' if tone == 'bad' else 'note'}")


def doubts(warnings: Iterable[str]) -> None:
    """A sheet's warnings as one notice, with keys worded as forms word them."""
    lines = (_KEY.sub(lambda key: markup.label(key[1] or key[2]), one) for one in warnings)
    if words := "\n".join(line[:1].upper() + line[1:] for line in dict.fromkeys(lines)):
        notice(words).classes("transcript")


@contextmanager
def reporting() -> Iterator[None]:
    """Shows what went wrong in a handler, in words."""
    client = ui.context.client
    try:
        yield
    except MotorpoolError as error:
        with client:
            ui.notify(str(error), type="negative", multi_line=True, close_button="OK", timeout=0)


def guarded(action: Callable[[], Any]) -> Callable[[], Any]:
    async def run() -> None:
        # The page, not the button, is the context: the action may well remove the button.
        with ui.context.client.content, reporting():
            await action()

    def run_now() -> Any:
        with ui.context.client.content, reporting():
            return action()

    return run if iscoroutinefunction(action) else run_now


def button(
    label: str, action: Callable[[], Any] | None, icon: str | None = None, look: str = "plain"
) -> ui.button:
    """`look` is `main`, `plain` or `quiet`."""
    made = ui.button(label, on_click=action and guarded(action), icon=icon, color=None)
    return made.props("no-caps unelevated :ripple=false").classes(f"btn {look}")


def icon_button(label: str, action: Callable[[], Any] | None, icon: str) -> ui.button:
    made = button("", action, icon, "quiet square")
    made.props.update({"aria-label": label, "title": label})
    return made


def entry(label: str, value: str = "", *, lines: int = 0) -> ui.input:
    made = ui.textarea(label, value=value) if lines else ui.input(label, value=value)
    made.without_auto_validation()  # It would clear what `show_error` sets.
    made.props(f"rows={lines}" if lines else "autocomplete=off")
    return made.props("outlined dense stack-label hide-bottom-space no-error-icon debounce=200")


def choice(label: str, options: list[Any] | dict[Any, str], value: Any, **more: Any) -> ui.select:
    made = ui.select(options, label=label, value=value, **more).without_auto_validation()
    return made.props("outlined dense stack-label hide-bottom-space no-error-icon behavior=menu")


def show_error(element: ui.element, message: str) -> None:
    wanted = {"error": bool(message), "error-message": message[:1].upper() + message[1:]}
    if any(element.props.get(key) != value for key, value in wanted.items()):
        element.props.update(wanted)


def fold_away(title: str, build: Callable[[], object], opened: set[Any], key: Any) -> ui.element:
    """A disclosure whose content is made when it is first opened. `opened` outlives a redraw."""
    with box("fold", "details") as details:
        summary = text(title, tag="summary")
        body = box("stack")

    def toggled(is_open: bool) -> None:
        (opened.add if is_open else opened.discard)(key)
        details.props.set_bool("open", is_open)
        if is_open and not body.default_slot.children:
            with body:
                build()

    details.on("toggle", lambda e: toggled(e.args), js_handler="(e) => emit(e.target.open)")
    toggled(key in opened)
    return summary


@contextmanager
def dialog(title: str, classes: str = "") -> Iterator[ui.dialog]:
    with ui.context.client.content, ui.dialog(value=True) as made:
        made.props.update({"aria-label": title, "transition-duration": 0})
        made.on("hide", made.delete)
        with box(f"prep panel stack sheet {classes}"):
            with box("line"):
                heading(title, 2).classes("grow")
                icon_button("Close", made.close, "close")
            yield made


def fact_list(facts: Iterable[Fact]) -> None:
    with box("facts", "dl"):
        for fact in facts:
            text(fact.label, tag="dt")
            text(fact.value, tag="dd")


def drop_zone(label: str, on_files: Callable[[Any], Any]) -> ui.upload:
    """Takes files that are dropped or picked. Each goes to the server at once."""
    upload = ui.upload(label=label, multiple=True, auto_upload=True, on_multi_upload=on_files)
    upload.on("uploaded", js_handler=f"() => runMethod({upload.id}, 'removeUploadedFiles', [])")
    upload.on("failed", lambda: ui.notify("Those files are too large together. Drop fewer."), [])
    upload.add_slot(
        "header",
        """<label class="drop"><q-icon name="upload_file" size="28px" />
        <span>{{ props.isUploading ? "Reading…" : "LABEL" }}</span>
        <q-uploader-add-trigger /></label>""".replace("LABEL", label),
    )
    return upload.props("flat color=transparent")
