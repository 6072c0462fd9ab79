"""A piece's actions, with the dice and DCs that the rules ask for when each is tried."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from motorpool.analysis.lookahead import Effort, Lookahead
from motorpool.analysis.position import Position
from motorpool.analysis.preview import RollOdds, summarise
from motorpool.engine.actions import Action, can_be_actor, summary
from motorpool.engine.commands import typed_arguments
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sheets import GM
from motorpool.engine.words import joined, split

_EFFORT = Effort(width=24, samples=8)
"""Enough to meet each likely roll. A check's own chance is exact at any effort."""
_MOST_OFFERS = 60
_MOST_TRIED = 12
_MOST_ROLLS = 9
"""No further use of an action is tried once this many rolls are listed for it."""


class Use(NamedTuple):
    """One way to take an action, such as against one target."""

    arguments: str
    rolls: tuple[RollOdds, ...]


class Move(NamedTuple):
    verb: str
    cost: str
    text: str
    rule: str
    uses: list[Use]

    @property
    def rules(self) -> list[str]:
        rolls = [roll for use in self.uses for roll in use.rolls]
        behind = [one.rule for roll in rolls for one in roll.modifiers]
        ids = " ".join([self.rule, *(roll.rule for roll in rolls), *behind]).split()
        return list(dict.fromkeys(ids))


class _Defaults(Lookahead):
    """Takes another side's decision at its default, to reach the dice that the actor throws."""

    def decide(self, who: str, why: str, options: Sequence[str], default: str) -> Any:
        return super().decide(GM if who in self.secret else who, why, options, default)


def moves(moments: Sequence[Position], actor: str) -> list[Move]:
    """Each action that the actor is offered at any moment, with the first rolls found for it."""
    found: dict[type[Action], list[Use]] = {}
    for position in moments:
        game = position.game()
        for kind in game.rules.actions:
            wanted = can_be_actor(kind, game, actor) and not found.get(kind)
            if wanted and (offered := list(islice(kind.offer(game, actor), _MOST_OFFERS))):
                found[kind] = _uses(position, game, offered)
    kinds = sorted(found, key=game.rules.actions.index)
    return [Move(kind.verb, kind.cost, summary(kind), kind.rule, found[kind]) for kind in kinds]


def _uses(position: Position, game: AnyGame, offered: list[Action]) -> list[Use]:
    """Each different set of rolls, from the legal uses or else from those the GM could force."""
    legal = [action for action in offered if not action.refusal(game)]
    possible = legal or [action for action in offered if not action.refusal(game, forced=True)]
    actor = offered[0].actor
    people = game.state.people
    own = {actor, *(name for name in people if people[name].aboard == actor)}
    own |= {people[actor].aboard} if actor in people else set()
    uses: dict[object, Use] = {}
    for action in possible[:_MOST_TRIED]:
        look = _Defaults(position, game, action, _EFFORT).run()
        look.withheld = True  # A page needs no effects, which are slow to total in a crowd.
        seen = summarise(look, game)
        if rolls := tuple(roll for roll in seen.rolls if roll.who in own):
            alike = tuple((roll.why, roll.dice, roll.dc) for roll in rolls)
            uses.setdefault(alike, Use(joined(split(typed_arguments(action)).words), rolls))
        if sum(len(use.rolls) for use in uses.values()) >= _MOST_ROLLS:
            break
    return list(uses.values())
