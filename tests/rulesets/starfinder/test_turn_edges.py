"""The edges of initiative, of who is fit to act, and of how a fight ends."""

import pytest

from motorpool.errors import InputError
from tests.rulesets.starfinder.table import (
    BLADE,
    GUN,
    barred,
    card,
    conditions,
    cruiser,
    foe,
    grid,
    of,
    person,
    text,
    transport,
    turn,
)


@pytest.mark.parametrize(
    ("dice", "order"),
    [
        ("5 @ 4", ("Al", "Bea")),
        ("4 @ 5", ("Bea", "Al")),
        ("4 @ 4 @ 4 @ 5", ("Bea", "Al")),
        ("4 @ 4 @ " * 9 + "4 @ 5", ("Bea", "Al")),
        ("4 @ 4 @ " * 9 + "4 @ 4", ("Al", "Bea")),
    ],
)
def test_a_roll_off_is_repeated_up_to_ten_times_sf_c01(dice, order):
    game = grid([], f"gm start @ {dice}", [person("Al", 10), person("Bea", 10)])
    assert game.view().order == order
    assert text(game).count("rolls roll-off") == dice.count("@") + 1


def test_three_roll_off_together_and_then_those_still_tied_sf_c01():
    people = [person(name, 10) for name in ("Al", "Bea", "Cy")]
    assert grid([], "gm start @ 4 @ 4 @ 9 @ 1 @ 2", people).view().order == ("Cy", "Bea", "Al")


def test_an_autopilot_has_no_initiative_bonus_sf_c01():
    drone = transport(pilot=None, autopilot_on=True, initiative_roll=10)
    game = grid([drone], "", [foe(order=9, initiative=1, at=[0, 0])])
    assert game.view().order == ("Thug", "Transport")


def test_one_hit_point_is_enough_to_act_sf_c15():
    guard = foe(order=40, at=[2, 0], weapons=[BLADE], current_hp=1)
    crew = [person("Bo", 30, weapons=[GUN], current_hp=1)]
    game = grid([cruiser(crew=crew, current_hp=1)], "Thug end", [guard])
    game.apply("Bo attack Thug @ attack @ 2 @ 3")
    assert "Thug attacks Bo" in text(game) and "Bo attacks Thug" in text(game)


def test_one_hit_point_is_enough_to_leap_clear_sf_33():
    game = grid([cruiser()], "Ana ram Thug @ 20 @ 13", [foe(at=[9, 0], current_hp=1)])
    assert of(game, "Thug").hp == 1


@pytest.mark.parametrize(("hp", "on"), [(1, True), (0, False)])
def test_a_wreck_has_no_autopilot_sf_c18(hp, on):
    game = grid([cruiser(), transport(current_hp=hp, autopilot_on=True)])
    assert of(game, "Transport").autopilot_on == on


@pytest.mark.parametrize(("hp", "piloting"), [(26, "+8"), (25, "+6")])
def test_broken_is_at_the_threshold_sf_c17(hp, piloting):
    assert card(grid([cruiser(current_hp=hp)]), "Cruiser")["Piloting"] == piloting


def test_a_broken_vehicles_speed_rounds_down_to_a_square_sf_c17():
    game = grid([cruiser(current_hp=25, full_speed_ft=55)])
    assert card(game, "Cruiser")["Speed"] == "25 ft, full 25 ft"


def test_each_round_of_dying_costs_one_resolve_sf_c15():
    pc = foe("Kit", 10, pc=True, resolve=2, at=[9, 0])
    game = grid([cruiser()], "gm set Kit hp 0", [pc, foe(at=[9, 9])])
    seen = []
    for _ in range(3):
        game.apply("Ana end")
        seen.append((of(game, "Kit").resolve, *conditions(game, "Kit")))
        game.apply("Thug end")
    assert seen == [(1, "dying"), (0, "dying"), (0, "dead")]


@pytest.mark.parametrize("rounds", [0, 1, 2])
def test_the_whole_rounds_to_be_spent_off_the_map_sf_57(rounds):
    keys = {"map": {"width": 9, "height": 9}, "settings": {"return_rounds": rounds}}
    game = grid([cruiser()], "Ana race @ 20\nAna end", **keys)
    for _ in range(rounds):
        assert barred(game, "Ana return") == "SF-57"
        game.apply("Ana drive")
        game.apply("Ana end")
    assert barred(game, "Ana return") is None


def test_the_full_speed_penalty_lasts_one_round_after_a_race_sf_53():
    game = grid([cruiser(motion="racing", pilot=person("Ana", 9, weapons=[GUN]))], "Ana drive")
    assert card(game, "Ana")["gun"].startswith("-4")
    game.apply("Ana end")
    assert card(game, "Ana")["gun"].startswith("-2")


def test_a_new_pilot_wipes_out_the_last_coast_sf_r09():
    """Both coasts begin from drive speed: 15 + 10 ft."""
    script = "Ana relinquish\nAna end\nAna take-control\nAna relinquish\nAna end"
    assert of(grid([cruiser(moving=True)], script), "Cruiser").at == (10, 0)


def test_autocontrol_races_on_with_no_check_to_repeat_sf_46():
    game = grid([cruiser(motion="racing", autocontrol=True)], "Ana autocontrol\nAna end")
    assert (of(game, "Cruiser").at, turn(game)) == ((130, 0), "Ana")


