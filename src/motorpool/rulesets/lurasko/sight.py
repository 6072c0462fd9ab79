"""Who can see whom, hiding spots and cover, and calling in fire."""

from collections.abc import Callable, Iterator
from typing import Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import PieceName
from motorpool.engine.referee import Referee
from motorpool.rulesets.lurasko.crew import Personal, cannot_drive, drive
from motorpool.rulesets.lurasko.rolls import as_crew, by_the_book, passes
from motorpool.rulesets.lurasko.speed import EXTREME_ZONES, immobilized, zones_apart
from motorpool.rulesets.lurasko.state import Game, Search, allied, carrier, inside, is_out, piece

GOALS = {"high": 20, "medium": 40, "low": 80}
COVER = {"low": 1, "medium": 2, "high": 3}
ROUNDS_A_MINUTE = 12
MOST_POINTS = 1000
LONG_ZONES = EXTREME_ZONES[0] - 1


def sees(game: Game, observer: str, target: str) -> bool:
    """Whether a vehicle or character sees a piece with their own eyes."""
    plane = game.state.vehicles.get(observer)
    strafer = plane if plane and plane.sc and plane.height != "none" else None
    if vehicle := game.state.vehicles.get(target):
        if not vehicle.stealth or (plane and target in plane.spotted):  # LA-51, LA-58
            return True
        near = zones_apart(carrier(game, observer).step, vehicle.step) <= LONG_ZONES  # LA-50
        return near and not strafer
    if aboard := game.state.people[target].aboard:
        return can_target(game, observer, aboard)
    if not strafer:
        return True
    visible = game.scene.person[target].visible  # LA-28
    return visible == "travel" or (visible == "long" and strafer.inbound + strafer.turn_about <= 1)


def can_target(game: Game, observer: str, target: str) -> bool:
    called = piece(game, target).called_by  # LA-106
    return sees(game, observer, target) or game.scene.piece[observer].side in called


def unseen(game: Game, side: str) -> list[str]:
    scene, state = game.scene, game.state
    shy = [name for name, vehicle in state.vehicles.items() if vehicle.stealth]
    shy += [one.name for one in scene.people if one.visible != "travel"]
    eyes = [
        name
        for name, sheet in (scene.piece.items() if shy else ())
        if sheet.side == side and (name in state.vehicles or not inside(state.people[name]))
    ]
    eyes = [name for name in eyes if not is_out(game, name)] or eyes
    boarded = {one.aboard for name, one in state.people.items() if scene.person[name].side == side}
    return [
        name
        for name in shy
        if scene.piece[name].side != side
        and name not in boarded
        and not any(can_target(game, observer, name) for observer in eyes)
    ]


def look_around(game: Game, ref: Referee, name: str, near: Callable[[int], bool]) -> None:
    """A pilot spots, and keeps sight of, hidden vehicles whose steps are `near` (LA-58)."""
    plane = game.state.vehicles[name]
    for other, vehicle in game.state.vehicles.items():
        hiding = vehicle.stealth and other not in plane.spotted and not allied(game, name, other)
        if hiding and near(vehicle.step):
            plane.spotted.append(other)
            ref.tell("LA-58", "{0} spots {1}.", name, other)


def break_stealth(game: Game, ref: Referee, name: str) -> None:
    vehicle = game.state.vehicles[name]
    if vehicle.stealth:
        vehicle.stealth = False
        ref.tell("LA-50 LA-53", "{0} gives away its hiding spot.", name)


def goal(game: Game, search: Search) -> int:
    """LA-48, LA-53, LA-R29."""
    if search.spot == "cover":
        return game.scene.settings.cover_goals[list(GOALS).index(game.scene.clutter)]
    return GOALS[game.scene.clutter] * (2 if search.spot == "both" else 1)


def search_on(game: Game, ref: Referee, name: str, rounds: int) -> None:
    """Spend time on the hunt for a spot, rolling once for each full minute (LA-C25)."""
    vehicle = game.state.vehicles[name]
    search = vehicle.search
    stuck = vehicle.wreck or vehicle.overturned or immobilized(game, vehicle)
    if search is None or stuck or cannot_drive(game, name):
        return
    vehicle.used_move = True
    driver = drive(game, name)
    minutes, search.rounds = divmod(search.rounds + rounds, ROUNDS_A_MINUTE)
    wits, mods = game.scene.person[driver].int, as_crew(game, name, driver)
    for _ in range(minutes):
        if passes(game, ref, driver, search.die, wits, "search for a spot", "LA-48 LA-C25", mods):
            ours = search.die * game.scene.settings.search_percent // 100
            search.points += by_the_book(game, ref, "points scored", "LA-C25", ours, MOST_POINTS)
        template = "[[0:{0} has {1} of {2} points.]]"
        ref.tell("LA-48 LA-C25 LA-R29", template, name, search.points, goal(game, search))
        if search.points >= goal(game, search):
            vehicle.search = None
            if search.spot != "cover" and not game.scene.vehicle[name].lights:
                _hide(game, ref, name)
            if search.spot != "stealth":
                vehicle.hull_down = True
                ref.tell("LA-52", "{0} is hull-down.", name)
            return


def _hide(game: Game, ref: Referee, name: str) -> None:
    """Pilots overhead have already seen it, and do not lose it (LA-58)."""
    game.state.vehicles[name].stealth = True
    ref.tell("LA-50", "{0} finds a hiding spot.", name)
    for plane in game.state.vehicles.values():
        overhead = plane.height != "none" and not (plane.gone or plane.inbound)
        if overhead and name not in plane.spotted:
            plane.spotted.append(name)


class CallFire(Personal, frozen=True):
    """Describe a target to your side's vehicles, so that they can fire on it until it moves."""

    verb, rule, cost = "call-fire", "LA-106", "free"
    aliases = ("call", "call-in")
    target: PieceName

    @classmethod
    def offer(cls, game: Game, actor: str) -> list[Self]:
        foes = game.scene.enemies[game.scene.person[actor].side]
        people = game.state.people
        return [cls(actor, foe) for foe in foes if foe not in people or not inside(people[foe])]

    def limits(self, game: Game) -> Iterator[Refusal]:
        if game.scene.person[self.actor].side in piece(game, self.target).called_by:
            yield impossible(f"Fire is already called on {self.target}.", "LA-106")
        if inside(game.state.people[self.actor]):
            yield Refusal("A spotter must be out in the open.", "LA-106")
        apart = zones_apart(carrier(game, self.actor).step, carrier(game, self.target).step)
        if apart > game.scene.settings.spotter_zones:
            yield Refusal(f"{self.target} is too far off to describe.", "LA-R33")
        if game.scene.jammed and not game.scene.signals:
            yield Refusal("Commstones are jammed, and no signals were agreed.", "LA-106")

    def perform(self, game: Game, ref: Referee) -> None:
        piece(game, self.target).called_by.append(game.scene.person[self.actor].side)
        ref.tell("LA-106 LA-R33", "{0} calls in fire on {1}.", self.actor, self.target)
