"""One sitting at the prompt: takes each typed line, and shows what came of it."""

from pathlib import Path

from rich.text import Text

from motorpool import folders
from motorpool.cli.output import cite, describe_bug, reader_has_gone, warn
from motorpool.cli.prompt import menus, panels
from motorpool.cli.prompt.marks import Marks
from motorpool.cli.prompt.queries import QUERIES, Query, form_and_help
from motorpool.cli.prompt.screen import Lines, Screen
from motorpool.engine.board import Board
from motorpool.engine.commands import command, take_name, take_verb
from motorpool.engine.encounter import GM_HELP, Encounter
from motorpool.engine.preferences import PREFERENCES
from motorpool.engine.saves import SUFFIX
from motorpool.engine.scripts import ROUND_CAP, play_out
from motorpool.engine.sheets import GM
from motorpool.engine.words import Word, as_typed, joined, quote, split
from motorpool.errors import InputError, MotorpoolError, RefusedError, SaveError, suggest
from motorpool.text import fold, plain

CONTROLS = {
    "auto": "auto [turn|round|end]\nLet tactics take one action, or play that far.",
    "save": "save [FILE]\nSay where the game is kept, or keep it in a new file from now on.",
    "quit": "quit\nLeave. Nothing is lost.",
}
PROMPT_HELP = {word: query.__doc__ or "" for word, query in QUERIES.items()} | CONTROLS
"""For each word of the prompt's own: its form on one line, then what it does."""

_SHORTHAND = ("undo", "redo", "cancel", "start", "play_on")
"""GM commands that may be typed without `gm`."""
_TRAVELS = {"undo": "Undone.", "redo": "Redone.", "cancel": "Cancelled."}
_SYNONYMS = {"exit": "quit", "q": "quit", "rules": "rule", "l": "look"}


def _typed_path(text: str) -> Path:
    return Path.home() / text[2:] if text.startswith(("~/", "~\\")) else Path(text)


