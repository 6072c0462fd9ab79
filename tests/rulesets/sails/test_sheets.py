"""Building vehicles and characters, and what a scene may say."""

import json

import pytest

from motorpool.engine.scenes import read_scene
from motorpool.errors import InputError
from tests.playing import play, said
from tests.rulesets.sails.table import facts, fight, hand, lp, scene, state, thrown


def build(**keys):
    text = json.dumps({"ruleset": "sails", "vehicles": [{"name": "Rig", **keys}]})
    loaded = read_scene(text)
    sheet = loaded.scene.vehicle["Rig"]
    return list(sheet.scores.values()), sheet.full_lp, loaded.warnings


def test_case_1_the_car_ss_03_ss_06_ss_28_ss_r04():
    game = fight().game
    car = {fact.label: fact.value for fact in game.rules.sheet_facts(game.scene.vehicle["Car"])}
    shown = [car[key] for key in ("Endurance", "Might", "Power", "Swiftness", "LP")]
    assert shown == ["6", "5", "0", "9", "9"]
    assert (car["Encumbrance Limit"], car["Immobilized above"]) == ("11", "33")


def test_case_2_the_tank_ss_07_ss_10_ss_13_ss_r01_ss_31():
    tank = facts(fight(), "Tank")
    shown = [tank[key] for key in ("Endurance", "Might", "Power", "Swiftness", "Load")]
    assert shown == ["10 (Mastered)", "4", "8", "2", "2 of 14"]


@pytest.mark.parametrize(
    ("scale", "bonus", "scores", "full"),
    [
        pytest.param("personal", ["swiftness"], [4, 4, 4, 6], 6, id="SS-01 SS-04 SS-05"),
        pytest.param("standard", ["might", "power"], [4, 6, 6, 4], 9, id="SS-06"),
        pytest.param("large", ["might", "power"], [4, 8, 8, 4], 13, id="SS-07"),
        pytest.param("massive", ["endurance", "might", "power"], [10, 10, 10, 4], 18, id="SS-08"),
    ],
)
def test_scales(scale, bonus, scores, full):
    assert build(scale=scale, bonus=bonus) == (scores, full, [])


@pytest.mark.parametrize(
    ("armor", "scores"),
    [("light", [5, 4, 4, 1]), ("Mid Grade", [6, 4, 4, 0]), ("heavy", [7, 4, 4, 0])],
)
def test_ss_13_armor_goes_on_top_of_entered_scores(armor, scores):
    assert build(traits={"swiftness": 2}, armor=armor)[0] == scores


def test_ss_r02_the_cap_comes_before_armor_and_excess_is_lost():
    keys = {"bonus": ["swiftness", "might"], "power_dice": {"swiftness": 4}, "armor": "light"}
    scores, _, warnings = build(scale="large", **keys)
    assert scores == [5, 8, 0, 9]
    assert warnings == ["Rig: Swiftness stops at 10, which wastes 2 (SS-R02)."]
    assert "wastes 1" in build(traits={"endurance": 9}, armor="medium")[2][0]
    assert "Scale's bonus" in build()[2][0]


def test_ss_09_scores_and_lp_may_be_set():
    assert build(scale="personal", traits={"might": 9}, max_lp=30)[:2] == ([4, 9, 4, 4], 30)
    assert build(lp=20)[1] == 20
    assert lp(fight(car={"lp": 2}), "Car") == 2


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"traits": {"power": 0}, "weapons": ["Gun"]}, "SS-17"),
        ({"power_dice": {"might": 4}, "weapons": ["Gun"]}, "SS-17"),
        ({"weapons": ["Gun"] * 5}, "SS-14"),
        ({"power_dice": {"might": 3}}, "SS-R03"),
        ({"power_dice": {"power": 4}}, "SS-R03"),
        ({"bonus": ["might", "might"]}, "SS-R03"),
        ({"bonus": ["might", "power"], "power_dice": {"might": 4}}, "SS-R03"),
        ({"bonus": ["might"]}, "adds \\+2 to 2 of its Traits, not 1"),
        ({"traits": {"might": 11}}, "at most 10"),
        ({"traits": {"might": -1}}, "at least 0"),
        ({"traits": {"sage": 3}}, "unknown key"),
        ({"lp": 9, "max_lp": 5}, "more than max_lp"),
        ({"max_lp": 0}, "at least 1"),
        ({"stations": ["rower"]}, "trait"),
        ({"cargo": [{"weight": "huge"}]}, "light, standard, heavy"),
        ({"crew": [{"name": "Cy", "station": "cook"}]}, "no cook station"),
        ({"pilot": {"name": "Cy", "station": "gunner"}}, "SS-R09"),
        ({"pilot": {"name": "Cy", "background": True}}, "SS-R07"),
        ({"role": "pursuer"}, "role: quarry"),
        ({"tribulations": [{"name": "charmed", "source": "Nobody"}]}, "no vehicle or person"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(keys, message):
    with pytest.raises(InputError, match=message):
        build(**keys)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"goal": "catch"}, "only a chase"),
        ({"ranges": [{"between": ["Ana", "Tank"], "range": "far"}]}, "always Close"),
        ({"settings": {"success_min": 1}}, "at least 2"),
    ],
)
def test_a_bad_scene_is_refused_with_its_cause(keys, message):
    with pytest.raises(InputError, match=message):
        read_scene(scene(**keys))


def test_ss_14_four_weapons_may_share_a_name():
    assert {"Gun", "Gun 4"} <= facts(fight(tank={"weapons": ["Gun"] * 4}), "Tank").keys()


def test_ss_c16_ss_c01_a_character_needs_only_a_name():
    encounter = fight(people=["Cy", {"name": "Di", "traits": {"sage": 7}, "max_lp": 9}])
    assert lp(encounter, "Cy", "Di") == [6, 9]
    assert (thrown(encounter, "Cy", "subterfuge"), thrown(encounter, "Di", "sage")) == (4, 7)


def test_ss_29_ss_30_weights():
    cargo = [{"weight": "light", "count": 3}, "Crate", {"weight": "Heavy"}, "heavy", 10]
    encounter = fight(car={"cargo": cargo, "crew": [hand("Cy")]})
    assert facts(encounter, "Car")["Load"] == f"{3 + 2 + 3 + 3 + 10 + 2 * 2} of 11"


def test_ss_r07_background_crew_are_scenery_and_a_crowd_only_warns():
    def crewed(count):
        extras = {"name": "Extra", "count": count, "background": True, "station": "co-pilot"}
        return fight(car={"crew": [extras]})

    encounter = crewed(5)
    assert facts(encounter, "Car")["Load"] == "2 of 11"
    assert thrown(encounter, "Car", "swiftness") == 9
    assert encounter.game.state.turns.order == ["Ana", "Bo"]
    assert "Car is crowded" in said(encounter.log())
    assert "crowded" not in said(crewed(4).log())


def test_damage_and_wear_carry_over_to_the_next_scene():
    before = fight("""
        Car roll might @ 1 1 1 1 1 @ yes @ 1 1 1 1 1
        gm impose Car tired
        gm impose Car frozen
        gm set Car cargo 7
    """)
    after = play(scene(car=before.game.rules.carry_over(before.game, "Car")))
    car = state(after, "Car")
    assert (car.lp, car.worn, car.overexerts, car.cargo) == (8, {"might": 1}, 1, 7)
    assert [each.name for each in car.tribulations] == ["tired"]
