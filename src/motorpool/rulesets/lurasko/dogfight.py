"""Maneuvers, advantage and escape. The list of maneuvers is a setting."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import VehicleName, about
from motorpool.engine.referee import Referee
from motorpool.rulesets.lurasko import boarding, speed
from motorpool.rulesets.lurasko.crew import cannot_drive, pilot_acts
from motorpool.rulesets.lurasko.damage import leave_dogfight
from motorpool.rulesets.lurasko.rolls import as_crew, by_the_book, passes
from motorpool.rulesets.lurasko.state import Game, VehicleState, held
from motorpool.rulesets.lurasko.strafing import Aerial
from motorpool.text import fold

MOST_ADVANTAGE = 3
ENERGY_LEAD = 20
BOOST_COST = 5


def enemy_aircraft(game: Game, name: str) -> list[str]:
    side, sheets = game.scene.vehicle[name].side, game.scene.vehicle
    flying = game.state.vehicles.items()
    return [
        n for n, one in flying if one.height != "none" and not one.gone and sheets[n].side != side
    ]


def join_dogfight(game: Game, name: str, target: str) -> None:
    for one, other in ((name, target), (target, name)):
        plane = game.state.vehicles[one]
        if other not in plane.foes:
            plane.foes = sorted([*plane.foes, other])
        plane.evaded = [each for each in plane.evaded if each != other]


def _pay(plane: VehicleState, cost: int, efficiency: int) -> int:
    """Spend up to so many efficiency points, then energy (LA-72, LA-R17). Gives the points."""
    saved = min(efficiency, cost)
    plane.efficiency -= saved
    plane.energy = max(0, plane.energy - cost + saved)
    return saved


class _Maneuvering(Aerial, frozen=True):
    rule: ClassVar[str] = "LA-C27"

    def _parts(self) -> tuple[str, str]:
        """The maneuver's name, and its target."""
        raise NotImplementedError

    def limits(self, game: Game) -> Iterator[Refusal]:
        name, (called, target) = self.actor, self._parts()
        plane, foe = game.state.vehicles[name], game.state.vehicles[target]
        maneuver = game.scene.settings.maneuver.get(fold(called))
        if maneuver is None:
            yield impossible(f"No maneuver is called '{called}' at this table.", "LA-C27")
            return
        if target == name or foe.height == "none" or foe.gone:
            yield impossible(f"{target} is not another aircraft in flight.", "LA-60")
        if not game.scene.person[plane.pilot].dogfighting:
            yield Refusal("Maneuvers need Dogfighting Competency.", "LA-61")
        if plane.sc < speed.top_class(game, name):
            reason = "Below its top Speed Class it cannot gain or remove advantage; boost first."
            yield Refusal(reason, "LA-70")
        if target not in plane.foes and name in foe.evaded:
            yield Refusal(f"{target} has escaped it; catching up takes minutes.", "LA-73")
        if target not in plane.foes and foe.energy >= plane.energy + ENERGY_LEAD:
            yield Refusal(f"{target} is too high to draw into a dogfight.", "LA-67")
        if plane.energy + plane.efficiency < maneuver.energy:
            yield Refusal("It has too little energy.", "LA-C27")
        if maneuver.from_above and plane.energy <= foe.energy:
            yield Refusal(f"That needs more energy than {target} has.", "LA-C27")
        if maneuver.effect == "remove" and not held(foe, name):
            yield Refusal(f"{target} has no advantage to remove.", "LA-C27")

    def resolve(self, game: Game, ref: Referee) -> bool:
        name, (called, target) = self.actor, self._parts()
        plane, maneuver = game.state.vehicles[name], game.scene.settings.maneuver[fold(called)]
        pilot_acts(game, name)
        join_dogfight(game, name, target)
        rule = "LA-C27 LA-72 LA-R17" if _pay(plane, maneuver.energy, plane.efficiency) else "LA-C27"
        template = "{0} tries {1} on {2}[[0:, leaving {3} energy]]."
        ref.tell(rule, template, name, maneuver.name, target, plane.energy)
        if not _fly(game, ref, name, "maneuver", maneuver.easing, maneuver.name, "LA-C27"):
            return False
        if maneuver.defended and _defends(game, ref, target, name):
            return False
        degrees = by_the_book(
            game, ref, "degrees of advantage", "LA-C27", maneuver.degrees, MOST_ADVANTAGE
        )
        if degrees and maneuver.effect == "gain":
            _gain_advantage(game, ref, name, target, degrees)
        elif degrees:
            _cut_advantage(game, ref, target, name, degrees, "LA-C27")
        return degrees > 0


