"""Moving, shooting, damage, hiding and strafing: worked scenes, then the edges of each rule."""

import pytest

from motorpool.engine.scripts import play_out
from tests.playing import cited, play, refusal, said
from tests.rulesets.lurasko.table import (
    BOMB,
    GUN,
    ROCKETS,
    Table,
    car,
    low,
    moving,
    tank,
    trooper,
)

TANK = """name: Tank, side: red, spd: 18, armor: 70-100, frontal: 100-140, failure_factor: 40,
    weapons: [{name: Cannon, damage: 100/110, heavy: true}], driver: Ana, gunner: Bo"""
CAR = """name: Car, side: blue, spd: 40, armor: 35-50, failure_factor: 15, driver: Cy, gunner: Di,
    weapons: [{name: Autocannon, damage: 30/55, full_auto: true}]"""
JET = """name: Jet, side: red, type: aircraft, spd: 150, lowest_sc: 1, agi: 5, pwr: 4, efn: 3,
    armor: 25-40, failure_factor: 15, pilot: Flo,
    weapons: [{name: Autocannon, damage: 30/55, full_auto: true},
              {name: Rockets, damage: 60/90, area: 20/30}]"""


def worked(vehicles, script, more=""):
    """The encounter, every piece's state, and the log."""
    listed = ", ".join(f"{{{one}}}" for one in vehicles)
    encounter = play(f"ruleset: lurasko\nvehicles: [{listed}]\n{more}", script)
    state = encounter.game.state
    return encounter, state.vehicles | state.people, said(encounter.log())


def test_a_car_speeds_past_a_tank_and_is_stopped_LA_21_LA_C17():
    # It crosses zones 0 to 2, so 3 + 2 Hindrance. 100 // 15 = 6: Mobility 3, Structural 3.
    _, now, log = worked(
        [TANK + ", step: 4", CAR + ", step: 0"],
        """
        gm start @ 2 @ 9
        Tank hold
        Car move 11 sc 1
        Tank fire Car @ 7 1 1 2 7 3 @ 9
        Tank end
        Car fire Tank @ 7
        """,
    )
    assert "d12 on 7 at 5 Hindrance" in log and "critical" not in log
    assert (now["Car"].step, now["Car"].sc, now["Tank"].damage) == (11, 0, 0)
    assert (now["Car"].mobility, now["Car"].structural, now["Car"].wreck) == (3, 3, "")


def test_an_ambush_at_extreme_range_LA_42_LA_50_LA_53():
    encounter, now, log = worked(
        [TANK + ", stealth: true, hull_down: true", CAR + ", zone: 12"],
        """
        gm start @ 2 @ 9
        Tank hold
        Car hold
        Tank aim Car @ 7
        Tank end
        Car end
        Tank hold
        Car hold
        Tank aim Car @ 6
        """,
        "clutter: high",
    )
    assert now["Tank"].stealth and log.count("has the range") == 1
    assert refusal(encounter, "Tank fire Car").rule == "LA-01"
    for command in ("Tank end", "Car end", "Tank hold", "Car hold", "Tank fire Car @ 8", "end"):
        encounter.apply(command)
    now = encounter.game.state.vehicles
    assert (now["Tank"].stealth, now["Tank"].hull_down, now["Car"].damage) == (False, True, 0)
    for command in ("Car aim Tank @ 1", "gm turn Car"):
        encounter.apply(command)
    assert "at 5 Hindrance" in said(encounter.apply("Car fire Tank single"))  # Light 2, cover 3.


