"""Armor, failures, injuries, falls and crashes."""

from bisect import bisect_left
from collections.abc import Iterable

from motorpool.dice import D20
from motorpool.engine.referee import Referee
from motorpool.engine.sheets import GM
from motorpool.rulesets.lurasko import speed
from motorpool.rulesets.lurasko.rolls import as_crew, by_the_book, on_dex
from motorpool.rulesets.lurasko.sheets import FAILURES
from motorpool.rulesets.lurasko.standins import Fall
from motorpool.rulesets.lurasko.state import Game, can_act, degrees, helpless, inside

Hits = Iterable[tuple[int, int]]
"""The damage and drive of each weapon in one attack."""
NO_ARMOR = (-1, -1)
MOST_DAMAGE = 1_000_000


def past_armor(game: Game, hits: Hits, armor: tuple[int, int], driven: bool = False) -> int:
    """Weapons meet armor singly, then sum (LA-R04). `driven` is the drive option (LA-C13)."""
    settings, dealt = game.scene.settings, 0
    for damage, drive in hits:
        drive = drive * settings.drive_option_percent // 100 if driven else drive
        dealt += settings.through_armor(damage, drive, armor)
    return dealt


def dealt_to(game: Game, ref: Referee, name: str, ours: int, rule: str = "LA-C14") -> int:
    """Our figure for some damage, or the GM's, who is first told whose it is."""
    if game.scene.settings.own_book:
        ref.tell(rule, "The book decides the damage to {0}.", name)
    return by_the_book(game, ref, "damage dealt", rule, ours, MOST_DAMAGE)


def armor_rule(game: Game) -> str:
    """The stand-in for a result past armor to cite, unless the table's book gave the figure."""
    return "" if game.scene.settings.own_book else " LA-C14"


def harm(
    game: Game, ref: Referee, name: str, damage: int, kind: str, source: str, rule: str
) -> None:
    """Deal damage that has passed armor. A blank `kind` is rolled for by `source`."""
    rule += armor_rule(game)
    if not damage:
        ref.tell(rule, "{0} takes no damage.", name)
    elif name in game.state.vehicles:
        _damage_vehicle(game, ref, name, damage, kind, source, rule)
    else:
        injure(game, ref, name, damage, "Core" if kind == "structural" else "", rule)


def _damage_vehicle(
    game: Game, ref: Referee, name: str, damage: int, kind: str, source: str, rule: str
) -> None:
    vehicle, factor = game.state.vehicles[name], game.scene.vehicle[name].failure_factor
    gained = (vehicle.damage + damage) // factor - vehicle.damage // factor  # LA-C15
    vehicle.damage += damage
    ref.tell(rule, "{0} is damaged[[0:: {1}, making {2}]].", name, damage, vehicle.damage)
    gained = by_the_book(game, ref, "degrees of failure", "LA-C15", gained, MOST_DAMAGE)
    if not gained:
        return
    could_move = not speed.immobilized(game, vehicle)
    kind = kind or _failure_type(game, ref, source)
    if kind != "structural":  # LA-C17
        taken = min(gained, max(0, game.scene.settings.failure_cap - getattr(vehicle, kind)))
        setattr(vehicle, kind, getattr(vehicle, kind) + taken)
        gained -= taken
        if taken:
            _tell_failure(ref, name, kind, getattr(vehicle, kind))
    if gained:
        vehicle.structural += gained
        _tell_failure(ref, name, "structural", vehicle.structural)
    apply_failures(game, ref, name)
    if could_move and speed.immobilized(game, vehicle) and not vehicle.wreck:
        ref.tell("LA-C18 LA-C17", "{0} is immobilized.", name)


def _tell_failure(ref: Referee, name: str, kind: str, degree: int) -> None:
    template = "{0} suffers {1} Failure[[0:, now of degree {2}]]."
    ref.tell("LA-C15 LA-C17", template, name, kind.title(), degree)


def _failure_type(game: Game, ref: Referee, source: str) -> str:
    settings = game.scene.settings
    if settings.own_book:
        kind = ref.ask(GM, "failure type", "LA-C16", (*FAILURES, "random"), "random")
        if kind != "random":
            return kind
    table = settings.failure_table
    return ref.read(
        D20,
        source,
        "failure type",
        "LA-C16",
        (),
        lambda roll, _: FAILURES[bisect_left(table, roll)],
    )


def wreck_of(game: Game, name: str) -> str:
    """LA-C17."""
    vehicle, settings = game.state.vehicles[name], game.scene.settings
    if vehicle.structural >= settings.destroyed_at:
        return "destroyed"
    broken = vehicle.structural >= settings.disabled_at or vehicle.control >= settings.failure_cap
    return "disabled" if broken else ""


