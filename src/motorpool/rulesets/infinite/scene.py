"""A scene: the ground, the goal and the house rules."""

from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Struct

from motorpool.engine import sheets
from motorpool.engine.fields import about
from motorpool.rulesets.infinite.sheets import Amount, Person, Size, Vehicle
from motorpool.rulesets.infinite.words import Point

if TYPE_CHECKING:
    from motorpool.rulesets.infinite.profiles import Machine, Profile


class Settings(Struct, frozen=True, kw_only=True):
    fall_cap: Annotated[
        int, about("The most damage from a fall or a collision", rule="INF-R01", ge=1, le=1000)
    ] = 20
    weapon_skill: Annotated[
        Literal["drive", "firearms"], about("The Skill for a vehicle's guns", rule="INF-R03")
    ] = "drive"
    total_defense: Annotated[
        Literal["robots", "all"], about("Machines that may take total defense", rule="INF-R07")
    ] = "robots"
    ram_rollover: Annotated[
        bool, about("Each vehicle in a ram rolls Reflex to stay upright", rule="INF-R08")
    ] = True
    head_on_arc: Annotated[
        int,
        about("Degrees off a line that count as head-on or same-way", rule="INF-R09", ge=0, le=89),
    ] = 45
    speed_rollover: Annotated[
        bool, about("Check for a rollover after each move above 3/4 of Speed", rule="INF-R10")
    ] = True
    sealed_in_blast: Annotated[
        bool, about("Sealed helps those inside a vehicle that explodes", rule="INF-R11")
    ] = False
    weak_spot_dodge: Annotated[
        bool, about("Tank and driver shots also give the target 6 Dodge", rule="INF-R13")
    ] = False
    breach_margin: Annotated[
        int, about("Damage above Hardness that widens a hole", rule="INF-R14", ge=0, le=20)
    ] = 1
    righting: Annotated[
        Literal["strength", "loads"], about("What helpers add together", rule="INF-R15")
    ] = "strength"
    unranked_rating: Annotated[
        int, about("Output and Handling of an unranked machine", rule="INF-R17", ge=1, le=50)
    ] = 5
    evade_until: Annotated[
        Literal["next-turn", "round-end"], about("How long evading lasts", rule="INF-R17")
    ] = "next-turn"
    free_turn: Annotated[
        bool, about("Driving includes one turn; if not, it costs a second action", rule="INF-R17")
    ] = True
    failed_quick_mount: Annotated[
        Literal["move", "wasted"],
        about("It is finished as a move action, or the swift action is wasted", rule="INF-R17"),
    ] = "move"
    charge_moves: Annotated[
        int, about("Moves that a creature covers in a charge", rule="INF-R18", ge=1, le=10)
    ] = 2
    area_defense: Annotated[
        bool, about("An area attack meets the Defense of what it is aimed at", rule="INF-R18")
    ] = False
    metres_per_size: Annotated[
        float, about("A piece's width for each point of Size", rule="INF-R18", gt=0, le=2)
    ] = 0.2
    catch_distance: Annotated[
        int, about("Metres within which a pursuer has made contact", rule="INF-R19", ge=0)
    ] = 5
    escape_distance: Annotated[
        int, about("Metres from every pursuer at which a quarry is away", rule="INF-R19", ge=1)
    ] = 400
    coast_on: Annotated[
        Literal["old-count", "round-end"], about("When a driverless machine moves", rule="INF-R20")
    ] = "old-count"
    wreck_stops: Annotated[
        bool, about("A disabled machine stops where it is; if not, it coasts", rule="INF-R20")
    ] = True
    charge_stops: Annotated[
        bool, about("A robot ends a charge at rest; if not, it keeps its speed", rule="INF-R20")
    ] = True
    crash_hurts_crew: Annotated[
        bool, about("The crew take half of their machine's falling damage", rule="INF-R20")
    ] = True
    hack_turns: Annotated[
        int,
        about("Turns of work in a hack; at 0 the GM grants its 15 minutes", rule="INF-R21", ge=0),
    ] = 0
    share_weak_spots: Annotated[
        bool, about("Whoever locates a weak spot tells their whole side", rule="INF-R21")
    ] = False
    banishment_holds: Annotated[
        bool, about("The banished and the imprisoned are out of play", rule="INF-R21")
    ] = True


