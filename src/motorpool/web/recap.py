"""The story so far in Markdown, as one seat saw it."""

import re
from contextlib import closing
from pathlib import Path

from motorpool.engine.encounter import Encounter

_MARKS = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+]|(?<=\d)[.)](?= \S)")


def recap_of(save: Path, seat: str) -> str:
    """For a worker: a long log would hold up every screen."""
    with closing(Encounter.open(save)) as encounter:
        return _recap(encounter, seat)


def _recap(encounter: Encounter, seat: str) -> str:
    view = encounter.view(seat, detailed=())
    end = view.ending
    state = f"Ended in round {view.round}: {end.name}. {end.reason}" if end else ""
    lines = [f"# {_text(view.title)}", "", _text(state or f"Still going in round {view.round}.")]
    lines += ["", "## Who was there", ""]
    for card in view.cards:
        notes = [card.side, *([f"aboard {card.aboard}"] if card.aboard else []), *card.conditions]
        lines.append(f"- **{_text(card.name)}** ({_text(', '.join(notes))})")
    lines += ["", "## What happened", ""]
    lines += [f"- {_text(line.text)}" for line in encounter.log(seat)]
    return "\n".join(lines) + "\n"


def _text(text: str) -> str:
    """Text that no Markdown reader takes for markup or HTML."""
    return _MARKS.sub(lambda mark: f"\\{mark[0]}", " ".join(text.split()))
