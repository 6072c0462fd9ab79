"""Draws one forecast, or two side by side."""

from collections.abc import Collection, Iterable

from motorpool.analysis.chain import STALEMATE, UNFINISHED
from motorpool.analysis.figures import Chance, percent
from motorpool.analysis.forecast import Forecast
from motorpool.web.markup import label
from motorpool.web.prep import parts
from motorpool.web.prep.parts import box, text

_MOST_AT_RISK = 6
_WORTH_NAMING = 0.005


def _interval(chance: Chance) -> str:
    return "" if chance.exact else f"{100 * chance.low:.0f}–{100 * chance.high:.0f}"


def _bars(chances: Iterable[tuple[str, Chance]], classes: str = "") -> None:
    with box(f"bars {classes}"):
        for name, chance in chances:
            widths = f"--p: {chance.p:.2%}; --low: {chance.low:.2%}; --high: {chance.high:.2%}"
            with box("").style(widths):
                text(name, "grow")
                text(_interval(chance), "muted small")
                text(percent(chance.p), "name")


def _rounds(seen: Forecast) -> str:
    count = seen.median_rounds
    return "no end" if count is None else f"{count} round{'s' * (count != 1)}"


def _at_risk(party: Collection[str], *forecasts: Forecast) -> list[str]:
    """The party comes first: a small risk to them matters more than a foe's certain end."""
    risks = [pair for one in forecasts for pair in (one.wrecked | one.down).items()]
    ranked = sorted(risks, key=lambda pair: (pair[0] not in party, -pair[1].p))
    return list(dict.fromkeys(n for n, one in ranked if one.p >= _WORTH_NAMING))[:_MOST_AT_RISK]


def endings(seen: Forecast) -> None:
    _bars(((label(name), chance) for name, chance in seen.endings.items()), "endings")


def length_and_losses(seen: Forecast, party: Collection[str]) -> None:
    parts.heading("Length", 3)
    if seen.median_rounds is None:
        text("It never ends.")
    else:
        early = percent(seen.over_by_round_2.p)
        text(f"Usually {_rounds(seen)}; {early} are over by round 2.", "small")
        _histogram(seen.lengths)
    if seen.over_by_round_2.low > 0.5:
        parts.notice(
            "That leaves the players few turns. For a longer scene, try tougher vehicles, "
            "another starting gap, or another goal under Set-up."
        )
    if seen.chance(STALEMATE).p + seen.chance(UNFINISHED).p > 0.5:
        parts.notice(
            "Neither side can finish it. A new pilot may have no weapon: arm someone, pick "
            "another tactic, or start the sides closer. A typical run shows what they do."
        )
    parts.heading("Likely to go down", 3)
    risks = seen.wrecked | seen.down
    if names := _at_risk(party, seen):
        _bars(((name, risks[name]) for name in names), "risks")
    else:
        text("Nobody.", "small")


def _histogram(lengths: dict[int, float]) -> None:
    top = max(lengths.values())
    last = max(6, *(length for length, p in lengths.items() if p > top / 50))
    with box("lengths").props('role=img aria-label="The chance of ending in each round"'):
        for length in range(1, last + 1):
            p = lengths.get(length, 0)
            bar = box("").style(f"--p: {p / top:.0%}")
            bar.props["title"] = f"Round {length}: {percent(p)}"
            if last <= 12 or length in (1, last):
                bar.props["data-round"] = str(length)


def side_by_side(now: Forecast, other: Forecast, title: str, party: Collection[str]) -> None:
    both = (other, now)
    rows: dict[str, list[Chance | str]] = {
        label(name): [one.chance(name) for one in both] for name in now.endings | other.endings
    }
    rows["Usual length"] = [_rounds(one) for one in both]
    rows["Over by round 2"] = [one.over_by_round_2 for one in both]
    for name in _at_risk(party, *both):
        rows[f"{name} down"] = [(one.wrecked | one.down).get(name, "—") for one in both]
    with box("figures", "table"):
        with box("", "tr"):
            for head in ("Outcome", title, "Now"):
                text(head, tag="th")
        for name, cells in rows.items():
            with box("", "tr"):
                text(name, tag="th").props("scope=row")
                for cell in cells:
                    with box("", "td"):
                        text(cell if isinstance(cell, str) else percent(cell.p), "name")
                        text("" if isinstance(cell, str) else _interval(cell), "muted small")
