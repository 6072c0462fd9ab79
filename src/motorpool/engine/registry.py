"""Finds games by entry point, and loads each only when it is wanted."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import cast

from motorpool.engine.ruleset import AnyRuleset
from motorpool.errors import InputError, suggest
from motorpool.text import fold


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="motorpool.rulesets")}


def ruleset_ids() -> list[str]:
    return sorted(_installed())


def ruleset(name: str) -> AnyRuleset:
    for known, point in _installed().items():
        if fold(known) == fold(name):
            try:
                return cast(AnyRuleset, point.load())
            except Exception as error:
                fault = f"{type(error).__name__}: {error}"
                raise InputError(
                    f"The game '{known}' ({point.value}) cannot load. {fault}"
                ) from error
    raise InputError(f"There is no game called '{name}'.{suggest(name, ruleset_ids())}")


def rulesets() -> Iterator[AnyRuleset]:
    return map(ruleset, ruleset_ids())
