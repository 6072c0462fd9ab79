import sqlite3
from contextlib import closing
from random import Random

import pytest

from motorpool.engine.encounter import Encounter
from motorpool.errors import SaveError, StaleError
from tests.engine.heat import heat, hull


@pytest.fixture
def path(tmp_path):
    """A save that is waiting for Bo's defence."""
    more = "  - {name: 'Niccolò \"Drift\" <3', side: red, pilot: 郑吒的摩托}\n"
    with closing(heat(more=more)) as encounter:
        encounter.save_as(path := tmp_path / "игра #1?.motorpool".replace("?", "%"))
        encounter.apply("gm turn Wasp")
        encounter.apply("Wasp ram Ox @ 6", pause=True)
    return path


def test_a_save_is_one_file_that_reopens_mid_roll(path):
    assert list(path.parent.iterdir()) == [path]
    encounter = Encounter.open(path)
    assert encounter.question.seat == "Bo"
    assert encounter.game.state.vehicles['Niccolò "Drift" <3'].pilot == "郑吒的摩托"
    encounter.apply("@ brace @ 2 2")
    assert hull(Encounter.open(path), "Ox") == 10


def test_undo_survives_reopening(path):
    Encounter.open(path).apply("@ brace @ 6 6")
    Encounter.open(path).apply("gm undo")
    assert (hull(Encounter.open(path), "Ox"), Encounter.open(path).view().turn) == (14, "Wasp")
    Encounter.open(path).apply("gm redo")
    assert hull(Encounter.open(path), "Ox") == 2


def test_the_same_seed_gives_the_same_game_across_a_reopening(tmp_path):
    straight, reopened = heat(seed=5), heat(seed=5)
    reopened.save_as(tmp_path / "a")
    for _ in range(6):
        straight.play_turn()
        Encounter.open(tmp_path / "a").play_turn()
    assert straight.log() == Encounter.open(tmp_path / "a").log()


def test_a_newer_format_is_refused_and_left_untouched(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    with pytest.raises(SaveError, match=r"format 2.*Upgrade"):
        Encounter.open(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("length", [0, 10, 100, 4096, 9000])
def test_a_cut_off_save_is_refused_and_left_untouched(path, length):
    path.write_bytes(cut := path.read_bytes()[:length])
    with pytest.raises(SaveError):
        Encounter.open(path)
    assert path.read_bytes() == cut


def test_saving_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(SaveError, match="already exists"):
        heat().save_as(path)
    assert path.read_bytes() == before


def test_a_missing_folder_loses_nothing(tmp_path):
    encounter = heat()
    with pytest.raises(SaveError, match="Cannot write"):
        encounter.save_as(tmp_path / "no" / "a")
    assert encounter.apply("Wasp drive")


@pytest.mark.parametrize(
    "pragma", ["max_page_count = 1", "query_only = true"], ids=["full", "read-only"]
)
def test_a_command_that_cannot_be_saved_does_not_happen(path, pragma):
    encounter = Encounter.open(path)
    before = encounter.view()
    encounter._save._db.execute(f"PRAGMA {pragma}")
    with pytest.raises(SaveError, match="nothing was done"):
        encounter.apply("gm say " + Random(1).randbytes(9000).hex())
    assert encounter.view() == before == Encounter.open(path).view()


def test_two_programs_on_one_save(path):
    first, second = Encounter.open(path), Encounter.open(path)
    seen = second.revision
    first.apply("@ brace @ 2 2")
    with pytest.raises(StaleError):
        second.apply("@ swerve @ 6 6", revision=seen)
    second.apply("gm set Wasp hull 5")
    first.refresh()
    assert (hull(first, "Ox"), hull(first, "Wasp")) == (10, 5)


def test_a_write_that_loses_a_race_is_refused(path, monkeypatch):
    first, second = Encounter.open(path), Encounter.open(path)
    monkeypatch.setattr(second, "refresh", lambda: first.apply("@ brace @ 2 2"))
    with pytest.raises(StaleError):
        second.apply("@ swerve @ 6 6")
    assert hull(Encounter.open(path), "Ox") == 10
