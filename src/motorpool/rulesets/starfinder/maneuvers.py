"""The pilot actions of a chase, and the collision of its combat phase."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

from motorpool.dice import D20
from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.fields import VehicleName, about
from motorpool.engine.referee import Mod, Referee
from motorpool.rulesets.starfinder import collisions, pieces, rounds
from motorpool.rulesets.starfinder.acting import COMBAT, PILOT, Piloting
from motorpool.rulesets.starfinder.damage import disengage
from motorpool.rulesets.starfinder.pieces import ahead_of, engaged, ride
from motorpool.rulesets.starfinder.progress import enter
from motorpool.rulesets.starfinder.state import Game, Laid, Pace

KEEP_PACE_DC, EVADE_DC, TRICK_DC, SPEED_UP_DC = 10, 10, 15, 17
"""Each is added to the vehicle's level."""
_PRIORITY: dict[Pace, int] = {"none": 0, "lagged": 1, "gained": 2, "slowed": 3}
_SHORTCUTS = {"none": (), "speed": ("keep pace", "speed up"), "tricks": ("trick",)}


def chase_mods(
    game: Game, own: str, who: str, action: str, against: str = "", skill: str = ""
) -> list[Mod]:
    """Everything that bears on a check in a chase, judged as the die is rolled (SF-R19)."""
    vehicle, mods = game.state.vehicles[own], pieces.piloting(game, own, who, skill)
    rivals = pieces.rivals(game, own)
    if not skill:
        mods += _tricks(game, own)
        leads = all(ahead_of(game, own, one) for one in rivals)
        if leads or (against and ahead_of(game, own, against)):
            mods.append((2, "ahead", "SF-H02 SF-R19"))
        if vehicle.off_course != "no":
            mods.append((-4, "off course", "SF-H22"))
    if action and vehicle.maneuvers > 1:
        speed = pieces.full_speed(game, own)
        quick = all(speed >= pieces.full_speed(game, one) + 50 for one in rivals)
        mods.append((-2 if quick else -4, "double maneuver", "SF-H11"))
    if action and (zone := pieces.zone_of(game, own)):
        ways = game.scene.vehicle[own].movement
        suits = not zone.movement or any(way in ways for way in zone.movement)
        if suits and (not zone.actions or action in zone.actions):
            mods.append((zone.modifier, zone.name or "this zone", "SF-H23"))
        if action in _SHORTCUTS[zone.shortcut]:
            mods.append((2, "shortcut", "SF-H25"))
    return mods


def _tricks(game: Game, own: str) -> Iterator[Mod]:
    """SF-H08: one penalty for each vehicle ahead that has played a trick."""
    vehicle = game.state.vehicles[own]
    for name, other in game.state.vehicles.items():
        ahead = other.trick and other.zone > vehicle.zone and pieces.able(game, name)
        if ahead and not pieces.parted(game, own, name):
            if other.quarry != vehicle.quarry:
                yield other.trick, "a trick", "SF-H08"
            elif game.scene.settings.tricks_hit_allies:
                yield other.trick, "a trick", "SF-H08 SF-R19"


def _routes(game: Any, actor: str) -> list[str]:
    """The branches of the zones that a vehicle could enter this round."""
    vehicle = game.state.vehicles.get(ride(game, actor))
    near = [z for z in game.scene.zones if vehicle and z.route and -1 <= z.zone - vehicle.zone <= 2]
    return [*dict.fromkeys(zone.route for zone in near), "main"] if near else []


