"""The edges of choosing a foe, a weapon and a number of shots."""

import pytest

from tests.rulesets.starfinder.table import (
    GUN,
    chase,
    cruiser,
    foe,
    grid,
    offered,
    person,
    text,
    transport,
)


def gunboat(*weapons, **keys):
    return cruiser(crew=[person("Bo", 30, weapons=list(weapons or [GUN]))], **keys)


@pytest.mark.parametrize(("x", "target"), [(5, "Mug"), (6, "Thug"), (7, "Thug")])
def test_the_nearest_foe_is_chosen_and_the_first_listed_on_a_tie(x, target):
    people = [foe(at=[6, 0]), foe("Mug", 4, at=[x, 1])]
    assert grid([gunboat()], "", people).game.choose().target == target


@pytest.mark.parametrize(("x", "target"), [(24, "Thug"), (25, "Vey")])
def test_an_unarmed_foe_in_a_wreck_counts_as_twenty_squares_farther(x, target):
    wreck = transport(at=[5, 0], current_hp=0)
    game = grid([gunboat(), wreck], "", [foe(at=[x, 0], weapons=[GUN])]).game
    assert game.choose().target == target


@pytest.mark.parametrize(
    ("van", "target"),
    [({}, "Transport"), ({"engaged_with": "Cruiser"}, "Van"), ({"zone": 1}, "Transport")],
)
def test_in_a_chase_an_engaged_foe_comes_first(van, target):
    big = {**GUN, "damage": "9d6"}
    other = transport(name="Van", cover="total", pilot=person("Cy", 1), **van)
    vehicles = [gunboat(big, role="quarry"), transport(cover="total"), other]
    assert chase(vehicles, "end\nend\nend").game.choose().target == target


@pytest.mark.parametrize(
    ("x", "moving", "verb"),
    [(17, False, "full-attack"), (18, False, "attack"), (5, True, "attack")],
)
def test_two_shots_are_for_a_steady_gunner_in_the_first_increment_sf_c08(x, moving, verb):
    assert grid([gunboat(moving=moving)], "", [foe(at=[x, 0])]).game.choose().verb == verb


@pytest.mark.parametrize(
    ("first", "second"), [("3", "1d6"), ("1d6", "4"), ("1d12", "2d6"), ("2d6", "1d12+1")]
)
def test_the_weapon_with_the_higher_average_is_used_sf_c08(first, second):
    weapons = {**GUN, "damage": first}, {**GUN, "name": "best", "damage": second}
    assert "(best)" in text(grid([gunboat(*weapons)], "Bo attack Thug", [foe(at=[5, 0])]))


@pytest.mark.parametrize(("hardness", "verb"), [(29, "ram"), (30, "end")])
def test_a_ram_is_tried_if_one_roll_could_get_through_sf_c16(hardness, verb):
    assert grid([cruiser(), transport(at=[5, 0], hardness=hardness)]).game.choose().verb == verb


@pytest.mark.parametrize(("hardness", "verb"), [(11, "full-attack"), (12, "ram")])
def test_a_gun_counts_its_critical_where_vehicles_take_them_sf_r17(hardness, verb):
    vehicles = [
        cruiser(pilot=person("Ana", 20, weapons=[GUN])),
        transport(at=[5, 0], cover="total", hardness=hardness),
    ]
    assert grid(vehicles, settings={"vehicle_criticals": True}).game.choose().verb == verb


@pytest.mark.parametrize(("command", "most"), [("run-over", 3), ("ram F0", 12), ("attack F0", 16)])
def test_a_menu_lists_only_the_nearest_foes_sf_14_sf_30_sf_c08(command, most):
    people = [foe(f"F{n}", 1 + n, at=[3 + n % 6, 2 * (n // 6)], size="small") for n in range(18)]
    game = grid([cruiser()], "", people)
    assert len(list(game.parse(f"Ana {command}").offer(game.game, "Ana"))) == most


def test_a_menu_offers_a_race_straight_on_and_to_either_side_sf_20():
    game = grid([cruiser()])
    aims = [one.toward for one in game.parse("Ana race").offer(game.game, "Ana")]
    assert aims == [None, (10, -5), (10, 5)]


def test_a_menu_offers_a_full_drive_each_way_sf_06():
    game = grid([cruiser(at=[9, 9])], terrain=[{"at": [13, 9]}])
    ends = {one.to for one in game.parse("Ana drive").offer(game.game, "Ana")}
    assert ends == {(9, 4), (11, 9), (9, 14), (4, 9)}


@pytest.mark.parametrize(
    ("carried", "listed"), [([], ["unarmed strike"]), (["gun", "rifle"], ["gun", "rifle"])]
)
def test_a_menu_offers_each_weapon_and_fists_only_to_the_unarmed_sf_c08(carried, listed):
    bo = person("Bo", 30, side="police", weapons=[{**GUN, "name": name} for name in carried])
    assert [one.weapon for one in offered(grid([], "", [bo, foe()]), "Bo attack Thug")] == listed


def test_with_nobody_left_to_shoot_an_empty_vehicle_is_the_target():
    vehicles = [gunboat({**GUN, "damage": "9d6"}), transport(at=[5, 0], pilot=None)]
    assert grid(vehicles).game.choose().target == "Transport"


@pytest.mark.parametrize(("crew", "rams"), [([], True), ([person("Bo", 1)], False)])
def test_a_mount_with_no_gunner_does_not_keep_a_pilot_from_ramming_sf_56(crew, rams):
    car = cruiser(weapons=[{**GUN, "damage": "9d6"}], crew=crew)
    assert (grid([car, transport(at=[5, 0])]).game.choose().verb == "ram") == rams


@pytest.mark.parametrize(("dice", "rams"), [("0", False), ("1", True)])
def test_any_collision_damage_is_worth_a_ram_on_someone_on_foot_sf_32(dice, rams):
    game = grid([cruiser(collision_dice=dice)], "", [foe(at=[20, 0])])
    assert (game.game.choose().verb == "ram") == rams
