"""Moving along a line on the grid, with the reactions that this sets off on the way."""

from collections.abc import Callable, Iterator, Sequence

from motorpool.engine.referee import Referee
from motorpool.engine.secrets import hidden
from motorpool.rulesets.starfinder import pieces, shooting
from motorpool.rulesets.starfinder.damage import share_count
from motorpool.rulesets.starfinder.geometry import Line, apart, grown, squares
from motorpool.rulesets.starfinder.ground import Contact
from motorpool.rulesets.starfinder.pieces import able, box, side_of
from motorpool.rulesets.starfinder.state import Game
from motorpool.rulesets.starfinder.units import SQUARE_FT

_READIED, _OPPORTUNITY, _CONTACT = range(3)
Event = tuple[int, int, str, str]
"""The step at which it happens, its kind, who acts or is met, and against whom."""


def travel(
    game: Game,
    ref: Referee,
    mover: str,
    line: Line,
    met: Sequence[Contact] = (),
    meet: Callable[[Contact], bool] | None = None,
    *,
    last: int | None = None,
    asked: list[str] | None = None,
) -> bool:
    """Move to the end of the line, or to its step `last`. True if nothing cut that short.

    `meet` is called a step before each contact, and says whether the mover goes on. `asked`
    lists those who have had their one chance at an attack of opportunity in this move.
    """
    state = game.state
    piece = state.vehicles.get(mover) or state.people[mover]
    last = line.steps if last is None else last
    events: list[Event] = [(one.first - 1, _CONTACT, "", str(i)) for i, one in enumerate(met)]
    if game.scene.guards:
        events += _openings(game, mover, line, last)
    for name, person in state.people.items():
        if person.readied and not person.readied.command:
            events += _triggers(game, name, mover, line, last)
    if events:
        asked = [] if asked is None else asked
        events.sort(key=lambda event: event[:2])
    for step, kind, name, other in events:
        piece.at = line.at(step)
        if kind == _READIED:
            _fire_readied(game, ref, name, other)
        elif kind == _OPPORTUNITY:
            if asked is not None and name not in asked:
                asked.append(name)
                _opportunity(game, ref, name, mover)
        elif meet and not meet(met[int(other)]):
            return False
        if not piece.hp:
            return False
    piece.at = line.at(last)
    return True


def _openings(game: Game, mover: str, line: Line, last: int) -> Iterator[Event]:
    """SF-C13, SF-08 and SF-29: where the mover first leaves each foe's reach."""
    scene, side = game.scene, side_of(game, mover)
    for name, weapon in scene.guards.items():
        if game.state.people[name].reaction and scene.side[name] != side:
            reach = shooting.reach(weapon) // SQUARE_FT
            step = _first_within(game, mover, line, name, reach)
            if step is not None and step < last and pieces.ride(game, name) != mover:
                yield step, _OPPORTUNITY, name, mover


def provoke(game: Game, ref: Referee, name: str) -> None:
    """Let foes in reach strike at someone who shoots or climbs (SF-09). Not in a chase (SF-H19)."""
    scene = game.scene
    for foe in scene.guards if game.state.phase == "grid" else ():
        if game.state.people[foe].reaction and scene.side[foe] != scene.side[name]:
            _opportunity(game, ref, foe, name)


def provoke_climb(game: Game, ref: Referee, own: str) -> list[str]:
    """SF-08: a vehicle that changes height leaves its squares. Gives those who had their chance."""
    side = side_of(game, own)
    near = [
        name
        for name, weapon in game.scene.guards.items()
        if game.scene.side[name] != side and pieces.ride(game, name) != own
        if pieces.distance(game, name, own) <= shooting.reach(weapon)
    ]
    for name in near:
        _opportunity(game, ref, name, own)
    return near


def _can_react(game: Game, name: str, target: str) -> bool:
    """Nobody reacts to what only the GM knows of, or while running a vehicle (SF-C20)."""
    ready = able(game, name) and able(game, target) and not pieces.busy(game, name)
    return ready and target not in hidden(game)


