"""Momentum, collisions, rollovers, flight and seats."""

import pytest

from motorpool.errors import InputError
from tests.rulesets.infinite.table import Table, car, cy, hits, mech, rival

GUN = [{"name": "Gun", "damage": 2, "ammo": 1}]
CALM = {"speed_rollover": False, "ram_rollover": False}


@pytest.mark.parametrize(
    ("start", "pace", "speed"),
    [
        (30, "accelerate", 50),
        (30, "brake", 10),
        (30, "", 30),
        (10, "brake", 0),
        (90, "accelerate", 100),
    ],
)
def test_speed_changes_before_the_move_INF_52_INF_37(start, pace, speed):
    table = Table(car(current_speed=start), script=f"Ada drive {pace}", settings=CALM)
    assert (table["Car"].speed, table["Car"].at) == (speed, (speed, 0))
    assert table.refuses("Ada drive") == "INF-52"
    table.do("Ada end")
    assert table["Car"].at == (speed, 0)


def test_only_the_vehicles_own_movement_bonus_counts_INF_28_INF_37():
    bonus = [{"on": "movement", "value": 100}]
    assert Table(car(driver={"bonuses": bonus})).fact("Car", "Speed") == "100 m, Acceleration 20"
    assert (
        Table(car(bonuses=bonus, acceleration=30)).fact("Car", "Speed") == "200 m, Acceleration 60"
    )


def test_an_undriven_machine_coasts_into_things_INF_53():
    table = Table(car(current_speed=40), cy(20), script="Ada end" + hits(0))
    assert (table["Car"].at, table["Cy"].lethal) == ((40, 0), 4)
    table.do("gm set Car pilot ''; Cy end; Ada end; Cy end")
    assert table["Car"].at == (80, 0)


def test_turning_INF_38_INF_C20_INF_R17():
    table = Table(car(current_speed=10))
    assert table.refuses("Ada drive turn 91") == "INF-C20"
    table.do("Ada drive turn 90")
    assert table["Car"].at == (0, 10)
    assert table.refuses("Ada turn 10") == "INF-C20"
    table.do("Ada end; Ada drive accelerate turn -90 after 2; Ada turn 45")
    assert (table["Car"].at, table["Car"].heading) == ((28, 12), 135)
    assert table.fact("Ada", "Actions left") == "swift"


def test_braking_out_of_turn_costs_the_next_swift_INF_C07():
    table = Table(car(current_speed=60), cy(0, 50), script="Ada end; Ada emergency-brake" + hits(4))
    assert table["Car"].speed == 20
    assert table.refuses("Ada emergency-brake") == "INF-C07"
    table.do("Cy end")
    assert table.fact("Ada", "Actions left") == "standard + move"


@pytest.mark.parametrize(
    ("changes", "scene", "dc"),
    [({}, {}, 6), ({"size": 15}, {}, 5), ({"size": 90}, {}, 1), ({}, {"terrain_dc": 2}, 8)],
)
def test_the_rollover_dc_INF_69_INF_70(changes, scene, dc):
    for got in (dc - 1, dc):
        table = Table(car(current_speed=76, **changes), script="Ada drive" + hits(got), **scene)
        assert table["Car"].rolled_over == (got < dc)


def test_no_check_at_three_quarters_and_none_passed_without_a_driver_INF_R10():
    assert "rollover" not in Table(car(current_speed=75)).do("Ada drive")
    assert Table(car(current_speed=76, pilot=None), cy(0, 50, side="a"), script="Cy end")[
        "Car"
    ].rolled_over


def test_a_ram_knocks_back_INF_61_INF_56():
    table = Table(car(current_speed=50), cy(10, size=7), script="Ada drive" + hits(1) + hits(3))
    assert (table["Cy"].lethal, table["Cy"].at, table["Car"].speed) == (4, (14, 0), 50)
    assert not table["Car"].rolled_over
    assert "runs over" in Table(car(current_speed=50), cy(10, size=6)).do("Ada drive")


def test_sparing_wholly_stops_the_car_INF_57_INF_63():
    table = Table(car(current_speed=50), cy(10), script="Ada drive spare" + hits(3) + hits(2))
    assert (table["Cy"].lethal, table["Car"].speed, table["Car"].at) == (0, 0, (8.3, 0))


def test_pinning_INF_62_INF_C19():
    table = Table(
        car(current_speed=20), cy(20, strength=5), script="Ada drive" + hits(0) + "; Ada end"
    )
    assert table.refuses("Cy move 25,5") == "INF-C23"
    table.do("Cy escape" + hits(2))
    assert table["Cy"].held_by == "Car"
    table.do("gm turn Cy; Cy escape" + hits(3))
    assert not table["Cy"].held_by


