"""The open plane: distances, bearings, and putting pieces down (INF-R18)."""

from math import atan2, cos, degrees, dist, hypot, inf, radians, sin, sqrt

from motorpool.rulesets.infinite.scene import Obstacle
from motorpool.rulesets.infinite.state import Game, PersonState, body

Point = tuple[float, float]
SLACK = 0.02
"""Places are kept to the centimetre, so every comparison of lengths allows this much."""


def direction(heading: float) -> Point:
    angle = radians(heading)
    return sin(angle), -cos(angle)


def ahead(start: Point, heading: float, metres: float) -> Point:
    angle = radians(heading)
    x, y = start[0] + metres * sin(angle), start[1] - metres * cos(angle)
    return round(x * 100) / 100, round(y * 100) / 100


def bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[0] - start[0], start[1] - end[1])) % 360


def swing(heading: float, wanted: float) -> float:
    """Degrees from one heading to another; to the right is positive."""
    return (wanted - heading + 180) % 360 - 180


def distance(game: Game, first: str, second: str) -> float:
    """From centre to centre."""
    people, vehicles = game.state.people, game.state.vehicles
    one, other = people.get(first) or vehicles[first], people.get(second) or vehicles[second]
    apart = dist(one.at, other.at)
    return apart if one.altitude == other.altitude else hypot(apart, one.altitude - other.altitude)


def gap(game: Game, first: str, second: str) -> float:
    """From edge to edge. Those aboard something have its edge."""
    people, radius = game.state.people, game.scene.radius
    one, other = people.get(first), people.get(second)
    ours, theirs = (one and one.aboard) or first, (other and other.aboard) or second
    return distance(game, first, second) - radius[ours] - radius[theirs]


def in_reach(game: Game, name: str, target: str) -> bool:
    return gap(game, name, target) <= game.scene.piece[name].reach + SLACK


def meeting(start: Point, way: Point, at: Point, width: float) -> float:
    """Metres along a line until it comes within `width` of a point ahead; infinite if never."""
    east, south = at[0] - start[0], at[1] - start[1]
    along, aside = east * way[0] + south * way[1], east * way[1] - south * way[0]
    if along > 0 and -width < aside < width:
        return max(0.0, along - sqrt(width * width - aside * aside))
    return inf


def obstruction(game: Game, name: str, to: Point) -> Obstacle | None:
    """An obstacle that stands between a creature on the ground and a point."""
    piece, own = body(game, name), game.scene.radius[name]
    if game.scene.barriers and not piece.altitude:
        way, metres = direction(bearing(piece.at, to)), dist(piece.at, to)
        for fixed, radius in game.scene.barriers:
            first = meeting(piece.at, way, fixed.at, own + radius)
            if fixed.stops and first < metres - SLACK:
                return fixed
    return None


def put(game: Game, name: str, at: Point, altitude: int | None = None) -> None:
    """Set a piece down, with all that it carries."""
    piece = body(game, name)
    piece.at = at
    if altitude is not None:
        piece.altitude = altitude
    if isinstance(piece, PersonState):
        if piece.carrying:
            put(game, piece.carrying, at, piece.altitude)
        return
    for one in piece.crew:
        person = game.state.people[one]
        person.at, person.altitude = at, piece.altitude


def push(game: Game, name: str, heading: float, metres: float) -> None:
    displace(game, name, ahead(body(game, name).at, heading, metres))


def displace(game: Game, name: str, at: Point) -> None:
    """Move a piece out of all its holds, and out of those of its crew that no longer reach."""
    let_go(game, name)
    put(game, name, at)
    slip_holds(game)


def let_go(game: Game, name: str) -> None:
    """End every hold on a piece, its bearer's included, and every hold that it has."""
    state = game.state
    for group in (state.vehicles, state.people):
        for other, piece in group.items():
            if piece.held_by and name in (other, piece.held_by):
                free(game, other)
    for person in state.people.values():
        if person.carrying == name:
            person.carrying = ""


def lose_grip(game: Game, name: str) -> None:
    """End the holds that a piece has. What is pinned under it stays there."""
    for group in (game.state.vehicles, game.state.people):
        for other, piece in group.items():
            if piece.held_by == name and other not in game.state.pinned:
                free(game, other)


def slip_holds(game: Game) -> None:
    """After a move, end each hold whose holder can no longer reach."""
    for group in (game.state.vehicles, game.state.people):
        for name, piece in group.items():
            if piece.held_by and not in_reach(game, piece.held_by, name):
                free(game, name)


def free(game: Game, name: str) -> None:
    body(game, name).held_by = ""
    if name in game.state.pinned:
        game.state.pinned.remove(name)


def seat(game: Game, name: str, vehicle: str, clinging: bool = False) -> None:
    person, ride = game.state.people[name], game.state.vehicles[vehicle]
    person.aboard, person.clinging, person.entering = vehicle, clinging, {}
    person.at, person.altitude, person.carrying = ride.at, ride.altitude, ""
    ride.crew.append(name)


def take_controls(game: Game, name: str, vehicle: str) -> None:
    """A machine's evading, parrying and total defense were its last driver's doing, and end."""
    ride, stance = game.state.vehicles[vehicle], game.state.guards.get(vehicle)
    if stance and ride.follows != name and vehicle in game.scene.machines:
        stance.evading = stance.parrying = stance.total = False
    ride.pilot = ride.follows = name


def step_off(game: Game, name: str, vehicle: str) -> None:
    """Put someone on the ground to the right of the vehicle that they were aboard."""
    person, ride, radius = game.state.people[name], game.state.vehicles[vehicle], game.scene.radius
    ride.crew.remove(name)
    if ride.pilot == name:
        ride.pilot = ""
    person.aboard, person.clinging, person.altitude = "", False, 0
    person.at = ahead(ride.at, ride.heading + 90, radius[vehicle] + radius[name] + 0.5)
