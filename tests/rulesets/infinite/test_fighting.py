"""Attacks, Defense, weak spots, robots and mounts."""

import pytest

from motorpool.errors import InputError
from tests.rulesets.infinite.table import Table, car, cy, gunner, hits, horse, mech, rival

SWORD = [{"name": "Sword", "type": "melee", "damage": 2}]
NONE = " @ none"


def test_a_typed_zero_is_a_ten_and_eleven_is_refused():
    table = Table(cy())
    table.encounter.apply("gm pool Cy 3 @ 0 8 3", pause=True)
    assert table.encounter.question.count == 1
    assert "with 3 successes" in table.do("@ 9")
    with pytest.raises(InputError):
        table.do("gm pool Cy 3 @ 11 8 3")


@pytest.mark.parametrize(
    ("sheet", "blow", "left"),
    [
        ({"hardness": 5}, "3", 20),
        ({"hardness": 0, "threshold": 5}, "4", 20),
        ({"hardness": 0, "threshold": 5}, "5", 15),
        ({}, "9 grade B", 20),
        ({}, "9 grade bashing unavoidable", 11),
        ({}, "9 grade A", 14),
        ({}, "9 lightning", 11),
        ({"metal": False}, "9 lightning", 15),
        ({}, "9 piercing 3", 13),
    ],
)
def test_what_a_machine_loses_INF_33_INF_36(sheet, blow, left):
    assert Table(car(**sheet), script=f"gm damage Car {blow}")["Car"].structure == left


def test_reduction_resistance_and_immunity_INF_C14():
    table = Table(cy(damage_reduction=2, resistance=3, immunities=["cold"]))
    table.do("gm damage Cy 5; gm damage Cy 5 fire grade B; gm damage Cy 9 cold")
    assert table.track("Cy") == (2, 3, 0)


def test_the_track_fills_and_worsens_INF_C16():
    table = Table(cy(health=4), script="gm damage Cy 5 grade B")
    assert (table.track("Cy"), table["Cy"].out) == ((3, 1, 0), True)
    assert "is dead" in table.do("gm damage Cy 4 grade A")


def test_the_chance_die_INF_C02():
    assert "dramatic" in Table(cy()).do("gm pool Cy 0 @ 1")
    assert "with 1 successes" in Table(cy(presence=6)).do("gm pool Cy 0 @ 9")


@pytest.mark.parametrize(
    ("person", "roll", "pool"),
    [
        ({"science": 5}, "int science", "4 DP ("),
        (
            {"science": 5, "specialties": ["optics"]},
            "int science specialty optics",
            "8 DP +1 extra",
        ),
        ({}, "dex athletics", "2 DP less 1, untrained"),
        ({}, "man subterfuge", "2 DP less 2, untrained"),
        ({}, "int science", "2 DP, untrained"),
    ],
)
def test_specialties_INF_C05(person, roll, pool):
    assert pool in Table(cy(**person)).do(f"Cy roll {roll}")


def test_a_skill_by_vehicle_is_drive_INF_18():
    table = Table(car(driver={"specialties": ["jumping"]}))
    assert "11 DP" in table.do("Car roll dex athletics specialty jumping")
    assert "8 DP" in table.do("Car roll dex athletics specialty swimming")


def test_initiative_and_health_INF_C06():
    quick, calm = cy(dexterity=6, initiative_roll=5), cy(name="Di", composure=6, initiative_roll=4)
    table = Table(quick, calm | {"health": None, "stamina": 11})
    assert table.encounter.view().order == ("Di", "Cy")
    assert table.fact("Di", "Health").endswith("of 19")


def test_willpower_INF_C08():
    table = Table(cy(willpower=2), script="Cy willpower defense; Cy willpower")
    assert table.fact("Cy", "Defense") == "5"
    assert "5 DP" in table.do("Cy roll str") and "2 DP" in table.do("Cy roll str")
    assert table.refuses("Cy willpower") == "INF-C08"


