"""What a tap on the board means: a target, a place to go, or the start of a move."""

import math
from collections.abc import Iterable

from motorpool.engine.actions import Action
from motorpool.errors import InputError
from motorpool.web.drafts import XY, Draft, destination, takes_point, targets
from motorpool.web.outlook import Outlook
from motorpool.web.panel import Panel


def point(panel: Panel, name: str, place: XY) -> Draft | None:
    """The draft after a tap at a place, on the token of that name if any. None if it is not
    for a draft."""
    outlook, game, draft = panel.outlook, panel.outlook.game, panel.draft
    if not draft:
        return None if name else _begin_move(panel, place)
    # A vehicle's token stands for those aboard it too.
    named = [name, *(card.name for card in outlook.crews.get(name, ()))] if name else []
    named += [
        area.label
        for area in outlook.view.board.areas
        if area.label
        and 0 <= place[0] - area.x < area.width
        and 0 <= place[1] - area.y < area.height
    ]
    legal = {one for action in panel.candidates for one in targets(action, game)}
    for one in sorted(named, key=lambda one: one not in legal):
        if draft.point_at_piece(game, one):
            return draft
    known = next(iter(panel.candidates), panel.action)
    if draft.point_at_place(game, _corner(outlook, known, place)):
        return draft
    return _nearest(outlook, panel.candidates, place)


def _begin_move(panel: Panel, place: XY) -> Draft | None:
    """The first kind of move that can go there, or else the listed one that ends nearest."""
    outlook, game = panel.outlook, panel.outlook.game
    moves = [
        [one for one in option.legal if not targets(one, game) and destination(one, game)]
        for option in panel.options
    ]
    aimed = []
    for action in (found[0] for found in moves if found and takes_point(type(found[0]))):
        draft = Draft.of(action)
        draft.point_at_place(game, _corner(outlook, action, place))
        aimed.append(draft)
    if aimed:
        return next((draft for draft in aimed if _is_legal(outlook, draft)), aimed[0])
    return _nearest(outlook, (one for found in moves for one in found), place)


def _is_legal(outlook: Outlook, draft: Draft) -> bool:
    try:
        return not draft.action(outlook.game).refusal(outlook.game)
    except InputError:
        return False


def _nearest(outlook: Outlook, actions: Iterable[Action], place: XY) -> Draft | None:
    ends = [(end, action) for action in actions if (end := destination(action, outlook.game))]
    return Draft.of(min(ends, key=lambda pair: math.dist(pair[0], place))[1]) if ends else None


def _corner(outlook: Outlook, action: Action | None, place: XY) -> XY:
    """A grid places a big piece by its corner, but people point at where its middle should go."""
    board = outlook.view.board
    if board.kind != "grid" or not action or not destination(action, outlook.game):
        return place
    mover = outlook.on_board(action.actor)
    size = next((token.size for token in board.tokens if token.name == mover), 1)
    shift = max(0, size - 1) // 2
    return place[0] - shift, place[1] - shift
