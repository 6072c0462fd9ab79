"""How Tribulations end."""

from typing import cast

from msgspec.structs import replace

from motorpool.engine.referee import Referee
from motorpool.rulesets.sails.parts import Tribulation
from motorpool.rulesets.sails.rolls import opposed, pool, roll
from motorpool.rulesets.sails.settings import Trait
from motorpool.rulesets.sails.state import Body, Game, body

LASTING = ("tired", "unconscious")


def shake_off(game: Game, ref: Referee, name: str) -> None:
    """SS-C19, SS-R19: one free roll against each, as a turn starts."""
    one = body(game, name)
    for each in list(one.tribulations):
        if one.lp and _ends(game, ref, name, each):
            one.tribulations.remove(each)
            ref.tell("SS-C19 SS-R19", "{0} is no longer {1}.", name, each.name.title())


def _ends(game: Game, ref: Referee, name: str, each: Tribulation) -> bool:
    """SS-C20."""
    why = f"recovery from {each.name.title()}"
    if each.name == "grappled" and each.source:
        stronger = pool(game, name, "might").count >= pool(game, name, "swiftness").count
        best = "might" if stronger else "swiftness"
        trait = cast(Trait, ref.ask(name, "break free", "SS-C20", ("might", "swiftness"), best))
        return opposed(game, ref, (name, trait), (each.source, trait), "grapple", "SS-C20")
    if each.name == "charmed" and name in game.state.people:
        return roll(game, ref, name, "awareness", why, "SS-C20", 1) > 0
    to_beat = each.strength if each.name in ("frozen", "impaired") else 0
    return roll(game, ref, name, "endurance", why, "SS-C19", to_beat + 1) > to_beat


def wear_off(ref: Referee, name: str, one: Body) -> None:
    """SS-C19: count off the Round that has ended."""
    left = []
    for each in one.tribulations:
        if each.name in LASTING:
            left.append(each)
        elif each.rounds > 1:
            left.append(replace(each, rounds=each.rounds - 1))
        else:
            ref.tell("SS-C19", "{0} is no longer {1}: it has worn off.", name, each.name.title())
    one.tribulations = left