class Session:
    def __init__(self, encounter: Encounter, screen: Screen) -> None:
        self.encounter = encounter
        self.screen = screen
        self.over = False
        self._drawn: Board | None = None
        self._results: Lines = []
        """What has happened since the state was last shown."""
        self._may_keep = True
        self._lent: tuple[int, str] | None = None
        """The round and the actor of a turn that `auto turn` has left to tactics."""

    @property
    def prompt(self) -> str:
        if asked := self.encounter.question:
            return f"{asked.seat} @ "
        return f"{GM if self.encounter.ending else self.encounter.game.state.turns.now or GM}> "

    def begin(self) -> None:
        encounter = self.encounter
        self.screen.show(panels.title(view := encounter.view(), encounter.seed))
        self.screen.show(
            filter(None, [view.description, Text("'help' explains the prompt.", "dim")])
        )
        if encounter.started or encounter.question:
            self._results += panels.log([*encounter.log(last=3), *view.so_far])
        else:
            self._results += panels.log(encounter.apply("gm start", pause=True))
        self._keep()
        self._show_state()

    def close(self) -> None:
        if path := self.encounter.path:
            self.screen.show([f'Saved. To go on: motorpool play "{path}"'])

    def handle(self, line: str) -> bool:
        """Carry out a line, and say if it worked. Whatever goes wrong, the sitting goes on."""
        before, worked = self.encounter.revision, False
        try:
            self.encounter.refresh()
            if self.encounter.revision != before:
                self._results += panels.log(self.encounter.log(last=1))
                raise InputError("Another program has played on in this save. Look, then retry.")
            self._dispatch(line.strip())
            worked = True
        except RefusedError as error:
            cited = cite(error.rule, self.encounter.game.rules.catalogue)
            way_out = "'gm force ...' allows it." * error.waivable
            warn(" ".join(filter(None, (error.reason, cited, way_out))))
        except MotorpoolError as error:
            warn(str(error))
        except KeyboardInterrupt:
            warn("Stopped.")
        except Exception as error:
            if reader_has_gone(error):
                raise
            warn(describe_bug(error))
        if self.encounter.revision != before:
            self._keep()
            self._show_state()
        return worked

    def _dispatch(self, line: str) -> None:
        asked = self.encounter.question
        if asked and fold(line) in ("roll", *map(fold, asked.options)):
            return self._apply(f"@ {line}")
        words, answers = split(line)
        if line and not words and not answers:
            return None  # A comment.
        key = _SYNONYMS.get(words[0].key, words[0].key) if words else ""
        by_name = self._names_an_actor(words)
        if plain(line) == "?":
            return self._ask("help", [])
        if key in PROMPT_HELP and not by_name and not self._is_action(words):
            return self._ask(key, words[1:]) if key in QUERIES else self._control(key, words[1:])
        if words and not answers and key != GM and words[-1].typed[-1] in "?？":
            return self._ask("odds", split(as_typed(words)[:-1]).words)
        if words and not by_name and key != GM:
            line = self._in_full(line, words)
        if line or asked:
            return self._apply(line or "@")
        return self._play_auto_sides()

    def _names_an_actor(self, words: list[Word]) -> bool:
        """Whether a piece's name and a verb begin the line, as `Scout help Ana` does."""
        game = self.encounter.game
        try:
            name, rest = take_name(words, game.scene.piece)
        except InputError:
            return False
        whole = fold(name) == fold(joined(words[: len(words) - len(rest)]))
        if words[0].key in PROMPT_HELP and not whole:
            return False
        return bool(take_verb(rest, game.rules.verbs.keys() | PREFERENCES)[0])

    def _is_action(self, words: list[Word]) -> bool:
        """A game may have a verb such as `roll` or `help`. It wins if its arguments follow."""
        if not words[1:] or words[0].key not in self.encounter.game.rules.verbs:
            return False
        try:
            self.encounter.parse(as_typed(words).rstrip("?？"))
        except InputError:
            return False
        return True

    def _in_full(self, line: str, words: list[Word]) -> str:
        """A line that names no actor, as a script would have it."""
        game, asked = self.encounter.game, self.encounter.question
        verb, _ = take_verb(words, game.rules.verbs.keys() | GM_HELP)
        if verb in PREFERENCES and verb not in game.rules.verbs:
            seat = asked.seat if asked else game.state.turns.now
            return f"{GM if words[-1].key == 'all' else quote(seat or GM)} {line}"
        if verb in _SHORTHAND and verb not in game.rules.verbs:
            return f"gm {line}"
        if asked and (not verb or fold(line).startswith("set_")):
            return f"@ {line}"
        if verb and verb not in game.rules.verbs:
            raise InputError(f"That is the GM's, so it begins with gm: gm {line}")
        if not verb and not any(words[0].key in fold(name) for name in game.scene.piece):
            known = [*game.scene.piece, *(kind.verb for kind in game.rules.actions), *PROMPT_HELP]
            hint = suggest(words[0].text, known) or " Try 'help'."
            raise InputError(f"'{words[0].text}' is not a name or a command.{hint}")
        return line

    def _ask(self, word: str, words: list[Word]) -> None:
        query = Query(self.encounter, GM, self.screen.size, PROMPT_HELP)
        self.screen.show(QUERIES[word](query, words))

    def _control(self, word: str, words: list[Word]) -> None:
        keys = [word.key for word in words]
        if word == "save":
            if words:
                self.encounter.save_as(_typed_path(joined(words)))
            elif not self.encounter.path:
                self._may_keep = True
                self._keep()
            self.close()
        elif word == "quit" and not words:
            self.over = True
        elif word == "auto" and keys in ([], ["turn"], ["round"], ["end"]):
            self._auto(keys[0] if keys else "")
        else:
            also = " 'gm auto SIDE' hands over a side." * (word == "auto")
            raise InputError(f"The form is: {form_and_help(CONTROLS[word])[0]}.{also}")

    def _apply(self, line: str) -> None:
        seats = self.encounter.seating
        self._results += panels.log(self.encounter.apply(line, pause=True))
        if self.encounter.seating != seats:
            self._results += panels.seating(self.encounter.seating)
        words = split(line).words
        verb = words[1].key if words[1:] and words[0].key == GM else ""
        if verb in _TRAVELS:
            # A side that played on at once would make its actions impossible to take back.
            self._lent = None
            self._results.append(_TRAVELS[verb])
        elif verb in ("", "auto", "force", "start"):
            self._play_auto_sides()

    def _auto(self, reach: str) -> None:
        """Within a turn the players still have their say. Beyond it, tactics answer for them."""
        encounter, turns = self.encounter, self.encounter.game.state.turns
        if reach in ("round", "end"):
            self._results += panels.log(play_out(encounter, ROUND_CAP if reach == "end" else 1))
        else:
            self._lent = (turns.round, turns.now) if reach else None
            waiting, before = encounter.question, encounter.game
            lines = encounter.apply("@", pause=True) if waiting else encounter.play_turn(pause=True)
            chosen = [] if waiting else [Text(command(before.choose()), "green")]
            self._results += [*chosen, *panels.log(lines)]
        self._play_auto_sides()

    def _play_auto_sides(self) -> None:
        encounter = self.encounter
        last_round = encounter.game.state.turns.round + ROUND_CAP
        while not encounter.question and not encounter.ending:
            turns = encounter.game.state.turns
            if self._lent != (turns.round, turns.now):
                self._lent = None
            if turns.round >= last_round or not (self._lent or encounter.plays_itself):
                return
            self._results += panels.log(encounter.play_turn(pause=True))

    def _keep(self) -> None:
        """Give a game that has no file one in the data folder."""
        if self.encounter.path or not self._may_keep:
            return
        try:
            self.encounter.save_as(folders.new_save(self.encounter.game.scene.title, SUFFIX))
            self.screen.show([Text(f"Saving as you play, in {self.encounter.path}", "dim")])
        except (OSError, SaveError) as error:
            self._may_keep = False
            warn(f"This game is NOT being saved: {error} Use 'save FILE'.")

    def _show_state(self) -> None:
        encounter = self.encounter
        now, people = encounter.game.state.turns.now, encounter.game.state.people
        view = encounter.view(detailed=(now, people[now].aboard if now in people else ""))
        results, self._results = self._results, []
        if asked := view.question:
            return self.screen.show([*results, *panels.question(asked)])
        marks = Marks(view)
        lines: Lines = [""]
        if view.board != self._drawn:
            lines += panels.board(view, marks, self.screen.size)
            self._drawn = view.board
        lines += [*panels.roster(view, marks), ""]
        # A few results go under the board, which would otherwise push them off the screen.
        if len(results) > self.screen.size.rows // 4:
            lines = [*results, *lines]
        elif results:
            lines += [*results, ""]
        lines += panels.turn_order(view, marks)
        if view.ending:
            lines.append(Text("'undo' takes it back, 'play-on' goes on, 'quit' leaves.", "dim"))
        elif not view.started:
            lines.append(Text("'start' begins it.", "dim"))
        elif encounter.plays_itself:
            lines.append(Text(f"Enter lets {view.turn} play on.", "dim"))
        elif view.turn:
            lines += panels.glance(view, marks, self.screen.size)
            lines += menus.brief(encounter.game, view.turn)
        return self.screen.show(lines)
