"""What a Starfinder vehicle or person is.

A vehicle's fields hold what its source printed, and None where that gave nothing. Rules read
`stats` and `collision`, in which the gaps are filled.
"""

from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Struct

from motorpool.engine import sheets
from motorpool.engine.fields import Square, about
from motorpool.engine.sheets import check_distinct
from motorpool.rulesets.starfinder import tables
from motorpool.rulesets.starfinder.geometry import Heading
from motorpool.rulesets.starfinder.tables import Collision, Size
from motorpool.rulesets.starfinder.units import (
    KINETIC,
    DamageType,
    Dice,
    Feet,
    Level,
    read_damage_types,
    split_dice,
    to_feet,
)
from motorpool.text import fold, plain

Cover = Literal["none", "partial", "soft", "cover", "improved", "total"]
Movement = Literal["land", "air", "water", "hover", "climb", "burrow"]
ControlSkill = Literal["piloting", "athletics", "survival"]
Category = Literal[
    "basic melee", "advanced melee", "small arm", "longarm", "heavy", "sniper", "grenade", "special"
]
Bay = Literal[
    "cargo",
    "arcane lab",
    "medical bay",
    "passenger seating",
    "science lab",
    "synthesis bay",
    "tech workshop",
]
Bonus = Annotated[int, about("A modifier", ge=-99, le=99)]
Count = Annotated[int, about("A number", ge=0, le=100_000)]

BAY_SEATS = 8
DEFAULT_INCREMENT_FT = 60


def _read_cover(typed: Any, _game: object) -> Any:
    word = fold(str(typed)).removesuffix("_cover")
    return {"no": "none", "false": "none", "normal": "cover", "standard": "cover"}.get(word, word)


def _read_category(typed: Any, _game: object) -> Any:
    word = fold(str(typed)).removesuffix("s").removesuffix("_weapon")
    return "longarm" if word == "long_arm" else word


def _read_bays(typed: Any, _game: object) -> Any:
    count = str(typed)
    return ["cargo"] * int(count) if count.isdecimal() and len(count) < 3 else typed


def _read_motion(typed: Any, _game: object) -> Any:
    words = {"moving": "driving", "drive": "driving", "race": "racing", "stationary": "stopped"}
    return words.get(fold(str(typed)), typed)


def read_altitude(typed: Any, game: Any) -> int:
    text = plain(str(typed)).strip()
    feet = to_feet(
        text.removeprefix("-"), game.scene.units if game and isinstance(typed, str) else "feet"
    )
    return -feet if text.startswith("-") else feet


Altitude = Annotated[
    int, about("Height above the ground; negative below", read=read_altitude, show="{} ft".format)
]
Motion = Annotated[
    Literal["stopped", "driving", "racing"], about("How it is moving", read=_read_motion)
]
CoverKind = Annotated[Cover, about("A degree of cover", rule="SF-C11", read=_read_cover)]
Concealment = Literal["none", "partial", "total"]
InitiativeRoll = Annotated[int, about("The d20 for initiative, if already rolled", ge=1, le=99)]
WeaponCategory = Annotated[Category, about("A category of weapon", read=_read_category)]


