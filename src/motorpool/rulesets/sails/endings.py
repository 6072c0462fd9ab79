"""Capture, defeat and the end of a chase."""

from motorpool.engine.referee import Referee
from motorpool.engine.ruleset import Ending
from motorpool.rulesets.sails.distance import between
from motorpool.rulesets.sails.parts import BEYOND, CLOSE
from motorpool.rulesets.sails.state import Game, side_of


def review(game: Game, ref: Referee) -> None:
    """Called whenever someone falls, recovers, changes vehicle or gains ground in a chase."""
    for name, vehicle in game.state.vehicles.items():
        sides = [game.scene.person[one].side for one in vehicle.occupants if fights(game, one)]
        if sides and side_of(game, name) not in sides:  # SS-C23
            owner = game.scene.vehicle[name].side
            vehicle.captor = "" if owner in sides else sides[0]
            ref.tell("SS-C23", "{0} is captured by {1}.", name, side_of(game, name))
    game.state.ending = ending(game)


def fights(game: Game, name: str) -> bool:
    return game.state.people[name].lp > 0 and not game.scene.person[name].background


def lost(game: Game, name: str) -> bool:
    """Whether a vehicle is disabled or captured."""
    vehicle = game.state.vehicles[name]
    return not vehicle.lp or bool(vehicle.captor)


def escaped(game: Game, name: str) -> bool:
    """SS-40: whether a quarry is beyond Far from every pursuer."""
    pursuers = game.scene.pursuers
    gone = all(between(game, one, name) == BEYOND for one in pursuers)
    return bool(pursuers) and gone and name in game.scene.quarries


def ending(game: Game) -> Ending | None:
    scene = game.scene
    end = _end_of_chase(game) if scene.pursuers and scene.quarries else None
    if not end and game.state.contested and scene.mode != "downtime":
        standing = _standing(game)
        if not standing:
            return Ending("draw", "No side is left in the fight.", "SS-C17")
        if len(standing) == 1:
            (side,) = standing
            return Ending(f"{side} wins", "No other side is left in the fight.", "SS-C17", side)
    if not end and not any(fights(game, name) for name in game.state.people):
        return Ending("stalemate", "Nobody is left to act.", "SS-C17")
    return end


def _end_of_chase(game: Game) -> Ending | None:
    scene = game.scene
    if scene.goal == "catch":
        for pursuer in scene.pursuers:
            for quarry in scene.quarries:
                if between(game, pursuer, quarry) == CLOSE:
                    side = scene.vehicle[pursuer].side
                    return Ending("caught", f"{pursuer} has caught {quarry}.", "SS-39", side)
    left = [quarry for quarry in scene.quarries if not escaped(game, quarry)]
    if not left:
        side = side_of(game, scene.quarries[0])
        return Ending("escaped", "The quarry is beyond Far range.", "SS-40", side)
    if not scene.goal and len(left) < len(scene.quarries) and all(lost(game, n) for n in left):
        return Ending("some escaped", "Each quarry is away, disabled or captured.", "SS-40")
    return None


def _standing(game: Game) -> set[str]:
    """SS-C17: the sides that have not lost."""
    scene = game.scene
    afloat = {one.side for one in scene.vehicles if not lost(game, one.name)}
    afoot = {one.side for one in scene.people if fights(game, one.name)}
    if scene.settings.end_on_disabled:
        return afloat | (afoot - {one.side for one in scene.vehicles})
    return afoot | (afloat - {one.side for one in scene.people})
