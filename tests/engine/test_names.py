"""Names that are also verbs, keywords, keys or parts of other names."""

import pytest

from motorpool.engine.encounter import Encounter
from motorpool.engine.scenes import load_scene
from motorpool.engine.words import quote, split
from motorpool.errors import InputError
from tests.engine.heat import heat, hull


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
