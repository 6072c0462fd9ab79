"""Derby: a whole game for Motorpool in one file. Cars race to a line, or wreck each other."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Struct

from motorpool.dice import total
from motorpool.engine import ruleset, sheets, state
from motorpool.engine.actions import Action, Refusal, impossible, legal_actions
from motorpool.engine.board import Board, Fact, Status, Stop, Token
from motorpool.engine.fields import VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.engine.ruleset import Ending, Ruleset, Tactic
from motorpool.errors import InputError

D6, DAMAGE = total(1, 6), total(2, 6)


class Car(sheets.Piece, frozen=True, kw_only=True):
    hull: Annotated[int, about("Damage that it can take", ge=1, le=99)] = 10
    engine: Annotated[int, about("Added to every roll", ge=0, le=9)] = 1
    armor: Annotated[int, about("The roll that a ram needs", ge=0, le=20)] = 5


class Settings(Struct, frozen=True):
    recoil: Annotated[int, about("Hull that a ram costs the rammer", rule="DB-06", ge=0)] = 1


class Scene(sheets.Scene[Car, sheets.Person], frozen=True, kw_only=True):
    line: Annotated[int, about("Lengths to the finish", ge=1, le=50)] = 5
    settings: Settings = Settings()


class CarState(state.VehicleState, kw_only=True):
    hull: int
    length: int = 0


class State(state.State[CarState, state.PersonState]):
    pass


Game = ruleset.Game[Scene, State]


def engine(game: Game, car: str) -> list[tuple[int, str, str]]:
    return [(game.scene.vehicle[car].engine, "Engine", "")]


def hurt(game: Game, ref: Referee, name: str, damage: int, rule: str) -> None:
    car = game.state.vehicles[name]
    car.hull = max(0, car.hull - damage)
    ref.tell(rule, "{0} takes {1} damage[[0: and has {2} Hull left]].", name, damage, car.hull)


def next_turn(game: Game) -> None:
    turns = game.state.turns
    for _ in turns.order:
        turns.round += turns.advance()
        if game.state.vehicles[turns.now].hull:
            return


class Drive(Action, frozen=True):
    """Try to gain a length."""

    verb, rule, cost, by = "drive", "DB-02", "turn", "vehicle"

    def resolve(self, game: Game, ref: Referee) -> bool:
        gains = ref.check(D6, self.actor, "drive check", "DB-02", engine(game, self.actor), 5)
        game.state.vehicles[self.actor].length += gains
        next_turn(game)
        return gains


class Ram(Action, frozen=True):
    """Hit a car within one length."""

    verb, rule, cost, by = "ram", "DB-03", "turn", "vehicle"
    target: VehicleName

    def objections(self, game: Game) -> Iterator[Refusal]:
        cars = game.state.vehicles
        if self.target == self.actor or not cars[self.target].hull:
            yield impossible("A ram needs another car that is still running.", "DB-03")
        if abs(cars[self.target].length - cars[self.actor].length) > 1:
            yield Refusal(f"{self.target} is more than one length away.", "DB-03")

    def resolve(self, game: Game, ref: Referee) -> bool:
        mods, armor = engine(game, self.actor), game.scene.vehicle[self.target].armor
        hits = ref.check(D6, self.actor, "ram check", "DB-03", mods, armor, about=self.target)
        if hits:
            swerves = ref.ask(self.target, "defence", "DB-04", ("brace", "swerve"), "brace")
            damage = ref.roll(DAMAGE, self.actor, "ram damage", "DB-03")
            if swerves == "swerve":
                damage //= 2
                game.state.vehicles[self.target].length -= 1
            hurt(game, ref, self.target, damage, "DB-03")
            hurt(game, ref, self.actor, game.scene.settings.recoil, "DB-06")
        next_turn(game)
        return hits


class Racer(Tactic):
    """Only drives."""

    def choose(self, game: Game, actor: str) -> Action:
        return Drive(actor)


class Wrecker(Tactic):
    """Rams any rival in reach."""

    def choose(self, game: Game, actor: str) -> Action:
        cars = game.scene.vehicle
        rams = (one for one in legal_actions(game, actor) if isinstance(one, Ram))
        return next(
            (one for one in rams if cars[one.target].side != cars[actor].side), Drive(actor)
        )


class Derby(Ruleset[Scene, State]):
    id, title, package = "derby", "Derby", __name__
    scene_type, state_type, vehicle_type, person_type = Scene, State, Car, sheets.Person
    actions = (Drive, Ram)
    tactics = {"racer": Racer(), "wrecker": Wrecker()}  # noqa: RUF012
    default_tactic = "racer"

    def set_up(self, scene: Scene) -> State:
        game = Game(self, scene, State())
        self._seat(game, list(scene.piece))
        return game.state

    def _seat(self, game: Game, names: Sequence[str]) -> None:
        for name in names:
            if car := game.scene.vehicle.get(name):
                game.state.vehicles[name] = CarState(hull=car.hull)
            else:
                person = game.scene.person[name]
                game.state.people[name] = state.PersonState(aboard=person.aboard)
                if person.pilots and person.aboard:
                    game.state.vehicles[person.aboard].pilot = name

    def _initiative(self, game: Game, names: Sequence[str], ref: Referee) -> None:
        for name in filter(game.scene.vehicle.__contains__, names):
            count = ref.roll(D6, name, "initiative", "DB-01", engine(game, name))
            game.state.turns.enter(name, count)
        if not game.state.turns.now:
            next_turn(game)

    def start(self, game: Game, ref: Referee) -> None:
        self._initiative(game, list(game.scene.vehicle), ref)

    def join(self, game: Game, names: Sequence[str], ref: Referee) -> None:
        self._seat(game, names)
        self._initiative(game, names, ref)

    def leave(self, game: Game, name: str, ref: Referee) -> None:
        if game.state.turns.now == name:
            next_turn(game)

    def give_turn(self, game: Game, name: str, ref: Referee) -> None:
        game.state.turns.now = self._car(game, name)

    def place(self, game: Game, name: str, x: float, y: float) -> None:
        game.state.vehicles[self._car(game, name)].length = int(x)

    def _car(self, game: Game, name: str) -> str:
        if name not in game.scene.vehicle:
            raise InputError(f"{name} is not a car.")
        return name

    def settle(self, game: Game, ref: Referee) -> None:
        for name, car in game.state.vehicles.items():
            car.hull = min(max(car.hull, 0), game.scene.vehicle[name].hull)

    def ending(self, game: Game) -> Ending | None:
        cars, sheet = game.state.vehicles, game.scene.vehicle
        over = {sheet[name].side for name in cars if cars[name].length >= game.scene.line}
        left = over or {sheet[name].side for name in cars if cars[name].hull}
        if not over and len(left) > 1:
            return None
        if not left:
            return Ending("all wrecked", "No car is running.", "DB-05")
        reason = "A car is over the line." if over else "Only one side is still running."
        return Ending(f"{min(left)} wins", reason, "DB-05", winner=min(left))

    def edge(self, game: Game, side: str) -> float:
        cars, sheet = game.state.vehicles, game.scene.vehicle
        lead = sum(cars[n].length * (1 if sheet[n].side == side else -1) for n in cars)
        return lead / game.scene.line

    def board(self, game: Game) -> Board:
        tokens = tuple(Token(name, car.length) for name, car in game.state.vehicles.items())
        ends = [0, game.scene.line, *(int(token.x) for token in tokens)]
        stops = tuple(Stop(x, f"Length {x}") for x in range(min(ends), max(ends) + 1))
        return Board("track", tokens, stops=stops)

    def status(self, game: Game, name: str) -> Status:
        if car := game.state.vehicles.get(name):
            wrecked = ("wrecked",) * (not car.hull)
            return Status(car.hull, game.scene.vehicle[name].hull, not car.hull, wrecked)
        return Status(1, 1, out=False)

    def card(self, game: Game, name: str) -> list[Fact]:
        return self.sheet_facts(game.scene.piece[name])

    def sheet_facts(self, sheet: sheets.Piece) -> list[Fact]:
        if not isinstance(sheet, Car):
            return []
        return [Fact("Engine", f"+{sheet.engine}"), Fact("Armor", str(sheet.armor), "DB-03")]


RULESET = Derby()
