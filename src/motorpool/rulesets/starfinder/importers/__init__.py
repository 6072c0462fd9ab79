"""Reads what GMs already have: Foundry `sfrpg` actors and pasted stat blocks."""

from motorpool.engine.convert import convert
from motorpool.engine.sheets import Imported
from motorpool.errors import InputError
from motorpool.rulesets.starfinder.importers.foundry import read_actor
from motorpool.rulesets.starfinder.importers.statblock import read_stat_block
from motorpool.rulesets.starfinder.sheets import Person, Vehicle

MAX_CHARACTERS = 20_000_000


def import_sheet(text: str) -> Imported | None:
    """The sheet in `text`, or None if it is neither an actor nor a stat block.

    Raises InputError if it is one of those but is broken. The fields are known to convert.
    """
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"A sheet holds at most {MAX_CHARACTERS:,} characters.")
    text = text.removeprefix("\ufeff")
    found = read_actor(text) or read_stat_block(text)
    if found:
        convert(found.fields, Vehicle if found.kind == "vehicle" else Person)
    return found
