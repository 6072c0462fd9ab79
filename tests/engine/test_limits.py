"""The page of limits is true, and past each limit the refusal is cheap."""

import re
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

from motorpool.engine import registry
from motorpool.engine.convert import fields_of

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
IN_ORDER = """
engine.files:MAX_FILE_BYTES,MAX_YAML_CHARS,MAX_DEPTH,MAX_VALUES engine.convert:MAX_NUMBER
rulesets.starfinder.importers.layout:MAX_CHARACTERS
rulesets.starfinder.importers.document:MAX_ENTRIES
rulesets.starfinder.importers.foundry_people:MAX_WEAPONS,MAX_MODIFIERS
engine.saves:MAX_RECORD_BYTES
engine.roster:MAX_PIECES,MAX_COUNT engine.sheets:MAX_NAME
starfinder:map.width,map.height,terrain,zones rulesets.starfinder.units:MAX_FEET
infinite:obstacles lurasko:terrain,barriers
engine.words:MAX_LINE engine.encounter:MAX_SEED engine.scripts:ROUND_CAP
dice.limits:MAX_DICE,MAX_THROWN,MAX_SIDES,MAX_LENGTH,MAX_GROUPS,MAX_NESTING,MAX_NUMBER
dice.limits:MAX_OUTCOMES,MAX_PAIRS,MAX_KEEP_WORK
analysis.forecast:QUICK.states,QUICK.paths,UTMOST.states,UTMOST.paths analysis.chain:MAX_KEY_BYTES
analysis.forecast:MAX_RUNS analysis.batches:MAX_WORKERS analysis.sweep:MAX_ROWS
web.guard:MAX_REQUEST_BYTES web.pictures:MAX_BYTES web.network:MAX_MESSAGE_BYTES
web.live:MAX_TAP_CHARS,TAPS_A_SECOND,MAX_SCREENS_A_SEAT web.table:MAX_UNATTENDED
web.prep.drafts:MAX_UNDO
"""


def limit(place, name):
    """A module's constant, or the bound on a key of a game's scenes."""
    if "." in place:
        return resolve_name(f"motorpool.{place}:{name}")
    first, _, second = name.partition(".")
    kind = fields_of(registry.ruleset(place).scene_type)[first].type
    return fields_of(kind.cls)[second].type.le if second else kind.max_length


def test_the_page_gives_the_figures_that_the_code_holds():
    cells = " ".join(re.findall(r"\|([^|\n]*)\|$", PAGE.read_text("utf-8"), re.MULTILINE))
    figures = re.findall(r"(\d[\d,]*)( MB)?", cells)
    stated = [int(digits.replace(",", "")) * (10**6 if mb else 1) for digits, mb in figures]
    places = (group.split(":") for group in IN_ORDER.split())
    assert stated == [limit(place, name) for place, names in places for name in names.split(",")]


SCENE = "ruleset: sails\nvehicles:\n"
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}x]\n" for n in range(12))
PAST = {
    "5 MB": "#" * 5_000_001,
    "500,000 characters": "#" * 500_001,
    "20 levels": "[" * 5_000,
    "aliases included": BOMB,
    "100,000 values": "[" + "a," * 200_000 + "]",
    "at most 500": SCENE + "- {name: A, count: 999999999}",
    "at most 1,000 vehicles": SCENE + "- {name: A, count: 500, crew: {name: B, count: 500}}",
    "at most 1000": "ruleset: starfinder\nmap: {width: 1e9, height: 1e9}\npeople: [A]",
    "not valid YAML": "``` " + " " * 400_000 + "!",
}
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400_000_000, 400_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from motorpool.cli import run
for path in sys.argv[1:]:
    assert run(["play", path, "--auto"]) == 1
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces RLIMIT_AS")
def test_past_a_limit_the_refusal_fits_under_a_memory_cap(tmp_path):
    paths = [tmp_path / f"{n}.yaml" for n in range(len(PAST))]
    for path, text in zip(paths, PAST.values(), strict=True):
        path.write_text(text, "utf-8")
    ran = subprocess.run([sys.executable, "-c", CAPPED, *paths], capture_output=True, check=False)
    assert ran.returncode == 0, ran.stderr
    for message, expected in zip(ran.stderr.decode().splitlines(), PAST, strict=True):
        assert expected in message
