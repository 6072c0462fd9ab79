"""Changes one number or comparison in a game's rule code at a time, and lists what no test notices.

    python tools/mutate.py sails --sample 200 --seed 1 [MODULE ...]

Each mutant runs in a forked process, against only the tests that reach its line, so this needs
POSIX. No file is changed. Tactics, drawing, importers and the bounds on fields are left out.
"""

import argparse
import ast
import json
import os
import signal
import sys
import tempfile
from collections import defaultdict
from importlib.machinery import SourceFileLoader
from pathlib import Path
from random import Random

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


def sites(node):
    """Each number, and each operator of a comparison, as (node, operator's index or None)."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "about":
        return
    if isinstance(node, ast.FunctionDef) and node.name in NOT_RULE_FUNCTIONS:
        return
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield node, None
    if isinstance(node, ast.Compare):
        yield from ((node, i) for i, op in enumerate(node.ops) if type(op) in SWAPS)
    for child in ast.iter_child_nodes(node):
        yield from sites(child)


def mutate(path, number):
    """The file's tree with one site changed, that site's line, and the change in words."""
    tree = ast.parse(path.read_bytes())
    node, operator = list(sites(tree))[number]
    before = ast.unparse(node)
    if operator is None:
        node.value += 1
    else:
        node.ops[operator] = SWAPS[type(node.ops[operator])]()
    return tree, node.lineno, f"{before}  ->  {ast.unparse(node)}"


def in_child(work, seconds):
    """The exit status of `work`, run silently in a fork."""
    if child := os.fork():
        return os.waitpid(child, 0)[1]
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    signal.setitimer(signal.ITIMER_PROF, seconds)  # CPU time: a busy machine is not a hang.
    try:
        os._exit(work())
    finally:
        os._exit(1)


def run_tests(tests, *plugins):
    flags = ["-xq", "--assert=plain", "--tb=no", "-p", "no:cacheprovider"]
    return int(pytest.main([*flags, *tests], plugins=list(plugins)))


class Reach:
    """Records which tests run each line of a package."""

    def __init__(self, package, out):
        self.package, self.out, self.tests = str(package), out, defaultdict(dict)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        def trace(frame, _event, _value):
            if not frame.f_code.co_filename.startswith(self.package):
                return None
            self.tests[f"{frame.f_code.co_filename}:{frame.f_lineno}"][item.nodeid] = True
            return trace

        sys.settrace(trace)
        try:
            return (yield)
        finally:
            sys.settrace(None)

    def pytest_sessionfinish(self):
        self.out.write_text(json.dumps(self.tests))


class Only:
    def __init__(self, tests):
        self.tests = tests

    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if item.nodeid in self.tests] or items


def survives(path, tree, files, tests):
    def work():
        plain = SourceFileLoader.get_code
        SourceFileLoader.get_code = lambda loader, name: (
            compile(tree, path, "exec") if loader.path == str(path) else plain(loader, name)
        )
        return run_tests(files, Only(tests))

    return in_child(work, seconds=60) == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("modules", nargs="*")
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_intermixed_args()
    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    for shared in ("hypothesis", "numpy", "ruamel.yaml", "motorpool.engine.scripts"):
        __import__(shared)  # Once here, and not in every fork.

    package, suite = (
        ROOT / "src/motorpool/rulesets" / options.game,
        f"tests/rulesets/{options.game}",
    )
    paths = [
        path
        for path in sorted(package.rglob("*.py"))
        if not any(word in str(path.relative_to(package)) for word in NOT_RULES)
        and path.stem in (options.modules or [path.stem])
    ]
    every = [(path, n) for path in paths for n, _ in enumerate(sites(ast.parse(path.read_bytes())))]
    chosen = sorted(Random(options.seed).sample(every, min(options.sample, len(every))))
    mutants = [(path, *mutate(path, number)) for path, number in chosen]
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "reach.json"
        if in_child(lambda: run_tests([suite], Reach(package, out)), seconds=900):
            sys.exit(f"{suite} must pass first.")
        reach = json.loads(out.read_text())

    missed = 0
    for path, tree, line, change in mutants:
        tests = reach.get(f"{path}:{line}", {})  # A constant's line runs at import: try them all.
        files = sorted({test.partition("::")[0] for test in tests}) or [suite]
        if survives(path, tree, files, tests):
            missed += 1
            print(f"{path.relative_to(package)}:{line}: {change}", flush=True)
    caught = len(mutants) - missed
    print(f"Caught {caught} of {len(mutants)} ({caught / len(mutants):.0%}); {len(every)} sites.")


if __name__ == "__main__":
    main()
