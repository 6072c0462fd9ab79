"""Reads Foundry's weapon items, mounted or carried."""

import re
from collections.abc import Mapping
from typing import Any

from motorpool.rulesets.starfinder.importers.document import Node
from motorpool.rulesets.starfinder.importers.formula import work_out
from motorpool.rulesets.starfinder.importers.phrases import feet
from motorpool.rulesets.starfinder.sheets import Category
from motorpool.rulesets.starfinder.units import DAMAGE_TYPES

CATEGORIES: dict[str, Category] = {
    "basicM": "basic melee",
    "advancedM": "advanced melee",
    "solarian": "advanced melee",
    "smallA": "small arm",
    "longA": "longarm",
    "heavy": "heavy",
    "sniper": "sniper",
    "grenade": "grenade",
    "special": "special",
}
_DICE = re.compile(r"(?<![\w.])(\d{0,3})d(\d{1,3})\b", re.IGNORECASE)


def damage_parts(item: Node) -> list[tuple[str, list[str]]]:
    """Each formula with its damage types. Old exports hold pairs, as `["1d6", "fire"]`."""
    parts: list[tuple[str, list[str]]] = []
    for part in item.system["damage.parts"].entries:
        if isinstance(part.value, list):
            formula, types, *_ = [*(entry.text for entry in part.entries), "", ""]
        else:
            formula, types = part["formula"].text, " ".join(part["types"].ticked)
        if formula:
            parts.append((formula, [kind for kind in DAMAGE_TYPES.values() if kind in types]))
    return parts


def is_melee(item: Node) -> bool:
    if action := item.system["actionType"].text:
        return action in ("mwak", "msak")
    return "melee" in CATEGORIES.get(item.system["weaponType"].text, "")


def read_weapon(item: Node, known: Mapping[str, float], damage_bonus: int = 0) -> dict[str, Any]:
    """The weapon's own figures. `known` holds the wielder's values that a formula may name."""
    system = item.system
    name = re.sub(r" \((Ex|Su|Sp)\)$", "", item["name"].text)[:80]
    properties = system["properties"].ticked
    reach = _distance(system["range"])
    category = CATEGORIES.get(system["weaponType"].text, "longarm")
    thrown = bool(reach) and "thrown" in properties
    if is_melee(item) and "melee" not in category:
        category = "basic melee"
    elif not is_melee(item) and "melee" in category and not thrown:
        category = "special"
    effect = system["critical.effect"].text[:200]
    weapon: dict[str, Any] = {
        "name": name,
        "category": category,
        "level": system["level"].number,
        "range_ft": reach,
        "thrown": thrown or None,
        "critical": effect or None,
        "critical_on_vehicles": "vehicle" in effect.lower() or None,
        "ignores_hardness": system["ignoresHardness"].number or None,
    }
    for flag in ("reach", "penetrating", "nonlethal", "unwieldy"):
        weapon[flag] = flag in properties or None
    for area in ("explode", "line", "blast"):
        if area in properties:
            extent = _distance(system["area"]) or (None if area == "explode" else reach)
            weapon |= {"area": area, "area_ft": extent}
            if area != "explode":
                weapon["range_ft"] = reach or extent
    parts = damage_parts(item)
    damage = _damage(parts[0][0], known, damage_bonus) if parts else None
    if damage is None:
        why = f"'{parts[0][0][:80]}' could not be read" if parts else "is not in the file"
        item.draft.warn(f"The damage of {name} {why}, so it deals none.")
        return weapon
    for formula, _ in parts[1:]:
        item.draft.warn(f"Only the first damage of {name} is used, not '{formula[:80]}'.")
    return weapon | damage | {"damage_type": parts[0][1]}


def _distance(node: Node) -> int | None:
    unit = {"meter": "m", "mi": "miles"}.get(node["units"].text, "")
    return feet(f"{node['value'].text} {unit}") or None


def _damage(formula: str, known: Mapping[str, float], bonus: int) -> dict[str, Any] | None:
    """One roll of dice, plus a number or times a number. Trying the roll as 0 and 1 finds both."""
    rolls = _DICE.findall(formula)
    at_0, at_1 = (work_out(_DICE.sub(roll, formula), known) for roll in ("0", "1"))
    if len(rolls) > 1 or at_0 is None or at_1 is None or abs(at_0 + bonus) > 999:
        return None
    if not rolls:
        return {"damage": str(max(0, at_0 + bonus))}
    (count, sides), times = rolls[0], at_1 - at_0
    if not 1 <= times <= 100 or (times > 1 and at_0 + bonus) or not int(sides):
        return None
    added = f"{at_0 + bonus:+}" if at_0 + bonus else ""
    return {"damage": f"{count or 1}d{sides}{added}", "multiplier": times if times > 1 else None}
