"""Vehicles, characters and the ground, as a scene file gives them."""

import builtins
import re
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from motorpool.engine import sheets
from motorpool.engine.fields import about
from motorpool.engine.sheets import check_distinct
from motorpool.errors import FieldError
from motorpool.rulesets.lurasko.standins import Amount, Die, Fall, Few, Settings
from motorpool.text import fold, plain

ZONE = 4
"""Steps to a zone (LA-C08)."""
FAR = 1_000_000

Expects = Literal["higher", "lower", "both", "neither"]
Hatch = Literal["locked", "open", "forced"]
Water = Literal["none", "calm", "rough"]


def _read_pair(typed: Any, _game: object) -> Any:
    """`70-100`, `20/30`, or one number for both."""
    if not isinstance(typed, str | int):
        return typed
    parts = re.split(r"\s*(?:[-/]|to)\s*", plain(str(typed)).strip())
    return parts * 2 if len(parts) == 1 else parts


def _read_armor(typed: Any, game: object) -> Any:
    pair = _read_pair(typed, game)
    whole = isinstance(pair, list | tuple) and all(str(one).isdecimal() for one in pair)
    if whole and len(pair) == 2 and int(pair[0]) > int(pair[1]):
        raise ValueError("the lower number comes first, as in 70-100.")
    return pair


def _read_class(typed: Any, _game: object) -> Any:
    return fold(typed).removeprefix("sc").lstrip("_") if isinstance(typed, str) else typed


def _read_weapon(typed: Any, _game: object) -> Any:
    """Take `damage: 100/110` apart into damage and drive."""
    keys = {fold(key): key for key in typed} if isinstance(typed, dict) else {}
    if "damage" in keys and "drive" not in keys:
        damage, slash, drive = plain(str(typed[keys["damage"]])).partition("/")
        if slash:
            return {**typed, keys["damage"]: damage, "drive": drive}
    return typed


