"""One attack, ranged or melee: whether it may be made, and how it goes."""

from collections.abc import Iterator

from motorpool.dice import D20, total
from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.referee import Mod, Referee
from motorpool.rulesets.starfinder import pieces
from motorpool.rulesets.starfinder.damage import hurt, hurt_person, overkill, reflex
from motorpool.rulesets.starfinder.geometry import between
from motorpool.rulesets.starfinder.ground import lies_in, standing
from motorpool.rulesets.starfinder.pieces import box, distance, ride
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
INTERSECTION_AC = 5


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
    elif (pieces.altitude(game, attacker) < 0) != (pieces.altitude(game, target) < 0):
        return "total"
    elif game.scene.terrain and not pieces.altitude(game, target):
        found += _ground_cover(game, attacker, target)
    return max(found, key=_RANK.__getitem__)


def _ground_cover(game: Game, attacker: str, target: str) -> Iterator[Cover]:
    x, y, size, _ = box(game, attacker)
    u, v, across, _ = there = box(game, target)
    if patch := lies_in(game, there, "cover"):
        yield patch.cover
    if pieces.altitude(game, attacker):
        return
    # The line of fire joins the nearest squares of the two.
    x, y = min(max(u, x), x + size - 1), min(max(v, y), y + size - 1)
    line = between((x, y), (min(max(x, u), u + across - 1), min(max(y, v), v + across - 1)))
    for name, patch in game.scene.patch.items():
        if patch.kind == "obstacle" and line.span(1, patch.box) and standing(game, name, patch):
            yield patch.cover


def objections(game: Game, name: str, target: str, weapon: Weapon) -> Iterator[Refusal]:
    if target == name or not pieces.present(game, target):
        yield impossible(f"{target} is not there to be attacked.", "SF-C08")
    ours, theirs = ride(game, name), ride(game, target)
    if mounted(game, name, weapon):
        vehicle = game.state.vehicles[ours]
        if not vehicle.hp:
            yield Refusal(f"{ours} is wrecked, and its weapons with it.", "SF-C18")
        if not weapon.tied_to_controls and pieces.helm(game, ours) == name:
            yield Refusal(f"The {weapon.name} needs a gunner other than the pilot.", "SF-56")
        for mount, gunner in vehicle.fired:
            if mount == weapon.name and gunner != name:
                yield Refusal(f"{gunner} is working the {mount} this round.", "SF-56")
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
            mods.append((-4, "prone", "SF-C21"))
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


def _armor(game: Game, target: str, weapon: Weapon) -> int:
    person = game.state.people.get(target)
    if not person:
        return pieces.armor(game, target, weapon.energy)
    sheet = game.scene.person[target]
    lying = person.prone * (-4 if weapon.melee else 4)
    return (sheet.eac if weapon.energy else sheet.kac) + lying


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
        mods.append((2, "ahead", "SF-H02"))
    ref.tell("SF-55" if is_mount else "SF-C08", "{0} attacks {1} ({2}).", name, target, weapon.name)
    if weapon.area == "explode":
        return _explode(
            game, ref, name, target, weapon, mods, effect_dc(game, name, weapon, against)
        )

    ac = _armor(game, target, weapon)
    if bonus := COVER[cover_of(game, name, target, cover)][0]:
        ac += bonus
        ref.tell("SF-C11", "{0} has cover[[0:: +{1} AC]].", target, bonus)
    if opportunity and target == theirs and state.vehicles[target].motion == "racing":
        ac += 2
        ref.tell("SF-29", "{0} is racing: +2 AC.", target)
    doubles = target != theirs or game.scene.settings.vehicle_criticals
    telling = doubles or weapon.critical_on_vehicles

    def reading(result: int, natural: int) -> str:
        if natural == 20:
            return "critical" if telling and result >= ac else "hit"
        return "hit" if natural > 1 and result >= ac else "miss"

    rule = "SF-C08 SF-R17" if target == theirs else "SF-C08"
    outcome = ref.read(D20, name, "attack", rule, mods, reading, ac, target)
    if outcome == "miss":
        return False
    percent = _miss_percent(game, name, target, concealment)
    if percent and not ref.check(D100, name, "concealment", "SF-C11", (), percent + 1):
        return False
    most = overkill(game, target)
    damage = _damage(ref, name, weapon, most)
    if outcome == "critical":
        if doubles:
            damage += _damage(ref, name, weapon, most)  # SF-C09
        if weapon.critical:
            dc = effect_dc(game, name, weapon, against)
            rule = "SF-66" if is_mount else "SF-C12"
            ref.tell(rule, "Critical effect: {1}[[0:, DC {2}]].", name, weapon.critical, dc)
    _deal(game, ref, name, target, weapon, damage)
    return True


def _damage(ref: Referee, name: str, weapon: Weapon, most: int | None) -> int:
    count, sides, bonus = weapon.dice
    rolled = (
        ref.roll(total(count, sides, bonus), name, "damage", "SF-C08", (), most) if count else bonus
    )
    return max(1 if count else 0, rolled) * weapon.multiplier


def _deal(game: Game, ref: Referee, name: str, target: str, weapon: Weapon, damage: int) -> None:
    if target in game.state.people:
        hurt_person(game, ref, target, damage, "SF-C15", weapon.nonlethal)
    elif weapon.nonlethal:
        ref.tell("SF-C16", "Nonlethal damage does nothing to {0}.", target)
    else:
        pierced = level_of(game, name, weapon) if weapon.penetrating else 0
        hurt(game, ref, target, damage, "SF-C16", weapon.ignores_hardness + pierced)


def _explode(
    game: Game, ref: Referee, name: str, target: str, weapon: Weapon, mods: list[Mod], dc: int
) -> bool:
    """It is aimed at the target's place, and all in its radius save for half."""

    def lands(result: int, natural: int) -> bool:
        return natural == 20 or (natural > 1 and result >= INTERSECTION_AC)

    if not ref.read(D20, name, "attack", "SF-C08", mods, lands, INTERSECTION_AC):
        return False
    damage = _damage(ref, name, weapon, None)
    caught = [
        one
        for one in game.scene.piece
        if pieces.able(game, one)
        and (one == target or distance(game, target, one) <= weapon.area_ft)
    ]
    for one in caught:
        cover = cover_of(game, name, one)
        if cover != "total":
            saves = [save_bonus(game, one), (COVER[cover][1], "cover", "SF-C11")]
            halved = reflex(ref, one, "SF-C12", saves, dc, name)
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


def best_weapon(game: Game, name: str, target: str) -> Weapon | None:
    """The hardest-hitting weapon that may attack the target now."""
    weapons = arms(game, name)
    for weapon in sorted(weapons, key=punch, reverse=True) if len(weapons) > 1 else weapons:
        if not next(objections(game, name, target, weapon), None):
            return weapon
    return None


def punch(weapon: Weapon) -> float:
    count, sides, bonus = weapon.dice
    return (count * (sides + 1) / 2 + bonus) * weapon.multiplier