@pytest.mark.parametrize(("x", "pool"), [(10, "11 DP"), (11, "9 DP"), (50, "3 DP")])
def test_range_INF_C10(x, pool):
    table = Table(car(), gunner(x, range=10), script="Ada end")
    assert pool in table.do("Cy attack Car")
    table.do("gm move Cy 51,0; gm turn Cy")
    assert table.refuses("Cy attack Car") == "INF-C10"


def test_defense_successes_cancel_and_refill_INF_C09_INF_C11():
    table = Table(mech(), gunner(8, high_speed=0, pool=12), script="Bo end")
    assert "→ successes 1." in table.do("Cy attack Mech @ 10 10 8 8 9")
    assert "4 DP (" in table.do("gm turn Cy; Cy attack Mech")
    table.do("Cy end")
    assert (table.fact("Mech", "Defense"), table.fact("Mech", "Defense successes")) == ("9", "4")


def test_perks_and_bonuses_INF_20_INF_25_INF_29():
    def gun(own=(), perks=()):
        sheet = car(weapons=[{"name": "Gun", "damage": 2}], bonuses=own, driver={"bonuses": perks})
        return Table(sheet).fact("Car", "Gun")

    def bonus(on, value, kind="gear", **more):
        return {"on": on, "value": value, "type": kind, **more}

    assert gun(perks=[bonus("attack", 3), bonus("cap", 3)]).startswith("10 DP, cap 8L")
    assert gun(perks=[bonus("drive", 3)]).startswith("13 DP")
    assert gun([bonus("attack", 2)], [bonus("attack", 6, vehicles=True)]).startswith("16 DP")
    assert gun([bonus("attack", 2, "perfect")] * 2).startswith("14 DP")
    for swap, cap in ((False, 13), (True, 23)):
        table = Table(mech(output=6, driver={"cap_swap": swap}))
        assert table.fact("Mech", "Limbs") == f"13 DP +2 extra, cap {cap}L"


def test_settings_for_weapons_and_ratings():
    sheet = car(weapons=[{"name": "Gun"}], rank="unranked", driver={"firearms": 1})
    table = Table(sheet, settings={"weapon_skill": "firearms", "unranked_rating": 3})
    assert table.fact("Car", "Gun").startswith("4 DP, cap 1L")


def test_limbs_and_oversized_weapons_INF_24():
    table = Table(mech(weapons=[{"name": "Lance", "size": 99}]), cy(5))
    table.do("Bo attack Cy Limbs" + hits(4) + "; gm turn Bo; Bo attack Cy Lance" + hits(1))
    assert table.track("Cy") == (0, 5, 0)


def test_a_driverless_machine_INF_23_INF_C25():
    table = Table(car(pilot=None), gunner(cap=9))
    assert table.fact("Car", "Base Defense") == "0"
    table.do("Cy attack Car coup")
    assert table["Car"].structure == 14
    table = Table(car(), gunner(high_speed=0), script="Ada end")
    assert table.refuses("Cy attack Car coup") == "INF-C25"
    assert "6 DP" in table.do("Cy attack Car called 2")


def test_a_disabled_machine_INF_76_INF_78():
    table = Table(car(), script="gm damage Car 23 @ 10 1")
    assert (table["Car"].condition, table.fact("Car", "Defense")) == ("disabled", "2")
    table.do("gm repair Car 10")
    assert table.refuses("Ada drive") == "INF-76"
    table.do("gm restart Car; Ada drive; gm set Car condition disabled; gm damage Car 4 @ 9 @ 2")
    assert (table["Car"].condition, table["Car"].fuse) == ("burning", 3)
    assert "breakdown" not in table.do("gm damage Car 30")


@pytest.mark.parametrize(("sealed", "lethal"), [(False, 20), (True, 18)])
def test_a_tank_shot_explodes_at_once_INF_80(sealed, lethal):
    pieces = car(damage=15, driver={"health": 30}), gunner(20)
    table = Table(*pieces, script="Ada end", settings={"sealed_in_blast": sealed})
    table.do("Cy attack Car tank" + hits(4))
    assert (table["Car"].condition, table["Ada"].lethal) == ("exploded", lethal)
    assert table.refuses("gm repair Car 5") == "INF-78"


