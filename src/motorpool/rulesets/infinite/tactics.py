"""Ways to play a seat. Each proposes actions and lets their own objections decide."""

from collections.abc import Iterator
from math import dist, inf

from motorpool.engine.actions import Action
from motorpool.engine.ruleset import Tactic
from motorpool.rulesets.infinite import collisions, harm, plane
from motorpool.rulesets.infinite.attacks import Attack, loaded
from motorpool.rulesets.infinite.close_tactics import best_attack, ready_weapon, sabotage, wrestle
from motorpool.rulesets.infinite.driving import Drive, Evade, Pace, Ram, new_speed, turn_towards
from motorpool.rulesets.infinite.gear import Weapon
from motorpool.rulesets.infinite.manoeuvres import Escape
from motorpool.rulesets.infinite.movement import Approach, Charge, Move, Rise, legs, towards
from motorpool.rulesets.infinite.rounds import End
from motorpool.rulesets.infinite.seats import Bail, TakeControls
from motorpool.rulesets.infinite.stances import Parry
from motorpool.rulesets.infinite.state import (
    Game,
    body,
    driven_by,
    driver,
    exiled,
    inside,
    machine,
    profile,
)

_SWERVES = (0, 15, -15, 45, -45)
_LAST = 1e12
"""Added to the distance of a hidden foe."""


def nearest_foe(game: Game, actor: str) -> str:
    """The nearest piece that keeps another side in the fight, or the hull around it."""
    scene, state = game.scene, game.state
    here, side = body(game, actor).at, scene.side[actor]
    best, found = inf, ""
    for other, names in scene.mainstays.items():
        for name in names if other != side else ():
            piece = state.people.get(name) or state.vehicles[name]
            apart = dist(here, piece.at) + _LAST * (name in scene.concealed)
            if apart < best and not piece.out and not exiled(game, piece):
                best, found = apart, name
    shell = inside(game, found) if found in state.people else ""
    return shell if shell and shell != inside(game, actor) else found


def main_weapon(game: Game, unit: str) -> Weapon:
    """The first that is loaded, or else the last."""
    for weapon in game.scene.piece[unit].arms.values():
        if not weapon.ammo or loaded(game, unit, weapon):
            break
    return weapon


def safe_pace(game: Game, name: str) -> Pace:
    """As fast as can be had without a rollover check."""
    ride = machine(game, name)
    limit = ride.safe_speed if game.scene.settings.speed_rollover else ride.speed
    if new_speed(game, name, "accelerate") <= limit:
        return "accelerate"
    return "hold" if game.state.vehicles[name].speed <= limit else "brake"


def clear_run(game: Game, actor: str, name: str, pace: Pace, wanted: float) -> Drive:
    """The drive nearest to the wanted turn that hits nothing; failing that, braking."""
    vehicle, speed = game.state.vehicles[name], new_speed(game, name, pace)
    may_turn = game.scene.settings.free_turn or game.state.people[actor].actions.standard
    most = game.scene.vehicle[name].agility.turn if may_turn and not vehicle.turned else 0
    for swerve in _SWERVES if most else (0,):
        turn = max(-most, min(most, round(wanted) + swerve))
        if not collisions.contacts(game, name, vehicle.at, vehicle.heading + turn, speed):
            return Drive(actor, pace, turn=turn)
    return Drive(actor, "brake", intent="spare")


def _mount_ready(game: Game, actor: str) -> bool:
    if (mount := legs(game, actor)) == actor:
        return False
    budget = game.state.vehicles[mount].actions
    return budget is None or budget.has("move")


class Scripted(Tactic):
    """Takes the first of its ideas that the rules allow, and ends the turn when none is left."""

    def choose(self, game: Game, actor: str) -> Action:
        piece = body(game, actor)
        budget = piece.actions
        busy = budget and (budget.standard or budget.move or _mount_ready(game, actor))
        if busy and not piece.out and actor not in game.scene.machines:
            for action in self.ideas(game, actor):
                if not action.refusal(game):
                    return action
        return End(actor)

    def ideas(self, game: Game, actor: str) -> Iterator[Action]:
        raise NotImplementedError


class FloorIt(Scripted):
    """Only races: accelerates straight ahead every turn, whatever the risk."""

    def ideas(self, game: Game, actor: str) -> Iterator[Action]:
        ride = driven_by(game, actor)
        if ride in game.scene.machines:
            yield Drive(actor, "accelerate")
        elif ride:
            mount = game.state.vehicles[ride]
            yield Move(actor, plane.ahead(mount.at, mount.heading, profile(game, ride).speed))


class StandAndShoot(Scripted):
    """Attacks the nearest foe when it can, and does nothing else."""

    def ideas(self, game: Game, actor: str) -> Iterator[Action]:
        if foe := nearest_foe(game, actor):
            yield Attack(actor, foe)


