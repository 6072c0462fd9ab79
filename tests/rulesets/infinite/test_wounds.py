"""The smallest blows, saves and blasts that count, and the largest that do not."""

import pytest

from tests.rulesets.infinite.table import Table, car, cy, gunner, hits, horse, mech, rival

DI = cy(5, name="Di", side="a")


@pytest.mark.parametrize(
    ("sheet", "blow", "lost"),
    [
        ({}, "9 mental unavoidable", 0),
        ({}, "4 fire", 1),
        ({}, "3 fire", 0),
        ({}, "9 fire", 3),
        ({}, "6 acid", 3),
        ({"metal": False}, "6 lightning", 3),
        ({"shield": 2}, "5 piercing 4", 2),
        ({"shield": 2}, "5 piercing 5", 3),
        ({"shield": 2}, "5 piercing 5 area", 3),
    ],
)
def test_damage_to_an_object_INF_C13_INF_C12_INF_02(sheet, blow, lost):
    assert Table(car(**sheet), script=f"gm damage Car {blow}")["Car"].structure == 20 - lost


@pytest.mark.parametrize(
    ("marked", "blow", "track"),
    [
        ({"bashing": 3}, "1", (3, 1, 0)),
        ({"bashing": 3}, "2", (2, 2, 0)),
        ({"bashing": 3}, "2 grade A", (2, 0, 2)),
        ({"bashing": 1, "lethal": 2}, "4 grade B", (0, 3, 1)),
        ({"lethal": 3}, "9", (0, 0, 4)),
    ],
)
def test_a_full_track_INF_C16(marked, blow, track):
    assert Table(cy(health=4, **marked), script=f"gm damage Cy {blow}").track("Cy") == track


@pytest.mark.parametrize(
    ("blow", "fate"), [("3", ""), ("4", "unconscious"), ("7", "unconscious"), ("8", "dead")]
)
def test_unconscious_or_dead_INF_C16(blow, fate):
    log = Table(cy(health=4)).do(f"gm damage Cy {blow}")
    assert "".join(word for word in ("unconscious", "dead") if word in log) == fate


def test_healing_the_nearly_dead_INF_C16():
    table = Table(cy(health=4, aggravated=3, bashing=1), script="gm effect Cy healing 2")
    assert (table.track("Cy"), table["Cy"].out) == ((0, 0, 2), False)


@pytest.mark.parametrize(("amount", "rolls"), [(0, False), (1, True)])
def test_no_save_against_nothing_INF_C15(amount, rolls):
    assert ("Reflex" in Table(cy()).do(f"gm damage Cy {amount} area reflex")) == rolls


@pytest.mark.parametrize(
    ("effect", "left"),
    [
        ("fear will" + hits(0), {"fear": 0}),
        ("fear 3 will" + hits(2), {"fear": 1}),
        ("fear 3 will dc 2" + hits(1), {"fear": 3}),
        ("fear 3; gm effect Cy fear 2", {"fear": 5}),
    ],
)
def test_points_of_a_condition_INF_03_INF_43(effect, left):
    assert Table(cy(), script=f"gm effect Cy {effect}")["Cy"].conditions == left


@pytest.mark.parametrize(
    ("sheet", "command", "took"),
    [
        (car(), "damage Car 3", False),
        (car(), "damage Car 4", True),
        (car(), "damage Car 3 area", False),
        (car(), "damage Car 4 area", True),
        (car(), "effect Car time", True),
        (car(), "effect Car teleport to 9,9", True),
        (car(pilot=None), "effect Car fear 1", False),
        (car(), "effect Car fear 1", True),
    ],
)
def test_whether_an_effect_took_hold_INF_03_INF_04_INF_05(sheet, command, took):
    assert Table(sheet).outcome(f"gm {command}", []) is took


@pytest.mark.parametrize(("amount", "conditions", "lethal"), [(0, {"gas": 0}, 0), (1, {}, 1)])
def test_gas_with_no_points_is_a_condition_INF_13(amount, conditions, lethal):
    ada = Table(car(), script=f"gm effect Car gas {amount}")["Ada"]
    assert (ada.conditions, ada.lethal) == (conditions, lethal)


def test_a_teleported_machine_keeps_its_whole_crew_INF_09():
    table = Table(car(crew=["Di"]), script="gm effect Car teleport to 9,9")
    assert table["Car"].crew == ["Ada", "Di"]


