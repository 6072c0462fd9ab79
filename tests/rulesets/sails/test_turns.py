"""Initiative, actions, seats, repairs and how a fight ends."""

import pytest

from motorpool.engine.encounter import Encounter
from motorpool.engine.scenes import read_scene
from tests.playing import refusal, said
from tests.rulesets.sails.table import (
    asked,
    conditions,
    dice,
    facts,
    fight,
    hand,
    lp,
    scene,
    state,
    thrown,
)


def now(encounter):
    return encounter.game.state.turns.now


def test_case_3_ss_11_ss_12():
    tank = {"pilot": {"name": "Ana", "swiftness": 7}, "crew": [{"name": "Cy", "swiftness": 6}]}
    turns = fight("gm start @ 5 @ 3 @ 1", tank, {"pilot": "Bo"}).game.state.turns
    assert [(name, turns.counts[name][0]) for name in turns.order] == [
        ("Cy", 9),
        ("Ana", 7),
        ("Bo", 5),
    ]


def test_ss_c08_enemies_who_tie_go_by_swiftness_then_entry():
    people = [hand(n, r, swiftness=s, side="rebels") for n, r, s in (("X", 2, 1), ("Y", 1, 2))]
    encounter = fight(people=[*people, hand("Z", 1, swiftness=2, side="rebels")])
    assert encounter.game.state.turns.order[2:] == ["Y", "Z", "X"]
    assert not encounter.game.state.shared


def test_ss_c07_players_who_tie_share_a_turn_and_a_die_each():
    crew = [hand("Cy", 2, swiftness=6)]
    encounter = fight(tank={"crew": crew}, car={"pilot": {"name": "Bo", "initiative_roll": 4}})
    assert encounter.game.state.turns.order == ["Cy", "Ana", "Bo"]
    encounter.apply("Ana teamwork")
    encounter.apply(f"Ana fire Car @ {dice(0, 9)}")
    assert thrown(encounter, "Tank", "power") == 8
    assert refusal(encounter, "Ana teamwork").rule == "SS-C07"
    encounter.apply("Ana end")
    assert now(encounter) == "Cy" and refusal(encounter, "Ana move Car")
    encounter.apply("Cy end")
    assert now(encounter) == "Bo"
    encounter.apply("Bo end")
    encounter.apply("Ana teamwork")
    encounter.apply("Cy end")
    assert (now(encounter), thrown(encounter, "Ana", "sage")) == ("Ana", 5)
    assert refusal(encounter, "Bo teamwork").rule == "SS-C07"


@pytest.mark.parametrize("actions", [1, 2, 3])
def test_ss_c08_ss_r19_actions_come_back_each_round(actions):
    script = "Ana ram Car @ 1 1 1 1\n" * actions
    encounter = fight(script, range="close", settings={"actions": actions})
    assert refusal(encounter, "Ana ram Car").rule == "SS-C08"
    encounter.apply("Ana end")
    encounter.apply("Bo end")
    assert facts(encounter, "Ana")["Actions left"] == str(actions)


def test_removing_someone_never_skips_a_turn():
    encounter = fight("Ana end\ngm remove Ana", people=[hand("Cy")])
    assert now(encounter) == "Bo"
    encounter.apply("gm remove Bo")
    assert now(encounter) == "Cy"


def test_ss_r19_taking_the_controls_costs_an_action():
    encounter = fight("gm set Bo lp 0\nAna end", car={"crew": [hand("Cy", station="co-pilot")]})
    assert now(encounter) == "Cy"
    encounter.apply("Cy pilot")
    encounter.apply("Cy move Tank")
    assert (state(encounter, "Cy").actions, thrown(encounter, "Car", "swiftness")) == (0, 9)


def test_the_gm_may_reseat_people():
    encounter = fight("gm set Car pilot Ana")
    assert (state(encounter, "Tank").pilot, facts(encounter, "Car")["Load"]) == ("", "4 of 11")
    encounter.apply("gm set Ana aboard Tank")
    assert (state(encounter, "Car").pilot, state(encounter, "Tank").occupants) == ("", ["Ana"])


def test_case_9_ss_25_ss_26_ss_27_ss_r12():
    car = {"lp": 0, "crew": [hand("Cy"), hand("Di", 2), hand("Ed", 3)]}
    encounter = fight("gm play-on\nAna end\nBo repair helpers Cy Di @ 6 6 5 3 2 1", car=car)
    assert (lp(encounter, "Car"), conditions(encounter, "Car")) == (2, ())
    assert [state(encounter, name).actions for name in ("Bo", "Cy", "Di", "Ed")] == [1, 1, 1, 2]
    encounter.apply("Bo end")
    assert refusal(encounter, "Ed repair").rule == "SS-26"


def test_ss_26_a_failure_uses_up_the_round_and_lp_stop_at_full():
    encounter = fight("Ana repair @ 1 1 1 1", {"lp": 12})
    assert refusal(encounter, "Ana repair").rule == "SS-26"
    for command in ("Ana end", "Bo end", "Ana repair @ 6 6 6 1"):
        encounter.apply(command)
    assert lp(encounter, "Tank") == 13


