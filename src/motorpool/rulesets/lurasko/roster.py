"""Putting pieces on the field, taking them off, and keeping the state whole after an edit."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Literal

from msgspec.structs import asdict

from motorpool.engine.convert import find_name
from motorpool.engine.referee import Referee
from motorpool.errors import FieldError, InputError
from motorpool.rulesets.lurasko import boarding, damage, speed
from motorpool.rulesets.lurasko.dogfight import MOST_ADVANTAGE, join_dogfight
from motorpool.rulesets.lurasko.movement import in_its_element
from motorpool.rulesets.lurasko.sheets import ZONE, Character, Vehicle
from motorpool.rulesets.lurasko.state import (
    Game,
    PersonState,
    VehicleState,
    carrier,
    held,
    inside,
    is_out,
)


def _start(sheet: Vehicle | Character) -> int:
    return sheet.zone * ZONE if sheet.step is None else sheet.step


def _found(name: str, key: str, typed: str, names: Sequence[str], noun: str) -> str:
    try:
        return find_name(typed, names, noun)
    except InputError as error:
        raise FieldError((name, key), str(error)) from None


def seat(game: Game, names: Sequence[str]) -> None:
    """Give new pieces their starting state, or raise a FieldError."""
    scene = game.scene
    if clash := next((name for name in names if name in scene.barrier), ""):
        raise FieldError((clash, "name"), "a barrier has the same name.")
    vehicles = [scene.vehicle[name] for name in names if name in scene.vehicle]
    for sheet in vehicles:
        _add_vehicle(game, sheet)
    for name in names:
        if name in scene.person:
            _add_character(game, scene.person[name])
    for sheet in vehicles:
        _share_out_turrets(game, sheet)
        if sheet.over:
            planes = [one for one in scene.vehicle if game.state.vehicles[one].height != "none"]
            others = [one for one in planes if one != sheet.name and sheet.name in planes]
            foe = _found(sheet.name, "over", sheet.over, others, "other aircraft in flight")
            join_dogfight(game, sheet.name, foe)
            if sheet.advantage:
                plane = game.state.vehicles[sheet.name]
                plane.over, plane.advantage = foe, sheet.advantage
                if game.state.vehicles[foe].over == sheet.name:
                    raise FieldError((sheet.name, "over"), "only one can hold advantage (LA-65).")


def _add_vehicle(game: Game, sheet: Vehicle) -> None:
    scene, name, step = game.scene, sheet.name, _start(sheet)
    foe = next((scene.piece[one] for one in scene.enemies[sheet.side]), None)
    foe_step = _start(foe) if foe else step
    goal = foe_step if sheet.destination is None else sheet.destination
    heading: Literal[1, -1] = sheet.heading or (1 if goal >= step else -1)
    vehicle = game.state.vehicles[name] = VehicleState(
        step=step,
        heading=heading,
        moved=sheet.moved,
        used_move=sheet.moved > 0,
        damage=sheet.damage,
        overturned=sheet.overturned,
        hatch=sheet.hatch,
        stealth=sheet.stealth,
        hull_down=sheet.hull_down,
        expects=sheet.expects or ("higher" if foe_step >= step else "lower"),
        gain_energy=sheet.gain_energy,
        **asdict(sheet.failures),
    )
    if sheet.aircraft and sheet.height != "none":
        usual = sheet.max_energy * scene.settings.starting_energy_percent // 100
        vehicle.height, vehicle.energy = (
            sheet.height,
            usual if sheet.energy is None else sheet.energy,
        )
        vehicle.inbound, vehicle.strafed = sheet.inbound, sheet.strafed
        if sheet.strafed is not None:  # LA-23
            vehicle.turn_about = max(scene.settings.least_turn_about, sheet.turn_about)
    top, lowest = speed.top_class(game, name), speed.lowest_class(game, name)
    vehicle.sc = top * sheet.aircraft if sheet.sc is None else sheet.sc
    if not lowest <= vehicle.sc <= top:
        raise FieldError((name, "sc"), f"it can use SC{lowest} to SC{top} (LA-09).")
    if vehicle.energy > sheet.max_energy:
        raise FieldError((name, "energy"), "it is above max_energy (LA-59).")
    if not sheet.aircraft and not in_its_element(game, name, step):
        need = "'water: calm' or 'water: rough'" if sheet.type == "watercraft" else "'shore: true'"
        raise FieldError((name,), f"{name} needs {need} where it starts (LA-105).")
    if (sheet.stealth or sheet.hull_down) and (sheet.aircraft or vehicle.sc):
        raise FieldError((name,), "only a stopped surface vehicle hides or takes cover (LA-47).")
    if sheet.hull_down and sheet.type == "watercraft":
        raise FieldError((name, "hull_down"), "watercraft have no cover (LA-105).")
    if sheet.stealth and sheet.lights:
        raise FieldError((name, "stealth"), "it cannot hide while it gives off light (LA-50).")


def _add_character(game: Game, sheet: Character) -> None:
    name = sheet.name
    copied = ("aboard", "on_top", "heading", "sc", "flying", "hands_full", "defending", "damage")
    copied_too = ("knocked_down", "stunned", "paralyzed")
    person = game.state.people[name] = PersonState(
        step=_start(sheet), **{key: getattr(sheet, key) for key in copied + copied_too}
    )
    if sheet.flying and not sheet.fly_spd:
        raise FieldError((name, "flying"), "they need a fly_spd.")
    if sheet.sc > speed.top_class(game, name):
        raise FieldError((name, "sc"), "only a fast automount or flyer reaches SC1 (LA-29).")
    if sheet.on_top and (sheet.pilots or sheet.mans or not sheet.aboard):
        raise FieldError((name, "on_top"), "they must be aboard a vehicle, and at no station.")
    if sheet.rides:
        mounts = [one.name for one in game.scene.people if one.automount and not one.aboard]
        free = [one for one in mounts if not game.scene.person[one].rides and not sheet.aboard]
        person.rides = _found(name, "rides", sheet.rides, free, "automount to ride")
    if not sheet.aboard:
        return
    vehicle = game.state.vehicles[sheet.aboard]
    vehicle.company.append(name)
    if sheet.pilots:
        vehicle.pilot = vehicle.pilot or name
    for gun in sheet.mans:
        turrets = _turrets(game.scene.vehicle[sheet.aboard]) * (vehicle.pilot != name)
        vehicle.gunners[_found(name, "mans", gun, turrets, "turret free for them")] = name


def _turrets(sheet: Vehicle) -> list[str]:
    return [name for name, weapon in sheet.arms.items() if weapon.mount == "turret"]


def _share_out_turrets(game: Game, sheet: Vehicle) -> None:
    vehicle = game.state.vehicles[sheet.name]
    crew = [game.scene.person[one] for one in vehicle.company if one != vehicle.pilot]
    crew = [one for one in crew if one.side == sheet.side and not (one.on_top or one.mans)]
    hands = [one for one in crew if one.role == "gunner"] or [one for one in crew if not one.role]
    free = [gun for gun in _turrets(sheet) if gun not in vehicle.gunners]
    vehicle.gunners |= {gun: hand.name for gun, hand in zip(free, cycle(hands), strict=False)}


def forget(game: Game, name: str) -> None:
    """Drop every mention of a piece, before its own state goes."""
    state = game.state
    for one, person in state.people.items():
        if name in (person.aboard, person.rides):
            person.step, person.rides, person.on_top = carrier(game, one).step, "", False
        if person.aimed == name:
            person.aimed = ""
    for vehicle in state.vehicles.values():
        for names in (vehicle.company, vehicle.foes, vehicle.spotted, vehicle.evaded):
            while name in names:
                names.remove(name)
        if name in vehicle.gunners.values():
            vehicle.gunners = {gun: who for gun, who in vehicle.gunners.items() if who != name}
        if vehicle.over == name:
            vehicle.over, vehicle.advantage = "", 0
        if vehicle.ramming == name:
            vehicle.ramming = ""
    state.waiting = [one for one in state.waiting if one != name]
    state.stuns = [stun for stun in state.stuns if stun.who != name]
    for stun in state.stuns:
        stun.origin = stun.who if stun.origin == name else stun.origin


def settle(game: Game, ref: Referee) -> None:
    """Make the state agree with itself, and apply what follows."""
    state = game.state
    _settle_seats(game)
    for name, vehicle in state.vehicles.items():
        sheet = game.scene.vehicle[name]
        if not sheet.aircraft:
            vehicle.height = "none"
        if vehicle.height == "none":
            vehicle.energy = vehicle.turn_about = vehicle.inbound = 0
            vehicle.strafed = None
        vehicle.energy = min(vehicle.energy, sheet.max_energy)
        vehicle.sc = max(vehicle.sc, speed.lowest_class(game, name))
        damage.apply_failures(game, ref, name)
        boarding.shed_riders(game, ref, name)
        if vehicle.sc or sheet.aircraft:
            vehicle.stealth, vehicle.hull_down, vehicle.search = False, False, None
        vehicle.stealth &= not sheet.lights
    _settle_dogfights(game)
    for name, person in state.people.items():
        person.flying &= bool(game.scene.person[name].fly_spd) and not person.aboard
        person.sc = 0 if is_out(game, name) else min(person.sc, speed.top_class(game, name))
    state.contested |= len(game.scene.sides) > 1


def _settle_seats(game: Game) -> None:
    state = game.state
    for name, vehicle in state.vehicles.items():
        for who in filter(None, (vehicle.pilot, *vehicle.gunners.values())):
            # One who is named for a station, and was not there before, is brought to it.
            if who not in vehicle.company:
                state.people[who].aboard, state.people[who].on_top = name, False
    for name, person in state.people.items():
        person.on_top &= bool(person.aboard)
        mount = state.people.get(person.rides)
        if mount and (person.aboard or mount.aboard or mount.rides or person.rides == name):
            person.rides = ""
        elif mount:
            person.step = mount.step
    for name, vehicle in state.vehicles.items():
        for one in vehicle.company:
            if (moved := state.people.get(one)) and moved.aboard != name:
                moved.step, moved.aimed = vehicle.step, ""  # LA-43
        kept = [one for one in vehicle.company if one in state.people]
        everyone = dict.fromkeys([*kept, *state.people])
        vehicle.company = [one for one in everyone if state.people[one].aboard == name]
        cabin = [one for one in vehicle.company if inside(state.people[one])]
        vehicle.pilot = vehicle.pilot if vehicle.pilot in cabin else ""
        turrets = _turrets(game.scene.vehicle[name])
        vehicle.gunners = {
            gun: who
            for gun, who in vehicle.gunners.items()
            if gun in turrets and who in cabin and who != vehicle.pilot
        }


def _settle_dogfights(game: Game) -> None:
    vehicles = game.state.vehicles
    planes = {name for name, one in vehicles.items() if one.height != "none" and not one.gone}
    for name, plane in vehicles.items():
        others = planes - {name} if name in planes else set()
        plane.foes = sorted(others & {*plane.foes, plane.over})
        if plane.advantage and not plane.over and len(plane.foes) == 1:
            plane.over = plane.foes[0]
        if plane.over not in others or held(vehicles[plane.over], name):
            plane.over = ""
        plane.advantage = min(plane.advantage, MOST_ADVANTAGE) if plane.over else 0
    for name, plane in vehicles.items():
        for foe in plane.foes:
            join_dogfight(game, name, foe)


def faults(game: Game) -> Iterator[str]:
    state = game.state
    for name, vehicle in state.vehicles.items():
        company = {one for one, person in state.people.items() if person.aboard == name}
        if sorted(vehicle.company) != sorted(company):
            yield f"{name} has the wrong company"
        crew = {vehicle.pilot, *vehicle.gunners.values()} - {""}
        if not all(one in company and inside(state.people[one]) for one in crew):
            yield f"{name} is worked by someone who is not inside"
        if not speed.lowest_class(game, name) <= vehicle.sc <= speed.top_class(game, name):
            yield f"{name} is in a Speed Class that it cannot use"
        if vehicle.wreck != damage.wreck_of(game, name):
            yield f"{name}'s condition does not follow from its failures"
        if vehicle.energy > game.scene.vehicle[name].max_energy:
            yield f"{name} has too much energy"
        if any(name not in state.vehicles[foe].foes for foe in vehicle.foes):
            yield f"{name} is in a one-sided dogfight"
        if vehicle.advantage and vehicle.over not in vehicle.foes:
            yield f"{name} has advantage outside a dogfight"
    if sorted(state.turns.order) != sorted(game.scene.piece) and state.turns.order:
        yield "The turn order is not the roster"
