"""Ways to play a seat. Each tries a few actions in turn, and takes the first that is legal."""

from collections.abc import Iterator
from typing import ClassVar

from motorpool.engine.actions import Action
from motorpool.engine.ruleset import Tactic
from motorpool.rulesets.starfinder import ground, pieces
from motorpool.rulesets.starfinder.acting import affords
from motorpool.rulesets.starfinder.attacks import Attack, FullAttack
from motorpool.rulesets.starfinder.controls import Start, TakeControl
from motorpool.rulesets.starfinder.driving import Drive, Return, RunOver, over
from motorpool.rulesets.starfinder.geometry import Cell, along, between, facing, turned
from motorpool.rulesets.starfinder.maneuvers import (
    BreakFree,
    Collide,
    Engage,
    Evade,
    KeepPace,
    SlowDown,
    SpeedUp,
    Trick,
)
from motorpool.rulesets.starfinder.modes import Escape
from motorpool.rulesets.starfinder.pieces import box, distance, helm, ride
from motorpool.rulesets.starfinder.racing import Race, StopShort
from motorpool.rulesets.starfinder.ramming import Ram, aim
from motorpool.rulesets.starfinder.state import Game
from motorpool.rulesets.starfinder.systems import Scan
from motorpool.rulesets.starfinder.targeting import (
    best_shot,
    only_ramming_hurts,
    quarry_of,
    worth_two,
)
from motorpool.rulesets.starfinder.timing import End
from motorpool.rulesets.starfinder.units import SQUARE_FT
from motorpool.rulesets.starfinder.walking import Board, Disembark, Move, Stand

Plans = Iterator[Action]
AMBUSH_FT = 100
POINT_BLANK_FT = 60


def toward(game: Game, mover: str, goal: Cell, feet: int) -> Cell | None:
    """The end of a clear, straight move at a goal, or else to one side of what is in the way."""
    at, budget = box(game, mover)[:2], feet // SQUARE_FT
    line = between(at, goal)
    end = ground.clear_run(game, mover, between(at, line.at(budget)), budget)
    if end != at or not line.steps:
        return end
    way = facing(line.dx, line.dy)
    for forward, right in ((1, 0), (1, 1), (1, -1), (0, 1), (0, -1), (-1, 1)):
        end = ground.clear_run(
            game, mover, along(at, way, forward * budget, right * budget), budget
        )
        if end != at:
            return end
    return None


