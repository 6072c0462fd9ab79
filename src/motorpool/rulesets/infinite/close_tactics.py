"""What tactics weigh at close quarters: which blow, which manoeuvre, and when to sabotage."""

from collections.abc import Iterator

from motorpool.engine.actions import Action
from motorpool.rulesets.infinite import harm, plane
from motorpool.rulesets.infinite.attacks import (
    WEAK_SPOT,
    Attack,
    Breach,
    facing,
    loaded,
    penalties,
    reaches,
)
from motorpool.rulesets.infinite.defense import helpless, is_prone
from motorpool.rulesets.infinite.manoeuvres import Grapple, Throw, Trip
from motorpool.rulesets.infinite.profiles import Profile, Strike
from motorpool.rulesets.infinite.seats import Enter
from motorpool.rulesets.infinite.state import Game, body, driver, profile
from motorpool.rulesets.infinite.weak_spots import Hack, Locate, located


def promise(game: Game, who: Profile, strike: Strike, foe: str) -> int:
    """What an average roll would take from a foe that has only its armor for Defense."""
    key = strike.weapon.name, foe
    if key not in who.promises:
        weapon, test, cap = strike
        spare = weapon.armor_piercing - profile(game, foe).armor
        damage = min(cap, round(test.dice.plus[test.size + min(0, spare)].distribution.mean))
        blow = harm.Blow(weapon.damage_type, weapon.grade, max(0, spare))
        who.promises[key] = harm.reduced(game, foe, damage, blow)
    return who.promises[key]


def ready_weapon(game: Game, unit: str, foe: str) -> str:
    """The first loaded weapon that reaches, if there is one."""
    for name, weapon in game.scene.piece[unit].arms.items():
        if reaches(game, unit, weapon, foe) and loaded(game, unit, weapon):
            return name
    return ""


def best_attack(game: Game, actor: str, foe: str, weapon_name: str = "") -> Attack:
    """A coup on the helpless, and a shot at a known tank when the pool can bear it."""
    attack = Attack(actor, foe, weapon_name)
    if foe not in game.scene.machines:
        return attack
    coup, tank = helpless(game, foe), located(game, actor, foe, "tank")
    if not (coup or tank) or not game.scene.piece[unit := attack.unit(game)].arms or unit == foe:
        return attack
    weapon, test, _ = attack.strike(game, unit)
    if weapon.radius:
        return attack
    dice = test.size + sum(mod[0] for mod in penalties(game, unit, foe, weapon))
    needed = max(WEAK_SPOT, 2 * WEAK_SPOT - 3 * test.dice.extra)
    pays = tank and dice > needed and dice - facing(game, unit, foe, weapon).total > needed
    return Attack(actor, foe, weapon_name, aim="tank" if pays else "body", coup=coup)


def sabotage(game: Game, actor: str, foe: str) -> Iterator[Action]:
    """What someone on foot does to a machine in place of a feeble attack."""
    sheet, vehicle, who = game.scene.vehicle[foe], game.state.vehicles[foe], profile(game, actor)
    if game.scene.settings.hack_turns and sheet.hackable and who.mind.computer:
        yield Hack(actor, foe)
    strike = next(iter(who.strikes.values()))
    damage = promise(game, who, strike, foe)
    if not damage and who.mind.science and not located(game, actor, foe, "tank"):
        yield Locate(actor, foe)
    if strike.weapon.melee and driver(game, foe) and plane.in_reach(game, actor, foe):
        if vehicle.hole >= who.size:
            yield Enter(actor, foe, "passenger")
        elif damage < sheet.structure - sheet.most_structure(1):
            breach = Breach(actor, foe)
            if vehicle.hole < breach.widest(game, actor):
                yield breach


def wrestle(game: Game, actor: str, unit: str, foe: str) -> Iterator[Action]:
    """Against a foe in reach: break its guard with a manoeuvre, until either is badly hurt."""
    stance = game.state.guards.get(foe)
    guarded = stance and (stance.evading or stance.parrying) and not is_prone(game, foe)
    if (
        guarded
        and min(_unhurt(game, foe), fresh := _unhurt(game, unit)) > 1 / 4
        and _dangerous(game, foe, unit)
    ):
        if body(game, foe).held_by == unit:
            yield Throw(actor, foe)
        elif fresh > 1 / 2:
            yield Grapple(actor, foe)
        else:
            yield Trip(actor, foe)
    yield Attack(actor, foe, all_out=True)


def _dangerous(game: Game, foe: str, unit: str) -> bool:
    who = profile(game, foe)
    ready = (one for one in who.strikes.values() if loaded(game, foe, one.weapon))
    return any(promise(game, who, strike, unit) for strike in ready)


def _unhurt(game: Game, name: str) -> float:
    if name in game.scene.machines:
        return game.state.vehicles[name].structure / game.scene.vehicle[name].structure
    boxes = profile(game, name).mind.boxes
    return harm.healthy(body(game, name), boxes) / boxes
