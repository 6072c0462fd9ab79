"""A character's attacks, on foot, on a roof or in a cabin, and group defense."""

from collections.abc import Iterator
from typing import Annotated, Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import PieceName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.lurasko import groups, hits, shooting, speed
from motorpool.rulesets.lurasko.crew import Personal
from motorpool.rulesets.lurasko.damage import armor_rule, dealt_to, past_armor
from motorpool.rulesets.lurasko.firing import WeaponName
from motorpool.rulesets.lurasko.rolls import on_dex
from motorpool.rulesets.lurasko.sheets import Weapon
from motorpool.rulesets.lurasko.shooting import Shot
from motorpool.rulesets.lurasko.state import Game, allied, aloft, carrier, inside, is_out


def personal_shot(game: Game, name: str, target: str, weapon: Weapon, single: bool = False) -> Shot:
    shot = Shot(game, name, name, target, [weapon], single)
    me, them = game.state.people[name], game.state.people.get(target)
    place, far = carrier(game, name), shot.place
    shooting.check_target(shot)
    together = bool(me.aboard) and far is place  # LA-R21
    if inside(me) != bool(them and inside(them)) and them and together:
        if game.state.vehicles[me.aboard].hatch == "locked":
            shot.refusals.append(impossible("The hatch is shut between them.", "LA-07"))
    elif not together and (inside(me) or (them and inside(them))):
        hint = " For the vehicle's own weapons, use 'fire'." * inside(me)
        reason = f"No attack passes into or out of a vehicle.{hint}"
        shot.refusals.append(impossible(reason, "LA-07"))
    abreast = not me.aboard and place.sc == far.sc == 1 and place.heading == far.heading
    if weapon.melee:
        _melee(shot, together, abreast)
    elif together:
        if them is None and not game.scene.settings.riders_ignore_speed:
            shot.hinder_for_class(far.sc, " LA-R21")
    else:
        own_sc = 0 if me.aboard or abreast else place.sc  # LA-31
        shooting.limit_for_speed(shot, own_sc)
        shooting.from_the_ground(shot, place.step, own_sc)
        shot.range = max(shot.range, speed.MEDIUM) if own_sc else shot.range
        if shot.range > speed.LONG:
            shot.range = speed.LONG
            shot.refuse(f"{target} is beyond long range.", "LA-C08")
        strafer = them is None and far.sc and aloft(far)  # LA-R08
        reach = game.scene.settings.full_auto_range
        if shot.full_auto and (speed.LONG if strafer else shot.range) > speed.RANGES[reach]:
            shot.refuse(f"A personal weapon's full-auto reaches {reach} range only.", "LA-C24")
    afoot = not me.aboard and not (them and them.aboard)  # LA-97
    engaged = (together and them) or (afoot and place.step == far.step)
    if engaged and groups.shielded(game, target, name):
        rule = "LA-86" if them and inside(them) else "LA-C26"
        shot.refuse(f"{target} is under group defense; bypass it, or attack a defender.", rule)
    return shot


def _melee(shot: Shot, together: bool, abreast: bool) -> None:
    game, name, target = shot.game, shot.attacker, shot.target
    me, them = game.state.people[name], game.state.people.get(target)
    place, far = carrier(game, name), shot.place
    shot.range = speed.NONE
    if together:
        pass
    elif me.aboard or (them and them.aboard):
        shot.refuse("Those on a vehicle are not engaged with those off it.", "LA-97")
    elif them is None and far.sc:
        shot.refuse("Only those aboard can melee a vehicle at speed.", "LA-R21")
    elif (place.sc or far.sc) and not abreast:
        shot.refuse("At SC1, melee needs both to be at SC1 on one heading.", "LA-30")
    elif place.step != far.step or (aloft(far) and not aloft(place)):
        shot.refuse(f"{target} is not engaged with {name}.", "LA-C08")
    if them:  # LA-11
        group = groups.engagement(game, name)
        if 2 * sum(allied(game, name, one) for one in group) > len(group) > 1:
            shot.mods.append((game.scene.settings.outnumber_easing, "outnumbering", "LA-C10"))


