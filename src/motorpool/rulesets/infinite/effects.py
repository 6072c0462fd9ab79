"""Whom an effect reaches, the driver or the machine. The GM describes it; this says why."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, Self

from motorpool.engine.actions import Action, Refusal
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.infinite import harm, plane, rolls
from motorpool.rulesets.infinite.acting import absent
from motorpool.rulesets.infinite.defense import reflex_save
from motorpool.rulesets.infinite.state import (
    Game,
    body,
    driver,
    exiled,
    gone,
    inside,
    profile,
    ridden_by,
)
from motorpool.rulesets.infinite.words import (
    BOONS,
    CREW_LIST,
    DAMAGE_TYPES,
    FATES,
    DamageType,
    EffectKind,
    Grade,
    Point,
    Rank,
)

_EXAMPLES = {
    "death": "INF-06",
    "mental": "INF-07",
    "poison": "INF-08",
    "teleport": "INF-09",
    "time": "INF-10",
    "banishment": "INF-11",
    "imprisonment": "INF-11",
    "fear": "INF-12",
    "gas": "INF-13",
}
Points = Annotated[int, about("Damage, or points of the condition", ge=0, le=100_000)]


class Described(Action, frozen=True, kw_only=True):
    """What can be said of any effect, and how it is routed."""

    by = "gm"
    grade: Grade = "L"
    area: Annotated[bool, about("It is an area effect")] = False
    riding: Annotated[bool, about("It rides on damage that the target has just taken")] = False
    save: Annotated[
        Literal["none", "reflex", "will", "fortitude"], about("The save that opposes it")
    ] = "none"
    dc: Annotated[int, about("Successes that negate it; else each takes off a point", ge=0)] = 0
    rank: Rank = "unranked"
    piercing: Annotated[int, about("Armor Piercing", ge=0, le=500)] = 0
    unavoidable: Annotated[bool, about("Nothing reduces it")] = False
    objects: Annotated[bool, about("It works on objects despite a Fortitude save")] = False
    skin: Annotated[bool, about("A gas that need not be inhaled")] = False
    countered: Annotated[bool, about("The crew has a countermeasure, such as shut eyes")] = False
    within: Annotated[bool, about("It comes from inside the target's own vehicle")] = False
    to: Annotated[Point | None, about("Where a teleport leads")] = None

    def route(self, game: Game, ref: Referee, target: str, kind: str, amount: int) -> bool:
        """Carry the effect to whomever it reaches. True if it took hold of anyone."""
        effect = _Effect(self, game, ref, kind, amount)
        if kind == "move":
            return effect.grant_move(target)
        if target in game.scene.machines:
            return effect.at_machine(target)
        return effect.at_creature(target)


class _Effect:
    def __init__(self, told: Described, game: Game, ref: Referee, kind: str, amount: int) -> None:
        self.told, self.game, self.ref, self.kind, self.amount = told, game, ref, kind, amount
        self.for_crew = kind in CREW_LIST or kind == "gas" or told.save == "will"
        general = "INF-05" if kind in FATES else "INF-04" if self.for_crew else "INF-03"
        self.rule = f"{_EXAMPLES[kind]} {general}" if kind in _EXAMPLES else general

    def say(self, rule: str, template: str, *names: object) -> None:
        self.ref.tell(rule, template, self.kind.replace("-", " "), *names)

    def grant_move(self, name: str) -> bool:
        """INF-15. A vehicle's move is made by its driver or rider."""
        mover = driver(self.game, name) if name in self.game.state.vehicles else name
        if mover:
            self.game.state.people[mover].free_move = True
            self.say("INF-15", "{1} may make one {0} out of turn, and may drive for it.", mover)
        else:
            self.say("INF-15", "{1} has no driver or rider to make the {0}.", name)
        return bool(mover)

    def at_machine(self, name: str) -> bool:
        game, kind, told = self.game, self.kind, self.told
        vehicle = game.state.vehicles[name]
        if kind in BOONS:
            rule = "INF-33" if kind == "temporary-hp" else "INF-22"
            self.say(rule, "{1} is no creature, so the {0} does nothing for it.", name)
            return False
        if kind in FATES and told.riding:
            self.say("INF-14", "The damage fell on {1}, so the {0} misses those inside.", name)
            return self.reach(name)
        if kind in FATES:
            return self.at_both(name, vehicle.pilot or name, vehicle.crew[:])
        if self.for_crew or kind == "disease":
            will = kind not in CREW_LIST and told.save == "will"
            self.say(
                "INF-43" if will else "INF-02", "{1} is an object: the {0} cannot touch it.", name
            )
            if told.riding:
                self.say("INF-12", "The {0} rides on damage to {1}, so it misses the crew.", name)
            if told.riding or not self.for_crew:
                return False
            crew = vehicle.crew[:] if told.area or kind == "gas" else [vehicle.pilot]
            return sum(self.at_creature(one) for one in crew if one) > 0
        exposed = [one for one in vehicle.crew if told.area and not inside(game, one)]
        return sum(self.reach(one) for one in (name, *exposed)) > 0

    def at_creature(self, name: str) -> bool:
        game, kind, told = self.game, self.kind, self.told
        person, shell = game.state.people.get(name), inside(game, name)
        aboard = person.aboard if person and person.aboard in game.scene.machines else ""
        if kind == "teleport" and aboard:
            self.say("INF-09", "The {0} is aimed at {1} alone: {2} stays.", name, aboard)
        elif kind in FATES and aboard and person and not person.clinging:
            return self.at_both(aboard, name, [name])
        elif self.for_crew:
            proofed = [game.scene.piece[one].hazard_proof for one in (name, shell) if one]
            if kind == "gas" and any(proofed) and not told.skin:
                self.say("INF-13", "Hazard-Proof keeps the {0} from {1}.", name)
                return False
            if told.countered:
                self.say("INF-04", "{1} has a way to ignore the {0}.", name)
                return False
            if shell:
                self.say(f"{self.rule} INF-R06", "The {0} reaches {1} through the hull.", name)
        elif shell and not (told.within or (told.area and kind in DAMAGE_TYPES)):
            self.say("INF-16", "The hull of {2} keeps the {0} from {1}.", name, shell)
            return False
        return self.reach(name)

    def at_both(self, vehicle: str, aimed_at: str, crew: list[str]) -> bool:
        """INF-05: one save and the driver's immunity cover machine and crew together."""
        pilot = self.game.state.vehicles[vehicle].pilot
        shielded = bool(pilot) and self.immune(pilot)
        if shielded:
            self.say(self.rule, "{1} is immune to the {0}, and so is {2}.", pilot, vehicle)
            hit = [one for one in crew if one != pilot and aimed_at == one]
        else:
            hit = [vehicle, *crew]
            for one in crew:
                self.say(f"{self.rule} INF-R06", "The {0} takes {1} with {2}.", one, vehicle)
        if not hit or (left := self.after_save(aimed_at)) is None:
            return False
        if self.kind == "teleport":
            hit = hit[:1]
        return sum(self.take_hold(one, left) for one in hit) > 0

    def immune(self, name: str) -> bool:
        return harm.immune(self.game.scene.piece[name], self.kind, self.told.rank)

    def reach(self, name: str) -> bool:
        left = self.after_save(name)
        return left is not None and self.take_hold(name, left)

    def after_save(self, name: str) -> int | None:
        """What is left of the amount, or None if the effect is thrown off."""
        game, told, who = self.game, self.told, profile(self.game, name)
        is_machine, most = name in game.scene.machines, told.dc or self.amount or 1
        if told.save == "none" or told.unavoidable or self.saved_as_area:
            return self.amount
        if told.save == "reflex":
            successes = reflex_save(
                game, self.ref, name, "INF-42" if is_machine else "INF-C06", most
            )
        elif not is_machine:
            test = who.will if told.save == "will" else who.fortitude
            why = "Will save" if told.save == "will" else "Fortitude save"
            successes = rolls.roll(game, self.ref, test, why, "INF-43 INF-R18", most=most)
        elif told.save == "fortitude" and (told.objects or self.kind in ("burn", "freeze")):
            successes = game.scene.vehicle[name].hardness
            self.say("INF-41", "{1} meets the {0} with its Hardness[[1: of {2}]].", name, successes)
        else:
            rule = "INF-41" if told.save == "fortitude" else "INF-43"
            self.say(rule, "{1} ignores the {0}, as it makes no such save.", name)
            return None
        if successes >= most:
            self.say(self.rule, "{1} throws off the {0}.", name)
            return None
        return self.amount if told.dc or not self.amount else self.amount - successes

    @property
    def damaging(self) -> bool:
        return self.kind in DAMAGE_TYPES or (self.kind == "gas" and self.amount > 0)

    @property
    def saved_as_area(self) -> bool:
        told = self.told
        return self.damaging and told.area and told.save == "reflex" and not told.dc

    def take_hold(self, name: str, amount: int) -> bool:
        game, ref, kind, told = self.game, self.ref, self.kind, self.told
        if self.immune(name):
            self.say("INF-17", "{1} is immune to the {0}.", name)
            return False
        if self.damaging:
            return self.wound(name, amount)
        piece = body(game, name)
        self.say(self.rule, "The {0} takes hold of {1}.", name)
        if name in game.scene.machines:
            harm.affected(game, ref, name)
        if kind == "death" and name in game.scene.machines:
            ref.tell("INF-78", "{0} is disabled.", name)
            harm.disable(game, ref, name)
        elif kind == "death":
            harm.suffer(game, ref, name, 2 * profile(game, name).mind.boxes, "A", self.rule)
        elif kind == "teleport":
            if ridden_by(game, name):
                harm.lose_rider(game, ref, name)
            elif (person := game.state.people.get(name)) and person.aboard:
                plane.step_off(game, name, person.aboard)
            plane.displace(game, name, told.to or piece.at)
        elif kind == "healing":
            heal(game, name, amount)
        elif kind == "willpower" and name in game.state.people:
            game.state.people[name].willpower += amount
        else:
            conditions: dict[Any, int] = piece.conditions
            conditions[kind] = conditions.get(kind, 0) + amount
            if exiled(game, piece) == kind:
                plane.let_go(game, name)
                self.say("INF-R21", "{1} is out of play until the GM clears the {0}.", name)
        return True

    def wound(self, name: str, amount: int) -> bool:
        game, told = self.game, self.told
        kind = "poison" if self.kind == "gas" else self.kind
        who = profile(game, name)
        spare = told.piercing if told.area else max(0, told.piercing - who.armor - who.sheet.shield)
        blow = harm.Blow(kind, told.grade, spare, told.unavoidable, told.rank)
        rule = "INF-C13 INF-33 INF-36" if name in game.scene.machines else "INF-C14"
        if told.area:
            save, hull = self.saved_as_area, not told.within
            return (
                harm.area_damage(game, self.ref, name, amount, blow, rule, save=save, hull=hull) > 0
            )
        return harm.hurt(game, self.ref, name, amount, blow, rule) > 0


