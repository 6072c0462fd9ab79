"""Everything that is derived from sheets: pools, Defense, saves and damage caps.

A machine's values depend on who drives it, so it has a profile for each driver.
"""

from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from motorpool.engine.referee import Mod
from motorpool.rulesets.infinite import tables
from motorpool.rulesets.infinite.gear import GUNS, Bonus, Weapon, stacked
from motorpool.rulesets.infinite.pools import HOPELESS, DicePool, dice_pool
from motorpool.rulesets.infinite.scene import Settings
from motorpool.rulesets.infinite.sheets import Person, Vehicle
from motorpool.rulesets.infinite.tables import extra_successes, legendary, legendary_sum
from motorpool.rulesets.infinite.words import MENTAL_SKILLS, PHYSICAL_SKILLS

NOBODY = Person(name="Nobody")
_VALUE = itemgetter(0)
_BY_STRENGTH = ("melee", "brawl", "thrown")
_SKILLS = {"melee": "weaponry", "brawl": "brawl", "thrown": "athletics", "bow": "athletics"}


class Test(NamedTuple):
    """A roll that is ready to be made."""

    dice: DicePool
    who: str
    mods: tuple[Mod, ...]

    @property
    def size(self) -> int:
        return sum(map(_VALUE, self.mods))

    def __str__(self) -> str:
        return str(self.dice.plus[self.size])


class Strike(NamedTuple):
    """One weapon in one pair of hands."""

    weapon: Weapon
    test: Test
    cap: int


def _title(word: str) -> str:
    return word.replace("_", " ").title()


