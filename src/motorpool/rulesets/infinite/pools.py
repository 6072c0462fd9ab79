"""The d10 pool, which becomes the chance die when it runs out (INF-C01 to INF-C03)."""

from functools import lru_cache
from typing import Any

from motorpool.dice import Dice, Distribution, Faces, pool
from motorpool.dice.limits import MAX_DICE

DRAMATIC_FAILURE = -1
HOPELESS = 10_000
"""More successes than any pool rolls: losing so many makes a roll fail."""


class DicePool(Dice):
    """Made by `dice_pool`. `plus[n]` adds n dice, so a pool is the sum of its modifiers."""

    sides = 10
    counts = "successes"

    def __init__(
        self,
        dice: int,
        extra: int,
        lost: int,
        again: int,
        luck: int,
        dramatic: bool,
        cancelled: int,
    ) -> None:
        self.dice = dice
        self.count = min(max(1, dice), MAX_DICE)
        self.extra = extra
        self.lost = lost
        self.again = again
        self.luck = luck
        self.dramatic = dramatic
        self.cancelled = cancelled

    def _fields(self, dice: int, cancelled: int) -> tuple[int, int, int, int, int, bool, int]:
        return dice, self.extra, self.lost, self.again, self.luck, self.dramatic, cancelled

    def __reduce__(self) -> tuple[Any, ...]:
        return dice_pool, self._fields(self.dice, self.cancelled)

    def __str__(self) -> str:
        if self.dice <= 0:
            text = f"a chance die at +{self.luck}" if self.luck else "a chance die"
        else:
            text = f"{self.count} DP" + (f" {self.again}-again" if self.again < 10 else "")
            text += f" +{self.extra} extra" if self.extra else ""
        if self.lost >= HOPELESS:
            return f"{text}, untrained"
        return text + (f" less {self.lost}, untrained" if self.lost else "")

    def cancelling(self, successes: int) -> "DicePool":
        """This pool against defense successes. They are a foe's secret, so `str` omits them."""
        return dice_pool(*self._fields(self.dice, successes))

    def public(self) -> "DicePool":
        return self.cancelling(0)

    def trained(self) -> "DicePool":
        """This pool without the loss for having no Skill."""
        return dice_pool(self.dice, self.extra, 0, self.again, self.luck)

    def score(self, rolled: int) -> int:
        """Extra successes count only if a rolled one is left, and never on a chance die."""
        left = rolled - self.lost - self.cancelled
        return 0 if left <= 0 else left + (self.extra if self.dice > 0 else 0)

    def _chance(self, shown: int) -> int:
        """The result of a chance die that adds no die."""
        if shown == 1:
            return DRAMATIC_FAILURE if self.dramatic else 0
        return self.score(shown + self.luck >= 10)

    def throw(self, face: Faces) -> int:
        if self.dice > 0:
            return self.score(pool(self.count, 10, 8, self.again).throw(face))
        shown = face(10)
        if shown < 10:
            return self._chance(shown)
        return self.score(1 + pool(1, 10, 8, 10).throw(face))

    def _distribution(self) -> Distribution:
        if self.dice > 0:
            return pool(self.count, 10, 8, self.again).distribution.map(self.score)
        ten = pool(1, 10, 8, 10).distribution.shifted(1).map(self.score)
        others = [(1.0, Distribution.certain(self._chance(shown))) for shown in range(1, 10)]
        return Distribution.mix([*others, (1.0, ten)])

    def _plus(self, modifier: int) -> "DicePool":
        return dice_pool(*self._fields(self.dice + modifier, self.cancelled))


@lru_cache(maxsize=8192)
def dice_pool(
    dice: int = 0,
    extra: int = 0,
    lost: int = 0,
    again: int = 10,
    luck: int = 0,
    dramatic: bool = False,
    cancelled: int = 0,
) -> DicePool:
    """`lost` rolled successes do not count; `luck` is added to a chance die's face. With
    `dramatic`, a chance die's 1 gives DRAMATIC_FAILURE and not 0."""
    return DicePool(dice, extra, lost, again, luck, dramatic, cancelled)
