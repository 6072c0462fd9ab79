"""One attack, ranged or melee: whether it may be made, and how it goes."""

from collections.abc import Iterator

from motorpool.dice import D20, total
from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.referee import Mod, Referee
from motorpool.rulesets.starfinder import firelines, pieces
from motorpool.rulesets.starfinder.damage import hurt, hurt_person, meets, overkill, reflex
from motorpool.rulesets.starfinder.ground import standing
from motorpool.rulesets.starfinder.pieces import distance, ride
from motorpool.rulesets.starfinder.sheets import Concealment, Cover, Weapon
from motorpool.rulesets.starfinder.state import Game

UNARMED = Weapon(name="unarmed strike", damage="1d3", category="basic melee", nonlethal=True)
COVER: dict[Cover, tuple[int, int]] = {
    "none": (0, 0),
    "partial": (2, 1),
    "soft": (4, 0),
    "cover": (4, 2),
    "improved": (8, 4),
    "total": (8, 4),
}
"""SF-C11: bonuses to AC and Reflex, weakest first. Total cover's count only if the GM forces."""
_RANK = {cover: rank for rank, cover in enumerate(COVER)}
MISS_PERCENT: dict[Concealment, int] = {"none": 0, "partial": 20, "total": 50}
D100 = total(1, 100)
INTERSECTION_AC, BLAST_PENALTY = 5, -2
"""SF-R22."""


def arms(game: Game, name: str) -> tuple[Weapon, ...]:
    """The mounts that a person could reach, then what they carry."""
    own, person = game.scene.person[name].weapons, game.state.people[name]
    return game.scene.vehicle[person.aboard].weapons + own if person.aboard else own


def find_weapon(game: Game, name: str, wanted: str) -> Weapon | None:
    for weapon in arms(game, name):
        if weapon.name == wanted:
            return weapon
    return UNARMED if wanted == UNARMED.name else None


def mounted(game: Game, name: str, weapon: Weapon) -> bool:
    sheet = game.scene.vehicle.get(game.state.people[name].aboard)
    return bool(sheet and sheet.weapons and any(weapon is one for one in sheet.weapons))


def reach(weapon: Weapon) -> int:
    """SF-C10 and SF-C13: how far it can attack, in feet."""
    if weapon.melee:
        return 10 if weapon.reach else 5
    if weapon.area in ("line", "blast"):
        return weapon.area_ft or weapon.increment_ft
    return weapon.increment_ft * (5 if weapon.thrown else 10)


def cover_of(game: Game, attacker: str, target: str, least: Cover = "none") -> Cover:
    """The best cover that the target has from this attacker."""
    ours, theirs = ride(game, attacker), ride(game, target)
    if ours and ours == theirs:
        return least
    found = [least]
    if person := game.state.people.get(target):
        found.append(game.scene.vehicle[theirs].cover if theirs else person.cover)  # SF-C20
    if game.state.phase != "grid":
        if theirs and (zone := pieces.zone_of(game, theirs)):
            found.append(zone.cover)
    elif pieces.ground_between(game, attacker, target):
        return "total"
    elif game.scene.terrain and not pieces.altitude(game, target):
        found += firelines.ground_cover(game, attacker, target)
    return max(found, key=_RANK.__getitem__)


def target_names(game: Game, _actor: str) -> list[str]:
    """Pieces and obstacles."""
    walls = [name for name, one in game.scene.patch.items() if one.kind == "obstacle"]
    return [*game.scene.piece, *walls]


def intact(game: Game, target: str) -> bool:
    """Whether a piece or an obstacle is there, and not yet down."""
    if target in game.scene.piece:
        return pieces.able(game, target)
    patch = game.scene.patch.get(target)
    on_grid = game.state.phase == "grid"
    return bool(on_grid and patch and patch.kind == "obstacle" and standing(game, target, patch))


