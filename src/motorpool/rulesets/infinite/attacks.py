"""Attacks with weapons, by people, mounts and machines alike."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import Annotated, Literal, Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Mod, Referee
from motorpool.errors import suggest
from motorpool.rulesets.infinite import harm, plane, rolls
from motorpool.rulesets.infinite.acting import (
    Act,
    bad_target,
    did,
    hull_between,
    not_humanoid,
    pay,
    targets,
    unable,
    units,
)
from motorpool.rulesets.infinite.defense import Defense, declare, defense, helpless, high_speed
from motorpool.rulesets.infinite.gear import Weapon
from motorpool.rulesets.infinite.pools import dice_pool
from motorpool.rulesets.infinite.profiles import Strike
from motorpool.rulesets.infinite.state import Game, body, driven_by, guard, inside, profile
from motorpool.rulesets.infinite.tables import category
from motorpool.rulesets.infinite.weak_spots import located, not_a_machine, widen
from motorpool.rulesets.infinite.words import CREW_LIST, PHYSICAL

WEAK_SPOT = 6
"""Dice lost on a shot at the tank or the driver."""
_BREACHING = ("slashing", "bludgeoning")


def weapons_at_hand(game: Game, actor: str) -> list[str]:
    """The actor's own weapons, after those of the machine that they drive."""
    ride = driven_by(game, actor)
    owners = (ride, actor) if ride in game.scene.machines else (actor,)
    pieces = game.scene.piece
    return list(dict.fromkeys(w for one in owners if one in pieces for w in pieces[one].arms))


WeaponName = Annotated[
    str, about("The weapon; by default the first that reaches", choices=weapons_at_hand)
]


def loaded(game: Game, unit: str, weapon: Weapon) -> bool:
    return not weapon.ammo or body(game, unit).ammo.get(weapon.name, weapon.ammo) > 0


def unloaded(game: Game, unit: str, weapon: Weapon) -> Iterator[Refusal]:
    if not loaded(game, unit, weapon):
        yield Refusal(f"{weapon.name} is out of ammunition.", "INF-30")


def reaches(game: Game, unit: str, weapon: Weapon, target: str) -> bool:
    if weapon.melee:
        return plane.in_reach(game, unit, target)
    return plane.distance(game, unit, target) <= weapon.farthest + plane.SLACK


def penalties(game: Game, unit: str, target: str, weapon: Weapon) -> tuple[Mod, ...]:
    """For range (INF-C10), and for a large machine's small target (INF-32)."""
    scene = game.scene
    mods: tuple[Mod, ...] = ()
    if not weapon.melee:
        steps = ceil((plane.distance(game, unit, target) - plane.SLACK) / weapon.range)
        if steps > 1:
            mods = ((2 - 2 * steps, "range", "INF-C10"),)
    size = scene.piece[target].size
    if size < 10 < scene.piece[unit].size and unit in scene.machines:
        mods += ((size - 10, "small target", "INF-32"),)
    return mods


def cover(game: Game, unit: str, target: str, weapon: Weapon) -> str:
    """The hull that an attack must get through. None stops mental or poison damage (INF-04)."""
    shell = inside(game, target)
    if shell and (shell == inside(game, unit) or weapon.damage_type in CREW_LIST):
        return ""
    return shell


def facing(
    game: Game, unit: str, target: str, weapon: Weapon, dodge: int = 0, touch: bool = False
) -> Defense:
    """The Defense that this attacker meets. Through a hull, its armor counts too (INF-81)."""
    if weapon.radius and not game.scene.settings.area_defense:  # INF-R18
        return Defense(0, 0, 0, 0)
    shell = cover(game, unit, target, weapon)
    return defense(
        game,
        target,
        weapon,
        dodge=dodge,
        cover=game.scene.vehicle[shell].plating if shell else 0,
        no_base=inside(game, unit) == target,
        feinted=weapon.melee and game.state.feints.get(unit) == target,
        touch=touch,
    )


