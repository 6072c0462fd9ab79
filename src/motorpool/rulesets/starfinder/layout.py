"""Laying a scene out by pointing at its board."""

from functools import partial
from typing import Any

from motorpool.engine.ruleset import Brush, Edits
from motorpool.rulesets.starfinder.scene import Scene

START_KEYS = (
    *("role", "zone", "route", "engaged_with", "at", "heading", "motion", "moving", "running"),
    *("altitude", "autopilot_on", "autocontrol_on", "last_check", "initiative_roll"),
    *("concealment", "prone"),
)
_PATCHES = ("obstacle", "difficult", "rough", "cover", "water", "road")
_BRANCH = "Side route"


def start_at(scene: Scene, x: float, y: float) -> Edits:
    if scene.mode == "grid":
        return {("at",): [round(x), round(y)]}
    return {("zone",): round(x), ("route",): route_at(scene, y) or None}


def brushes(scene: Scene) -> dict[str, Brush]:
    if scene.mode == "grid":
        return {kind.title(): partial(_patch, scene, kind) for kind in _PATCHES}
    level = max((one.stats.level for one in scene.vehicles), default=1)
    features: dict[str, dict[str, Any]] = {
        "Hazard": {"hazard": {"name": "Hazard", "cr": max(1, level)}},
        "Hard going": {"modifier": -2},
        "Cover": {"cover": "cover"},
        "Trick": {"trick": {"name": "a trick"}},
        "Shortcut": {"route": _BRANCH, "shortcut": "speed"},
    }
    return {label: partial(_zones, scene, keys) for label, keys in features.items()}


def route_at(scene: Scene, lane: float) -> str:
    return scene.lanes[round(lane)] if 0 <= round(lane) < len(scene.lanes) else ""


def _patch(scene: Scene, kind: str, left: float, top: float, right: float, bottom: float) -> Edits:
    size = {"width": right - left + 1, "height": bottom - top + 1}
    return {("terrain", len(scene.terrain)): {"kind": kind, "at": [left, top], **size}}


def _zones(
    scene: Scene, keys: dict[str, Any], left: float, lane: float, right: float, _: float
) -> Edits:
    """A zone that is listed already gains the keys."""
    route, places = keys.get("route") or route_at(scene, lane), list(scene.zone)
    edits: Edits = {}
    for number in range(round(left), round(right) + 1):
        if (number, route) in places:
            edits |= {("zones", places.index((number, route)), key): keys[key] for key in keys}
        else:
            branch = {"route": route} if route else {}
            edits["zones", len(places)] = {"zone": number, **branch, **keys}
            places.append((number, route))
    return edits