def test_locating_INF_79():
    table = Table(car(points=1100), gunner() | {"science": 4}, script="Ada end")
    table.do("Cy locate Car" + hits(2) + "; gm turn Cy")
    assert table.refuses("Cy attack Car tank") == "INF-79"
    table.do("Cy locate Car" + hits(1) + "; gm turn Cy")
    assert table.refuses("Cy attack Car driver") == "INF-79"
    table.do("gm set Cy builds unranked")
    assert table.refuses("Cy locate Car driver") == "INF-79"
    table.do("gm set Cy sees_through true; gm set settings weak_spot_dodge true")
    assert table.refuses("Cy attack Car driver") == "INF-81"
    assert "3 DP" in table.do("Cy attack Car tank")


def test_the_driver_shot_INF_81():
    shooter = gunner(penetrating=True) | {"blueprints": ["car"]}
    table = Table(car(points=5000, driver={"armor": 1}), shooter, script="Ada end")
    assert "4 DP" in table.do("Cy attack Car driver" + hits(5))
    assert (table["Ada"].lethal, table["Car"].structure) == (2, 20)
    assert "attacks Ada" in Table(car(size=21), cy(), script="Ada end").do("Cy attack Ada")
    assert Table(car(size=22), cy(), script="Ada end").refuses("Cy attack Ada") == "INF-81"


def test_a_hull_blocks_both_ways_INF_16():
    table = Table(car(crew=[{"name": "Di"}]), cy(), script="gm turn Di")
    assert table.refuses("Di attack Cy") == "INF-16"
    assert "keeps the fire from Di" in table.do("gm damage Di 5 fire; gm turn Cy")
    assert table.refuses("Cy attack Di") == "INF-16"


def test_repairing_a_hole_INF_84():
    table = Table(car(hole=3, damage=2), script="gm repair Car 7")
    assert table.fact("Car", "Structure") == "5 of 15"


def test_fighting_inside_INF_85():
    big = car(hole=4, structure=60, weapons=[{"name": "Gun"}])
    table = Table(big, gunner(high_speed=0), script="Ada end")
    assert table.refuses("Cy enter Car") == "INF-85"
    assert table.refuses("Cy breach Car Gun") == "INF-82"
    assert "11 DP (" in table.do("gm set Car hole 5; Cy enter Car; Cy attack Car; Cy end")
    assert table.refuses("Car attack Cy") == "INF-85"


def test_the_breach_margin():
    table = Table(car(), cy(), script="Ada end", settings={"breach_margin": 0})
    table.do("gm set Cy strength 3; Cy breach Car" + NONE + hits(3))
    assert table["Car"].hole == 1


@pytest.mark.parametrize(
    ("ours", "theirs", "works"),
    [(4, 1, True), (3, 1, False), (6, 3, False), (7, 3, True), (8, 4, True), (9, 9, False)],
)
def test_hacking_INF_86_INF_C28_INF_R12(ours, theirs, works):
    table = Table(car(), cy(computer=4), script="Ada end")
    assert table.refuses("Cy hack Car") == "INF-86"
    table.do("gm set Car hackable true; Cy hack Car @ yes" + hits(ours) + hits(theirs))
    assert (table["Car"].out, table["Car"].structure) == (works, 20)


def test_an_area_weapon_hits_all_around():
    shell = [{"name": "Shell", "type": "cannon", "damage": 5, "radius": 4}]
    table = Table(car(weapons=shell), cy(30), cy(34, name="Di"), cy(35, name="Ed"))
    table.do("Ada attack Cy" + hits(6) + hits(2) + hits(0))
    assert [table[name].lethal for name in ("Cy", "Di", "Ed")] == [4, 6, 0]