class Maneuver(Piloting, frozen=True, kw_only=True):
    """A pilot action. It ends the pilot's part in this phase, unless it opens a double."""

    phases, cost = PILOT, "move"
    needs_freedom: ClassVar[bool] = False
    double: Annotated[bool, about("The first of a double maneuver", rule="SF-H11")] = False
    route: Annotated[str, about("The branch to take at a split", choices=_routes)] = ""

    def steer(self, game: Game, ref: Referee, own: str) -> bool | None:
        raise NotImplementedError

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        if self.double and game.state.doubling:
            yield impossible("A double maneuver is two pilot actions, no more.", "SF-H11")
        if self.route and self.route not in _routes(game, own):
            yield impossible(f"There is no route called '{self.route}' ahead.", "SF-H25")
        if self.needs_freedom and engaged(game, own):
            yield Refusal(f"{own} is engaged, and must break free first.", "SF-H12")

    def do(self, game: Game, ref: Referee) -> bool | None:
        state, own = game.state, ride(game, self.actor)
        vehicle, in_turn = state.vehicles[own], state.turns.now == self.actor
        if self.double and in_turn:
            state.doubling = 2
            _announce_double(ref, self.actor)
        vehicle.maneuvers = 2 if in_turn and state.doubling else vehicle.maneuvers or 1
        vehicle.steered_by = self.actor
        vehicle.next_route = self.route or vehicle.next_route
        result = self.steer(game, ref, own)
        if in_turn:
            state.doubling = max(0, state.doubling - 1)
            if not state.doubling:
                rounds.next_turn(game, ref)
        return result

    def check(
        self, game: Game, ref: Referee, own: str, dc: int, against: str = "", skill: str = ""
    ) -> bool:
        action = self.verb.replace("-", " ")
        mods = chase_mods(game, own, self.actor, action, against, skill)
        about = against or pieces.foreign(game, own, self.actor)
        passed = ref.check(D20, self.actor, action, self.rule, mods, dc, about)
        if passed:
            note(game, own, "gained")
        return passed

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor)]


def note(game: Game, own: str, pace: Pace) -> None:
    """SF-H13: of all that a vehicle did this round, the first match decides its progress."""
    vehicle = game.state.vehicles[own]
    if _PRIORITY[pace] > _PRIORITY[vehicle.pace]:
        vehicle.pace = pace


def _announce_double(ref: Referee, name: str) -> None:
    ref.tell("SF-H11 SF-R28", "{0} begins a double maneuver.", name)


def _level(game: Game, own: str) -> int:
    return game.scene.vehicle[own].stats.level


def _with_routes(kind: Any, game: Game, actor: str) -> list[Any]:
    zone = game.state.vehicles[ride(game, actor)].zone
    ahead = [one.route for one in game.scene.zones if one.route and one.zone == zone + 1]
    return [kind(actor), *(kind(actor, route=route) for route in ahead)]


class Double(Piloting, frozen=True):
    """Take two pilot actions this round, with a penalty on each, and no turn in combat."""

    verb, rule, cost, phases = "double", "SF-H11", "full", PILOT
    aliases = ("double-maneuver", "double-manoeuvre")

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        if game.state.doubling or game.state.turns.now != self.actor:
            yield impossible("A double maneuver is declared at the start of the turn.", "SF-H11")

    def do(self, game: Game, ref: Referee) -> None:
        vehicle = game.state.vehicles[ride(game, self.actor)]
        game.state.doubling = vehicle.maneuvers = 2
        vehicle.steered_by = self.actor
        _announce_double(ref, self.actor)


class KeepPace(Maneuver, frozen=True):
    """Hold your place: pass and you advance with the chase, fail and you lose a zone."""

    verb, rule = "keep-pace", "SF-H04"

    def steer(self, game: Game, ref: Referee, own: str) -> bool:
        note(game, own, "lagged")
        return self.check(game, ref, own, KEEP_PACE_DC + _level(game, own))

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        return _with_routes(cls, game, actor)


class Evade(Maneuver, frozen=True):
    """Weave, for +2 to the vehicle's AC until your next pilot action."""

    verb, rule = "evade", "SF-H05"

    def steer(self, game: Game, ref: Referee, own: str) -> bool:
        if passed := self.check(game, ref, own, EVADE_DC + _level(game, own)):
            game.state.vehicles[own].evading = True
            ref.tell("SF-H05", "{0} evades: +2 AC for a round.", own)
        return passed