Stat = Annotated[int, about("A stat", ge=0, le=1000)]
Step = Annotated[int, about("A step of the line; 4 make a zone", ge=-FAR, le=FAR)]
Zone = Annotated[int, about("A zone", ge=-FAR // ZONE, le=FAR // ZONE)]
Damage = Annotated[int, about("Damage taken so far", ge=0)]
SpeedClass = Annotated[int, about("A Speed Class", read=_read_class, ge=0, le=4)]
Heading = Annotated[Literal[1, -1], about("1 toward higher steps, -1 toward lower")]
Armor = Annotated[
    tuple[Amount, Amount],
    about("An armor range, as 70-100", read=_read_armor, show=lambda pair: f"{pair[0]}-{pair[1]}"),
]
Blast = Annotated[
    tuple[Amount, Amount],
    about("Damage/drive, as 20/30", read=_read_pair, show=lambda pair: f"{pair[0]}/{pair[1]}"),
]


class Weapon(Struct, frozen=True, kw_only=True):
    name: Annotated[str, about("Its name", min_length=1, max_length=sheets.MAX_NAME)]
    damage: Annotated[Amount, about("Damage; an AoE's impact damage. 100/110 gives drive too")]
    drive: Annotated[Amount | None, about("Compared with armor; by default the damage")] = None
    area: Annotated[Blast | None, about("An AoE's area damage/drive", rule="LA-C23")] = None
    zone: Annotated[bool, about("Its blast covers a whole zone", rule="LA-17")] = False
    mount: Annotated[
        Literal["turret", "fixed"] | None,
        about("On a vehicle; by default fixed on an aircraft, else a turret", rule="LA-34"),
    ] = None
    heavy: Annotated[bool, about("Made for extreme range", rule="LA-36")] = False
    full_auto: Annotated[bool, about("It fires on full-auto", rule="LA-20")] = False
    energy: Annotated[bool, about("An energy weapon", rule="LA-20")] = False
    melee: Annotated[bool, about("A character's melee weapon", rule="LA-C10")] = False

    def __post_init__(self) -> None:
        if self.zone and not self.area:
            raise FieldError(("area",), "a zone weapon needs its area damage, such as 20/30.")
        if self.melee and (self.area or self.full_auto):
            raise FieldError(("melee",), "a melee weapon is neither an AoE nor full-auto.")

    @property
    def hit(self) -> tuple[int, int]:
        return self.damage, self.damage if self.drive is None else self.drive

    @property
    def handling(self) -> tuple[object, ...]:
        """Weapons that are alike in this follow the same rules, so they fire together."""
        return self.mount, self.heavy, self.full_auto, self.energy, self.zone, not self.area


Weapons = Annotated[
    tuple[Annotated[Weapon, about("A weapon", read=_read_weapon)], ...],
    about("Its weapons", max_length=20),
]


class Failures(Struct, frozen=True):
    structural: Annotated[Amount, about("Degrees of Structural Failure")] = 0
    mobility: Annotated[Amount, about("Degrees of Mobility Failure")] = 0
    engine: Annotated[Amount, about("Degrees of Engine Failure")] = 0
    weaponry: Annotated[Amount, about("Degrees of Weaponry Failure")] = 0
    control: Annotated[Amount, about("Degrees of Control Failure")] = 0


FAILURES = Failures.__struct_fields__


class Vehicle(sheets.Piece, frozen=True, kw_only=True):
    type: Annotated[Literal["land", "watercraft", "aircraft"], about("What it is")] = "land"
    spd: Annotated[int, about("Speed", rule="LA-09", ge=1, le=10_000)] = 20
    weight: Annotated[int, about("In pounds", rule="LA-103", ge=1)] = 6000
    armor: Armor = (35, 50)
    frontal: Annotated[Armor | None, about("Frontal armor range", rule="LA-46")] = None
    failure_factor: Annotated[int, about("Damage to a degree (FF)", rule="LA-C15", ge=1)] = 15
    seats: Annotated[int, about("Seats", rule="LA-89", ge=1, le=500)] = 4
    side_entry: Annotated[bool, about("Allies get in from the ground", rule="LA-76")] = False
    weapons: Weapons = ()
    agi: Annotated[Stat, about("An aircraft's Agility", rule="LA-59")] = 0
    pwr: Annotated[Stat, about("An aircraft's Power", rule="LA-71")] = 0
    efn: Annotated[Stat, about("An aircraft's Efficiency", rule="LA-72")] = 0
    max_energy: Annotated[Stat, about("An aircraft's Energy Maximum", rule="LA-59")] = 50
    lowest_sc: Annotated[SpeedClass, about("The slowest that it can fly", rule="LA-R02")] = 0
    cramped: Annotated[bool, about("Teleporting in needs a roll", rule="LA-95")] = False
    clutter: Annotated[Few, about("Hindrance from junk against teleporters", rule="LA-95")] = 0
    stabilized: Annotated[bool, about("Fires at extreme range on the move", rule="LA-49")] = False
    tracker: Annotated[bool, about("Shoots aircraft between their runs", rule="LA-27")] = False
    lights: Annotated[bool, about("Gives off light or other signs", rule="LA-50")] = False
    destination: Annotated[Step | None, about("The step where it gets away", rule="LA-R32")] = None
    # How it starts
    step: Annotated[Step | None, about("Its step; by default the first of its zone")] = None
    zone: Annotated[Zone, about("Its zone, if no step is given")] = 0
    heading: Annotated[Heading | None, about("1 or -1; by default toward its goal or foe")] = None
    sc: Annotated[SpeedClass | None, about("Speed Class; 0, or an aircraft's top")] = None
    moved: Annotated[Amount, about("Steps covered in the latest movement phase")] = 0
    initiative_roll: Annotated[Stat | None, about("A fixed die for turn order")] = None
    damage: Damage = 0
    failures: Annotated[Failures, about("Degrees of failure so far", rule="LA-C17")] = Failures()
    overturned: Annotated[bool, about("It lies overturned", rule="LA-R27")] = False
    hatch: Annotated[Hatch, about("Its hatch", rule="LA-82")] = "locked"
    stealth: Annotated[bool, about("It starts in a hiding spot", rule="LA-47")] = False
    hull_down: Annotated[bool, about("It starts in cover", rule="LA-47")] = False
    expects: Annotated[
        Expects | None, about("The steps its front faces; by default its foe's", rule="LA-46")
    ] = None
    energy: Annotated[Stat | None, about("Energy before its first turn", rule="LA-C27")] = None
    gain_energy: Annotated[bool, about("It takes its PWR each turn", rule="LA-71")] = True
    height: Annotated[Fall, about("The fall from an aircraft; none is landed", rule="LA-79")] = (
        "long"
    )
    inbound: Annotated[Few, about("Turns before it can first strafe", rule="LA-26")] = 0
    strafed: Annotated[Zone | None, about("The zone that it has just strafed", rule="LA-27")] = None
    advantage: Annotated[int, about("Degrees of advantage", rule="LA-62", ge=0, le=3)] = 0
    over: Annotated[str, about("The aircraft that it starts in a dogfight with")] = ""

    def __post_init__(self) -> None:
        check_distinct("weapons", (weapon.name for weapon in self.weapons))
        if any(weapon.melee for weapon in self.weapons):
            raise FieldError(("weapons",), "only characters have melee weapons.")
        flies = self.agi or self.pwr or self.efn or self.lowest_sc or self.over or self.inbound
        if flies and not self.aircraft:
            raise FieldError(("type",), "it has an aircraft's stats, so add 'type: aircraft'.")
        if self.advantage and not self.over:
            raise FieldError(("over",), "name the aircraft that it has advantage over (LA-66).")

    def warnings(self) -> list[str]:
        too_fast = self.spd > 100 and not self.aircraft
        return ["SPD above 100 is wasted: only aircraft pass SC2 (LA-15)."] * too_fast

    @cached_property
    def aircraft(self) -> bool:
        return self.type == "aircraft"

    @cached_property
    def arms(self) -> dict[str, Weapon]:
        """Its weapons by name, each with its mount."""
        usual = "fixed" if self.aircraft else "turret"
        return {one.name: replace(one, mount=one.mount or usual) for one in self.weapons}

    @property
    def turn_about(self) -> int:
        """Major actions between strafing runs, before any limit (LA-23)."""
        return 15 - self.agi - self.efn

    @cached_property
    def room(self) -> int:
        """How many can fight inside (LA-89)."""
        return self.seats * 3 // 2


class Character(sheets.Person, frozen=True, kw_only=True):
    dex: Annotated[Stat, about("Dexterity")] = 7
    spd: Annotated[Stat, about("Speed on the ground")] = 8
    injury_factor: Annotated[
        Annotated[builtins.int, about("At least 2", ge=2)] | None,
        about("Damage to a degree; else from bCON and WGT, or 6", rule="LA-C20"),
    ] = None
    bcon: Annotated[Stat, about("Base Constitution", rule="LA-C20")] = 6
    wgt: Annotated[Stat, about("The Weight stat", rule="LA-C20")] = 5
    armor: Armor = (16, 28)
    weapons: Weapons = (Weapon(name="Rifle", damage=20, drive=32),)
    gunnery: Annotated[bool, about("Gunnery Competency", rule="LA-37")] = True
    aerial_gunnery: Annotated[bool, about("Aerial Gunnery Competency", rule="LA-37")] = True
    dogfighting: Annotated[bool, about("Dogfighting Competency", rule="LA-61")] = True
    full_auto_skill: Annotated[bool, about("Vehicle Full-Auto Skill", rule="LA-39")] = False
    climbing: Annotated[Stat, about("+TN on climbing rolls", rule="LA-80")] = 0
    fly_spd: Annotated[Stat, about("Speed in flight, if they fly", rule="LA-29")] = 0
    automount: Annotated[bool, about("It is an automount", rule="LA-29")] = False
    teleports: Annotated[bool, about("They can teleport", rule="LA-94")] = False
    through_walls: Annotated[bool, about("They see and teleport past walls", rule="LA-94")] = False
    parachute: Annotated[bool, about("Bailing out spares them the fall", rule="LA-06")] = False
    sees_out: Annotated[bool, about("They can see out of their vehicle", rule="LA-02")] = True
    visible: Annotated[
        Literal["travel", "long", "medium", "short"],
        about("The range at which they can be seen", rule="LA-28"),
    ] = "travel"
    role: Annotated[
        Literal["gunner", "passenger"] | None, about("By default, crew share out the turrets")
    ] = None
    mans: Annotated[tuple[str, ...], about("The turret weapons that they work", rule="LA-03")] = ()
    # How they start
    step: Annotated[Step | None, about("Their step; by default the first of their zone")] = None
    zone: Annotated[Zone, about("Their zone, if no step is given")] = 0
    heading: Heading = 1
    sc: Annotated[SpeedClass, about("Speed Class, 0 or 1", rule="LA-29")] = 0
    flying: Annotated[bool, about("They are in the air")] = False
    rides: Annotated[str, about("The automount that carries them", rule="LA-31")] = ""
    on_top: Annotated[bool, about("Aboard, but climbed on and not inside", rule="LA-77")] = False
    hands_full: Annotated[bool, about("No free hand to hold on with", rule="LA-78")] = False
    defending: Annotated[bool, about("In group defense, or in the hatch", rule="LA-C26")] = False
    knocked_down: Annotated[bool, about("Knocked down", rule="LA-C11")] = False
    stunned: Annotated[bool, about("Stunned", rule="LA-C11")] = False
    paralyzed: Annotated[bool, about("Paralyzed", rule="LA-C11")] = False
    damage: Damage = 0
    initiative_roll: Annotated[Stat | None, about("A fixed die for turn order")] = None
    int: Annotated[Stat, about("Intelligence")] = 6

    def __post_init__(self) -> None:
        check_distinct("weapons", (weapon.name for weapon in self.weapons))

    @cached_property
    def factor(self) -> builtins.int:
        """LA-C20."""
        return self.injury_factor or max(2, self.bcon * self.wgt // 5)

    @cached_property
    def arms(self) -> dict[str, Weapon]:
        return {weapon.name: weapon for weapon in self.weapons}


class Ground(Struct, frozen=True, kw_only=True):
    """A stretch of zones that is unlike the rest."""

    name: Annotated[str, about("What the board calls it", max_length=sheets.MAX_NAME)] = ""
    zones: Annotated[tuple[Zone, Zone], about("First and last zone, as [2, 5]")]
    movement_die: Annotated[Die, about("The die for movement rolls", rule="LA-10")] = 12
    obstacles: Annotated[bool, about("Too many obstacles for SC1", rule="LA-14")] = False
    road: Annotated[bool, about("A straight, well-kept road", rule="LA-15")] = False
    water: Annotated[Water, about("Water that craft can use", rule="LA-105")] = "none"
    shore: Annotated[bool, about("Dry land runs beside the water", rule="LA-105")] = False

    def __post_init__(self) -> None:
        if self.zones[0] > self.zones[1]:
            raise FieldError(("zones",), "the lower zone comes first.")


class Barrier(Struct, frozen=True, kw_only=True):
    name: Annotated[str, about("Its name", min_length=1, max_length=sheets.MAX_NAME)]
    step: Step
    armor: Armor


class Scene(sheets.Scene[Vehicle, Character], frozen=True, kw_only=True):
    phase: Annotated[
        Literal["movement", "action"], about("The phase that round 1 opens with", rule="LA-C05")
    ] = "movement"
    open_ground: Annotated[bool, about("Open enough for extreme range", rule="LA-41")] = True
    clutter: Annotated[
        Literal["low", "medium", "high"], about("How much there is to hide in", rule="LA-48")
    ] = "medium"
    movement_die: Annotated[Die, about("The die for movement rolls", rule="LA-10")] = 12
    obstacles: Annotated[bool, about("Too many obstacles for SC1", rule="LA-14")] = False
    road: Annotated[bool, about("A straight, well-kept road", rule="LA-15")] = False
    water: Annotated[Water, about("Water that craft can use", rule="LA-105")] = "none"
    shore: Annotated[bool, about("Dry land runs beside the water", rule="LA-105")] = False
    terrain: Annotated[tuple[Ground, ...], about("Zones unlike the rest", max_length=100)] = ()
    barriers: Annotated[tuple[Barrier, ...], about("Walls across the line", max_length=100)] = ()
    jammed: Annotated[bool, about("Commstones are jammed", rule="LA-106")] = False
    signals: Annotated[bool, about("Other signals were agreed", rule="LA-106")] = False
    settings: Settings = Settings()

    @cached_property
    def barrier(self) -> dict[str, Barrier]:
        return {one.name: one for one in self.barriers}

    @cached_property
    def _usual(self) -> Ground:
        keys = ("movement_die", "obstacles", "road", "water", "shore")
        return Ground(zones=(0, 0), **{key: getattr(self, key) for key in keys})

    def ground(self, zone: int) -> Ground:
        for ground in self.terrain:
            if ground.zones[0] <= zone <= ground.zones[1]:
                return ground
        return self._usual

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """Each side's people, and its vehicles that were given no crew."""
        crewed = {one.aboard for one in self.people if not one.on_top}
        found: dict[str, list[str]] = {side: [] for side in self.sides}
        for name, sheet in self.piece.items():
            if name not in crewed:
                found[sheet.side].append(name)
        return found

    @cached_property
    def enemies(self) -> dict[str, list[str]]:
        """For each side, every piece that is not on it."""
        pieces = self.piece.values()
        return {side: [one.name for one in pieces if one.side != side] for side in self.sides}
