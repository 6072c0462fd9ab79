"""Whether a shot is legal, at what range, and at what Hindrance."""

from collections.abc import Sequence

from motorpool.engine.actions import Refusal, impossible
from motorpool.engine.referee import Mod
from motorpool.rulesets.lurasko import groups, sight, speed
from motorpool.rulesets.lurasko.crew import cannot_drive
from motorpool.rulesets.lurasko.rolls import as_crew
from motorpool.rulesets.lurasko.sheets import ZONE, Weapon
from motorpool.rulesets.lurasko.speed import EXTREME, LONG, MEDIUM, SHORT
from motorpool.rulesets.lurasko.state import (
    Game,
    PersonState,
    VehicleState,
    aloft,
    carrier,
    held,
    inside,
    mid_run,
)

HEAVY = LIGHT_AT_EXTREME = 2
FROM_SC2 = 3


class Shot:
    """One attack, worked out. Refusals, the roll and tactics all read it."""

    __slots__ = (
        "area", "attacker", "dogfight", "firer", "full_auto", "game", "hits_group", "mods", "place",
        "range", "rapid", "refusals", "sc", "strafing", "target", "weapons",
    )  # fmt: skip

    def __init__(
        self,
        game: Game,
        attacker: str,
        firer: str,
        target: str,
        weapons: Sequence[Weapon],
        single: bool = False,
    ) -> None:
        self.game, self.attacker, self.firer, self.target = game, attacker, firer, target
        self.weapons = weapons
        self.place = carrier(game, target)
        self.sc = self.place.sc
        """The Speed Class whose rules protect the target (LA-54)."""
        self.area = self.full_auto = False
        self.rapid = True
        for weapon in weapons:
            bursts = weapon.full_auto and not single
            self.area |= weapon.area is not None
            self.full_auto |= bursts
            self.rapid &= bursts or weapon.energy  # LA-20
        self.range = SHORT
        self.mods: list[Mod] = []
        self.refusals: list[Refusal] = []
        self.strafing = self.dogfight = False
        self.hits_group = False
        """It is aimed at a group or a zone, and so at no one in particular."""

    def refuse(self, reason: str, rule: str) -> None:
        self.refusals.append(Refusal(reason, rule))

    def hinder(self, hindrance: int, reason: str, rule: str) -> None:
        if hindrance:
            self.mods.append((-hindrance, reason, rule))

    def hinder_for_class(self, sc: int, rule: str = "", halved: bool = False) -> None:
        if sc:
            hindrance = speed.class_hindrance(self.game, sc, self.rapid) // (1 + halved)
            cited = ("LA-20 LA-R01" if sc == 4 else "LA-20") if self.rapid else "LA-19"
            self.hinder(hindrance, "Speed Class", cited + rule)

    def caution(self) -> None:
        if not self.area:
            self.refusals.append(impossible("Only an AoE can be used with caution.", "LA-C23"))
        if self.hits_group:
            self.refuse("There is no caution at this speed.", "LA-17")
        self.hinder(self.game.scene.settings.caution_hindrance, "caution", "LA-C23")


def check_target(shot: Shot) -> None:
    """What no attacker can aim at."""
    game, target = shot.game, shot.target
    vehicle = game.state.vehicles.get(target)
    gone = isinstance(shot.place, VehicleState) and shot.place.gone
    if target == shot.attacker or gone or (vehicle and vehicle.wreck == "destroyed"):
        shot.refusals.append(impossible(f"{target} is not there to attack.", "LA-C19"))
    if not sight.can_target(game, shot.attacker, target):
        shot.refuse(f"{shot.attacker} cannot see {target}.", "LA-50" if vehicle else "LA-28")


