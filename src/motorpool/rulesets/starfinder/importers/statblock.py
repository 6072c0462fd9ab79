"""Reads a pasted vehicle stat block, English or Italian."""

import re
from collections.abc import Callable

from motorpool.engine.sheets import Imported
from motorpool.errors import InputError
from motorpool.rulesets.starfinder.importers import phrases
from motorpool.rulesets.starfinder.importers.draft import Draft
from motorpool.rulesets.starfinder.importers.layout import ITALIAN_SIZES, find_block
from motorpool.rulesets.starfinder.importers.phrases import (
    DICE,
    DISTANCE,
    NUMBER,
    SIGNED,
    feet,
    first,
    search,
    whole,
)
from motorpool.rulesets.starfinder.tables import SIZES
from motorpool.rulesets.starfinder.units import DAMAGE_TYPES

_COVERS = {
    "partial|parziale": "partial",
    "soft|leggera": "soft",
    "improved|migliorata": "improved",
    "total": "total",
    r"^(no|nessuna|-)": "none",
}
# SF-R05: the Italian C is bludgeoning.
_ITALIAN_DAMAGE = DAMAGE_TYPES | {
    "c": "bludgeoning",
    "t": "slashing",
    "s": "sonic",
    "el": "electricity",
    "fr": "cold",
    "fu": "fire",
}
_IGNORES = (
    r"ignor\w+ (?:up to |the first )?(\d{1,3}) (?:points? of |punti di )?(?:hardness|durezza)"
)
_LAST_LABELS = r"^(passengers|complement)\b"
_FULL = r"(?:full|massima|piena)(?: speed| velocità)?[ :]*"
_SKILLS = {"piloting": "piloting|pilotare", "athletics": "athletics", "survival": "survival"}


class _Value:
    """An entry's text. Readers take pieces out of it, and what is left was not understood."""

    def __init__(self, text: str, italian: bool) -> None:
        self.text = re.sub(r"(?<=\d)\.(?=\d{3}\b)", "", text) if italian else text
        self.italian = italian

    def take(self, pattern: str) -> str | None:
        taken = first(pattern, self.text)
        self.text = re.sub(pattern, " ", self.text, count=1, flags=re.IGNORECASE).strip()
        return taken

    def take_all(self) -> str:
        taken, self.text = self.text, ""
        return taken

    def number(self) -> int | None:
        return whole(self.take(r"^\d{1,9}(?:[,.]\d{3}){0,2}"))


def read_stat_block(text: str) -> Imported | None:
    block = find_block(text)
    if block is None:
        _refuse_creature(text)
        return None
    italian = any(search(r"\bCD\b|^veicolo|km/h", entry.value) for entry in block.entries)
    italian = italian and search(r"velocit|collisione", text) is not None
    draft = Draft()
    draft.set(name=block.title or None)
    for entry in block.entries:
        value = _Value(entry.value, italian)
        _READERS[entry.key](value, draft)
        draft.unread(entry.key, value.text)
        # Prose is expected under the heading and after the block, but not inside it.
        inside = entry is not block.entries[-1] or search(_LAST_LABELS, entry.stray)
        if inside and entry.key not in ("name", "source", "level", "price"):
            draft.unread(f"the lines after {entry.key}", entry.stray)
    if missing := [key.upper() for key in ("eac", "kac", "hp") if key not in draft.fields]:
        raise InputError(f"This stat block has no {' or '.join(missing)} that can be read.")
    if "name" not in draft.fields:
        draft.set(name="Unnamed vehicle")
        draft.warn("No name was found above the stat block.")
    found = {entry.key for entry in block.entries}
    for key in ("cover", "hardness", "collision", "modifiers"):
        if key not in found:
            fallback = "level and size decide it" if key == "collision" else "it has none"
            draft.warn(f"No {key} entry could be read, so {fallback}.")
    return draft.finish("vehicle")


