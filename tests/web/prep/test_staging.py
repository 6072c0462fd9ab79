import pytest

from motorpool.engine import registry
from motorpool.engine.convert import fields_of
from motorpool.engine.scenes import load_scene
from motorpool.web.prep import staging
from motorpool.web.prep.drafts import Draft
from motorpool.web.prep.garage import stock

MODES = [
    (rules.id, mode)
    for rules in registry.rulesets()
    for mode in staging.choices(rules, "mode") or [""]
]


def blank(garage, game, mode=""):
    return Draft.new(garage.shelf, "scenes", staging.blank_scene(registry.ruleset(game), mode))


def two_sides(garage, game, mode, copies=2):
    draft = blank(garage, game, mode)
    fields = garage.sheet(stock(game)[0].file).source.fields
    for number in (1, copies):
        staging.add(draft, "vehicle", fields, number, staging.next_side(draft.now))
    return draft


def board(draft):
    game = staging.game_of(draft.now)
    return game.rules.board(game)


def places(draft):
    return {token.name: (token.x, token.y) for token in board(draft).tokens}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3 × bike", (3, "bike")),
        ("3x bike", (3, "bike")),
        ("３ bikes", (3, "bike")),
        ("bike x3", (3, "bike")),
        ("bus", (1, "bus")),
        ("4x4", (1, "4x4")),
        ("2 xebecs", (2, "xebec")),
        ("Mark 2", (1, "Mark 2")),
    ],
)
def test_how_many_is_read_as_people_type_it(typed, meant):
    assert staging.so_many(typed) == meant


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_two_picks_make_a_scene_that_the_terminal_reads(garage, game, mode):
    draft = two_sides(garage, game, mode)
    draft.save()
    scene = load_scene(garage.shelf.root / draft.file).scene
    assert [one.side for one in scene.vehicles] == ["party", "enemy", "enemy"]
    assert {one.aboard for one in scene.people if one.pilots} == {*scene.vehicle}
    if board(draft).kind != "track":
        assert len({*places(draft).values()}) == 3


@pytest.mark.parametrize("game", registry.ruleset_ids())
def test_the_whole_stock_fits_in_a_scene(garage, game):
    draft = blank(garage, game)
    if game == "lurasko":
        draft.edit((("water",), "calm"), (("shore",), True))
    for item in stock(game):
        fields = garage.sheet(item.file).source.fields
        staging.add(draft, item.kind, fields, 1, staging.next_side(draft.now))
    assert {item.name for item in stock(game)} <= {*staging.game_of(draft.now).scene.piece}


@pytest.mark.parametrize("game", registry.ruleset_ids())
def test_start_keys_are_keys_of_a_sheet(game):
    rules = registry.ruleset(game)
    assert {*rules.start_keys} <= {*fields_of(rules.vehicle_type), *fields_of(rules.person_type)}


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_a_piece_starts_where_it_is_put(garage, game, mode):
    draft = two_sides(garage, game, mode)
    name, (_, lane) = list(places(draft).items())[-1]
    lane = lane if board(draft).kind == "track" else 0
    draft.edit(*staging.placing(draft.now, name, 3, lane))
    assert places(draft)[name] == (3, lane)


def test_a_copy_moves_alone_on_a_map_and_everyone_keeps_their_name(garage):
    draft = two_sides(garage, "starfinder", "grid", copies=3)
    before, cast = places(draft), staging.game_of(draft.now).scene.people
    name = list(before)[2]
    draft.edit(*staging.placing(draft.now, name, 30, 2))
    assert places(draft) == before | {name: (30, 2)}
    assert staging.game_of(draft.now).scene.people == cast


@pytest.mark.parametrize(("game", "mode"), [one for one in MODES if one[0] != "sails"])
def test_each_brush_paints_what_can_be_found_and_erased(garage, game, mode):
    draft = two_sides(garage, game, mode)
    plain, staged = board(draft), staging.game_of(draft.now)
    brushes = staged.rules.brushes(staged.scene)
    assert brushes
    for brush in brushes:
        x = 4 if game == "lurasko" else 2
        draft.edit(*staging.painting(draft.now, brush, x, 0, x, 0))
        assert board(draft) != plain, brush
        found = staging.feature_at(draft.now, x, 0) or staging.feature_at(draft.now, x, 1)
        draft.edit((found, None))
        assert board(draft) == plain, brush


def test_a_stroke_may_go_either_way(garage):
    draft = two_sides(garage, "starfinder", "grid")
    draft.edit(*staging.painting(draft.now, "Water", 5, 4, 2, 3))
    (area,) = board(draft).areas
    assert (area.kind, area.x, area.y, area.width, area.height) == ("water", 2, 3, 4, 2)


def test_a_second_brush_adds_to_a_zone(garage):
    draft = two_sides(garage, "starfinder", "chase")
    draft.edit(*staging.painting(draft.now, "Hazard", 2, 0, 2, 0))
    draft.edit(*staging.painting(draft.now, "Hard going", 2, 0, 3, 0))
    zones = staging.game_of(draft.now).scene.zones
    assert [(one.zone, bool(one.hazard), one.modifier) for one in zones] == [
        (2, True, -2),
        (3, False, -2),
    ]


def test_a_new_pilot_replaces_the_old_and_crew_pile_in(garage):
    draft = blank(garage, "derby")
    car = staging.add(draft, "vehicle", {"name": "Wasp"}, 1, "red")
    staging.seat(draft, car, {"name": "Ana"}, 1, pilot=True)
    staging.seat(draft, car, {"name": "Ana"}, 1, pilot=False)
    staging.seat(draft, car, {"name": "Hand"}, 2, pilot=False)
    people = staging.game_of(draft.now).scene.people
    assert [(one.name, one.pilots) for one in people] == [
        ("Ana", True),
        ("Ana B", False),
        ("Hand 1", False),
        ("Hand 2", False),
    ]


@pytest.fixture
def inheriting(garage):
    sheet = "name: Van\npassengers: 4\ndriver: {name: Ana, hp: 33}\ncrew: [Bo]\n"
    garage.shelf.write("starfinder/vehicles/van.yaml", sheet)
    scene = "ruleset: starfinder\nvehicles:\n  - from: ../starfinder/vehicles/van.yaml\n"
    return Draft.new(garage.shelf, "scenes", scene)


def test_new_crew_join_those_who_come_with_the_vehicles_file(inheriting):
    staging.seat(inheriting, ("vehicles", 0), {"name": "Bo"}, 1, pilot=False)
    assert [*inheriting.now.checked.scene.person] == ["Ana", "Bo", "Bo B"]


def test_a_new_pilot_takes_nothing_from_the_files_pilot(inheriting):
    staging.seat(inheriting, ("vehicles", 0), {"name": "Cy"}, 1, pilot=True)
    people = inheriting.now.checked.scene.person
    assert ([*people], people["Cy"].pilots) == (["Cy", "Bo"], True)
    assert people["Cy"].hp != 33


def test_inherited_seats_can_be_written_into_the_scene(inheriting):
    van, before = ("vehicles", 0), inheriting.now.checked.scene
    assert [*staging.inherited_seats(inheriting.now, van)] == ["driver", "crew"]
    staging.own_seats(inheriting, van)
    assert inheriting.now.checked.scene == before
    assert len(staging.seats(inheriting.now, van)) == 2
    assert staging.inherited_seats(inheriting.now, van) == {}
