"""Moves, charges, shoves and collisions, to the metre."""

import pytest

from tests.playing import cited
from tests.rulesets.infinite.table import Table, car, cy, hits, horse, mech, rival

CALM = {"speed_rollover": False, "ram_rollover": False}
DI = cy(2, name="Di", side="a", initiative_roll=10)


@pytest.mark.parametrize(("x", "bonus"), [(3.3, 1), (4.2, 1), (4.3, 2), (5.3, 3), (42.3, 9)])
def test_each_metre_of_a_charge_is_a_die_INF_C22_INF_91(x, bonus):
    table = Table(horse(strength=9, base_defense=12), cy(x))
    assert f"+{bonus} charge" in table.do("Ada charge Cy attacks mount" + hits(0))


@pytest.mark.parametrize(
    ("sheet", "command", "mounted"), [(horse(), "Ada", True), (DI, "Di", False)]
)
def test_the_rule_behind_a_charge_INF_C22_INF_91(sheet, command, mounted):
    lines = Table(sheet, cy(12)).encounter.apply(f"{command} charge Cy")
    assert cited(line for line in lines if "charges" in line.text) - {"INF-R18"} == {
        "INF-91" if mounted else "INF-C22"
    }
    assert ("INF-91" in cited(lines)) == mounted


@pytest.mark.parametrize(
    ("who", "attacks"), [("both", [1, 1]), ("rider", [0, 1]), ("mount", [1, 0])]
)
def test_who_strikes_in_a_charge_INF_91(who, attacks):
    log = Table(horse(), cy(12)).do(f"Ada charge Cy attacks {who}")
    assert [log.count(f"{name} attacks") for name in ("Horse", "Ada")] == attacks


def test_a_charge_from_no_higher_than_reach_INF_R18():
    assert "charges" in Table(horse(flies=True, altitude=2), cy(12)).do("Ada charge Cy")
    assert Table(horse(flies=True, altitude=3), cy(12)).refuses("Ada charge Cy") == "INF-R18"


@pytest.mark.parametrize(("x", "stop"), [(3.5, 1.5), (9, 7), (30, 9)])
def test_an_approach_stops_at_half_reach_INF_R18(x, stop):
    table = Table(DI | {"at": [0, 0]}, cy(x), script="Di approach Cy")
    assert table["Di"].at == (stop, 0)


def test_the_longest_walk_INF_R18():
    assert Table(cy(0), script="Cy move 9,0")["Cy"].at == (9, 0)
    assert Table(cy(0)).refuses("Cy move 9.1,0") == "INF-R18"


def test_a_mount_faces_the_way_it_went_INF_87():
    assert Table(horse(), script="Ada move 3,4")["Horse"].heading == 143.13
    assert Table(horse(), script="Ada move 0,0")["Horse"].heading == 90


@pytest.mark.parametrize(("ours", "x", "prone"), [(1, 5, False), (2, 6, True)])
def test_a_bull_rush_won_by_one_INF_C23(ours, x, prone):
    dice = hits(1) + hits(ours) + hits(1)
    table = Table(mech(), cy(5))
    assert ("holds off" in table.do("Bo bull-rush Cy" + dice)) != prone
    assert table["Cy"].at == (x, 0)
    assert Table(mech(), cy(5), script="Bo bull-rush Cy prone" + dice)["Cy"].prone == prone


@pytest.mark.parametrize(("size", "penalties"), [(4, ["Cy"]), (5, []), (6, ["Di"])])
def test_one_size_is_one_die_INF_C23(size, penalties):
    log = Table(DI, cy(size=size)).do("Di grapple Cy" + hits(1) + hits(1) + hits(0))
    marked = [line for line in log.splitlines() if "Size" in line]
    assert [line.split()[0] for line in marked] == penalties
    assert all("-1 Size" in line for line in marked)


@pytest.mark.parametrize("command", ["grapple", "trip", "bull-rush"])
def test_a_missed_opening_hit_ends_it_INF_C23(command):
    assert Table(DI, cy()).outcome(f"Di {command} Cy", [0]) is False


@pytest.mark.parametrize(("saved", "dc"), [(2, 12), (3, 13), (6, 14)])
def test_three_successes_raise_the_flip_dc_INF_73(saved, dc):
    for got in (dc - 1, dc):
        table = Table(car(), cy(strength=11), script="Ada end")
        assert table.outcome("Cy flip Car", [saved, got]) is (got == dc)


