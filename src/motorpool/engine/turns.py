"""Turn order, kept by name so that adding or removing anyone never skips a turn."""

from msgspec import Struct


class Turns(Struct):
    order: list[str] = []
    now: str = ""
    """Who must act. A game with phases may name someone who is not in the order."""
    round: int = 1
    counts: dict[str, list[int]] = {}
    """Each initiative with its tie-breakers, which places latecomers. Highest goes first."""

    def enter(self, name: str, *count: int) -> None:
        """Put `name` in the order by its count, behind anyone that it ties with."""
        self.remove(name)
        mine = self.counts[name] = list(count)
        behind = (i for i, other in enumerate(self.order) if self.counts.get(other, mine) < mine)
        self.order.insert(next(behind, len(self.order)), name)

    def move(self, name: str, beside: str, *, after: bool) -> None:
        """Give `name` the place just before or after another's, and that one's count."""
        if name != beside:
            self.remove(name)
            self.order.insert(self.order.index(beside) + after, name)
            self.counts[name] = list(self.counts.get(beside, ()))

    def remove(self, name: str) -> None:
        """Take `name` out of the order. If it is their turn, advance first."""
        if name in self.order:
            self.order.remove(name)
        self.counts.pop(name, None)

    def advance(self) -> bool:
        """Pass the turn on. True if that went back to the top; the game counts its own rounds."""
        order = self.order
        place = order.index(self.now) + 1 if self.now in order else 0
        wrapped = place >= len(order)
        self.now = order[0 if wrapped else place] if order else ""
        return wrapped
