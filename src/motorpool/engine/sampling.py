"""The referee of simulations: one random number a roll, tactics for decisions, and no log."""

from bisect import bisect
from collections.abc import Callable, Sequence
from typing import Any

from motorpool.dice import Dice
from motorpool.engine.referee import Mods, Referee, Request, T, Throw
from motorpool.engine.ruleset import AnyGame


class Sampling(Referee):
    """It skips the Request that other referees build, and so the GM's modifiers too."""

    def __init__(self, game: AnyGame, random: Callable[[], float]) -> None:
        super().__init__(game)
        self.random = random
        self.cited: set[str] = set()
        """Every `rule` argument so far."""

    def roll(
        self, dice: Dice, who: str, why: str, rule: str, mods: Mods = (), most: int | None = None
    ) -> int:
        self.cited.add(rule)
        if mods:
            dice = self._with(dice, mods)
        odds = dice.distribution
        result = odds.values[bisect(odds.cumulative, self.random())]
        return result if most is None or result < most else most

    def check(
        self, dice: Dice, who: str, why: str, rule: str, mods: Mods, dc: int, about: str = ""
    ) -> bool:
        return self.roll(dice, who, why, rule, mods) >= dc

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
    ) -> T:
        if mods:
            dice = self._with(dice, mods)
        result = self.roll(dice, who, why, rule)
        return reading(result, result - dice.bonus)

    def contest(
        self, first: Throw, second: Throw, why: str, rule: str, reading: Callable[[int], T]
    ) -> T:
        ours = self.roll(first[0], first[1], why, rule, first[2])
        return reading(ours - self.roll(second[0], second[1], why, rule, second[2]))

    def ask(self, who: str, why: str, rule: str, options: Sequence[str], default: str) -> str:
        self.cited.add(rule)
        return self.game.decide(who, why, options, default)

    def tell(self, rule: str, template: str, *values: object) -> None:
        self.cited.add(rule)

    def settle(self, request: Request) -> Any:
        raise NotImplementedError("Sampling answers each verb directly.")

    def _with(self, dice: Dice, mods: Mods) -> Dice:
        bonus = 0
        for mod in mods:
            if mod[0]:
                bonus += mod[0]
                self.cited.add(mod[2])
        return dice.plus[bonus]