def test_a_shell_that_wrecks_a_car_still_catches_those_beside_it_LA_C23():
    # 60 is Structural 4. Area drive 30 beats armor 16-28, so 20 damage: 3 degrees.
    _, now, _ = worked(
        [JET + ", sc: 1, energy: 0", CAR + ", step: 6"],
        """
        gm start @ 1 @ 5 @ 6 @ 7
        Jet fire Car Rockets @ 7 @ 10 @ 11 @ 20 1
        """,
        "phase: action\npeople: [{name: Eve, count: 2, side: blue, step: 6}]",
    )
    assert (now["Car"].wreck, now["Eve 1"].damage, now["Eve 2"].damage) == ("disabled", 20, 0)
    assert now["Jet"].turn_about == 7


def test_a_run_at_matched_speed_LA_23_LA_24_LA_57():
    # Energy 12 + 4 - 6 is 10, the most for SC2. Turning about is 15 - 5 - 3 - 2.
    _, now, log = worked(
        [JET + ", sc: 2, energy: 12", CAR.replace("spd: 40", "spd: 60") + ", sc: 2, zone: 5"],
        """
        gm start @ 1 @ 5
        Jet shed 6
        Jet fire Car Autocannon @ 1 2 3 4 5 6 @ 16 @ 7
        """,
        "phase: action\nroad: true",
    )
    assert "d12 on 7 at 5 Hindrance" in log  # Half of 4, and 3 from SC2.
    assert (now["Car"].weaponry, now["Jet"].turn_about, now["Jet"].strafed) == (2, 5, 5)


def test_a_glider_comes_down_LA_C18_LA_C19_LA_C22():
    # Half of SPD 150 is SC2. Energy runs 7, 2, 0. A short fall of 10 is halved.
    _, now, _ = worked(
        [JET + ", energy: 7, failures: {engine: 3}, damage: 45", CAR],
        """
        gm start @ 1 @ 5
        Jet end
        Car end
        Jet move 1
        Car hold
        Jet end @ 7 @ 7
        """,
        "phase: action",
    )
    assert (now["Jet"].step, now["Jet"].height, now["Jet"].wreck) == (25, "none", "")
    assert now["Flo"].damage == 5


def test_a_speeding_gunner_gets_no_critical_hit_on_a_hoverer_LA_54():
    hoverer = JET.replace("lowest_sc: 1", "sc: 0")
    _, now, log = worked(
        [CAR + ", sc: 1", hoverer],
        "gm start @ 1 @ 5\nCar fire Jet @ 7 7 7 @ 5",
        "phase: action",
    )
    assert "at 2 Hindrance" in log and "critical" not in log
    assert (now["Jet"].damage, now["Jet"].structural) == (30, 2)


def test_hiding_under_a_pilots_eyes_is_no_use_LA_48_LA_58():
    encounter, now, log = worked(
        [CAR + ", zone: 9", JET + ", sc: 1, energy: 0"],
        """
        gm start @ 1 @ 5
        Car hide stealth die 20
        gm wait 3 @ 6 @ 7 @ 2
        Jet hold
        Car end
        """,
    )
    assert now["Car"].stealth and "40 of 40" in log
    assert "fires" in said(encounter.apply("Jet fire Car"))


def test_a_whole_exchange_by_the_book_LA_C14():
    _, now, _ = worked(
        [TANK, CAR + ", step: 5"],
        """
        gm start @ margin 3 @ margin 0 @ margin -2
        Tank move 4 @ margin 2
        Car move 4 @ pass
        Eve move 3 @ fail
        Tank fire Car @ margin 1 @ engine @ 33 @ 1
        Tank end
        Car fire Eve @ pass @ margin -3 @ 7
        Car end
        Eve attack Car @ pass @ drive @ 12 @ 2 @ weaponry
        """,
        "settings: {own_book: true}\npeople: [{name: Eve, side: red, step: 2}]",
    )
    assert (now["Car"].damage, now["Car"].engine, now["Car"].weaponry) == (45, 1, 2)
    assert (now["Tank"].step, now["Eve"].damage) == (2, 7)


