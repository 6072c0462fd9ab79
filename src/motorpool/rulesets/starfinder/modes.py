"""Escaping, moving between the grid and a chase, and the GM's calls in each."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import Square, VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.engine.sheets import GM
from motorpool.rulesets.starfinder import ground, pieces, rounds
from motorpool.rulesets.starfinder.acting import Piloting
from motorpool.rulesets.starfinder.outcome import review
from motorpool.rulesets.starfinder.pieces import able, ride, side_of
from motorpool.rulesets.starfinder.scene import MAX_PATCHES, Extent, Name, Patch
from motorpool.rulesets.starfinder.sheets import Count, Motion
from motorpool.rulesets.starfinder.state import LONG_AGO, Game, VehicleState
from motorpool.rulesets.starfinder.units import SQUARE_FT
from motorpool.rulesets.starfinder.walking import RUN


def _runners(game: Game) -> list[str]:
    """The vehicles that could take part in a chase."""
    vehicles = game.state.vehicles
    return [
        name
        for name, one in vehicles.items()
        if able(game, name) and (one.pilot or one.autopilot_on) and not one.starts_left
    ]


class Escape(Piloting, frozen=True):
    """Get away, once no foe could run to you. They have one last volley, or give chase."""

    verb, rule = "escape", "SF-60"
    aliases = ("flee",)

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        if game.state.vehicles[own].escaping:
            yield impossible(f"{own} is already getting away.", "SF-60")
        side = side_of(game, own)
        for foe in game.scene.people:
            if foe.side != side and not foe.hidden and able(game, foe.name):  # noqa: SIM102
                if pieces.distance(game, own, foe.name) <= RUN * foe.speed_ft:  # SF-R03
                    yield Refusal(f"{own} is still within a foe's run.", "SF-60")

    def do(self, game: Game, ref: Referee) -> None:
        own = ride(game, self.actor)
        side = side_of(game, own)
        followed = any(side_of(game, other) != side for other in _runners(game))
        if followed and ref.ask(GM, "pursuit", "SF-61", ("chase", "let go"), "chase") == "chase":
            begin_chase(game, ref, side)
        else:
            game.state.vehicles[own].escaping = self.actor
            game.state.acted |= game.state.turns.now == self.actor  # A delay would cut the volley.
            ref.tell("SF-60", "{0} is getting away: its foes have one last volley.", own)


def _kept(old: VehicleState) -> VehicleState:
    """What a vehicle keeps when the scene changes between grid and chase."""
    keeps = "pilot hp gone starts_left autopilot_on cargo storage storage_open at heading altitude"
    return VehicleState(**{name: getattr(old, name) for name in (*keeps.split(), "quarry")})


def _new_round(game: Game, ref: Referee, phase: Literal["grid", "pilot"]) -> None:
    state = game.state
    for person in state.people.values():
        person.readied, person.delaying, person.sits_out = None, False, False
    state.phase, state.contact, state.result, state.turns.now = phase, False, None, ""
    state.turns.round += 1
    review(game, ref)
    rounds.next_turn(game, ref)


def begin_chase(game: Game, ref: Referee, fleeing: str) -> None:
    """SF-61. Damage, seats and initiative are kept; whoever is on foot is left behind."""
    state, runners = game.state, _runners(game)
    for name, old in state.vehicles.items():
        vehicle = state.vehicles[name] = _kept(old)
        vehicle.quarry = side_of(game, name) == fleeing and name in runners
        vehicle.zone = game.scene.settings.head_start * vehicle.quarry
        if name not in runners and vehicle.gone == "no":
            vehicle.gone = "left behind"
    for person in state.people.values():
        person.gone = person.gone or not person.aboard
    ref.tell("SF-61", "The fight becomes a chase.")
    _new_round(game, ref, "pilot")


class BeginChase(Action, frozen=True):
    """Turn the fight into a chase, in which this vehicle's side flees."""

    verb, rule, by = "chase", "SF-61", "gm"
    quarry: VehicleName

    def objections(self, game: Game) -> Iterator[Refusal]:
        runners = _runners(game)
        if game.state.phase != "grid":
            yield impossible("This is already a chase.", "SF-01")
        if self.quarry not in runners:
            yield impossible(f"{self.quarry} is in no state to flee.", "SF-61")
        if all(side_of(game, one) == side_of(game, self.quarry) for one in runners):
            yield impossible("No foe has a vehicle to give chase in.", "SF-61")

    def resolve(self, game: Game, ref: Referee) -> None:
        begin_chase(game, ref, side_of(game, self.quarry))

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        one_a_side = {side_of(game, name): name for name in reversed(_runners(game))}
        return [cls(actor, name) for name in one_a_side.values() if game.state.phase == "grid"]


