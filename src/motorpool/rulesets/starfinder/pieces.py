"""What follows from a piece's sheet and its state together. Nothing here rolls or changes."""

from motorpool.engine.referee import Mod
from motorpool.rulesets.starfinder.geometry import Box, apart, squares
from motorpool.rulesets.starfinder.scene import Zone
from motorpool.rulesets.starfinder.state import LONG_AGO, Game, VehicleState
from motorpool.rulesets.starfinder.tables import Size
from motorpool.rulesets.starfinder.units import SQUARE_FT

BROKEN = -2
SAME_ZONE_FT, NEXT_ZONE_FT = 50, 200


def helm(game: Game, name: str) -> str:
    """Who controls a vehicle: its pilot, itself on autopilot (SF-48), or nobody (SF-46)."""
    vehicle = game.state.vehicles[name]
    return name if vehicle.autopilot_on else "" if vehicle.autocontrol_on else vehicle.pilot


def ride(game: Game, name: str) -> str:
    """The vehicle that a piece is, or is aboard."""
    person = game.state.people.get(name)
    return person.aboard if person else name


def side_of(game: Game, name: str) -> str:
    """A vehicle is on its pilot's side."""
    vehicle = game.state.vehicles.get(name)
    return game.scene.side[vehicle.pilot or name if vehicle else name]


def present(game: Game, name: str) -> bool:
    """Whether it is still in the scene, hurt or not. A chase leaves wrecks and walkers behind."""
    state = game.state
    if person := state.people.get(name):
        if person.gone or not person.aboard:
            return not person.gone and state.phase == "grid"
        name = person.aboard
    vehicle = state.vehicles[name]
    return vehicle.gone == "no" and (vehicle.hp > 0 or state.phase == "grid")


def able(game: Game, name: str) -> bool:
    state = game.state
    return (state.people.get(name) or state.vehicles[name]).hp > 0 and present(game, name)


def can_be_hurt(game: Game, name: str) -> bool:
    """Those who are down but alive still can."""
    person = game.state.people.get(name)
    return not person.dead and present(game, name) if person else able(game, name)


def occupants(game: Game, name: str) -> list[str]:
    return [one for one, person in game.state.people.items() if person.aboard == name]


def hands(game: Game, name: str) -> list[str]:
    """SF-C20: those who make up a vehicle's complement, the last listed of its able crew."""
    state, side = game.state, side_of(game, name)
    crew = [
        one
        for one in reversed(occupants(game, name))
        if state.people[one].hp
        and one != state.vehicles[name].pilot
        and game.scene.side[one] == side
    ]
    return crew[: game.scene.vehicle[name].complement]


def moving(game: Game, name: str) -> bool:
    return game.state.phase != "grid" or game.state.vehicles[name].motion != "stopped"


def busy(game: Game, name: str) -> bool:
    """SF-C20: whether someone has their hands full with running a vehicle."""
    own = game.state.people[name].aboard
    crewed = own and game.scene.vehicle[own].complement
    return bool(crewed and moving(game, own) and name in hands(game, own))


def dead_stop(vehicle: VehicleState) -> bool:
    """SF-21."""
    return vehicle.motion == "stopped" and vehicle.moved_ago >= LONG_AGO


def broken(game: Game, name: str) -> bool:
    """SF-C17."""
    return game.state.vehicles[name].hp <= game.scene.vehicle[name].stats.broken_at


def armor(game: Game, name: str, energy: bool = False) -> int:
    """A vehicle's KAC or EAC as it stands (SF-C17, SF-H05, SF-R18)."""
    stats, vehicle = game.scene.vehicle[name].stats, game.state.vehicles[name]
    printed = stats.eac if energy else stats.kac
    return printed + BROKEN * broken(game, name) + 2 * vehicle.evading


def collision_dc(game: Game, name: str) -> int:
    return game.scene.vehicle[name].collision.dc + BROKEN * broken(game, name)


def drive_speed(game: Game, name: str) -> int:
    sheet = game.scene.vehicle[name]
    below = game.state.vehicles[name].altitude < 0
    return (below and sheet.burrow_speed_ft) or sheet.stats.drive_speed_ft


def full_speed(game: Game, name: str) -> int:
    sheet, vehicle = game.scene.vehicle[name], game.state.vehicles[name]
    feet = (vehicle.altitude < 0 and sheet.burrow_full_speed_ft) or sheet.stats.full_speed_ft
    return feet // 2 // SQUARE_FT * SQUARE_FT if broken(game, name) else feet


def foreign(game: Game, name: str, who: str) -> str:
    """The vehicle, if it is another side's, so that its statistics are a secret from `who`."""
    return name if game.scene.side[name] != game.scene.side[who] else ""


def lent(game: Game, mod: Mod, name: str, who: str) -> Mod:
    """A vehicle's modifier on someone's roll."""
    return (mod[0], mod[1], mod[2], name) if foreign(game, name, who) else mod


def piloting(game: Game, name: str, who: str, skill: str = "") -> list[Mod]:
    """The modifiers of a check that `who` makes at a vehicle's controls."""
    sheet = game.scene.vehicle[name]
    skill = skill or sheet.control_skill
    mods: list[Mod]
    if who == name:
        mods = [(sheet.autopilot or 0, "autopilot", "SF-51")]
    else:
        mods = [(getattr(game.scene.person[who], skill), skill, "")]
    if skill == sheet.control_skill:
        mods.append(lent(game, (sheet.piloting, "vehicle", "SF-C20"), name, who))
        if broken(game, name):
            mods.append((BROKEN, "broken", "SF-C17"))
    return mods


