"""Follows one action through its rolls: every path while they are few, and samples past that."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from motorpool.analysis.points import Points
from motorpool.analysis.position import Position
from motorpool.dice import Dice
from motorpool.engine.actions import Action
from motorpool.engine.branching import Branching, odds_of, outcomes
from motorpool.engine.referee import Mods, Referee, Request, Roll
from motorpool.engine.ruleset import AnyGame

_CORNERS = ((0, 0), (-1, -1), (0, -1), (-1, 0))
"""Where a probe's first sampled roll falls, and where the rest do: lowest, or highest."""
_MAX_PROBED = 8
"""Ways for the checks to go that are probed. Probing them all would double a wide preview."""


class Effort(NamedTuple):
    width: int
    """Paths are followed one by one while the product of their branch counts is within this."""
    samples: int
    """About how many samples the paths that are wider share."""

    @classmethod
    def within(cls, microseconds: int, position: Position) -> "Effort":
        """About what fits in that time. It goes by the size of the state and not by a clock, so
        that the same question always gets the same answer."""
        runs = max(microseconds // 500, int(microseconds / (75 + 0.04 * len(position.state))))
        return cls(width=runs * 4 // 3, samples=runs)


class Assumption(Struct, frozen=True):
    """A decision that the figures take as made."""

    who: str
    why: str
    answer: str
    source: Literal["standing", "tactic", "default"]


class Met:
    """A roll that the action may ask for."""

    def __init__(self, request: Request, bare: Sequence[Dice], place: int) -> None:
        self.request = request
        self.bare = bare
        """Each roller's dice before any modifier."""
        self.place = place
        self.chance = 0.0
        self.exact = True


class _Secret(Exception):
    """From here on, what happens depends on something that the seat does not know."""


class _TooWide(Exception):
    """Samples will be needed after all, so fewer paths should be followed one by one."""


class Lookahead(Branching):
    def __init__(self, position: Position, game: AnyGame, action: Action, effort: Effort) -> None:
        super().__init__(game, position.modifiers)
        self.position = position
        self.action = action
        self.effort = effort
        self.secret = position.secret
        person = game.state.people.get(action.actor)
        self._boarder = bool(person and person.aboard in self.secret)
        """A vehicle's statistics are in the rolls of those aboard it."""
        self.withheld = self._boarder or not self.secret.isdisjoint(_named(action, game))
        """Whether the outcome rests on a secret. If so, `ends` and `results` are unfit to show."""
        self.ends: dict[bytes, tuple[float, AnyGame]] = {}
        self.results: dict[bool | None, float] = defaultdict(float)
        self.met: dict[tuple[object, ...], Met] = {}
        self.assumed: dict[Assumption, None] = {}
        self.samples = 0
        self.heaviest = 0.0
        """The most chance that any one sample stands for."""
        self.runs = 0
        self.result_is_exact = True
        self._aimed = self.withheld
        self._verdicts: dict[tuple[Any, ...], bool | None] = {}
        self._judged: list[bool] = []
        self._bare: list[Dice] = []
        self._share = 0
        """How many samples the path in hand gets, once it has grown too wide to follow."""
        self._draws = 0
        self._points = Points()
        self._corner: tuple[int, int] | None = None
        self._narrowed = False
        self._last_roll = False
        """A secret came up before any roll. The first is still shown, but nothing after it."""

    @property
    def as_good_as(self) -> int:
        """How many equal samples the estimates are worth, at the least."""
        return max(1, round(1 / max(self.heaviest, 1e-9)))

    def run(self) -> "Lookahead":
        try:
            return self._run()
        except _TooWide:
            game = self.game.with_key(self.position.state)
            again = type(self)(self.position, game, self.action, self.effort)
            again._narrowed, again.runs = True, self.runs
            return again._run()

    def _run(self) -> "Lookahead":
        for result in self.each(self.position.state, self._resolve):
            if not self._draws:
                self._count(result, self.chance)
                continue
            known = len(self._verdicts)
            self._count_sample(result)
            for _ in range(self._share - 1):
                self.retrace(self.position.state)
                self._count_sample(self._resolve(self.game, self))
            if known < len(self._verdicts) <= _MAX_PROBED:
                self._probe()
            self._share = 0
        return self

    def _probe(self) -> None:
        """Samples can all agree and still miss a rare failure, so try the extremes as well."""
        for self._corner in _CORNERS:
            if self.result_is_exact and self.results.keys() != {None}:
                self.retrace(self.position.state)
                self._check_decided(self._resolve(self.game, self))
        self._corner = None

    def _resolve(self, game: AnyGame, _: Referee) -> bool | None:
        self._draws = 0
        del self._judged[len(self.path) :]
        try:
            return self.action.resolve(game, self)
        except _Secret:
            self.withheld = True
            return None

    def _count(self, result: bool | None, chance: float) -> None:
        self.runs += 1
        self.results[result] += chance
        key = self.game.key()
        known = self.ends.get(key)
        self.ends[key] = (chance + known[0], known[1]) if known else (chance, self.game)

    def _count_sample(self, result: bool | None) -> None:
        self.samples += 1
        self.heaviest = max(self.heaviest, self.chance)
        self._count(result, self.chance)
        self._check_decided(result)

    def _check_decided(self, result: bool | None) -> None:
        """Success is exact if checks that were followed both ways decided it: all the samples
        that share those checks' readings agree, whatever was rolled afterwards."""
        path = self.path
        checks = tuple((i, path[i][-1][0]) for i, judged in enumerate(self._judged) if judged)
        if not checks or self._verdicts.setdefault(checks, result) != result:
            self.result_is_exact = False

    def _modified(self, dice: Dice, who: str, why: str, mods: Mods) -> Roll:
        self._bare = [*self._bare[-1:], dice]
        return super()._modified(dice, who, why, mods)

    def meet(self, request: Request) -> Any:
        if not self._share:
            fork = outcomes(request)
            judged = is_check(request)
            most = self.effort.width // (1 if not self._narrowed else 2 if judged else 5)
            if self.width == 1 or len(fork) == 1 or self.width * len(fork) <= most:
                self._note(request)
                self._judged.append(judged)
                return self.extend(fork)
            if not self._narrowed and self.runs < self.effort.width // 4:
                raise _TooWide
            self._share = round(self.chance * self.effort.samples) or 1
        if not self._draws:
            self.chance /= self._share
        self._draws += 1
        odds, bonus = odds_of(request)
        if self._corner:
            if self.secret and self.is_secret(request):
                raise _Secret
            result = odds.values[self._corner[self._draws > 1]]
        else:
            self._note(request)
            point = self._points.at(self.samples, self._draws - 1)
            result = odds.values[bisect(odds.cumulative, point)]
        return request.reading(result, result - bonus)

    def _note(self, request: Request) -> None:
        first, last = request.rolls[0], request.rolls[-1]
        if self._boarder or (self.secret and self.secret.issuperset((first.who, last.who))):
            raise _Secret
        key = (first.who, request.why, first.dice, last.dice, request.dc, request.about)
        if (met := self.met.get(key)) is None:
            bare = self._bare[-len(request.rolls) :]
            met = self.met[key] = Met(request, bare, self.depth + self._draws)
            if not self.is_secret(request):
                self.cite(request)
        met.chance += self.chance
        met.exact = met.exact and not self._draws
        # How much it takes to hurt a piece is as secret as how much it takes to hit it.
        if self.secret and (self.is_secret(request) or (self._aimed and request.dc is None)):
            raise _Secret

    def is_secret(self, request: Request) -> bool:
        owners = [request.about]
        for roll in request.rolls:
            owners += [roll.who, *(mod[3] for mod in roll.mods if len(mod) == 4)]
        return self._last_roll or not self.secret.isdisjoint(owners)

    def _meet_secret(self) -> None:
        if self.met:
            raise _Secret
        self.withheld = self._last_roll = True

    def decide(self, who: str, why: str, options: Sequence[str], default: str) -> Any:
        if who in self.secret:
            self._meet_secret()
            return default
        game = self.game
        source: Literal["standing", "tactic", "default"] = "standing"
        word = self.position.seating.standing_answer(game.rules.operator(game, who), why, options)
        if not word and (self.secret or who not in game.scene.piece):
            word, source = default, "default"  # A tactic reads everyone's sheets.
        elif not word:
            word, source = game.decide(who, why, options, default), "tactic"
        self.assumed[Assumption(who, why, word, source)] = None
        if self._draws:
            return word
        self._judged.append(False)
        return self.extend([(word, 1.0)])

    def ask_number(self, who: str, why: str, rule: str, default: int, low: int, high: int) -> int:
        if who in self.secret:
            self._meet_secret()
            return default
        self.cited.add(rule)
        self.assumed[Assumption(who, why, str(default), "default")] = None
        return default

    def tell(self, rule: str, template: str, *values: object) -> None:
        if self.secret and "[[" in template:
            owners = (str(value) for i, value in enumerate(values) if f"[[{i}:" in template)
            if not self.secret.isdisjoint(owners):
                self._meet_secret()
        self.cited.add(rule)


def is_check(request: Request) -> bool:
    """Whether the roll is judged against something, and not read as a number."""
    if request.dc is not None or len(request.rolls) > 1:
        return True
    odds, bonus = odds_of(request)
    return isinstance(request.reading(odds.values[0], odds.values[0] - bonus), bool | str)


def _named(action: Action, game: AnyGame) -> list[str]:
    """The actor, and each piece among the arguments."""
    values = [one for value in astuple(action) for one in _items(value)]
    return [value for value in values if isinstance(value, str) and value in game.scene.piece]


def _items(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else (value,)
