"""Says in plain words what a roll means, so that a misread expression is noticed."""

from motorpool.dice.base import Dice
from motorpool.dice.compound import Product, Sum, is_number
from motorpool.dice.kinds import Pool, Total


def meaning(dice: Dice) -> str:
    """Such as `the sum of the highest 3 of 4 six-sided dice, plus 2`."""
    if is_number(dice):
        return str(dice.bonus)
    match dice:
        case Total():
            words = _total(dice)
        case Pool():
            words = _pool(dice)
        case Sum():
            words = ", ".join(
                f"{'plus' if sign > 0 else 'minus'} {_part(part)}" for sign, part in dice.terms
            ).removeprefix("plus ")
        case Product(symbol="*"):
            words = f"{_part(dice.left)} times {_part(dice.right)}"
        case Product():
            words = f"{_part(dice.left)} divided by {_part(dice.right)}, rounded down"
        case _:
            return str(dice)
    if dice.bonus:
        words += f", {'plus' if dice.bonus > 0 else 'minus'} {abs(dice.bonus)}"
    return words


def _part(dice: Dice) -> str:
    """The meaning of part of a roll, in brackets where its end would be unclear."""
    words = meaning(dice)
    return f"({words})" if "," in words or isinstance(dice, Sum | Product) else words


_SIDES = {4: "four", 6: "six", 8: "eight", 10: "ten", 12: "twelve", 20: "twenty"}


def _dice(dice: Dice) -> str:
    kind = f"{_SIDES[dice.sides]}-sided " if dice.sides in _SIDES else ""
    words = f"one {kind}die" if dice.count == 1 else f"{dice.count} {kind}dice"
    return words if kind else f"{words} with {dice.sides} {'side' if dice.sides == 1 else 'sides'}"


def _total(dice: Total) -> str:
    words = _dice(dice)
    if dice.keep < dice.count:
        end = "lowest" if dice.lowest else "highest"
        words = f"the {end} of {words}" if dice.keep == 1 else f"the {end} {dice.keep} of {words}"
    if dice.keep > 1:
        words = f"the sum of {words}"
    if dice.explode:
        words += f", where a die that shows {dice.sides} is rolled again and added to itself"
    return words


def _pool(dice: Pool) -> str:
    words = f"the successes on {_dice(dice)}, counting each {_from(dice.target, dice.sides)}"
    if dice.again is not None:
        words += f", where each {_from(dice.again, dice.sides)} adds a die"
    if dice.depth is not None:
        words += f", at most {dice.depth} deep"
    return words


def _from(face: int, sides: int) -> str:
    return str(face) if face == sides else f"{face} or more"