@pytest.mark.parametrize(("speed", "x"), [(30, 25), (5, 5)])
def test_escape_is_from_four_times_a_foes_speed_sf_60(speed, x):
    games = [grid([cruiser()], "", [foe(at=[at, 0], speed_ft=speed)]) for at in (x, x + 1)]
    assert [barred(game, "Ana escape") for game in games] == ["SF-60", None]


@pytest.mark.parametrize(("people", "rule"), [([], None), ([foe(at=[9, 9])], "SF-C19")])
def test_no_repairs_with_a_second_side_in_the_fight_sf_c19(people, rule):
    assert barred(grid([cruiser(current_hp=9)], "", people), "Ana repair Cruiser") == rule


@pytest.mark.parametrize(("hp", "offered"), [(0, False), (1, True), (49, True), (50, False)])
def test_a_repair_is_offered_for_what_is_damaged_and_not_wrecked_sf_c19(hp, offered):
    game = grid([cruiser(current_hp=hp)], "", [person("Bo", 30, side="police", at=[2, 0])])
    assert bool(game.parse("Bo repair Cruiser").offer(game.game, "Bo")) == offered


def test_a_repair_stops_at_whole_sf_c19():
    car = cruiser(current_hp=45, pilot=person("Ana", 9, engineering=5))
    assert of(grid([car], "Ana repair Cruiser @ 20"), "Cruiser").hp == 50


def test_a_stealth_system_with_no_modifier_sf_72():
    assert of(grid([cruiser(stealth=0)], "Ana hide @ 7"), "Cruiser").hiding == 7


def test_a_carried_weapon_of_no_level_has_effect_dc_ten_sf_c12():
    crew = [person("Bo", 30, weapons=[{**GUN, "critical": "burn", "penetrating": True}])]
    vehicles = [cruiser(crew=crew), transport(at=[5, 0], hardness=1)]
    assert "burn, DC 10" in text(grid(vehicles, "Bo attack Vey @ 20"))
    assert of(grid(vehicles, "Bo attack Transport @ 16 @ 3"), "Transport").hp == 88


def test_up_to_99_bays_can_be_given_as_a_count_sf_71():
    assert barred(grid([transport(expansion_bays=99)]), "Vey stow 4950") is None
    with pytest.raises(InputError, match="expansion_bays"):
        grid([transport(expansion_bays=100)])


def test_each_of_two_rolls_their_own_roll_off_sf_c01():
    log = text(grid([], "gm start @ 5 @ 4", [person("Al", 10), person("Bea", 10)]))
    assert "Al rolls roll-off" in log and "Bea rolls roll-off" in log


def test_three_roll_off_up_to_ten_times_too_sf_c01():
    people = [person(name, 10) for name in ("Al", "Bea", "Cy")]
    game = grid([], "gm start" + " @ 4" * 27 + " @ 1 @ 2 @ 3", people)
    assert game.view().order == ("Cy", "Bea", "Al")


@pytest.mark.parametrize(("first", "then"), [("", "Transport"), ("Vey drive\n", "Thug")])
def test_an_autopilot_does_not_move_a_vehicle_twice_in_a_round_sf_48(first, then):
    game = grid([transport()], f"{first}Vey autopilot on\nVey end", [foe(at=[0, 9])])
    assert turn(game) == then


def test_an_autopilot_with_no_bonus_adds_only_the_vehicles_sf_51():
    game = grid([transport(autopilot=0, autopilot_on=True, initiative_roll=1)])
    assert card(game, "Transport")["Piloting"] == "-4"


def test_rounds_on_the_map_do_not_count_as_rounds_away_sf_57():
    game = grid([cruiser()], "Ana end\nAna race @ 20\nAna end", map={"width": 9, "height": 9})
    assert barred(game, "Ana return") == "SF-57"


def test_a_vehicle_that_starts_moving_and_stops_is_not_at_a_dead_stop_sf_21():
    assert card(grid([cruiser(moving=True)], "Ana stop"), "Cruiser")["Race DC"] == "14"


def test_a_runaway_that_is_set_rolling_again_coasts_afresh_sf_r09():
    """15 + 10 ft, then 5 ft and a stop, then 15 + 10 ft again."""
    script = "Ana relinquish\nAna end\nAna end\ngm set Cruiser motion driving\nAna end"
    assert of(grid([cruiser(moving=True)], script), "Cruiser").at == (11, 0)


@pytest.mark.parametrize(("skill", "rule"), [("perception", None), ("computers", "SF-72")])
def test_on_foot_there_are_no_sensors_to_scan_with_sf_72(skill, rule):
    assert barred(grid([], "", [foe()]), f"Thug scan {skill}") == rule


@pytest.mark.parametrize(("face", "spotted"), [(1, False), (2, True)])
def test_a_stealth_total_of_zero_must_still_be_met_sf_72(face, spotted):
    script = f"Ana hide @ 3\nAna end\nThug scan @ {face}"
    game = grid([cruiser(stealth=-3)], script, [foe(at=[9, 9], perception=-2)])
    assert ("Thug spots Cruiser" in text(game)) == spotted