class Profile:
    """A person or an animal. `Machine` changes what the vehicle rules change."""

    def __init__(self, sheet: Person | Vehicle, mind: Person) -> None:
        self.sheet = sheet
        self.mind = mind
        """Whose Skills and mental attributes it uses."""
        self.name = sheet.name
        self.size = sheet.size
        self.strength = mind.strength
        self.dexterity = mind.dexterity
        self.armor = sheet.armor
        self.bulk = 0
        self.keen = legendary(mind.perception)
        """Legendary Insight (INF-C04)."""
        self.sure_successes = mind.defense_successes
        self.bonuses: tuple[Bonus, ...] = sheet.bonuses
        self.promises: dict[tuple[str, str], int] = {}
        """For tactics: what each weapon can expect to do to each foe."""
        self._tests: dict[tuple[str, ...], Test] = {}

    def bonus(self, on: str) -> int:
        return sum(mod[0] for mod in stacked(self.bonuses, on))

    @cached_property
    def base(self) -> int:
        """Base Defense (INF-C06)."""
        mind = self.mind
        usual = min(mind.dexterity, mind.perception)
        return (usual if mind.base_defense is None else mind.base_defense) + self.bonus("base")

    @cached_property
    def standing_base(self) -> int:
        """Base Defense once Size has taken its part (INF-31)."""
        return max(0, self.base - max(0, self.bulk - self.sheet.dodge))

    @cached_property
    def defense_bonus(self) -> int:
        return self.bonus("defense")

    @cached_property
    def legendary_successes(self) -> int:
        """Defense successes from Legendary DEX and PER (INF-C04, INF-40, INF-R04)."""
        quickest = max(self.dexterity, self.mind.dexterity)
        return legendary(quickest) + legendary(self.mind.perception)

    @cached_property
    def speed(self) -> int:
        usual = self.strength + self.dexterity + 5
        listed = usual if self.sheet.speed is None else self.sheet.speed
        return max(0, listed + self.bonus("movement"))

    def score(self, attribute: str) -> tuple[int, str]:
        return getattr(self.mind, attribute), attribute[:3].upper()

    def basis(self, label: str) -> str:
        """The ruling that a score rests on, if any."""
        return ""

    def build(
        self,
        score: tuple[int, str],
        skill: str = "",
        specialised: bool = False,
        more: tuple[Mod, ...] = (),
        *,
        halves: bool = True,
        again: int = 10,
    ) -> Test:
        """Attribute + Skill, with the Specialty, extra successes and the price of no training."""
        mods: list[Mod] = [(*score, self.basis(score[1]))]
        rating = lost = 0
        if skill:
            listed = rating = getattr(self.mind, skill)
            if specialised or not halves:
                mods += [(rating, _title(skill), ""), (specialised and listed > 0, "Specialty", "")]
            else:
                rating //= 2
                mods.append((rating, f"half {_title(skill)}", "INF-C05"))
            if not listed:
                lost = 1 if skill in PHYSICAL_SKILLS else HOPELESS if skill in MENTAL_SKILLS else 2
            if skill == "drive":
                mods += stacked(self.bonuses, "drive")
        extra = extra_successes(score[0], rating)
        dice = dice_pool(0, extra, lost, again, legendary(self.mind.presence))
        return Test(dice, self.name, tuple(mod for mod in (*mods, *more) if mod[0]))

    @property
    def might(self) -> tuple[Mod, ...]:
        """The dice that Legendary Strength adds to a Strength roll (INF-C04)."""
        return ((legendary(self.strength), "Legendary STR", "INF-C04"),)

    def test(self, attribute: str, skill: str = "", specialty: str = "") -> Test:
        key = (attribute, skill, specialty)
        if key not in self._tests:
            more = self.might if attribute == "strength" else ()
            score, known = self.score(attribute), self.mind.knows(specialty)
            self._tests[key] = self.build(score, self.skill_for(skill), known, more)
        return self._tests[key]

    def skill_for(self, skill: str) -> str:
        return skill

    def footing(self, specialty: str) -> Test:
        """STR or DEX + Athletics, whichever is the better."""
        return better(*(self.test(a, "athletics", specialty) for a in ("strength", "dexterity")))

    def flat(self, dice: int, label: str, extra: int, again: int = 10) -> Test:
        luck = legendary(self.mind.presence)
        return Test(dice_pool(0, extra, 0, again, luck), self.name, ((dice, label, ""),))

    @cached_property
    def reflex(self) -> Test:
        """INF-C06."""
        mind = self.mind
        test = self.flat(
            mind.reflex or 0, "Reflex", extra_successes(self.dexterity, mind.athletics)
        )
        usual: tuple[Mod, ...] = (
            (self.dexterity, "DEX", ""),
            (mind.athletics, "Athletics", ""),
            (3 * legendary(self.dexterity), "Legendary DEX", "INF-C04"),
        )
        mods = usual if mind.reflex is None else test.mods
        return test._replace(mods=(*mods, *stacked(self.bonuses, "reflex")))

    @cached_property
    def will(self) -> Test:
        mind = self.mind
        dice = mind.resolve + mind.composure if mind.will is None else mind.will
        return self.flat(dice, "Will", legendary(mind.resolve))

    @cached_property
    def fortitude(self) -> Test:
        mind = self.mind
        dice = mind.stamina if mind.fortitude is None else mind.fortitude
        return self.flat(dice, "Fortitude", legendary(mind.stamina))

    @cached_property
    def strikes(self) -> dict[str, Strike]:
        return {name: self._strike(weapon) for name, weapon in self.sheet.arms.items()}

    @cached_property
    def unarmed(self) -> Strike:
        return [one for one in self.strikes.values() if one.weapon.type == "brawl"][-1]

    @cached_property
    def melee_skill(self) -> int:
        return max(self.mind.weaponry, self.mind.brawl)

    def weapon_basis(self, weapon: Weapon) -> tuple[tuple[int, str], str, bool]:
        """The attribute and Skill of an attack, and whether the Skill can be halved."""
        attribute = "strength" if weapon.type in _BY_STRENGTH else "dexterity"
        return self.score(attribute), _SKILLS.get(weapon.type, "firearms"), True

    def _strike(self, weapon: Weapon) -> Strike:
        score, skill, halves = self.weapon_basis(weapon)
        known = self.mind.knows(weapon.name, weapon.type, weapon.specialty)
        perks = stacked(self.bonuses, "attack")
        more = ((weapon.damage, weapon.name, ""), *perks)
        more += self.might if weapon.type in _BY_STRENGTH else ()
        test = self.build(score, skill, known, more, halves=halves, again=weapon.again)
        if weapon.pool:
            dice = test.dice.trained()
            test = Test(dice, self.name, ((weapon.pool, weapon.name, ""), *perks))
        cap = weapon.cap or self._cap(weapon, getattr(self.mind, skill))
        return Strike(weapon, test, max(0, cap + self.bonus("cap")))

    def _cap(self, weapon: Weapon, skill: int) -> int:
        """INF-C10, INF-C04 and INF-29."""
        cap = weapon.damage + skill
        if weapon.type in GUNS:
            return cap + weapon.damage
        own = self.dexterity if weapon.type == "bow" else self.strength
        cap += max(self.strength, self.dexterity) if self.mind.cap_swap else own
        cap += weapon.strength if weapon.type == "bow" else legendary_sum(self.strength)
        return cap + (0 if weapon.melee else 3 * legendary(self.dexterity))


