"""What each dialog shows. Its markup is the macro of the same name in dialogs.html."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import segno
from markupsafe import Markup

from motorpool.engine.commands import command
from motorpool.engine.encounter import GM_HELP
from motorpool.engine.secrets import SPECTATOR
from motorpool.web import drafts, forms, games, hooks, pictures, reinforcements
from motorpool.web.keys import THE_GM, Holder
from motorpool.web.markup import macros
from motorpool.web.network import LOOPBACK

if TYPE_CHECKING:
    from motorpool.web.screen import Screen

Context = dict[str, Any]
Dialog = Callable[["Screen", str], Context | None]
"""Takes what the dialog is about, and gives None if that is gone."""

HISTORY_LINES = 1000


def _plain(screen: "Screen", about: str) -> Context:
    return {"about": about or screen.actor}


def _rule(screen: "Screen", ids: str) -> Context | None:
    catalogue = screen.outlook.game.rules.catalogue
    rules = [catalogue[one] for one in dict.fromkeys(ids.split()) if one in catalogue]
    return {"rules": rules} if rules else None


def _piece(screen: "Screen", name: str) -> Context | None:
    outlook = screen.outlook
    if name not in outlook.card:
        return None
    game, aimed = outlook.game, {}
    for option in outlook.menu(screen.actor):
        at_it = (one for one in option.legal if name in drafts.targets(one, game))
        if action := next(at_it, None):
            aimed[command(action)] = option.kind
    sheet = game.scene.piece[name]
    state = game.state.vehicles.get(name) or game.state.people[name]
    numbers_first = sorted(forms.values(state), key=lambda one: not one.whole_number)
    return {
        "card": outlook.card[name],
        "aimed": aimed,
        "actor": screen.actor,
        "sheet": list(game.rules.sheet_facts(sheet)) if name in outlook.knows else [],
        "now": numbers_first if outlook.is_gm else [],
        "written": list(forms.values(sheet, "sheet.")) if outlook.is_gm else [],
        "token": next((one for one in outlook.view.board.tokens if one.name == name), None),
    }


def _more(screen: "Screen", about: str) -> Context:
    seating, seat = screen.table.encounter.seating, screen.seat
    return {
        "tools": hooks.GM_TOOLS,
        "game": screen.table.game,
        "physical": seat in seating.physical,
        "standing": {
            who: {why: word for why, word in answers.items() if word != "ask"}
            for who, answers in seating.standing.items()
            if who == seat or (screen.outlook.is_gm and who in ("gm", *screen.outlook.card))
        },
    }


def _history(screen: "Screen", about: str) -> Context:
    return {"lines": screen.table.encounter.log(screen.seat, HISTORY_LINES)[-HISTORY_LINES:]}


def _seats(screen: "Screen") -> tuple[list[str], list[str]]:
    """The party's seats, then the others. A vehicle with nobody aboard is its own seat."""
    outlook = screen.outlook
    ours = outlook.game.scene.players
    cards = [card for card in outlook.view.cards if not outlook.crews.get(card.name)]
    return [c.name for c in cards if c.side == ours], [c.name for c in cards if c.side != ours]


def _players(screen: "Screen", about: str) -> Context:
    ours, others = _seats(screen)
    return {
        "ours": ours,
        "others": others,
        "here": {one.seat for one in screen.table.screens},
        "seating": screen.table.encounter.seating,
        "shared": screen.network.shared,
    }


def _invite(screen: "Screen", seat: str) -> Context | None:
    if seat != SPECTATOR and seat not in screen.outlook.card:
        return None
    network, (ours, _) = screen.network, _seats(screen)
    address = _address(screen)
    holder = Holder(screen.table.game, screen.table.encounter.origin(seat))
    link = f"{network.origin(address)}/seat/{games.keys().token(holder)}"
    return {
        "seat": seat,
        "link": link,
        "code": _qr(link),
        "shared": network.shared,
        "address": address,
        "here": any(one.seat == seat for one in screen.table.screens),
        "next": ours[ours.index(seat) + 1] if seat in ours[:-1] else "",
    }


def _own_link(screen: "Screen", about: str) -> Context:
    origin = screen.network.origin(_address(screen))
    link = f"{origin}{screen.home}?key={games.keys().token(THE_GM)}"
    return {"link": link, "code": _qr(link)}


def _address(screen: "Screen") -> str:
    shared = screen.network.shared
    return screen.address if screen.address in shared else next(iter(shared), LOOPBACK)


@lru_cache(32)
def _qr(link: str) -> str:
    return str(segno.make(link, micro=False).svg_data_uri(light="#fff", omitsize=True))


def _add(screen: "Screen", about: str) -> Context:
    return {"offers": reinforcements.offers(screen.outlook.game)}


def _settings(screen: "Screen", about: str) -> Context:
    game = screen.outlook.game
    settings = getattr(game.scene, "settings", None)
    own = (one for one in forms.values(game.state) if one.path.split(".")[0] not in _BY_NAME)
    return {
        "settings": list(forms.values(settings)) if settings else [],
        "state": list(own),
        "scene": [
            one
            for one in forms.values(game.scene)
            if one.path.split(".")[0] not in (*_BY_NAME, "ruleset", "settings")
        ],
    }


_BY_NAME = ("vehicles", "people", "turns")


def _background(screen: "Screen", about: str) -> Context:
    return {"picture": screen.table.picture, "limit": pictures.MAX_BYTES}


def _typed(screen: "Screen", about: str) -> Context:
    return {"help": [text.partition("\n")[::2] for text in GM_HELP.values()]}


FOR_SEATS: dict[str, Dialog] = {"rule": _rule, "piece": _piece, "more": _more, "history": _history}
FOR_GM: dict[str, Dialog] = FOR_SEATS | {
    "check": _plain,
    "modifier": _plain,
    "add": _add,
    "players": _players,
    "invite": _invite,
    "own_link": _own_link,
    "settings": _settings,
    "background": _background,
    "typed": _typed,
}


def draw(screen: "Screen") -> Markup:
    """The top dialog of the screen's stack. Those whose subject is gone are closed."""
    while screen.dialogs:
        name, about = screen.dialogs[-1]
        if (context := FOR_GM[name](screen, about)) is not None:
            context |= {"problem": screen.problem, "home": screen.home}
            context |= {"key": f"{name} {about}", "nested": len(screen.dialogs) > 1}
            drawing: Markup = getattr(macros("dialogs.html"), name)(screen.outlook, context)
            return drawing
        screen.dialogs.pop()
    return Markup()
