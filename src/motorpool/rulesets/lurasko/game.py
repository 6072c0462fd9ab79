"""The ruleset, as the engine sees it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from motorpool.engine.actions import Action
from motorpool.engine.board import Board, Fact, Status
from motorpool.engine.referee import Referee
from motorpool.engine.ruleset import Brush, Edits, Ending, Ruleset
from motorpool.errors import InputError
from motorpool.rulesets.lurasko import (
    boarding,
    crew,
    display,
    dogfight,
    endings,
    firing,
    gm,
    groups,
    layout,
    movement,
    personal,
    ramming,
    roster,
    rounds,
    sight,
    speed,
    strafing,
    waiting,
)
from motorpool.rulesets.lurasko.sheets import FAILURES, FAR, Character, Scene, Vehicle
from motorpool.rulesets.lurasko.state import Game, PersonState, State, is_out, piece
from motorpool.rulesets.lurasko.tactics import TACTICS


class LurAsko(Ruleset[Scene, State]):
    id, title, package = "lurasko", "Legends of Lur-Asko", "motorpool.rulesets.lurasko"
    caveat = (
        "The vehicle rules are the published ones, but the dice test, armor bands, failure "
        "effects and maneuvers beneath them are Motorpool's own stand-ins for the core book. "
        "With the book, the chances will differ."
    )
    scene_type, state_type, vehicle_type, person_type = Scene, State, Vehicle, Character
    actions = (
        movement.Move, waiting.Hold, ramming.Charge, waiting.Hide, waiting.MatchSpeed,
        firing.Fire, firing.Aim, ramming.Ram,
        strafing.Shed, strafing.TurnAbout, strafing.Power, strafing.CrashLand, strafing.Withdraw,
        dogfight.Outturn, dogfight.Dive, dogfight.ShakeOff, dogfight.Fly,
        dogfight.Boost, dogfight.Slow, dogfight.Escape,
        personal.Attack, personal.Stand, personal.Defend, personal.Bypass, sight.CallFire,
        boarding.Climb, boarding.Enter, boarding.Exit, boarding.Jump, boarding.BailOut,
        boarding.Hatch, boarding.StandBack, boarding.Teleport, crew.TakeOver,
        waiting.Delay, waiting.End,
        gm.Damage, gm.StunFor, gm.Wait, gm.Right, gm.CatchUp,
    )  # fmt: skip
    tactics = TACTICS
    default_tactic = "fight"

    def set_up(self, scene: Scene) -> State:
        game = Game(self, scene, State(phase=scene.phase, contested=False))
        roster.seat(game, list(scene.piece))
        return game.state

    def start(self, game: Game, ref: Referee) -> None:
        rounds.roll_turn_order(game, game.scene.piece, ref)
        roster.settle(game, ref)
        rounds.open_phase(game)
        rounds.pass_on(game, ref)

    def ending(self, game: Game) -> Ending | None:
        return endings.ending(game)

    def join(self, game: Game, names: Sequence[str], ref: Referee) -> None:
        roster.seat(game, names)
        rounds.roll_turn_order(game, names, ref)
        state, order = game.state, game.state.turns.order
        later = set(
            order[order.index(state.turns.now) + 1 :] if state.turns.now in order else order
        )
        due = {*state.waiting, *later.intersection(names)}
        state.waiting = [name for name in reversed(order) if name in due]
        for name in names:
            plane = state.vehicles.get(name)
            if plane and plane.sc and plane.height != "none":  # LA-26
                plane.inbound = max(1, plane.inbound)

    def leave(self, game: Game, name: str, ref: Referee) -> None:
        """The turn is passed on by `settle`, once the piece is gone."""

    def forget(self, game: Game, name: str) -> None:
        roster.forget(game, name)
        super().forget(game, name)

    def give_turn(self, game: Game, name: str, ref: Referee) -> None:
        if is_out(game, name):
            raise InputError(f"{name} is out of the fight.")
        state, order = game.state, game.state.turns.order
        state.phase, state.turns.now = "action", name
        state.waiting = order[: order.index(name) : -1]
        vehicle = state.vehicles.get(name)
        if vehicle:
            vehicle.major = ""
        for one in [vehicle.pilot, *vehicle.gunners.values()] if vehicle else [name]:
            if person := state.people.get(one):
                person.major, person.minor_used, person.bypass = "", False, ""
        rounds.begin_turn(game, ref, name)

    def place(self, game: Game, name: str, x: float, y: float) -> None:
        if abs(x) > FAR:
            raise InputError(f"Steps run from {-FAR:,} to {FAR:,}.")
        if isinstance(piece(game, name), PersonState):
            groups.alight(game, name)
        piece(game, name).step = round(x)

    def settle(self, game: Game, ref: Referee) -> None:
        roster.settle(game, ref)
        now = game.state.turns.now
        if now not in game.scene.piece or is_out(game, now):
            if any(endings.fights(game, name) for name in game.scene.piece):
                rounds.pass_on(game, ref)
            elif now not in game.scene.piece:
                game.state.turns.now = ""

    def board(self, game: Game) -> Board:
        return display.board(game)

    def status(self, game: Game, name: str) -> Status:
        return display.status(game, name)

    def card(self, game: Game, name: str) -> Iterable[Fact]:
        return display.card(game, name)

    def sheet_facts(self, sheet: Any) -> Iterable[Fact]:
        return list(display.sheet_facts(sheet))

    def phase(self, game: Game) -> str:
        return game.state.phase

    def unseen(self, game: Game, side: str) -> Iterable[str]:
        return sight.unseen(game, side)

    def may_play(self, game: Game, seat: str, actor: str) -> bool:
        vehicle = game.state.vehicles.get(actor)
        gunner = vehicle is not None and seat in vehicle.gunners.values()
        rider = seat in game.state.people and game.state.people[seat].rides == actor
        return gunner or rider or super().may_play(game, seat, actor)

    def may_give(self, game: Game, seat: str, action: Action) -> bool:
        """A gunner works their own weapons (LA-34), and may end the turn, but does not drive."""
        vehicle = game.state.vehicles.get(action.actor)
        if vehicle is None or seat in (action.actor, vehicle.pilot):
            return True
        if isinstance(action, firing.Fire | firing.Aim):
            return action.crew(game) <= {seat, ""}
        return isinstance(action, waiting.End | waiting.Hold) and (
            game.state.phase == "action" or crew.cannot_drive(game, action.actor) is not None
        )

    def carry_over(self, game: Game, name: str) -> dict[str, Any]:
        kept: dict[str, Any] = {"damage": piece(game, name).damage}
        if vehicle := game.state.vehicles.get(name):
            kept["failures"] = {kind: getattr(vehicle, kind) for kind in FAILURES}
        return kept

    start_keys = layout.START_KEYS

    def start_at(self, game: Game, name: str, x: float, y: float) -> Edits:
        return {("step",): round(x), ("zone",): None}

    def brushes(self, scene: Scene) -> dict[str, Brush]:
        return layout.brushes(scene)

    def canonical(self, game: Game) -> None:
        super().canonical(game)
        for name, vehicle in game.state.vehicles.items():
            if name != game.state.turns.now:
                vehicle.efficiency = vehicle.sheds = 0

    def edge(self, game: Game, side: str) -> float:
        lead = 0.0
        for name, sheet in game.scene.piece.items():
            if not is_out(game, name):
                lead += _placing(game, name) * (1 if sheet.side == side else -1)
        return max(-1.0, min(1.0, lead))

    def faults(self, game: Game) -> Iterator[str]:
        return roster.faults(game)


def _placing(game: Game, name: str) -> float:
    if person := game.state.people.get(name):
        hostile = (
            person.aboard and game.scene.vehicle[person.aboard].side != game.scene.person[name].side
        )
        opened = hostile and game.state.vehicles[person.aboard].hatch != "locked"
        return (
            0.1 * (bool(person.aimed) + bool(hostile) + bool(opened)) - 0.03 * person.knocked_down
        )
    vehicle, goal = game.state.vehicles[name], game.scene.vehicle[name].destination
    covered = 0.05 * (vehicle.hull_down + vehicle.stealth)
    to_go = 0 if goal is None else abs(goal - vehicle.step) / speed.CLASSES[4].steps[1]
    return 0.15 * vehicle.advantage + covered - 0.02 * vehicle.turn_about - 0.2 * to_go
