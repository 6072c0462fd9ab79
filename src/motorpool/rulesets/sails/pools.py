"""The dice that a score rolls."""

from functools import cache
from typing import Any

from motorpool.dice.kinds import Pool
from motorpool.rulesets.sails.parts import MASTERED
from motorpool.rulesets.sails.settings import Settings


class TraitPool(Pool):
    """SS-C03: a pool that modifiers, the GM's included, cannot take below a least size."""

    def __init__(self, size: int, least: int, target: int, depth: int | None) -> None:
        again = None if depth == 0 else target  # SS-C04
        super().__init__(max(size, least), 6, target, again, depth or None)
        self._made_from = (size, least, target, depth)

    def __reduce__(self) -> tuple[Any, ...]:
        return trait_pool, self._made_from

    def _plus(self, modifier: int) -> "TraitPool":
        size, least, target, depth = self._made_from
        return trait_pool(size + modifier, least, target, depth)


@cache
def trait_pool(size: int, least: int, target: int, depth: int | None) -> TraitPool:
    return TraitPool(size, least, target, depth)


def dice_for(points: int, settings: Settings) -> TraitPool:
    """SS-C01 to SS-C03, SS-10: a d6 for each point. Those of a Mastered Trait explode."""
    least = settings.min_dice if points else 0
    depth = settings.explode_depth if points == MASTERED else 0
    return trait_pool(points, least, settings.success_min, None if depth == "unlimited" else depth)
