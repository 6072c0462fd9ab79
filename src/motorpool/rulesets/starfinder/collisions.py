"""Racing lines, unsafe ground, dodging and crashes: what races, rams and runaways share."""

from motorpool.dice import D20, total
from motorpool.engine.referee import Referee
from motorpool.engine.sheets import GM
from motorpool.rulesets.starfinder import pieces
from motorpool.rulesets.starfinder.damage import halt, hurt, overkill, reflex
from motorpool.rulesets.starfinder.geometry import CLOCKWISE, Line, along, farthest, squares, turned
from motorpool.rulesets.starfinder.ground import Contact, contacts, lies_in
from motorpool.rulesets.starfinder.pieces import helm
from motorpool.rulesets.starfinder.sheets import Motion
from motorpool.rulesets.starfinder.state import Game, VehicleState
from motorpool.rulesets.starfinder.travel import travel
from motorpool.rulesets.starfinder.units import SQUARE_FT

RACE_DC, DEAD_STOP = 10, 5
D4 = total(1, 4)
VEERS = ("hard left", "left", "right", "hard right")


def set_moving(vehicle: VehicleState, motion: Motion) -> None:
    vehicle.motion, vehicle.moved_ago, vehicle.coast_ft = motion, 0, 0
    vehicle.hiding, vehicle.spotted_by = None, ()
    if motion == "racing":
        vehicle.raced_now = True


def piloting_check(game: Game, ref: Referee, name: str, why: str, rule: str, dc: int | None) -> int:
    """The total, which a runaway remembers (SF-47, SF-R14)."""
    who = helm(game, name) or game.state.vehicles[name].pilot or name
    mods = pieces.piloting(game, name, who)
    result = ref.read(D20, who, why, rule, mods, _total, dc, name)
    game.state.vehicles[name].last_check = result
    return result


def _total(result: int, _natural: int) -> int:
    return result


def race_dc(game: Game, name: str) -> int:
    """SF-20 and SF-21."""
    standing_start = pieces.dead_stop(game.state.vehicles[name])
    return RACE_DC + game.scene.vehicle[name].stats.level + DEAD_STOP * standing_start


