"""What a game provides, and the `Game` that its rules act on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from motorpool.engine.board import Board, Fact, Status
from motorpool.engine.sheets import AnyScene, Imported, Person, Piece
from motorpool.engine.state import State
from motorpool.errors import InputError
from motorpool.text import fold

if TYPE_CHECKING:
    from motorpool.engine.actions import Action
    from motorpool.engine.referee import Referee

SceneT = TypeVar("SceneT", bound=AnyScene)
StateT = TypeVar("StateT", bound=State[Any, Any])
Source = Literal["published", "inferred", "house"]
Edits = dict[tuple[str | int, ...], Any]
"""Values for paths in a scene file. None removes one; the position past a list's end adds one."""
Brush = Callable[[float, float, float, float], Edits]
"""Given the left, top, right and bottom points of a stroke on the board, what it paints."""

_encode = msgspec.msgpack.Encoder().encode


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    source: Source
    id: str = ""


class Ending(Struct, frozen=True):
    name: str
    """`caught`, `escaped`, `<side> wins`, `stalemate`, or another that the scene needs."""
    reason: str
    rule: str = ""
    winner: str = ""
    """The side that got what it wanted, if one did."""


class Game(Generic[SceneT, StateT]):
    """A scene, and its state now. Rules change the state in place."""

    __slots__ = ("rules", "scene", "state")

    def __init__(self, rules: "Ruleset[SceneT, StateT]", scene: SceneT, state: StateT) -> None:
        self.rules = rules
        self.scene = scene
        self.state = state

    def key(self) -> bytes:
        return _encode(self.state)

    def with_key(self, key: bytes) -> "Game[SceneT, StateT]":
        return Game(self.rules, self.scene, self.rules.decoder.decode(key))

    def copy(self) -> "Game[SceneT, StateT]":
        return self.with_key(self.key())

    def tactic(self, name: str) -> "Tactic":
        return self.rules.tactics[self.scene.tactic.get(name) or self.rules.default_tactic]

    def choose(self) -> "Action":
        """What the tactic of whoever must act would do."""
        actor = self.state.turns.now
        return self.tactic(actor).choose(self, actor)

    def decide(self, who: str, why: str, options: Sequence[str], default: str) -> str:
        """What `who`'s tactic would answer. The GM's calls take their default."""
        if who not in self.scene.piece:
            return default
        return self.tactic(who).answer(self, who, why, options, default)


AnyGame = Game[Any, Any]


class Tactic(ABC):
    """Plays a seat. Its docstring's first line tells users how.

    It reads the game and never changes it, gives the same choice for the same state, and
    learns what is legal from `Action.refusal`.
    """

    @abstractmethod
    def choose(self, game: Any, actor: str) -> "Action":
        """A legal action. Every turn must come to an end."""

    def answer(self, game: Any, who: str, why: str, options: Sequence[str], default: str) -> str:
        return default


