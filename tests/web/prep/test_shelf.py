import os
from contextlib import suppress
from pathlib import Path

import pytest

from motorpool.errors import InputError, SaveError


def test_what_is_overwritten_can_be_had_back(shelf):
    for text in ("first", "second", "second", "third"):
        shelf.write("scenes/a.yaml", text)
    newer, older = shelf.versions("scenes/a.yaml")
    assert (shelf.read(newer.copy), shelf.read(older.copy)) == ("second", "first")
    shelf.restore(older)
    assert shelf.read("scenes/a.yaml") == "first"
    assert shelf.read(shelf.versions("scenes/a.yaml")[0].copy) == "third"


def test_a_deleted_file_waits_in_the_trash_byte_for_byte(shelf):
    shelf.write_own("scenes/a.yaml", b"caf\xe9\r\n")
    shelf.remove("scenes/a.yaml")
    assert not shelf.has("scenes/a.yaml")
    assert shelf.free_name("scenes", "A") == "scenes/a-2.yaml"
    (version,) = shelf.trash()
    shelf.restore(version)
    assert (shelf.root / "scenes/a.yaml").read_bytes() == b"caf\xe9\r\n"
    assert shelf.trash() == []


def test_a_discarded_draft_goes_to_the_trash(shelf):
    shelf.keep_draft("scenes/a.yaml", "half done")
    shelf.discard_draft("scenes/a.yaml")
    assert shelf.draft("scenes/a.yaml") is None
    assert [shelf.read(version.copy) for version in shelf.trash()] == ["half done"]


def test_a_write_that_fails_leaves_the_file_whole(shelf, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    shelf.write("a.yaml", "whole")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="No space left"):
        shelf.write_own("a.yaml", b"half")
    assert [path.name for path in shelf.root.iterdir()] == ["a.yaml"]
    assert shelf.read("a.yaml") == "whole"


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ('Niccolò "Drift" <3', "niccolo-drift-3"),
        ("郑吒的摩托", "郑吒的摩托"),
        ("?!", "untitled"),
        ("../../up", "up"),
        ("NUL", "nul-2"),
    ],
)
def test_file_names_suit_every_system(shelf, title, name):
    assert shelf.free_name("scenes", title) == f"scenes/{name}.yaml"


@pytest.mark.parametrize("name", ["../sails/cart.yaml", "..\\sails\\cart.yaml"])
def test_a_scene_reads_sheets_anywhere_in_the_garage(shelf, name):
    shelf.write("sails/cart.yaml", "name: Cart")
    assert shelf.opener("scenes/a.yaml")(name) == "name: Cart"


@pytest.mark.parametrize(
    "name",
    [
        "../../private.yaml",
        "..\\..\\private.yaml",
        "../../garage-other/private.yaml",
        "{home}/private.yaml",
        "C:\\private.yaml",
        "C:private.yaml",
        "\\private.yaml",
    ],
)
def test_a_scene_reads_nothing_outside_it(shelf, tmp_path, name):
    (tmp_path / "garage-other").mkdir()
    for folder in (tmp_path, tmp_path / "garage-other"):
        (folder / "private.yaml").write_text("name: Private", encoding="utf-8")
    with pytest.raises(InputError, match="outside the garage"):
        shelf.opener("scenes/a.yaml")(name.format(home=tmp_path))


@pytest.mark.parametrize(("target", "name"), [("private.yaml", "link"), (".", "link/private.yaml")])
def test_links_do_not_lead_out(shelf, tmp_path, target, name):
    (tmp_path / "private.yaml").write_text("name: Private", encoding="utf-8")
    shelf.write("scenes/a.yaml", "")
    link = Path(shelf.root, "scenes/link")
    with suppress(OSError):
        link.symlink_to(tmp_path / target)
    if not link.is_symlink():
        pytest.skip("This account cannot make links.")
    with pytest.raises(InputError, match="outside the garage"):
        shelf.opener("scenes/a.yaml")(name)
    assert [file for file, _ in shelf.files()] == ["scenes/a.yaml"]


@pytest.mark.parametrize("name", ["", ".", "a\0b", "x" * 5000, "missing.yaml"])
def test_what_is_no_file_gets_a_message(shelf, name):
    shelf.write("scenes/a.yaml", "")
    with pytest.raises(InputError):
        shelf.opener("scenes/a.yaml")(name)
