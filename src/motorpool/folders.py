"""Where Motorpool keeps the user's files. No folder is made until something is written to it."""

import os
import re
import unicodedata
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


def file_stem(title: str) -> str:
    """A title's words in any script, as part of a name that every file system can store."""
    bare = re.sub("[\\u0300-\\u036f]", "", unicodedata.normalize("NFKD", title))  # No accents.
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare).casefold())
    return "-".join(words)[:40].strip("-")


def new_save(title: str, suffix: str) -> Path:
    """A free path among the saves, named for a scene and today. Its folder is made."""
    saves().mkdir(parents=True, exist_ok=True)
    stem = f"{file_stem(title) or 'scene'}-{datetime.now():%Y-%m-%d}"
    paths = (saves() / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())