def test_a_pilotless_aircraft_gets_nowhere_LA_04():
    _, now, log = worked(
        [JET, CAR],
        "gm start @ 1 @ 5\ngm set Flo paralyzed true\n" + "Jet end\nCar end\nCar hold\n" * 2,
        "phase: action",
    )
    assert (now["Jet"].step, now["Jet"].wreck) == (0, "") and "straight on" not in log


@pytest.mark.parametrize(("keys", "dex"), [({"role": "passenger"}, 7), ({}, 11)])
def test_a_passenger_is_not_crew_for_turn_order_LA_02(keys, dex):
    table = Table(tank(initiative_roll=None, crew=[{"name": "Fare", "dex": 11, **keys}]))
    assert f"d12 on {dex}" in said(table.encounter.log())


def test_only_sc1_and_above_hold_their_heading_LA_16():
    table = moving(car(sc=1, heading=1))
    table.do("Car move -1 sc 0", "end")
    assert (table["Car"].step, table.refuses("Car move 9 sc 1")) == (-1, "LA-16")
    table.do("Car hold", "end", "Car move 9 sc 1")
    assert table["Car"].step == 9


@pytest.mark.parametrize(("to", "step"), [(7, 8), (9, 9), (12, 12), (13, 12)])
def test_sc1_covers_two_to_three_zones(to, step):
    table = moving(car(sc=1, heading=1))
    table.do(f"Car move {to}")
    assert table["Car"].step == step


@pytest.mark.parametrize(
    ("ground", "to", "rule"),
    [
        ({"zones": [2, 2], "movement_die": 12}, 8, None),
        ({"zones": [2, 2], "movement_die": 13}, 8, "LA-14"),
        ({"zones": [3, 3], "obstacles": True}, 11, None),
        ({"zones": [3, 3], "obstacles": True}, 12, "LA-14"),
        ({"zones": [0, 0], "obstacles": True}, 8, "LA-14"),
        ({"zones": [-2, -2], "obstacles": True}, -8, "LA-14"),
        ({"zones": [-3, -3], "obstacles": True}, -8, None),
        ({"zones": [2, 2], "water": "calm"}, 8, "LA-14"),
    ],
)
def test_every_zone_crossed_must_suit_sc1_LA_14(ground, to, rule):
    encounter = moving(car(), terrain=[ground]).encounter
    refused = encounter.parse(f"Car move {to} sc 1").refusal(encounter.game)
    assert (refused and refused.rule) == rule


@pytest.mark.parametrize(("wall", "step"), [(-1, 4), (0, 4), (2, 1), (4, 3), (5, 4)])
def test_a_barrier_stops_a_move_short(wall, step):
    table = moving(car(), barriers=[{"name": "Wall", "step": wall, "armor": 99}])
    table.do("Car move 9 @ rush")
    assert table["Car"].step == step


@pytest.mark.parametrize(("goal", "gone"), [(-1, ""), (1, "escaped"), (4, "escaped"), (5, "")])
def test_reaching_a_destination_LA_R32(goal, gone):
    table = moving(car(destination=goal), tank(step=40))
    table.do("Car move 4 @ rush")
    assert table["Car"].gone == gone


@pytest.mark.parametrize(("rush", "step"), [("", 2), ("rush", 4)])
def test_a_character_goes_far_only_by_rushing_LA_C09(rush, step):
    table = moving(trooper(spd=12))
    table.do(f"Ann move 9 {rush} @ 4")
    assert table["Ann"].step == step


@pytest.mark.parametrize(
    ("zone", "result"),
    [(-2, "LA-21"), (-1, "d20"), (0, "d12"), (2, "d12"), (3, "d20"), (4, "LA-C08")],
)
def test_the_zones_along_a_path_LA_21(zone, result):
    table = Table(trooper(side="red", zone=zone), car(sc=1, step=0, moved=10, heading=-1))
    command = "Ann attack Car Rifle"
    assert (table.roll(command)[:3] if result[0] == "d" else table.refuses(command)) == result


