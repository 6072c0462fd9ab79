"""Setting a scene up, and putting it right after the GM has changed it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from motorpool.engine.convert import find_name
from motorpool.engine.referee import Referee
from motorpool.errors import FieldError, InputError
from motorpool.rulesets.sails import crew, distance, endings, load, turns
from motorpool.rulesets.sails.parts import BANDS, Tribulation
from motorpool.rulesets.sails.seats import no_such_station
from motorpool.rulesets.sails.sheets import Person, Vehicle
from motorpool.rulesets.sails.state import Game, PersonState, VehicleState, body


def set_up(game: Game) -> None:
    scene = game.scene
    if scene.is_chase and not (scene.pursuers and scene.quarries):
        reason = "a chase needs a vehicle with 'role: pursuer' and one with 'role: quarry'."
        raise FieldError(("mode",), reason)
    if scene.goal and not scene.is_chase:
        raise FieldError(("goal",), "only a chase has one. Give the vehicles their roles.")
    bring_in(game, list(scene.piece))
    for i, pair in enumerate(scene.ranges):
        try:
            one, other = (distance.party(game, find_name(n, scene.piece)) for n in pair.between)
            if one == other:
                raise InputError("those in one vehicle are always Close.")
        except InputError as error:
            raise FieldError(("ranges", i, "between"), str(error)) from None
        distance.set_range(game, one, other, BANDS.index(pair.range))
    game.state.ending = endings.ending(game)


def bring_in(game: Game, names: Sequence[str]) -> None:
    state = game.state
    for name in names:
        sheet = game.scene.piece[name]
        lp = sheet.full_lp if sheet.lp is None else sheet.lp
        if lp > sheet.full_lp:
            raise FieldError((name, "lp"), f"is more than max_lp, which is {sheet.full_lp}.")
        if isinstance(sheet, Vehicle):
            state.vehicles[name] = VehicleState(lp=lp, cargo=sheet.cargo_weight)
        else:
            state.people[name] = PersonState(lp=lp, actions=game.scene.settings.actions)
        one = body(game, name)
        one.worn, one.overexerts = dict(sheet.worn), sheet.overexerts
        one.tribulations = list(_tribulations(game, sheet))
        if isinstance(sheet, Vehicle):
            load.weigh(game, name)
        else:
            _seat(game, sheet)
    state.contested |= len(game.scene.sides) > 1


def _tribulations(game: Game, sheet: Vehicle | Person) -> Iterator[Tribulation]:
    for each in {each.name: each for each in sheet.tribulations}.values():
        try:
            yield replace(each, source=each.source and find_name(each.source, game.scene.piece))
        except InputError as error:
            raise FieldError((sheet.name, "tribulations"), str(error)) from None


def _seat(game: Game, sheet: Person) -> None:
    name, pilots = sheet.name, sheet.pilots and sheet.aboard
    crew.seat(game, name, sheet.aboard)
    if pilots and sheet.background:
        raise FieldError((name, "background"), "a pilot cannot be background crew (SS-R07).")
    if pilots:
        game.state.vehicles[sheet.aboard].pilot = name
    if sheet.station:
        if pilots or not sheet.aboard:
            reason = "only crew aboard a vehicle work one, and never the pilot (SS-R09)."
            raise FieldError((name, "station"), reason)
        if fault := no_such_station(game, sheet.aboard, sheet.station):
            raise FieldError((name, "station"), fault)
        game.state.people[name].station = sheet.station


def forget(game: Game, name: str) -> None:
    """The traces of a piece that the engine does not know about."""
    state = game.state
    if name in state.people:
        crew.seat(game, name, "")
    else:
        for one in list(state.vehicles[name].occupants):
            crew.seat(game, one, "")
    distance.drop_ranges(game, name)
    state.shared.pop(name, None)
    for other in (*state.vehicles, *state.people):
        victim = body(game, other)
        if victim.tribulations:
            victim.tribulations = [
                replace(each, source="") if each.source == name else each
                for each in victim.tribulations
            ]


def settle_pieces(game: Game, ref: Referee) -> None:
    scene, state = game.scene, game.state
    if state.vehicles.keys() != scene.vehicle.keys() or state.people.keys() != scene.person.keys():
        raise InputError("Bring pieces in and out with 'gm add' and 'gm remove'.")
    named = {*state.turns.order, state.turns.now, *state.shared} - {""}
    ranged = {name for one, others in state.ranges.items() for name in (one, *others)}
    if strangers := (named - scene.person.keys()) | (ranged - scene.piece.keys()):
        raise InputError(f"'{min(strangers)}' cannot have a turn or a range.")
    for name, sheet in scene.piece.items():
        one = body(game, name)
        one.lp = max(0, min(one.lp, sheet.full_lp))
        if one.tribulations:
            one.tribulations = list({each.name: each for each in one.tribulations}.values())
    _settle_seats(game)
    state.contested |= len(scene.sides) > 1
    endings.review(game, ref)


def _settle_seats(game: Game) -> None:
    """`occupants` still says where everyone was, which shows what the GM changed."""
    state = game.state
    was = {one: name for name, each in state.vehicles.items() for one in each.occupants}
    wanted = {name: person.aboard for name, person in state.people.items()}
    for name, vehicle in state.vehicles.items():
        if vehicle.pilot and was.get(vehicle.pilot) != name:
            wanted[vehicle.pilot] = name
        vehicle.occupants = [one for one in wanted if was.get(one) == name]
        vehicle.hand = ""
        if vehicle.captor not in game.scene.sides or vehicle.captor == game.scene.piece[name].side:
            vehicle.captor = ""
    for name, person in state.people.items():
        person.aboard = was.get(name, "")
        if person.aboard != wanted[name]:
            crew.seat(game, name, wanted[name])
        if not person.aboard or state.vehicles[person.aboard].pilot == name:
            person.station = ""
        elif person.station and (fault := no_such_station(game, person.aboard, person.station)):
            raise InputError(fault)
    for name, vehicle in state.vehicles.items():
        if vehicle.pilot and game.scene.person[vehicle.pilot].background:
            raise InputError("A pilot cannot be background crew (SS-R07).")
        load.weigh(game, name)


def settle_turns(game: Game, ref: Referee) -> None:
    state, sheets = game.state, game.scene.person
    now, order = state.turns.now, set(state.turns.order)
    if new := [name for name in sheets if name not in order and not sheets[name].background]:
        turns.roll_initiative(game, ref, new)
    if now and not state.chase_due and sheets[now].background:
        turns.next_turn(game, ref)
    for name in order:
        if sheets[name].background:
            state.turns.remove(name)
            state.shared.pop(name, None)
    now = state.turns.now
    if state.chase_due:
        waiting = now and endings.fights(game, now) and turns.in_pursuit(game)
        if not waiting and not turns.open_round(game):
            turns.first_turn(game, ref)
    elif not now or not endings.fights(game, now):
        if any(endings.fights(game, name) for name in sheets):
            turns.next_turn(game, ref)
        else:
            state.turns.now = ""


def faults(game: Game) -> Iterator[str]:
    state = game.state
    for name, sheet in game.scene.piece.items():
        if not 0 <= body(game, name).lp <= sheet.full_lp:
            yield f"{name} has LP out of bounds"
    weighed = game.copy()
    for name, vehicle in state.vehicles.items():
        aboard = [one for one, person in state.people.items() if person.aboard == name]
        if sorted(aboard) != sorted(vehicle.occupants) or vehicle.pilot not in ("", *aboard):
            yield f"{name} has the wrong people aboard"
        if vehicle.pilot and state.people[vehicle.pilot].station:
            yield f"{name}'s pilot works a station"
        load.weigh(weighed, name)
        if weighed.state.vehicles[name].burden != vehicle.burden:
            yield f"{name}'s burden is out of date"
    for one, others in state.ranges.items():
        if any(state.ranges.get(other, {}).get(one) != band for other, band in others.items()):
            yield f"{one}'s ranges differ by direction"
    if state.ending != endings.ending(game):
        yield "The ending is out of date"
