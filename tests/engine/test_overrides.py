import pytest

from motorpool.engine.encounter import Encounter
from motorpool.errors import InputError, StaleError
from tests.engine.heat import heat, hull
from tests.playing import play, refusal, said


def test_set_reaches_state_sheet_scene_and_settings():
    encounter = heat("""
        gm set wasp HULL 20
        gm set Wasp hull -= 5
        gm set Ox sheet.hull 9
        gm set Ox armor 3
        gm set scene line 7
        gm set settings recoil 4
        gm set state turns.round 3
        Wasp ram Ox @ 1 @ 1 1
    """)
    assert (hull(encounter, "Wasp"), hull(encounter, "Ox")) == (11, 7)
    assert (encounter.game.scene.line, encounter.view().round) == (7, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gm set Wasp hul 3", "Did you mean 'hull'"),
        ("gm set Wasp hull lots", "expected a whole number"),
        ("gm set Wasp armor 99", "at most 20"),
        ("gm set Wasp pilot Zed", "no person called 'Zed'"),
        ("gm set Wasp tactic sulk", "no tactic called 'sulk'"),
        ("gm set Wasp name ox", "Another piece"),
        ("gm set settings recoyl 1", "Did you mean 'recoil'"),
        ("gm set state vehicles {}", "by name"),
        ("gm set state turns.now Zed", "by name"),
        ("gm add vehicle {name: ox}", "two pieces are called"),
        ("gm add vehicle {from: secrets.yaml}", "cannot be read here"),
        ("gm sett Wasp hull 1", "Did you mean 'set'"),
    ],
)
def test_a_bad_edit_is_refused_whole(text, message):
    encounter = heat()
    before = encounter.view()
    with pytest.raises(InputError, match=message):
        encounter.apply(text)
    assert encounter.view() == before


def test_renaming_keeps_the_seat_the_turn_and_the_dice():
    encounter = heat("Ana dice physical\ngm set Wasp name Hornet\ngm set Ana name Ann")
    assert (encounter.view().turn, encounter.game.state.vehicles["Hornet"].pilot) == (
        "Hornet",
        "Ann",
    )
    encounter.apply("Hornet drive", pause=True)
    assert encounter.question.seat == "Ann"


def test_removing_someone_never_skips_a_turn(tmp_path):
    scene = "{ruleset: derby, vehicles: [Ana, Bo, Cy]}"
    encounter = play(scene, "gm start @ 3 @ 3 @ 3\nAna drive\ngm remove Ana")
    encounter.save_as(tmp_path / "a")
    encounter = Encounter.open(tmp_path / "a")
    assert encounter.view().turn == "Bo"
    encounter.apply("Bo drive")
    assert encounter.view().turn == "Cy"


def test_a_removed_vehicle_leaves_its_crew_unless_told():
    assert list(heat("gm remove Wasp").game.scene.piece) == ["Ox", "Ana", "Cy", "Bo"]
    assert list(heat("gm remove Wasp all").game.scene.piece) == ["Ox", "Bo"]


def test_reinforcements_go_on_numbering():
    add = "gm add vehicle {name: Bike, side: BLUE, count: 2, pilot: Rider}\n"
    scene = heat(add * 2).game.scene
    assert list(scene.vehicle)[2:] == ["Bike 1", "Bike 2", "Bike 3", "Bike 4"]
    assert (scene.person["Rider 4"].aboard, scene.person["Rider 4"].side) == ("Bike 4", "blue")


def test_modifiers_are_itemised_and_used_up():
    encounter = heat("gm modifier Ana +2 high ground\ngm modifier Wasp +3 spikes on damage lasting")
    text = said(encounter.apply("Wasp ram Ox @ 2 @ 1 1"))
    assert "+2 Engine, +2 high ground" in text and hull(encounter, "Ox") == 9
    assert [one.label for one in encounter.modifiers] == ["spikes"]
    encounter.apply("gm modifier Wasp clear")
    assert not encounter.modifiers


def test_a_free_form_check():
    lines = heat().apply("gm check Cy d20+5 dc 15 for the jump @ 10")
    assert said(lines) == "Cy rolls a check for the jump, d20+5 against DC 15: [10] → 15, pass."


def test_undo_restores_everything_and_redo_puts_it_back():
    encounter = heat()
    before = encounter.game.state, encounter.log()
    encounter.apply("Wasp ram Ox @ 6 @ swerve @ 6 6")
    after = encounter.game.state, encounter.log()
    encounter.apply("gm undo")
    assert (encounter.game.state, encounter.log()) == before
    encounter.apply("gm redo")
    assert (encounter.game.state, encounter.log()) == after
    assert "nothing to redo" in refusal(encounter, "gm redo").reason


def test_undo_keeps_the_dice_for_the_forgotten_bonus():
    encounter = heat("Wasp ram Ox @ 2\ngm undo\ngm modifier Ana +2 forgotten")
    assert "[2] → 6, pass" in said(encounter.apply("Wasp ram Ox"))


def test_undo_fresh_throws_them_again():
    faces = {
        said(heat("Wasp drive @ 2\ngm undo fresh\nWasp drive", seed=seed).log(last=1))
        for seed in range(9)
    }
    assert len(faces) > 1


def test_the_gm_may_end_a_scene_or_play_past_its_end():
    encounter = heat("gm set Ox hull 0")
    assert encounter.ending.name == "red wins"
    assert "has ended" in refusal(encounter, "Wasp drive").reason
    encounter.apply("gm play on")
    encounter.apply("Wasp drive")
    encounter.apply("gm finish truce")
    assert encounter.ending.name == "truce"


def test_a_stale_or_repeated_command_is_refused():
    encounter = heat()
    seen = encounter.view("Ana").revision
    encounter.apply("gm set Wasp hull 15")
    with pytest.raises(StaleError):
        encounter.apply("Wasp drive @ 6", "Ana", revision=seen)
    seen = encounter.view("Ana").revision
    encounter.apply("Wasp drive @ 6", "Ana", revision=seen)
    with pytest.raises(StaleError):
        encounter.apply("Wasp drive @ 6", "Ana", revision=seen)
    assert (hull(encounter, "Wasp"), encounter.game.state.vehicles["Wasp"].length) == (15, 1)


@pytest.mark.parametrize("seat", ["Cy", "Bo", "", "Nobody"])
@pytest.mark.parametrize(
    "text",
    ["Wasp drive", "drive", "Ana drive", "gm undo", "gm force Wasp drive", "Ana dice physical"],
)
def test_a_seat_plays_only_itself(seat, text):
    assert "does not play" in refusal(heat(), text, seat).reason


def test_an_edit_to_a_maximum_says_so():
    told = said(heat().apply("gm set Ox sheet.hull 20"))
    assert told.endswith("That changes the most that Ox can have: it now has 14 of 20.")
