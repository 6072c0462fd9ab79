"""A game's board and cards in neutral shapes, so that an interface can draw any game.

On a `grid`, x and y count squares and place the top left corner; on a `plane` they are in
`unit` and place the centre. x grows to the right and y downward. On a `track`, x is the stop
and y the lane. Whatever is marked `secret` reaches the GM only (a Fact: its own side too).
"""

from typing import Literal, NamedTuple

from msgspec import Struct

Figure = Literal["car", "aircraft", "boat", "steed", "robot"]


class Token(Struct, frozen=True):
    name: str
    x: float
    y: float = 0
    size: float = 1
    heading: float | None = None
    """Degrees clockwise from up."""
    off_map: bool = False
    altitude: float = 0
    note: str = ""
    """A few words to draw with it, such as its speed."""
    figure: Figure = "car"
    """What a vehicle looks like."""


class Area(Struct, frozen=True):
    """A rectangle of ground, placed by its top left corner."""

    kind: Literal["obstacle", "difficult", "rough", "water", "cover", "hazard", "road", "other"]
    label: str
    x: float
    y: float
    width: float = 1
    height: float = 1
    secret: bool = False


class Stop(Struct, frozen=True):
    """One cell of a track: a zone, a range band or a step."""

    x: int
    label: str
    lane: int = 0
    note: str = ""
    hazard: bool = False
    secret: bool = False


class Link(Struct, frozen=True):
    """A tie between two pieces: an engagement, a grapple, an advantage, a range."""

    source: str
    target: str
    label: str
    directed: bool = False


class Board(Struct, frozen=True):
    kind: Literal["grid", "plane", "track"]
    tokens: tuple[Token, ...] = ()
    """Vehicles, and people who are not aboard one."""
    areas: tuple[Area, ...] = ()
    stops: tuple[Stop, ...] = ()
    links: tuple[Link, ...] = ()
    width: float = 0
    height: float = 0
    """0 by 0 has no edges."""
    unit: str = ""
    scale: float = 1
    """Units to one step of x or y."""


class Trace(NamedTuple):
    """The way that an action would go if all went well, and what it would meet first."""

    points: tuple[tuple[float, float], ...]
    meets: str = ""


class Status(NamedTuple):
    """How a piece is faring. Previews and forecasts compare these."""

    health: int
    """Falls as it is hurt. Secret from other sides, as is `full`."""
    full: int
    out: bool
    """Wrecked, or down."""
    conditions: tuple[str, ...] = ()
    """What anyone can see, in a word or two each: `broken`, `racing`, `prone`."""


class Fact(NamedTuple):
    """One line of a card or a sheet."""

    label: str
    value: str
    rule: str = ""
    secret: bool = True
