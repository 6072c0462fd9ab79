"""The game's vocabulary, and how its words may be typed."""

from typing import Annotated, Any, Literal, get_args

from motorpool.engine.fields import Point as AnyPoint
from motorpool.engine.fields import about
from motorpool.rulesets.infinite import tables
from motorpool.text import fold

Physical = Literal["physical", "slashing", "bludgeoning", "piercing"]
Muffled = Literal["fire", "cold", "holy", "unholy", "energy"]
DamageType = Literal[
    Physical, Muffled, "acid", "lightning", "sonic", "light", "force", "mental", "poison"
]
CrewCondition = Literal[
    "mind", "elation", "mania", "dejection", "world-weariness", "charm", "infatuation", "fear",
    "terror", "sleep", "tinnitus", "deafness", "dazzle", "blindness", "nausea", "mental-bind",
    "pain", "fatigue", "stun", "bleed",
]  # fmt: skip
Fate = Literal["death", "causality", "time", "space", "teleport", "banishment", "imprisonment"]
Boon = Literal["healing", "willpower", "temporary-hp"]
EffectKind = Literal[
    DamageType, CrewCondition, Fate, Boon, "gas", "disease", "burn", "freeze", "move", "other"
]
Attribute = Literal[
    "strength", "dexterity", "stamina", "intelligence", "perception", "resolve", "presence",
    "manipulation", "composure",
]  # fmt: skip
PhysicalSkill = Literal["athletics", "brawl", "drive", "firearms", "weaponry"]
MentalSkill = Literal["computer", "science"]
Skill = Literal[PhysicalSkill, MentalSkill, "animal_ken", "empathy", "subterfuge"]
Deed = Literal["attacking", "moving", "casting"]

PHYSICAL = frozenset(get_args(Physical))
MUFFLED = frozenset(get_args(Muffled))
DAMAGE_TYPES = frozenset(get_args(DamageType))
CREW_LIST = frozenset((*get_args(CrewCondition), "mental", "poison"))
FATES = frozenset(get_args(Fate))
BOONS = frozenset(get_args(Boon))
PHYSICAL_SKILLS = frozenset(get_args(PhysicalSkill))
MENTAL_SKILLS = frozenset(get_args(MentalSkill))

_COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_HEADINGS = (
    {word: 45 * i for i, word in enumerate(_COMPASS)}
    | {word: 45 * i for i, word in enumerate(("n", "ne", "e", "se", "s", "sw", "w", "nw"))}
    | {"up": 0, "right": 90, "down": 180, "left": 270}
)
_GRADES = {"bashing": "B", "lethal": "L", "aggravated": "A"}
ATTRIBUTES = {word[:3]: word for word in get_args(Attribute)}


def _read_heading(typed: Any, _game: object) -> Any:
    return _HEADINGS.get(fold(str(typed)).replace("_", ""), typed)


def _read_rank(typed: Any, _game: object) -> Any:
    """Several of one Rank, such as DD, count as one (INF-C29)."""
    word = fold(str(typed))
    return word[0] if len(set(word)) == 1 else "unranked" if word == "none" else typed


def _read_grade(typed: Any, _game: object) -> Any:
    return _GRADES.get(fold(str(typed)), typed)


def _read_attribute(typed: Any, _game: object) -> Any:
    return ATTRIBUTES.get(fold(str(typed)), typed)


def _read_immunities(typed: Any, _game: object) -> Any:
    if isinstance(typed, dict):
        return typed
    return dict.fromkeys(map(str, typed if isinstance(typed, list | tuple) else [typed]), "S")


Point = AnyPoint
Heading = Annotated[
    float, about("Degrees clockwise from north, or a compass word", read=_read_heading)
]
Rank = Annotated[tables.Rank, about("Unranked, D, C, B, A or S", read=_read_rank)]
Grade = Annotated[tables.Grade, about("Bashing, lethal or aggravated", read=_read_grade)]
AttributeName = Annotated[Attribute, about("An attribute, such as DEX", read=_read_attribute)]
Immunities = Annotated[
    dict[EffectKind, Rank],
    about("Kinds of effect, each with the highest Rank that it stops", read=_read_immunities),
]