class Weapon(Struct, frozen=True, kw_only=True, dict=True):
    name: Annotated[str, about("What it is called", min_length=1, max_length=sheets.MAX_NAME)]
    damage: Annotated[Dice, about("Its damage, bonuses included, as 3d8 or 1d6+2")] = "0"
    multiplier: Annotated[int, about("Multiplies the damage, as in 2d6 × 10", ge=1, le=100)] = 1
    damage_type: Annotated[
        tuple[DamageType, ...],
        about("Its damage types; energy alone targets EAC", rule="SF-C08", read=read_damage_types),
    ] = ()
    category: Annotated[WeaponCategory, about("Longarm unless stated", rule="SF-65")] = "longarm"
    attack: Annotated[
        Bonus | None, about("The whole attack bonus; if blank, the wielder's", rule="SF-C08")
    ] = None
    level: Annotated[
        Level | None, about("Item level; a mounted weapon has its vehicle's", rule="SF-66")
    ] = None
    range_ft: Annotated[
        Feet | None, about(f"Range increment; {DEFAULT_INCREMENT_FT} ft if blank", rule="SF-C10")
    ] = None
    thrown: Annotated[bool, about("Thrown: five increments at most", rule="SF-C10")] = False
    reach: Annotated[bool, about("A melee weapon that reaches 10 ft", rule="SF-C13")] = False
    area: Annotated[
        Literal["none", "explode", "line", "blast"],
        about("The shape of an area weapon", rule="SF-R22"),
    ] = "none"
    area_ft: Annotated[Feet, about("The radius or length of that area")] = 0
    critical: Annotated[str, about("Its critical effect", rule="SF-C09", max_length=200)] = ""
    critical_on_vehicles: Annotated[
        bool, about("The critical effect works on vehicles", rule="SF-R17")
    ] = False
    ignores_hardness: Annotated[Count, about("Hardness that it ignores", rule="SF-C16")] = 0
    penetrating: Annotated[bool, about("It ignores hardness equal to its level")] = False
    nonlethal: Annotated[bool, about("It cannot harm objects", rule="SF-C16")] = False
    unwieldy: Annotated[bool, about("No full attack or attack of opportunity")] = False
    tied_to_controls: Annotated[
        bool, about("A mounted weapon that the pilot can fire", rule="SF-56")
    ] = False

    @cached_property
    def dice(self) -> tuple[int, int, int]:
        """Number of dice, their sides, and the bonus."""
        return split_dice(self.damage)

    @cached_property
    def energy(self) -> bool:
        """SF-C08: it targets EAC."""
        return bool(self.damage_type) and KINETIC.isdisjoint(self.damage_type)

    @cached_property
    def melee(self) -> bool:
        return self.category in ("basic melee", "advanced melee")

    @cached_property
    def increment_ft(self) -> int:
        return self.range_ft or DEFAULT_INCREMENT_FT


class Sense(Struct, frozen=True, kw_only=True):
    name: Annotated[str, about("Such as darkvision", min_length=1, max_length=sheets.MAX_NAME)]
    range_ft: Annotated[Feet | None, about("How far it reaches; no limit if blank")] = None


class Stats(NamedTuple):
    """A vehicle's statistics with no gaps."""

    level: int
    """As it counts in a DC, where a fraction is 0."""
    size: Size
    hp: int
    broken_at: int
    hardness: int
    eac: int
    kac: int
    drive_speed_ft: int
    full_speed_ft: int
    attack_full_speed: int
    passengers: int | None
    """Seats besides the pilot's and the complement's, bays included. None is no known limit."""