def objections(game: Game, name: str, target: str, weapon: Weapon) -> Iterator[Refusal]:
    there = pieces.present(game, target) if target in game.scene.piece else intact(game, target)
    if target == name or not there:
        yield impossible(f"{target} is not there to be attacked.", "SF-C08")
    ours, theirs = ride(game, name), ride(game, target)
    if mounted(game, name, weapon):
        vehicle = game.state.vehicles[ours]
        if not vehicle.hp:
            yield Refusal(f"{ours} is wrecked, and its weapons with it.", "SF-C18")
        if not weapon.tied_to_controls and pieces.helm(game, ours) == name:
            yield Refusal(f"The {weapon.name} needs a gunner other than the pilot.", "SF-56")
        for mount, gunner in vehicle.fired if game.scene.settings.one_gunner_a_mount else ():
            if mount == weapon.name and gunner != name:
                yield Refusal(f"{gunner} is working the {mount} this round.", "SF-R25")
    feet = distance(game, name, target)
    if game.state.phase != "grid" and ours != theirs:
        if pieces.parted(game, ours, theirs):
            yield Refusal(f"{target} is on another route.", "SF-H25")
        if feet > pieces.NEXT_ZONE_FT:
            yield Refusal(f"{target} is more than one zone away.", "SF-H18")
        if weapon.category == "grenade":
            yield Refusal("A grenade is no use between speeding vehicles.", "SF-H18")
        if weapon.melee and theirs not in pieces.engaged(game, ours):
            yield Refusal("Melee needs the two vehicles to be engaged.", "SF-H19")
        if weapon.melee and target != theirs and not weapon.reach:
            yield Refusal("Only a reach weapon gets at another vehicle's occupants.", "SF-H19")
    if feet > reach(weapon):
        yield Refusal(f"{target} is out of range, at {game.scene.far(feet)}.", "SF-C10")
    if cover_of(game, name, target) == "total":
        yield Refusal(f"{target} has total cover.", "SF-C11")


