"""Annotations that tell files, commands and forms what a field holds.

One declaration serves the scene reader, the command parser, completion, forms and JSON Schema.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from msgspec import Meta

if TYPE_CHECKING:
    from motorpool.engine.ruleset import Game

Kind = Literal["", "piece", "vehicle", "person", "point"]
PIECE_KINDS = ("piece", "vehicle", "person")


class Hints(NamedTuple):
    kind: Kind = ""
    """What an interface may let the user point at."""
    rule: str = ""
    """The rule that a setting changes, or that a field feeds."""
    read: Callable[[Any, "Game[Any, Any] | None"], Any] | None = None
    """Turns what was typed into the stored value, raising ValueError with a plain reason.
    It must accept the stored value too. The game is None while a file is read."""
    show: Callable[[Any], str] | None = None
    """The stored value as it is typed."""
    choices: Callable[["Game[Any, Any]", str], Iterable[str]] | None = None
    """The values open to an actor now, for an action's argument that names a weapon, say."""
    loose: bool = False
    """Its choices go beyond the pieces of its kind, so the action checks the name itself."""


def about(
    description: str,
    *,
    kind: Kind = "",
    rule: str = "",
    read: Callable[[Any, "Game[Any, Any] | None"], Any] | None = None,
    show: Callable[[Any], str] | None = None,
    choices: Callable[["Game[Any, Any]", str], Iterable[str]] | None = None,
    loose: bool = False,
    **bounds: Any,
) -> Meta:
    """Describe a field: `hp: Annotated[int, about("Hit Points", ge=1)]`. See `Hints`."""
    hints = Hints(kind, rule, read, show, choices, loose)
    # Stacked annotations are merged key by key, so each hint that is set gets a key of its own.
    extra = {key: hint for key, hint in hints._asdict().items() if hint}
    return Meta(description=description, extra=extra, **bounds)


def read_point(typed: Any, _game: object) -> Any:
    if not isinstance(typed, str):
        return typed
    if "," not in typed:
        raise ValueError(f"expected a place as x,y, such as 4,2, not '{typed[:60]}'.")
    return typed.strip("()[] ").split(",")


def _show_point(point: tuple[float, float]) -> str:
    return ",".join(f"{axis:.10g}" for axis in point)


PieceName = Annotated[str, about("A vehicle or person", kind="piece")]
VehicleName = Annotated[str, about("A vehicle", kind="vehicle")]
PersonName = Annotated[str, about("A person", kind="person")]
Square = Annotated[
    tuple[int, int], about("A square, as x,y", kind="point", read=read_point, show=_show_point)
]
Point = Annotated[
    tuple[float, float], about("A point, as x,y", kind="point", read=read_point, show=_show_point)
]
