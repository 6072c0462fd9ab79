"""The changes to a scene's text that add, seat, place and paint. No page is needed."""

import re
from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase
from typing import Any

import msgspec
from msgspec import inspect as mi
from msgspec.structs import replace

from motorpool.engine.board import Board, Token
from motorpool.engine.convert import Path, fields_of
from motorpool.engine.roster import PILOT_KEYS
from motorpool.engine.ruleset import AnyGame, AnyRuleset
from motorpool.errors import InputError
from motorpool.text import fold, plain
from motorpool.web.prep import habits
from motorpool.web.prep.drafts import Draft, Reading
from motorpool.web.prep.garage import FOLDERS, seat_keys, seated
from motorpool.web.prep.yamltext import Change, at, dumped, listed

SIDES = ("party", "enemy")
MOST_SPREAD = 12
_SO_MANY = re.compile(r"(\d{1,4})\s*(?:[×*]|x\s|\s)\s*(.*)|(.*?)\s*(?:[×*]|\sx)\s*(\d{1,4})", re.I)


def so_many(typed: str) -> tuple[int, str]:
    """`3 × bike`, `3 bikes` or `bike x3` as a number and what to search for."""
    typed = plain(typed).strip()
    if not (found := _SO_MANY.fullmatch(typed)):
        return 1, typed
    number = max(1, int(found[1] or found[4]))
    return number, (found[2] or found[3] or "").removesuffix("s" * (number > 1))


def choices(rules: AnyRuleset, key: str) -> list[str]:
    """The words that a scene's `mode` or `goal` may be, if the game has that key."""
    field = fields_of(rules.scene_type).get(key)
    kind = field and field.type
    return list(map(str, kind.values)) if isinstance(kind, mi.LiteralType) else []


def blank_scene(rules: AnyRuleset, mode: str = "") -> str:
    """A new chase ends on contact, which gives it two plain endings to weigh."""
    goal = "catch" if mode == "chase" and "catch" in choices(rules, "goal") else ""
    data = {"ruleset": rules.id, "title": f"New {mode or 'scene'}", "mode": mode, "goal": goal}
    return dumped({key: value for key, value in data.items() if value})


def game_of(reading: Reading) -> AnyGame:
    scene, fault, _ = reading.checked
    if not scene or not reading.rules:
        raise InputError(f"Mend the scene first: {fault}")
    return reading.rules.new_game(scene)


def entries(reading: Reading) -> Iterator[tuple[Path, str]]:
    """The path and kind of each entry at the top of a scene."""
    for kind, key in FOLDERS.items():
        yield from (((key, i), kind) for i in range(len(listed(at(reading.data, (key,))))))


def seats(reading: Reading, vehicle: Path) -> list[tuple[Path, bool]]:
    """The path of each entry aboard a vehicle, and whether it is the pilot's."""
    assert reading.rules
    entry, found = at(reading.data, vehicle), []
    for key in seat_keys(reading.rules, entry):
        held = at(entry, (key,))
        steps = [(key, i) for i in range(len(held))] if isinstance(held, list) else [(key,)]
        found += [((*vehicle, *step), key in PILOT_KEYS) for step in steps]
    return found


def inherited_seats(reading: Reading, vehicle: Path) -> dict[str, list[Any]]:
    """Those who come aboard with the file that a vehicle is `from`, by their key in it."""
    assert reading.rules
    under = reading.inherited(vehicle, "vehicle")
    keys = [k for k in seat_keys(reading.rules, under) if at(reading.data, (*vehicle, k)) is None]
    return {key: listed(msgspec.to_builtins(at(under, (key,)))) for key in keys}


def own_seats(draft: Draft, vehicle: Path) -> None:
    """Write the inherited seats into the scene, where they can be changed."""
    aboard = inherited_seats(draft.now, vehicle)
    draft.edit(*(((*vehicle, key), people) for key, people in aboard.items()))


def next_side(reading: Reading) -> str:
    """The first piece is the party's, and the rest join whichever side came last."""
    known = reading.sides
    return known[-1] if len(known) > 1 else next(side for side in SIDES if side not in known)


# Adding


