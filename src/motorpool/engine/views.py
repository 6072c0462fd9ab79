"""What a seat is shown: plain data, with every secret already left out."""

from collections.abc import Container, Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from motorpool.engine.answers import Question
from motorpool.engine.board import Board, Fact
from motorpool.engine.events import Event, Span
from motorpool.engine.referee import Modifier
from motorpool.engine.ruleset import Ending
from motorpool.engine.secrets import Sight, hidden


class Line(Struct, frozen=True):
    """One line of the log."""

    text: str
    rule: str = ""
    also: tuple[str, ...] = ()
    house: tuple[str, ...] = ()
    """Those of its rules that are our own defaults and not published."""
    roll: bool = False
    aside: bool = False
    """A word to the GM about the command just given, which the log does not keep."""


class Card(Struct, frozen=True, kw_only=True):
    name: str
    kind: Literal["vehicle", "person"]
    side: str
    aboard: str
    pilot: str
    health: int | None
    full: int | None
    out: bool
    conditions: tuple[str, ...]
    facts: tuple[Fact, ...]
    hidden: bool = False
    open: bool = False
    notes: str = ""


class View(Struct, frozen=True, kw_only=True):
    ruleset: str
    title: str
    description: str
    seat: str
    side: str
    revision: int
    started: bool
    round: int
    phase: str
    turn: str
    """Who must act; blank if it is someone unseen."""
    order: tuple[str, ...]
    cards: tuple[Card, ...]
    board: Board
    modifiers: tuple[Modifier, ...]
    ending: Ending | None
    question: Question | None
    """What the action in hand is waiting for."""
    so_far: tuple[Line, ...]
    """What that action has done up to its pause."""
    can_undo: bool
    can_redo: bool


def lines(sight: Sight, events: Iterable[Event]) -> list[Line]:
    rules, found = sight.whole.rules, []
    for event in filter(sight.saw, events):
        # The rules behind a roll's modifiers would say what the roller has.
        whole = not event.roll or all(sight.knows(s.owner, s.side) for s in event.spans[:2])
        also = event.also if whole else ()
        house = rules.house_among((event.rule, *also))
        if text := sight.text(event.spans):
            found.append(Line(text, event.rule, also, house, event.roll, event.aside))
    return found


def cards(sight: Sight, detailed: Container[str] | None = None) -> tuple[Card, ...]:
    game = sight.game
    in_hiding = hidden(game) if sight.is_gm else set()
    found = []
    for name, sheet in game.scene.piece.items():
        known, status = sight.knows(name), game.rules.status(game, name)
        vehicle, person = game.state.vehicles.get(name), game.state.people.get(name)
        facts = game.rules.card(game, name) if detailed is None or name in detailed else ()
        found.append(
            Card(
                name=name,
                kind="vehicle" if vehicle else "person",
                side=sheet.side,
                aboard=person.aboard if person else "",
                pilot=vehicle.pilot if vehicle else "",
                health=status.health if known else None,
                full=status.full if known else None,
                out=status.out,
                conditions=status.conditions,
                facts=tuple(f for f in facts if known or not f.secret),
                hidden=name in in_hiding,
                open=sheet.open,
                notes=sheet.notes if sight.is_gm else "",
            )
        )
    return tuple(found)


def board(sight: Sight) -> Board:
    shapes = sight.game.rules.board(sight.game)
    if sight.is_gm:
        return shapes
    return replace(
        shapes,
        areas=tuple(area for area in shapes.areas if not area.secret),
        stops=tuple(stop for stop in shapes.stops if not stop.secret),
    )


def question(sight: Sight, asked: Question) -> Question:
    """The question for whoever must answer it. Others learn only whom they wait for."""
    text = sight.text(asked.spans)
    if (sight.is_gm or sight.seat == asked.seat) and sight.may_read(text):
        options = asked.options if sight.knows(asked.about) else ()
        # A tactic chose the default, and tactics read everyone's sheets.
        trusted = sight.is_gm or not sight.whole.scene.secrets
        default = asked.default if trusted else ""
        about = asked.about if sight.is_gm else ""
        return replace(asked, spans=(Span(text),), options=options, default=default, about=about)
    seen = asked.seat in sight.game.scene.piece and asked.seat != sight.seat
    seat = asked.seat if seen else "gm"
    waiting = Span(f"Waiting for {asked.seat if seen else 'the GM'}.")
    return Question(kind="decision", who=seat, seat=seat, why="", rule="", spans=(waiting,))


def ending(sight: Sight, end: Ending) -> Ending:
    return end if sight.may_read(end.reason) else replace(end, reason="")
