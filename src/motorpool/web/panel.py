"""The action panel: what a seat can do now, with its odds, and what that puts on the board."""

from collections import defaultdict
from itertools import zip_longest
from typing import NamedTuple

from markupsafe import Markup

from motorpool.analysis.preview import Preview
from motorpool.analysis.suggest import Suggestion
from motorpool.engine.actions import Action, Option, Refusal, arguments, summary
from motorpool.engine.commands import command
from motorpool.engine.sheets import GM
from motorpool.errors import FieldError, InputError
from motorpool.web import drafts, odds
from motorpool.web.board import Overlay
from motorpool.web.drafts import Control, Draft
from motorpool.web.markup import macros
from motorpool.web.outlook import Outlook

MAX_PICKS = 6
MAX_SPOTS = 40


class Button(NamedTuple):
    action: Action
    command: str
    words: str
    odds: str
    more: int = 0
    """How many other ways there are to do it."""


class Panel:
    """One drawing of the panel. `wanted` collects the figures that it lacked."""

    def __init__(
        self, outlook: Outlook, actor: str, draft: Draft | None, figures: dict[str, odds.Figures]
    ) -> None:
        self.outlook = outlook
        self.actor = actor
        self.draft = draft
        self.wanted: list[str] = []
        self._figures = figures
        self.action: Action | None = None
        self.refusal: Refusal | None = None
        self.fault: FieldError | None = None
        if draft:
            try:
                self.action = draft.action(outlook.game)
                refused = self.action.refusal
                self.refusal = refused(outlook.game, forced=True) or refused(outlook.game)
            except InputError as error:
                self.fault = error if isinstance(error, FieldError) else FieldError((), str(error))

    def figures(self, text: str) -> odds.Figures | None:
        if text not in self._figures and text not in self.wanted:
            self.wanted.append(text)
        return self._figures.get(text)

    def button(self, action: Action, more: int = 0) -> Button:
        text = command(action)
        figure = "" if _ends_turn(type(action)) else odds.headline(self.figures(text))
        words = "" if more and drafts.takes_point(type(action)) else drafts.wording(action)
        return Button(action, text, words, figure, more)

    # The menu

    @property
    def options(self) -> list[Option]:
        return self.outlook.menu(self.actor)

    @property
    def others(self) -> list[str]:
        """Whom else the seat could act for. A player is offered only those who can act."""
        outlook = self.outlook
        return [
            name
            for name in outlook.plays
            if name != self.actor and (outlook.is_gm or any(map(_is_deed, outlook.menu(name))))
        ]

    def verbs(self, actor: str) -> list[Button]:
        """A button for each verb that is open, but for the one that ends the turn."""
        return [
            self.button(self.first(option), len(option.legal) - 1)
            for option in sorted(self.outlook.menu(actor), key=lambda one: _is_free(one.kind))
            if _is_deed(option)
        ]

    def first(self, option: Option) -> Action:
        """The candidate to start from. One aimed at a friend is the last resort."""
        forcible = [action for action, refusal in option.refused if refusal.waivable]
        candidates = option.legal or forcible or [option.refused[0][0]]
        return next((one for one in candidates if not self._at_friend(one)), candidates[0])

    def _targets(self, action: Action) -> list[str]:
        return drafts.targets(action, self.outlook.game)

    def _at_friend(self, action: Action) -> bool:
        card = self.outlook.card
        sides = {card[name].side for name in self._targets(action)}
        return action.actor in card and card[action.actor].side in sides

    @property
    def end(self) -> Button | None:
        ends = (one.legal[0] for one in self.options if one.legal and _ends_turn(one.kind))
        return next(map(self.button, ends), None)

    @property
    def spent(self) -> bool:
        """Whether all that is left, besides ending the turn, costs nothing."""
        left = (one.kind for one in self.options if _is_deed(one))
        return all(map(_is_free, left))

    @property
    def refused(self) -> list[tuple[type[Action], Refusal]]:
        return [(option.kind, option.refused[0][1]) for option in self.options if not option.legal]

    @property
    def suggestion(self) -> Suggestion | str | None:
        found = self.figures(odds.SUGGESTION)
        return None if isinstance(found, Preview) else found

    # The draft

    @property
    def candidates(self) -> list[Action]:
        """The legal ways to do the draft's verb."""
        if not self.draft:
            return []
        options = self.outlook.menu(self.draft.actor)
        return [one for option in options if option.kind is self.draft.kind for one in option.legal]

    @property
    def picks(self) -> list[Button]:
        """A few candidates as buttons: one for each target first, and friends last."""
        found = self.candidates
        if self.draft and self.outlook.view.board.kind != "track":
            varying = [one for one in self.draft.controls(self.outlook.game) if self._varies(one)]
            if all(one.points_at == "point" for one in varying):
                return []  # Spots on the board say it better than coordinates.
        by_target: dict[tuple[str, ...], list[Action]] = defaultdict(list)
        for action in found:
            by_target[tuple(self._targets(action))].append(action)
        mixed = [one for row in zip_longest(*by_target.values()) for one in row if one]
        kept = sorted(mixed, key=self._at_friend)[:MAX_PICKS]
        shown = sorted(kept, key=found.index) if found[1:] else []
        return [self.button(one)._replace(words=drafts.wording(one, found)) for one in shown]

    def controls(self) -> tuple[list[Control], list[Control]]:
        """The form's main controls, and those to fold away. A main one is the first that takes
        a point, or one that the buttons of `picks` cannot fully set."""
        assert self.draft
        every, found = self.draft.controls(self.outlook.game), self.candidates
        every = [
            one for one in every if one.choices or one.field.required or not one.field.hints.choices
        ]
        aimed = [one for one in every if one.points_at == "point"][:1]
        listed = 1 < len(found) <= MAX_PICKS

        def is_main(one: Control) -> bool:
            return one in aimed or (not listed and (one.field.required or self._varies(one)))

        main = every if len(every) <= 2 and not listed else list(filter(is_main, every))
        return main, [one for one in every if one not in main]

    def _varies(self, control: Control) -> bool:
        return len({getattr(action, control.field.name) for action in self.candidates}) > 1

    @property
    def preview(self) -> odds.Figures | None:
        possible = self.action and (not self.refusal or self.refusal.waivable)
        return self.figures(command(self.action)) if self.action and possible else ""

    def overlay(self) -> Overlay:
        outlook, action = self.outlook, self.action
        acting = outlook.on_board(outlook.view.turn)
        if not self.draft:
            return Overlay(acting)
        candidates, game = self.candidates, outlook.game
        ends = (drafts.destination(one, game) for one in candidates[:MAX_SPOTS])
        possible = action and (not self.refusal or self.refusal.waivable)
        return Overlay(
            acting,
            frozenset(outlook.on_board(name) for one in candidates for name in self._targets(one)),
            frozenset(map(outlook.on_board, self._targets(action) if action else ())),
            action.trace(game) if action and possible else None,
            outlook.on_board(self.draft.actor),
            tuple(dict.fromkeys(filter(None, ends))),
        )

    def draw(self, **context: object) -> Markup:
        helpers = {"summary": summary, "bars": odds.bars, "wording": drafts.wording, "GM": GM}
        drawing: Markup = macros("act.html").act(self, self.outlook, helpers | context)
        return drawing


def _is_deed(option: Option) -> bool:
    """Whether it is open, and is more than ending the turn."""
    return bool(option.legal) and not _ends_turn(option.kind)


def _is_free(kind: type[Action]) -> bool:
    return kind.cost in ("", "free", "none")


def _ends_turn(kind: type[Action]) -> bool:
    named = {kind.verb, *kind.aliases} & {"end", "end-turn"}
    return bool(named) and not any(field.required for field in arguments(kind))
