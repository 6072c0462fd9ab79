"""Pools, crew, load, Overexerting and opposed rolls."""

import pickle

import pytest

from motorpool.errors import InputError
from motorpool.rulesets.sails.rolls import pool
from tests.playing import cited, refusal, said
from tests.rulesets.sails.table import (
    asked,
    conditions,
    dice,
    facts,
    fight,
    hand,
    lp,
    state,
    thrown,
)


def crew(station, count):
    return [hand(f"{station}{n}", n + 1, station=station) for n in range(count)]


@pytest.mark.parametrize(("least", "successes"), [(6, 1), (5, 2), (4, 3)])
def test_ss_c02_success_min(least, successes):
    lines = fight(settings={"success_min": least}).apply("Tank roll might @ 6 5 4 3")
    assert f"successes {successes}." in said(lines)
    assert "Tank fails" in said(fight().apply("Tank roll might @ 5 5 5 5"))


def test_ss_18_ss_02_ss_16_a_vehicle_rolls_its_own_scores():
    encounter = fight()
    assert (thrown(encounter, "Tank", "swiftness"), thrown(encounter, "Ana", "swiftness")) == (2, 7)
    assert thrown(encounter, "Tank", "power") == 8
    assert refusal(encounter, "Tank roll sage").rule == "SS-01"


def test_ss_c03_the_smallest_pool():
    assert thrown(fight(tank={"cargo": 30}), "Tank", "swiftness") == 1
    assert thrown(fight(tank={"cargo": 30}, settings={"min_dice": 2}), "Tank", "swiftness") == 2
    assert thrown(fight("gm modifier Tank -9 fog"), "Tank", "might") == 1
    assert thrown(fight("gm modifier Tank +3", tank={"cargo": 30}), "Tank", "swiftness") == 1
    assert "SS-C03" in cited(fight(tank={"cargo": 30}).apply("Tank roll swiftness"))


def test_ss_c03_a_score_of_0_rolls_nothing():
    encounter = fight("gm modifier Car +3", car={"crew": crew("gunner", 1)})
    assert not any(line.roll for line in encounter.apply("Car roll power"))


def test_case_4_ss_10_ss_21_ss_c04():
    encounter = fight(tank={"traits": {"power": 10}, "crew": crew("gunner", 4)})
    assert thrown(encounter, "Tank", "power") == 13
    lines = encounter.apply(f"Tank roll power @ {dice(2, 13)} 6 2 3")
    assert "successes 3." in said(lines) and "SS-C04" in cited(lines)


@pytest.mark.parametrize(
    ("depth", "added", "successes"), [(0, "", 1), (1, "6", 2), ("unlimited", "6 6 1", 3)]
)
def test_ss_c04_explode_depth(depth, added, successes):
    encounter = fight(settings={"explode_depth": depth})
    lines = encounter.apply(f"Tank roll endurance @ {dice(1, 10)} {added}")
    assert f"successes {successes}." in said(lines)


def test_ss_c04_every_success_explodes_for_characters_too():
    encounter = fight(people=[hand("Cy", sage=10)], settings={"success_min": 5})
    assert "successes 2." in said(encounter.apply(f"Cy roll sage @ 5 {dice(0, 9)} 5 1"))


def test_ss_r05_crew_dice_do_not_master_a_trait():
    encounter = fight(car={"crew": crew("co-pilot", 1)})
    with pytest.raises(InputError, match="takes 10 of those"):
        encounter.apply(f"Car roll swiftness @ {dice(1, 10)} 6")


def test_ss_19_ss_20_stations():
    encounter = fight(car={"crew": [hand("Cy", station="Copilot"), hand("Di", station="engineer")]})
    assert [thrown(encounter, "Car", t) for t in ("swiftness", "endurance", "might")] == [10, 6, 5]
    assert asked(encounter, f"Ana fire Car @ endure @ {dice(1, 8)}").count == 7


def test_ss_19_the_gm_says_which_stations_exist():
    keys = {"stations": [{"name": "rower", "trait": "might"}], "crew": [hand("Cy")]}
    encounter = fight("gm turn Cy", car=keys)
    assert refusal(encounter, "Cy station gunner").rule == "SS-19"
    encounter.apply("Cy station rower")
    assert (thrown(encounter, "Car", "might"), state(encounter, "Cy").actions) == (6, 1)
    encounter.apply("Cy station none")
    assert thrown(encounter, "Car", "might") == 5


def test_ss_r09_a_station_needs_its_holder_at_work():
    gunner = hand("Cy", station="gunner", weapons=[{"name": "Rifle", "range": "far"}])
    encounter = fight("Ana end\nBo end\nCy fire Car @ successes 0", tank={"crew": [gunner]})
    assert thrown(encounter, "Tank", "power") == 9
    encounter.apply("Cy attack Car @ successes 0")
    assert thrown(encounter, "Tank", "power") == 8
    encounter.apply("Cy end")
    assert thrown(encounter, "Tank", "power") == 9
    encounter.apply("gm set Cy lp 0")
    assert thrown(encounter, "Tank", "power") == 8
    assert refusal(encounter, "Ana station gunner").rule == "SS-R09"


