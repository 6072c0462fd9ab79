"""Initiative, and the passing of turns, phases and rounds."""

from collections.abc import Sequence
from itertools import groupby

from motorpool.dice import D20
from motorpool.engine.referee import Referee
from motorpool.rulesets.starfinder import pieces
from motorpool.rulesets.starfinder.collisions import run_away
from motorpool.rulesets.starfinder.damage import halt, let_go
from motorpool.rulesets.starfinder.outcome import review
from motorpool.rulesets.starfinder.pieces import able, helm, ride
from motorpool.rulesets.starfinder.progress import lapse, progress
from motorpool.rulesets.starfinder.state import LONG_AGO, Game

MAX_ROLL_OFFS = 10
MAX_IDLE_PASSES = 6


def roll_initiative(game: Game, ref: Referee, names: Sequence[str]) -> None:
    """SF-C01, for people and then for any vehicle that goes by itself."""
    scene, counts = game.scene, {}
    for name in sorted(names, key=scene.vehicle.__contains__):
        if name in scene.person or goes_alone(game, name):
            bonus = scene.person[name].initiative if name in scene.person else 0
            fixed, mods = scene.piece[name].initiative_roll, [(bonus, "initiative", "")]
            rolled = fixed + bonus if fixed else ref.roll(D20, name, "initiative", "SF-C01", mods)
            counts[name] = rolled, bonus
    for count, tied in groupby(sorted(counts, key=counts.__getitem__), counts.__getitem__):
        for name in _roll_off(ref, list(tied), MAX_ROLL_OFFS):
            game.state.turns.enter(name, *count)


def _roll_off(ref: Referee, tied: list[str], tries: int) -> list[str]:
    if len(tied) < 2 or not tries:
        return tied
    if len(tied) == 2:
        first, second = (D20, tied[0], ()), (D20, tied[1], ())
        lead = ref.contest(first, second, "roll-off", "SF-C01", lambda by: (by > 0) - (by < 0))
        return tied[::lead] if lead else _roll_off(ref, tied, tries - 1)
    rolls = {name: -ref.roll(D20, name, "roll-off", "SF-C01") for name in tied}
    groups = groupby(sorted(tied, key=rolls.__getitem__), rolls.__getitem__)
    return [name for _, again in groups for name in _roll_off(ref, list(again), tries - 1)]


def goes_alone(game: Game, name: str) -> bool:
    """Whether a vehicle needs a count of its own: on autopilot, or as a runaway."""
    vehicle = game.state.vehicles[name]
    return vehicle.autopilot_on or (vehicle.motion != "stopped" and not helm(game, name))


def takes_turn(game: Game, name: str) -> bool:
    """Whether `name` has something to decide in this phase."""
    state = game.state
    person = state.people.get(name)
    if not person:
        vehicle = state.vehicles[name]
        if not (vehicle.autopilot_on and able(game, name)):
            return False
        if state.phase == "combat":
            return game.scene.vehicle[name].war_machine and vehicle.maneuvers < 2
        return not (vehicle.maneuvers if state.phase == "pilot" else vehicle.moved_ago == 0)
    if not person.hp or person.gone:
        return False
    if not person.aboard:
        return state.phase == "grid"
    vehicle = state.vehicles[person.aboard]
    if vehicle.gone != "no" or state.phase == "grid":
        return vehicle.gone == "no"
    if state.phase == "pilot":
        at_helm = vehicle.pilot == name and not vehicle.autopilot_on
        return vehicle.hp > 0 and at_helm and not vehicle.maneuvers
    spent = vehicle.maneuvers > 1 and _steersman(game, person.aboard) == name
    return vehicle.hp > 0 and not (spent and game.scene.settings.double_skips_combat)  # SF-R28


def _steersman(game: Game, own: str) -> str:
    """Who pays for this round's piloting."""
    return game.state.vehicles[own].steered_by or helm(game, own)


def begin_turn(game: Game, name: str) -> None:
    state = game.state
    state.turns.now, state.acted, state.doubling = name, False, 0
    state.budget.refill()
    person = state.people.get(name)
    if person and state.phase != "pilot":
        person.reaction, person.readied, person.delaying = True, None, False  # SF-C02, SF-C03
    vehicle = state.vehicles.get(person.aboard if person else name)
    if vehicle and state.phase == "pilot":
        lapse(vehicle)
    elif vehicle and vehicle.maneuvers and _steersman(game, ride(game, name)) == name:
        state.budget.move = 0  # SF-H03: what piloting did not use is carried over.
        if vehicle.maneuvers > 1:
            state.budget.empty()


