"""What the board, the cards and the GM's hand see of a scene, and the defaults behind them."""

import pytest

from motorpool.rulesets.starfinder import RULESET
from motorpool.rulesets.starfinder.sheets import Person, Vehicle, Weapon
from tests.rulesets.starfinder.table import (
    GUN,
    card,
    chase,
    conditions,
    cruiser,
    foe,
    grid,
    of,
    person,
    transport,
)


def test_a_person_with_only_a_name():
    one = Person(name="Ana")
    assert (one.hp, one.eac, one.kac, one.speed_ft, one.size) == (10, 10, 10, 30, "medium")
    zeros = "stamina resolve initiative fortitude reflex will strength dexterity piloting"
    zeros += " acrobatics athletics bluff computers engineering perception stealth survival attack"
    assert {getattr(one, key) for key in zeros.split()} == {0}


@pytest.mark.parametrize(
    ("level", "wanted"),
    [(None, (1, 10, 5, 11, 13)), (0.5, (0, 5, 2, 10, 12)), (3, (3, 30, 15, 13, 15))],
)
def test_a_vehicle_with_only_a_name_and_level(level, wanted):
    one = Vehicle(name="Van", level=level)
    stats = one.stats
    assert (stats.level, stats.hp, stats.broken_at, stats.eac, stats.kac) == wanted
    assert {stats.hardness, stats.drive_speed_ft, stats.full_speed_ft, stats.attack_full_speed} == {
        0
    }
    assert {one.piloting, one.complement, one.ignores_hardness, one.collision_bonus} == {0}


def test_a_weapon_with_only_a_name():
    one = Weapon(name="gun")
    assert (one.multiplier, one.area_ft, one.ignores_hardness, one.increment_ft) == (1, 0, 0, 60)


@pytest.mark.parametrize(("units", "scale", "height"), [("feet", 5, 20), ("metres", 1.5, 6)])
def test_the_grid_board(units, scale, height):
    flyer = transport(heading="west", movement=["air"], altitude=20)
    keys = {"units": units, "map": {"width": 30, "height": 12}}
    board = RULESET.board(grid([cruiser(), flyer], "", [foe(at=[4, 5])], **keys).game)
    assert (board.width, board.height, board.scale) == (30, 12, scale)
    assert [(t.name, t.x, t.y, t.size) for t in board.tokens] == [
        ("Cruiser", 0, 0, 2),
        ("Transport", 20, 0, 3),
        ("Thug", 4, 5, 1),
    ]
    assert [(t.heading, t.altitude) for t in board.tokens[:2]] == [(90, 0), (270, height)]
    endless = RULESET.board(grid([cruiser(), flyer]).game)
    assert (endless.width, endless.height) == (0, 0)


def test_the_track_runs_from_behind_the_last_to_beyond_the_first():
    zones = [{"zone": 6, "name": "Dam"}, {"zone": -4, "name": "Gone"}]
    board = RULESET.board(chase([cruiser(zone=3), transport(zone=2)], zones=zones).game)
    labels = [f"Zone {n}" for n in range(1, 6)]
    assert [(stop.label, stop.secret) for stop in board.stops] == [
        *((label, False) for label in labels),
        ("Dam", True),
    ]
    assert [(t.x, t.y) for t in board.tokens] == [(3, 0), (2, 0)] and not board.links
    engaged = chase([cruiser(engaged_with="Transport"), transport()]).game
    assert len(RULESET.board(engaged).links) == 1


@pytest.mark.parametrize(("hp", "broken"), [(26, False), (25, True), (1, True)])
def test_a_card_follows_the_damage(hp, broken):
    gunner = person("Ana", 20, piloting=6, attack=5, weapons=[GUN])
    game = grid([cruiser(current_hp=hp, moving=True, pilot=gunner), transport()])
    shown, less = card(game, "Cruiser"), 2 * broken
    assert ("broken" in conditions(game, "Cruiser")) == broken
    assert shown["Defences"] == f"EAC {17 - less}, KAC {19 - less}, hardness 7"
    assert (shown["Piloting"], shown["Boarding DC"]) == (f"+{8 - less}", str(24 - less))
    assert (shown["Attacks from it"], shown["Race DC"]) == ("-2", "14")
    assert card(game, "Ana")["gun"].startswith("+3, ")


def test_a_pilots_card_counts_pilot_actions():
    vehicles = [cruiser(), transport()]
    scripts = "", "Ana double", "Ana evade double @ 9"
    assert [card(chase(vehicles, script), "Ana")["Actions left"] for script in scripts] == [
        "a pilot action",
        "two pilot actions",
        "a second pilot action",
    ]


@pytest.mark.parametrize(("y", "route"), [(0, ""), (1, "Pipe"), (1.4, "Pipe"), (1.5, ""), (-1, "")])
def test_dragging_a_vehicle_along_the_track(y, route):
    game = chase([cruiser(), transport()], zones=[{"zone": 2, "route": "Pipe"}])
    RULESET.place(game.game, "Cruiser", 2, y)
    assert (of(game, "Cruiser").zone, of(game, "Cruiser").route) == (2, route)


@pytest.mark.parametrize(
    ("zone", "script", "ours", "theirs"),
    [
        (1, "", 1 / 3, -1 / 3),
        (1, "Ana keep-pace @ 20", 2 / 3, -2 / 3),
        (1, "Ana keep-pace @ 1", 0, 0),
        (5, "", 1, -1),
        (-2, "", -2 / 3, 1 / 3),
    ],
)
def test_the_edge_in_a_chase_is_the_lead_to_come(zone, script, ours, theirs):
    game = chase([cruiser(zone=zone, role="quarry"), transport()], script).game
    edges = RULESET.edge(game, "police"), RULESET.edge(game, "gang")
    assert edges == pytest.approx((ours, theirs))


def test_the_edge_on_the_grid_is_control_and_a_foe_lined_up():
    game = grid([cruiser(), transport()]).game
    assert (RULESET.edge(game, "police"), RULESET.edge(game, "gang")) == (0.02, 0)
    assert RULESET.edge(grid([cruiser(), transport()], "Ana relinquish").game, "police") == -0.2
    assert RULESET.edge(grid([cruiser(current_hp=0), transport()]).game, "police") == 0


@pytest.mark.parametrize(
    ("keys", "gap"), [({"zone": 1}, 40), ({}, 12), ({"engaged_with": "Transport"}, 0)]
)
def test_a_chase_comes_down_to_the_middle_of_the_map(keys, gap):
    """A zone is 40 squares between corners; in one zone, 10 lie between the two."""
    vehicles = [cruiser(role="quarry", **keys), transport()]
    game = chase(vehicles, "gm grid", map={"width": 100, "height": 20})
    assert of(game, "Cruiser").at == (50, 10)
    assert of(game, "Transport").at == (50 - gap, 10 if gap else 12)


@pytest.mark.parametrize(
    ("away", "back", "heading"),
    [
        ([-9, 7], (0, 7), "east"),
        ([50, 7], (28, 7), "west"),
        ([9, -9], (9, 0), "south"),
        ([9, 50], (9, 18), "north"),
    ],
)
def test_a_vehicle_returns_by_the_nearest_edge(away, back, heading):
    keys = {"map": {"width": 30, "height": 20}, "settings": {"return_rounds": 0}}
    game = grid([cruiser(at=away), transport(at=[14, 9])], "Ana return", **keys)
    assert (of(game, "Cruiser").at, of(game, "Cruiser").heading) == (back, heading)
