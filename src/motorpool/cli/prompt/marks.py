"""How a piece is told apart on a map: two columns of text, and its side's colour."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from rich.text import Text

from motorpool.cli.output import cells
from motorpool.engine.views import View

_COLOURS = ("cyan", "red", "yellow", "green", "magenta", "blue")
_ARROWS = "↑↗→↘↓↙←↖"


class Marks:
    def __init__(self, view: View) -> None:
        self.card = {card.name: card for card in view.cards}
        self.token = {token.name: token for token in view.board.tokens}
        self.key = _keys(tuple(self.card | self.token))
        sides = dict.fromkeys(card.side for card in view.cards)
        self._colour = {side: _COLOURS[i % len(_COLOURS)] for i, side in enumerate(sides)}

    def style(self, name: str) -> str:
        card = self.card.get(name)
        return "dim" if not card or card.out else self._colour[card.side]

    def name(self, name: str) -> Text:
        return Text(name, self.style(name))

    def carrier(self, name: str) -> str:
        """The token that a piece is drawn as: its own, or its vehicle's."""
        card = self.card.get(name)
        return card.aboard if card and name not in self.token else name


def arrow(heading: float) -> str:
    return _ARROWS[round(heading / 45) % 8]


@lru_cache(maxsize=4)
def _keys(names: tuple[str, ...]) -> dict[str, str]:
    spare = map("".join, product(ascii_uppercase, digits + ascii_letters))
    keys: dict[str, str] = {}
    taken: set[str] = set()
    for name in names:
        wanted = (key for key in _abbreviations(name) if cells(key) == 2 and key not in taken)
        keys[name] = next(wanted, "") or next((key for key in spare if key not in taken), "??")
        taken.add(keys[name])
    return keys


def _abbreviations(name: str) -> Iterator[str]:
    """`B3` for Bike 3, `OV` for Officer Vey, `Ge` for Getaway, or one wide character."""
    words = re.findall(r"[^\W_]+", name) or ["?"]
    first, letters = words[0][0], "".join(words)
    if words[-1].isdigit():
        yield first + words[-1]
        yield words[-1]
    if len(words) > 1:
        yield first + words[1][0]
    yield from letters
    yield from (first + letter for letter in letters[1:] + ascii_lowercase)
