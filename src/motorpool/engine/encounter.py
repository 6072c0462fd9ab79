"""A scene in play: the only thing that the terminal and the page talk to."""

import secrets as entropy
from pathlib import Path
from typing import Self, TypeVar

import msgspec
from msgspec import Raw

from motorpool.engine import registry, views
from motorpool.engine.actions import Refusal
from motorpool.engine.answers import Answer
from motorpool.engine.commands import command, parse_words, take_actor, take_verb
from motorpool.engine.desk import Desk
from motorpool.engine.events import Event, Span
from motorpool.engine.kept import Kept
from motorpool.engine.live import Generator, Live, Paused
from motorpool.engine.overrides import OVERRIDES
from motorpool.engine.preferences import PREFERENCES
from motorpool.engine.record import Record, ending_of
from motorpool.engine.renaming import renamed_answers, renamed_command
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.saves import Entry, Head, Pending, Rulings, Save
from motorpool.engine.scenes import Opener, no_files
from motorpool.engine.secrets import set_audiences
from motorpool.engine.sheets import GM, AnyScene
from motorpool.engine.views import Line
from motorpool.engine.words import Word, as_typed, split
from motorpool.errors import InputError, RefusedError, StaleError, suggest

T = TypeVar("T")

MAX_SEED = 10**18

HISTORY = {
    "force": "gm force ACTOR VERB ...\nCarry out an action that the rules refuse.",
    "undo": "gm undo [fresh]\nTake back the last command. Its dice are kept, unless `fresh`.",
    "redo": "gm redo\nPut back what was undone.",
    "cancel": "gm cancel\nDrop the action that is waiting for an answer.",
}
_TRAVELS = ("undo", "redo", "cancel")
_REUSED = "Those dice were kept from what was taken back. 'gm undo fresh' drops them."
GM_HELP = HISTORY | {verb: run.__doc__ or "" for verb, run in (OVERRIDES | PREFERENCES).items()}
"""For each of the engine's own commands: its form on one line, then what it does."""


