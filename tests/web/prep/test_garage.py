import pytest

from motorpool.engine import registry
from motorpool.engine.sheets import Imported
from motorpool.web.prep import garage as module
from motorpool.web.prep.garage import Garage, doubts_in, search, stock


def keep(garage, name, **fields):
    return garage.keep(registry.ruleset("derby"), Imported("vehicle", {"name": name, **fields}))


def names(items):
    return [item.name for item in items]


def test_a_kept_sheet_is_a_plain_file(garage):
    assert keep(garage, "Wasp", hull="8") == "derby/vehicles/wasp.yaml"
    text = (garage.shelf.root / "derby/vehicles/wasp.yaml").read_text(encoding="utf-8")
    assert text == "ruleset: derby\nkind: vehicle\nname: Wasp\nhull: 8\n"


def test_two_of_one_name_are_both_kept(garage):
    files = [keep(garage, "Wasp", hull=hull) for hull in (8, 9)]
    assert [garage.sheet(file).sheet.hull for file in files] == [8, 9]


def test_search_takes_every_word_and_puts_names_first(garage):
    keep(garage, "Ant", pilot="Red Ana")
    keep(garage, "Red-wasp")
    keep(garage, "郑吒的摩托")
    items = garage.sheets("derby")
    assert names(search(items, "RED")) == ["Red-wasp", "Ant"]
    assert names(search(items, "ana red")) == ["Ant"]
    assert names(search(items, "摩托")) == ["郑吒的摩托"]
    assert search(items, "", kind="person") == []


def test_only_changed_files_are_read_again_even_after_a_restart(garage, monkeypatch):
    keep(garage, "Ant")
    gone, changed = keep(garage, "Bee"), keep(garage, "Cricket")
    garage.own()
    (garage.shelf.root / gone).unlink()
    (garage.shelf.root / changed).write_text("name: Cicada", encoding="utf-8")
    read, real = [], module.read_filed
    monkeypatch.setattr(module, "read_filed", lambda t, file: read.append(file) or real(t, file))
    assert names(Garage().own()) == ["Ant", "Cicada"]
    assert read == [changed]


def test_a_broken_file_or_index_hides_nothing(garage):
    keep(garage, "Ant")
    garage.shelf.write("derby/vehicles/bad.yaml", "name: Bad\nhul: 3\n")
    garage.shelf.write_own(".index", b"\xff rubbish")
    ant, bad = garage.own()
    assert ant.name == "Ant"
    assert "line 2: hul: unknown key. Did you mean 'hull'?" in bad.problem


@pytest.mark.parametrize("game", registry.ruleset_ids())
def test_each_game_stocks_vehicles_and_people(game):
    assert {item.kind for item in stock(game)} == {"vehicle", "person"}


def test_what_an_import_doubted_stays_on_the_sheet_until_it_is_cleared(garage, derby):
    warnings = ("hull may be lost", "odd\nengine: 9\x85")
    file = garage.keep(registry.ruleset("derby"), Imported("vehicle", {"name": "Ox"}, warnings))
    doubts, cleared = doubts_in(garage.text(file))
    assert doubts == ["hull may be lost", "odd engine: 9 "]
    assert garage.sheet(file).source.fields == {"name": "Ox"}
    assert [one.file for one in search(garage.own(), "to check")] == [file]
    garage.shelf.write(file, cleared)
    assert search(garage.own(), "to check") == []