class BeginGrid(Action, frozen=True):
    """Put the chase on the grid, with its zones turned into distances."""

    verb, rule, by = "grid", "SF-01", "gm"
    motion: Motion = "driving"

    def objections(self, game: Game) -> Iterator[Refusal]:
        if game.state.phase == "grid":
            yield impossible("This is already the grid.", "SF-01")

    def resolve(self, game: Game, ref: Referee) -> None:
        state, edges = game.state, game.scene.map
        old = dict(state.vehicles)
        there = sorted((n for n in old if old[n].gone == "no"), key=lambda n: not old[n].quarry)
        x, y = (edges.width // 2, edges.height // 2) if edges else (50, 10)
        for name in old:
            state.vehicles[name] = _kept(old[name])
            if name in there:
                state.vehicles[name].gone = "left behind"  # Until it has been given a place.
        state.phase = "grid"
        for place, name in enumerate(there):
            vehicle, size, was = state.vehicles[name], game.scene.across[name], old[name]
            zones = was.zone - old[there[0]].zone
            vehicle.at = x + zones * pieces.NEXT_ZONE_FT // SQUARE_FT, y
            level = [n for n in there[:place] if old[n].zone == was.zone]
            beside = [n for n in level if was.engagement and old[n].engagement == was.engagement]
            if beside:
                u, v, across, _ = pieces.box(game, beside[-1])
                vehicle.at = u, v + across
            elif level:
                u, v = state.vehicles[level[-1]].at
                vehicle.at = u - size + 1 - pieces.SAME_ZONE_FT // SQUARE_FT, v
            if ground.taken(game, name, vehicle.at):
                vehicle.at = ground.free_beside(game, name, (*vehicle.at, size, size))
            vehicle.gone, vehicle.heading = "no", "east"
            if vehicle.hp and self.motion != "stopped":
                vehicle.motion, vehicle.moved_ago = self.motion, LONG_AGO - 1
                vehicle.raced_before = self.motion == "racing"
            if rounds.goes_alone(game, name) and name not in state.turns.order:
                state.turns.order.append(name)
        ref.tell("SF-01", "The chase comes down to the grid.")
        _new_round(game, ref, "grid")

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)] if game.state.phase != "grid" else []


class Rejoin(Action, frozen=True):
    """Bring back a vehicle that escaped or was left behind, as when it is hunted down."""

    verb, rule, by = "rejoin", "SF-H15", "gm"
    target: VehicleName
    zone: Annotated[int, about("Its zone; with the rearmost if blank", ge=-999, le=999)] | None = (
        None
    )

    def objections(self, game: Game) -> Iterator[Refusal]:
        if game.state.vehicles[self.target].gone == "no":
            yield impossible(f"{self.target} has not left.", "SF-H15")

    def resolve(self, game: Game, ref: Referee) -> None:
        vehicles = game.state.vehicles
        vehicle = vehicles[self.target]
        zones = [one.zone for one in vehicles.values() if one.gone == "no" and one.hp]
        vehicle.zone = min(zones, default=vehicle.zone) if self.zone is None else self.zone
        vehicle.gone, vehicle.route = "no", ""
        ref.tell("SF-H15", "{0} is back.", self.target)
        game.rules.settle(game, ref)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, name) for name, one in game.state.vehicles.items() if one.gone != "no"]


class Obstacle(Action, frozen=True):
    """Set an obstacle on the map, as foes may while a vehicle is away."""

    verb, rule, by = "obstacle", "SF-59", "gm"
    at: Square
    name: Name = "Barricade"
    width: Extent = 1
    height: Extent = 1
    hardness: Count = 0
    hp: Annotated[int, about("Unbreakable if blank", ge=1)] | None = None

    def objections(self, game: Game) -> Iterator[Refusal]:
        if game.state.phase != "grid":
            yield impossible("Obstacles belong to the grid.", "SF-01")
        if len(game.scene.terrain) >= MAX_PATCHES:
            yield impossible(f"A map holds at most {MAX_PATCHES} pieces of terrain.", "SF-59")

    def resolve(self, game: Game, ref: Referee) -> None:
        patch = Patch(**{field: getattr(self, field) for field in self.__struct_fields__[1:]})
        game.scene = replace(game.scene, terrain=(*game.scene.terrain, patch))
        ref.tell("SF-59", "{0} now stands at {1},{2}.", list(game.scene.patch)[-1], *self.at)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, (0, 0))] if game.state.phase == "grid" else []
