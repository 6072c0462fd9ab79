"""Shares a simulation's runs among processes or machines, and gives their tallies in order."""

import os
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

from motorpool.analysis.simulate import Simulator, Tally
from motorpool.engine.sheets import AnyScene
from motorpool.errors import InputError, MotorpoolError

MAX_WORKERS = 61
"""The most that a process pool takes on Windows."""
BATCH_SECONDS = 0.1
WORTH_A_POOL = 1.0
"""Seconds of work left. Less is done before new processes could start."""


def cores() -> int:
    """How many cores this process may use."""
    usable = getattr(os, "sched_getaffinity", None)
    return min(MAX_WORKERS, len(usable(0)) if usable else os.cpu_count() or 1)


@contextmanager
def process_pool(workers: int) -> Iterator[Executor]:
    """Processes that start when first used, leave Ctrl-C to this one, and never outlive it."""
    from motorpool.analysis.pool import Pool

    pool = Pool(min(workers, MAX_WORKERS))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def shared_pool(
    workers: int | None, executor: Executor | None
) -> AbstractContextManager[Executor | None]:
    """What several forecasts in a row should share, so that processes start only once."""
    return nullcontext(executor) if executor or (workers or 1) < 2 else process_pool(workers or 1)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """A Dask cluster as an executor, and how many runs it can play at once."""
    try:
        from distributed import Client
    except ImportError:
        raise MotorpoolError("A cluster needs Dask: install Motorpool's 'dask' extra.") from None
    try:
        client = Client(address, timeout=5, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at '{address}': {error}") from None
    with client:
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        if not threads:
            raise InputError(f"The cluster at '{address}' has no workers.")
        yield client.get_executor(pure=False), threads  # type: ignore[no-untyped-call]


_last = threading.local()


def _play(job: bytes, scene: AnyScene, seed: int, runs: range) -> Tally:
    """A worker's part. It keeps its simulator for the next batch of the same job."""
    if getattr(_last, "job", None) != job:
        _last.simulator, _last.job = Simulator(scene, seed), job
    simulator: Simulator = _last.simulator
    return simulator.play(runs)


def tallies(
    scene: AnyScene, seed: int, runs: int, pause: int, workers: int, executor: Executor | None
) -> Generator[Tally, None, None]:
    """The tallies of runs 1 to `runs`. None of them straddles a multiple of `pause`.

    With no executor, this process is one of the workers, and starts the others only once it has
    seen that the job is long enough to be worth it.
    """
    job, simulator, helps = os.urandom(16), Simulator(scene, seed), executor is None
    queue: deque[Future[Tally] | Tally] = deque()
    given, size, spent, each = 0, 1, 0.0, 0.0

    def take() -> range:
        """Batches shrink towards the end, so that the workers finish together."""
        nonlocal given
        count = min(size, 1 + (runs - given) // (6 * workers)) if executor else size
        first, given = given + 1, min(given + count, given - given % pause + pause, runs)
        return range(first, given + 1)

    def paced(tally: Tally) -> Tally:
        nonlocal size, each
        each = max(tally.seconds, 1e-6) / tally.runs
        size = max(1, min(4 * size, int(BATCH_SECONDS / each)))
        return tally

    def busy() -> list[Future[Tally]]:
        return [one for one in queue if isinstance(one, Future) and not one.done()]

    with ExitStack() as stack:
        stack.callback(lambda: [future.cancel() for future in busy()])
        while queue or given < runs:
            while executor and 0 < given < runs and len(queue) < 16 * workers:
                if len(busy()) >= (3 * (workers - 1) if helps else 2 * workers):
                    break
                queue.append(executor.submit(_play, job, scene, seed, take()))
            waiting = helps and queue and queue[0] in busy() and len(queue) < 16 * workers
            if given < runs and (waiting or not queue):
                queue.append(paced(simulator.play(take())))
                continue
            tally = first.result() if isinstance(first := queue.popleft(), Future) else first
            spent += tally.seconds
            if not helps:
                paced(tally)
            long = spent > BATCH_SECONDS and each * (runs - given) > WORTH_A_POOL
            if long and workers > 1 and not executor:
                executor = stack.enter_context(process_pool(workers - 1))
            yield tally
