"""How pieces play when nobody plays them."""

from collections.abc import Iterable, Iterator

from motorpool.engine.actions import Action
from motorpool.engine.ruleset import Tactic
from motorpool.rulesets.lurasko import dogfight, groups, shooting, speed
from motorpool.rulesets.lurasko.boarding import BailOut, Climb, Enter, Exit, Jump, Teleport
from motorpool.rulesets.lurasko.crew import TakeOver, at_station
from motorpool.rulesets.lurasko.damage import past_armor
from motorpool.rulesets.lurasko.dogfight import Boost, Escape, Fly
from motorpool.rulesets.lurasko.endings import is_exposed
from motorpool.rulesets.lurasko.firing import Aim, Fire, firer_of, volleys
from motorpool.rulesets.lurasko.movement import Move, straight_on
from motorpool.rulesets.lurasko.personal import Attack, Bypass, Defend, Stand
from motorpool.rulesets.lurasko.ramming import Charge, Ram
from motorpool.rulesets.lurasko.sheets import Weapon
from motorpool.rulesets.lurasko.sight import CallFire, can_target
from motorpool.rulesets.lurasko.state import Game, allied, aloft, carrier, held, inside, is_out
from motorpool.rulesets.lurasko.strafing import Shed, TurnAbout, Withdraw
from motorpool.rulesets.lurasko.waiting import End, Hold

CONSIDERED = 4
"""How many of the nearest enemies a piece weighs."""
FIRST_LEG = 16
"""The round in which a search first turns back. Each later leg is twice as long as the last."""


def nearest_foes(game: Game, name: str) -> list[str]:
    """Those that it can see, or has had called in."""
    step, enemies = carrier(game, name).step, game.scene.enemies[game.scene.piece[name].side]
    seen = [one for one in enemies if is_exposed(game, one) and can_target(game, name, one)]
    foes = list(game.scene.in_view_first(seen))
    if len(foes) > 1:
        foes.sort(key=lambda one: abs(carrier(game, one).step - step))
    return foes


def _sweep(game: Game, name: str) -> Iterator[Action]:
    """Hunt for unseen foes along the line, in ever longer legs, knowing nothing of their place."""
    if any(is_exposed(game, one) for one in game.scene.enemies[game.scene.piece[name].side]):
        mover, settings = carrier(game, name), game.scene.settings
        ahead = mover.heading * settings.move_steps[-1]
        into_leg, leg = game.state.turns.round, FIRST_LEG
        while into_leg >= leg:
            into_leg, leg = into_leg - leg, 2 * leg
        coming_round = settings.circling_rounds if mover.sc else 0  # Only aircraft search at speed.
        if leg > FIRST_LEG and into_leg < coming_round:
            yield Hold(name)
        elif leg > FIRST_LEG and into_leg == coming_round:
            ahead = -ahead
        yield Move(name, mover.step + ahead, rush=True)
        if name in game.state.vehicles:
            yield from (Charge(name, one) for one in game.scene.barrier)
        yield Move(name, mover.step - ahead, rush=True)


def can_hurt(game: Game, name: str, foe: str) -> bool:
    hits = [weapon.hit for weapon in game.scene.piece[name].weapons]
    return (
        game.scene.settings.own_book
        or past_armor(game, hits, game.scene.piece[foe].armor, True) > 0
    )


def first_legal(game: Game, actor: str, ideas: Iterable[Action]) -> Action:
    for action in ideas:
        if not action.refusal(game):
            return action
    return End(actor)


def shots(game: Game, name: str, foes: list[str]) -> Iterator[Action]:
    """Each volley at each foe that it could hurt, hardest hitting first; or else aiming."""
    arms, sets = game.scene.vehicle[name].arms, volleys(game, name)
    for foe in foes[:CONSIDERED]:
        armor = game.scene.piece[foe].armor
        worth = [(past_armor(game, [arms[w].hit for w in one], armor, True), one) for one in sets]
        for damage, volley in sorted(worth, reverse=True):
            if damage or game.scene.settings.own_book:
                yield Fire(name, foe, volley)
                firer = game.state.people.get(firer_of(game, name, arms[volley[0]]))
                if firer and firer.aimed == foe and arms[volley[0]].full_auto:
                    yield Fire(name, foe, volley, single=True)  # LA-45
        if not game.state.vehicles[name].major and can_hurt(game, name, foe):
            yield Aim(name, foe)


