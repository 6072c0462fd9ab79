"""Everything that stands in for the core book: the dice test, the maneuvers and their numbers.

The vehicle rules reach these only through `Settings`. To play another test, add it to `TESTS`
and name it in the `test` setting; other maneuvers need only the `maneuvers` setting.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

from msgspec import Struct

from motorpool.dice import Dice, Distribution, Faces, open_ended, total
from motorpool.engine.fields import about
from motorpool.errors import FieldError, suggest
from motorpool.text import fold


class Test(Dice):
    """A roll of "dN on TN", whose result is its margin. `plus[n]` adds n Easing."""

    counts = "margin"

    def __init__(self, sides: int, target: int, easing: int, opens: bool) -> None:
        self.sides = sides
        self.target = target
        self.easing = easing
        self.opens = opens
        self.count = 1 + abs(easing)

    def __reduce__(self) -> tuple[Any, ...]:
        return _made, (type(self), self.sides, self.target, self.easing, self.opens)

    def __str__(self) -> str:
        kind = "Easing" if self.easing > 0 else "Hindrance"
        net = f" at {abs(self.easing)} {kind}" if self.easing else ""
        return f"d{self.sides} on {self.target}{net}"

    def against(self, needed: int) -> str:
        return f"needing a margin of {needed}"

    def _die(self, face: Faces) -> int:
        return open_ended(face, self.sides) if self.opens else face(self.sides)

    def throw(self, face: Faces) -> int:
        dice = [self._die(face) for _ in range(self.count)]
        return self.target - (min(dice) if self.easing > 0 else max(dice))

    def _distribution(self) -> Distribution:
        die = total(1, self.sides, explode=self.opens).distribution
        kept = die.lowest(self.count) if self.easing > 0 else die.highest(self.count)
        return (-kept).shifted(self.target)

    def _plus(self, modifier: int) -> Dice:
        return _made(type(self), self.sides, self.target, self.easing + modifier, self.opens)


class ShiftedTest(Test):
    """One die, where each Hindrance or Easing moves the target by one."""

    def __init__(self, sides: int, target: int, easing: int, opens: bool) -> None:
        super().__init__(sides, target, easing, opens)
        self.count = 1

    def throw(self, face: Faces) -> int:
        return super().throw(face) + self.easing

    def _distribution(self) -> Distribution:
        return super()._distribution().shifted(self.easing)


@lru_cache(maxsize=4096)
def _made(kind: type[Test], sides: int, target: int, easing: int, opens: bool) -> Test:
    return kind(sides, target, easing, opens)


TESTS: dict[str, Callable[[int, int, bool], Dice]] = {
    "extra-dice": lambda sides, target, opens: _made(Test, sides, target, 0, opens),
    "shift-target": lambda sides, target, opens: _made(ShiftedTest, sides, target, 0, opens),
}
"""Each makes a roll from its die, its target number and whether dice are open-ended. The roll's
result is the margin, 0 or more succeeds, and its `plus[n]` is the roll with n more Easing."""


class Maneuver(Struct, frozen=True):
    name: Annotated[str, about("What the pilot calls it", min_length=1, max_length=40)]
    energy: Annotated[int, about("Its cost", ge=0, le=1000)] = 5
    effect: Annotated[
        Literal["gain", "remove"], about("Gain advantage, or remove what is held over you")
    ] = "gain"
    degrees: Annotated[int, about("Degrees gained or removed", ge=1, le=3)] = 1
    easing: Annotated[int, about("Easing on its offense roll", ge=-20, le=20)] = 0
    defended: Annotated[bool, about("The target rolls a defense")] = True
    from_above: Annotated[bool, about("It needs more energy than the target has")] = False


MANEUVERS = (
    Maneuver("Outturn"),
    Maneuver("Dive", energy=10, easing=2, from_above=True),
    Maneuver("Shake Off", effect="remove", defended=False),
)

Die = Annotated[int, about("Sides of a die", ge=2, le=100)]
Few = Annotated[int, about("A small number", ge=0, le=50)]
Some = Annotated[int, about("A count", ge=1, le=100)]
Amount = Annotated[int, about("An amount", ge=0, le=10_000)]
Fall = Literal["none", "short", "medium", "long", "terminal"]
Reach = Literal["short", "medium", "long"]


def _for(rule: str, description: str) -> Any:
    return about(description, rule=f"LA-{rule}")


class Settings(Struct, frozen=True, dict=True):
    own_book: Annotated[
        bool, _for("C14", "Ask the GM what each roll achieves, as the core book has it")
    ] = False
    test: Annotated[
        str, _for("C03", "How Hindrance and Easing work: extra-dice or shift-target")
    ] = "extra-dice"
    open_ended: Annotated[bool, _for("C02", "A test die's top face rolls again and adds")] = True
    turn_order_die: Annotated[Die, _for("C06", "The die for turn order")] = 12
    short_steps: Annotated[Few, _for("C08", "Steps that are still short range")] = 1
    medium_steps: Annotated[Few, _for("C08", "Steps that are still medium range")] = 3
    move_steps: Annotated[
        tuple[Some, Some, Some], _for("C09", "Steps moved on a failure, a success and a rush")
    ] = (1, 2, 4)
    rush_margin: Annotated[Some, _for("C09", "The margin that a rush needs")] = 8
    engaged_hindrance: Annotated[Few, _for("C09", "Hindrance for each enemy, to break away")] = 1
    offense_dice: Annotated[
        tuple[Die, Die, Die, Die], _for("C10", "A person's offense: melee, short, medium, long")
    ] = (10, 8, 12, 20)
    defense_dice: Annotated[tuple[Die, Die], _for("C10", "Defense: melee, ranged")] = (12, 20)
    outnumber_easing: Annotated[Few, _for("C10", "Melee Easing for the larger side")] = 1
    knocked_down_hindrance: Annotated[Few, _for("C11", "Hindrance on defense when down")] = 3
    drive_option_percent: Annotated[Amount, _for("C13", "Drive under the drive option")] = 125
    critical_margin: Annotated[Some, _for("C13", "A defense failed by this is critical")] = 10
    critical_range: Annotated[
        Reach, _for("C13", "The farthest that a person's shot is critical")
    ] = "short"
    partial_percent: Annotated[Amount, _for("C14", "Damage when drive is within the armor")] = 50
    failure_table: Annotated[
        tuple[Few, Few, Few, Few],
        _for("C16", "Highest d20 for Structural, Mobility, Engine, Weaponry; the rest is Control"),
    ] = (5, 9, 13, 16)
    failure_cap: Annotated[Some, _for("C17", "The degree at which a system stops working")] = 3
    disabled_at: Annotated[Some, _for("C17", "Structural degrees that disable")] = 4
    destroyed_at: Annotated[Some, _for("C17", "Structural degrees that destroy")] = 6
    speed_percent: Annotated[
        tuple[Some, Some], _for("C17", "SPD left at 1 and at 2 Mobility or Engine degrees")
    ] = (75, 50)
    failure_hindrance: Annotated[
        Few, _for("C17", "Hindrance for each Weaponry or Control degree")
    ] = 1
    crash_landing_die: Annotated[Die, _for("C19", "The die for a crash-landing")] = 20
    crash_landing_fall: Annotated[
        Fall, _for("C19", "The fall for those aboard in a crash-landing")
    ] = "short"
    wreck_fall: Annotated[Fall, _for("C19", "The fall for those aboard a destroyed vehicle")] = (
        "medium"
    )
    crash_fall: Annotated[Fall, _for("C19", "The fall for those aboard in a crash")] = "terminal"
    degrees_per_hindrance: Annotated[Some, _for("C21", "Injury degrees to 1 Hindrance")] = 2
    incapacitated_at: Annotated[Some, _for("C21", "Injury degrees that incapacitate")] = 6
    dead_at: Annotated[Some, _for("C21", "Injury degrees that kill")] = 10
    fall_damage: Annotated[
        tuple[Amount, Amount, Amount, Amount], _for("C22", "Short, medium, long, terminal falls")
    ] = (10, 25, 50, 100)
    fall_roll_percent: Annotated[Amount, _for("C22", "Damage left when the fall roll passes")] = 50
    falls_knock_down: Annotated[bool, _for("C22", "Any fall knocks down")] = True
    area_chance: Annotated[Few, _for("C23", "Highest d20 on which a blast hits a person")] = 10
    blasts_hit_vehicles: Annotated[bool, _for("C23", "A blast hits vehicles with no roll")] = True
    caution_hindrance: Annotated[Few, _for("C23", "Hindrance for sparing allies")] = 2
    full_auto_targets: Annotated[Some, _for("C24", "Targets that one burst can cover")] = 3
    extra_target_hindrance: Annotated[Few, _for("C24", "Hindrance for each further target")] = 1
    full_auto_range: Annotated[Reach, _for("C24", "The reach of a personal burst")] = "short"
    search_percent: Annotated[Amount, _for("C25", "Points for a pass, of the die's sides")] = 100
    protected_per_defender: Annotated[Some, _for("C26", "How many one defender can protect")] = 1
    bypass_die: Annotated[Die, _for("C26", "The die to get past group defense")] = 20
    maneuvers: Annotated[
        tuple[Maneuver, ...], about("The dogfight maneuvers", rule="LA-C27", max_length=50)
    ] = MANEUVERS
    maneuver_die: Annotated[Die, _for("C27", "The die for both sides of a maneuver")] = 20
    starting_energy_percent: Annotated[
        int, about("Energy at the start, of the maximum", rule="LA-C27", ge=0, le=100)
    ] = 50
    sc4_full_auto: Annotated[Few, _for("R01", "SC4's Hindrance to full-auto and energy")] = 12
    class_change: Annotated[Some, _for("R02", "Speed Classes gained or lost in one phase")] = 1
    pilotless_turns: Annotated[Some, _for("R03", "Turns until a pilotless aircraft falls")] = 3
    every_firer: Annotated[bool, _for("R04", "One action lets every firer attack")] = True
    least_turn_about: Annotated[Few, _for("R09", "Fewest actions to turn about")] = 1
    sheds_per_turn: Annotated[Some, _for("R10", "Times a turn that energy can be shed")] = 1
    hover_energy: Annotated[Few, _for("R10", "The most energy to attack the ground from SC0")] = 0
    extreme_movers: Annotated[
        bool, _for("R15", "Aimed fire reaches a land vehicle at speed far from its path")
    ] = True
    dogfight_turrets: Annotated[
        bool, _for("R16", "In a dogfight, turrets work at every Speed Class")
    ] = False
    advantage_by_pair: Annotated[
        bool, _for("R17", "Defense counts only the advantage between the two aircraft")
    ] = True
    efficiency_buys_speed: Annotated[
        bool, _for("R17", "Efficiency points can pay to regain a Speed Class")
    ] = False
    equal_spd_escapes: Annotated[bool, _for("R18", "Equal SPD allows the roll to escape")] = False
    one_escape_roll: Annotated[bool, _for("R18", "One INT roll serves for every opponent")] = True
    riders_ignore_speed: Annotated[
        bool, _for("R21", "Those aboard shoot their vehicle with no Speed Class Hindrance")
    ] = True
    roof_teleport_falls: Annotated[
        bool, _for("R25", "Teleporting on top hurts as much as teleporting inside")
    ] = True
    armor_stops_rams: Annotated[bool, _for("R26", "Armor counts against a ram")] = True
    overturned_fires: Annotated[bool, _for("R27", "An overturned vehicle can still fire")] = False
    helpless_run_over: Annotated[
        bool, _for("R28", "A helpless target rolls for its margin, and can be run over")
    ] = True
    characters_hurt_rammers: Annotated[
        bool, _for("R28", "A vehicle that rams a character takes the hit too")
    ] = False
    moving_ends_stealth: Annotated[bool, _for("R29", "A hidden vehicle that moves is seen")] = True
    cover_goals: Annotated[
        tuple[Some, Some, Some], _for("R29", "Points to find cover in High, Medium, Low Clutter")
    ] = (20, 40, 80)
    return_fire_turns: Annotated[
        Some, _for("R30", "A strafer can be shot until it has begun this many more turns")
    ] = 1
    stalemate_rounds: Annotated[
        Some, _for("R32", "Rounds in which nobody could do harm before a stalemate")
    ] = 10
    aircraft_circle: Annotated[
        bool, _for("R33", "An aircraft at speed may circle in place of moving")
    ] = True
    circling_rounds: Annotated[
        Some, _for("R33", "Rounds of circling before an aircraft at speed may turn back")
    ] = 1
    forced_hatch_locks: Annotated[bool, _for("R33", "A forced hatch can be locked again")] = False
    teleport_zones: Annotated[Few, _for("R33", "Zones that a teleport reaches")] = 2
    spotter_zones: Annotated[Few, _for("R33", "Zones within which a spotter can call fire")] = 2
    calls_follow: Annotated[bool, _for("R33", "Called fire follows a target that moves")] = False

    def __post_init__(self) -> None:
        if fold(self.test) not in map(fold, TESTS):
            raise FieldError(("test",), f"there is no such test.{suggest(self.test, TESTS)}")
        if len(self.maneuver) < len(self.maneuvers):
            raise FieldError(("maneuvers",), "two have the same name.")

    @cached_property
    def maneuver(self) -> dict[str, Maneuver]:
        """The maneuvers by their folded names."""
        return {fold(one.name): one for one in self.maneuvers}

    @cached_property
    def _make(self) -> Callable[[int, int, bool], Dice]:
        return next(make for name, make in TESTS.items() if fold(name) == fold(self.test))

    def dice(self, sides: int, target: int) -> Dice:
        """The roll "d`sides` on `target`" (LA-C01)."""
        return self._make(sides, target, self.open_ended)

    def through_armor(self, damage: int, drive: int, armor: tuple[int, int]) -> int:
        """LA-C14."""
        if drive < armor[0]:
            return 0
        return damage if drive > armor[1] else damage * self.partial_percent // 100