def from_the_ground(shot: Shot, step: int, own_sc: int, tracker: bool = False) -> None:
    """The range and Speed Class Hindrance of a shot from a step (LA-19 to LA-21, LA-54)."""
    game, place = shot.game, shot.place
    plane = place if isinstance(place, VehicleState) and place.height != "none" else None
    sc = shot.sc = max(place.sc, own_sc) if plane else place.sc
    shot.range = speed.range_between(game, step, place.step)
    distant = sc and not plane and shot.range >= EXTREME and speed.zones_from_path(place, step) > 1
    shot.hinder_for_class(sc, " LA-54" if sc > place.sc else " LA-R15" if distant else "")
    if not sc:
        return
    zones = speed.zones_from_path(place, step)
    if plane and plane.sc:
        if plane.strafed is None and not tracker and sc < 4:
            shot.refuse("The ground can fire only just after its strafing run.", "LA-27")
        zones = abs(step // ZONE - (plane.step // ZONE if plane.strafed is None else plane.strafed))
    bands = speed.CLASSES[sc].shot_from
    if zones < len(bands):
        shot.range = bands[zones]
    elif plane or shot.range < EXTREME or not game.scene.settings.extreme_movers:  # LA-R15
        shot.range = LONG
        only = "only in a dogfight" if not bands else "only from near its path"
        shot.refuse(f"At SC{sc}, {shot.target} can be attacked {only}.", "LA-21")


def limit_for_speed(shot: Shot, sc: int) -> None:
    """What a shooter at SC1 or more can pick out on the ground (LA-17)."""
    if sc == 4:
        shot.refuse("At SC4 nothing on the ground can be attacked.", "LA-17")
    elif sc == 3:
        shot.hits_group = True
        if not all(weapon.zone for weapon in shot.weapons):
            shot.refuse("At SC3 only a weapon that covers a zone can be used.", "LA-17")
    elif sc and shot.target in shot.game.state.people:
        shot.hits_group = True
        if not all(weapon.area for weapon in shot.weapons):
            shot.refuse("At this speed, characters can be attacked only by an AoE.", "LA-17")


def vehicle_shot(
    game: Game, name: str, firer: str, target: str, weapons: Sequence[Weapon], single: bool = False
) -> Shot:
    shot = Shot(game, name, firer, target, weapons, single)
    vehicle, person = game.state.vehicles[name], game.state.people.get(target)
    check_target(shot)
    if person and inside(person):
        shot.refusals.append(impossible(f"{target} is inside a vehicle.", "LA-07"))
    elif person and person.aboard == name:
        shot.refusals.append(impossible("A vehicle cannot attack its own riders.", "LA-98"))
    elif person and person.aboard and shot.place.sc and aloft(shot.place) and aloft(vehicle):
        shot.refuse(f"{person.aboard} and its riders cannot be strafed; dogfight it.", "LA-60")
    if vehicle.height == "none":
        _from_land(shot, vehicle, person)
    elif not person and aloft(shot.place) and (shot.place.sc or held(vehicle, target)):
        _in_dogfight(shot, vehicle)
    else:
        _from_the_air(shot, vehicle, person)
    _check_mounts(shot, vehicle)
    _check_competency(shot, vehicle)
    if shot.range == EXTREME:
        shot.hinder(LIGHT_AT_EXTREME * any(not one.heavy for one in weapons), "not heavy", "LA-44")
    else:
        shot.hinder(HEAVY * any(one.heavy for one in weapons), "heavy", "LA-36")  # LA-R05
    if vehicle.ramming == target:
        shot.refuse("It cannot fire on what it is trying to ram.", "LA-99")
    if vehicle.weaponry >= game.scene.settings.failure_cap:
        shot.refuse("Its weapons have failed.", "LA-C17")
    shot.hinder(
        vehicle.weaponry * game.scene.settings.failure_hindrance, "Weaponry Failure", "LA-C17"
    )
    shot.mods += as_crew(game, name, firer)
    return shot


def _from_land(shot: Shot, vehicle: VehicleState, person: PersonState | None) -> None:
    game, name = shot.game, shot.attacker
    if vehicle.sc > 1:
        shot.refuse("A land vehicle cannot attack at SC2.", "LA-18")
    limit_for_speed(shot, vehicle.sc)
    from_the_ground(shot, vehicle.step, vehicle.sc, game.scene.vehicle[name].tracker)
    if shot.range >= EXTREME:
        _at_extreme_range(shot, vehicle)
    elif vehicle.sc:
        shot.range = max(shot.range, MEDIUM)  # LA-40, LA-R14
    elif person and not (person.aboard or shot.place.sc) and shot.place.step == vehicle.step:
        shot.hinder(groups.vehicle_at(game, vehicle.step) == name, "engaged", "LA-98")


def extreme_limit(game: Game, name: str, target: str) -> Refusal | None:
    """Why a piece is no target for an extreme range battle (LA-41)."""
    vehicle, place = game.state.vehicles[name], carrier(game, target)
    if speed.range_between(game, vehicle.step, place.step) > EXTREME:
        return Refusal(f"{target} is more than half a mile away.", "LA-41")
    if not game.scene.open_ground:
        return Refusal("The ground is not open enough for extreme range.", "LA-41")
    if aloft(place) or aloft(vehicle):
        return Refusal("Extreme range is for battles on the surface.", "LA-41")
    person = game.state.people.get(target)
    if person and game.scene.vehicle[name].side not in person.called_by:
        return Refusal("A character that far off must be called in by a spotter.", "LA-106")
    return None


def _at_extreme_range(shot: Shot, vehicle: VehicleState) -> None:
    game, name = shot.game, shot.attacker
    shot.range = EXTREME
    if limit := extreme_limit(game, name, shot.target):
        shot.refusals.append(limit)
    if shot.full_auto:
        shot.refuse("There is no full-auto at extreme range; fire single.", "LA-45")
    if game.state.people[shot.firer].aimed != shot.target:
        shot.refuse(f"{shot.firer} must first aim at {shot.target}.", "LA-42")
    if (vehicle.used_move or vehicle.sc) and not game.scene.vehicle[name].stabilized:
        shot.refuse("It cannot move and fire at extreme range in one round.", "LA-49")
    if (target := game.state.vehicles.get(shot.target)) and target.hull_down:
        shot.hinder(sight.COVER[game.scene.clutter], "hull-down", "LA-52")


def _from_the_air(shot: Shot, plane: VehicleState, person: PersonState | None) -> None:
    """An attack on the ground, or on an aircraft at SC0 (LA-60)."""
    game, place = shot.game, shot.place
    if not speed.low_enough(game, plane, plane.sc):
        shot.refuse("It is too high to attack the ground; shed energy.", "LA-68")
    if plane.turn_about and not mid_run(plane):
        shot.refuse("It is still turning about.", "LA-23")
    if plane.inbound:
        shot.refuse("It has not yet arrived.", "LA-26")
    limit_for_speed(shot, plane.sc)
    if not plane.sc:
        from_the_ground(shot, plane.step, 0)
        if shot.range >= EXTREME:
            shot.range = LONG
            shot.refuse(f"{shot.target} is beyond long range.", "LA-41")
    else:
        shot.strafing, shot.range = True, LONG  # LA-22
        if mid_run(plane) and plane.strafed != place.step // ZONE:
            shot.refuse("One run crosses only one zone.", "LA-21")
        elsewhere = shot.firer != plane.pilot and speed.zones_apart(plane.step, place.step)
        if elsewhere and cannot_drive(game, shot.attacker):
            shot.refuse(f"Nobody is flying it toward {shot.target}.", "LA-04")
        if plane.sc < 3:  # From SC3 the target is the zone itself.
            level = plane.sc == place.sc
            shot.hinder_for_class(place.sc, " LA-57 LA-R12" if level else "", halved=level)
            shot.hinder(FROM_SC2 * (plane.sc == 2 and not person), "from SC2", "LA-55")
    mover = not person and not shot.hits_group and (place.sc or place.moved)
    if mover and speed.effective_spd(game, shot.target) > speed.effective_spd(game, shot.attacker):
        shot.refuse(f"{shot.target} is traveling faster than the aircraft.", "LA-56")


def _in_dogfight(shot: Shot, plane: VehicleState) -> None:
    shot.dogfight = True
    shot.range = MEDIUM if shot.place.sc <= 1 else LONG  # LA-R16
    degree = held(plane, shot.target)
    if not degree:
        rule = "LA-62" if shot.target in plane.foes else "LA-60"
        shot.refuse(f"It needs advantage over {shot.target} in a dogfight.", rule)
    if degree < (2 if shot.rapid else 3):  # LA-63
        shot.hinder_for_class(shot.place.sc, " LA-62 LA-R17" if degree == 2 else " LA-62")


def _check_mounts(shot: Shot, vehicle: VehicleState) -> None:
    if vehicle.overturned and not shot.game.scene.settings.overturned_fires:
        shot.refuse("It is overturned.", "LA-R27")
    if shot.weapons[0].mount == "turret":
        excused = shot.dogfight and shot.game.scene.settings.dogfight_turrets  # LA-R16
        if vehicle.sc > 1 and vehicle.height != "none" and not excused:
            shot.refuse("An aircraft cannot use turrets at SC2 or more.", "LA-18")
    elif speed.immobilized(shot.game, vehicle):
        shot.refuse("An immobilized vehicle fires only its turrets.", "LA-C18")
    elif shot.strafing or shot.dogfight:
        return
    elif vehicle.sc:
        shot.refuse("Above SC0, fixed weapons are for aircraft only.", "LA-18")
    elif vehicle.used_move:
        shot.refuse("Fixed weapons need the round's movement, and it was used.", "LA-13")


def is_competent(game: Game, name: str, firer: str) -> bool:
    sheet = game.scene.person[firer]
    return sheet.aerial_gunnery if game.scene.vehicle[name].aircraft else sheet.gunnery


def _check_competency(shot: Shot, vehicle: VehicleState) -> None:
    if (vehicle.sc or shot.range > SHORT) and not is_competent(
        shot.game, shot.attacker, shot.firer
    ):
        shot.refuse("Without competency, only at SC0 and short range.", "LA-37")