class Encounter(Record):
    """Applies commands, holds history and saves. A command is stored whole or not at all."""

    def __init__(self, save: Save) -> None:
        super().__init__(save)
        self.opener: Opener = no_files
        """Reads the files that `gm add` names."""

    @classmethod
    def new(cls, scene: AnyScene, seed: int | None = None, *, start: bool = True) -> Self:
        """Begin a scene, in memory until `save_as`. If not started, `gm start` begins it."""
        if seed and abs(seed) > MAX_SEED:
            raise InputError(f"A seed is at most {MAX_SEED:,}.")
        rules = registry.ruleset(scene.ruleset)
        generator = Generator(entropy.randbelow(10**9) if seed is None else seed)
        entry = Entry("", {}, 0, Raw(msgspec.json.encode(rules.set_up(scene))), Rulings())
        save = Save.in_memory()
        save.write(Head(rules.id, generator, revision=1), entry, scene=scene)
        encounter = cls(save)
        if start:
            encounter.apply("gm start")
        return encounter

    @classmethod
    def open(cls, path: str | Path) -> Self:
        save = Save.open(Path(path))
        try:
            return cls(save)
        except BaseException:
            save.close()
            raise

    def save_as(self, path: str | Path) -> None:
        """Move to a new file. From here on each command is saved before it returns."""
        old, self._save = self._save, self._save.copy(Path(path))
        old.close()

    def fork(self) -> "Encounter":
        """A copy in memory, to try commands on."""
        twin = Encounter(self._save.copy(None))
        twin.opener = self.opener
        return twin

    def apply(
        self, text: str, seat: str = GM, *, revision: int | None = None, pause: bool = False
    ) -> list[Line]:
        """Carry out one command, and give what the seat sees of it.

        With `pause`, it stops at a decision or at real dice and leaves a `question`, which a
        command that begins with `@` answers. Without, what is not given is rolled or takes its
        default. Given the `revision` that the sender last saw, a stale command is refused.
        """
        self.refresh()
        if revision is not None and revision != self.revision:
            raise StaleError("The game has moved on since you looked. Nothing was done.")
        words, typed = split(text)
        if not words and not typed:
            return []
        if typed[1:] and seat != GM and self.game.scene.secrets:
            # An error in a later answer would tell how the first roll went, and take it back.
            raise InputError("Give one answer at a time.")
        head = _copy(self._head)
        turn = _Command(head, typed, seat, pause)
        shown = len(head.pending.events) if head.pending and not words else 0
        events = self._dispatch(turn, words) if words else self._answer(turn)
        return views.lines(self.sight(seat), events[shown:])

    def play_turn(self, *, pause: bool = False) -> list[Line]:
        """Let the tactic of whoever must act take one action."""
        self._check_in_play()
        if not self.game.state.turns.now:
            raise RefusedError("Nobody is left to act.")
        return self.apply(command(self.game.choose()), pause=pause)

    @property
    def plays_itself(self) -> bool:
        """Whether the next action is for a side that the GM has left to its tactics."""
        sheet = self.game.scene.piece.get(self.game.state.turns.now)
        return bool(
            sheet and sheet.side in self.seating.auto and not self.question and not self.ending
        )

    def _dispatch(self, turn: "_Command", words: list[Word]) -> list[Event]:
        sight = self.sight(turn.seat)
        actor, rest = take_actor(sight.game, words, sight.game.rules.verbs)
        if not sight.may_play(actor):
            raise RefusedError(f"Your seat does not play {'the GM' if actor == GM else actor}.")
        verb, arguments = take_verb(rest, GM_HELP if actor == GM else PREFERENCES)
        if turn.typed and (verb in PREFERENCES or verb in _TRAVELS):
            raise _left_over(turn.typed[0])
        if verb in PREFERENCES:
            PREFERENCES[verb](turn.head.seating, self.game, actor, arguments)
            return self._store(turn.head)
        if verb in _TRAVELS:
            return self._travel(turn.head, verb, [word.key for word in arguments])
        if verb in OVERRIDES:
            return self._edit(turn, as_typed(words))
        if actor == GM and rest and not verb and not take_verb(rest, self.game.rules.verbs)[0]:
            known = [*GM_HELP, *(k.verb for k in self.game.rules.actions if k.by == GM)]
            raise InputError(f"'{rest[0].text}' is not a GM command.{suggest(rest[0].text, known)}")
        self._check_in_play()
        action = parse_words(sight.game, arguments if verb else words)
        if not sight.may_play(action.actor):
            raise RefusedError(f"Your seat does not play {action.actor}.")
        if not (sight.is_gm or self.game.rules.may_give(sight.game, turn.seat, action)):
            raise RefusedError(f"That is for someone else aboard {action.actor} to do.")
        _refuse(action.refusal(sight.game, forced=bool(verb)))
        if sight.unseen and action.refusal(self.game):
            raise RefusedError("That needs a ruling from the GM.")
        return self._run(turn, "gm force " * bool(verb) + command(action))

    def _check_in_play(self) -> None:
        if self.question:
            raise RefusedError(
                "An action is waiting for an answer. Give it with @, or 'gm cancel'."
            )
        if not self.started:
            raise RefusedError("The scene has not begun. 'gm start' begins it.")
        if self.ending:
            raise RefusedError("The scene has ended. 'gm play-on' goes on.")

    def _answer(self, turn: "_Command") -> list[Event]:
        pending = turn.head.pending
        if not pending or turn.seat not in (GM, pending.question.seat):
            raise RefusedError("Nothing is waiting for your answer.")
        return self._run(turn, pending.command, pending.answers)

    def _edit(self, turn: "_Command", text: str) -> list[Event]:
        """An override. If an action was waiting, it starts again with the answers that it had."""
        pending = turn.head.pending
        if not pending:
            return self._run(turn, text)
        before, ended = self.game, self.ending
        edit = _Command(turn.head, turn.typed, GM, False, interrupts=True)
        events = self._run(edit, text)
        waiting = self._head.pending or pending
        try:
            for word in split(waiting.command).words:
                if word.text in before.scene.piece and word.text not in self.game.scene.piece:
                    raise RefusedError(f"{word.text} has left the scene.")
            if self.ending and not ended:
                raise RefusedError("The scene has ended.")
            again = _Command(_copy(self._head), [], GM, True)
            finished = self._run(again, waiting.command, waiting.answers)
        except (InputError, RefusedError) as error:
            head = _copy(self._head)
            head.kept.keep(before.state.turns, waiting.answers)
            head.pending = None
            self._store(head)
            return [*events, _aside(f"'{pending.command}' is dropped: {error}")]
        return events if self.question else events + finished

    def _run(
        self, turn: "_Command", text: str, given: dict[str, Answer] | None = None
    ) -> list[Event]:
        """Resolve a command on a copy of the game, then store the result or the pause."""
        head, game, rulings = turn.head, self.game.copy(), _copy(self._entry.rulings)
        turns, given = self.game.state.turns, given or {}
        ref = Live(
            game,
            head.generator,
            head.seating,
            modifiers=rulings.modifiers,
            given=given,
            kept=head.kept.on_offer(turns),
            typed=turn.typed,
            typist=turn.seat,
            pause=turn.pause,
        )
        desk, paused = Desk(game, rulings, ref, self.opener), None
        try:
            _resolve(desk, split(text).words)
        except Paused as pause:
            if turn.interrupts:
                raise RefusedError("Another action is already waiting for an answer.") from None
            paused = Pending(text, ref.answers, ref.events, pause.question)
        if ref.typed:
            raise _left_over(ref.typed[0])
        head.kept.spend(turns, ref.answers.keys() - given.keys())
        head.kept.keep(turns, {key: one for key, one in given.items() if key not in ref.answers})
        if not turn.interrupts:
            head.pending = paused
        elif head.pending and desk.renames:
            head.pending.command = renamed_command(head.pending.command, desk.renames)
            head.pending.answers = renamed_answers(head.pending.answers, desk.renames)
        rulings.modifiers = ref.modifiers
        if not paused and (end := ending_of(game, rulings)) and end != self.ending:
            ref.tell(end.rule, "The scene ends: {0}.", end.name)
            ref.tell(end.rule, "{0}", end.reason)
        set_audiences([one for one in ref.events if one not in ref.announced], self.game, game)
        told = [*ref.events, _aside(_REUSED)] if ref.reused else ref.events
        if paused:
            self._store(head)
            return told
        head.cursor = head.last = head.cursor + 1
        head.revision += 1
        edited = game.scene is not self.game.scene
        if edited:
            rulings.origins = self._origins(game, desk.renames, head.revision)
        state = Raw(msgspec.json.encode(game.state))
        entry = Entry(
            text, ref.answers, head.cursor if edited else self._entry.scene, state, rulings
        )
        self._save.write(head, entry, ref.events, game.scene if edited else None)
        self._head, self._entry, self.game = head, entry, game
        return told

    def _origins(self, after: AnyGame, renames: dict[str, str], revision: int) -> dict[str, str]:
        was = {new: old for old, new in renames.items()}
        found = {}
        for name in after.scene.piece:
            old = was.get(name, name)
            found[name] = self.origin(old) if old in self.game.scene.piece else f"{old}\n{revision}"
        return {name: origin for name, origin in found.items() if origin != name}

    def _travel(self, head: Head, verb: str, words: list[str]) -> list[Event]:
        """Undo, redo or cancel."""
        if words not in ([], ["fresh"]):
            raise InputError(f"The form is: {HISTORY[verb].splitlines()[0]}")
        turns = self.game.state.turns
        if verb == "redo" and head.cursor < head.last:
            head.cursor += 1
            head.kept.keep(turns, head.pending.answers if head.pending else {})
            head.kept.spend(turns, self._save.entry(head.cursor).answers)
        elif verb != "redo" and head.pending:
            head.kept.keep(turns, head.pending.answers)
        elif verb == "undo" and head.cursor:
            head.cursor -= 1
            state = self._save.state(self._save.entry(head.cursor), self.game.rules.state_type)
            head.kept.keep(state.turns, self._entry.answers)
        else:
            raise RefusedError(f"There is nothing to {verb}.")
        head.pending, head.kept = None, Kept() if words else head.kept
        self._store(head)
        self._load()
        return []

    def _store(self, head: Head) -> list[Event]:
        head.revision += 1
        self._save.write(head)
        self._head = head
        return []


