"""The prompt's words that only look. Each docstring is a form on one line, then its help."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from msgspec import Struct
from rich.text import Text

from motorpool import dice
from motorpool.cli import rules as catalogue
from motorpool.cli.output import wrap
from motorpool.cli.prompt import menus, panels
from motorpool.cli.prompt.marks import Marks
from motorpool.cli.prompt.screen import Lines, Size
from motorpool.engine.actions import Option
from motorpool.engine.commands import take_name, take_verb
from motorpool.engine.convert import convert, find_name
from motorpool.engine.encounter import GM_HELP, Encounter
from motorpool.engine.fields import Point
from motorpool.engine.sheets import GM
from motorpool.engine.words import Word, as_typed, joined
from motorpool.errors import InputError, RefusedError, suggest

_MOST_RULES = 6
_BASICS = (
    "A command is ACTOR VERB ARGUMENTS; leave out ACTOR for whoever must act. Tab completes. "
    "Each @ after it gives a roll's faces or a decision, and a ? at its end shows the odds "
    "without doing it. When you are asked something, type the answer alone, or Enter for the "
    "default. 'undo' takes back anything."
)


@dataclass(frozen=True)
class Query:
    encounter: Encounter
    seat: str
    size: Size
    help: Mapping[str, str]

    def name(self, words: list[Word]) -> str:
        return find_name(joined(words), self.encounter.sight(self.seat).game.scene.piece)

    def actor(self, words: list[Word]) -> str:
        """Whoever is named, or the seat, or whoever must act."""
        if words or self.seat == GM:
            return self.name(words) if words else self.encounter.game.state.turns.now
        now = self.encounter.game.state.turns.now
        return now if self.encounter.sight(self.seat).may_play(now) else self.seat

    def options(self, actor: str) -> list[Option]:
        if not (options := self.encounter.options(actor, self.seat)):
            raise RefusedError(f"{actor} has no actions to choose from now." if actor else _NO_TURN)
        return options


_NO_TURN = "It is nobody's turn."
Answerer = Callable[[Query, list[Word]], Lines]
QUERIES: dict[str, Answerer] = {}


def _query(function: Answerer) -> Answerer:
    QUERIES[function.__name__.strip("_")] = function
    return function


def form_and_help(doc: str) -> tuple[str, str]:
    form, _, rest = doc.partition("\n")
    return form, " ".join(rest.split())


def _listed(docs: Mapping[str, str]) -> Lines:
    lines: Lines = []
    for form, text in map(form_and_help, docs.values()):
        if len(form) > 22:
            lines += [Text(form, "green"), *wrap(text, 24)]
        else:
            first, *rest = wrap(text, 24)
            lines += [Text.assemble((form, "green"), first[len(form) :]), *rest]
    return lines


@_query
def _help(query: Query, words: list[Word]) -> Lines:
    """help [gm|WORD]
    This list, the GM's commands, or one action or command."""
    rules = query.encounter.game.rules
    if not words:
        return [*wrap(_BASICS), "", *_listed(query.help)]
    of_gm = words[0].key == GM
    if of_gm and not words[1:]:
        own = (kind for kind in rules.actions if kind.by == GM)
        return [*_listed(GM_HELP), *(ln for k in own for ln in menus.explain(k, rules))]
    key = "_".join(word.key for word in words[of_gm:])
    lines = menus.explain(rules.verbs[key], rules) if key in rules.verbs else []
    lines += _listed({docs[key]: docs[key] for docs in (query.help, GM_HELP) if key in docs})
    if not lines:
        known = [*(kind.verb for kind in rules.actions), *query.help, *GM_HELP]
        raise InputError(f"There is no command '{joined(words)}'.{suggest(key, known)}")
    return lines


@_query
def _look(query: Query, words: list[Word]) -> Lines:
    """look [NAME|all]
    The board and whose turn it is, one piece's card and sheet, or everyone."""
    view, sight = query.encounter.view(query.seat), query.encounter.sight(query.seat)
    game, everyone = sight.game, [word.key for word in words] == ["all"]
    if words and not everyone:
        name = query.name(words)
        facts = game.rules.sheet_facts(game.scene.piece[name])
        sheet = [fact for fact in facts if sight.knows(name) or not fact.secret]
        return panels.card(view, name, sheet, game.rules.catalogue)
    marks = Marks(view)
    lines = [*panels.board(view, marks, query.size), *panels.roster(view, marks, everyone)]
    lines += [*panels.turn_order(view, marks, everyone), *panels.glance(view, marks, query.size)]
    if view.question:
        lines += panels.question(view.question)
    elif view.turn and sight.may_play(view.turn) and not view.ending:
        lines += menus.brief(game, view.turn)
    return lines


