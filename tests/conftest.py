from importlib.metadata import EntryPoint

import pytest
from hypothesis import settings

from motorpool.engine import registry

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def derby(monkeypatch):
    """The example game, as if its package were installed."""
    point = EntryPoint("derby", "derby:RULESET", "motorpool.rulesets")
    monkeypatch.setitem(registry._installed(), "derby", point)
    return registry.ruleset("derby")
