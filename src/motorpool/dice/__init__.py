"""Kinds of roll, their faces and distributions, and the notation that players write them in."""

from motorpool.dice.base import Dice, Faces
from motorpool.dice.distribution import Distribution
from motorpool.dice.faces import read_face
from motorpool.dice.kinds import D20, Pool, Total, open_ended, pool, total
from motorpool.dice.notation import parse
from motorpool.dice.rolling import Rolled, roll
from motorpool.dice.words import meaning

__all__ = [
    "D20",
    "Dice",
    "Distribution",
    "Faces",
    "Pool",
    "Rolled",
    "Total",
    "meaning",
    "open_ended",
    "parse",
    "pool",
    "read_face",
    "roll",
    "total",
]
