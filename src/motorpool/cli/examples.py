"""`motorpool examples`."""

from motorpool.cli.output import Json, columns, print_json, say
from motorpool.engine import scenes


def examples(*, json: Json = False) -> None:
    """List the bundled scenes. Any command that takes a scene takes one of these names."""
    found = {name: scenes.load_scene(name).scene for name in scenes.examples()}
    rows = [(name, scene.ruleset, scene.title) for name, scene in found.items()]
    if json:
        print_json([dict(zip(("name", "ruleset", "title"), row, strict=True)) for row in rows])
        return
    say("\n".join(columns([("Name", "Game", "Title"), *rows])))
    say("\nPlay one with 'motorpool play NAME' or 'motorpool table NAME'.")
