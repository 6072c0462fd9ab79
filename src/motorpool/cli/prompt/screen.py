"""Where lines of styled text go."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.text import Text

from motorpool.cli.output import console, harmless

Lines = list[Text | str]


class Size(NamedTuple):
    columns: int
    rows: int


class Screen:
    def __init__(self, *, stderr: bool = False) -> None:
        self.console = console(stderr=stderr)

    @property
    def size(self) -> Size:
        width, height = self.console.size if self.console.is_terminal else (100, 50)
        return Size(max(40, width), max(20, height))

    def show(self, lines: Iterable[Text | str]) -> None:
        """Print the lines. Only a terminal gets colours, and long lines broken between words."""
        texts = [Text(line) if isinstance(line, str) else line for line in lines]
        if not texts:
            return
        if not self.console.is_terminal:
            print(harmless("\n".join(t.plain for t in texts)), file=self.console.file, flush=True)
            return
        whole = Text("\n").join(texts)
        whole.plain = harmless(whole.plain)
        self.console.print(whole)
