"""The board, cards and sheets."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from motorpool.engine.board import Board, Fact, Link, Status, Stop, Token
from motorpool.rulesets.sails import crew, distance, load
from motorpool.rulesets.sails.endings import escaped
from motorpool.rulesets.sails.parts import (
    BEYOND,
    MASTERED,
    SCALES,
    PersonalWeapon,
    Weapon,
    station_label,
)
from motorpool.rulesets.sails.rolls import ENDURE, pool
from motorpool.rulesets.sails.settings import Trait
from motorpool.rulesets.sails.sheets import Person, Vehicle
from motorpool.rulesets.sails.state import Game, VehicleState, body, score, side_of
from motorpool.rulesets.sails.tribulations import LASTING

MOST_LINKED = 8
"""With more parties than this, lines between them would hide the board."""


def anchor(game: Game) -> str:
    """The party that the track measures from."""
    pursuers, quarries = game.scene.pursuers, game.scene.quarries
    if pursuers and quarries:
        return quarries[0] if len(pursuers) > len(quarries) else pursuers[0]
    return next(iter(distance.parties(game)), "")


def spots(game: Game) -> dict[str, tuple[float, float]]:
    """The anchor is at stop 0, and Close to it is stop 1."""
    first = anchor(game)
    return {
        name: (0 if name == first else distance.between(game, first, name) + 1, 0)
        for name in distance.parties(game)
    }


def board(game: Game) -> Board:
    first, at = anchor(game), spots(game)
    roles = dict.fromkeys(game.scene.pursuers, "pursuer")
    roles |= dict.fromkeys(game.scene.quarries, "quarry")
    figures = {sheet.name: sheet.figure for sheet in game.scene.vehicles}
    tokens = tuple(
        Token(name, *spot, note=roles.get(name, ""), figure=figures.get(name, "car"))
        for name, spot in at.items()
    )
    bands = (Stop(band + 1, distance.label(band).replace("b", "B")) for band in range(BEYOND + 1))
    others = [name for name in at if name != first] if len(at) <= MOST_LINKED else []
    links = [
        Link(one, other, distance.label(distance.between(game, one, other)))
        for one, other in combinations(others, 2)
        if side_of(game, one) != side_of(game, other)
    ]
    links += [
        Link(each.source, name, "holds", directed=True)
        for name in at
        for each in body(game, name).tribulations
        if each.name == "grappled" and each.source in at
    ]
    stops = (Stop(0, first, note="Ranges are measured from here"), *bands)
    return Board("track", tokens, stops=stops, links=tuple(links))


def status(game: Game, name: str) -> Status:
    one = body(game, name)
    conditions = [each.name for each in one.tribulations]
    if isinstance(one, VehicleState):
        conditions += ["disabled"] * (not one.lp) + ["captured"] * bool(one.captor)
        conditions += [load.BURDENS[one.burden].lower()] * bool(one.burden)
        conditions += ["escaped"] * escaped(game, name)
    elif not one.lp:
        conditions.append(game.scene.settings.zero_lp)
    return Status(one.lp, game.scene.piece[name].full_lp, not one.lp, tuple(conditions))


def card(game: Game, name: str) -> Iterator[Fact]:
    one, sheet = body(game, name), game.scene.piece[name]
    if isinstance(one, VehicleState):
        yield Fact("Scale", game.scene.vehicle[name].scale.title(), "SS-04", secret=False)
        if one.captor:
            yield Fact("Captured by", one.captor, "SS-C23", secret=False)
        yield Fact("Load", f"{load.carried(game, name)} of {load.limit_of(game, name)}", "SS-28")
        yield Fact("Endure", _dice(game, name, "endurance", ENDURE), "SS-C12")
    else:
        if not game.scene.person[name].background:
            yield Fact("Actions left", str(one.actions), "SS-C08", secret=False)
        if one.station:
            idle = "" if crew.working(game, name) else " (no die now)"
            yield Fact("Station", station_label(one.station) + idle, "SS-19", secret=False)
        if share := game.state.shared.get(name):
            yield Fact("Shared-turn die", share.die, "SS-C07", secret=False)
    for trait in sheet.scores:
        points = score(game, name, trait)
        changed = pool(game, name, trait).count != points
        rolls = f", rolls {_dice(game, name, trait)}" if changed else ""
        yield Fact(trait.title(), _score(points) + rolls, "SS-C01")
    yield from _weapons(sheet, one.fired if isinstance(one, VehicleState) else [])
    for each in one.tribulations:
        left = "until shaken off" if each.name in LASTING else f"Rounds left: {each.rounds}"
        yield Fact(each.name.title(), left, "SS-C19", secret=False)
    if one.overexerts:
        yield Fact("Overexerts", str(one.overexerts), "SS-C15")
    if one.mended:
        yield Fact("Repair or Healing", "used", "SS-26", secret=False)


def sheet_facts(sheet: Vehicle | Person) -> Iterator[Fact]:
    yield Fact("LP", str(sheet.full_lp), "SS-04" if isinstance(sheet, Vehicle) else "SS-C16")
    for trait, points in sheet.scores.items():
        yield Fact(trait.title(), _score(points), "SS-10" if points == MASTERED else "SS-C01")
    yield from _weapons(sheet, [])
    if isinstance(sheet, Person):
        yield Fact("Initiative", f"1d6+{sheet.scores['swiftness']}", "SS-C07")
        return
    limit = load.limit(sheet.scores["might"], sheet.scores["endurance"])
    yield Fact("Scale", sheet.scale.title(), SCALES[sheet.scale].rule, secret=False)
    yield Fact("Armor", sheet.armor.title(), "SS-13")
    yield Fact("Encumbrance Limit", str(limit), "SS-28")
    for times in (1, 2, 3):
        yield Fact(f"{load.BURDENS[times]} above", str(limit * times), f"SS-{31 + times}")
    yield Fact("Cargo", str(sheet.cargo_weight), "SS-29")
    stations = (f"{station_label(name)} ({trait.title()})" for name, trait in sheet.station.items())
    yield Fact("Stations", ", ".join(stations) or "none", "SS-19")


def _score(points: int) -> str:
    return f"{points} (Mastered)" if points == MASTERED else str(points)


def _dice(game: Game, name: str, trait: Trait, why: str = "") -> str:
    explodes = game.scene.pools[score(game, name, trait)].again
    return f"{pool(game, name, trait, why).count}d6{'!' if explodes else ''}"


def _weapons(sheet: Vehicle | Person, fired: list[str]) -> Iterator[Fact]:
    arms: Mapping[str, Weapon | PersonalWeapon] = sheet.arms
    for name, weapon in list(arms.items())[: len(sheet.weapons)]:
        notes = [weapon.range.title(), weapon.trait.title()]
        notes += [f"can impose {each.title()}" for each in weapon.tribulations]
        yield Fact(name, ", ".join(notes + ["fired"] * (name in fired)), "SS-14")
