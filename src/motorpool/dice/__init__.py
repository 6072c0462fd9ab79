"""Kinds of roll, their faces and distributions, and the notation that players write them in."""

from motorpool.dice.base import Dice, Faces
from motorpool.dice.distribution import Distribution
from motorpool.dice.faces import read_face
from motorpool.dice.kinds import D20, Pool, Total, open_ended, pool, total

__all__ = [
    "D20",
    "Dice",
    "Distribution",
    "Faces",
    "Pool",
    "Total",
    "open_ended",
    "pool",
    "read_face",
    "total",
]