class Ruleset(ABC, Generic[SceneT, StateT]):
    """One game. An instance is registered under the entry point `motorpool.rulesets`.

    Its package also holds `catalogue.toml` (a table for each rule id), `scenes/ID-NAME.yaml`
    (bundled examples) and `stock/*.yaml` (sheets for the garage).
    """

    id: ClassVar[str]
    title: ClassVar[str]
    package: ClassVar[str]
    caveat: ClassVar[str] = ""
    """What to say beside every chance that rests on a house rule."""
    scene_type: type[SceneT]
    state_type: type[StateT]
    vehicle_type: ClassVar[type[Piece]]
    person_type: ClassVar[type[Person]]
    actions: ClassVar[Sequence[type["Action"]]]
    tactics: ClassVar[Mapping[str, Tactic]]
    default_tactic: ClassVar[str]

    # Play

    @abstractmethod
    def set_up(self, scene: SceneT) -> StateT:
        """The state before any die is rolled. Raises InputError if the scene cannot be played."""

    @abstractmethod
    def start(self, game: Game[SceneT, StateT], ref: "Referee") -> None:
        """Roll initiative and begin the first turn."""

    @abstractmethod
    def ending(self, game: Game[SceneT, StateT]) -> Ending | None:
        """Asked after every action, so keep it cheap. The GM may play on past it."""

    # The GM's overrides

    @abstractmethod
    def join(self, game: Game[SceneT, StateT], names: Sequence[str], ref: "Referee") -> None:
        """Give a state and a turn to pieces just added to the scene. Vehicles come first."""

    @abstractmethod
    def leave(self, game: Game[SceneT, StateT], name: str, ref: "Referee") -> None:
        """Apply what follows from a piece's removal, and pass on its turn. `forget` is next."""

    def forget(self, game: Game[SceneT, StateT], name: str) -> None:
        """Drop every trace of a piece from the state, running no rule. Players' views use this
        for hidden pieces, so boards, cards and objections must work on what is left."""
        state = game.state
        state.vehicles.pop(name, None)
        state.people.pop(name, None)
        state.turns.remove(name)
        if state.turns.now == name:
            state.turns.now = ""
        for vehicle in state.vehicles.values():
            if vehicle.pilot == name:
                vehicle.pilot = ""
        for person in state.people.values():
            if person.aboard == name:
                person.aboard = ""

    @abstractmethod
    def give_turn(self, game: Game[SceneT, StateT], name: str, ref: "Referee") -> None:
        """Begin a fresh turn for `name` at once. Raises InputError if it takes no turns."""

    @abstractmethod
    def place(self, game: Game[SceneT, StateT], name: str, x: float, y: float) -> None:
        """Put a piece at a point of the board. Raises InputError if it cannot be there."""

    def alight(self, game: Game[SceneT, StateT], name: str) -> None:
        """The GM is about to take someone off their vehicle. Give them a place of their own."""

    @abstractmethod
    def settle(self, game: Game[SceneT, StateT], ref: "Referee") -> None:
        """After any GM edit, apply what follows from the new values, such as a wreck at 0 HP.
        It changes nothing if all is in order. Raises InputError if they make no sense."""

    # Showing

    @abstractmethod
    def board(self, game: Game[SceneT, StateT]) -> Board: ...

    @abstractmethod
    def status(self, game: Game[SceneT, StateT], name: str) -> Status: ...

    @abstractmethod
    def card(self, game: Game[SceneT, StateT], name: str) -> Iterable[Fact]:
        """What the table needs to know of a piece now: speed, seat, actions left, timers."""

    @abstractmethod
    def sheet_facts(self, sheet: Any) -> Iterable[Fact]:
        """A sheet with its derived values."""

    def sheet_json(self, sheet: Any) -> dict[str, Any]:
        facts = {fold(fact.label): fact.value for fact in self.sheet_facts(sheet)}
        return {**msgspec.to_builtins(sheet), "derived": facts}

    def phase(self, game: Game[SceneT, StateT]) -> str:
        return ""

    def unseen(self, game: Game[SceneT, StateT], side: str) -> Iterable[str]:
        """Pieces that the rules hide from a side. Those aboard them are hidden too."""
        return ()

    def operator(self, game: Game[SceneT, StateT], name: str) -> str:
        """The person who rolls and decides for a piece."""
        vehicle = game.state.vehicles.get(name)
        return vehicle.pilot or name if vehicle else name

    def may_play(self, game: Game[SceneT, StateT], seat: str, actor: str) -> bool:
        return seat in (actor, self.operator(game, actor))

    def may_give(self, game: Game[SceneT, StateT], seat: str, action: "Action") -> bool:
        """Whether a seat that shares the playing of a piece may give this command of it."""
        return True

    # Files

    def import_sheet(self, text: str) -> Imported | None:
        """A sheet from another tool's file or a stat block. None if the text is neither."""
        return None

    def carry_over(self, game: Game[SceneT, StateT], name: str) -> dict[str, Any]:
        """The sheet keys that would start this piece's next scene as hurt as it is now."""
        return {}

    # Prep

    start_keys: ClassVar[Sequence[str]] = ()
    """The sheet keys that belong to one scene, such as a place or a role. The garage drops them."""

    def start_at(self, game: Game[SceneT, StateT], name: str, x: float, y: float) -> Edits:
        """What would start a piece at a point of the board. A path of one key is the piece's
        own if it is among `start_keys`. Raises InputError if it cannot start there."""
        raise InputError("Pieces of this game cannot be placed by pointing.")

    def brushes(self, scene: SceneT) -> Mapping[str, Brush]:
        """What can be painted on a scene's board, by label."""
        return {}

    # Analysis

    def canonical(self, game: Game[SceneT, StateT]) -> None:
        """Drop from the state what cannot change the future, so that equal futures merge."""
        game.state.turns.round = 1
        game.state.turns.counts = {}

    def edge(self, game: Game[SceneT, StateT], side: str) -> float:
        """How well placed a side is apart from damage, from about -1 to 1: a lead in a chase,
        a foe in its sights. Suggestions weigh this with each piece's Status."""
        return 0.0

    def faults(self, game: Game[SceneT, StateT]) -> Iterator[str]:
        """Each invariant that the state breaks. The conformance suite wants none."""
        return iter(())

    # Derived

    @cached_property
    def decoder(self) -> msgspec.msgpack.Decoder[StateT]:
        return msgspec.msgpack.Decoder(self.state_type)

    @cached_property
    def verbs(self) -> dict[str, type["Action"]]:
        return {fold(word): kind for kind in self.actions for word in (kind.verb, *kind.aliases)}

    @cached_property
    def catalogue(self) -> dict[str, Rule]:
        text = (files(self.package) / "catalogue.toml").read_bytes()
        found, key = {}, ""
        try:
            for key, table in msgspec.toml.decode(text).items():
                found[key] = msgspec.structs.replace(msgspec.convert(table, Rule), id=key)
        except msgspec.DecodeError as error:
            where = f"The catalogue.toml of '{self.id}'" + f", at {key}" * bool(key)
            raise InputError(f"{where}: {error}.") from None
        return found

    def house_among(self, ids: Iterable[str]) -> tuple[str, ...]:
        """Those of the rule ids that are our own defaults."""
        known = self.catalogue
        return tuple(one for one in ids if one in known and known[one].source == "house")

    def bundled(self, folder: Literal["scenes", "stock"]) -> dict[str, Traversable]:
        """The package's YAML files, by name."""
        root = files(self.package) / folder
        found = sorted(root.iterdir(), key=lambda file: file.name) if root.is_dir() else []
        return {file.name[:-5]: file for file in found if file.name.endswith(".yaml")}

    def new_game(self, scene: SceneT) -> Game[SceneT, StateT]:
        """A game that is set up but not started."""
        return Game(self, scene, self.set_up(scene))


AnyRuleset = Ruleset[Any, Any]
