"""What a scene or a command gets for whatever it leaves out."""

import pytest

from motorpool.errors import InputError
from tests.playing import play
from tests.rulesets.lurasko.table import GUN, Table, car, facts, fighter, moving, tank, trooper


def test_a_character_with_only_a_name():
    shown = facts(play("{ruleset: lurasko, people: [{name: Al}]}", "gm start"), "Al")
    assert (shown["Stats"], shown["Injury factor"]) == ("DEX 7, INT 6, SPD 8", "6")
    assert (shown["Armor"], shown["Rifle"]) == ("16-28", "20/32")


def test_a_vehicle_with_only_a_name():
    encounter = play("{ruleset: lurasko, vehicles: [{name: Van}]}", "gm start")
    shown = facts(encounter, "Van")
    assert (shown["SPD"], shown["Seats"]) == ("20, up to SC0", "4; 6 can fight inside")
    assert (shown["Armor"], shown["Failure factor"]) == ("35-50", "15")
    assert encounter.game.scene.vehicle["Van"].weight == 6000


def test_efficiency_comes_only_with_a_turn_LA_72():
    table = Table(tank(), fighter(max_energy=100))
    assert facts(table.encounter, "Jet")["Energy"] == "50, with 0 efficiency"


def test_a_stretch_of_ground_is_crossed_on_d12_LA_10():
    assert moving(tank(), terrain=[{"zones": [0, 1]}]).roll("Tank move 4") == "d12 on 18"


@pytest.mark.parametrize(("degree", "sc", "spd"), [(1, 3, "135"), (2, 2, "90")])
def test_the_speed_that_failures_leave_LA_C17(degree, sc, spd):
    table = Table(fighter(spd=180, sc=sc, failures={"engine": degree}))
    assert facts(table.encounter, "Jet")["Effective SPD"] == spd


@pytest.mark.parametrize(("lowest", "damage"), [(125, 15), (126, 0)])
def test_the_drive_option_adds_a_quarter_LA_C13(lowest, damage):
    table = Table(tank(weapons=[GUN | {"damage": "30/100"}]), car(armor=f"{lowest}-200"))
    table.do("Tank fire Car @ pass @ drive")
    assert table["Car"].damage == damage


def test_the_die_for_a_crash_landing_LA_C19():
    assert Table(fighter(failures={"engine": 3})).roll("Jet crash-land") == "d20 on 7"


def test_the_die_to_bypass_LA_C26():
    assert Table(trooper(), trooper("Foe", "red", defending=True)).roll("Ann bypass") == "d20 on 7"


def test_a_stun_lasts_a_round_LA_C05():
    table = Table(tank(), trooper())
    table.do("gm stun Ann")
    table.until("Tank")
    assert not table["Ann"].stunned


def test_a_wait_lasts_a_minute_LA_48():
    table = moving(tank())
    table.do("Tank hide cover")
    assert table.do("gm wait").count("rolls search") == 1


def test_ten_energy_is_the_most_to_shed_LA_69():
    table = Table(fighter(energy=30, gain_energy=False))
    with pytest.raises(InputError):
        table.do("Jet shed 11")
    table.do("Jet shed")
    assert table["Jet"].energy == 20


def test_a_mount_that_starts_at_speed_has_crossed_no_other_zone_LA_21():
    table = Table(tank(step=-1), trooper(step=4, automount=True, spd=30, sc=1))
    assert table.refuses("Tank fire Ann") == "LA-21"


@pytest.mark.parametrize(("weapon", "die"), [("Breacher", "d12"), ("Rifle", "d20")])
def test_the_dice_for_defense_LA_C10(weapon, die):
    table = Table(trooper(), trooper("Foe", "red"))
    assert f"defense, {die} on 7" in table.do(f"Ann attack Foe {weapon} @ pass")
