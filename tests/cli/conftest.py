import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The user's data folder. A bug is raised, so that no test passes on its message."""
    monkeypatch.setenv("MOTORPOOL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MOTORPOOL_DEBUG", "1")
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write