@pytest.mark.parametrize(
    "command",
    [
        "grapple Cy",
        "trip Cy",
        "bull-rush Cy",
        "overrun Cy",
        "feint Cy",
        "aid Cy",
        "charge Cy",
        "parry",
        "attack Cy all-out",
    ],
)
def test_only_robots_fight_like_people_INF_46_INF_47(command):
    assert Table(car(weapons=SWORD), cy()).refuses(f"Ada {command}") == "INF-46"
    assert "Mech" in Table(mech(), cy(12 if "charge" in command else 5)).do(f"Bo {command}")


def test_total_defense_and_parry_INF_66_INF_C21_INF_R07():
    assert Table(car()).refuses("Ada total-defense") == "INF-R07"
    table = Table(car(), script="Ada total-defense", settings={"total_defense": "all"})
    assert table.fact("Car", "Defense") == "4"
    table = Table(mech(), gunner(5, pool=30), script="Bo total-defense; Bo parry")
    assert table.fact("Mech", "Defense") == "20"
    assert table.refuses("Bo evade") == "INF-C07"
    assert "10 DP" in table.do("Bo end; Cy attack Mech; Cy end")
    assert table.fact("Mech", "Defense") == "14"
    table.do("Bo attack Cy" + hits(0))
    assert table.fact("Mech", "Defense") == "9"
    assert Table(mech(), script="Bo parry").refuses("Bo evade") == "INF-65"


def test_all_out_and_charge_INF_C22():
    table = Table(mech(), cy(5))
    assert "+2 all-out" in table.do("Bo attack Cy all-out" + hits(0))
    assert table.fact("Mech", "Defense") == "7"
    assert "+1 charge" in Table(mech(), cy(6.5)).do("Bo charge Cy")


def test_grapple_throw_and_escape_INF_C23_INF_C24():
    table = Table(mech(), cy(5, armor=9))
    assert "-2 Defense" in table.do("Bo grapple Cy" + hits(1) + hits(2) + hits(2))
    assert not table["Cy"].held_by
    assert "-35 Size" in table.do("gm turn Bo; Bo grapple Cy" + hits(1) + hits(3) + hits(2))
    table.do("gm turn Cy; Cy escape" + hits(2) + hits(2) + "; gm turn Bo")
    table.do("Bo throw Cy" + hits(6) + hits(5))
    assert (table["Cy"].at, table["Cy"].held_by) == ((11, 0), "")


def test_bull_rush_overrun_feint_and_aid_INF_C24():
    table = Table(mech(), cy(5), script="Bo bull-rush Cy" + hits(1) + hits(5) + hits(2))
    assert table["Cy"].at == (8, 0)
    assert Table(mech(), cy(5), script="Bo overrun Cy" + hits(1) + hits(0))["Mech"].at == (10, 0)
    table = Table(mech(), cy(5, dodge=3, armor=1), script="Bo feint Cy" + hits(1) + hits(0))
    assert "-1 Defense" in table.do("gm turn Bo; Bo attack Cy" + hits(0))
    assert "+4 aid" in Table(mech(), cy(5), script="Bo aid Cy" + hits(4)).do("Cy roll str")


def test_prone_INF_C26():
    table = Table(mech(), cy(5), script="Bo trip Cy" + hits(1) + hits(1) + hits(0) + "; Bo end")
    assert (table.fact("Cy", "Defense"), table.refuses("Cy move 6,0")) == ("3", "INF-C26")
    table.do("Cy rise; Cy move 6,0")
    assert Table(mech(), rival(at=[6, 0])).refuses("Bo trip Rival") == "INF-46"


def test_a_mount_has_its_own_actions_INF_87_INF_88():
    table = Table(horse(), cy(22), script="Ada move 20,0; Horse attack Cy" + hits(2))
    assert (table["Ada"].at, table["Cy"].lethal) == ((20, 0), 2)
    assert table.fact("Ada", "Actions left") == "standard + move"
    assert table.refuses("Horse move 0,0") == "INF-C07"
    table.do("gm turn Ada; gm set Ada actions {}")
    assert table.refuses("Horse move 0,0") == "INF-88"


def test_only_mounts_are_ridden_INF_89():
    assert Table(horse(pilot=None, mount=False), cy()).refuses("Cy mount Horse") == "INF-89"
    assert Table(horse()).refuses("Ada use Cloudstep footwork") == "INF-89"