class Attack(Personal, frozen=True):
    """Attack a character or a vehicle with a weapon of your own."""

    verb, rule, cost = "attack", "LA-C10", "major"
    aliases = ("hit", "melee")
    target: PieceName
    weapon: Annotated[WeaponName, about("By default, the first that can be used")] = ""
    hatch: Annotated[bool, about("From the roof, go for the hatch's weak point")] = False
    caution: Annotated[bool, about("Spare allies from an AoE")] = False
    single: Annotated[bool, about("Fire a full-auto weapon one shot at a time")] = False

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterator[Self]:
        sheet, person = game.scene.person[actor], game.state.people[actor]
        for target in game.scene.enemies[sheet.side]:
            them = game.state.people.get(target)
            if is_out(game, target) or (them and inside(them) and them.aboard != person.aboard):
                continue
            for weapon in sheet.arms:
                yield cls(actor, target, weapon)
                if person.on_top and person.aboard == target:
                    yield cls(actor, target, weapon, hatch=True)

    def shot(self, game: Game) -> Shot:
        arms, shots = game.scene.person[self.actor].arms, []
        for weapon in [arms[self.weapon]] if self.weapon else arms.values():
            shots.append(shot := personal_shot(game, self.actor, self.target, weapon, self.single))
            if self.caution:
                shot.caution()
            if not shot.refusals:
                return shot
        return shots[0]

    def limits(self, game: Game) -> Iterator[Refusal]:
        person, arms = game.state.people[self.actor], game.scene.person[self.actor].arms
        if not arms or (self.weapon and self.weapon not in arms):
            yield impossible(f"{self.actor} has no such weapon.", "LA-C10")
        if self.hatch and not (person.on_top and person.aboard == self.target):
            yield impossible("A hatch is forced from on top of its vehicle.", "LA-83")
        if self.hatch and game.state.vehicles[self.target].hatch != "locked":
            yield impossible("The hatch is already open.", "LA-83")
        yield from self.shot(game).refusals

    def perform(self, game: Game, ref: Referee) -> bool:
        name, target, shot = self.actor, self.target, self.shot(game)
        me, them, weapon = game.state.people[name], game.state.people.get(target), shot.weapons[0]
        ref.tell("LA-C10", "{0} attacks {1} with {2}.", name, target, weapon.name)
        die = game.scene.settings.offense_dice[shot.range]
        rule = "LA-C10 LA-R21" if me.aboard == target else "LA-C10 LA-C08"
        hit = on_dex(game, ref, name, die, "offense", rule, shot.mods)
        ridden = game.state.vehicles.get(me.aboard)
        locked, at_ride = ridden and ridden.hatch == "locked", me.aboard == target
        through_hatch = at_ride and not locked and not weapon.melee
        at_cabin = inside(them) if them else inside(me) or through_hatch
        if weapon.area and at_cabin and (hit or inside(me)):
            hits.blast_inside(shot, ref, me.aboard, hit)
            return True
        if not hit:
            return False
        if at_ride and at_cabin:
            hits.hit_controls(shot, ref, target)
            return True
        if self.hatch and on_dex(game, ref, name, 20, "hatch roll", "LA-83"):
            return _force_hatch(game, ref, target, weapon)
        before = ridden.structural if ridden else 0
        wanted = "structural" if at_ride and locked else "control"
        eligible = shot.range <= speed.RANGES[game.scene.settings.critical_range]  # LA-C13
        hit = hits.land(shot, ref, eligible, self.caution, wanted)
        if ridden and locked and ridden.structural > before:
            ridden.hatch = "forced"
            ref.tell("LA-82", "The hatch of {0} is forced open.", me.aboard)
        return hit


def _force_hatch(game: Game, ref: Referee, name: str, weapon: Weapon) -> bool:
    """LA-83, LA-R22."""
    sheet = game.scene.vehicle[name]
    halved = (sheet.armor[0] // 2, sheet.armor[1] // 2)  # LA-C04
    rule = "LA-83 LA-R22" + armor_rule(game)
    if dealt_to(game, ref, name, past_armor(game, [weapon.hit], halved)) < sheet.failure_factor:
        ref.tell(rule, "The hatch of {0} holds.", name)
        return False
    game.state.vehicles[name].hatch = "forced"
    ref.tell(rule, "The hatch of {0} is forced open.", name)
    return True


class Stand(Personal, frozen=True):
    """Get up after being knocked down."""

    verb, rule, cost = "stand", "LA-C11", "minor"
    aliases = ("stand-up", "get-up", "recover")

    def limits(self, game: Game) -> Iterator[Refusal]:
        person = game.state.people[self.actor]
        if inside(person):
            yield impossible("Nobody can stand up inside a vehicle.", "LA-R31")
        if not person.knocked_down:
            yield impossible(f"{self.actor} is not knocked down.", "LA-C11")

    def perform(self, game: Game, ref: Referee) -> None:
        game.state.people[self.actor].knocked_down = False
        ref.tell("LA-C11", "{0} stands up.", self.actor)


class Defend(Personal, frozen=True):
    """Join your group's defense, or from inside hold the hatch. It lasts until you move."""

    verb, rule, cost = "defend", "LA-C26", "free"
    aliases = ("guard",)
    stop: Annotated[bool, about("Stop defending")] = False

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        return [cls(actor, game.state.people[actor].defending)]

    def limits(self, game: Game) -> Iterator[Refusal]:
        person = game.state.people[self.actor]
        if person.defending != self.stop:
            yield impossible("That would change nothing.", "LA-C26")
        if self.stop:
            return
        if inside(person):
            if guard := groups.hatch_guard(game, person.aboard):
                yield Refusal(f"{guard} already holds the hatch.", "LA-85")
        elif person.knocked_down:
            yield Refusal(f"{self.actor} must stand first.", "LA-C11")
        if not person.aboard and carrier(game, self.actor).sc:
            yield impossible("Nobody is grouped up at SC1.", "LA-30")

    def perform(self, game: Game, ref: Referee) -> None:
        person = game.state.people[self.actor]
        person.defending = not self.stop
        if self.stop:
            ref.tell("LA-C26", "{0} stops defending.", self.actor)
        elif inside(person):
            ref.tell("LA-85 LA-C26", "{0} holds the hatch.", self.actor)
        else:
            ref.tell("LA-C26", "{0} defends the group.", self.actor)


class Bypass(Personal, frozen=True):
    """Try, once a turn, to slip past an enemy's group defense."""

    verb, rule, cost = "bypass", "LA-C26", "free"

    def limits(self, game: Game) -> Iterator[Refusal]:
        name = self.actor
        if game.state.people[name].bypass:
            yield Refusal("A bypass can be tried once a turn.", "LA-C26")
        foes = [one for one in groups.engagement(game, name) if not allied(game, name, one)]
        if not any(groups.is_defender(game, one) for one in foes):
            yield Refusal("No enemy here is defending.", "LA-C26")

    def perform(self, game: Game, ref: Referee) -> bool:
        past = on_dex(game, ref, self.actor, game.scene.settings.bypass_die, "bypass", "LA-C26")
        game.state.people[self.actor].bypass = "passed" if past else "failed"
        return past
