"""Starfinder, as the engine sees it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from motorpool.engine.board import Board, Fact, Status
from motorpool.engine.referee import Referee
from motorpool.engine.ruleset import Brush, Edits, Ending, Ruleset
from motorpool.engine.sheets import Imported
from motorpool.errors import InputError
from motorpool.rulesets.starfinder import (
    attacks,
    controls,
    damage,
    driving,
    exporting,
    ground,
    layout,
    maneuvers,
    modes,
    outcome,
    pieces,
    racing,
    ramming,
    rounds,
    seating,
    sheets,
    showing,
    systems,
    timing,
    walking,
)
from motorpool.rulesets.starfinder.scene import Scene
from motorpool.rulesets.starfinder.state import Game, State
from motorpool.rulesets.starfinder.tactics import TACTICS
from motorpool.rulesets.starfinder.targeting import quarry_of


class Starfinder(Ruleset[Scene, State]):
    id, title, package = "starfinder", "Starfinder", "motorpool.rulesets.starfinder"
    scene_type, state_type = Scene, State
    vehicle_type, person_type = sheets.Vehicle, sheets.Person
    tactics, default_tactic = TACTICS, "shoot"
    actions = (
        *(driving.Drive, racing.Race, ramming.Ram, driving.RunOver, racing.StopShort, driving.Stop),
        *(maneuvers.SpeedUp, maneuvers.KeepPace, maneuvers.Evade, maneuvers.Trick),
        *(maneuvers.Engage, maneuvers.BreakFree, maneuvers.SlowDown, maneuvers.Double),
        *(maneuvers.Collide, attacks.Attack, attacks.FullAttack),
        *(walking.Move, walking.Run, walking.Stand, walking.Board, walking.Disembark),
        *(controls.Start, controls.TakeControl, controls.Relinquish, controls.Autocontrol),
        *(controls.Autopilot, controls.Destination, driving.Return, modes.Escape),
        *(timing.Ready, timing.Trigger, timing.Delay, timing.Resume),
        *(systems.Hide, systems.Scan, systems.Storage, systems.Stow, systems.Repair, systems.Refit),
        *(timing.End, modes.BeginChase, modes.BeginGrid, modes.Rejoin, modes.Obstacle),
    )

    def set_up(self, scene: Scene) -> State:
        game = Game(self, scene, State(phase="pilot" if scene.mode == "chase" else "grid"))
        seating.seat(game, list(scene.piece))
        seating.check_playable(game)
        return game.state

    def start(self, game: Game, ref: Referee) -> None:
        rounds.roll_initiative(game, ref, list(game.scene.piece))
        outcome.review(game, ref)
        rounds.next_turn(game, ref)

    def ending(self, game: Game) -> Ending | None:
        state = game.state
        return state.result or (None if state.turns.now else outcome.STALEMATE)

    def join(self, game: Game, names: Sequence[str], ref: Referee) -> None:
        seating.seat(game, names)
        rounds.roll_initiative(game, ref, names)

    def leave(self, game: Game, name: str, ref: Referee) -> None:
        state = game.state
        if person := state.people.get(name):
            damage.let_go(game, ref, name, "SF-36")
            person.gone, person.readied = True, None
        else:
            for one in pieces.occupants(game, name):
                walking.step_off(game, ref, one, None)
            damage.disengage(game, name)
            state.vehicles[name].gone = "left behind"
        if state.turns.now == name:
            rounds.next_turn(game, ref)

    def forget(self, game: Game, name: str) -> None:
        seating.forget(game, name)
        super().forget(game, name)

    def give_turn(self, game: Game, name: str, ref: Referee) -> None:
        name = self.operator(game, name)
        if not rounds.goes_on(game, name):
            raise InputError(f"{name} is in no state to take a turn.")
        rounds.begin_turn(game, name)

    def place(self, game: Game, name: str, x: float, y: float) -> None:
        state, cell = game.state, (round(x), round(y))
        if state.phase != "grid":
            if name not in state.vehicles:
                raise InputError("Only vehicles have a place in a chase.")
            damage.disengage(game, name)
            vehicle = state.vehicles[name]
            vehicle.zone, vehicle.route = cell[0], layout.route_at(game.scene, y)
        elif person := state.people.get(name):
            person.aboard, person.at, person.gone = "", cell, False
        else:
            state.vehicles[name].at = cell

    def alight(self, game: Game, name: str) -> None:
        if game.state.phase == "grid":
            game.state.people[name].at = ground.free_beside(game, name, pieces.box(game, name))

    def settle(self, game: Game, ref: Referee) -> None:
        seating.settle(game, ref)

    def board(self, game: Game) -> Board:
        return showing.board(game)

    def status(self, game: Game, name: str) -> Status:
        return showing.status(game, name)

    def card(self, game: Game, name: str) -> Iterable[Fact]:
        return list(showing.card(game, name))

    def sheet_facts(self, sheet: Any) -> Iterable[Fact]:
        is_vehicle = isinstance(sheet, sheets.Vehicle)
        return list(showing.vehicle_facts(sheet) if is_vehicle else showing.person_facts(sheet))

    def sheet_json(self, sheet: Any) -> dict[str, Any]:
        return exporting.sheet_json(sheet)

    def import_sheet(self, text: str) -> Imported | None:
        from motorpool.rulesets.starfinder.importers import import_sheet

        return import_sheet(text)

    def phase(self, game: Game) -> str:
        return {"grid": "", "pilot": "pilot actions", "combat": "combat"}[game.state.phase]

    def unseen(self, game: Game, side: str) -> Iterable[str]:
        hiding = [name for name in game.state.vehicles if pieces.hiding_from(game, name, side)]
        if not game.scene.settings.blind_off_map or game.state.phase != "grid":
            return hiding
        ours = [one.name for one in game.scene.people if one.side == side]
        ours = [name for name in ours if pieces.able(game, name)]
        if not ours or not all(pieces.off_map(game, name) for name in ours):
            return hiding
        theirs = [name for name, one in game.scene.piece.items() if one.side != side]
        return hiding + [name for name in theirs if not pieces.off_map(game, name)]  # SF-59

    def operator(self, game: Game, name: str) -> str:
        vehicle = game.state.vehicles.get(name)
        return vehicle.pilot or name if vehicle and not vehicle.autopilot_on else name

    def carry_over(self, game: Game, name: str) -> dict[str, Any]:
        if person := game.state.people.get(name):
            return {
                "current_hp": person.hp,
                "current_stamina": person.stamina,
                "resolve": person.resolve,
            }
        return {"current_hp": game.state.vehicles[name].hp}

    start_keys = layout.START_KEYS

    def start_at(self, game: Game, name: str, x: float, y: float) -> Edits:
        return layout.start_at(game.scene, x, y)

    def brushes(self, scene: Scene) -> dict[str, Brush]:
        return layout.brushes(scene)

    def canonical(self, game: Game) -> None:
        super().canonical(game)
        state, scene = game.state, game.scene
        if not scene.guards:
            for person in state.people.values():
                person.reaction = False
        if state.phase == "grid":
            return
        running = [one for one in state.vehicles.values() if one.hp and one.gone == "no"]
        rear = min((one.zone for one in running), default=0)
        # Zones count only against each other, once no feature of the course can be met again.
        open_road = max((zone.zone + 1 for zone in scene.zones), default=0)
        forward_only = set(scene.tactic.values()) == {"floor-it"}
        shift = max(0, rear - open_road) * forward_only if scene.zones else rear
        for vehicle in state.vehicles.values():
            vehicle.zone = vehicle.zone - shift if vehicle.hp and vehicle.gone == "no" else 0

    def edge(self, game: Game, side: str) -> float:
        state = game.state
        ours = [
            n for n in state.vehicles if pieces.side_of(game, n) == side and pieces.able(game, n)
        ]
        if not ours:
            return 0.0
        return sum(_edge(game, name) for name in ours) / len(ours)

    def faults(self, game: Game) -> Iterator[str]:
        return seating.faults(game)


def _edge(game: Game, name: str) -> float:
    """In a chase, its lead with this round's progress counted. On the grid, a foe lined up."""
    vehicles = game.state.vehicles
    if game.state.phase == "grid":
        foe = quarry_of(game, name)
        lined_up = foe and pieces.helm(game, name) and ramming.aim(game, name, foe)
        return 0.02 * bool(lined_up) - 0.2 * (not pieces.helm(game, name))

    def bound_for(one: str) -> int:
        return vehicles[one].zone + {"gained": 1, "lagged": -1}.get(vehicles[one].pace, 0)

    rivals = pieces.rivals(game, name)
    lead = bound_for(name) - max(map(bound_for, rivals)) if rivals else 0
    return max(-1.0, min(lead / 3, 1.0 if vehicles[name].quarry else 1 / 3))
