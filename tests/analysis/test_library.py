import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import motorpool

PAGE = Path(__file__).parents[2] / "docs" / "library.md"


def test_the_examples_in_the_docs_run():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


def test_every_public_name_is_there():
    assert [getattr(motorpool, name).__name__ for name in dir(motorpool)] == motorpool.__all__
    with pytest.raises(AttributeError):
        motorpool.forcast  # noqa: B018


def test_importing_loads_nothing_else():
    code = "import sys; old = set(sys.modules); import motorpool; print(*set(sys.modules) - old)"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert ran.stdout.split() == [b"motorpool"]