def add(draft: Draft, kind: str, fields: dict[str, Any], number: int, side: str) -> Path:
    """Add a copy of a sheet, started as the game's examples start that side, and with a pilot."""
    now, key = draft.now, FOLDERS[kind]
    assert now.rules
    entry = {fold(name): value for name, value in msgspec.to_builtins(fields).items()}
    if kind == "vehicle" and not set(seat_keys(now.rules, entry)) & set(PILOT_KEYS):
        entry["pilot"] = {"name": f"{entry['name'][:70]} pilot"}
    entry = _renamed(now.rules, entry, _names(now))
    first = {"name": entry["name"], "count": number if number > 1 else None, "side": side}
    entry = first | _usual_start(now, kind, side) | entry | first
    path = (key, len(listed(at(now.data, (key,)))))
    added = now.with_changes((path, {k: v for k, v in entry.items() if v is not None}))
    if added.checked.fault and "pilot" in entry and at(fields, ("pilot",)) is None:
        unmanned = added.with_changes(((*path, "pilot"), None))
        added = added if unmanned.checked.fault else unmanned
    draft.replace(_made_room(added, path).text)
    return path


def seat(draft: Draft, vehicle: Path, fields: dict[str, Any], number: int, *, pilot: bool) -> Path:
    """Put a person aboard. A new pilot takes the old one's place."""
    now = draft.now
    assert now.rules
    old = [path for path, pilots in seats(now, vehicle) if pilots and pilot]
    taken = _names(now) - {fold(str(at(now.data, (*path, "name")))) for path in old}
    entry = _renamed(now.rules, msgspec.to_builtins(fields), taken)
    under, first = now.inherited(vehicle, "vehicle"), list[Change]()
    if pilot and (key := next((k for k in PILOT_KEYS if at(under, (k,))), "")):
        # A list replaces the file's pilot, where bare keys would only be laid over theirs.
        path, first = (*vehicle, key, 0), [((*vehicle, key), [])]
    elif pilot:
        path = old[0] if old else (*vehicle, "pilot")
    else:
        key = next(k for k in ("crew", "passengers") if k not in fields_of(now.rules.vehicle_type))
        if staying := inherited_seats(now, vehicle).get(key):
            first = [((*vehicle, key), staying)]
        path = (*vehicle, key, len(staying or listed(at(now.data, (*vehicle, key)))))
        entry |= {"count": number} if number > 1 else {}
    draft.edit(*first, (path, entry))
    return path


def _names(reading: Reading) -> set[str]:
    assert reading.rules
    tops = [((), "vehicle")] if reading.kind == "vehicle" else list(entries(reading))
    found = [reading.entry(path, kind) for path, kind in tops]
    found += [one for top in found for one in seated(reading.rules, top)]
    return {fold(str(at(one, ("name",)))) for one in found}


def _renamed(rules: AnyRuleset, given: Any, taken: set[str]) -> dict[str, Any]:
    """A second Bike is Bike B, since numbers are for copies. So it goes for those aboard."""
    entry = given if isinstance(given, dict) else {"name": given}
    base = str(at(entry, ("name",)))
    letters = ("".join(some) for n in count(1) for some in product(ascii_uppercase[1:], repeat=n))
    name = base
    while fold(name) in taken:
        name = f"{base} {next(letters)}"
    taken.add(fold(name))
    entry = {key: name if fold(key) == "name" else value for key, value in entry.items()}
    for key in seat_keys(rules, entry):
        people = [_renamed(rules, one, taken) for one in listed(entry[key])]
        entry[key] = people if isinstance(entry[key], list) else people[0]
    return entry


def _usual_start(reading: Reading, kind: str, side: str) -> dict[str, Any]:
    """How an ally starts, or else how that side starts in an example."""
    assert reading.rules
    game, key = reading.rules.id, FOLDERS[kind]
    allies = [one for one in listed(at(reading.data, (key,))) if at(one, ("side",)) == side]
    casts = (listed(at(one, (key,))) for one in habits.examples_like(game, reading.data))
    by_side = [list({at(one, ("side",)): one for one in cast}.values()) for cast in casts]
    models = max(by_side, key=lambda some: min(len(some), 2), default=[])
    place = [*reading.sides, side].index(side)
    model: Any = next(iter(allies + models[place:] + models[-1:]), {})
    keys = habits.start_keys(game, kind, reading.data)
    keys += ["tactic"] * ("role" in keys)  # A quarry that stands and fights makes no chase.
    return {one: at(model, (one,)) for one in keys if at(model, (one,)) is not None}


