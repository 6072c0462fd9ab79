"""HTML and SVG come from autoescaped templates, so that names stay text."""

import re
from collections import defaultdict
from collections.abc import Hashable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from motorpool.analysis.figures import percent
from motorpool.engine.words import quote

STATIC = Path(__file__).parent / "static"
NAVIGATION = {"Play": "/", "Garage": "/garage", "Scenes": "/scenes", "Dice": "/dice"}
_SEAM = "<!---->"
_FIRST_TAG = re.compile(r"<\w+")
_INITIALS = re.compile(r"\b(?!(?:ft|km|kg|mph|vs)\b)[b-df-hj-np-tv-xz]{2,3}\b(?<!['’]..)")


def label(word: str) -> str:
    """`speed-up` as `Speed up`, and `repair_dc` as `Repair DC`."""
    text = _INITIALS.sub(lambda found: found[0].upper(), word.replace("-", " ").replace("_", " "))
    return text[:1].upper() + text[1:]


_templates = Environment(
    loader=PackageLoader("motorpool.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {"q": quote, "percent": percent, "label": label, "n": "{:.6g}".format}
_templates.globals["NAVIGATION"] = NAVIGATION


def compile_templates() -> None:
    """Do now what would otherwise hold up the first screen."""
    for name in _templates.list_templates():
        _templates.get_template(name)


def render(template: str, /, **values: Any) -> Markup:
    return Markup(_templates.get_template(template).render(values))


@cache
def macros(template: str) -> Any:
    """A template's macros, as functions that give Markup."""
    return _templates.get_template(template).module


@lru_cache(4096)
def kept(template: str, macro: str, *values: Hashable) -> Markup:
    """One element that is drawn once for these values, and sent once to each browser.
    Such elements do not nest."""
    html = str(getattr(macros(template), macro)(*values)).strip()
    return Markup(_SEAM + _FIRST_TAG.sub(r'\g<0> data-kept=""', html, count=1) + _SEAM)


_templates.globals["kept"] = kept


def patch(before: str, after: str) -> list[str | int]:
    """`after` in pieces, for static/morph.js. Every second piece is a `kept` element, or its
    number among those of `before` if it was there."""
    numbers: dict[str, list[int]] = defaultdict(list)
    for number, element in enumerate(str(before).split(_SEAM)[1::2]):
        numbers[element].append(number)
    return [
        numbers[piece].pop(0) if i % 2 and numbers.get(piece) else piece
        for i, piece in enumerate(str(after).split(_SEAM))
    ]
