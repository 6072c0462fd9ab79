"""Fighting as a body does: open to people, mounts and robots, but to no other machine."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import Annotated, Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.infinite import harm, plane, rolls, tables
from motorpool.rulesets.infinite.acting import (
    Act,
    did,
    fighter,
    hull_between,
    nearest,
    not_humanoid,
    out_of_reach,
    pay,
    targets,
    unable,
    units,
)
from motorpool.rulesets.infinite.attacks import facing, roll_attack
from motorpool.rulesets.infinite.defense import can_save
from motorpool.rulesets.infinite.driving import stuck
from motorpool.rulesets.infinite.movement import barred, cannot_walk, towards
from motorpool.rulesets.infinite.profiles import Machine, Test, better
from motorpool.rulesets.infinite.seats import dislodge
from motorpool.rulesets.infinite.state import (
    Game,
    body,
    driven_by,
    driver,
    profile,
    ridden_by,
)
from motorpool.rulesets.infinite.words import AttributeName, Point, Skill


def bulk(game: Game, name: str) -> int:
    """Size when set upon: a rider and their mount count as one (INF-96)."""
    scene = game.scene
    is_animal = name in scene.vehicle and name not in scene.machines
    partner = game.state.vehicles[name].pilot if is_animal else ridden_by(game, name)
    return scene.piece[name].size + (scene.piece[partner].size if partner else 0)


def _outsized(game: Game, test: Test, attacker: str, victim: str) -> Test:
    """The smaller side loses the difference in Size (INF-C23)."""
    lead = game.scene.piece[attacker].size - bulk(game, victim)
    lost = min(0, lead if test.who == attacker else -lead)
    return test._replace(mods=(*test.mods, (lost, "Size", "INF-C23"))) if lost else test


def _lead(game: Game, ref: Referee, ours: Test, theirs: Test, why: str, rule: str) -> int:
    """The margin of an opposed roll. The helpless do not roll."""
    if can_save(game, theirs.who):
        return rolls.margin(game, ref, ours, theirs, why, rule)
    return rolls.roll(game, ref, ours, why, rule)


def _wins(game: Game, ref: Referee, ours: Test, theirs: Test, why: str, rule: str) -> bool:
    if can_save(game, theirs.who):
        won = rolls.beats(game, ref, ours, theirs, why, rule)
    else:
        won = rolls.check(game, ref, ours, why, rule, 1)
    if not won:
        ref.tell(rule, "{0} holds off {1}.", theirs.who, ours.who)
    return won


def _ways_out(game: Game, name: str) -> tuple[Test, Test]:
    who = profile(game, name)
    return who.test("strength", "brawl", "grapple"), who.test("dexterity", "athletics", "grapple")


def struggle(game: Game, holder: str, victim: str) -> tuple[Test, Test]:
    """The two sides of a grapple."""
    grip = profile(game, holder).test("strength", "brawl", "grapple")
    ways = (_outsized(game, way, holder, victim) for way in _ways_out(game, victim))
    return _outsized(game, grip, holder, victim), better(*ways)


def _immobile(game: Game, unit: str) -> Iterator[Refusal]:
    return stuck(game, unit) if unit in game.scene.machines else cannot_walk(game, unit)


def _stride(game: Game, unit: str) -> int:
    who = profile(game, unit)
    return who.acceleration if isinstance(who, Machine) else who.speed


def _shift(game: Game, ref: Referee, unit: str, target: str, metres: int, rule: str) -> None:
    """Send the target straight away from the unit."""
    way = plane.bearing(body(game, unit).at, body(game, target).at)
    dislodge(game, ref, target)
    if target in game.state.vehicles and target not in game.scene.machines:
        harm.throw_riders(game, ref, target)
    plane.push(game, target, way, metres)
    ref.tell(rule, "{0} is sent {1} m back.", target, metres)


class Manoeuvre(Act, frozen=True):
    cost = "standard"
    target: PieceName

    def unit(self, game: Game) -> str:
        return fighter(game, self.actor, self.target)

    def objections(self, game: Game) -> Iterator[Refusal]:
        unit = self.unit(game)
        yield from not_humanoid(game, unit)
        person = game.state.people.get(unit)
        vehicle = game.state.vehicles.get(unit)
        if (person and person.aboard == self.target) or (vehicle and self.target in vehicle.crew):
            yield impossible(f"{unit} and {self.target} move as one.", self.rule)
        yield from unable(game, unit, self.cost)
        yield from out_of_reach(game, unit, self.target, self.rule)
        yield from hull_between(game, unit, self.target)

    def begin(self, game: Game, ref: Referee) -> str:
        unit = self.unit(game)
        pay(game, ref, unit, self.cost)
        ref.tell(self.rule, "{0} tries to {1} {2}.", unit, self.verb, self.target)
        return unit

    def lands(self, game: Game, ref: Referee, unit: str, touch: bool) -> bool:
        """The hit that deals no damage, but opens the struggle (INF-C23, INF-C29)."""
        strike = profile(game, unit).unarmed
        against = facing(game, unit, self.target, strike.weapon, touch=touch)
        if not (hit := roll_attack(game, ref, unit, self.target, strike, against, (), most=1)):
            ref.tell("INF-C23", "{0} misses.", unit)
        return hit > 0

    def forcing(self, game: Game, unit: str) -> tuple[Test, Test]:
        """The two sides of a trip or a bull rush."""
        ours = _outsized(game, profile(game, unit).unarmed.test, unit, self.target)
        return ours, profile(game, self.target).footing("balance")

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        for unit in units(game, actor):
            if not any(not_humanoid(game, fighter(game, unit))):
                near = [one for one in targets(game, actor) if plane.in_reach(game, unit, one)]
                yield from (cls(unit, target) for target in near or targets(game, actor)[:1])


class Grapple(Manoeuvre, frozen=True):
    """Seize and hold. A held mount drops its rider."""

    verb, rule = "grapple", "INF-C23"

    def resolve(self, game: Game, ref: Referee) -> bool:
        unit, target = self.begin(game, ref), self.target
        if not self.lands(game, ref, unit, touch=True):
            return False
        if not _wins(game, ref, *struggle(game, unit, target), "grapple", "INF-C23"):
            return False
        plane.free(game, target)
        body(game, target).held_by = unit
        ref.tell("INF-C23", "{0} holds {1}.", unit, target)
        if target in game.scene.machines:
            game.state.vehicles[target].speed = 0
        elif target in game.state.vehicles:  # INF-97
            harm.throw_riders(game, ref, target)
        return True


class Trip(Manoeuvre, frozen=True):
    """Knock the target prone. A rider falls, whichever of the two is tripped."""

    verb, rule = "trip", "INF-C23"

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from Manoeuvre.objections(self, game)
        if any(not_humanoid(game, self.target)):
            yield impossible(f"{self.target} cannot be knocked prone.", "INF-46")

    def resolve(self, game: Game, ref: Referee) -> bool:
        unit = self.begin(game, ref)
        won = self.lands(game, ref, unit, touch=True)
        if won := won and _wins(game, ref, *self.forcing(game, unit), "trip", "INF-C23"):
            harm.knock_down(game, ref, self.target)
        return won


class BullRush(Manoeuvre, frozen=True):
    """Push the target back a metre for each success that you win by, or knock it prone."""

    verb, rule = "bull-rush", "INF-C23"
    prone: Annotated[bool, about("Knock it prone instead of pushing it")] = False

    def resolve(self, game: Game, ref: Referee) -> bool:
        unit = self.begin(game, ref)
        if not self.lands(game, ref, unit, touch=False):
            return False
        lead = _lead(game, ref, *self.forcing(game, unit), "bull rush", "INF-C23")
        if lead <= 0:
            ref.tell("INF-C23", "{0} holds off {1}.", self.target, unit)
        elif self.prone:
            harm.knock_down(game, ref, self.target)
        else:
            _shift(game, ref, unit, self.target, lead, "INF-C23")
        return lead > 0


class Overrun(Manoeuvre, frozen=True):
    """Force your way through someone to their far side."""

    verb, rule, cost = "overrun", "INF-C24", "move"

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from Manoeuvre.objections(self, game)
        unit = self.unit(game)
        yield from _immobile(game, unit)
        yield from barred(game, unit, self.far_side(game, unit))

    def far_side(self, game: Game, unit: str) -> Point:
        return towards(game, unit, self.target, 2 * plane.distance(game, unit, self.target))

    def resolve(self, game: Game, ref: Referee) -> bool:
        unit, target = self.begin(game, ref), self.target
        other = profile(game, target)
        stand = other.test("strength" if other.strength >= other.dexterity else "dexterity")
        if not _wins(
            game, ref, profile(game, unit).footing("overrun"), stand, "overrun", self.rule
        ):
            return False
        plane.displace(game, unit, self.far_side(game, unit))
        did(game, ref, unit, "moving")
        ref.tell("INF-C24", "{0} forces a way past {1}.", unit, target)
        return True


class Feint(Manoeuvre, frozen=True):
    """Mislead the target, so that your next melee attack ignores its Base and Dodge."""

    verb, rule = "feint", "INF-C24"

    def resolve(self, game: Game, ref: Referee) -> bool:
        unit, target = self.begin(game, ref), self.target
        ours = profile(game, unit).test("intelligence", "subterfuge", "feint")
        theirs = profile(game, target).test("perception", "empathy", "feint")
        if won := _wins(game, ref, ours, theirs, "feint", "INF-C24"):
            game.state.feints[unit] = target
            ref.tell("INF-C24", "{0} falls for the feint.", target)
        return won


class Aid(Manoeuvre, frozen=True):
    """Lend your successes as dice to a friend's next roll, unless it attacks or defends."""

    verb, rule = "aid", "INF-C24"
    attribute: AttributeName = "strength"
    skill: Annotated[Skill, about("The Skill that you help with")] = "athletics"

    def resolve(self, game: Game, ref: Referee) -> bool:
        unit = self.begin(game, ref)
        test = profile(game, unit).test(self.attribute, self.skill, "aid")
        successes = rolls.roll(game, ref, test, "aid", "INF-C24")
        helped = driver(game, self.target) if self.target in game.scene.machines else self.target
        if successes and helped:
            game.state.aided[helped] = max(successes, game.state.aided.get(helped, 0))
        ref.tell("INF-C24", "{0} aids {1}[[0: with {2} dice]].", unit, self.target, successes)
        return successes > 0

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        side = game.scene.side
        friends = nearest(game, actor, (name for name in side if side[name] == side[actor]))
        return (cls(actor, one) for one in friends if plane.in_reach(game, actor, one))


