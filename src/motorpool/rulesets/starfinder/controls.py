"""Who or what has the controls: starting, handing over, autocontrol and autopilot."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import PersonName, Square, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.starfinder import pieces
from motorpool.rulesets.starfinder.acting import GRID, Act
from motorpool.rulesets.starfinder.damage import let_go, share_count
from motorpool.rulesets.starfinder.outcome import review
from motorpool.rulesets.starfinder.pieces import ride
from motorpool.rulesets.starfinder.state import Game

Switch = Annotated[Literal["on", "off"], about("Engage or disengage it")]
Passcode = Annotated[bool, about("They know its passcode", rule="SF-49")]


class Aboard(Act, frozen=True):
    """Something done inside a working vehicle."""

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        return iter(())

    def against(self, game: Game) -> Iterator[Refusal]:
        own = ride(game, self.actor)
        if not own:
            yield impossible(f"{self.actor} is not aboard a vehicle.", self.rule)
        if not game.state.vehicles[own].hp:
            yield impossible(f"{own} is wrecked.", "SF-C18")
        yield from self.hindrances(game, own)

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        """Only what makes sense in this vehicle, so that menus stay short."""
        return [one for one in cls.variants(game, actor) if not one._impossible(game)]

    @classmethod
    def variants(cls, game: Game, actor: str) -> Iterable[Self]:
        return super().candidates(game, actor)

    def _impossible(self, game: Game) -> bool:
        return any(not refusal.waivable for refusal in self.against(game))


class Start(Aboard, frozen=True):
    """Start the vehicle. A complex one takes several goes."""

    verb, rule, cost = "start", "SF-12", "move"

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        vehicle = game.state.vehicles[own]
        if not vehicle.starts_left:
            yield impossible(f"{own} is already running.", "SF-12")
        if vehicle.pilot != self.actor:
            yield Refusal(f"{self.actor} is not at the controls of {own}.", "SF-12")

    def do(self, game: Game, ref: Referee) -> None:
        own = ride(game, self.actor)
        vehicle = game.state.vehicles[own]
        vehicle.starts_left -= 1
        ref.tell("SF-12", "{0} is starting up." if vehicle.starts_left else "{0} starts.", own)


def take_role(game: Game, own: str, side: str) -> None:
    """In a chase, a vehicle flees or pursues as the rest of its pilot's side does."""
    vehicles = game.state.vehicles
    ours = [
        name
        for name, one in vehicles.items()
        if name != own and pieces.side_of(game, name) == side
        if one.quarry or one.gone == "no"  # One that was left parked has no role.
    ]
    running = [name for name in ours if pieces.able(game, name) and pieces.helm(game, name)]
    captured = side != game.scene.side[own]
    if running or (ours and captured):
        vehicles[own].quarry = any(vehicles[name].quarry for name in running or ours)


def take_helm(game: Game, ref: Referee, name: str, rule: str) -> None:
    """SF-41."""
    own = ride(game, name)
    vehicle = game.state.vehicles[own]
    take_role(game, own, game.scene.side[name])
    vehicle.pilot, vehicle.autocontrol_on, vehicle.coast_ft = name, False, 0
    ref.tell(rule, "{0} has the controls of {1}.", name, own)
    review(game, ref)


class TakeControl(Aboard, frozen=True):
    """Take the controls of the uncontrolled vehicle that you are in."""

    verb, rule, cost = "take-control", "SF-40", "move"

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        at_helm = pieces.helm(game, own)
        if at_helm == self.actor:
            yield impossible(f"{self.actor} already has the controls.", "SF-40")
        if at_helm and game.state.vehicles[own].pilot:
            yield Refusal(f"{own} is under control.", "SF-40")
        elif at_helm:
            yield Refusal(f"{own} is under its autopilot's control.", "SF-48")

    def do(self, game: Game, ref: Referee) -> None:
        take_helm(game, ref, self.actor, "SF-40 SF-41")