@pytest.mark.parametrize(("spd", "result"), [(40, 1), (39, "LA-56")])
def test_equal_spd_is_not_faster_LA_56(spd, result):
    assert Table(low(spd=spd, sc=1), car(sc=1)).hindrance("Jet fire Car") == result


@pytest.mark.parametrize(("moved", "result"), [(0, 0), (1, "LA-56")])
def test_a_parked_vehicle_outruns_nobody_LA_56(moved, result):
    assert Table(low(spd=19, sc=0), car(moved=moved)).hindrance("Jet fire Car") == result


@pytest.mark.parametrize(
    ("sc", "weapon", "result"), [(1, "Rockets", 1), (2, "Rockets", 3), (3, "Bomb", 0)]
)
def test_a_fast_mount_is_hard_to_hit_from_the_air_LA_29(sc, weapon, result):
    table = Table(low(sc=sc, weapons=[ROCKETS, BOMB]), trooper(automount=True, spd=30, sc=1))
    assert table.hindrance(f"Jet fire Ann {weapon}") == result


@pytest.mark.parametrize(
    ("sc", "energy", "result"),
    [(0, 1, "LA-68"), (1, 5, 0), (1, 6, "LA-68"), (2, 10, 3), (2, 11, "LA-68")],
)
def test_low_enough_to_strafe_LA_68(sc, energy, result):
    assert Table(low(sc=sc, energy=energy), car()).hindrance("Jet fire Car") == result


@pytest.mark.parametrize(("degree", "result"), [(1, 3), (2, 4), (3, "LA-C17")])
def test_weaponry_failures_LA_C17(degree, result):
    table = Table(tank(failures={"weaponry": degree}), car(step=5))
    assert table.hindrance("Tank fire Car") == result


def test_control_failures_hinder_only_the_driver_LA_C17():
    bow = GUN | {"name": "Bow", "mount": "fixed"}
    table = Table(tank(weapons=[GUN, bow], failures={"control": 2}), car(step=5))
    assert [table.hindrance(f"Tank fire Car {one}") for one in ("Gun", "Bow")] == [0, 2]


@pytest.mark.parametrize(
    ("before", "dealt", "degrees", "wreck"),
    [(0, 14, 0, ""), (14, 1, 1, ""), (15, 14, 0, ""), (0, 59, 3, ""), (0, 60, 4, "disabled"),
     (0, 89, 5, "disabled"), (0, 90, 6, "destroyed")],
)  # fmt: skip
def test_degrees_come_at_each_multiple_LA_C15(before, dealt, degrees, wreck):
    table = Table(car(damage=before))
    table.do(f"gm damage Car {dealt} structural")
    assert (table["Car"].structural, table["Car"].wreck) == (degrees, wreck)


def test_a_failure_past_its_cap_is_structural_LA_C17():
    table = Table(car(failures={"weaponry": 2}))
    table.do("gm damage Car 30 weaponry")
    assert (table["Car"].weaponry, table["Car"].structural) == (3, 1)
    assert "Weaponry" not in table.do("gm damage Car 15 weaponry")
    assert table["Car"].structural == 2


@pytest.mark.parametrize(
    ("dealt", "word"), [(35, ""), (36, "incapacitated"), (59, "incapacitated"), (60, "dead")]
)
def test_when_injuries_put_someone_out_LA_C21(dealt, word):
    log = Table(trooper()).do(f"gm damage Ann {dealt}")
    assert [one for one in ("incapacitated", "dead") if one in log] == [word] * bool(word)


@pytest.mark.parametrize(("margin", "damage"), [(0, 0), (-1, 10), (-9, 10), (-10, 20)])
def test_a_defense_failed_by_ten_is_critical_LA_C13(margin, damage):
    table = Table(trooper(), trooper("Foe", "red", armor="20-39"))  # Drive 32, or 40.
    table.do(f"Ann attack Foe Rifle @ pass @ margin {margin}")
    assert table["Foe"].damage == damage


