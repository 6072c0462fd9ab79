"""What changes in a Starfinder scene. `gm set NAME FIELD VALUE` reaches every field of a piece."""

from typing import Literal

from msgspec import Struct, field

from motorpool.engine import ruleset, state
from motorpool.engine.budget import Budget
from motorpool.engine.fields import Square
from motorpool.engine.ruleset import Ending
from motorpool.rulesets.starfinder.geometry import Heading
from motorpool.rulesets.starfinder.scene import Hazard, Scene
from motorpool.rulesets.starfinder.sheets import Altitude, Concealment, CoverKind, Motion

LONG_AGO = 2
"""Rounds since something happened, once no rule cares."""

Pace = Literal["none", "lagged", "gained", "slowed"]


class VehicleState(state.VehicleState, kw_only=True, omit_defaults=True, gc=False):
    hp: int
    gone: Literal["no", "escaped", "left behind"] = "no"
    starts_left: int = 0
    """Move actions still needed to start it."""
    autopilot_on: bool = False
    autocontrol_on: bool = False
    fired: tuple[tuple[str, str], ...] = ()
    """Each mount used this round, with its gunner."""
    cargo: int = 0
    storage: int = 0
    storage_open: bool = False
    hiding: int | None = None
    """Its Stealth total."""
    spotted_by: tuple[str, ...] = ()

    # On the grid
    at: Square = (0, 0)
    heading: Heading = "east"
    altitude: Altitude = 0
    motion: Motion = "stopped"
    moved_ago: int = LONG_AGO
    """0 if it moved this round, 1 if last round."""
    raced_now: bool = False
    raced_before: bool = False
    """It raced or rammed last round, whatever it has done since."""
    last_move_ft: int = 0
    coast_ft: int = 0
    """Its latest move as a runaway."""
    last_check: int | None = None
    ran_over: tuple[str, ...] = ()
    rounds_away: int = 0
    escaping: str = ""
    """Whoever broke it away. It is gone when their count comes round."""
    destination: Square | None = None

    # In a chase
    quarry: bool = False
    zone: int = 0
    route: str = ""
    next_route: str = ""
    engagement: int = 0
    """Vehicles that share this number, a zone and a route are engaged."""
    maneuvers: int = 0
    """The actions that piloting has cost this round: 1, or 2 for a double maneuver."""
    steered_by: str = ""
    """Who spent those actions; whoever has the controls if blank."""
    pace: Pace = "none"
    evading: bool = False
    trick: int = 0
    """The penalty that it puts on those behind."""
    off_course: Literal["no", "until its turn", "until progress"] = "no"
    carrying: tuple[str, ...] = ()
    """Engaged foes that it counts as ahead of."""


class Readied(Struct, frozen=True, omit_defaults=True):
    within_ft: int
    target: str = ""
    weapon: str = ""
    command: str = ""
    """Anything but an attack: its owner says when it is triggered."""
    defensive: bool = False


class PersonState(state.PersonState, kw_only=True, omit_defaults=True, gc=False):
    hp: int
    stamina: int = 0
    resolve: int = 0
    dead: bool = False
    stable: bool = False
    gone: bool = False
    at: Square = (0, 0)
    prone: bool = False
    cover: CoverKind = "none"
    concealment: Concealment = "none"
    reaction: bool = False
    delaying: bool = False
    readied: Readied | None = None
    sits_out: bool = False
    """Their readied action took the place of their coming turn."""


class Laid(Struct, frozen=True):
    """A hazard that a trick has left on the course."""

    zone: int
    route: str
    hazard: Hazard


class State(state.State[VehicleState, PersonState], kw_only=True, omit_defaults=True):
    phase: Literal["grid", "pilot", "combat"] = "grid"
    budget: Budget = field(default_factory=Budget)
    """What is left of the turn in hand."""
    acted: bool = False
    doubling: int = 0
    """Pilot actions left in a double maneuver."""
    damage: dict[str, int] = field(default_factory=dict)
    """HP that each obstacle has lost."""
    laid: tuple[Laid, ...] = ()
    met: tuple[Laid, ...] = ()
    """Hazards that have attacked."""
    contact: bool = False
    """A pursuer was level with a quarry, or ahead, after the latest chase progress."""
    result: Ending | None = None


Game = ruleset.Game[Scene, State]