def _opportunity(game: Game, ref: Referee, name: str, target: str) -> None:
    weapon, person = game.scene.guards[name], game.state.people[name]
    if pieces.distance(game, name, target) > shooting.reach(weapon):
        return
    if not (person.reaction and _can_react(game, name, target)):
        return
    cover = shooting.cover_of(game, name, target)
    # SF-09: a vehicle's own cover shields its occupants from this only when it is total.
    aboard = target in game.state.people and game.state.people[target].aboard
    if cover == "total" or (cover != "none" and not aboard):
        return
    if ref.ask(name, "attack of opportunity", "SF-C13", ("attack", "pass"), "attack") == "attack":
        person.reaction = False
        shooting.strike(game, ref, name, target, weapon, opportunity=True)


def _triggers(game: Game, name: str, mover: str, line: Line, last: int) -> Iterator[Event]:
    """SF-58: where a readied attack first has a foe in range, whichever of the two moves."""
    readied, side = game.state.people[name].readied, game.scene.side[name]
    assert readied
    wanted, within = readied.target, readied.within_ft // SQUARE_FT
    if pieces.ride(game, name) == mover:
        foes = (
            [wanted] if wanted else [one for one in game.scene.piece if _exposed(game, one, side)]
        )
        pairs = [(foe, foe) for foe in foes]
    elif mover in (wanted, wanted and pieces.ride(game, wanted)) or (
        not wanted and side_of(game, mover) != side
    ):
        pairs = [(wanted or mover, name)]
    else:
        return
    for foe, still in pairs:
        if (step := _first_within(game, mover, line, still, within)) is not None and step <= last:
            yield step, _READIED, name, foe


def _exposed(game: Game, name: str, side: str) -> bool:
    """Whether it is a foe on foot or a foe's vehicle, in plain sight."""
    return (
        pieces.ride(game, name) in ("", name)
        and side_of(game, name) != side
        and able(game, name)
        and not game.scene.piece[name].hidden
        and not pieces.hiding_from(game, name, side)
    )


def _first_within(game: Game, mover: str, line: Line, still: str, within: int) -> int | None:
    """The first step that brings the mover within so many squares of a piece that stays put."""
    size, there = game.scene.across[mover], box(game, still)
    if not (span := line.span(size, grown(there, within))):
        return None
    height = (pieces.altitude(game, mover) - pieces.altitude(game, still)) // SQUARE_FT
    for step in range(span[0], span[1] + 1):
        if squares(apart((*line.at(step), size, size), there), height) <= within:
            return step
    return None


def _fire_readied(game: Game, ref: Referee, name: str, target: str) -> None:
    readied = game.state.people[name].readied
    if not (readied and _can_react(game, name, target)):
        return
    weapon = (
        shooting.find_weapon(game, name, readied.weapon)
        if readied.weapon
        else shooting.best_weapon(game, name, target)
    )
    if not weapon or next(shooting.objections(game, name, target, weapon), None):
        return
    if ref.ask(name, "readied attack", "SF-58", ("attack", "hold"), "attack") == "attack":
        spend_readied(game, name)
        if not weapon.melee:
            provoke(game, ref, name)
        if able(game, name):
            shooting.strike(game, ref, name, target, weapon)


def spend_readied(game: Game, name: str) -> None:
    """SF-C03: their count moves to the turn in hand, and that stands for their next turn."""
    person, turns = game.state.people[name], game.state.turns
    before = bool(person.readied and person.readied.defensive)
    person.readied = None
    if turns.now != name and turns.now in turns.order:
        own = game.state.vehicles.get(person.aboard)
        if own and own.escaping == name:  # SF-60: the last volley runs to their old count.
            own.escaping = person.aboard
            share_count(game, person.aboard, name)
        turns.move(name, turns.now, after=not before)
        person.sits_out = not before
