"""Who is aboard, and what their stations add."""

from motorpool.engine.referee import Referee
from motorpool.rulesets.sails import distance, load
from motorpool.rulesets.sails.parts import CLOSE, SCALES
from motorpool.rulesets.sails.state import Game, helpless

MOST_DICE = 3  # SS-21


def working(game: Game, name: str) -> bool:
    """SS-R09, SS-R07: whether someone's station is giving its die."""
    person = game.state.people[name]
    idle = person.distracted or helpless(person) or game.scene.person[name].background
    return bool(person.station) and not idle


def dice(game: Game, name: str, trait: str, enduring: bool) -> int:
    """SS-19 to SS-21: what the crew add to one of a vehicle's rolls."""
    stations, people, count = game.scene.vehicle[name].station, game.state.people, 0
    for one in game.state.vehicles[name].occupants:
        station = people[one].station
        if station and stations.get(station) == trait and (enduring or station != "engineer"):
            count += working(game, one)
            if count == MOST_DICE:
                break
    return count


def seat(game: Game, name: str, aboard: str) -> None:
    """Move someone into a vehicle, or out on foot beside the one that they were in."""
    state = game.state
    person = state.people[name]
    left, person.aboard = person.aboard, aboard
    distance.drop_ranges(game, name)
    if vehicle := state.vehicles.get(left):
        vehicle.occupants = [one for one in vehicle.occupants if one != name]
        person.station = ""
        if vehicle.pilot == name:
            vehicle.pilot = ""
        load.weigh(game, left)
        if not aboard:
            for other, band in [*state.ranges.get(left, {}).items(), (left, CLOSE)]:
                distance.set_range(game, name, other, band)
    if aboard:
        state.vehicles[aboard].occupants.append(name)
        load.weigh(game, aboard)


def warn_if_crowded(game: Game, ref: Referee, name: str) -> None:
    """SS-R07: a Scale's number of occupants is only a guide."""
    sheet = game.scene.vehicle[name]
    room = SCALES[sheet.scale].occupants
    if room and len(game.state.vehicles[name].occupants) > room:
        crowded = "[[0:{0} is crowded: a {1} vehicle holds about {2} at most.]]"
        ref.tell("SS-R07", crowded, name, sheet.scale, room)
