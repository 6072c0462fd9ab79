"""Recognises an actor exported from Foundry's `sfrpg` system."""

import json
import re

from motorpool.engine.sheets import MAX_NAME, Imported
from motorpool.errors import InputError
from motorpool.rulesets.starfinder.importers.document import Node
from motorpool.rulesets.starfinder.importers.draft import Draft
from motorpool.rulesets.starfinder.importers.foundry_people import read_character, read_npc
from motorpool.rulesets.starfinder.importers.foundry_vehicle import read_vehicle

_READERS = {
    "vehicle": (read_vehicle, "attributes.kac"),
    "character": (read_character, "skills.pil"),
    "npc2": (read_npc, "attributes.kac"),
    "npc": (read_npc, "attributes.kac"),
}
"""By actor type, with a field that such an actor always has."""


def read_actor(text: str) -> Imported | None:
    draft = Draft()
    actor = Node(_parse(text), draft)
    kind = actor["type"].text
    if not kind or not isinstance(actor.system.value, dict):
        return None
    if kind not in _READERS:
        raise InputError(
            f"This Foundry file is of type '{kind[:40]}'. "
            "Only vehicles, characters and NPCs can be read."
        )
    read, expected = _READERS[kind]
    if actor.system[expected].value is None:
        raise InputError(f"This Foundry {kind} has no {expected}: it is not from the sfrpg system.")
    name = actor["name"].value
    draft.set(name=name.strip()[:MAX_NAME] if isinstance(name, str) else None)
    read(actor, draft)
    return draft.finish("vehicle" if kind == "vehicle" else "person")


def _parse(text: str) -> object:
    if text.lstrip().startswith("```"):  # Pasted from a chat or a note.
        text = text.strip().partition("\n")[2].removesuffix("```")
    if not re.match(r'\s*(\[\s*)?\{\s*"', text):
        return None
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError) as error:
        if not re.search(r'"(_id|system|data|items|img)"\s*:', text):
            return None
        if isinstance(error, json.JSONDecodeError):
            cause = f"line {error.lineno}, column {error.colno}: {error.msg}"
        else:
            cause = "it is nested too deeply, or a number is too long"
        raise InputError(f"This Foundry file is not valid JSON ({cause}).") from None
    if not isinstance(parsed, list):
        return parsed
    if len(parsed) > 1 and "type" in parsed[0]:
        raise InputError(f"This file holds {len(parsed)} actors. Export each to its own file.")
    return parsed[0]
