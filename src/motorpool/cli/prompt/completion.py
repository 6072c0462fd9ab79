"""What could be typed next. It all comes from the game's models and each command's form."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect as mi

from motorpool.cli.prompt.queries import QUERIES, form_and_help
from motorpool.cli.prompt.session import PROMPT_HELP
from motorpool.engine.actions import Action, arguments, can_be_actor, choices, summary
from motorpool.engine.commands import read_arguments, take_actor, take_name, take_verb, usage
from motorpool.engine.convert import Field, fields_of
from motorpool.engine.encounter import GM_HELP, Encounter
from motorpool.engine.fields import PIECE_KINDS
from motorpool.engine.ruleset import AnyGame
from motorpool.engine.sheets import GM
from motorpool.engine.words import Word, quote, split
from motorpool.errors import MotorpoolError
from motorpool.text import fold

_PARTIAL = re.compile(r'(?:"(?:\\.|[^"\\])*"?|[^\s"@])+')
_MOST_OFFERS = 200


class Choice(NamedTuple):
    text: str
    note: str = ""


def complete(encounter: Encounter, typed: str) -> tuple[str, list[Choice]]:
    """The unfinished word at the end of `typed`, and what could stand in its place."""
    last = [match[0] for match in _PARTIAL.finditer(typed) if match.end() == len(typed)]
    partial = last[0] if last else ""
    wanted = fold(partial.strip('"'))
    try:
        words, answers = split(typed[: len(typed) - len(partial)])
        found = list(_answers(encounter) if answers else _line(encounter, words, partial))
    except MotorpoolError:
        return partial, []
    unique = {one.text: one for one in reversed(found)}
    ordered = [unique[text] for text in dict.fromkeys(one.text for one in found)]
    fitting = [one for one in ordered if "_" + wanted in _searched(one.text)]
    return partial, sorted(
        fitting, key=lambda one: not fold(one.text.strip('"')).startswith(wanted)
    )


def _searched(text: str) -> str:
    """Any word of a choice may be begun, as may the last step of a path."""
    bare = fold(text.strip('"'))
    return f"_{bare}_{bare.rpartition('.')[2]}"


def hint(encounter: Encounter, typed: str) -> str:
    """The form of the command that is being typed."""
    game = encounter.game
    try:
        words = split(typed).words
        if words[2:] and [word.key for word in words[:2]] == [GM, "force"]:
            words = words[2:]
        if words[1:] and words[0].key == "odds":
            words = words[1:]
        if words and words[0].key in PROMPT_HELP:
            return "   ".join(form_and_help(PROMPT_HELP[words[0].key]))
        actor, rest = take_actor(game, words, game.rules.verbs)
    except MotorpoolError:
        return ""
    if verb := take_verb(rest, GM_HELP if actor == GM else ("dice", "always"))[0]:
        return "   ".join(form_and_help(GM_HELP[verb]))
    kind = game.rules.verbs.get(take_verb(rest, game.rules.verbs)[0])
    return "   ".join(filter(None, (usage(kind), kind.cost, summary(kind)))) if kind else ""


def _answers(encounter: Encounter) -> Iterator[Choice]:
    if asked := encounter.question:
        yield from (Choice(word, "default" * (word == asked.default)) for word in asked.options)


def _line(encounter: Encounter, words: list[Word], partial: str) -> Iterator[Choice]:
    game = encounter.game
    key = words[0].key if words else ""
    if not words:
        yield from _answers(encounter) if encounter.question else _action(game, [])
        yield Choice(GM, "The GM's commands")
        yield from _described(PROMPT_HELP | {"undo": GM_HELP["undo"]})
    elif key == GM:
        yield from _gm(game, words[1:], partial)
    elif key == "odds":
        yield from _action(game, words[1:])
    elif key == "rule":
        yield from (Choice(rule.id, rule.title) for rule in game.rules.catalogue.values())
    elif key == "help":
        yield from (Choice(kind.verb, summary(kind)) for kind in game.rules.actions)
        yield from (Choice(GM), *_described(PROMPT_HELP | GM_HELP))
    elif key == "as" and words[1:]:
        rest = take_name(words[1:], game.scene.piece)[1]
        looks = {word: PROMPT_HELP[word] for word in QUERIES if word != "as"}
        yield from _line(encounter, rest, partial) if rest else _described(looks)
    elif key in PROMPT_HELP:
        yield from _by_form(game, PROMPT_HELP[key], words[1:])
    else:
        yield from _action(game, words)


def _described(docs: dict[str, str]) -> Iterator[Choice]:
    return (Choice(word.replace("_", "-"), form_and_help(doc)[1]) for word, doc in docs.items())


def _names(game: AnyGame, names: Iterable[str]) -> Iterator[Choice]:
    return (Choice(quote(name), game.scene.piece[name].side) for name in names)


def _by_form(game: AnyGame, doc: str, words: list[Word]) -> Iterator[Choice]:
    """From a form such as `gm open NAME|all`: its first slot, or after that its later words."""
    slots = re.sub(r"^(gm |NAME )?\S+", "", form_and_help(doc)[0]).split()
    for word in re.findall(r"[A-Za-z]+", " ".join(slots[1:] if words else slots[:1])):
        if word in ("NAME", "SEAT"):
            yield from _names(game, game.scene.piece)
        elif word == "SIDE":
            yield from (Choice(quote(side)) for side in game.scene.sides)
        elif word == "VERB":
            yield from (Choice(kind.verb) for kind in game.rules.actions)
        elif word.islower():
            yield Choice(word)


def _action(game: AnyGame, words: list[Word]) -> Iterator[Choice]:
    if not words:
        yield from _verbs(game, game.state.turns.now)
        yield from _names(game, game.scene.piece)
        return
    actor, rest = take_actor(game, words, game.rules.verbs)
    verb, given = take_verb(rest, game.rules.verbs.keys() | {"dice", "always"})
    if verb in game.rules.verbs:
        yield from _arguments(game, game.rules.verbs[verb], actor, given)
    elif verb:
        yield from _by_form(game, GM_HELP[verb], given)
    elif not rest:
        yield from _verbs(game, actor)
        yield from _verbs(game, game.rules.operator(game, actor))
        yield from _described({word: GM_HELP[word] for word in ("dice", "always")})


def _verbs(game: AnyGame, actor: str) -> Iterator[Choice]:
    for kind in game.rules.actions:
        if can_be_actor(kind, game, actor):
            yield Choice(kind.verb, f"{kind.cost}: {summary(kind)}".strip(": "))


def _arguments(
    game: AnyGame, kind: type[Action], actor: str, words: list[Word]
) -> Iterator[Choice]:
    actor = actor if can_be_actor(kind, game, actor) else game.rules.operator(game, actor)
    if not can_be_actor(kind, game, actor):
        return
    fields = arguments(kind)
    named = next((f for f in fields if words and fold(f.name) == words[-1].key), None)
    if named and not named.required and not isinstance(named.type, mi.BoolType):
        yield from _values(game, kind, actor, named)
        return
    given = read_arguments(game, kind, actor, words)
    spare = [field for field in fields if field.name not in given]
    if spare and spare[0].required:
        yield from _values(game, kind, actor, spare[0])
    else:
        yield from (Choice(field.name.replace("_", "-"), field.description) for field in spare)


def _values(game: AnyGame, kind: type[Action], actor: str, field: Field) -> Iterator[Choice]:
    """Those that make a legal action come first."""
    offered = islice(kind.offer(game, actor), _MOST_OFFERS)
    legal = [getattr(one, field.name) for one in offered if not one.refusal(game)]
    show = field.hints.show or str
    for value in legal:
        if value != field.default and not isinstance(field.type, mi.VarTupleType):
            yield Choice(quote(show(value)), "allowed")
    yield from (Choice(quote(show(value))) for value in choices(field, game, actor))


def _gm(game: AnyGame, words: list[Word], partial: str) -> Iterator[Choice]:
    verb, rest = take_verb(words, GM_HELP)
    if not words:
        yield from _described(GM_HELP)
        yield from _verbs(game, GM)
    elif verb == "force":
        yield from _action(game, rest)
    elif verb == "set":
        yield from _set(game, rest, partial)
    elif verb:
        yield from _by_form(game, GM_HELP[verb], rest)
    else:
        yield from _action(game, [Word(GM, GM), *words])


def _set(game: AnyGame, words: list[Word], partial: str) -> Iterator[Choice]:
    wholes = {"settings": getattr(game.scene, "settings", None)}
    wholes |= {"scene": game.scene, "state": game.state}
    if not words:
        yield from (*_names(game, game.scene.piece), *map(Choice, wholes))
        return
    if words[0].key in wholes:
        paths, rest = dict(_paths(wholes[words[0].key])), words[1:]
    else:
        name, rest = take_name(words, game.scene.piece)
        paths = dict(_paths((game.state.vehicles | game.state.people)[name]))
        for path, found in _paths(game.scene.piece[name]):
            paths[f"sheet.{path}" if path in paths else path] = found
    if not rest:
        for path, (field, value) in paths.items():
            if path.count(".") <= partial.count(".") or path.startswith("sheet."):
                now = "" if isinstance(value, msgspec.Struct | dict) else f"now {value}. "
                yield Choice(path, (now + field.description)[:70])
    elif len(rest) == 1 and rest[0].text in paths:
        field = paths[rest[0].text][0]
        if field.hints.kind in PIECE_KINDS:
            yield from _names(game, getattr(game.scene, field.hints.kind))
        truths = ("true", "false") if isinstance(field.type, mi.BoolType) else ()
        tactics = game.rules.tactics if field.name == "tactic" else ()
        values = (*getattr(field.type, "values", ()), *truths, *tactics)
        yield from (Choice(quote(str(value))) for value in values)


def _paths(model: Any, prefix: str = "") -> Iterator[tuple[str, tuple[Field, Any]]]:
    """Each dotted path into a model, with its field and its value."""
    for field in fields_of(type(model)).values() if isinstance(model, msgspec.Struct) else ():
        path, value = prefix + field.name, getattr(model, field.name)
        if path not in ("ruleset", "vehicles", "people"):
            yield path, (field, value)
            yield from _paths(value, f"{path}.")
            for item in value if isinstance(value, tuple) else ():
                yield from _paths(item, f"{path}.{fold(getattr(item, 'name', '1'))}.")