class Machine(Profile):
    """A mechanical vehicle with one driver, or with NOBODY."""

    sheet: Vehicle

    def __init__(self, sheet: Vehicle, driver: Person, settings: Settings) -> None:
        super().__init__(sheet, driver)
        usual = tables.RATINGS.get(sheet.rank, settings.unranked_rating)
        self.settings = settings
        self.driven = driver is not NOBODY
        self.strength = sheet.output or usual
        self.dexterity = sheet.handling or usual
        self.armor, self.bulk = sheet.plating, sheet.bulk
        self.keen = self.sure_successes = 0
        # A driver's perks for attacking, caps, defense and movement stay behind (INF-20, 28, 29).
        lent = (one for one in driver.bonuses if one.vehicles or one.on in ("drive", "base"))
        self.bonuses = (*sheet.bonuses, *lent)
        self.specialised = driver.knows(*sheet.fitting)

    @cached_property
    def base(self) -> int:
        """INF-40 and INF-23."""
        if not self.driven:
            return 0
        listed, quarters = self.sheet.base_defense, self.sheet.agility.quarters
        if listed is not None:
            return listed + self.bonus("base") * quarters // 4
        least = min(self.mind.dexterity, self.mind.perception, self.dexterity)
        return (least + self.bonus("base")) * quarters // 4

    @cached_property
    def acceleration(self) -> int:
        """INF-37."""
        sheet = self.sheet
        if sheet.acceleration and sheet.speed:
            return max(1, sheet.acceleration * self.speed // sheet.speed)
        return max(1, self.speed // 5)

    @cached_property
    def safe_speed(self) -> int:
        """The most at which no rollover check is due (INF-69)."""
        return 3 * self.speed // 4

    def score(self, attribute: str) -> tuple[int, str]:
        """INF-39."""
        if attribute == "strength":
            return self.strength, "Output"
        return (
            (self.dexterity, "Handling") if attribute == "dexterity" else super().score(attribute)
        )

    def basis(self, label: str) -> str:
        listed = {"Output": self.sheet.output, "Handling": self.sheet.handling}.get(label, True)
        return "" if listed or self.sheet.rank in tables.RATINGS else "INF-R17"

    def skill_for(self, skill: str) -> str:
        """INF-18."""
        return "drive" if skill in PHYSICAL_SKILLS else skill

    def _driving(self, score: tuple[int, str], more: tuple[Mod, ...] = ()) -> Test:
        return self.build(score, "drive", self.specialised, more)

    @cached_property
    def steering(self) -> Test:
        """INT + Drive (INF-57, INF-69)."""
        return self._driving(self.score("intelligence"))

    @cached_property
    def braking(self) -> Test:
        """INF-54."""
        return self._driving(min((self.mind.dexterity, "DEX"), self.score("intelligence")))

    @cached_property
    def shoving(self) -> Test:
        """INF-64."""
        if self.strength >= self.mind.intelligence:
            return self._driving(self.score("strength"), self.might)
        return self.steering

    @cached_property
    def reflex(self) -> Test:
        """INF-42."""
        score = min(self.score("dexterity"), self.score("intelligence"))
        perfect = (3 * legendary(score[0]), f"Legendary {score[1]}", "INF-42")
        dice, _, mods = self._driving(score, (perfect,))
        if self.sheet.reflex is not None:
            mods = ((self.sheet.reflex, "Reflex", ""),)
        return Test(dice.trained(), self.name, (*mods, *stacked(self.bonuses, "reflex")))

    @cached_property
    def melee_skill(self) -> int:
        return self.mind.drive

    def weapon_basis(self, weapon: Weapon) -> tuple[tuple[int, str], str, bool]:
        """INF-55, INF-R03 and INF-R04."""
        own = self.score("strength" if weapon.type in _BY_STRENGTH else "dexterity")
        skill = self.settings.weapon_skill if weapon.type in GUNS else "drive"
        return min(own, self.score("intelligence")), skill, False


def better(first: Test, second: Test) -> Test:
    """The roll with more successes on average."""
    return max(first, second, key=lambda test: test.dice.plus[test.size].distribution.mean)
