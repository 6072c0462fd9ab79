"""Between fights: power, ammunition and repair."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from motorpool.engine.actions import Action, Refusal, impossible
from motorpool.engine.fields import PieceName, VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.infinite.state import Game, body
from motorpool.rulesets.infinite.tables import CELLS, ceil_div
from motorpool.rulesets.infinite.weak_spots import not_a_machine


class Days(Action, frozen=True):
    """Run the machines for some days, and use up their power."""

    verb, rule, by = "days", "INF-27", "gm"
    days: Annotated[int, about("How many", ge=1, le=100_000)]
    only: Annotated[VehicleName, about("The one machine that runs; by default all")] = ""

    def resolve(self, game: Game, ref: Referee) -> None:
        for name, sheet in game.scene.vehicle.items():
            vehicle = game.state.vehicles[name]
            if sheet.machine and not vehicle.out and self.only in ("", name):
                if sheet.rank == "S":
                    ref.tell("INF-27", "{0} runs on.", name)
                    continue
                run = min(self.days, vehicle.fuel)
                vehicle.fuel -= run
                text = "{0} runs for {1} days[[0:, with power left for {2}]]."
                ref.tell("INF-27", text, name, run, vehicle.fuel)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, 1)]


class Service(Action, frozen=True):
    by = "gm"
    target: VehicleName

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from not_a_machine(game, self.target, self.rule)
        if game.state.vehicles[self.target].condition == "exploded":
            yield impossible(f"{self.target} is a total loss.", "INF-78")


class Refuel(Service, frozen=True):
    """Put in power cells, or fuel of the same price."""

    verb, rule = "refuel", "INF-27"
    cells: Annotated[int, about("How many; by default enough to fill it", ge=0)] = 0

    def resolve(self, game: Game, ref: Referee) -> None:
        sheet, vehicle = game.scene.vehicle[self.target], game.state.vehicles[self.target]
        if sheet.rank == "S":
            ref.tell("INF-27", "{0} needs no fuel.", self.target)
            return
        cell, days = CELLS[sheet.rank]
        room = ceil_div(max(0, sheet.tank - vehicle.fuel), days)
        cells = min(self.cells or room, room)
        vehicle.fuel = min(sheet.tank, vehicle.fuel + cells * days)
        text = "{0} is refuelled[[0:: {1} × {2}, and it has power for {3} days]]."
        ref.tell("INF-27 INF-30", text, self.target, cells, cell, vehicle.fuel)


class Reload(Action, frozen=True):
    """Refill a piece's ammunition, which is bought apart."""

    verb, rule, by = "reload", "INF-30", "gm"
    target: PieceName

    def resolve(self, game: Game, ref: Referee) -> None:
        body(game, self.target).ammo = {}
        ref.tell("INF-30", "{0} is fully loaded.", self.target)


class Repair(Service, frozen=True):
    """Restore Structure. What is left over at full Structure closes a hole."""

    verb, rule = "repair", "INF-84"
    points: Annotated[int, about("Structure restored", ge=1)]

    def resolve(self, game: Game, ref: Referee) -> None:
        name = self.target
        sheet, vehicle = game.scene.vehicle[name], game.state.vehicles[name]
        mended = min(self.points, sheet.most_structure(vehicle.hole) - vehicle.structure)
        vehicle.structure += mended
        ref.tell("INF-84", "{0} is repaired[[0: to {1} Structure]].", name, vehicle.structure)
        if closed := min(vehicle.hole, (self.points - mended) // 2):
            vehicle.hole -= closed
            ref.tell("INF-84 INF-R14", "The hole in {0} shrinks to Size {1}.", name, vehicle.hole)
        if vehicle.out:
            ref.tell("INF-78", "{0} stays dead until it is in the Overseer's Space.", name)

    @classmethod
    def offer(cls, game: Game, actor: str) -> Iterable[Self]:
        return (cls(actor, name, 5) for name in game.scene.vehicle if name in game.scene.machines)


class Restart(Service, frozen=True):
    """Take a disabled machine back to the Overseer's Space, where it can run again."""

    verb, rule = "restart", "INF-78"
    aliases = ("salvage",)

    def objections(self, game: Game) -> Iterator[Refusal]:
        yield from Service.objections(self, game)
        vehicle = game.state.vehicles[self.target]
        if vehicle.condition != "disabled":
            yield impossible(f"{self.target} is not disabled.", "INF-78")
        if not vehicle.structure:
            yield impossible(f"{self.target} must be repaired first.", "INF-78")

    def resolve(self, game: Game, ref: Referee) -> None:
        vehicle = game.state.vehicles[self.target]
        vehicle.condition, vehicle.out = "running", False
        ref.tell("INF-78", "{0} runs again.", self.target)