@pytest.mark.parametrize(
    ("load", "count", "shown", "defences"),
    [
        (11, 9, (), ("endure", "dodge", "counter")),
        (12, 7, ("burdened",), ("endure", "counter")),
        (22, 7, ("burdened",), ("endure", "counter")),
        (23, 5, ("overloaded",), ("endure",)),
        (33, 5, ("overloaded",), ("endure",)),
        (34, 5, ("immobilized",), ("endure",)),
    ],
)
def test_case_7_ss_32_ss_33_ss_r06(load, count, shown, defences):
    encounter = fight(car={"cargo": load - 2}, range="close")
    assert (thrown(encounter, "Car", "swiftness"), conditions(encounter, "Car")) == (count, shown)
    assert thrown(encounter, "Car", "might") == 5
    assert asked(encounter, "Ana ram Car").options == defences


def test_ss_34_an_immobilized_vehicle_cannot_move():
    encounter = fight("Ana end", car={"cargo": 32})
    assert refusal(encounter, "Bo move Tank").rule == "SS-34"
    encounter.apply("gm set Car cargo 31")
    assert "Tank is now Close" in said(encounter.apply("Bo move Tank"))


@pytest.mark.parametrize(("sixes", "left"), [(0, 8), (1, 9)])
def test_case_8_ss_22_ss_c15_ss_r01(sixes, left):
    encounter = fight(f"Car roll might @ 1 2 3 4 5 @ yes @ {dice(sixes, 5)}")
    car = facts(encounter, "Car")
    assert (lp(encounter, "Car"), car["Might"], car["Load"]) == (left, "4", "2 of 10")
    assert conditions(encounter, "Car") == ()


def test_ss_c15_the_second_use_costs_2_and_tires_until_a_new_game_session():
    encounter = fight("""
        Ana roll might @ 1 1 1 1 @ yes @ 1 1 1 1
        Ana roll sage @ 1 1 1 1 @ yes @ 6 1 1 1
    """)
    assert (lp(encounter, "Ana"), conditions(encounter, "Ana")) == (6, ("tired",))
    assert facts(encounter, "Ana")["Sage"] == "2, rolls 1d6"
    encounter.apply("gm new-session")
    assert facts(encounter, "Ana")["Sage"] == "4, rolls 3d6"


def test_ss_r11_only_a_failed_roll_with_score_to_spare():
    encounter = fight()
    assert asked(encounter, "Tank roll swiftness @ 1 1").why == "overexert"
    for command in ("Tank roll swiftness @ 6 1", "Tank roll swiftness @ 1 1 @ yes @ 1 1"):
        with pytest.raises(InputError, match="left over"):
            encounter.apply(f"{command} @ yes")
    with pytest.raises(InputError, match="left over"):
        fight("Tank roll swiftness @ 1 @ yes", tank={"worn": {"swiftness": 1}})


def test_ss_r11_the_same_pool_is_thrown_again():
    encounter = fight("gm modifier Car +2 downhill")
    assert asked(encounter, f"Car roll might @ {dice(0, 7)} @ yes").count == 7


def test_ss_r01_wear_can_burden_a_vehicle_and_cost_its_mastery():
    encounter = fight(f"Tank roll endurance @ {dice(0, 10)} @ yes @ {dice(0, 10)}", {"cargo": 12})
    assert (facts(encounter, "Tank")["Endure"], conditions(encounter, "Tank")) == (
        "9d6",
        ("burdened",),
    )


def test_overexert_cost_off_leaves_only_the_strain():
    script = "Car roll might @ 1 1 1 1 1 @ yes @ 1 1 1 1 1\n" * 2
    encounter = fight(script, settings={"overexert_cost": False})
    assert (lp(encounter, "Car"), thrown(encounter, "Car", "might")) == (7, 5)


def test_standing_answers_cover_overexert_and_defence():
    encounter = fight("Ana always overexert no\nBo always defence dodge")
    encounter.apply("Ana fire Car", pause=True)
    assert "Car, defence: dodge." in said([*encounter.log(), *encounter.view().so_far])
    assert not encounter.question or encounter.question.who == "Car"


@pytest.mark.parametrize(
    ("theirs", "tie", "verdict"),
    [
        (0, "stand", "succeeds"),
        (1, "stand", "fails"),
        (1, "initiator", "succeeds"),
        (2, "initiator", "fails"),
    ],
)
def test_ss_c05_ss_c06_opposed_rolls(theirs, tie, verdict):
    encounter = fight(settings={"opposed_tie": tie})
    lines = encounter.apply(f"Tank roll might against Car @ 6 1 1 1 @ {dice(theirs, 5)}")
    assert lines[-1].text == f"Tank {verdict}."


def test_a_pool_survives_the_trip_to_another_process():
    dice = pool(fight().game, "Tank", "endurance")
    assert pickle.loads(pickle.dumps(dice)) is dice


def test_ss_c03_a_score_of_0_has_no_successes():
    assert "Car fails." in said(fight().apply("Car roll power"))


def test_ss_r11_a_score_too_low_to_overexert_just_fails():
    assert "Cy fails." in said(
        fight(tank={"crew": [hand("Cy", might=1)]}).apply("Cy roll might @ 5")
    )


@pytest.mark.parametrize(
    ("car", "ours"), [({"tribulations": ["tired"]}, True), ({"cargo": 10}, False)]
)
def test_ss_c21_is_cited_on_a_roll_only_if_a_tribulation_costs_it_dice(car, ours):
    lines = fight(car=car).apply("Car roll swiftness @ successes 1")
    assert ("SS-C21" in cited(lines)) == ours
