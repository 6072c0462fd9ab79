"""What is on each page. A piece's page holds only what that piece's seat may see."""

from contextlib import closing
from typing import Any, NamedTuple

from motorpool.engine import registry
from motorpool.engine.board import Fact, Status
from motorpool.engine.convert import Field, fields_of
from motorpool.engine.encounter import Encounter
from motorpool.engine.ruleset import Rule
from motorpool.engine.secrets import SPECTATOR, Sight
from motorpool.engine.sheets import GM, AnyScene
from motorpool.handouts.crowds import thinned
from motorpool.handouts.moments import first_round, opening
from motorpool.handouts.moves import Move, moves


class Page(NamedTuple):
    name: str
    kind: str
    side: str
    for_players: bool
    hidden: bool
    aboard: str
    pilot: str
    crew: list[str]
    status: Status
    facts: list[Fact]
    moves: list[Move]
    model: str
    """The piece that the moves were tried with: in a crowd, the first that is like it."""


class Booklet(NamedTuple):
    players: list[Page]
    rules: list[Rule]
    """Those that the players' pages cite."""
    gm: list[Page]
    settings: list[tuple[Field, Any]]
    """The house rules that the scene changes."""


def booklet(scene: AnyScene) -> Booklet:
    game = registry.ruleset(scene.ruleset).new_game(scene)
    few, models = thinned(game)
    tried = _moves(few)
    table, catalogue = Sight(game, SPECTATOR), game.rules.catalogue
    pages = [_page(table, name, models[name], tried[models[name]]) for name in _in_order(scene)]
    players = [page for page in pages if page.for_players]
    cited = {rule for page in players for move in page.moves for rule in move.rules}
    return Booklet(
        players=players,
        rules=[rule for rule in catalogue.values() if rule.id in cited],
        gm=[page for page in pages if not page.for_players],
        settings=_changed(getattr(scene, "settings", None)),
    )


def _in_order(scene: AnyScene) -> list[str]:
    """Each vehicle and then its crew, and last those on foot."""
    place = {name: i for i, name in enumerate(scene.vehicle)}
    return sorted(
        scene.piece,
        key=lambda n: place.get(scene.person[n].aboard if n in scene.person else n, len(place)),
    )


def _moves(scene: AnyScene) -> dict[str, list[Move]]:
    with closing(Encounter.new(scene, seed=0)) as encounter:
        table = encounter.sight(SPECTATOR)
        # Hidden pieces take no part in the round that the others' pages are made from.
        in_the_open = first_round(table.game.scene, by_gm=False)
        in_hiding = first_round(scene, by_gm=True) if table.unseen else {}
        found = {}
        for name in scene.piece:
            seat, turns = (GM, in_hiding) if name in table.unseen else (name, in_the_open)
            found[name] = moves([opening(encounter, name, seat), *turns.get(name, ())], name)
    return found


def _page(table: Sight, name: str, model: str, actions: list[Move]) -> Page:
    hidden = name in table.unseen
    game = table.whole if hidden else table.game
    sheet, people = game.scene.piece[name], game.state.people
    aboard = people[name].aboard if name in people else ""
    vehicle = game.state.vehicles.get(aboard or name)
    return Page(
        name=name,
        kind="seat" if name in people else "vehicle",
        side=sheet.side,
        for_players=sheet.side == table.side and not hidden,
        hidden=hidden,
        aboard=aboard,
        pilot=vehicle.pilot if vehicle else "",
        crew=[one for one in people if people[one].aboard == name],
        status=game.rules.status(game, name),
        facts=list(game.rules.sheet_facts(sheet)),
        moves=actions,
        model=model,
    )


def _changed(settings: Any) -> list[tuple[Field, Any]]:
    fields = fields_of(type(settings)).values() if settings else ()
    values = ((field, getattr(settings, field.name)) for field in fields)
    return [(field, value) for field, value in values if value != field.default]
