"""`motorpool roll`."""

from typing import Annotated

from cyclopts import Parameter

from motorpool import dice
from motorpool.cli.output import Json, print_json, say

Expression = Annotated[
    str, Parameter(allow_leading_hyphen=True, help="Dice, such as 3d6+2, 2d20kh1 or '7d10!>=8'.")
]


def roll(
    *expression: Expression, faces: str | None = None, seed: int | None = None, json: Json = False
) -> None:
    """Roll dice, and say what the text was taken to mean.

    Parameters
    ----------
    faces
        The faces of real dice, such as "10 8 3", with added dice last.
    seed
        The same seed gives the same roll.
    """
    rolled = dice.roll(" ".join(expression), faces, seed)
    if json:
        print_json(vars(rolled))
        return
    say(rolled.meaning)
    if rolled.faces:
        say(f"Faces: {' '.join(map(str, rolled.faces))}")
    say(f"Result: {rolled.result}")
