"""One suite that every game passes, on each of its bundled scenes."""

import re
from pathlib import Path

import pytest

from motorpool import conformance
from motorpool.engine import registry
from motorpool.engine.scenes import load_scene, read_sheet

GAMES = registry.ruleset_ids()
TESTS = Path(__file__).parent


def scenes_of(game):
    names = list(registry.ruleset(game).bundled("scenes"))
    assert len(names) >= 3
    return [load_scene(name).scene for name in names]


@pytest.mark.parametrize("game", GAMES)
def test_the_ruleset_explains_itself(game):
    conformance.check_ruleset(registry.ruleset(game))


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_is_named_by_a_test(game):
    files = (TESTS / "rulesets" / game).rglob("*.py")
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    named = {
        word.upper().replace("_", "-")
        for word in re.findall(r"[A-Za-z]{2,3}[-_][A-Za-z]?\d{2,3}", text)
    }
    assert not registry.ruleset(game).catalogue.keys() - named


@pytest.mark.parametrize("game", GAMES)
def test_stock_sheets_read(game):
    rules = registry.ruleset(game)
    sheets = [read_sheet(f.read_text("utf-8"), f.name) for f in rules.bundled("stock").values()]
    assert {sheet.rules.id for sheet in sheets} == {game}
    assert {sheet.source.kind for sheet in sheets} == {"vehicle", "person"}


@pytest.mark.parametrize("game", GAMES)
def test_tactics_play_legally(game):
    for scene in scenes_of(game):
        conformance.check_tactics(scene, seed=1)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_random_play(game, seed):
    for scene in scenes_of(game):
        assert conformance.check_random_play(scene, seed) > 1


@pytest.mark.parametrize("seed", range(20))
def test_the_example_game_conforms(derby, seed):
    scene = load_scene("derby-heat").scene
    conformance.check_ruleset(derby)
    conformance.check_tactics(scene, seed)
    assert conformance.check_random_play(scene, seed, edits=0.3) >= 1


@pytest.mark.parametrize("game", GAMES)
def test_live_sampled_and_branched_play_agree(game):
    for scene in scenes_of(game):
        assert conformance.check_referees_agree(scene, seed=1)
        conformance.check_replay(scene, seed=1)


@pytest.mark.parametrize("game", GAMES)
def test_canonical_states_have_the_same_future(game):
    for scene in scenes_of(game):
        conformance.check_canonical(scene, seed=1)


@pytest.mark.parametrize("game", GAMES)
def test_a_players_odds_keep_secrets(game):
    assert sum(conformance.check_odds_keep_secrets(scene, seed=1) for scene in scenes_of(game))


@pytest.mark.parametrize("seed", range(5))
def test_the_example_games_odds_conform(derby, seed):
    scene = load_scene("derby-heat").scene
    assert conformance.check_referees_agree(scene, seed)
    assert conformance.check_odds_keep_secrets(scene, seed)
    conformance.check_canonical(scene, seed)
    conformance.check_replay(scene, seed)
