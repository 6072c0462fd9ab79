"""Reads Foundry's NPCs, whose totals are stored, and characters, whose totals are not."""

from collections.abc import Mapping
from typing import Any

from motorpool.rulesets.starfinder.importers.document import Node
from motorpool.rulesets.starfinder.importers.draft import Draft
from motorpool.rulesets.starfinder.importers.formula import work_out
from motorpool.rulesets.starfinder.importers.foundry_weapons import (
    CATEGORIES,
    is_melee,
    read_weapon,
)

MAX_WEAPONS = 50
MAX_MODIFIERS = 2_000

_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_SKILLS = {
    "piloting": ("pil", "dex"),
    "acrobatics": ("acr", "dex"),
    "athletics": ("ath", "str"),
    "bluff": ("blu", "cha"),
    "computers": ("com", "int"),
    "engineering": ("eng", "int"),
    "perception": ("per", "wis"),
    "stealth": ("ste", "dex"),
    "survival": ("sur", "wis"),
}
_HINDERED_BY_ARMOR = ("acr", "ath", "ste")
# Our key: the actor's key, the class item's key, and the ability.
_SAVES = {
    "fortitude": ("fort", "fort", "con"),
    "reflex": ("reflex", "ref", "dex"),
    "will": ("will", "will", "wis"),
}
_PROFICIENCIES = {
    "bmelee": "basic melee",
    "amelee": "advanced melee",
    "sarms": "small arm",
    "larms": "longarm",
    "hweap": "heavy",
    "snipe": "sniper",
    "gren": "grenade",
    "spec": "special",
}
_BAB_QUARTERS = {"full": 4, "moderate": 3, "slow": 2}


def _first(node: Node, *paths: str) -> int | None:
    """The first of these fields that holds a number: versions keep a total in different ones."""
    return next((number for path in paths if (number := node[path].number) is not None), None)


def _read_body(system: Node, draft: Draft) -> None:
    attributes = system["attributes"]
    speed = _first(attributes, "speed.land.base")
    if speed is None and (digits := attributes["speed.value"].text.partition(" ")[0]).isdecimal():
        speed = int(digits[:9])
    draft.set(
        size=system["traits.size"].text or None,
        speed_ft=speed,
        resolve=attributes["rp.value"].number,
    )
    for key, pool in (("hp", attributes["hp"]), ("stamina", attributes["sp"])):
        left = pool["value"].number
        most = max(pool["max"].number or 0, left or 0)
        draft.set(**{key: most or None})
        if left is not None and left < most:
            draft.set(**{f"current_{key}": max(0, left)})
            draft.warn(f"Exported hurt: starts at {left} of {most} {key} (`current_{key}`).")
    if "hp" not in draft.fields:
        draft.warn("The file gives no Hit Points, so the default is used. Set `hp`.")


def _carry(weapons: list[dict[str, Any]], draft: Draft) -> None:
    seen: list[dict[str, Any]] = []
    for weapon in weapons:
        if weapon not in seen:
            seen.append(weapon)
            draft.add_weapon(weapon)


def _weapons(actor: Node) -> list[Node]:
    """Those in hand first."""
    items = sorted(actor.items("weapon"), key=lambda item: not item.system["equipped"])
    if len(items) > MAX_WEAPONS:
        actor.draft.warn(f"Only the first {MAX_WEAPONS} of {len(items)} weapons are read.")
    return items[:MAX_WEAPONS]


def read_npc(actor: Node, draft: Draft) -> None:
    system = actor.system
    attributes = system["attributes"]
    old = actor["type"].text == "npc"
    _read_body(system, draft)
    modifiers = {
        ability: _first(system["abilities"][ability], "mod" if old else "base", "mod") or 0
        for ability in _ABILITIES
    }
    cr = system["details.cr"].text.removesuffix(".0")
    if cr == "0":
        draft.warn("Its CR is 0, which is how Foundry stores a fraction. Set `cr` to earn XP.")
    armor = ("value", "base") if old else ("base", "value")
    draft.set(
        pc=False,
        cr=None if cr in ("", "0") else cr,
        strength=modifiers["str"],
        dexterity=modifiers["dex"],
        initiative=_first(attributes["init"], "total" if old else "value", "value"),
        eac=_first(attributes["eac"], *armor),
        kac=_first(attributes["kac"], *armor),
    )
    for key, (save, _, _) in _SAVES.items():
        draft.set(**{key: _first(attributes[save], "bonus" if old else "base", "bonus", "value")})
    for key, (code, ability) in _SKILLS.items():
        skill = system["skills"][code]
        total = _first(skill, "mod" if old else "ranks", "ranks") if skill["enabled"] else None
        draft.set(**{key: modifiers[ability] if total is None else total})
    if not system["skills.pil.enabled"]:
        draft.warn("It lists no Piloting, so by house default its Dexterity modifier is used.")
    known = {f"abilities.{ability}.mod": value for ability, value in modifiers.items()}
    items = _weapons(actor)
    weapons = [
        read_weapon(item, known) | {"attack": item.system["attackBonus"].number} for item in items
    ]
    _carry(weapons, draft)
    # With a mounted weapon it shoots as well as with the best of its own.
    for key, melee, ability in (("attack", False, "dex"), ("melee_attack", True, "str")):
        own = [item.system["attackBonus"].number or 0 for item in items if is_melee(item) == melee]
        draft.set(**{key: max(own, default=modifiers[ability])})


