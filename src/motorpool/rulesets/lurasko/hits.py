"""What an attack does once its offense roll has passed."""

from motorpool.dice import D20
from motorpool.engine.referee import Mods, Referee
from motorpool.rulesets.lurasko import groups
from motorpool.rulesets.lurasko.damage import NO_ARMOR, Hits, dealt_to, harm, is_dead, past_armor
from motorpool.rulesets.lurasko.rolls import graded
from motorpool.rulesets.lurasko.sheets import FAILURES, ZONE
from motorpool.rulesets.lurasko.shooting import Shot
from motorpool.rulesets.lurasko.speed import EXTREME
from motorpool.rulesets.lurasko.state import Game, allied, carrier, helpless, inside, is_out

CRITICAL_CHOICES = (*FAILURES, "drive")


def armor_against(shot: Shot, target: str) -> tuple[int, int]:
    game = shot.game
    sheet = game.scene.vehicle.get(target)
    if sheet and sheet.frontal and shot.range == EXTREME:  # LA-46
        vehicle = game.state.vehicles[target]
        side = "higher" if carrier(game, shot.attacker).step > vehicle.step else "lower"
        if vehicle.expects in (side, "both"):
            return sheet.frontal
    return game.scene.piece[target].armor


def defenseless(game: Game, name: str) -> bool:
    return helpless(game, name) or groups.is_excess(game, name)  # LA-C11, LA-91


def if_down(game: Game, name: str, hindrance: int, rule: str) -> Mods:
    """Those inside a vehicle count as knocked down (LA-85, LA-R31)."""
    person = game.state.people[name]
    return [(-hindrance, "knocked down", rule)] if person.knocked_down or inside(person) else ()


def land(shot: Shot, ref: Referee, eligible: bool, caution: bool, wanted: str = "control") -> bool:
    """With an AoE in it, an attack is one Structural source that is never critical (LA-R04),
    though a character may still avoid its direct weapons."""
    if not shot.area:
        return strike(shot, ref, shot.target, eligible, wanted)
    reached = _reached(shot)  # Before a hit can wreck the target, and so break up its group.
    if not shot.hits_group:
        mixed = not all(weapon.area for weapon in shot.weapons)
        avoids = mixed and shot.target in shot.game.state.people
        avoids = avoids and _defend(shot, ref, shot.target) == "pass"
        hits = [weapon.hit for weapon in shot.weapons if weapon.area or not avoids]
        _deal(shot, ref, shot.target, hits, "LA-C23 LA-C16" + " LA-R04" * mixed)
    _blast(shot, ref, reached, caution)
    return True


def strike(shot: Shot, ref: Referee, target: str, eligible: bool, wanted: str = "control") -> bool:
    """A direct hit, which a character may still avoid. `eligible` says whether it can be
    critical, and `wanted` is the failure that the attacker would pick."""
    game, settings = shot.game, shot.game.scene.settings
    hits = [weapon.hit for weapon in shot.weapons]
    armor = armor_against(shot, target)
    kind, driven, rule = "", False, "LA-08"
    if target in game.state.people:
        defense = _defend(shot, ref, target)
        if defense == "pass":
            return False
        speeding = shot.place.sc and not game.state.people[target].aboard  # LA-29
        driven, rule = eligible and not speeding and defense == "critical", "LA-C10"
        if driven:
            ref.tell("LA-C13", "The hit on {0} is critical.", target)
    elif eligible and not shot.sc:
        better = past_armor(game, hits, armor, True) > past_armor(game, hits, armor)
        usual = "drive" if better and not settings.own_book else wanted
        kind = ref.ask(shot.firer, "critical hit", "LA-C12 LA-C13", CRITICAL_CHOICES, usual)
        kind, driven = ("", True) if kind == "drive" else (kind, False)
    elif armor is not game.scene.piece[target].armor:
        rule = "LA-08 LA-46"
    rule += " LA-R04" * (len(shot.weapons) > 1)
    damage = dealt_to(game, ref, target, past_armor(game, hits, armor, driven))
    harm(game, ref, target, damage, kind, shot.firer, rule)
    return True


