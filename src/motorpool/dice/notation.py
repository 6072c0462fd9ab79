"""Reads a roll as players write it. Text that is not understood is an error, never dropped."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

from motorpool.dice.base import Dice
from motorpool.dice.compound import add, number
from motorpool.dice.groups import GROUP, read_group, read_number
from motorpool.dice.limits import MAX_GROUPS, MAX_LENGTH, MAX_NESTING
from motorpool.errors import InputError
from motorpool.text import plain

_SYMBOLS = str.maketrans({"×": "*", "÷": "/", "≥": ">=", "≤": "<="})
_SIMPLE = re.compile(rf"({GROUP})(?: *([-+]) *([0-9]+))?")
_COMMAND = re.compile(r"^(?:/r(?:oll)? ?|\.ww ?(?=[0-9]+ ?a))")
_BARE_POOL = re.compile(r"\.ww ?([0-9]+)")


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    """The roll that `text` describes, such as `3d6+2`, `2*(4d4)` or `7d10!>=8`."""
    text = _tidy(text)
    # Nearly every roll is one group and a bonus, which need not wait for the grammar to load.
    if simple := _SIMPLE.fullmatch(text):
        group, sign, bonus = simple.groups("0")
        return add(read_group(group), number(read_number(bonus)), -1 if sign == "-" else 1)

    if len(re.findall(GROUP, text)) > MAX_GROUPS:
        raise InputError(f"A roll holds at most {MAX_GROUPS} groups of dice.")
    if max(accumulate((char == "(") - (char == ")") for char in text)) > MAX_NESTING:
        raise InputError(f"Brackets in a roll go at most {MAX_NESTING} deep.")
    from motorpool.dice.arithmetic import read_arithmetic

    return read_arithmetic(text)


def _tidy(text: str) -> str:
    """`text` in lower case, with ordinary signs and spaces, and without a chat command."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"A roll is at most {MAX_LENGTH} characters long, not {len(text):,}.")
    for char in text:
        # Made ordinary, d6² would be d62.
        if unicodedata.category(char) == "No":
            raise InputError(f"Cannot roll {text!r}: {char!r} is not an ordinary digit.")
    text = " ".join(plain(text).lower().translate(_SYMBOLS).split())
    text = _COMMAND.sub("", text)
    if bare_pool := _BARE_POOL.fullmatch(text):
        return f"{bare_pool[1]}a10"
    if not text:
        raise InputError("There is nothing to roll. Try 3d6+2, 2d20kh1 or 7d10>=8.")
    return text
