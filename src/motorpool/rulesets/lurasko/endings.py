"""When a scene is over (LA-R32)."""

from motorpool.engine.ruleset import Ending
from motorpool.rulesets.lurasko import speed
from motorpool.rulesets.lurasko.damage import past_armor
from motorpool.rulesets.lurasko.state import Game, allied, inside, is_out

STALEMATE = Ending("stalemate", "Nobody left can harm an enemy.", "LA-R32")


def fights(game: Game, name: str) -> bool:
    """Whether a piece still counts for its side. Those who sit in a wreck do not."""
    person = game.state.people.get(name)
    if person and person.aboard and game.state.vehicles[person.aboard].wreck and inside(person):
        return False
    return not is_out(game, name)


def ending(game: Game) -> Ending | None:
    state, left = game.state, []
    for side, members in game.scene.members.items():
        for name in members:
            if fights(game, name):
                left.append(side)
                break
    if len(left) > 1 or (left and not state.contested):
        stuck = state.contested and state.harmless_rounds >= game.scene.settings.stalemate_rounds
        return STALEMATE if stuck or not state.turns.now else None
    for name, vehicle in state.vehicles.items():
        if vehicle.gone == "escaped" and (side := game.scene.vehicle[name].side) not in left:
            return Ending("escaped", f"{name} got away.", "LA-R32", side)
    if not left:
        return Ending("all out", "No side is left in the fight.", "LA-R32")
    return Ending(f"{left[0]} wins", "No other side is left in the fight.", "LA-R32", left[0])


def is_exposed(game: Game, name: str) -> bool:
    """Whether a piece is in the fight and out in the open: a manned vehicle, or not inside one."""
    if vehicle := game.state.vehicles.get(name):
        if vehicle.wreck or vehicle.gone:
            return False
        for one in vehicle.company:
            if not is_out(game, one):
                return True
        return name in game.scene.members[game.scene.vehicle[name].side]
    return not inside(game.state.people[name]) and not is_out(game, name)


def harm_is_possible(game: Game) -> bool:
    """Whether anything could still change the outcome. It errs toward yes."""
    if game.scene.settings.own_book:
        return True
    for name, sheet in game.scene.piece.items():
        if not is_exposed(game, name):
            continue
        vehicle = game.state.vehicles.get(name)
        if vehicle is None:
            return True  # Anyone on foot might force a hatch.
        hits = [weapon.hit for weapon in sheet.weapons]
        if vehicle.weaponry >= game.scene.settings.failure_cap:
            hits = []
        if not speed.immobilized(game, vehicle) and not vehicle.overturned:
            if game.scene.vehicle[name].destination is not None:
                return True
            if not speed.lowest_class(game, name):
                if not game.scene.settings.armor_stops_rams:
                    return True
                ram = speed.ram_force(game, name)
                hits.append((ram, ram))
        elif vehicle.height != "none":
            return True
        for foe in game.scene.enemies[sheet.side]:
            if is_exposed(game, foe) and past_armor(game, hits, game.scene.piece[foe].armor, True):
                return True
    return any(_is_boarder(game, name) for name in game.state.people)


def _is_boarder(game: Game, name: str) -> bool:
    """Someone armed who is in an enemy's vehicle, where its armor is no help (LA-87)."""
    aboard = game.state.people[name].aboard
    hostile = bool(aboard) and not allied(game, name, aboard)
    return hostile and fights(game, name) and bool(game.scene.person[name].weapons)
