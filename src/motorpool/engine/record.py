"""Reading a game in play: where it stands, and what each seat may be shown."""

from collections.abc import Container, Sequence
from pathlib import Path

from motorpool.engine import registry, views
from motorpool.engine.actions import Action, Option, menu
from motorpool.engine.answers import Question, Seating
from motorpool.engine.commands import parse_words
from motorpool.engine.referee import Modifier
from motorpool.engine.ruleset import AnyGame, Ending, Game
from motorpool.engine.saves import Entry, Head, Rulings, Save
from motorpool.engine.secrets import Sight
from motorpool.engine.sheets import GM
from motorpool.engine.views import Line, View
from motorpool.engine.words import split


class Record:
    """Only `view`, `log` and `options` are fit to show to a player."""

    game: AnyGame
    """The whole game as it stands, secrets and all. Read it; never change it."""
    _head: Head
    _entry: Entry

    def __init__(self, save: Save) -> None:
        self._save = save
        self._load()

    def close(self) -> None:
        self._save.close()

    @property
    def path(self) -> Path | None:
        return self._save.path

    @property
    def revision(self) -> int:
        return self._head.revision

    @property
    def seed(self) -> int:
        return self._head.generator.seed

    @property
    def seating(self) -> Seating:
        return self._head.seating

    @property
    def started(self) -> bool:
        return self._entry.rulings.started

    @property
    def modifiers(self) -> Sequence[Modifier]:
        return self._entry.rulings.modifiers

    @property
    def question(self) -> Question | None:
        return self._head.pending.question if self._head.pending else None

    @property
    def ending(self) -> Ending | None:
        return ending_of(self.game, self._entry.rulings)

    def origin(self, name: str) -> str:
        """What stands for a piece through every change of name, and never for another."""
        return self._entry.rulings.origins.get(name, name)

    def sight(self, seat: str = GM) -> Sight:
        return Sight(self.game, seat)

    def view(self, seat: str = GM, detailed: Container[str] | None = None) -> View:
        """All that a seat sees. Given `detailed`, only those pieces' cards get their facts."""
        sight, head, end = self.sight(seat), self._head, self.ending
        game, turns = sight.game, sight.game.state.turns
        seen = [one for one in self.modifiers if one.who in game.scene.piece]
        return View(
            ruleset=game.rules.id,
            title=game.scene.title,
            description=game.scene.description if sight.is_gm else "",
            seat=seat,
            side=sight.side,
            revision=head.revision,
            started=self.started,
            round=turns.round,
            phase=game.rules.phase(game),
            turn=turns.now,
            order=tuple(turns.order),
            cards=views.cards(sight, detailed),
            board=views.board(sight),
            modifiers=tuple(one for one in seen if sight.knows(one.who)),
            ending=end and views.ending(sight, end),
            question=views.question(sight, head.pending.question) if head.pending else None,
            so_far=tuple(views.lines(sight, head.pending.events if head.pending else ())),
            can_undo=sight.is_gm and bool(head.cursor or head.pending),
            can_redo=sight.is_gm and head.cursor < head.last,
        )

    def log(self, seat: str = GM, last: int | None = None) -> list[Line]:
        """The log as a seat saw it: all of it, or that of the last so many commands."""
        cursor = self._head.cursor
        events = self._save.events(0 if last is None else cursor - last + 1, cursor)
        return views.lines(self.sight(seat), events)

    def options(self, actor: str = "", seat: str = GM) -> list[Option]:
        """What an actor can do, as far as the seat knows. By default, whoever must act."""
        sight = self.sight(seat)
        actor = actor or sight.game.state.turns.now
        idle = not self.started or self.question or self.ending
        if idle or not sight.may_play(actor):
            return []
        return menu(sight.game, actor, None if sight.is_gm else seat)

    def parse(self, text: str, seat: str = GM) -> Action:
        """An action, read with only what the seat can see."""
        return parse_words(self.sight(seat).game, split(text).words)

    def refresh(self) -> None:
        """Catch up with what another program has written to the same save."""
        if self._save.revision() != self.revision:
            self._load()

    def _load(self) -> None:
        save = self._save
        head = save.head()
        rules, entry = registry.ruleset(head.ruleset), save.entry(head.cursor)
        scene = save.scene(entry.scene, rules.scene_type)
        self.game = Game(rules, scene, save.state(entry, rules.state_type))
        self._head, self._entry = head, entry


def ending_of(game: AnyGame, rulings: Rulings) -> Ending | None:
    if rulings.ending or not rulings.started:
        return rulings.ending
    end = game.rules.ending(game)
    return None if end and end.name == rulings.played_past else end
