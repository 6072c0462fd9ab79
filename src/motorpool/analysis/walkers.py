"""Two ways through one sampled game. Given the same random numbers, they go the same way."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import pairwise

from motorpool.analysis.chain import STALEMATE, UNFINISHED, End, who_is_out
from motorpool.dice import Dice
from motorpool.engine.referee import Mods
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sampling import Sampling
from motorpool.engine.sheets import AnyScene

ACTIONS_A_ROUND = 100
"""For each piece. Only a tactic that never ends its turn goes past it."""
_MAX_LEARNT_BYTES = 30_000_000


def most_actions(scene: AnyScene) -> int:
    return ACTIONS_A_ROUND * len(scene.piece)


class Walker:
    """Runs the rules for every action."""

    def __init__(self, game: AnyGame, random: Callable[[], float]) -> None:
        self.set_up = game.key()
        self.most = most_actions(game.scene)
        self.referee = Sampling(game, random)
        self.cited = self.referee.cited
        self.round = 1
        self.actions = 0

    def begin(self) -> None:
        referee = self.referee
        referee.cited = self.cited
        game = referee.game = referee.game.with_key(self.set_up)
        game.rules.start(game, referee)
        self.round = 1

    def game(self) -> AnyGame:
        return self.referee.game

    def play_until(self, stop: int) -> End | None:
        """Play to an end, or to the start of round `stop`. `round` is that of the last action."""
        referee, game = self.referee, self.referee.game
        state, ending, choose = game.state, game.rules.ending, game.choose
        taken, limit = 0, self.most
        try:
            while not (end := ending(game)):
                turns = state.turns
                if turns.round > self.round:
                    self.round, limit = turns.round, taken + self.most
                    if turns.round >= stop:
                        return None
                if not turns.now or taken == limit:
                    return End(UNFINISHED if turns.now else STALEMATE, who_is_out(game))
                choose().resolve(game, referee)
                taken += 1
        finally:
            self.actions += taken
        self.cited.add(end.rule)
        return End(end.name, who_is_out(game))


class _Fork:
    """A roll. Each result that has come up leads to the next roll, or to a step."""

    __slots__ = ("after", "cumulative")

    def __init__(self, cumulative: Sequence[float]) -> None:
        self.cumulative = cumulative
        self.after: dict[int, _Fork | _Step] = {}


class _Place:
    """A canonical state, and what has been seen of the action that its tactic takes."""

    __slots__ = ("first", "key")

    def __init__(self, key: bytes) -> None:
        self.key = key
        self.first: _Fork | _Step | None = None


class _Step:
    """Where one fall of an action's dice led."""

    __slots__ = ("cited", "credited", "end", "place", "rounds")

    def __init__(self, place: _Place, rounds: int, end: End | None, cited: frozenset[str]) -> None:
        self.place, self.rounds, self.end, self.cited = place, rounds, end, cited
        self.credited: set[str] | None = None
        """The last set that `cited` was added to."""


class _Noting(Sampling):
    """Draws the numbers `given` before any new ones, and notes each roll and how it fell."""

    def __init__(self, game: AnyGame, given: list[float], fresh: Callable[[], float]) -> None:
        super().__init__(game, fresh)
        self.given = given[::-1]
        self.falls: list[tuple[Sequence[float], int]] = []

    def roll(
        self, dice: Dice, who: str, why: str, rule: str, mods: Mods = (), most: int | None = None
    ) -> int:
        self.cited.add(rule)
        odds = self._with(dice, mods).distribution if mods else dice.distribution
        fall = bisect(odds.cumulative, self.given.pop() if self.given else self.random())
        self.falls.append((odds.cumulative, fall))
        return odds.values[fall] if most is None else min(odds.values[fall], most)


class Rememberer(Walker):
    """Runs a rule only for a state and a fall of the dice that it has not met before. Small
    scenes meet the same ones again and again."""

    def __init__(self, game: AnyGame, random: Callable[[], float]) -> None:
        super().__init__(game, random)
        self.random = random
        self.start = self.place = _Place(self.set_up)
        self.places: dict[bytes, _Place] = {}
        self.citations: dict[frozenset[str], frozenset[str]] = {}
        self.learnt = 0
        self.room = _MAX_LEARNT_BYTES // (len(self.set_up) + 500)
        """How many steps it keeps. Later ones are played and forgotten."""

    def begin(self) -> None:
        self.place, self.round = self.start, 1
        self.actions -= 1  # Starting the scene is a step, but no action.

    def game(self) -> AnyGame:
        return self.referee.game.with_key(self.place.key)

    def play_until(self, stop: int) -> End | None:
        random, cited, place = self.random, self.cited, self.place
        taken, limit = 0, self.most + (place is self.start)
        while True:
            step, drawn = place.first, []
            while type(step) is _Fork:
                drawn.append(number := random())
                step = step.after.get(bisect(step.cumulative, number))
            if type(step) is not _Step:
                step = self._learn(place, drawn)
            if step.credited is not cited:
                step.credited = cited
                cited |= step.cited
            taken += 1
            place = step.place
            if step.rounds:
                self.round += step.rounds
                limit = taken + self.most
            if step.end or self.round >= stop or taken == limit:
                self.place = place
                self.actions += taken
                endless = taken == limit and not step.end
                return End(UNFINISHED, who_is_out(self.game())) if endless else step.end

    def _learn(self, place: _Place, drawn: list[float]) -> _Step:
        game = self.referee.game.with_key(place.key)
        rules, referee = game.rules, _Noting(game, drawn, self.random)
        began = max(1, game.state.turns.round)
        (rules.start if place is self.start else game.choose().resolve)(game, referee)
        if ending := rules.ending(game):
            referee.cited.add(ending.rule)
        cited = frozenset(referee.cited)
        cited = self.citations.setdefault(cited, cited)
        if ending or not game.state.turns.now:
            end = End(ending.name if ending else STALEMATE, who_is_out(game))
            rounds = 0 if ending else max(0, game.state.turns.round - began)
            step = _Step(place, rounds, end, cited)
        else:
            rounds = max(0, game.state.turns.round - began)
            rules.canonical(game)
            key = game.key()
            reached = self.places.get(key) or _Place(key)
            if self.learnt < self.room:
                self.places[key] = reached
            step = _Step(reached, rounds, None, cited)
        if self.learnt < self.room:
            _graft(place, referee.falls, step)
        self.learnt += 1
        return step


def _graft(place: _Place, falls: list[tuple[Sequence[float], int]], step: _Step) -> None:
    if not falls:
        place.first = step
        return
    fork = place.first = place.first or _Fork(falls[0][0])
    for (_, fall), (cumulative, _) in pairwise(falls):
        assert isinstance(fork, _Fork)
        fork = fork.after.get(fall) or fork.after.setdefault(fall, _Fork(cumulative))
    assert isinstance(fork, _Fork)
    fork.after[falls[-1][1]] = step
