"""Phrases that stat blocks and Foundry's free-text fields have in common."""

import re
from typing import get_args

from motorpool.errors import InputError
from motorpool.rulesets.starfinder.importers.draft import Draft
from motorpool.rulesets.starfinder.sheets import Bay, Movement
from motorpool.rulesets.starfinder.units import to_feet

NUMBER = r"\d{1,9}(?:[.,]\d{1,3}){0,2}"
SIGNED = r"(?:[-+] ?)?\d{1,4}"
DICE = r"\d{1,3} ?d ?\d{1,3}(?: ?[-+] ?\d{1,4}(?![\dd]))?"
DISTANCE = rf"{NUMBER}(?:[ -]?(?:ft|feet|foot|met(?:er|re)s?|metri|miles?|km|m|squares?)\b)?"

_MOVEMENT: dict[Movement, str] = {
    "land": r"\bland|ground|terr",
    "air": r"\bair\b|\bfly|aere|\bvol[oa]",
    "water": r"water|\bsea\b|swim|acquatic|nuot",
    "hover": r"hover|fluttu",
    "climb": r"\bclim|scala",
    "burrow": r"b[uo]rrow|tunnel|scav",
}


def search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.IGNORECASE)


def first(pattern: str, text: str) -> str | None:
    """What the pattern's group caught. Of alternatives, each may have a group."""
    found = search(pattern, text)
    return None if found is None else found[found.lastindex or 0]


def whole(text: str | None) -> int | None:
    """`- 2` or `6,195` as a number."""
    return None if text is None else int(re.sub(r"[ ,.]", "", text))


def feet(text: str | None) -> int | None:
    """The first distance in `text`. A leading dash means that there is none."""
    if text is None or text.lstrip().startswith("-") or not (found := first(DISTANCE, text)):
        return None
    try:
        return to_feet(found)
    except ValueError as error:
        raise InputError(f"In the distance '{found}': {error}") from None


def overland(text: str) -> float | None:
    """Miles an hour, from the first overland speed in `text`."""
    found = search(r"(?<![\d.,])(\d{1,3}(?:,\d{3})|\d{1,6}(?:[.,]\d\d?)?) ?(mph|km/h|kph)", text)
    if not found:
        return None
    speed = float(re.sub(r",(?=\d{3})", "", found[1]).replace(",", "."))
    return speed if found[2].lower() == "mph" else round(speed / 1.6, 1)


def split_list(text: str, separators: str = ",;") -> list[str]:
    """The entries of a list, leaving alone what is in brackets and numbers such as 1,000."""
    entries, depth, start = [], 0, 0
    for mark in re.finditer(r"[][();]|,(?!\d)|(?<!\d),", text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth and mark[0] in separators:
            entries.append(text[start : mark.start()])
            start = mark.end()
    return [entry.strip() for entry in (*entries, text[start:]) if entry.strip()]


def bracketed(text: str) -> str:
    """What stands between the first opening bracket and the last closing one."""
    return re.sub(r"\)[^()]*$", "", text.partition("(")[2])


def read_movement(text: str, draft: Draft) -> None:
    for movement, words in _MOVEMENT.items():
        if search(words, text):
            draft.add("movement", movement)
    if search(r"b[uo]rrow\w* through (solid )?(stone|rock)", text):
        draft.set(burrows_rock=True)


def burrows(mode: str) -> bool:
    return search(_MOVEMENT["burrow"], mode) is not None


def read_senses(text: str, draft: Draft) -> None:
    for sense in split_list(text):
        name = re.sub(rf"(?<![\w.,]){DISTANCE}\.?", "", sense, flags=re.IGNORECASE).strip()
        if name:
            reach = feet(first(DISTANCE, sense))
            draft.add("senses", {"name": name[:80], "range_ft": reach})


def read_system(text: str, draft: Draft) -> None:
    """One entry of a Systems line. What no rule reads is kept by name."""
    bonus = whole(first(SIGNED, text))
    if search(r"^(auto-?pilot|pilota automatico)", text):
        if bonus is None:
            draft.warn("Its autopilot has no Piloting bonus, so +0 is used. Set `autopilot`.")
        draft.set(autopilot=bonus or 0)
        if search("war machine", text):
            draft.set(war_machine=True)
    elif search(r"^(auto[- ]?control|controllo automatico)", text):
        draft.set(autocontrol=True)
    elif search(r"^(war machine|macchina da guerra)", text):
        draft.set(war_machine=True)
    elif search(r"^(stealth|mimetizzazione)", text) and bonus is not None:
        draft.set(stealth=bonus)
    elif search(r"^(enhanced sens|sensori)", text) and bracketed(text):
        read_senses(bracketed(text), draft)
    elif search(r"^(\d+ )?(expansion bay|compart[oi] adattabil)", text):
        _read_bays(text, draft)
    elif search(r"^(extra-?dimensional (storage|space)|\w+ extradimensional[ei])", text):
        draft.set(extradimensional_storage=True)
    else:
        draft.add("other_systems", text)


def _read_bays(text: str, draft: Draft) -> None:
    bays: list[str] = []
    stated = whole(first(r"^\d{1,2}", text)) or 1
    for entry in split_list(bracketed(text)):
        count = whole(first(r"\d{1,2}", entry)) or 1
        kind = next((bay for bay in get_args(Bay) if bay in entry.lower()), None)
        if entry.isdecimal():
            stated = count
            continue
        if kind is None:
            draft.warn(f"The expansion bay '{entry[:80]}' is treated as cargo space.")
        elif kind == "passenger seating":
            draft.warn("Seating bays add to `passengers`. Lower it if it already counts them.")
        bays += [kind or "cargo"] * count
    bays += ["cargo"] * (stated - len(bays))
    draft.set(expansion_bays=draft.fields.get("expansion_bays", []) + bays)
