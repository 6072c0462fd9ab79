"""A rule's only door to the world: it rolls, asks and tells.

Play, previews and simulation run the same rule and differ only in the referee. Everywhere,
`who` is a piece's name (or `gm`), `why` is a short fixed phrase such as `race check`, and
`rule` is a rule id, followed by any rulings that the result rests on: `"SF-32 SF-R07"`.

Ask for no finer a result than the rule needs. Each distinct result is a branch of a preview.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from msgspec import Struct

from motorpool.dice import Dice
from motorpool.text import fold

if TYPE_CHECKING:
    from motorpool.engine.ruleset import AnyGame

T = TypeVar("T", bound=Hashable)

Mod = tuple[int, str, str] | tuple[int, str, str, str]
"""A modifier, its reason and its rule; then, if it is another piece's statistic, that piece."""
Mods = Sequence[Mod]
Throw = tuple[Dice, str, Mods]
"""One side of a contest: its dice, who rolls them, and their modifiers."""


class Modifier(Struct, frozen=True):
    """A bonus or penalty that the GM has granted."""

    who: str
    value: int
    label: str
    on: str = ""
    """A word from the purpose of the rolls that it covers. Blank covers all but damage."""
    lasting: bool = False
    """If not, the first roll that it covers uses it up."""

    def covers(self, who: str, why: str) -> bool:
        wanted = fold(self.on) in fold(why) if self.on else "damage" not in why
        return wanted and who == self.who


class Roll(NamedTuple):
    """One person's dice, with every modifier already in them."""

    dice: Dice
    who: str
    mods: Mods


class Request(NamedTuple):
    """A roll or a contest, and how the rule reads it."""

    rolls: tuple[Roll, ...]
    why: str
    rule: str
    reading: Callable[[int, int], Any]
    """Takes the result and the natural roll; in a contest, the margin for both."""
    dc: int | None = None
    about: str = ""


def _whole(result: int, _natural: int) -> int:
    return result


class Referee(ABC):
    def __init__(self, game: "AnyGame", modifiers: Sequence[Modifier] = ()) -> None:
        self.game = game
        self.modifiers = list(modifiers)
        """The GM's modifiers that are not yet used up."""

    def roll(
        self, dice: Dice, who: str, why: str, rule: str, mods: Mods = (), most: int | None = None
    ) -> int:
        """The result. Give `most` when every higher result would come to the same."""
        reading = _whole if most is None else lambda result, _: min(result, most)
        return self.read(dice, who, why, rule, mods, reading)

    def check(
        self, dice: Dice, who: str, why: str, rule: str, mods: Mods, dc: int, about: str = ""
    ) -> bool:
        """Whether the result reaches `dc`. `about` is the piece whose statistics set the DC."""
        rolls = (self._modified(dice, who, why, mods),)
        return bool(self.settle(Request(rolls, why, rule, lambda got, _: got >= dc, dc, about)))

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
        """What `reading(result, natural roll)` makes of the roll. If that is a word or a truth
        value, the log shows it and a table with real dice may type it. `dc` is only shown."""
        rolls = (self._modified(dice, who, why, mods),)
        return cast(T, self.settle(Request(rolls, why, rule, reading, dc, about)))

    def contest(
        self, first: Throw, second: Throw, why: str, rule: str, reading: Callable[[int], T]
    ) -> T:
        """What `reading` makes of the first result less the second."""
        rolls = tuple(self._modified(dice, who, why, mods) for dice, who, mods in (first, second))
        return cast(T, self.settle(Request(rolls, why, rule, lambda margin, _: reading(margin))))

    def ask(self, who: str, why: str, rule: str, options: Sequence[str], default: str) -> str:
        """A decision between words. Standing answers and tactics know it by `why`."""
        return self.game.decide(who, why, options, default)

    def declare(self, who: str, why: str, rule: str, options: Sequence[str], default: str) -> str:
        """A decision that is made before some dice, but may be typed after them. It is only for
        one whose words answer nothing else in the action."""
        return self.ask(who, why, rule, options, default)

    def ask_number(self, who: str, why: str, rule: str, default: int, low: int, high: int) -> int:
        return default

    def tell(self, rule: str, template: str, *values: object) -> None:  # noqa: B027
        """Log an event. The template is fixed text for `str.format`, with every name among the
        values. `[[0: ...]]` is a stretch that gives away the statistics of value 0:

            ref.tell("SF-32", "{0} is hit[[0: and loses {1} HP]].", target, lost)
        """

    @abstractmethod
    def settle(self, request: Request) -> Any:
        """The reading of one request."""

    def _modified(self, dice: Dice, who: str, why: str, mods: Mods) -> Roll:
        if self.modifiers:
            # A pilot and their vehicle share modifiers: games differ on which of them rolls.
            game, seat = self.game, self.game.rules.operator(self.game, who)
            now = game.state.turns.now
            # So does a gunner, in a game where the vehicle takes the turn.
            acting = now if now and game.rules.may_play(game, seat, now) else ""
            operator = game.rules.operator
            ours = (m for m in self.modifiers if m.who == acting or operator(game, m.who) == seat)
            granted = [m for m in ours if m.covers(m.who, why)]
            self.modifiers = [m for m in self.modifiers if m.lasting or m not in granted]
            mods = [*mods, *((m.value, m.label, "") for m in granted)]
        return Roll(dice.plus[sum(mod[0] for mod in mods)] if mods else dice, who, mods)
