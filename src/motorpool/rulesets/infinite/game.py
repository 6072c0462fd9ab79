"""The ruleset as the engine sees it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from motorpool.engine.board import Board, Fact, Status
from motorpool.engine.referee import Referee
from motorpool.engine.ruleset import Brush, Edits, Ending, Ruleset
from motorpool.errors import InputError
from motorpool.rulesets.infinite import (
    abilities,
    attacks,
    driving,
    effects,
    endings,
    layout,
    manoeuvres,
    mounts,
    movement,
    overturning,
    placing,
    plane,
    rounds,
    seats,
    showing,
    stances,
    tactics,
    upkeep,
    weak_spots,
)
from motorpool.rulesets.infinite.scene import Scene
from motorpool.rulesets.infinite.sheets import Person, Vehicle
from motorpool.rulesets.infinite.state import Game, State, body, driven_by

_TACTICS = {
    "fighter": tactics.Fighter(),
    "rammer": tactics.Rammer(),
    "wrestler": tactics.Wrestler(),
    "floor-it": tactics.FloorIt(),
    "stand-and-shoot": tactics.StandAndShoot(),
}


class Infinite(Ruleset[Scene, State]):
    id, title, package = "infinite", "Infinite Horror", "motorpool.rulesets.infinite"
    scene_type, state_type, vehicle_type, person_type = Scene, State, Vehicle, Person
    actions = (
        *(driving.Drive, driving.Accelerate, driving.Brake, driving.Ram, driving.Turn),
        *(driving.EmergencyBrake, driving.Evade),
        *(attacks.Attack, movement.Charge, movement.Move, movement.Approach, movement.Rise),
        *(stances.Parry, stances.TotalDefense, manoeuvres.Grapple, manoeuvres.Trip),
        *(manoeuvres.BullRush, manoeuvres.Overrun, manoeuvres.Feint, manoeuvres.Aid),
        *(manoeuvres.Throw, manoeuvres.Drag, manoeuvres.Release, manoeuvres.Escape),
        *(seats.Enter, seats.Bail, seats.TakeControls, seats.LeaveControls, seats.Carry),
        *(overturning.Right, overturning.Flip, weak_spots.Locate, attacks.Breach, weak_spots.Hack),
        *(mounts.Mount, mounts.Dismount, mounts.Control, mounts.PickUp),
        *(abilities.Cast, abilities.Use, abilities.Willpower, abilities.Roll, rounds.End),
        *(effects.Effect, effects.Damage, effects.Fall, effects.Clear, abilities.Pool),
        *(upkeep.Days, upkeep.Refuel, upkeep.Reload, upkeep.Repair, upkeep.Restart),
    )
    tactics = _TACTICS
    default_tactic = "fighter"

    def set_up(self, scene: Scene) -> State:
        game = Game(self, scene, State())
        placing.check_scene(game)
        placing.add(game, list(scene.piece))
        return game.state

    def start(self, game: Game, ref: Referee) -> None:
        rounds.roll_initiative(game, ref, game.scene.piece)
        rounds.pass_turn(game, ref)

    def ending(self, game: Game) -> Ending | None:
        return endings.ending(game)

    def join(self, game: Game, names: Sequence[str], ref: Referee) -> None:
        placing.add(game, names)
        rounds.roll_initiative(game, ref, names)

    def leave(self, game: Game, name: str, ref: Referee) -> None:
        if vehicle := game.state.vehicles.get(name):
            for one in vehicle.crew[:]:
                plane.step_off(game, one, name)
        elif aboard := game.state.people[name].aboard:
            plane.step_off(game, name, aboard)
        if game.state.turns.now == name and name in game.state.turns.order:
            rounds.pass_turn(game, ref)
        rounds.hand_on(game, name)

    def forget(self, game: Game, name: str) -> None:
        placing.forget(game, name)
        super().forget(game, name)

    def give_turn(self, game: Game, name: str, ref: Referee) -> None:
        name = self.operator(game, name)
        if not rounds.takes_turns(game, name):
            raise InputError(f"{name} has no driver or rider, so it takes no turns.")
        if ride := driven_by(game, name):
            vehicle = game.state.vehicles[ride]
            vehicle.driven, vehicle.moved, vehicle.station = False, False, ""
        for other, animal in game.state.vehicles.items():
            if animal.follows == name and other not in game.scene.machines:
                animal.driven = False
        rounds.begin_turn(game, ref, name)

    def place(self, game: Game, name: str, x: float, y: float) -> None:
        if (person := game.state.people.get(name)) and person.aboard:
            plane.step_off(game, name, person.aboard)
        plane.displace(game, name, (x, y))

    def settle(self, game: Game, ref: Referee) -> None:
        placing.settle(game, ref)

    def board(self, game: Game) -> Board:
        return showing.board(game)

    def status(self, game: Game, name: str) -> Status:
        return showing.status(game, name)

    def card(self, game: Game, name: str) -> Iterable[Fact]:
        return list(showing.card(game, name))

    def sheet_facts(self, sheet: Person | Vehicle) -> Iterable[Fact]:
        return list(showing.sheet_facts(sheet))

    def phase(self, game: Game) -> str:
        return "chase" if all(game.scene.roles.values()) else "combat"

    def carry_over(self, game: Game, name: str) -> dict[str, Any]:
        if person := game.state.people.get(name):
            kept = ("bashing", "lethal", "aggravated", "willpower")
            return {key: getattr(person, key) for key in kept} | {"ammo": dict(person.ammo)}
        sheet, vehicle = game.scene.vehicle[name], game.state.vehicles[name]
        if not sheet.machine:
            wounds = vehicle.bashing + vehicle.lethal + 2 * vehicle.aggravated
            return {"damage": wounds if vehicle.out else wounds - vehicle.aggravated}
        return {
            "damage": sheet.most_structure(vehicle.hole) - vehicle.structure,
            "hole": vehicle.hole,
            "fuel": vehicle.fuel,
            "ammo": dict(vehicle.ammo),
            "disabled": vehicle.out,
            "exploded": vehicle.condition in ("burning", "exploded"),
        }

    start_keys = layout.START_KEYS

    def start_at(self, game: Game, name: str, x: float, y: float) -> Edits:
        return {("at",): [x, y]}

    def brushes(self, scene: Scene) -> dict[str, Brush]:
        return layout.brushes(scene)

    def canonical(self, game: Game) -> None:
        super().canonical(game)
        for name in game.scene.person:
            if (person := body(game, name)).out:
                person.bashing = person.lethal = 0
                person.aggravated = game.scene.person[name].boxes

    def edge(self, game: Game, side: str) -> float:
        return endings.edge(game, side)

    def faults(self, game: Game) -> Iterator[str]:
        return placing.faults(game)
