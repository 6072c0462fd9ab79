"""Sails, Steeds, & Starships, as the engine sees it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from motorpool.engine.board import Board, Fact, Status
from motorpool.engine.referee import Referee
from motorpool.engine.ruleset import Edits, Ending, Ruleset
from motorpool.errors import InputError
from motorpool.rulesets.sails import (
    attacks,
    crew,
    deeds,
    distance,
    endings,
    gm,
    movement,
    repairs,
    seats,
    showing,
    staging,
    turns,
)
from motorpool.rulesets.sails.parts import BANDS, BEYOND, CLOSE, FAR, NEAR
from motorpool.rulesets.sails.sheets import Person, Scene, Vehicle
from motorpool.rulesets.sails.state import Game, State, VehicleState, body, side_of, stuck
from motorpool.rulesets.sails.tactics import TACTICS
from motorpool.rulesets.sails.tribulations import LASTING


class Sails(Ruleset[Scene, State]):
    id, title, package = "sails", "Sails, Steeds, & Starships", "motorpool.rulesets.sails"
    caveat = (
        "The vehicle chapter leans on core rules that were only partly available, so defences, "
        "ties and actions follow house defaults. Check them against your book."
    )
    scene_type, state_type, vehicle_type, person_type = Scene, State, Vehicle, Person
    actions = (
        movement.Chase,
        attacks.Fire,
        attacks.Attack,
        attacks.Ram,
        attacks.Drag,
        movement.Move,
        seats.Board,
        repairs.Repair,
        repairs.Heal,
        seats.Station,
        seats.Pilot,
        seats.Disembark,
        deeds.Teamwork,
        deeds.Roll,
        deeds.End,
        gm.SetRange,
        gm.Impose,
        gm.Lift,
        gm.NewScene,
        gm.NewSession,
    )
    tactics = TACTICS
    default_tactic = "fighter"
    start_keys = ("role", "station")

    def set_up(self, scene: Scene) -> State:
        game = Game(self, scene, State())
        staging.set_up(game)
        return game.state

    def start(self, game: Game, ref: Referee) -> None:
        game.state.turns.now = ""
        staging.settle_pieces(game, ref)
        for name in game.state.vehicles:
            crew.warn_if_crowded(game, ref, name)
        turns.roll_initiative(game, ref, [p.name for p in game.scene.people if not p.background])
        if not turns.open_round(game):
            turns.first_turn(game, ref)

    def ending(self, game: Game) -> Ending | None:
        return game.state.ending

    def join(self, game: Game, names: Sequence[str], ref: Referee) -> None:
        staging.bring_in(game, names)

    def leave(self, game: Game, name: str, ref: Referee) -> None:
        if game.state.turns.now == name and not game.state.chase_due:
            game.state.people[name].lp = 0  # So that the turn cannot come back to them.
            turns.next_turn(game, ref)

    def forget(self, game: Game, name: str) -> None:
        staging.forget(game, name)
        super().forget(game, name)

    def give_turn(self, game: Game, name: str, ref: Referee) -> None:
        state, actor = game.state, self.operator(game, name)
        if actor not in state.people or not endings.fights(game, actor):
            raise InputError(f"{name} takes no turns.")
        state.turns.now, state.chase_due = actor, False
        state.people[actor].actions = game.scene.settings.actions
        if actor in state.shared:
            state.shared[actor].turn = "begun"
        if vehicle := state.vehicles.get(state.people[actor].aboard):
            vehicle.fired = []
        turns.begin_turn(game, ref, actor)

    def place(self, game: Game, name: str, x: float, y: float) -> None:
        first = showing.anchor(game)
        if distance.party(game, name) == first:
            raise InputError(f"Ranges are shown from {first}: move the others, or use 'gm range'.")
        if not 0 <= x <= BEYOND + 1:
            raise InputError("The stops are 1 (Close), 2 (Near), 3 (Far) and 4 (beyond Far).")
        distance.set_range(game, first, name, max(CLOSE, round(x) - 1))

    def settle(self, game: Game, ref: Referee) -> None:
        staging.settle_pieces(game, ref)
        staging.settle_turns(game, ref)

    def operator(self, game: Game, name: str) -> str:
        """Whoever fires a mounted weapon throws its dice; the pilot throws the rest."""
        vehicle = game.state.vehicles.get(name)
        return vehicle.hand or vehicle.pilot or name if vehicle else name

    def board(self, game: Game) -> Board:
        return showing.board(game)

    def status(self, game: Game, name: str) -> Status:
        return showing.status(game, name)

    def card(self, game: Game, name: str) -> Iterable[Fact]:
        return list(showing.card(game, name))

    def sheet_facts(self, sheet: Vehicle | Person) -> Iterable[Fact]:
        return list(showing.sheet_facts(sheet))

    def phase(self, game: Game) -> str:
        return "Chase roll" if game.state.chase_due else ""

    def carry_over(self, game: Game, name: str) -> dict[str, Any]:
        one, sheet = body(game, name), game.scene.piece[name]
        lasting = [each.name for each in one.tribulations if each.name in LASTING]
        keys = {"lp": one.lp, "max_lp": sheet.full_lp, "tribulations": lasting}
        keys |= {"worn": dict(one.worn), "overexerts": one.overexerts}
        if isinstance(one, VehicleState) and one.cargo != game.scene.vehicle[name].cargo_weight:
            keys["cargo"] = one.cargo
        return keys

    def start_at(self, game: Game, name: str, x: float, y: float) -> Edits:
        pair, ranges = [showing.anchor(game), name], game.scene.ranges
        if name == pair[0]:
            raise InputError(f"Ranges are shown from {name}, so move the others.")
        band = BANDS[min(FAR, max(CLOSE, round(x) - 1))]
        if len(list(distance.parties(game))) == 2 and not ranges:
            return {("range",): band}
        same = [i for i, one in enumerate(ranges) if {*one.between} == {*pair}]
        return {("ranges", same[-1] if same else len(ranges)): {"between": pair, "range": band}}

    def canonical(self, game: Game) -> None:
        state = game.state
        state.turns.round, state.turns.counts = 1, {}
        if state.ranges:
            state.ranges = msgspec.to_builtins(state.ranges, order="sorted")
        if state.shared:
            places: dict[int, int] = {}
            state.shared = {n: state.shared[n] for n in state.turns.order if n in state.shared}
            for share in state.shared.values():
                share.initiative = places.setdefault(share.initiative, len(places))

    def edge(self, game: Game, side: str) -> float:
        """Ground gained in a chase, foes in reach of its weapons, and foes held or hindered."""
        scene, edge = game.scene, 0.0
        for pursuer in scene.pursuers:
            for quarry in scene.quarries:
                ours = (side_of(game, pursuer) == side) - (side_of(game, quarry) == side)
                lead = (NEAR - distance.between(game, pursuer, quarry)) / 2
                edge += ours * lead / len(scene.pursuers) / len(scene.quarries)
        for name, vehicle in game.state.vehicles.items():
            own = side_of(game, name)
            foes = (foe for foe in scene.foes.get(own, ()) if body(game, foe).lp)
            _, band = distance.nearest(game, name, foes)
            reach = [distance.reaches(game, one, band) for one in scene.vehicle[name].weapons]
            worth = 0.3 * (sum(reach) / len(reach) if reach else band == CLOSE)
            worth -= 0.1 * (bool(stuck(game, vehicle)) + len(vehicle.tribulations))
            worth += 1.0 * bool(vehicle.captor)
            edge += (worth if own == side else -worth / 2) / len(game.state.vehicles)
        return max(-1.0, min(1.0, edge))

    def faults(self, game: Game) -> Iterator[str]:
        return staging.faults(game)