def _refuse_creature(text: str) -> None:
    signs = (r"\bCR\W{1,4}\d", r"\bInit\W{1,5}\d", r"\bEAC\W{1,4}\d", r"\bFort\W{1,5}\d")
    if all(re.search(sign, text) for sign in signs) and not search(r"(?m)^\W*name ?:", text[:999]):
        raise InputError(
            "This is a creature's stat block, and only a vehicle's can be pasted. "
            "Use its Foundry export, or type the person in."
        )


def _level(value: _Value, draft: Draft) -> None:
    draft.set(level=value.take(r"^\d{0,3}(?: ?[/⁄] ?\d|\.\d+)|^\d+"))


def _price(value: _Value, draft: Draft) -> None:
    draft.set(price=whole(value.take(r"^\d{1,3}(?:[, .]\d{3}\b){1,2}|^\d{1,9}")))
    value.take(r"credit[si]|cr\b")


def _type(value: _Value, draft: Draft) -> None:
    kind = value.take_all().partition("(")[0]
    for words, size in (ITALIAN_SIZES | {size: size for size in SIZES}).items():
        if search(rf"\b{words}\b", kind):
            draft.set(size=size)
    phrases.read_movement(kind, draft)


def _speed(value: _Value, draft: Draft) -> None:
    text = value.take_all()
    usual = re.split(r";(?! ?full)", text, flags=re.IGNORECASE)[0]
    draft.set(**_speeds(usual), mph=phrases.overland(usual))
    if "drive_speed_ft" not in draft.fields:
        draft.unread("speed", text)
    phrases.read_movement(text, draft)
    for mode in phrases.split_list(text, ";"):
        if phrases.burrows(mode):
            draft.set(**_speeds(mode, "burrow_speed_ft", "burrow_full_speed_ft"))


def _speeds(
    text: str, drive: str = "drive_speed_ft", full: str = "full_speed_ft"
) -> dict[str, int | None]:
    text = re.sub(rf"(?i)(?<![\d.,]){NUMBER} ?(mph|km/h|kph)", "", text)
    slow, *fast = re.split(rf"(?i){_FULL}", text, maxsplit=1)
    fast = fast or phrases.split_list(slow)[1:2]
    return {drive: feet(slow), full: feet(fast[0]) if fast else None}


def _cover(value: _Value, draft: Draft) -> None:
    text = value.take_all()
    main = re.split(r"[(;,]| or ", text)[0]
    draft.set(cover=next((c for words, c in _COVERS.items() if search(words, main)), "cover"))
    draft.unread("cover", text[len(main) :])


def _hp(value: _Value, draft: Draft) -> None:
    draft.set(hp=value.number())
    draft.set(broken_at=whole(value.take(r"^[(\[] ?(?:broken(?: at)? |BT )?(\d{1,6}) ?[)\]]?")))


def _collision(value: _Value, draft: Draft) -> None:
    draft.set(
        collision_dc=whole(value.take(r"\b(?:DC|CD) ?(\d{1,2})\b")),
        ignores_hardness=whole(value.take(_IGNORES)),
        collision_dice=value.take(rf"{DICE}|^0\b"),
    )
    value.take(r"^(?:B|C|bludgeoning|contundent[ei])\b")
    if "collision_dice" not in draft.fields:
        draft.warn("Its collision dice could not be read, so level and size decide them.")


def _attack(value: _Value, draft: Draft) -> None:
    text = re.sub(r"\) (?:or|and|plus) ", "), ", value.take_all())
    listed: list[str] = []
    for entry in phrases.split_list(text):
        # In `laser, light (2d6 F)` the comma is part of the name.
        if listed and "(" not in listed[-1]:
            listed[-1] += f", {entry}"
        else:
            listed.append(entry)
    for entry in listed[:50]:
        _weapon(_Value(entry, value.italian), draft)


