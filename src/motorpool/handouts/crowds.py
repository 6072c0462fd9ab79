"""Trying an action takes time for every piece in the scene, so a crowd is thinned first."""

from collections import defaultdict

from msgspec.structs import replace

from motorpool.engine.ruleset import AnyGame
from motorpool.engine.secrets import SPECTATOR, Sight
from motorpool.engine.sheets import AnyScene
from motorpool.errors import InputError

CROWD = 40


def thinned(game: AnyGame) -> tuple[AnyScene, dict[str, str]]:
    """The scene with one of each set of like pieces, and the one that stands for each piece."""
    scene = game.scene
    if len(scene.piece) > CROWD:
        models = _models(game)
        vehicles, people = (
            tuple(sheet for sheet in sheets if models[sheet.name] == sheet.name)
            for sheets in (scene.vehicles, scene.people)
        )
        try:
            return game.rules.new_game(
                replace(scene, vehicles=vehicles, people=people)
            ).scene, models
        except InputError:
            pass  # Something that is left names a piece that is not.
    return scene, {name: name for name in scene.piece}


def _models(game: AnyGame) -> dict[str, str]:
    """Pieces are alike if their pages would be, crews included, wherever they stand."""
    hiding = Sight(game, SPECTATOR).unseen

    def look(name: str) -> object:
        sheet = game.scene.piece[name]
        facts = tuple(game.rules.sheet_facts(sheet))
        status = game.rules.status(game, name)
        return sheet.side, name in hiding, getattr(sheet, "pilots", None), status, facts

    groups: dict[str, list[str]] = defaultdict(list)
    for name, sheet in game.scene.piece.items():
        groups[getattr(sheet, "aboard", "") or name].append(name)
    first: dict[object, list[str]] = {}
    models: dict[str, str] = {}
    for group in groups.values():
        models |= zip(group, first.setdefault(tuple(map(look, group)), group), strict=True)
    return models
