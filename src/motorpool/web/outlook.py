"""Everything that one seat may know at one revision. A screen is drawn from this alone."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property, lru_cache

import msgspec
from markupsafe import Markup

from motorpool.engine import registry
from motorpool.engine.actions import Option
from motorpool.engine.board import Fact
from motorpool.engine.encounter import Encounter
from motorpool.engine.views import Card, Line
from motorpool.errors import InputError
from motorpool.web.board import Overlay, draw, looks, side_numbers
from motorpool.web.markup import macros

LOG_COMMANDS = 60
LOG_LINES = 40
GIST_LETTERS = 80
_MAX_DRAWN = 200


class Outlook:
    def __init__(self, encounter: Encounter, seat: str, drawn: dict[Hashable, Markup]) -> None:
        """`drawn` is shared by every screen at this revision. A part is found there by all that
        it is drawn from, so two seats share one only if they may see the same."""
        self._encounter = encounter
        self._drawn = drawn
        self._menus: dict[str, list[Option]] = {}
        sight = encounter.sight(seat)
        self.seat = seat
        self.is_gm = sight.is_gm
        self.view = encounter.view(seat)
        self.game = sight.game
        """Without what the seat cannot see, but with every sheet: only for running rules on."""
        self.card = {card.name: card for card in self.view.cards}
        self.plays = [name for name in self.card if sight.may_play(name)]
        self.knows = {name for name in self.card if sight.knows(name)}
        self.sides = side_numbers(self.view.cards)
        self.looks = looks(self.view.cards)

    def menu(self, actor: str) -> list[Option]:
        if actor not in self._menus:
            self._menus[actor] = self._encounter.options(actor, self.seat) if actor else []
        return self._menus[actor]

    def on_board(self, name: str) -> str:
        """The token that stands for a piece: its own, or its vehicle's."""
        card = self.card.get(name)
        drawn = any(token.name == name for token in self.view.board.tokens)
        return card.aboard if card and not drawn else name

    def gist(self, card: Card) -> list[Fact]:
        """The facts that a card has room for: all that play has changed, and the first others."""
        at_first = self._at_first.get(card.name, card.facts)
        kept, room = list[Fact](), GIST_LETTERS
        for fact in card.facts:
            room -= len(fact.label) + len(fact.value) + 3
            if room > 0 or not kept or fact not in at_first:
                kept.append(fact)
        return kept

    @cached_property
    def _at_first(self) -> dict[str, tuple[Fact, ...]]:
        return _first_facts(self.view.ruleset, msgspec.json.encode(self._encounter.game.scene))

    @cached_property
    def crews(self) -> dict[str, list[Card]]:
        """Who is aboard each vehicle, its pilot first. Those on foot are under no name."""
        found: dict[str, list[Card]] = defaultdict(list)
        pilots = {card.pilot for card in self.view.cards}
        for card in sorted(self.view.cards, key=lambda card: card.name not in pilots):
            if card.kind == "person":
                found[card.aboard if card.aboard in self.card else ""].append(card)
        return found

    @cached_property
    def log(self) -> list[Line]:
        return self._encounter.log(self.seat, LOG_COMMANDS)[-LOG_LINES:]

    @cached_property
    def parts(self) -> dict[str, Markup]:
        """The parts of a screen that no tap changes until the game does."""
        parts, view = macros("screen.html"), self.view
        pieces = (view.cards, view.side, view.turn)
        sources = {
            "bar": self.seat,
            "order": (pieces, view.order, view.phase),
            "cards": pieces,
            "log": (*self.log, None, *view.so_far),
        }
        for name, source in sources.items():
            if (name, source) not in self._drawn:
                self._drawn[name, source] = getattr(parts, name)(self)
        return {name: self._drawn[name, source] for name, source in sources.items()}

    def board(self, overlay: Overlay) -> Markup:
        if (key := (self.view.board, self.view.cards, overlay)) not in self._drawn:
            if len(self._drawn) > _MAX_DRAWN:
                self._drawn.clear()
            self._drawn[key] = draw(self.view.board, self.looks, overlay)
        return self._drawn[key]


@lru_cache(8)
def _first_facts(ruleset: str, scene: bytes) -> dict[str, tuple[Fact, ...]]:
    """Each card as a scene sets it up."""
    rules = registry.ruleset(ruleset)
    try:
        game = rules.new_game(msgspec.json.decode(scene, type=rules.scene_type))
    except InputError:  # The GM's edits can make a scene that could not be begun.
        return {}
    return {name: tuple(rules.card(game, name)) for name in game.scene.piece}