class Crew(Tactic):
    """What every seat does unless its tactic says otherwise: shoot, and keep the vehicle going."""

    rams: ClassVar[bool] = False
    boards: ClassVar[bool] = False
    closes_to_ft: ClassVar[int] = POINT_BLANK_FT

    def choose(self, game: Game, actor: str) -> Action:
        state = game.state
        if state.phase == "pilot":
            plans = self.maneuver(game, actor, ride(game, actor))
        elif state.budget.standard or state.budget.move:
            plans = self.plans(game, actor)
        else:
            return self.last_word(game, actor)
        for action in plans:
            if not action.refusal(game):
                return action
        return End(actor)

    def last_word(self, game: Game, actor: str) -> Action:
        return End(actor)

    def driver(self, game: Game, own: str, foe: str) -> "Crew":
        """The tactic that handles the vehicle against this foe."""
        return self

    def plans(self, game: Game, actor: str) -> Plans:
        state, own = game.state, ride(game, actor)
        vehicle, at_helm = state.vehicles.get(own), ""
        if vehicle and vehicle.hp:
            at_helm = helm(game, own)
            if not (at_helm or vehicle.autocontrol_on):
                yield TakeControl(actor)
        if at_helm != actor and self._is_done(game, actor):
            return
        foe = quarry_of(game, actor)
        if vehicle and at_helm == actor:
            if state.phase == "grid":
                if vehicle.starts_left:
                    yield Start(actor)
                if actor == own and not game.scene.vehicle[own].war_machine:
                    yield from _cruise(game, own)
                else:
                    yield from self.driver(game, own, foe).steer(game, actor, own, foe)
            elif vehicle.engagement and self.driver(game, own, foe).rams:
                yield from [Collide(actor, ride(game, foe))] if foe else ()
        if actor == own:
            return
        if foe:
            yield from self.fight(game, actor, own, foe)
        elif not state.result and state.phase == "grid":
            yield Scan(actor)

    def _is_done(self, game: Game, actor: str) -> bool:
        """Whether someone who is not piloting has no use for what is left of the turn."""
        person = game.state.people.get(actor)
        return not (person and (game.state.budget.standard or self.boards or person.prone))

    def steer(self, game: Game, actor: str, own: str, foe: str) -> Plans:
        state, vehicle = game.state, game.state.vehicles[own]
        if game.scene.map and pieces.off_map(game, own):
            yield Return(actor)
        elif foe and self.rams and affords(game, "full") and ride(game, foe) in ("", foe):
            if foe in state.people and (end := over(game, own, foe)):
                yield RunOver(actor, end)
            ram, line = Ram(actor, foe), aim(game, own, foe)
            if line and not ram.in_the_way(game, own, line):
                yield ram
        if vehicle.motion == "racing":
            if self.rams or not foe:
                yield StopShort(actor)
            yield Drive(actor)
            yield StopShort(actor)
        elif foe and ride(game, foe) != own and (state.budget.move or self.rams):
            u, v, _, _ = box(game, foe)
            near = distance(game, own, foe) <= self.closes_to_ft
            if near and not self.rams:
                return
            way = facing(u - vehicle.at[0], v - vehicle.at[1])
            if not state.budget.move and best_shot(game, actor, foe):
                return
            end = vehicle.at if near else toward(game, own, (u, v), pieces.drive_speed(game, own))
            if end and (end != vehicle.at or way != vehicle.heading):
                yield Drive(
                    actor, end, facing(u - end[0], v - end[1]) if end != vehicle.at else way
                )

    def fight(self, game: Game, actor: str, own: str, foe: str) -> Plans:
        state, person = game.state, game.state.people[actor]
        if person.prone:
            yield Stand(actor)
        piloting = bool(own) and helm(game, own) == actor
        if (
            self.boards
            and foe in state.vehicles
            and not piloting
            and _stays_crewed(game, actor, own)
        ):
            yield Board(actor, foe)
        if state.budget.standard and (shot := best_shot(game, actor, foe)):
            target, weapon = shot
            if state.budget.move and worth_two(game, actor, target, weapon):
                yield FullAttack(actor, target, weapon)
            yield Attack(actor, target, weapon)
        elif state.phase != "grid" or not (self.boards or game.scene.person[actor].weapons):
            return
        elif not own and state.budget.standard and distance(game, actor, foe) > SQUARE_FT:
            speed = game.scene.person[actor].speed_ft
            if end := toward(game, actor, box(game, foe)[:2], speed):
                yield Move(actor, end)
        elif own and not state.vehicles[own].hp and state.budget.standard:
            yield Disembark(actor)

    def maneuver(self, game: Game, actor: str, own: str) -> Plans:
        vehicles = game.state.vehicles
        vehicle = vehicles[own]
        rivals = pieces.rivals(game, own) if own else []
        if not rivals or actor == own and not game.scene.vehicle[own].war_machine:  # noqa: RUF021
            yield KeepPace(actor)
            return
        nearest = min(rivals, key=lambda one: abs(vehicles[one].zone - vehicle.zone))
        lead = vehicle.zone - vehicles[nearest].zone
        if vehicle.quarry:
            if vehicle.engagement and not self.rams:
                yield BreakFree(actor)
            here = pieces.zone_of(game, own)
            if lead > 0 and here and here.trick:
                yield Trick(actor, zone=True)
        elif lead > 0:
            yield SlowDown(actor)
        elif not lead and game.scene.goal != "catch":
            if self.driver(game, own, nearest).rams or self.boards:
                yield Engage(actor, nearest)
            yield Evade(actor)
        yield SpeedUp(actor, route=_shortcut(game, vehicle.zone) if game.scene.splits else "")
        yield Evade(actor)


def _shortcut(game: Game, zone: int) -> str:
    ahead = (z for z in game.scene.zones if z.shortcut == "speed" and 0 < z.zone - zone <= 2)
    return next((one.route for one in ahead), "")


def _stays_crewed(game: Game, actor: str, own: str) -> bool:
    """Whether to leave for another vehicle: not from one that they have just boarded."""
    return not own or game.scene.side[own] == game.scene.side[actor]


