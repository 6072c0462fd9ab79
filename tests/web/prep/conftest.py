import pytest

from motorpool.web.prep.garage import Garage
from motorpool.web.prep.shelf import Shelf


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.setenv("MOTORPOOL_HOME", str(tmp_path))
    return Shelf()


@pytest.fixture
def garage(shelf, derby):
    return Garage(shelf)
