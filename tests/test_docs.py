"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from motorpool.engine import registry
from motorpool.engine.scenes import read_scene
from tests.cli.running import motorpool

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language=r"\w*"):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [text for tag, text in fenced if re.fullmatch(language, tag)]


SCENES = [
    text
    for page in PAGES
    for text in blocks(page, "yaml")
    if re.search(r"(?ms)^ruleset:.*^vehicles:", text)
]
COMMANDS = sorted(
    {
        line.partition(" > ")[0]
        for page in PAGES
        for text in blocks(page, "sh|")
        for line in text.splitlines()
        # The table's own tests start it, and an import needs another tool's file.
        if re.match(r"motorpool (?!table)[a-z]", line) and ".json --json" not in line
    }
)


@pytest.mark.parametrize("text", SCENES, ids=lambda text: text.split("\n")[0])
def test_scenes_load(text):
    assert read_scene(text).scene.vehicles


@pytest.mark.parametrize("line", COMMANDS)
def test_commands_run(line, derby, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MOTORPOOL_HOME", str(tmp_path))
    Path("chase.yaml").write_text(blocks(ROOT / "docs/odds.md", "yaml")[0], "utf-8")
    Path("mole.txt").write_text(blocks(ROOT / "docs/starfinder-import.md", "text")[0], "utf-8")
    ran = motorpool(*shlex.split(line, comments=True)[1:])
    assert ran.status == 0 and ran.out, ran.err


def test_the_dice_example_holds():
    (example,) = blocks(ROOT / "docs/dice.md", "python")
    assert "assert" in example
    exec(example, {})


def test_the_guide_to_adding_a_game_quotes_working_code(derby):
    *quoted, checks = blocks(ROOT / "docs/adding-a-game.md", "python")
    source = (ROOT / "examples/derby/derby/__init__.py").read_text("utf-8")
    assert quoted and all(text in source for text in quoted)
    exec(checks, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("game", registry.ruleset_ids())
def test_house_rule_pages_are_current(game):
    written = runpy.run_path(str(ROOT / "tools/house_rules.py"))["page"](registry.ruleset(game))
    page = ROOT / f"docs/house-rules/{game}.md"
    assert page.read_text("utf-8") == written, "Run tools/house_rules.py"
