"""Rounds, movement, crew and rams."""

import pytest

from motorpool.errors import InputError
from tests.playing import play
from tests.rulesets.lurasko.table import (
    CANNON,
    GUN,
    Table,
    car,
    fighter,
    low,
    moving,
    rider,
    tank,
    text_of,
    trooper,
)


def test_turn_order_LA_02_LA_C06_LA_R33():
    crew = [{"name": "Hawk", "dex": 9}, {"name": "Mole", "dex": 12, "sees_out": False}]
    pieces = [trooper(), tank(crew=[one | {"initiative_roll": 50} for one in crew]), trooper("Bo")]
    scene = text_of(*(one | {"initiative_roll": None} for one in pieces))
    encounter = play(scene, "gm start @ 5 @ 3 @ 2")
    assert encounter.game.state.turns.order[:5] == ["Bo", "Tank", "TankDriver", "TankGunner", "Ann"]


def test_everyone_moves_and_then_everyone_acts_LA_C05():
    table, goes = moving(tank(), trooper(step=5)), []
    assert table.refuses("Tank fire Ann") == "LA-C05"
    for _ in range(5):
        goes.append((table.state.turns.round, table.state.phase[0], table.now))
        table.do("end")
    assert goes == [
        (1, "m", "Tank"),
        (1, "m", "Ann"),
        (1, "a", "Tank"),
        (1, "a", "Ann"),
        (2, "m", "Tank"),
    ]


def test_a_stun_ticks_at_its_origin_LA_C11():
    table = Table(tank(), trooper(step=5))
    table.do("gm stun Ann 1 Tank", "end")
    assert table.refuses("Ann attack Tank") == "LA-C11"
    table.do("end")
    assert table["Ann"].stunned
    table.do("Tank hold")
    assert (table.now, table["Ann"].stunned) == ("Tank", False)


def test_giving_up_a_turn_for_a_new_place():
    table = Table(tank(), trooper(), trooper("Bo"))
    table.do("Tank delay Ann", "Ann end", "Bo end", "Ann hold", "Tank hold")
    assert (table.now, table.state.turns.round) == ("Bo", 2)


def test_removing_someone_keeps_the_turn():
    table = Table(trooper(), trooper("Bo"), trooper("Cy", "red"))
    table.do("end", "gm remove Ann")
    assert table.now == "Bo"
    table.do("gm remove Bo")
    assert (table.now, table.ending) == ("Cy", "red wins")


@pytest.mark.parametrize(("margin", "step"), [(-1, 1), (0, 2), (7, 2), (8, 4)])
def test_a_vehicle_always_rushes_LA_10_LA_C09(margin, step):
    table = moving(car())
    assert "d12 on 20" in table.do(f"Car move 9 @ margin {margin}")
    assert table["Car"].step == step


def test_leaving_an_engagement():
    table = moving(trooper(), tank(side="blue"), trooper("X", "red"), trooper("Y", "red"))
    assert "d12 on 8 at 2 Hindrance" in table.do("Ann move 3 @ fail")
    assert "Hindrance" not in table.do("Tank move 3 @ fail")
    assert (table["Ann"].step, table["Tank"].step) == (0, 0)


def test_speed_classes_change_one_at_a_time_LA_12_LA_16_LA_R02():
    table = moving(car(spd=150), road=True)
    assert table.refuses("Car move 50 sc 2") == "LA-R02"
    assert "rolls" not in table.do("Car move 1 sc 1", "end")
    assert table["Car"].step == 8
    assert [table.refuses(f"Car {one}") for one in ("hold", "move 8 sc 0", "move 0")] == [
        "LA-12",
        "LA-12",
        "LA-16",
    ]
    table.do("Car move 99", "end", "Car move 99 sc 2", "end")
    assert table["Car"].step == 45
    assert table.refuses("Car move 99 sc 3") == "LA-15"


@pytest.mark.parametrize(("sc", "steps"), [(2, 25), (3, 50), (4, 100)])
def test_distances_at_speed(sc, steps):
    table = moving(fighter(spd=250, sc=sc))
    table.do("Jet move 1")
    assert table["Jet"].step == steps


@pytest.mark.parametrize("ground", [{"movement_die": 20}, {"obstacles": True}])
def test_terrain_limits_speed_LA_14_LA_15(ground):
    table = moving(car(spd=90, sc=1), terrain=[{"zones": [2, 3], **ground}])
    assert table.refuses("Car move 10") == "LA-14"
    assert table.refuses("Car move 10 sc 2") == "LA-15"
    table.do("end")
    assert table["Car"].sc == 0
    assert moving(car(), movement_die=20).roll("Car move 3") == "d20 on 20"


