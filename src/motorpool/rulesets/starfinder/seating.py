"""Giving pieces their first state, and putting a state in order after the GM has edited it."""

from collections.abc import Iterator, Sequence

from motorpool.engine.convert import find_name
from motorpool.engine.referee import Referee
from motorpool.errors import FieldError, InputError
from motorpool.rulesets.starfinder import damage, ground, pieces, rounds
from motorpool.rulesets.starfinder.controls import take_role
from motorpool.rulesets.starfinder.geometry import Cell
from motorpool.rulesets.starfinder.maneuvers import join_engagement
from motorpool.rulesets.starfinder.outcome import review
from motorpool.rulesets.starfinder.sheets import Vehicle
from motorpool.rulesets.starfinder.state import LONG_AGO, Game, PersonState, VehicleState

FRONT_GAP = 10
"""Squares between the sides, where a scene gives no positions."""


def seat(game: Game, names: Sequence[str]) -> None:
    scene, state = game.scene, game.state
    for name in names:
        if sheet := scene.vehicle.get(name):
            state.vehicles[name] = _vehicle(sheet)
            state.vehicles[name].heading = sheet.heading or (
                "east" if sheet.side == scene.sides[0] else "west"
            )
        else:
            one = scene.person[name]
            state.people[name] = PersonState(
                aboard=one.aboard,
                hp=one.starting_hp,
                stamina=one.starting_stamina,
                resolve=one.resolve,
                stable=not one.starting_hp,
                prone=one.prone,
                cover=one.cover,
                concealment=one.concealment,
            )
            if one.aboard and one.pilots and one.starting_hp:
                state.vehicles[one.aboard].pilot = state.vehicles[one.aboard].pilot or name
    _place(game, names)
    if state.phase != "grid":
        _line_up(game, [name for name in names if name in scene.vehicle])


def _vehicle(sheet: Vehicle) -> VehicleState:
    if sheet.autopilot_on and sheet.autopilot is None:
        raise FieldError((sheet.name, "autopilot_on"), "needs autopilot, its Piloting bonus.")
    motion = "driving" if sheet.moving and sheet.motion == "stopped" else sheet.motion
    motion = motion if sheet.starting_hp else "stopped"
    if sheet.autocontrol_on and (motion == "stopped" or not sheet.autocontrol):
        raise FieldError((sheet.name, "autocontrol_on"), "needs autocontrol, and a motion.")
    return VehicleState(
        hp=sheet.starting_hp,
        starts_left=0 if sheet.running else sheet.start_actions,
        autopilot_on=sheet.autopilot_on and sheet.starting_hp > 0,
        autocontrol_on=sheet.autocontrol_on and not sheet.autopilot_on,
        altitude=sheet.altitude,
        motion=motion,
        moved_ago=LONG_AGO if motion == "stopped" else 1,
        raced_before=motion == "racing",
        last_check=sheet.last_check,
    )


def _place(game: Game, names: Sequence[str]) -> None:
    """Each piece goes where it is put, or to the nearest free place below that."""
    scene, state = game.scene, game.state
    standing = [name for name in names if pieces.ride(game, name) in ("", name)]
    far_off = -(10**6), -(10**6)
    for name in standing:
        (state.vehicles.get(name) or state.people[name]).at = far_off
    fronts = {side: FRONT_GAP * place for place, side in enumerate(scene.sides)}
    below: dict[Cell, Cell] = {}
    for name in sorted(standing, key=lambda name: scene.piece[name].at is None):
        sheet, size = scene.piece[name], scene.across[name]
        wanted = sheet.at or (fronts[sheet.side], 0)
        x, y = below.get(wanted, wanted)
        while there := ground.taken(game, name, (x, y)):
            if sheet.at and wanted not in below and there in scene.patch:
                raise FieldError((name, "at"), f"that would put it inside {there}.")
            _, top, _, height = pieces.box(game, there)
            y = top + height
        if scene.map and wanted[1] < scene.map.height < y + size and y > wanted[1]:
            x, y = ground.free_beside(game, name, (x + size, wanted[1], 1, 1))
        (state.vehicles.get(name) or state.people[name]).at = below[wanted] = x, y


