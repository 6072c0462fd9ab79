"""The round: a movement phase, then turns, and what happens as each begins and ends."""

from collections.abc import Iterable

from motorpool.engine.referee import Referee
from motorpool.rulesets.lurasko import speed
from motorpool.rulesets.lurasko.boarding import hold_on
from motorpool.rulesets.lurasko.crew import at_station, cannot_drive
from motorpool.rulesets.lurasko.damage import crash, crash_land
from motorpool.rulesets.lurasko.endings import harm_is_possible
from motorpool.rulesets.lurasko.groups import compartment, shake_off_calls
from motorpool.rulesets.lurasko.rolls import graded
from motorpool.rulesets.lurasko.state import Game, allied, can_act, helpless, inside, is_out

GLIDE_LOSS = 5


def roll_turn_order(game: Game, names: Iterable[str], ref: Referee) -> None:
    """LA-C06. Crew at a station take the place after their vehicle (LA-R33)."""
    scene, turns, crew = game.scene, game.state.turns, []
    for name in names:
        if name in scene.vehicle:
            cabin = [scene.person[one] for one in compartment(game, name, False)]
            cabin = [one for one in cabin if one.role != "passenger" or at_station(game, one.name)]
            lookouts = [one for one in cabin if one.sees_out and one.side == scene.piece[name].side]
            dex, rule = max((one.dex for one in lookouts), default=0), "LA-02 LA-C06"
        elif at_station(game, name):
            crew.append(name)
            continue
        else:
            dex, rule = scene.person[name].dex, "LA-C06"
        if (fixed := scene.piece[name].initiative_roll) is not None:
            margin = dex - fixed
        else:
            roll = (scene.settings.turn_order_die, dex)
            margin = graded(game, ref, name, roll, "turn order", rule, (), int)
        turns.enter(name, margin, dex)
    for name in reversed(crew):
        turns.move(name, game.state.people[name].aboard, after=True)


def open_phase(game: Game) -> None:
    game.state.waiting = game.state.turns.order[::-1]


def pass_on(game: Game, ref: Referee) -> None:
    """Go to whoever is next with something to decide, through new phases and rounds."""
    state = game.state
    for _ in range(4):  # The rest of this phase and one whole round find anyone there is.
        while state.waiting:
            name = state.waiting.pop()
            if (begin_move if state.phase == "movement" else _acts)(game, ref, name):
                state.turns.now = name
                return
        if state.phase == "movement":
            state.phase = "action"
        else:
            _new_round(game, ref)
        open_phase(game)
    state.turns.now = ""


def _new_round(game: Game, ref: Referee) -> None:
    state = game.state
    state.phase = "movement"
    state.turns.round += 1
    ref.tell("LA-C05", "Round {0}.", state.turns.round)
    for vehicle in state.vehicles.values():
        vehicle.major = vehicle.ramming = ""
        vehicle.under_way, vehicle.moved, vehicle.used_move = vehicle.moved > 0, 0, False
    for person in state.people.values():
        person.major = person.bypass = ""
        person.moved = person.matched = 0
        person.used_move = person.minor_used = person.alighted = False
    quiet = min(state.harmless_rounds + 1, game.scene.settings.stalemate_rounds)
    state.harmless_rounds = 0 if harm_is_possible(game) else quiet


def begin_move(game: Game, ref: Referee, name: str) -> bool:
    """Whether a piece has a choice in the movement phase. If not, it stops or flies on."""
    vehicle = game.state.vehicles.get(name)
    if vehicle is None:
        person = game.state.people[name]
        if person.aboard or person.rides:
            return False
        if person.knocked_down or not can_act(game, name):  # LA-C11
            person.sc = 0
            return False
        return True
    if vehicle.wreck or vehicle.gone or vehicle.foes or vehicle.overturned:
        return False
    if not cannot_drive(game, name):
        return vehicle.height != "none" or not speed.immobilized(game, vehicle)  # LA-C18
    if vehicle.height == "none" and vehicle.sc:
        vehicle.sc = 0
        ref.tell("LA-04", "With nobody driving, {0} stops.", name)
    elif vehicle.sc and vehicle.pilot and not helpless(game, vehicle.pilot):
        vehicle.moved = speed.CLASSES[vehicle.sc].steps[1]
        vehicle.step += vehicle.heading * vehicle.moved
        vehicle.circled = 0
        shake_off_calls(game, name)
        ref.tell("LA-05", "{0} flies straight on.", name)
    return False


