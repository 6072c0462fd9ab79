"""Cases worked by hand, face by face."""

import pytest

from motorpool.rulesets.infinite.pools import dice_pool
from tests.rulesets.infinite.table import Table, car, cy, gunner, horse, mech, rival


@pytest.mark.parametrize(
    ("dice", "faces", "successes"),
    [(4, "10 8 3 1 10 2", 5), (4, "7 5 3 1", 0), (0, "9", 0), (-2, "10 8", 2)],
)
def test_pools_INF_C01_INF_C02_INF_C03_INF_C29(dice, faces, successes):
    assert f"with {successes} successes" in Table(cy()).do(f"gm pool Cy {dice} extra 2 @ {faces}")


def test_derived_values_INF_31_INF_39_INF_40_INF_42_INF_65_INF_R02_INF_R04():
    labels = ("Base Defense", "Defense", "Defense successes", "Reflex", "Armor")
    assert [Table(car()).fact("Car", label) for label in labels] == ["1", "3", "1", "9 DP", "2"]
    table = Table(mech())
    assert [table.fact("Mech", label) for label in labels] == ["2", "9", "4", "24 DP +3 extra", "7"]
    table.do("Bo evade")
    assert (table.fact("Mech", "Defense"), table.fact("Mech", "Reflex")) == ("15", "30 DP +3 extra")


def test_a_gun_at_the_car_INF_C09_INF_C11_INF_C12_INF_34_INF_35():
    table = Table(car(), gunner(armor_piercing=3), script="Ada end")
    assert "13 DP" in table.do("Cy attack Car @ 8 5 3 3 9 9 9 8 3 2 1 9 4")
    assert table["Car"].structure == 16


def test_the_mechs_gun_INF_32_INF_55_INF_R03():
    table = Table(mech(weapons=[{"name": "Gun", "damage": 4}]), cy(20, armor=8))
    assert "8 DP +3 extra" in table.do("Bo attack Cy @ 2 9 4 10 1 7 9 5 1")
    assert table.track("Cy") == (0, 6, 0)
    assert "cap 14L" in table.fact("Mech", "Gun")


@pytest.mark.parametrize(
    ("blow", "lost"),
    [("11", 5), ("8", 0), ("9", 3), ("11 fire", 3), ("11 acid", 6), ("11 sonic", 11)],
)
def test_damage_types_INF_C13_INF_36(blow, lost):
    assert Table(mech(), script=f"gm damage Mech {blow}")["Mech"].structure == 50 - lost


def test_the_emergency_brake_INF_54():
    table = Table(car(current_speed=60), script="Ada emergency-brake @ 7 2 4 5 7 8 9 4 8")
    assert table["Car"].speed == 40


def test_too_fast_INF_69_INF_R10():
    table = Table(car(current_speed=80))
    assert "7.2% to stay upright" in table.fact("Car", "Rollover check")
    table.do("Ada drive @ 8 9 9 10 4 3 2 9 6 7")
    assert (table["Car"].rolled_over, table["Car"].speed, table["Car"].structure) == (True, 0, 20)
    assert dice_pool(9).distribution.at_least(6) == pytest.approx(0.07178084648541, abs=1e-11)


def test_running_over_INF_56_INF_57_INF_58_INF_59_INF_60():
    table = Table(car(current_speed=70), cy(30, athletics=3))
    assert "runs over" in table.do("Ada ram Cy strike @ 4 3 3 10 2 4 4 2 1 8 @ 1 10 2 3")
    assert (table["Cy"].lethal, table["Car"].structure, table["Ada"].lethal) == (6, 17, 1)
    assert (table["Car"].speed, table["Car"].at, table["Cy"].at) == (70, (70, 0), (30, 0))