@pytest.mark.parametrize(("got", "left"), [(5, "standard + move"), (4, "standard + swift")])
def test_a_quick_mount_INF_90(got, left):
    table = Table(horse(pilot=None), cy(), script="Cy mount Horse quick" + hits(got))
    assert (table["Horse"].pilot, table.fact("Cy", "Actions left")) == ("Cy", left)
    table.do("Cy dismount")
    assert (table["Cy"].aboard, table["Horse"].out) == ("", False)


def test_a_mounted_charge_INF_91():
    table = Table(horse(driver={"weapons": SWORD}), cy(30))
    assert table.do("Ada charge Cy" + hits(1) + hits(2)).count("+3 charge") == 2
    assert (table.fact("Horse", "Defense"), table.fact("Ada", "Defense")) == ("0", "3")
    assert [table.fact(name, "Actions left") for name in ("Ada", "Horse")] == ["none", "swift"]
    assert table["Cy"].lethal == 3


@pytest.mark.parametrize(
    ("got", "word"), [(8, "picks up"), (7, ", fail."), (4, ", fail."), (3, "falls")]
)
def test_the_edges_of_picking_up_INF_92(got, word):
    assert word in Table(horse()).do("Ada pick-up" + hits(got))


@pytest.mark.parametrize(
    ("face", "fights", "aboard", "fled"),
    [(6, False, "Horse", False), (5, False, "", True), (5, True, "", False)],
)
def test_an_unconscious_rider_INF_94(face, fights, aboard, fled):
    table = Table(horse(fights=fights), script=f"gm damage Ada 8 @ {face}")
    assert (table["Ada"].aboard, table["Horse"].condition == "fled") == (aboard, fled)
    assert not Table(horse(), script="gm damage Horse 12")["Ada"].aboard


@pytest.mark.parametrize(("got", "word"), [(9, "casts"), (8, "wastes")])
def test_casting_in_the_saddle_INF_95_INF_C27(got, word):
    assert word in Table(horse()).do("Ada cast Bolt C" + hits(got))
    assert "concentration" not in Table(cy()).do("Cy cast Bolt C")


def test_unhorsing_INF_96_INF_97():
    win = hits(1) + hits(2) + hits(0)
    for command in ("trip Ada", "trip Horse", "bull-rush Ada", "bull-rush Horse", "grapple Horse"):
        table = Table(horse(), cy(2), script="Ada end")
        assert "-8 Size" in table.do(f"Cy {command}" + win)
        assert not table["Ada"].aboard
    table = Table(horse(), cy(2), script="Ada end; Cy grapple Ada" + win)
    assert table["Ada"].aboard == "Horse"
    table.do("Cy drag Ada 5,0")
    assert (table["Ada"].aboard, table["Ada"].held_by) == ("", "Cy")


def test_chinese_names_and_carrying_over():
    table = Table(car(name="郑吒的摩托", hole=1, driver={"name": "郑吒"}))
    table.do("郑吒 drive accelerate; gm damage 郑吒的摩托 7; gm days 1")
    game = table.encounter.game
    again = Table(car(**game.rules.carry_over(game, "郑吒的摩托")))
    assert (again.fact("Car", "Structure"), again["Car"].fuel) == ("11 of 15", 3)


def test_a_tank_shot_on_a_wreck_only_repeats_the_chance_die_INF_80():
    table = Table(car(damage=20), gunner(20), script="Ada end")
    table.do("Cy attack Car tank" + hits(4) + " @ 10 1")
    assert table["Car"].condition == "disabled"


@pytest.mark.parametrize("then", ["Bo drive accelerate turn 180", "gm damage Mech 99 @ 10 1"])
def test_a_robot_that_drives_off_or_is_wrecked_lets_go_INF_C23(then):
    table = Table(mech(), cy(5), script="Bo grapple Cy" + hits(1) + hits(3) + hits(0))
    assert table["Cy"].held_by == "Mech"
    table.do(then)
    assert not table["Cy"].held_by
