"""The game's small formulas and tables."""

from bisect import bisect_left, bisect_right
from typing import Literal, NamedTuple

Rank = Literal["unranked", "D", "C", "B", "A", "S"]
Grade = Literal["B", "L", "A"]
Mobility = Literal["perfect", "good", "average", "clumsy", "none"]

RANKS = {"unranked": 0, "D": 1, "C": 2, "B": 3, "A": 4, "S": 5}
RATINGS = {"D": 6, "C": 11, "B": 16, "A": 21, "S": 31}
"""Output and Handling where a sheet lists none (INF-39)."""
CELLS = {
    "unranked": ("standard cell", 1),
    "D": ("standard cell", 1),
    "C": ("large cell", 1),
    "B": ("fusion cell", 2),
    "A": ("fusion cell", 1),
}
"""What each Rank burns, and the days that one lasts. Rank S needs none (INF-27)."""
DROPS = (180, 360, 720, 1000)
"""Metres fallen in each round of a fall (INF-C17)."""

_LOADS = (40, 50, 65, 88, 115, 150, 200, 260, 350, 460)
_CATEGORY_TOPS = (1, 3, 6, 12, 21, 33, 48, 66, 87, 111, 138)
_ESCAPE_DCS = (1, 1, 1, 3, 6, 9, 12, 15, 18, 21, 27, 27)
_SKILL_STEPS = (5, 10, 11, 13, 15)


class Agility(NamedTuple):
    """What a grade of mobility gives (INF-C20)."""

    quarters: int
    """Of Base Defense kept."""
    turn: int
    """Degrees for one move action."""
    sluggish: bool
    """It must run straight between turns, and stalls in the air."""


MOBILITY = {
    "perfect": Agility(4, 180, False),
    "good": Agility(3, 180, False),
    "average": Agility(2, 90, True),
    "clumsy": Agility(1, 45, True),
    "none": Agility(0, 0, True),
}


def ceil_div(number: int, by: int) -> int:
    return -(-number // by)


def legendary(score: int) -> int:
    """An attribute's Legendary level (INF-C03)."""
    return (score - 1) // 5


def legendary_sum(score: int) -> int:
    """What Legendary Strength adds to a damage cap, and Legendary Stamina to Health."""
    level = legendary(score)
    return level * (level + 1) // 2


def extra_successes(score: int, skill: int) -> int:
    return legendary(score) + bisect_right(_SKILL_STEPS, skill)


def steps_above_ten(size: int, step: int) -> int:
    """Whole steps of Size above 10 (INF-R02)."""
    return max(0, size - 10) // step


def max_load(strength: int) -> int:
    """Kilograms that a Strength can carry (INF-C18)."""
    if strength < 1:
        return 0
    tens, rest = divmod(strength - 1, 10)
    level = legendary(strength)
    return int(_LOADS[rest] * 12**tens + (500 * 2 ** (level - 1) if level else 0))


def max_push(strength: int) -> int:
    return 5 * max_load(strength)


def category(size: int) -> int:
    """The size category, counted from the smallest (INF-C19)."""
    return bisect_left(_CATEGORY_TOPS, size)


def escape_dc(size: int) -> int:
    return _ESCAPE_DCS[category(size)]


def fall_damage(height: int, successes: int, cap: int) -> int:
    """INF-C17."""
    return max(0, min(cap, ceil_div(height - 2 * successes - 3, 3)))
