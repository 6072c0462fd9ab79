"""Reads a Foundry vehicle actor."""

import re
from typing import NamedTuple

from motorpool.rulesets.starfinder.importers import phrases
from motorpool.rulesets.starfinder.importers.document import Node
from motorpool.rulesets.starfinder.importers.draft import Draft
from motorpool.rulesets.starfinder.importers.foundry_weapons import damage_parts, read_weapon
from motorpool.rulesets.starfinder.importers.phrases import DICE, DISTANCE, feet, first, search
from motorpool.rulesets.starfinder.units import read_dice, split_dice

_CONTROL_SKILLS = {"pil": "piloting", "ath": "athletics", "sur": "survival"}
_ALSO_TRAVELS = {"A": "air", "T": "burrow", "W": "water"}


def read_vehicle(actor: Node, draft: Draft) -> None:
    system = actor.system
    attributes = system["attributes"]
    hp, left = attributes["hp.max"].number or None, attributes["hp.value"].number
    seats, crew = system["crew.passenger.limit"].number, system["crew.complement.limit"].number
    draft.set(
        level=system["details.level"].text or None,
        price=system["details.price"].number,
        source=system["details.source"].text[:200] or None,
        size=attributes["size"].text or None,
        cover=attributes["cover"].text or None,
        eac=attributes["eac.value"].number,
        kac=attributes["kac.value"].number,
        hardness=attributes["hardness"].number,
        hp=hp,
        current_hp=max(0, left) if hp and left is not None and left < hp else None,
        broken_at=attributes["hp.threshold"].number,
        # Foundry writes -1 for no limit.
        passengers=None if seats is None or seats < 0 else seats,
        complement=None if crew is None or crew < 0 else crew,
    )
    if "current_hp" in draft.fields:
        draft.warn(f"It was exported damaged, and starts at {left} of {hp} HP (`current_hp`).")
    _read_speeds(attributes, draft)
    _read_modifiers(attributes, draft)
    _read_collision(actor, draft)
    _read_systems(actor, draft)
    attacks = [item for item in actor.items("vehicleAttack") if not _is_collision(item)]
    for item in (actor.items("weapon") + attacks)[:51]:
        # SF-66: a mounted weapon has the vehicle's level, whatever its own.
        weapon = read_weapon(item, {}) | {"level": None}
        for _ in range(min(max(item.system["quantity"].number or 1, 1), 10)):
            draft.add_weapon(weapon)


def _read_speeds(attributes: Node, draft: Draft) -> None:
    drive, full, mph = (attributes["speed"][key].text for key in ("drive", "full", "mph"))
    draft.set(
        drive_speed_ft=feet(drive),
        full_speed_ft=feet(full),
        mph=None if mph.startswith("-") else phrases.overland(f"{mph} mph"),
    )
    for key, text in (("drive_speed_ft", drive), ("full_speed_ft", full)):
        if key not in draft.fields:
            draft.unread(key, text)
    kind = attributes["type"].text
    also = [_ALSO_TRAVELS.get(letter, "") for letter in kind.removeprefix("land")]
    phrases.read_movement(" ".join([kind, *also, drive, full, mph]), draft)
    for key, text in (("burrow_speed_ft", drive), ("burrow_full_speed_ft", full)):
        for speed, mode in re.findall(rf"({DISTANCE})\.? ?\(([^()]*)\)", text):
            if phrases.burrows(mode):
                draft.set(**{key: feet(speed)})


def _read_modifiers(attributes: Node, draft: Draft) -> None:
    modifiers = attributes["modifiers"]
    control = attributes["controlSkill"].text
    skill = _CONTROL_SKILLS.get(control, "piloting")
    if control == "none":
        draft.warn("Foundry gives it no control skill, so Piloting is used.")
    piloting = modifiers[skill].number
    moving, racing = modifiers["attackMoving"].number, modifiers["attackFullSpeed"].number
    draft.set(control_skill=skill, piloting=piloting, attack=moving, attack_full_speed=racing)
    if moving == racing == 0:
        draft.warn(
            "Both attack modifiers are 0: Foundry has probably lost them, as it drops negative "
            "ones. Set `attack` and `attack_full_speed` from the book."
        )
        if piloting == 0:
            draft.warn(
                f"Its {skill.title()} modifier is 0, and may be a lost negative one. "
                "Check `piloting` against the book."
            )
    if stopped := modifiers["attackStopped"].number:
        draft.warn(f"Its {stopped:+} to attacks while stopped is left out (SF-54).")


class _Collision(NamedTuple):
    dice: str | None = None
    dc: int | None = None
    ignores_hardness: int | None = None

    def __str__(self) -> str:
        return f"{self.dice or 'no dice'}, DC {self.dc}"


def _is_ram(item: Node) -> bool:
    """By its name or, if that was changed or translated, by its doubled dice."""
    doubled = any(search(r"^2 ?\* ?\(", formula) for formula, _ in damage_parts(item))
    return doubled or search(r"\bram\b", item["name"].text) is not None


def _is_collision(item: Node) -> bool:
    return _is_ram(item) or search(r"collisi|run[- ]?over", item["name"].text) is not None


def _collision(item: Node) -> _Collision:
    formula = next((formula for formula, _ in damage_parts(item)), "")
    dice = first(DICE, formula) or first(r"^(?:2 ?\* ?)?\(?(0)\)?$", formula)
    if dice is None or search(r"d ?0", dice):
        item.draft.unread(item["name"].text[:80], formula)
        dice = None
    system = item.system
    return _Collision(
        dice and read_dice(dice), system["save.dc"].number, system["ignoresHardness"].number
    )


def _read_collision(actor: Node, draft: Draft) -> None:
    """Ram holds the printed dice inside `2*(...)`, and is right where Run Over disagrees."""
    items = [item for item in actor.items("vehicleAttack") if _is_collision(item)]
    rams = [item for item in items if _is_ram(item)]
    others = [item for item in items if not _is_ram(item)]
    ram, run_over = (_collision(found[0]) if found else _Collision() for found in (rams, others))
    if ram.dice and run_over.dice and "*" not in damage_parts(rams[0])[0][0]:
        count, sides, bonus = split_dice(run_over.dice)
        if split_dice(ram.dice) == (2 * count, sides, 2 * bonus):
            ram = ram._replace(dice=run_over.dice)
    pairs = list(zip(ram[:2], run_over[:2], strict=True))
    if any(None not in pair and pair[0] != pair[1] for pair in pairs):
        draft.warn(f"Foundry's Ram ({ram}) and Run Over ({run_over}) disagree. Ram is used.")
    draft.set(
        collision_dice=ram.dice or run_over.dice,
        collision_dc=ram.dc or run_over.dc,
        ignores_hardness=ram.ignores_hardness or run_over.ignores_hardness or None,
    )
    if "collision_dice" not in draft.fields:
        draft.warn("It has no collision dice, so level and size decide them.")


def _read_systems(actor: Node, draft: Draft) -> None:
    for item in actor.items("vehicleSystem")[:200]:
        name, system = item["name"].text, item.system
        bonus = system["piloting.piloting"].number
        if senses := system["senses.senses"].text:
            phrases.read_senses(senses, draft)
        if system["piloting.usedAsPilot"] or (bonus and search("autopilot", name)):
            draft.set(autopilot=bonus or 0)
        elif name and not (senses and search("sensor", name)):
            phrases.read_system(name, draft)
    named = draft.fields.get("expansion_bays", [])
    count = min(actor.system["attributes.expansionBays.value"].number or 0, 100)
    draft.set(expansion_bays=named + ["cargo"] * (count - len(named)) or None)