def roll_attack(
    game: Game,
    ref: Referee,
    unit: str,
    target: str,
    strike: Strike,
    against: Defense,
    mods: tuple[Mod, ...],
    *,
    most: int,
    coup: bool = False,
) -> int:
    """What is left of an attack roll after Defense, up to `most` (INF-C09)."""
    weapon, test = strike.weapon, strike.test
    if weapon.melee and game.state.feints:
        game.state.feints.pop(unit, None)
    did(game, ref, unit, "attacking")
    cancelled = declare(game, ref, target, against.successes)
    mods += penalties(game, unit, target, weapon)
    if against.total:
        mods += ((-against.total, "Defense", "INF-C09", target),)
    _, _, pool = rolls.ready(game, test, mods, aid=False)
    dice = test.dice.cancelling(cancelled) if cancelled else test.dice
    if not coup:
        rule = "INF-55 INF-R03 INF-R04" if unit in game.scene.machines else "INF-C09"
        return ref.roll(dice, unit, "attack", rule, pool, most)
    left = sum(mod[0] for mod in pool)
    text = "{0} cannot defend[[1:: all {2} dice succeed]]."
    ref.tell("INF-C25 INF-23", text, target, unit, max(0, left))
    return min(most, dice_pool(left, dice.extra, dice.lost + cancelled).score(left))


def deal(
    game: Game,
    ref: Referee,
    unit: str,
    target: str,
    strike: Strike,
    mods: tuple[Mod, ...] = (),
    *,
    dodge: int = 0,
    tank: bool = False,
    coup: bool = False,
) -> bool:
    """Roll an attack and deal its damage. True if any got through."""
    weapon = strike.weapon
    ref.tell("INF-C09", "{0} attacks {1} with {2}.", unit, target, weapon.name)
    spend_ammo(game, unit, weapon)
    against = facing(game, unit, target, weapon, dodge)
    damage = roll_attack(game, ref, unit, target, strike, against, mods, most=strike.cap, coup=coup)
    if not damage:
        ref.tell("INF-C09", "{0} misses.", unit)
        return False
    if weapon.radius:
        return _bombard(game, ref, unit, target, weapon, damage)
    blow = harm.Blow(weapon.damage_type, weapon.grade, against.piercing)
    rule = "INF-C13 INF-35 INF-36" if target in game.scene.machines else "INF-C14"
    if target in game.scene.machines and blow.kind in CREW_LIST:  # INF-07, INF-08
        target, rule = game.state.vehicles[target].pilot or target, "INF-04"
    elif tank:
        damage, rule = 2 * damage, "INF-80 INF-R13"
    elif shell := cover(game, unit, target, weapon):
        hardness = game.scene.vehicle[shell].hardness * (blow.kind in PHYSICAL)
        damage, rule = max(0, damage - hardness), "INF-81 INF-R13"
    taken = harm.reduced(game, target, damage, blow)
    harm.suffer(game, ref, target, taken, weapon.grade, rule, tank)
    return taken > 0


def _bombard(game: Game, ref: Referee, unit: str, target: str, weapon: Weapon, damage: int) -> bool:
    """All within an area attack save against it (INF-C15)."""
    blow = harm.Blow(weapon.damage_type, weapon.grade, weapon.armor_piercing)
    shell, rule, taken = inside(game, unit), "INF-C15 INF-R18", 0
    for name in harm.caught_in(game, target, weapon.radius, blow.kind, shell):
        swift, hull = high_speed(game, name, weapon), inside(game, name) != shell
        taken += harm.area_damage(game, ref, name, damage, blow, rule, swiftness=swift, hull=hull)
    return taken > 0


def spend_ammo(game: Game, unit: str, weapon: Weapon) -> None:
    if weapon.ammo:
        ammo = body(game, unit).ammo
        ammo[weapon.name] = max(0, ammo.get(weapon.name, weapon.ammo) - 1)


