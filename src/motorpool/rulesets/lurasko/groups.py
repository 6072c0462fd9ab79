"""Who stands with whom: engagements, a vehicle's roof and cabin, and group defense."""

from motorpool.rulesets.lurasko.state import (
    Game,
    PersonState,
    allied,
    can_act,
    carrier,
    inside,
    is_out,
    piece,
)

ROOF_LIMIT = 4
GROUP_LIMIT = 10


def on_foot_at(game: Game, step: int) -> list[str]:
    """The characters at a step who are neither aboard a vehicle, at SC1, nor out."""
    return [
        name
        for name, person in game.state.people.items()
        if not person.aboard
        and (place := carrier(game, name) if person.rides else person).step == step
        and not place.sc
        and not is_out(game, name)
    ]


def vehicle_at(game: Game, step: int) -> str:
    """The one vehicle that is grouped with those on foot at a step (LA-96)."""
    for name, one in game.state.vehicles.items():
        if one.step == step and not (one.sc or one.wreck or one.gone) and one.height == "none":
            return name
    return ""


def compartment(game: Game, name: str, on_top: bool) -> list[str]:
    """Those on top of a vehicle, or inside it, who are not out."""
    people = game.state.people
    company = game.state.vehicles[name].company
    return [one for one in company if people[one].on_top == on_top and not is_out(game, one)]


def engagement(game: Game, name: str) -> list[str]:
    """The characters grouped or engaged with a character, who is among them."""
    person = game.state.people[name]
    if person.aboard:  # LA-84, LA-97
        group = compartment(game, person.aboard, person.on_top)
        if game.state.vehicles[person.aboard].hatch != "locked":
            group += compartment(game, person.aboard, not person.on_top)
        return group
    place = carrier(game, name)
    return [name] if place.sc else on_foot_at(game, place.step)  # LA-30


def is_excess(game: Game, name: str) -> bool:
    """Whether a character is past the limit of a roof or cabin (LA-89, LA-91, LA-R24)."""
    people = game.state.people
    person = people[name]
    if not person.aboard:
        return False
    limit = ROOF_LIMIT if person.on_top else game.scene.vehicle[person.aboard].room
    if len(game.state.vehicles[person.aboard].company) <= limit:
        return False
    group = compartment(game, person.aboard, person.on_top)
    return name in sorted(group, key=lambda one: people[one].stands_back)[limit:]


def is_defender(game: Game, name: str) -> bool:
    person = game.state.people[name]
    if not person.defending or not can_act(game, name) or is_excess(game, name):
        return False
    return inside(person) or not person.knocked_down  # LA-85, LA-C11


def hatch_guard(game: Game, name: str) -> str:
    """Who holds a vehicle's hatch (LA-85)."""
    return next((one for one in compartment(game, name, False) if is_defender(game, one)), "")


def shielded(game: Game, target: str, attacker: str) -> bool:
    """Whether group defense stands between a character and a piece that they are next to."""
    them, me = game.state.people.get(target), game.state.people[attacker]
    if me.bypass == "passed" or allied(game, target, attacker):
        return False
    if them and inside(them):
        guard = hatch_guard(game, them.aboard)
        return me.on_top and guard not in ("", target) and allied(game, guard, target)
    if them and is_defender(game, target):
        return False
    return _outnumbered_by_defenders(game, target, them)


def _outnumbered_by_defenders(game: Game, target: str, them: PersonState | None) -> bool:
    """LA-C26, with a vehicle counting as two (LA-96)."""
    step = carrier(game, target).step
    vehicle = "" if them and (them.aboard or carrier(game, target).sc) else vehicle_at(game, step)
    if them is None and vehicle != target:
        return False
    group = engagement(game, target) if them else on_foot_at(game, step)
    friends = [one for one in group if allied(game, one, target)]
    defenders = sum(is_defender(game, one) for one in friends)
    protected = len(friends) - defenders + 2 * bool(vehicle and allied(game, vehicle, target))
    return defenders > 0 and defenders * game.scene.settings.protected_per_defender >= protected


def shake_off_calls(game: Game, name: str) -> None:
    """A piece has moved, which ends the fire called on it and on all that it carries (LA-R33)."""
    if game.scene.settings.calls_follow:
        return
    piece(game, name).called_by = []
    for person in game.state.people.values():
        if person.called_by and name in (person.aboard, person.rides):
            person.called_by = []


def board(game: Game, name: str, vehicle: str, on_top: bool) -> None:
    """Put a character in or on a vehicle."""
    alight(game, name)
    person = game.state.people[name]
    if person.step != game.state.vehicles[vehicle].step:
        shake_off_calls(game, name)
    person.aboard, person.on_top, person.flying, person.sc = vehicle, on_top, False, 0
    game.state.vehicles[vehicle].company.append(name)
    for other in game.state.people.values() if game.scene.person[name].automount else ():
        if other.rides == name:
            other.rides, other.step = "", person.step


def alight(game: Game, name: str) -> None:
    """Take a character off whatever carries them, and away from any station."""
    person = game.state.people[name]
    person.step = carrier(game, name).step
    if vehicle := game.state.vehicles.get(person.aboard):
        vehicle.company.remove(name)
        leave_station(game, name)
        person.alighted = True
    person.aboard = person.rides = person.aimed = ""  # LA-43
    person.on_top = person.defending = person.stands_back = False


def leave_station(game: Game, name: str) -> None:
    vehicle = game.state.vehicles[game.state.people[name].aboard]
    if vehicle.pilot == name:
        vehicle.pilot = ""
    vehicle.gunners = {gun: who for gun, who in vehicle.gunners.items() if who != name}