@pytest.mark.parametrize(
    ("zone", "expects", "damage"),
    [(4, "lower", 50), (-4, "lower", 100), (-4, "higher", 50), (4, "both", 50), (4, "neither", 100),
     (2, "both", 100)],
)  # fmt: skip
def test_frontal_armor_LA_46(zone, expects, damage):
    table = Table(tank(), tank("Foe", "blue", zone=zone, expects=expects))
    table.do("gm set TankGunner aimed Foe", "Tank fire Foe @ pass")
    assert table["Foe"].damage == damage


@pytest.mark.parametrize(("zone", "rule"), [(2, "LA-41"), (3, 0), (12, 0), (13, "LA-41")])
def test_where_aiming_is_of_use_LA_42(zone, rule):
    assert Table(tank(), car(zone=zone)).hindrance("Tank aim Car") == rule


@pytest.mark.parametrize(
    ("clutter", "spot", "goal"),
    [
        ("high", "stealth", 20),
        ("medium", "cover", 40),
        ("low", "stealth", 80),
        ("low", "cover", 80),
        ("low", "both", 160),
    ],
)
def test_the_goal_of_a_search_LA_48_LA_53(clutter, spot, goal):
    table = moving(tank(), clutter=clutter)
    table.do(f"Tank hide {spot} die 20", *["gm wait 1 @ pass"] * (goal // 20 - 1))
    assert not (table["Tank"].stealth or table["Tank"].hull_down)
    table.do("gm wait 1 @ pass")
    assert (table["Tank"].stealth, table["Tank"].hull_down) == (spot != "cover", spot != "stealth")


def test_a_search_takes_the_movement_until_it_is_called_off_LA_48():
    table = moving(tank(), car(zone=4))
    table.do("gm set TankGunner aimed Car", "Tank hide cover", "Car hold")
    assert table.refuses("Tank fire Car") == "LA-49"
    table.until("Tank", "movement")
    table.do("Tank hold give-up", "Car hold")
    assert (table["Tank"].search, table.hindrance("Tank fire Car")) == (None, 0)


def test_an_immobilized_vehicle_finds_no_spot():
    table = moving(tank())
    table.do("Tank hide cover", "gm damage Tank 120 engine")
    assert "rolls" not in table.do("gm wait 5")


@pytest.mark.parametrize(("zone", "result"), [(2, 2), (3, "LA-50")])
def test_a_hidden_vehicle_is_seen_at_long_range_LA_50(zone, result):
    assert Table(tank(), car(zone=zone, stealth=True)).hindrance("Tank fire Car") == result


@pytest.mark.parametrize(
    ("zone", "seen"), [(-3, False), (-2, True), (3, True), (8, True), (9, False)]
)
def test_a_pilot_looks_all_along_the_way_LA_58(zone, seen):
    table = moving(low(sc=2, heading=1), car(zone=zone, stealth=True))
    table.do("Jet move 25")
    assert table["Jet"].spotted == ["Car"] * seen


def test_an_aircraft_yet_to_arrive_misses_where_a_vehicle_hid_LA_58():
    table = moving(car(), low(sc=1, inbound=3), clutter="high")
    table.do("Car hide stealth die 20", "gm wait 1 @ pass")
    assert (table["Car"].stealth, table["Jet"].spotted) == (True, [])


def test_an_aircraft_that_starts_after_a_run_must_turn_about_LA_23():
    table = Table(low(sc=1, strafed=0), car())
    assert (table["Jet"].turn_about, table.refuses("Jet fire Car")) == (7, "LA-23")


@pytest.mark.parametrize(("energy", "left"), [(0, 0), (1, 6)])
def test_one_that_has_already_slowed_turns_on_the_spot_LA_25(energy, left):
    table = moving(low(sc=1, strafed=0, energy=energy), car())
    table.do("Jet move 1 sc 0", "Car hold", "Jet turn-about")
    assert table["Jet"].turn_about == left


@pytest.mark.parametrize(("turns", "replies"), [(1, ["LA-27", "LA-27"]), (2, [2, "LA-27"])])
def test_the_setting_for_return_fire_LA_R30(turns, replies):
    table, found = Table(low(sc=1), car(), settings={"return_fire_turns": turns}), []
    table.do("Jet fire Car @ fail @ fail")
    for _ in replies:
        table.until("Jet")
        assert table.refuses("Jet fire Car") == "LA-23"
        table.do("end")
        found.append(table.hindrance("Car fire Jet"))
    assert found == replies


@pytest.mark.parametrize(("on", "result"), [(True, 0), (False, "LA-R04")])
def test_the_setting_for_every_firer_LA_R04(on, result):
    guns = [GUN, GUN | {"name": "Bow", "mount": "fixed"}]
    table = Table(tank(weapons=guns), car(step=2), settings={"every_firer": on})
    table.do("Tank fire Car Gun @ fail")
    assert table.hindrance("Tank fire Car Bow") == result


@pytest.mark.parametrize(("on", "result"), [(True, 3), (False, "LA-21")])
def test_the_setting_for_movers_at_extreme_range_LA_R15(on, result):
    table = Table(tank(), car(zone=3, sc=1), settings={"extreme_movers": on})
    table.do("gm set TankGunner aimed Car")
    assert table.hindrance("Tank fire Car") == result


@pytest.mark.parametrize(
    ("on", "sc", "hidden"), [(True, 0, False), (False, 0, True), (False, 1, False)]
)
def test_the_setting_for_moving_while_hidden_LA_R29(on, sc, hidden):
    table = moving(car(stealth=True, hull_down=True), settings={"moving_ends_stealth": on})
    table.do(f"Car move 1 sc {sc}")
    assert (table["Car"].stealth, table["Car"].hull_down) == (hidden, False)


@pytest.mark.parametrize(
    "seeker", [tank(heading=1), trooper(side="red"), low(sc=0, heading=1), low(sc=1, heading=1)]
)
def test_a_search_owes_nothing_to_where_the_foe_hides(seeker):
    steps = []
    for zone in (-12, 12):
        table = moving(seeker, car(zone=zone, stealth=True, tactic="stand-and-shoot", weapons=[]))
        list(play_out(table.encounter, 2))
        steps.append(table[seeker["name"]].step)
    assert steps[0] == steps[1] > 0


def test_a_search_turns_back_and_finds_its_foe():
    hidden = car(zone=-4, stealth=True, tactic="stand-and-shoot", weapons=[])
    table = moving(tank(heading=1, spd=20), hidden)
    assert "Tank fires" not in said(play_out(table.encounter, 15))
    assert "Tank fires" in said(play_out(table.encounter, 32))


def test_a_tactic_fires_single_shots_at_extreme_range_LA_45():
    gunner = {"int": 19}
    table = moving(
        car(tactic="stand-and-shoot", gunner=gunner),
        tank(zone=5, armor=10, weapons=[], tactic="stand-and-shoot"),
    )
    assert "Car fires Autocannon" in said(play_out(table.encounter, 4))


def test_an_untrained_gunner_is_driven_up_close_LA_37():
    foe = car(zone=4, weapons=[], tactic="stand-and-shoot")
    assert "Tank fires" in said(play_out(moving(tank(gunner={"gunnery": False}), foe).encounter, 9))


def test_a_second_firers_attack_cites_its_ruling():
    table = Table(tank(weapons=[GUN, GUN | {"name": "Bow", "mount": "fixed"}]), car(step=2))
    logs = [table.encounter.apply(f"Tank fire Car {one} @ fail") for one in ("Gun", "Bow")]
    assert ["LA-R04" in cited(lines) for lines in logs] == [False, True]