def test_an_immune_driver_does_not_shield_a_passenger_who_is_aimed_at_INF_05_INF_R06():
    table = Table(car(crew=["Di", "Ed"], driver={"immunities": ["time"]}))
    table.do("gm effect Di time")
    assert [name for name in ("Car", "Ada", "Di", "Ed") if table[name].conditions] == ["Di"]


@pytest.mark.parametrize(
    ("driver", "blow", "track"),
    [
        ({"sealed": 1}, "3", (1, 0, 0)),
        ({"sealed": 2}, "3", (1, 0, 0)),
        ({"sealed": 3}, "4", (0, 1, 0)),
        ({}, "4", (0, 2, 0)),
        ({"sealed": 1}, "3 within", (0, 2, 0)),
    ],
)
def test_the_better_of_two_seals_INF_16_INF_C15(driver, blow, track):
    assert Table(car(driver=driver), script=f"gm damage Ada {blow} area").track("Ada") == track


@pytest.mark.parametrize(("amount", "sealed"), [(0, False), (1, True)])
def test_sealed_needs_damage_to_stop_INF_C15(amount, sealed):
    assert ("Sealed" in Table(cy(sealed=2)).do(f"gm damage Cy {amount} area")) == sealed


@pytest.mark.parametrize(
    ("structure", "condition"), [(1, "exploded"), (5, "exploded"), (6, "running")]
)
def test_a_tank_shot_that_just_wrecks_INF_80(structure, condition):
    table = Table(car(damage=20 - structure), gunner(30), script="Ada end")
    table.do("Cy attack Car tank" + hits(4))
    assert table["Car"].condition == condition


@pytest.mark.parametrize(("x", "lethal"), [(12, 20), (12.1, 0)])
def test_the_edge_of_a_blast_INF_77(x, lethal):
    table = Table(car(damage=19, pilot=None), gunner(30), DI | {"at": [x, 0]})
    table.do("gm turn Cy; Cy attack Car tank" + hits(2) + (hits(0) if lethal else ""))
    assert table["Di"].lethal == lethal


def test_a_fuse_of_one_round_INF_75_INF_R11():
    table = Table(car(pilot=None), cy(50, side="a"), script="gm damage Car 30 @ 9 @ 1; Cy end")
    assert table["Car"].condition == "burning"
    assert table.do("Cy end").count("explodes") == 1


@pytest.mark.parametrize(("presence", "condition"), [(5, "burning"), (6, "disabled")])
def test_the_drivers_luck_in_a_breakdown_INF_75_INF_C02(presence, condition):
    table = Table(car(driver={"presence": presence}), script="gm damage Car 30 @ 9")
    assert table["Car"].condition == condition


@pytest.mark.parametrize(("metres", "saved", "lost"), [(10, 3, 1), (10, 4, 0), (9, 3, 0)])
def test_the_last_success_of_a_fall_INF_C17(metres, saved, lost):
    assert Table(cy(), script=f"gm fall Cy {metres}" + hits(saved))["Cy"].lethal == lost


@pytest.mark.parametrize(
    ("sheet", "metres"), [({"size": 10}, 7), ({"size": 9}, 6), ({"height": 1}, 4)]
)
def test_the_height_of_a_saddle_INF_93_INF_R17(sheet, metres):
    assert f"as from {metres} m" in Table(horse(**sheet)).do("Ada pick-up" + hits(0) + hits(0))


@pytest.mark.parametrize(("hardness", "dealt", "hole"), [(0, 1, 1), (1, 1, 0), (1, 2, 1)])
def test_the_least_that_opens_a_hole_INF_82_INF_R14(hardness, dealt, hole):
    for margin in (0, 1):
        sheet = car(hardness=hardness + 1 - margin if hardness else 0, pilot=None)
        table = Table(sheet, cy(strength=5), settings={"breach_margin": margin})
        table.do("Cy breach Car" + hits(dealt))
        assert table["Car"].hole == hole


@pytest.mark.parametrize(
    ("weapon", "hole"),
    [({"radius": 1}, 2), ({"type": "brawl", "damage_type": "slashing"}, 5)],
)
def test_the_widest_hole_INF_82(weapon, hole):
    table = Table(car(hardness=0, structure=40, pilot=None), gunner(**weapon))
    table.do("Cy breach Car" + hits(9))
    assert table["Car"].hole == hole


def test_a_hole_can_take_all_structure_INF_83():
    table = Table(car(hole=5))
    assert (table.fact("Car", "Structure"), table["Car"].condition) == ("0 of 0", "disabled")


