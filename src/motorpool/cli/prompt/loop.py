"""Reads lines for a session: from a terminal with completion, or plainly from a pipe."""

import io
import sys
from collections.abc import Iterator

from motorpool.cli.prompt.screen import Screen
from motorpool.cli.prompt.session import Session
from motorpool.engine.encounter import Encounter
from motorpool.engine.words import MAX_LINE
from motorpool.errors import InputError


def converse(encounter: Encounter, screen: Screen) -> bool:
    """False if a line from a pipe or a file failed: there, nobody could put it right."""
    if sys.stdin is None:
        raise InputError("There is no input to read commands from. Use --script or --auto.")
    session = Session(encounter, screen)
    # On Windows the editor draws through stdout's console or not at all.
    drawn_on = (sys.stdout,) if sys.platform == "win32" else (sys.stdout, sys.stderr)
    if sys.stdin.isatty() and any(stream.isatty() for stream in drawn_on):
        from motorpool.cli.prompt.editor import typed_lines

        lines = typed_lines(session)
    else:
        lines = _plain_lines(session)
    session.begin()
    worked = True
    try:
        for line in lines:
            worked &= session.handle(line)
            if session.over:
                break
    finally:
        session.close()
    return worked or sys.stdin.isatty()


def _plain_lines(session: Session) -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="strict", newline=None)
    try:
        while line := sys.stdin.readline(MAX_LINE + 2):
            if len(line.rstrip("\n")) > MAX_LINE:
                raise InputError(f"A command holds at most {MAX_LINE:,} characters.")
            session.screen.show([session.prompt + line.strip()])
            yield line
    except UnicodeDecodeError:
        raise InputError("The commands are not UTF-8 text.") from None
