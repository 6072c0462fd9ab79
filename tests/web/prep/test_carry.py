import pytest

from motorpool.analysis.balance import party
from motorpool.engine import registry
from motorpool.engine.encounter import Encounter
from motorpool.engine.scenes import examples, load_scene, read_scene
from motorpool.web.prep import carry, staging
from motorpool.web.prep.drafts import Draft
from motorpool.web.prep.yamltext import at

SCENE = """
ruleset: starfinder
mode: chase
vehicles:
  - {name: Buggy, side: crew, role: quarry, zone: 2, hp: 40, pilot: {name: Ana, hp: 20}, crew: [Bo]}
  - {name: Cruiser, side: police, role: pursuer, zone: 0, pilot: Vey}
"""
BUGGY = "starfinder/vehicles/buggy.yaml"


@pytest.fixture
def played():
    encounter = Encounter.new(read_scene(SCENE).scene, seed=1)
    encounter.apply("gm set Buggy hp 12")
    encounter.apply("gm set Ana hp 5")
    return encounter


def next_week(garage, game, files):
    draft = Draft.new(garage.shelf, "scenes", f"ruleset: {game}\n")
    for source in (garage.sheet(file).source for file in files):
        staging.add(draft, source.kind, source.fields, 1, "party")
    return staging.game_of(draft.now)


def test_the_party_comes_back_hurt_and_seated(garage, played):
    assert party(played.game.scene) == ["Buggy", "Ana", "Bo"]
    assert carry.carry_back(garage, played.game, party(played.game.scene)) == [BUGGY]
    assert not {"side", "role", "zone"} & {*garage.sheet(BUGGY).source.fields}
    state = next_week(garage, "starfinder", [BUGGY]).state
    assert (state.vehicles["Buggy"].hp, state.vehicles["Buggy"].pilot) == (12, "Ana")
    assert (state.people["Ana"].hp, state.people["Bo"].aboard) == (5, "Buggy")


def test_a_sheet_that_the_garage_has_takes_only_the_damage(garage, played):
    mine, ana = "# Won at cards\nname: Buggy\nhp: 44\n", "starfinder/people/ana.yaml"
    garage.shelf.write(BUGGY, mine)
    garage.shelf.write(ana, "name: Ana\nhp: 20\n")
    carry.carry_back(garage, played.game, ["Buggy"])
    assert garage.shelf.read(BUGGY) == mine + "current_hp: 12\n"
    assert garage.shelf.read(garage.shelf.versions(BUGGY)[0].copy) == mine
    carry.carry_back(garage, played.game, ["Buggy", "Ana"])
    assert garage.sheet(ana).sheet.current_hp == 5


@pytest.mark.parametrize("name", examples())
def test_every_example_carries_its_damage_over(garage, name):
    encounter = Encounter.new(load_scene(name).scene, seed=3)
    for _ in range(60):
        if not encounter.ending:
            encounter.play_turn()
    game = encounter.game
    rules, ours = registry.ruleset(game.scene.ruleset), party(game.scene)
    scene = next_week(garage, rules.id, carry.carry_back(garage, game, ours)).scene
    later = Encounter.new(scene, seed=1).game
    earlier = Draft.new(garage.shelf, "scenes", examples()[name].read_text(encoding="utf-8"))
    for changes in carry.behind(garage, garage.own(), earlier.now).values():
        earlier.edit(*changes)
    again = staging.game_of(earlier.now)
    for piece in ours:
        if at(earlier.now.data, (*earlier.now.origins[piece], "name")) == piece:
            assert rules.status(again, piece)[:2] == rules.status(game, piece)[:2], piece
        assert rules.status(later, piece)[:2] == rules.status(game, piece)[:2], piece


def test_a_scene_built_earlier_is_offered_the_damage(garage, played):
    draft = Draft.new(garage.shelf, "scenes", SCENE)
    assert carry.behind(garage, garage.own(), draft.now) == {}
    carry.carry_back(garage, played.game, party(played.game.scene))
    offered = carry.behind(garage, garage.own(), draft.now)
    assert [*offered] == ["Buggy", "Ana"]
    draft.edit(*offered["Buggy"], *offered["Ana"])
    state = staging.game_of(draft.now).state
    assert (state.vehicles["Buggy"].hp, state.people["Ana"].hp) == (12, 5)
    assert carry.behind(garage, garage.own(), draft.now) == {}
