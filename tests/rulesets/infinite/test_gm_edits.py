"""What is put right after the GM edits the state, and what a sheet may start with."""

import pytest

from motorpool.engine.encounter import Encounter
from tests.rulesets.infinite.table import Table, car, cy, horse


@pytest.mark.parametrize(
    ("sheet", "edit", "key", "value"),
    [
        (car(), "bashing 2", "bashing", 0),
        (car(), "fallen 5", "fallen", 0),
        (car(flies=True, altitude=1), "fallen 5", "fallen", 5),
        (car(current_speed=9), "rolled_over true", "speed", 0),
        (car(), "hole 1", "structure", 15),
        (car(), "condition disabled", "fuse", 0),
        (horse(), "fuse 2", "fuse", 0),
        (horse(), "fallen 2", "fallen", 0),
        (horse(pilot=None), "lethal 13", "aggravated", 1),
        (cy(health=4), "lethal 5", "lethal", 3),
    ],
)
def test_an_edit_is_made_to_fit_the_rules_INF_C16_INF_67_INF_83(sheet, edit, key, value):
    table = Table(sheet, script=f"gm set {sheet['name']} {edit}")
    assert getattr(table[sheet["name"]], key) == value


@pytest.mark.parametrize(
    ("sheet", "key", "value"),
    [
        ({"damage": 25}, "structure", 0),
        ({"damage": 19}, "condition", "running"),
        ({"damage": 20}, "condition", "disabled"),
        ({"fuel": 9}, "fuel", 4),
        ({"heading": 360}, "heading", 0),
        ({"current_speed": 9, "rolled_over": True}, "speed", 0),
    ],
)
def test_how_a_machine_starts_INF_27_INF_33_INF_67(sheet, key, value):
    assert getattr(Table(car(**sheet))["Car"], key) == value


def test_a_newcomer_is_set_down_clear_of_others_INF_R18():
    table = Table(cy(40), script="gm add person Di")
    # 3 m are kept for the one in place, then the newcomer's own radius, rounded up.
    assert table["Di"].at == (40, 4)


def test_a_fixed_initiative_face_is_never_rolled_off_INF_C06():
    table = Table(cy(), cy(9, name="Di"))
    assert "tie" not in table.seen_by("gm")


def test_two_who_tie_on_the_count_alone_do_not_roll_off_INF_C06():
    table = Table({"name": "A", "dex": 3}, {"name": "B"}, start="gm start @ 4 @ 5")
    assert (table.encounter.view().order, "tie" in table.seen_by("gm")) == (("A", "B"), False)


def test_a_day_of_power_for_one_machine_INF_27():
    table = Table(car(), car(name="Van", at=[9, 9], pilot=None), script="gm days 1 Van")
    assert (table["Car"].fuel, table["Van"].fuel) == (4, 3)
    table.do("gm days 9")
    assert (table["Car"].fuel, table["Van"].fuel) == (0, 0)


def test_a_change_of_side_starts_a_fight_that_can_end_INF_R19():
    table = Table(cy(), cy(9, name="Di"), script="gm set Di side a")
    assert table.ending is None
    table.do("gm damage Di 30")
    assert table.ending == "b wins"


def test_an_edit_starts_no_fight_among_friends_INF_R19():
    assert Table(cy(), cy(9, name="Di"), script="gm set Di lethal 30").ending is None


@pytest.mark.parametrize(("faces", "order"), [("@ 7 @ 6", "AB"), ("@ 6 @ 7", "BA")])
def test_a_newcomer_who_ties_can_lose_the_roll_off_INF_C06(faces, order):
    table = Table({"name": "A"}, start="gm start @ 5", script=f"gm add person B @ 5 {faces}")
    assert table.encounter.view().order == tuple(order)
    # A third meets the faces already thrown.
    assert table.do("gm add person C @ 5 @ 8").count("tie-break") == 1
    assert table.encounter.view().order == ("C", *order)


def test_any_roll_off_beats_a_fixed_face_INF_C06():
    table = Table({"name": "A", "initiative_roll": 5}, {"name": "B"}, start="gm start @ 5 @ 1")
    assert table.encounter.view().order == ("B", "A")


def test_an_edit_leaves_a_clinger_outside_unless_they_drive_INF_51_INF_50():
    table = Table(car(pilot=None), cy(), script="Cy enter Car clinging; gm set Car speed 1")
    assert table["Cy"].clinging
    table.do("gm set Car pilot Cy")
    assert not table["Cy"].clinging


@pytest.mark.parametrize("edit", ["Ada aboard Van", "Van pilot Ada"])
def test_an_edit_moves_someone_from_one_machine_to_another_INF_50(edit):
    table = Table(car(), car(name="Van", at=[9, 9], pilot=None), script=f"gm set {edit}")
    assert (table["Car"].crew, table["Car"].pilot) == ([], "")
    assert (table["Van"].crew, table["Ada"].at) == (["Ada"], (9, 9))


@pytest.mark.parametrize(
    ("stroke", "obstacle"),
    [((1, 2, 5.25, 4.25), {"at": [3.1, 3.1], "size": 21}), ((3, 4, 3, 4), {"at": [3, 4]})],
)
def test_painting_an_obstacle_INF_R18(stroke, obstacle):
    # The middle of the stroke to a tenth of a metre, and 5 Size for each metre of its length.
    game = Table(cy()).encounter.game
    assert game.rules.brushes(game.scene)["Obstacle"](*stroke) == {("obstacles", 0): obstacle}


def test_a_scene_as_it_stands_before_the_start_INF_75_INF_R19():
    scene = Table(car(rolled_over=True), cy(lethal=30)).encounter.game.scene
    game = Encounter.new(scene, 1, start=False).game
    upturned, person = game.state.vehicles["Car"], game.state.people["Cy"]
    assert (upturned.speed, upturned.fuse, person.altitude) == (0, 0, 0)
    assert game.rules.ending(game).name == "a wins"
