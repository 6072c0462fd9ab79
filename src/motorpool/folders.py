"""Where Motorpool keeps the user's files. No folder is made until something is written to it."""

import os
import re
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The user's data folder, or the one that MOTORPOOL_HOME names."""
    home = os.environ.get("MOTORPOOL_HOME")
    return Path(home).expanduser() if home else user_data_path("motorpool", appauthor=False)


def saves() -> Path:
    return data_folder() / "saves"


def garage() -> Path:
    return data_folder() / "garage"


def new_save(title: str, suffix: str) -> Path:
    """A free path among the saves, named for a scene and today. Its folder is made."""
    saves().mkdir(parents=True, exist_ok=True)
    words = "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:40].strip("-") or "scene"
    stem = f"{words}-{datetime.now():%Y-%m-%d}"
    paths = (saves() / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())