@pytest.mark.parametrize(
    ("heading", "settings", "lost"),
    [
        (270, {}, 8),
        (225, {}, 8),
        (225, {"head_on_arc": 30}, 4),
        (180, {}, 4),
        (90, {}, 0),
        (270, {"fall_cap": 5}, 2),
    ],
)
def test_closing_speed_INF_64_INF_58_INF_R01(heading, settings, lost):
    other = rival(at=[30, 0], heading=heading, current_speed=40)
    table = Table(car(current_speed=70), other, settings=CALM | settings)
    table.do("Ada drive" + hits(1) + hits(3))
    assert (table["Rival"].structure, table["Car"].at) == (20 - lost, (25.6, 0))


@pytest.mark.parametrize(("size", "tips"), [(36, False), (37, True)])
def test_hitting_a_giant_INF_72(size, tips):
    wall = [{"name": "Wall", "at": [30, 0], "size": size, "hardness": 0}]
    table = Table(car(current_speed=40), script="Ada drive", obstacles=wall, settings=CALM)
    assert (table["Car"].rolled_over, table["Car"].speed, table["Car"].structure) == (tips, 0, 19)


def test_width_on_the_plane_INF_R18():
    def struck(**settings):
        return "runs over" in Table(car(current_speed=20), cy(10, 2), settings=settings).do(
            "Ada drive"
        )

    assert (struck(), struck(metres_per_size=0.3)) == (False, True)


def test_rolled_over_INF_67():
    table = Table(car(rolled_over=True))
    assert table.refuses("Ada drive") == "INF-67"
    table.do("Ada bail")
    assert table.fact("Ada", "Actions left") == "none"
    table = Table(mech(rolled_over=True))
    assert table.fact("Mech", "Defense") == "11"
    table.do("Bo rise; Bo drive accelerate")
    assert table["Mech"].speed == 18


def test_helpers_may_add_loads_instead():
    crew = cy(strength=3), cy(-3, name="Di", strength=3)
    table = Table(car(rolled_over=True), *crew, script="gm turn Cy", settings={"righting": "loads"})
    assert table.refuses("Cy right Car Di") == "INF-68"


def test_a_stalled_flyer_falls_and_lands_overturned_INF_74():
    flyer = car(flies=True, altitude=200, current_speed=60, structure=40, driver={"health": 20})
    table = Table(flyer, script="Ada drive brake; Ada end")
    assert (table["Car"].altitude, table["Car"].rolled_over) == (20, False)
    table.do("Ada end" + hits(0))
    assert (table["Car"].structure, table["Car"].rolled_over, table["Ada"].lethal) == (20, True, 10)
    table = Table(flyer, script="Ada drive brake; Ada end; Ada drive accelerate climb 36; Ada end")
    assert (table["Car"].altitude, table["Car"].fallen, table["Car"].at) == (56, 0, (88, 0))


@pytest.mark.parametrize(("size", "moves"), [(29, 1), (30, 2)])
def test_getting_in_INF_48(size, moves):
    table = Table(car(size=size, pilot=None), cy(side="a"))
    for _ in range(moves):
        assert not table["Cy"].aboard
        table.do("Cy enter Car")
    assert table["Car"].pilot == "Cy"


def test_one_operator_a_round_INF_50_INF_R05_INF_45():
    table = Table(car(weapons=GUN, crew=[{"name": "Di"}]), cy(0, 20))
    table.do("Ada drive accelerate; Ada attack Cy; gm set Car pilot ''; gm turn Di")
    assert table.refuses("Di move 1,1") == "INF-45"
    table.do("Di take-controls")
    assert table.refuses("Di evade") == "INF-50"
    table.do("gm turn Ada; gm turn Di; Di evade; Di leave-controls")
    assert not table["Car"].pilot


def test_clingers_ride_along_and_act_INF_51():
    table = Table(car(), cy(0, 3, weapons=GUN), cy(0, 30, name="Di", side="a"))
    table.do("gm turn Cy; Cy enter Car clinging; Cy attack Di; gm turn Ada; Ada drive accelerate")
    assert (table["Cy"].at, table["Cy"].ammo) == ((20, 0), {"Gun": 0})


def test_light_vehicles_INF_44():
    table = Table(car(type="light", weight=40), cy(weapons=GUN, side="a", size=6), script="Ada end")
    table.do("Cy attack Ada" + hits(1))
    assert table["Ada"].lethal == 1
    assert table.refuses("Cy enter Car") == "INF-44"
    table.do("Cy end; Ada bail; Ada carry Car; gm turn Ada; Ada move 5,5")
    assert table["Car"].at == (5, 5)
    with pytest.raises(InputError, match="INF-44"):
        Table(car(type="light", crew=[{"name": "Hand", "count": 3}]))


