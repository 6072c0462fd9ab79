from motorpool.web.prep import indexing
from tests.web.prep.test_balance import finish


def test_a_heap_of_new_files_is_read_by_workers_and_only_once(garage, monkeypatch):
    async def here(function, *args):
        return function(*args)

    folder = garage.shelf.root / "derby/vehicles"
    folder.mkdir(parents=True)
    for i in range(130):
        (folder / f"{i}.yaml").write_text(f"name: Car {i}\n", encoding="utf-8")
    assert garage.own(patient=False) == []
    monkeypatch.setattr(indexing, "off_loop", here)
    left = []
    finish(indexing.catch_up(garage, left.append))
    assert (left, garage.unread()) == ([130, 30], [])
    assert {one.name for one in garage.own(patient=False)} == {f"Car {i}" for i in range(130)}