@pytest.mark.parametrize(
    ("speed", "impact"), [(9, 0), (10, 1), (109, 10), (199, 19), (200, 20), (210, 20)]
)
def test_impact_INF_58(speed, impact):
    table = Table(car(speed=300, current_speed=speed, structure=99), cy(), settings=CALM)
    assert f"an impact of {impact}." in table.do("Ada drive")


def test_a_move_of_one_metre_hits_and_frees_INF_56_INF_62():
    assert "runs over" in Table(car(current_speed=1), cy(2.5)).do("Ada drive")
    assert "runs over" not in Table(car(), cy(1)).do("Ada drive")
    table = Table(car(current_speed=20), cy(20), script="Ada drive" + hits(0))
    table.do("gm set Car speed 1; gm turn Ada; Ada drive")
    assert table["Cy"].held_by == ""


@pytest.mark.parametrize(("x", "holder"), [(18.3, ""), (18.4, "Car"), (21.6, "Car"), (21.7, "")])
def test_who_is_under_a_machine_INF_62(x, holder):
    table = Table(car(current_speed=20), cy(x), script="Ada drive" + hits(0))
    assert table["Cy"].held_by == holder


@pytest.mark.parametrize(("sheet", "dc"), [({"size": 13}, 6), ({"escape_dc": 2}, 2)])
def test_getting_out_from_under_INF_62(sheet, dc):
    for got in (dc - 1, dc):
        table = Table(car(current_speed=20, **sheet), cy(20), script=f"Ada drive{hits(0)}; Ada end")
        assert table.outcome("Cy escape", [got]) is (got == dc)


@pytest.mark.parametrize(("heading", "speed"), [(225, 70), (90, 10), (45, 10), (44, 40)])
def test_more_arcs_of_a_collision_INF_64_INF_R09(heading, speed):
    other = rival(at=[30, 0], heading=heading, current_speed=30)
    assert f"at {speed} m a round:" in Table(car(current_speed=40), other).do("Ada drive")


def test_a_parked_machine_is_pushed_by_its_damage_INF_61_INF_64():
    table = Table(car(current_speed=50), rival(at=[30, 0]), settings=CALM)
    assert "gives way" not in table.do("Ada drive")
    assert (table["Rival"].at, table["Rival"].speed, table["Car"].speed) == ((32, 0), 0, 0)


def test_an_obstacle_stands_on_the_ground_INF_R18():
    def struck(altitude):
        flyer = car(size=10, flies=True, mobility="good", altitude=altitude, current_speed=20)
        return "rams" in Table(flyer, obstacles=[{"at": [9, 0]}]).do("Ada drive")

    assert (struck(1), struck(2)) == (True, False)


@pytest.mark.parametrize(("speed", "falls"), [(49, True), (50, False)])
def test_half_speed_keeps_a_flyer_up_INF_C20(speed, falls):
    table = Table(car(flies=True, altitude=999, current_speed=speed), script="Ada drive")
    assert table["Car"].altitude == (819 if falls else 999)


def test_a_flyer_rams_one_above_it_INF_52_INF_56():
    flying = {"flies": True, "mobility": "good"}
    pieces = car(current_speed=50, **flying), rival(at=[24, 0], altitude=18, **flying)
    assert "rams Rival" in Table(*pieces, settings=CALM).do("Ada ram Rival")


@pytest.mark.parametrize(("after", "allowed"), [(1, False), (2, True)])
def test_its_own_size_between_turns_INF_C20(after, allowed):
    table = Table(car(current_speed=10), script="Ada drive turn 90; Ada end")
    command = f"Ada drive turn 90 after {after}"
    assert "turns" in table.do(command) if allowed else table.refuses(command) == "INF-C20"


def test_a_nimble_machine_turns_on_the_spot_INF_C20_INF_38():
    table = Table(car(mobility="good", heading=350), script="Ada turn 20.125; Ada turn 1")
    assert table["Car"].heading == 11.125


@pytest.mark.parametrize(
    ("command", "heading", "at"),
    [
        ("toward 20,0", 90, (20, 0)),
        ("toward 1000,1", 90.057, (20, 0.02)),
        ("turn -90", 0, (0, -20)),
    ],
)
def test_steering_INF_38(command, heading, at):
    table = Table(car(current_speed=20), script=f"Ada drive {command}")
    assert (table["Car"].heading, table["Car"].at) == (heading, at)


