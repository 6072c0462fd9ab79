"""Runs the command line as a shell would, but in this process."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from motorpool import cli


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def error(self):
        """The one message of a command that must fail."""
        assert self.status in (1, 2)
        assert not self.out
        (message,) = self.err.splitlines()
        return message


def motorpool(*arguments, typed=""):
    out, err = io.StringIO(), io.StringIO()
    stdin = io.TextIOWrapper(io.BytesIO(typed if isinstance(typed, bytes) else typed.encode()))
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", stdin):
        status = cli.run([str(argument) for argument in arguments])
    return Ran(status, out.getvalue(), err.getvalue())


def process(*arguments, typed=b"", stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [sys.executable, "-m", "motorpool", *map(str, arguments)],
        input=typed,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
        check=False,
    )
