"""Bringing pieces into play, taking them out, and putting things in order after a GM's edit."""

from collections import Counter
from collections.abc import Iterator, Sequence

from motorpool.engine.referee import Referee
from motorpool.errors import FieldError, InputError, suggest
from motorpool.rulesets.infinite import harm, plane, rounds
from motorpool.rulesets.infinite.seats import no_seat
from motorpool.rulesets.infinite.sheets import Person, Vehicle
from motorpool.rulesets.infinite.state import (
    Body,
    Game,
    PersonState,
    VehicleState,
    body,
    gone,
    machine,
    profile,
)

SIDES_APART = 40
"""Metres between sides that were given no places."""


def _spots(game: Game, names: Sequence[str]) -> dict[str, plane.Point]:
    """Where each piece starts. Those given one spot, or none, line up south of it."""
    scene, spots = game.scene, {}
    used = Counter[plane.Point]()
    for name in (*game.state.vehicles, *game.state.people):
        used[body(game, name).at] = int(scene.radius[name]) + 3
    columns = {side: float(SIDES_APART * i) for i, side in enumerate(scene.sides)}
    for name in names:
        sheet = scene.piece[name]
        if isinstance(sheet, Vehicle) or not sheet.aboard:
            x, y = at = sheet.at or (columns[sheet.side], 0.0)
            radius = int(scene.radius[name]) + 1
            south = used[at] + radius if used[at] else 0
            spots[name], used[at] = (x, y + south), south + radius + 1
    return spots


def _ammo(sheet: Person | Vehicle) -> dict[str, int]:
    for weapon in sheet.ammo:
        if weapon not in sheet.arms:
            hint = suggest(weapon, sheet.arms)
            raise FieldError((sheet.name, "ammo"), f"it has no weapon called '{weapon}'.{hint}")
    return dict(sheet.ammo)


def _vehicle(sheet: Vehicle, at: plane.Point) -> VehicleState:
    vehicle = VehicleState(at=at, heading=sheet.heading % 360, altitude=sheet.altitude)
    vehicle.ammo = _ammo(sheet)
    if not sheet.machine:
        harm.mark(vehicle, sheet.creature.boxes, sheet.damage, "L")
        vehicle.out = not harm.healthy(vehicle, sheet.creature.boxes)
        return vehicle
    vehicle.hole, vehicle.rolled_over = sheet.hole, sheet.rolled_over
    vehicle.structure = max(0, sheet.most_structure(sheet.hole) - sheet.damage)
    vehicle.fuel = sheet.tank if sheet.fuel is None else min(sheet.tank, sheet.fuel)
    if sheet.exploded:
        vehicle.condition, vehicle.out, vehicle.structure = "exploded", True, 0
    elif sheet.disabled or not vehicle.structure:
        vehicle.condition, vehicle.out = "disabled", True
    elif not sheet.rolled_over:
        vehicle.speed = sheet.current_speed
    return vehicle


def _person(sheet: Person, at: plane.Point) -> PersonState:
    person = PersonState(at=at, prone=sheet.prone, while_not=dict(sheet.while_not))
    person.ammo = _ammo(sheet)
    usual = sheet.resolve + sheet.composure
    person.willpower = usual if sheet.willpower is None else sheet.willpower
    for points, grade in ((sheet.aggravated, "A"), (sheet.lethal, "L"), (sheet.bashing, "B")):
        harm.mark(person, sheet.boxes, points, grade)
    person.out = not harm.healthy(person, sheet.boxes)
    return person


def add(game: Game, names: Sequence[str]) -> None:
    """Give a state to each of these pieces. Vehicles come before those aboard them."""
    scene, state, spots = game.scene, game.state, _spots(game, names)
    for name in names:
        if name in scene.vehicle:
            state.vehicles[name] = _vehicle(scene.vehicle[name], spots[name])
    people = [scene.person[name] for name in names if name in scene.person]
    for sheet in people:
        state.people[sheet.name] = _person(sheet, spots.get(sheet.name, (0.0, 0.0)))
    for sheet in sorted(people, key=lambda one: not one.pilots):
        if sheet.aboard and gone(game, sheet.aboard):
            state.people[sheet.name].at = state.vehicles[sheet.aboard].at
        elif sheet.aboard:
            _seat(game, sheet)
    for name in names:
        top = machine(game, name).speed if name in scene.machines else None
        if top is not None and state.vehicles[name].speed > top:
            raise FieldError((name, "current_speed"), f"is above its Speed of {top} (INF-37).")
    state.contested |= len(scene.sides) > 1


