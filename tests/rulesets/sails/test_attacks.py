"""Weapons, the three defences, damage, ramming, dragging and Tribulations."""

import pytest

from tests.playing import refusal, said
from tests.rulesets.sails.table import asked, conditions, dice, fight, hand, lp, state, thrown

RIFLE = {"name": "Rifle", "range": "far", "trait": "awareness"}
RAY = {"name": "Ray", "range": "far", "tribulations": ["Frozen", "charmed", "on fire"]}


def test_case_5_ss_14_ss_24_ss_c12():
    script = "Ana fire Car @ endure @ 6 6 6 6 5 3 2 1 @ 6 4 4 3 2 1"
    assert lp(fight(script, car={"crew": [hand("Cy")]}), "Car", "Bo", "Cy") == [6, 5, 5]


@pytest.mark.parametrize(
    ("start", "attack", "endure", "left"),
    [(9, 3, 0, [6, 6]), (9, 4, 3, [8, 6]), (9, 4, 2, [7, 5]), (1, 6, 0, [0, 3]), (9, 2, 5, [9, 6])],
)
def test_ss_r10_ss_24_who_else_is_hurt(start, attack, endure, left):
    script = f"Ana fire Car @ {dice(attack, 8)} @ {dice(endure, 6)}"
    assert lp(fight(script, car={"lp": start}), "Car", "Bo") == left


def test_endure_per_success():
    script = f"Ana fire Car @ {dice(3, 8)} @ {dice(1, 6)}"
    assert lp(fight(script, settings={"endure_per_success": 2}), "Car") == 8


@pytest.mark.parametrize(
    ("defence", "settings", "left"),
    [
        (f"dodge @ 6 6 3 1 @ {dice(1, 9)}", {}, [7, 13]),
        (f"dodge @ 6 6 3 1 @ {dice(2, 9)}", {}, [9, 13]),
        (f"dodge @ 6 6 3 1 @ {dice(2, 9)}", {"dodge_ties": False}, [7, 13]),
        (f"dodge @ 6 6 3 1 @ {dice(3, 9)}", {"dodge_ties": False}, [9, 13]),
        ("counter @ 6 6 3 1 @ 6 6 6 2 1", {}, [9, 12]),
        ("counter @ 6 6 3 1 @ 6 6 1 2 1", {}, [9, 13]),
        ("counter @ 6 6 3 1 @ 6 6 1 2 1", {"counter_ties": False}, [7, 13]),
        ("counter @ 6 6 3 1 @ 6 1 1 2 1", {}, [7, 13]),
        (f"endure @ 6 6 3 1 @ {dice(1, 6)}", {"ram_recoil": 2}, [8, 11]),
        (f"endure @ 6 6 3 1 @ {dice(2, 6)}", {"ram_recoil": 2}, [9, 13]),
    ],
)
def test_case_6_ss_c13_ss_c14_ss_c22(defence, settings, left):
    encounter = fight(f"Ana ram Car @ {defence}", range="close", settings=settings)
    assert lp(encounter, "Car", "Tank") == left


def test_ss_r10_a_counter_counts_its_own_successes():
    encounter = fight("Ana ram Car @ counter @ 6 6 1 1 @ 6 6 6 6 1", range="close")
    assert lp(encounter, "Tank", "Ana") == [11, 5]


def test_ss_c14_a_counter_needs_close_range_or_a_weapon_in_reach():
    assert asked(fight(), "Ana fire Car").options == ("endure", "dodge")
    gunman = {"pilot": {"name": "Bo", "initiative_roll": 1, "weapons": [RIFLE]}}
    encounter = fight("Ana end", car=gunman)
    encounter.apply(f"Bo attack Tank @ counter @ 6 1 1 1 @ {dice(3, 8)}")
    assert lp(encounter, "Tank", "Car", "Bo") == [13, 7, 6]
    close = fight("Ana end", range="close")
    question = asked(close, "Bo ram Tank @ counter")
    assert (question.options, question.default) == (("might", "power"), "power")


def test_ss_c11_the_defence_is_chosen_first_and_rolled_only_against_a_success():
    encounter = fight()
    assert asked(encounter, "Ana fire Car").why == "defence"
    assert sum(line.roll for line in encounter.apply(f"Ana fire Car @ {dice(0, 8)}")) == 1


