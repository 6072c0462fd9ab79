"""A Starfinder scene: its map and terrain, or its chase zones."""

from collections import Counter
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Struct

from motorpool.engine import sheets
from motorpool.engine.fields import Square, about
from motorpool.errors import FieldError
from motorpool.rulesets.starfinder import tables
from motorpool.rulesets.starfinder.geometry import Box
from motorpool.rulesets.starfinder.settings import Mishap, Settings
from motorpool.rulesets.starfinder.sheets import (
    Bonus,
    Concealment,
    Count,
    CoverKind,
    Movement,
    Person,
    Vehicle,
    Weapon,
)
from motorpool.rulesets.starfinder.units import Feet, Level, Units, show_distance
from motorpool.text import fold

MAX_PATCHES = 500

Name = Annotated[str, about("What it is called", max_length=sheets.MAX_NAME)]
Extent = Annotated[int, about("In squares", ge=1, le=1000)]
Maneuver = Literal["keep pace", "evade", "speed up", "trick", "engage", "break free"]


def _read_units(typed: Any, _game: object) -> Any:
    words = {"ft": "feet", "m": "metres", "meters": "metres", "metric": "metres"}
    return words.get(fold(str(typed)), typed)


class Map(Struct, frozen=True):
    width: Extent
    height: Extent


class Patch(Struct, frozen=True, kw_only=True, dict=True):
    """A rectangle of terrain, or an object standing on the map."""

    name: Name = ""
    kind: Annotated[
        Literal["obstacle", "difficult", "rough", "water", "cover", "road"],
        about("What it does to those who meet it", rule="SF-25"),
    ] = "obstacle"
    at: Annotated[Square, about("Its top left square")]
    width: Extent = 1
    height: Extent = 1
    hardness: Annotated[Count, about("Taken off each hit on an obstacle", rule="SF-C16")] = 0
    hp: Annotated[int, about("An obstacle's HP; unbreakable if blank", ge=1)] | None = None
    size: Annotated[tables.Size | None, about("Its size, if it can be run over", rule="SF-19")] = (
        None
    )
    cover: Annotated[CoverKind, about("Given behind an obstacle, or inside cover")] = "cover"
    material: Annotated[
        Literal["loose", "rock", "metal"], about("What a burrower finds under it", rule="SF-73")
    ] = "loose"
    dc: Annotated[Bonus | None, about("The DC to race past it", rule="SF-26")] = None
    mishap: Annotated[Mishap | None, about("What failing that brings", rule="SF-27")] = None

    @cached_property
    def box(self) -> Box:
        return *self.at, self.width, self.height


class Hazard(Struct, frozen=True, kw_only=True):
    name: Name = "A hazard"
    cr: Annotated[Level, about("Sets its attack and damage", rule="SF-H22")]
    effect: Annotated[
        Literal["damage", "off course", "both"], about("What a hit does", rule="SF-H22")
    ] = "damage"
    once: Annotated[bool, about("It attacks only the first to enter", rule="SF-H22")] = False


class ZoneTrick(Struct, frozen=True, kw_only=True):
    name: Name = "the zone's trick"
    harder: Annotated[int, about("Added to the DC", rule="SF-H24", ge=0, le=20)] = 2
    penalty: Annotated[int, about("To those behind", rule="SF-H24", ge=-20, le=0)] = -4
    hazard: Annotated[Hazard | None, about("Left one zone behind, in place of a penalty")] = None


class Zone(Struct, frozen=True, kw_only=True):
    """One zone of a chase, or one branch of it."""

    zone: Annotated[int, about("Its number", rule="SF-H01", ge=-999, le=999)]
    name: Name = ""
    route: Annotated[Name, about("Makes it a branch beside the main way", rule="SF-H25")] = ""
    shortcut: Annotated[
        Literal["none", "speed", "tricks"], about("What it gives +2 to", rule="SF-H25")
    ] = "none"
    modifier: Annotated[Bonus, about("Added to pilot actions here", rule="SF-H23")] = 0
    actions: Annotated[tuple[Maneuver, ...], about("Those it applies to; all if blank")] = ()
    movement: Annotated[tuple[Movement, ...], about("Vehicles it applies to; all if blank")] = ()
    cover: Annotated[CoverKind, about("Cover for everyone in it", rule="SF-H23")] = "none"
    concealment: Annotated[Concealment, about("For everyone in it", rule="SF-H23")] = "none"
    hazard: Annotated[Hazard | None, about("Attacks those who enter", rule="SF-H22")] = None
    trick: Annotated[ZoneTrick | None, about("A trick that it offers", rule="SF-H24")] = None


