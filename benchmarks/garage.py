"""Times a garage of 1,000 vehicles, and the balance panel's first figures.

Run `python benchmarks/garage.py`. It fails if listing and searching take over 200 ms.
Times are the median of several tries, by the clock.
"""

import asyncio
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import aclosing
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.request import urlopen

sys.path.insert(0, str(Path(__file__).parents[1]))

from motorpool.engine import registry
from motorpool.engine.scenes import examples, load_scene
from motorpool.web.prep import balance
from motorpool.web.prep.garage import Garage, search, sheet_text, stock
from motorpool.web.work import off_loop
from tests.web.serving import Server

VEHICLES = 1_000
LIMIT_MS = 200


def timed(work: Callable[[], object], tries: int = 9) -> float:
    times = []
    for _ in range(tries):
        began = perf_counter()
        work()
        times.append(1000 * (perf_counter() - began))
    return median(times)


def fill(garage: Garage) -> None:
    items = [one for game in registry.ruleset_ids() for one in stock(game) if one.kind == "vehicle"]
    sheets = [garage.sheet(item.file) for item in items]
    for number, (rules, sheet, source) in enumerate(islice(cycle(sheets), VEHICLES)):
        text = sheet_text(rules, "vehicle", source.fields | {"name": f"{sheet.name} {number}"})
        garage.shelf.write(f"{rules.id}/vehicles/{number}.yaml", text)


async def first_figures() -> dict[str, float]:
    """With the worker already started, as it is once the editor is open."""
    times = {}
    for name in examples():
        scene = load_scene(name).scene
        await off_loop(balance.load_games)
        began = perf_counter()
        async with aclosing(balance.sharpening(scene)) as steps:
            await anext(steps)
        times[name] = 1000 * (perf_counter() - began)
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["MOTORPOOL_HOME"] = home
        fill(Garage())
        print(f"{timed(Garage().own, 1):8.0f} ms  first reading of {VEHICLES:,} files copied in")
        assert len(Garage().own()) == VEHICLES
        both = timed(lambda: search(Garage().sheets(), "bike 7"))
        print(f"{both:8.1f} ms  listing and searching")
        items = Garage().sheets()
        print(f"{timed(lambda: search(items, 'bike 7')):8.1f} ms  each further search")
        server = Server(Path(home))
        try:
            page = timed(lambda: urlopen(server.url("/garage")).read())
        finally:
            server.kill()
        print(f"{page:8.1f} ms  the whole page, over loopback")
    times = asyncio.run(first_figures())
    slowest = max(times, key=times.__getitem__)
    print(f"{median(times.values()):8.0f} ms  first figures, median of {len(times)} examples")
    print(f"{times[slowest]:8.0f} ms  first figures, {slowest}")
    if both > LIMIT_MS:
        sys.exit(f"Listing and searching took over {LIMIT_MS} ms.")


if __name__ == "__main__":
    main()
