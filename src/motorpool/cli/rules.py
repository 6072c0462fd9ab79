"""`motorpool rules`."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from motorpool.cli.output import Json, print_json, say, wrap
from motorpool.engine import registry
from motorpool.engine.convert import Field, fields_of
from motorpool.engine.ruleset import AnyRuleset, Rule
from motorpool.errors import InputError, suggest
from motorpool.text import fold

_SOURCES = {
    "published": "published",
    "inferred": "inferred from the published rules",
    "house": "HOUSE RULE: our default, not published",
}


class Found(NamedTuple):
    game: AnyRuleset
    rule: Rule

    @property
    def settings(self) -> list[Field]:
        """The settings that change this rule."""
        holder = fields_of(self.game.scene_type).get("settings")
        fields = fields_of(type(holder.default)).values() if holder else ()
        return [field for field in fields if self.rule.id in field.hints.rule.split()]


def rules(*query: str, json: Json = False) -> None:
    """Look up rules. House rules are marked, with the settings that change them.

    Parameters
    ----------
    query
        A game, rule ids, or words to search for, as in: starfinder ram
    """
    ids = {fold(game) for game in registry.ruleset_ids()}
    words = " ".join(query).split()
    named = [registry.ruleset(word) for word in words[:1] if fold(word) in ids]
    found = search(named or list(registry.rulesets()), words[len(named) :])
    if json:
        print_json([_as_data(one) for one in found])
    else:
        say("\n\n".join("\n".join(describe(one)) for one in found))


def search(games: Sequence[AnyRuleset], words: Sequence[str]) -> list[Found]:
    """The rules with these ids or, failing that, those that hold every word."""
    every = [Found(game, rule) for game in games for rule in game.catalogue.values()]
    by_id = {_bare_id(one.rule.id): one for one in every}
    for ids in (words, ["".join(words)]):
        if words and all(_bare_id(word) in by_id for word in ids):
            return [by_id[_bare_id(word)] for word in ids]
    found = [one for one in every if _holds(_searched(one), words)]
    if not found:
        typed = " ".join(words)
        known = [*registry.ruleset_ids(), *(one.rule.title for one in every)]
        raise InputError(f"No rule has the id or the words '{typed}'.{suggest(typed, known)}")
    return sorted(found, key=lambda one: not _holds(one.rule.title, words))


def _bare_id(text: str) -> str:
    """`SF-05`, `sf5` and `sf 05` are one id."""
    return re.sub(r"(?<!\d)0+(?=\d)", "", re.sub(r"[_,;\[\]]", "", fold(text)))


def _searched(found: Found) -> str:
    rule = found.rule
    return " ".join(
        [rule.id, rule.title, rule.text, rule.source, *(s.name for s in found.settings)]
    )


def _holds(text: str, words: Sequence[str]) -> bool:
    """Each word begins one of the text's, so `ram` finds `ramming` and not `frame`."""
    folded = fold(text)
    return all(re.search(rf"(?<![a-z]){re.escape(fold(word))}", folded) for word in words)


def describe(found: Found, settings: Any = None) -> list[str]:
    """A rule for people to read. Given a scene's settings, it says what each is now."""
    rule = found.rule
    lines = [f"{rule.id}  {rule.title}  [{_SOURCES[rule.source]}]", *wrap(rule.text, 4)]
    for field in found.settings:
        values = setting_values(field)
        if settings and (now := getattr(settings, field.name)) != field.default:
            values += f"; now {_typed(now)}"
        lines += wrap(f"Setting {field.name} ({values}): {field.description}", 4, 6)
    return lines


def setting_values(field: Field) -> str:
    """Such as `out|dead; default out`."""
    choices = "|".join(map(str, getattr(field.type, "values", ())))
    default = "blank" if field.default is None else _typed(field.default)
    return f"{choices}; default {default}" if choices else f"default {default}"


def _typed(value: object) -> str:
    return value if isinstance(value, str) and value else msgspec.json.encode(value).decode()


def _as_data(found: Found) -> dict[str, Any]:
    settings = [
        {"name": field.name, "default": field.default, "description": field.description}
        for field in found.settings
    ]
    rule = msgspec.structs.asdict(found.rule)
    return {"id": found.rule.id, **rule, "ruleset": found.game.id, "settings": settings}
