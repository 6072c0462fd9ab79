"""Laying a scene out by pointing at its board."""

from functools import partial

from motorpool.engine.ruleset import Brush, Edits
from motorpool.rulesets.infinite.scene import Scene

START_KEYS = (
    *("role", "at", "heading", "altitude", "current_speed", "rolled_over"),
    *("clinging", "prone", "initiative_roll"),
)


def brushes(scene: Scene) -> dict[str, Brush]:
    return {"Obstacle": partial(_obstacle, scene)}


def _obstacle(scene: Scene, left: float, top: float, right: float, bottom: float) -> Edits:
    """As wide as the stroke's longer side. A tap gives one of the usual Size."""
    size = round(max(right - left, bottom - top) / scene.settings.metres_per_size)
    at = [round((left + right) / 2, 1), round((top + bottom) / 2, 1)]
    return {("obstacles", len(scene.obstacles)): {"at": at} | ({"size": size} if size else {})}
