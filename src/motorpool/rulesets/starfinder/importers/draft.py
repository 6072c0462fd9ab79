"""A sheet as it is being read, with what the GM should be told about it."""

from typing import Any

from motorpool.engine.sheets import MAX_NAME, Imported
from motorpool.text import fold


class Draft:
    def __init__(self) -> None:
        self.fields: dict[str, Any] = {}
        self.warnings: list[str] = []

    def set(self, **values: Any) -> None:
        """Keep the values that the source gave: None means that it gave none."""
        self.fields.update({key: value for key, value in values.items() if value is not None})

    def add(self, key: str, value: Any) -> None:
        """Add to a list that holds each value once."""
        values = self.fields.setdefault(key, [])
        if value not in values:
            values.append(value)

    def add_weapon(self, weapon: dict[str, Any]) -> None:
        """Commands name weapons, so a second of the same name gets a number."""
        weapons = self.fields.setdefault("weapons", [])
        taken = {fold(other["name"]) for other in weapons}
        name = stem = weapon["name"][: MAX_NAME - 5].strip() or "weapon"
        number = 1
        while fold(name) in taken:
            number += 1
            name = f"{stem} {number}"
        given = {key: value for key, value in weapon.items() if value is not None}
        weapons.append(given | {"name": name})

    def warn(self, warning: str) -> None:
        self.warnings.append(warning)

    def unread(self, where: str, text: str) -> None:
        """Report `text`, unless it is only punctuation."""
        if any(map(str.isalnum, text)):
            shown = " ".join(text.split()).replace("( )", "").strip(" ,;.")
            self.warn(f"Not understood in {where}: '{shown[:80]}'.")

    def finish(self, kind: str) -> Imported:
        return Imported(kind, self.fields, tuple(dict.fromkeys(self.warnings)))
