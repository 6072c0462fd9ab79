"""The attack matrix, cell by cell, and the rules around it."""

import pytest

from tests.playing import said
from tests.rulesets.lurasko.table import (
    AUTOCANNON,
    BOMB,
    CANNON,
    GUN,
    ROCKETS,
    Table,
    car,
    fighter,
    low,
    moving,
    rider,
    tank,
    trooper,
)


def target(kind, sc, zone=0):
    if kind == "air":
        return low("Foe", "blue", spd=250, sc=sc, zone=zone, strafed=zone if sc else None)
    if kind == "land":
        return car("Foe", spd=100, sc=sc, zone=zone)
    return trooper("Foe", zone=zone)


@pytest.mark.parametrize(
    ("kind", "sc", "zone", "plain", "rapid", "die"),
    [
        ("land", 0, 0, 0, 0, 8), ("land", 0, 1, 0, 0, 20), ("land", 0, 2, 0, 0, 20),
        ("land", 1, 0, 3, 2, 12), ("land", 1, 1, 3, 2, 20), ("land", 1, 2, "LA-21", "LA-21", 0),
        ("land", 2, 0, 6, 4, 20), ("land", 2, 1, 6, 4, 20), ("land", 2, 2, "LA-21", "LA-21", 0),
        ("air", 0, 0, 0, 0, 8), ("air", 0, 2, 0, 0, 20),
        ("air", 1, 0, 3, 2, 12), ("air", 1, 1, 3, 2, 20), ("air", 1, 2, "LA-21", "LA-21", 0),
        ("air", 2, 0, 6, 4, 20), ("air", 2, 1, 6, 4, 20), ("air", 2, 2, "LA-21", "LA-21", 0),
        ("air", 3, 0, 12, 8, 20), ("air", 3, 1, "LA-21", "LA-21", 0),
        ("air", 4, 0, "LA-21", "LA-21", 0),
    ],
)  # fmt: skip
def test_being_shot_from_the_ground_LA_19_LA_20_LA_21_LA_35(kind, sc, zone, plain, rapid, die):
    laser = GUN | {"name": "Laser", "energy": True}
    table = Table(
        tank(weapons=[GUN, AUTOCANNON, laser]), trooper(side="red"), target(kind, sc, zone)
    )
    assert table.hindrance("Tank fire Foe Gun") == plain
    assert table.hindrance("Tank fire Foe Autocannon Laser") == rapid
    assert table.hindrance("Tank fire Foe Autocannon Gun") == plain
    assert not die or table.roll("Tank fire Foe Gun").startswith("d12 on 7")
    table.do("end")
    assert table.hindrance("Ann attack Foe Rifle") == plain
    assert not die or table.roll("Ann attack Foe Rifle").startswith(f"d{die} on 7")


MOUNTS = [GUN | {"mount": "turret"}, GUN | {"name": "Fixed", "mount": "fixed"}]
BLASTS = [ROCKETS | {"mount": "turret"}, BOMB | {"mount": "fixed"}]


