"""What is put right after the GM edits a piece or takes one out."""

import pytest

from motorpool.errors import InputError
from tests.rulesets.starfinder.table import (
    GUN,
    barred,
    chase,
    conditions,
    cruiser,
    foe,
    grid,
    of,
    person,
    text,
    transport,
)

GANG = [foe(at=[40, 0]), foe("Mug", 4, at=[40, 9])]


def test_a_scene_starts_on_autocontrol_only_if_it_is_moving_sf_44():
    fitted = {"autocontrol": True, "autocontrol_on": True}
    assert "autocontrol" in conditions(grid([cruiser(**fitted, moving=True)]), "Cruiser")
    with pytest.raises(InputError, match="autocontrol_on"):
        grid([cruiser(**fitted)])


@pytest.mark.parametrize(("edit", "on"), [("hp 40", True), ("motion stopped", False)])
def test_autocontrol_outlasts_any_edit_but_a_stop_sf_45(edit, on):
    script = f"Ana drive\nAna autocontrol\ngm set Cruiser {edit}"
    assert ("autocontrol" in conditions(grid([cruiser(autocontrol=True)], script), "Cruiser")) == on


@pytest.mark.parametrize("keys", [{"moving": True}, {"movement": ["air"], "altitude": 1}])
def test_a_vehicle_set_to_no_hit_points_comes_to_rest_once_sf_c18(keys):
    game = grid([cruiser(**keys)], "gm set Cruiser hp 0\ngm set Ana hp 9")
    assert (of(game, "Cruiser").motion, of(game, "Cruiser").altitude) == ("stopped", 0)
    assert text(game).count("is wrecked") == 1


def test_a_wreck_that_a_scene_starts_with_is_not_wrecked_again_sf_c18():
    vehicles = [cruiser(), transport(current_hp=0, autopilot_on=True)]
    assert "is wrecked" not in text(grid(vehicles, "gm set Ana hp 9"))


def test_a_vehicle_sent_out_of_a_chase_is_no_longer_engaged_sf_h09():
    vehicles = [cruiser(), transport(engaged_with="Cruiser"), transport(name="Van", pilot="Cy")]
    assert "engaged" not in conditions(chase(vehicles, "gm set Transport gone escaped"), "Cruiser")


@pytest.mark.parametrize(("removed", "held"), [("Thug", False), ("Mug", True)])
def test_a_readied_attack_goes_with_its_target_sf_c03(removed, held):
    car = cruiser(pilot=person("Ana", 20, weapons=[GUN]))
    game = grid([car], f"Ana ready Thug\ngm remove {removed}", GANG)
    assert ("readied" in conditions(game, "Ana")) == held


@pytest.mark.parametrize(("removed", "away"), [("Ana", False), ("Mug", True)])
def test_an_escape_goes_with_the_pilot_who_began_it_sf_60(removed, away):
    game = grid([cruiser(crew=[person("Bo", 1)])], f"Ana escape\ngm remove {removed}", GANG)
    assert ("escaping" in conditions(game, "Cruiser")) == away


@pytest.mark.parametrize(("removed", "rule"), [("Bo", None), ("Mug", "SF-R25")])
def test_a_mount_is_free_once_its_gunner_is_removed_sf_r25(removed, rule):
    car = cruiser(weapons=[GUN], crew=[person("Bo", 40), person("Cy", 30)])
    game = grid([car], f"Bo attack Thug @ 1\nBo end\ngm remove {removed}", GANG)
    assert barred(game, "Cy attack Thug gun") == rule


@pytest.mark.parametrize(("second", "seen"), [(20, True), (1, False)])
def test_a_hidden_vehicle_stays_spotted_by_the_spotters_who_remain_sf_72(second, seen):
    script = f"Ana hide @ 10\nAna end\nThug scan @ 20\nThug end\nMug scan @ {second}"
    people = [foe(at=[40, 0]), foe("Mug", 4, at=[40, 9], side="rivals")]
    game = grid([cruiser(stealth=0)], f"{script}\ngm remove Thug", people)
    assert ("Cruiser" in [one.name for one in game.view("Mug").cards]) == seen


def test_a_side_still_sees_what_it_spotted_once_the_spotter_is_removed_sf_72():
    script = "Ana hide @ 10\nAna end\nThug scan @ 20\ngm remove Thug"
    game = grid([cruiser(stealth=0)], script, [foe(at=[40, 0]), foe("Mug", 4, at=[40, 9])])
    assert "Cruiser" in [one.name for one in game.view("Mug").cards]


def test_someone_taken_off_by_an_edit_stands_beside_the_vehicle():
    game = grid([cruiser(at=[30, 30])], "gm set Ana aboard none")
    x, y = of(game, "Ana").at
    assert max(abs(x - 30.5), abs(y - 30.5)) == 1.5  # Just outside its 2 by 2 squares.