def test_ss_26_out_of_combat_it_is_once_a_scene():
    encounter = fight("Ana repair @ 6 1 1 1\nAna end\nBo end", {"lp": 3}, mode="downtime")
    assert "this Scene" in refusal(encounter, "Ana repair").reason
    encounter.apply("gm new-scene")
    encounter.apply("Ana repair @ 6 1 1 1")
    assert lp(encounter, "Tank") == 5


@pytest.mark.parametrize(
    ("helpers", "rule"),
    [("Bo", "SS-27"), ("Ana", "SS-27"), ("Cy", "SS-R12"), ("Di", "SS-C17"), ("Ed", "SS-R07")],
)
def test_ss_27_who_cannot_help(helpers, rule):
    tank = {"lp": 3, "crew": [hand("Di", lp=0), hand("Ed", background=True)]}
    encounter = fight(tank=tank, people=[hand("Cy", 2, side="army")])
    assert refusal(encounter, f"Ana repair helpers {helpers}").rule == rule


def test_ss_c18_ss_c17_healing_brings_back_the_out_but_not_the_dead():
    medic = {"name": "Ana", "initiative_roll": 6, "survival": 3}
    tank = {"pilot": medic, "crew": [hand("Cy", lp=0)]}
    encounter = fight("Ana heal Cy @ 6 6 1", tank)
    assert lp(encounter, "Cy") == 2 and refusal(encounter, "Ana heal Cy").rule == "SS-26"
    dead = fight(tank=tank, settings={"zero_lp": "dead"})
    assert (refusal(dead, "Ana heal Cy").rule, conditions(dead, "Cy")) == ("SS-C17", ("dead",))


def test_ss_c17_a_side_loses_with_its_last_vehicle():
    script = f"Ana fire Car @ {dice(2, 8)} @ {dice(0, 6)}"
    assert fight(script, car={"lp": 3}).ending is None
    assert fight(script, car={"lp": 2}).ending.name == "army wins"
    on = fight(script, car={"lp": 2}, settings={"end_on_disabled": False})
    assert on.ending is None
    on.apply("gm set Bo lp -4")
    assert (on.ending.name, lp(on, "Bo")) == ("army wins", 0)


def test_ss_c17_a_side_on_foot_loses_with_its_last_character():
    encounter = fight("gm set Car lp 0", people=[hand("Cy", side="locals", lp=1)])
    assert encounter.ending is None
    encounter.apply(f"Ana fire Cy @ {dice(1, 8)} @ 1 1 1 1")
    assert encounter.ending.name == "army wins"
    assert fight("gm set Ana lp 0\ngm set Bo lp 0").ending.name == "stalemate"


def test_ss_c23_boarders_capture_a_vehicle_when_its_last_defender_is_out():
    encounter = fight(f"Ana board Car @ {dice(1, 7)} @ {dice(0, 9)}", range="close")
    assert (state(encounter, "Ana").aboard, state(encounter, "Tank").pilot) == ("Car", "")
    assert refusal(encounter, "Ana pilot").rule == "SS-R19"
    encounter.apply("gm set Bo lp 1")
    assert encounter.ending is None
    assert "Car is captured by army" in said(encounter.apply("Ana attack Bo @ 6 1 1 1 @ 1 1 1 1"))
    assert encounter.ending.name == "army wins"


def test_ss_c23_when_boarding_needs_no_roll_and_what_it_rolls():
    assert refusal(fight(), "Ana board Car").rule == "SS-C23"
    encounter = fight("gm impose Car grappled", range="close")
    assert not any(line.roll for line in encounter.apply("Ana board Car"))
    assert not any(line.roll for line in encounter.apply("Ana board Tank"))
    assert asked(fight(range="close"), "Ana board Car").count == 7
    assert (
        asked(fight(range="close", settings={"board_trait": "might"}), "Ana board Car").count == 4
    )


def test_ss_c17_a_draw_when_the_last_vehicles_fall_together():
    script = f"Ana ram Car @ 6 1 1 1 @ {dice(0, 6)}"
    encounter = fight(script, {"lp": 1}, {"lp": 1}, range="close", settings={"ram_recoil": 1})
    assert encounter.ending.name == "draw"


def test_edits_made_before_the_start_take_effect():
    encounter = Encounter.new(
        read_scene(scene(people=[hand("Cy", hidden=True)])).scene, start=False
    )
    encounter.apply("gm set Cy aboard Car")
    assert "Cy" not in [card.name for card in encounter.view("Ana").cards]
    encounter.apply("gm start")
    assert facts(encounter, "Car")["Load"] == "4 of 11"


def test_ss_c17_a_fight_can_be_won_once_an_edit_makes_a_second_side():
    encounter = fight("gm set Tank lp 5", car={"side": "army"})
    assert encounter.ending is None
    for edit in ("Car side rebels", "Bo side rebels", "Car lp 0"):
        encounter.apply(f"gm set {edit}")
    assert encounter.ending.name == "army wins"
