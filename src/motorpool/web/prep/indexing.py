"""Reads a heap of files that are new to the garage in other processes, so that nobody waits."""

import asyncio
from collections.abc import Callable

from motorpool.web.prep.garage import Garage, described
from motorpool.web.work import off_loop

FEW = 20
"""So many files are read sooner than a process starts."""
_BATCH, _AT_ONCE = 25, 4


async def catch_up(garage: Garage, progress: Callable[[int], object] = lambda left: None) -> None:
    """Index all but a few of the unread files. `progress` hears how many are left."""
    seen: set[str] = set()
    while len(left := [f for f in await asyncio.to_thread(garage.unread) if f not in seen]) > FEW:
        progress(len(left))
        some = left[: _BATCH * _AT_ONCE]
        batches = (some[i : i + _BATCH] for i in range(0, len(some), _BATCH))
        read = await asyncio.gather(*(off_loop(described, garage.shelf.root, b) for b in batches))
        await asyncio.to_thread(garage.learn, {f: one for b in read for f, one in b.items()})
        seen.update(some)  # The index may be one that cannot be written.
