import pytest

from motorpool.engine import registry
from tests.cli.running import motorpool

pytestmark = pytest.mark.usefixtures("derby")


def ids(*query):
    return [rule["id"] for rule in motorpool("rules", *query, "--json").json]


def test_examples():
    examples = motorpool("examples", "--json").json
    assert {"name": "derby-heat", "ruleset": "derby", "title": "First heat"} in examples
    assert {example["ruleset"] for example in examples} == set(registry.ruleset_ids())
    assert all(example["name"] in motorpool("examples").out for example in examples[:1])


@pytest.mark.parametrize(
    ("query", "found"),
    [
        (["Derby"], ["DB-01", "DB-02", "DB-03", "DB-04", "DB-05", "DB-06"]),
        (["db–3"], ["DB-03"]),
        (["DB 04"], ["DB-04"]),
        (["DB-06", "DB-01"], ["DB-06", "DB-01"]),
        (["derby", "RAM"], ["DB-03", "DB-06"]),
        (["derby hull", "side"], ["DB-05"]),
        (["derby", "house"], ["DB-06"]),
    ],
)
def test_rules_by_game_id_or_words(query, found):
    assert ids(*query) == found


def test_all_rules():
    assert len(ids()) == sum(len(rules.catalogue) for rules in registry.rulesets())


def test_a_house_rule_is_marked_and_names_its_setting():
    assert "HOUSE RULE" in motorpool("rules", "DB-06").out
    assert "Setting recoil (default 1)" in motorpool("rules", "DB-06").out
    assert "HOUSE" not in motorpool("rules", "DB-03").out
    (rule,) = motorpool("rules", "DB-06", "--json").json
    assert (rule["source"], rule["settings"][0]["name"]) == ("house", "recoil")


def test_no_such_rule():
    assert "Did you mean 'Swerve'?" in motorpool("rules", "derby", "swreve").error


def test_sheet(write):
    file = write("van.yaml", "name: Van\nEngine: 3\n")
    assert "Engine  +3" in motorpool("sheet", file, "--ruleset", "derby").out
    sheet = motorpool("sheet", file, "--ruleset", "derby", "--json").json
    assert (sheet["name"], sheet["kind"], sheet["engine"]) == ("Van", "vehicle", 3)
    bad = write("bad.yaml", "ruleset: derby\nname: Van\nengine: 30\n")
    assert "bad.yaml, line 3: engine" in motorpool("sheet", bad).error


def test_schema():
    assert motorpool("schema", "derby").json["properties"]["line"]["maximum"] == 50


def test_print_replaces_only_its_own_pages(write, tmp_path):
    out = tmp_path / "pages.html"
    assert [motorpool("print", "derby-heat", "--out", out).status for _ in range(2)] == [0, 0]
    assert "Wasp" in out.read_text(encoding="utf-8")
    notes = write("notes.html", "mine")
    assert "did not print it" in motorpool("print", "derby-heat", "--out", notes).error
    assert notes.read_text() == "mine"
    assert "Cannot write" in motorpool("print", "derby-heat", "--out", notes / "x.html").error