def _line_up(game: Game, names: Sequence[str]) -> None:
    """Roles, zones and engagements. With no roles given, whoever leads is the quarry."""
    scene, vehicles = game.scene, game.state.vehicles
    roles = {scene.side[n]: one.quarry for n, one in vehicles.items() if n not in names}
    for sheet in (scene.vehicle[name] for name in names):
        quarry = sheet.role == "quarry"
        if sheet.role and roles.setdefault(sheet.side, quarry) != quarry:
            raise FieldError((sheet.name, "role"), f"the side '{sheet.side}' has the other role.")
    if not any(roles.values()):
        undecided = [one for one in scene.vehicles if one.side not in roles]
        if undecided:
            roles[max(undecided, key=lambda one: one.zone or 0).side] = True
    for name in names:
        sheet, vehicle = scene.vehicle[name], vehicles[name]
        vehicle.quarry = roles.get(sheet.side, False)
        peers = [o.zone for n, o in vehicles.items() if n not in names and pieces.able(game, n)]
        usual = min(peers, default=0) + scene.settings.head_start * vehicle.quarry
        vehicle.zone = usual if sheet.zone is None else sheet.zone
        if sheet.route:
            routes = [one.route for one in scene.zones if one.zone == vehicle.zone and one.route]
            vehicle.route = _named(name, "route", sheet.route, routes, "route in its zone")
    for name in names:
        if wanted := scene.vehicle[name].engaged_with:
            near = [n for n in vehicles if n != name and vehicles[n].zone == vehicles[name].zone]
            other = _named(name, "engaged_with", wanted, near, "other vehicle in its zone")
            if other not in pieces.engaged(game, name):
                join_engagement(
                    game, *((other, name) if vehicles[name].engagement else (name, other))
                )


def _named(name: str, key: str, typed: str, known: Sequence[str], noun: str) -> str:
    try:
        return find_name(typed, known, noun)
    except InputError as error:
        raise FieldError((name, key), str(error)) from None


def check_playable(game: Game) -> None:
    scene, state = game.scene, game.state
    if state.phase != "grid":
        if len({one.quarry for one in state.vehicles.values()}) < 2:
            raise FieldError(("mode",), "a chase needs a quarry and a pursuer, on different sides.")
        for name, vehicle in state.vehicles.items():
            if not (vehicle.autopilot_on or pieces.occupants(game, name)):
                raise FieldError(
                    (name,), f"{name} needs a pilot, or autopilot_on, to be in a chase."
                )
    if not scene.people and not any(rounds.goes_alone(game, name) for name in state.vehicles):
        raise InputError("nobody can act: give a vehicle a pilot, or add people.")


def settle(game: Game, ref: Referee) -> None:
    state, turns = game.state, game.state.turns
    turns.order = [name for name in dict.fromkeys(turns.order) if name in game.scene.piece]
    for name, person in state.people.items():
        sheet = game.scene.person[name]
        person.hp = min(max(person.hp, 0), sheet.hp)
        person.stamina = min(max(person.stamina, 0), sheet.stamina)
        person.resolve = max(person.resolve, 0)
        if person.hp:
            person.dead = person.stable = False
        else:
            person.dead = person.dead or not (person.stable or damage.is_pc(game, name))
            person.readied, person.delaying = None, False
            damage.let_go(game, ref, name, "SF-36")
        if name not in turns.order:
            turns.order.append(name)
    for name in state.vehicles:
        _settle_vehicle(game, ref, name)
    review(game, ref)
    if turns.now not in turns.order:
        turns.now = ""
    if not rounds.goes_on(game, turns.now) if turns.now else rounds.anyone_left(game):
        rounds.next_turn(game, ref)


