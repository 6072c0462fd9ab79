"""Damage and all that can follow from it: wounds, wrecks, blasts, falls and rollovers."""

from msgspec import Struct
from msgspec.structs import replace

from motorpool.dice import total
from motorpool.engine.referee import Referee
from motorpool.rulesets.infinite import plane, tables
from motorpool.rulesets.infinite.defense import against_area, reflex_save
from motorpool.rulesets.infinite.pools import dice_pool
from motorpool.rulesets.infinite.sheets import Person, Vehicle
from motorpool.rulesets.infinite.state import (
    Body,
    Game,
    body,
    driver,
    exiled,
    gone,
    inside,
    profile,
    ridden_by,
)
from motorpool.rulesets.infinite.tables import RANKS, ceil_div
from motorpool.rulesets.infinite.words import CREW_LIST, MUFFLED, PHYSICAL

D10 = total(1, 10)
_MILDER = {"A": "L", "L": "B", "B": ""}


class Blow(Struct, frozen=True):
    """What kind of damage it is."""

    kind: str = "physical"
    grade: str = "L"
    piercing: int = 0
    unavoidable: bool = False
    rank: str = "unranked"


PLAIN_BLOW = Blow()
FALL = Blow(unavoidable=True)


def immune(sheet: Person | Vehicle, kind: str, rank: str) -> bool:
    """An immunity holds against its own Rank and lower (INF-17)."""
    return any(
        RANKS[held] >= RANKS[rank]
        for covered, held in sheet.immunities.items()
        if covered == kind or (covered == "physical" and kind in PHYSICAL)
    )


def on_object(sheet: Vehicle, amount: int, blow: Blow) -> int:
    """The Structure that a blow takes from a machine, in the order of INF-C14."""
    kind = blow.kind
    if kind in CREW_LIST or (sheet.immunities and immune(sheet, kind, blow.rank)):  # INF-02
        return 0
    if blow.unavoidable:
        return amount
    if blow.grade == "B":  # INF-33
        return 0
    hardness = max(0, sheet.hardness - blow.piercing)  # INF-35
    if kind in PHYSICAL:  # INF-C13
        amount -= hardness
    elif kind in MUFFLED:
        amount = ceil_div(amount - hardness, 2)
    elif kind == "acid" or (kind == "lightning" and not sheet.metal):
        amount = ceil_div(amount, 2)
    return amount if amount >= sheet.threshold else 0  # INF-36


def on_creature(sheet: Person, amount: int, blow: Blow) -> int:
    if sheet.immunities and immune(sheet, blow.kind, blow.rank):
        return 0
    if blow.unavoidable or blow.kind in CREW_LIST:
        return amount
    soak = sheet.damage_reduction if blow.kind in PHYSICAL else sheet.resistance
    return amount - soak if amount > soak else 0


def reduced(game: Game, name: str, amount: int, blow: Blow = PLAIN_BLOW) -> int:
    """What a piece would take of so much damage."""
    if name in game.scene.machines:
        return on_object(game.scene.vehicle[name], amount, blow)
    return on_creature(game.scene.creatures[name], amount, blow)


def hurt(game: Game, ref: Referee, name: str, amount: int, blow: Blow, rule: str) -> int:
    """Deal damage, and give how much of it counted."""
    taken = reduced(game, name, amount, blow)
    suffer(game, ref, name, taken, blow.grade, rule)
    return taken