@pytest.mark.parametrize(
    ("rank", "cell"),
    [("DD", "3 × standard"), ("C", "3 × large"), ("B", "2 × fusion"), ("A", "3 × fusion")],
)
def test_power_over_days_INF_27(rank, cell):
    table = Table(car(rank=rank, tank=3), script="gm days 2; Ada drive; Ada end; gm days 1")
    assert table.refuses("Ada drive") == "INF-27"
    assert cell in table.do("gm refuel Car; Ada drive")
    assert "drives" in Table(car(rank="S")).do("gm days 99; Ada accelerate")


def test_ammunition_and_capsule_INF_30():
    table = Table(car(weapons=GUN), cy(20), script="Ada attack Cy; gm turn Ada")
    assert table.refuses("Ada attack Cy") == "INF-30"
    assert "attacks" in table.do("gm reload Car; Ada attack Cy")
    assert table.fact("Car", "Capsule") == "bound"
    assert Table(car(from_overseer=False)).fact("Car", "Capsule") == "none"


def test_essence_INF_01_INF_R16():
    assert Table(car(), tech_suppression=True).refuses("Ada drive") == "INF-01"
    table = Table(car(supernatural=True), script="Ada drive", tech_suppression=True)
    assert table.fact("Car", "Essence") == "anomalous"
    assert Table(car(type="animal")).fact("Car", "Essence") == "natural"


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (car(equipment=["Shield"]), "INF-26"),
        (mech(equipment=["Axe", "Shield", "Lamp"]), "2 equipment slots"),
        (mech(crew=["Di"]), "INF-47"),
        (car(current_speed=101), "INF-37"),
        (car(supernatural=True, essence="technological"), "INF-01"),
        (car(bonuses=[{"on": "defense", "value": 1, "type": "Natural Armor"}]), "INF-25"),
    ],
)
def test_bad_sheets_name_their_rule(sheet, message):
    with pytest.raises(InputError, match=message):
        Table(sheet)


@pytest.mark.parametrize(
    ("keys", "script", "ending"),
    [
        ({}, "Ada drive accelerate", None),
        ({"settings": {"escape_distance": 60}}, "Ada drive accelerate", "escaped"),
        ({}, "gm turn Eve; Eve drive", None),
        ({"goal": "catch"}, "gm turn Eve; Eve drive", "caught"),
        ({"goal": "catch", "settings": {"catch_distance": 2}}, "gm turn Eve; Eve drive", None),
        ({}, "gm set Car rolled_over true", "caught"),
    ],
)
def test_how_a_chase_ends_INF_R19(keys, script, ending):
    pursuer = rival(role="pursuer", at=[-40, 0], current_speed=34)
    assert Table(car(role="quarry"), pursuer, script=script, **keys).ending == ending


def test_how_a_fight_ends():
    script = "gm set Rival structure 0 @ 10 1"
    assert Table(car(), rival(), script=script).ending is None
    assert Table(car(), rival(), script=script, goal="wreck").ending == "a wins"
    assert Table(car(), rival(), script="gm set Ada lethal 8").ending == "b wins"


def test_short_keys_are_read():
    driver = {"name": "Ada", "DEX": 4, "Per": 3, "int": 4, "drive": 4}
    table = Table(car(pilot=driver, armor=None, armour=2, weapons=[{"name": "Gun", "AP": 3}]))
    assert (table.fact("Car", "Defense"), table.fact("Car", "Reflex")) == ("3", "9 DP")
    assert "AP 3" in table.fact("Car", "Gun")
    table.do("gm set Ada INT 5")
    assert table.fact("Car", "Reflex") == "10 DP"
    with pytest.raises(InputError, match="twice"):
        Table(cy(dex=3, dexterity=4))


def test_driving_off_someone_frees_them_without_a_second_blow_INF_62():
    table = Table(car(current_speed=20), cy(21), script="Ada drive" + hits(0))
    assert table["Cy"].held_by == "Car"
    table.do("gm turn Ada; Ada drive")
    assert (table["Cy"].held_by, table["Cy"].lethal) == ("", 2)


@pytest.mark.parametrize(
    ("setting", "roll"), [("speed_rollover", "rollover check"), ("ram_rollover", "stay upright")]
)
def test_either_rollover_roll_can_be_switched_off(setting, roll):
    for on in (True, False):
        table = Table(car(current_speed=80), cy(10, size=7), settings=CALM | {setting: on})
        assert (roll in table.do("Ada drive" + hits(0))) == on
