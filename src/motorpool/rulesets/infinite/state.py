"""What changes in play, and the questions that every rule asks of it."""

from typing import Annotated, Literal

from msgspec import Struct, field

from motorpool.engine import ruleset, state
from motorpool.engine.budget import Budget
from motorpool.engine.fields import PersonName, PieceName, VehicleName, about
from motorpool.rulesets.infinite.profiles import NOBODY, Machine, Profile
from motorpool.rulesets.infinite.scene import Scene
from motorpool.rulesets.infinite.words import Deed, EffectKind, Heading, Point

Count = Annotated[int, about("A whole number", ge=0)]
Condition = Literal["running", "disabled", "burning", "exploded", "fled"]
Spot = Literal["tank", "driver"]
Study = Literal[Spot, "computer"]

GONE = ("exploded", "fled")
"""The conditions that leave nothing on the field."""
_EXILES: tuple[EffectKind, ...] = ("banishment", "imprisonment")


class Guard(Struct):
    """What a piece has done to its own Defense. Absent from `State.guards` when nothing."""

    evading: bool = False
    parrying: bool = False
    total: bool = False
    exposed: int = 0
    """Base Defense given up for an all-out attack or a charge."""
    spent: int = 0
    """Defense successes used since its last turn."""
    steeled: bool = False
    """Willpower is spent on the next Defense."""


class VehicleState(state.VehicleState, kw_only=True):
    at: Point = (0.0, 0.0)
    altitude: Count = 0
    heading: Heading = 90.0
    speed: Count = 0
    structure: Count = 0
    condition: Condition = "running"
    fuse: Count = 0
    """Ends of a round until it explodes, this round's included."""
    out: bool = False
    crew: list[PersonName] = field(default_factory=list)
    """All who are in it or on it."""
    station: PersonName = ""
    """Who has used the controls since their turn began."""
    follows: PersonName = ""
    """Its last driver, as whose turn ends it coasts."""
    driven: bool = False
    """A machine has been driven or has coasted this round; an animal has had its actions."""
    moved: bool = False
    """It has travelled or dropped this round, and so does not coast."""
    turned: Count = 0
    """Metres that it must still run straight."""
    rolled_over: bool = False
    fallen: Count = 0
    """Metres dropped in the fall that it is in."""
    hole: Count = 0
    tally: Count = 0
    fuel: Count = 0
    ammo: dict[str, Count] = field(default_factory=dict)
    held_by: PieceName = ""
    conditions: dict[EffectKind, Count] = field(default_factory=dict)
    # An animal's:
    bashing: Count = 0
    lethal: Count = 0
    aggravated: Count = 0
    prone: bool = False
    actions: Budget | None = None
    """None until it is under control this turn."""


class PersonState(state.PersonState, kw_only=True):
    at: Point = (0.0, 0.0)
    altitude: Count = 0
    bashing: Count = 0
    lethal: Count = 0
    aggravated: Count = 0
    out: bool = False
    prone: bool = False
    clinging: bool = False
    held_by: PieceName = ""
    carrying: VehicleName = ""
    actions: Budget = field(default_factory=Budget)
    owes: Literal["nothing", "swift", "turn"] = "nothing"
    """What comes out of their next turn."""
    free_move: bool = False
    willpower: Count = 0
    ammo: dict[str, Count] = field(default_factory=dict)
    conditions: dict[EffectKind, Count] = field(default_factory=dict)
    while_not: dict[Deed, str] = field(default_factory=dict)
    entering: dict[VehicleName, Count] = field(default_factory=dict)
    analysis: dict[VehicleName, dict[Study, Count]] = field(default_factory=dict)
    """Successes towards each weak spot, and turns spent on a hack."""


class State(state.State[VehicleState, PersonState], kw_only=True):
    guards: dict[str, Guard] = field(default_factory=dict)
    attacked: dict[str, int] = field(default_factory=dict)
    """Attacks on each piece this round."""
    feints: dict[str, str] = field(default_factory=dict)
    """Each piece whose feint has worked, and its victim."""
    willing: list[str] = field(default_factory=list)
    """People whose next roll has Willpower behind it."""
    aided: dict[str, int] = field(default_factory=dict)
    pinned: list[str] = field(default_factory=list)
    """Pieces that are held by having a vehicle on top of them."""
    contested: bool = False
    caught: bool = False


Game = ruleset.Game[Scene, State]
Body = VehicleState | PersonState


def body(game: Game, name: str) -> Body:
    return game.state.people.get(name) or game.state.vehicles[name]


def gone(game: Game, name: str) -> bool:
    """Whether nothing of it is left on the field."""
    vehicle = game.state.vehicles.get(name)
    return vehicle is not None and vehicle.condition in GONE


def exiled(game: Game, piece: Body) -> str:
    """The effect that keeps a piece out of play until the GM clears it, if any (INF-R21)."""
    if piece.conditions and game.scene.settings.banishment_holds:
        return next((kind for kind in _EXILES if kind in piece.conditions), "")
    return ""


def guard(game: Game, name: str) -> Guard:
    """A piece's guard, to be changed."""
    return game.state.guards.setdefault(name, Guard())


def driver(game: Game, name: str) -> str:
    """Whoever is conscious at a vehicle's controls or in its saddle."""
    pilot = game.state.vehicles[name].pilot
    return pilot if pilot and not game.state.people[pilot].out else ""


def driven_by(game: Game, name: str) -> str:
    """The vehicle that a person drives or rides, if any."""
    person = game.state.people.get(name)
    if person and person.aboard and game.state.vehicles[person.aboard].pilot == name:
        return person.aboard
    return ""


def ridden_by(game: Game, name: str) -> str:
    """The animal that a person sits on, if any."""
    person = game.state.people.get(name)
    if not person or person.clinging or person.aboard in game.scene.machines:
        return ""
    return person.aboard


def inside(game: Game, name: str) -> str:
    """The enclosed vehicle that a person is in, if any (INF-16)."""
    person = game.state.people.get(name)
    if person and person.aboard and not person.clinging:
        return person.aboard if game.scene.vehicle[person.aboard].closed else ""
    return ""


def machine(game: Game, name: str) -> Machine:
    scene, key = game.scene, (name, driver(game, name))
    found = scene.driven.get(key)
    if found is None:
        mind = scene.person.get(key[1], NOBODY)
        found = scene.driven[key] = Machine(scene.vehicle[name], mind, scene.settings)
    return found


def profile(game: Game, name: str) -> Profile:
    scene = game.scene
    if name in scene.machines:
        return machine(game, name)
    if found := scene.profiles.get(name):
        return found
    found = scene.profiles[name] = Profile(scene.piece[name], scene.creatures[name])
    return found
