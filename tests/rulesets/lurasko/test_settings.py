"""Each stand-in can be changed, and a table can play by its own book."""

import pytest

from motorpool.cli.rules import Found
from motorpool.rulesets.lurasko import standins
from tests.playing import play, said
from tests.rulesets.lurasko.table import (
    AUTOCANNON,
    GUN,
    ROCKETS,
    Table,
    car,
    fighter,
    low,
    rider,
    tank,
    text_of,
    trooper,
)

SHOT = [tank(), car(step=2)]
BRAWL = [trooper(), trooper("Bo"), trooper("Foe", "red", knocked_down=True, armor="20-35")]
HURT = ([trooper(damage=12), tank()], "Ann attack Tank")
DUEL = [fighter(), fighter("Foe", "blue")]
WALK = ([car()], "end\nCar move 9 @ margin 8")
BLAST = [tank(weapons=[ROCKETS]), trooper(step=2), trooper("Bo", step=2)]
BURST = [car(gunner={"full_auto_skill": True}), *(trooper(name, "red", step=5) for name in "AB")]
TWO_FIRERS = tank(weapons=[{**GUN, "name": "Bow", "mount": "fixed"}, GUN])
TWO_SHOTS = "Tank fire Car Gun @ fail\ngm force Tank fire Car Bow @ fail"
FAR_SHOT = "gm set TankGunner aimed Car\ngm force Tank fire Car @ fail"
TURRETED = fighter(
    advantage=3, over="Foe", seats=2, crew=["Gus"], weapons=[{**GUN, "mount": "turret"}]
)
WINGMAN = fighter("Wing", advantage=2, over="Foe")
SPRAYER = trooper(weapons=[AUTOCANNON])
GUARDED = [trooper(), trooper("Guard", "red", defending=True), *(trooper(n, "red") for n in "AB")]
CHASED = [fighter(), *(fighter(name, "blue", spd=120, over="Jet") for name in "AB")]
TUMBLE = "end @ pass\nAnn jump @ pass\ngm force Ann defend"
STILL_CALLED = """
    end
    Ann call-fire Foe
    end
    end
    end
    end
    Foe move 2 @ pass
    gm set Car step 20
    gm force Car aim Foe
"""

