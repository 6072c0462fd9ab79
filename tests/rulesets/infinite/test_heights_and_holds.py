"""Where height or a hold meets another rule."""

import pytest

from tests.rulesets.infinite.table import Table, car, cy, hits, horse, mech, rival

WIN = hits(1) + hits(1) + hits(0)
JET = car(flies=True, altitude=900, current_speed=10, driver={"health": 50})


def test_a_flyer_drops_once_a_round_INF_74_INF_C17():
    table = Table(JET, cy(initiative_roll=10, composure=9))
    table.do("gm set Car altitude 720; gm set Car fallen 180; gm set Car moved true; Cy end")
    table.do("Ada accelerate")  # 30 is still under half Speed
    assert table["Car"].altitude == 720
    table.do("Ada end; Cy end; Ada drive")
    assert table["Car"].altitude == 360


def test_a_granted_move_adds_no_second_drop_INF_15_INF_74():
    table = Table(JET, cy(), script="gm set Car fallen 180; gm effect Ada move; Ada drive; Ada end")
    assert table["Car"].altitude == 540  # the second round of a fall is 360 m


def test_jumping_from_a_falling_flyer_counts_the_whole_fall_INF_49_INF_C17():
    table = Table(JET | {"altitude": 182, "current_speed": 0}, script="Ada drive")
    assert "as from 182 m" in table.do("Ada bail")


def test_the_crew_of_a_flyer_that_explodes_as_it_falls_fall_the_whole_way_INF_77_INF_C17():
    table = Table(JET | {"altitude": 182}, script="gm set Car condition burning")
    assert "as from 182 m" in table.do("Ada end")


def test_a_rider_dragged_off_in_the_air_falls_INF_97_INF_C17():
    robot = mech(flies=True, altitude=33, side="b", at=[5, 0])
    table = Table(horse(flies=True, altitude=33, driver={"health": 30}), robot)
    table.do("gm turn Bo; Bo grapple Ada" + WIN + "; Bo drag Ada 6,0" + hits(0))
    assert (table["Ada"].lethal, table["Ada"].held_by) == (10, "")  # (33 - 3) / 3


@pytest.mark.parametrize(("altitude", "able"), [(2, True), (3, False)])
def test_nothing_is_picked_up_from_high_in_the_air_INF_92(altitude, able):
    table = Table(horse(flies=True, altitude=altitude))
    assert table.do("Ada pick-up") if able else table.refuses("Ada pick-up") == "INF-92"


def test_approaching_a_flyer_stops_beneath_it_INF_R18():
    table = Table(JET, cy(3), script="gm turn Cy; Cy approach Car")
    assert table["Cy"].at == (0, 0)


def test_a_climbing_flyer_pins_nobody_INF_62():
    flyer = car(flies=True, mobility="good", current_speed=12, size=20)
    table = Table(flyer, cy(2.4))
    assert "runs over" in table.do("Ada drive climb 11" + hits(0))
    assert not table["Cy"].held_by


def test_a_pinned_mount_drops_its_rider_INF_62_INF_97():
    truck = rival(size=20, current_speed=20, at=[-20, 0])
    table = Table(horse(), truck, script="Ada end; Eve drive" + hits(0))
    assert (table["Horse"].held_by, table["Ada"].aboard) == ("Rival", "")


@pytest.mark.parametrize("parting", ["gm effect Horse teleport to 90,0", "gm move Horse 90,0"])
def test_a_hold_on_a_rider_ends_when_the_mount_is_taken_away_INF_C23(parting):
    table = Table(horse(), cy(), script="Ada end; Cy grapple Ada" + WIN)
    table.do(parting)
    assert not table["Ada"].held_by


def test_a_hold_on_a_biker_ends_when_the_bike_is_knocked_away_INF_C23():
    table = Table(car(type="light", size=7), mech(at=[0, 6]), cy(3))
    table.do("gm turn Cy; Cy grapple Ada" + WIN + "; gm turn Bo")
    table.do("Bo bull-rush Car @ none" + hits(1) + hits(7) + hits(0))
    assert (table["Car"].at, table["Ada"].held_by) == ((0, -7), "")


def test_a_hold_on_a_flyer_ends_when_it_falls_INF_C23_INF_74():
    robot = mech(flies=True, altitude=900, side="b", at=[5, 0])
    table = Table(JET, robot, script="gm turn Bo; Bo grapple Car @ none" + WIN)
    table.do("gm turn Ada; Ada end")
    assert (table["Car"].altitude, table["Car"].held_by) == (720, "")


def test_an_overrun_does_not_pass_through_a_wall_INF_C24_INF_R18():
    table = Table(cy(0), cy(2, name="Di", side="a"), obstacles=[{"at": [4, 0]}])
    assert table.refuses("Cy overrun Di") == "INF-R18"