class _Character:
    """The parts that Foundry adds up whenever it opens a character."""

    def __init__(self, actor: Node) -> None:
        self.actor = actor
        self.classes = [item.system for item in actor.items("class")]
        self.themes = [item.system for item in actor.items("theme")]
        self.armor = [
            item.system["armor"] for item in actor.items("equipment") if item.system["equipped"]
        ]
        self.modifiers = self._active_modifiers()
        self.known: dict[str, float] = {}
        for item in actor.items("class"):
            slug = item.system["slug"].text or item["name"].text.lower()
            self.known[f"classes.{slug}.levels"] = item.system["levels"].number or 0
        self.level = sum(item["levels"].number or 0 for item in self.classes)
        self.known["details.level.value"] = self.level
        self.mod = {ability: (self._score(ability) - 10) // 2 for ability in _ABILITIES}
        self.known |= {f"abilities.{ability}.mod": mod for ability, mod in self.mod.items()}
        self.bab = self.bonus("base-attack-bonus") + sum(
            (item["levels"].number or 0) * _BAB_QUARTERS.get(item["bab"].text, 0) // 4
            for item in self.classes
        )
        self.known["attributes.baseAttackBonus.value"] = self.bab
        for code in _ABILITIES:
            self.known[f"abilities.{code}.value"] = self._score(code)
        for code, _ in _SKILLS.values():
            self.known[f"skills.{code}.ranks"] = actor.system["skills"][code]["ranks"].number or 0

    def _active_modifiers(self) -> dict[str, list[tuple[str, Node]]]:
        """By effect, each with its owner's name. Those rolled case by case are left out."""
        found = []
        for owner in (self.actor, *self.actor["items"].entries):
            system = owner.system
            worn = owner["type"].text in ("weapon", "equipment", "shield")
            if (worn and not system["equipped"]) or system["enabled"].value is False:
                continue
            found += [
                (owner["name"].text[:80], modifier)
                for modifier in system["modifiers"].entries
                if modifier["enabled"] and modifier["modifierType"].text == "constant"
            ]
        if len(found) > MAX_MODIFIERS:
            self.actor.draft.warn(f"Only the first {MAX_MODIFIERS:,} modifiers are counted.")
        by_effect: dict[str, list[tuple[str, Node]]] = {}
        for name, modifier in found[:MAX_MODIFIERS]:
            by_effect.setdefault(modifier["effectType"].text, []).append((name, modifier))
        return by_effect

    def bonus(self, *effects: str, item: Mapping[str, float] | None = None) -> int:
        """The total of modifiers with these effects, each `effect` or `effect:target`.

        Of bonuses of one type only the best counts, unless it is untyped or circumstance.
        """
        total, best = 0, dict[str, int]()
        for effect in effects:
            kind, _, target = effect.partition(":")
            for owner, modifier in self.modifiers.get(kind, ()):
                if target and modifier["valueAffected"].text != target:
                    continue
                formula, stack = modifier["modifier"].text, modifier["type"].text
                value = work_out(formula or "0", {**self.known, **(item or {})})
                if value is None:
                    self.actor.draft.warn(f"Left out of {effect}: '{formula[:80]}' from {owner}.")
                elif value < 0 or stack in ("", "untyped", "circumstance"):
                    total += value
                else:
                    best[stack] = max(best.get(stack, 0), value)
        return total + sum(best.values())

    def _score(self, ability: str) -> int:
        score = _first(self.actor.system["abilities"][ability], "base", "value") or 10
        for race in self.actor.items("race"):
            for part in race.system["abilityMods.parts"].entries:
                if len(pair := part.entries) == 2 and pair[1].text == ability:
                    score += pair[0].number or 0
        for theme in self.themes:
            if theme["abilityMod.ability"].text == ability:
                score += theme["abilityMod.mod"].number or 0
        for increase in self.actor.items("asi"):
            if increase.system["abilities"][ability]:
                score += 1 if score >= 17 else 2
        return score + self.bonus(f"ability-score:{ability}")

    def skill(self, code: str, ability: str) -> int:
        skill = self.actor.system["skills"][code]
        ability = skill["ability"].text if skill["ability"].text in self.mod else ability
        ranks = skill["ranks"].number or 0
        # Sheets often hold free ranks twice, so these never lift a skill past the level.
        ranks = max(ranks, min(self.level, ranks + self.bonus(f"skill-ranks:{code}")))
        by_class = any(item["csk"][code] for item in self.classes)
        by_theme = any(theme["skill"].text == code for theme in self.themes)
        trained = ranks > 0 and (by_class or by_theme or skill["value"].number == 3)
        total = self.mod[ability] + ranks + 3 * trained + (by_class and by_theme)
        if code in _HINDERED_BY_ARMOR:
            penalty = max((abs(armor["acp"].number or 0) for armor in self.armor), default=0)
            total += min(0, self.bonus("acp") - penalty)
        effects = ("all-skills", f"skill:{code}", f"ability-skills:{ability}")
        return total + (skill["misc"].number or 0) + self.bonus(*effects)

    def save(self, key: str) -> int:
        code, column, ability = _SAVES[key]
        total = self.mod[ability] + (self.actor.system["attributes"][code]["misc"].number or 0)
        for item in self.classes:
            levels = item["levels"].number or 0
            total += 2 + levels // 2 if item[column].text == "fast" else levels // 3
        return total + self.bonus("saves", *{f"save:{code}": 0, f"save:{key}": 0})

    def armor_class(self, key: str) -> int:
        limits = [limit for armor in self.armor if (limit := armor["dex"].number) is not None]
        worn = max((armor[key].number or 0 for armor in self.armor), default=0)
        return 10 + worn + min([self.mod["dex"], *limits]) + self.bonus("ac:both", f"ac:{key}")

    def weapon(self, item: Node) -> dict[str, Any]:
        system = item.system
        reach = "melee" if is_melee(item) else "ranged"
        properties = system["properties"].ticked[:50]
        usual = "str" if reach == "melee" or "thrown" in properties else "dex"
        ability = self.mod.get(system["ability"].text, self.mod[usual])
        if "operative" in properties:
            ability = max(ability, self.mod["dex"])
        facts = {
            "item.level": system["level"].number or 0,
            "item.properties.operative": int("operative" in properties),
            "item.properties.operative.value": int("operative" in properties),
        }

        def bonus(to: str) -> int:
            return self.bonus(
                f"all-{to}",
                f"{reach}-{to}",
                f"weapon-{to}:{system['weaponType'].text or '?'}",
                f"weapon-category-{to}:{system['weaponCategory'].text or '?'}",
                *(f"weapon-property-{to}:{name}" for name in properties),
                item=facts,
            )

        attack = self.bab + ability + (system["attackBonus"].number or 0) + bonus("attacks")
        return read_weapon(item, {**self.known, **facts}, bonus("damage")) | {"attack": attack}

    def proficiencies(self) -> list[str]:
        codes = [code for item in self.classes for code in item["proficiencies.weapon"].ticked]
        codes += [code.text for code in self.actor.system["traits.weaponProf.value"].entries]
        found = [_PROFICIENCIES.get(code) for code in codes] + [
            CATEGORIES.get(item.system["weaponType"].text)
            for item in self.actor.items("weapon")
            if item.system["proficient"]
        ]
        return sorted({category for category in found if category})


def read_character(actor: Node, draft: Draft) -> None:
    system = actor.system
    character = _Character(actor)
    mod, bonus = character.mod, character.bonus
    _read_body(system, draft)
    if not character.classes:
        draft.warn("It has no class, so saves and attacks count its abilities alone.")
    for shield in actor.items("shield"):
        if shield.system["equipped"]:
            draft.warn(f"The shield {shield['name'].text[:80]} is left out of EAC and KAC.")
    slowed = max((abs(armor["speedAdjust"].number or 0) for armor in character.armor), default=0)
    speed = draft.fields.get("speed_ft", 30) - slowed + bonus("all-speeds", "specific-speed:land")
    draft.set(
        pc=True,
        level=character.level or None,
        speed_ft=max(0, speed),
        strength=mod["str"],
        dexterity=mod["dex"],
        initiative=mod["dex"] + (system["attributes.init.value"].number or 0) + bonus("initiative"),
        eac=character.armor_class("eac"),
        kac=character.armor_class("kac"),
        attack=character.bab + mod["dex"] + bonus("all-attacks", "ranged-attacks"),
        melee_attack=character.bab + mod["str"] + bonus("all-attacks", "melee-attacks"),
        proficiencies=character.proficiencies() if character.classes else None,
        **{key: character.save(key) for key in _SAVES},
        **{key: character.skill(*skill) for key, skill in _SKILLS.items()},
    )
    _carry([character.weapon(item) for item in _weapons(actor)], draft)
