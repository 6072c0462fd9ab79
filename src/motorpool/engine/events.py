"""What happened, as it is logged: text in spans, each public or one piece's secret."""

import re
from collections.abc import Sequence

from msgspec import Struct

from motorpool.engine.sheets import AnyScene

_SECRET = re.compile(r"\[\[(\d+):(.*?)\]\]", re.DOTALL)


class Span(Struct, frozen=True, array_like=True):
    text: str
    owner: str = ""
    """The piece whose statistics this gives away."""
    side: str = ""


class Event(Struct, kw_only=True, omit_defaults=True):
    spans: tuple[Span, ...]
    rule: str = ""
    also: tuple[str, ...] = ()
    """Further rules that the result rests on."""
    roll: bool = False
    aside: bool = False
    audiences: tuple[str, ...] | None = None
    """Who could see it when it happened, besides the GM. None is everyone."""

    @property
    def text(self) -> str:
        """All of it, secrets included."""
        return "".join(span.text for span in self.spans)


def secret(text: str, owner: str, scene: AnyScene) -> Span:
    """A span that only the GM and `owner`'s side see. With no owner it is public."""
    sheet = scene.piece.get(owner)
    return Span(text, owner, sheet.side if sheet else "")


def event(rules: str, spans: Sequence[Span], *, roll: bool = False) -> Event:
    rule, *also = dict.fromkeys(rules.split() or [""])
    kept = tuple(span for span in spans if span.text)
    return Event(spans=kept, rule=rule, also=tuple(also), roll=roll)


def render(rules: str, template: str, values: Sequence[object], scene: AnyScene) -> Event:
    """Fill a template as `Referee.tell` describes it."""
    public, *rest = _SECRET.split(template)
    spans = [Span(public.format(*values))]
    for owner, kept, public in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        spans.append(secret(kept.format(*values), str(values[int(owner)]), scene))
        spans.append(Span(public.format(*values)))
    return event(rules, spans)
