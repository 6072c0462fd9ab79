"""Invented vehicles and people, in the layouts that real files have."""

import json

from motorpool.engine.convert import convert
from motorpool.rulesets.starfinder.importers import import_sheet
from motorpool.rulesets.starfinder.sheets import Person, Vehicle

MOLE = """\
MARSH MOLE
Source\xa0Harbour Almanac pg. 12
Item Level\xa05;\xa0Price\xa07,450
Huge land and tunneling vehicle (10 ft. wide, 15 ft. long, 8 ft. high)
Speed\xa020 ft., full 1,050 ft., 45 mph (land); 10 ft., full 60 ft., 7 mph (burrow through stone)
EAC\xa016;\xa0KAC\xa018;\xa0Cover\xa0improved cover
HP\xa071 (33);\xa0Hardness\xa09
Attack (Collision)\xa06d8 B (DC 11); ignores 4 points of hardness
Attack\xa0silt cannon (2d8 B & C; critical knockdown)
Modifiers\xa0–2 Piloting, -1 attack (–5 at full speed)
Systems\xa0autopilot (Piloting +12), enhanced sensors (darkvision 1 mile, sense through \
[vision; mud only] 40 ft.), expansion bays (tech workshops [2]), force field [25 HP], \
stealth (–3);\xa0Complement\xa02;\xa0Passengers\xa04 plus 3 prisoner(s)
"""


def read(source):
    """The sheet and its warnings, from text or from an actor."""
    found = import_sheet(source if isinstance(source, str) else json.dumps(source))
    sheet = convert(found.fields, Vehicle if found.kind == "vehicle" else Person)
    return sheet, "\n".join(found.warnings)


def item(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


def damage(formula, kind="bludgeoning"):
    return {"parts": [{"formula": formula, "types": {kind: True, "acid": False}}]}


def modifier(effect, target, formula, stack="untyped", how="constant", enabled=True):
    return {
        "effectType": effect,
        "valueAffected": target,
        "modifier": formula,
        "type": stack,
        "modifierType": how,
        "enabled": enabled,
    }


def skiff():
    attributes = {
        "type": "landW",
        "size": "huge",
        "cover": "partial",
        "controlSkill": "pil",
        "eac": {"value": 15},
        "kac": {"value": 17},
        "hardness": 6,
        "hp": {"value": 58, "max": 58, "threshold": 24},
        "speed": {"drive": "30 ft (land) 20 ft (swim)", "full": "400 ft, 250 ft", "mph": "45 mph"},
        "modifiers": {"piloting": 0, "attackMoving": 0, "attackFullSpeed": 0, "athletics": None},
        "expansionBays": {"value": 1},
    }
    return {
        "name": "Reed Skiff",
        "type": "vehicle",
        "system": {
            "attributes": attributes,
            "details": {"level": 4, "price": 5100},
            "crew": {"passenger": {"limit": 5}, "complement": {"limit": 1}},
        },
        "items": [
            item("vehicleAttack", "Collision (Run Over)", damage=damage("4d6"), save={"dc": "9"}),
            item("vehicleAttack", "Collision (Ram)", damage=damage("2*(6d6))"), save={"dc": "11"}),
            item("vehicleSystem", "Autopilot", piloting={"piloting": 11, "usedAsPilot": True}),
            item("vehicleSystem", "Enhanced sensors", senses={"senses": "darkvision 90 ft."}),
            item("vehicleSystem", "Stealth (-4)"),
            item("vehicleSystem", "Autocontrol"),
            item(
                "weapon",
                "Bow gun (Ex)",
                weaponType="heavy",
                actionType="rwak",
                level=1,
                damage=damage("2d6 * 10", "fire"),
                range={"value": "70"},
                properties={"penetrating": {"value": True}, "unwieldy": {"value": False}},
            ),
        ],
    }


def smuggler():
    return {
        "name": "Dock Smuggler",
        "type": "npc2",
        "system": {
            "abilities": {"dex": {"base": 3}, "str": {"base": -1}},
            "attributes": {
                "hp": {"value": 31, "max": 31},
                "init": {"value": 7},
                "eac": {"base": 14},
                "kac": {"base": 16},
                "reflex": {"base": 5},
                "speed": {"land": {"base": 35}},
            },
            "details": {"cr": 3},
            "skills": {"pil": {"ranks": 13, "enabled": True}, "acr": {"ranks": 9}},
            "traits": {"size": "small"},
        },
        "items": [
            item(
                "weapon",
                "Flare pistol",
                weaponType="smallA",
                actionType="rwak",
                attackBonus=9,
                damage=damage("1d6+3", "fire"),
                range={"value": 30},
            )
        ],
    }


def courier():
    knack = "1+floor((@classes.runner.levels + 1) / 4)"
    return {
        "name": "Tamsin",
        "type": "character",
        "system": {
            "abilities": {"dex": {"base": 14}, "str": {"base": 12}},
            "attributes": {
                "hp": {"value": 34, "max": 34},
                "sp": {"value": 11, "max": 30},
                "rp": {"value": 4, "max": 6},
                "init": {"value": 1},
                "speed": {"land": {"base": 30}},
            },
            "skills": {"pil": {"ranks": 5, "misc": 1, "value": 0}, "ath": {"ranks": 2, "value": 3}},
            "traits": {"size": "medium"},
        },
        "items": [
            item(
                "class",
                "Runner",
                levels=5,
                bab="moderate",
                ref="fast",
                fort="slow",
                csk={"pil": True},
                proficiencies={"weapon": {"sarms": True, "larms": False}},
            ),
            item("race", "Fenfolk", abilityMods={"parts": [[2, "dex"], [-2, "con"]]}),
            item("theme", "Racer", abilityMod={"ability": "dex", "mod": 1}, skill="pil"),
            item("asi", "Level 5", abilities={"dex": True, "str": True, "con": False}),
            item(
                "equipment",
                "Road leathers",
                equipped=True,
                armor={"eac": 4, "kac": 6, "dex": 3, "acp": -1, "speedAdjust": -5},
            ),
            item(
                "equipment",
                "Spare plate",
                equipped=False,
                armor={"eac": 9, "kac": 9},
                modifiers=[modifier("ac", "both", "5")],
            ),
            item(
                "feat",
                "Knack",
                modifiers=[
                    modifier("all-skills", "", knack, "insight"),
                    modifier("initiative", "", knack, "insight"),
                    modifier("skill", "pil", "3", "insight"),
                    modifier("skill", "pil", "9", enabled=False),
                    modifier("skill", "pil", "1d6", how="formula"),
                    modifier("save", "reflex", "@resources.luck"),
                    modifier("weapon-damage", "smallA", "floor(@details.level.value / 2)"),
                ],
            ),
            item(
                "weapon",
                "Dart pistol",
                weaponType="smallA",
                actionType="rwak",
                damage=damage("1d6", "piercing"),
                range={"value": "40"},
            ),
        ],
    }
