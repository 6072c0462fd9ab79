"""Moving along the line: rolls, Speed Classes, terrain and flight."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.board import Trace
from motorpool.engine.convert import find_name
from motorpool.engine.fields import VehicleName, about
from motorpool.engine.referee import Mod, Referee
from motorpool.rulesets.lurasko import boarding, sight, speed
from motorpool.rulesets.lurasko.crew import TOO_LATE, cannot_drive, drive
from motorpool.rulesets.lurasko.groups import GROUP_LIMIT, on_foot_at, shake_off_calls, vehicle_at
from motorpool.rulesets.lurasko.rolls import as_crew, by_the_book, graded, hindered
from motorpool.rulesets.lurasko.rounds import pass_on
from motorpool.rulesets.lurasko.sheets import FAR, ZONE, SpeedClass
from motorpool.rulesets.lurasko.state import (
    Game,
    Mover,
    PersonState,
    VehicleState,
    allied,
    aloft,
    can_act,
    carrier,
    is_out,
    piece,
)

GRADES = ("fail", "pass", "rush")
WATER_DICE = {"calm": 10, "rough": 12}
FAST_GROUND_DIE = 12
MOST_STEPS = 100


def mover_objections(game: Game, name: str) -> Iterator[Refusal]:
    if game.state.phase != "movement":
        yield TOO_LATE
    if is_out(game, name):
        yield impossible(f"{name} is out of the fight.", "LA-C19")
    mover = piece(game, name)
    if isinstance(mover, PersonState):
        if mover.aboard or mover.rides:
            yield impossible(f"{name} goes where {mover.aboard or mover.rides} goes.", "LA-06")
        if mover.knocked_down or not can_act(game, name):
            yield Refusal(f"{name} cannot move.", "LA-C11")
        return
    if refusal := cannot_drive(game, name):
        yield refusal
    if mover.overturned:
        yield impossible(f"{name} is overturned.", "LA-R27")
    if mover.height == "none" and speed.immobilized(game, mover):
        yield impossible(f"{name} is immobilized.", "LA-C18")


def finish_move(game: Game, ref: Referee, name: str) -> None:
    if game.state.turns.now == name:  # The GM may have forced it out of turn.
        pass_on(game, ref)


def clear_steps(game: Game, name: str, heading: int, steps: int) -> int:
    """How many of these steps lie before a barrier, or a shore that the mover cannot cross."""
    mover, scene = piece(game, name), game.scene
    if not (scene.barriers or scene.terrain) or aloft(mover):
        return steps
    for barrier in scene.barriers:
        ahead = (barrier.step - mover.step) * heading
        if 0 < ahead <= steps and barrier.name not in game.state.breached:
            steps = ahead - 1
    if name in scene.vehicle:
        for ahead in range(1, steps + 1):
            if not in_its_element(game, name, mover.step + ahead * heading):
                return ahead - 1
    return steps


def in_its_element(game: Game, name: str, step: int) -> bool:
    """LA-105."""
    ground = game.scene.ground(step // ZONE)
    if game.scene.vehicle[name].type == "watercraft":
        return ground.water != "none"
    return ground.water == "none" or ground.shore


def movement_die(game: Game, name: str, zone: int) -> int:
    """LA-10, LA-105."""
    if aloft(piece(game, name)):
        return FAST_GROUND_DIE
    ground, sheet = game.scene.ground(zone), game.scene.vehicle.get(name)
    if sheet and sheet.type == "watercraft":
        return WATER_DICE.get(ground.water, ground.movement_die)
    return ground.movement_die


def terrain_limit(game: Game, name: str, sc: int, heading: int, steps: int) -> Refusal | None:
    """Why the ground ahead cannot be crossed at SC1 or more."""
    mover = piece(game, name)
    if aloft(mover):
        return None
    if clear_steps(game, name, heading, steps) < steps:
        return Refusal("The way is blocked; slow down.", "LA-14")
    for zone in range(
        mover.step // ZONE, (mover.step + heading * steps) // ZONE + heading, heading
    ):
        ground = game.scene.ground(zone)
        if ground.obstacles or movement_die(game, name, zone) > FAST_GROUND_DIE:
            return Refusal(f"Zone {zone} is too rough for more than SC0.", "LA-14")
        if sc > 1 and not ground.road:
            return Refusal("SC2 needs a straight, well-kept road.", "LA-15")
    return None


def engaged_enemies(game: Game, name: str) -> int:
    mover = piece(game, name)
    if mover.sc or (name in game.state.vehicles and aloft(mover)):
        return 0
    foes = sum(not allied(game, name, one) for one in on_foot_at(game, mover.step))
    if name in game.state.vehicles:  # LA-96
        return foes if foes and vehicle_at(game, mover.step) == name else 0
    vehicle = vehicle_at(game, mover.step)
    return foes + bool(vehicle and not allied(game, name, vehicle))


def movement_roll(game: Game, ref: Referee, name: str, rush: bool, foes: int = 0) -> int:
    """LA-C09: 0 for a failure, 1 for a success, 2 for a full rush."""
    mover, needed = piece(game, name), game.scene.settings.rush_margin
    if isinstance(mover, VehicleState):  # LA-10
        spd, rush, rule = speed.effective_spd(game, name), True, "LA-10 LA-C09"
        mods: list[Mod] = [*hindered(game, mover.pilot, as_crew(game, name, mover.pilot))]
    else:
        sheet = game.scene.person[name]
        spd, rule = sheet.fly_spd if mover.flying else sheet.spd, "LA-C09"
        mods = [(-foes * game.scene.settings.engaged_hindrance, "engaged enemies", "LA-C09")]
    roll = (movement_die(game, name, mover.step // ZONE), spd)

    def grade(margin: int) -> str:
        return GRADES[(margin >= 0) + (rush and margin >= needed)]

    return GRADES.index(graded(game, ref, name, roll, "movement", rule, mods, grade))


def steps_earned(game: Game, ref: Referee, grade: int) -> int:
    """How far a movement roll can take someone (LA-C09)."""
    ours = game.scene.settings.move_steps[grade]
    return by_the_book(game, ref, "steps of movement", "LA-C09", ours, MOST_STEPS)


def travel(game: Game, ref: Referee, name: str, heading: Literal[1, -1], steps: int) -> None:
    mover = piece(game, name)
    came_round = isinstance(mover, VehicleState) and mover.circled > 0 and heading != mover.heading
    mover.heading, mover.moved = heading, clear_steps(game, name, heading, steps)
    mover.step += heading * mover.moved
    rule = "LA-16 LA-C08" + " LA-R33" * came_round if mover.sc else "LA-C09 LA-C08"
    ref.tell(rule, "{0} moves to step {1}, in zone {2}.", name, mover.step, mover.step // ZONE)
    if not mover.moved:
        return
    shake_off_calls(game, name)
    if isinstance(mover, PersonState):
        mover.defending = False
        for rider in game.state.people.values() if game.scene.person[name].automount else ():
            if rider.rides == name:
                rider.step, rider.defending = mover.step, False
        return
    stays_hidden = mover.stealth and not (mover.sc or game.scene.settings.moving_ends_stealth)
    if mover.hull_down or (mover.stealth and not stays_hidden):
        ref.tell("LA-52 LA-R29", "{0} leaves its spot.", name)
    mover.stealth, mover.hull_down = stays_hidden, False
    mover.search, mover.circled = None, 0
    goal = game.scene.vehicle[name].destination
    if goal is not None and 0 <= (mover.step - goal) * heading <= mover.moved:
        mover.gone = "escaped"
        ref.tell("LA-R32", "{0} reaches its destination and leaves the field.", name)
    elif mover.height != "none":
        sight.look_around(
            game, ref, name, lambda at: speed.zones_from_path(mover, at) <= sight.LONG_ZONES
        )


def _read_place(typed: Any, game: Any) -> Any:
    """A step, a point of the board, or the name of a piece to head for."""
    if not isinstance(typed, str):
        return typed
    if game and any(map(str.isalpha, typed)):
        return carrier(game, find_name(typed, game.scene.piece)).step
    return typed.partition(",")[0]


Place = Annotated[
    int, about("A step, or a piece", kind="point", read=_read_place, show=str, ge=-FAR, le=FAR)
]


class Move(Action, frozen=True):
    """Head for a step or a piece, changing Speed Class first if you name one."""

    verb, rule, cost, by = "move", "LA-10", "movement", "piece"
    aliases = ("drive", "go", "move-to")
    to: Place
    sc: Annotated[SpeedClass | None, about("The Speed Class to change to")] = None
    rush: Annotated[bool, about("A character rushes; vehicles always do")] = False
    fly: Annotated[bool, about("Take off first")] = False
    land: Annotated[bool, about("Land at the end")] = False
    onto: Annotated[VehicleName, about("The vehicle that a flyer lands on")] = ""

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterator[Self]:
        mover = piece(game, actor)
        if game.state.phase != "movement" or carrier(game, actor) is not mover:
            return
        most = game.scene.settings.move_steps[-1]
        for sc in range(max(0, mover.sc - 1), min(mover.sc + 1, speed.top_class(game, actor)) + 1):
            reach = {speed.CLASSES[sc].steps[1]} if sc else {1, most}
            for way in (mover.heading, -mover.heading):
                for steps in sorted(reach):
                    to = max(-FAR, min(FAR, mover.step + way * steps))
                    yield cls(actor, to, None if sc == mover.sc else sc, rush=False)
        sheet = game.scene.piece[actor]
        if getattr(sheet, "fly_spd", 0) or getattr(sheet, "aircraft", False):
            yield cls(actor, mover.step, fly=not aloft(mover), land=aloft(mover))
        if isinstance(mover, PersonState) and mover.flying:
            for name, vehicle in game.state.vehicles.items():
                if abs(vehicle.step - mover.step) <= most:
                    yield cls(actor, vehicle.step, onto=name)

    def _course(self, game: Game) -> tuple[int, Literal[1, -1], int]:
        """The class, the heading, and the steps if all goes well."""
        mover = piece(game, self.actor)
        sc, gap = mover.sc if self.sc is None else self.sc, self.to - mover.step
        heading: Literal[1, -1] = mover.heading if not gap else 1 if gap > 0 else -1
        if sc:
            least, _, most = speed.CLASSES[sc].steps
            return sc, heading, max(least, min(most, abs(gap)))
        return sc, heading, min(abs(gap), game.scene.settings.move_steps[-1])

    def objections(self, game: Game) -> Iterator[Refusal]:
        name, mover = self.actor, piece(game, self.actor)
        yield from mover_objections(game, name)
        sc, heading, steps = self._course(game)
        if self.fly or self.land or self.onto:
            yield from self._flight_objections(game, sc)
        elif not steps and not mover.sc:
            yield impossible(f"{name} is there already. To stay, hold.", "LA-12")
        if sc != mover.sc:
            yield from self._class_objections(game, sc)
        if mover.sc and not steps:
            yield Refusal("Only what began the phase in SC0 can stop.", "LA-12")
        if sc and heading != mover.heading and _holds_heading(game, mover):
            hint = " An aircraft can circle first." * _can_circle(game, mover)
            yield Refusal(f"At SC1 or more it cannot turn back.{hint}", "LA-16")
        # Braking as hard as the rules allow is never refused, or nothing might be legal.
        if sc and sc >= mover.sc and (limit := terrain_limit(game, name, sc, heading, steps)):
            yield limit
        if not mover.sc and steps and not self.fly and not clear_steps(game, name, heading, 1):
            yield impossible("The way is blocked.", "LA-105")
        if not sc and steps and len(game.state.people) >= GROUP_LIMIT and self._crowded(game):
            yield Refusal("That group already holds ten of this side.", "LA-96")

    def _crowded(self, game: Game) -> bool:
        there = [*on_foot_at(game, self.to), *filter(None, [vehicle_at(game, self.to)])]
        return sum(allied(game, self.actor, one) for one in there) >= GROUP_LIMIT

    def _class_objections(self, game: Game, sc: int) -> Iterator[Refusal]:
        name = self.actor
        if self.fly and name in game.scene.person:
            yield impossible("A flyer cannot take off and enter SC1 in one turn.", "LA-32")
        if self.fly:
            if sc > speed.rated_class(game.scene.vehicle[name], speed.spd(game, name)):
                yield impossible(f"{name} cannot reach SC{sc}.", "LA-09")
        elif sc > speed.top_class(game, name):
            rule = "LA-29" if name in game.scene.person else "LA-15" if sc > 2 else "LA-09"
            yield impossible(f"{name} cannot reach SC{sc}.", rule)
        if sc < speed.lowest_class(game, name) and not self.land:
            yield impossible(f"{name} cannot fly as slowly as SC{sc}.", "LA-R02")
        if abs(sc - piece(game, name).sc) > game.scene.settings.class_change:
            yield Refusal("That is too great a change of Speed Class for one phase.", "LA-R02")

    def _flight_objections(self, game: Game, sc: int) -> Iterator[Refusal]:
        name, mover = self.actor, piece(game, self.actor)
        sheet = game.scene.piece[name]
        if not (getattr(sheet, "fly_spd", 0) or getattr(sheet, "aircraft", False)):
            yield impossible(f"{name} cannot fly.", "LA-29")
        if self.fly == aloft(mover):
            yield impossible(f"{name} is {'already' if self.fly else 'not'} flying.", "LA-32")
        if self.fly and sc < getattr(sheet, "lowest_sc", 0):
            yield impossible(f"{name} cannot fly as slowly as SC{sc}.", "LA-R02")
        if (self.land or self.onto) and sc:
            yield impossible("Nothing lands above SC0.", "LA-32")
        if isinstance(mover, VehicleState) and self.land and speed.immobilized(game, mover):
            yield Refusal(f"{name} is gliding, and can only crash-land.", "LA-C18")
        if isinstance(mover, PersonState) and (self.land or self.onto) and mover.sc:
            yield Refusal("A flyer cannot leave SC1 and land in one turn.", "LA-32")
        if self.onto:
            vehicle = game.state.vehicles[self.onto]
            if isinstance(mover, VehicleState) or vehicle.gone or vehicle.step != self.to:
                yield impossible("Only a character lands on a vehicle, at its step.", "LA-81")
            yield from boarding.roof_objections(game, name, self.onto)

    def trace(self, game: Game) -> Trace:
        _, heading, steps = self._course(game)
        start = piece(game, self.actor).step
        clear = clear_steps(game, self.actor, heading, steps)
        return Trace(((start, 0), (start + heading * clear, 0)), "an obstacle" * (clear < steps))

    def resolve(self, game: Game, ref: Referee) -> bool:
        name, mover = self.actor, piece(game, self.actor)
        sc, heading, steps = self._course(game)
        mover.used_move = True
        if isinstance(mover, VehicleState):
            drive(game, name)
        if self.fly:
            _set_flight(game, ref, name, True)
        # Vehicles take SC1 unrolled; a character must first get clear (LA-33).
        foes = engaged_enemies(game, name) if not sc or isinstance(mover, PersonState) else 0
        if not sc:
            change_class(game, ref, name, 0)
        grade = 1
        if steps and (foes or not sc):
            grade = movement_roll(game, ref, name, self.rush, foes)
        held = bool(foes) and not grade
        if held:
            ref.tell("LA-33 LA-C09" if sc else "LA-C09", "{0} cannot break away.", name)
        elif sc:
            change_class(game, ref, name, sc)
            travel(game, ref, name, heading, steps)
        elif steps:
            steps = min(abs(self.to - mover.step), steps_earned(game, ref, grade))
            travel(game, ref, name, heading, steps)
        if self.onto and mover.step == self.to:
            ref.tell("LA-81", "{0} lands on {1}.", name, self.onto)
            boarding.reach_roof(game, ref, name, self.onto)
        elif self.land:
            _set_flight(game, ref, name, False)
        finish_move(game, ref, name)
        return not held


def _set_flight(game: Game, ref: Referee, name: str, flying: bool) -> None:
    mover = piece(game, name)
    if isinstance(mover, PersonState):
        mover.flying = flying
    else:
        mover.height, mover.energy = "long" if flying else "none", 0
        mover.strafed, mover.turn_about, mover.inbound = None, 0, 0
    ref.tell("LA-32", "{0} takes off." if flying else "{0} lands.", name)


def change_class(game: Game, ref: Referee, name: str, sc: int) -> None:
    mover = piece(game, name)
    if sc != mover.sc:
        mover.sc = sc
        rule = "LA-09 LA-R02" if name in game.state.vehicles else "LA-29 LA-32"
        ref.tell(rule, "{0} changes to SC{1}.", name, sc)
        if isinstance(mover, VehicleState):
            boarding.shed_riders(game, ref, name)


def _can_circle(game: Game, mover: Mover) -> bool:
    """LA-R33."""
    return isinstance(mover, VehicleState) and aloft(mover) and game.scene.settings.aircraft_circle


def _holds_heading(game: Game, mover: Mover) -> bool:
    """LA-16, unless an aircraft has circled for long enough to come round."""
    if isinstance(mover, PersonState):
        return mover.sc > 0
    return (mover.sc > 0 or mover.under_way) and mover.circled < game.scene.settings.circling_rounds


def must_keep_going(game: Game, name: str) -> bool:
    """What is at speed and cannot circle must cover ground (LA-12, LA-16)."""
    mover = piece(game, name)
    return mover.sc > 0 and not _can_circle(game, mover)


def straight_on(game: Game, name: str, sc: int) -> Move:
    """Keep the heading, at the fastest class up to `sc` that is allowed."""
    mover = piece(game, name)
    while True:
        steps = speed.CLASSES[sc].steps[1] or game.scene.settings.move_steps[-1]
        move = Move(name, mover.step + mover.heading * steps, None if sc == mover.sc else sc)
        if sc < mover.sc or not sc or not move.refusal(game):
            return move
        sc -= 1
