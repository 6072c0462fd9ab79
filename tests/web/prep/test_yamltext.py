import pytest
from hypothesis import given
from hypothesis import strategies as st

from motorpool.engine.files import Document
from motorpool.web.prep.yamltext import at, dumped, edited

BY_HAND = """\
# Session twelve
ruleset: derby
Title: 'Heat'   # shown on the television

vehicles:
  # ours
  - &wasp
    name: Wasp
    from: ../cars/wasp.yaml
    hull: 8  # dented
    traits: &quick {engine: 2}

  # theirs
  - <<: *wasp
    name: Hornet
    pilot: Bo
  - {name: Ox, traits: *quick, notes: 007}
# the end
"""


def data(text):
    return Document(text, "test").data


def test_one_value_changes_and_nothing_else():
    assert edited(BY_HAND, [(("vehicles", 0, "hull"), "9")]) == BY_HAND.replace(": 8", ": 9")


def test_a_key_keeps_its_spelling():
    assert "Title: 'Lap'" in edited(BY_HAND, [(("title",), "Lap")])


def test_a_new_key_goes_above_the_next_entrys_comment():
    wanted = BY_HAND.replace("{engine: 2}\n", "{engine: 2}\n    side: red\n")
    assert edited(BY_HAND, [(("vehicles", 0, "side"), "red")]) == wanted


@pytest.mark.parametrize("path", [("vehicles", 0), ("vehicles", 0, "traits"), ("vehicles", 2)])
def test_removing_keeps_the_comments_around(path):
    text = edited(BY_HAND, [(path, None)])
    assert all(f"# {words}\n" in text for words in ("Session twelve", "ours", "theirs", "the end"))
    assert at(data(text), path) != at(data(BY_HAND), path)


def test_removing_an_anchor_leaves_its_users_whole():
    assert (
        data(edited(BY_HAND, [(("vehicles", 0), None)]))["vehicles"]
        == (data(BY_HAND)["vehicles"][1:])
    )


@pytest.mark.parametrize(("car", "engines"), [(1, ["2", "5", "2"]), (2, ["2", "2", "5"])])
def test_a_change_through_an_alias_stays_with_that_entry(car, engines):
    cars = data(edited(BY_HAND, [(("vehicles", car, "traits", "engine"), 5)]))["vehicles"]
    assert [one["traits"]["engine"] for one in cars] == engines


def test_a_merged_key_can_be_cleared():
    cars = data(edited(BY_HAND, [(("vehicles", 1, "hull"), None)]))["vehicles"]
    assert [one["hull"] for one in cars[:2]] == ["8", None]


def test_short_forms_grow_when_they_must():
    text = edited("pilot: Bo\ncrew: Cy\n", [(("pilot", "will"), 3), (("crew", 1), "Di")])
    assert data(text) == {"pilot": {"name": "Bo", "will": "3"}, "crew": ["Cy", "Di"]}


@pytest.mark.parametrize(
    "text",
    [
        "a: 1\r\nlist:\r\n  - b: 2\r\n",
        "a: 1\nlist:\n- b: 2\n  c: 3\n",
        "a: 1\nmap:\n    b: 2\nlist:\n    -   c: 3\n",
        "a: 1\nlong: |\n  # not a comment\n  text\n",
    ],
)
def test_a_files_own_layout_is_kept(text):
    assert edited(text, [(("a",), 7)]) == text.replace("a: 1", "a: 7")


def test_a_line_of_long_text_is_not_taken_for_a_comment():
    assert data(edited("a: |\n  x\nb: |\n  # y\n", [(("b",), None)])) == {"a": "x\n"}


_WORDS = st.sampled_from(["007", "no", "null", "~", "1e3", "1.50", "+3", "true", "a: b", "#1", "="])


@given(_WORDS | st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_text_is_read_back_as_it_was_typed(words):
    assert data(dumped({"name": words, "crew": [words]})) == {"name": words, "crew": [words]}
    assert data(edited(BY_HAND, [(("vehicles", 2, "name"), words)]))["vehicles"][2]["name"] == words
