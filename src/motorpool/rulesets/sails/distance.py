"""Range bands between parties: vehicles, and people on foot."""

from collections.abc import Iterable

from motorpool.rulesets.sails.parts import BANDS, BEYOND, CLOSE, Arm
from motorpool.rulesets.sails.state import Game

_BAND = {name: band for band, name in enumerate(BANDS)}


def party(game: Game, name: str) -> str:
    """SS-R17: those aboard a vehicle share its ranges."""
    person = game.state.people.get(name)
    return (person and person.aboard) or name


def parties(game: Game) -> list[str]:
    afoot = (name for name, person in game.state.people.items() if not person.aboard)
    return [*game.state.vehicles, *afoot]


def between(game: Game, one: str, other: str) -> int:
    """SS-C09, SS-35: the band between two pieces. All aboard one vehicle are Close."""
    people = game.state.people
    if one in people:
        one = people[one].aboard or one
    if other in people:
        other = people[other].aboard or other
    if one == other:
        return CLOSE
    own = game.state.ranges.get(one)
    return own.get(other, game.scene.band) if own else game.scene.band


def nearest(game: Game, name: str, others: Iterable[str]) -> tuple[str, int]:
    """The first of `others` among those nearest to a piece, and its band. Blank if none is within
    Far. It stops at one that no other party can be nearer than."""
    least = min((game.scene.band, *game.state.ranges.get(party(game, name), {}).values()))
    best, best_band = "", BEYOND
    for other in others:
        band = between(game, name, other)
        if band < best_band:
            best, best_band = other, band
            if band <= least:
                break
    return best, best_band


def set_range(game: Game, one: str, other: str, band: int) -> None:
    ranges, one, other = game.state.ranges, party(game, one), party(game, other)
    for here, there in ((one, other), (other, one)) if one != other else ():
        own = ranges.setdefault(here, {})
        own[there] = band
        if band == game.scene.band:
            del own[there]
        if not own:
            del ranges[here]


def drop_ranges(game: Game, name: str) -> None:
    ranges = game.state.ranges
    for other in ranges.pop(name, {}):
        ranges.get(other, {}).pop(name, None)
        if not ranges.get(other):
            ranges.pop(other, None)


def reaches(game: Game, weapon: Arm, band: int) -> bool:
    """SS-C10."""
    own = _BAND[weapon.range]
    return band == own or (band < own and game.scene.settings.reach_nearer)


def sheltered(game: Game, target: str, attacker: str) -> bool:
    """SS-R18: whether an attack on `target` would strike the vehicle around them instead."""
    person = game.state.people.get(target)
    if not person or not person.aboard or person.aboard == party(game, attacker):
        return False
    return not (game.scene.person[target].exposed or game.scene.vehicle[person.aboard].exposed)


def label(band: int) -> str:
    return ("Close", "Near", "Far", "beyond Far")[band]
