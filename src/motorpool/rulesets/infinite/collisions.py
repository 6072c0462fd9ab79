"""A machine on the move, and whatever it meets: rams, running over and head-on collisions."""

from math import dist
from typing import NamedTuple

from motorpool.engine.referee import Mod, Referee
from motorpool.rulesets.infinite import plane, rolls, tables
from motorpool.rulesets.infinite.defense import can_save, reflex, reflex_save
from motorpool.rulesets.infinite.harm import jolt, plummet, reduced, roll_over, suffer, throw_riders
from motorpool.rulesets.infinite.plane import Point
from motorpool.rulesets.infinite.scene import Obstacle
from motorpool.rulesets.infinite.state import GONE, Game, VehicleState, body, exiled, machine


class Contact(NamedTuple):
    metres: float
    name: str
    fixed: Obstacle | None = None


def contacts(
    game: Game, name: str, start: Point, heading: float, metres: float, climb: int = 0
) -> list[Contact]:
    """What lies in a straight path, nearest first."""
    if metres <= 0:
        return []
    state, radius = game.state, game.scene.radius
    own, altitude = radius[name], state.vehicles[name].altitude
    near: list[tuple[str, Point, int, float, Obstacle | None]] = []
    for other, vehicle in state.vehicles.items():
        if other != name and dist(start, vehicle.at) <= metres + (width := own + radius[other]):
            aside = vehicle.held_by == name or vehicle.condition in GONE or exiled(game, vehicle)
            near += [] if aside else [(other, vehicle.at, vehicle.altitude, width, None)]
    for other, person in state.people.items():
        if not (person.aboard or person.held_by == name or exiled(game, person)):
            near.append((other, person.at, 0, own + radius[other], None))
    for obstacle, size in game.scene.barriers:
        near.append((obstacle.name, obstacle.at, 0, own + size, obstacle))
    way, found = plane.direction(heading), []
    for other, at, height, width, fixed in near:
        first = plane.meeting(start, way, at, width)
        if first <= metres and abs(altitude + climb * first / metres - height) < width:
            found.append(Contact(first, other, fixed))
    return sorted(found, key=lambda contact: contact.metres) if found else found


def is_ram(own_size: int, size: int) -> bool:
    """INF-56."""
    return 2 * size > own_size


def closing_speed(game: Game, name: str, other: str) -> int:
    """INF-64. Where paths cross, the rammer's speed alone counts (INF-R09)."""
    ours, theirs = game.state.vehicles[name], game.state.vehicles[other]
    angle, arc = abs(plane.swing(ours.heading, theirs.heading)), game.scene.settings.head_on_arc
    if angle >= 180 - arc:
        return ours.speed + theirs.speed
    return abs(ours.speed - theirs.speed) if angle <= arc else ours.speed


