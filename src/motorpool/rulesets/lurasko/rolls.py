"""How the vehicle rules ask for a test. What a test is lies in `standins`."""

from collections.abc import Callable

from motorpool.engine.referee import Mod, Mods, Referee, T
from motorpool.engine.sheets import GM
from motorpool.rulesets.lurasko.state import Game, degrees

STAND_IN = " LA-C01 LA-C02 LA-C03"
"""Cited by every test."""


def hindered(game: Game, who: str, mods: Mods) -> Mods:
    """`mods` with the roller's injuries (LA-C21). Hindrance is negative, Easing positive."""
    person = game.state.people.get(who)
    if person is None or not person.damage:
        return mods
    injured = degrees(game, who) // game.scene.settings.degrees_per_hindrance
    return [*mods, (-injured, "injuries", "LA-C21")]


def as_crew(game: Game, name: str, who: str) -> list[Mod]:
    """What hinders someone who works a vehicle."""
    vehicle, mods = game.state.vehicles[name], list[Mod]()
    if vehicle.control and who == vehicle.pilot:
        hindrance = vehicle.control * game.scene.settings.failure_hindrance
        mods.append((-hindrance, "Control Failure", "LA-C17"))
    if clutter := game.scene.vehicle[name].clutter // 2:
        mods.append((-clutter, "clutter", "LA-95"))
    return mods


def passes(
    game: Game, ref: Referee, who: str, die: int, on: int, why: str, rule: str, mods: Mods = ()
) -> bool:
    dice = game.scene.settings.dice(die, on)
    return ref.read(dice, who, why, rule + STAND_IN, hindered(game, who, mods), _succeeds)


def graded(
    game: Game,
    ref: Referee,
    who: str,
    roll: tuple[int, int],
    why: str,
    rule: str,
    mods: Mods,
    grade: Callable[[int], T],
) -> T:
    """What `grade` makes of the margin of `roll`, a die and its target number."""
    dice, mods = game.scene.settings.dice(*roll), hindered(game, who, mods)
    return ref.read(dice, who, why, rule + STAND_IN, mods, lambda margin, _: grade(margin))


def on_dex(
    game: Game, ref: Referee, who: str, die: int, why: str, rule: str, mods: Mods = ()
) -> bool:
    return passes(game, ref, who, die, game.scene.person[who].dex, why, rule, mods)


def by_the_book(game: Game, ref: Referee, what: str, rule: str, ours: int, most: int) -> int:
    """How much a roll achieved: our figure, or the GM's at a table that owns the core book."""
    if not game.scene.settings.own_book:
        return ours
    return ref.ask_number(GM, what, rule, ours, 0, max(ours, most))


def _succeeds(margin: int, _natural: int) -> bool:
    return margin >= 0
