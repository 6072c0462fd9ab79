"""Errors whose message is meant for the user. Anything else that escapes is a bug."""

from collections.abc import Iterable
from difflib import get_close_matches


class MotorpoolError(Exception):
    """Base of every error that names a cause the user can act on."""


class InputError(MotorpoolError):
    """A file, command, expression or value that cannot be read."""


class AmbiguousError(InputError):
    """Input that could mean more than one thing."""


class AnswerError(InputError):
    """A word that answers neither the roll nor the decision that it was typed at."""

    def __init__(self, message: str, typed: str = "") -> None:
        super().__init__(message)
        self.typed = typed


class FieldError(InputError):
    """A bad value at `path`, a tuple of keys and list positions."""

    def __init__(self, path: tuple[str | int, ...], reason: str) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason

    def __str__(self) -> str:
        field = ".".join(step for step in self.path if isinstance(step, str))
        return f"{field}: {self.reason}" if field else self.reason


class RefusedError(MotorpoolError):
    """A command that was understood, but that the rules or the table do not allow now."""

    def __init__(self, reason: str, rule: str = "", waivable: bool = False) -> None:
        super().__init__(reason, rule, waivable)
        self.reason = reason
        self.rule = rule
        self.waivable = waivable

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})" if self.rule else self.reason


class StaleError(MotorpoolError):
    """A command sent from a view of the game that is out of date."""


class SaveError(MotorpoolError):
    """A save that cannot be opened or written."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or the choices when there are few."""
    by_fold = {choice.casefold(): choice for choice in known}
    if near := get_close_matches(word.casefold()[:100], by_fold, n=1):
        return f" Did you mean '{by_fold[near[0]]}'?"
    if 0 < len(by_fold) <= 12:
        return f" Choose from: {', '.join(by_fold.values())}."
    return ""
