import random

import pytest

from motorpool.engine.files import Document
from motorpool.engine.scenes import examples
from motorpool.errors import InputError
from motorpool.web.prep import outline, yamltext
from motorpool.web.prep.outline import data_of
from motorpool.web.prep.yamltext import at, edited

AWKWARD = [
    "vehicles:\n- name: A\n  crew:\n  - B\n\n# next\n- name: C  # last\npeople:\n    -   D\n",
    "Vehicles:  # all\r\n  - name: A\r\n# inside\r\n    hp: 3\r\n  -\r\n    name: B\r\n  - C",
    "vehicles:\n  - &a {name: A, hp: 3}\n  - {name: B}\n  - <<: *a\n    name: C\n",
    "vehicles:\n  - name: A\n    notes: |+\n      x\n      # y\n\n  - name: B\n  - name: C\n",
    'vehicles:\n  - name: "A\n  - B"\n  - name: C\n',
    'vehicles:\n  - name: "A\n    # B"\n  - name: C\n',
    'title: "A\nvehicles:\n  - B\n  - C"\npeople:\n  - D\n  - E\n',
    "vehicles:\n  - {name: A,\n  hp: 3}\n  - motorpool_entry_1\n",
    "My scene\nvehicles:\n  – name: “A”\n  – name: B\n",
]
TEXTS = AWKWARD + [file.read_text(encoding="utf-8") for file in examples().values()]


def comments(text):
    return [line.strip() for line in text.splitlines() if line.lstrip().startswith("#")]


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_reading_and_changing_by_entry_agrees_with_the_whole_text(text, monkeypatch):
    data, chance = Document(text, "").data, random.Random(1)
    assert data_of(text, "") == data
    key = "vehicles" if at(data, ("vehicles",)) else "people"
    count = len(at(data, (key,)))
    some = (key, chance.randrange(count))
    tries = [[((*some, "hp"), 7)], [(some, None)], [((key, count), {"name": "Z", "side": "z"})]]
    tries += [[((key, 0), None), ((key, 0, "hp"), 7)]] * (count > 1)
    quick = [edited(text, changes) for changes in tries]
    monkeypatch.setattr(outline, "_MOST_CHARS", 0)
    for changes, got in zip(tries, quick, strict=True):
        whole = edited(text, changes)
        assert Document(got, "").data == Document(whole, "").data
        assert comments(got) == comments(whole)


def test_a_change_to_a_crowd_parses_one_entry_and_leaves_the_others_as_typed(monkeypatch):
    text = "vehicles:\n" + "".join(f"  - name:   Car {i}\n    hp: {i}\n" for i in range(30))
    data_of(text, "")
    parsed, whole = [], yamltext._edited
    monkeypatch.setattr(outline, "Document", lambda t, n: parsed.append(t) or Document(t, n))
    monkeypatch.setattr(yamltext, "_edited", lambda t, c: parsed.append(t) or whole(t, c))
    after = edited(text, [(("vehicles", 12, "hp"), 99)])
    assert data_of(after, "")["vehicles"][12] == {"name": "Car 12", "hp": "99"}
    assert after == text.replace("  Car 12\n    hp: 12", "Car 12\n    hp: 99")
    assert max(one.count("Car") for one in parsed) == 1


def test_a_fault_in_an_entry_names_its_line_in_the_file():
    with pytest.raises(InputError, match=r"The file, line 4: .*given twice"):
        data_of("vehicles:\n  - name: A\n  - name: B\n    name: C\n", "The file")