class Scene(sheets.Scene[Vehicle, Person], frozen=True, kw_only=True):
    mode: Annotated[Literal["grid", "chase"], about("How it begins", rule="SF-01")] = "grid"
    goal: Annotated[
        Literal["fight", "catch", "wreck"],
        about(
            "catch ends a chase on contact; wreck beats a side that has lost its vehicles",
            rule="SF-R27",
        ),
    ] = "fight"
    units: Annotated[Units, about("How distances are shown", rule="SF-R05", read=_read_units)] = (
        "feet"
    )
    map: Annotated[Map | None, about("The grid's edges; none if blank", rule="SF-57")] = None
    ground: Annotated[Literal["flat", "rough"], about("For failed races", rule="SF-23")] = "flat"
    environment: Annotated[
        Literal["normal", "airless", "high altitude", "water"],
        about("What occupants need protecting from", rule="SF-62"),
    ] = "normal"
    visibility_ft: Annotated[
        Feet | None, about("How far unaided senses reach; no limit if blank", rule="SF-74")
    ] = None
    terrain: Annotated[
        tuple[Patch, ...], about("Obstacles and terrain", max_length=MAX_PATCHES)
    ] = ()
    zones: Annotated[tuple[Zone, ...], about("Chase zones of note", max_length=200)] = ()
    settings: Settings = Settings()

    def __post_init__(self) -> None:
        if len({(one.zone, fold(one.route)) for one in self.zones}) < len(self.zones):
            raise FieldError(("zones",), "a zone is listed twice. Give a branch its own route.")

    def far(self, feet: int) -> str:
        return show_distance(feet, self.units)

    @cached_property
    def side(self) -> dict[str, str]:
        return {name: sheet.side for name, sheet in self.piece.items()}

    @cached_property
    def across(self) -> dict[str, int]:
        """SF-C05 and SF-C06: the side of each piece's footprint, in squares."""
        by_size = self.settings.footprint == "by size"
        return {
            one.name: tables.squares_across(one.stats.size) if by_size else 1
            for one in self.vehicles
        } | {one.name: tables.squares_across(one.size) for one in self.people}

    @cached_property
    def patch(self) -> dict[str, Patch]:
        """Terrain by a name that nothing else has: repeats are numbered."""
        found: dict[str, Patch] = {}
        seen: Counter[str] = Counter()
        for patch in self.terrain:
            plain = patch.kind.title() + " terrain" * (patch.kind in ("difficult", "rough"))
            name = base = patch.name or plain
            while name in found or name in self.piece:
                seen[base] += 1
                name = f"{base} {seen[base] + 1}"
            found[name] = patch
        return found

    @cached_property
    def zone(self) -> dict[tuple[int, str], Zone]:
        return {(one.zone, one.route): one for one in self.zones}

    @cached_property
    def lanes(self) -> list[str]:
        """The routes in the order that they are drawn, the main way first."""
        return list(dict.fromkeys(["", *(one.route for one in self.zones)]))

    @cached_property
    def splits(self) -> frozenset[int]:
        return frozenset(one.zone for one in self.zones if one.route)

    @cached_property
    def guards(self) -> dict[str, Weapon]:
        """SF-C13: those who threaten squares, each with their longest melee weapon."""
        return {
            one.name: max(ready, key=lambda weapon: weapon.reach)
            for one in self.people
            if (ready := [w for w in one.weapons if w.melee and not w.unwieldy])
        }
