"""A forgiving view of Foundry's JSON, whose fields change type from one version to the next."""

import re
from typing import Any

from motorpool.errors import InputError
from motorpool.rulesets.starfinder.importers.draft import Draft
from motorpool.text import plain

MAX_ENTRIES = 5_000
MAX_TEXT = 1_000


class Node:
    """A place in the file. What is missing reads as empty; what is garbled is reported."""

    def __init__(self, value: Any, draft: Draft, path: str = "") -> None:
        self.value = value
        self.draft = draft
        self.path = path

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, self.draft, f"{self.path}.{path}".lstrip("."))

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def system(self) -> "Node":
        """The game's own data, which exports from before Foundry 10 call `data`."""
        return Node((self["system"] or self["data"]).value, self.draft, self["name"].text[:80])

    @property
    def text(self) -> str:
        if isinstance(self.value, bool) or not isinstance(self.value, str | int | float):
            return ""
        return " ".join(plain(str(self.value)[:MAX_TEXT]).split())

    @property
    def number(self) -> int | None:
        if found := re.fullmatch(r"(?:DC ?)?([-+]? ?\d{1,3}(?:,?\d{3}){0,2})(?:\.0+)?", self.text):
            return int(re.sub("[ ,]", "", found[1]))
        self.draft.unread(self.path, self.text)
        return None

    @property
    def entries(self) -> list["Node"]:
        values = list(self.value.values()) if isinstance(self.value, dict) else self.value
        if not isinstance(values, list):
            return []
        if len(values) > MAX_ENTRIES:
            raise InputError(f"{self.path} holds more than {MAX_ENTRIES:,} entries.")
        return [Node(value, self.draft, self.path) for value in values]

    @property
    def ticked(self) -> list[str]:
        """The keys that are on, whether as `true` or as `{"value": true}`."""
        boxes = self.value.items() if isinstance(self.value, dict) else ()
        return [key for key, on in boxes if (on.get("value") if isinstance(on, dict) else on)]

    def items(self, *types: str) -> list["Node"]:
        return [item for item in self["items"].entries if item["type"].text in types]