def apply_failures(game: Game, ref: Referee, name: str) -> None:
    """Bring a vehicle's speed and condition into line with its failures."""
    vehicle, wreck = game.state.vehicles[name], wreck_of(game, name)
    if wreck and vehicle.height != "none":
        crash(game, ref, name)
    elif wreck == "destroyed" != vehicle.wreck:
        vehicle.wreck = "destroyed"
        ref.tell("LA-C19 LA-C17", "{0} is destroyed.", name)
        _shake_company(game, ref, name, game.scene.settings.wreck_fall)
    elif wreck == "disabled" != vehicle.wreck:
        vehicle.wreck = "disabled"
        ref.tell("LA-C19 LA-C17", "{0} is disabled.", name)
    elif not wreck:
        vehicle.wreck = ""
    stopped = vehicle.wreck or vehicle.overturned
    top = speed.lowest_class(game, name) if stopped else speed.top_class(game, name)
    if vehicle.sc > top:
        vehicle.sc = top
        ref.tell("LA-09 LA-C17", "{0} drops to SC{1}.", name, top)


def leave_dogfight(game: Game, name: str, foes: Iterable[str]) -> None:
    vehicles = game.state.vehicles
    for foe in list(foes):
        for one, other in ((vehicles[name], foe), (vehicles[foe], name)):
            one.foes = [each for each in one.foes if each != other]
            if one.over == other:
                one.over, one.advantage = "", 0


def _ground(game: Game, name: str) -> None:
    vehicle = game.state.vehicles[name]
    leave_dogfight(game, name, vehicle.foes)
    vehicle.height, vehicle.strafed = "none", None
    vehicle.sc = vehicle.energy = vehicle.turn_about = vehicle.pilotless = vehicle.inbound = 0


def crash(game: Game, ref: Referee, name: str) -> None:
    vehicle = game.state.vehicles[name]
    _ground(game, name)
    vehicle.wreck = "destroyed"
    vehicle.structural = max(vehicle.structural, game.scene.settings.destroyed_at)
    ref.tell("LA-C19", "{0} crashes and is destroyed.", name)
    _shake_company(game, ref, name, game.scene.settings.crash_fall)


def crash_land(game: Game, ref: Referee, name: str) -> bool:
    pilot, die = game.state.vehicles[name].pilot, game.scene.settings.crash_landing_die
    flown = bool(pilot) and can_act(game, pilot)
    if flown and on_dex(
        game, ref, pilot, die, "crash-landing", "LA-C19", as_crew(game, name, pilot)
    ):
        _ground(game, name)
        ref.tell("LA-C19 LA-C18", "{0} crash-lands.", name)
        _shake_company(game, ref, name, game.scene.settings.crash_landing_fall)
        return True
    crash(game, ref, name)
    return False


def _shake_company(game: Game, ref: Referee, name: str, height: Fall) -> None:
    for one in game.state.vehicles[name].company:
        fall(game, ref, one, speed.FALLS.index(height), "LA-C19 LA-C22")


def is_dead(game: Game, name: str) -> bool:
    return degrees(game, name) >= game.scene.settings.dead_at


def fall(game: Game, ref: Referee, name: str, rank: int, rule: str, kind: str = "Mobility") -> None:
    """LA-C22."""
    if rank <= speed.NONE or is_dead(game, name):
        return
    person, settings = game.state.people[name], game.scene.settings
    damage = settings.fall_damage[rank - 1]
    ref.tell(rule, "{0} takes a {1} fall.", name, speed.FALLS[rank])
    if settings.falls_knock_down and not inside(person):  # LA-92
        person.knocked_down = True
    if not helpless(game, name) and on_dex(game, ref, name, 20, "fall roll", "LA-C22"):
        damage = damage * settings.fall_roll_percent // 100
    if damage := dealt_to(game, ref, name, damage, "LA-C22"):
        injure(game, ref, name, damage, kind, rule)


def injure(game: Game, ref: Referee, name: str, damage: int, kind: str, rule: str) -> None:
    person, settings, before = game.state.people[name], game.scene.settings, degrees(game, name)
    person.damage += damage
    after = degrees(game, name)
    ref.tell(rule, "{0} is hurt[[0:: {1} damage, making {2}]].", name, damage, person.damage)
    if after > before:
        template = "{0} suffers {1} Injury[[0:, now of degree {2} in all]]."
        ref.tell("LA-C20 LA-C21", template, name, kind or "an", after)
    if before < settings.dead_at <= after:
        ref.tell("LA-C21", "{0} is dead.", name)
    elif before < settings.incapacitated_at <= after:
        ref.tell("LA-C21", "{0} is incapacitated.", name)
    if after >= settings.incapacitated_at:
        person.sc, person.flying = 0, False
