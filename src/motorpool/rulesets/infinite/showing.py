"""The board, cards and sheets, as every interface shows them."""

from collections.abc import Iterator

from motorpool.engine.board import Area, Board, Fact, Figure, Link, Status, Token
from motorpool.rulesets.infinite import harm, tables
from motorpool.rulesets.infinite.collisions import rollover_dc
from motorpool.rulesets.infinite.defense import defense, is_prone, reflex
from motorpool.rulesets.infinite.profiles import NOBODY, Machine, Profile
from motorpool.rulesets.infinite.scene import Settings
from motorpool.rulesets.infinite.seats import entry_moves
from motorpool.rulesets.infinite.sheets import Person, Vehicle
from motorpool.rulesets.infinite.state import Game, body, machine, profile
from motorpool.rulesets.infinite.weak_spots import firewall, locate_dc

_FIGURES: dict[str, Figure] = {"robot": "robot", "animal": "steed"}


def board(game: Game) -> Board:
    scene, state = game.scene, game.state
    tokens = [
        Token(
            *(name, *one.at, 2 * scene.radius[name], one.heading),
            altitude=one.altitude,
            note=f"{one.speed} m" if one.speed else "",
            off_map=one.condition == "fled",
            figure=_FIGURES.get(scene.vehicle[name].type, "car"),
        )
        for name, one in state.vehicles.items()
    ]
    tokens += [
        Token(name, *one.at, 2 * scene.radius[name])
        for name, one in state.people.items()
        if not one.aboard
    ]
    areas = []
    for fixed, half in scene.barriers:
        x, y = fixed.at
        areas.append(Area("obstacle", fixed.name, x - half, y - half, 2 * half, 2 * half))
    links = [
        Link(holder, name, "pins" if name in state.pinned else "holds", directed=True)
        for name in scene.piece
        if (holder := body(game, name).held_by)
    ]
    return Board("plane", tuple(tokens), tuple(areas), links=tuple(links), unit="m")


def status(game: Game, name: str) -> Status:
    piece, stance = body(game, name), game.state.guards.get(name)
    vehicle = game.state.vehicles.get(name)
    words: list[str] = [*piece.conditions]
    if piece.held_by:
        words.append("pinned" if name in game.state.pinned else "held")
    if is_prone(game, name):
        words.append("prone")
    if stance:
        held = {
            "evading": stance.evading,
            "parrying": stance.parrying,
            "total defense": stance.total,
        }
        words += [word for word in held if held[word]]
    if vehicle and vehicle.condition != "running":
        words.append(vehicle.condition)
    if vehicle and name in game.scene.machines:
        seen = {
            "rolled over": vehicle.rolled_over,
            "falling": vehicle.fallen,
            "holed": vehicle.hole,
        }
        words += [word for word in seen if seen[word]]
        return Status(
            vehicle.structure, game.scene.vehicle[name].structure, piece.out, tuple(words)
        )
    boxes = profile(game, name).mind.boxes
    healthy = harm.healthy(piece, boxes)
    if not healthy:
        words.append("dead" if piece.aggravated == boxes else "unconscious")
    return Status(healthy, boxes, piece.out, tuple(words))


def _weapons(who: Profile, ammo: dict[str, int]) -> Iterator[Fact]:
    for name, (weapon, test, cap) in who.strikes.items():
        parts = [str(test), f"cap {cap}{weapon.grade}"]
        parts += [] if weapon.melee else [f"range {weapon.range} m"]
        traits = {
            "AP": weapon.armor_piercing,
            "High Speed": weapon.swiftness,
            "area": weapon.radius,
        }
        parts += [f"{trait} {value}" for trait, value in traits.items() if value]
        parts += [f"ammo {ammo.get(name, weapon.ammo)}/{weapon.ammo}"] if weapon.ammo else []
        yield Fact(name, ", ".join(parts), "INF-55" if isinstance(who, Machine) else "INF-C10")


def _machine_card(game: Game, name: str) -> Iterator[Fact]:
    sheet, vehicle, ride = game.scene.vehicle[name], game.state.vehicles[name], machine(game, name)
    yield Fact("Current speed", f"{vehicle.speed} m", "INF-52", secret=False)
    yield Fact("Heading", f"{vehicle.heading:.0f}°", "INF-38", secret=False)
    most = sheet.most_structure(vehicle.hole)
    yield Fact("Structure", f"{vehicle.structure} of {most}", "INF-33")
    if vehicle.hole:
        yield Fact("Hole", f"Size {vehicle.hole}", "INF-82", secret=False)
    if vehicle.fuse:
        yield Fact("Explodes", f"{vehicle.fuse - 1} rounds after this one", "INF-75")
    yield Fact("Speed", f"{ride.speed} m, Acceleration {ride.acceleration}", "INF-37")
    yield Fact("Hardness", f"{sheet.hardness}, Threshold {sheet.threshold}", "INF-35")
    if sheet.rank != "S":
        yield Fact("Power", f"{vehicle.fuel} of {sheet.tank} days", "INF-27")
    if ride.driven:
        yield Fact("Emergency brake", str(ride.braking), "INF-54")
        yield Fact("Strike or spare", str(ride.steering), "INF-57")
        yield Fact("Head-on", str(ride.shoving), "INF-64")
    if ride.driven and game.scene.settings.speed_rollover:
        test, dc = ride.steering, rollover_dc(game, name)
        chance = test.dice.plus[test.size].distribution.at_least(dc)
        text = f"above {ride.safe_speed} m: {test} at DC {dc}, {chance:.1%} to stay upright"
        yield Fact("Rollover check", text, "INF-69")