def _made_room(reading: Reading, path: Path) -> Reading:
    """On a map, each piece of a new entry moves down until it is clear of the others."""
    if not reading.checked.scene or not reading.rules:
        return reading
    game = game_of(reading)
    board = game.rules.board(game)
    new = [one for one in board.tokens if reading.origins.get(one.name) == path]
    others = [one for one in board.tokens if one not in new]
    if board.kind == "track" or len(new) > MOST_SPREAD:
        return reading
    for token in new:
        step, spot = token.size + 1, token
        while any(_touch(spot, other) for other in others):
            spot = replace(spot, y=spot.y + step)
        others.append(spot)
        if spot is not token:
            try:
                reading = reading.with_changes(*placing(reading, token.name, spot.x, spot.y))
            except InputError:
                break
    return reading


def _touch(one: Token, other: Token) -> bool:
    return max(abs(one.x - other.x), abs(one.y - other.y)) < max(one.size, other.size)


# The board


def placing(reading: Reading, name: str, x: float, y: float) -> list[Change]:
    """On a track, copies move together. On a map, each becomes an entry of its own."""
    game, path = game_of(reading), reading.origins[name]
    board = game.rules.board(game)
    copies = [one for one in board.tokens if reading.origins[one.name] == path]
    if len(copies) < 2 or board.kind == "track":
        return _starting(game, path, name, x, y)
    end = len(listed(at(reading.data, path[:-1])))
    paths = [path, *((*path[:-1], end + i) for i in range(len(copies) - 1))]
    changes: list[Change] = [(new, at(reading.data, path)) for new in paths[1:]]
    for copy, new in zip(copies, paths, strict=True):
        changes += [((*new, "name"), copy.name), ((*new, "count"), None)]
        point = (x, y) if copy.name == name else (copy.x, copy.y)
        changes += _starting(game, new, copy.name, *point)
        riders = [one.name for one in game.scene.people if one.aboard == copy.name]
        for old, _ in seats(reading, path):
            if len(aboard := [one for one in riders if reading.origins[one] == old]) == 1:
                changes.append(((*new, *old[len(path) :], "name"), aboard[0]))
    return changes


def _starting(game: AnyGame, entry: Path, name: str, x: float, y: float) -> list[Change]:
    own = {(key,) for key in game.rules.start_keys}
    edits = game.rules.start_at(game, name, x, y).items()
    return [((*entry, *path) if path in own else path, value) for path, value in edits]


def painting(reading: Reading, brush: str, *corners: float) -> list[Change]:
    game = game_of(reading)
    (left, right), (top, bottom) = sorted(corners[::2]), sorted(corners[1::2])
    return list(game.rules.brushes(game.scene)[brush](left, top, right, bottom).items())


def feature_at(reading: Reading, x: float, y: float) -> Path | None:
    """The topmost entry that draws something at a point, found by drawing each one alone."""
    game = game_of(reading)
    rules, keys = game.rules, habits.lists_of_parts(game.rules.scene_type)
    bare = replace(game.scene, **dict.fromkeys(keys, ()))

    def drawn(**only: Any) -> list[Any]:
        try:
            return _shapes_at(rules.board(rules.new_game(replace(bare, **only))), x, y)
        except InputError:
            return []

    anyway = drawn()
    for key in keys:
        for i, feature in reversed(list(enumerate(getattr(game.scene, key)))):
            shapes = drawn(**{key: (feature,)})
            if any(shape not in anyway for shape in shapes):
                return key, i
    return None


def _shapes_at(board: Board, x: float, y: float) -> list[Any]:
    slack = 0 if board.kind == "grid" else 0.5
    return [stop for stop in board.stops if (stop.x, stop.lane) == (x, y)] + [
        area
        for area in board.areas
        if area.x - slack <= x < area.x + area.width + slack
        and area.y - slack <= y < area.y + area.height + slack
    ]
