"""Initiative, Rounds and turns."""

from collections.abc import Iterable

from motorpool.dice import total
from motorpool.engine.referee import Referee
from motorpool.rulesets.sails.distance import between
from motorpool.rulesets.sails.parts import BEYOND
from motorpool.rulesets.sails.state import Game, Share, score
from motorpool.rulesets.sails.tribulations import shake_off, wear_off

D6 = total(1, 6)


def swiftness_added(game: Game, name: str) -> tuple[int, str, str]:
    """SS-11, SS-12: a pilot adds the lower Swiftness, and anyone else their own."""
    own, aboard = score(game, name, "swiftness"), game.state.people[name].aboard
    if not aboard or game.state.vehicles[aboard].pilot != name:
        return own, "Swiftness", "SS-12" if aboard else "SS-C07"
    return min(own, score(game, aboard, "swiftness")), "lower Swiftness", "SS-11"


def roll_initiative(game: Game, ref: Referee, names: Iterable[str]) -> None:
    """SS-C07, SS-C08."""
    turns = game.state.turns
    for name in names:
        sheet, added = game.scene.person[name], swiftness_added(game, name)
        if sheet.initiative_roll:
            count = sheet.initiative_roll + added[0]
            ref.tell(added[2], "{0} has a set Initiative[[0: of {1}]].", name, count)
        else:
            count = ref.roll(D6, name, "initiative", "SS-C07", [added])
        turns.enter(name, count, added[0])
    _share_turns(game, ref)


def _share_turns(game: Game, ref: Referee) -> None:
    """SS-C07: players who tie go together."""
    state, last = game.state, dict[int, str]()
    for name in list(state.turns.order):
        counts = state.turns.counts.get(name)
        if not counts or game.scene.person[name].side != game.scene.players:
            continue
        if partner := last.get(counts[0]):
            state.turns.move(name, partner, after=True)
            if name not in state.shared or partner not in state.shared:
                ref.tell("SS-C07", "{0} and {1} tie, and share a turn.", partner, name)
            for one in (partner, name):
                state.shared.setdefault(one, Share(counts[0]))
        last[counts[0]] = name


def in_shared_turn(game: Game, name: str) -> bool:
    """Whether the turn in hand is one that `name` shares and has not ended."""
    state = game.state
    mine, theirs = state.shared.get(name), state.shared.get(state.turns.now)
    return bool(mine and theirs and mine.initiative == theirs.initiative and mine.turn == "begun")


def in_pursuit(game: Game) -> list[tuple[str, str]]:
    """Each pursuer with each quarry that it has not lost."""
    pairs = ((one, other) for one in game.scene.pursuers for other in game.scene.quarries)
    return [pair for pair in pairs if between(game, *pair) != BEYOND]


def open_round(game: Game) -> bool:
    """SS-R14: whether a chase roll comes first. If so, a pursuer's pilot is called on for it."""
    state = game.state
    pilots = [state.vehicles[pursuer].pilot for pursuer, _ in in_pursuit(game)]
    able = (name for name in (*pilots, *state.turns.order) if name and state.people[name].lp)
    caller = next(able, "") if pilots else ""
    state.chase_due = bool(caller)
    if caller:
        state.turns.now = caller
    return state.chase_due


def first_turn(game: Game, ref: Referee) -> None:
    game.state.turns.now, game.state.chase_due = "", False
    next_turn(game, ref)


def next_turn(game: Game, ref: Referee) -> None:
    """Pass the turn to the next character who is not out."""
    state = game.state
    turns = state.turns
    wrapped = False
    while turns.order:
        if turns.advance():
            if wrapped:  # Everyone is out.
                break
            wrapped = True
            _new_round(game, ref)
            if game.scene.is_chase and open_round(game):
                return
        name = turns.now
        person = state.people[name]
        if not person.lp:
            continue
        if name not in state.shared:
            begin_turn(game, ref, name)
            return
        if state.shared[name].turn != "over":
            for one, share in state.shared.items():
                if share.initiative == state.shared[name].initiative and share.turn == "waiting":
                    share.turn = "begun"
                    if state.people[one].lp:
                        begin_turn(game, ref, one)
            return
    turns.now = ""


def begin_turn(game: Game, ref: Referee, name: str) -> None:
    """SS-R19: a vehicle's turn is its pilot's."""
    person = game.state.people[name]
    if person.tribulations:
        shake_off(game, ref, name)
    vehicle = game.state.vehicles.get(person.aboard)
    if vehicle and vehicle.tribulations and vehicle.pilot == name:
        shake_off(game, ref, person.aboard)


def _new_round(game: Game, ref: Referee) -> None:
    """SS-R19, SS-26: actions, weapons and defences are fresh, as are repairs in combat."""
    state = game.state
    state.turns.round += 1
    ref.tell("SS-C08", "Round {0} begins.", state.turns.round)
    actions, downtime = game.scene.settings.actions, game.scene.mode == "downtime"
    for name, vehicle in state.vehicles.items():
        vehicle.fired.clear()
        if vehicle.defences or vehicle.mended:
            vehicle.defences, vehicle.mended = 0, downtime and vehicle.mended
        if vehicle.tribulations:
            wear_off(ref, name, vehicle)
    for name, person in state.people.items():
        person.actions = actions
        if person.defences or person.mended or person.distracted:
            person.defences, person.mended, person.distracted = 0, downtime and person.mended, False
        if person.tribulations:
            wear_off(ref, name, person)
    for share in state.shared.values():
        share.die, share.turn = "ready", "waiting"