def test_ss_c11_defences_per_round():
    encounter = fight(range="close", settings={"defences_per_round": 1, "actions": 3})
    encounter.apply(f"Ana fire Car @ {dice(0, 8)}")
    encounter.apply(f"Ana ram Car @ 6 1 1 1 @ {dice(1, 6)}")
    assert asked(encounter, "Ana ram Car").why == "ram"
    encounter.apply("Ana ram Car @ 6 1 1 1")
    encounter.apply("Ana end")
    encounter.apply("Bo end")
    assert (lp(encounter, "Car"), asked(encounter, "Ana ram Car").why) == (8, "defence")


@pytest.mark.parametrize(
    ("band", "nearer", "reaches"),
    [("close", True, True), ("near", False, True), ("far", True, False), ("close", False, False)],
)
def test_ss_c10_ss_35_reach(band, nearer, reaches):
    tank = {"weapons": [{"name": "Gun", "range": "near"}]}
    encounter = fight(tank=tank, range=band, settings={"reach_nearer": nearer})
    refused = encounter.parse("Ana fire Car").refusal(encounter.game)
    assert (refused and refused.rule) == (None if reaches else "SS-C10")


def test_ss_r08_each_weapon_fires_once_a_round_and_anyone_may_fire_it():
    weapons = [{"name": name, "range": "far"} for name in ("Cannon", "Mortar")]
    encounter = fight("Ana fire Car @ successes 0", {"weapons": weapons, "crew": [hand("Cy")]})
    assert refusal(encounter, "Ana fire Car Cannon").rule == "SS-R08"
    encounter.apply("Ana end")
    encounter.apply("Bo end")
    assert refusal(encounter, "Cy move Car").rule == "SS-R08"
    assert refusal(encounter, "Cy ram Car").rule == "SS-R08"
    assert asked(encounter, "Cy fire Car @ endure").seat == "Cy"
    assert "Cy fires Mortar" in said(encounter.apply("Cy fire Car @ successes 0"))
    encounter.apply("Cy end")
    assert asked(encounter, "Ana fire Car Cannon @ endure").seat == "Ana"


def test_ss_17_ss_r18_personal_weapons_and_shelter():
    gunman = {"name": "Bo", "initiative_roll": 1, "awareness": 3, "weapons": [RIFLE]}
    encounter = fight("Ana end", car={"pilot": gunman})
    assert refusal(encounter, "Bo fire Tank").rule == "SS-17"
    assert refusal(encounter, "Bo attack Ana").rule == "SS-R18"
    encounter.apply(f"Bo attack Tank @ 6 6 1 @ {dice(0, 10)}")
    encounter.apply("gm set Ana exposed true")
    encounter.apply("Bo attack Ana @ 6 6 6 @ 6 1 1 1")
    assert lp(encounter, "Tank", "Ana") == [11, 4]
    assert asked(fight(car={"exposed": True}), "Ana fire Bo").who == "Bo"


def test_ss_23_ss_r13_a_disabled_vehicle_does_nothing():
    encounter = fight("gm set Tank lp 0\ngm play-on", range="close")
    assert conditions(encounter, "Tank") == ("disabled",)
    for command in ("Ana fire Car", "Ana move Car far", "Ana ram Car", "Ana drag Car"):
        assert refusal(encounter, command).rule == "SS-R13"
    encounter.apply("Ana end")
    assert asked(encounter, "Bo ram Tank").why == "ram"


@pytest.mark.parametrize(
    "edit", ["gm impose Car frozen", "gm impose Car grappled", "gm set Bo lp 0", "gm remove Bo"]
)
def test_ss_r13_a_stopped_vehicle_cannot_dodge(edit):
    assert asked(fight(edit, range="close"), "Ana ram Car").options == ("endure", "counter")


def test_ss_39_contact_needs_close_range():
    for verb in ("ram", "drag"):
        assert refusal(fight(), f"Ana {verb} Car").rule == "SS-C22"