def _weapon(value: _Value, draft: Draft) -> None:
    count = whole(value.take(r"^(\d) (?:[x×] )?(?=\D)|[(\[](\d)[)\]]")) or 1
    name = (value.take(rf"^(.+?) ?(?=\(|{DICE}|$)") or "weapon").strip()
    types = _ITALIAN_DAMAGE if value.italian else DAMAGE_TYPES
    kind = rf"(?:{'|'.join([*types, *types.values()])})\b"
    weapon = {
        "name": name,
        "critical": value.take(r"\bcritic(?:al|o):? ([^;()]{1,200})"),
        "ignores_hardness": whole(value.take(_IGNORES)),
        "range_ft": feet(value.take(rf"\b(?:range(?: increment)?|gittata):? ({DISTANCE})")),
        "multiplier": whole(value.take(r"(?<=\d) ?[x×] ?(\d{1,2})\b")),
        "damage_type": [
            types.get(word, word)
            for word in re.findall(
                kind,
                (first(rf"{DICE} *({kind}(?: ?(?:&|and|/) ?{kind})*)", value.text) or "").lower(),
            )
        ],
        "damage": value.take(rf"({DICE})(?: *{kind}(?: ?(?:&|and|/) ?{kind})*)?"),
    }
    if area := value.take(r"\b(explode|line|blast)\b"):
        weapon |= {"area": area, "area_ft": feet(value.take(DISTANCE))}
    elif weapon["range_ft"] is None:
        weapon["range_ft"] = feet(value.take(rf"{NUMBER} ?(?:ft|feet|m)\b"))
    for flag in ("penetrating", "nonlethal", "unwieldy", "reach"):
        weapon[flag] = True if value.take(rf"\b{flag}\b") else None
    if weapon["damage"] is None:
        draft.warn(f"The damage of {name[:80]} could not be read, so it deals none. Set `damage`.")
    draft.unread(name[:80], value.text)
    for _ in range(count):
        draft.add_weapon(weapon)


def _modifiers(value: _Value, draft: Draft) -> None:
    def modifier(words: str) -> int | None:
        before = rf"({SIGNED}) ?(?:to |a |ad |all')?(?:{words})(?: checks| rolls)?"
        return whole(value.take(before) or value.take(rf"(?:{words}):? ({SIGNED})"))

    at_full = rf"({SIGNED}) ?(?:attack )?(?:at |a |alla )?(?:velocità )?{_FULL}"
    draft.set(attack_full_speed=whole(value.take(at_full)))
    draft.set(attack=modifier("attacks?|attacco"))
    if "attack_full_speed" not in draft.fields:
        draft.set(attack_full_speed=whole(value.take(rf"^\W*\(({SIGNED})\)|\(({SIGNED})\)$")))
    for skill, words in _SKILLS.items():
        if (bonus := modifier(words)) is not None:
            draft.set(piloting=bonus, control_skill=skill)
            break
    value.take("^none")


def _systems(value: _Value, draft: Draft) -> None:
    for system in phrases.split_list(value.take_all()):
        if not search(r"^(none|-+)$", system):
            phrases.read_system(system.removeprefix("and ").rstrip("."), draft)


def _passengers(value: _Value, draft: Draft) -> None:
    draft.set(passengers=0 if value.take("^none") else value.number())
    if more := value.take(r"^(?:plus|più|\+) .*"):
        draft.warn(f"Passengers: '{more[:80]}' is not counted among its seats.")


def _number(key: str) -> Callable[[_Value, Draft], None]:
    return lambda value, draft: draft.set(**{key: 0 if value.take("^none") else value.number()})


_READERS: dict[str, Callable[[_Value, Draft], None]] = {
    "name": lambda value, draft: draft.set(name=value.take_all()),
    "source": lambda value, draft: draft.set(source=value.take_all()[:200]),
    "level": _level,
    "price": _price,
    "type": _type,
    "size": _type,
    "speed": _speed,
    "eac": _number("eac"),
    "kac": _number("kac"),
    "cover": _cover,
    "hp": _hp,
    "hardness": _number("hardness"),
    "collision": _collision,
    "attack": _attack,
    "modifiers": _modifiers,
    "systems": _systems,
    "passengers": _passengers,
    "complement": _number("complement"),
}
