"""The command line. Each command is a module, imported only when it is run."""

import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from motorpool.cli.output import describe_bug, reader_has_gone, set_up_streams, warn
from motorpool.errors import InputError, MotorpoolError, suggest

COMMANDS = {
    "table": "Serve the web table.",
    "play": "Play a scene or a save in the terminal.",
    "show": "Show the state and log of a save.",
    "examples": "List the bundled scenes.",
    "sheet": "Read a vehicle or person, and show its derived values.",
    "rules": "Look up rules by game, id or words.",
    "roll": "Roll dice.",
    "odds": "Chart the chances of a roll.",
    "sim": "Forecast how a scene ends.",
    "sweep": "Forecast a scene over a grid of changes.",
    "print": "Write printable pages for each vehicle and seat.",
    "schema": "Print the JSON Schema of a game's scene files.",
}
_TARGETS = {"print": "motorpool.cli.print_pages:print_pages"}


def _version() -> str:
    from importlib.metadata import version

    return version("motorpool")


def _app() -> App:
    app = App(
        name="motorpool",
        help="A referee for vehicle fights and chases. With no command, it opens the web table.",
        version=_version,
        default_parameter=Parameter(negative=()),
        result_action="return_value",
        suppress_keyboard_interrupt=False,
        print_error=False,
        exit_on_error=False,
    )
    for place, (name, summary) in enumerate(COMMANDS.items()):
        target = _TARGETS.get(name, f"motorpool.cli.{name}:{name}")
        app.command(target, name=name, help=summary, sort_key=place)
    return app


def _with_command(arguments: list[str]) -> list[str]:
    """With no command, it is `table`. Cyclopts would import them all to report an unknown one."""
    first = arguments[0] if arguments else "-"
    if first in COMMANDS or first in ("-h", "--help", "--version"):
        return arguments
    if first == "help":
        return [*_with_command(arguments[1:] or ["-h"]), "--help"]
    if first.startswith("-"):
        return ["table", *arguments]
    raise InputError(f"There is no command '{first}'.{suggest(first, COMMANDS)}")


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and give its exit status."""
    try:
        status = _app()(_with_command(list(arguments)))
        sys.stdout.flush()
    except CycloptsError as error:
        warn(str(error))
        return 2
    except MotorpoolError as error:
        warn(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if reader_has_gone(error):
            # Python flushes once more as it exits, which must not fail too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 141
        warn(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
        return 1
    except Exception as error:
        warn(describe_bug(error))
        return 70
    return status or 0


def main() -> NoReturn:
    set_up_streams()
    sys.exit(run(sys.argv[1:]))
