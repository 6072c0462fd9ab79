"""Damage to people, vehicles and obstacles, and the loss of control that can follow."""

from motorpool.dice import D20, total
from motorpool.engine.referee import Mods, Referee
from motorpool.rulesets.starfinder.ground import lies_in, standing
from motorpool.rulesets.starfinder.outcome import review
from motorpool.rulesets.starfinder.pieces import box, engaged, occupants
from motorpool.rulesets.starfinder.state import Game, VehicleState

MAX_FALLING_DICE = 20


def hurt(game: Game, ref: Referee, name: str, damage: int, rule: str, ignores: int = 0) -> None:
    """One instance of damage to anything. `ignores` is hardness that does not count."""
    if name in game.state.vehicles:
        _hurt_vehicle(game, ref, name, damage, rule, ignores)
    elif name in game.state.people:
        hurt_person(game, ref, name, damage, rule)
    elif (patch := game.scene.patch[name]).kind == "obstacle":
        lost = max(0, damage - max(0, patch.hardness - ignores))
        game.state.damage[name] = game.state.damage.get(name, 0) + lost
        ref.tell(rule, "{0} loses {1} HP.", name, lost)
        if not standing(game, name, patch):
            ref.tell("SF-C16", "{0} is destroyed.", name)


def overkill(game: Game, name: str) -> int | None:
    """The damage past which more would change nothing."""
    if vehicle := game.state.vehicles.get(name):
        return vehicle.hp + game.scene.vehicle[name].stats.hardness
    person = game.state.people.get(name)
    return person.stamina + person.hp + game.scene.person[name].hp if person else None


def _hurt_vehicle(
    game: Game, ref: Referee, name: str, damage: int, rule: str, ignores: int
) -> None:
    vehicle, stats = game.state.vehicles[name], game.scene.vehicle[name].stats
    before, hardness = vehicle.hp, max(0, stats.hardness - ignores)
    lost = min(before, max(0, damage - hardness))  # SF-C16
    vehicle.hp -= lost
    template = "{0} takes the blow[[0:: it loses {1} HP after hardness {2}, and has {3} left]]."
    ref.tell(rule, template, name, lost, hardness, vehicle.hp)
    if lost and not vehicle.hp:
        wreck(game, ref, name)
    elif vehicle.hp <= stats.broken_at < before:
        ref.tell("SF-C17", "{0} is broken.", name)


def wreck(game: Game, ref: Referee, name: str) -> None:
    """SF-C18."""
    vehicle = game.state.vehicles[name]
    ref.tell("SF-C18", "{0} is wrecked.", name)
    halt(vehicle)
    disengage(game, name)
    vehicle.autopilot_on, vehicle.escaping, vehicle.hiding = False, "", None
    if vehicle.altitude > 0:
        height, vehicle.altitude = vehicle.altitude, 0
        ref.tell("SF-C18", "{0} falls {1}.", name, game.scene.far(height))
        hurts, rule = height >= 10 and game.scene.settings.wreck_fall_hurts, "SF-C18 SF-R26"
        for one in occupants(game, name) if hurts else ():
            hurt_person(game, ref, one, falling_damage(ref, one, height, rule), rule)
    if sunk(game, name):
        ref.tell("SF-C18", "{0} sinks.", name)
    review(game, ref)


def falling_damage(ref: Referee, name: str, feet: int, rule: str) -> int:
    """SF-C21: a d6 for each 10 feet."""
    dice = total(min(max(feet // 10, 1), MAX_FALLING_DICE), 6)
    return ref.roll(dice, name, "falling damage", rule)


def sunk(game: Game, name: str) -> bool:
    return not game.state.vehicles[name].hp and (
        game.scene.environment == "water"
        or (game.state.phase == "grid" and bool(lies_in(game, box(game, name), "water")))
    )


def halt(vehicle: VehicleState) -> None:
    """Autocontrol ends with the movement (SF-45)."""
    vehicle.motion, vehicle.coast_ft, vehicle.autocontrol_on = "stopped", 0, False


def disengage(game: Game, name: str) -> None:
    others = engaged(game, name)
    for one in (name, *others) if len(others) == 1 else (name,):
        game.state.vehicles[one].engagement = 0


def hurt_person(
    game: Game, ref: Referee, name: str, damage: int, rule: str, nonlethal: bool = False
) -> None:
    """SF-C15."""
    person, sheet = game.state.people[name], game.scene.person[name]
    if person.dead:
        return
    dying = not (person.hp or person.stable)
    tired = min(person.stamina, damage)
    lost = min(person.hp, damage - tired)
    person.stamina -= tired
    person.hp -= lost
    template = (
        "{0} is hurt[[0:, losing {1} Stamina and {2} HP, with {3} and {4} left]]."
        if sheet.stamina
        else "{0} is hurt[[0:, losing {2} HP, with {4} left]]."
    )
    ref.tell(rule, template, name, tired, lost, person.stamina, person.hp)
    if not person.hp and damage:
        person.stable = nonlethal and not dying
        massive = damage - tired - lost >= sheet.hp
        person.dead = not nonlethal and (massive or not is_pc(game, name))
        drop(game, ref, name)


def is_pc(game: Game, name: str) -> bool:
    sheet = game.scene.person[name]
    return sheet.side == game.scene.players if sheet.pc is None else sheet.pc


def drop(game: Game, ref: Referee, name: str) -> None:
    person = game.state.people[name]
    fate = "dead" if person.dead else "knocked out" if person.stable else "unconscious and dying"
    ref.tell("SF-C15", "{0} is {1}.", name, fate)
    person.readied, person.delaying, person.reaction = None, False, False
    let_go(game, ref, name, "SF-36")
    review(game, ref)


def let_go(game: Game, ref: Referee, name: str, rule: str) -> None:
    """If `name` is piloting, they stop. The vehicle keeps their count (SF-37)."""
    aboard = game.state.people[name].aboard
    vehicle = game.state.vehicles.get(aboard)
    if vehicle and vehicle.pilot == name:
        vehicle.pilot = ""
        if vehicle.hp and not (vehicle.autopilot_on or vehicle.autocontrol_on):
            ref.tell(rule, "{0} is uncontrolled.", aboard)
            share_count(game, aboard, name)


def share_count(game: Game, vehicle: str, person: str) -> None:
    """Give a vehicle a turn of its own, just after a person's."""
    turns = game.state.turns
    if person in turns.order and turns.now != vehicle:
        turns.move(vehicle, person, after=True)


def meets(result: int, natural: int, needed: int) -> bool:
    """SF-C08 and SF-C14: an attack or a save fails on a natural 1, and succeeds on a 20."""
    return natural == 20 or (natural > 1 and result >= needed)


def reflex(ref: Referee, name: str, rule: str, mods: Mods, dc: int, about: str) -> bool:
    """SF-C14."""

    def saved(result: int, natural: int) -> bool:
        return meets(result, natural, dc)

    return ref.read(D20, name, "Reflex save", rule, mods, saved, dc, about)