class Holding(Manoeuvre, frozen=True):
    """Something done to a piece that you hold."""

    def objections(self, game: Game) -> Iterator[Refusal]:
        if body(game, self.target).held_by != self.unit(game) or self.target in game.state.pinned:
            yield impossible(f"{self.unit(game)} is not holding {self.target}.", "INF-C23")
        yield from Manoeuvre.objections(self, game)

    @classmethod
    def held(cls, game: Game, actor: str) -> list[tuple[str, str]]:
        return [
            (unit, name)
            for unit in units(game, actor)
            for name in game.scene.piece
            if body(game, name).held_by == fighter(game, unit, name)
        ]

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return (cls(*pair) for pair in cls.held(game, actor))


class Throw(Holding, frozen=True):
    """Hurl what you hold a metre for each of your successes."""

    verb, rule = "throw", "INF-C24"

    def resolve(self, game: Game, ref: Referee) -> bool:
        unit, target = self.begin(game, ref), self.target
        heave = profile(game, unit).test("strength", "athletics", "throw")
        ours = rolls.roll(game, ref, heave, "throw", "INF-C24")
        thrown = ours > 0
        if thrown and can_save(game, target):
            stand = profile(game, target).footing("balance")
            thrown = not rolls.check(game, ref, stand, "resisting a throw", "INF-C24", ours, unit)
        if thrown:
            _shift(game, ref, unit, target, ours, "INF-C24")
        return thrown


