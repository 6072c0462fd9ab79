"""Checks that play, previews and simulation agree, and that odds give nothing away."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, suppress
from itertools import islice
from math import fsum, sqrt
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from motorpool.analysis.chain import STALEMATE, UNFINISHED, who_is_out
from motorpool.analysis.position import Position, snapshot
from motorpool.analysis.preview import preview
from motorpool.analysis.replay import replay
from motorpool.analysis.simulate import Simulator, simulate
from motorpool.analysis.suggest import suggest
from motorpool.engine.actions import Action, menu
from motorpool.engine.answers import Seating
from motorpool.engine.branching import branches
from motorpool.engine.encounter import Encounter
from motorpool.engine.live import Generator, Live
from motorpool.engine.referee import Referee
from motorpool.engine.ruleset import AnyGame, Game
from motorpool.engine.sampling import Sampling
from motorpool.engine.sheets import AnyScene
from motorpool.errors import InputError

MAX_PATHS = 1_500
"""An action with more paths than this is left to the checks that do not branch."""
DRAWS = 60


def check_referees_agree(scene: AnyScene, seed: int, moments: int = 12) -> int:
    """An action's branches sum to 1, and live and sampled play fall among them about as often as
    they should. Gives how many actions were compared."""
    random, generator, compared = Random(seed), Generator(seed), 0
    referees: list[Callable[[AnyGame], Referee]] = [
        lambda game: Live(game, generator, Seating()),
        lambda game: Sampling(game, random.random),
    ]
    for encounter, action in _moments(scene, seed, moments):
        game = encounter.game
        odds = _odds(game, action)
        if odds is None:
            continue
        assert abs(fsum(odds.values()) - 1) < 1e-9, f"The branches of {action} do not sum to 1"
        for referee in referees:
            seen: Counter[Hashable] = Counter()
            for _ in range(DRAWS if len(odds) > 1 else 1):
                result = action.resolve(after := game.copy(), referee(after))
                seen[after.key(), result] += 1
            assert seen.keys() <= odds.keys(), f"{action} went a way that no branch does"
            for outcome, p in odds.items():
                expected = p * seen.total()
                close = abs(seen[outcome] - expected) <= 5 * sqrt(expected) + 3
                assert close, f"{action} does not go as often as its branches say"
        success = preview(encounter, action).success
        if success and success.exact:
            p = fsum(p for (_, result), p in odds.items() if result)
            assert abs(success.p - p) < 1e-9, f"The preview of {action} is not exact"
        compared += 1
    return compared


def check_canonical(scene: AnyScene, seed: int, moments: int = 25) -> None:
    """From a state and from its canonical form, the same dice give the same future."""
    for encounter, _ in _moments(scene, seed, moments):
        whole, short = encounter.game.copy(), encounter.game.copy()
        whole.rules.canonical(short)
        referees = [Sampling(game, Random(seed).random) for game in (whole, short)]
        for _ in range(10):
            if whole.rules.ending(whole) or not whole.state.turns.now:
                break
            steps = [_step(referee) for referee in referees]
            assert steps[0] == steps[1], f"Canonical form changes the future: {steps}"
            whole.rules.canonical(short)


def _step(referee: Sampling) -> object:
    game = referee.game
    began, action = game.state.turns.round, game.choose()
    result = action.resolve(game, referee)
    end = game.rules.ending(game)
    rounds = game.state.turns.round - began
    return action.actor, action.verb, result, end and end.name, rounds, who_is_out(game)


def check_replay(scene: AnyScene, seed: int) -> None:
    """A sampled run, played again as a real encounter, ends in the same way. So do runs that
    remember what the rules did, and runs that do not."""
    first, second = (
        Simulator(scene, seed, remember=way).play(range(1, 5)) for way in (True, False)
    )
    assert (first.first, first.actions, first.out) == (second.first, second.actions, second.out)
    tally = simulate(scene, seed, range(1, 2))
    [(name, _)] = tally.ends
    with closing(replay(scene, seed, 1)) as encounter:
        assert (encounter.ending.name if encounter.ending else name) == name
        assert encounter.ending or name in (STALEMATE, UNFINISHED)
        assert name == STALEMATE or set(who_is_out(encounter.game)) == set(tally.out)


def check_odds_keep_secrets(scene: AnyScene, seed: int, moments: int = 10) -> int:
    """Changing numbers that a seat cannot see changes neither its previews nor its suggestion.
    Gives how many were compared."""
    random, compared = Random(seed), 0
    for encounter, action in _moments(replace(scene, secrets=True), seed, moments):
        game = encounter.game
        true = snapshot(encounter, game.rules.operator(game, action.actor))
        if action.actor not in true.plays or action.refusal(true.game()):
            continue
        other = _with_other_secrets(true, random)
        if other != true:
            assert preview(true, action) == preview(other, action), f"{action} gives a secret away"
            assert suggest(true) == suggest(other), f"A suggestion for {true.seat} gives one away"
            compared += 1
    return compared


def _with_other_secrets(position: Position, random: Random) -> Position:
    """Each secret number is changed, unless that shows on the board, a card or the menu."""
    game = position.game()
    shown = _shown(game)
    secret = sorted(position.secret)
    for name in random.sample(secret, min(3, len(secret))):
        for path in list(_numbers(game.scene.piece[name])):
            with suppress(ValueError, InputError):  # The sheet does not allow that number.
                sheets = {**game.scene.piece}
                sheets[name] = _raised(sheets[name], path, random.randint(1, 3))
                scene = replace(
                    game.scene,
                    vehicles=tuple(sheets[one] for one in game.scene.vehicle),
                    people=tuple(sheets[one] for one in game.scene.person),
                )
                if _shown(changed := Game(game.rules, scene, game.state)) == shown:
                    game = changed
    return replace(position, scene=game.scene)


def _shown(game: AnyGame) -> object:
    rules = game.rules
    cards = [
        (rules.status(game, name)[2:], [fact for fact in rules.card(game, name) if not fact.secret])
        for name in game.scene.piece
    ]
    facts = (fact for sheet in game.scene.piece.values() for fact in rules.sheet_facts(sheet))
    legal = [one.legal for one in menu(game, game.state.turns.now)]
    return rules.board(game), cards, [fact for fact in facts if not fact.secret], legal


def _numbers(model: Struct) -> Iterator[tuple[str, ...]]:
    for name, value in asdict(model).items():
        if isinstance(value, Struct):
            yield from ((name, *rest) for rest in _numbers(value))
        elif type(value) is int:
            yield (name,)


def _raised(model: Any, path: tuple[str, ...], by: int) -> Any:
    value = getattr(model, path[0])
    return replace(model, **{path[0]: _raised(value, path[1:], by) if path[1:] else value + by})


def _moments(scene: AnyScene, seed: int, count: int) -> Iterator[tuple[Encounter, Action]]:
    """Moments along a game that tactics play, each with a legal action: theirs, or any."""
    random = Random(seed)
    with closing(Encounter.new(scene, seed)) as encounter:
        for _ in range(count):
            game = encounter.game
            if encounter.ending or not game.state.turns.now:
                return
            verbs = [one.legal for one in menu(game, game.state.turns.now) if one.legal]
            yield encounter, random.choice([game.choose(), random.choice(random.choice(verbs))])
            for _ in range(random.randint(1, 3)):
                if not encounter.ending and encounter.game.state.turns.now:
                    encounter.play_turn()


def _odds(game: AnyGame, action: Action) -> dict[tuple[bytes, Any], float] | None:
    """The chance of each state and result, or None if there are too many paths."""
    found = list(islice(branches(game, action.resolve), MAX_PATHS + 1))
    odds: dict[tuple[bytes, Any], float] = defaultdict(float)
    for branch in found:
        odds[branch.game.key(), branch.result] += branch.chance
    return odds if len(found) <= MAX_PATHS else None
