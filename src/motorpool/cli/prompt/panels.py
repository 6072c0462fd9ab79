"""A seat's view as lines of text: the log, the board, the turn order and the cards."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from rich.text import Text

from motorpool.cli.output import cells, citation, fact_lines, pad
from motorpool.cli.prompt import maps, tracks
from motorpool.cli.prompt.marks import Marks, arrow
from motorpool.cli.prompt.screen import Lines, Size
from motorpool.engine.answers import Question, Seating
from motorpool.engine.board import Board, Fact, Token
from motorpool.engine.ruleset import Rule
from motorpool.engine.views import Card, Line, View

_FEW = 8
"""How many pieces, turns or ties are listed unless all are asked for."""


def title(view: View, seed: int) -> Lines:
    return [Text.assemble((view.title, "bold"), (f"  ({view.ruleset}, seed {seed})", "dim"))]


def log(lines: Iterable[Line]) -> Lines:
    found: Lines = []
    for line in lines:
        text = Text("  " * line.roll + line.text)
        if cited := citation((line.rule, *line.also), line.house):
            text.append(" ").append(cited, "yellow" if line.house else "dim")
        found.append(text)
    return found


def summary(view: View, size: Size) -> Lines:
    """How things stand, with everyone listed."""
    marks = Marks(view)
    lines = ["", *board(view, marks, size), *roster(view, marks, everyone=True)]
    return [*lines, *turn_order(view, marks), *(question(view.question) if view.question else ())]


def board(
    view: View, marks: Marks, size: Size, at: maps.Point | None = None, whole: bool = False
) -> Lines:
    """It leaves most of the screen to the log and the menu, unless it is what was asked for."""
    shapes, focus = view.board, marks.carrier(view.turn)
    room = Size(size.columns, size.rows - 5 if at or whole else max(10, size.rows - 24))
    if shapes.kind == "track":
        lines = tracks.draw(shapes, marks, room, focus, whole or bool(at))
    else:
        lines = maps.draw(shapes, marks, room, focus, at, whole)
    if away := [f"{t.name} ({_where(shapes, t)})" for t in shapes.tokens if t.off_map]:
        lines.append(f"Off the map: {_some(away, whole)}")
    links = sorted(shapes.links, key=lambda link: focus not in (link.source, link.target))
    ties = [f"{k.source} {'→' if k.directed else '–'} {k.target}: {k.label}" for k in links]
    return [*lines, _some(ties, whole, "; ")] if ties else lines


def _some(items: Sequence[str], everything: bool = False, joint: str = ", ") -> str:
    more = 0 if everything else max(0, len(items) - _FEW)
    return joint.join(items[: len(items) - more]) + f" and {more} more" * bool(more)


def _where(shapes: Board, token: Token) -> str:
    words = [] if shapes.kind == "track" else [f"{round(token.x, 1):g},{round(token.y, 1):g}"]
    words += [] if token.heading is None else [arrow(token.heading)]
    words += [f"altitude {token.altitude:g}"] if token.altitude else []
    return " ".join([*words, token.note]).strip()


def roster(view: View, marks: Marks, everyone: bool = False) -> Lines:
    """A line for each vehicle and each person on foot. In a crowd, those nearest the action."""
    crews: dict[str, list[Card]] = defaultdict(list)
    for card in view.cards:
        crews[card.aboard].append(card)
    cards = crews[""]
    if not everyone and len(cards) > _FEW:
        here = marks.token.get(marks.carrier(view.turn), Token("", 0, 0))

        def distance(card: Card) -> float:
            token = marks.token.get(card.name)
            far = math.hypot(token.x - here.x, token.y - here.y) if token else math.inf
            return -1 if token is here else far

        cards = sorted(cards, key=distance)[:_FEW]
    texts = [(card.name, card.side, _health(card)) for card in cards]
    widths = [max(map(cells, column)) for column in zip(*texts, strict=True)]
    lines: Lines = []
    for card, (name, side, health) in zip(cards, texts, strict=True):
        key = "" if view.board.kind == "track" else f"{marks.key[card.name]} "
        line = Text.assemble((key + pad(name, widths[0]), marks.style(name)))
        line.append(f"  {pad(side, widths[1])}", "dim")
        token = marks.token.get(name)
        crew = [_crew_member(one, card) for one in crews.get(name, ())]
        where = _where(view.board, token) if token else ""
        conditions = ", ".join(c for c in _conditions(card) if c not in where)
        parts = (pad(health, widths[2], right=True), where, conditions, _some(crew, everyone))
        lines.append(line.append("".join(f"  {part}" for part in parts if part)))
    if left := len(crews[""]) - len(cards):
        lines.append(Text(f"and {left} more: 'look all' lists them.", "dim"))
    return lines


def _health(card: Card) -> str:
    return "?" if card.health is None else f"{card.health}/{card.full}"


def _conditions(card: Card) -> list[str]:
    return [*card.conditions, *["hidden"] * card.hidden]


def _crew_member(card: Card, vehicle: Card) -> str:
    notes = ["pilot"] * (vehicle.pilot == card.name) + [_health(card)] * (card.health != card.full)
    notes += [word for word in _conditions(card) if word not in (*notes, *_conditions(vehicle))]
    return f"{card.name} ({', '.join(notes)})" if notes else card.name


def turn_order(view: View, marks: Marks, everyone: bool = False) -> Lines:
    if end := view.ending:
        return [Text(f"Ended in round {view.round}: {end.name}. {end.reason}", "bold")]
    if not view.started:
        return [Text("The scene has not begun.", "bold")]
    line = Text.assemble(
        (", ".join(filter(None, (f"Round {view.round}", view.phase))), "bold"), ":"
    )
    order = list(view.order)
    if view.turn and view.turn not in order:
        order.insert(0, view.turn)
    most = len(order) if everyone else _FEW
    if len(order) > most and view.turn:
        order = order[order.index(view.turn) :] + order[: order.index(view.turn)]
    for i, name in enumerate(order[:most]):
        line.append(", " if i else " ")
        now = name == view.turn
        line.append("▶ " * now + name, marks.style(name) + " bold" * now)
    return [line.append(f" and {len(order) - most} more" * (len(order) > most))]


def glance(view: View, marks: Marks, size: Size) -> Lines:
    """The top of the cards of whoever must act and of their vehicle, in two rows each."""
    acting = marks.card.get(view.turn)
    lines: Lines = []
    for name in filter(None, (acting.aboard, acting.name) if acting else ()):
        line = Text.assemble(marks.name(name), ":")
        for i, fact in enumerate(facts := _facts(view, marks.card[name])):
            if i and line.cell_len + cells(fact.label + fact.value) > 2 * size.columns - 40:
                line.append(" · 'look NAME' has more", "dim")
                break
            line.append(f"{' ·' if i else ''} {fact.label} ", "dim").append(fact.value)
        lines += [line] if facts else []
    return lines


def _facts(view: View, card: Card) -> list[Fact]:
    granted = [one for one in view.modifiers if one.who == card.name]
    texts = (f"{one.value:+d} {one.label}{f' on {one.on}' * bool(one.on)}" for one in granted)
    return [*(Fact("GM's modifier", text) for text in texts), *card.facts]


def card(view: View, name: str, sheet: Iterable[Fact], catalogue: Mapping[str, Rule]) -> Lines:
    """All that is known of one piece: how it is now, then the rest of its sheet."""
    marks = Marks(view)
    one, token = marks.card[name], marks.token.get(name)
    crew = [_crew_member(other, one) for other in view.cards if other.aboard == name]
    own = {
        "Health": _health(one),
        "Conditions": ", ".join(_conditions(one)),
        "Position": _where(view.board, token) if token else "",
        "Aboard": one.aboard or ", ".join(crew),
        "Notes": one.notes,
    }
    facts = [*(Fact(label, value) for label, value in own.items() if value), *_facts(view, one)]
    labels = {fact.label for fact in facts}
    facts += [fact for fact in sheet if fact.label not in labels]
    heading = Text.assemble(marks.name(name), f" ({one.kind}, {one.side})")
    return [heading, *fact_lines(facts, catalogue)]


def seating(seats: Seating) -> Lines:
    standing = [
        f"{seat}, {why.replace('_', ' ')}: {word}"
        for seat, answers in seats.standing.items()
        for why, word in answers.items()
    ]
    lists = {"Real dice": seats.physical, "Always": standing, "Played by tactics": seats.auto}
    return [" ".join(f"{k}: {_some(v, joint='; ') or 'none'}." for k, v in lists.items())]


def question(asked: Question) -> Lines:
    """What is asked, and how to answer."""
    if asked.kind == "roll":
        faces = "its face" if asked.count == 1 else f"its {asked.count} faces"
        results = [f"'{asked.counts} N'"] * (asked.counts != "total")
        words = "".join(f", or {word}" for word in (*results, *asked.options))
        hint = f"Throw {asked.count}d{asked.sides} and type {faces}{words}. Enter rolls for you."
    else:
        hint = f"Enter takes {asked.default or 'the default'}."
    cited = (f" {citation([asked.rule], asked.house)}", "yellow" if asked.house else "dim")
    return [Text.assemble((asked.text, "bold"), cited), Text(hint, "dim")]