def impact(game: Game, speed: int) -> int:
    """INF-58."""
    return min(game.scene.settings.fall_cap, speed // 10)


def travel(
    game: Game, ref: Referee, name: str, metres: float, intent: str, met: list[Contact], climb: int
) -> None:
    """Run straight ahead until the distance is covered or the machine stops. `met` gathers what
    it hits, since nothing is hit twice in a turn (INF-56)."""
    vehicle = game.state.vehicles[name]
    start, heading, altitude = vehicle.at, vehicle.heading, vehicle.altitude
    path = contacts(game, name, start, heading, metres, climb)
    if game.state.pinned and metres > 0:
        for under in game.state.pinned[:]:
            if body(game, under).held_by == name:
                plane.free(game, under)
    for contact in path:
        if any(contact[1:] == earlier[1:] for earlier in met):
            continue
        met.append(contact)
        height = altitude + round(climb * contact.metres / metres)
        plane.put(game, name, plane.ahead(start, heading, contact.metres), height)
        collide(game, ref, name, contact, intent)
        if not vehicle.speed or vehicle.fallen:
            run_straight(vehicle, contact.metres)
            return
    plane.put(game, name, plane.ahead(start, heading, metres), altitude + climb)
    run_straight(vehicle, metres)


def run_straight(vehicle: VehicleState, metres: float) -> None:
    """Count metres towards those that must lie between two turns (INF-C20)."""
    if vehicle.turned:
        vehicle.turned = max(0, vehicle.turned - int(metres))


def collide(game: Game, ref: Referee, name: str, contact: Contact, intent: str) -> None:
    """One whole collision (INF-56 to INF-64, INF-71 and INF-72)."""
    scene, (_, target, fixed) = game.scene, contact
    vehicle, own = game.state.vehicles[name], scene.vehicle[name]
    size = fixed.size if fixed else scene.piece[target].size
    other = None if fixed or target not in scene.machines else game.state.vehicles[target]
    ram = is_ram(own.size, size)
    both_moving = ram and other is not None and other.speed > 0
    speed = closing_speed(game, name, target) if both_moving else vehicle.speed
    damage = full = impact(game, speed)
    text = "{0} rams {1}" if ram else "{0} runs over {1}"
    rule = "INF-64 INF-58 INF-R09" if both_moving else "INF-56 INF-58"
    ref.tell(rule, text + " at {2} m a round: an impact of {3}.", name, target, speed, full)

    struck: tuple[Mod, ...] = ()
    if intent == "spare" and full:  # INF-57
        damage -= rolls.roll(game, ref, machine(game, name).steering, "spare", "INF-57", most=full)
    elif intent == "strike" and full and not fixed and (ram or not other):
        aim = rolls.roll(game, ref, machine(game, name).steering, "strike", "INF-57")
        struck = ((-aim, "the driver's aim", "INF-57", name),)
    if not fixed and not other:  # INF-59
        damage -= reflex_save(game, ref, target, "INF-59", damage, struck)
    lead = _shove(game, ref, name, target) if both_moving else 0
    we_tip = ram and _tips(game, ref, name, full, ())
    they_tip = ram and other is not None and _tips(game, ref, target, full, struck)

    ours = reduced(game, name, damage)  # INF-60
    theirs = max(0, damage - fixed.hardness) if fixed else reduced(game, target, damage)
    if not fixed:
        suffer(game, ref, target, theirs, "L", "INF-60" if other else "INF-59")
    if other:
        jolt(game, ref, target, theirs, "INF-60")
    suffer(game, ref, name, ours, "L", "INF-60")
    jolt(game, ref, name, ours, "INF-60")

    if both_moving and not lead:
        ref.tell("INF-64 INF-C29", "Neither {0} nor {1} gives way.", name, target)
    elif lead:
        _knock_back(game, ref, target if lead > 0 else name, vehicle.heading, lead, "INF-64")
    elif ram and theirs and not fixed:
        _knock_back(game, ref, target, vehicle.heading, theirs, "INF-61")
    if other:
        vehicle.speed = other.speed = 0
        ref.tell("INF-64", "{0} and {1} both stop.", name, target)
    elif not theirs or (ram and fixed and fixed.stops):
        vehicle.speed = 0
        ref.tell("INF-61" if theirs else "INF-63", "{0} is stopped dead by {1}.", name, target)

    if they_tip or (other and theirs and own.size > 3 * size):
        roll_over(game, ref, target, "INF-71 INF-R08" if they_tip else "INF-72")
    if we_tip or (ours and size > 3 * own.size):
        roll_over(game, ref, name, "INF-71 INF-R08" if we_tip else "INF-72")
    if other and stalls(game, target):
        plummet(game, ref, target)


def _shove(game: Game, ref: Referee, name: str, target: str) -> int:
    """The rammer's margin in the opposed roll of INF-64. What nobody steers has no successes."""
    ours, theirs, rule = machine(game, name), machine(game, target), "INF-64 INF-R09"
    we_steer, they_steer = can_save(game, name), can_save(game, target)
    if we_steer and they_steer:
        return rolls.margin(game, ref, ours.shoving, theirs.shoving, "collision", rule)
    if we_steer:
        return rolls.roll(game, ref, ours.shoving, "collision", rule)
    return -rolls.roll(game, ref, theirs.shoving, "collision", rule) if they_steer else 0


def _tips(game: Game, ref: Referee, name: str, full: int, more: tuple[Mod, ...]) -> bool:
    """Whether a machine's Reflex comes to less than half the impact (INF-71, INF-R08)."""
    if not full or not game.scene.settings.ram_rollover or game.state.vehicles[name].rolled_over:
        return False
    if not can_save(game, name):
        return True
    dice, who, mods = rolls.ready(game, reflex(game, name, more), aid=False)
    return not ref.check(
        dice, who, "Reflex to stay upright", "INF-71 INF-R08", mods, (full + 1) // 2
    )


def _knock_back(game: Game, ref: Referee, name: str, way: float, metres: int, rule: str) -> None:
    plane.push(game, name, way, metres)
    ref.tell(rule, "{0} is knocked back {1} m.", name, abs(metres))


def stalls(game: Game, name: str) -> bool:
    """Whether a flyer is too slow to stay up (INF-C20)."""
    vehicle = game.state.vehicles[name]
    return bool(vehicle.altitude and not vehicle.fallen and too_slow(game, name, vehicle.speed))


def too_slow(game: Game, name: str, speed: int) -> bool:
    return game.scene.vehicle[name].agility.sluggish and 2 * speed < machine(game, name).speed


def rollover_dc(game: Game, name: str) -> int:
    """INF-69 and INF-70."""
    steps = tables.steps_above_ten(game.scene.vehicle[name].size, 5)
    return max(1, 6 - steps) + game.scene.terrain_dc


def finish_move(game: Game, ref: Referee, name: str, met: list[Contact]) -> None:
    """What is settled where a move ends: pinning, stalling, and the check for speed."""
    vehicle, scene = game.state.vehicles[name], game.scene
    vehicle.moved = True
    plane.slip_holds(game)
    for _, target, fixed in met:
        if fixed or is_ram(scene.vehicle[name].size, scene.piece[target].size):
            continue
        width = scene.radius[name] + scene.radius[target]
        if plane.distance(game, name, target) < width - plane.SLACK:
            plane.free(game, target)
            body(game, target).held_by = name
            game.state.pinned.append(target)
            ref.tell("INF-62", "{0} is pinned under {1}.", target, name)
            if target in scene.vehicle and target not in scene.machines:  # INF-97
                throw_riders(game, ref, target)
    if stalls(game, name):
        ref.tell("INF-C20", "{0} is too slow to stay in the air.", name)
        plummet(game, ref, name)
    elif scene.settings.speed_rollover and not vehicle.fallen:
        ride, rule = machine(game, name), "INF-69 INF-R10"
        if vehicle.speed > ride.safe_speed and not (
            can_save(game, name)
            and rolls.check(
                game, ref, ride.steering, "rollover check", rule, rollover_dc(game, name)
            )
        ):
            roll_over(game, ref, name, rule)


def coast(game: Game, ref: Referee, name: str) -> None:
    """The move of a machine that nobody drove (INF-53)."""
    vehicle = game.state.vehicles[name]
    if exiled(game, vehicle):
        vehicle.moved = True
    elif vehicle.fallen:
        plummet(game, ref, name)
    elif vehicle.speed or stalls(game, name):
        rule = "INF-53" if can_save(game, name) else "INF-53 INF-R20"
        ref.tell(rule, "{0} coasts {1} m.", name, vehicle.speed)
        vehicle.driven = True
        met: list[Contact] = []
        travel(game, ref, name, vehicle.speed, "plain", met, 0)
        finish_move(game, ref, name, met)