class Fighter(Scripted):
    """Closes, shoots, charges and rams when it pays; keeps a safe speed; flees as a quarry.

    On foot against a machine that it can hardly hurt, it locates, breaches and boards.
    """

    reckless = False
    wrestles = False

    def ideas(self, game: Game, actor: str) -> Iterator[Action]:
        piece, person = body(game, actor), game.state.people.get(actor)
        aboard = person.aboard if person else ""
        ride = game.state.vehicles.get(aboard)
        armed = piece.actions is not None and piece.actions.standard > 0
        if holder := piece.held_by or (ride.held_by if ride else ""):
            held = actor if piece.held_by else aboard
            pieces = game.scene.piece
            if held in game.state.pinned or pieces[holder].size <= pieces[held].size:
                yield Escape(actor)
        if piece.prone or (ride and (ride.rolled_over or ride.prone)):
            yield Rise(actor)
        if ride and aboard in game.scene.machines:
            if (ride.out or ride.rolled_over) and not ride.altitude:
                yield Bail(actor)
            if ride.pilot == actor:
                if armed or not ride.driven:
                    yield from self.at_controls(game, actor, aboard, armed)
                return
            if (pilot := driver(game, aboard)) and game.scene.side[pilot] != game.scene.side[actor]:
                yield Attack(actor, pilot)
            elif not pilot and not ride.out:
                yield TakeControls(actor)
        if aboard and ride and ride.pilot != actor:
            if armed and not inside(game, actor) and (foe := nearest_foe(game, actor)):
                yield best_attack(game, actor, foe)
        else:
            yield from self.on_legs(game, actor, armed)

    def at_controls(self, game: Game, actor: str, name: str, armed: bool) -> Iterator[Action]:
        sheet, vehicle = game.scene.vehicle[name], game.state.vehicles[name]
        if not (foe := nearest_foe(game, actor)):
            return
        shooting = armed and bool(sheet.arms or not sheet.closed)
        person = game.state.people.get(foe)
        bulk = person.aboard or foe if person else foe
        if bulk == name and armed:
            yield Attack(actor, foe)
        if shooting and sheet.type == "robot" and main_weapon(game, name).melee:
            if not plane.in_reach(game, name, foe):
                yield Charge(actor, foe)
            elif self.wrestles:
                yield from wrestle(game, actor, name, foe)
        if shooting and (weapon := ready_weapon(game, name if sheet.arms else actor, foe)):
            yield best_attack(game, actor, foe, weapon)
        if vehicle.held_by:
            yield Parry(actor)
        elif not vehicle.driven and bulk != name:
            if sheet.role == "quarry":
                yield clear_run(game, actor, name, self.pace(game, name), 0)
            else:
                yield from self.hunt(game, actor, name, bulk)
        if not shooting:
            yield Evade(actor)

    def pace(self, game: Game, name: str) -> Pace:
        return "accelerate" if self.reckless else safe_pace(game, name)

    def hunt(self, game: Game, actor: str, name: str, foe: str) -> Iterator[Action]:
        sheet, vehicle = game.scene.vehicle[name], game.state.vehicles[name]
        pace = self.pace(game, name)
        gap, speed = plane.gap(game, name, foe), new_speed(game, name, pace)
        if gap <= speed and (self.reckless or self.ram_pays(game, name, foe, speed)):
            yield Ram(actor, foe, pace, "strike")
        weapon = main_weapon(game, name) if sheet.arms else None
        if weapon and sheet.role == "none" and not self.reckless and not vehicle.altitude:
            if gap <= (sheet.reach if weapon.melee else weapon.range):
                if not vehicle.speed:
                    return
                pace = "brake"
            elif weapon.melee and gap < speed:
                pace = "hold" if 0 < vehicle.speed <= gap else "brake"
        yield clear_run(game, actor, name, pace, turn_towards(game, name, body(game, foe).at))

    def ram_pays(self, game: Game, name: str, foe: str, speed: int) -> bool:
        sheet = game.scene.vehicle[name]
        if not sheet.arms or sheet.role == "pursuer":
            return True
        damage = collisions.impact(game, speed)
        return harm.reduced(game, foe, damage) > 2 * harm.reduced(game, name, damage)

    def on_legs(self, game: Game, actor: str, armed: bool) -> Iterator[Action]:
        runner = legs(game, actor)
        budget, speed = body(game, runner).actions, profile(game, runner).speed
        if not armed and budget and not (budget.standard or budget.move):
            return
        for name, vehicle in game.state.vehicles.items():
            if 0 < vehicle.fuse < 3 and (
                plane.distance(game, runner, name) <= game.scene.vehicle[name].size
            ):
                yield Move(actor, towards(game, runner, name, -speed))
        if not (foe := nearest_foe(game, actor)):
            return
        if runner in game.scene.vehicle and game.scene.vehicle[runner].role == "quarry":
            yield Move(actor, towards(game, runner, foe, -speed))
        weapon = main_weapon(game, actor)
        gap, reach = plane.gap(game, runner, foe), game.scene.piece[runner].reach
        near = gap <= reach + plane.SLACK
        if armed and runner == actor and foe in game.scene.machines:
            yield from sabotage(game, actor, foe)
        if armed and weapon.melee and not near:
            if gap <= game.scene.settings.charge_moves * speed + reach:
                yield Charge(actor, foe)
        elif armed:
            if self.wrestles and weapon.melee:
                yield from wrestle(game, actor, actor, foe)
            yield best_attack(game, actor, foe, weapon.name if near and weapon.melee else "")
        if near and runner != actor:
            yield Attack(runner, foe)
        elif not near and (armed or weapon.melee or gap > weapon.range):
            yield Approach(actor, foe)


class Rammer(Fighter):
    """Like fighter, but always accelerates, and rams whatever the cost."""

    reckless = True


class Wrestler(Fighter):
    """Like fighter, but grapples, throws or trips a foe on guard, and strikes all-out."""

    wrestles = True