@pytest.mark.parametrize(("points", "hole"), [(1, 2), (2, 1), (3, 1), (4, 0), (9, 0)])
def test_two_points_close_a_size_INF_84(points, hole):
    assert Table(car(hole=2), script=f"gm repair Car {points}")["Car"].hole == hole


def test_a_coup_de_grace_with_no_dice_left_INF_C25():
    table = Table(car(pilot=None, armor=3, hardness=0), gunner(pool=3))
    assert table.outcome("Cy attack Car coup", []) is False


@pytest.mark.parametrize(("lethal", "pool"), [(0, 9), (30, 12)])
def test_only_the_aware_dodge_a_called_shot_INF_C25(lethal, pool):
    table = Table(gunner(high_speed=0), DI | {"side": "b", "lethal": lethal}, script="gm turn Cy")
    assert f"attack, {pool} DP" in table.do("Cy attack Di called 1" + hits(0))


@pytest.mark.parametrize(
    ("earlier", "high_speed", "defense"), [(0, 0, 7), (1, 0, 6), (3, 0, 4), (0, 3, 4), (2, 9, 0)]
)
def test_each_point_of_defense_is_stripped_INF_C11(earlier, high_speed, defense):
    table = Table(gunner(high_speed=high_speed), DI | {"dodge": 2, "dexterity": 5, "perception": 5})
    table.do("gm turn Cy; Cy attack Di @ successes 0;" * earlier + "gm turn Cy")
    assert f"attack, {13 - defense} DP" in table.do("Cy attack Di")


def test_a_feint_leaves_no_base_or_dodge_for_one_blow_INF_C24():
    table = Table(gunner(type="melee") | {"subterfuge": 1}, DI | {"dodge": 3})
    table.do("gm turn Cy; Cy feint Di" + hits(1) + hits(0))
    assert "attack, 13 DP" in table.do("gm turn Cy; Cy attack Di" + hits(0))
    assert "attack, 9 DP" in table.do("gm turn Cy; Cy attack Di" + hits(0))


def test_the_helpless_have_no_defense_successes_INF_C09_INF_76():
    assert Table(cy(defense_successes=2)).fact("Cy", "Defense successes") == "2"
    assert Table(cy(defense_successes=2, lethal=30)).fact("Cy", "Defense successes") == "0"


def test_only_a_machine_finds_a_target_small_INF_32():
    table = Table(gunner(high_speed=2) | {"size": 12}, DI, script="gm turn Cy")
    assert "attack, 13 DP" in table.do("Cy attack Di")


@pytest.mark.parametrize(("ammo", "left"), [(0, {}), (1, {"Gun": 0}), (2, {"Gun": 1})])
def test_a_shot_from_a_full_load_INF_30(ammo, left):
    table = Table(gunner(ammo=ammo), DI, script="gm turn Cy; Cy attack Di" + hits(0))
    assert table["Cy"].ammo == left


def test_a_called_shot_of_one_die_cannot_be_an_area_attack_INF_C15():
    table = Table(mech(), rival(at=[50, 0]), gunner(20, radius=1), script="gm turn Cy")
    assert table.refuses("Cy attack Mech called 1") == "INF-C15"


@pytest.mark.parametrize(("rank", "lethal"), [("B", 0), ("A", 4)])
def test_the_best_of_two_immunities_holds_INF_17(rank, lethal):
    table = Table(cy(immunities={"physical": "D", "slashing": "B"}))
    table.do(f"gm damage Cy 4 slashing rank {rank}")
    assert table["Cy"].lethal == lethal


def test_a_tank_shot_does_not_double_what_the_driver_takes_INF_80_INF_07():
    table = Table(car(), gunner(damage_type="mental"), script="Ada end")
    table.do("Cy attack Car tank" + hits(2))
    assert (table["Ada"].lethal, table["Car"].structure) == (2, 20)


@pytest.mark.parametrize("target", ["Car", "Ada"])
def test_a_burst_inside_a_hull_stays_there_INF_16_INF_85(target):
    table = Table(car(hole=5, structure=60), gunner(radius=9), DI, script="gm turn Cy")
    table.do(f"Cy enter Car; Cy attack {target}" + hits(5) + hits(0) * 3)
    # The hole leaves 35 Structure, and Hardness takes 3 off. Nobody inside is Sealed against it.
    assert [table[name].lethal for name in ("Ada", "Cy", "Di")] == [5, 5, 0]
    assert table["Car"].structure == 33


