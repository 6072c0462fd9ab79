"""Text as people really type it."""

import re
import unicodedata
from functools import lru_cache

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("\u200b\u2060\ufeff"))
CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
"""Characters that a terminal would obey, or that cannot be stored."""
_SEPARATORS = re.compile(r"[-_\s]+")


def plain(text: str) -> str:
    """`text` with full-width forms, odd spaces and odd dashes made ordinary."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES)


def fold(text: str) -> str:
    """The form in which keys, choices and names are compared: `Full-Speed` is `full_speed`."""
    return _fold(text) if len(text) <= 100 else _fold.__wrapped__(text)


@lru_cache(maxsize=8192)
def _fold(text: str) -> str:
    return _SEPARATORS.sub("_", plain(text).strip().casefold())
