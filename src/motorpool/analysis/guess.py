"""A game that holds no secret: each piece that a seat does not know is made like whichever looks
most like it, among the seat's own and the game's stock.

Tactics and a ruleset's judgement read every sheet, so a player's suggestion is worked out here.
"""

from collections import defaultdict
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec.structs import replace

from motorpool.analysis.position import Position
from motorpool.engine.board import Board, Fact
from motorpool.engine.ruleset import AnyGame, AnyRuleset, Game
from motorpool.engine.sampling import Sampling
from motorpool.engine.scenes import read_sheet
from motorpool.engine.sheets import Person
from motorpool.errors import InputError

_MAX_MODELS = 12
_STRANGER = "\n"
"""A name that no piece can have."""
_latest: tuple[Position, Position | None] | None = None
"""A menu previews many actions from one position."""


def guess(position: Position) -> Position | None:
    """None if there is nothing to go by: neither the seat nor the game's stock has such a piece."""
    global _latest
    latest = _latest
    if not latest or latest[0] is not position:
        latest = _latest = position, _guessed(position)
    return latest[1]


def _guessed(position: Position) -> Position | None:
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
        alike: dict[frozenset[Fact], list[str]] = defaultdict(list)
        for name in filter(secret.__contains__, states):
            alike[_looks(real.rules, scene.piece[name])].append(name)
        ours = [scene.piece[name] for name in dict.fromkeys(known) if name in states][:_MAX_MODELS]
        for looks, names in alike.items():
            if (model := _model(real, kind, ours, looks)) is None:
                return None
            for name in names:
                sheets[name] = _disguised(scene.piece[name], model[0], name in drawn)
            getattr(made.state, kind).update(_blurred(real, board, names, states, model[1]))
    guessed = replace(
        scene,
        vehicles=tuple(sheets[name] for name in scene.vehicle),
        people=tuple(sheets[name] for name in scene.person),
    )
    state = Game(real.rules, guessed, made.state).key()
    return replace(position, scene=guessed, state=state, secret=frozenset())


def _looks(rules: AnyRuleset, sheet: Any) -> frozenset[Fact]:
    return frozenset(fact for fact in rules.sheet_facts(sheet) if not fact.secret)


def _model(
    real: AnyGame, kind: str, ours: list[Any], looks: frozenset[Fact]
) -> tuple[Any, Any] | None:
    """The sheet that looks most like that, and its state. One of ours wins a tie."""
    will_do = any(looks <= _looks(real.rules, sheet) for sheet in ours)
    models = ours if will_do else [*ours, *_stock(real.rules, kind)]
    for sheet in sorted(models, key=lambda sheet: -len(looks & _looks(real.rules, sheet))):
        if any(sheet is one for one in ours):
            return sheet, getattr(real.state, kind)[sheet.name]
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
    """The model's sheet under the piece's name, in its part. A board to scale shows its size."""
    seat = {"aboard": sheet.aboard, "pilots": sheet.pilots} if isinstance(sheet, Person) else {}
    made = replace(model, name=sheet.name, side=sheet.side, tactic="", **seat)
    for key in ("role", "size") if on_board else ("role",):
        if hasattr(sheet, key):
            with suppress(ValueError, InputError):  # The model's other numbers forbid it.
                made = replace(made, **{key: getattr(sheet, key)})
    return made


def _names_a_piece(value: object, game: AnyGame) -> bool:
    """Who is aboard, or engaged with whom, cannot be borrowed from another piece."""
    items = value if isinstance(value, list | tuple | dict) else ()
    return any(isinstance(item, str) and item in game.scene.piece for item in items)


def _blurred(
    real: AnyGame, board: Board, names: list[str], states: dict[str, Any], model: Any
) -> dict[str, Any]:
    """Those pieces' states with the model's numbers, but for the ones that anyone can see."""
    rules, made = real.rules, {name: states[name] for name in names}

    def shown(name: str) -> tuple[object, ...]:
        status = rules.status(real, name)
        facts = [fact for fact in rules.card(real, name) if not fact.secret]
        return status.out, status.conditions, facts

    before = cache(lambda name: (rules.status(real, name), shown(name)))
    for field in model.__struct_fields__:
        other, healths, unshown = getattr(model, field), [], {}
        for name in () if other is None or _names_a_piece(other, real) else names:
            true, value = states[name], getattr(states[name], field)
            if value == other or isinstance(value, str | bool | None):
                continue
            if _names_a_piece(value, real):
                continue
            status, seen = before(name)
            states[name] = replace(true, **{field: other})
            if rules.status(real, name).health != status.health and not status.out:
                healths.append(name)
            elif shown(name) == seen:
                unshown[name] = states[name]
            states[name] = true
        for name in (*healths, *_off_the_board(real, board, states, unshown)):
            made[name] = replace(made[name], **{field: other})
    return made


def _off_the_board(
    real: AnyGame, board: Board, states: dict[str, Any], changed: dict[str, Any]
) -> list[str]:
    """The pieces whose changed state leaves the board as it is. Drawing a board takes long in a
    crowd, so they are tried together first."""
    if not changed:
        return []
    true = {name: states[name] for name in changed}
    states.update(changed)
    drawn = real.rules.board(real)
    states.update(true)
    if drawn == board or len(changed) == 1:
        return list(changed) if drawn == board else []
    tokens = {token.name: token for token in board.tokens}
    moved = {token.name for token in drawn.tokens if token != tokens.get(token.name)}
    rest = [(name, state) for name, state in changed.items() if name not in moved]
    parts = [rest] if len(rest) < len(changed) else [rest[::2], rest[1::2]]
    return [name for part in parts for name in _off_the_board(real, board, states, dict(part))]