def is_done(game: Game, name: str) -> bool:
    """Whether a vehicle has nobody left who could use this turn."""
    vehicle, people = game.state.vehicles[name], game.state.people
    if vehicle.major != "fire":
        return bool(vehicle.major)
    fixed = any(one.mount == "fixed" for one in game.scene.vehicle[name].arms.values())
    firers = [*vehicle.gunners.values(), *[vehicle.pilot] * (fixed and bool(vehicle.pilot))]
    return all(people[one].major == "firing" for one in firers)


class FloorIt(Tactic):
    """Only drives: straight on, as fast as the ground allows."""

    def choose(self, game: Game, actor: str) -> Action:
        if game.state.phase == "action":
            return End(actor)
        return first_legal(game, actor, [_flat_out(game, actor)])


def _flat_out(game: Game, name: str) -> Move:
    return straight_on(game, name, min(carrier(game, name).sc + 1, speed.top_class(game, name)))


class StandAndShoot(Tactic):
    """Stays put, and fires each weapon when it can, aiming first where it must."""

    def choose(self, game: Game, actor: str) -> Action:
        if game.state.phase == "movement":
            mover = carrier(game, actor)
            braking = mover.sc and not aloft(mover)
            return first_legal(
                game, actor, [straight_on(game, actor, mover.sc - 1)] * bool(braking)
            )
        if actor in game.state.people:
            foes = _within_reach(game, actor) + nearest_foes(game, actor)[:CONSIDERED]
            return first_legal(game, actor, (Attack(actor, foe) for foe in foes))
        if is_done(game, actor):
            return End(actor)
        return first_legal(game, actor, _ground_attack(game, actor, nearest_foes(game, actor)))


def _ground_attack(game: Game, name: str, foes: list[str]) -> Iterator[Action]:
    vehicle = game.state.vehicles[name]
    if aloft(vehicle) and not speed.low_enough(game, vehicle, vehicle.sc):
        yield Shed(name)
    if vehicle.turn_about:
        yield TurnAbout(name)
    yield from shots(game, name, foes)


def _within_reach(game: Game, name: str) -> list[str]:
    if not game.state.people[name].aboard:
        return []
    return [one for one in groups.engagement(game, name) if not allied(game, name, one)]