def _seat(game: Game, sheet: Person) -> None:
    ride, vehicle = game.scene.vehicle[sheet.aboard], game.state.vehicles[sheet.aboard]
    if not sheet.clinging or sheet.pilots:
        if not ride.machine and not ride.mount:
            raise FieldError(
                (sheet.name,), f"{ride.name} is no mount: one can only cling (INF-89)."
            )
        if sheet.pilots:
            if vehicle.pilot:
                raise FieldError((sheet.name,), f"{vehicle.pilot} already drives it (INF-50).")
            plane.take_controls(game, sheet.name, ride.name)
        elif refusal := next(no_seat(game, sheet.name, ride.name), None):
            raise FieldError((sheet.name,), f"{refusal.reason} ({refusal.rule})")
    plane.seat(game, sheet.name, ride.name, sheet.clinging and not sheet.pilots)


def check_scene(game: Game) -> None:
    scene = game.scene
    if (scene.mode == "chase" or scene.goal == "catch") and not all(scene.roles.values()):
        key = "goal" if scene.goal == "catch" else "mode"
        raise FieldError((key,), "a chase needs a vehicle with each role: pursuer and quarry.")


def forget(game: Game, name: str) -> None:
    """Drop a name from every corner of the state that the engine does not know."""
    state = game.state
    plane.let_go(game, name)
    for table in (state.guards, state.attacked, state.aided):
        table.pop(name, None)
    state.feints = {one: other for one, other in state.feints.items() if name not in (one, other)}
    for names in (state.willing, state.pinned):
        names[:] = [one for one in names if one != name]
    for vehicle in state.vehicles.values():
        vehicle.crew = [one for one in vehicle.crew if one != name]
        vehicle.station = "" if vehicle.station == name else vehicle.station
        vehicle.follows = "" if vehicle.follows == name else vehicle.follows
    for person in state.people.values():
        person.entering.pop(name, None)
        person.analysis.pop(name, None)
        person.clinging &= person.aboard != name


def _reseat(game: Game) -> None:
    """Make `pilot`, `aboard` and `crew` agree. The crew list shows which of them was edited."""
    vehicles, people = game.state.vehicles, game.state.people
    for name, vehicle in vehicles.items():
        vehicle.crew = list(dict.fromkeys(one for one in vehicle.crew if one in people))
        for one in vehicle.crew[:]:
            if (elsewhere := people[one].aboard) != name:
                kept = people[one].clinging
                plane.step_off(game, one, name)
                people[one].aboard, people[one].clinging = elsewhere, kept
    for name, vehicle in vehicles.items():
        if vehicle.pilot and (old := people[vehicle.pilot].aboard) != name:
            if old and vehicle.pilot in vehicles[old].crew:
                plane.step_off(game, vehicle.pilot, old)
            people[vehicle.pilot].aboard = name
        if vehicle.pilot:
            plane.take_controls(game, vehicle.pilot, name)
    for name, person in people.items():
        if not person.aboard:
            person.clinging, person.altitude = False, 0
            continue
        vehicle = vehicles[person.aboard]
        if gone(game, person.aboard):
            raise InputError(f"{person.aboard} is gone, so {name} cannot be aboard it.")
        if name not in vehicle.crew:
            plane.seat(game, name, person.aboard, person.clinging)
        person.at, person.altitude, person.carrying = vehicle.at, vehicle.altitude, ""
        person.clinging &= vehicle.pilot != name