def test_ss_c22_ss_c20_a_drag_holds_until_the_victim_wins_an_opposed_roll():
    encounter = fight("Ana drag Car @ 6 1 1 1 @ 6 1 1 1 1", range="close")
    assert conditions(encounter, "Car") == ()
    encounter.apply("Ana drag Car @ 6 6 1 1 @ 6 1 1 1 1")
    encounter.apply(f"Ana end @ swiftness @ {dice(1, 9)} @ 6 1")
    assert refusal(encounter, "Bo move Tank far").rule == "SS-R13"
    encounter.apply("Bo end")
    encounter.apply("Ana end @ might @ 6 1 1 1 1 @ 1 1 1 1")
    assert conditions(encounter, "Car") == ()


@pytest.mark.parametrize(("endure", "shown"), [(1, ("frozen",)), (2, ())])
def test_ss_15_ss_c21_a_tribulation_lands_in_place_of_damage(endure, shown):
    script = f"Ana fire Car impose frozen @ {dice(2, 8)} @ {dice(endure, 6)}"
    encounter = fight(script, {"weapons": [RAY]})
    assert (lp(encounter, "Car"), conditions(encounter, "Car")) == (9, shown)
    assert refusal(fight(), "Ana fire Car impose frozen").rule == "SS-15"


@pytest.mark.parametrize("name", ["frozen", "impaired"])
@pytest.mark.parametrize(("sixes", "ends"), [(2, False), (3, True)])
def test_ss_c20_ending_it_must_beat_the_attack(name, sixes, ends):
    ray = RAY | {"tribulations": [name]}
    script = f"Ana fire Car impose {name} @ {dice(2, 8)} @ {dice(1, 6)}\nAna end @ {dice(sixes, 6)}"
    assert conditions(fight(script, {"weapons": [ray]}), "Car") == (() if ends else (name,))


def test_ss_c20_frozen_stops_actions():
    assert refusal(fight("gm impose Ana frozen"), "Ana fire Car").rule == "SS-C20"
    assert refusal(fight("gm impose Tank frozen"), "Ana fire Car").rule == "SS-R13"


def test_ss_c20_ss_r13_charmed():
    pilot = {"name": "Bo", "initiative_roll": 1, "awareness": 2}
    encounter = fight("gm impose Car charmed Tank", car={"pilot": pilot}, range="close")
    assert "counter" not in asked(encounter, "Ana ram Car").options
    encounter.apply("gm impose Bo charmed Tank")
    encounter.apply(f"Ana end @ 6 1 @ {dice(0, 6)}")
    assert (conditions(encounter, "Bo"), conditions(encounter, "Car")) == ((), ("charmed",))
    assert refusal(encounter, "Bo ram Tank").rule == "SS-C20"


@pytest.mark.parametrize(("lost", "count"), [(1, 3), (2, 1)])
def test_ss_c19_ss_c21_different_tribulations_stack_and_copies_do_not(lost, count):
    script = "gm impose Car tired\ngm impose Car Tired\ngm impose Car on-fire"
    encounter = fight(script, settings={"tribulation_dice": lost})
    assert thrown(encounter, "Car", "might") == count
    encounter.apply("gm lift Car tired")
    assert conditions(encounter, "Car") == ("on fire",)


def test_ss_c19_ss_r19_each_gets_a_roll_a_turn_and_most_wear_off_in_5_rounds():
    encounter = fight(car={"tribulations": ["tired", "impaired"]})
    for _ in range(5):
        assert conditions(encounter, "Car") == ("tired", "impaired")
        encounter.apply(f"Ana end @ {dice(0, 5)} @ {dice(0, 5)}")
        encounter.apply("Bo end")
    assert conditions(encounter, "Car") == ("tired",)
    encounter.apply(f"Ana end @ {dice(1, 5)}")
    assert (conditions(encounter, "Car"), state(encounter, "Bo").actions) == ((), 2)


def test_the_other_side_sees_no_pool_and_no_lp():
    encounter = fight(f"Ana fire Car @ {dice(3, 8)} @ {dice(1, 6)}")
    assert "Car takes 2 damage." in said(encounter.log("Ana"))
    assert "6d6" not in said(encounter.log("Ana"))
    assert "Car takes 2 damage and has 7 LP left." in said(encounter.log("Bo"))