class Armed(Act, frozen=True):
    """An action with a target and a weapon. The weapon says whether a driver or their machine
    is the one who acts."""

    cost = "standard"
    target: PieceName
    weapon: WeaponName = ""

    def unit(self, game: Game) -> str:
        ride = driven_by(game, self.actor)
        if ride not in game.scene.machines or ride in (self.target, inside(game, self.target)):
            return self.actor
        sheet = game.scene.vehicle[ride]
        its_own = self.weapon in sheet.arms if self.weapon else sheet.arms or sheet.closed
        return ride if its_own else self.actor

    def suits(self, game: Game, unit: str, weapon: Weapon) -> bool:
        return loaded(game, unit, weapon) and reaches(game, unit, weapon, self.target)

    def strike(self, game: Game, unit: str) -> Strike:
        strikes = profile(game, unit).strikes
        if self.weapon:
            return strikes[self.weapon]
        for strike in strikes.values():
            if self.suits(game, unit, strike.weapon):
                return strike
        return next(iter(strikes.values()))

    def unarmed(self, game: Game, unit: str) -> Iterator[Refusal]:
        arms = game.scene.piece[unit].arms
        if self.weapon and self.weapon not in arms:
            hint = suggest(self.weapon, weapons_at_hand(game, self.actor))
            yield impossible(f"{unit} has no weapon called '{self.weapon}'.{hint}", "INF-55")
        if not arms:
            yield impossible(f"{unit} has no weapons.", "INF-55")

    def cannot_use(self, game: Game, unit: str, weapon: Weapon) -> Iterator[Refusal]:
        if not reaches(game, unit, weapon, self.target):
            yield Refusal(f"{self.target} is beyond the reach of {weapon.name}.", "INF-C10")
        yield from unloaded(game, unit, weapon)


