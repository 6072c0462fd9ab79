"""The referee of exact odds: it runs a rule once for each path through its rolls."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from motorpool.dice import Dice, Distribution
from motorpool.engine.referee import Modifier, Mods, Referee, Request, T, Throw
from motorpool.engine.ruleset import AnyGame, Game

R = TypeVar("R")
Fork = list[tuple[Any, float]]
"""The readings of one roll that are still to be followed, each with its chance."""


class Branch(NamedTuple, Generic[R]):
    chance: float
    game: AnyGame
    result: R


@lru_cache(maxsize=1024)
def _margin(first: Dice, second: Dice) -> Distribution:
    return first.distribution.minus(second.distribution)


def odds_of(request: Request) -> tuple[Distribution, int]:
    """The results that a request's reading takes, and the flat bonus within them."""
    dice = request.rolls[0].dice
    if len(request.rolls) == 2:
        return _margin(dice, request.rolls[1].dice), 0
    return dice.distribution, dice.bonus


def outcomes(request: Request) -> Fork:
    """Each distinct reading of a request, with its chance."""
    odds, bonus = odds_of(request)
    reading = request.reading
    merged: dict[Any, float] = {}
    for value, chance in zip(odds.values, odds.chances, strict=True):
        read = reading(value, value - bonus)
        merged[read] = merged.get(read, 0.0) + chance
    return list(merged.items())


class Branching(Referee):
    """Follows `path`, and extends it at each new roll or decision.

    Most of a run retraces the one before, so each verb first looks for its answer there. Only
    the GM's modifiers need the request to be built again, because it uses them up.
    """

    def __init__(self, game: AnyGame, modifiers: Sequence[Modifier] = ()) -> None:
        super().__init__(game, modifiers)
        self.granted = tuple(modifiers)
        self.cited: set[str] = set()
        """Every `rule` argument so far."""
        self.path: list[Fork] = []
        self.depth = 0
        self.chance = 1.0
        self.width = 1
        """The product of the branch counts on this path: a guess at how many paths there are."""
        self._widths: list[int] = []

    def each(self, key: bytes, rule: Callable[[AnyGame, Referee], R]) -> Iterator[R]:
        """Run `rule` along every path from a state. After each, read `game` and `chance`."""
        path = self.path = []
        widths = self._widths = [1]
        while True:
            self.retrace(key)
            yield rule(self.game, self)
            while path and len(path[-1]) == 1:
                path.pop()
                widths.pop()
            if not path:
                return
            path[-1].pop()

    def retrace(self, key: bytes) -> None:
        """Go back to the start of the path, with a fresh copy of the state."""
        rules = self.game.rules
        self.game = Game(rules, self.game.scene, rules.decoder.decode(key))
        self.depth, self.chance, self.width = 0, 1.0, self._widths[-1]
        if self.granted:
            self.modifiers = list(self.granted)

    def follow(self) -> Any:
        reading, chance = self.path[self.depth][-1]
        self.depth += 1
        self.chance *= chance
        return reading

    def extend(self, fork: Fork) -> Any:
        self.path.append(fork)
        self.width *= len(fork)
        self._widths.append(self.width)
        return self.follow()

    def roll(
        self, dice: Dice, who: str, why: str, rule: str, mods: Mods = (), most: int | None = None
    ) -> Any:
        if self.depth < len(self.path) and not self.modifiers:
            return self.follow()
        return super().roll(dice, who, why, rule, mods, most)

    def check(
        self, dice: Dice, who: str, why: str, rule: str, mods: Mods, dc: int, about: str = ""
    ) -> Any:
        if self.depth < len(self.path) and not self.modifiers:
            return self.follow()
        return super().check(dice, who, why, rule, mods, dc, about)

    def read(
        self,
        dice: Dice,
        who: str,
        why: str,
        rule: str,
        mods: Mods,
        reading: Callable[[int, int], T],
        dc: int | None = None,
        about: str = "",
    ) -> Any:
        if self.depth < len(self.path) and not self.modifiers:
            return self.follow()
        return super().read(dice, who, why, rule, mods, reading, dc, about)

    def contest(
        self, first: Throw, second: Throw, why: str, rule: str, reading: Callable[[int], T]
    ) -> Any:
        if self.depth < len(self.path) and not self.modifiers:
            return self.follow()
        return super().contest(first, second, why, rule, reading)

    def ask(self, who: str, why: str, rule: str, options: Sequence[str], default: str) -> Any:
        if self.depth < len(self.path):
            return self.follow()
        self.cited.add(rule)
        return self.decide(who, why, options, default)

    def tell(self, rule: str, template: str, *values: object) -> None:
        self.cited.add(rule)

    def settle(self, request: Request) -> Any:
        if self.depth < len(self.path):
            return self.follow()
        return self.meet(request)

    def decide(self, who: str, why: str, options: Sequence[str], default: str) -> Any:
        """The answer to a decision that is new to this path."""
        return self.extend([(self.game.decide(who, why, options, default), 1.0)])

    def meet(self, request: Request) -> Any:
        """The reading of a roll that is new to this path."""
        self.cite(request)
        return self.extend(outcomes(request))

    def cite(self, request: Request) -> None:
        self.cited.add(request.rule)
        for roll in request.rolls:
            for mod in roll.mods:
                if mod[0]:
                    self.cited.add(mod[2])


def branches(
    game: AnyGame, rule: Callable[[AnyGame, Referee], R], modifiers: Sequence[Modifier] = ()
) -> Iterator[Branch[R]]:
    """Every way that `rule` can go, each on its own copy of the game."""
    referee = Branching(game, modifiers)
    for result in referee.each(game.key(), rule):
        yield Branch(referee.chance, referee.game, result)
