"""Printable pages for each vehicle and each seat of a scene."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from motorpool.analysis.figures import percent
from motorpool.engine import registry
from motorpool.engine.sheets import AnyScene
from motorpool.handouts.pages import booklet

SIGNATURE = "Motorpool handouts"
"""Stands near the top of every document that `render` gives."""


def render(scene: AnyScene) -> str:
    """One HTML document that needs no other file. The players' pages come first, and what is
    only for the GM is on pages of its own, last."""
    environment = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"percent": percent, "signature": SIGNATURE}
    return environment.get_template("pages.html").render(
        scene=scene, rules=registry.ruleset(scene.ruleset), book=booklet(scene)
    )
