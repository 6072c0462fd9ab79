"""Changes one number or comparison in a game's rule code at a time, and lists what no test notices.

    python tools/mutate.py sails [MODULE ...] > missed.txt
    python tools/mutate.py sails --again missed.txt

Each mutant runs in a forked process, against only the tests that reach its line, so this needs
POSIX. No file is changed. Tactics, drawing, importers and the bounds on fields are left out.
"""

import argparse
import ast
import gc
import mmap
import os
import re
import signal
import sys
from collections import defaultdict
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType

import pytest

ROOT = Path(__file__).resolve().parent.parent
NOT_RULES = ("tactic", "import", "show", "display", "draw", "cards", "invariants")
NOT_RULE_FUNCTIONS = ("offer", "trace", "edge", "faults", "canonical", "board", "card")
SWAPS = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
}
PYTEST = ["-x", "--assert=plain", "-p", "no:terminal", "-p", "no:cacheprovider"]


def sites(node, function=""):
    """Each number, and each operator of a comparison: (node, operator's index, its function)."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "about":
        return
    defines = isinstance(node, ast.FunctionDef)
    if defines and node.name in NOT_RULE_FUNCTIONS:
        return
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield node, None, function
    if isinstance(node, ast.Compare):
        yield from ((node, i, function) for i, op in enumerate(node.ops) if type(op) in SWAPS)
    for child in ast.iter_child_nodes(node):
        yield from sites(child, function or (node.name if defines and child in node.body else ""))


@dataclass
class Mutant:
    path: Path
    line: int
    function: str  # Empty where the site runs at import.
    change: str
    code: CodeType

    def __str__(self):
        return f"{self.path.name}:{self.line} {self.function or '-'}: {self.change}"


def mutants(path):
    tree = ast.parse(path.read_bytes())
    for node, operator, function in sites(tree):
        before = ast.unparse(node)
        field = "value" if operator is None else "ops"
        kept = getattr(node, field)
        if operator is None:
            node.value = kept + 1
        else:
            node.ops = [SWAPS[type(op)]() if i == operator else op for i, op in enumerate(kept)]
        change = f"{before}  ->  {ast.unparse(node)}  (column {node.col_offset + 1})"
        yield Mutant(path, node.lineno, function, change, compile(tree, str(path), "exec"))
        setattr(node, field, kept)


def anywhere(report):
    """A mutant's line of the report, without the positions that an edit moves."""
    return re.sub(r":\d+ |\(column \d+\)", " ", report).strip()


def in_child(work, seconds=30):
    """Whether `work`, run silently in a fork, returns something true in time."""
    sys.stdout.flush()
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    signal.setitimer(signal.ITIMER_PROF, seconds)  # CPU time: a busy machine is not a hang.
    try:
        os._exit(0 if work() else 1)
    finally:
        os._exit(1)


class Trials:
    """Runs tests until one fails. The test that caught a mutant is tried first on the next."""

    def __init__(self):
        self.running = mmap.mmap(-1, 4096)  # Shared with the forks.
        self.caught = {}

    def passes(self, items):
        for item in sorted(items, key=lambda item: -self.caught.get(item.nodeid, 0)):
            self.running[:] = item.nodeid.encode()[:4096].ljust(4096)
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
            if item.session.testsfailed:
                return False
        return True

    def survives(self, work):
        if in_child(work):
            return True
        self.caught[self.running[:].decode().strip()] = max(self.caught.values(), default=0) + 1
        return False


class Session:
    """A pytest plugin that hands the collected tests to `work`, in place of running them."""

    def __init__(self, work):
        self.work, self.result = work, None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session):
        self.result = not session.testsfailed and self.work(session.items)
        return True


def with_tests(paths, work):
    session = Session(work)
    pytest.main([*PYTEST, "--ignore-glob=*fuzz*", *paths], plugins=[session])
    return session.result


def survivors_at_import(chosen, suite):
    """Constants and defaults: each mutant imports the game afresh."""
    trials = Trials()
    for mutant in chosen:

        def work(mutant=mutant):
            plain = SourceFileLoader.get_code
            SourceFileLoader.get_code = lambda loader, name: (
                mutant.code if loader.path == str(mutant.path) else plain(loader, name)
            )
            likely = max(trials.caught, key=trials.caught.get, default="")
            first = [[likely.partition("::")[0]]] if likely else []
            return all(with_tests(paths, trials.passes) for paths in [*first, [suite]])

        if trials.survives(work):
            yield mutant


def reach(items, package, forget):
    """Which tests run each line of the package."""
    tests = defaultdict(dict)

    def trace(frame, _event, _value):
        if not frame.f_code.co_filename.startswith(str(package)):
            return None
        tests[frame.f_code.co_filename, frame.f_lineno][item] = True
        return trace

    for item in items:
        forget()
        sys.settrace(trace)
        passed = Trials().passes([item])
        sys.settrace(None)
        if not passed:
            raise RuntimeError(f"{item.nodeid} must pass first.")
    return tests


def codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


def survivors_in_functions(chosen, items, package):
    """The game is imported once, and each fork swaps the code of one file's functions."""
    __import__(f"motorpool.rulesets.{package.name}")
    caches = [
        found
        for found in gc.get_objects()
        if type(found).__name__ == "_lru_cache_wrapper" and package.name in found.__module__
    ]

    def forget():
        for cache in caches:
            cache.cache_clear()

    tests = reach(items, package, forget)
    forget()
    functions = defaultdict(list)
    for found in gc.get_objects():
        if type(found) is FunctionType:
            functions[found.__code__.co_filename].append(found)
    gc.freeze()
    trials = Trials()
    for mutant in chosen:

        def work(mutant=mutant):
            name = str(mutant.path)
            plain = compile(mutant.path.read_bytes(), name, "exec")
            changed = dict(zip(codes(plain), codes(mutant.code), strict=True))
            for function in functions[name]:
                function.__code__ = changed[function.__code__]
            return trials.passes(tests[name, mutant.line] or items)

        if trials.survives(work):
            yield mutant


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("modules", nargs="*")
    parser.add_argument("--again", type=Path, help="only the mutants in this earlier report")
    options = parser.parse_intermixed_args()
    report = options.again and {anywhere(line) for line in options.again.read_text().splitlines()}
    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    for shared in ("hypothesis", "numpy", "motorpool.engine.scripts"):
        __import__(shared)  # Once here, and not in every fork.

    package = ROOT / "src/motorpool/rulesets" / options.game
    suite = f"tests/rulesets/{options.game}"
    chosen = [
        mutant
        for path in sorted(package.glob("*.py"))
        if not any(word in path.name for word in NOT_RULES)
        and path.stem in (options.modules or [path.stem])
        for mutant in mutants(path)
        if report is None or anywhere(str(mutant)) in report
    ]
    if not in_child(lambda: with_tests([suite], Trials().passes), seconds=300):
        sys.exit(f"{suite} must pass first.")

    out = os.fdopen(os.dup(1), "w")  # pytest captures the usual stream.
    missed = []

    def tell(survivors):
        for mutant in survivors:
            missed.append(mutant)
            print(mutant, file=out, flush=True)
        return True

    tell(survivors_at_import([mutant for mutant in chosen if not mutant.function], suite))
    inside = [mutant for mutant in chosen if mutant.function]
    if not with_tests([suite], lambda items: tell(survivors_in_functions(inside, items, package))):
        sys.exit("The run broke off.")
    caught = len(chosen) - len(missed)
    print(
        f"Caught {caught} of {len(chosen)} ({caught / max(len(chosen), 1):.1%}).",
        file=out,
        flush=True,
    )


if __name__ == "__main__":
    main()