class Fighter(Tactic):
    """Fights with what it has: closes to effective range, strafes, dogfights and boards."""

    def choose(self, game: Game, actor: str) -> Action:
        vehicle, moving = game.state.vehicles.get(actor), game.state.phase == "movement"
        if vehicle is None:
            ideas = self._walk(game, actor) if moving else self._act(game, actor)
        elif not moving and is_done(game, actor):
            return End(actor)
        elif vehicle.height != "none":
            ideas = self._set_course(game, actor) if moving else self._fly(game, actor)
        else:
            ideas = self._drive(game, actor) if moving else self._fight(game, actor)
        return first_legal(game, actor, ideas)

    # Surface vehicles

    def _drive(self, game: Game, name: str) -> Iterator[Action]:
        vehicle, sheet = game.state.vehicles[name], game.scene.vehicle[name]
        if sheet.destination is not None:
            if (sheet.destination - vehicle.step) * vehicle.heading > 0:
                yield _flat_out(game, name)
            yield Move(name, sheet.destination, max(0, vehicle.sc - 1))
            yield from (Charge(name, one) for one in game.scene.barrier)
            return
        if vehicle.sc:
            yield straight_on(game, name, vehicle.sc - 1)
            return
        if not (foes := nearest_foes(game, name)):
            yield from _sweep(game, name)
        foes = [one for one in foes if not aloft(at := carrier(game, one)) and at is not vehicle]
        if not foes:
            return
        foe = next((one for one in foes if can_hurt(game, name, one)), foes[0])
        step = carrier(game, foe).step
        distance = speed.range_between(game, vehicle.step, step)
        if self.wants_to_ram(game, name, foe):
            yield Charge(name, foe)
        elif distance <= speed.LONG:
            if distance > speed.SHORT and not _trained_weapons(game, name):
                yield Move(name, step)
        elif not self._can_duel(game, name, foe):
            yield Move(name, step)
            yield from (Charge(name, one) for one in game.scene.barrier)

    def wants_to_ram(self, game: Game, name: str, foe: str) -> bool:
        vehicle = game.state.vehicles[name]
        disarmed = vehicle.weaponry >= game.scene.settings.failure_cap
        return disarmed or not can_hurt(game, name, foe)

    def _can_duel(self, game: Game, name: str, foe: str) -> bool:
        """Whether it can hurt a foe from extreme range."""
        if shooting.extreme_limit(game, name, foe):
            return False
        sheet = game.scene.piece[foe]
        hits = [one.hit for one in _trained_weapons(game, name) if not one.full_auto]
        return past_armor(game, hits, getattr(sheet, "frontal", None) or sheet.armor) > 0

    def _fight(self, game: Game, name: str) -> Iterator[Action]:
        vehicle = game.state.vehicles[name]
        if vehicle.ramming:
            yield Ram(name, vehicle.ramming)
        if vehicle.gunners or vehicle.pilot:
            yield from shots(game, name, _shootable(game, name))

    # Aircraft

    def _set_course(self, game: Game, name: str) -> Iterator[Action]:
        plane = game.state.vehicles[name]
        foes = nearest_foes(game, name)
        wanted = top = speed.top_class(game, name)
        if not dogfight.enemy_aircraft(game, name):
            quarry = max((carrier(game, one).sc for one in foes[:CONSIDERED]), default=0)
            wanted = min(top, max(1, quarry, speed.lowest_class(game, name)))
        sc = plane.sc + (wanted > plane.sc) - (wanted < plane.sc)
        if sc != plane.sc:
            yield Move(name, plane.step + plane.heading, sc)
        elif not foes:
            yield from _sweep(game, name)
        elif (
            not sc
            and speed.range_between(game, plane.step, carrier(game, foes[0]).step) > speed.LONG
        ):
            yield Move(name, carrier(game, foes[0]).step)

    def _fly(self, game: Game, name: str) -> Iterator[Action]:
        plane, vehicles = game.state.vehicles[name], game.state.vehicles
        useless = plane.weaponry >= game.scene.settings.failure_cap
        if useless or not game.scene.vehicle[name].weapons:
            yield Escape(name) if plane.foes else Withdraw(name)
        if plane.foes and plane.sc < speed.top_class(game, name):
            yield Boost(name)
        rivals = dogfight.enemy_aircraft(game, name)
        if not rivals:
            yield from _ground_attack(game, name, nearest_foes(game, name))
            return
        rapid = any(one.full_auto or one.energy for one in game.scene.vehicle[name].weapons)
        spent = plane.energy + plane.efficiency < min(
            (one.energy for one in game.scene.settings.maneuvers), default=0
        )
        if plane.advantage >= (2 if rapid else 3) or (plane.advantage and spent):
            yield from shots(game, name, [plane.over])
        # Stay on the one that you are gaining on; else turn on the worst threat.
        rivals.sort(key=lambda one: (one != plane.over, -held(vehicles[one], name)))
        gains = [one for one in game.scene.settings.maneuvers if one.effect == "gain"]
        gains.sort(key=lambda one: (-one.degrees, -one.easing))
        for rival in rivals[:CONSIDERED]:
            if held(vehicles[rival], name) > 1:
                for one in game.scene.settings.maneuvers:
                    if one.effect == "remove":
                        yield Fly(name, one.name, rival)
            if held(plane, rival) < dogfight.MOST_ADVANTAGE:
                yield from (Fly(name, one.name, rival) for one in gains)
        if plane.advantage:
            yield from shots(game, name, [plane.over])

    # Characters

    def _walk(self, game: Game, name: str) -> Iterator[Action]:
        person, sheet = game.state.people[name], game.scene.person[name]
        seen = nearest_foes(game, name)
        foe = next((one for one in seen if not aloft(carrier(game, one))), "")
        if person.sc:
            yield straight_on(game, name, 0)
        elif not (seen or person.defending):
            yield from _sweep(game, name)
        elif foe and not person.defending:
            step = carrier(game, foe).step
            ranged = [one.hit for one in sheet.weapons if not one.melee]
            shoots = past_armor(game, ranged, game.scene.piece[foe].armor) > 0
            if not shoots or speed.range_between(game, person.step, step) > speed.MEDIUM:
                yield Move(name, step, rush=True)

    def _act(self, game: Game, name: str) -> Iterator[Action]:
        person, sheet = game.state.people[name], game.scene.person[name]
        if person.knocked_down:
            yield Stand(name)
        if person.rides and is_out(game, person.rides):
            yield Jump(name)
        if person.major:
            return
        if person.aboard:
            yield from self._act_aboard(game, name)
            if inside(person):
                return
        for foe in nearest_foes(game, name)[:CONSIDERED]:
            vehicle = game.state.vehicles.get(foe)
            if vehicle and vehicle.stealth and not vehicle.called_by:
                yield CallFire(name, foe)
            if groups.shielded(game, foe, name):
                yield Bypass(name)
            if vehicle and not person.aboard and not can_hurt(game, name, foe):
                if sheet.teleports:
                    yield Teleport(name, foe, inside=sheet.through_walls)
                yield Climb(name, foe)
            else:
                yield from _attacks(game, name, foe)

    def _act_aboard(self, game: Game, name: str) -> Iterator[Action]:
        person = game.state.people[name]
        vehicle, ours = game.state.vehicles[person.aboard], allied(game, name, person.aboard)
        if not ours and not vehicle.wreck:
            if vehicle.hatch == "locked" and person.on_top:
                weak = not can_hurt(game, name, person.aboard)
                weapons = sorted(game.scene.person[name].weapons, key=lambda one: -one.hit[1])
                yield from (Attack(name, person.aboard, one.name, hatch=weak) for one in weapons)
            ranged = (one for one in game.scene.person[name].weapons if not one.melee)
            yield from (Attack(name, person.aboard, one.name) for one in ranged)
            yield Bypass(name)
            yield Enter(name, person.aboard)
            if inside(person):
                yield Attack(name, person.aboard)
        for foe in _within_reach(game, name):
            yield from _attacks(game, name, foe)
        if not (ours and inside(person)):
            return
        if aloft(vehicle) and not vehicle.pilot and game.scene.person[name].parachute:
            yield BailOut(name)
        if vehicle.wreck:
            return
        if not vehicle.pilot or is_out(game, vehicle.pilot):
            yield TakeOver(name)
        riders = groups.compartment(game, person.aboard, True)
        if any(not allied(game, name, one) for one in riders):
            yield Defend(name)
            if not at_station(game, name):
                yield Exit(name, roof=True)
        if not at_station(game, name):
            turrets = game.scene.vehicle[person.aboard].arms
            idle = [gun for gun in turrets if is_out(game, vehicle.gunners.get(gun, name))]
            if idle:
                yield TakeOver(name, tuple(idle))


