"""The GM adds, removes, moves and changes pieces, and lays out the ground."""

import json

import pytest

from motorpool.errors import InputError
from tests.rulesets.lurasko.table import GUN, Table, car, fighter, moving, tank, trooper


def add(table, sheet):
    kind = "vehicle" if "failure_factor" in sheet else "person"
    table.do(f"gm add {kind} {json.dumps(sheet)}")


@pytest.mark.parametrize(("roll", "after"), [(0, "Bo"), (15, "New")])
def test_a_newcomer_goes_this_round_if_their_place_is_still_to_come(roll, after):
    table = Table(trooper(initiative_roll=5), trooper("Bo", "red"))
    add(table, trooper("New", initiative_roll=roll))
    table.do("end")
    assert table.now == after


@pytest.mark.parametrize(
    ("sheet", "inbound"),
    [(fighter("New"), 1), (fighter("New", inbound=3), 3), (car("New", sc=1), 0)],
)
def test_an_aircraft_that_joins_is_noticed_a_round_ahead_LA_26(sheet, inbound):
    table = Table(tank())
    add(table, sheet)
    assert table["New"].inbound == inbound


@pytest.mark.parametrize(
    "second_side", ["gm add person {name: Bo, side: red}", "gm set Bo sheet.side red"]
)
def test_a_scene_can_be_won_once_it_has_had_two_sides_LA_R32(second_side):
    table = Table(trooper(), *[trooper("Bo")] * ("set" in second_side))
    table.do(second_side, "gm remove Bo")
    assert table.ending == "blue wins"


def test_after_a_given_turn_the_order_goes_on_from_there():
    table = Table(*(trooper(name) for name in "ABCD"))
    table.do("gm turn B", "end")
    assert table.now == "C"
    table.do("end")
    assert table.now == "D"


def test_the_line_ends_at_a_million():
    table = Table(tank())
    table.do("gm move Tank 1000000,0")
    assert table["Tank"].step == 1_000_000
    with pytest.raises(InputError, match="Steps run"):
        table.do("gm move Tank 1000001,0")


@pytest.mark.parametrize(("gone", "kept"), [("Car", ""), ("Ann", "Car")])
def test_a_removed_piece_is_neither_aimed_at_nor_charged(gone, kept):
    table = moving(tank(), car(), trooper(step=5))
    table.do("gm set TankGunner aimed Car", "Tank charge Car", f"gm remove {gone}")
    assert (table["TankGunner"].aimed, table["Tank"].ramming) == (kept, kept)


def test_a_removed_gunner_leaves_only_their_own_turret():
    table = Table(tank(weapons=[GUN, GUN | {"name": "Aft"}], crew=["Pax"]))
    table.do("gm remove TankGunner")
    assert table["Tank"].gunners == {"Aft": "Pax"}


@pytest.mark.parametrize(("gone", "held"), [("Foe", ("", 0)), ("Wing", ("Foe", 2))])
def test_advantage_goes_with_its_victim_LA_66(gone, held):
    foes = fighter("Foe", "blue"), fighter("Wing", "blue", over="Jet")
    table = Table(fighter(advantage=2, over="Foe"), *foes)
    table.do(f"gm remove {gone}")
    assert (table["Jet"].over, table["Jet"].advantage) == held


def test_a_stun_outlives_its_origin_LA_C05():
    table = Table(*(trooper(name) for name in "ABCD"))
    table.do("gm stun B 1 D", "gm stun C 1 A", "gm remove D", "end")
    assert (table["B"].stunned, table["C"].stunned) == (False, True)
    table.do("end")
    assert table["C"].stunned
    table.until("A")
    assert not table["C"].stunned


@pytest.mark.parametrize(("foes", "held"), [("A", ("A", 2)), ("AB", ("", 0))])
def test_advantage_that_the_gm_gives_is_over_the_only_foe_LA_66(foes, held):
    table = Table(fighter(), *(fighter(name, "blue", over="Jet") for name in foes))
    table.do("gm set Jet advantage 2")
    assert (table["Jet"].over, table["Jet"].advantage) == held


def test_an_aircraft_that_the_gm_grounds_has_no_energy_or_run():
    table = Table(fighter(strafed=0, inbound=2))
    table.do("gm set Jet height none")
    assert (table["Jet"].energy, table["Jet"].turn_about, table["Jet"].inbound) == (0, 0, 0)


def test_a_mount_that_the_gm_puts_out_stops():
    table = Table(tank(), trooper(automount=True, spd=30, sc=1))
    table.do("gm set Ann damage 36")
    assert table["Ann"].sc == 0


@pytest.mark.parametrize(
    ("first", "last", "within"), [(2, 5, True), (3, 3, True), (1, 5, False), (2, 6, False)]
)
def test_a_stroke_within_a_stretch_adds_to_it(first, last, within):
    game = Table(tank(), terrain=[{"zones": [2, 5]}]).encounter.game
    edits = game.rules.brushes(game.scene)["Road"](4 * first, 0, 4 * last + 3, 0)
    stretch = {("terrain", 1): {"zones": [first, last], "road": True}}
    assert edits == ({("terrain", 0, "road"): True} if within else stretch)
