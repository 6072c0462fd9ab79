"""HTML and SVG come from autoescaped templates, so that names stay text."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from motorpool.analysis.figures import percent
from motorpool.engine.words import quote

STATIC = Path(__file__).parent / "static"
NAVIGATION = {"Play": "/", "Garage": "/garage", "Scenes": "/scenes", "Dice": "/dice"}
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


def render(template: str, /, **values: Any) -> Markup:
    return Markup(_templates.get_template(template).render(values))


@cache
def macros(template: str) -> Any:
    """A template's macros, as functions that give Markup."""
    return _templates.get_template(template).module