def heal(game: Game, name: str, boxes: int) -> None:
    """Clear boxes, mildest first. The dead stay dead."""
    piece, most = body(game, name), profile(game, name).mind.boxes
    if piece.aggravated < most and not gone(game, name):
        for grade in ("bashing", "lethal", "aggravated"):
            cleared = min(boxes, getattr(piece, grade))
            setattr(piece, grade, getattr(piece, grade) - cleared)
            boxes -= cleared
        piece.out = not harm.healthy(piece, most)


class Effect(Described, frozen=True):
    """Describe an effect on a vehicle or person, and learn whom it reaches and why."""

    verb, rule = "effect", "INF-04"
    target: PieceName
    kind: Annotated[EffectKind, about("What sort of effect it is")]
    amount: Points = 0

    def objections(self, game: Game) -> Iterator[Refusal]:
        return absent(game, self.target)

    def resolve(self, game: Game, ref: Referee) -> bool:
        return self.route(game, ref, self.target, self.kind, self.amount)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        for name in list(game.scene.piece)[:4]:
            yield from (cls(actor, name, "fear", 2), cls(actor, name, "time", save="will"))


class Damage(Described, frozen=True):
    """Deal damage of any type, through Hardness, Threshold and the hull."""

    verb, rule = "damage", "INF-C13"
    target: PieceName
    amount: Points
    kind: Annotated[DamageType, about("Its type")] = "physical"

    def objections(self, game: Game) -> Iterator[Refusal]:
        return absent(game, self.target)

    def resolve(self, game: Game, ref: Referee) -> bool:
        return self.route(game, ref, self.target, self.kind, self.amount)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return (cls(actor, name, 10) for name in list(game.scene.piece)[:4])


