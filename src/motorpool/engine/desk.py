"""What the GM's overrides work on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from motorpool.engine.commands import take_name
from motorpool.engine.fields import Point, about
from motorpool.engine.live import Live
from motorpool.engine.renaming import Names, gapless, renamed
from motorpool.engine.roster import tidy
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.saves import Rulings
from motorpool.engine.scenes import Opener
from motorpool.engine.words import Word, joined
from motorpool.errors import InputError


@dataclass
class Desk:
    """What an override works on: copies, which are kept only if it succeeds."""

    game: AnyGame
    rulings: Rulings
    ref: Live
    opener: Opener
    renames: Names = field(default_factory=dict)
    once_settled: Callable[[], None] | None = None
    """What an override has left to do after the rules have applied what follows from it."""

    def name(self, words: list[Word]) -> tuple[str, list[Word]]:
        return take_name(words, self.game.scene.piece)

    def only_name(self, words: list[Word]) -> str:
        name, rest = self.name(words)
        if rest:
            raise InputError(f"'{joined(rest)}' is left over.")
        return name

    def change_sheets(self, change: Callable[[Any], Any]) -> None:
        """Replace each sheet with `change(sheet)`, or drop it if that is None."""
        scene = self.game.scene
        vehicles, people = (
            tuple(filter(None, map(change, sheets))) for sheets in (scene.vehicles, scene.people)
        )
        self.game.scene = replace(scene, vehicles=vehicles, people=people)

    def mark(self, names: set[str], **values: Any) -> None:
        self.change_sheets(lambda one: replace(one, **values) if one.name in names else one)

    def rename(self, names: Names) -> None:
        game = self.game
        game.scene, game.state = renamed(game.scene, names), renamed(game.state, names)
        self.ref.modifiers = [renamed(one, names) for one in self.ref.modifiers]
        self.renames = names

    def close_gaps(self, shown: set[str], still_hidden: set[str]) -> Names:
        """Renumber pieces that players now see, so that `Bike 3` betrays no `Bike 2`."""
        if swaps := gapless(shown, still_hidden):
            self.rename(swaps)
            for one in sorted(shown & swaps.keys()):
                self.ref.tell_gm("{0} and {1} swap numbers.", one, swaps[one])
        return swaps

    def with_crew(self, name: str) -> set[str]:
        people = self.game.state.people
        return {name, *(one for one in people if people[one].aboard == name)}

    def tidy(self) -> None:
        """Check the roster again. The party may since have lost its last member."""
        game = self.game
        scene = tidy(game.rules, replace(game.scene, party=""))
        game.scene = replace(scene, party=game.scene.party)


class Values(Struct):
    number: Annotated[int, about("A modifier or a DC", ge=-1000, le=1000)] = 0
    point: Point = (0, 0)