def suffer(
    game: Game, ref: Referee, name: str, taken: int, grade: str, rule: str, tank: bool = False
) -> None:
    """Take damage that has already been reduced."""
    if not taken:
        ref.tell(rule, "{0} takes no damage.", name)
    elif name in game.scene.machines:
        vehicle = game.state.vehicles[name]
        blows_up = tank and 0 < vehicle.structure <= taken  # INF-80
        vehicle.structure = max(0, vehicle.structure - taken)
        text = "{0} is damaged[[0:: it loses {1} Structure and has {2} left]]."
        ref.tell(rule, text, name, taken, vehicle.structure)
        affected(game, ref, name)
        if blows_up:
            explode(game, ref, name)
        elif vehicle.condition == "disabled" or (not vehicle.structure and not vehicle.out):
            break_down(game, ref, name)
    else:
        piece, boxes = body(game, name), game.scene.creatures[name].boxes
        mark(piece, boxes, taken, grade)
        text = "{0} is hurt[[0:: {1} {2}, and now has {3}B {4}L {5}A of {6} Health]]."
        ref.tell(
            rule, text, name, taken, grade, piece.bashing, piece.lethal, piece.aggravated, boxes
        )
        if piece.aggravated == boxes:
            ref.tell("INF-C16", "{0} is dead.", name)
        if not piece.out and not healthy(piece, boxes):
            collapse(game, ref, name)


def affected(game: Game, ref: Referee, name: str) -> None:
    """What touches a vehicle sets off its driver's triggers (INF-17)."""
    if pilot := driver(game, name):
        for trigger in game.scene.person[pilot].triggers:
            ref.tell("INF-17", "{0} counts as affected[[0:, and may use {1}]].", pilot, trigger)


def healthy(piece: Body, boxes: int) -> int:
    left = boxes - piece.bashing - piece.lethal - piece.aggravated
    return left if left > 0 else 0


def mark(piece: Body, boxes: int, points: int, grade: str) -> None:
    """Write damage on the track: healthy boxes first, then B, then L (INF-C16)."""
    room = healthy(piece, boxes)
    fresh, points = (room, points - room) if points > room else (points, 0)
    if grade == "L":
        piece.lethal += fresh
    elif grade == "B":
        piece.bashing += fresh
    else:
        piece.aggravated += fresh
    if points and piece.bashing:
        worsened = min(points, piece.bashing)
        piece.bashing -= worsened
        points -= worsened
        if grade == "A":
            piece.aggravated += worsened
        else:
            piece.lethal += worsened
    if points:
        grave = min(points, piece.lethal)
        piece.lethal -= grave
        piece.aggravated += grave


def collapse(game: Game, ref: Referee, name: str) -> None:
    piece = body(game, name)
    piece.out = True
    if piece.aggravated < game.scene.creatures[name].boxes:
        ref.tell("INF-C16", "{0} is unconscious.", name)
    plane.lose_grip(game, name)
    if name in game.state.vehicles:
        knock_down(game, ref, name)
    elif ridden_by(game, name) and not ref.check(D10, name, "staying mounted", "INF-94", (), 6):
        unhorse(game, ref, name)


def area_damage(
    game: Game,
    ref: Referee,
    name: str,
    amount: int,
    blow: Blow,
    rule: str,
    *,
    swiftness: int = 0,
    save: bool = True,
    hull: bool = True,
) -> int:
    """INF-C15. With `hull`, someone in an enclosed vehicle has its Sealed (INF-16)."""
    who = profile(game, name)
    if save and not blow.unavoidable:
        more = against_area(game, who, blow.piercing, swiftness)
        amount -= reflex_save(game, ref, name, "INF-C15", amount, more)
    sealed, armor = (0 if name in game.scene.machines else who.mind.sealed), who.armor
    if hull and (shell := inside(game, name)) and game.scene.vehicle[shell].plating >= sealed:
        sealed = armor = game.scene.vehicle[shell].plating
    if blow.piercing and blow.piercing >= armor + who.sheet.shield:  # INF-C12
        sealed = 0
    armor -= max(0, blow.piercing - who.sheet.shield)
    if sealed and amount > 0 and not blow.unavoidable:
        grade = _MILDER[blow.grade] if amount < armor + sealed else blow.grade
        ref.tell("INF-C15 INF-16", "{0} is Sealed against it.", name)
        amount, blow = max(0, amount - sealed) if grade else 0, replace(blow, grade=grade)
    left = max(0, blow.piercing - who.armor - who.sheet.shield)
    return hurt(game, ref, name, amount, replace(blow, piercing=left), rule)