def test_head_on_INF_64_INF_71_INF_R08_INF_R09():
    table = Table(car(current_speed=60), rival(at=[50, 0], heading="west", current_speed=50))
    table.do(
        "Ada ram Rival @ 8 3 8 8 2 2 10 5 6 5 7 1 1 @ 4 3 3 10 1 6 5 2 4 4 1 6 1"
        " @ 3 9 8 6 10 8 9 2 9 7 @ 6 4 5 1 1 1 9 8 3"
    )
    cars = [(table[n].structure, table[n].speed, table[n].rolled_over) for n in ("Car", "Rival")]
    assert cars == [(12, 0, False), (12, 0, True)]
    assert (table["Ada"].lethal, table["Eve"].lethal, table["Rival"].at) == (4, 4, (53, 0))


def test_bailing_out_INF_49_INF_C16_INF_C17():
    table = Table(car(current_speed=40), script="Ada bail @ 6 4 3 9 8 5")
    assert (table.track("Ada"), table["Ada"].out) == ((0, 5, 3), True)
    table.do("Ada end")
    assert (table["Car"].at, table.track("Ada")) == ((40, 0), (0, 4, 4))


def test_the_explosion_INF_75_INF_77_INF_R11():
    table = Table(car(driver={"health": 30}), cy(12, athletics=3), cy(0, 13, name="Di"))
    table.do("gm set Car structure 0 @ 7 @ 3;" + "end;" * 11)
    assert table["Car"].condition == "burning"
    table.do("end @ 8 9 4 5 4")
    assert [table[name].lethal for name in ("Cy", "Ada", "Di")] == [18, 20, 0]
    assert table["Car"].condition == "exploded"


def test_the_tank_shot_INF_79_INF_80_INF_R13():
    assert Table(mech()).fact("Mech", "Locate DC") == "24"
    table = Table(car(), gunner(pool=16, cap=16, high_speed=0), script="Ada end")
    assert "7 DP" in table.do("Cy attack Car tank @ none @ 1 6 8 7 9 5 10 9")
    assert table["Car"].structure == 15


def test_breaching_INF_82_INF_83_INF_R14():
    table, seen = Table(car(), gunner(type="melee", damage_type="slashing", size=3)), []
    for damage in (3, 7, 6):
        table.do(f"gm turn Cy; Cy breach Car @ set {damage}")
        seen.append((table["Car"].hole, table["Car"].structure))
    assert seen == [(0, 20), (2, 10), (3, 5)]


def test_righting_INF_68_INF_C18_INF_R15():
    table = Table(car(rolled_over=True), cy(strength=3), cy(-3, name="Di"), script="gm turn Cy")
    assert table.refuses("Cy right Car Di") == "INF-68"
    table.do("gm set Di strength 3; Cy right Car Di")
    assert not table["Car"].rolled_over
    table.do("gm turn Di")
    assert table.fact("Di", "Actions left") == "none"


@pytest.mark.parametrize(
    ("roll", "flips"),
    [("4 8 9 8 6 7 8 2 8 5 9 10 1 2", False), ("set 12", False), ("set 13", True)],
)
def test_flipping_INF_73_INF_C04(roll, flips):
    table = Table(car(), cy(strength=11), script="Ada end")
    log = table.do(f"Cy flip Car @ 8 2 3 6 4 5 9 8 3 @ {roll}")
    assert "13 DP +2 extra" in log and "needing 13" in log
    assert table["Car"].rolled_over == flips


def test_picking_up_INF_92_INF_93():
    table = Table(horse(driver={"reflex": 4}))
    assert "as from 6 m" in table.do("Ada pick-up @ 7 7 9 8 8 6 @ 1 8 7 2")
    assert (table["Ada"].lethal, table["Ada"].prone, table["Ada"].aboard) == (1, True, "")


@pytest.mark.parametrize(
    ("blow", "track"),
    [
        ("9 mental", (0, 9, 0)),
        ("9 mental area", (0, 7, 0)),
        ("3 mental area", (1, 0, 0)),
        ("4 mental area", (0, 2, 0)),
    ],
)
def test_mental_damage_INF_07_INF_12_INF_C15_INF_R06(blow, track):
    table = Table(
        car(driver={"health": 20}), script=f"gm damage Car {blow}; gm effect Car fear 4 riding"
    )
    assert (table.track("Ada"), table["Ada"].conditions, table["Car"].structure) == (track, {}, 20)