class Relinquish(Aboard, frozen=True):
    """Let go of the controls, or hand them to someone else aboard."""

    verb, rule, cost = "relinquish", "SF-35", "swift"
    aliases = ("relinquish-control", "let-go")
    to: Annotated[PersonName | None, about("Who takes over; nobody if blank")] = None

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        if game.state.vehicles[own].pilot != self.actor:
            yield impossible(f"{self.actor} is not the pilot of {own}.", "SF-35")
        to = self.to
        if to and (to == self.actor or ride(game, to) != own or not pieces.able(game, to)):
            yield impossible(f"{to} cannot take over {own}.", "SF-35")

    def do(self, game: Game, ref: Referee) -> None:
        if self.to:
            take_helm(game, ref, self.to, "SF-35")
        else:
            ref.tell("SF-35", "{0} lets go of the controls.", self.actor)
            let_go(game, ref, self.actor, "SF-35")

    @classmethod
    def variants(cls, game: Game, actor: str) -> Iterable[Self]:
        own = ride(game, actor)
        return [cls(actor, to) for to in (None, *pieces.occupants(game, own)[:8])] if own else []


class Autocontrol(Aboard, frozen=True):
    """Have the vehicle repeat its last drive or race each round, leaving your hands free."""

    verb, rule, cost, phases = "autocontrol", "SF-44", "swift", GRID
    switch: Switch = "on"

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        vehicle, on = game.state.vehicles[own], self.switch == "on"
        if not game.scene.vehicle[own].autocontrol and on:
            yield impossible(f"{own} has no autocontrol.", "SF-44")
        if vehicle.autocontrol_on == on:
            yield impossible(f"Its autocontrol is already {self.switch}.", "SF-45")
        if vehicle.pilot != self.actor or vehicle.autopilot_on:
            yield impossible(f"{self.actor} is not at the controls of {own}.", "SF-44")
        if on and vehicle.motion == "stopped":
            yield impossible("Autocontrol is engaged after a drive or a race.", "SF-44")

    def do(self, game: Game, ref: Referee) -> None:
        own = ride(game, self.actor)
        game.state.vehicles[own].autocontrol_on = self.switch == "on"
        share_count(game, own, self.actor)
        ref.tell("SF-44", "{0} turns the autocontrol of {1} {2}.", self.actor, own, self.switch)

    @classmethod
    def variants(cls, game: Game, actor: str) -> Iterable[Self]:
        return cls(actor), cls(actor, "off")


def _orders_refused(game: Game, name: str, own: str, passcode: bool) -> Iterator[Refusal]:
    sheet, pilot = game.scene.vehicle[own], game.state.vehicles[own].pilot
    if sheet.autopilot is None:
        yield impossible(f"{own} has no autopilot.", "SF-48")
    if pilot not in ("", name):
        yield Refusal(f"{pilot} is at the controls of {own}.", "SF-48")
    if sheet.passcode and not passcode and sheet.side != game.scene.side[name]:
        yield Refusal(f"The autopilot of {own} wants a passcode.", "SF-49")


class Autopilot(Aboard, frozen=True):
    """Let the vehicle's own AI pilot it, on a turn that follows yours."""

    verb, rule, cost = "autopilot", "SF-48", "swift"
    switch: Switch = "on"
    passcode: Passcode = False

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        yield from _orders_refused(game, self.actor, own, self.passcode)
        if game.state.vehicles[own].autopilot_on == (self.switch == "on"):
            yield impossible(f"Its autopilot is already {self.switch}.", "SF-48")

    def do(self, game: Game, ref: Referee) -> None:
        own = ride(game, self.actor)
        vehicle = game.state.vehicles[own]
        vehicle.autopilot_on, vehicle.autocontrol_on = self.switch == "on", False
        ref.tell("SF-48", "{0} turns the autopilot of {1} {2}.", self.actor, own, self.switch)
        if vehicle.autopilot_on:
            share_count(game, own, self.actor)
        review(game, ref)

    @classmethod
    def variants(cls, game: Game, actor: str) -> Iterable[Self]:
        return cls(actor), cls(actor, "off")


class Destination(Aboard, frozen=True):
    """Tell the autopilot where to go."""

    verb, rule, cost, phases = "destination", "SF-49", "move", GRID
    to: Square
    passcode: Passcode = False

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        return _orders_refused(game, self.actor, own, self.passcode)

    def do(self, game: Game, ref: Referee) -> None:
        own = ride(game, self.actor)
        game.state.vehicles[own].destination = self.to
        ref.tell("SF-49", "{0} is given a destination[[0:: {1},{2}]].", own, *self.to)

    @classmethod
    def variants(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, pieces.box(game, actor)[:2])]