class Vehicle(sheets.Piece, frozen=True, kw_only=True):
    level: Annotated[Level | None, about("Item level: 1/4, 1/3, 1/2 or a whole number")] = None
    size: Annotated[Size | None, about("Its size", rule="SF-C05")] = None
    hp: Annotated[int, about("Hit Points when whole", ge=1, le=100_000)] | None = None
    current_hp: Annotated[Count | None, about("Hit Points at the start, if damaged")] = None
    broken_at: Annotated[
        Count | None, about("Broken at or below this; half its HP if blank", rule="SF-C17")
    ] = None
    hardness: Annotated[Count | None, about("Taken off each hit", rule="SF-C16")] = None
    eac: Annotated[Count | None, about("Energy Armor Class")] = None
    kac: Annotated[Count | None, about("Kinetic Armor Class")] = None
    cover: Annotated[Cover, about("Its occupants' cover", rule="SF-C20", read=_read_cover)] = "none"
    drive_speed_ft: Annotated[Feet | None, about("Drive speed", rule="SF-06")] = None
    full_speed_ft: Annotated[Feet | None, about("Full speed", rule="SF-20")] = None
    mph: Annotated[float, about("Overland speed, in miles an hour", ge=0)] | None = None
    movement: Annotated[
        tuple[Movement, ...], about("The ways it can travel", rule="SF-62", min_length=1)
    ] = ("land",)
    all_terrain: Annotated[
        bool, about("Equipped to race over difficult terrain and obstacles", rule="SF-25")
    ] = False
    airless: Annotated[bool, about("Fit for places with no air", rule="SF-63")] = False
    burrows_rock: Annotated[bool, about("It burrows through solid rock", rule="SF-73")] = False
    burrow_speed_ft: Annotated[Feet | None, about("Drive speed underground", rule="SF-73")] = None
    burrow_full_speed_ft: Annotated[Feet | None, about("Full speed underground")] = None
    collision_dice: Annotated[
        Dice | None, about("Collision damage; by level and size if blank", rule="SF-68")
    ] = None
    collision_dc: Annotated[
        Bonus | None, about("Collision DC; by level and size if blank", rule="SF-68")
    ] = None
    collision_bonus: Annotated[Count, about("Collision damage from systems", rule="SF-70")] = 0
    ignores_hardness: Annotated[
        Count, about("Hardness that its collisions ignore", rule="SF-C16")
    ] = 0
    piloting: Annotated[Bonus, about("Its modifier to checks to pilot it", rule="SF-C20")] = 0
    control_skill: Annotated[ControlSkill, about("The skill that pilots it")] = "piloting"
    attack: Annotated[Bonus, about("Its modifier to attacks while moving", rule="SF-52")] = 0
    attack_full_speed: Annotated[
        Bonus | None, about("The same at full speed; no different if blank", rule="SF-53")
    ] = None
    passengers: Annotated[Count | None, about("Seats besides the pilot's", rule="SF-C20")] = None
    complement: Annotated[Count, about("Further crew needed to run it", rule="SF-C20")] = 0
    start_actions: Annotated[
        int, about("Move actions needed to start it", rule="SF-12", ge=1, le=20)
    ] = 1
    autocontrol: Annotated[bool, about("It has autocontrol", rule="SF-44")] = False
    autopilot: Annotated[
        Bonus | None, about("Its autopilot's Piloting bonus, if it has one", rule="SF-51")
    ] = None
    war_machine: Annotated[bool, about("Its autopilot will ram and run over", rule="SF-50")] = False
    passcode: Annotated[bool, about("Its autopilot is locked by a passcode", rule="SF-49")] = False
    expansion_bays: Annotated[
        tuple[Bay, ...], about("What each bay holds", rule="SF-71", read=_read_bays, max_length=99)
    ] = ()
    stealth: Annotated[
        Bonus | None, about("Its stealth system's modifier, if it has one", rule="SF-72")
    ] = None
    senses: Annotated[
        tuple[Sense, ...], about("Its enhanced sensors", rule="SF-74", max_length=20)
    ] = ()
    extradimensional_storage: Annotated[
        bool, about("It has extradimensional storage", rule="SF-75")
    ] = False
    other_systems: Annotated[
        tuple[str, ...], about("Systems that the GM runs, by name", max_length=50)
    ] = ()
    weapons: Annotated[
        tuple[Weapon, ...], about("Mounted weapons", rule="SF-55", max_length=50)
    ] = ()
    price: Annotated[int, about("In credits", ge=0)] | None = None
    source: Annotated[str, about("The book and page", max_length=200)] = ""
    at: Annotated[Square | None, about("Its top left square at the start")] = None
    heading: Annotated[Heading | None, about("The way it faces", rule="SF-03")] = None
    motion: Annotated[Motion, about("How it moved in the round before", rule="SF-21")] = "stopped"
    moving: Annotated[bool, about("Short for motion: driving", rule="SF-21")] = False
    running: Annotated[bool, about("It has been started", rule="SF-12")] = True
    altitude: Altitude = 0
    autopilot_on: Annotated[bool, about("Its autopilot starts engaged", rule="SF-48")] = False
    autocontrol_on: Annotated[bool, about("Its autocontrol starts engaged", rule="SF-44")] = False
    last_check: Annotated[Bonus | None, about("Its latest Piloting total", rule="SF-47")] = None
    initiative_roll: InitiativeRoll | None = None
    role: Annotated[
        Literal["quarry", "pursuer"] | None, about("Its part in a chase", rule="SF-H16")
    ] = None
    zone: Annotated[int, about("Its chase zone", rule="SF-H01", ge=-999, le=999)] | None = None
    route: Annotated[str, about("Its branch of a split route", rule="SF-H25")] = ""
    engaged_with: Annotated[str, about("A vehicle that it starts engaged with", rule="SF-H09")] = ""

    def __post_init__(self) -> None:
        check_distinct("weapons", (weapon.name for weapon in self.weapons))

    @cached_property
    def stats(self) -> Stats:
        """Printed values, else house defaults, of which `warnings` tells."""
        level = 1 if self.level is None else int(self.level)
        hp = self.hp or max(5, 10 * level)
        bay_seats = BAY_SEATS * self.expansion_bays.count("passenger seating")
        return Stats(
            level=level,
            size=self.size or "large",
            hp=hp,
            broken_at=hp // 2 if self.broken_at is None else self.broken_at,  # SF-R17
            hardness=self.hardness or 0,
            eac=10 + level if self.eac is None else self.eac,
            kac=12 + level if self.kac is None else self.kac,
            drive_speed_ft=self.drive_speed_ft or 0,
            full_speed_ft=self.full_speed_ft or 0,
            attack_full_speed=(
                self.attack if self.attack_full_speed is None else self.attack_full_speed
            ),
            passengers=None if self.passengers is None else self.passengers + bay_seats,
        )

    @cached_property
    def collision(self) -> Collision:
        """SF-68 to SF-70. The tables fill in only what was not printed."""
        table = tables.collision(1 if self.level is None else self.level, self.stats.size)
        dice, sides, bonus = split_dice(self.collision_dice or table.formula)
        dc = table.dc if self.collision_dc is None else self.collision_dc
        return Collision(dice, sides, dc, bonus + self.collision_bonus)

    @cached_property
    def burrows(self) -> bool:
        return "burrow" in self.movement or bool(self.burrow_speed_ft)

    @cached_property
    def starting_hp(self) -> int:
        return self.stats.hp if self.current_hp is None else min(self.current_hp, self.stats.hp)

    def warnings(self) -> list[str]:
        needed = ("level", "size", "hp", "eac", "kac", "drive_speed_ft", "full_speed_ft")
        gaps = [f"{key} {getattr(self.stats, key)}" for key in needed if getattr(self, key) is None]
        found = [f"Not given, so house defaults stand in: {', '.join(gaps)}."] if gaps else []
        if self.stats.broken_at >= self.stats.hp:
            found.append("broken_at is not below hp, so it is always broken.")
        if self.expansion_bays and tables.sizes_larger(self.stats.size, "huge") < 0:
            found.append("Only Huge and larger vehicles have expansion bays (SF-71).")
        if self.attack > 0 or self.stats.attack_full_speed > 0:
            found.append("Its attack modifier is a bonus. A penalty needs a minus sign.")
        return found + _unranged(self.weapons)