CASES = {
    "own_book": (True, SHOT, "Tank fire Car @ pass"),
    "test": ("shift-target", SHOT, "Tank fire Car"),
    "open_ended": (False, [car(), tank(step=2)], "Car fire Tank @ 12"),
    "turn_order_die": (20, [tank(initiative_roll=None)], ""),
    "short_steps": (2, [trooper(), tank(step=2)], "Ann attack Tank"),
    "medium_steps": (4, [trooper(), tank(step=4)], "Ann attack Tank"),
    "move_steps": ([1, 2, 5], *WALK),
    "rush_margin": (9, *WALK),
    "offense_dice": ([10, 6, 12, 20], *HURT),
    "defense_dice": ([12, 10], BRAWL, "Ann attack Foe @ pass"),
    "outnumber_easing": (2, BRAWL, "Ann attack Foe Breacher"),
    "knocked_down_hindrance": (1, BRAWL, "Ann attack Foe @ pass"),
    "drive_option_percent": (100, BRAWL, "Ann attack Foe @ pass @ margin -10"),
    "critical_margin": (11, BRAWL, "Ann attack Foe @ pass @ margin -10"),
    "partial_percent": (25, BRAWL, "Ann attack Foe @ pass @ fail"),
    "failure_table": ([6, 9, 13, 16], SHOT, "gm damage Car 15 @ 6"),
    "failure_cap": (4, SHOT, "gm damage Car 45 control"),
    "disabled_at": (3, SHOT, "gm damage Car 45 structural"),
    "destroyed_at": (5, SHOT, "gm damage Car 75 structural"),
    "speed_percent": ([90, 50], [tank(failures={"engine": 1})], "end\nTank move 4"),
    "crash_landing_die": (12, [fighter(failures={"engine": 3})], "Jet crash-land"),
    "degrees_per_hindrance": (1, *HURT),
    "incapacitated_at": (3, BRAWL, "gm damage Foe 18"),
    "dead_at": (7, BRAWL, "gm damage Foe 42"),
    "fall_damage": ([1, 2, 3, 4], DUEL, "JetDriver bail-out"),
    "area_chance": (9, BLAST, "Tank fire Ann @ pass @ 10"),
    "caution_hindrance": (1, BLAST, "Tank fire Ann caution"),
    "full_auto_targets": (1, BURST, "gm force Car fire A also B"),
    "bypass_die": (12, [trooper(), trooper("Foe", "red", defending=True)], "Ann bypass"),
    "maneuvers": ([{"name": "Outturn", "energy": 9}], DUEL, "Jet outturn Foe"),
    "maneuver_die": (12, DUEL, "Jet outturn Foe"),
    "starting_energy_percent": (20, DUEL, ""),
    "sc4_full_auto": (
        10,
        [fighter(advantage=1, over="Foe"), fighter("Foe", "blue", spd=250)],
        "Jet fire Foe",
    ),
    "class_change": (2, [fighter()], "end\ngm force Jet move 9 sc 1"),
    "pilotless_turns": (1, [fighter(driver={"paralyzed": True}), car()], "end"),
    "least_turn_about": (9, [low(sc=1), car()], "Jet fire Car"),
    "sheds_per_turn": (2, DUEL, "Jet shed\ngm force Jet shed"),
    "every_firer": (False, [TWO_FIRERS, car(step=2)], TWO_SHOTS),
    "extreme_movers": (False, [tank(), car(zone=8, sc=1)], FAR_SHOT),
    "dogfight_turrets": (True, [TURRETED, DUEL[1]], "gm force Jet fire Foe @ fail"),
    "advantage_by_pair": (False, [*DUEL, WINGMAN], "Jet outturn Foe @ pass"),
    "efficiency_buys_speed": (True, [fighter(sc=2), DUEL[1]], "Jet boost"),
    "riders_ignore_speed": (False, [car(sc=1), rider(on="Car")], "end @ pass\nAnn attack Car"),
    "roof_teleport_falls": (False, [trooper(teleports=True), tank(moved=1)], "Ann teleport Tank"),
    "overturned_fires": (True, [tank(overturned=True), car()], "gm force Tank fire Car"),
    "helpless_run_over": (False, [tank(moved=1), trooper(paralyzed=True)], "Tank ram Ann"),
    "characters_hurt_rammers": (True, [tank(moved=1), trooper()], "Tank ram Ann @ margin -1"),
    "equal_spd_escapes": (True, [fighter(over="Foe"), DUEL[1]], "gm force Jet escape"),
    "armor_stops_rams": (False, [car(moved=1), tank()], "Car ram Tank"),
    "moving_ends_stealth": (False, [car(stealth=True)], "end\nCar move 1"),
    "return_fire_turns": (2, [low(sc=1, strafed=0), car()], "end\ngm force Car fire Jet"),
    "stalemate_rounds": (1, [tank(weapons=[GUN]), tank("Foe", "blue", weapons=[GUN])], "end\nend"),
    "engaged_hindrance": (2, [trooper(), trooper("Foe", "red")], "end\nend\nAnn move 2"),
    "critical_range": ("medium", [trooper(), tank(step=2)], "Ann attack Tank @ pass"),
    "failure_hindrance": (2, [tank(failures={"weaponry": 1}), car()], "Tank fire Car"),
    "crash_landing_fall": ("none", [fighter(failures={"engine": 3})], "Jet crash-land @ pass"),
    "wreck_fall": ("short", SHOT, "gm damage Car 90 structural"),
    "crash_fall": ("long", DUEL, "gm damage Foe 90 structural"),
    "fall_roll_percent": (0, DUEL, "JetDriver bail-out @ pass"),
    "falls_knock_down": (False, [car(sc=1), rider(on="Car")], TUMBLE),
    "blasts_hit_vehicles": (False, [*BLAST[:2], car(step=2)], "Tank fire Ann @ pass"),
    "extra_target_hindrance": (2, BURST, "Car fire A also B"),
    "full_auto_range": ("medium", [SPRAYER, tank(step=2)], "gm force Ann attack Tank"),
    "search_percent": (50, [car()], "end\nCar hide cover\ngm wait 1 @ pass"),
    "protected_per_defender": (2, GUARDED, "gm force Ann attack A"),
    "hover_energy": (5, [low(sc=0, energy=5), car()], "gm force Jet fire Car"),
    "one_escape_roll": (False, CHASED, "Jet escape @ pass"),
    "cover_goals": ([80, 30, 20], [car()], "end\nCar hide cover\ngm wait 1 @ pass"),
    "aircraft_circle": (False, [fighter()], "end\nend"),
    "circling_rounds": (2, [fighter()], "end\nJet hold\nend\ngm force Jet move -50"),
    "forced_hatch_locks": (True, [tank(hatch="forced")], "gm force TankDriver hatch"),
    "teleport_zones": (3, [trooper(teleports=True), tank(zone=3)], "gm force Ann teleport Tank"),
    "spotter_zones": (3, [trooper(), tank(zone=3)], "gm force Ann call-fire Tank"),
    "calls_follow": (True, [car(), trooper(), trooper("Foe", "red", step=3)], STILL_CALLED),
}


