import pytest

from motorpool.errors import InputError, StaleError
from motorpool.web.prep.drafts import Draft

FILE = "scenes/heat.yaml"
HEAT = "ruleset: derby\ntitle: Heat\nvehicles:\n  - {name: Wasp, hull: 8}\n"
HULL = ("vehicles", 0, "hull")


@pytest.fixture
def draft(garage):
    garage.shelf.write(FILE, HEAT)
    return Draft(garage.shelf, FILE)


def test_a_faulty_change_survives_a_restart_and_spares_the_file(draft, shelf):
    draft.edit((HULL, "lots"))
    again = Draft(shelf, FILE)
    assert again.now.checked.fault.path == HULL
    assert shelf.read(FILE) == HEAT


def test_text_that_is_not_yaml_is_kept_too(draft, shelf):
    draft.replace("title: [")
    assert "not valid YAML" in Draft(shelf, FILE).now.unreadable
    with pytest.raises(InputError, match="not valid YAML"):
        draft.edit((HULL, 3))


def test_a_run_of_typing_is_undone_as_one(draft):
    for typed in ("1", "12"):
        draft.edit((HULL, typed), typing=HULL)
    draft.undo()
    assert (draft.now.text, draft.saved) == (HEAT, True)
    draft.redo()
    assert draft.now.checked.scene.vehicles[0].hull == 12


def test_a_new_draft_is_named_for_its_title_and_overwrites_nothing(draft, shelf):
    new = Draft.new(shelf, "scenes", HEAT + "line: 3\n")
    new.save()
    assert (new.file, new.saved, shelf.read(FILE)) == ("scenes/heat-2.yaml", True, HEAT)
    assert list(shelf.files(".drafts")) == []


def test_a_second_tab_does_not_overwrite_the_first(draft, shelf):
    other = Draft(shelf, FILE)
    draft.edit((HULL, 3))
    with pytest.raises(StaleError):
        other.edit((("title",), "Lap"))
    other.edit((("title",), "Lap"))
    scene = Draft(shelf, FILE).now.checked.scene
    assert (scene.title, scene.vehicles[0].hull) == ("Lap", 3)


def test_a_change_by_hand_under_a_draft_stays_among_the_versions(draft, shelf):
    draft.edit((HULL, 3))
    (shelf.root / FILE).write_bytes(b"# by hand")
    draft.save()
    assert shelf.read(shelf.versions(FILE)[0].copy) == "# by hand"


def test_going_back_keeps_the_unsaved_work(draft, shelf):
    draft.edit((HULL, 3))
    draft.revert(HEAT)
    assert draft.saved
    assert "hull: 3" in shelf.read(shelf.versions(FILE)[0].copy)


def test_from_is_followed_inside_the_garage_only(draft, shelf, tmp_path):
    shelf.write("derby/vehicles/ox.yaml", "name: Ox\nengine: 4\n")
    (tmp_path / "ox.yaml").write_text("name: Ox\nengine: 4\n", encoding="utf-8")
    draft.edit((("vehicles", 0, "from"), "../derby/vehicles/ox.yaml"))
    assert draft.now.checked.scene.vehicles[0].engine == 4
    draft.edit((("vehicles", 0, "from"), "../../ox.yaml"))
    assert "outside the garage" in draft.now.checked.fault.reason
    assert draft.now.inherited(("vehicles", 0), "vehicle") == {}


@pytest.mark.parametrize("file", ["../links.yaml", ".index", ".drafts/a.yaml", "scenes/no.yaml"])
def test_only_the_garages_own_files_open(shelf, file):
    with pytest.raises(InputError):
        Draft(shelf, file)
