"""A sheet as JSON."""

from typing import Any

import msgspec

from motorpool.rulesets.starfinder import tables
from motorpool.rulesets.starfinder.sheets import Person, Vehicle


def sheet_json(sheet: Vehicle | Person) -> dict[str, Any]:
    """Every field as given, null where there was none, and under `derived` what play uses."""
    given: dict[str, Any] = msgspec.to_builtins(sheet)
    for key in ("level", "cr"):
        if given.get(key) is not None and given[key] == int(given[key]):
            given[key] = int(given[key])
    if isinstance(sheet, Person):
        return {"kind": "person", **given}
    derived = sheet.stats._asdict() | {
        "collision_dice": sheet.collision.formula,
        "collision_dc": sheet.collision.dc,
        "squares_across": tables.squares_across(sheet.stats.size),
    }
    return {"kind": "vehicle", **given, "derived": derived}
