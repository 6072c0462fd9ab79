"""Dice that were seen and then taken back, by an undo, a cancel or a GM's edit.

They wait for the same roll in the same turn, and lapse with the round. So nobody gets a second
throw by taking a command back, and no old die turns up later in the scene.
"""

from collections.abc import Iterable

from msgspec import Struct

from motorpool.engine.answers import Answer
from motorpool.engine.turns import Turns


class _Batch(Struct):
    """The answers to one command, and the turn in which it was given."""

    round: int
    actor: str
    answers: dict[str, Answer]


class Kept(Struct):
    batches: list[_Batch] = []
    """In the order in which their commands were played."""

    def keep(self, turns: Turns, answers: dict[str, Answer]) -> None:
        """Take back a command that came before all those already kept."""
        if seen := {key: one for key, one in answers.items() if one.faces or not one.partial}:
            self.batches.insert(0, _Batch(turns.round, turns.now, seen))

    def on_offer(self, turns: Turns) -> dict[str, Answer]:
        return {key: one for batch in self._of(turns)[::-1] for key, one in batch.items()}

    def spend(self, turns: Turns, keys: Iterable[str]) -> None:
        """These rolls have been made again, with the kept dice or with typed ones."""
        batches = self._of(turns)
        for key in keys:
            next((batch for batch in batches if key in batch), {}).pop(key, None)
        self.batches = [one for one in self.batches if one.answers and one.round >= turns.round]

    def _of(self, turns: Turns) -> list[dict[str, Answer]]:
        now = (turns.round, turns.now)
        return [one.answers for one in self.batches if (one.round, one.actor) == now]
