"""`motorpool schema`."""

from motorpool.cli.output import Json, print_json
from motorpool.engine import registry
from motorpool.engine.schema import scene_schema


def schema(ruleset: str, /, *, json: Json = True) -> None:
    """Print the JSON Schema of a game's scene files, for completion in a text editor.

    Parameters
    ----------
    ruleset
        The game.
    """
    print_json(scene_schema(registry.ruleset(ruleset)))
