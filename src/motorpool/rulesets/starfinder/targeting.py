"""Whom tactics go for, and with what."""

from motorpool.rulesets.starfinder import pieces, shooting
from motorpool.rulesets.starfinder.geometry import apart
from motorpool.rulesets.starfinder.pieces import box, distance, helm, ride
from motorpool.rulesets.starfinder.state import Game


def quarry_of(game: Game, name: str) -> str:
    """The nearest foe on foot or crewed vehicle. One that is hidden counts only if it is alone."""
    state, scene = game.state, game.scene
    side, own, on_grid = pieces.side_of(game, name), ride(game, name), state.phase == "grid"
    here, mine = box(game, name), state.vehicles.get(own)
    best, nearest, sides = "", 1 << 60, scene.side
    for other, person in state.people.items():
        if person.hp and sides[other] != side and not person.gone:
            foe, gap = person.aboard or other, 0
            if vehicle := state.vehicles.get(foe):
                if vehicle.gone != "no" or (not on_grid and not vehicle.hp):
                    continue
                if vehicle.hiding is not None and pieces.hiding_from(game, foe, side):
                    continue
                if foe == own:
                    return other
                if not vehicle.hp or sides[vehicle.pilot or foe] == side:
                    foe, gap = other, 20 * (not scene.person[other].weapons)
            if on_grid:
                size = scene.across[person.aboard or other]
                gap += apart(here, (*(vehicle or person).at, size, size))
            elif vehicle and mine:
                gap += abs(vehicle.zone - mine.zone) * 2 + (
                    vehicle.engagement != (mine.engagement or -1)
                )
            else:
                continue
            gap += scene.piece[foe].hidden << 30
            if gap < nearest:
                best, nearest = foe, gap
    if best:
        return best
    empty = (n for n in state.vehicles if pieces.side_of(game, n) != side and pieces.able(game, n))
    return next((n for n in empty if not pieces.hiding_from(game, n, side)), "")


def best_shot(game: Game, actor: str, foe: str) -> tuple[str, str] | None:
    """A target and a weapon: a vehicle's pilot if they are exposed or it would mostly shrug
    the hit off, and otherwise the foe itself."""
    if actor not in game.state.people or not shooting.arms(game, actor):
        return None
    vehicle, weapon = game.state.vehicles.get(foe), shooting.best_weapon(game, actor, foe, True)
    if vehicle and vehicle.pilot:
        sheet = game.scene.vehicle[foe]
        dents = weapon and shooting.punch(weapon) + weapon.ignores_hardness > sheet.stats.hardness
        worth_it = sheet.cover in ("none", "partial") or not dents
        if worth_it and (sniping := shooting.best_weapon(game, actor, vehicle.pilot)):
            return vehicle.pilot, sniping.name
    return (foe, weapon.name) if weapon else None


def worth_two(game: Game, actor: str, target: str, wanted: str) -> bool:
    """Whether two attacks at -4 are likely to beat one."""
    weapon = shooting.find_weapon(game, actor, wanted)
    assert weapon
    own = ride(game, actor)
    steady = not own or not pieces.attack_penalty(game, own)[0]
    return steady and distance(game, actor, target) <= weapon.increment_ft


def only_ramming_hurts(game: Game, own: str, foe: str) -> bool:
    """Whether no weapon aboard could harm the foe, though a collision could."""
    scene = game.scene
    for name, person in game.state.people.items():
        if person.aboard == own and person.hp:
            at_helm = helm(game, own) == name
            for weapon in shooting.arms(game, name):
                manned = weapon.tied_to_controls or not (
                    at_helm and shooting.mounted(game, name, weapon)
                )
                if manned and shooting.can_harm(game, name, weapon, foe):
                    return False
    dice, sides, _, bonus = scene.vehicle[own].collision
    hardness = scene.vehicle[foe].stats.hardness if foe in scene.vehicle else 0
    return dice * sides + bonus > hardness
