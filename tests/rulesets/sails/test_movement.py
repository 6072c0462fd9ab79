"""Ranges and chases."""

import pytest

from motorpool.rulesets.sails.distance import between
from tests.playing import refusal, said
from tests.rulesets.sails.table import chase, conditions, dice, fight, hand, state

CLOSE, NEAR, FAR, BEYOND = range(4)
ROUND = "Ana end\nBo end\n"


def gap(encounter, one="Tank", other="Car"):
    return between(encounter.game, one, other)


def race(ours, theirs):
    return f"Ana chase @ successes {ours} @ successes {theirs}\n"


def test_ss_36_ss_r17_one_action_sets_one_range():
    encounter = fight("Ana move Car", range="far", people=[hand("Cy")])
    assert (gap(encounter), gap(encounter, "Bo", "Ana")) == (CLOSE, CLOSE)
    assert (gap(encounter, "Tank", "Cy"), state(encounter, "Ana").actions) == (FAR, 1)
    encounter.apply("Ana move Car far")
    assert (gap(encounter), state(encounter, "Ana").actions) == (FAR, 0)


def test_ss_37_moving_to_something_close_is_free():
    encounter = fight("gm set Ana actions 0\nAna move Car", range="close")
    assert "for free" in said(encounter.log())
    assert state(fight("Ana move Car", range="close"), "Ana").actions == 2
    assert refusal(encounter, "Ana move Car near").rule == "SS-C08"


def test_ss_c09_on_foot_an_action_crosses_one_band():
    encounter = fight(ROUND, range="far", people=[hand("Cy")])
    assert refusal(encounter, "Cy move Car close").rule == "SS-C09"
    encounter.apply("Cy move Car")
    assert gap(encounter, "Cy") == NEAR


def test_ss_r17_getting_off_keeps_the_vehicles_ranges():
    encounter = fight("Ana disembark", ranges=[{"between": ["Tank", "Bo"], "range": "far"}])
    assert (gap(encounter, "Ana", "Tank"), gap(encounter, "Ana", "Car")) == (CLOSE, FAR)


def test_ss_r17_the_gm_edits_ranges():
    assert gap(fight("gm range Ana Car far")) == FAR
    encounter = fight("gm move Car 1")
    assert gap(encounter) == CLOSE
    assert {token.name: token.x for token in encounter.view().board.tokens} == {"Tank": 0, "Car": 1}


def test_case_10_ss_38_ss_39_ss_c06_ss_c23():
    encounter = chase(range="far", tank={"traits": {"swiftness": 6}})
    for ours, theirs, band in ((3, 0, NEAR), (1, 1, NEAR), (1, 0, CLOSE)):
        if not encounter.game.state.chase_due:
            encounter.apply("Ana end")
            encounter.apply("Bo end")
        encounter.apply(f"Ana chase @ {dice(ours, 4)} @ {dice(theirs, 9)}")
        assert gap(encounter) == band
    encounter.apply(f"Ana board Car @ {dice(1, 7)} @ {dice(1, 9)}")
    assert state(encounter, "Ana").aboard == "Tank"
    encounter.apply(f"Ana board Car @ {dice(2, 7)} @ {dice(1, 9)}")
    assert state(encounter, "Ana").aboard == "Car"


def test_ss_r14_the_chase_roll_is_free_opens_the_round_and_alone_changes_range():
    encounter = chase()
    assert (gap(encounter), encounter.view().phase) == (NEAR, "Chase roll")
    assert refusal(encounter, "Ana fire Car").rule == "SS-R14"
    encounter.apply(race(0, 0))
    assert state(encounter, "Ana").actions == 2
    for command in ("Ana chase", "Ana move Car"):
        assert refusal(encounter, command).rule == "SS-R14"


def test_ss_40_beyond_far_is_away():
    assert chase(race(0, 5)).ending is None
    encounter = chase(race(0, 5) + ROUND + race(1, 2))
    assert (encounter.ending.name, encounter.ending.winner) == ("escaped", "rebels")


def test_ss_r15_the_chase_goes_on_at_close_unless_the_goal_is_a_catch():
    encounter = chase(race(1, 0) + ROUND + race(2, 0))
    assert (gap(encounter), encounter.ending) == (CLOSE, None)
    assert chase(race(1, 0), goal="catch").ending.name == "caught"


@pytest.mark.parametrize(("tank", "car", "band"), [(0, 40, CLOSE), (50, 0, FAR), (50, 40, NEAR)])
def test_ss_r15_a_vehicle_that_cannot_move_loses_without_a_roll(tank, car, band):
    encounter = chase(tank={"cargo": tank}, car={"cargo": car})
    assert not any(line.roll for line in encounter.apply("Ana chase"))
    assert gap(encounter) == band


def test_ss_c06_a_tie_can_go_to_the_pursuer():
    assert gap(chase(race(0, 0), settings={"opposed_tie": "initiator"})) == CLOSE


def test_several_quarries_must_all_get_away_and_each_vehicle_rolls_once():
    van = {"name": "Van", "side": "rebels", "pilot": hand("Cy")}
    encounter = chase(race(1, 2).strip() + " @ 6 1 1 1", more=[van], range="far")
    assert (conditions(encounter, "Car"), gap(encounter, "Tank", "Van")) == (("escaped",), FAR)
    assert encounter.ending is None and refusal(encounter, "Ana fire Car").rule == "SS-C10"
    stopped = encounter.fork()
    stopped.apply("gm set Van lp 0")
    assert stopped.ending.name == "some escaped"
    for command in ("Ana end", "Bo end", "Cy end", "Ana chase @ 1 1 @ 6 1 1 1"):
        encounter.apply(command)
    assert encounter.ending.name == "escaped"


def test_the_gm_can_turn_a_chase_into_a_fight():
    encounter = chase("gm set scene mode fight\nAna move Car")
    assert gap(encounter) == CLOSE
