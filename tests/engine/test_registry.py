"""A fault in someone else's game is named as theirs."""

from importlib.metadata import EntryPoint

import pytest

from motorpool.engine import registry
from motorpool.errors import InputError


def test_a_game_that_cannot_load_is_named(monkeypatch):
    point = EntryPoint("mine", "no_such_package:RULESET", "motorpool.rulesets")
    monkeypatch.setitem(registry._installed(), "mine", point)
    with pytest.raises(InputError, match=r"The game 'mine' .* cannot load.*no_such_package"):
        registry.ruleset("mine")


def test_a_bad_catalogue_names_its_game_and_rule(derby, tmp_path, monkeypatch):
    (tmp_path / "miswritten").mkdir()
    (tmp_path / "miswritten" / "__init__.py").touch()
    rule = '[DB-01]\ntitle = "A"\ntext = "B"\nsource = "homebrew"\n'
    (tmp_path / "miswritten" / "catalogue.toml").write_text(rule, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    mine = type("Mine", (type(derby),), {"package": "miswritten"})()
    with pytest.raises(InputError, match=r"catalogue.toml of 'derby', at DB-01: .*homebrew"):
        _ = mine.catalogue
