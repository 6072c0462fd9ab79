"""Runs CPU work in other processes, so that no screen waits for another's sums.

Prep uses `off_loop`. Play has a worker of its own, so a long simulation never delays its odds.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

from motorpool.errors import MotorpoolError

P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    """A pool that starts on first use, gives way to the server, and dies with it."""

    def __init__(self, count: int, niceness: int) -> None:
        self._count = count
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """`function(*args, **kwargs)` in another process.

        The function is one at the top of a module (best one that does not import NiceGUI), and
        its arguments and result can be pickled. Cancelling drops a job that has not begun but
        lets a running one finish, so cut long work into short jobs.
        """
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._count, spawn, _begin, (self._niceness,))
        pool, job = self._pool, partial(function, *args, **kwargs)
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise MotorpoolError("The calculation stopped before its end. Try again.") from None


def _begin(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def stop_workers() -> None:
    for child in multiprocessing.active_children():
        child.kill()


off_loop = Workers(max(1, min(4, (os.cpu_count() or 2) - 1)), niceness=5).run
for_play = Workers(max(1, min(3, (os.cpu_count() or 2) // 2)), niceness=2).run