@pytest.mark.parametrize("name", standins.Settings.__struct_fields__)
def test_each_setting_has_an_effect(name):
    value, pieces, script = CASES[name]
    logs = [said(play(text_of(*pieces, settings=one), script).log()) for one in ({}, {name: value})]
    assert logs[0] != logs[1]


def test_each_house_rule_has_a_setting():
    rules = Table(tank()).encounter.game.rules
    house = [rule for rule in rules.catalogue.values() if rule.source == "house"]
    assert [rule.id for rule in house if not Found(rules, rule).settings] == []


def test_a_table_plays_by_its_own_book():
    table = Table(tank(), car(step=2, sc=1), settings={"own_book": True})
    encounter = table.encounter
    encounter.apply("Tank fire Car @ ?", pause=True)
    assert "d12 on 7 at 5 Hindrance" in encounter.question.text
    for answer, next_question in [
        ("pass", "damage dealt"),
        ("37", "degrees of failure"),
        ("1", "failure type"),
    ]:
        encounter.apply(f"@ {answer}", pause=True)
        assert encounter.question.why == next_question
    encounter.apply("@ weaponry", pause=True)
    assert (table["Car"].damage, table["Car"].weaponry) == (37, 1)


def test_results_cite_the_stand_ins_that_they_rest_on():
    lines = Table(*SHOT).encounter.apply("Tank fire Car @ pass @ engine")
    assert {"LA-C02", "LA-C03", "LA-C14", "LA-C17"} <= {one for line in lines for one in line.house}


def test_other_maneuvers_and_another_test_plug_in(monkeypatch):
    monkeypatch.setitem(
        standins.TESTS, "kind", lambda sides, on, opens: standins.Test(sides, on + 1, 0, opens)
    )
    scissors = {"name": "Flat Scissors", "energy": 4, "degrees": 2, "defended": False}
    table = Table(*DUEL, settings={"maneuvers": [scissors], "test": "kind"})
    assert table.refuses("Jet outturn Foe") == "LA-C27"
    table.do("Jet maneuver flat scissors Foe @ 13")
    assert (table["Jet"].advantage, table["Jet"].energy) == (2, 28)


def test_shifting_the_target_throws_one_die():
    dice = standins.Settings(test="shift-target").dice(12, 7).plus[-2]
    assert (dice.throw(lambda _: 5), dice.distribution.at_least(0)) == (0, pytest.approx(5 / 12))
