"""Ways to play a seat. Each proposes actions and lets their own objections decide."""

from collections.abc import Iterator
from math import dist, inf

from motorpool.engine.actions import Action
from motorpool.engine.ruleset import Tactic
from motorpool.rulesets.infinite import collisions, harm, plane
from motorpool.rulesets.infinite.attacks import WEAK_SPOT, Attack, facing, penalties
from motorpool.rulesets.infinite.defense import helpless
from motorpool.rulesets.infinite.driving import Drive, Evade, Pace, Ram, new_speed, turn_towards
from motorpool.rulesets.infinite.manoeuvres import Escape
from motorpool.rulesets.infinite.movement import Approach, Charge, Move, Rise, legs, towards
from motorpool.rulesets.infinite.rounds import End
from motorpool.rulesets.infinite.seats import Bail, TakeControls
from motorpool.rulesets.infinite.state import (
    Game,
    body,
    driven_by,
    driver,
    inside,
    machine,
    profile,
)
from motorpool.rulesets.infinite.weak_spots import located

_SWERVES = (0, 15, -15, 45, -45)


def nearest_foe(game: Game, actor: str) -> str:
    """The nearest piece that keeps another side in the fight, or the hull around it."""
    scene, state = game.scene, game.state
    here, side = body(game, actor).at, scene.side[actor]
    best, found = inf, ""
    for other, names in scene.mainstays.items():
        for name in names if other != side else ():
            piece = state.people.get(name) or state.vehicles[name]
            if not piece.out and (apart := dist(here, piece.at)) < best:
                best, found = apart, name
    shell = inside(game, found)
    return shell if shell and shell != inside(game, actor) else found


def best_attack(game: Game, actor: str, foe: str) -> Attack:
    """A coup on the helpless, and a shot at a known tank when the pool can bear it."""
    if foe not in game.scene.machines:
        return Attack(actor, foe)
    attack = Attack(actor, foe)
    unit = attack.unit(game)
    if not game.scene.piece[unit].arms or unit == foe:
        return attack
    coup, tank = helpless(game, foe), located(game, actor, foe, "tank")
    if not (coup or tank) or (strike := attack.strike(game, unit)).weapon.radius:
        return attack
    dice = strike.test.size - facing(game, unit, foe, strike.weapon).total
    dice += sum(mod[0] for mod in penalties(game, unit, foe, strike.weapon))
    return Attack(actor, foe, aim="tank" if tank and dice > 2 * WEAK_SPOT else "body", coup=coup)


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
    most = 0 if vehicle.turned else game.scene.vehicle[name].agility.turn
    for swerve in _SWERVES:
        turn = max(-most, min(most, round(wanted) + swerve))
        if not collisions.contacts(game, name, vehicle.at, vehicle.heading + turn, speed):
            return Drive(actor, pace, turn=turn)
    return Drive(actor, "brake", intent="spare")


class Scripted(Tactic):
    """Takes the first of its ideas that the rules allow, and ends the turn when none is left."""

    def choose(self, game: Game, actor: str) -> Action:
        piece = body(game, actor)
        budget = piece.actions
        busy = budget and (budget.standard or budget.move or legs(game, actor) != actor)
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
    """Closes, shoots, charges and rams when it pays; keeps a safe speed; flees as a quarry."""

    reckless = False

    def ideas(self, game: Game, actor: str) -> Iterator[Action]:
        piece, person = body(game, actor), game.state.people.get(actor)
        aboard = person.aboard if person else ""
        ride = game.state.vehicles.get(aboard)
        armed = piece.actions is not None and piece.actions.standard > 0
        if piece.held_by or (ride and ride.held_by):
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
            if not driver(game, aboard) and not ride.out:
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
        if shooting and sheet.type == "robot" and next(iter(sheet.arms.values())).melee:
            yield Charge(actor, foe)
        if shooting:
            yield best_attack(game, actor, foe)
        if not vehicle.driven and bulk != name:
            pace: Pace = "accelerate" if self.reckless else safe_pace(game, name)
            if sheet.role == "quarry":
                yield clear_run(game, actor, name, pace, 0)
            else:
                yield from self.hunt(game, actor, name, bulk, pace)
        if not armed or not shooting:
            yield Evade(actor)

    def hunt(self, game: Game, actor: str, name: str, foe: str, pace: Pace) -> Iterator[Action]:
        sheet, vehicle = game.scene.vehicle[name], game.state.vehicles[name]
        gap, speed = plane.gap(game, name, foe), new_speed(game, name, pace)
        if gap <= speed and (self.reckless or self.ram_pays(game, name, foe, speed)):
            yield Ram(actor, foe, pace, "strike")
        weapon = next(iter(sheet.arms.values()), None)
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
            blast = game.scene.vehicle[name].size
            if 0 < vehicle.fuse < 3 and plane.distance(game, runner, name) <= blast:
                yield Move(actor, towards(game, runner, name, -speed))
        if not (foe := nearest_foe(game, actor)):
            return
        if runner in game.scene.vehicle and game.scene.vehicle[runner].role == "quarry":
            yield Move(actor, towards(game, runner, foe, -speed))
        weapon = next(iter(game.scene.piece[actor].arms.values()))
        gap, near = plane.gap(game, runner, foe), plane.in_reach(game, runner, foe)
        if armed and weapon.melee and not near:
            if gap <= 2 * speed + game.scene.piece[runner].reach:
                yield Charge(actor, foe)
        elif armed:
            yield best_attack(game, actor, foe)
        if near and runner != actor:
            yield Attack(runner, foe)
        elif not near and (armed or weapon.melee or gap > weapon.range):
            yield Approach(actor, foe)


class Rammer(Fighter):
    """Like fighter, but always accelerates, and rams whatever the cost."""

    reckless = True
