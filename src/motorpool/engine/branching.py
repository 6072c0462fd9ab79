"""The referee of exact odds: it runs a rule once for each path through its rolls."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from motorpool.engine.referee import Modifier, Referee, Request
from motorpool.engine.ruleset import AnyGame

R = TypeVar("R")


class Branch(NamedTuple, Generic[R]):
    chance: float
    game: AnyGame
    result: R


def outcomes(request: Request) -> list[tuple[Any, float]]:
    """Each distinct reading of a request, with its chance."""
    dice = request.rolls[0].dice
    odds, bonus = dice.distribution, dice.bonus
    if len(request.rolls) == 2:
        odds, bonus = odds.minus(request.rolls[1].dice.distribution), 0
    merged: dict[Any, float] = defaultdict(float)
    for value, chance in zip(odds.values, odds.chances, strict=True):
        merged[request.reading(value, value - bonus)] += chance
    return list(merged.items())


class Branching(Referee):
    """Follows `path`, and extends it with each new roll's last outcome."""

    def __init__(
        self, game: AnyGame, path: list[list[tuple[Any, float]]], modifiers: Sequence[Modifier]
    ) -> None:
        super().__init__(game, modifiers)
        self.path = path
        self.depth = 0
        self.chance = 1.0

    def settle(self, request: Request) -> Any:
        if self.depth == len(self.path):
            self.path.append(outcomes(request))
        reading, chance = self.path[self.depth][-1]
        self.depth += 1
        self.chance *= chance
        return reading


def branches(
    game: AnyGame, rule: Callable[[AnyGame, Referee], R], modifiers: Sequence[Modifier] = ()
) -> Iterator[Branch[R]]:
    """Every way that `rule` can go, each on its own copy of the game."""
    key = game.key()
    path: list[list[tuple[Any, float]]] = []
    while True:
        referee = Branching(game.with_key(key), path, modifiers)
        result = rule(referee.game, referee)
        yield Branch(referee.chance, referee.game, result)
        while path and len(path[-1]) == 1:
            path.pop()
        if not path:
            return
        path[-1].pop()
