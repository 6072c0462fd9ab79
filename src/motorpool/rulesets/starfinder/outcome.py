"""How a scene ends. It is judged when something decisive happens, and kept in the state."""

from motorpool.engine.referee import Referee
from motorpool.engine.ruleset import Ending
from motorpool.rulesets.starfinder.pieces import able, side_of
from motorpool.rulesets.starfinder.state import Game

STALEMATE = Ending("stalemate", "Nobody is left to act.")
_SMALL_XP = {0: 0, 1 / 8: 50, 1 / 6: 65, 1 / 4: 100, 1 / 3: 135, 1 / 2: 200}


def xp(cr: float) -> int:
    """SF-R24: 400 at CR 1 and 600 at CR 2, doubling with every two steps."""
    return _SMALL_XP[cr] if cr < 1 else (400 if cr % 2 else 600) << (int(cr) - 1) // 2


def review(game: Game, ref: Referee) -> None:
    state, scene = game.state, game.scene
    before = state.result
    result = state.result = _fight(game) if state.phase == "grid" else _chase(game)
    if result and not before and state.phase != "grid" and result.winner == scene.players:
        foes = [one.cr for one in scene.people if one.side != result.winner and one.cr]
        if award := sum(map(xp, (*foes, *(met.hazard.cr for met in state.met)))):
            ref.tell("SF-H26 SF-R24", "The chase is worth {0} XP.", award)


def _fight(game: Game) -> Ending | None:
    """SF-R27: a side fights on with someone able and, if it came with vehicles, a working one
    or a weapon."""
    scene, state = game.scene, game.state
    if len(scene.sides) < 2:
        return None
    crewed = {one.side for one in scene.people}
    mounted = {one.side for one in scene.vehicles}
    working = [name for name in state.vehicles if able(game, name)]
    riding = {side_of(game, name) for name in working}
    left = {
        side_of(game, name)
        for name in working
        if state.vehicles[name].autopilot_on or side_of(game, name) not in crewed
    }
    for one in scene.people:
        armed = scene.goal != "wreck" and (one.weapons or not scene.settings.stranded_side_loses)
        if (armed or one.side in riding or one.side not in mounted) and able(game, one.name):
            left.add(one.side)
    if len(left) > 1:
        return None
    for name, vehicle in state.vehicles.items():
        if vehicle.gone == "escaped" and side_of(game, name) not in left:
            return Ending("escaped", "They got clean away.", "SF-60", side_of(game, name))
    stranded = any(one.side not in left and able(game, one.name) for one in scene.people)
    rule = "SF-R27" if stranded else "SF-C15"
    return _wins(left.pop(), rule) if left else Ending("draw", "No side is left.", rule)


def _wins(side: str, rule: str) -> Ending:
    return Ending(f"{side} wins", "No other side can go on.", rule, side)


def _chase(game: Game) -> Ending | None:
    """SF-H16. A vehicle is lost when it is wrecked, or has nobody able to run it."""
    state, catch = game.state, game.scene.goal == "catch"
    manned = _manned(game)
    fleeing = chasing = away = hunter = ""
    lost = outrun = False
    for name, vehicle in state.vehicles.items():
        runs = vehicle.hp > 0 and (name in manned or vehicle.autopilot_on)
        if not vehicle.quarry:
            hunter = hunter or name
            chasing = chasing or (name if runs and vehicle.gone == "no" else "")
            outrun = outrun or (runs and vehicle.gone != "no")
        elif not runs:
            lost = True
        elif vehicle.gone == "no":
            fleeing = fleeing or name
        else:
            away = away or name
    if not (fleeing and chasing):
        if (away and not lost) or (fleeing and not lost and (catch or outrun)):
            return Ending(
                "escaped", "The quarry is away.", "SF-H16", side_of(game, away or fleeing)
            )
        if not (catch and hunter):
            winner = fleeing or chasing or away
            if not winner:
                return Ending("draw", "Nobody is left in the chase.", "SF-H16")
            return _wins(side_of(game, winner), "SF-H16")
    elif not (catch and (state.contact or lost)):
        return None
    return Ending("caught", "The quarry is run down.", "SF-H16", side_of(game, chasing or hunter))


def can_be_run(game: Game, name: str) -> bool:
    """SF-R27: whether anyone or anything aboard a vehicle could run it."""
    return game.state.vehicles[name].autopilot_on or name in _manned(game)


def _manned(game: Game) -> set[str]:
    return {one.aboard for one in game.state.people.values() if one.hp}