def _fly(
    game: Game, ref: Referee, name: str, why: str, easing: int, reason: str, rule: str
) -> bool:
    pilot = game.state.vehicles[name].pilot
    skill = game.scene.person[pilot].dex + game.scene.vehicle[name].agi
    mods = [(easing, reason, rule), *as_crew(game, name, pilot)]
    return passes(game, ref, pilot, game.scene.settings.maneuver_die, skill, why, "LA-C27", mods)


def _defends(game: Game, ref: Referee, name: str, attacker: str) -> bool:
    plane = game.state.vehicles[name]
    if cannot_drive(game, name) or not game.scene.person[plane.pilot].dogfighting:
        ref.tell("LA-61", "{0} makes no defense.", name)
        return False
    if game.scene.settings.advantage_by_pair:
        easing = held(plane, attacker) - held(game.state.vehicles[attacker], name)
    else:
        easing = plane.advantage - sum(held(game.state.vehicles[foe], name) for foe in plane.foes)
    return _fly(game, ref, name, "maneuver defense", easing, "advantage", "LA-64 LA-R17")


def _gain_advantage(game: Game, ref: Referee, name: str, target: str, degrees: int) -> None:
    plane = game.state.vehicles[name]
    degree = min(MOST_ADVANTAGE, held(plane, target) + degrees)
    if plane.advantage and plane.over != target:
        ref.tell("LA-66 LA-R17", "{0} gives up its advantage over {1}.", name, plane.over)
    plane.over, plane.advantage = target, degree
    ref.tell("LA-62 LA-C27", "{0} has advantage {1} over {2}.", name, degree, target)
    _cut_advantage(game, ref, target, name, MOST_ADVANTAGE, "LA-65")


def _cut_advantage(game: Game, ref: Referee, name: str, over: str, degrees: int, rule: str) -> None:
    plane = game.state.vehicles[name]
    if held(plane, over):
        plane.advantage = max(0, plane.advantage - degrees)
        plane.over = over if plane.advantage else ""
        ref.tell(rule, "{0}'s advantage over {1} falls to {2}.", name, over, plane.advantage)


def _maneuvers(game: Game, _actor: str) -> list[str]:
    return [one.name for one in game.scene.settings.maneuvers]


class Fly(_Maneuvering, frozen=True):
    """Try any maneuver on the table's list. The first one starts a dogfight."""

    verb = "maneuver"
    aliases = ("manoeuvre",)
    maneuver: Annotated[str, about("A maneuver", choices=_maneuvers)]
    target: VehicleName

    @classmethod
    def in_flight(cls, game: Game, actor: str) -> list[Self]:
        others = [one for one in _maneuvers(game, actor) if fold(one) not in _SHORTHAND]
        return [cls(actor, one, foe) for one in others for foe in enemy_aircraft(game, actor)]

    def _parts(self) -> tuple[str, str]:
        return self.maneuver, self.target


class _Shorthand(_Maneuvering, frozen=True):
    called: ClassVar[str]
    target: VehicleName

    @classmethod
    def in_flight(cls, game: Game, actor: str) -> list[Self]:
        known = fold(cls.called) in game.scene.settings.maneuver
        return [cls(actor, foe) for foe in enemy_aircraft(game, actor)] if known else []

    def _parts(self) -> tuple[str, str]:
        return self.called, self.target


class Outturn(_Shorthand, frozen=True):
    """Spend energy to gain a degree of advantage."""

    verb, called = "outturn", "Outturn"


class Dive(_Shorthand, frozen=True):
    """From above, spend more energy for a surer try at advantage."""

    verb, called = "dive", "Dive"


class ShakeOff(_Shorthand, frozen=True):
    """Spend energy to remove a degree of the advantage held over you."""

    verb, called = "shake-off", "Shake Off"


_SHORTHAND = {fold(one.called) for one in (Outturn, Dive, ShakeOff)}