def _settle_machine(game: Game, ref: Referee, name: str) -> None:
    sheet, vehicle = game.scene.vehicle[name], game.state.vehicles[name]
    vehicle.structure = min(vehicle.structure, sheet.most_structure(vehicle.hole))
    vehicle.bashing = vehicle.lethal = vehicle.aggravated = 0
    if vehicle.condition == "running":
        vehicle.out = False
        if not vehicle.structure:
            harm.break_down(game, ref, name)
    else:
        harm.disable(game, ref, name)
    vehicle.fuse = max(1, vehicle.fuse) if vehicle.condition == "burning" else 0
    if vehicle.speed > (top := machine(game, name).speed):
        ref.tell("INF-37", "{0} can go no faster than its Speed.", name)
        vehicle.speed = top
    vehicle.speed *= not vehicle.rolled_over
    vehicle.fallen *= vehicle.altitude > 0


def _settle_creature(game: Game, ref: Referee, name: str, piece: Body) -> None:
    boxes, wounds = profile(game, name).mind.boxes, (piece.aggravated, piece.lethal, piece.bashing)
    piece.bashing = piece.lethal = piece.aggravated = 0
    for points, grade in zip(wounds, "ALB", strict=True):
        harm.mark(piece, boxes, points, grade)
    if isinstance(piece, VehicleState):
        piece.speed = piece.fuse = piece.fallen = 0
        piece.rolled_over = False
        piece.condition = "fled" if piece.condition == "fled" else "running"
    if harm.healthy(piece, boxes) or gone(game, name):
        piece.out = gone(game, name)
    elif not piece.out:
        harm.collapse(game, ref, name)


def settle(game: Game, ref: Referee) -> None:
    state, scene = game.state, game.scene
    named = (*state.guards, *state.attacked, *state.aided, *state.feints, *state.willing)
    if not scene.piece.keys() >= {*named, *state.pinned, *state.turns.order}:
        raise InputError("That names a piece which is not in the scene.")
    _reseat(game)
    for name in scene.piece:
        piece = body(game, name)
        if name in scene.machines:
            _settle_machine(game, ref, name)
        else:
            _settle_creature(game, ref, name, piece)
        if piece.held_by == name or (name in state.pinned and piece.held_by not in scene.machines):
            plane.free(game, name)
        if rounds.takes_turns(game, name) and name not in state.turns.order:
            rounds.roll_initiative(game, ref, [name])
    for person in state.people.values():
        if person.carrying and state.vehicles[person.carrying].crew:
            person.carrying = ""
    state.contested |= len(scene.sides) > 1
    if state.turns.now not in scene.piece:
        state.turns.now = ""
        rounds.pass_turn(game, ref)


def faults(game: Game) -> Iterator[str]:
    state, scene = game.state, game.scene
    for name, vehicle in state.vehicles.items():
        if sorted(vehicle.crew) != sorted(n for n, p in state.people.items() if p.aboard == name):
            yield f"{name}'s crew list is wrong"
        if vehicle.pilot and (
            vehicle.pilot not in vehicle.crew or vehicle.follows != vehicle.pilot
        ):
            yield f"{name}'s driver is not aboard"
        if bool(vehicle.fuse) != (vehicle.condition == "burning"):
            yield f"{name} is {vehicle.condition} with a fuse of {vehicle.fuse}"
        if name in scene.machines:
            if vehicle.structure > scene.vehicle[name].most_structure(vehicle.hole):
                yield f"{name} has too much Structure"
            if vehicle.out == (vehicle.condition == "running") or not (
                vehicle.structure or vehicle.out
            ):
                yield f"{name} is {vehicle.condition} at {vehicle.structure} Structure"
            halted = vehicle.rolled_over or (vehicle.out and scene.settings.wreck_stops)
            if vehicle.speed and halted:
                yield f"{name} moves though it cannot"
    for name, person in state.people.items():
        if person.out == bool(harm.healthy(person, scene.person[name].boxes)):
            yield f"{name}'s track and consciousness disagree"
        if person.aboard and person.at != state.vehicles[person.aboard].at:
            yield f"{name} is not where {person.aboard} is"
