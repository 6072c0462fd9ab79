"""A game that holds no secret: each piece that a seat does not know is made like one of its own.

Tactics and a ruleset's judgement read every sheet, so a player's suggestion is worked out here.
"""

from typing import Any

from msgspec.structs import fields, replace

from motorpool.analysis.position import Position
from motorpool.engine.ruleset import AnyGame, Game
from motorpool.engine.sheets import Person


def guess(position: Position) -> Position | None:
    """None if the seat knows no piece of the kind to go by."""
    real, made = position.game(), position.game()
    scene, secret = real.scene, position.secret
    actor = real.state.turns.now
    own = [actor, real.rules.operator(real, actor)]
    own += [real.state.people[actor].aboard] if actor in scene.person else []
    known = [name for name in (*own, *scene.piece) if name in scene.piece and name not in secret]
    sheets = dict(scene.piece)
    board = real.rules.board(real)
    for kind, made_states in (("vehicles", made.state.vehicles), ("people", made.state.people)):
        states = getattr(real.state, kind)
        model = next((name for name in known if name in states), None)
        for name in filter(secret.__contains__, states):
            if model is None:
                return None
            sheets[name] = _disguised(scene.piece[name], scene.piece[model])
            made_states[name] = _blurred(real, board, name, states, states[model])
    guessed = replace(
        scene,
        vehicles=tuple(sheets[name] for name in scene.vehicle),
        people=tuple(sheets[name] for name in scene.person),
    )
    state = Game(real.rules, guessed, made.state).key()
    return replace(position, scene=guessed, state=state, secret=frozenset())


def _disguised(sheet: Any, model: Any) -> Any:
    seat = {"aboard": sheet.aboard, "pilots": sheet.pilots} if isinstance(sheet, Person) else {}
    return replace(model, name=sheet.name, side=sheet.side, tactic="", **seat)


def _blurred(real: AnyGame, board: object, name: str, states: dict[str, Any], model: Any) -> Any:
    """The piece's state with the model's numbers, but for those that anyone can see."""
    rules, true = real.rules, states[name]

    def shown() -> tuple[object, ...]:
        status = rules.status(real, name)
        facts = [fact for fact in rules.card(real, name) if not fact.secret]
        return status.out, status.conditions, facts

    status, seen = rules.status(real, name), shown()
    changes = {}
    for field in fields(true):
        value, other = getattr(true, field.name), getattr(model, field.name)
        if value == other or isinstance(value, str | bool | None) or other is None:
            continue
        states[name] = replace(true, **{field.name: other})
        is_health = rules.status(real, name).health != status.health and not status.out
        if is_health or (shown() == seen and rules.board(real) == board):
            changes[field.name] = other
    states[name] = true
    return replace(true, **changes)