def _cruise(game: Game, own: str) -> Plans:
    """SF-49 and SF-50: a cautious autopilot drives to its destination, and otherwise stops."""
    vehicle = game.state.vehicles[own]
    yield StopShort(own)
    if vehicle.destination and vehicle.destination != vehicle.at:
        yield Drive(own, vehicle.destination)
        if end := toward(game, own, vehicle.destination, pieces.drive_speed(game, own)):
            yield Drive(own, end)


class Shoot(Crew):
    """Closes to short range and shoots. In a chase, it stays level and weaves. With no weapon
    that can hurt the foe, it rams."""

    def driver(self, game: Game, own: str, foe: str) -> Crew:
        return RAMMING if foe and only_ramming_hurts(game, own, foe) else self


class Ramming(Crew):
    """Rams or runs over the nearest foe. In a chase, it engages and collides."""

    rams, closes_to_ft = True, SQUARE_FT


RAMMING = Ramming()


class Chase(Ramming):
    """Runs the quarry down: catches up, engages, collides, and shoots on the way."""


class Boarding(Crew):
    """Pulls alongside so that passengers can leap across, fight and take the controls."""

    boards, closes_to_ft = True, SQUARE_FT


class Ambush(Ramming):
    """Keeps still until a foe is within 100 ft or has shot at it, then rams."""

    def plans(self, game: Game, actor: str) -> Plans:
        own = ride(game, actor)
        vehicle = game.state.vehicles.get(own)
        lurks = (
            vehicle
            and vehicle.hp == game.scene.vehicle[own].starting_hp
            and pieces.dead_stop(vehicle)
        )
        if (lurks or not own) and game.state.phase == "grid" and (foe := quarry_of(game, actor)):
            alone = not any(
                one.side == game.scene.side[actor]
                and ride(game, one.name) != own
                and pieces.able(game, one.name)
                for one in game.scene.people
            )
            if not alone and distance(game, actor, foe) > AMBUSH_FT:
                return iter(())
        return super().plans(game, actor)


class Flee(Crew):
    """Races for open ground and escapes. In a chase, it breaks free, speeds up and plays tricks."""

    def last_word(self, game: Game, actor: str) -> Action:
        escape = Escape(actor)
        return End(actor) if game.state.phase != "grid" or escape.refusal(game) else escape

    def steer(self, game: Game, actor: str, own: str, foe: str) -> Plans:
        vehicle = game.state.vehicles[own]
        yield Escape(actor)
        if affords(game, "full"):
            for right in (0, -3, 3, -6, 6, -10, 10):
                race = Race(actor, along(vehicle.at, vehicle.heading, 10, right).end)
                if not ground.contacts(game, own, race.line(game, own)):
                    yield race
        if vehicle.motion == "racing":
            yield Drive(actor)
            yield StopShort(actor)
        elif game.state.budget.move:
            goal = along(vehicle.at, vehicle.heading, 100).end
            end = toward(game, own, goal, pieces.drive_speed(game, own))
            yield Drive(actor, end or vehicle.at, None if end else turned(vehicle.heading, 1))


class FloorIt(Tactic):
    """Only races: one speed up each round of a chase, one race each round on the grid."""

    def choose(self, game: Game, actor: str) -> Action:
        phase = game.state.phase
        if phase == "combat":
            return End(actor)
        action = SpeedUp(actor) if phase == "pilot" else Race(actor)
        return End(actor) if action.refusal(game) else action


class StandAndShoot(Tactic):
    """Fires a mounted weapon at the nearest foe when it can, and does nothing else."""

    def choose(self, game: Game, actor: str) -> Action:
        own = ride(game, actor)
        if own and own != actor and game.state.budget.standard and (foe := quarry_of(game, actor)):
            for weapon in game.scene.vehicle[own].weapons:
                if not (attack := Attack(actor, foe, weapon.name)).refusal(game):
                    return attack
        return End(actor)


TACTICS: dict[str, Tactic] = {
    "shoot": Shoot(),
    "chase": Chase(),
    "flee": Flee(),
    "ram": RAMMING,
    "board": Boarding(),
    "ambush": Ambush(),
    "floor-it": FloorIt(),
    "stand-and-shoot": StandAndShoot(),
}
