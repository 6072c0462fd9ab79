"""Every state that a scene can reach under its tactics, and the chance of each step between."""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

from motorpool.engine.branching import Branching
from motorpool.engine.ruleset import AnyGame
from motorpool.errors import MotorpoolError

STALEMATE = "stalemate"
UNFINISHED = "unfinished"


class TooLargeError(MotorpoolError):
    """A scene with too many states or paths to solve exactly."""


class Limits(NamedTuple):
    states: int
    paths: int
    """Runs of a rule, over all the states."""

    def passed(self) -> TooLargeError:
        return TooLargeError(
            f"This scene is too large to solve exactly: the limit is {self.states:,} states, and "
            f"{self.paths:,} ways for their rolls to fall. Sample it instead."
        )


MAX_KEY_BYTES = 200_000_000


class End(NamedTuple):
    name: str
    out: tuple[str, ...]
    """The pieces that are wrecked or down by then."""


def who_is_out(game: AnyGame) -> tuple[str, ...]:
    status = game.rules.status
    return tuple([name for name in game.scene.piece if status(game, name).out])


class Chain:
    """State 0 is the game given. A step's target is a state's number, or `~n` for end `n`."""

    def __init__(self, game: AnyGame, started: bool) -> None:
        self.game = game
        self.started = started
        self.keys = [game.key()]
        self.ends: dict[End, int] = {}
        self.sources, self.targets, self.rounds = array("i"), array("i"), array("i")
        """`rounds` is how many rounds begin during the step."""
        self.chances = array("d")
        self.paths = 0
        self.referee = Branching(game)

    def grow(self, limits: Limits, *, guess: bool = True) -> Iterator[int]:
        """Follow each state's action, and yield its number. Raises TooLargeError past the limits
        or, with `guess`, as soon as the states still waiting would clearly take it past them."""
        rules, referee, keys, ends = self.game.rules, self.referee, self.keys, self.ends
        ending, canonical = rules.ending, rules.canonical
        numbers = {keys[0]: 0} if self.started else {}
        limits = limits._replace(states=min(limits.states, MAX_KEY_BYTES // len(keys[0])))
        opening, too_many = 0, 1.5 * limits.paths
        for number, key in enumerate(keys):
            game = self.game.with_key(key)
            began = max(1, game.state.turns.round)
            is_start = not number and not self.started
            if not is_start and not game.state.turns.now:
                continue
            # One wide path may be a rare run of ties. Only many in a row show there is no hope.
            widest, wide = limits.paths * (1 if is_start else 20), 0
            steps: dict[tuple[int, int], float] = {}
            for _ in referee.each(key, rules.start if is_start else game.choose().resolve):
                after = referee.game
                if end := ending(after):
                    referee.cited.add(end.rule)
                    step = ~ends.setdefault(End(end.name, who_is_out(after)), len(ends)), 0
                else:
                    rounds = max(0, after.state.turns.round - began)
                    canonical(after)
                    reached = after.key()
                    step = numbers.setdefault(reached, len(keys)), rounds
                    if step[0] == len(keys):
                        keys.append(reached)
                steps[step] = steps.get(step, 0.0) + referee.chance
                self.paths += 1
                wide = wide + 1 if referee.width > widest else 0
                if self.paths > limits.paths or len(keys) > limits.states or wide > 300:
                    raise limits.passed()
            for (target, rounds), chance in steps.items():
                self.sources.append(number)
                self.targets.append(target)
                self.rounds.append(rounds)
                self.chances.append(chance)
            if not number:
                opening = self.paths
            elif guess and number > 20 and (self.paths - opening) / number * len(keys) > too_many:
                raise limits.passed()
            yield number
