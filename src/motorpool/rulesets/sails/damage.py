"""Losing Life Points, and being given a Tribulation instead."""

from motorpool.engine.referee import Referee
from motorpool.rulesets.sails.endings import review
from motorpool.rulesets.sails.parts import Tribulation
from motorpool.rulesets.sails.state import Body, Game, VehicleState, body, suffering

HEAVY_BLOW = 4  # SS-24


def hurt(
    game: Game, ref: Referee, name: str, one: Body, damage: int, rule: str, successes: int = 0
) -> None:
    """Deal damage to `name`, whose state is `one`, from a roll of so many successes."""
    fell = _lose(game, ref, name, one, damage, rule)
    if successes >= HEAVY_BLOW and damage // 2 and isinstance(one, VehicleState):
        for occupant in one.occupants:
            person = game.state.people[occupant]
            fell |= _lose(game, ref, occupant, person, damage // 2, "SS-24 SS-R10")
    if fell:
        review(game, ref)


def _lose(game: Game, ref: Referee, name: str, one: Body, damage: int, rule: str) -> bool:
    """Whether this took the last of their LP."""
    had = one.lp
    one.lp = max(0, had - damage)
    ref.tell(rule, "{0} takes {1} damage[[0: and has {2} LP left]].", name, damage, one.lp)
    if one.lp or not had:
        return False
    if isinstance(one, VehicleState):
        ref.tell("SS-23", "{0} is disabled.", name)
    else:
        ref.tell("SS-C17", "{0} is {1}.", name, game.scene.settings.zero_lp)
    return True


def impose(game: Game, ref: Referee, name: str, tribulation: Tribulation, rule: str) -> None:
    """SS-C19: different Tribulations stack, and copies do not."""
    one = body(game, name)
    if suffering(one, tribulation.name):
        ref.tell("SS-C19", "{0} is already {1}.", name, tribulation.name.title())
    else:
        one.tribulations.append(tribulation)
        ref.tell(rule, "{0} is {1}.", name, tribulation.name.title())
