"""The Speed Class matrix, and distances along the line."""

from typing import NamedTuple

from motorpool.rulesets.lurasko.sheets import ZONE, Vehicle
from motorpool.rulesets.lurasko.standins import Fall
from motorpool.rulesets.lurasko.state import Game, Mover, VehicleState

NONE, SHORT, MEDIUM, LONG, EXTREME, BEYOND = range(6)
"""Ranges. As the rank of a fall, 4 is terminal (LA-R25)."""
TERMINAL = 4
FALLS: tuple[Fall, ...] = ("none", "short", "medium", "long", "terminal")
RANGES = {"short": SHORT, "medium": MEDIUM, "long": LONG}
EXTREME_ZONES = (3, 12)
RAM_FACTOR = 3
STRAFING_ENERGY = 5


class SpeedClass(NamedTuple):
    top_spd: int
    steps: tuple[int, int, int]
    """Least, usual and most steps in a turn. A mile is 100."""
    hindrance: int
    rapid_hindrance: int | None
    """Against full-auto and energy weapons. SC4's is a setting."""
    shot_from: tuple[int, ...]
    """The range from a zone that it crossed, then from a neighboring one."""
    climb_die: int | None
    stay_die: int | None
    fall: int


CLASSES = (
    SpeedClass(20, (0, 0, 0), 0, 0, (), 12, None, NONE),
    SpeedClass(50, (8, 10, 12), 3, 2, (MEDIUM, LONG), 20, 12, SHORT),
    SpeedClass(100, (25, 25, 25), 6, 4, (LONG, LONG), None, 20, MEDIUM),
    SpeedClass(200, (50, 50, 50), 12, 8, (LONG,), None, None, MEDIUM),
    SpeedClass(10**9, (100, 100, 100), 16, None, (), None, None, MEDIUM),
)


def class_for(spd: int) -> int:
    """LA-09."""
    sc = 0
    while spd > CLASSES[sc].top_spd:
        sc += 1
    return sc


def class_hindrance(game: Game, sc: int, rapid: bool) -> int:
    """LA-19, LA-20."""
    listed = CLASSES[sc].rapid_hindrance if rapid else CLASSES[sc].hindrance
    return game.scene.settings.sc4_full_auto if listed is None else listed


def immobilized(game: Game, vehicle: VehicleState) -> bool:
    cap = game.scene.settings.failure_cap
    return vehicle.mobility >= cap or vehicle.engine >= cap


def spd(game: Game, name: str) -> int:
    """A vehicle's SPD after its failures (LA-C17, LA-C18)."""
    vehicle, full = game.state.vehicles[name], game.scene.vehicle[name].spd
    if not (vehicle.mobility or vehicle.engine):
        return full
    if immobilized(game, vehicle):
        return 0 if vehicle.height == "none" else full // 2
    worst = min(2, max(vehicle.mobility, vehicle.engine))
    return full * game.scene.settings.speed_percent[worst - 1] // 100


def effective_spd(game: Game, name: str) -> int:
    """LA-09: a lower class caps SPD."""
    return min(spd(game, name), CLASSES[game.state.vehicles[name].sc].top_spd)


def ram_force(game: Game, name: str, most_spd: int = CLASSES[0].top_spd) -> int:
    """The damage and drive of a vehicle's ram (LA-101)."""
    return RAM_FACTOR * min(spd(game, name), most_spd)


def rated_class(sheet: Vehicle, speed: int) -> int:
    """The top class of a vehicle at some SPD. Only aircraft pass SC2 (LA-15)."""
    return max(class_for(speed), sheet.lowest_sc) if sheet.aircraft else min(class_for(speed), 2)


def top_class(game: Game, name: str) -> int:
    if sheet := game.scene.vehicle.get(name):
        landed = sheet.aircraft and game.state.vehicles[name].height == "none"
        return 0 if landed else rated_class(sheet, spd(game, name))
    person = game.scene.person[name]
    if game.state.people[name].flying:
        return min(1, class_for(person.fly_spd))  # LA-29
    return min(1, class_for(person.spd)) if person.automount else 0


def lowest_class(game: Game, name: str) -> int:
    vehicle = game.state.vehicles.get(name)
    return game.scene.vehicle[name].lowest_sc if vehicle and vehicle.height != "none" else 0


def low_enough(game: Game, plane: VehicleState, sc: int) -> bool:
    """Whether an aircraft's energy lets it attack the ground from a class (LA-68, LA-R10)."""
    return plane.energy <= (STRAFING_ENERGY * sc or game.scene.settings.hover_energy)


def zones_apart(one: int, other: int) -> int:
    return abs(one // ZONE - other // ZONE)


def range_of(game: Game, steps: int) -> int:
    """LA-C08, up to long."""
    settings = game.scene.settings
    if steps <= settings.short_steps:
        return SHORT
    return MEDIUM if steps <= settings.medium_steps else LONG


def range_moved(game: Game, steps: int) -> int:
    """LA-92, LA-93."""
    return range_of(game, steps) if steps else NONE


def range_between(game: Game, one: int, other: int) -> int:
    zones = zones_apart(one, other)
    if zones < EXTREME_ZONES[0]:
        return range_of(game, abs(one - other))
    return EXTREME if zones <= EXTREME_ZONES[1] else BEYOND


def zones_from_path(mover: Mover, step: int) -> int:
    """Zones between a step and the nearest one that a mover crossed this round (LA-21)."""
    first, last = sorted((mover.step // ZONE, (mover.step - mover.heading * mover.moved) // ZONE))
    return max(first - step // ZONE, step // ZONE - last, 0)