class SpeedUp(Maneuver, frozen=True):
    """Gain a zone at once, on top of chase progress."""

    verb, rule, needs_freedom = "speed-up", "SF-H06", True

    def steer(self, game: Game, ref: Referee, own: str) -> bool:
        dc, mods = SPEED_UP_DC + _level(game, own), chase_mods(game, own, self.actor, "speed up")

        def reading(result: int, _natural: int) -> str:
            return "pass" if result >= dc else "near miss" if result > dc - 5 else "fail"

        about = pieces.foreign(game, own, self.actor)
        outcome = ref.read(D20, self.actor, "speed up", "SF-H06", mods, reading, dc, about)
        if outcome != "fail":
            note(game, own, "gained")
        if outcome == "pass":
            enter(game, ref, own, 1, "SF-H06", in_progress=False)
        return outcome == "pass"

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        return _with_routes(cls, game, actor)


class SlowDown(Maneuver, frozen=True):
    """Make no progress this round. It needs no check."""

    verb, rule, needs_freedom = "slow-down", "SF-H07", True

    def steer(self, game: Game, ref: Referee, own: str) -> None:
        note(game, own, "slowed")
        ref.tell("SF-H07", "{0} slows down.", own)


class Trick(Maneuver, frozen=True):
    """Hinder every vehicle behind you for a round."""

    verb, rule = "trick", "SF-H08"
    skill: Annotated[
        Literal["piloting", "bluff", "stealth", "computers", "engineering"],
        about("The skill that the GM calls for"),
    ] = "piloting"
    zone: Annotated[bool, about("Use this zone's own trick", rule="SF-H24")] = False

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        yield from super().hindrances(game, own)
        if self.zone and not ((here := pieces.zone_of(game, own)) and here.trick):
            yield impossible("This zone offers no trick.", "SF-H24")
        if self.actor == own and self.skill != "piloting":
            yield impossible("An autopilot has only Piloting.", "SF-51")

    def steer(self, game: Game, ref: Referee, own: str) -> bool:
        state, here = game.state, pieces.zone_of(game, own)
        vehicle, special = state.vehicles[own], here.trick if here and self.zone else None
        dc = TRICK_DC + _level(game, own) + (special.harder if special else 0)
        if not self.check(game, ref, own, dc, skill="" if self.skill == "piloting" else self.skill):
            return False
        if special and special.hazard:
            behind = vehicle.zone - 1
            route = vehicle.route if (behind, vehicle.route) in game.scene.zone else ""
            if (laid := Laid(behind, route, special.hazard)) not in state.laid:
                state.laid += (laid,)
            ref.tell(
                "SF-H24", "{0} leaves a hazard in zone {1}: {2}.", own, behind, special.hazard.name
            )
        else:
            vehicle.trick = min(vehicle.trick, special.penalty if special else -2)
            rule = "SF-H24" if special else "SF-H08"
            ref.tell(rule, "Those behind {0} take {1} to Piloting for a round.", own, vehicle.trick)
        return True

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        here = pieces.zone_of(game, ride(game, actor))
        return [cls(actor), cls(actor, zone=True)] if here and here.trick else [cls(actor)]


def _unopposed(game: Game, own: str) -> None:
    if game.scene.settings.free_maneuvers_pass:  # SF-R19
        note(game, own, "gained")


def join_engagement(game: Game, own: str, target: str) -> None:
    vehicles = game.state.vehicles
    disengage(game, own)
    if not vehicles[target].engagement:
        used = {one.engagement for one in vehicles.values()}
        vehicles[target].engagement = min(set(range(1, len(used) + 2)) - used)
    vehicles[own].engagement = vehicles[target].engagement


