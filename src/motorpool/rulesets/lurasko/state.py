"""What changes in play, and the plainest questions about it."""

from typing import Annotated, Literal

from msgspec import Struct, field

from motorpool.engine import ruleset, state
from motorpool.engine.fields import PersonName, PieceName, VehicleName, about
from motorpool.rulesets.lurasko.sheets import Expects, Hatch, Scene
from motorpool.rulesets.lurasko.standins import Fall

Count = Annotated[int, about("A count", ge=0)]


class Search(Struct):
    """A driver's hunt for a spot (LA-48)."""

    spot: Literal["stealth", "cover", "both"]
    die: Annotated[int, about("Sides of the die", ge=2, le=100)] = 12
    points: Count = 0
    rounds: Count = 0


class VehicleState(state.VehicleState, kw_only=True):
    step: int = 0
    heading: Literal[1, -1] = 1
    sc: Count = 0
    moved: Count = 0
    used_move: bool = False
    under_way: bool = False
    """It moved last round, so its heading binds it at speed (LA-16)."""
    circled: Count = 0
    """Rounds that an aircraft has circled since it moved, up to as many as a turn takes."""
    called_by: list[str] = field(default_factory=list)
    """Sides whose spotters have called fire on it."""
    damage: Count = 0
    structural: Count = 0
    mobility: Count = 0
    engine: Count = 0
    weaponry: Count = 0
    control: Count = 0
    wreck: Literal["", "disabled", "destroyed"] = ""
    overturned: bool = False
    gone: Literal["", "escaped", "withdrawn"] = ""
    major: Literal["", "fire", "aim", "other"] = ""
    """What its major action went on this round."""
    gunners: dict[str, PersonName] = field(default_factory=dict)
    """Who works each turret weapon."""
    company: list[str] = field(default_factory=list)
    """Everyone in or on it: an index of their `aboard`."""
    hatch: Hatch = "locked"
    ramming: str = ""
    stealth: bool = False
    hull_down: bool = False
    search: Search | None = None
    expects: Expects = "both"
    height: Fall = "none"
    """`none` for all but an aircraft in flight."""
    energy: Count = 0
    efficiency: Count = 0
    gain_energy: bool = True
    sheds: Count = 0
    slowed: bool = False
    pilotless: Count = 0
    inbound: Count = 0
    strafed: int | None = None
    since_run: Count = 0
    """Turns that it has begun since it strafed, while it can still be shot (LA-R30)."""
    turn_about: Count = 0
    spotted: list[VehicleName] = field(default_factory=list)
    foes: list[VehicleName] = field(default_factory=list)
    advantage: Count = 0
    over: VehicleName = ""
    evaded: list[VehicleName] = field(default_factory=list)


class PersonState(state.PersonState, kw_only=True):
    step: int = 0
    """With the next four, it counts only while nothing carries them: see `carrier`."""
    heading: Literal[1, -1] = 1
    sc: Count = 0
    moved: Count = 0
    used_move: bool = False
    called_by: list[str] = field(default_factory=list)
    damage: Count = 0
    on_top: bool = False
    rides: PersonName = ""
    flying: bool = False
    hands_full: bool = False
    knocked_down: bool = False
    stunned: bool = False
    paralyzed: bool = False
    defending: bool = False
    stands_back: bool = False
    major: Literal["", "driving", "firing", "seat", "own"] = ""
    """What their major action went on this round."""
    minor_used: bool = False
    bypass: Literal["", "passed", "failed"] = ""
    alighted: bool = False
    """They reached the ground after this round's movement."""
    matched: Count = 0
    aimed: PieceName = ""


class Stun(Struct):
    who: PersonName
    origin: PieceName
    rounds: int


class State(state.State[VehicleState, PersonState], kw_only=True):
    phase: Literal["movement", "action"] = "movement"
    waiting: list[PieceName] = field(default_factory=list)
    """Who has still to go in this phase; the last goes next."""
    stuns: list[Stun] = field(default_factory=list)
    breached: list[str] = field(default_factory=list)
    contested: bool = True
    """Whether the scene has had two sides. If not, nobody can win it."""
    harmless_rounds: Count = 0


Game = ruleset.Game[Scene, State]
Mover = VehicleState | PersonState


def piece(game: Game, name: str) -> Mover:
    return game.state.vehicles.get(name) or game.state.people[name]


def carrier(game: Game, name: str) -> Mover:
    """The state that says where a piece is and how fast: its vehicle's, its mount's or its own."""
    now = game.state
    if vehicle := now.vehicles.get(name):
        return vehicle
    person = now.people[name]
    if person.aboard:
        return now.vehicles[person.aboard]
    return now.people[person.rides] if person.rides else person


def aloft(mover: Mover) -> bool:
    return mover.height != "none" if isinstance(mover, VehicleState) else mover.flying


def held(holder: VehicleState, victim: str) -> int:
    """The degrees of advantage that one aircraft has over another (LA-66)."""
    return holder.advantage if holder.over == victim else 0


def mid_run(plane: VehicleState) -> bool:
    """Whether it has begun a strafing run this turn. Every firer has a share in that."""
    return plane.strafed is not None and not plane.since_run


def inside(person: PersonState) -> bool:
    return bool(person.aboard) and not person.on_top


def degrees(game: Game, name: str) -> int:
    """A character's degrees of injury (LA-C20)."""
    return game.state.people[name].damage // game.scene.person[name].factor


def is_out(game: Game, name: str) -> bool:
    """Wrecked, incapacitated, or gone from the field."""
    if vehicle := game.state.vehicles.get(name):
        return bool(vehicle.wreck or vehicle.gone)
    person = game.state.people[name]
    if person.aboard and game.state.vehicles[person.aboard].gone:
        return True
    return person.damage > 0 and degrees(game, name) >= game.scene.settings.incapacitated_at


def helpless(game: Game, name: str) -> bool:
    """LA-C11."""
    return game.state.people[name].paralyzed or is_out(game, name)


def can_act(game: Game, name: str) -> bool:
    person = game.state.people[name]
    return not (person.stunned or person.paralyzed or is_out(game, name))


def allied(game: Game, one: str, other: str) -> bool:
    sheets = game.scene.piece
    return sheets[one].side == sheets[other].side
