"""The story so far in Markdown, as one seat saw it."""

import re

from motorpool.engine.encounter import Encounter


def recap(encounter: Encounter, seat: str) -> str:
    view = encounter.view(seat)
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
    marks = r"[\\`*_\[\]<>&|~#$]|^[-+]|(?<=\d)[.)](?= \S)"
    return re.sub(marks, r"\\\g<0>", " ".join(text.split()))
