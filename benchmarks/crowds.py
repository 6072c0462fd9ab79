"""The scenes that benchmarks share: a usual one for each board, and one ten times the size."""

from itertools import cycle, islice

from msgspec.structs import replace

from motorpool.engine.ruleset import AnyRuleset
from motorpool.engine.scenes import load_scene
from motorpool.engine.sheets import AnyScene, Piece
from motorpool.errors import InputError

VEHICLES, PEOPLE = 120, 300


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