def fail_race(game: Game, ref: Referee, name: str, blind: bool = False) -> None:
    vehicle, full = game.state.vehicles[name], pieces.full_speed(game, name) // SQUARE_FT
    if pieces.dead_stop(vehicle):
        ref.tell("SF-22", "{0} stalls.", name)
        return
    rough = game.scene.ground == "rough" or lies_in(game, pieces.box(game, name), "rough")
    if rough and vehicle.altitude <= 0:
        ref.tell("SF-23", "Rough ground holds {0} to half speed.", name)
        line = along(vehicle.at, vehicle.heading, full // 2)
    else:
        veer = ref.read(D4, GM, "veer", "SF-24 SF-R10", (), lambda face, _: VEERS[_d4(face)])
        ref.tell("SF-24 SF-R10", "{0} veers {1}.", name, veer)
        long, short = farthest(full, 2, 1)
        way, hard = -1 if veer.endswith("left") else 1, veer.startswith("hard")
        forward, sideways = (short, long) if hard else (long, short)
        line = along(vehicle.at, vehicle.heading, forward, way * sideways)
        if hard and game.scene.settings.hard_veer_turns:
            vehicle.heading = turned(vehicle.heading, way)
    race_along(game, ref, name, line, blind)


def _d4(face: int) -> int:
    return min(max(face, 1), 4) - 1


def race_along(game: Game, ref: Referee, name: str, line: Line, blind: bool = False) -> None:
    vehicle, met = game.state.vehicles[name], contacts(game, name, line)
    set_moving(vehicle, "racing")
    hurtle(game, ref, name, line, met, line.steps, blind)
    report(game, ref, name, line, "SF-20")


def report(game: Game, ref: Referee, name: str, line: Line, rule: str) -> None:
    x, y = game.state.vehicles[name].at
    feet = SQUARE_FT * squares(x - line.x, y - line.y)
    ref.tell(rule, "{0} covers {1} to {2},{3}.", name, game.scene.far(feet), x, y)
    if game.scene.map and pieces.off_map(game, name):
        ref.tell("SF-57", "{0} is off the map.", name)


def hurtle(
    game: Game,
    ref: Referee,
    name: str,
    line: Line,
    met: list[Contact],
    last: int,
    blind: bool,
    aiming: bool = False,
) -> bool:
    """Race along a line as far as step `last`, past whatever is unsafe (SF-25 to SF-27).

    One that is `aiming` a ram loses its chance by failing any check (SF-R02).
    """
    if not met:
        return travel(game, ref, name, line, last=last)
    sheet = game.scene.vehicle[name]
    sighted = not blind and pieces.sees(game, name, SQUARE_FT * squares(line.dx, line.dy))

    def meet(contact: Contact) -> bool:
        patch = game.scene.patch.get(contact.name)
        if not (patch and sheet.all_terrain and sighted):
            dc = game.scene.settings.unsafe_dc + sheet.stats.level
            dc = dc if patch is None or patch.dc is None else patch.dc
            ref.tell("SF-25", "{0} bears down on {1}.", name, contact.name)
            steered = (
                helm(game, name)
                and piloting_check(game, ref, name, "unsafe check", "SF-26", dc) >= dc
            )
            if not steered and (mishap(game, ref, name, contact) or aiming):
                return False
        # It cannot come to rest inside what it clears.
        return contact.kind == "difficult" or contact.last < last

    return travel(game, ref, name, line, met, meet, last=last)


def roll_on(game: Game, ref: Referee, name: str, feet: int, rule: str) -> None:
    """Straight ahead with nobody steering, into whatever is there (SF-42)."""
    vehicle = game.state.vehicles[name]
    line = along(vehicle.at, vehicle.heading, feet // SQUARE_FT)
    minds_terrain = vehicle.motion == "racing" and not game.scene.vehicle[name].all_terrain
    met = [one for one in contacts(game, name, line) if minds_terrain or one.kind != "difficult"]
    travel(game, ref, name, line, met, lambda one: not mishap(game, ref, name, one))
    report(game, ref, name, line, rule)


def mishap(game: Game, ref: Referee, name: str, contact: Contact) -> bool:
    """SF-27 and SF-R11. False if what was in the way got clear."""
    settings, vehicle = game.scene.settings, game.state.vehicles[name]
    patch = game.scene.patch.get(contact.name)
    usual = settings.terrain_mishap if contact.kind == "difficult" else settings.obstacle_mishap
    if ((patch and patch.mishap) or usual) == "spin-out":
        rule = "SF-27 SF-R11"
        vehicle.heading = ref.read(D4, GM, "spin", rule, (), lambda face, _: CLOCKWISE[_d4(face)])
        ref.tell(rule, "{0} spins out short of {1}.", name, contact.name)
        halt(vehicle)
        return True
    to_beat = vehicle.last_check if settings.runaway_dc == "last check" else None
    to_beat = pieces.collision_dc(game, name) if to_beat is None else to_beat
    if avoids(game, ref, contact.name, name, to_beat, "SF-43 SF-R14", "SF-R14"):
        return False
    ref.tell("SF-42", "{0} crashes into {1}.", name, contact.name)
    halt(vehicle)
    _, doubled = double_damage(game, ref, name, "SF-42 SF-R07")
    smash(
        game, ref, contact.name, doubled, "SF-42 SF-R07", game.scene.vehicle[name].ignores_hardness
    )
    smash(game, ref, name, doubled, "SF-42 SF-R07")
    return True


def avoids(
    game: Game, ref: Referee, target: str, name: str, to_beat: int, dodging: str, leaping: str
) -> bool:
    """Whether a pilot dodges the vehicle `name` (SF-34), or a creature leaps clear (SF-33)."""
    state = game.state
    if target in state.people:
        mods = [(game.scene.person[target].reflex, "Reflex", "")]
        dc = pieces.collision_dc(game, name)
        clear = state.people[target].hp > 0 and reflex(ref, target, leaping, mods, dc, name)
    elif target in state.vehicles and state.vehicles[target].hp and (who := helm(game, target)):
        clear = ref.ask(who, "defence", dodging, ("dodge", "take it"), "dodge") == "dodge" and (
            ref.check(
                D20, who, "dodge", dodging, pieces.piloting(game, target, who), to_beat + 1, name
            )
        )
    else:
        return False
    if clear:
        ref.tell(leaping if target in state.people else dodging, "{0} gets clear.", target)
    return clear


def collision_damage(
    game: Game, ref: Referee, name: str, rule: str, most: int | None = None
) -> int:
    """SF-68 to SF-70."""
    dice, sides, _, bonus = game.scene.vehicle[name].collision
    if not dice:
        return bonus
    return max(0, ref.roll(total(dice, sides, bonus), name, "collision damage", rule, (), most))


def double_damage(
    game: Game, ref: Referee, name: str, rule: str, only: str = ""
) -> tuple[int, int]:
    """SF-R07: the first roll, and the doubled total. `only` is its sole victim, if it has one."""
    settings = game.scene.settings
    first = collision_damage(game, ref, name, rule)
    if settings.double_damage == "one roll":
        return first, 2 * first
    most = overkill(game, only) if only and not settings.occupant_percent else None
    return first, first + collision_damage(game, ref, name, rule, most and max(0, most - first))


def smash(game: Game, ref: Referee, name: str, damage: int, rule: str, ignores: int = 0) -> None:
    """Collision damage to one party, and to its occupants if the table plays that way."""
    hurt(game, ref, name, damage, rule, ignores)
    if share := damage * game.scene.settings.occupant_percent // 100:
        for one in pieces.occupants(game, name):
            hurt(game, ref, one, share, "SF-R07")


def run_away(game: Game, ref: Referee, name: str) -> None:
    """The turn of an uncontrolled vehicle."""
    vehicle, settings = game.state.vehicles[name], game.scene.settings
    full, drive = pieces.full_speed(game, name), pieces.drive_speed(game, name)
    if vehicle.autocontrol_on:
        _autocontrol(game, ref, name)
        return
    start = full * settings.coast_after_race // 100 if vehicle.motion == "racing" else drive
    feet = vehicle.coast_ft or start  # SF-R09
    for _ in range(2):  # SF-38
        feet = min(feet * settings.coast_percent // 100, max(full, drive)) // SQUARE_FT * SQUARE_FT
        if not feet:
            ref.tell("SF-38 SF-R09", "{0} rolls to a stop.", name)
            halt(vehicle)
            return
        vehicle.moved_ago, vehicle.coast_ft = 0, feet
        roll_on(game, ref, name, feet, "SF-38 SF-R09")
        if vehicle.motion == "stopped":
            return
        if feet <= drive:
            vehicle.motion = "driving"


def _autocontrol(game: Game, ref: Referee, name: str) -> None:
    """SF-46 and SF-47."""
    vehicle = game.state.vehicles[name]
    ref.tell("SF-46", "{0} holds its course on autocontrol.", name)
    if vehicle.motion == "driving":
        vehicle.moved_ago = 0
        for _ in range(2):
            if vehicle.autocontrol_on:
                feet = vehicle.last_move_ft or pieces.drive_speed(game, name)
                roll_on(game, ref, name, feet, "SF-46")
    elif vehicle.last_check is not None and vehicle.last_check < race_dc(game, name):
        ref.tell(
            "SF-47",
            "{0} repeats its pilot's last check[[0:, {1},]] and fails.",
            name,
            vehicle.last_check,
        )
        fail_race(game, ref, name)
    else:
        full = pieces.full_speed(game, name) // SQUARE_FT
        race_along(game, ref, name, along(vehicle.at, vehicle.heading, full))
