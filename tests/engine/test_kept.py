"""A die that was seen is neither thrown again nor saved up for later."""

import pytest

from tests.engine.heat import heat, hull
from tests.playing import said


def rolled(encounter, command):
    return said(line for line in encounter.apply(command) if line.roll)


def test_several_undone_commands_each_get_their_own_dice_back():
    commands = ["gm check Ana 9d100", "gm check Ana 9d100", "Wasp ram Ox", "Ox ram Wasp"]
    encounter = heat("gm set Ox hull 90\ngm modifier Ana +9\ngm modifier Bo +9")
    first = [rolled(encounter, command) for command in commands]
    for _ in commands:
        encounter.apply("gm undo")
    assert [rolled(encounter, command) for command in commands] == first
    assert first[0] != first[1]


def test_redo_spends_only_its_own_dice():
    encounter = heat("gm check Ana d100 @ 11\ngm check Ana d100 @ 22\ngm undo\ngm undo\ngm redo")
    assert "[22]" in rolled(encounter, "gm check Ana d100")


def test_an_undone_die_does_not_turn_up_in_another_turn():
    encounter = heat("gm check Ana d1000 @ 777\ngm undo\ngm turn Ox")
    assert "[777]" not in rolled(encounter, "gm check Ana d1000")


def test_an_undone_die_lapses_with_the_round():
    encounter = heat("gm check Ana d1000 @ 777\ngm undo\nWasp drive @ 1\nOx drive @ 1")
    assert encounter.view().turn == "Wasp"
    assert "[777]" not in rolled(encounter, "gm check Ana d1000")


def test_only_the_gm_is_told_of_kept_dice_and_not_in_the_log():
    undone = "Wasp ram Ox @ 1\ngm undo"
    encounter = heat(undone)
    assert "dice were kept" in said(encounter.apply("Wasp ram Ox"))
    assert "dice were kept" not in said(encounter.log())
    assert "dice were kept" not in said(heat(undone).apply("Wasp ram Ox", "Ana"))


def test_a_kept_face_is_never_read_on_another_kind_of_die():
    encounter = heat("gm check Ana d8+d100 @ 3 99\ngm undo")
    assert "99" not in rolled(encounter, "gm check Ana d8+d4")


def test_dice_that_an_edit_makes_needless_are_kept():
    encounter = heat("Ana dice physical\nWasp ram Ox @ 4 @ brace @ ?\ngm modifier Ana -1")
    assert not encounter.question and hull(encounter, "Ox") == 14
    encounter.apply("gm undo")
    assert "[4]" in rolled(encounter, "Wasp ram Ox")


def test_an_edit_does_not_take_the_waiting_action_s_dice():
    encounter = heat()
    encounter.apply("gm check Ana 2d1000! @ 777 1000", pause=True)
    assert "777" not in encounter.apply("gm check Ana 2d1000!")[0].text


@pytest.mark.parametrize("edit", ["gm set Ox name Yak", "gm set Wasp name Bee"])
def test_a_waiting_action_follows_a_new_name(edit):
    encounter = heat(f"Wasp ram Ox @ 6 @ ?\n{edit}")
    assert "[6]" in said(encounter.view().so_far)
    encounter.apply("@ brace @ 2 2")
    assert 10 in [car.hull for car in encounter.game.state.vehicles.values()]


def test_a_waiting_action_is_not_turned_on_a_piece_with_a_like_name():
    encounter = heat("Wasp ram Ox @ 6 @ ?", "  - {name: Oxcart, side: blue, pilot: Di}\n")
    assert "is dropped" in said(encounter.apply("gm remove Ox all"))
    assert not encounter.question


def test_finishing_the_scene_drops_a_waiting_action():
    encounter = heat("Wasp ram Ox @ 6 @ ?\ngm finish")
    assert not encounter.question and hull(encounter, "Ox") == 14


def test_a_typed_verdict_is_not_kept_for_a_roll_that_has_changed():
    encounter = heat("Wasp drive @ fail\ngm undo\ngm modifier Ana +9")
    assert rolled(encounter, "Wasp drive").endswith("pass.")


def test_a_typed_total_is_kept_under_a_new_bonus_but_not_for_more_dice():
    encounter = heat("gm check Ana d100 @ total 40\ngm undo\ngm modifier Ana +2")
    assert "→ 42" in rolled(encounter, "gm check Ana d100")
    encounter = heat("gm check Ana 3d6>=5 @ successes 1\ngm undo\ngm modifier Ana +2")
    encounter.apply("Ana dice physical")
    encounter.apply("gm check Ana 3d6>=5", pause=True)
    assert (encounter.question.count, encounter.question.counts) == (5, "successes")