class Engage(Maneuver, frozen=True):
    """Pull alongside a vehicle in your zone, close enough to collide or board."""

    verb, rule, needs_freedom = "engage", "SF-H09", True
    target: VehicleName

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        vehicles, target = game.state.vehicles, self.target
        if target == own or not pieces.able(game, target):
            yield impossible(f"{target} is not there to be engaged.", "SF-H09")
        if vehicles[target].zone != vehicles[own].zone:
            yield impossible(f"{target} is in another zone.", "SF-H09")
        if vehicles[target].route != vehicles[own].route:
            yield impossible(f"{target} is on another route.", "SF-H25")
        yield from super().hindrances(game, own)

    def steer(self, game: Game, ref: Referee, own: str) -> bool | None:
        vehicles, target = game.state.vehicles, self.target
        ally = vehicles[target].quarry == vehicles[own].quarry
        if ally:
            _unopposed(game, own)
        elif not self.check(game, ref, own, pieces.armor(game, target), target):
            return False
        join_engagement(game, own, target)
        ref.tell("SF-H09 SF-R19" if ally else "SF-H09", "{0} engages {1}.", own, target)
        return None if ally else True

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        others = (n for n in game.scene.vehicle if n != ride(game, actor) and pieces.able(game, n))
        return [cls(actor, target) for target in others]


class BreakFree(Maneuver, frozen=True):
    """Get out of an engagement."""

    verb, rule = "break-free", "SF-H10"

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        if not engaged(game, own):
            yield impossible(f"{own} is not engaged.", "SF-H10")
        yield from super().hindrances(game, own)

    def steer(self, game: Game, ref: Referee, own: str) -> bool | None:
        vehicles = game.state.vehicles
        foes = [one for one in engaged(game, own) if vehicles[one].quarry != vehicles[own].quarry]
        pilots = filter(None, (pieces.helm(game, foe) for foe in foes))
        held = any(
            ref.ask(p, "engagement", "SF-H10", ("hold", "release"), "hold") == "hold"
            for p in pilots
        )
        if held:
            toughest = max(foes, key=lambda foe: pieces.armor(game, foe))
            dc = pieces.armor(game, toughest) + 5 * max(1, len(foes) - 1)
            if not self.check(game, ref, own, dc, toughest):
                return False
        else:
            _unopposed(game, own)
        disengage(game, own)
        ref.tell("SF-H10" if held else "SF-H10 SF-R19", "{0} breaks free.", own)
        return held or None


class Collide(Piloting, frozen=True):
    """Slam into an engaged vehicle: collision damage to it, and half to you."""

    verb, rule, cost, phases, violent = "collide", "SF-H21", "standard", COMBAT, True
    aliases = ("collision", "sideswipe")
    target: VehicleName

    def hindrances(self, game: Game, own: str) -> Iterator[Refusal]:
        if self.target == own or not pieces.able(game, self.target):
            yield impossible(f"{self.target} is not there to be hit.", "SF-H21")
        if self.target not in engaged(game, own):
            yield Refusal(f"{own} is not engaged with {self.target}.", "SF-H21")

    def do(self, game: Game, ref: Referee) -> bool:
        own, target = ride(game, self.actor), self.target
        mods, dc = chase_mods(game, own, self.actor, "", target), pieces.armor(game, target)
        if not ref.check(D20, self.actor, "collision check", "SF-H21", mods, dc, target):
            return False
        ref.tell("SF-H21", "{0} slams into {1}.", own, target)
        damage = collisions.collision_damage(game, ref, own, "SF-H21")
        ignores = game.scene.vehicle[own].ignores_hardness
        collisions.smash(game, ref, target, damage, "SF-H21", ignores)
        collisions.smash(game, ref, own, damage // 2, "SF-H21")
        return True

    @classmethod
    def candidates(cls, game: Game, actor: str) -> Iterable[Self]:
        return [cls(actor, target) for target in pieces.rivals(game, ride(game, actor))]
