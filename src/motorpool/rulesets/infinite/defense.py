"""Defense against one attack, and the Reflex save."""

from msgspec import Struct

from motorpool.engine.referee import Mod, Referee
from motorpool.rulesets.infinite.gear import GUNS, Weapon
from motorpool.rulesets.infinite.profiles import Profile, Test
from motorpool.rulesets.infinite.rolls import ready
from motorpool.rulesets.infinite.state import Game, Guard, body, driver, guard, profile

_AT_EASE = Guard()
PLAIN = Weapon(name="A plain attack", high_speed=0)


class Defense(Struct, frozen=True):
    total: int
    base: int
    successes: int
    """Defense successes that can still be declared."""
    piercing: int
    """Armor Piercing left over for Hardness."""


def helpless(game: Game, name: str) -> bool:
    """Open to a coup de grace: unconscious, or a machine with no driver (INF-23)."""
    return not driver(game, name) if name in game.scene.machines else body(game, name).out


def is_prone(game: Game, name: str) -> bool:
    """An overturned robot is prone (INF-67); no other machine ever is (INF-46)."""
    if name in game.scene.machines:
        return game.state.vehicles[name].rolled_over and game.scene.vehicle[name].type == "robot"
    return body(game, name).prone


def high_speed(game: Game, name: str, weapon: Weapon) -> int:
    """A gun has none against total defense (INF-C21)."""
    braced = game.state.guards.get(name, _AT_EASE).total and weapon.type in GUNS
    return 0 if braced else weapon.swiftness


def defense(
    game: Game,
    name: str,
    weapon: Weapon = PLAIN,
    *,
    dodge: int = 0,
    cover: int = 0,
    no_base: bool = False,
    feinted: bool = False,
    touch: bool = False,
) -> Defense:
    """INF-C09, in the order of INF-R02. `dodge` and `cover` add to Dodge and to armor."""
    who, stance = profile(game, name), game.state.guards.get(name, _AT_EASE)
    sheet = who.sheet
    if body(game, name).out:  # INF-76
        base = parry = insight = sure = bonus = 0
    else:
        base, insight, keen = who.base, sheet.insight, who.keen
        if stance.exposed:  # INF-C22
            base = max(0, base - stance.exposed)
        parry, sure = who.melee_skill if stance.parrying else 0, who.sure_successes
        bonus = who.defense_bonus
        dodge += sheet.dodge + (who.mind.drive if stance.evading else 0)  # INF-65
        if stance.total:  # INF-C21
            dodge += base
        if feinted:  # INF-C24
            base = dodge = 0
        # Size comes off Dodge, then Base (INF-31). Earlier attacks, then High Speed, come off
        # Parry, then Dodge, then Base; High Speed takes Legendary Insight before Base (INF-C11).
        dodge -= who.bulk
        if dodge < 0:
            base, dodge = base + dodge, 0
        parry += dodge - game.state.attacked.get(name, 0)
        if parry < 0:
            base, parry = base + parry, 0
        parry += keen - high_speed(game, name, weapon)
        if parry < 0:
            base, parry = base + parry, 0
        if base < 0 or no_base:  # INF-85
            base = 0
    plate = 0 if touch else sheet.shield + who.armor + cover - weapon.armor_piercing  # INF-C12
    total = base + parry + insight + (plate if plate > 0 else 0) + bonus
    total += 3 * stance.steeled
    if is_prone(game, name):  # INF-C26
        total += -2 if weapon.melee else 2
    successes = sure + (who.legendary_successes if base else 0) - stance.spent
    return Defense(max(0, total), base, max(0, successes), -plate if plate < 0 else 0)


def declare(game: Game, ref: Referee, name: str, held: int) -> int:
    """Note an attack on a piece, and ask how many defense successes it sets against it."""
    state = game.state
    state.attacked[name] = state.attacked.get(name, 0) + 1
    if name in state.guards:
        state.guards[name].steeled = False
    if not held:
        return 0
    answer = ref.ask(name, "defense successes", "INF-C09", ("all", "none", "some"), "all")
    if answer == "some":
        held = ref.ask_number(name, "defense successes to use", "INF-C09", 1, 0, held)
    used = 0 if answer == "none" else held
    if used:
        guard(game, name).spent += used
        ref.tell("INF-C09", "{0} cancels rolled successes[[0:: {1} of them]].", name, used)
    return used


def can_save(game: Game, name: str) -> bool:
    return not body(game, name).out and not helpless(game, name)


def reflex(game: Game, name: str, more: tuple[Mod, ...] = ()) -> Test:
    who = profile(game, name)
    stance = game.state.guards.get(name)
    if stance and stance.evading:
        more += ((who.mind.drive, "evading", "INF-65"),)
    return Test(who.reflex.dice, name, who.reflex.mods + more) if more else who.reflex


def reflex_save(
    game: Game, ref: Referee, name: str, rule: str, most: int, more: tuple[Mod, ...] = ()
) -> int:
    """Successes, up to the most that could matter. The helpless get none."""
    if most <= 0 or not can_save(game, name):
        return 0
    dice, who, mods = ready(game, reflex(game, name, more), aid=False)
    return ref.roll(dice, who, "Reflex save", rule, mods, most)


def against_area(game: Game, who: Profile, piercing: int, swiftness: int) -> tuple[Mod, ...]:
    """What a Reflex save gains and loses against area damage (INF-C15)."""
    stance = game.state.guards.get(who.name, _AT_EASE)
    return (
        (max(0, who.armor + who.sheet.shield - piercing), "armor and shield", "INF-C15"),
        (-swiftness, "High Speed", "INF-C15"),
        (who.base * stance.total, "total defense", "INF-C21"),
        (2 * is_prone(game, who.name), "prone", "INF-C26"),
    )