def _acts(game: Game, ref: Referee, name: str) -> bool:
    """Begin a piece's turn, unless it has none to take."""
    if game.state.stuns:
        _tick_stuns(game, ref, name)
    if is_out(game, name):
        rider = game.state.people.get(name)
        if rider and rider.on_top and not game.state.vehicles[rider.aboard].gone:
            hold_on(game, ref, name)  # LA-78: the helpless cannot, if it is moving.
        return False
    if vehicle := game.state.vehicles.get(name):
        if not (vehicle.pilot or vehicle.gunners or vehicle.height != "none"):
            return False
    elif _only_crews(game, name):
        return False
    begin_turn(game, ref, name)
    return not is_out(game, name)


def _only_crews(game: Game, name: str) -> bool:
    """Crew need no turn of their own until their vehicle is wrecked or boarded (LA-R33)."""
    person = game.state.people[name]
    if not inside(person) or not at_station(game, name):
        return False
    vehicle = game.state.vehicles[person.aboard]
    if vehicle.wreck:
        return False
    for one in vehicle.company:
        if not allied(game, one, name) and not is_out(game, one):
            return person.major != ""
    return True


def _tick_stuns(game: Game, ref: Referee, origin: str) -> None:
    """LA-C05."""
    for stun in game.state.stuns:
        stun.rounds -= stun.origin == origin
        if stun.rounds <= 0:
            game.state.people[stun.who].stunned = False
            ref.tell("LA-C05 LA-C11", "{0} is no longer stunned.", stun.who)
    game.state.stuns = [stun for stun in game.state.stuns if stun.rounds > 0]


def begin_turn(game: Game, ref: Referee, name: str) -> None:
    vehicle = game.state.vehicles.get(name)
    if vehicle is None:
        if game.state.people[name].on_top:
            hold_on(game, ref, name)
    elif vehicle.height != "none":
        sheet = game.scene.vehicle[name]
        vehicle.sheds, vehicle.slowed = 0, False
        vehicle.since_run += 1
        if vehicle.strafed is None or vehicle.since_run >= game.scene.settings.return_fire_turns:
            vehicle.strafed, vehicle.since_run = None, 0  # LA-R30
        vehicle.efficiency = sheet.efn  # LA-72
        gain = min(sheet.pwr, sheet.max_energy - vehicle.energy)
        if gain and vehicle.gain_energy and not speed.immobilized(game, vehicle):
            vehicle.energy += gain
            ref.tell("LA-71", "[[0:{0} gains {1} energy, making {2}.]]", name, gain, vehicle.energy)


def end_turn(game: Game, ref: Referee, name: str) -> None:
    vehicle = game.state.vehicles.get(name)
    if vehicle and vehicle.height != "none" and not vehicle.gone:
        _fly(game, ref, name)
    elif (person := game.state.people.get(name)) and person.aboard:
        plane = game.state.vehicles[person.aboard]
        flies = plane.pilot == name and plane.height != "none" and not helpless(game, name)
        if flies and person.aboard not in game.state.waiting:
            _check_pilot(game, ref, person.aboard)
    pass_on(game, ref)


def _fly(game: Game, ref: Referee, name: str) -> None:
    vehicle = game.state.vehicles[name]
    pilot = vehicle.pilot
    if vehicle.inbound:
        vehicle.inbound -= 1
        if not vehicle.inbound:
            ref.tell("LA-26", "{0} is coming in, and can strafe next round.", name)
    # A boarded pilot whose own turn is still to come may yet fight in place of flying (LA-84).
    if pilot not in game.state.waiting or _only_crews(game, pilot) or helpless(game, pilot):
        _check_pilot(game, ref, name)
    if not vehicle.wreck and speed.immobilized(game, vehicle):
        vehicle.energy = max(0, vehicle.energy - GLIDE_LOSS)
        ref.tell("LA-C18", "{0} glides lower[[0:, to {1} energy]].", name, vehicle.energy)
        if not vehicle.energy:
            crash_land(game, ref, name)


def _check_pilot(game: Game, ref: Referee, name: str) -> None:
    """Count the turns in a row that nobody has flown an aircraft."""
    vehicle = game.state.vehicles[name]
    pilot = vehicle.pilot
    if pilot and not helpless(game, pilot) and game.state.people[pilot].major != "own":
        vehicle.pilotless = 0
        return
    vehicle.pilotless += 1
    ref.tell("LA-04 LA-05 LA-R03", "Nobody flies {0}: turn {1}.", name, vehicle.pilotless)
    if vehicle.pilotless >= game.scene.settings.pilotless_turns:
        crash(game, ref, name)