def _attacks(game: Game, name: str, foe: str) -> Iterator[Action]:
    armor, weapons = game.scene.piece[foe].armor, game.scene.person[name].weapons
    worth = [(past_armor(game, [one.hit], armor, True), one.name) for one in weapons]
    return (Attack(name, foe, weapon) for damage, weapon in sorted(worth, reverse=True) if damage)


def _trained_weapons(game: Game, name: str) -> list[Weapon]:
    """Those whose firer can use them past short range (LA-37)."""
    return [
        one
        for one in game.scene.vehicle[name].arms.values()
        if (firer := firer_of(game, name, one)) and shooting.is_competent(game, name, firer)
    ]


def _shootable(game: Game, name: str) -> list[str]:
    """The nearest foes, but first the one that a firer has already aimed at."""
    vehicle, foes = game.state.vehicles[name], nearest_foes(game, name)
    foes = [one for one in foes if carrier(game, one) is not vehicle]
    for firer in (*vehicle.gunners.values(), vehicle.pilot):
        aimed = game.state.people[firer].aimed if firer else ""
        if (
            aimed in foes[1:]
            and speed.range_between(game, vehicle.step, carrier(game, foes[0]).step)
            >= speed.EXTREME
        ):
            foes.remove(aimed)
            return [aimed, *foes]
    return foes


class Rammer(Fighter):
    """Rams whatever it can reach, and fires at the rest."""

    def wants_to_ram(self, game: Game, name: str, foe: str) -> bool:
        return True


TACTICS = {
    "fight": Fighter(),
    "ram": Rammer(),
    "floor-it": FloorIt(),
    "stand-and-shoot": StandAndShoot(),
}
