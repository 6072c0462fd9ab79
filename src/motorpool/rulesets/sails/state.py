"""What changes in play, and the questions that every rule asks of it."""

from typing import Annotated, Literal

from msgspec import Struct, field

from motorpool.engine import ruleset, state
from motorpool.engine.fields import about
from motorpool.engine.ruleset import Ending
from motorpool.rulesets.sails.parts import BEYOND, StationName, Tribulation
from motorpool.rulesets.sails.settings import Trait
from motorpool.rulesets.sails.sheets import Overexerts, Scene, Worn

Count = Annotated[int, about("A count", ge=0)]
UNHINDERED, BURDENED, OVERLOADED, IMMOBILIZED = range(4)


class VehicleState(state.VehicleState, kw_only=True, gc=False):
    lp: int
    cargo: Annotated[Count, about("The weight of its cargo")] = 0
    worn: Worn = field(default_factory=dict)
    overexerts: Overexerts = 0
    tribulations: list[Tribulation] = field(default_factory=list)
    defences: Annotated[Count, about("Defences rolled this Round, if they are limited")] = 0
    mended: Annotated[bool, about("It has had its Repair roll")] = False
    fired: Annotated[list[str], about("Weapons fired this Round")] = field(default_factory=list)
    captor: Annotated[str, about("The side that has captured it")] = ""
    occupants: Annotated[list[str], about("Follows from who is aboard")] = field(
        default_factory=list
    )
    burden: Annotated[int, about("Follows from its load")] = UNHINDERED
    hand: Annotated[str, about("Who is firing, during a shot")] = ""


class PersonState(state.PersonState, kw_only=True, gc=False):
    lp: int
    actions: Annotated[Count, about("Actions left this Round")] = 0
    worn: Worn = field(default_factory=dict)
    overexerts: Overexerts = 0
    tribulations: list[Tribulation] = field(default_factory=list)
    defences: Annotated[Count, about("Defences rolled this Round, if they are limited")] = 0
    mended: Annotated[bool, about("They have had their Healing roll")] = False
    station: StationName = ""
    distracted: Annotated[bool, about("They have left their station's work this Round")] = False


class Share(Struct):
    """A player's part in a turn that is shared (SS-C07)."""

    initiative: int
    die: Literal["ready", "called", "spent"] = "ready"
    turn: Literal["waiting", "begun", "over"] = "waiting"


class State(state.State[VehicleState, PersonState], kw_only=True):
    ranges: dict[str, dict[str, Annotated[int, about("A band", ge=0, le=BEYOND)]]] = field(
        default_factory=dict
    )
    """Both ways round, for the pairs that are not at the scene's own range."""
    shared: dict[str, Share] = field(default_factory=dict)
    chase_due: bool = False
    contested: bool = False
    """There has been more than one side, so the last one left wins."""
    ending: Ending | None = None
    """Kept up to date by `endings.review`, since it is asked for after every action."""


Body = VehicleState | PersonState
Game = ruleset.Game[Scene, State]


def body(game: Game, name: str) -> Body:
    return game.state.vehicles.get(name) or game.state.people[name]


def score(game: Game, name: str, trait: Trait) -> int:
    """SS-R01: a Trait as it stands, after armor and Overexerting."""
    full, worn = game.scene.piece[name].scores[trait], body(game, name).worn
    return max(0, full - worn.get(trait, 0)) if worn else full


def suffering(one: Body, name: str) -> Tribulation | None:
    return next((each for each in one.tribulations if each.name == name), None)


def helpless(one: Body) -> str:
    """Why a character cannot act, or a vehicle cannot be worked. Blank if it can."""
    if not one.lp:
        return "disabled" if isinstance(one, VehicleState) else "out"
    for each in one.tribulations:
        if each.name in ("frozen", "unconscious"):
            return each.name.title()
    return ""


def stuck(game: Game, one: Body) -> str:
    """SS-R13, SS-34: why it cannot move. Blank if it can."""
    if not one.lp or one.tribulations:
        if reason := helpless(one):
            return reason
        if suffering(one, "grappled"):
            return "Grappled"
    if isinstance(one, VehicleState):
        if one.burden == IMMOBILIZED:
            return "Immobilized"
        pilot = game.state.people.get(one.pilot)
        if not pilot or ((not pilot.lp or pilot.tribulations) and helpless(pilot)):
            return "without a pilot"
    return ""


def side_of(game: Game, name: str) -> str:
    """A piece's side, or that of a vehicle's captor."""
    vehicle = game.state.vehicles.get(name)
    return (vehicle and vehicle.captor) or game.scene.piece[name].side