class Fall(Action, frozen=True):
    """Have someone take a fall from a height."""

    verb, rule, by = "fall", "INF-C17", "gm"
    target: PieceName
    metres: Annotated[int, about("The height", ge=0)]

    def objections(self, game: Game) -> Iterator[Refusal]:
        return absent(game, self.target)

    def resolve(self, game: Game, ref: Referee) -> None:
        land = harm.crash if self.target in game.scene.machines else harm.fall
        land(game, ref, self.target, self.metres, "INF-C17")
        if self.target in game.state.vehicles and self.target not in game.scene.machines:
            harm.knock_down(game, ref, self.target)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return (cls(actor, name, 10) for name in list(game.scene.piece)[:4])


class Clear(Action, frozen=True):
    """End a piece's conditions. What took a machine and its crew together ends for all."""

    verb, rule, by = "clear", "INF-03", "gm"
    target: PieceName
    kind: Annotated[Literal["all", EffectKind], about("The one to end")] = "all"

    def resolve(self, game: Game, ref: Referee) -> None:
        person = game.state.people.get(self.target)
        ride = person.aboard if person and not person.clinging else self.target
        shared = FATES.intersection(person.conditions) if person else FATES
        others = (ride, *game.state.vehicles[ride].crew) if ride in game.scene.machines else ()
        for name in (self.target, *others):
            conditions = body(game, name).conditions
            for kind in list(conditions):
                if self.kind in ("all", kind) and (name == self.target or kind in shared):
                    del conditions[kind]
        ref.tell("INF-03", "{0} is clear of {1}.", self.target, self.kind)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return (cls(actor, name) for name in game.scene.piece if body(game, name).conditions)
