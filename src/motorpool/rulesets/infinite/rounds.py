"""Initiative, turns, and what happens as each turn and round ends."""

from collections import Counter
from collections.abc import Iterable

from motorpool.engine.budget import Budget
from motorpool.engine.referee import Referee
from motorpool.rulesets.infinite import harm
from motorpool.rulesets.infinite.acting import Act
from motorpool.rulesets.infinite.collisions import coast
from motorpool.rulesets.infinite.endings import note_contact, racing
from motorpool.rulesets.infinite.state import Body, Game, Guard, driver, gone, profile
from motorpool.rulesets.infinite.tables import legendary


def takes_turns(game: Game, name: str) -> bool:
    """People do, and so do animals with their own will to fight."""
    sheet = game.scene.vehicle.get(name)
    return sheet is None or (sheet.fights and not sheet.machine)


def roll_initiative(game: Game, ref: Referee, names: Iterable[str]) -> None:
    """INF-C06. Those who still tie on COM and DEX roll off, unless their face was fixed."""
    turns = game.state.turns
    counts: dict[str, tuple[int, ...]] = {}
    for name in names:
        if takes_turns(game, name):
            mind = profile(game, name).mind
            poise = mind.composure
            mods = [(mind.dexterity, "DEX", ""), (poise, "COM", "")]
            mods.append((legendary(poise), "Legendary COM", ""))
            if mind.initiative_roll:
                count = mind.initiative_roll + sum(mod[0] for mod in mods)
            else:
                count = ref.roll(harm.D10, name, "initiative", "INF-C06", mods)
            counts[name] = (count, poise, mind.dexterity)
    placed = {name: tuple(count[:3]) for name, count in turns.counts.items()}
    ties, before = Counter([*placed.values(), *counts.values()]), Counter(placed.values())
    # A newcomer's rival rolls off too, if they have had nobody to do it against.
    rivals = {name: key for name, key in placed.items() if ties[key] > before[key] == 1}
    for name, key in (rivals | counts).items():
        tied = ties[key] > 1 and not profile(game, name).mind.initiative_roll
        turns.enter(name, *key, ref.roll(harm.D10, name, "tie-break", "INF-C06") if tied else 0)


def can_act(game: Game, name: str) -> bool:
    if person := game.state.people.get(name):
        return not person.out
    animal = game.state.vehicles[name]
    return not (animal.out or animal.driven or driver(game, name))


def _relax(game: Game, name: str) -> None:
    """Evading, parrying and exposure end, and defense successes refill."""
    stance = game.state.guards.pop(name, None)
    if stance and (stance.total or stance.steeled):
        game.state.guards[name] = Guard(total=stance.total, steeled=stance.steeled)


def begin_turn(game: Game, ref: Referee, name: str) -> None:
    state = game.state
    state.turns.now = name
    for other, vehicle in state.vehicles.items():
        if vehicle.station == name:
            vehicle.station = ""
        if vehicle.follows == name:
            vehicle.actions = None
            if state.guards:
                _relax(game, other)
    if state.guards:
        _relax(game, name)
    person = state.people.get(name)
    if not person:
        state.vehicles[name].actions, state.vehicles[name].driven = Budget(1, 1, 1), True
    elif person.owes == "turn":
        ref.tell("INF-68", "{0} spent this turn helping.", name)
    elif not person.out:
        person.actions = Budget(1, 1, 1 if person.owes == "nothing" else 0)
    if person:
        person.owes = "nothing"


def end_turn(game: Game, ref: Referee) -> None:
    state = game.state
    name = state.turns.now
    if person := state.people.get(name):
        person.actions.empty()
    elif name:
        state.vehicles[name].actions = None
    pass_turn(game, ref)


def _move_on(game: Game, ref: Referee, name: str) -> None:
    """As a turn goes by, what that person drives coasts, and what they last drove (INF-R20)."""
    for other, vehicle in game.state.vehicles.items():
        if vehicle.follows == name:
            vehicle.actions = None
            if not vehicle.moved and (
                game.scene.settings.coast_on == "old-count" or driver(game, other)
            ):
                _coast(game, ref, other)


def hand_on(game: Game, name: str) -> None:
    """When a driver is removed, their machine keeps its place: after whoever came before."""
    order = game.state.turns.order
    place = order.index(name) if name in order else 0
    before = [one for one in order[:place] if one in game.state.people]
    for vehicle in game.state.vehicles.values():
        if vehicle.follows == name:
            vehicle.follows = before[-1] if before else ""


def _coast(game: Game, ref: Referee, name: str) -> None:
    vehicle = game.state.vehicles[name]
    if (vehicle.speed or vehicle.altitude) and name in game.scene.machines:
        running = game.scene.goal == "catch" and racing(game, name)
        coast(game, ref, name)
        if running:
            note_contact(game, name, ())


def pass_turn(game: Game, ref: Referee) -> None:
    """On to the next who can act. With nobody able, each `end` lets one round go by."""
    turns = game.state.turns
    for _ in range(len(turns.order)):
        if turns.now:
            _move_on(game, ref, turns.now)
        if turns.advance():
            _end_round(game, ref)
        able = can_act(game, turns.now)
        if able or turns.now in game.state.people:
            begin_turn(game, ref, turns.now)
        if able:
            return
    if not turns.order:
        if turns.now:
            _end_round(game, ref)
        turns.now = next(iter(game.scene.piece), "")


def _end_round(game: Game, ref: Referee) -> None:
    state, vehicles = game.state, game.state.vehicles
    for name, vehicle in vehicles.items():
        if not vehicle.moved:
            _coast(game, ref, name)
    for name, vehicle in vehicles.items():
        if vehicle.fuse == 1:
            harm.explode(game, ref, name)
    for vehicle in vehicles.values():
        vehicle.moved = vehicle.driven = False
        if vehicle.fuse:
            vehicle.fuse -= 1
    for group in (state.people, vehicles):
        for name, piece in group.items():
            if piece.aggravated and piece.out and not gone(game, name):
                _bleed(game, ref, name, piece)
    if game.scene.settings.evade_until == "round-end":
        for stance in state.guards.values():
            stance.evading = False
    state.attacked = {}
    state.turns.round += 1


def _bleed(game: Game, ref: Referee, name: str, piece: Body) -> None:
    """With no healthy box and any A, one more box turns A each round (INF-C16)."""
    if piece.bashing or piece.lethal:
        if piece.bashing:
            piece.bashing -= 1
        else:
            piece.lethal -= 1
        piece.aggravated += 1
        alive = piece.bashing or piece.lethal
        ref.tell("INF-C16", "{0} is dying." if alive else "{0} is dead.", name)


class End(Act, frozen=True):
    """End the turn. A machine that you have not driven coasts."""

    verb, rule = "end", "INF-53"
    aliases = ("end-turn", "pass", "coast")

    def resolve(self, game: Game, ref: Referee) -> None:
        end_turn(game, ref)
