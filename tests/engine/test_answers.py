"""Typed dice, pauses, decisions and standing answers."""

import pytest

from motorpool.engine.answers import Seating, read_word
from motorpool.engine.live import Generator, Live
from motorpool.errors import InputError
from tests.engine.heat import heat, hull
from tests.playing import refusal, said


@pytest.mark.parametrize(
    ("answers", "left"),
    [
        ("@ 4 @ brace @ 3 4", 7),
        ("@ 4 @ SW @ 3,4", 11),
        ("@ 4 @ 3 + 4", 7),
        ("@ total 6 @ @ total 12", 2),
        ("@ pass @ default @ =2", 12),
        ("＠ ４ ＠ ３ ４", 7),
        ("@ set 99 @ set 13", 1),
        ("@ 3", 14),
        ("@ fail  # a comment @ 3", 14),
    ],
)
def test_forms_of_answer(answers, left):
    assert hull(heat(f"Wasp ram Ox {answers}"), "Ox") == left


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("@ 7", "7"),
        ("@ 4 4", "takes 1 of those 2 faces"),
        ("@ 4 @ brace @ 3", "takes 2 faces, not 1"),
        ("@ 4 @ brake", "Did you mean 'brace'"),
        ("@ 4 @ brace @ pass", "give its faces or 'total N'"),
        ("@ total 9", "cannot give 9"),
        ("@ 1 @ 5", "'5' is left over"),
    ],
)
def test_a_bad_answer_changes_nothing(answers, message):
    encounter = heat()
    before = encounter.view()
    with pytest.raises(InputError, match=message):
        encounter.apply(f"Wasp ram Ox {answers}")
    assert encounter.view() == before


@pytest.mark.parametrize(
    ("how", "typed", "typist", "chosen", "left"),
    [
        ("declare", "swerve|4|3", "gm", "swerve", "4|3"),
        ("declare", "4|SW|3", "gm", "swerve", "4|3"),
        ("declare", "4|yes||5|swerve|brace", "Bo", "swerve", "4|yes||5|brace"),
        ("declare", "4|3", "gm", "brace", "4|3"),
        ("declare", "4|?|swerve", "gm", "brace", "4|?|swerve"),
        ("declare", "4|swerve", "Ana", "brace", "4|swerve"),
        ("ask", "4|swerve", "gm", "brace", "4|swerve"),
    ],
)
def test_only_a_declared_decision_takes_its_word_from_after_the_dice(
    how, typed, typist, chosen, left
):
    ref = Live(heat().game, Generator(1), Seating(), typed=typed.split("|"), typist=typist)
    word = getattr(ref, how)("Ox", "defence", "DB-04", ("brace", "swerve"), "brace")
    assert (word, "|".join(ref.typed)) == (chosen, left)


def test_naming_a_yes_or_no_decision_says_yes_to_it():
    assert read_word("Overexert", ("yes", "no"), "overexert") == "yes"
    with pytest.raises(InputError, match="not an answer"):
        read_word("defence", ("brace", "swerve"), "defence")


def test_an_action_pauses_for_each_seat_in_turn():
    encounter = heat("Ana dice physical")
    encounter.apply("Wasp ram Ox", "Ana", pause=True)
    assert (encounter.question.seat, encounter.question.sides) == ("Ana", 6)
    assert "waiting for your answer" in refusal(encounter, "@ 6", "Bo").reason
    assert "waiting for an answer" in refusal(encounter, "Wasp drive").reason
    encounter.apply("@ 6", "Ana", pause=True)
    assert encounter.view("Bo").question.options == ("brace", "swerve")
    assert encounter.view("Ana").question.text == "Waiting for Bo."
    assert "ram check" in said(encounter.view("Ana").so_far)
    encounter.apply("@ swerve", "Bo", pause=True)
    assert (encounter.question.count, hull(encounter, "Ox")) == (2, 14)
    shown = said(encounter.apply("@ 6 5", "Ana", pause=True))
    assert (encounter.question, hull(encounter, "Ox")) == (None, 9)
    assert "ram damage" in shown and "ram check" not in shown


@pytest.mark.parametrize("answers", ["@ 6 @ brace", "@ set 30", "@ pass"])
def test_a_player_types_only_their_own_honest_dice(answers):
    with pytest.raises(InputError):
        heat().apply(f"Wasp ram Ox {answers}", "Ana", pause=True)


def test_an_added_die_is_asked_for():
    encounter = heat()
    encounter.apply("gm check Ana 3d10!>=8 @ 0 8 3", pause=True)
    assert encounter.question.text.endswith("1 more d10.")
    encounter.apply("@ 10", pause=True)
    assert "[10 8 3 10 2] → successes 3" in said(encounter.apply("@ 2", pause=True))


def test_standing_answers_and_sides_on_auto_do_not_pause():
    encounter = heat("Bo always defence swerve")
    encounter.apply("Wasp ram Ox @ 6 @ 4 4", pause=True)
    assert hull(encounter, "Ox") == 10
    encounter = heat("Bo always defence swerve\nBo always defence ask")
    encounter.apply("Wasp ram Ox @ 6", pause=True)
    assert encounter.question.why == "defence"
    encounter = heat("gm auto blue")
    encounter.apply("Wasp ram Ox @ 6", pause=True)
    assert not encounter.question and encounter.plays_itself


def test_our_dice_are_not_thrown_again_after_a_pause_or_a_cancel():
    for seed in range(8):
        encounter = heat("gm modifier Ana +9", seed=seed)
        encounter.apply("Wasp ram Ox", pause=True)
        first = encounter.view().so_far
        encounter.apply("gm cancel")
        encounter.apply("Wasp ram Ox", pause=True)
        assert encounter.view().so_far == first
        encounter.apply("@ brace")
        assert encounter.log(last=1)[0] == first[0]


def test_a_gm_edit_restarts_the_waiting_action_with_the_same_faces():
    encounter = heat("Wasp ram Ox @ 4 @ ?")
    encounter.apply("gm modifier Ana -1 smoke")
    assert not encounter.question
    assert "-1 smoke) against DC 6: [4] → 5, fail" in said(encounter.log(last=1))


def test_a_waiting_action_that_an_edit_makes_illegal_is_dropped_and_the_gm_told():
    encounter = heat("Wasp ram Ox @ 4 @ ?")
    assert "dropped" in said(encounter.apply("gm move Ox 5"))
    assert not encounter.question and encounter.view().turn == "Wasp"


@pytest.mark.parametrize("command", ["gm undo @ 3", "Ana dice physical @ 3"])
def test_an_answer_to_a_command_that_asks_nothing_is_left_over(command):
    with pytest.raises(InputError, match="left over"):
        heat().apply(command)


def test_reinforcements_throw_real_dice_if_everyone_does():
    encounter = heat("gm dice physical all\ngm add vehicle {name: Van, pilot: Di}")
    encounter.apply("gm check Di d6", pause=True)
    assert encounter.question.seat == "Di"


def test_a_modifier_on_a_vehicle_covers_its_pilot_alone():
    encounter = heat("gm modifier Wasp +2 nitro")
    assert "nitro" not in said(encounter.apply("gm check Cy d6"))
    assert "+2 nitro" in said(encounter.apply("gm check Ana d6"))
