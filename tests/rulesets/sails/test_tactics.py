"""What the tactics do, and that the bundled scenes are contests."""

from collections import Counter
from random import Random

import pytest

from motorpool.engine.commands import command
from motorpool.engine.sampling import Sampling
from motorpool.engine.scenes import load_scene
from motorpool.rulesets.sails import RULESET
from tests.rulesets.sails.table import CAR, asked, chase, fight, hand


def turn(encounter):
    """The commands that tactics give, up to the end of the turn."""
    commands = []
    while not commands or not commands[-1].endswith(" end"):
        commands.append(command(encounter.game.choose()))
        encounter.play_turn()
    return commands


def test_floor_it_only_races():
    plain = {"tactic": "floor-it"}
    encounter = chase(tank=plain, car=plain)
    assert asked(encounter, "Ana chase @ 1 1").default == "no"
    assert turn(encounter) == ["Ana chase", "Ana end"]


def test_stand_and_shoot_fires_what_reaches_and_endures():
    weapons = [{"name": "Flamer", "range": "close"}, {"name": "Cannon", "range": "far"}]
    plain = {"tactic": "stand-and-shoot"}
    encounter = fight(tank=plain | {"weapons": weapons}, car=plain)
    assert asked(encounter, "Ana fire Car").default == "endure"
    assert turn(encounter) == ["Ana fire Car weapon Cannon", "Ana end"]


def test_a_fighter_with_no_gun_closes_to_ram():
    assert turn(fight("Ana end")) == ["Bo move Tank to close", "Bo ram Tank", "Bo end"]


@pytest.mark.parametrize(
    ("tactic", "answers"), [("", ["endure", "no"]), ("veteran", ["dodge", "yes"])]
)
def test_only_a_veteran_dodges_and_overexerts_unasked(tactic, answers):
    defence = asked(fight(car={"tactic": tactic}), "Ana fire Car")
    overexert = asked(chase(tank={"tactic": tactic}), "Ana chase @ 1 1")
    assert [defence.default, overexert.default] == answers


def test_a_spare_hand_takes_over_from_a_fallen_pilot():
    encounter = fight("gm set Bo lp 0\nAna end", car={"crew": [hand("Cy")]})
    assert turn(encounter)[0] == "Cy pilot"


def test_boarders_drag_and_then_board():
    encounter = fight("Ana end", car={"tactic": "boarder", "crew": [hand("Cy")]}, range="close")
    assert turn(encounter)[0] == "Bo drag Tank"
    assert command(encounter.game.choose()) == "Cy board Tank"


@pytest.mark.parametrize("name", RULESET.bundled("scenes"))
def test_bundled_scenes_are_short_contests(name):
    scene, random, endings = load_scene(name).scene, Random(1).random, Counter()
    for _ in range(100):
        game = RULESET.new_game(scene)
        RULESET.start(game, ref := Sampling(game, random))
        while not (end := RULESET.ending(game)) and game.state.turns.round <= 15:
            game.choose().resolve(game, ref)
        endings[end and end.name] += 1
    assert endings.pop(None, 0) <= 10
    assert sorted(endings.values())[-2] >= 20


def test_a_hidden_foe_is_attacked_last():
    seen = CAR | {"name": "Seen", "pilot": hand("Cy")}
    assert fight(car={"hidden": True}, more=[seen]).game.choose().target == "Seen"
    assert fight(car={"hidden": True}).game.choose().target == "Car"