def caught_in(
    game: Game, centre: str, radius: int, kind: str = "physical", shell: str = ""
) -> list[str]:
    """The pieces reached by an area that starts in the open, or inside `shell`. Nothing crosses
    a hull (INF-16) but the crew's own kinds of harm (INF-04)."""
    return [
        name
        for name in game.scene.piece
        if plane.distance(game, centre, name) <= radius + plane.SLACK
        and (kind in CREW_LIST or shell in (name, inside(game, name)))
        and not (gone(game, name) or exiled(game, body(game, name)))
    ]


def disable(game: Game, ref: Referee, name: str) -> None:
    """INF-76. A wreck stops where it is, or drops out of the sky."""
    vehicle = game.state.vehicles[name]
    vehicle.condition = "disabled" if vehicle.condition == "running" else vehicle.condition
    if not vehicle.out:
        vehicle.out, vehicle.conditions = True, {}
    if vehicle.speed and (game.scene.settings.wreck_stops or vehicle.condition == "exploded"):
        vehicle.speed = 0
        ref.tell("INF-R20", "{0} comes to a halt.", name)
    game.state.guards.pop(name, None)
    plane.lose_grip(game, name)
    if vehicle.altitude and not vehicle.fallen and vehicle.condition != "exploded":
        plummet(game, ref, name)


def break_down(game: Game, ref: Referee, name: str) -> None:
    """The chance die of INF-75."""
    vehicle = game.state.vehicles[name]
    dice = dice_pool(luck=tables.legendary(profile(game, name).mind.presence))
    if ref.check(dice, name, "breakdown", "INF-75", (), 1):
        ref.tell("INF-76 INF-78", "{0} is disabled.", name)
    else:
        rounds = ref.roll(D10, name, "rounds to the explosion", "INF-75")
        vehicle.condition, vehicle.fuse = "burning", rounds + 1
        text = "{0} is burning[[0:, and will explode {1} rounds after this one]]."
        ref.tell("INF-75 INF-R11", text, name, rounds)
    disable(game, ref, name)


def explode(game: Game, ref: Referee, name: str) -> None:
    """INF-77. Each vehicle that the blast wrecks burns on a fuse of its own."""
    sheet, vehicle = game.scene.vehicle[name], game.state.vehicles[name]
    vehicle.condition, vehicle.fuse, vehicle.structure = "exploded", 0, 0
    disable(game, ref, name)
    ref.tell("INF-77 INF-78 INF-R11", "{0} explodes, and is a total loss.", name)
    within = [one for one in vehicle.crew if not game.state.people[one].clinging]
    hull = game.scene.settings.sealed_in_blast
    away = exiled(game, vehicle)  # INF-R21
    for one in vehicle.crew[:] if away else caught_in(game, name, sheet.size):
        if one not in within:
            area_damage(game, ref, one, sheet.structure, PLAIN_BLOW, "INF-77")
    for one in within:
        area_damage(game, ref, one, sheet.structure, PLAIN_BLOW, "INF-77", save=False, hull=hull)
    for one in vehicle.crew[:]:
        plane.step_off(game, one, name)
        fall(game, ref, one, vehicle.altitude + vehicle.fallen, "INF-C17")
    plane.let_go(game, name)
    vehicle.altitude = vehicle.fallen = 0


def fall(game: Game, ref: Referee, name: str, height: int, rule: str) -> int:
    """INF-C17: nothing reduces it but the Reflex save. Gives the damage."""
    if height <= 3:
        return 0
    ref.tell(rule, "{0} hits the ground as from {1} m.", name, height)
    successes = reflex_save(game, ref, name, "INF-C17", ceil_div(height - 3, 2))
    amount = tables.fall_damage(height, successes, game.scene.settings.fall_cap)
    return hurt(game, ref, name, amount, FALL, "INF-C17 INF-R01")


