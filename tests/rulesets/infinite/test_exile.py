"""The banished neither act, move nor can be reached."""

import pytest

from tests.rulesets.infinite.table import Table, car, cy, gunner, hits, horse, mech, rival

DI = cy(9, name="Di", side="a")


@pytest.mark.parametrize("command", ["cast Bolt D Di", "use Taunt Di", "use Stare Di mind"])
def test_no_spell_or_ability_names_the_banished_INF_R21(command):
    table = Table(cy(), DI, script="gm effect Di banishment")
    assert table.refuses(f"Cy {command}") == "INF-R21"
    assert table.do(f"Cy {command.replace('Di', 'Cy')}")


def test_no_spell_names_what_has_left_the_field_INF_78():
    assert (
        Table(cy(), car(side="b", exploded=True, pilot=None)).refuses("Cy cast Bolt D Car")
        == "INF-78"
    )


@pytest.mark.parametrize(
    "script",
    [
        "gm effect Ada banishment",
        "Ada control; gm effect Ada banishment",
        "gm effect Horse banishment; gm effect Ada move",
    ],
)
def test_a_mount_goes_nowhere_if_it_or_its_rider_is_banished_INF_R21_INF_88(script):
    assert Table(horse(), script=script).refuses("Ada move 5,0") == "INF-R21"


@pytest.mark.parametrize("who", ["Mech", "Cy"])
def test_banishment_ends_a_hold_INF_R21(who):
    table = Table(mech(), cy(5), script="Bo grapple Cy" + hits(1) + hits(1) + hits(0))
    table.do(f"gm effect {who} banishment")
    assert not table["Cy"].held_by


def test_a_banished_clinger_feels_no_collision_INF_R21_INF_60():
    ours = car(current_speed=70, crew=[{"name": "Di", "clinging": True, "initiative_roll": 1}])
    table = Table(ours, rival(at=[9, 0]), script="gm effect Di banishment; Ada drive")
    assert (table["Ada"].lethal, table["Di"].lethal) == (2, 0)  # half of 7 - 3


def test_a_banished_wreck_blows_up_with_only_its_crew_INF_R21_INF_77():
    table = Table(car(driver={"health": 30}), cy(), script="gm set Car condition burning")
    table.do("gm effect Car banishment; Ada end; Cy end")
    assert (table["Car"].condition, table["Ada"].lethal, table["Cy"].lethal) == ("exploded", 20, 0)


def test_a_banished_quarry_is_not_reached_INF_R21_INF_R19():
    pieces = car(role="pursuer", current_speed=20), rival(role="quarry", at=[25, 0])
    table = Table(*pieces, goal="catch", script="gm effect Rival banishment; Ada drive")
    assert table.ending is None


def test_clearing_the_driver_brings_the_machine_back_too_INF_11():
    table = Table(car(), script="gm effect Car burn 2; gm effect Ada banishment; gm clear Ada")
    assert (table["Ada"].conditions, table["Car"].conditions) == ({}, {"burn": 2})


def test_a_tactic_turns_to_a_foe_that_it_can_reach_INF_R21():
    table = Table(gunner(), DI, cy(20, name="Fay", side="a"), script="gm effect Di banishment")
    game = table.encounter.game
    action = game.rules.tactics["stand-and-shoot"].choose(game, "Cy")
    assert (action.verb, action.target) == ("attack", "Fay")
