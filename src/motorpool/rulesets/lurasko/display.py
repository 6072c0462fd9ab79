"""The board, and each piece's card and sheet."""

from collections.abc import Iterator

from motorpool.engine.board import Board, Fact, Figure, Link, Status, Stop, Token
from motorpool.rulesets.lurasko import groups, sight, speed
from motorpool.rulesets.lurasko.damage import is_dead
from motorpool.rulesets.lurasko.sheets import FAILURES, ZONE, Character, Ground, Vehicle, Weapon
from motorpool.rulesets.lurasko.state import Game, aloft, carrier, degrees, inside, is_out

MOST_STOPS = 160
"""Past this many steps, the board shows only the zones that hold something."""
_FIGURES: dict[str, Figure] = {"aircraft": "aircraft", "watercraft": "boat"}


def _ground_note(ground: Ground) -> str:
    words = [
        ground.name,
        "road" * ground.road,
        "obstacles" * ground.obstacles,
        f"{ground.water} water" * (ground.water != "none"),
        f"d{ground.movement_die}" * (ground.movement_die != 12),
    ]
    return ", ".join(filter(None, words))


def board(game: Game) -> Board:
    state, scene = game.state, game.scene
    shown = [name for name, vehicle in state.vehicles.items() if not vehicle.gone]
    shown += [name for name, person in state.people.items() if not person.aboard]
    tokens = []
    for name in shown:
        place = carrier(game, name)
        away = bool(getattr(place, "turn_about", 0)) and getattr(place, "strafed", 0) is None
        note = f"SC{place.sc}" * (place.sc > 0)
        heading = 90 if place.heading > 0 else 270
        sheet = scene.vehicle.get(name)
        figure = _FIGURES.get(sheet.type, "car") if sheet else "car"
        spot = (name, place.step, aloft(place))
        tokens.append(Token(*spot, heading=heading, off_map=away, note=note, figure=figure))
    walls = {one.step: one.name for one in scene.barriers if one.name not in state.breached}
    zones = sorted({int(step) // ZONE for step in (*(token.x for token in tokens), *walls)}) or [0]
    if (zones[-1] - zones[0]) * ZONE <= MOST_STOPS:
        zones = list(range(zones[0] - 1, zones[-1] + 2))
    stops = tuple(
        Stop(
            step,
            f"Zone {zone}: {step}" if step % ZONE == 0 else str(step),
            note=walls.get(step) or _ground_note(scene.ground(zone)) * (step % ZONE == 0),
            hazard=step in walls,
        )
        for zone in zones
        for step in range(zone * ZONE, (zone + 1) * ZONE)
    )
    return Board("track", tuple(tokens), stops=stops, links=tuple(_links(game)), unit="steps")


def _links(game: Game) -> Iterator[Link]:
    vehicles = game.state.vehicles
    for name, plane in vehicles.items():
        for foe in plane.foes:
            if plane.over == foe and plane.advantage:
                yield Link(name, foe, f"advantage {plane.advantage}", directed=True)
            elif name < foe and not (vehicles[foe].over == name and vehicles[foe].advantage):
                yield Link(name, foe, "dogfight")


def status(game: Game, name: str) -> Status:
    out, settings = is_out(game, name), game.scene.settings
    if vehicle := game.state.vehicles.get(name):
        stuck = speed.immobilized(game, vehicle) and not vehicle.wreck
        words = (
            vehicle.wreck,
            vehicle.gone,
            ("gliding" if aloft(vehicle) else "immobilized") * stuck,
            "overturned" * vehicle.overturned,
            "hiding" * vehicle.stealth,
            "hull-down" * vehicle.hull_down,
            "hatch open" * (vehicle.hatch != "locked"),
            "dogfighting" * bool(vehicle.foes),
            "strafing"
            if vehicle.strafed is not None
            else "turning about" * bool(vehicle.turn_about),
        )
        full = settings.disabled_at * game.scene.vehicle[name].failure_factor
        # Damage has no limit, so the bar counts down to the degrees that would disable it.
        health = 0 if vehicle.wreck else max(1, full - vehicle.damage)
        return Status(health, full, bool(vehicle.wreck), tuple(filter(None, words)))
    person, down = game.state.people[name], degrees(game, name) >= settings.incapacitated_at
    conditions = (
        "dead" if is_dead(game, name) else "incapacitated" * down,
        "knocked down" * (person.knocked_down and not out and not inside(person)),
        "stunned" * person.stunned,
        "paralyzed" * person.paralyzed,
        "on top" * person.on_top,
        "flying" * person.flying,
        "defending" * person.defending,
        "crowded out" * groups.is_excess(game, name),
    )
    full = settings.incapacitated_at * game.scene.person[name].factor
    return Status(max(0, full - person.damage), full, down, tuple(filter(None, conditions)))


def card(game: Game, name: str) -> Iterator[Fact]:
    place = carrier(game, name)
    yield Fact("Position", f"step {place.step}, zone {place.step // ZONE}", "LA-C08", secret=False)
    if name in game.state.vehicles:
        yield from _vehicle_card(game, name)
        return
    person = game.state.people[name]
    if vehicle := game.state.vehicles.get(person.aboard):
        guns = ", ".join(gun for gun, who in vehicle.gunners.items() if who == name)
        seat = "controls" if vehicle.pilot == name else guns or "passenger"
        yield Fact("Seat", "on top" if person.on_top else seat, "LA-03", secret=False)
    left = ["major"] * (not person.major) + ["minor"] * (not person.minor_used)
    yield Fact("Actions left", " + ".join(left) or "none", "LA-C07", secret=False)
    if person.damage:
        hindrance = degrees(game, name) // game.scene.settings.degrees_per_hindrance
        hurt = f"{person.damage} damage, {degrees(game, name)} degrees, {hindrance} Hindrance"
        yield Fact("Injuries", hurt, "LA-C21")
    if person.aimed:
        yield Fact("Aimed at", person.aimed, "LA-42")
    yield from sheet_facts(game.scene.person[name])


def _vehicle_card(game: Game, name: str) -> Iterator[Fact]:
    vehicle, sheet = game.state.vehicles[name], game.scene.vehicle[name]
    way = "higher" if vehicle.heading > 0 else "lower"
    yield Fact("Speed Class", f"SC{vehicle.sc}, toward {way} steps", "LA-09", secret=False)
    if vehicle.sc:
        both = [speed.class_hindrance(game, vehicle.sc, rapid) for rapid in (False, True)]
        yield Fact(
            "To hit it", "{} Hindrance; {} if full-auto or energy".format(*both), "LA-19", False
        )
    yield Fact("Effective SPD", str(speed.effective_spd(game, name)), "LA-09")
    left = {"": "major", "fire": "other firers' attacks"}.get(vehicle.major, "none")
    yield Fact("Actions left", left, "LA-01", secret=False)
    failures = [
        f"{kind.title()} {getattr(vehicle, kind)}" for kind in FAILURES if getattr(vehicle, kind)
    ]
    yield Fact("Damage", ", ".join([str(vehicle.damage), *failures]), "LA-C17")
    if aloft(vehicle):
        yield Fact("Energy", f"{vehicle.energy}, with {vehicle.efficiency} efficiency", "LA-72")
    if vehicle.advantage:
        yield Fact("Advantage", f"{vehicle.advantage} over {vehicle.over}", "LA-62", secret=False)
    if vehicle.turn_about:
        yield Fact("Turning about", f"{vehicle.turn_about} actions to go", "LA-23")
    if vehicle.inbound:
        yield Fact("Arrives in", f"{vehicle.inbound} turns", "LA-26", secret=False)
    if vehicle.pilotless:
        yield Fact("Turns with no pilot", str(vehicle.pilotless), "LA-04", secret=False)
    if search := vehicle.search:
        wait = sight.ROUNDS_A_MINUTE - search.rounds
        progress = f"{search.points} of {sight.goal(game, search)}; next roll in {wait} rounds"
        yield Fact(f"Seeking {search.spot}", progress, "LA-48")
    yield from sheet_facts(sheet)


def _weapon(weapon: Weapon) -> Fact:
    flags = ("heavy", "full_auto", "energy", "melee", "zone")
    words = ["{}/{}".format(*weapon.hit), weapon.mount or ""]
    words += [flag.replace("_", "-") for flag in flags if getattr(weapon, flag)]
    words += ["area {}/{}".format(*weapon.area)] if weapon.area else []
    return Fact(weapon.name, ", ".join(filter(None, words)), "LA-34" if weapon.mount else "LA-C10")


def sheet_facts(sheet: Vehicle | Character) -> Iterator[Fact]:
    yield Fact("Armor", "{}-{}".format(*sheet.armor), "LA-C14")
    if isinstance(sheet, Character):
        yield Fact("Stats", f"DEX {sheet.dex}, INT {sheet.int}, SPD {sheet.spd}", "LA-C01")
        yield Fact("Injury factor", str(sheet.factor), "LA-C20")
    else:
        if sheet.frontal:
            yield Fact("Frontal armor", "{}-{}".format(*sheet.frontal), "LA-46")
        yield Fact("Failure factor", str(sheet.failure_factor), "LA-C15")
        yield Fact("SPD", f"{sheet.spd}, up to SC{speed.rated_class(sheet, sheet.spd)}", "LA-09")
        yield Fact("Seats", f"{sheet.seats}; {sheet.room} can fight inside", "LA-89")
        if sheet.aircraft:
            stats = f"AGI {sheet.agi}, PWR {sheet.pwr}, EFN {sheet.efn}, energy {sheet.max_energy}"
            yield Fact("Flight", stats, "LA-59")
            yield Fact("Turn about", f"{max(1, sheet.turn_about)} actions", "LA-23")
    yield from map(_weapon, sheet.arms.values())
