"""The grammar that joins groups of dice and numbers. Importing it imports lark."""

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from motorpool.dice.base import Dice
from motorpool.dice.compound import add, number, scale
from motorpool.dice.groups import GROUP, read_group, read_number
from motorpool.errors import InputError

_GRAMMAR = rf"""
?sum: product | sum SIGN product -> add
?product: atom | product SCALE atom -> scale
?atom: GROUP -> group | NUMBER -> number | SIGN atom -> signed | "(" sum ")"

GROUP.2: /{GROUP}/
NUMBER: /[0-9]+/
SIGN: /[-+]/
SCALE: /[*\/]/
%ignore " "
"""


@v_args(inline=True)
class _Build(Transformer[Token, Dice]):
    def group(self, text: Token) -> Dice:
        return read_group(text.value)

    def number(self, digits: Token) -> Dice:
        return number(read_number(digits))

    def signed(self, sign: Token, dice: Dice) -> Dice:
        return self.add(number(0), sign, dice)

    def add(self, left: Dice, sign: Token, right: Dice) -> Dice:
        return add(left, right, -1 if sign == "-" else 1)

    def scale(self, left: Dice, symbol: Token, right: Dice) -> Dice:
        return scale(left, symbol.value, right)


_PARSER = Lark(_GRAMMAR, start="sum", parser="lalr", lexer="basic", transformer=_Build())


def read_arithmetic(text: str) -> Dice:
    """The roll for tidied text."""
    try:
        dice = _PARSER.parse(text)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            cause = "a bracket is not closed" if text[-1] not in "+-*/(" else "it ends too soon"
        else:
            cause = f"{text[error.pos_in_stream :]!r} is not understood"
        raise InputError(
            f"Cannot roll {text!r}: {cause}. Rolls look like 3d6+2, 2d20kh1 or 7d10>=8."
        ) from None
    assert isinstance(dice, Dice)
    return dice