@pytest.mark.parametrize(
    ("kind", "sc", "foe", "turret", "fixed", "rockets", "bomb"),
    [
        ("land", 0, "person", 0, 0, 0, 0), ("land", 0, "land", 0, 0, 0, 0),
        ("land", 1, "person", "LA-17", "LA-17", 0, "LA-18"),
        ("land", 1, "land", 0, "LA-18", 0, "LA-18"),
        ("land", 2, "person", *["LA-18"] * 4), ("land", 2, "land", *["LA-18"] * 4),
        ("land", 2, "air", *["LA-18"] * 4), ("land", 1, "air", 3, "LA-18", 3, "LA-18"),
        ("boat", 0, "land", 0, 0, 0, 0), ("boat", 1, "person", "LA-17", "LA-17", 0, "LA-18"),
        ("air", 0, "person", 0, 0, 0, 0), ("air", 0, "land", 0, 0, 0, 0),
        ("air", 0, "air", 0, 0, 0, 0),
        ("air", 1, "person", "LA-17", "LA-17", 0, 0), ("air", 1, "land", 0, 0, 0, 0),
        ("air", 2, "person", "LA-17", "LA-17", "LA-18", 0),
        ("air", 2, "land", "LA-18", 3, "LA-18", 3),
        ("air", 2, "air", "LA-18", 3, "LA-18", 3),
        ("air", 3, "person", *["LA-17"] * 3, 0), ("air", 3, "land", *["LA-17"] * 3, 0),
        ("air", 4, "person", *["LA-17"] * 4), ("air", 4, "land", *["LA-17"] * 4),
    ],
)  # fmt: skip
def test_shooting_at_speed_LA_17_LA_18_LA_40_LA_54_LA_55_LA_60_LA_R13(
    kind, sc, foe, turret, fixed, rockets, bomb
):
    keys = {"sc": sc, "step": 2, "weapons": MOUNTS + BLASTS}
    own = low("Us", spd=250, crew=["Gus"], seats=2, **keys)
    if kind != "air":
        own = car("Us", "red", spd=100, type="land" if kind == "land" else "watercraft", **keys)
    table = Table(own, target(foe, 0), water="calm", shore=True)
    found = [table.hindrance(f"Us fire Foe {name}") for name in ("Gun", "Fixed", "Rockets", "Bomb")]
    assert found == [turret, fixed, rockets, bomb]


@pytest.mark.parametrize(
    ("ours", "theirs", "plain", "rapid"),
    [(1, 1, 1, 1), (2, 2, 6, 5), (2, 1, 6, 5), (1, 2, "LA-56", "LA-56"), (0, 1, "LA-56", "LA-56")],
)
def test_matching_a_land_targets_speed_LA_56_LA_57_LA_R12(ours, theirs, plain, rapid):
    table = Table(low(sc=ours, weapons=[GUN, AUTOCANNON]), target("land", theirs))
    assert table.hindrance("Jet fire Foe Gun") == plain
    assert table.hindrance("Jet fire Foe Autocannon") == rapid


def test_a_fast_target_is_shot_from_any_zone_that_it_crossed():
    table = Table(trooper(side="red"), car(sc=1, step=12, moved=10, heading=1))
    assert table.roll("Ann attack Car Rifle") == "d12 on 7 at 3 Hindrance"


def test_sc4_in_a_dogfight_LA_R01_LA_R16():
    jet = fighter(advantage=1, over="Foe", weapons=[AUTOCANNON, *MOUNTS], crew=["Gus"], seats=2)
    table = Table(jet, fighter("Foe", "blue", spd=250))
    found = [table.hindrance(f"Jet fire Foe {name}") for name in ("Autocannon", "Fixed", "Gun")]
    assert found == [12, 16, "LA-18"]


@pytest.mark.parametrize(
    ("own", "foe", "critical"),
    [
        (tank(), car(step=3), True), (tank(), car(step=4), False), (tank(), car(sc=1), False),
        (tank(spd=30, sc=1), car(), True), (low("Tank", sc=1), car(), False),
    ],
)  # fmt: skip
def test_when_a_hit_is_critical_LA_22_LA_R08_LA_R14(own, foe, critical):
    assert ("critical" in Table(own, foe).do("Tank fire Car @ pass")) == critical


@pytest.mark.parametrize(("drive", "damage"), [(69, 0), (70, 15), (100, 15), (101, 31)])
def test_armor_bands_round_down_LA_C14_LA_C04(drive, damage):
    table = Table(car(weapons=[{"name": "Gun", "damage": 31, "drive": drive}]), tank(step=5))
    table.do("Car fire Tank @ pass")
    assert table["Tank"].damage == damage


def test_the_drive_option_LA_C13():
    table = Table(trooper(), tank())
    table.do("Ann attack Tank Breacher @ pass @ drive")
    assert table["Tank"].damage == 30


def test_fixed_weapons_cost_the_movement_LA_13():
    table = moving(tank(weapons=MOUNTS), car(step=6))
    table.do("Tank move 1", "Car hold")
    assert (table.hindrance("Tank fire Car Fixed"), table.hindrance("Tank fire Car Gun")) == (
        "LA-13",
        0,
    )