def penalties(game: Game, name: str, weapon: Weapon, target: str = "") -> list[Mod]:
    """What counts against the attack roll, and so against the weapon's DCs too (SF-C12)."""
    person = game.state.people[name]
    mods: list[Mod] = []
    if not game.scene.person[name].proficient_with(weapon) and weapon is not UNARMED:
        mods.append((-4, "not proficient", "SF-64" if mounted(game, name, weapon) else "SF-C12"))
    if person.aboard:
        penalty = pieces.attack_penalty(game, person.aboard)
        mods.append(pieces.lent(game, penalty, person.aboard, name))
    if weapon.melee:
        if person.prone:
            mods.append((-game.scene.settings.prone_modifier, "prone", "SF-R23"))
    elif target and (further := (distance(game, name, target) - 1) // weapon.increment_ft) > 0:
        mods.append((-2 * further, "range", "SF-C10"))
    return mods


def level_of(game: Game, name: str, weapon: Weapon) -> int:
    """SF-66."""
    if mounted(game, name, weapon):
        return game.scene.vehicle[ride(game, name)].stats.level
    return int(weapon.level or 0)


def effect_dc(game: Game, name: str, weapon: Weapon, against: list[Mod]) -> int:
    """SF-C12."""
    sheet = game.scene.person[name]
    ability = sheet.strength if weapon.melee else sheet.dexterity
    return 10 + level_of(game, name, weapon) // 2 + ability + sum(min(0, m[0]) for m in against)


def _armor(game: Game, ref: Referee, name: str, target: str, weapon: Weapon, least: Cover) -> int:
    """The AC that an attack must reach, with a word on whatever changes it."""
    settings = game.scene.settings
    if person := game.state.people.get(target):
        sheet = game.scene.person[target]
        ac = sheet.eac if weapon.energy else sheet.kac
        if lying := person.prone * settings.prone_modifier * (-1 if weapon.melee else 1):
            ac += lying
            ref.tell("SF-R23", "{0} is prone: {1} AC.", target, f"{lying:+}")
    elif target in game.state.vehicles:
        ac = pieces.armor(game, target, weapon.energy)
    else:
        ac = settings.obstacle_ac
    bonus, rule = COVER[cover_of(game, name, target, least)][0], "SF-C11"
    if weapon.area == "none" or not settings.area_weapons:
        screened = COVER[firelines.screen(game, name, target)][0]
        if screened > bonus:
            bonus, rule = screened, "SF-C11 SF-R29"
    if bonus:
        ref.tell(rule, "{0} has cover[[0:: +{1} AC]].", target, bonus)
    return ac + bonus


def _miss_percent(game: Game, name: str, target: str, least: Concealment) -> int:
    scene, person = game.scene, game.state.people.get(target)
    percent = max(MISS_PERCENT[least], MISS_PERCENT[person.concealment] if person else 0)
    theirs = ride(game, target)
    if game.state.phase != "grid" and theirs != ride(game, name):
        zone = pieces.zone_of(game, theirs)
        percent = max(percent, MISS_PERCENT[zone.concealment] if zone else 0)
    dark = scene.visibility_ft is not None and not pieces.sees(
        game, name, distance(game, name, target)
    )
    return MISS_PERCENT["total"] if dark else percent


def strike(
    game: Game,
    ref: Referee,
    name: str,
    target: str,
    weapon: Weapon,
    *,
    full: bool = False,
    opportunity: bool = False,
    cover: Cover = "none",
    concealment: Concealment = "none",
) -> bool:
    """Roll to hit, then for concealment, then for damage."""
    state, ours, theirs = game.state, ride(game, name), ride(game, target)
    is_mount = mounted(game, name, weapon)
    if ours:
        vehicle = state.vehicles[ours]
        vehicle.hiding, vehicle.spotted_by = None, ()
        if is_mount and (weapon.name, name) not in vehicle.fired:
            vehicle.fired += ((weapon.name, name),)
    against = penalties(game, name, weapon, target)
    if full:
        against.append((-4, "full attack", "SF-C08"))
    mods: list[Mod] = [(game.scene.person[name].attack_with(weapon), "attack bonus", ""), *against]
    if state.phase != "grid" and pieces.ahead_of(game, ours, theirs):
        mods.append((2, "ahead", "SF-H02 SF-R19"))
    ref.tell("SF-55" if is_mount else "SF-C08", "{0} attacks {1} ({2}).", name, target, weapon.name)
    area = weapon.area if game.scene.settings.area_weapons else "none"
    if area == "explode":
        dc = effect_dc(game, name, weapon, against)
        return _explode(game, ref, name, target, weapon, mods, dc, cover)
    victims = [target]
    if area != "none":
        others = firelines.also_caught(game, name, target, weapon, reach(weapon))
        victims += [one for one in others if cover_of(game, name, one) != "total"]
        if area == "blast":
            mods.append((BLAST_PENALTY, "blast", "SF-R22"))
    most, rolled = overkill(game, target) if area == "none" else None, None
    for victim in victims:
        if victim != target:
            ref.tell("SF-R22", "{0} is in the {1} too.", victim, area)
            cover = concealment = "none"
        ac = _armor(game, ref, name, victim, weapon, cover)
        if opportunity and victim in state.vehicles and state.vehicles[victim].motion == "racing":
            ac += 2
            ref.tell("SF-29", "{0} is racing: +2 AC.", victim)
        outcome = _to_hit(game, ref, name, victim, weapon, mods, ac, concealment)
        if outcome == "miss":
            continue
        damage = rolled = _damage(ref, name, weapon, most) if rolled is None else rolled
        if outcome == "critical":
            if _doubles(game, victim):
                damage += _damage(ref, name, weapon, most)  # SF-C09
            if weapon.critical:
                dc = effect_dc(game, name, weapon, against)
                rule = "SF-66 SF-R31" if is_mount else "SF-C12 SF-R31"
                template = "Critical effect: {1}[[0:, DC {2}]]. The GM applies it."
                ref.tell(rule, template, name, weapon.critical, dc)
        _deal(game, ref, name, victim, weapon, damage)
    return rolled is not None


def _doubles(game: Game, target: str) -> bool:
    """SF-C16 and SF-R17: whether a critical does it more damage."""
    state = game.state
    return target in state.people or (
        game.scene.settings.vehicle_criticals and target in state.vehicles
    )


def _to_hit(
    game: Game,
    ref: Referee,
    name: str,
    target: str,
    weapon: Weapon,
    mods: list[Mod],
    ac: int,
    concealment: Concealment,
) -> str:
    telling = _doubles(game, target) or weapon.critical_on_vehicles

    def reading(result: int, natural: int) -> str:
        if natural == 20 and telling and result >= ac:  # SF-C09
            return "critical"
        return "hit" if meets(result, natural, ac) else "miss"

    rule, about = "SF-C08 SF-R17" if target in game.state.vehicles else "SF-C08", target
    if target not in game.scene.piece:
        rule, about = "SF-C08 SF-R30", ""
    outcome = ref.read(D20, name, "attack", rule, mods, reading, ac, about)
    percent = outcome != "miss" and _miss_percent(game, name, target, concealment)
    if percent and not ref.check(D100, name, "concealment", "SF-C11", (), percent + 1):
        return "miss"
    return outcome


def _damage(ref: Referee, name: str, weapon: Weapon, most: int | None) -> int:
    count, sides, bonus = weapon.dice
    rolled = (
        ref.roll(total(count, sides, bonus), name, "damage", "SF-C08", (), most) if count else bonus
    )
    return max(1 if count else 0, rolled) * weapon.multiplier


def _deal(game: Game, ref: Referee, name: str, target: str, weapon: Weapon, damage: int) -> None:
    if target in game.state.people:
        rule = "SF-C15 SF-R31" if weapon is UNARMED else "SF-C15"
        hurt_person(game, ref, target, damage, rule, weapon.nonlethal)
    elif weapon.nonlethal:
        ref.tell("SF-C16", "Nonlethal damage does nothing to {0}.", target)
    else:
        pierced = _pierced(game, name, weapon)
        rule = "SF-C16 SF-R31" if pierced else "SF-C16"
        hurt(game, ref, target, damage, rule, weapon.ignores_hardness + pierced)


def _explode(
    game: Game,
    ref: Referee,
    name: str,
    target: str,
    weapon: Weapon,
    mods: list[Mod],
    dc: int,
    least: Cover,
) -> bool:
    """SF-R22: it is aimed at the target's place, and all in its radius save for half."""

    def lands(result: int, natural: int) -> bool:
        return meets(result, natural, INTERSECTION_AC)

    if not ref.read(D20, name, "attack", "SF-C08 SF-R22", mods, lands, INTERSECTION_AC):
        return False
    damage = _damage(ref, name, weapon, None)
    caught = [
        one
        for one in game.scene.piece
        if pieces.can_be_hurt(game, one)
        and (one == target or distance(game, target, one) <= weapon.area_ft)
    ]
    if target not in game.scene.piece:
        _deal(game, ref, name, target, weapon, damage)
    ours = ride(game, name)
    outside = ours and ours != ride(game, target)
    for one in caught:
        cover = cover_of(game, name, one, least if one == target else "none")
        if outside and one != ours == ride(game, one):
            cover = game.scene.vehicle[ours].cover  # SF-C20
        if cover != "total":
            saves = [save_bonus(game, one), (COVER[cover][1], "cover", "SF-C11")]
            halved = reflex(ref, one, "SF-C12 SF-R22", saves, dc, name)
            _deal(game, ref, name, one, weapon, damage // 2 if halved else damage)
    return True


def save_bonus(game: Game, name: str) -> Mod:
    """A vehicle saves at its level, or at its pilot's Reflex if that is better (SF-C16)."""
    scene = game.scene
    if name in scene.person:
        return scene.person[name].reflex, "Reflex", ""
    level, pilot = scene.vehicle[name].stats.level, scene.person.get(pieces.helm(game, name))
    if pilot and pilot.reflex > level:
        return pilot.reflex, "pilot's Reflex", "SF-R15"
    return level, "item level", "SF-C16"


def best_weapon(game: Game, name: str, target: str, harmful: bool = False) -> Weapon | None:
    """The hardest-hitting weapon that may attack the target now. Nonlethal ones come last against
    an object. With `harmful`, only those that could get through count."""
    weapons, useless = arms(game, name), None
    for weapon in sorted(weapons, key=punch, reverse=True) if len(weapons) > 1 else weapons:
        if harmful and not can_harm(game, name, weapon, target):
            continue
        if not next(objections(game, name, target, weapon), None):
            if not (weapon.nonlethal and target not in game.state.people):
                return weapon
            useless = useless or weapon
    return useless


def can_harm(game: Game, name: str, weapon: Weapon, target: str) -> bool:
    """Whether its best hit would get through a vehicle's hardness."""
    sheet = game.scene.vehicle.get(target)
    if not sheet:
        return True
    count, sides, bonus = weapon.dice
    most = (count * sides + bonus) * weapon.multiplier * (1 + _doubles(game, target))
    through = most + weapon.ignores_hardness + _pierced(game, name, weapon)
    return not weapon.nonlethal and through > sheet.stats.hardness


def _pierced(game: Game, name: str, weapon: Weapon) -> int:
    return level_of(game, name, weapon) if weapon.penetrating else 0


def punch(weapon: Weapon) -> float:
    count, sides, bonus = weapon.dice
    return (count * (sides + 1) / 2 + bonus) * weapon.multiplier
