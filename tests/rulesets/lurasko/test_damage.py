"""Falls, injuries, crashes, and when nobody can do any more harm."""

import pytest

from tests.rulesets.lurasko.table import (
    BOMB,
    GUN,
    Table,
    car,
    facts,
    fighter,
    low,
    moving,
    tank,
    trooper,
)


def test_a_fall_is_rolled_on_d20_LA_C22():
    assert Table(fighter()).roll("JetDriver bail-out") == "d20 on 7"


def test_a_ram_causes_core_injuries_and_a_bullet_any_LA_101():
    assert "Core Injury" in Table(tank(moved=1), trooper()).do("Tank ram Ann @ margin -1")
    assert "an Injury" in Table(tank(), trooper(step=2)).do("Tank fire Ann @ pass @ fail")


@pytest.mark.parametrize(("damage", "word"), [(36, "is incapacitated"), (60, "is dead")])
def test_the_log_says_once_that_someone_is_out_LA_C21(damage, word):
    table = Table(tank(), trooper())
    assert word in table.do(f"gm damage Ann {damage}")
    assert word not in table.do("gm damage Ann 1")


@pytest.mark.parametrize(("damage", "still"), [(5, (1, True)), (6, (0, False))])
def test_the_incapacitated_stop_flying_LA_C21(damage, still):
    flyer = trooper(fly_spd=30, flying=True, sc=1, damage=30)
    table = Table(tank(weapons=[GUN | {"damage": f"{damage}/55"}]), flyer)
    table.do("Tank fire Ann @ pass @ fail")
    assert (table["Ann"].sc, table["Ann"].flying) == still


def test_the_least_injury_factor_is_two_LA_C20():
    table = Table(tank(), trooper(bcon=1, wgt=1))
    assert "incapacitated" not in table.do("gm damage Ann 11")
    assert "incapacitated" in table.do("gm damage Ann 1")


def test_only_a_failure_that_costs_a_class_says_so_LA_09():
    table = Table(car(sc=1))  # SPD 40 falls to 30, and then to 20.
    assert "drops" not in table.do("gm damage Car 15 engine")
    assert "drops to SC0" in table.do("gm damage Car 15 engine")


def test_a_crash_landing_ends_the_flight_LA_C19():
    table = Table(fighter(failures={"engine": 3}, strafed=0))
    table.do("Jet crash-land @ pass")
    jet = table["Jet"]
    assert (jet.height, jet.sc, jet.energy, jet.turn_about, jet.wreck) == ("none", 0, 0, 0, "")


@pytest.mark.parametrize(("drive", "choice"), [(20, "control"), (45, "drive"), (55, "control")])
def test_extra_drive_is_the_default_only_where_it_helps_LA_C13(drive, choice):
    # Against 35-50, a quarter more turns 45 from half damage to full; 55 is full already.
    weapon = GUN | {"damage": f"30/{drive}"}
    assert f"hit: {choice}" in Table(tank(weapons=[weapon]), car()).do("Tank fire Car @ pass")


def test_a_zone_blast_catches_a_speeding_car_but_no_passing_aircraft_LA_C23():
    table = Table(tank(step=-4, weapons=[BOMB]), trooper(), car(step=2, sc=1), fighter(step=1))
    table.do("Tank fire Ann @ pass")
    assert (table["Car"].damage, table["Jet"].damage) == (10, 0)


def test_a_burst_takes_each_target_once_LA_39():
    table = Table(car(gunner={"full_auto_skill": True}), trooper(side="red", step=5))
    assert table.refuses("Car fire Ann also Ann") == "LA-39"


@pytest.mark.parametrize(
    ("piece", "settings", "stalemate"),
    [
        (tank(failures={"weaponry": 2}), {}, False),
        (tank(failures={"weaponry": 3}), {}, True),
        (car(side="red", weapons=[], spd=50), {}, True),  # It rams for 60, short of armor 100.
        (car(side="red", weapons=[]), {"armor_stops_rams": False}, False),
        (car(side="red", weapons=[], failures={"engine": 3}), {}, True),
        (low(weapons=[], energy=50, failures={"engine": 3}), {}, False),
    ],
)
def test_a_stalemate_needs_harm_to_be_impossible_LA_R32(piece, settings, stalemate):
    wall = tank("Wall", "blue", armor="100-100", weapons=[], failures={"engine": 3})
    table = Table(piece, wall, settings={"stalemate_rounds": 1, **settings})
    while table.state.turns.round == 1:
        table.do("end")
    assert (table.ending == "stalemate") == stalemate


@pytest.mark.parametrize("kind", ["mobility", "engine"])
def test_three_degrees_leave_no_speed_LA_C17(kind):
    table = Table(car(failures={kind: 3}))
    assert facts(table.encounter, "Car")["Effective SPD"] == "0"


def test_past_two_degrees_speed_falls_no_more_until_the_cap_LA_C17():
    table = moving(tank(failures={"engine": 3}), settings={"failure_cap": 4})
    assert table.roll("Tank move 4") == "d12 on 9"
