"""The line editor of a real terminal: history, completion, and the form of what is typed."""

import sys
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output

from motorpool.cli.prompt.completion import complete, hint
from motorpool.cli.prompt.session import Session

_REMINDER = "Tab completes · COMMAND? odds · actions · why · suggest · auto · look · undo · help"


class _Completer(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterator[Completion]:
        partial, choices = complete(self._session.encounter, document.text_before_cursor)
        for text, note in choices:
            yield Completion(f"{text} ", -len(partial), display=text, display_meta=note)


def typed_lines(session: Session) -> Iterator[str]:
    """Each line that is entered, until Ctrl-D. Ctrl-C clears the line."""

    def toolbar() -> str:
        return hint(session.encounter, editor.default_buffer.text) or _REMINDER

    on_stdout = session.screen.console.is_terminal and not session.screen.console.stderr
    editor: PromptSession[str] = PromptSession(
        completer=_Completer(session),
        complete_while_typing=False,
        reserve_space_for_menu=4,
        bottom_toolbar=toolbar,
        output=create_output(sys.stdout if on_stdout else sys.stderr),
    )
    while True:
        try:
            # Several lines may be pasted at once.
            lines = editor.prompt([("bold", session.prompt)]).splitlines() or [""]
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        yield from lines
