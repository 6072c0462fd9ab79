"""Faces read from physical dice."""

from motorpool.errors import InputError


def read_face(typed: int, sides: int) -> int:
    """The face that was typed for a die. A d10 shows its ten as 0, and a d100 its hundred as 00."""
    if typed == 0 and sides in (10, 100):
        return sides
    if not 1 <= typed <= sides:
        raise InputError(f"A d{sides} cannot show {typed}: its faces are 1 to {sides}.")
    return typed
