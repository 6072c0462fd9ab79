"""A game that holds no secret: each piece that a seat does not know is made like one of its own,
or failing that like one from the game's stock.

Tactics and a ruleset's judgement read every sheet, so a player's suggestion is worked out here.
"""

from contextlib import suppress
from functools import cache
from typing import Any

from msgspec.structs import fields, replace

from motorpool.analysis.position import Position
from motorpool.engine.ruleset import AnyGame, AnyRuleset, Game
from motorpool.engine.sampling import Sampling
from motorpool.engine.scenes import read_sheet
from motorpool.engine.sheets import Person
from motorpool.errors import InputError

_STRANGER = "\n"
"""A name that no piece can have."""


def guess(position: Position) -> Position | None:
    """None if there is nothing to go by: neither the seat nor the game's stock has such a piece."""
    real, made = position.game(), position.game()
    scene, secret = real.scene, position.secret
    actor = real.state.turns.now
    own = [actor, real.rules.operator(real, actor)]
    own += [real.state.people[actor].aboard] if actor in scene.person else []
    known = [name for name in (*own, *scene.piece) if name in scene.piece and name not in secret]
    sheets = dict(scene.piece)
    board = real.rules.board(real)
    drawn = {token.name for token in board.tokens if board.kind != "track"}
    for kind in ("vehicles", "people"):
        states = getattr(real.state, kind)
        if secret.isdisjoint(states):
            continue
        models = ((scene.piece[name], states[name]) for name in known if name in states)
        model = next(models, None) or _from_stock(real, kind)
        if model is None:
            return None
        for name in filter(secret.__contains__, states):
            sheets[name] = _disguised(scene.piece[name], model[0], name in drawn)
            getattr(made.state, kind)[name] = _blurred(real, board, name, states, model[1])
    guessed = replace(
        scene,
        vehicles=tuple(sheets[name] for name in scene.vehicle),
        people=tuple(sheets[name] for name in scene.person),
    )
    state = Game(real.rules, guessed, made.state).key()
    return replace(position, scene=guessed, state=state, secret=frozenset())


def _from_stock(real: AnyGame, kind: str) -> tuple[Any, Any] | None:
    """A stock sheet, and the state that it would have on joining the game."""
    for sheet in _stock(real.rules, kind):
        game = real.copy()
        sheet = replace(sheet, name=_STRANGER, side=game.scene.sides[0])
        game.scene = replace(game.scene, **{kind: (*getattr(game.scene, kind), sheet)})
        with suppress(InputError):  # It does not suit this scene.
            game.rules.join(game, [_STRANGER], Sampling(game, lambda: 0.5))
            return sheet, getattr(game.state, kind)[_STRANGER]
    return None


@cache
def _stock(rules: AnyRuleset, kind: str) -> list[Any]:
    files = rules.bundled("stock").values()
    sheets = [read_sheet(file.read_text("utf-8"), file.name, rules).sheet for file in files]
    return [sheet for sheet in sheets if isinstance(sheet, Person) == (kind == "people")]


def _disguised(sheet: Any, model: Any, on_board: bool) -> Any:
    """The model's sheet under the piece's name. A board that is to scale shows its size."""
    seat = {"aboard": sheet.aboard, "pilots": sheet.pilots} if isinstance(sheet, Person) else {}
    made = replace(model, name=sheet.name, side=sheet.side, tactic="", **seat)
    if on_board and hasattr(sheet, "size"):
        with suppress(ValueError, InputError):  # The model's other numbers forbid that size.
            return replace(made, size=sheet.size)
    return made


def _names_a_piece(value: object, game: AnyGame) -> bool:
    """Who is aboard, or engaged with whom, cannot be borrowed from another piece."""
    items = value if isinstance(value, list | tuple | dict) else ()
    return any(isinstance(item, str) and item in game.scene.piece for item in items)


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
        if _names_a_piece(value, real) or _names_a_piece(other, real):
            continue
        states[name] = replace(true, **{field.name: other})
        is_health = rules.status(real, name).health != status.health and not status.out
        if is_health or (shown() == seen and rules.board(real) == board):
            changes[field.name] = other
    states[name] = true
    return replace(true, **changes)