class Attack(Armed, frozen=True):
    """Attack with one weapon or weapon group. Aim at a tank or driver once it is located."""

    verb, rule = "attack", "INF-55"
    aliases = ("shoot", "fire")
    aim: Annotated[
        Literal["body", "tank", "driver"], about("A weak spot, at 6 dice less", rule="INF-80")
    ] = "body"
    called: Annotated[int, about("Dice given up for a called shot", ge=0, le=50)] = 0
    all_out: Annotated[bool, about("Trade Base Defense for dice", rule="INF-C22")] = False
    coup: Annotated[bool, about("A coup de grace on the helpless", rule="INF-C25")] = False

    def victim(self, game: Game) -> str:
        vehicle = game.state.vehicles.get(self.target) if self.aim == "driver" else None
        return vehicle.pilot if vehicle else self.target

    def objections(self, game: Game) -> Iterator[Refusal]:
        unit, victim = self.unit(game), self.victim(game)
        if not victim:
            yield impossible(f"{self.target} has no driver.", "INF-81")
        yield from bad_target(game, unit, victim)
        yield from self.unarmed(game, unit)
        yield from unable(game, unit, "standard")
        weapon, shell = self.strike(game, unit).weapon, inside(game, victim)
        yield from self.cannot_use(game, unit, weapon)
        if self.aim == "tank":
            yield from not_a_machine(game, victim, "INF-80")
            if not located(game, self._mind(game), victim, "tank"):
                yield Refusal(f"The tank of {victim} has not been located.", "INF-79")
        covered = cover(game, unit, victim, weapon)
        if not shell or shell in (unit, inside(game, unit)):
            yield from hull_between(game, unit, victim)
        else:
            if covered:
                yield from self._through_hull(game, unit, victim, weapon)
            yield from hull_between(game, unit, shell)
        if self.all_out:
            yield from not_humanoid(game, unit)
            if not weapon.melee:
                yield Refusal("An all-out attack is made in melee.", "INF-C22")
        if self.coup and not helpless(game, victim):
            yield Refusal(f"{victim} is not helpless.", "INF-C25")
        if weapon.radius and (self.aim != "body" or covered or self.coup or self.called):
            yield impossible("An area attack cannot be aimed at one spot.", "INF-C15")

    def _mind(self, game: Game) -> str:
        return game.rules.operator(game, self.actor)

    def _through_hull(
        self, game: Game, unit: str, victim: str, weapon: Weapon
    ) -> Iterator[Refusal]:
        shell = inside(game, victim)
        if not driven_by(game, victim):
            yield from hull_between(game, unit, victim)
        if not located(game, self._mind(game), shell, "driver"):
            yield Refusal(f"The driver of {shell} is behind its hull, and not located.", "INF-79")
        pieces = game.scene.piece
        if not weapon.melee and not weapon.penetrating:
            yield Refusal("Only a Penetrating shot reaches an enclosed driver.", "INF-81")
        if weapon.melee and category(pieces[shell].size) > category(pieces[unit].size) + 2:
            yield Refusal(f"{shell} is too large to reach its driver by hand.", "INF-81")

    def resolve(self, game: Game, ref: Referee) -> bool:
        unit, victim = self.unit(game), self.victim(game)
        strike = self.strike(game, unit)
        pay(game, ref, unit, "standard")
        mods: tuple[Mod, ...] = ()
        dodge, tank = self.called, self.aim == "tank"
        if self.called:
            mods += ((-self.called, "called shot", "INF-C25"),)
        if tank or cover(game, unit, victim, strike.weapon):
            mods += ((-WEAK_SPOT, "weak spot", "INF-80" if tank else "INF-81"),)
            dodge += WEAK_SPOT * game.scene.settings.weak_spot_dodge
        if self.all_out:
            bonus = expose(game, unit, profile(game, unit).strength // 2)
            mods += ((bonus, "all-out", "INF-C22"),)
        if dodge and helpless(game, victim):
            dodge = 0
        return deal(game, ref, unit, victim, strike, mods, dodge=dodge, tank=tank, coup=self.coup)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        for unit in units(game, actor):
            held = weapons_at_hand(game, unit)
            for target in targets(game, actor):
                if inside(game, target) not in ("", inside(game, actor)):
                    continue
                yield from (cls(unit, target, weapon) for weapon in held)
                if helpless(game, target):
                    yield cls(unit, target, coup=True)
                elif plane.in_reach(game, unit, target):
                    yield cls(unit, target, all_out=True)
                if target in game.scene.machines:
                    yield from (cls(unit, target, aim="tank"), cls(unit, target, aim="driver"))


def expose(game: Game, unit: str, wanted: int) -> int:
    """Give up Base Defense for as many dice, until the next turn (INF-C22)."""
    stance = guard(game, unit)
    bonus = max(0, min(wanted, profile(game, unit).standing_base - stance.exposed))
    stance.exposed += bonus
    return bonus


class Breach(Armed, frozen=True):
    """Cut or smash a hole in a machine, to get in. The damage goes into the hole."""

    verb, rule = "breach", "INF-82"

    def suits(self, game: Game, unit: str, weapon: Weapon) -> bool:
        return weapon.damage_type in _BREACHING or weapon.radius > 0

    def objections(self, game: Game) -> Iterator[Refusal]:
        unit = self.unit(game)
        yield from bad_target(game, unit, self.target)
        yield from not_a_machine(game, self.target, "INF-82")
        yield from self.unarmed(game, unit)
        yield from unable(game, unit, "standard")
        weapon, sheet = self.strike(game, unit).weapon, game.scene.vehicle[self.target]
        yield from self.cannot_use(game, unit, weapon)
        yield from hull_between(game, unit, self.target)
        if not (sheet.roomy and sheet.closed):
            yield Refusal(f"{self.target} has no inside to break into.", "INF-82")
        if not self.suits(game, unit, weapon):
            yield Refusal("Only slashing, bludgeoning or area damage makes a hole.", "INF-82")
        if not plane.in_reach(game, unit, self.target):
            yield Refusal(f"{self.target} is out of reach.", "INF-82")

    def resolve(self, game: Game, ref: Referee) -> bool:
        unit, target = self.unit(game), self.target
        strike = self.strike(game, unit)
        weapon = strike.weapon
        pay(game, ref, unit, "standard")
        ref.tell("INF-82", "{0} tries to break into {1} with {2}.", unit, target, weapon.name)
        spend_ammo(game, unit, weapon)
        against = facing(game, unit, target, weapon)
        damage = roll_attack(game, ref, unit, target, strike, against, (), most=strike.cap)
        return widen(game, ref, target, damage, self.widest(game, unit))

    def widest(self, game: Game, unit: str) -> int:
        weapon = self.strike(game, unit).weapon
        return game.scene.piece[unit].size if weapon.type == "brawl" else weapon.size

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        near = (one for one in targets(game, actor) if plane.in_reach(game, actor, one))
        return (cls(actor, target) for target in near if target in game.scene.machines)
