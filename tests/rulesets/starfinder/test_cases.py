"""Further cases worked by hand, and the edges of the rules that they touch."""

import pytest

from motorpool.rulesets.starfinder import geometry, ground, pieces
from tests.playing import refusal
from tests.rulesets.starfinder.table import (
    GUN,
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


@pytest.mark.parametrize("command", ["run over thug", "run-over 4,0"])
def test_running_someone_over_by_name_or_square(command):
    """7d8 = 28, halved by a save of 12; the Transport takes 14 less hardness 8."""
    vehicle = transport(at=[0, 0], pilot=person("Vey", 20))
    people = [foe(at=[3, 1], side="police", reflex=3)]
    game = grid([vehicle], f"Vey {command} @ 4 4 4 4 4 4 4 @ 9", people)
    assert (of(game, "Thug").hp, of(game, "Transport").hp) == (16, 84)
    assert of(game, "Transport").at == (4, 0)


def test_a_broken_vehicle_races_at_half_speed():
    """Piloting +6 against DC 14, and half of 650 ft is 65 squares."""
    game = grid([cruiser(current_hp=25, moving=True), transport(at=[0, 9])], "Ana race @ 8")
    assert of(game, "Cruiser").at == (65, 0)


@pytest.mark.parametrize(("toward", "end"), [("9,9", (87, 87)), ("9,-9", (87, -87))])
def test_a_race_at_45_degrees(toward, end):
    game = grid([cruiser(moving=True), transport(at=[-9, 0])], f"Ana race {toward} @ 6")
    assert of(game, "Cruiser").at == end


@pytest.mark.parametrize(("face", "x"), [(1, 4), (2, 3), (16, 1), (17, 0), (20, 0)])
def test_stopping_short_by_fives(face, x):
    game = grid([cruiser(motion="racing"), transport()], f"Ana stop short @ {face}")
    assert of(game, "Cruiser").at == (x, 0)


def test_a_ram_on_a_wall():
    """The wall takes 15 + 10 less 15; the Cruiser 7, all of it stopped by hardness."""
    wall = {"name": "Wall", "at": [9, 0], "height": 2, "hardness": 15, "hp": 40}
    script = "Ana ram wall @ 11 @ 3 3 3 3 3 @ 2 2 2 2 2"
    game = grid([cruiser(), transport(at=[0, 9])], script, terrain=[wall])
    assert (game.game.state.damage["Wall"], of(game, "Cruiser").hp) == (10, 50)
    assert of(game, "Cruiser").at == (7, 0)


def test_someone_unconscious_cannot_leap_clear():
    people = [foe(at=[9, 0], current_hp=0), foe("Mug", at=[9, 9])]
    game = grid([cruiser()], "Ana ram Thug @ 11 @ 6 6 6 6 6 @ 1 1 1 1 1", people)
    assert of(game, "Thug").dead and "Reflex" not in text(game)


@pytest.mark.parametrize(("face", "zone"), [(13, 2), (12, 1), (9, 1), (8, 0)])
def test_speeding_up_from_level(face, zone):
    game = chase([cruiser(), transport()], f"Ana speed up @ {face}\nVey keep pace @ 20")
    assert of(game, "Cruiser").zone == zone


def test_slowing_down_outweighs_a_passed_check():
    game = chase([cruiser(), transport()], "Ana evade double @ 20\nAna slow-down\nVey evade @ 20")
    assert (of(game, "Cruiser").zone, of(game, "Transport").zone) == (0, 1)


@pytest.mark.parametrize(("face", "zone"), [(12, 1), (11, -1)])
def test_a_trick_costs_those_behind_two(face, zone):
    """The trick is 9 + 8 + 2 against 19; keeping pace is then +4 against 16."""
    game = chase([cruiser(zone=1), transport()], f"Ana trick @ 9\nVey keep-pace @ {face}")
    assert of(game, "Transport").zone == zone


def test_a_chase_collision():
    """Engaging and colliding are +8 against KAC 16. 24 damage: 16 to them, and 5 back."""
    script = "Ana engage Transport @ 8\nVey keep-pace @ 10\nAna collide Transport @ 8 @ 6 6 6 3 3"
    game = chase([cruiser(), transport()], script)
    assert (of(game, "Transport").hp, of(game, "Cruiser").hp) == (74, 45)


@pytest.mark.parametrize(("zone", "increment", "needs"), [(0, 50, 12), (0, 25, 14), (1, 100, 14)])
def test_ranges_in_a_chase(zone, increment, needs):
    """-2 for the vehicle against KAC 10, and -2 for a second increment."""
    gunner = person("Bo", 30, weapons=[{**GUN, "range_ft": increment}])
    vehicles = [cruiser(crew=[gunner]), transport(zone=zone)]
    script = "Ana keep-pace @ 20\nVey keep-pace @ 20\nBo attack Vey @ "
    assert of(chase(vehicles, f"{script}{needs - 1}"), "Vey").hp == 30
    assert of(chase(vehicles, f"{script}{needs} @ 2"), "Vey").hp == 28


@pytest.mark.parametrize(("effect", "face", "hp"), [("damage", 7, 17), ("damage", 6, 50)])
def test_a_hazard_met_by_speeding_up(effect, face, hp):
    """CR 5 attacks at +12 against KAC 19, for 5d8."""
    zones = [{"zone": 1, "hazard": {"cr": 5, "effect": effect}}]
    script = f"Ana speed-up @ 20 @ {face}" + " @ 8 8 8 8 8" * (hp < 50)
    assert of(chase([cruiser(), transport()], script, zones=zones), "Cruiser").hp == hp


@pytest.mark.parametrize(("x", "sunk"), [(20, True), (30, False)])
def test_a_wreck_sinks_only_in_water(x, sunk):
    pond = {"kind": "water", "at": [x, 0], "width": 3, "height": 3}
    game = grid([cruiser(), transport()], "gm set Transport hp 0", terrain=[pond])
    assert ("sunk" in conditions(game, "Transport")) == sunk


def test_no_hardness_takes_nothing_off():
    vehicles = [cruiser(pilot=person("Ana", 20, weapons=[GUN])), transport(at=[5, 0], hardness=0)]
    assert of(grid(vehicles, "Ana attack Transport @ 16 @ 3"), "Transport").hp == 87


@pytest.mark.parametrize(("feet", "seen"), [(30, True), (35, False), (60, False)])
def test_how_far_one_sees(feet, seen):
    sensors = [{"name": "darkvision", "range_ft": 60}]
    game = grid([cruiser(), transport(senses=sensors)], visibility_ft=30).game
    assert pieces.sees(game, "Ana", feet) == seen
    assert pieces.sees(game, "Vey", feet) and not pieces.sees(game, "Vey", 65)


@pytest.mark.parametrize(("x", "y"), [(2, 0), (0, 2), (-3, 0), (0, -3)])
def test_footprints_that_only_touch_do_not_block(x, y):
    game = grid([cruiser(), transport(at=[x, y])]).game
    assert not ground.taken(game, "Cruiser", (0, 0))
    nudged = (x > 0) - (x < 0), (y > 0) - (y < 0)
    assert ground.taken(game, "Cruiser", nudged) == "Transport"


@pytest.mark.parametrize("kind", ["person", "obstacle"])
@pytest.mark.parametrize(("x", "y"), [(2, 0), (0, 2), (-1, 0), (0, -1)])
def test_people_and_walls_beside_a_vehicle_do_not_block(kind, x, y):
    keys = {"people": [foe(at=[x, y])]} if kind == "person" else {"terrain": [{"at": [x, y]}]}
    game = grid([cruiser(), transport()], **keys).game
    assert not ground.taken(game, "Cruiser", (0, 0))
    assert ground.taken(game, "Cruiser", ((x > 0) - (x < 0), (y > 0) - (y < 0)))


def test_a_ring_is_every_place_that_touches_a_box():
    box = (3, 4, 2, 3)
    for size in (1, 2):
        cells = [(x, y) for x in range(-2, 9) for y in range(-2, 11)]
        touching = [cell for cell in cells if geometry.apart((*cell, size, size), box) == 1]
        assert sorted(ground.ring(box, size)) == touching


@pytest.mark.parametrize(
    ("dx", "dy", "squares"), [(4, 4, 6), (5, 2, 6), (2, 5, 6), (3, 9, 10), (9, 6, 12), (1, 1, 1)]
)
def test_distances_count_every_second_diagonal_twice(dx, dy, squares):
    for east, south in ((dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)):
        assert geometry.squares(east, south) == squares
        assert geometry.apart((0, 0, 1, 1), (east, south, 1, 1)) == squares


def test_difficult_ground_uses_up_a_drive_exactly():
    """Three clear squares and one difficult make five."""
    mud = [{"kind": "difficult", "at": [5, -9], "height": 30}]
    vehicles = [cruiser(), transport()]
    assert of(grid(vehicles, "Ana drive 4,0", terrain=mud), "Cruiser").at == (4, 0)
    assert refusal(grid(vehicles, terrain=mud), "Ana drive 5,0").rule == "SF-06"


def test_distances_in_metres():
    game = grid([cruiser(), transport()], "Ana drive ahead 4.5 m", units="metres")
    assert of(game, "Cruiser").at == (3, 0) and "4.5 m" in text(game)
