"""The moments of play at which a piece's actions are tried for its page."""

from collections import defaultdict
from contextlib import closing, suppress

from motorpool.analysis.position import Position, snapshot
from motorpool.engine.encounter import Encounter
from motorpool.engine.sheets import GM, AnyScene
from motorpool.engine.words import quote
from motorpool.errors import MotorpoolError

_MOST_ACTIONS = 20
"""For each piece in a round, which need not end once play has gone past an ending."""


def opening(encounter: Encounter, actor: str, seat: str) -> Position:
    """The start of the scene, as if the actor went first."""
    with closing(encounter.fork()) as trial:
        with suppress(MotorpoolError):  # Some pieces take no turns of their own.
            trial.apply(f"gm turn {quote(actor)}")
        return snapshot(trial, seat)


def first_round(scene: AnyScene, *, by_gm: bool) -> dict[str, list[Position]]:
    """The start of each turn in a round played by tactics. In a game with phases, that is when
    most actions are first offered."""
    found: dict[str, list[Position]] = defaultdict(list)
    seen = set()
    # Without its hidden pieces a scene may not be playable, or may end at once.
    with suppress(MotorpoolError), closing(Encounter.new(scene, seed=0)) as trial:
        for _ in range(_MOST_ACTIONS * len(scene.piece)):
            if (game := trial.game).state.turns.round > 1:
                break
            if trial.ending:
                trial.apply("gm play-on")
            actor = game.state.turns.now
            if (turn := (actor, game.rules.phase(game))) not in seen:
                seen.add(turn)
                found[actor].append(snapshot(trial, GM if by_gm else actor))
            trial.play_turn()
    return found
