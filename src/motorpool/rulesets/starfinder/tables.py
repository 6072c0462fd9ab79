"""The game's tables of sizes, collisions and hazards. Open Game Content: see NOTICE.md."""

from typing import Literal, NamedTuple, get_args

Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]
SIZES: tuple[Size, ...] = get_args(Size)
"""Smallest first."""


class SizeRow(NamedTuple):
    space_ft: float
    dice: int
    """Added to the number of collision dice."""
    dc: int
    """Added to the collision DC."""


# SF-C05 and SF-69. Fine borrows the Diminutive collision figures (SF-R06).
BY_SIZE: dict[Size, SizeRow] = {
    "fine": SizeRow(0.5, -4, +8),
    "diminutive": SizeRow(1, -4, +8),
    "tiny": SizeRow(2.5, -3, +6),
    "small": SizeRow(5, -2, +4),
    "medium": SizeRow(5, -1, +2),
    "large": SizeRow(10, 0, 0),
    "huge": SizeRow(15, +1, -2),
    "gargantuan": SizeRow(20, +2, -4),
    "colossal": SizeRow(30, +3, -6),
}


class LevelRow(NamedTuple):
    dice: int
    sides: int
    dc: int
    hazard_attack: int


# SF-68 by item level, and SF-H22 by CR.
BY_LEVEL: dict[float, LevelRow] = {
    1 / 4: LevelRow(2, 4, 7, +3),
    1 / 3: LevelRow(2, 4, 8, +4),
    1 / 2: LevelRow(3, 4, 9, +6),
    1: LevelRow(4, 4, 10, +8),
    2: LevelRow(5, 4, 11, +9),
    3: LevelRow(5, 4, 12, +10),
    4: LevelRow(5, 6, 13, +11),
    5: LevelRow(5, 8, 13, +12),
    6: LevelRow(6, 8, 14, +14),
    7: LevelRow(6, 10, 15, +15),
    8: LevelRow(7, 10, 16, +17),
    9: LevelRow(8, 10, 16, +19),
    10: LevelRow(9, 10, 17, +20),
    11: LevelRow(10, 10, 18, +21),
    12: LevelRow(11, 10, 19, +23),
    13: LevelRow(12, 10, 19, +24),
    14: LevelRow(14, 10, 20, +25),
    15: LevelRow(15, 10, 21, +26),
    16: LevelRow(17, 10, 22, +28),
    17: LevelRow(18, 10, 22, +29),
    18: LevelRow(20, 10, 23, +30),
    19: LevelRow(23, 10, 24, +31),
    20: LevelRow(25, 10, 25, +32),
}


class Collision(NamedTuple):
    dice: int
    sides: int
    dc: int
    bonus: int = 0

    @property
    def formula(self) -> str:
        """`5d6`, `5d6+2`, or a bare number when there are no dice."""
        if not self.dice:
            return str(self.bonus)
        return f"{self.dice}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


def level_row(level: float) -> LevelRow:
    """The row for an item level or a hazard's CR. Past either end, the row at that end."""
    return BY_LEVEL[max((row for row in BY_LEVEL if row <= level), default=1 / 4)]


def collision(level: float, size: Size) -> Collision:
    """SF-68 to SF-70."""
    row, change = level_row(level), BY_SIZE[size]
    return Collision(max(0, row.dice + change.dice), row.sides, row.dc + change.dc)


def squares_across(size: Size) -> int:
    """SF-C06: the side of a square footprint."""
    return max(1, int(BY_SIZE[size].space_ft // 5))


def sizes_larger(size: Size, than: Size) -> int:
    """How many steps larger `size` is; negative if it is smaller."""
    return SIZES.index(size) - SIZES.index(than)
