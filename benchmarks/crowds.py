"""The scenes that benchmarks share: a usual one for each board, and one ten times the size."""

import io
import math
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import msgspec
from msgspec.structs import replace
from ruamel.yaml import YAML

from motorpool.engine import registry
from motorpool.engine.encounter import Encounter
from motorpool.engine.ruleset import AnyRuleset
from motorpool.engine.saves import Save
from motorpool.engine.scenes import load_scene
from motorpool.engine.sheets import AnyScene, Piece
from motorpool.errors import InputError

VEHICLES, PEOPLE, HISTORY = 120, 300, 10_000


def crowded(rules: AnyRuleset, scene: AnyScene) -> AnyScene:
    """The scene with copies of its vehicles and pilots, and more people: aboard, if they fit."""
    pilots = {one.aboard: one for one in scene.people if one.pilots}
    models = cycle(one for one in scene.vehicles if one.name in pilots and not one.hidden)
    vehicles, crews = list(scene.vehicles), []
    for n, model in enumerate(islice(models, VEHICLES - len(vehicles))):
        vehicles.append(ranked(replace(model, name=f"Extra {n}"), n))
        crews.append(replace(pilots[model.name], name=f"Pilot {n}", aboard=f"Extra {n}"))
    spare = islice(cycle(crews), PEOPLE - len(scene.people) - len(crews))
    hands = [replace(one, name=f"Hand {n}", pilots=False) for n, one in enumerate(spare)]
    scene = replace(scene, vehicles=tuple(vehicles), people=(*scene.people, *crews))
    if getattr(scene, "map", None):
        scene = replace(scene, map=replace(scene.map, width=300, height=300))
    try:
        return rules.new_game(replace(scene, people=(*scene.people, *hands))).scene
    except InputError:
        on_foot = (ranked(replace(one, aboard=""), VEHICLES + n) for n, one in enumerate(hands))
        return replace(scene, people=(*scene.people, *on_foot))


def ranked(piece: Piece, n: int) -> Piece:
    """On a map, the copies stand in ranks."""
    return replace(piece, at=(8 * (n % 20), 60 + 8 * (n // 20))) if hasattr(piece, "at") else piece


def usual_scenes(rules: AnyRuleset) -> dict[str, AnyScene]:
    """The first bundled scene for each kind of board."""
    found = {}
    for name in rules.bundled("scenes"):
        scene = load_scene(name).scene
        found.setdefault(rules.board(rules.new_game(scene)).kind, (name, scene))
    return dict(found.values())


def as_text(scene: AnyScene) -> str:
    """A file that spells out every piece, less what a sheet has by default."""

    def written(model: object) -> object:
        if isinstance(model, msgspec.Struct):
            fields = ((one, getattr(model, one.name)) for one in msgspec.structs.fields(model))
            return {one.encode_name: written(got) for one, got in fields if got != default(one)}
        if isinstance(model, dict):
            return {key: written(one) for key, one in model.items()}
        return [written(one) for one in model] if isinstance(model, list | tuple) else model

    def default(field: msgspec.structs.FieldInfo) -> object:
        return field.default_factory() if callable(field.default_factory) else field.default

    text = io.StringIO()
    YAML(typ="safe").dump(written(scene), text)
    return text.getvalue()


def long_save(scene: AnyScene, path: Path, commands: int) -> None:
    """Save a game one action in, then repeat that entry until it holds so many."""
    with closing(Encounter.new(scene, 1)) as encounter:
        encounter.play_turn()
        encounter.save_as(path)
    with closing(Save.open(path)) as save:
        head = save.head()
        with closing(sqlite3.connect(path)) as db, db:
            copy = "INSERT INTO entries SELECT ?, data, events FROM entries WHERE number = ?"
            db.executemany(copy, ((n, head.cursor) for n in range(head.cursor + 1, commands + 1)))
        head.cursor = head.last = max(head.cursor, commands)
        head.revision += 1
        save.write(head)


def compare(unit: str, column: Callable[[AnyScene, int], dict[str, float]]) -> None:
    """Print two columns for each game named on the command line, or for all: the usual scene's
    figures, then the large one's. `column` is given a scene and its length of history."""
    games, columns = sys.argv[1:] or registry.ruleset_ids(), []
    for rules in map(registry.ruleset, games):
        usual = next(iter(usual_scenes(rules).values()))
        columns += [column(usual, 0), column(crowded(rules, usual), HISTORY)]
    print(f"{'':22}" + "".join(f"{game:>18}" for game in games))
    print(f"{unit:22}" + f"{'usual':>9}{'large':>9}" * len(games))
    for feature in columns[0]:
        figures = (one.get(feature, math.nan) for one in columns)
        print(f"{feature:22}" + "".join(f"{one:9.{(one < 10) + (one < 1)}f}" for one in figures))
