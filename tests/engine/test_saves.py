import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from motorpool.engine.encounter import Encounter
from motorpool.errors import SaveError, StaleError
from tests.engine.heat import heat, hull
from tools.kill import kill_many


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


def test_a_changed_byte_is_noticed_or_changes_nothing(path):
    with closing(Encounter.open(path)) as encounter:
        whole, expected = path.read_bytes(), (encounter.view(), encounter.log())
    used = [place for place, byte in enumerate(whole) if byte]
    refused = 0
    for place in Random(1).sample(used, 150):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        try:
            with closing(Encounter.open(path)) as encounter:
                assert (encounter.view(), encounter.log()) == expected
        except SaveError:
            refused += 1
    assert refused > 50


def test_an_old_journal_is_not_played_into_a_new_save(path, tmp_path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA synchronous = off")  # The journal is then complete at once.
        db.execute("DELETE FROM entries")
        (tmp_path / "new-journal").write_bytes(Path(f"{path}-journal").read_bytes())
    heat().save_as(tmp_path / "new")
    assert Encounter.open(tmp_path / "new").view() == heat().view()


def test_opening_and_undo_take_no_more_steps_with_history():
    def steps(commands):
        encounter, counted = heat("gm say again\n" * commands), []
        encounter._save._db.set_progress_handler(lambda: counted.append(1), 1)
        Encounter(encounter._save).apply("gm undo")
        return len(counted)

    assert 0 < steps(500) == steps(5)


def test_a_killed_game_keeps_all_that_it_showed():
    assert len(kill_many(kills=4, seed=3)) == 4
