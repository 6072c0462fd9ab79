"""People and vehicles as they are written down."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal

from msgspec import field

from motorpool.engine import sheets
from motorpool.engine.fields import about
from motorpool.errors import FieldError
from motorpool.rulesets.infinite import tables
from motorpool.rulesets.infinite.gear import FISTS, LIMBS, Bonus, Weapon, armoury, check_names
from motorpool.rulesets.infinite.words import ATTRIBUTES, Deed, Heading, Immunities, Point, Rank
from motorpool.text import fold

_SPELLINGS = {"armour": "armor", "position": "at"}

Essence = Literal["natural", "technological", "magical", "anomalous"]
Score = Annotated[int, about("An attribute", ge=1, le=200)]
Rating = Annotated[int, about("A Skill rating", ge=0, le=50)]
Amount = Annotated[int, about("A whole number", ge=0, le=500)]
Size = Annotated[int, about("Size; an adult is 5", ge=1, le=1000)]
Speed = Annotated[int, about("Metres a round", ge=0, le=100_000)]
Boxes = Annotated[int, about("Points", ge=1, le=100_000)]
Marked = Annotated[int, about("Points", ge=0, le=100_000)]
Weapons = Annotated[tuple[Weapon, ...], about("Its weapons; the first is the usual one")]
Bonuses = Annotated[tuple[Bonus, ...], about("Standing bonuses", rule="INF-25")]
Ammo = Annotated[dict[str, Marked], about("Attacks left, by weapon; by default full")]
Start = Annotated[Point | None, about("Where it starts, in metres")]
Initiative = Annotated[
    Annotated[int, about("A d10", ge=1, le=10)] | None, about("A fixed face for initiative")
]


class Person(sheets.Person, frozen=True, kw_only=True):
    short_keys: ClassVar[dict[str, str]] = ATTRIBUTES | _SPELLINGS | {"specialty": "specialties"}

    strength: Annotated[Score, about("STR")] = 2
    dexterity: Annotated[Score, about("DEX")] = 2
    stamina: Annotated[Score, about("STA")] = 2
    intelligence: Annotated[Score, about("INT")] = 2
    perception: Annotated[Score, about("PER")] = 2
    resolve: Annotated[Score, about("RES")] = 2
    presence: Annotated[Score, about("PRE")] = 2
    manipulation: Annotated[Score, about("MAN")] = 2
    composure: Annotated[Score, about("COM")] = 2
    drive: Rating = 0
    athletics: Rating = 0
    brawl: Rating = 0
    weaponry: Rating = 0
    firearms: Rating = 0
    science: Rating = 0
    computer: Rating = 0
    animal_ken: Rating = 0
    empathy: Rating = 0
    subterfuge: Rating = 0
    specialties: Annotated[
        tuple[str, ...],
        about("`vehicle` fits whatever they drive, and `all` fits every roll", rule="INF-C05"),
    ] = ("vehicle",)
    size: Size = 5
    health: Annotated[Boxes | None, about("Health; by default from Stamina and Size")] = None
    bashing: Annotated[Marked, about("Boxes already marked B")] = 0
    lethal: Annotated[Marked, about("Boxes already marked L")] = 0
    aggravated: Annotated[Marked, about("Boxes already marked A")] = 0
    willpower: Annotated[Amount | None, about("Willpower left; by default RES + COM")] = None
    speed: Annotated[Speed | None, about("Metres a move; by default STR + DEX + 5")] = None
    reach: Annotated[Amount, about("Metres of melee reach")] = 2
    base_defense: Annotated[Amount | None, about("By default the lower of DEX and PER")] = None
    dodge: Annotated[Amount, about("Dodge Defense")] = 0
    insight: Annotated[Amount, about("Insight Defense, besides the Legendary part")] = 0
    shield: Annotated[Amount, about("Shield bonus")] = 0
    armor: Annotated[Amount, about("Armor bonus")] = 0
    sealed: Annotated[Amount, about("Sealed, from their own armor", rule="INF-C15")] = 0
    defense_successes: Annotated[Amount, about("Besides the Legendary ones")] = 0
    damage_reduction: Annotated[Amount, about("Off physical damage", rule="INF-C14")] = 0
    resistance: Annotated[Amount, about("Off energy damage", rule="INF-C14")] = 0
    reflex: Annotated[Amount | None, about("Reflex DP; by default DEX + Athletics")] = None
    will: Annotated[Amount | None, about("Will DP; by default RES + COM")] = None
    fortitude: Annotated[Amount | None, about("Fortitude DP; by default STA")] = None
    hazard_proof: Annotated[bool, about("Safe from inhaled gas", rule="INF-13")] = False
    immunities: Immunities = field(default_factory=dict)
    weapons: Weapons = ()
    ammo: Ammo = field(default_factory=dict)
    bonuses: Bonuses = ()
    cap_swap: Annotated[bool, about("STR or DEX may set a damage cap", rule="INF-29")] = False
    triggers: Annotated[
        tuple[str, ...], about("Abilities that fire when they are affected", rule="INF-17")
    ] = ()
    while_not: Annotated[
        dict[Deed, str], about("Effects that last until they do a thing", rule="INF-21")
    ] = field(default_factory=dict)
    blueprints: Annotated[
        tuple[str, ...], about("Vehicles whose blueprints they have read", rule="INF-79")
    ] = ()
    builds: Annotated[Rank, about("The highest Rank they could build", rule="INF-79")] = "S"
    sees_through: Annotated[bool, about("They see through hulls", rule="INF-79")] = False
    clinging: Annotated[bool, about("They start on the outside of their vehicle")] = False
    prone: Annotated[bool, about("They start prone")] = False
    at: Start = None
    initiative_roll: Initiative = None

    def __post_init__(self) -> None:
        check_names(self.weapons)

    @cached_property
    def boxes(self) -> int:
        """Health (INF-C06)."""
        return self.health or self.stamina + self.size + tables.legendary_sum(self.stamina)

    @cached_property
    def arms(self) -> dict[str, Weapon]:
        return armoury(self.weapons, FISTS)

    @cached_property
    def specialised(self) -> frozenset[str]:
        return frozenset(map(fold, self.specialties))

    def knows(self, *specialties: str) -> bool:
        return not self.specialised.isdisjoint(("all", *map(fold, specialties)))


class Vehicle(sheets.Piece, frozen=True, kw_only=True):
    short_keys: ClassVar[dict[str, str]] = (
        ATTRIBUTES
        | _SPELLINGS
        | {"kind": "type", "class": "type", "top_speed": "speed", "max_speed": "speed"}
    )

    type: Annotated[
        Literal["light", "heavy", "robot", "animal"], about("Its kind", rule="INF-01")
    ] = "heavy"
    rank: Rank = "unranked"
    points: Annotated[int, about("Its price in points, beside the Rank", rule="INF-79", ge=0)] = 0
    essence: Annotated[
        Essence | None, about("By default natural for an animal, else technological")
    ] = None
    supernatural: Annotated[bool, about("It has a supernatural part", rule="INF-01")] = False
    specialty: Annotated[str, about("The Drive Specialty that fits it, such as car")] = ""
    size: Size = 10
    structure: Annotated[Boxes, about("Structure when whole", rule="INF-33")] = 20
    damage: Annotated[Marked, about("Structure, or an animal's Health, already lost")] = 0
    hole: Annotated[Amount, about("The Size of a hole already in it", rule="INF-83")] = 0
    armor: Annotated[Amount, about("Armor, before its Size adds any", rule="INF-34")] = 0
    hardness: Annotated[Amount, about("Hardness", rule="INF-35")] = 0
    threshold: Annotated[Amount, about("Smaller hits do nothing", rule="INF-36")] = 0
    dodge: Annotated[Amount, about("Dodge Defense")] = 0
    insight: Annotated[Amount, about("Insight Defense")] = 0
    shield: Annotated[Amount, about("Shield bonus")] = 0
    base_defense: Annotated[
        Amount | None, about("Base Defense before its Size takes any, in place of the usual")
    ] = None
    reflex: Annotated[Amount | None, about("Reflex DP, in place of the usual")] = None
    speed: Annotated[Speed, about("Top speed, in metres a round", rule="INF-37")] = 50
    acceleration: Annotated[Speed, about("By default a fifth of Speed", rule="INF-37")] = 0
    mobility: Annotated[tables.Mobility, about("How it turns", rule="INF-38")] = "average"
    output: Annotated[Score | None, about("Its Strength; by default from Rank")] = None
    handling: Annotated[Score | None, about("Its Dexterity; by default from Rank")] = None
    weight: Annotated[int, about("Kilograms; by default Size cubed", rule="INF-68", ge=0)] = 0
    reach: Annotated[Amount, about("Metres of melee reach")] = 2
    passengers: Annotated[Amount | None, about("Seats besides the driver's")] = None
    enclosed: Annotated[bool | None, about("By default, if heavy or a robot")] = None
    roomy: Annotated[bool, about("Large enough inside to break into", rule="INF-82")] = True
    metal: Annotated[bool, about("Lightning hurts it in full", rule="INF-C13")] = True
    hazard_proof: Annotated[bool, about("It keeps inhaled gas out", rule="INF-13")] = False
    hackable: Annotated[bool, about("It has a computer and a link", rule="INF-86")] = False
    flies: Annotated[bool, about("It can fly", rule="INF-74")] = False
    escape_dc: Annotated[Amount, about("To get out from under it; by default from Size")] = 0
    immunities: Immunities = field(default_factory=dict)
    weapons: Weapons = ()
    bonuses: Bonuses = ()
    equipment: Annotated[tuple[str, ...], about("What its slots hold", rule="INF-26")] = ()
    slots: Annotated[Amount | None, about("By default 2 for a robot, else none")] = None
    tank: Annotated[int, about("Days of power that it holds", rule="INF-27", ge=1)] = 4
    fuel: Annotated[Marked | None, about("Days of power left; by default full")] = None
    ammo: Ammo = field(default_factory=dict)
    from_overseer: Annotated[bool, about("Bought from the Overseer", rule="INF-30")] = True

    strength: Annotated[Score, about("An animal's STR")] = 4
    dexterity: Annotated[Score, about("An animal's DEX")] = 3
    stamina: Annotated[Score, about("An animal's STA")] = 4
    perception: Annotated[Score, about("An animal's PER")] = 3
    athletics: Annotated[Rating, about("An animal's Athletics")] = 2
    brawl: Annotated[Rating, about("An animal's Brawl")] = 1
    health: Annotated[Boxes | None, about("An animal's Health; by default STA + Size")] = None
    mount: Annotated[bool, about("An animal that can be ridden", rule="INF-89")] = True
    fights: Annotated[bool, about("An animal that fights on alone", rule="INF-94")] = False
    height: Annotated[Amount | None, about("Metres to the saddle", rule="INF-93")] = None

    role: Annotated[Literal["none", "pursuer", "quarry"], about("Its part in a chase")] = "none"
    at: Start = None
    heading: Heading = 90
    altitude: Annotated[Speed, about("Metres above the ground at the start")] = 0
    current_speed: Annotated[Speed, about("Its speed at the start")] = 0
    rolled_over: Annotated[bool, about("It starts overturned")] = False
    disabled: Annotated[bool, about("It starts disabled")] = False
    exploded: Annotated[bool, about("It is a total loss", rule="INF-78")] = False
    initiative_roll: Initiative = None

    def __post_init__(self) -> None:
        check_names(self.weapons)
        slots = (2 if self.type == "robot" else 0) if self.slots is None else self.slots
        if len(self.equipment) > slots:
            raise FieldError(("equipment",), f"it has {slots} equipment slots (INF-26).")
        if self.supernatural and self.essence == "technological":
            raise FieldError(("essence",), "a supernatural part rules out technological (INF-01).")
        if self.machine and any("natural" in fold(one.type) for one in self.bonuses):
            raise FieldError(("bonuses",), "a machine cannot gain Natural Armor (INF-25).")
        if self.altitude and not self.flies:
            raise FieldError(("altitude",), "only a vehicle with 'flies: true' leaves the ground.")
        if self.type == "light" and (self.passengers or 0) > 2:
            raise FieldError(("passengers",), "a light vehicle takes at most 2 (INF-44).")

    @cached_property
    def machine(self) -> bool:
        return self.type != "animal"

    @cached_property
    def nature(self) -> Essence:
        """Its Essence (INF-01, INF-R16)."""
        plain: Essence = "technological" if self.machine else "natural"
        return self.essence or ("anomalous" if self.supernatural else plain)

    @cached_property
    def closed(self) -> bool:
        return self.type in ("heavy", "robot") if self.enclosed is None else self.enclosed

    @cached_property
    def bulk(self) -> int:
        """What its Size adds to armor and takes from Dodge and Base (INF-31)."""
        return tables.steps_above_ten(self.size, 10) if self.machine else 0

    @cached_property
    def plating(self) -> int:
        return self.armor + self.bulk

    @cached_property
    def agility(self) -> tables.Agility:
        return tables.MOBILITY[self.mobility]

    @cached_property
    def kilograms(self) -> int:
        return self.weight or self.size**3

    @cached_property
    def fitting(self) -> tuple[str, ...]:
        """The Drive Specialties that fit it (INF-R03)."""
        return "vehicle", self.specialty, self.type, self.name

    @cached_property
    def pin_dc(self) -> int:
        """To get out from under it (INF-62)."""
        return self.escape_dc or tables.escape_dc(self.size)

    @cached_property
    def seats(self) -> int | None:
        """Passengers that it takes, or None where the GM has set no limit."""
        usual = {"light": 2, "robot": 0, "animal": 1}.get(self.type)
        return usual if self.passengers is None else self.passengers

    @cached_property
    def arms(self) -> dict[str, Weapon]:
        return armoury(self.weapons, LIMBS if self.type in ("robot", "animal") else None)

    @cached_property
    def creature(self) -> Person:
        """An animal's sheet as a creature, so that one set of rules serves all that live."""
        shared = (
            *("name", "side", "strength", "dexterity", "stamina", "perception", "athletics"),
            *("brawl", "size", "health", "speed", "reach", "dodge", "insight", "shield", "armor"),
            *("immunities", "weapons", "bonuses", "hazard_proof", "initiative_roll"),
            *("base_defense", "reflex"),
        )
        values = {key: getattr(self, key) for key in shared}
        return Person(**values, weaponry=self.brawl, specialties=("all",))

    def most_structure(self, hole: int) -> int:
        """Maximum Structure with a hole of that Size (INF-83)."""
        return max(0, self.structure - hole * max(1, 5 - self.bulk))

    def warnings(self) -> list[str]:
        if self.machine and self.health:
            return ["'health' is for animals; a machine has 'structure'."]
        if not self.machine and (self.hardness or self.threshold or self.structure != 20):
            return ["an animal has 'health', and no Structure, Hardness or Threshold."]
        return []
