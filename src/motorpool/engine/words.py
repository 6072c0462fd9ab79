"""Splits a line into words, answers and a comment, and quotes words to match."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from motorpool.errors import InputError
from motorpool.text import CONTROLS, fold

MAX_LINE = 20_000

_QUOTED = r'"(?:\\.|[^"\\])*"'
_ESCAPE = re.compile(r'\\(["\\])')
"""Any other backslash is itself, as in a Windows path."""
_TOKEN = re.compile(
    rf"""(?P<comment>(?:^\s*[\#＃] | [\#＃](?!\d)).*) | (?P<answer>[@＠])
    | (?P<quoted>{_QUOTED} | “[^”]*” | '[^']*' | ‘[^’]*’) (?=[\s@＠]|$)
    | (?P<bare>(?:{_QUOTED} | [^\s"@＠])+) | (?P<stray>")""",
    re.VERBOSE,
)


class Word(NamedTuple):
    text: str
    typed: str
    """As it stood in the line, quotes and all."""

    @property
    def key(self) -> str:
        """The word as a keyword. One in quotes is never a keyword."""
        return fold(self.text) if self.text == self.typed else ""


class Line(NamedTuple):
    words: list[Word]
    answers: list[str]


def split(line: str) -> Line:
    if len(line) > MAX_LINE:
        raise InputError(f"A command holds at most {MAX_LINE:,} characters.")
    if CONTROLS.search(line):
        raise InputError("The command holds a control character.")
    groups: list[list[Word]] = [[]]
    for match in _TOKEN.finditer(line):
        text = typed = match.group()
        match match.lastgroup:
            case "stray":
                raise InputError("A quotation mark is not closed.")
            case "answer":
                groups.append([])
            case "quoted" | "bare":
                if match.lastgroup == "quoted":
                    text = _ESCAPE.sub(r"\1", text[1:-1]) if text[0] == '"' else text[1:-1]
                groups[-1].append(Word(text, typed))
    return Line(groups[0], [joined(group) for group in groups[1:]])


def joined(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def as_typed(words: Sequence[Word]) -> str:
    return " ".join(word.typed for word in words)


def quote(text: str, always: bool = False) -> str:
    """`text` as one word of a command."""
    if not always and re.fullmatch(r"""[^\s"@＠#＃'“‘=][^\s"@＠=]*""", text):
        return text
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'