def test_each_firer_attacks_once_LA_01_LA_34_LA_R04_LA_R05():
    table = Table(tank(weapons=[*MOUNTS, CANNON]), tank("Foe", "blue", step=5, armor="50-100"))
    assert table.refuses("Tank fire Foe Gun Fixed") == "LA-34"
    assert "2 Hindrance" in table.do("Tank fire Foe Gun Cannon @ pass @ 7")
    assert (table["Foe"].damage, table["Foe"].mobility) == (115, 2)
    assert table.refuses("Tank fire Foe Gun") == "LA-34"
    assert table.refuses("Tank aim Foe") == "LA-01"
    assert "TankDriver rolls offense" in table.do("Tank fire Foe Fixed @ fail")


@pytest.mark.parametrize(
    ("own", "foe", "result"),
    [
        ({}, {"step": 1}, 0),
        ({}, {"step": 2}, "LA-37"),
        ({"sc": 1}, {}, "LA-37"),
        ({}, {"sc": 1}, "LA-37"),
    ],
)
def test_an_untrained_gunner_LA_37_LA_R07(own, foe, result):
    table = Table(car("Us", "red", gunner={"gunnery": False}, **own), car(**foe))
    assert table.hindrance("Us fire Car") == result
    assert result or table.roll("Us fire Car") == "d20 on 7"


def test_an_aircraft_needs_its_own_competency():
    table = Table(low(sc=1, driver={"aerial_gunnery": False}), car())
    assert table.refuses("Jet fire Car") == "LA-37"


def test_a_blast_LA_C23_LA_38():
    group = [trooper("Ann", step=2), trooper("Bo", step=2), trooper("Cy", step=2, side="red")]
    table = Table(
        tank(weapons=[ROCKETS, ROCKETS | {"name": "More"}]), *group, trooper("Di", step=3)
    )
    table.do("Tank fire Ann @ pass @ 10 @ 11")
    assert [table[name].damage for name in ("Ann", "Bo", "Cy", "Di")] == [120, 40, 0, 0]
    table.do("gm undo fresh")
    log = table.do("Tank fire Ann caution @ pass @ 11")
    assert "2 Hindrance" in log and "Cy" not in log


def test_a_run_on_a_group_or_a_zone_has_no_impact():
    table = Table(low(sc=1, weapons=[ROCKETS, BOMB]), trooper(), car(step=3), trooper("Bo", step=4))
    assert table.refuses("Jet fire Ann Rockets caution") == "LA-17"
    table.do("Jet fire Ann Rockets @ pass @ 1")
    assert (table["Ann"].damage, table["Car"].damage) == (20, 0)
    table.do("gm undo fresh", "Jet fire Ann Bomb @ pass @ 20")
    assert [table[name].damage for name in ("Ann", "Car", "Bo")] == [0, 10, 0]


def test_bursts_LA_39_LA_C24():
    group = [trooper(name, "red", step=8) for name in "ABCD"]
    assert Table(car(), *group).refuses("Car fire A also B") == "LA-39"
    table = Table(car(gunner={"full_auto_skill": True}), *group)
    assert table.refuses("Car fire A also B C D") == "LA-C24"
    assert "2 Hindrance" in table.do("Car fire A also B C @ pass @ fail @ pass @ fail")
    assert [table[name].damage for name in "ABC"] == [30, 0, 30]
    table = Table(trooper(weapons=[AUTOCANNON]), tank(step=2))
    assert table.refuses("Ann attack Tank") == "LA-C24"


def test_a_vehicle_and_those_close_to_it_LA_98_LA_07():
    table = Table(car(side="red"), trooper(), rider("Bo", on="Car"), tank(side="blue", step=1))
    found = [table.hindrance(f"Car fire {name}") for name in ("Ann", "Bo", "Tank", "TankDriver")]
    assert found == [1, "LA-98", 0, "LA-07"]
    assert table.refuses("CarGunner attack Ann") == "LA-07"
    assert table.refuses("CarGunner attack Bo") == "LA-07"


