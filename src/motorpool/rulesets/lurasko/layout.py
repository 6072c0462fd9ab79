"""Laying a scene out by pointing at its board."""

from functools import partial
from typing import Any

from motorpool.engine.ruleset import Brush, Edits
from motorpool.rulesets.lurasko.sheets import ZONE, Scene

START_KEYS = (
    *("step", "zone", "destination", "heading", "sc", "moved", "initiative_roll", "overturned"),
    *("hatch", "stealth", "hull_down", "expects", "energy", "height", "inbound", "strafed"),
    *("advantage", "over", "flying", "rides", "on_top", "hands_full", "defending"),
    *("knocked_down", "stunned", "paralyzed"),
)
_GROUND: dict[str, dict[str, Any]] = {
    "Road": {"road": True},
    "Obstacles": {"obstacles": True},
    "Water": {"water": "calm"},
}
_BARRIER_ARMOR = [35, 50]


def brushes(scene: Scene) -> dict[str, Brush]:
    ground: dict[str, Brush] = {name: partial(_ground, scene, _GROUND[name]) for name in _GROUND}
    return ground | {"Barrier": partial(_barrier, scene)}


def _ground(
    scene: Scene, keys: dict[str, Any], left: float, _top: float, right: float, _bottom: float
) -> Edits:
    """A zone follows the first stretch that holds it, so a stroke within one adds to that."""
    first, last = round(left) // ZONE, round(right) // ZONE
    for i, ground in enumerate(scene.terrain):
        if ground.zones[0] <= first <= last <= ground.zones[1]:
            return {("terrain", i, key): value for key, value in keys.items()}
    return {("terrain", len(scene.terrain)): {"zones": [first, last], **keys}}


def _barrier(scene: Scene, step: float, *_: float) -> Edits:
    wall = {"name": f"Barrier at {round(step)}", "step": step, "armor": _BARRIER_ARMOR}
    return {("barriers", len(scene.barriers)): wall}
