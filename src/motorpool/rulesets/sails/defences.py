"""An attack from start to finish: the choice of defence, both rolls, and what lands."""

from typing import cast

from motorpool.engine.answers import meant
from motorpool.engine.referee import Referee
from motorpool.errors import AnswerError, InputError
from motorpool.rulesets.sails import distance, load
from motorpool.rulesets.sails.damage import hurt, impose
from motorpool.rulesets.sails.parts import CLOSE, Tribulation
from motorpool.rulesets.sails.rolls import ENDURE, pool, roll
from motorpool.rulesets.sails.settings import Trait
from motorpool.rulesets.sails.state import (
    BURDENED,
    OVERLOADED,
    Body,
    Game,
    VehicleState,
    body,
    stuck,
    suffering,
)

_CHOICES = (
    (("endure",), ("endure", "counter")),
    (("endure", "dodge"), ("endure", "dodge", "counter")),
)
_CANNOT = "{0} is {2}, and cannot {1}."


def charmed_by(one: Body, name: str) -> bool:
    """SS-C20."""
    charm = suffering(one, "charmed")
    return bool(charm and charm.source == name)


def hindrance(game: Game, one: Body) -> tuple[str, str, str] | None:
    """The defences that its load or its state rules out, the cause, and the rule."""
    if isinstance(one, VehicleState) and one.burden >= BURDENED:
        _, burden, rule = load.SWIFTNESS_LOST[one.burden]
        lost = "Dodge or Counter" if one.burden >= OVERLOADED else "Dodge"
        return lost, f"{burden} by its load", rule
    cause = stuck(game, one)
    return ("Dodge", cause, "SS-R13") if cause else None


def counter_traits(game: Game, target: str, one: Body, attacker: str) -> list[Trait]:
    """SS-C14, SS-33: what a Counter could roll: Might at Close, or a weapon in reach."""
    if isinstance(one, VehicleState) and (one.burden >= OVERLOADED or attacker in one.occupants):
        return []
    if one.tribulations and (charmed_by(one, attacker) or suffering(one, "unconscious")):
        return []
    band = distance.between(game, target, attacker)
    traits: list[Trait] = ["might"] if band == CLOSE else []
    for weapon in game.scene.piece[target].weapons:
        if distance.reaches(game, weapon, band) and weapon.trait not in traits:
            traits.append(weapon.trait)
    return traits


def strike(
    game: Game,
    ref: Referee,
    attacker: str,
    target: str,
    trait: Trait,
    why: str,
    rule: str,
    tribulation: str = "",
) -> bool:
    """Whether the attack lands. A defence that is typed but ruled out is told why."""
    try:
        return _strike(game, ref, attacker, target, trait, why, rule, tribulation)
    except AnswerError as error:
        lost, cause, cited = hindrance(game, body(game, target)) or ("", "", "")
        if meant(error.typed, lost.split(" or ")):
            raise InputError(f"{_CANNOT.format(target, lost, cause)} ({cited})") from None
        raise


def _strike(
    game: Game,
    ref: Referee,
    attacker: str,
    target: str,
    trait: Trait,
    why: str,
    rule: str,
    tribulation: str,
) -> bool:
    """Scale makes no difference to it (SS-R18)."""
    settings, state = game.scene.settings, game.state
    one = state.vehicles.get(target) or state.people[target]
    limit, defence = settings.defences_per_round, ""
    if one.lp and (limit == "unlimited" or one.defences < limit):  # SS-C11, SS-R13
        if hindered := hindrance(game, one):
            lost, cause, cited = hindered
            ref.tell(cited, _CANNOT, target, lost, cause)
        counters = counter_traits(game, target, one, attacker)
        choices = _CHOICES[not hindered][bool(counters)]
        defence = ref.declare(target, "defence", "SS-C11", choices, "endure")
        if defence == "counter":
            counter_with = _counter_trait(game, ref, target, counters)

    damage = successes = roll(game, ref, attacker, trait, why, rule)
    if not successes:
        ref.tell("SS-C02", "{0} misses.", attacker)
        return False
    if defence and limit != "unlimited":
        one.defences += 1

    if defence == "endure":
        stopped = roll(game, ref, target, "endurance", ENDURE, "SS-C12", successes)
        damage, rule = successes - stopped * settings.endure_per_success, "SS-14 SS-C12"
        if damage <= 0:
            ref.tell("SS-C12", "{0} Endures it unharmed.", target)
            return False
    elif defence == "dodge":
        needed = successes + (not settings.dodge_ties)
        if roll(game, ref, target, "swiftness", "Dodge", "SS-C13", needed) >= needed:
            ref.tell("SS-C13", "{0} Dodges it.", target)
            return False
        rule = "SS-14 SS-C13"
    elif defence == "counter":
        if _counter(game, ref, target, attacker, counter_with, successes):
            return False
        rule = "SS-14 SS-C14"

    if tribulation:
        impose(game, ref, target, Tribulation(tribulation, attacker, successes), "SS-15 SS-C21")
    else:
        hurt(game, ref, target, one, damage, rule, successes)
    return True


def _counter_trait(game: Game, ref: Referee, target: str, traits: list[Trait]) -> Trait:
    if len(traits) == 1:
        return traits[0]
    best = max(traits, key=lambda each: pool(game, target, each).distribution.mean)
    return cast(Trait, ref.declare(target, "counter with", "SS-C14", traits, best))


def _counter(
    game: Game, ref: Referee, target: str, attacker: str, trait: Trait, to_match: int
) -> bool:
    """SS-C14: whether it turns the attack. What is left over strikes back, undefended."""
    successes = roll(game, ref, target, trait, "Counter", "SS-C14")
    if successes < to_match + (not game.scene.settings.counter_ties):
        return False
    ref.tell("SS-C14", "{0} Counters it.", target)
    if successes > to_match:
        if distance.sheltered(game, attacker, target):
            shelter = distance.party(game, attacker)
            ref.tell("SS-R18", "{0} is inside {1}, which takes the blow.", attacker, shelter)
            attacker = shelter
        hurt(game, ref, attacker, body(game, attacker), successes - to_match, "SS-C14", successes)
    return True
