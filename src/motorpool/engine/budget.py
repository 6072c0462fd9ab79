"""The standard, move and swift actions of a turn, in games that let each be traded down."""

from typing import Literal

from msgspec import Struct

Cost = Literal["swift", "move", "standard"]


class Budget(Struct):
    standard: int = 0
    move: int = 0
    swift: int = 0

    def __str__(self) -> str:
        counts = {"standard": self.standard, "move": self.move, "swift": self.swift}
        left = [
            word
            for cost, count in counts.items()
            for word in ([cost] * count if count < 4 else [f"{count} {cost}"])
        ]
        return " + ".join(left) or "none"

    def refill(self) -> None:
        self.standard = self.move = self.swift = 1

    def empty(self) -> None:
        self.standard = self.move = self.swift = 0

    def has(self, cost: Cost) -> bool:
        if cost == "standard":
            return self.standard > 0
        return self.standard + self.move + (self.swift if cost == "swift" else 0) > 0

    def spend(self, cost: Cost) -> None:
        """Use the least action that covers `cost`. A forced action with none left is free."""
        if cost == "swift" and self.swift:
            self.swift -= 1
        elif cost != "standard" and self.move:
            self.move -= 1
        elif self.standard:
            self.standard -= 1
