"""What tactics weigh at close quarters: which blow, which manoeuvre, and when to sabotage."""

from collections.abc import Iterator

from motorpool.engine.actions import Action
from motorpool.rulesets.infinite import harm, plane
from motorpool.rulesets.infinite.attacks import WEAK_SPOT, Attack, Breach, facing, penalties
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


def best_attack(game: Game, actor: str, foe: str) -> Attack:
    """A coup on the helpless, and a shot at a known tank when the pool can bear it."""
    attack = Attack(actor, foe)
    if foe not in game.scene.machines:
        return attack
    coup, tank = helpless(game, foe), located(game, actor, foe, "tank")
    if not (coup or tank) or not game.scene.piece[unit := attack.unit(game)].arms or unit == foe:
        return attack
    weapon, test, _ = attack.strike(game, unit)
    if weapon.radius:
        return attack
    dice = test.size - facing(game, unit, foe, weapon).total
    dice += sum(mod[0] for mod in penalties(game, unit, foe, weapon))
    pays = dice > WEAK_SPOT and dice + 3 * test.dice.extra > 2 * WEAK_SPOT
    return Attack(actor, foe, aim="tank" if tank and pays else "body", coup=coup)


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
    """Against a foe in reach: break its guard with a manoeuvre, and strike once it is open."""
    stance = game.state.guards.get(foe)
    if stance and (stance.evading or stance.parrying) and not is_prone(game, foe):
        if body(game, foe).held_by == unit:
            yield Throw(actor, foe)
        elif _unhurt(game, unit) >= _unhurt(game, foe):
            yield Grapple(actor, foe)
        else:
            yield Trip(actor, foe)
    yield Attack(actor, foe, all_out=True)


def _unhurt(game: Game, name: str) -> float:
    if name in game.scene.machines:
        return game.state.vehicles[name].structure / game.scene.vehicle[name].structure
    boxes = profile(game, name).mind.boxes
    return harm.healthy(body(game, name), boxes) / boxes