def jolt(game: Game, ref: Referee, name: str, taken: int, rule: str) -> None:
    """Everyone aboard takes half of what their vehicle took (INF-60)."""
    if taken > 1:
        for one in game.state.vehicles[name].crew[:]:
            if not exiled(game, game.state.people[one]):
                felt = on_creature(game.scene.creatures[one], taken // 2, PLAIN_BLOW)
                suffer(game, ref, one, felt, "L", rule)


def plummet(game: Game, ref: Referee, name: str) -> None:
    """One round of a flyer's fall (INF-74)."""
    vehicle = game.state.vehicles[name]
    first, second, third, last = tables.DROPS
    rate = {0: first, first: second, first + second: third}.get(vehicle.fallen, last)
    drop = min(rate, vehicle.altitude)
    vehicle.fallen, vehicle.moved = vehicle.fallen + drop, True
    plane.put(game, name, vehicle.at, vehicle.altitude - drop)
    plane.slip_holds(game)
    ref.tell("INF-74", "{0} falls {1} m.", name, drop)
    if not vehicle.altitude:
        height, vehicle.fallen = vehicle.fallen, 0
        roll_over(game, ref, name, "INF-74")
        crash(game, ref, name, height, "INF-74")


def crash(game: Game, ref: Referee, name: str, height: int, rule: str) -> None:
    """A machine's fall, which its crew feel as they would a collision (INF-R20)."""
    taken = fall(game, ref, name, height, rule)
    if game.scene.settings.crash_hurts_crew:
        jolt(game, ref, name, taken, "INF-60 INF-R20")


def roll_over(game: Game, ref: Referee, name: str, rule: str) -> None:
    """INF-67, or for a machine in the air INF-74."""
    vehicle = game.state.vehicles[name]
    if vehicle.altitude:
        if not vehicle.fallen:
            plummet(game, ref, name)
    elif not vehicle.rolled_over and vehicle.condition != "exploded":
        vehicle.rolled_over, vehicle.speed = True, 0
        ref.tell(rule, "{0} rolls over.", name)


def knock_down(game: Game, ref: Referee, name: str) -> None:
    """Make a piece prone. Riders fall, whether it is they or their mount (INF-94, INF-97)."""
    if name in game.scene.machines:
        if game.scene.vehicle[name].type == "robot":
            roll_over(game, ref, name, "INF-67")
        else:
            ref.tell("INF-46", "{0} cannot be knocked prone.", name)
        return
    if ridden_by(game, name):
        unhorse(game, ref, name)
    piece = body(game, name)
    if not piece.prone:
        piece.prone = True
        ref.tell("INF-C26", "{0} is prone.", name)
    if name in game.state.vehicles:
        throw_riders(game, ref, name)
        height, piece.altitude = piece.altitude, 0
        fall(game, ref, name, height, "INF-C17")


def throw_riders(game: Game, ref: Referee, mount: str) -> None:
    for rider in game.state.vehicles[mount].crew[:]:
        unhorse(game, ref, rider)


def unhorse(game: Game, ref: Referee, name: str) -> None:
    """A rider's fall (INF-93)."""
    person = game.state.people[name]
    mount, sheet = person.aboard, game.scene.vehicle[person.aboard]
    saddle = 2 * sheet.size // 5 if sheet.height is None else sheet.height
    height = (person.altitude or saddle) + 3
    guessed = sheet.height is None and not person.altitude
    ref.tell("INF-93 INF-R17" if guessed else "INF-93", "{0} falls from {1}.", name, mount)
    lose_rider(game, ref, name)
    if fall(game, ref, name, height, "INF-93"):
        person.prone = True
        ref.tell("INF-93", "{0} is prone.", name)


def lose_rider(game: Game, ref: Referee, name: str) -> None:
    """Part a rider from a mount, which flees unless it has the will to fight (INF-94)."""
    mount = game.state.people[name].aboard
    animal = game.state.vehicles[mount]
    plane.step_off(game, name, mount)
    if not (animal.crew or animal.out or animal.held_by or game.scene.vehicle[mount].fights):
        animal.condition, animal.out = "fled", True
        ref.tell("INF-94", "{0} bolts from the fight.", mount)
