import pytest


@pytest.fixture(autouse=True)
def _derby_is_installed(derby):
    return derby