def test_heading_for_the_spot_of_the_turn_is_no_turn_INF_38():
    table = Table(car(current_speed=20), script="Ada drive after 10 toward 10,0")
    assert (table["Car"].heading, table["Car"].at) == (90, (20, 0))


@pytest.mark.parametrize(("got", "speed"), [(1, 70), (2, 50), (5, 30), (6, 10)])
def test_two_successes_for_each_acceleration_INF_54(got, speed):
    assert Table(car(current_speed=70), script="Ada e-brake" + hits(got))["Car"].speed == speed


@pytest.mark.parametrize(("speed", "lethal"), [(3, 0), (4, 1), (7, 2)])
def test_the_slowest_bail_that_hurts_INF_49(speed, lethal):
    table = Table(car(current_speed=speed), script="Ada bail" + (hits(0) if lethal else ""))
    assert table["Ada"].lethal == lethal


@pytest.mark.parametrize(("size", "moves"), [(49, 2), (50, 3)])
def test_each_move_of_a_long_climb_INF_48(size, moves):
    table = Table(car(size=size, pilot=None), cy(side="a"))
    assert f"1 of {moves} moves" in table.do("Cy enter Car")
    assert ("gets into" in table.do("Cy enter Car")) == (moves == 2)


def test_a_gap_of_just_five_metres_is_a_catch_INF_R19():
    pieces = car(role="quarry", size=11), rival(role="pursuer", at=[-7.4, 0], size=13)
    assert Table(*pieces, script="Ada drive", goal="catch").ending == "caught"


def test_a_lead_of_just_400_metres_is_an_escape_INF_R19():
    pieces = car(role="quarry", at=[512.05, 0]), rival(role="pursuer", at=[112.05, 0])
    assert Table(*pieces).ending == "escaped"


@pytest.mark.parametrize(("size", "x"), [(6, 4.1), (11, 4.6)])
def test_two_metres_are_two_dice_at_any_size_INF_C22(size, x):
    assert "+2 charge" in Table(horse(size=size), cy(x)).do("Ada charge Cy attacks mount")


def test_a_ram_is_aimed_from_where_the_machine_stands_INF_56():
    assert Table(car(current_speed=20), cy(9, 9), script="Ada ram Cy")["Car"].heading == 135


@pytest.mark.parametrize(("x", "stride"), [(18, True), (18.1, False)])
def test_a_robot_drags_as_far_as_its_acceleration_INF_47_INF_R18(x, stride):
    table = Table(mech(), cy(5), script="Bo grapple Cy" + hits(1) + hits(1) + hits(0))
    command = f"Bo drag Cy {x},0"
    assert "drags" in table.do(command) if stride else table.refuses(command) == "INF-R18"


@pytest.mark.parametrize(("x", "clear"), [(3.5, True), (3.6, False)])
def test_walking_up_to_an_obstacle_INF_R18(x, clear):
    table, command = Table(cy(0), obstacles=[{"at": [5, 0]}]), f"Cy move {x},0"
    assert "moves" in table.do(command) if clear else table.refuses(command) == "INF-R18"


@pytest.mark.parametrize(("size", "reaches"), [(3, False), (4, True)])
def test_two_categories_up_is_within_arms_reach_INF_81(size, reaches):
    table, command = Table(car(size=13), cy(size=size), script="Ada end"), "Cy attack Ada"
    assert "attacks" in table.do(command) if reaches else table.refuses(command) == "INF-81"


@pytest.mark.parametrize(("size", "fits"), [(5, True), (6, False)])
def test_a_pillion_as_large_as_the_driver_INF_44(size, fits):
    table, command = Table(car(type="light"), cy(size=size), script="Ada end"), "Cy enter Car"
    assert "gets into" in table.do(command) if fits else table.refuses(command) == "INF-44"


def test_only_a_second_seat_lets_a_driver_move_over_INF_47_INF_50():
    assert Table(mech()).refuses("Bo leave-controls") == "INF-47"
    assert Table(car(passengers=1), script="Ada leave-controls")["Car"].pilot == ""


@pytest.mark.parametrize(("own", "size"), [(5, 16), (16, 5)])
def test_a_harmless_bump_tips_no_small_machine_INF_72(own, size):
    table = Table(car(size=own, current_speed=30), rival(size=size, at=[20, 0]), settings=CALM)
    table.do("Ada drive")
    assert (table["Car"].rolled_over, table["Rival"].rolled_over) == (False, False)


