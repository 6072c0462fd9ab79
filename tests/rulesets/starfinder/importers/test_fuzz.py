"""Damaged files give a sheet, None or our own error, and never anything else."""

import json
import random
import re
from collections import Counter

import pytest

from motorpool.errors import InputError
from motorpool.rulesets.starfinder.exporting import sheet_json
from motorpool.rulesets.starfinder.importers import import_sheet
from tests.rulesets.starfinder.importers.samples import MOLE, courier, read, skiff, smuggler

RUNS = 400
SCRAPS = [
    "",
    "(",
    ")",
    "[",
    "\n",
    ";",
    "-",
    "0",
    "1/0",
    "9" * 30,
    "1.200",
    "0d0",
    "²",
    "٣",
    "\0",
    "İ",
]
VALUES = [*SCRAPS, None, True, -7, 1e300, float("nan"), [], {}, [[]], [None], {"value": {}}, "@x"]


def outcome(text):
    try:
        if import_sheet(text) is None:
            return "other"
    except InputError:
        return "refused"
    sheet, _ = read(text)
    json.dumps([sheet_json(sheet), sheet.warnings()], allow_nan=False)
    return "read"


def slots(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from slots(node[key])


def test_stat_blocks():
    rng, seen = random.Random(1), Counter()
    for _ in range(RUNS):
        words = re.findall(r"\w+|\W", MOLE)
        for _ in range(rng.randint(1, 25)):
            words[rng.randrange(len(words))] = rng.choice(rng.choice([SCRAPS, words]))
        seen[outcome("".join(words))] += 1
    assert seen["read"] and seen["refused"]


@pytest.mark.parametrize("make", [skiff, smuggler, courier])
def test_actors(make):
    rng, seen = random.Random(2), Counter()
    for _ in range(RUNS):
        actor = make()
        for holder, key in rng.sample(list(slots(actor)), rng.randint(1, 8)):
            holder[key] = rng.choice(VALUES)
        seen[outcome(json.dumps(actor))] += 1
    assert seen["read"] and seen["refused"]