@pytest.mark.parametrize("target", ["Car driver", "Ada"])
def test_an_area_is_not_aimed_through_a_hull_INF_81_INF_C15(target):
    table = Table(car(), gunner(20, radius=1, penetrating=True), script="Ada end")
    assert table.refuses(f"Cy attack {target}") == "INF-C15"


@pytest.mark.parametrize(("kind", "dice"), [("gun", 4), ("bow", 3)])
def test_total_defense_against_an_area_gun_INF_C21_INF_C15(kind, dice):
    # DEX 2 + Base 2, less High Speed 1 unless it is a gun's.
    table = Table(gunner(type=kind, radius=1, high_speed=1), DI, script="gm turn Di")
    assert f"save, {dice} DP" in table.do("Di total-defense; gm turn Cy; Cy attack Di" + hits(1))


def test_a_charge_needs_a_loaded_weapon_INF_30_INF_C22():
    spent = {"weapons": [{"name": "Spike", "type": "melee", "ammo": 1}], "ammo": {"Spike": 0}}
    table = Table(horse(driver=spent, **spent), cy(12))
    assert table.refuses("Ada charge Cy Spike") == "INF-30"
    log = table.do("Ada charge Cy")
    assert "Horse attacks Cy with Limbs" in log and "Ada attacks Cy with Fists" in log


@pytest.mark.parametrize("target", [car(immunities=["fire"]), DI | {"immunities": ["fire"]}])
def test_a_weapon_does_nothing_to_the_immune_INF_C14(target):
    table = Table(target, gunner(20, damage_type="fire"), script="gm turn Cy")
    assert table.outcome(f"Cy attack {target['name']}", [9]) is False


def test_an_area_attack_meets_no_defense_successes_INF_R18():
    table = Table(gunner(20, radius=1), DI | {"defense_successes": 1}, script="gm turn Cy")
    assert "cancels" not in table.do("Cy attack Di @ successes 1" + hits(0))
    assert table["Di"].lethal == 1


def test_a_driverless_machine_dodges_no_called_shot_INF_C25_INF_23():
    # 13 dice, less 2 given up and armor 2.
    log = Table(car(pilot=None), gunner(high_speed=0)).do("Cy attack Car called 2")
    assert "attack, 9 DP" in log


def test_the_smallest_area_breaches_INF_82():
    table = Table(car(pilot=None), gunner(radius=1), script="Cy breach Car Gun" + hits(4))
    assert table["Car"].hole == 1


def test_a_hole_that_takes_the_last_structure_wrecks_INF_83_INF_75():
    table = Table(car(structure=5, pilot=None), cy(strength=5))
    table.do("Cy breach Car" + hits(4) + " @ 10 1")
    assert (table["Car"].structure, table["Car"].condition) == (0, "disabled")


def test_one_weak_spot_does_not_give_away_the_other_INF_79():
    table = Table(car(points=500), cy(science=2), script="Ada end; Cy locate Car" + hits(1))
    table.do("gm turn Cy")
    assert table.refuses("Cy attack Car driver") == "INF-79"


@pytest.mark.parametrize(("height", "prone"), [(0, False), (1, True)])
def test_a_rider_who_falls_unhurt_stays_up_INF_93(height, prone):
    table = Table(horse(height=height))
    log = table.do("Ada pick-up" + hits(0) + hits(0) * prone)
    assert (table["Ada"].aboard, table["Ada"].prone, "hits the ground" in log) == ("", prone, prone)


def test_the_crew_do_not_feel_a_single_point_INF_60():
    table = Table(car())
    assert "Ada" not in table.do("gm fall Car 4" + hits(0))
    assert table["Car"].structure == 19


@pytest.mark.parametrize(("kind", "tips"), [("robot", True), ("heavy", False)])
def test_only_a_robot_is_knocked_prone_INF_46_INF_67(kind, tips):
    table = Table(mech(), rival(type=kind, at=[6, 0]))
    table.do("Bo bull-rush Rival prone @ none" + hits(1) + hits(1) + hits(0))
    assert table["Rival"].rolled_over == tips


def test_an_animals_size_gives_no_armor_INF_31_INF_16():
    howdah = horse(size=30, enclosed=True, armor=1)
    assert Table(howdah, script="gm damage Ada 5 area").track("Ada") == (0, 4, 0)


def test_a_person_parries_with_the_better_melee_skill_INF_C21():
    for skills in ({"weaponry": 3, "brawl": 1}, {"weaponry": 1, "brawl": 3}):
        assert Table(cy(**skills), script="Cy parry").fact("Cy", "Defense") == "5"