def aimed(own, foe, **keys):
    table = Table(own, foe, **keys)
    table.do("gm set TankGunner aimed Foe")
    return table


@pytest.mark.parametrize(("zone", "result"), [(2, 2), (3, 0), (12, 0), (13, "LA-41")])
def test_extreme_range_LA_41(zone, result):
    assert aimed(tank(), car("Foe", zone=zone)).hindrance("Tank fire Foe") == result
    assert aimed(tank(), car("Foe", zone=3), open_ground=False).refuses("Tank fire Foe") == "LA-41"


def test_light_weapons_at_extreme_range_LA_44_LA_45_LA_R15():
    table = aimed(tank(weapons=[CANNON, GUN, AUTOCANNON]), car("Foe", zone=4))
    assert table.hindrance("Tank fire Foe Gun Cannon") == 2
    assert table.hindrance("Tank fire Foe Autocannon") == "LA-45"
    assert table.hindrance("Tank fire Foe Autocannon single") == 2
    assert "critical" not in table.do("Tank fire Foe Cannon @ pass")
    assert aimed(tank(), car("Foe", zone=4, sc=1)).hindrance("Tank fire Foe") == 3


def test_extreme_fire_is_slowing_and_aiming_is_not_LA_49_LA_C07():
    assert aimed(tank(moved=1), car("Foe", zone=4)).refuses("Tank fire Foe") == "LA-49"
    assert aimed(tank(moved=1, stabilized=True), car("Foe", zone=4)).hindrance("Tank fire Foe") == 0
    assert Table(tank(moved=1), car(zone=4)).roll("Tank aim Car") == "d20 on 6"


def test_aim_is_lost_to_another_target_LA_43():
    table = Table(tank(), car("Foe", zone=4), car(step=2), car("Far", zone=5))
    table.do("Tank aim Foe @ pass", "gm turn Tank", "Tank fire Foe @ fail", "gm turn Tank")
    assert table["TankGunner"].aimed == "Foe"
    table.do("Tank fire Car @ fail")
    assert table["TankGunner"].aimed == ""
    table.do("gm undo fresh", "Tank aim Far @ fail")
    assert table["TankGunner"].aimed == ""


def test_frontal_armor_faces_one_way():
    table = aimed(tank(), tank("Foe", "blue", zone=4, expects="higher"))
    table.do("Tank fire Foe @ pass")
    assert table["Foe"].damage == 100


@pytest.mark.parametrize(("clutter", "hindrance"), [("low", 1), ("medium", 2), ("high", 3)])
def test_hull_down_LA_47(clutter, hindrance):
    table = aimed(tank(), car("Foe", zone=4, hull_down=True), clutter=clutter)
    assert table.hindrance("Tank fire Foe") == hindrance
    table.do("gm move Foe 5")
    assert table.hindrance("Tank fire Foe") == 2


def test_stealth_feeds_the_players_views_LA_50_LA_51():
    table = Table(car(zone=3, stealth=True, hull_down=True, weapons=[GUN]), tank())
    assert table.seen_by("TankDriver") == {"Tank", "TankDriver", "TankGunner"}
    assert "Car" not in said(table.encounter.log("TankDriver"))
    table.do("gm turn Tank")
    assert table.refuses("Tank aim Car") == "LA-50"
    table.do("gm move Tank 4")
    assert "Car" in table.seen_by("TankDriver")
    table.do("gm turn Car", "Car fire Tank @ fail")
    assert (table["Car"].stealth, table["Car"].hull_down) == (False, True)
    assert moving(car(lights=True)).refuses("Car hide stealth") == "LA-50"