def card(game: Game, name: str) -> Iterator[Fact]:
    piece, who = body(game, name), profile(game, name)
    if piece.altitude:
        yield Fact("Altitude", f"{piece.altitude} m", "INF-74", secret=False)
    if name in game.scene.machines:
        yield from _machine_card(game, name)
    else:
        if piece.actions is not None:
            yield Fact("Actions left", str(piece.actions), "INF-C07", secret=False)
        track = f"{piece.bashing}B {piece.lethal}L {piece.aggravated}A of {who.mind.boxes}"
        yield Fact("Health", track, "INF-C16")
        yield Fact("Speed", f"{who.speed} m", "INF-R18")
    if person := game.state.people.get(name):
        if person.clinging:
            yield Fact("Seat", "clinging", "INF-51", secret=False)
        yield Fact("Willpower", str(person.willpower), "INF-C08")
        for deed, effect in person.while_not.items():
            yield Fact(effect, f"while not {deed}", "INF-21")
    now = defense(game, name)
    rule = "INF-40" if name in game.scene.machines else "INF-C09"
    yield Fact("Defense", str(now.total), rule)
    yield Fact("Base Defense", str(now.base), rule)
    yield Fact("Defense successes", str(now.successes), rule)
    if not isinstance(who, Machine) or who.driven:
        yield Fact("Reflex", str(reflex(game, name)), "INF-42" if rule == "INF-40" else "INF-C06")
        yield from _weapons(who, piece.ammo)
    for kind, points in piece.conditions.items():
        if points:
            yield Fact(kind.capitalize(), f"{points} points", "INF-03")


def _machine_facts(sheet: Vehicle) -> Iterator[Fact]:
    ride = Machine(sheet, NOBODY, Settings())
    yield Fact("Rank", f"{sheet.rank}+{sheet.points}" if sheet.points else sheet.rank, "INF-39")
    yield Fact("Structure", str(sheet.structure), "INF-33")
    yield Fact("Armor", str(sheet.plating), "INF-31")
    yield Fact("Size penalty to Dodge, then Base", str(sheet.bulk), "INF-31")
    yield Fact("Hardness", str(sheet.hardness), "INF-35")
    yield Fact("Threshold", str(sheet.threshold), "INF-36")
    yield Fact("Sealed", str(sheet.plating) if sheet.closed else "open", "INF-16")
    yield Fact("Speed", f"{ride.speed} m", "INF-37")
    yield Fact("Acceleration", f"{ride.acceleration} m", "INF-37")
    yield Fact("Mobility", f"{sheet.mobility}, {sheet.agility.turn}° a move", "INF-38")
    yield Fact("Output", str(ride.strength), "INF-39")
    yield Fact("Handling", str(ride.dexterity), "INF-39")
    yield Fact("Weight", f"{sheet.kilograms:,} kg", "INF-68")
    yield Fact("Moves to enter", str(entry_moves(sheet.size)), "INF-48")
    yield Fact("Escape DC", str(sheet.pin_dc), "INF-62")
    yield Fact("Locate DC", str(locate_dc(sheet)), "INF-79")
    if sheet.hackable:
        yield Fact("Firewall", str(firewall(sheet)), "INF-86")
    cell = tables.CELLS.get(sheet.rank)
    yield Fact(
        "Power",
        f"{cell[1]} day{'s' * (cell[1] > 1)} on a {cell[0]}" if cell else "unlimited",
        "INF-27",
    )
    yield Fact("Capsule", "bound" if sheet.from_overseer else "none", "INF-30")
    if sheet.equipment:
        yield Fact("Equipment", ", ".join(sheet.equipment), "INF-26")
    for weapon in sheet.arms.values():
        yield Fact(weapon.name, f"{weapon.type}, {weapon.damage}{weapon.grade}", "INF-55")


def sheet_facts(sheet: Person | Vehicle) -> Iterator[Fact]:
    yield Fact("Size", str(sheet.size), "INF-31", secret=False)
    if isinstance(sheet, Vehicle):
        yield Fact("Type", sheet.type, "INF-01", secret=False)
        yield Fact("Essence", sheet.nature, "INF-01")
        if sheet.machine:
            yield from _machine_facts(sheet)
            return
    who = Profile(sheet, sheet.creature if isinstance(sheet, Vehicle) else sheet)
    yield Fact("Health", str(who.mind.boxes), "INF-C06")
    yield Fact("Speed", f"{who.speed} m", "INF-R18")
    yield Fact("Base Defense", str(who.base), "INF-C06")
    yield Fact("Armor", str(sheet.armor), "INF-C09")
    yield Fact("Reflex", str(who.reflex), "INF-C06")
    yield Fact("Max load", f"{tables.max_load(who.strength):,} kg", "INF-C18")
    yield from _weapons(who, {})