def _settle_vehicle(game: Game, ref: Referee, name: str) -> None:
    state = game.state
    vehicle, sheet = state.vehicles[name], game.scene.vehicle[name]
    vehicle.hp = min(max(vehicle.hp, 0), sheet.stats.hp)
    for key in ("starts_left", "cargo", "storage", "coast_ft", "last_move_ft", "moved_ago"):
        setattr(vehicle, key, max(0, getattr(vehicle, key)))
    if vehicle.pilot and state.people[vehicle.pilot].aboard != name:
        ref.tell("SF-36", "{0} is not aboard {1}, so it has no pilot.", vehicle.pilot, name)
        damage.share_count(game, name, vehicle.pilot)
        vehicle.pilot = ""
    if vehicle.pilot and game.scene.side[vehicle.pilot] != sheet.side:
        take_role(game, name, game.scene.side[vehicle.pilot])
    if vehicle.escaping and pieces.ride(game, vehicle.escaping) != name:
        vehicle.escaping = ""
    vehicle.autopilot_on = vehicle.autopilot_on and sheet.autopilot is not None
    if vehicle.autopilot_on or vehicle.motion == "stopped":
        vehicle.autocontrol_on = False
    if vehicle.route and (vehicle.zone, vehicle.route) not in game.scene.zone:
        vehicle.route = ""
    if vehicle.gone != "no":
        vehicle.engagement = 0
    if not vehicle.hp and _lively(vehicle):
        damage.wreck(game, ref, name)
    if rounds.goes_alone(game, name) and name not in state.turns.order:
        damage.share_count(game, name, vehicle.pilot)
        if name not in state.turns.order:
            state.turns.order.append(name)


def _lively(vehicle: VehicleState) -> bool:
    moves = vehicle.motion != "stopped" or vehicle.altitude > 0
    return moves or vehicle.autopilot_on or bool(vehicle.engagement or vehicle.escaping)


def forget(game: Game, name: str) -> None:
    """Take a piece's name out of everyone else's state."""
    state = game.state
    for person in state.people.values():
        if person.aboard == name:
            person.at = state.vehicles[name].at
        if person.readied and (person.readied.target == name or name in person.readied.command):
            person.readied = None
    for own, vehicle in state.vehicles.items():
        if vehicle.escaping == name:
            vehicle.escaping = ""
        if vehicle.steered_by == name:
            vehicle.steered_by = own  # Nobody who is left pays for it.
        if vehicle.fired:
            vehicle.fired = tuple(pair for pair in vehicle.fired if pair[1] != name)
        for key in ("spotted_by", "ran_over", "carrying"):
            if name in (names := getattr(vehicle, key)):
                setattr(vehicle, key, tuple(one for one in names if one != name))


def faults(game: Game) -> Iterator[str]:
    state = game.state
    for name, vehicle in state.vehicles.items():
        if not 0 <= vehicle.hp <= game.scene.vehicle[name].stats.hp:
            yield f"{name} has {vehicle.hp} HP"
        if not vehicle.hp and vehicle.motion != "stopped":
            yield f"{name} is wrecked but moving"
        pilot = state.people.get(vehicle.pilot)
        if vehicle.pilot and not (pilot and pilot.aboard == name and pilot.hp):
            yield f"{vehicle.pilot} cannot be piloting {name}"
        if rounds.goes_alone(game, name) and name not in state.turns.order:
            yield f"{name} goes by itself but has no turn"
    for name, person in state.people.items():
        if person.hp < 0 or person.stamina < 0 or (person.dead and person.hp):
            yield f"{name}'s health makes no sense"
        if name not in state.turns.order:
            yield f"{name} has no turn"
    if state.turns.now and not rounds.goes_on(game, state.turns.now):
        yield f"It is the turn of {state.turns.now}, who cannot act"