def test_watercraft_LA_105():
    boat = car(type="watercraft", step=2)
    table = moving(boat, terrain=[{"zones": [0, 0], "water": "calm"}])
    assert table.refuses("Car hide cover") == table.refuses("Car hide stealth") == "LA-105"
    assert "d10 on 20" in table.do("Car move 9 @ rush")
    assert table["Car"].step == 3
    assert moving(boat, water="rough").roll("Car move 9") == "d12 on 20"
    with pytest.raises(InputError, match="LA-105"):
        moving(boat)


def test_a_search_rolls_each_minute_and_moving_ends_the_spot_LA_R29():
    table = moving(tank(), clutter="high")
    table.do("Tank hide cover die 20", "end", *["Tank hold", "end"] * 10)
    table.do("Tank hold @ 6")
    assert table["Tank"].hull_down
    table.do("gm set Tank stealth true", "end", "Tank move 1")
    assert not (table["Tank"].hull_down or table["Tank"].stealth)


def test_crewing_is_a_major_action_LA_03_LA_84():
    table = moving(tank(hatch="open"), rider(), car(step=2))
    table.do("Tank move 1", "Car hold")
    assert table.refuses("TankDriver attack Ann") == "LA-03"
    table.do("TankGunner attack Ann @ fail")
    assert table.refuses("Tank fire Car") == "LA-03"


def test_a_driverless_vehicle_stays_put_until_taken_over_LA_04():
    table = Table(car(sc=1))
    table.do("gm remove CarDriver", "end")
    assert (table.state.phase, table["Car"].sc, table["Car"].step) == ("action", 0, 0)
    table.do("CarGunner take-over", "end")
    assert (table.state.phase, table["Car"].pilot, table["Car"].gunners) == (
        "movement",
        "CarGunner",
        {},
    )


def test_an_aircraft_with_a_stricken_pilot_LA_05_LA_R03():
    table = Table(fighter(driver={"stunned": True}), fighter("Foe", "blue"))
    assert table.refuses("Jet outturn Foe") == "LA-05"
    table.until("Jet")
    assert (table["Jet"].step, table["Jet"].pilotless) == (50, 0)
    table.do("gm set JetDriver paralyzed true")
    table.until("Jet")
    table.until("Jet")
    assert not table["Jet"].wreck
    table.do("Jet end")
    assert (table["Jet"].wreck, table["JetDriver"].damage) == ("destroyed", 100)


@pytest.mark.parametrize(
    ("failures", "roll"),
    [
        ({"mobility": 1}, "d12 on 13"),
        ({"engine": 2, "mobility": 1}, "d12 on 9"),
        ({"control": 2}, "d12 on 18 at 2 Hindrance"),
    ],
)
def test_failures_slow_a_vehicle(failures, roll):
    assert moving(tank(failures=failures)).roll("Tank move 4") == roll


@pytest.mark.parametrize(
    ("face", "kind"),
    [(5, "structural"), (6, "mobility"), (9, "mobility"), (10, "engine"), (13, "engine"),
     (14, "weaponry"), (16, "weaponry"), (17, "control")],
)  # fmt: skip
def test_failure_types(face, kind):
    table = Table(tank())
    assert "failure type" not in table.do("gm damage Tank 39")
    table.do(f"gm damage Tank 1 @ {face}")
    assert getattr(table["Tank"], kind) == 1


def test_immobilized_LA_C18():
    guns = [GUN, CANNON | {"mount": "fixed"}]
    table = moving(tank(failures={"engine": 3}, weapons=guns), car(step=2))
    assert table.now == "Car"
    table.do("end")
    assert (table.hindrance("Tank fire Car Gun"), table.hindrance("Tank fire Car Cannon")) == (
        0,
        "LA-C18",
    )
    table = Table(fighter(failures={"engine": 3}, energy=10))
    table.do("end", "end")
    assert (table["Jet"].sc, table["Jet"].energy) == (2, 5)
    table.do("end @ 7 @ fail")
    assert (table["Jet"].height, table["Jet"].wreck, table["JetDriver"].damage) == ("none", "", 10)


def test_wrecks_LA_C19():
    table = Table(tank(), fighter(side="blue"))
    table.do("gm damage Tank 200 structural")
    assert (table["Tank"].wreck, table["TankDriver"].damage) == ("disabled", 0)
    table.do("gm damage Tank 40 structural @ pass @ fail", "gm damage Jet 45 control @ pass")
    assert [table[one].damage for one in ("TankDriver", "TankGunner", "JetDriver")] == [12, 25, 50]