class Obstacle(Struct, frozen=True, kw_only=True):
    """Something fixed to the ground."""

    name: Annotated[str, about("What it is", min_length=1, max_length=80)] = "Obstacle"
    at: Point
    size: Size = 10
    hardness: Annotated[Amount, about("Off the damage that it takes")] = 5
    stops: Annotated[
        bool, about("It halts whatever rams it, and is walked around", rule="INF-61")
    ] = True


class Scene(sheets.Scene[Vehicle, Person], frozen=True, kw_only=True):
    mode: Annotated[
        Literal["fight", "chase"], about("A chase needs a pursuer and a quarry", rule="INF-R19")
    ] = "fight"
    goal: Annotated[
        Literal["defeat", "wreck", "catch"],
        about("Down the other side, wreck its vehicles, or reach the quarry", rule="INF-R19"),
    ] = "defeat"
    terrain_dc: Annotated[
        int, about("Added to the speed rollover DC; ice is 2", rule="INF-70", ge=0, le=50)
    ] = 0
    tech_suppression: Annotated[
        bool, about("Technological vehicles have no power here", rule="INF-01")
    ] = False
    obstacles: Annotated[
        tuple[Obstacle, ...], about("Walls, trees and the like", max_length=1000)
    ] = ()
    settings: Settings = Settings()

    @cached_property
    def profiles(self) -> "dict[str, Profile]":
        """Of creatures, filled as they are needed: see `state.profile`."""
        return {}

    @cached_property
    def driven(self) -> "dict[tuple[str, str], Machine]":
        """The same for each machine with each driver."""
        return {}

    @cached_property
    def creatures(self) -> dict[str, Person]:
        """Every person and animal, as a creature."""
        animals = {sheet.name: sheet.creature for sheet in self.vehicles if not sheet.machine}
        return {**self.person, **animals}

    @cached_property
    def radius(self) -> dict[str, float]:
        half = self.settings.metres_per_size / 2
        return {name: sheet.size * half for name, sheet in self.piece.items()}

    @cached_property
    def barriers(self) -> tuple[tuple[Obstacle, float], ...]:
        """Each obstacle with its radius."""
        half = self.settings.metres_per_size / 2
        return tuple((fixed, fixed.size * half) for fixed in self.obstacles)

    @cached_property
    def side(self) -> dict[str, str]:
        return {name: sheet.side for name, sheet in self.piece.items()}

    @cached_property
    def machines(self) -> frozenset[str]:
        return frozenset(sheet.name for sheet in self.vehicles if sheet.machine)

    @cached_property
    def foes(self) -> dict[str, tuple[str, ...]]:
        """For each side, every piece that is not on it."""
        side = self.side
        return {one: tuple(name for name in side if side[name] != one) for one in self.sides}

    @cached_property
    def roles(self) -> dict[str, tuple[str, ...]]:
        wanted = ("pursuer", "quarry")
        return {role: tuple(v.name for v in self.vehicles if v.role == role) for role in wanted}

    @cached_property
    def mainstays(self) -> dict[str, tuple[str, ...]]:
        """For each side, the pieces that keep it in the fight (INF-R19)."""
        vehicles: dict[str, list[str]] = {side: [] for side in self.sides}
        fighters: dict[str, list[str]] = {side: [] for side in self.sides}
        for sheet in self.vehicles:
            vehicles[sheet.side].append(sheet.name)
        for one in (*self.people, *(sheet for sheet in self.vehicles if sheet.fights)):
            fighters[one.side].append(one.name)
        first, second = (vehicles, fighters) if self.goal == "wreck" else (fighters, vehicles)
        return {side: tuple(first[side] or second[side]) for side in self.sides}
