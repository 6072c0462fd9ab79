"""Runs CPU work in other processes, so that no screen waits for another's sums.

Prep uses `off_loop`. Play has a worker of its own, so a long simulation never delays its odds.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncGenerator, Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

from motorpool.errors import MotorpoolError

P = ParamSpec("P")
T = TypeVar("T")

_STOPPED = "The calculation stopped before its end. Try again."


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
            raise MotorpoolError(_STOPPED) from None


async def streamed(steps: Callable[..., Iterable[T]], *args: object) -> AsyncGenerator[T, None]:
    """What `steps(*args)` yields, from a process of its own that is killed when this is closed.
    For work that cannot be cut into short jobs, and is worth the start of a process."""
    spawn = multiprocessing.get_context("spawn")
    ours, theirs = spawn.Pipe(duplex=False)
    process = spawn.Process(target=_send_all, args=(theirs.send, steps, args), daemon=True)
    with theirs:
        process.start()
    try:
        while (step := await asyncio.to_thread(ours.recv)) is not None:
            if isinstance(step, MotorpoolError):
                raise step
            yield step
    except EOFError:
        raise MotorpoolError(_STOPPED) from None
    finally:
        process.kill()


def _send_all(
    send: Callable[[object], None], steps: Callable[..., Iterable[object]], args: Iterable[object]
) -> None:
    _begin(niceness=5)
    try:
        for step in steps(*args):
            send(step)
        send(None)
    except MotorpoolError as error:
        send(error)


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
