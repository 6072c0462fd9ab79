"""The referee of real play: it throws faces, or takes what was typed from real dice.

When it lacks an answer that someone must give, it raises `Paused`. The encounter keeps the
answers so far and runs the action again from the start when the next one comes.
"""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import takewhile
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from motorpool.dice import Dice, read_face
from motorpool.engine import answers
from motorpool.engine.answers import STOP, Answer, Question, Seating, is_dice, is_skip
from motorpool.engine.branching import outcomes
from motorpool.engine.events import Event, Span, event, render, secret
from motorpool.engine.referee import Modifier, Referee, Request, Roll
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sheets import GM
from motorpool.errors import InputError
from motorpool.text import plain


class Generator(Struct):
    """Motorpool's own dice: a seed, and how many rolls it has made."""

    seed: int
    position: int = 0

    def next_roll(self) -> Random:
        self.position += 1
        return Random(f"{self.seed}/{self.position}")


class Paused(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Live(Referee):
    def __init__(
        self,
        game: AnyGame,
        generator: Generator,
        seating: Seating,
        *,
        modifiers: Sequence[Modifier] = (),
        given: dict[str, Answer] | None = None,
        kept: dict[str, Answer] | None = None,
        typed: Iterable[str] = (),
        typist: str = GM,
        pause: bool = False,
    ) -> None:
        """`given` are this action's answers from before a pause; `kept` are dice from an undone
        action, which give way to anything typed. A seat types only its own answers."""
        super().__init__(game, modifiers)
        self.generator = generator
        self.seating = seating
        self.given = given or {}
        self.kept = kept or {}
        self.typed = deque(plain(text).strip() for text in typed)
        self.typist = typist
        self.pause = pause
        self.answers: dict[str, Answer] = {}
        self.events: list[Event] = []
        self.announced: list[Event] = []
        """Those of the events that everyone sees, whatever they name."""
        self.reused = False
        """Whether any kept dice were used."""
        self._asked: Counter[str] = Counter()

    def tell(self, rule: str, template: str, *values: object) -> None:
        self.events.append(render(rule, template, values, self.game.scene))

    def tell_gm(self, template: str, *values: object) -> None:
        self.tell("", template, *values)
        self.events[-1].audiences = ()

    def tell_all(self, text: str) -> None:
        self.tell("", "{0}", text)
        self.announced.append(self.events[-1])

    # Decisions

    def ask(self, who: str, why: str, rule: str, options: Sequence[str], default: str) -> str:
        key, seat = self._key(who, why, "decision"), self._seat(who)
        word = self.given.get(key, Answer()).word
        if word not in options:
            standing = self.seating.standing_answer(seat, why, options)
            word = standing or self.game.decide(who, why, options, default)
            # Dice typed at a decision are for the next roll.
            dice_next = self.typed and is_dice(self.typed[0]) and self.typed[0] not in options
            typed = "" if dice_next and self.typist in (GM, seat) else self._next_typed(seat)
            if typed == STOP or (typed is None and not standing and self._waits_for(seat)):
                spans = [Span(f"{_name(who)}, {why}: {' or '.join(options)}?")]
                raise self._paused("decision", who, why, rule, spans, options, default=word)
            if typed and not is_skip(typed):
                word = answers.read_word(typed, options, why)
        self.answers[key] = Answer(word=word)
        self.tell(rule, "{0}, {1}: {2}.", _name(who), why, word)
        return word

    def declare(self, who: str, why: str, rule: str, options: Sequence[str], default: str) -> str:
        if self.typed and is_dice(self.typed[0]) and self.typist in (GM, self._seat(who)):
            for typed in list(takewhile(STOP.__ne__, self.typed)):
                if not is_skip(typed) and answers.meant(typed, options):
                    self.typed.remove(typed)
                    self.typed.appendleft(typed)
                    break
        return self.ask(who, why, rule, options, default)

    def ask_number(self, who: str, why: str, rule: str, default: int, low: int, high: int) -> int:
        key, seat = self._key(who, why, "number"), self._seat(who)
        typed = self.given[key].word if key in self.given else self._next_typed(seat)
        standing = self.seating.standing_answer(seat, why, ["default"])
        if typed == STOP or (typed is None and not standing and self._waits_for(seat)):
            spans = [Span(f"{_name(who)}, {why}: a number from {low} to {high}?")]
            raise self._paused("number", who, why, rule, spans, (), default=str(default))
        given = typed and not is_skip(typed)
        number = answers.read_number(typed or "", low, high, why) if given else default
        self.answers[key] = Answer(word=str(number) if given else "default")
        self.tell(rule, "{0} sets the {1}[[2: at {3}]].", _name(who), why, who, number)
        return number

    # Rolls

    def settle(self, request: Request) -> Any:
        results = [self._settle(roll, request) for roll in request.rolls]
        if len(results) == 1:
            return results[0]
        return request.reading(results[0] - results[1], results[0] - results[1])

    def _settle(self, roll: Roll, request: Request) -> Any:
        """The reading of a lone roll, or the bare result of one side of a contest."""
        dice, seat = roll.dice, self._seat(roll.who)
        key = self._key(roll.who, request.why, _kind(dice))
        answer, typed = _still_good(self.given.get(key), roll, request), None
        waiting = self.pause and seat in self.seating.physical
        if dice.count and (answer is None or answer.partial):
            typed = self._next_typed(seat)
            if typed is None:
                kept = _still_good(self.kept.get(key), roll, request)
                self.reused |= bool(kept and not answer)
                answer = answer or kept
            elif typed == STOP or is_skip(typed):
                waiting, typed = typed == STOP, None
            else:
                answer = self._read(typed, roll, request, answer.faces if answer else ())
                waiting = self.pause and not self.typed
        answer = answer or Answer()

        spans = self._describe(roll, request, "rolls")
        if answer.word and answer.word in (verdicts := _verdicts(request)):
            reading = verdicts[answer.word]
        else:
            if answer.natural is None:
                result, answer = self._throw(key, roll, request, answer.faces, waiting, bool(typed))
            else:
                result = answer.natural + dice.bonus
            faces = f": [{' '.join(map(str, answer.faces))}]" if answer.faces else ""
            unit = "" if dice.counts == "total" else f"{dice.counts} "
            spans.append(self._own(f"{faces} → {unit}{result}", roll))
            alone = len(request.rolls) == 1
            reading = request.reading(result, result - dice.bonus) if alone else result
        self.answers[key] = answer
        spans.append(Span(f", {word}." if (word := _word(reading)) else "."))
        # Another piece's modifier would name the rule that it is using, so only ours are cited.
        cited = [request.rule, *(mod[2] for mod in roll.mods if mod[0] and len(mod) == 3)]
        self.events.append(event(" ".join(cited), spans, roll=True))
        return reading

    def _read(self, typed: str, roll: Roll, request: Request, known: Sequence[int]) -> Answer:
        by_gm = self.typist == GM
        # Only the GM knows whether a roll beat another piece's statistic.
        may_judge = not is_dice(typed) and (by_gm or not request.about)
        words = _verdicts(request) if may_judge else {}
        what = f"{_name(roll.who)}'s {request.why}"
        answer = answers.read_roll(typed, roll.dice, what, known, words, by_gm)
        return replace(answer, dice=_basis(answer, roll, request))

    def _throw(
        self, key: str, roll: Roll, request: Request, known: Sequence[int], wait: bool, typed: bool
    ) -> tuple[int, Answer]:
        """Throw from the faces known. For any more, wait for the seat or use our own dice."""
        faces: list[int] = []
        own_dice = cache(self.generator.next_roll)

        def face(sides: int) -> int:
            if len(faces) < len(known):
                faces.append(read_face(known[len(faces)], sides))
            elif not wait:
                faces.append(own_dice().randint(1, sides))
            else:
                self.answers[key] = Answer(tuple(faces), partial=True)
                raise self._paused_roll(roll, request, sides, len(faces))
            return faces[-1]

        result = roll.dice.throw(face)
        if typed and len(faces) < len(known):
            what = f"{_name(roll.who)}'s {request.why}"
            raise InputError(
                f"{what} is {roll.dice}: it takes {len(faces)} of those {len(known)} faces."
            )
        return result, Answer(tuple(faces))

    def _describe(self, roll: Roll, request: Request, verb: str) -> list[Span]:
        scene = self.game.scene
        spans = [Span(f"{_name(roll.who)} {verb} {request.why}"), self._own(f", {roll.dice}", roll)]
        if mods := sorted((mod for mod in roll.mods if mod[0]), key=len):
            owners = [mod[3] if len(mod) == 4 else roll.who for mod in mods]
            spans.append(secret(" (", owners[0], scene))
            for i, (mod, owner) in enumerate(zip(mods, owners, strict=True)):
                spans.append(secret(f"{', ' if i else ''}{mod[0]:+d} {mod[1]}", owner, scene))
            spans.append(secret(")", owners[0], scene))
        if request.dc is not None:
            needed = roll.dice.against(request.dc)
            spans.append(secret(f" {needed}", request.about or roll.who, scene))
        return spans

    def _own(self, text: str, roll: Roll) -> Span:
        return secret(text, roll.who, self.game.scene)

    def _paused_roll(self, roll: Roll, request: Request, sides: int, thrown: int) -> Paused:
        count = max(1, roll.dice.count - thrown)
        spans = self._describe(roll, request, "must roll")
        spans.append(Span(f": {count} more d{sides}." if thrown else "."))
        words = () if thrown else tuple(_verdicts(request))
        details = {"about": request.about, "sides": sides, "count": count}
        details["counts"] = roll.dice.counts
        return self._paused("roll", roll.who, request.why, request.rule, spans, words, **details)

    # Both

    def _paused(
        self,
        kind: Any,
        who: str,
        why: str,
        rule: str,
        spans: Sequence[Span],
        options: Sequence[str],
        **details: Any,
    ) -> Paused:
        details |= {"spans": tuple(spans), "options": tuple(options), "seat": self._seat(who)}
        details["house"] = self.game.rules.house_among(rule.split())
        return Paused(Question(kind=kind, who=who, why=why, rule=rule.partition(" ")[0], **details))

    def _next_typed(self, seat: str) -> str | None:
        return self.typed.popleft() if self.typed and self.typist in (GM, seat) else None

    def _key(self, who: str, why: str, die: str) -> str:
        """Answers are found by this and never by position, for a changed action asks anew."""
        key = f"{who}\n{why}|{die}"
        self._asked[key] += 1
        return f"{key}|{self._asked[key]}"

    def _seat(self, who: str) -> str:
        return self.game.rules.operator(self.game, who)

    def _waits_for(self, seat: str) -> bool:
        sheet = self.game.scene.piece.get(seat)
        return self.pause and not (sheet and sheet.side in self.seating.auto)


def _name(who: str) -> str:
    return "The GM" if who == GM else who


def _basis(answer: Answer, roll: Roll, request: Request) -> str:
    """A result outlasts a change of flat bonus, and a verdict no change at all."""
    if answer.word:
        return f"{roll.dice} {request.dc}"
    return "" if answer.natural is None else str(roll.dice.plus[-roll.dice.bonus])


def _still_good(answer: Answer | None, roll: Roll, request: Request) -> Answer | None:
    return answer if answer and answer.dice in ("", _basis(answer, roll, request)) else None


def _kind(dice: Dice) -> str:
    """What a stored face must have been thrown on. A mix of dice must be the same mix."""
    groups = [group for group in _groups(dice) if group.count] or [dice]
    if len({group.sides for group in groups}) == 1:
        return f"d{groups[0].sides}"
    return " ".join(f"{group.count}d{group.sides}" for group in groups)


def _groups(dice: Dice) -> list[Dice]:
    return [group for part in getattr(dice, "parts", ()) for group in _groups(part)] or [dice]


def _word(reading: object) -> str:
    if isinstance(reading, bool):
        return "pass" if reading else "fail"
    return reading if isinstance(reading, str) else ""


def _verdicts(request: Request) -> dict[str, Any]:
    """The readings by their words, if each has one: then no rule needs the total."""
    if len(request.rolls) > 1:
        return {}
    words = {_word(reading): reading for reading, _ in outcomes(request)}
    if "" in words:
        return {}
    return {"pass": True, "fail": False} if set(words.values()) <= {True, False} else words
