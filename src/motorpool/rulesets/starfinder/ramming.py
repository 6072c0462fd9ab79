"""Ramming: a race that ends in somebody."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.board import Trace
from motorpool.engine.fields import about
from motorpool.engine.referee import Referee
from motorpool.rulesets.starfinder import collisions, ground, pieces
from motorpool.rulesets.starfinder.acting import Piloting, foes
from motorpool.rulesets.starfinder.attacks import no_such_target
from motorpool.rulesets.starfinder.damage import halt
from motorpool.rulesets.starfinder.geometry import Line, along, onto, relative, squares
from motorpool.rulesets.starfinder.pieces import ride
from motorpool.rulesets.starfinder.racing import Blind, race_check
from motorpool.rulesets.starfinder.shooting import target_names
from motorpool.rulesets.starfinder.state import Game
from motorpool.rulesets.starfinder.units import SQUARE_FT

MAX_OFFERED = 12


def aim(game: Game, own: str, target: str) -> Line | None:
    """SF-04: the line at the current heading whose last step is the impact, if there is one."""
    heading = game.state.vehicles[own].heading
    x, y, size, _ = pieces.box(game, own)
    u, v, width, height = pieces.box(game, target)
    # The two corners of the offsets at which the footprints overlap.
    near, left = relative(heading, u - x - size + 1, v - y - size + 1)
    far, right = relative(heading, u - x + width - 1, v - y + height - 1)
    if near > far:
        near, far = far, near
    if left > right:
        left, right = right, left
    aside = left if left > 0 else right if right < 0 else 0
    forward = max(near, abs(aside), 1)
    return along((x, y), heading, forward, aside) if forward <= far - size + 1 else None


class Ram(Piloting, frozen=True):
    """Race into a creature, vehicle or obstacle: double collision damage to it, half to you."""

    verb, rule, cost, violent = "ram", "SF-30", "full", True
    target: Annotated[
        str,
        about(
            "A vehicle, someone on foot, or an obstacle",
            kind="piece",
            choices=target_names,
            loose=True,
        ),
    ]
    blind: Blind = False

    def objections(self, game: Game) -> Iterator[Refusal]:
        if game.state.phase != "grid":
            yield impossible("In a chase, engage a foe and then collide with it.", "SF-H21")
        yield from super().objections(game)

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        target, scene = self.target, game.scene
        if target not in scene.piece:
            if target not in target_names(game, own):
                yield no_such_target(game, self.actor, target, "SF-30")
            if not ground.standing(game, target, scene.patch[target]):
                yield impossible(f"{target} is already destroyed.", "SF-30")
        elif target == own or not pieces.present(game, target):
            yield impossible(f"{target} is not there to be rammed.", "SF-30")
        elif ride(game, target) not in ("", target):
            yield impossible(f"{target} is aboard {ride(game, target)}.", "SF-30")
        if pieces.altitude(game, target) != game.state.vehicles[own].altitude:
            yield Refusal(f"{target} is at another altitude.", "SF-30")
        line = aim(game, own, target)
        if not line:
            yield Refusal(f"{target} is more than 45 degrees off the heading of {own}.", "SF-04")
        elif SQUARE_FT * squares(*_short_of(line)) > pieces.full_speed(game, own):
            yield Refusal(f"{target} is beyond the full speed of {own}.", "SF-30")

    def _line(self, game: Game, own: str) -> Line:
        """Only a forced ram has no true line, and goes straight at its target."""
        line = aim(game, own, self.target)
        return line or onto(pieces.box(game, own), pieces.box(game, self.target))

    def in_the_way(self, game: Game, own: str, line: Line) -> list[ground.Contact]:
        met = ground.contacts(game, own, line)
        return [one for one in met if one.name != self.target and one.first < line.steps]

    def do(self, game: Game, ref: Referee) -> bool:
        own, target = ride(game, self.actor), self.target
        vehicle = game.state.vehicles[own]
        ref.tell("SF-30", "{0} tries to ram {1}.", own, target)
        result = race_check(game, ref, own, self.blind)
        if result is None:  # SF-31
            return False
        line = self._line(game, own)
        collisions.set_moving(vehicle, "racing")
        met, last = self.in_the_way(game, own, line), max(0, line.steps - 1)
        if not collisions.hurtle(game, ref, own, line, met, last, self.blind, aiming=True):
            ref.tell("SF-31 SF-R02", "The ram does not land.")
            return False
        if collisions.avoids(game, ref, target, own, result, "SF-34 SF-R13", "SF-33"):
            return False
        ref.tell("SF-32 SF-R13", "{0} rams {1}.", own, target)
        first, doubled = collisions.double_damage(game, ref, own, "SF-32 SF-R07", target)
        ignores = game.scene.vehicle[own].ignores_hardness
        collisions.smash(game, ref, target, doubled, "SF-32 SF-R07", ignores)
        collisions.smash(game, ref, own, first // 2, "SF-32 SF-R07")
        if game.scene.settings.ram_stops:
            halt(vehicle)
        return True

    def trace(self, game: Game) -> Trace | None:
        own = ride(game, self.actor)
        if not own or self.target not in target_names(game, own):
            return None
        line = self._line(game, own)
        met = self.in_the_way(game, own, line)
        end = line.at(max(0, line.steps - 1))
        return Trace(((line.x, line.y), end), met[0].name if met else self.target)

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        own = ride(game, actor)
        near = [foe for foe in foes(game, own) if ride(game, foe) in ("", foe)][:MAX_OFFERED]
        walls = [
            n for n in target_names(game, own) if n in game.scene.patch and game.scene.patch[n].hp
        ]
        return [cls(actor, target) for target in near + walls[:MAX_OFFERED]]


def _short_of(line: Line) -> tuple[int, int]:
    x, y = line.at(line.steps - 1)
    return x - line.x, y - line.y