def test_injuries_LA_C20_LA_C21():
    table = Table(trooper(bcon=7, wgt=6, damage=15), tank())
    assert table.hindrance("Ann attack Tank") == 0
    table.do("gm damage Ann 1")
    assert table.hindrance("Ann attack Tank") == 1
    assert "incapacitated" not in table.do("gm damage Ann 31")
    assert "incapacitated" in table.do("gm damage Ann 1")
    assert "dead" in table.do("gm damage Ann 32")


def test_a_fast_mount_LA_29_LA_31_LA_33():
    mount = trooper("Strider", automount=True, spd=60)
    table = moving(
        mount, trooper(rides="Strider"), trooper("Foe", "red"), car(side="red", sc=1, heading=1)
    )
    assert table.refuses("Strider move 30 sc 2") == "LA-29"
    assert "d12 on 60 at 1 Hindrance" in table.do("Strider move 10 sc 1 @ fail")
    assert (table["Strider"].sc, table["Strider"].step) == (0, 0)
    table.do("gm undo fresh", "Strider move 10 sc 1 @ pass", "Foe hold", "Car move 10", "end")
    assert table.refuses("Ann attack Foe Rifle") == "LA-17"
    table.do("end")
    log = table.do("Foe attack Ann Rifle @ pass @ pass")
    assert "d12 on 7 at 3 Hindrance" in log and "Ann rolls defense" in log
    assert moving(trooper(spd=40)).refuses("Ann move 9 sc 1") == "LA-29"


@pytest.mark.parametrize(("heading", "melee", "shot"), [(1, 0, 3), (-1, "LA-30", "LA-17")])
def test_riding_abreast_LA_30(heading, melee, shot):
    fast = {"automount": True, "spd": 30, "sc": 1}
    table = Table(
        trooper(**fast), trooper("Bo", **fast), trooper("Foe", "red", heading=heading, **fast)
    )
    assert table.hindrance("Ann attack Foe Breacher") == melee
    assert table.hindrance("Ann attack Foe Rifle") == shot


def test_flyers_LA_32_LA_81():
    table = moving(trooper(fly_spd=30), car(side="red", step=2))
    assert table.refuses("Ann move 9 fly sc 1") == "LA-32"
    table.do("Ann move 0 fly")
    table.until("Ann", "movement")
    assert "climb" not in table.do("Ann move Car onto Car @ pass")
    assert (table["Ann"].aboard, table["Ann"].on_top, table["Ann"].major) == ("Car", True, "")
    assert moving(trooper(fly_spd=30, flying=True, sc=1)).refuses("Ann move 2 sc 0 land") == "LA-32"


def test_what_a_ram_needs_LA_99():
    assert Table(tank(), car()).refuses("Tank ram Car") == "LA-99"
    assert moving(tank(), car(sc=1)).refuses("Tank charge Car") == "LA-99"
    assert moving(tank(), low(side="blue", sc=0)).refuses("Tank charge Jet") == "LA-99"
    table = moving(tank(), car(step=2))
    table.do("Tank charge Car @ pass", "Car move 3")
    assert table.refuses("Tank ram Car") == table.refuses("Tank fire Car") == "LA-99"


@pytest.mark.parametrize(("weight", "overturned"), [(11999, False), (12000, True)])
def test_overturning_LA_R27(weight, overturned):
    table = Table(car("Us", "red", weight=weight, moved=1), car(driver={"paralyzed": True}))
    table.do("Us ram Car spd 12", "end")
    assert (table["Us"].damage, table["Car"].damage, table["Car"].overturned) == (
        18,
        18,
        overturned,
    )
    if overturned:
        assert table.refuses("Car fire Us") == "LA-R27"
        table.do("gm right Car")
    assert table.hindrance("Car fire Us") == 0


@pytest.mark.parametrize(
    ("own", "them", "margin", "damage"),
    [({}, {}, 0, 0), ({}, {}, -19, 60), ({"weight": 6525}, {}, -20, 511),
     ({"weight": 60000}, {}, -20, 1200),
     ({"type": "watercraft"}, {}, -20, 60), ({}, {"paralyzed": True}, 3, 60)],
)  # fmt: skip
def test_dodging_a_ram_LA_R28(own, them, margin, damage):
    table = Table(car(moved=1, **own), trooper(side="red", **them), water="calm", shore=True)
    table.do(f"Car ram Ann @ margin {margin}")
    assert (table["Ann"].damage, table["Ann"].knocked_down) == (damage, bool(damage))


