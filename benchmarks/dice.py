"""Distributions beside icepool and dyce, and the start-up of `motorpool roll` beside d20.

Run `python benchmarks/dice.py`. Each distribution is timed in a fresh process after its imports,
so no cache is warm. Times are the least CPU time of several runs.
"""

import os
import subprocess
import sys
import tempfile
import time

import peers

RUNS = 5

# Every side ends with the chance of each result. The peers stop exploding at depth 12, which
# leaves out about as little as our 1e-12 does.
SIDES = {
    "motorpool": ("from motorpool.dice import parse", "parse({!r}).distribution.pmf"),
    "icepool": ("from icepool import Again, Die, d10", "chances({})"),
    "dyce": ("from dyce import H", "chances({})"),
}
WORK = {
    "25d10": {"icepool": "25 @ d10", "dyce": "25 @ H(10)"},
    "200d10": {"icepool": "200 @ d10", "dyce": "200 @ H(10)"},
    "40d10!>=8": {
        "icepool": "40 @ Die([0] * 7 + [1, 1, 1 + Again], again_depth=12)",
        "dyce": "40 @ H(ten_again(12))",
    },
}

TIMED = """
import json, sys, time
{imports}

def chances(counts):
    whole = sum(counts.values())
    return {{value: ways / whole for value, ways in counts.items()}}

def ten_again(depth):
    # One die's counts, written out: quicker than having dyce expand it.
    counts = {{hits: 27 * 10 ** (depth - hits) for hits in range(1, depth + 1)}}
    return counts | {{0: 7 * 10**depth, depth + 1: 3}}

# Windows counts CPU time too coarsely for work this short.
clock = time.perf_counter if sys.platform == "win32" else time.process_time
start = clock()
pmf = {work}
print(json.dumps([clock() - start, pmf]))
"""


def measure(side: str, text: str) -> tuple[float, dict[str, float]]:
    imports, work = SIDES[side]
    snippet = TIMED.format(imports=imports, work=work.format(WORK[text].get(side, text)))
    interpreter = sys.executable if side == "motorpool" else None
    runs = [peers.run(snippet, interpreter=interpreter) for _ in range(RUNS)]
    return min(seconds for seconds, _ in runs), runs[0][1]


def distributions() -> None:
    print(f"{'ms':12}" + "".join(f"{side:>11}" for side in SIDES) + "   faster peer / ours")
    for text in WORK:
        found = {side: measure(side, text) for side in SIDES}
        ours = found["motorpool"][1]
        for side, (_, pmf) in found.items():
            if any(abs(pmf.get(key, 0) - ours.get(key, 0)) > 1e-9 for key in pmf | ours):
                sys.exit(f"{side} gives other odds for {text}.")
        times = [seconds for seconds, _ in found.values()]
        cells = "".join(f"{seconds * 1000:11.3f}" for seconds in times)
        print(f"{text:12}{cells}   {min(times[1:]) / times[0]:.1f} (goal: 10 or more)")


def cost(command: list[str], bytecode: str) -> float:
    """The CPU time of a command whose modules are compiled, as they are once installed."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}

    def clock() -> float:
        if sys.platform == "win32":
            return time.perf_counter()
        import resource

        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return used.ru_utime + used.ru_stime

    times = []
    for _ in range(RUNS + 1):
        start = clock()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
        times.append(clock() - start)
    return min(times)


def start_up() -> None:
    main = "from motorpool.cli import main; main()"
    with tempfile.TemporaryDirectory() as bytecode:
        ours = cost([sys.executable, "-c", main, "roll", "d20"], bytecode)
        theirs = cost([str(peers.python()), "-c", "import d20"], bytecode)
    print(
        f"motorpool roll d20 {ours * 1000:.0f} ms, import d20 {theirs * 1000:.0f} ms: "
        f"{ours / theirs:.2f} times (goal: 2 or less)"
    )


if __name__ == "__main__":
    distributions()
    start_up()
