"""Scenes and scripts as someone might write them without reading the manual."""

import pytest

from motorpool.errors import InputError, MotorpoolError
from tests.playing import refusal, said
from tests.rulesets.sails.table import (
    asked,
    chase,
    dice,
    facts,
    fight,
    hand,
    lp,
    state,
    succeeds,
    thrown,
)


@pytest.mark.parametrize(
    ("command", "left"),
    [
        ("fire Car @ 6 6 6 6 5 3 2 1 @ endure @ 6 4 4 3 2 1", [6, 5, 13]),
        (f"ram Car @ 6 6 3 1 @ dodge @ {dice(1, 9)}", [7, 6, 13]),
        (f"ram Car @ 6 6 3 1 @ Dodge @ {dice(2, 9)}", [9, 6, 13]),
        ("ram Car @ 6 6 3 1 @ counter @ 6 6 6 2 1", [9, 6, 12]),
        ("ram Car @ 1 1 1 1 @ dodge", [9, 6, 13]),
        ("ram Car @ 1 1 1 1 @ yes @ 6 6 1 1 @ counter @ 6 6 6 6 1", [9, 6, 11]),
        ("ram Car @ 6 1 1 1 @ counter @ 1 1 1 1 1 @ overexert @ 1 1 1 1 1", [7, 6, 13]),
    ],
)
def test_ss_c11_the_defence_may_be_typed_after_the_attack(command, left):
    assert lp(fight(f"Ana {command}", range="close"), "Car", "Bo", "Tank") == left


@pytest.mark.parametrize(
    "answers",
    [
        "counter @ might @ 6 1 1 1 1 @ 6 6 6 1",
        "counter @ 6 1 1 1 1 @ might @ 6 6 6 1",
        "6 1 1 1 1 @ counter @ might @ 6 6 6 1",
        f"6 1 1 1 1 @ counter @ {dice(3, 8)}",
    ],
)
def test_ss_c14_so_may_the_trait_of_a_counter(answers):
    assert lp(fight(f"Ana end\nBo ram Tank @ {answers}", range="close"), "Car", "Tank") == [7, 13]


@pytest.mark.parametrize(
    ("answers", "car", "message"),
    [
        ("dodge", {"cargo": 10}, r"Car is Burdened by its load, and cannot Dodge\. \(SS-32\)"),
        ("successes 1 @ Dodge", {"cargo": 10}, "Burdened by its load"),
        ("counter", {"cargo": 21}, "Overloaded by its load, and cannot Dodge or Counter"),
        ("dodge", {"pilot": None}, "Car is without a pilot, and cannot Dodge"),
        ("duck", {"cargo": 10}, "'duck' is not an answer"),
        ("duck", {}, "'duck' is not an answer"),
    ],
)
def test_ss_32_ss_33_ss_r13_a_barred_defence_is_refused_with_its_cause(answers, car, message):
    with pytest.raises(InputError, match=message):
        fight(f"Ana ram Car @ {answers}", car=car, range="close")


@pytest.mark.parametrize(("cargo", "told"), [(9, False), (10, True)])
def test_ss_32_the_log_says_why_there_is_no_dodge(cargo, told):
    log = said(fight("Ana fire Car @ endure", car={"cargo": cargo}).log("Bo"))
    assert ("Car is Burdened by its load, and cannot Dodge." in log) == told


@pytest.mark.parametrize(
    ("command", "form"),
    [
        ("fire Cannon at Car", "fire TARGET"),
        ("fire Car with Cannon", "fire TARGET"),
        ("attack Car with fists", "attack TARGET"),
        ("repair with Cy", "helpers HELPERS"),
    ],
)
def test_a_command_in_other_words_is_shown_its_form(command, form):
    with pytest.raises(MotorpoolError, match=f"The form is: Ana .*{form}"):
        fight(f"Ana {command}", tank={"lp": 3, "crew": [hand("Cy")]})


def test_ss_c15_a_yes_goes_to_the_roll_that_it_follows():
    encounter = chase(f"Ana chase @ 1 1 @ {dice(0, 9)} @ yes @ {dice(1, 9)}")
    assert [state(encounter, name).worn for name in ("Tank", "Car")] == [{}, {"swiftness": 1}]


@pytest.mark.parametrize(("who", "count"), [("Cy", 11), ("Tank", 11), ("Ana", 9)])
def test_a_modifier_on_the_gunner_or_the_vehicle_covers_the_shot(who, count):
    tank = {"crew": [hand("Cy", station="gunner")]}
    encounter = fight(f"gm turn Cy\ngm modifier {who} +2 steady aim", tank)
    assert asked(encounter, "Cy fire Car @ endure").count == count


def test_other_names_for_keys():
    car = {"Life Points": 4, "armour": "light", "crew": [hand("Cy", role="co-pilot", hp=2)]}
    encounter = fight(car=car)
    assert (lp(encounter, "Car", "Cy"), thrown(encounter, "Car", "swiftness")) == ([4, 2], 9)
    encounter.apply("gm set Car swiftness 3")
    encounter.apply("gm set Car hp 1")
    assert (lp(encounter, "Car"), facts(encounter, "Car")["Swiftness"]) == (1, "2, rolls 3d6")
    with pytest.raises(InputError, match="Did you mean 'traits'"):
        fight(car={"swiftness": 3})


def test_ss_29_cargo_counted_by_weight():
    cargo = {"light": 2, "Standard": 1, "heavy": 3}
    assert facts(fight(car={"cargo": cargo}), "Car")["Load"] == "15 of 11"


def test_a_chase_roll_may_name_its_rival():
    van = {"name": "Van", "side": "rebels", "pilot": hand("Cy")}
    cart = {"name": "Cart", "side": "locals"}
    assert refusal(chase(more=[cart]), "Ana chase Cart").rule == "SS-38"
    assert "Tank gains on Car" in said(chase(f"Tank chase Car @ 6 1 @ {dice(0, 9)}").log())
    dice_thrown = "successes 2", "successes 3", "successes 1"  # Tank, Car, Van
    gains = {"Ana chase": True, "Ana chase Van": True, "Ana chase Car": False}
    for command, gained in (gains | {"Bo chase": True, "Cy chase": False}).items():
        assert succeeds(chase(more=[van]), command, *dice_thrown) is gained


def test_attacking_with_a_mounted_weapon_points_to_fire():
    assert "use 'fire'" in refusal(fight(), "Ana attack Car cannon").reason
    assert "bare hands" in refusal(fight(), "Ana attack Car pike").reason
