"""Who may see what. Everything that reaches a player passes through `Sight`."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from motorpool.engine.events import Event, Span
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sheets import GM

SPECTATOR = ""
"""The seat of a screen that everyone watches. It sees what the party sees."""


class Audience(NamedTuple):
    side: str
    in_hiding: bool = False
    """Seats that the GM has hidden see their own side's hidden pieces."""

    @property
    def key(self) -> str:
        return f"{self.side}\n{int(self.in_hiding)}"


def hidden(game: AnyGame) -> set[str]:
    """What the GM keeps from the players."""
    return _with_crew(game, (name for name, sheet in game.scene.piece.items() if sheet.hidden))


def unseen(game: AnyGame, audience: Audience) -> set[str]:
    names = hidden(game)
    if audience.in_hiding:
        names = {name for name in names if game.scene.piece[name].side != audience.side}
    return names | _with_crew(game, game.rules.unseen(game, audience.side))


def _with_crew(game: AnyGame, names: Iterable[str]) -> set[str]:
    found = set(names)
    people = game.state.people.items() if found else ()
    return found | {name for name, person in people if person.aboard in found}


def named_in(text: str, names: Iterable[str]) -> set[str]:
    """The names that a text holds. `Bike 12` is not `Bike 1`."""
    present = sorted((name for name in names if name in text), key=len, reverse=True)
    if not present:
        return set()
    edge = "[A-Za-z0-9]"
    return set(re.findall(rf"(?<!{edge})(?:{'|'.join(map(re.escape, present))})(?!{edge})", text))


def set_audiences(events: Sequence[Event], before: AnyGame, after: AnyGame) -> None:
    """Keep each event from those who saw neither before nor after it a piece that it names."""
    names = before.scene.piece.keys() | after.scene.piece.keys()
    hiding = (False, True) if hidden(before) or hidden(after) else (False,)
    blind = {}
    for side in {*before.scene.sides, *after.scene.sides}:
        for audience in (Audience(side, in_hiding) for in_hiding in hiding):
            seen = [game.scene.piece.keys() - unseen(game, audience) for game in (before, after)]
            blind[audience] = names - seen[0] - seen[1]
    if not any(blind.values()):
        return
    named: set[str] = set()
    for event in events:
        # The GM's own rolls and calls name nobody. They are about what was told just before.
        goes_on = named if event.roll or event.text.startswith("The GM") else set()
        named = named_in(event.text, names) or goes_on
        if event.audiences is None and any(named & missed for missed in blind.values()):
            event.audiences = tuple(sorted(a.key for a in blind if not named & blind[a]))


class Sight:
    """What one seat can see of a game. The seat is a piece's name, `gm` or `SPECTATOR`."""

    def __init__(self, game: AnyGame, seat: str) -> None:
        self.whole = game
        self.seat = seat
        self.is_gm = seat == GM
        sheet = game.scene.piece.get(seat)
        # A seat whose piece has been removed is on no side: it sees what is public.
        self.side = sheet.side if sheet else game.scene.players if seat == SPECTATOR else ""
        self.audience = Audience(self.side, seat in hidden(game))
        self.unseen = set() if self.is_gm else unseen(game, self.audience)

    @cached_property
    def game(self) -> AnyGame:
        """The game with every unseen piece taken out. A player's boards, menus, refusals and
        previews are all worked out on this, so that none of them can give one away."""
        if not self.unseen:
            return self.whole
        game, scene = self.whole.copy(), self.whole.scene
        for name in reversed(scene.piece):
            if name in self.unseen:
                game.rules.forget(game, name)
        game.scene = replace(
            scene,
            vehicles=tuple(sheet for sheet in scene.vehicles if sheet.name not in self.unseen),
            people=tuple(sheet for sheet in scene.people if sheet.name not in self.unseen),
        )
        return game

    def knows(self, name: str, side: str = "") -> bool:
        """Whether it may see a piece's statistics. `side` stands in for a piece now gone."""
        scene = self.whole.scene
        sheet = scene.piece.get(name)
        if self.is_gm or not name or not scene.secrets:
            return True
        side = sheet.side if sheet else side
        return bool(side and side == self.side) or bool(sheet and sheet.open)

    def saw(self, event: Event) -> bool:
        return self.is_gm or event.audiences is None or self.audience.key in event.audiences

    def text(self, spans: Iterable[Span]) -> str:
        return "".join(span.text for span in spans if self.knows(span.owner, span.side))

    def may_read(self, text: str) -> bool:
        """Whether a text names nothing unseen."""
        return not (self.unseen and named_in(text, self.whole.scene.piece) & self.unseen)

    def may_play(self, actor: str) -> bool:
        game = self.whole
        seated = self.seat in game.scene.piece
        return self.is_gm or (seated and game.rules.may_play(game, self.seat, actor))