def test_the_fallen_dodge_badly():
    assert Table(car(moved=1), trooper(side="red", knocked_down=True)).hindrance("Car ram Ann") == 3


@pytest.mark.parametrize(("armor", "step"), [("77-99", 3), ("78-99", 1)])
def test_ramming_a_barrier_LA_102(armor, step):
    table = moving(car(), barriers=[{"name": "Gate", "step": 2, "armor": armor}])
    table.do("gm set Car failure_factor 99", "Car charge Gate @ rush", "Car ram Gate", "end")
    assert (table["Car"].step, table["Car"].damage) == (1, 60)
    if step == 1:
        assert table.refuses("Car move 3") == "LA-105"
    else:
        table.do("Car move 3 @ pass")
        assert table["Car"].step == step


def test_a_car_stops_at_the_waters_edge_LA_105():
    table = moving(car(step=2), terrain=[{"zones": [1, 1], "water": "calm"}])
    table.do("Car move 9 @ margin 8", "end")
    assert (table["Car"].step, table.refuses("Car move 9")) == (3, "LA-105")


def test_what_slows_from_speed_was_not_engaged_LA_30():
    table = moving(car(sc=1, heading=1), trooper(side="red"))
    table.do("Car move 9 sc 0 @ fail")
    assert table["Car"].step == 1


def test_leaving_from_the_destination_is_an_escape_LA_R32():
    table = moving(car(destination=0))
    table.do("Car move 1")
    assert table["Car"].gone == "escaped"


def test_a_vehicle_is_one_of_a_groups_ten_LA_96():
    hulk = {"name": "Hulk", "side": "blue", "failure_factor": 15, "step": 1}
    table = moving(trooper(), hulk, *(trooper(f"T{n}", step=1) for n in range(9)))
    assert table.refuses("Ann move 1") == "LA-96"


@pytest.mark.parametrize(("spd", "sc", "rule"), [(50, 2, "LA-09"), (150, 3, "LA-15")])
def test_why_a_class_is_out_of_reach(spd, sc, rule):
    assert moving(car(spd=spd, sc=sc - 1), road=True).refuses(f"Car move 50 sc {sc}") == rule


def test_taking_off_at_top_class_with_no_energy_LA_09():
    table = moving(fighter(spd=50, height="none", gain_energy=False))
    assert table.refuses("Jet move 10 fly sc 2") == "LA-09"
    table.do("Jet move 10 fly sc 1")
    jet = table["Jet"]
    assert (jet.sc, jet.energy, jet.turn_about, jet.inbound) == (1, 0, 0, 0)


def test_a_car_cannot_take_off_LA_29():
    assert moving(car()).refuses("Car move 1 fly") == "LA-29"


def test_a_vehicle_that_brakes_by_itself_goes_as_far_as_it_rolls_LA_14():
    table = moving(car(sc=1, heading=1), obstacles=True)
    table.do("end @ margin 8")
    assert (table["Car"].sc, table["Car"].step) == (0, 4)


def test_a_new_round_forgets_a_run_up_LA_93():
    table = moving(trooper(teleports=True), car(sc=1, heading=1, step=-20))
    table.do("Ann match-speed @ pass")
    table.until("Ann", "movement")
    table.until("Ann")
    table.do("Ann teleport Car @ fail")
    assert table["Ann"].damage == 100


def test_a_landed_aircraft_taxis_at_sc0_LA_09():
    assert moving(fighter(height="none")).refuses("Jet move 10 sc 1") == "LA-09"


def test_no_flyer_passes_sc1_LA_29():
    assert moving(trooper(fly_spd=90, flying=True, sc=1)).refuses("Ann move 25 sc 2") == "LA-29"


@pytest.mark.parametrize(("to", "end"), [(3, 3), (9, 4)])
def test_a_move_is_traced_as_far_as_a_rush_goes_LA_C09(to, end):
    encounter = moving(tank()).encounter
    trace = encounter.parse(f"Tank move {to}").trace(encounter.game)
    assert trace.points == ((0, 0), (end, 0))


def test_a_character_holds_their_heading_only_at_sc1_LA_16():
    runner = trooper(automount=True, spd=30, heading=1)
    assert moving(runner | {"sc": 1}).refuses("Ann move -10") == "LA-16"
    table = moving(runner)
    table.do("Ann move -10 sc 1")
    assert table["Ann"].step == -10
