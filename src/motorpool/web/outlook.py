"""Everything that one seat may know at one revision. A screen is drawn from this alone."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import NamedTuple

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from motorpool.engine import registry
from motorpool.engine.actions import Option
from motorpool.engine.board import Fact
from motorpool.engine.encounter import Encounter
from motorpool.engine.views import Card, question
from motorpool.errors import InputError
from motorpool.web.board import Overlay, draw, looks, side_numbers
from motorpool.web.markup import macros

LOG_COMMANDS = 60
LOG_LINES = 40
GIST_LETTERS = 80
_MAX_DRAWN = 200


class Listed(NamedTuple):
    """A piece in the column of cards."""

    card: Card
    side: int
    acting: bool


class Shared:
    """What is the same at one revision for all the seats of one audience, worked out once."""

    def __init__(self, encounter: Encounter, seat: str) -> None:
        sight = encounter.sight(seat)
        self.view = encounter.view(seat)
        self.log = encounter.log(seat, LOG_COMMANDS)[-LOG_LINES:]
        self.game = sight.game
        self.card = {card.name: card for card in self.view.cards}
        self.knows = {name for name in self.card if sight.knows(name)}
        self.sides = side_numbers(self.view.cards)
        self.looks = looks(self.view.cards)
        self.at_first = _first_facts(self.view.ruleset, msgspec.json.encode(encounter.game.scene))
        self.parts: dict[str, Markup] = {}
        self.boards: dict[Overlay, Markup] = {}


class Outlook:
    def __init__(self, encounter: Encounter, seat: str, audiences: dict[Hashable, Shared]) -> None:
        """`audiences` belongs to every screen at this revision."""
        sight, asked = encounter.sight(seat), encounter.question
        if (audience := (sight.is_gm, sight.audience)) not in audiences:
            audiences[audience] = Shared(encounter, seat)
        self._encounter = encounter
        self._shared = shared = audiences[audience]
        self._menus: dict[str, list[Option]] = {}
        self.seat = seat
        self.is_gm = sight.is_gm
        self.view = replace(shared.view, seat=seat, question=asked and question(sight, asked))
        self.game = shared.game
        """Without what the seat cannot see, but with every sheet: only for running rules on."""
        self.card, self.knows, self.sides = shared.card, shared.knows, shared.sides
        self.log = shared.log
        self.plays = [name for name in self.card if sight.may_play(name)]

    def menu(self, actor: str) -> list[Option]:
        if actor not in self._menus:
            self._menus[actor] = self._encounter.options(actor, self.seat) if actor else []
        return self._menus[actor]

    def on_board(self, name: str) -> str:
        """The token that stands for a piece: its own, or its vehicle's."""
        card = self.card.get(name)
        drawn = any(token.name == name for token in self.view.board.tokens)
        return card.aboard if card and not drawn else name

    def gist(self, card: Card) -> tuple[Fact, ...]:
        """The facts that a card has room for: all that play has changed, and the first others."""
        at_first = self._shared.at_first.get(card.name, card.facts)
        kept, room = list[Fact](), GIST_LETTERS
        for fact in card.facts:
            room -= len(fact.label) + len(fact.value) + 3
            if room > 0 or not kept or fact not in at_first:
                kept.append(fact)
        return tuple(kept)

    @cached_property
    def crews(self) -> dict[str, list[Card]]:
        """Who is aboard each vehicle, its pilot first. Those on foot are under no name."""
        found: dict[str, list[Card]] = defaultdict(list)
        pilots = {card.pilot for card in self.view.cards}
        for card in sorted(self.view.cards, key=lambda card: card.name not in pilots):
            if card.kind == "person":
                found[card.aboard if card.aboard in self.card else ""].append(card)
        return found

    def listed(self, card: Card) -> Listed:
        return Listed(card, self.sides[card.side], card.name == self.view.turn)

    def aboard(self, vehicle: str) -> tuple[Listed, ...]:
        return tuple(map(self.listed, self.crews.get(vehicle, ())))

    @cached_property
    def parts(self) -> dict[str, Markup]:
        """The parts of a screen that no tap changes until the game does."""
        parts, shared = macros("screen.html"), self._shared
        if not shared.parts:
            shared.parts = {name: getattr(parts, name)(self) for name in ("order", "cards", "log")}
        return {"bar": parts.bar(self), **shared.parts}

    def board(self, overlay: Overlay) -> Markup:
        boards = self._shared.boards
        if overlay not in boards:
            if len(boards) > _MAX_DRAWN:
                boards.clear()
            boards[overlay] = draw(self.view.board, self._shared.looks, overlay)
        return boards[overlay]


@lru_cache(8)
def _first_facts(ruleset: str, scene: bytes) -> dict[str, tuple[Fact, ...]]:
    """Each card as a scene sets it up."""
    rules = registry.ruleset(ruleset)
    try:
        game = rules.new_game(msgspec.json.decode(scene, type=rules.scene_type))
    except InputError:  # The GM's edits can make a scene that could not be begun.
        return {}
    return {name: tuple(rules.card(game, name)) for name in game.scene.piece}
