"""What every command prints with. Users' text is never read as markup or as terminal codes."""

import codecs
import errno
import io
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

if TYPE_CHECKING:
    from rich.console import Console

    from motorpool.engine.board import Fact
    from motorpool.engine.ruleset import Rule

Json = Annotated[bool, Parameter(help="Print one JSON document and nothing else.")]

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_EIGHTHS = " ▏▎▍▌▋▊▉"
# Stand-ins for our own symbols, on a terminal whose encoding lacks them.
_PLAINER = dict(zip("█▏▎▍▌▋▊▉░·─│–—−×▶↑↗↘↓↙←↖", "#    ###.-- ---x>^/\\v/<\\", strict=True))
_PLAINER |= {"│": "|", "→": "->", "±": "+/-", "…": "...", "≈": "~", "’": "'", "°": " deg"}


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_PLAINER.get(char) or ascii(char)[1:-1] for char in missing), error.end


def set_up_streams() -> None:
    """Files and pipes carry UTF-8 in every locale. A terminal keeps its own encoding."""
    codecs.register_error("motorpool", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="motorpool")


def harmless(text: str) -> str:
    """`text` without the control characters that a terminal would obey."""
    return _CONTROLS.sub("?", text)


def say(text: str = "") -> None:
    print(harmless(text))


def warn(text: str) -> None:
    """A warning, an error or progress: all go to stderr."""
    print(harmless(text), file=sys.stderr, flush=True)


def reader_has_gone(error: Exception) -> bool:
    """Whether it comes of writing to a closed pipe, which Windows calls an invalid argument."""
    closed = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in closed and not error.filename


def describe_bug(error: Exception) -> str:
    """One line for an exception that nothing expected. MOTORPOOL_DEBUG=1 raises it instead."""
    if os.environ.get("MOTORPOOL_DEBUG"):
        raise error
    return (
        f"Motorpool hit a fault of its own ({type(error).__name__}: {error}). "
        "Set MOTORPOOL_DEBUG=1 to see where."
    )


def print_json(data: Any) -> None:
    """Plain data or msgspec Structs, as one JSON document in ASCII."""
    print(json.dumps(data, indent=2, default=_plain_data))


def _plain_data(model: object) -> Any:
    import msgspec

    return msgspec.to_builtins(model)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that prints strings as they are. Style them with `rich.text.Text`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def screen_width() -> int:
    return max(40, shutil.get_terminal_size((100, 24)).columns)


def cells(text: str) -> int:
    """How many columns of a terminal the text fills. A CJK character fills two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def pad(text: str, width: int, *, right: bool = False) -> str:
    gap = " " * (width - cells(text))
    return gap + text if right else text + gap


def columns(rows: Iterable[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Rows as aligned lines. `right` lists the columns that are aligned to the right."""
    rows = list(rows)
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(pad(cell, widths[i], right=i in right) for i, cell in enumerate(row)).rstrip()
        for row in rows
    ]


def wrap(text: str, first: int = 0, rest: int | None = None) -> list[str]:
    """A paragraph fitted to the screen, with its first and later lines indented."""
    return textwrap.wrap(
        text,
        min(100, screen_width()),
        initial_indent=" " * first,
        subsequent_indent=" " * (first if rest is None else rest),
        break_on_hyphens=False,
    )


def citation(rules: Iterable[str], house: Sequence[str]) -> str:
    """Such as `[SF-32; house rule SF-R07]`."""
    published = ", ".join(rule for rule in rules if rule and rule not in house)
    ours = f"house rule{'s' * (len(house) > 1)} {', '.join(house)}" if house else ""
    return f"[{'; '.join(filter(None, (published, ours)))}]" if published or ours else ""


def cite(rules: str, catalogue: Mapping[str, "Rule"]) -> str:
    """The citation of ids that are separated by spaces."""
    ids = rules.split()
    return citation(
        ids, [one for one in ids if one in catalogue and catalogue[one].source == "house"]
    )


def fact_lines(facts: Iterable["Fact"], catalogue: Mapping[str, "Rule"]) -> list[str]:
    facts = list(facts)
    width = min(24, max((cells(fact.label) for fact in facts), default=0))
    texts = (f"{pad(f.label, width)}  {f.value}  {cite(f.rule, catalogue)}" for f in facts)
    return [line for text in texts for line in wrap(text, 2, width + 4)]


def percent(chance: float, places: int = 1) -> str:
    """A chance that is neither impossible nor certain never rounds to 0% or 100%."""
    step, hundredths = 10**-places, chance * 100
    if 0 < hundredths < step / 2:
        return f"<{step:.{places}f}%"
    if 100 - step / 2 <= hundredths < 100 - 1e-9:
        return f">{100 - step:.{places}f}%"
    return f"{hundredths:.{places}f}%"


def bar(share: float, width: int) -> str:
    """A bar that fills that share of `width` columns."""
    whole, part = divmod(round(max(0.0, min(1.0, share)) * width * 8), 8)
    return ("█" * whole + _EIGHTHS[part]).rstrip()


def bar_chart(rows: Iterable[tuple[Sequence[str], float]], right: Sequence[int] = ()) -> list[str]:
    """Lines of a chart. Each row is its cells of text, then the value that its bar shows."""
    rows = list(rows)
    labels = columns((row for row, _ in rows), right)
    used = max(map(cells, labels), default=0)
    room = max(10, min(40, screen_width() - used - 3))
    most = max((value for _, value in rows), default=0) or 1
    return [
        f"{pad(label, used)}  {bar(value / most, room)}".rstrip()
        for label, (_, value) in zip(labels, rows, strict=True)
    ]