def end_turn(game: Game, ref: Referee, name: str) -> None:
    """SF-28 and SF-R12: what becomes of a vehicle that its pilot has left alone."""
    state, own = game.state, ride(game, name)
    vehicle = state.vehicles.get(own)
    if state.phase == "grid" and vehicle and vehicle.motion != "stopped" and vehicle.moved_ago:
        if own == name and not vehicle.autopilot_on:
            run_away(game, ref, name)
        elif helm(game, own) == name:
            if vehicle.motion == "driving" and game.scene.settings.idle_pilot == "stops":
                ref.tell("SF-10 SF-R12", "{0} stops.", own)
                halt(vehicle)
            elif own == name:
                run_away(game, ref, name)
            else:
                let_go(game, ref, name, "SF-28 SF-R12")
    elif state.phase == "pilot" and vehicle and not vehicle.maneuvers:
        ref.tell("SF-H13", "{0} is left uncontrolled this round.", own)
    next_turn(game, ref)


def next_turn(game: Game, ref: Referee) -> None:
    """Pass the turn to whoever can next use it. Runaways and the dying take theirs on the way."""
    state, turns = game.state, game.state.turns
    order = turns.order
    place = order.index(turns.now) + 1 if turns.now in order else 0
    for passes in range(MAX_IDLE_PASSES):
        while place < len(order):
            name = turns.now = order[place]
            if state.phase != "pilot" and _upkeep(game, ref, name):
                place = order.index(name)
            elif takes_turn(game, name) or _only_runaways(game, name):
                begin_turn(game, name)
                return
            place += 1
        if passes and not anyone_left(game):
            break
        place = 0
        _next_phase(game, ref)
    turns.now = ""


def goes_on(game: Game, name: str) -> bool:
    """Whether `name` is fit to finish a turn."""
    return able(game, name) and (name in game.state.people or goes_alone(game, name))


def anyone_left(game: Game) -> bool:
    return any(goes_on(game, name) for name in game.state.turns.order)


def _only_runaways(game: Game, name: str) -> bool:
    """With nobody else to act, a runaway's turn waits for the GM to end it."""
    return (
        name in game.state.vehicles
        and _is_runaway(game, name)
        and not any(one.hp and able(game, n) for n, one in game.state.people.items())
    )


def _is_runaway(game: Game, name: str) -> bool:
    vehicle = game.state.vehicles[name]
    rolling = vehicle.motion != "stopped" and vehicle.moved_ago > 0 and vehicle.gone == "no"
    return rolling and game.state.phase == "grid" and not helm(game, name)


def _upkeep(game: Game, ref: Referee, name: str) -> bool:
    """What happens by itself on a count. True if that is all there is to the turn."""
    state = game.state
    person = state.people.get(name)
    vehicle = state.vehicles.get(person.aboard if person else name)
    if vehicle and vehicle.escaping == name:  # SF-60: every foe has had a turn since.
        vehicle.escaping, vehicle.gone = "", "escaped"
        halt(vehicle)
        ref.tell("SF-60", "{0} is gone.", ride(game, name))
        review(game, ref)
    if not person:
        if _is_runaway(game, name) and not _only_runaways(game, name):
            run_away(game, ref, name)
            return True
    elif not person.hp:
        person.sits_out = False
        if not (person.dead or person.stable):  # SF-C15
            person.dead = not person.resolve
            person.resolve -= not person.dead
            fate = "{0} dies." if person.dead else "{0} is dying[[0:: {1} Resolve left]]."
            ref.tell("SF-C15", fate, name, person.resolve)
        return True
    elif person.sits_out:
        person.sits_out, person.reaction = False, True
        return True
    else:
        person.readied = None  # SF-C03: it lapses even if the turn is skipped.
    return False


def _next_phase(game: Game, ref: Referee) -> None:
    """SF-H03."""
    state = game.state
    if state.phase == "pilot":
        progress(game, ref)
        state.phase = "combat"
        return
    state.turns.round += 1
    if state.phase == "combat":
        state.phase = "pilot"
        for vehicle in state.vehicles.values():
            vehicle.maneuvers, vehicle.steered_by, vehicle.fired = 0, "", ()
        return
    for name, vehicle in state.vehicles.items():
        vehicle.fired = vehicle.ran_over = ()
        vehicle.raced_before, vehicle.raced_now = vehicle.raced_now, False
        vehicle.moved_ago = min(vehicle.moved_ago + 1, LONG_AGO)
        if game.scene.map:
            away = min(vehicle.rounds_away, game.scene.settings.return_rounds) + 1
            vehicle.rounds_away = away if pieces.off_map(game, name) else 0