def _defend(shot: Shot, ref: Referee, target: str) -> str:
    game, settings = shot.game, shot.game.scene.settings
    if defenseless(game, target):
        return "fail" if settings.own_book else "critical"

    def grade(margin: int) -> str:
        if margin >= 0:
            return "pass"
        # By the book, a critical hit is part of the damage that the GM gives.
        return "fail" if settings.own_book or -margin < settings.critical_margin else "critical"

    roll = (settings.defense_dice[not shot.weapons[0].melee], game.scene.person[target].dex)
    mods = if_down(game, target, settings.knocked_down_hindrance, "LA-C11")
    return graded(game, ref, target, roll, "defense", "LA-C10", mods, grade)


def group_of(game: Game, target: str) -> list[str]:
    """The pieces grouped with one, which is among them (LA-96, LA-97)."""
    place, person = carrier(game, target), game.state.people.get(target)
    if person and person.aboard:
        return [*groups.compartment(game, person.aboard, person.on_top), person.aboard]
    vehicle = groups.vehicle_at(game, place.step)
    if place.sc or (person is None and vehicle != target):
        return [target]
    return [*groups.on_foot_at(game, place.step), *[vehicle] * bool(vehicle)]


def _zone_of(game: Game, target: str) -> list[str]:
    zone, state = carrier(game, target).step // ZONE, game.state
    low = [name for name, one in state.vehicles.items() if not (one.sc and one.height != "none")]
    found = [
        name
        for name, one in state.people.items()
        if not one.aboard or (one.on_top and one.aboard in low)  # LA-22
    ]
    found += low
    return [
        one for one in found if carrier(game, one).step // ZONE == zone and not is_out(game, one)
    ]


def _reached(shot: Shot) -> dict[str, Hits]:
    """Each piece within an attack's blasts, and the area damage of those that reach it."""
    if shot.dogfight:
        return {}
    group, weapons = group_of(shot.game, shot.target), shot.weapons
    wide = any(weapon.zone for weapon in weapons)
    return {
        name: [one.area for one in weapons if one.area and (one.zone or name in group)]
        for name in (_zone_of(shot.game, shot.target) if wide else group)
    }


def _blast(shot: Shot, ref: Referee, reached: dict[str, Hits], caution: bool) -> None:
    """LA-C23. One hit-chance roll for each character serves every weapon (LA-38)."""
    game, target = shot.game, shot.target
    for name, areas in reached.items():
        spared = caution and allied(game, name, shot.attacker)
        if spared or (name == target and not shot.hits_group):
            continue
        if _caught(game, ref, name):
            _deal(shot, ref, name, areas)


def _caught(game: Game, ref: Referee, name: str) -> bool:
    if name in game.state.vehicles and game.scene.settings.blasts_hit_vehicles:
        return True

    def reading(roll: int, _natural: int) -> str:
        return "hit" if roll <= game.scene.settings.area_chance else "miss"

    return ref.read(D20, name, "blast chance", "LA-C23 LA-38", (), reading) == "hit"


def _deal(shot: Shot, ref: Referee, name: str, hits: Hits, rule: str = "LA-C23 LA-C16") -> None:
    game = shot.game
    damage = dealt_to(game, ref, name, past_armor(game, hits, armor_against(shot, name)))
    harm(game, ref, name, damage, "structural", shot.firer, rule)


def hit_controls(shot: Shot, ref: Referee, name: str, rule: str = "LA-87 LA-R23") -> None:
    """LA-87: from within, all damage is Control, and armor is no help until that has failed."""
    game = shot.game
    bare = game.state.vehicles[name].control < game.scene.settings.failure_cap
    armor = NO_ARMOR if bare else game.scene.vehicle[name].armor
    damage = past_armor(game, [weapon.hit for weapon in shot.weapons], armor)
    harm(game, ref, name, dealt_to(game, ref, name, damage), "control", shot.firer, rule)


def blast_inside(shot: Shot, ref: Referee, name: str, on_target: bool) -> None:
    """LA-88."""
    game, weapon = shot.game, shot.weapons[0]
    ref.tell("LA-88", "The blast goes off inside {0}.", name)
    for one in game.state.vehicles[name].company:
        if inside(game.state.people[one]) and not is_dead(game, one):
            struck = on_target and one == shot.target
            _deal(shot, ref, one, [weapon.hit if struck else weapon.area or weapon.hit], "LA-88")
    hit_controls(shot, ref, name, "LA-88 LA-87")
