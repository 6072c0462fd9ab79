"""How a scene ends. The chapter does not say, so all of this is INF-R19."""

from collections.abc import Iterable
from math import dist

from motorpool.engine.ruleset import Ending
from motorpool.rulesets.infinite import plane
from motorpool.rulesets.infinite.acting import unpowered
from motorpool.rulesets.infinite.state import Game, driver, exiled

RULE = "INF-R19"


def note_contact(game: Game, name: str, met: Iterable[str]) -> None:
    """After a move, see whether a pursuer has reached a quarry."""
    scene = game.scene
    if scene.goal == "catch" and name in scene.vehicle and scene.vehicle[name].role != "none":
        near = scene.settings.catch_distance + plane.SLACK
        for other in scene.roles["quarry" if scene.vehicle[name].role == "pursuer" else "pursuer"]:
            if racing(game, other) and (other in met or plane.gap(game, name, other) <= near):
                pair = game.state.vehicles[name], game.state.vehicles[other]
                game.state.caught |= not any(exiled(game, one) for one in pair)


def racing(game: Game, name: str) -> bool:
    vehicle = game.state.vehicles[name]
    if vehicle.out or (vehicle.rolled_over and game.scene.vehicle[name].type != "robot"):
        return False
    if not vehicle.speed and name in game.scene.machines and unpowered(game, name):
        return False
    return driver(game, name) != ""


def _chase(game: Game, pursuers: tuple[str, ...], quarries: tuple[str, ...]) -> Ending | None:
    scene, vehicles = game.scene, game.state.vehicles
    hunters, hunted = scene.side[pursuers[0]], scene.side[quarries[0]]
    if game.state.caught:
        return Ending("caught", "A pursuer has reached the quarry.", RULE, hunters)
    free = [vehicles[name].at for name in quarries if racing(game, name)]
    if not free and not any(racing(game, name) for name in pursuers):
        return Ending("all stopped", "Neither quarry nor pursuer can go on.", RULE)
    if not free or (scene.goal == "catch" and len(free) < len(quarries)):
        return Ending("caught", "The quarry can run no farther.", RULE, hunters)
    far = scene.settings.escape_distance - plane.SLACK
    for name in pursuers:
        for at in free if racing(game, name) else ():
            if dist(at, vehicles[name].at) < far:
                return None
    return Ending("escaped", "No pursuer is left on the quarry's trail.", RULE, hunted)


def ending(game: Game) -> Ending | None:
    scene, state = game.scene, game.state
    if scene.roles["pursuer"] and scene.roles["quarry"]:
        return _chase(game, scene.roles["pursuer"], scene.roles["quarry"])
    if not state.contested and scene.piece:
        return None
    standing = ""
    for side, names in scene.mainstays.items():
        for name in names:
            if not (state.people.get(name) or state.vehicles[name]).out:
                if standing:
                    return None
                standing = side
                break
    if any(state.vehicles[name].fuse for name in scene.machines) and scene.goal != "wreck":
        return None  # A blast may yet change who is standing.
    if not standing:
        return Ending("all down", "Nobody is left standing.", RULE)
    return Ending(f"{standing} wins", "Only one side is still in the fight.", RULE, standing)


def edge(game: Game, side: str) -> float:
    scene, vehicles = game.scene, game.state.vehicles
    pursuers, quarries = scene.roles["pursuer"], scene.roles["quarry"]
    mobile = sum(racing(game, name) * (1 if scene.side[name] == side else -1) for name in vehicles)
    score = mobile / (2 * max(1, len(vehicles)))
    if pursuers and quarries:
        apart = min(dist(vehicles[quarries[0]].at, vehicles[name].at) for name in pursuers)
        apart += vehicles[quarries[0]].speed - max(vehicles[name].speed for name in pursuers)
        lead = min(1.0, apart / scene.settings.escape_distance) - 0.5
        score += lead if scene.side[quarries[0]] == side else -lead
    return score