@_query
def _map(query: Query, words: list[Word]) -> Lines:
    """map [NAME|X,Y]
    The whole board, or a close look at one place."""
    view = query.encounter.view(query.seat)
    marks = Marks(view)
    if not words or words[0].key == "all":
        return panels.board(view, marks, query.size, whole=True)
    if "," in joined(words):
        return panels.board(view, marks, query.size, convert({"at": joined(words)}, _Place).at)
    name = query.name(words)
    if not (token := marks.token.get(marks.carrier(name))):
        raise InputError(f"{name} is not on the board.")
    return panels.board(view, marks, query.size, (token.x, token.y))


class _Place(Struct):
    at: Point


@_query
def _actions(query: Query, words: list[Word]) -> Lines:
    """actions [NAME]
    What can be done now, with each form, cost and rule."""
    actor = query.actor(words)
    lines = menus.in_full(query.options(actor), query.encounter.game.rules)
    return lines or [f"{actor} can do nothing now: 'why' gives the reasons."]


@_query
def _why(query: Query, words: list[Word]) -> Lines:
    """why [NAME] [VERB]
    What cannot be done now, and why."""
    game = query.encounter.sight(query.seat).game
    words = words[1:] if words and words[0].key == "not" else words
    actor = query.actor([])
    if words and not take_verb(words, game.rules.verbs)[0]:
        actor, words = take_name(words, game.scene.piece)
    verb, rest = take_verb(words, game.rules.verbs)
    if rest:
        raise InputError("The form is: why [NAME] [VERB]")
    options = [
        one for one in query.options(actor) if not verb or one.kind is game.rules.verbs[verb]
    ]
    if not options:
        return [f"{actor} has nothing to use it with or on."]
    return menus.refusals(options, game.rules, bool(verb)) or ["Nothing stands in the way."]


@_query
def _odds(query: Query, words: list[Word]) -> Lines:
    """odds COMMAND
    What an action would roll, and what is likely to come of it."""
    from motorpool.cli.prompt import forecasts

    return forecasts.odds(query.encounter, as_typed(words), query.seat)


@_query
def _suggest(query: Query, words: list[Word]) -> Lines:
    """suggest
    A promising action for whoever must act, and why."""
    from motorpool.cli.prompt import forecasts

    return forecasts.suggestion(query.encounter, query.seat)


@_query
def _log(query: Query, words: list[Word]) -> Lines:
    """log [N|all]
    What the last 10 commands did, or the last N."""
    text = joined(words).lower() or "10"
    if text != "all" and not (text.isdecimal() and len(text) < 10):
        raise InputError("The form is: log [N|all]")
    lines = query.encounter.log(query.seat, None if text == "all" else int(text))
    return panels.log([*lines, *query.encounter.view(query.seat).so_far])


@_query
def _rule(query: Query, words: list[Word]) -> Lines:
    """rule [ID|WORDS]
    Look up a rule. Alone, it gives those behind the last result."""
    encounter, game = query.encounter, query.encounter.game
    wanted = [word.text for word in words]
    if not wanted:
        logs = (encounter.log(query.seat, last=count) for count in range(1, 10))
        cited = (lines for lines in logs if any(line.rule for line in lines))
        last = list(encounter.view(query.seat).so_far) or next(cited, [])
        wanted = list(dict.fromkeys(r for line in last for r in (line.rule, *line.also) if r))
    if not wanted:
        raise InputError("The form is: rule ID|WORDS")
    found = catalogue.search([game.rules], wanted)
    shown = found[:_MOST_RULES] if words else found
    settings = getattr(game.scene, "settings", None)
    lines: Lines = [line for one in shown for line in catalogue.describe(one, settings)]
    rest = ", ".join(f"{one.rule.id} {one.rule.title}" for one in found[len(shown) :])
    return [*lines, *wrap(f"Also: {rest}.")] if rest else lines


@_query
def _roll(query: Query, words: list[Word]) -> Lines:
    """roll DICE
    Roll any dice, outside the game. `gm check` is the roll that gets logged."""
    rolled = dice.roll(joined(words))
    return [f"{rolled.meaning}: [{' '.join(map(str, rolled.faces))}] → {rolled.result}"]


@_query
def _as(query: Query, words: list[Word]) -> Lines:
    """as SEAT [WORD ...]
    See what a player sees: `as Ana`, `as Ana log`, `as Ana odds ram Ox`."""
    seat, words = take_name(words, query.encounter.game.scene.piece)
    word = words[0].key if words else "look"
    if word not in QUERIES or query.seat != GM:
        raise InputError(f"'as' only looks.{suggest(word, QUERIES.keys() - {'as'})}")
    return [
        Text(f"As {seat} sees it:", "bold"),
        *QUERIES[word](replace(query, seat=seat), words[1:]),
    ]
