"""Tactics use what can hurt the foe, so that fights between ordinary vehicles end."""

import pytest

from tests.rulesets.starfinder.table import GUN, chase, cruiser, grid, person, transport
from tests.rulesets.starfinder.test_scenes import play_out


def armed(*weapons):
    return cruiser(pilot=person("Ana", 20, weapons=list(weapons)))


@pytest.mark.parametrize(
    ("damage", "verb"), [("1d8+1", "full-attack"), ("1d8", "ram")], ids=["dents", "bounces"]
)
def test_a_pilot_whose_gun_cannot_get_through_rams(damage, verb):
    game = grid([armed({**GUN, "damage": damage}), transport(at=[5, 0], cover="total")])
    assert game.game.choose().verb == verb


def test_a_gunner_who_cannot_dent_a_vehicle_shoots_its_pilot():
    gunner = person("Bo", 30, weapons=[GUN])
    game = grid([cruiser(crew=[gunner]), transport(at=[5, 0], cover="improved")])
    assert game.game.choose().target == "Vey"


def test_a_nonlethal_weapon_is_the_last_choice_against_a_vehicle():
    stunner = {**GUN, "name": "stunner", "damage": "4d6", "nonlethal": True}
    game = grid([armed(stunner, GUN), transport(at=[5, 0])])
    assert "(gun)" in "".join(line.text for line in game.apply("Ana attack Transport"))


def test_nobody_rams_what_a_collision_cannot_hurt():
    assert grid([cruiser(), transport(at=[5, 0], hardness=99)]).game.choose().verb == "end"


@pytest.mark.parametrize("mode", [grid, chase])
def test_two_unarmed_vehicles_fight_to_an_end(mode):
    winners, _ = play_out(mode([cruiser(), transport(heading="west")]).game.scene, 20)
    assert None not in winners


def test_a_chase_of_several_against_several_ends():
    scene = chase([cruiser(count=3, zone=1), transport(count=3)]).game.scene
    assert None not in play_out(scene, 10)[0]


@pytest.mark.parametrize(
    ("damage", "target"), [("1d6+4", "Vey"), ("2d6+1", "Vey"), ("1d6+5", "Transport")]
)
def test_a_gun_that_would_only_chip_a_vehicle_is_aimed_at_its_pilot(damage, target):
    gunner = person("Bo", 30, weapons=[{**GUN, "damage": damage}])
    game = grid([cruiser(crew=[gunner]), transport(at=[5, 0], cover="improved")])
    assert game.game.choose().target == target
