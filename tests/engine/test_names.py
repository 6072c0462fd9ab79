"""Names that are also verbs, keywords, keys or parts of other names."""

import pytest

from motorpool.engine.encounter import Encounter
from motorpool.engine.scenes import load_scene
from motorpool.engine.words import quote, split
from motorpool.errors import InputError
from tests.engine.heat import heat, hull
from tests.playing import said


@pytest.mark.parametrize(
    "name", ["Ram", "Wasp Ram", "GM Truck", "State Trooper", "Free For All", "hull", "Dice", "red"]
)
def test_an_awkward_name_is_typed_as_it_is(name):
    encounter = heat(f"gm set Ox name {name}\ngm set {name} hull 13")
    encounter.apply(f"Wasp ram {name} @ 6 @ 1 1")
    encounter.apply(f"{name} ram Wasp @ 6 @ 1 1")
    assert (hull(encounter, name), hull(encounter, "Wasp")) == (10, 31)  # A rammer loses 1.
    encounter.apply(f"gm set {name} name Ox")
    assert hull(encounter, "Ox") == 10
    encounter.apply("gm undo")
    encounter.apply(f"gm remove {name}")
    assert list(encounter.game.state.vehicles) == ["Wasp"]


def test_a_person_called_pilot_keeps_the_seat_when_renamed():
    encounter = heat("gm set Ana name pilot\ngm set pilot name Eve")
    assert encounter.game.state.vehicles["Wasp"].pilot == "Eve"


def test_a_blank_name_is_refused():
    with pytest.raises(InputError, match="needs a value"):
        heat().apply('Wasp ram ""')


def test_none_is_nobody():
    encounter = heat("gm set Ox pilot none", "  - {name: Cart, pilot: None, crew: nobody}\n")
    assert list(encounter.game.scene.person) == ["Ana", "Cy", "Bo"]
    assert encounter.game.state.vehicles["Ox"].pilot == ""


def test_a_windows_path_keeps_its_backslashes():
    path = r"C:\my games\new.motorpool"
    assert split(f'save "{path}"').words[1].text == path == split(quote(path)).words[0].text


def test_a_bare_verb_is_still_a_verb_beside_a_piece_of_that_name():
    assert hull(heat("gm set Cy name Ram\nram Ox @ 6 @ 1 1"), "Ox") == 12


def test_a_blank_in_a_list_of_pieces_is_nobody():
    encounter = Encounter.new(load_scene("lurasko-convoy").scene, 1)
    encounter.apply('gm set state waiting ""')
    assert encounter.game.state.waiting == []


def test_a_numbered_name_is_not_cut_short_as_a_comment():
    encounter = heat('gm set Ox name "Ox #2"\n#1 comment\ngm say Door #3 opens # a comment')
    assert said(encounter.log()).endswith("Door #3 opens")
    assert encounter.parse("Wasp ram Ox #2").target == "Ox #2"


def test_the_end_of_a_name_may_be_several_words():
    encounter = heat('gm set Ox name "Police Cruiser 1"\ngm set Wasp name "Police Cruiser 2"')
    action = encounter.parse("cruiser 2 ram cruiser 1")
    assert (action.actor, action.target) == ("Police Cruiser 2", "Police Cruiser 1")