def test_a_pilot_spots_a_hidden_vehicle_LA_58():
    hidden = [car(name, zone=zone, stealth=True) for name, zone in (("Near", 1), ("Far", 2))]
    table = Table(low(sc=1, zone=9), car(), *hidden)
    assert table.refuses("Jet fire Near") == "LA-50"
    table.do("Jet fire Car @ fail")
    assert table.seen_by("JetDriver") & {"Near", "Far"} == {"Near"}
    table = moving(low(sc=1, step=26), *hidden)
    table.do("Jet move 16")
    assert table["Jet"].spotted == ["Far"]


@pytest.mark.parametrize(
    ("visible", "inbound", "seen"),
    [("travel", 3, True), ("long", 2, False), ("long", 1, True), ("medium", 0, False)],
)
def test_seeing_characters_from_the_air_LA_28(visible, inbound, seen):
    table = Table(low(sc=1, inbound=inbound), trooper(visible=visible))
    assert ("Ann" in table.seen_by("JetDriver")) == seen


def test_calling_in_fire_LA_106():
    pieces = [trooper("Spotter", "red", step=5), low(sc=1), trooper(visible="short")]
    assert Table(*pieces, jammed=True).refuses("Spotter call-fire Ann") == "LA-106"
    table = Table(*pieces, jammed=True, signals=True)
    table.do("gm turn Jet")
    assert table.refuses("Jet fire Ann Rockets") == "LA-28"
    table.do("gm turn Spotter", "Spotter call-fire Ann", "end")
    assert table.hindrance("Jet fire Ann Rockets") == 0


@pytest.mark.parametrize("sc", [0, 1])
def test_a_character_at_sc1_takes_no_critical_hit(sc):
    table = Table(car(side="red"), trooper(step=2, automount=True, spd=30, sc=sc))
    assert ("is critical" in table.do("Car fire Ann @ pass @ margin -12")) == (not sc)


def test_a_gun_fired_with_an_aoe_is_one_structural_source_LA_R04():
    table = Table(tank(weapons=[GUN, ROCKETS]), car(step=2, failure_factor=40), trooper(step=2))
    table.do("Tank fire Car Gun Rockets @ pass @ 10")
    # At FF 40, the gun's 30 and the rockets' 60 are two degrees together, but one apart.
    assert (table["Car"].structural, table["Ann"].damage) == (2, 20)


@pytest.mark.parametrize(("defense", "damage"), [("pass", 60), ("fail", 90)])
def test_a_gun_fired_with_an_aoe_can_be_dodged_LA_R04(defense, damage):
    table = Table(tank(weapons=[GUN, ROCKETS]), trooper(step=2))
    table.do(f"Tank fire Ann Gun Rockets @ pass @ {defense}")
    assert table["Ann"].damage == damage


def test_a_blast_spreads_from_what_it_wrecked_LA_R04():
    table = Table(tank(weapons=[GUN, ROCKETS]), car(step=2, failure_factor=5), trooper(step=2))
    table.do("Tank fire Car Gun Rockets @ pass @ pass @ pass @ 10")
    assert (table["Car"].wreck, table["Ann"].damage) == ("destroyed", 20)


@pytest.mark.parametrize(("move", "called"), [("hold", ["red"]), ("move 9 @ pass", [])])
@pytest.mark.parametrize(
    ("carrier", "seat"),
    [
        (car("Ride"), {"aboard": "Ride", "on_top": True}),
        (trooper("Ride", automount=True), {"rides": "Ride"}),
    ],
    ids=["roof", "mount"],
)
def test_a_call_on_a_rider_ends_when_they_are_carried_off_LA_R33(carrier, seat, move, called):
    table = Table(trooper("Spotter", "red", step=-2), carrier, trooper(**seat))
    table.do("Spotter call-fire Ann")
    table.until("Ride", "movement")
    table.do(f"Ride {move}")
    assert table["Ann"].called_by == called


@pytest.mark.parametrize(("step", "called"), [(0, ["red"]), (3, [])])
def test_a_call_ends_with_a_teleport_to_another_step_LA_R33(step, called):
    table = Table(trooper("Spotter", "red", step=-2), trooper(teleports=True), car(step=step))
    table.do("Spotter call-fire Ann", "end", "Ann teleport Car")
    assert table["Ann"].called_by == called