class Release(Holding, frozen=True):
    """Let go."""

    verb, rule, cost = "release", "INF-C23", ""

    def resolve(self, game: Game, ref: Referee) -> None:
        plane.free(game, self.target)
        ref.tell("INF-C23", "{0} lets go of {1}.", self.unit(game), self.target)


class Drag(Holding, frozen=True):
    """Move, and haul what you hold along. It pulls a rider from the saddle."""

    verb, rule, cost = "drag", "INF-97", "move"
    to: Point

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from Holding.objections(self, game)
        unit, load = self.unit(game), game.scene.vehicle.get(self.target)
        yield from _immobile(game, unit)
        if dist(body(game, unit).at, self.to) > _stride(game, unit) + plane.SLACK:
            yield Refusal(f"That is farther than {unit} can go in one move.", "INF-R18")
        yield from barred(game, unit, self.to)
        if load and load.kilograms > tables.max_push(profile(game, unit).strength):
            yield Refusal(f"{self.target} is too heavy to drag.", "INF-C18")

    def resolve(self, game: Game, ref: Referee) -> None:
        unit, target = self.unit(game), self.target
        pay(game, ref, unit, self.cost)
        if ridden_by(game, target):
            ref.tell("INF-97", "{0} is pulled from the saddle.", target)
            height = body(game, target).altitude
            harm.lose_rider(game, ref, target)
            harm.fall(game, ref, target, height, "INF-C17")
        dislodge(game, ref, target)
        (x, y), (tx, ty) = body(game, unit).at, body(game, target).at
        plane.put(game, unit, self.to)
        plane.put(game, target, (tx + self.to[0] - x, ty + self.to[1] - y))
        plane.slip_holds(game)
        did(game, ref, unit, "moving")
        ref.tell("INF-C23", "{0} drags {1}.", unit, target)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        for unit, name in cls.held(game, actor):
            yield cls(unit, name, towards(game, unit, name, -1))


class Escape(Act, frozen=True):
    """Break out of a hold, or out from under a vehicle."""

    verb, rule, cost = "escape", "INF-62", "standard"

    def objections(self, game: Game) -> Iterator[Refusal]:
        unit = self.unit(game)
        if not body(game, unit).held_by:
            yield impossible(f"{unit} is not held.", "INF-C23")
        yield from unable(game, unit, "standard")

    def unit(self, game: Game) -> str:
        ride = driven_by(game, self.actor)
        return ride if ride and not body(game, self.actor).held_by else self.actor

    def resolve(self, game: Game, ref: Referee) -> bool:
        unit = self.unit(game)
        holder = body(game, unit).held_by
        pay(game, ref, unit, "standard")
        if unit in game.state.pinned:
            test, dc = better(*_ways_out(game, unit)), game.scene.vehicle[holder].pin_dc
            won = rolls.check(game, ref, test, "escape", "INF-62 INF-C19", dc, holder)
        else:
            grip, wriggle = struggle(game, holder, unit)
            won = _wins(game, ref, wriggle, grip, "escape", "INF-C23")
        if won:
            plane.free(game, unit)
            ref.tell(self.rule, "{0} gets free of {1}.", unit, holder)
        return won

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if body(game, cls(actor).unit(game)).held_by else []
