"""What a scene is made of. Sheets are frozen and shared by every branch of play.

The same models are read from YAML, shown as forms and embedded in saves. In a file a vehicle
may hold its `pilot` and `crew`; reading moves them to `people`, so rules see one flat roster.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from motorpool.engine.fields import about
from motorpool.errors import FieldError
from motorpool.text import fold

GM = "gm"
MAX_NAME = 80


class Piece(Struct, frozen=True, kw_only=True, dict=True):
    """A vehicle or person. Its name is its id everywhere."""

    name: Annotated[str, about("A name that no other piece has", min_length=1, max_length=MAX_NAME)]
    side: Annotated[str, about("The side it is on", max_length=MAX_NAME)] = ""
    tactic: Annotated[str, about("How it plays when nobody does")] = ""
    hidden: Annotated[bool, about("Kept from the players until the GM reveals it")] = False
    open: Annotated[bool, about("Its statistics are shown to every side")] = False
    notes: Annotated[str, about("For the GM's eyes only")] = ""

    def warnings(self) -> list[str]:
        """What is allowed on this sheet but probably not meant. Faults are raised from
        `__post_init__` as ValueError, or as FieldError to point at one field."""
        return []


class Person(Piece, frozen=True, kw_only=True):
    aboard: Annotated[str, about("The vehicle they start in")] = ""
    pilots: Annotated[bool, about("They start at its controls")] = False


V = TypeVar("V", bound=Piece)
P = TypeVar("P", bound=Person)


class Scene(Struct, Generic[V, P], frozen=True, kw_only=True, dict=True):
    """A ruleset adds its map, its goal and `settings`, a frozen Struct of house rules."""

    ruleset: Annotated[str, about("The game")]
    title: Annotated[str, about("Shown to everyone", max_length=200)] = "Untitled scene"
    description: Annotated[str, about("The set-up, for the GM")] = ""
    party: Annotated[str, about("The players' side; by default the first one listed")] = ""
    secrets: Annotated[bool, about("Keep each side's statistics from the others")] = True
    vehicles: tuple[V, ...] = ()
    people: tuple[P, ...] = ()

    @cached_property
    def vehicle(self) -> dict[str, V]:
        return {sheet.name: sheet for sheet in self.vehicles}

    @cached_property
    def person(self) -> dict[str, P]:
        return {sheet.name: sheet for sheet in self.people}

    @cached_property
    def piece(self) -> dict[str, V | P]:
        return {**self.vehicle, **self.person}

    @cached_property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(sheet.side for sheet in self.piece.values()))

    @cached_property
    def players(self) -> str:
        """The players' side."""
        return self.party or next((one.side for one in self.piece.values() if not one.hidden), "")

    @cached_property
    def concealed(self) -> frozenset[str]:
        """Hidden pieces, and those who start aboard them. Tactics attack them last."""
        hidden = {name for name, sheet in self.piece.items() if sheet.hidden}
        return frozenset(hidden | {one.name for one in self.people if one.aboard in hidden})

    def in_view_first(self, foes: Iterable[str]) -> Iterable[str]:
        """The foes that are not concealed, or all of them if there is no other."""
        if not self.concealed:
            return foes
        every = list(foes)
        return [one for one in every if one not in self.concealed] or every

    @cached_property
    def tactic(self) -> dict[str, str]:
        """Each piece's tactic. A person with none follows the vehicle that they started in."""
        own = {name: sheet.tactic for name, sheet in self.piece.items()}
        return own | {one.name: one.tactic or own.get(one.aboard, "") for one in self.people}


AnyScene = Scene[Any, Any]


class Imported(NamedTuple):
    """A sheet read from another tool's file or from a pasted stat block."""

    kind: str
    """`vehicle` or `person`."""
    fields: dict[str, Any]
    """Keys and values as a scene file would give them."""
    warnings: tuple[str, ...] = ()
    """What was not understood, or is probably wrong in the source."""


def check_distinct(key: str, names: Iterable[str]) -> None:
    """Refuses a sheet's list, such as its weapons, if a command could not tell two apart."""
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise FieldError((key,), f"two have the same name, '{name}'. Number them.")
        seen.add(fold(name))