class _Command(msgspec.Struct):
    """One command on its way through: a copy of the head to change, and who typed what."""

    head: Head
    typed: list[str]
    seat: str
    pause: bool
    interrupts: bool = False
    """It is an override, and another action goes on waiting."""


def _resolve(desk: Desk, words: list[Word]) -> None:
    """Run the text of an override or an action."""
    game, ref = desk.game, desk.ref
    verb, rest = take_verb(words[1:], GM_HELP) if words[0].key == GM else ("", words)
    if verb in OVERRIDES:
        if not desk.rulings.started and verb in ("add", "remove", "turn", "finish", "play_on"):
            raise RefusedError("The scene has not begun. 'gm start' begins it.")
        OVERRIDES[verb](desk, rest)
        if desk.rulings.started:
            game.rules.settle(game, ref)
            if desk.once_settled:
                desk.once_settled()
        return
    action = parse_words(game, rest if verb else words)
    _refuse(action.refusal(game, forced=bool(verb)))
    if verb and (waived := action.refusal(game)):
        ref.tell(waived.rule, "The GM allows what {0} does next.", action.actor)
    action.resolve(game, ref)


def _left_over(answer: str) -> InputError:
    return InputError(f"The answer '{answer}' is left over: nothing asked for it.")


def _aside(text: str) -> Event:
    """A word to the GM that is no part of the log."""
    return Event(spans=(Span(text),), aside=True, audiences=())


def _refuse(refusal: Refusal | None) -> None:
    if refusal:
        raise RefusedError(*refusal)


def _copy(model: T) -> T:
    return msgspec.msgpack.decode(msgspec.msgpack.encode(model), type=type(model))
