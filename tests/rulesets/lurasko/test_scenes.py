"""Sheets, endings and tactics."""

from pathlib import Path

import pytest

from motorpool import conformance
from motorpool.engine.scenes import read_scene
from motorpool.engine.scripts import play_out
from motorpool.errors import InputError
from tests.playing import play, said
from tests.rulesets.lurasko.table import (
    GUN,
    Table,
    car,
    fighter,
    moving,
    rider,
    tank,
    trooper,
)


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        (tank(armor="100-70"), "lower number comes first"),
        (tank(sc=1), "SC0 to SC0"),
        (tank(agi=3), "type: aircraft"),
        (tank(weapons=[GUN, GUN]), "same name"),
        (tank(weapons=[GUN | {"zone": True}]), "area damage"),
        (tank(gunner={"mans": "Laser"}), "no turret"),
        (car(sc=1, stealth=True), "LA-47"),
        (fighter(energy=51), "above max_energy"),
        (fighter(advantage=1), "LA-66"),
        (trooper(sc=1), "LA-29"),
        (trooper(on_top=True), "aboard a vehicle"),
    ],
)
def test_a_bad_sheet_gets_its_reason(piece, message):
    with pytest.raises(InputError, match=message):
        Table(piece)


def test_sheets_as_people_type_them():
    scene = read_scene(
        "ruleset: lurasko\nvehicles:\n"
        "- {name: Car, SPD: 40, SC: SC1, Armor: 35 – 50, Weight: '6,000', driver: Al, gunner: Bo,\n"
        "   weapons: [{name: Gun, Damage: 30 / 55, Full-Auto: yes}]}\n"
        "people: [{name: Cy, INT: 9, armor: [4, 8]}]"
    ).scene
    sheet = scene.vehicle["Car"]
    assert (sheet.sc, sheet.armor, sheet.weight, sheet.weapons[0].hit) == (
        1,
        (35, 50),
        6000,
        (30, 55),
    )
    assert (scene.person["Cy"].int, scene.person["Bo"].aboard) == (9, "Car")


def test_a_gunner_plays_their_vehicle_and_a_passenger_does_not():
    encounter = Table(tank(crew=["Pax"]), car(step=2)).encounter
    assert not encounter.sight("Pax").may_play("Tank")
    assert "TankGunner rolls offense" in said(encounter.apply("TankGunner fire Car", "TankGunner"))


def test_an_enemys_statistics_stay_out_of_the_log():
    table = Table(tank(), car(step=5))
    table.do("Tank fire Car @ pass @ 11")
    assert "100" in said(table.encounter.log("CarDriver"))
    assert "100" not in said(table.encounter.log("TankDriver"))


def test_endings_LA_R32():
    table = moving(car(sc=1, destination=10), tank(step=-9))
    table.do("Car move 10")
    assert (table.ending, table.encounter.ending.winner) == ("escaped", "blue")
    table = Table(fighter(), car())
    table.do("Jet withdraw")
    assert table.ending == "blue wins"
    table = Table(tank(weapons=[GUN]), tank("Foe", "blue", weapons=[GUN]))
    list(play_out(table.encounter))
    assert (table.ending, table.state.turns.round) == ("stalemate", 11)


def test_the_plain_tactics():
    table = moving(car(tactic="floor-it", heading=1), tank(tactic="stand-and-shoot", step=-16))
    log = said(play_out(table.encounter, 1))
    assert (table["Car"].step, table["Tank"].step) == (10, -16)
    assert "TankGunner rolls aim" in log and "fires" not in log


def test_a_rammer_closes_and_rams():
    table = moving(tank(tactic="ram", step=1), car(tactic="stand-and-shoot"))
    assert "Tank rams Car" in said(play_out(table.encounter, 1))


def test_damage_carries_over():
    table = Table(tank())
    table.do("gm damage Tank 45 engine")
    game = table.encounter.game
    again = Table(tank(**game.rules.carry_over(game, "Tank")))
    assert (again["Tank"].damage, again["Tank"].engine) == (45, 1)


@pytest.mark.parametrize("seed", range(3))
def test_random_play_with_something_of_everything(seed):
    scene = read_scene((Path(__file__).parent / "everything.yaml").read_text("utf-8")).scene
    conformance.check_tactics(scene, seed, 60)
    assert conformance.check_random_play(scene, seed, 150, thorough=False) > 1


def test_the_manuals_example_plays():
    page = (Path(__file__).parents[3] / "docs/games/lurasko.md").read_text("utf-8")
    scene, script = (block.partition("\n")[2] for block in page.split("```")[1:4:2])
    scout = play(scene, script).game.state.vehicles["Scout"]
    assert (scout.damage, scout.engine, scout.structural) == (90, 3, 1)


@pytest.mark.parametrize(
    ("foe", "heading", "expects"), [(-1, -1, "lower"), (0, 1, "higher"), (1, 1, "higher")]
)
def test_a_vehicle_starts_facing_its_foe_LA_46(foe, heading, expects):
    vehicle = Table(tank(), car(step=foe))["Tank"]
    assert (vehicle.heading, vehicle.expects) == (heading, expects)


@pytest.mark.parametrize(
    ("piece", "ground", "message"),
    [
        (car(type="watercraft"), {}, "needs 'water: calm'"),
        (car(), {"water": "calm"}, "needs 'shore: true'"),
        (car(), {"terrain": [{"zones": [3, 2]}]}, "lower zone comes first"),
    ],
)
def test_bad_ground_gets_its_reason_LA_105(piece, ground, message):
    with pytest.raises(InputError, match=message):
        Table(piece, **ground)


def test_an_aircraft_can_start_at_its_maximum_LA_59():
    assert Table(fighter(energy=50))["Jet"].energy == 50


def edge_of(*pieces):
    game = Table(*pieces).encounter.game
    return game.rules.edge(game, "red")


def test_suggestions_value_each_step_toward_taking_a_vehicle():
    boarder = {"side": "red", "on": "Car"}
    edges = [
        edge_of(car(), trooper(side="red", knocked_down=True)),
        edge_of(car(), trooper(side="red")),
        edge_of(car(), rider(**boarder)),
        edge_of(car(hatch="forced"), rider(**boarder)),
    ]
    assert -1 < edges[0] < edges[1] == 0 < edges[2] < edges[3] < 1


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        (tank(), tank(hull_down=True)),
        (tank(destination=40), tank(destination=20)),
        (tank(destination=300), tank(destination=200)),
        (fighter(strafed=0), fighter()),
        (fighter(advantage=1, over="Foe"), fighter(advantage=2, over="Foe")),
    ],
)
def test_suggestions_value_a_better_place(worse, better):
    foe = fighter("Foe", "blue")
    assert -1 < edge_of(worse, foe) < edge_of(better, foe) < 1
