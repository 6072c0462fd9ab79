"""Moving at full speed: racing, and stopping short afterwards."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.board import Trace
from motorpool.engine.fields import Square, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.starfinder import collisions, ground, pieces
from motorpool.rulesets.starfinder.acting import Piloting
from motorpool.rulesets.starfinder.damage import halt
from motorpool.rulesets.starfinder.driving import traced
from motorpool.rulesets.starfinder.geometry import Line, along, farthest, relative
from motorpool.rulesets.starfinder.pieces import ride
from motorpool.rulesets.starfinder.state import Game
from motorpool.rulesets.starfinder.units import SQUARE_FT

Blind = Annotated[bool, about("The way ahead is unseen and unscanned", rule="SF-25")]


def race_check(game: Game, ref: Referee, own: str, blind: bool) -> int | None:
    """The total, or None if it failed: then the failure has been played out."""
    dc = collisions.race_dc(game, own)
    rule = "SF-20 SF-21" if pieces.dead_stop(game.state.vehicles[own]) else "SF-20"
    result = collisions.piloting_check(game, ref, own, "race check", rule, dc)
    if result >= dc:
        return result
    ref.tell(rule, "The race check fails.")
    collisions.fail_race(game, ref, own, blind)
    return None


class Race(Piloting, frozen=True):
    """Go at full speed in a straight line, with a Piloting check."""

    verb, rule, cost = "race", "SF-20", "full"
    toward: Annotated[Square | None, about("A square to aim at; straight ahead if blank")] = None
    blind: Blind = False

    def _aim(self, game: Game, own: str) -> tuple[int, int]:
        vehicle = game.state.vehicles[own]
        if not self.toward:
            return 1, 0
        dx, dy = self.toward[0] - vehicle.at[0], self.toward[1] - vehicle.at[1]
        return relative(vehicle.heading, dx, dy)

    def line(self, game: Game, own: str) -> Line:
        """SF-R01 and SF-R10: exactly full speed."""
        vehicle, (forward, right) = game.state.vehicles[own], self._aim(game, own)
        forward, aside = farthest(pieces.full_speed(game, own) // SQUARE_FT, forward, abs(right))
        return along(vehicle.at, vehicle.heading, forward, aside if right > 0 else -aside)

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        forward, right = self._aim(game, own)
        if forward < max(1, abs(right)):
            yield impossible(f"That is more than 45 degrees off the heading of {own}.", "SF-04")
        if pieces.full_speed(game, own) < SQUARE_FT:
            yield impossible(f"{own} has no full speed.", "SF-20")

    def do(self, game: Game, ref: Referee) -> bool:
        own = ride(game, self.actor)
        if race_check(game, ref, own, self.blind) is None:
            return False
        collisions.race_along(game, ref, own, self.line(game, own), self.blind)
        return game.state.vehicles[own].motion == "racing"

    def trace(self, game: Game) -> Trace | None:
        if not (own := ride(game, self.actor)) or self._aim(game, own)[0] < 1:
            return None
        line = self.line(game, own)
        met = ground.contacts(game, own, line)
        return traced((line.x, line.y), [line], met[0].name if met else "")

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        vehicle = game.state.vehicles[ride(game, actor)]
        slants = (along(vehicle.at, vehicle.heading, 10, right).end for right in (-5, 5))
        return [cls(actor), *(cls(actor, toward) for toward in slants)]


class StopShort(Piloting, frozen=True):
    """Halt after a race. It rolls on first, less a square for each 5 of a Piloting check."""

    verb, rule, cost = "stop-short", "SF-11", "move"
    aliases = ("brake",)
    unchecked: Annotated[bool, about("Skip the check, and roll the whole way")] = False

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        if game.state.vehicles[own].motion != "racing":
            yield impossible(f"{own} is not racing.", "SF-11")

    def _roll_on(self, game: Game, own: str) -> int:
        feet = game.scene.settings.roll_on_ft
        return pieces.drive_speed(game, own) if feet is None else feet

    def do(self, game: Game, ref: Referee) -> None:
        own = ride(game, self.actor)
        vehicle, feet = game.state.vehicles[own], self._roll_on(game, own)
        if not self.unchecked:
            result = collisions.piloting_check(game, ref, own, "stop check", "SF-11", None)
            feet = max(0, feet - SQUARE_FT * max(0, result // 5))
        collisions.set_moving(vehicle, "driving")
        collisions.roll_on(game, ref, own, feet, "SF-11 SF-R08")
        halt(vehicle)
        ref.tell("SF-11", "{0} is stopped.", own)

    def trace(self, game: Game) -> Trace | None:
        if not (own := ride(game, self.actor)):
            return None
        vehicle = game.state.vehicles[own]
        line = along(vehicle.at, vehicle.heading, self._roll_on(game, own) // SQUARE_FT)
        met = [one.name for one in ground.contacts(game, own, line) if one.kind != "difficult"]
        return traced(vehicle.at, [line], met[0] if met else "")
