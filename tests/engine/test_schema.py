import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from motorpool.engine import registry
from motorpool.engine.schema import scene_schema


def faults(rules, text):
    data = YAML(typ="safe").load(text)
    return [error.message for error in Draft202012Validator(scene_schema(rules)).iter_errors(data)]


@pytest.mark.parametrize("game", registry.ruleset_ids())
def test_every_bundled_scene_validates(game):
    rules = registry.ruleset(game)
    Draft202012Validator.check_schema(scene_schema(rules))
    scenes = rules.bundled("scenes")
    assert scenes
    for name, file in scenes.items():
        assert not faults(rules, file.read_text(encoding="utf-8")), name


@pytest.mark.parametrize(
    "vehicle",
    [
        "Van",
        "{from: van.yaml, count: 3}",
        "{name: 7, HULL: 9, hidden: yes}",
        "{name: Van, pilot: Ana, crew: [Bo, {name: Hand, count: 2}]}",
    ],
)
def test_accepts_what_the_reader_does(derby, vehicle):
    assert not faults(derby, f"ruleset: Derby\nvehicles: [{vehicle}]")


@pytest.mark.parametrize(
    "text",
    [
        "vehicles: [Van]",
        "ruleset: sails",
        "{ruleset: derby, lines: 3}",
        "{ruleset: derby, settings: {recoil: -1}}",
        "{ruleset: derby, vehicles: [{hull: 3}]}",
        "{ruleset: derby, vehicles: [{name: Van, hull: 100}]}",
        "{ruleset: derby, vehicles: [{name: Van, count: 0}]}",
        "{ruleset: derby, vehicles: [{name: Van, hidden: maybe}]}",
        "{ruleset: derby, vehicles: [{name: Van, pilot: {name: Ana, hull: 3}}]}",
    ],
)
def test_rejects_what_the_reader_does(derby, text):
    assert faults(derby, text)


def test_a_field_with_a_text_form_takes_it():
    text = "{ruleset: starfinder, vehicles: [{name: Van, level: 1/2, drive_speed_ft: 6 m}]}"
    assert not faults(registry.ruleset("starfinder"), text)