class Person(sheets.Person, frozen=True, kw_only=True):
    pc: Annotated[
        bool | None,
        about("A player character, dying at 0 HP; if blank, so is the party", rule="SF-C15"),
    ] = None
    level: Annotated[Level | None, about("Character level")] = None
    cr: Annotated[Level | None, about("Challenge Rating, for XP", rule="SF-H26")] = None
    size: Annotated[Size, about("Their size", rule="SF-C05")] = "medium"
    speed_ft: Annotated[Feet, about("Speed on foot", rule="SF-C04")] = 30
    hp: Annotated[int, about("Hit Points when unhurt", rule="SF-C15", ge=1, le=100_000)] = 10
    current_hp: Annotated[Count | None, about("Hit Points at the start, if hurt")] = None
    stamina: Annotated[Count, about("Stamina Points when rested", rule="SF-C15")] = 0
    current_stamina: Annotated[Count | None, about("Stamina Points at the start, if fewer")] = None
    resolve: Annotated[Count, about("Resolve Points at the start", rule="SF-C15")] = 0
    eac: Annotated[Count, about("Energy Armor Class")] = 10
    kac: Annotated[Count, about("Kinetic Armor Class")] = 10
    initiative: Annotated[Bonus, about("Initiative modifier", rule="SF-C01")] = 0
    fortitude: Annotated[Bonus, about("Fortitude save", rule="SF-C14")] = 0
    reflex: Annotated[Bonus, about("Reflex save", rule="SF-C14")] = 0
    will: Annotated[Bonus, about("Will save", rule="SF-C14")] = 0
    strength: Annotated[Bonus, about("Strength modifier, for effect DCs", rule="SF-C12")] = 0
    dexterity: Annotated[Bonus, about("Dexterity modifier, for effect DCs", rule="SF-C12")] = 0
    piloting: Annotated[Bonus, about("Piloting bonus", rule="SF-20")] = 0
    acrobatics: Annotated[Bonus, about("Acrobatics bonus", rule="SF-C21")] = 0
    athletics: Annotated[Bonus, about("Athletics bonus", rule="SF-C21")] = 0
    bluff: Annotated[Bonus, about("Bluff bonus", rule="SF-H08")] = 0
    computers: Annotated[Bonus, about("Computers bonus", rule="SF-72")] = 0
    engineering: Annotated[Bonus, about("Engineering bonus", rule="SF-C19")] = 0
    perception: Annotated[Bonus, about("Perception bonus", rule="SF-74")] = 0
    stealth: Annotated[Bonus, about("Stealth bonus", rule="SF-72")] = 0
    survival: Annotated[Bonus, about("Survival bonus, for drawn vehicles")] = 0
    attack: Annotated[Bonus, about("Ranged attack bonus, before penalties", rule="SF-C08")] = 0
    melee_attack: Annotated[Bonus | None, about("Melee attack bonus, if it differs")] = None
    proficiencies: Annotated[
        tuple[WeaponCategory, ...] | None,
        about("The weapons they are proficient with; all if blank", rule="SF-C12"),
    ] = None
    weapons: Annotated[tuple[Weapon, ...], about("What they carry", max_length=50)] = ()
    at: Annotated[Square | None, about("Their square at the start, if on foot")] = None
    cover: Annotated[CoverKind, about("Cover that they have until they move")] = "none"
    concealment: Annotated[Concealment, about("Gives a miss chance", rule="SF-C11")] = "none"
    prone: Annotated[bool, about("They start on the ground", rule="SF-R23")] = False
    initiative_roll: InitiativeRoll | None = None

    def __post_init__(self) -> None:
        check_distinct("weapons", (weapon.name for weapon in self.weapons))

    @cached_property
    def starting_hp(self) -> int:
        return self.hp if self.current_hp is None else min(self.current_hp, self.hp)

    @cached_property
    def starting_stamina(self) -> int:
        left = self.current_stamina
        return self.stamina if left is None else min(left, self.stamina)

    def proficient_with(self, weapon: Weapon) -> bool:
        return self.proficiencies is None or weapon.category in self.proficiencies

    def attack_with(self, weapon: Weapon) -> int:
        """The attack bonus before every penalty, that for proficiency included."""
        if weapon.attack is not None:
            return weapon.attack
        by_strength = weapon.melee or weapon.thrown
        return self.melee_attack if by_strength and self.melee_attack is not None else self.attack

    def warnings(self) -> list[str]:
        return _unranged(self.weapons)


def _unranged(weapons: tuple[Weapon, ...]) -> list[str]:
    return [
        f"{weapon.name} has no range_ft, so the house default of {weapon.increment_ft} ft is used."
        for weapon in weapons
        if not weapon.melee and not weapon.range_ft
    ]