def attack_penalty(game: Game, name: str) -> Mod:
    """What a vehicle does to attacks from aboard it."""
    sheet, vehicle = game.scene.vehicle[name], game.state.vehicles[name]
    if game.state.phase != "grid":
        return sheet.attack, "vehicle", "SF-H17"
    if vehicle.motion == "stopped":
        return 0, "vehicle stopped", "SF-54"
    if vehicle.raced_before:
        return sheet.stats.attack_full_speed, "full speed", "SF-53"
    if vehicle.raced_now and game.scene.settings.racing_penalty_at_once:
        return sheet.stats.attack_full_speed, "full speed", "SF-53 SF-R16"
    return sheet.attack, "vehicle moving", "SF-52"


def size_of(game: Game, name: str) -> Size | None:
    scene = game.scene
    if name in scene.vehicle:
        return scene.vehicle[name].stats.size
    return scene.person[name].size if name in scene.person else scene.patch[name].size


def box(game: Game, name: str) -> Box:
    """The squares that a piece or an obstacle fills. Occupants share their vehicle's."""
    state = game.state
    if person := state.people.get(name):
        name = person.aboard or name
    piece = state.vehicles.get(name) or person
    if not piece:
        return game.scene.patch[name].box
    size = game.scene.across[name]
    x, y = piece.at
    return x, y, size, size


def altitude(game: Game, name: str) -> int:
    vehicle = game.state.vehicles.get(ride(game, name))
    return vehicle.altitude if vehicle else 0


def ground_between(game: Game, one: str, other: str) -> bool:
    """SF-73: whether just one of the two is underground."""
    return (altitude(game, one) < 0) != (altitude(game, other) < 0)


def off_map(game: Game, name: str) -> bool:
    edges = game.scene.map
    return bool(edges and apart(box(game, name), (0, 0, edges.width, edges.height)))


def engaged(game: Game, name: str) -> list[str]:
    """The other vehicles in its engagement. A split route suspends one (SF-H25)."""
    vehicles = game.state.vehicles
    mine = vehicles[name]
    if not mine.engagement:
        return []
    place = mine.engagement, mine.zone, mine.route
    return [
        other
        for other, one in vehicles.items()
        if other != name and (one.engagement, one.zone, one.route) == place
    ]


def distance(game: Game, one: str, other: str) -> int:
    """In feet, on the grid or in a chase (SF-H01)."""
    ours, theirs = ride(game, one), ride(game, other)
    if ours and ours == theirs:
        return SQUARE_FT
    vehicles = game.state.vehicles
    a, b = vehicles.get(ours), vehicles.get(theirs)
    if game.state.phase == "grid" or not (a and b):
        gap = apart(box(game, one), box(game, other))
        height = abs((a.altitude if a else 0) - (b.altitude if b else 0))
        return SQUARE_FT * (squares(gap, height // SQUARE_FT) if height else gap)
    if a.zone != b.zone:
        return NEXT_ZONE_FT * abs(a.zone - b.zone)
    together = a.engagement and a.engagement == b.engagement and a.route == b.route
    return SQUARE_FT if together else SAME_ZONE_FT


def zone_of(game: Game, name: str) -> Zone | None:
    vehicle = game.state.vehicles[name]
    return game.scene.zone.get((vehicle.zone, vehicle.route))


def rivals(game: Game, name: str) -> list[str]:
    """The vehicles still in the chase that have the other role."""
    vehicles = game.state.vehicles
    quarry = vehicles[name].quarry
    return [
        n for n, one in vehicles.items() if one.quarry != quarry and one.hp and one.gone == "no"
    ]


def ahead_of(game: Game, name: str, other: str) -> bool:
    """SF-H02 and SF-H14."""
    vehicles = game.state.vehicles
    return vehicles[name].zone > vehicles[other].zone or other in vehicles[name].carrying


def parted(game: Game, one: str, other: str) -> bool:
    """SF-H25: whether two vehicles are on different branches of a split."""
    a, b, splits = game.state.vehicles[one], game.state.vehicles[other], game.scene.splits
    return a.route != b.route and a.zone in splits and b.zone in splits


def sees(game: Game, name: str, feet: int) -> bool:
    """SF-74: whether a piece's own senses, or its vehicle's sensors, reach so far."""
    limit = game.scene.visibility_ft
    if limit is None or feet <= limit:
        return True
    sheet = game.scene.vehicle.get(ride(game, name))
    return bool(sheet and any(s.range_ft is None or feet <= s.range_ft for s in sheet.senses))


def hiding_from(game: Game, name: str, side: str) -> bool:
    """SF-72: whether a vehicle's stealth system keeps it from a side."""
    vehicle = game.state.vehicles.get(name)
    if not vehicle or vehicle.hiding is None or side_of(game, name) == side:
        return False
    inside = occupants(game, name)
    return all(game.scene.side.get(one) != side for one in (*vehicle.spotted_by, *inside))


def protected(game: Game, name: str) -> bool:
    """SF-62 and SF-63: whether a vehicle shields its occupants from the scene's environment."""
    sheet = game.scene.vehicle[name]
    return {
        "normal": True,
        "airless": sheet.airless,
        "high altitude": "air" in sheet.movement,
        "water": "water" in sheet.movement,
    }[game.scene.environment]
