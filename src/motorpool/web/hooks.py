"""What prep adds to the GM's screen. Append to these lists in `prep.register`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from motorpool.engine.ruleset import AnyRuleset


class Tool(NamedTuple):
    """A link in the GM's menu, and beside the ending."""

    label: str
    path: str
    """With `{game}` for the game's id. `games.encounter(id)` gives the game to read."""
    new_tab: bool = False


GM_TOOLS: list[Tool] = []

REINFORCEMENTS: list[Callable[[AnyRuleset], Mapping[str, Path]]] = []
"""Each gives a game's sheet files by name, to offer as reinforcements beside its stock."""
