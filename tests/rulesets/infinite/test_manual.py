"""The manual's example plays as it says."""

import re
from pathlib import Path

from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from motorpool.engine.schema import scene_schema
from motorpool.rulesets.infinite import RULESET
from tests.playing import play

PAGE = Path(__file__).parents[3] / "docs" / "games" / "infinite.md"
BLOCKS = re.findall(r"```\w+\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)


def test_the_example():
    scene, script = BLOCKS
    coupe, truck = play(scene, script).game.state.vehicles.values()
    assert (coupe.structure, coupe.rolled_over) == (14, False)
    assert (truck.structure, truck.rolled_over, truck.at) == (25, True, (54, 0))


def test_the_schema_takes_the_examples_short_keys():
    scene = YAML(typ="safe").load(BLOCKS[0])
    scene["vehicles"][0] |= {"armour": 2, "weapons": [{"name": "Gun", "AP": 2}]}
    validator = Draft202012Validator(scene_schema(RULESET))
    validator.validate(scene)
    scene["vehicles"][0]["driver"]["dex"] = 0
    assert not validator.is_valid(scene)