class Boost(Aerial, frozen=True):
    """In a dogfight, or to open one, spend 5 energy to regain a Speed Class."""

    verb, rule, cost = "boost", "LA-70", "free"
    aliases = ("speed-up", "accelerate")

    def _efficiency(self, game: Game) -> int:
        """The points that can pay for it."""
        counts = game.scene.settings.efficiency_buys_speed
        return game.state.vehicles[self.actor].efficiency if counts else 0

    def limits(self, game: Game) -> Iterator[Refusal]:
        plane = game.state.vehicles[self.actor]
        if plane.sc >= speed.top_class(game, self.actor):
            yield impossible("It is at its top Speed Class.", "LA-70")
        if not plane.foes and (plane.major or not enemy_aircraft(game, self.actor)):
            yield Refusal("With no dogfight to fly or to open, change class as you move.", "LA-R02")
        if plane.energy + self._efficiency(game) < BOOST_COST:
            ruled = plane.energy + plane.efficiency >= BOOST_COST
            reason = "It has too little energy" + ", and efficiency cannot pay" * ruled
            yield Refusal(f"{reason}.", "LA-R17" if ruled else "LA-70")

    def resolve(self, game: Game, ref: Referee) -> None:
        plane = game.state.vehicles[self.actor]
        plane.sc += 1
        rule = "LA-70 LA-R17" if plane.efficiency else "LA-70"
        _pay(plane, BOOST_COST, self._efficiency(game))
        template = "{0} speeds up to SC{1}[[0:, leaving {2} energy]]."
        ref.tell(rule, template, self.actor, plane.sc, plane.energy)
        boarding.shed_riders(game, ref, self.actor)


class Slow(Aerial, frozen=True):
    """In a dogfight, where there is no movement phase, give up a Speed Class."""

    verb, rule, cost = "slow", "LA-70", "free"
    aliases = ("slow-down",)

    def limits(self, game: Game) -> Iterator[Refusal]:
        plane = game.state.vehicles[self.actor]
        if plane.sc <= speed.lowest_class(game, self.actor):
            yield impossible("It cannot fly more slowly.", "LA-R02")
        if plane.slowed or plane.used_move or not plane.foes:
            yield Refusal("Only in a dogfight, once a round, in place of moving.", "LA-R02")

    def resolve(self, game: Game, ref: Referee) -> None:
        plane = game.state.vehicles[self.actor]
        plane.sc, plane.slowed = plane.sc - 1, True
        ref.tell("LA-70 LA-R02", "{0} slows to SC{1}.", self.actor, plane.sc)


def way_out(game: Game, name: str, foe: str) -> str:
    """How an escape from one foe goes: `sure`, `roll`, or blank for no way (LA-73, LA-74)."""
    ours, theirs = speed.spd(game, name), speed.spd(game, foe)
    lead = game.state.vehicles[name].energy - game.state.vehicles[foe].energy
    if lead >= ENERGY_LEAD or 2 * ours >= 3 * theirs:
        return "sure"
    level = ours == theirs and game.scene.settings.equal_spd_escapes  # LA-R18
    return "roll" if ours > theirs or level else ""


class Escape(Aerial, frozen=True):
    """Break away from every opponent that you can outclimb or outrun."""

    verb, rule = "escape", "LA-73"

    def limits(self, game: Game) -> Iterator[Refusal]:
        foes = game.state.vehicles[self.actor].foes
        if not foes:
            yield impossible("It is not in a dogfight.", "LA-73")
        if not any(way_out(game, self.actor, foe) for foe in foes):
            yield Refusal("It can neither outclimb nor outrun any opponent.", "LA-74")

    def resolve(self, game: Game, ref: Referee) -> bool:
        name, plane = self.actor, game.state.vehicles[self.actor]
        ways = {foe: way_out(game, name, foe) for foe in plane.foes}  # LA-75
        pilot = pilot_acts(game, name)
        wits, mods = game.scene.person[pilot].int, as_crew(game, name, pilot)
        forced = not any(ways.values())

        def roll() -> bool:
            return passes(game, ref, pilot, 20, wits, "escape", "LA-74 LA-R18", mods)

        close = [foe for foe, way in ways.items() if way == "roll"]
        if game.scene.settings.one_escape_roll:
            lost = close if close and roll() else []
        else:
            lost = [foe for foe in close if roll()]
        left = [foe for foe, way in ways.items() if forced or way == "sure" or foe in lost]
        leave_dogfight(game, name, left)
        plane.evaded = sorted({*plane.evaded, *left})
        for foe in ways:
            template = "{0} escapes from {1}." if foe in left else "{0} cannot lose {1}."
            ref.tell("LA-73 LA-74 LA-75 LA-R18", template, name, foe)
        return not plane.foes
