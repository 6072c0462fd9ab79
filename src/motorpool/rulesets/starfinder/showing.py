"""The board, and each piece's card and sheet."""

from collections.abc import Iterator
from itertools import compress

from motorpool.engine.board import Area, Board, Fact, Link, Status, Stop, Token
from motorpool.rulesets.starfinder import collisions, maneuvers, pieces, shooting, systems, walking
from motorpool.rulesets.starfinder.damage import sunk
from motorpool.rulesets.starfinder.geometry import CLOCKWISE
from motorpool.rulesets.starfinder.ground import standing
from motorpool.rulesets.starfinder.scene import Zone
from motorpool.rulesets.starfinder.settings import Settings
from motorpool.rulesets.starfinder.sheets import Person, Vehicle, Weapon
from motorpool.rulesets.starfinder.state import Game
from motorpool.rulesets.starfinder.units import SQUARE_FT, Units, show_distance, show_level

MAX_STOPS = 60


def board(game: Game) -> Board:
    return _grid(game) if game.state.phase == "grid" else _track(game)


def _grid(game: Game) -> Board:
    scene, state = game.scene, game.state
    scale = SQUARE_FT if scene.units == "feet" else 1.5
    tokens = [
        Token(
            name,
            *one.at,
            scene.across[name],
            90 * CLOCKWISE.index(one.heading),
            pieces.off_map(game, name),
            one.altitude * scale / SQUARE_FT,
            "" if one.motion == "stopped" else one.motion,
        )
        for name, one in state.vehicles.items()
        if one.gone == "no"
    ]
    tokens += [
        Token(name, *one.at, scene.across[name], off_map=pieces.off_map(game, name))
        for name, one in state.people.items()
        if not (one.aboard or one.gone)
    ]
    areas = [
        Area(one.kind, name, *one.box)
        for name, one in scene.patch.items()
        if standing(game, name, one)
    ]
    width, height = (scene.map.width, scene.map.height) if scene.map else (0, 0)
    unit = "ft" if scene.units == "feet" else "m"
    return Board("grid", tuple(tokens), tuple(areas), (), (), width, height, unit, scale)


def _track(game: Game) -> Board:
    scene, state = game.scene, game.state
    # Once it is over, the board shows how everyone finished.
    running = {n: one for n, one in state.vehicles.items() if one.gone == "no" or state.result}
    lanes = {route: lane for lane, route in enumerate(scene.lanes)}
    zones = [one.zone for one in running.values() if one.hp] or [0]
    seen = max(zones) + scene.settings.zones_in_sight  # SF-H22
    near = range(max(min(zones), max(zones) - MAX_STOPS) - 1, max(zones) + 3)
    places = {(zone, "") for zone in (*near, *(one.zone for one in running.values()))}
    stops = []
    for number, route in sorted(places | {key for key in scene.zone if key[0] >= near[0]}):
        zone = scene.zone.get((number, route))
        laid = [one.hazard.name for one in state.laid if (one.zone, one.route) == (number, route)]
        label = (zone and zone.name) or route or f"Zone {number}"
        notes = ", ".join([*(_features(zone) if zone else ()), *laid])
        risky = bool(laid or (zone and zone.hazard))
        stops.append(Stop(number, label, lanes[route], notes, risky, secret=number > seen))
    tokens = [
        Token(name, one.zone, lanes.get(one.route, 0), note="quarry" if one.quarry else "pursuer")
        for name, one in running.items()
    ]
    links = [Link(a, b, "engaged") for a in running for b in pieces.engaged(game, a) if a < b]
    return Board("track", tuple(tokens), stops=tuple(stops), links=tuple(links), unit="zone")


def _features(zone: Zone) -> Iterator[str]:
    if zone.hazard:
        yield zone.hazard.name
    if zone.modifier:
        yield f"{zone.modifier:+} to {' and '.join(zone.actions) or 'pilot actions'}"
    if zone.shortcut != "none":
        yield "shortcut"
    if zone.cover != "none":
        yield "cover"
    if zone.concealment != "none":
        yield "concealment"
    if zone.trick:
        yield f"trick: {zone.trick.name}"


def status(game: Game, name: str) -> Status:
    state = game.state
    if person := state.people.get(name):
        sheet = game.scene.person[name]
        down = "dead" if person.dead else "unconscious" if person.stable else "dying"
        words = {
            down: not person.hp,
            "prone": person.prone,
            "delaying": person.delaying,
            "readied": person.readied,
            "left behind": person.gone,
        }
        shown = tuple(compress(words, words.values()))
        return Status(person.hp + person.stamina, sheet.hp + sheet.stamina, not person.hp, shown)
    vehicle, stats = state.vehicles[name], game.scene.vehicle[name].stats
    if not vehicle.hp:
        return Status(0, stats.hp, True, ("wrecked", "sunk") if sunk(game, name) else ("wrecked",))
    flags = {
        "broken": vehicle.hp <= stats.broken_at,
        vehicle.motion: vehicle.motion != "stopped" and state.phase == "grid",
        vehicle.gone: vehicle.gone != "no",
        "uncontrolled": not pieces.helm(game, name) and pieces.moving(game, name),
        "autopilot": vehicle.autopilot_on,
        "autocontrol": vehicle.autocontrol_on,
        "not started": vehicle.starts_left,
        "escaping": vehicle.escaping,
        "hiding": vehicle.hiding is not None,
        "engaged": vehicle.engagement and pieces.engaged(game, name),
        "evading": vehicle.evading,
        "off course": vehicle.off_course != "no",
    }
    return Status(vehicle.hp, stats.hp, False, tuple(compress(flags, flags.values())))


