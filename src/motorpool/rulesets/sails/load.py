"""Encumbrance."""

from motorpool.rulesets.sails.parts import WEIGHTS
from motorpool.rulesets.sails.state import Game, score

BURDENS = ("", "Burdened", "Overloaded", "Immobilized")
SWIFTNESS_LOST = (
    (0, "", ""),
    (-2, "Burdened", "SS-32"),
    (-4, "Overloaded", "SS-33"),
    (-4, "Immobilized", "SS-R06"),
)


def limit(might: int, endurance: int) -> int:
    """SS-28."""
    return might + endurance


def limit_of(game: Game, name: str) -> int:
    return limit(score(game, name, "might"), score(game, name, "endurance"))


def carried(game: Game, name: str) -> int:
    """SS-29 to SS-31: cargo and people. Weapons, armor and background crew weigh nothing."""
    vehicle = game.state.vehicles[name]
    people = sum(not game.scene.person[one].background for one in vehicle.occupants)
    return vehicle.cargo + people * WEIGHTS["standard"]


def weigh(game: Game, name: str) -> None:
    """SS-32 to SS-34. Called whenever a vehicle's load or limit changes."""
    load, most = carried(game, name), limit_of(game, name)
    game.state.vehicles[name].burden = sum(load > most * times for times in (1, 2, 3))