def test_a_flyer_that_hits_on_the_way_down_stops_at_that_height_INF_52_INF_74():
    flying = {"flies": True, "mobility": "good"}
    pieces = car(current_speed=50, altitude=30, **flying), rival(at=[20, 0], altitude=15, **flying)
    table = Table(*pieces, settings=CALM, script="Ada drive climb -30")
    assert (table["Car"].at, table["Car"].altitude) == ((17.6, 0), 17)


@pytest.mark.parametrize(("y", "left"), [(14, 1), (15, 0)])
def test_the_run_up_to_a_collision_counts_between_turns_INF_C20(y, left):
    # The two Size 12 cars touch 2.4 m apart, so the run is 11.6 or 12.6 m of the 12 needed.
    table = Table(car(current_speed=30), rival(at=[0, y]), script="Ada ram Rival", settings=CALM)
    if left:
        assert table.refuses("Ada turn 90") == "INF-C20"
    else:
        assert "turns" in table.do("Ada turn 90")


@pytest.mark.parametrize(("y", "able"), [(45, False), (45.5, True)])
def test_a_robots_charge_counts_between_turns_INF_C20_INF_47(y, able):
    # It stops 5.5 m short of Cy's centre, and must run 40 m after swinging south.
    table = Table(mech(mobility="average", current_speed=30), cy(0, y))
    table.do("Bo charge Cy" + hits(0) + "; gm turn Bo")
    assert "turns" in table.do("Bo turn 9") if able else table.refuses("Bo turn 9") == "INF-C20"


def test_a_climb_of_the_whole_speed_goes_straight_up_INF_52():
    table = Table(car(flies=True, current_speed=50), script="Ada drive climb 50")
    assert (table["Car"].at, table["Car"].altitude) == ((0, 0), 50)


def test_bearings_to_the_west_INF_38_INF_87():
    assert Table(horse(), script="Ada move -9,0")["Horse"].heading == 270
    table = Table(car(heading=350, current_speed=20))
    assert "turns 55° right" in table.do("Ada drive toward 9,-9")


@pytest.mark.parametrize("at", [(9, 1.5), (9, -1.5), (0, 1)])
def test_what_only_grazes_or_lies_abeam_is_not_hit_INF_R18(at):
    # Heading north, so that the path is exact: the half-widths come to 1.5 m.
    table = Table(car(size=10, heading=0, current_speed=20), cy(at[1], -at[0]))
    assert "Cy" not in table.do("Ada drive")


def test_what_already_touches_is_hit_on_the_spot_INF_56_INF_64():
    table = Table(car(current_speed=20), rival(at=[2, 0]), script="Ada drive", settings=CALM)
    assert (table["Car"].at, table["Car"].speed) == ((0, 0), 0)


def test_a_rider_who_has_the_reins_in_hand_may_charge_INF_88_INF_91():
    for command in ("Ada charge Cy", "Horse charge Cy"):
        assert "Horse charges" in Table(horse(), cy(20), script="Ada control").do(command)


def test_a_flyer_that_is_rammed_to_a_halt_or_wrecked_falls_INF_C20_INF_74():
    flying = {"flies": True, "altitude": 999, "current_speed": 50}
    pieces = car(mobility="good", **flying), rival(at=[20, 0], **flying)
    table = Table(*pieces, script="Ada drive", settings=CALM)
    assert (table["Car"].altitude, table["Rival"].altitude) == (999, 819)
    table.do("gm damage Car 30 @ 10 1")
    assert table["Car"].altitude == 819


def test_driving_too_slowly_does_not_stop_a_fall_INF_74():
    table = Table(car(flies=True, altitude=999), script="Ada end; Ada accelerate")
    assert (table["Car"].altitude, table["Car"].at) == (999 - 180 - 360, (0, 0))


def test_a_driver_who_is_pushed_from_the_seat_falls_at_speed_INF_44_INF_49():
    table = Table(car(type="light", current_speed=10), cy(), script="gm turn Cy")
    table.do("Cy bull-rush Ada" + hits(1) + hits(1) + hits(0) + hits(0))
    assert (table["Ada"].aboard, table["Ada"].lethal) == ("", 3)