def card(game: Game, name: str) -> Iterator[Fact]:
    state = game.state
    if state.turns.now == name:
        left = {0: "a pilot action", 1: "a second pilot action", 2: "two pilot actions"}
        actions = left.get(state.doubling, "") if state.phase == "pilot" else str(state.budget)
        yield Fact("Actions left", actions, "SF-C02", secret=False)
    yield from _vehicle_card(game, name) if name in state.vehicles else _person_card(game, name)


def _vehicle_card(game: Game, name: str) -> Iterator[Fact]:
    scene, vehicle, sheet = game.scene, game.state.vehicles[name], game.scene.vehicle[name]
    level, who = sheet.stats.level, pieces.helm(game, name)
    if game.state.phase == "grid":
        place = "off the map" if pieces.off_map(game, name) else "{},{}".format(*vehicle.at)
        height = f", altitude {scene.far(vehicle.altitude)}" if vehicle.altitude else ""
        yield Fact("Position", f"{place}, facing {vehicle.heading}{height}", "SF-03", secret=False)
        speeds = pieces.drive_speed(game, name), pieces.full_speed(game, name)
        yield Fact("Speed", "{}, full {}".format(*map(scene.far, speeds)), "SF-06")
        yield Fact("Race DC", str(collisions.race_dc(game, name)), "SF-20")
    else:
        role = "quarry" if vehicle.quarry else "pursuer"
        yield Fact("Zone", f"{vehicle.zone} {vehicle.route}".strip() + f", {role}", "SF-H01", False)
        yield _chase_dcs(level)
    if who and not pieces.foreign(game, name, who):
        yield Fact("Piloting", f"{sum(m[0] for m in pieces.piloting(game, name, who)):+}", "SF-C20")
    armor = f"EAC {pieces.armor(game, name, True)}, KAC {pieces.armor(game, name)}"
    yield Fact("Defences", f"{armor}, hardness {sheet.stats.hardness}", "SF-C16")
    yield Fact(
        "Collision", f"{sheet.collision.formula}, DC {pieces.collision_dc(game, name)}", "SF-68"
    )
    penalty = pieces.attack_penalty(game, name)
    yield Fact("Attacks from it", f"{penalty[0]:+}", penalty[2].split()[0])
    yield Fact("Boarding DC", str(walking.boarding_dc(game, name)), "SF-C21")
    if scene.environment != "normal":
        shields = "protects" if pieces.protected(game, name) else "does not protect"
        yield Fact("Environment", f"{scene.environment}: it {shields} its occupants", "SF-62")
    if room := systems.bay_bulk(game, name):
        yield Fact("Cargo", f"{vehicle.cargo} of {room} bulk", "SF-71")
    if sheet.extradimensional_storage:
        door = "open" if vehicle.storage_open else "shut"
        yield Fact("Storage", f"{vehicle.storage} of {systems.STORAGE_BULK} bulk, {door}", "SF-75")
    if vehicle.destination:
        yield Fact("Destination", "{},{}".format(*vehicle.destination), "SF-49")


def _person_card(game: Game, name: str) -> Iterator[Fact]:
    person, sheet = game.state.people[name], game.scene.person[name]
    if not (person.aboard or person.gone):
        yield Fact("Position", "{},{}".format(*person.at), "SF-C04", secret=False)
    yield Fact("Health", f"{person.stamina} SP, {person.hp} HP, {person.resolve} RP", "SF-C15")
    yield Fact("Defences", f"EAC {sheet.eac}, KAC {sheet.kac}, Reflex {sheet.reflex:+}", "SF-C08")
    if person.readied:
        held = person.readied
        yield Fact(
            "Readied", held.command or f"attack within {game.scene.far(held.within_ft)}", "SF-C03"
        )
    for weapon in shooting.arms(game, name):
        against = shooting.penalties(game, name, weapon)
        against = [mod for mod in against if len(mod) == 3]  # Not another side's vehicle's.
        bonus = sheet.attack_with(weapon) + sum(mod[0] for mod in against)
        text = f"{bonus:+}, {_weapon(weapon, game.scene.units)}"
        if weapon.critical or weapon.area != "none":
            text += f", DC {shooting.effect_dc(game, name, weapon, against)}"
        yield Fact(weapon.name, text, "SF-55" if shooting.mounted(game, name, weapon) else "SF-C08")


