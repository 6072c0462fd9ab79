"""Shares a simulation's runs among processes or machines, and gives their tallies in order."""

import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from motorpool.analysis.simulate import Tally, simulate
from motorpool.engine.sheets import AnyScene
from motorpool.errors import InputError, MotorpoolError

MAX_WORKERS = 61
"""The most that a process pool takes on Windows."""
BATCH_SECONDS = 0.15
WORTH_A_POOL = 1.0
"""Seconds of work left. Less is done before new processes could start."""


def cores() -> int:
    """How many cores this process may use."""
    usable = getattr(os, "sched_getaffinity", None)
    return min(MAX_WORKERS, len(usable(0)) if usable else os.cpu_count() or 1)


@contextmanager
def process_pool(workers: int) -> Iterator[Executor]:
    """Processes that start when first used, leave Ctrl-C to this one, and never outlive it."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(min(workers, MAX_WORKERS), get_context("spawn"), _serve)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def shared_pool(
    workers: int | None, executor: Executor | None
) -> AbstractContextManager[Executor | None]:
    """What several forecasts in a row should share, so that processes start only once."""
    return nullcontext(executor) if executor or (workers or 1) < 2 else process_pool(workers or 1)


def _serve() -> None:
    from multiprocessing import parent_process

    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """A Dask cluster as an executor, and how many runs it can play at once."""
    try:
        from distributed import Client
    except ImportError:
        raise MotorpoolError("A cluster needs Dask: install 'motorpool[dask]'.") from None
    try:
        client = Client(address, timeout=5, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at '{address}': {error}") from None
    with client:
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        if not threads:
            raise InputError(f"The cluster at '{address}' has no workers.")
        yield client.get_executor(pure=False), threads  # type: ignore[no-untyped-call]


def tallies(
    scene: AnyScene, seed: int, runs: int, pause: int, workers: int, executor: Executor | None
) -> Generator[Tally, None, None]:
    """The tallies of runs 1 to `runs`. None of them straddles a multiple of `pause`."""
    pending: deque[Future[Tally]] = deque()
    given = done = 0
    seconds = 0.0

    def take() -> range:
        nonlocal given
        size = min(1 + 4 * done, int(BATCH_SECONDS * done / (seconds or 1)) or 1)
        size = min(size, pause - given % pause, runs - given)
        given += size
        return range(given - size + 1, given + 1)

    with ExitStack() as stack:
        stack.callback(lambda: [future.cancel() for future in pending])
        while done < runs:
            long = seconds > 0.05 and seconds / done * (runs - done) > WORTH_A_POOL
            if long and executor is None and workers > 1:
                executor = stack.enter_context(process_pool(workers))
            while executor and done and given < runs and len(pending) < 2 * workers:
                pending.append(executor.submit(simulate, scene, seed, take()))
            tally = pending.popleft().result() if pending else simulate(scene, seed, take())
            done += tally.runs
            seconds += tally.seconds
            yield tally
