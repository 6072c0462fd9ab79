"""A vehicle's attacks, and aiming at extreme range."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.lurasko import hits, shooting, sight, speed, strafing
from motorpool.rulesets.lurasko.crew import cannot_crew, vehicle_objections
from motorpool.rulesets.lurasko.rolls import as_crew, on_dex, passes
from motorpool.rulesets.lurasko.sheets import Weapon
from motorpool.rulesets.lurasko.shooting import Shot, vehicle_shot
from motorpool.rulesets.lurasko.state import Game, carrier, inside, is_out, mid_run

OFFENSE_DIE, INCOMPETENT_DIE, AIM_DIE = 12, 20, 20

WeaponName = Annotated[
    str, about("A weapon", choices=lambda game, actor: list(game.scene.piece[actor].arms))
]


def firer_of(game: Game, name: str, weapon: Weapon) -> str:
    """LA-34."""
    vehicle = game.state.vehicles[name]
    return vehicle.pilot if weapon.mount == "fixed" else vehicle.gunners.get(weapon.name, "")


def cannot_fire(game: Game, firer: str) -> Refusal | None:
    if not firer:
        return impossible("Nobody mans that weapon.", "LA-03")
    if game.state.people[firer].major == "firing":
        return Refusal(f"{firer} has used this turn's attack.", "LA-34")
    return cannot_crew(game, firer)


def volleys(game: Game, name: str) -> list[tuple[str, ...]]:
    """Each set of like weapons that one firer works."""
    found: dict[object, tuple[str, ...]] = {}
    for weapon in game.scene.vehicle[name].arms.values():
        key = (firer_of(game, name, weapon), weapon.handling)
        found[key] = (*found.get(key, ()), weapon.name)
    return list(found.values())


def targets(game: Game, name: str) -> list[str]:
    """The enemies worth offering to a vehicle."""
    people = game.state.people
    foes = game.scene.enemies[game.scene.piece[name].side]
    return [
        one for one in foes if not (is_out(game, one) or (one in people and inside(people[one])))
    ]


class Fire(Action, frozen=True):
    """One crew member attacks with weapons of theirs. Every other firer may then attack too."""

    verb, rule, cost, by = "fire", "LA-34", "major", "vehicle"
    aliases = ("shoot", "strafe")
    target: PieceName
    weapon: Annotated[
        tuple[WeaponName, ...], about("By default, the first that can fire and any like it")
    ] = ()
    also: Annotated[tuple[PieceName, ...], about("More targets for a full-auto burst")] = ()
    caution: Annotated[bool, about("Spare allies from an AoE")] = False
    single: Annotated[bool, about("Fire full-auto weapons one shot at a time")] = False

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        sets = volleys(game, actor)
        return [cls(actor, target, volley) for target in targets(game, actor) for volley in sets]

    def _volley(self, game: Game) -> tuple[str, ...]:
        if self.weapon:
            return self.weapon
        sets = volleys(game, self.actor)
        first = next(iter(sets), ())
        able = (one for one in sets if not any(self._objections_to(game, one)))
        return next(able, first) if len(sets) > 1 else first

    def crew(self, game: Game) -> set[str]:
        """Who would do it."""
        arms = game.scene.vehicle[self.actor].arms
        return {firer_of(game, self.actor, arms[one]) for one in self._volley(game) if one in arms}

    def shot(self, game: Game, volley: tuple[str, ...]) -> Shot:
        weapons = [game.scene.vehicle[self.actor].arms[name] for name in volley]
        firer = firer_of(game, self.actor, weapons[0])
        shot = vehicle_shot(game, self.actor, firer, self.target, weapons, self.single)
        if self.caution:
            shot.caution()
        if self.also:
            self._spread(shot)
        return shot

    def _spread(self, shot: Shot) -> None:
        game, everyone = shot.game, {self.target, *self.also}
        bursts = all(one.full_auto for one in shot.weapons) and not (self.single or shot.area)
        grouped = everyone <= set(hits.group_of(game, self.target)) - {self.actor}
        if not bursts or not grouped or len(everyone) <= len(self.also):
            reason = "Several targets need a full-auto burst, and must be in one group."
            shot.refusals.append(impossible(reason, "LA-39"))
        if not game.scene.person[shot.firer].full_auto_skill:
            shot.refuse("Several targets need Vehicle Full-Auto Skill.", "LA-39")
        if len(everyone) > game.scene.settings.full_auto_targets:
            shot.refuse("That is too many targets for one burst.", "LA-C24")
        for other in self.also:
            each = vehicle_shot(game, self.actor, shot.firer, other, shot.weapons)
            shot.refusals += each.refusals
        hindrance = len(self.also) * game.scene.settings.extra_target_hindrance
        shot.hinder(hindrance, "more targets", "LA-C24")

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from vehicle_objections(game, self.actor, "fire")
        if game.state.vehicles[self.actor].major == "fire" and not game.scene.settings.every_firer:
            yield Refusal("At this table, only one firer attacks each turn.", "LA-R04")
        yield from self._objections_to(game, self._volley(game))

    def _objections_to(self, game: Game, volley: tuple[str, ...]) -> Iterator[Refusal]:
        arms = game.scene.vehicle[self.actor].arms
        if not volley or len(arms.keys() & volley) < len(volley):
            yield impossible(f"Name each weapon of {self.actor} at most once.", "LA-34")
            return
        firer = firer_of(game, self.actor, arms[volley[0]])
        if refusal := cannot_fire(game, firer):
            yield refusal
        for name in volley[1:]:
            if firer_of(game, self.actor, arms[name]) != firer:
                yield impossible("One attack takes one crew member's weapons.", "LA-34")
        if firer:
            yield from self.shot(game, volley).refusals

    def resolve(self, game: Game, ref: Referee) -> bool:
        name, shot = self.actor, self.shot(game, self._volley(game))
        vehicle, firer = game.state.vehicles[name], game.state.people[shot.firer]
        opens_run = shot.strafing and not mid_run(vehicle)
        fired = "LA-34 LA-R04" if vehicle.major == "fire" else "LA-34"
        vehicle.major, firer.major = "fire", "firing"
        if firer.aimed != self.target or self.also:  # LA-43
            firer.aimed = ""
        sight.break_stealth(game, ref, name)
        if opens_run:
            strafing.begin_run(game, ref, name, shot.place.step)
        rule = "LA-35 LA-45" if shot.range == speed.EXTREME else "LA-35"
        rule += " LA-R16" * shot.dogfight
        ref.tell(fired, "{0} fires {1} at {2}.", name, Names(shot.weapons), self.target)
        die = OFFENSE_DIE
        if not shooting.is_competent(game, name, shot.firer):
            die, rule = INCOMPETENT_DIE, "LA-37"
        hit = on_dex(game, ref, shot.firer, die, "offense", rule, shot.mods)
        if hit:
            eligible = shot.range <= speed.MEDIUM  # LA-35, LA-R06
            hit = hits.land(shot, ref, eligible, self.caution)
            for other in self.also:
                hit |= hits.strike(shot, ref, other, eligible)
        if opens_run:
            strafing.finish_run(game, ref, name)
        return hit


class Names:
    """Weapons as the log lists them, worded only if it is written."""

    __slots__ = ("weapons",)

    def __init__(self, weapons: Sequence[Weapon]) -> None:
        self.weapons = weapons

    def __str__(self) -> str:
        return " and ".join(weapon.name for weapon in self.weapons)


class Aim(Action, frozen=True):
    """Each firer works out the range to a target, to fire at extreme range on later turns."""

    verb, rule, cost, by = "aim", "LA-42", "major", "vehicle"
    target: PieceName
    weapon: Annotated[
        tuple[WeaponName, ...], about("Whose firers aim; by default all but the full-auto ones")
    ] = ()

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        armed = game.scene.vehicle[actor].weapons and game.state.vehicles[actor].height == "none"
        return [cls(actor, target) for target in targets(game, actor)] if armed else []

    def crew(self, game: Game) -> set[str]:
        """Who would do it."""
        return set(self._firers(game))

    def _firers(self, game: Game) -> list[str]:
        arms = game.scene.vehicle[self.actor].arms.values()
        named = [one for one in arms if one.name in self.weapon]
        weapons = named if self.weapon else [one for one in arms if not one.full_auto] or arms
        firers = dict.fromkeys(firer_of(game, self.actor, one) for one in weapons)
        able = [one for one in firers if not cannot_fire(game, one)]
        return [one for one in able if game.state.people[one].aimed != self.target]

    def objections(self, game: Game) -> Iterator[Refusal]:
        name, target = self.actor, self.target
        yield from vehicle_objections(game, name, "aim")
        if target == name or not (firers := self._firers(game)):
            yield impossible(f"No firer is free to aim at {target}, or needs to.", "LA-42")
            return
        apart = speed.zones_apart(game.state.vehicles[name].step, carrier(game, target).step)
        if apart < speed.EXTREME_ZONES[0]:
            yield Refusal(f"{target} is too near to need aiming.", "LA-41")
        if limit := shooting.extreme_limit(game, name, target):
            yield limit
        if not sight.can_target(game, name, target):
            yield Refusal(f"{name} cannot see {target}.", "LA-50")
        if not any(shooting.is_competent(game, name, one) for one in firers):
            yield Refusal("Without competency, only at SC0 and short range.", "LA-37")

    def resolve(self, game: Game, ref: Referee) -> bool:
        game.state.vehicles[self.actor].major, aimed = "aim", False
        for firer in self._firers(game):
            person, mods = game.state.people[firer], as_crew(game, self.actor, firer)
            person.major, person.aimed = "firing", ""  # LA-43
            if passes(
                game, ref, firer, AIM_DIE, game.scene.person[firer].int, "aim", "LA-42", mods
            ):
                person.aimed, aimed = self.target, True
                ref.tell("LA-42", "{0} has the range of {1}.", firer, self.target)
        return aimed