def _weapon(weapon: Weapon, units: Units = "feet") -> str:
    damage = weapon.damage + (f" × {weapon.multiplier}" if weapon.multiplier > 1 else "")
    parts = [
        f"{damage} {' and '.join(weapon.damage_type)}".strip(),
        "melee" if weapon.melee else show_distance(weapon.increment_ft, units),
        weapon.area != "none" and f"{weapon.area} {show_distance(weapon.area_ft, units)}",
        weapon.critical and f"critical {weapon.critical}",
    ]
    return ", ".join(part for part in parts if part)


def _chase_dcs(level: int) -> Fact:
    bases = {
        "keep pace": maneuvers.KEEP_PACE_DC,
        "evade": maneuvers.EVADE_DC,
        "trick": maneuvers.TRICK_DC,
        "speed up": maneuvers.SPEED_UP_DC,
    }
    return Fact("Chase DCs", ", ".join(f"{n} {dc + level}" for n, dc in bases.items()), "SF-H03")


def vehicle_facts(sheet: Vehicle) -> Iterator[Fact]:
    stats, usual = sheet.stats, Settings()
    level = show_level(1 if sheet.level is None else sheet.level)
    yield Fact("Vehicle", f"level {level}, {stats.size}, {' and '.join(sheet.movement)}", "SF-C05")
    speed = f"{stats.drive_speed_ft} ft, full {stats.full_speed_ft} ft"
    yield Fact("Speed", speed + (f", {sheet.mph:g} mph" if sheet.mph else ""), "SF-06")
    yield Fact("Defences", f"EAC {stats.eac}, KAC {stats.kac}, hardness {stats.hardness}", "SF-C16")
    yield Fact("Hit Points", f"{stats.hp}, broken at {stats.broken_at}", "SF-C17")
    yield Fact("Cover", sheet.cover, "SF-C20")
    yield Fact("Collision", f"{sheet.collision.formula}, DC {sheet.collision.dc}", "SF-68")
    yield Fact("Piloting", f"{sheet.piloting:+}", "SF-C20")
    yield Fact(
        "Attacks from it", f"{sheet.attack:+}, {stats.attack_full_speed:+} at full speed", "SF-52"
    )
    if stats.passengers is not None or sheet.complement:
        crew = f", complement {sheet.complement}" if sheet.complement else ""
        yield Fact("Passengers", f"{stats.passengers or 0}{crew}", "SF-C20")
    race = collisions.RACE_DC + stats.level
    yield Fact("Race DC", f"{race}, {race + collisions.DEAD_STOP} from a dead stop", "SF-20")
    yield Fact("Unsafe racing DC", str(usual.unsafe_dc + stats.level), "SF-26")
    yield _chase_dcs(stats.level)
    yield Fact("Boarding DC", str(walking.BOARDING_DC + stats.kac), "SF-C21")
    yield Fact("Repair DC", str(systems.engineering_dc(usual.repair_dc, stats.level)), "SF-C19")
    if sheet.weapons:
        dc = systems.engineering_dc(usual.refit_dc, stats.level)
        yield Fact("Weapon removal DC", str(dc), "SF-67")
    yield from (Fact(weapon.name, _weapon(weapon), "SF-55") for weapon in sheet.weapons)
    fitted = [
        sheet.autocontrol and "autocontrol",
        sheet.autopilot is not None and f"autopilot {sheet.autopilot:+}",
        sheet.stealth is not None and f"stealth {sheet.stealth:+}",
        sheet.extradimensional_storage and "extradimensional storage",
        *(f"{s.name} {s.range_ft} ft" if s.range_ft else s.name for s in sheet.senses),
        *(f"bay: {bay}" for bay in sheet.expansion_bays),
        *sheet.other_systems,
    ]
    if any(fitted):
        yield Fact("Systems", ", ".join(one for one in fitted if one))
    if sheet.price is not None:
        yield Fact("Price", f"{sheet.price:,} credits")
    if sheet.source:
        yield Fact("Source", sheet.source)


def person_facts(sheet: Person) -> Iterator[Fact]:
    for label, rank in (("Level", sheet.level), ("CR", sheet.cr)):
        if rank is not None:
            yield Fact(label, show_level(rank))
    yield Fact("Health", f"{sheet.stamina} SP, {sheet.hp} HP, {sheet.resolve} RP", "SF-C15")
    yield Fact("Defences", f"EAC {sheet.eac}, KAC {sheet.kac}", "SF-C08")
    saves = f"Fortitude {sheet.fortitude:+}, Reflex {sheet.reflex:+}, Will {sheet.will:+}"
    yield Fact("Saves", saves, "SF-C14")
    yield Fact("Initiative", f"{sheet.initiative:+}", "SF-C01")
    yield Fact("Speed", f"{sheet.speed_ft} ft, run {walking.RUN * sheet.speed_ft} ft", "SF-C04")
    names = "piloting acrobatics athletics bluff computers engineering perception stealth survival"
    skills = {name: getattr(sheet, name) for name in names.split()}
    trained = (f"{n} {bonus:+}" for n, bonus in skills.items() if bonus or n == "piloting")
    yield Fact("Skills", ", ".join(trained), "SF-C07")
    for weapon in sheet.weapons:
        yield Fact(weapon.name, f"{sheet.attack_with(weapon):+}, {_weapon(weapon)}", "SF-C08")
