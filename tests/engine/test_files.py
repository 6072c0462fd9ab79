"""Scenes and scripts of every game, as word processors and chats hand them over."""

import re

import pytest

from motorpool.engine import registry
from motorpool.engine.scenes import read_scene, read_sheet
from motorpool.errors import InputError
from tests.engine.heat import SCENE, heat, hull
from tests.playing import play

WAYS = {
    "title": lambda text: f"Friday's game\n=====\n\n{text}",
    "fence": lambda text: f"```yaml\n{text}```\n",
    "chat": lambda text: f"Here it is:\n\n```\n{text}```\nHave fun!",
    "tabs": lambda text: re.sub(r"(?m)^([ -]*(?:name|side): )(.*)$", r"\1\t\2\t", text),
    "blank lines with tabs": lambda text: text.replace("\nvehicles:", "\n\t\nvehicles:"),
    "curly quotes": lambda text: re.sub(r"(?m)^([ -]*(?:name|side): )([\w ]+)$", r"\1“\2”", text),
    "wide colons": lambda text: re.sub(r"(?m)^([ -]*(?:name|side|ruleset)): ", r"\1：", text),
    "old line ends": lambda text: f"A title\n{text}".replace("\n", "\r"),
}


def first_file(game, folder):
    return next(iter(registry.ruleset(game).bundled(folder).values())).read_text("utf-8")


@pytest.mark.parametrize("game", registry.ruleset_ids())
def test_scenes_and_sheets_read_the_same(game):
    text, sheet = first_file(game, "scenes"), first_file(game, "stock")
    clean = read_scene(text).scene, read_sheet(sheet, "a.yaml").sheet
    for name, way in WAYS.items():
        assert (read_scene(way(text)).scene, read_sheet(way(sheet), "a.yaml").sheet) == clean, name


def test_a_line_that_is_skipped_is_named():
    assert "secrets false" in read_scene(f"secrets false\n{SCENE}").warnings[0]
    assert (
        "hull 30"
        in read_sheet("hull 30\nruleset: derby\nkind: vehicle\nname: A", "a.yaml").source.warnings[
            0
        ]
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  - {name: Ox", "\t- {name: Ox", "line 6.*indented with a tab"),
        ("hull: 14", "hull：14", "line 6.*plain colon"),
        ("hull: 14", "hull:14", "line 6.*plain colon"),
        ("[Cy]", "[Cy，Di]", "line 5.*may be several"),
        ("line: 9", "people: Di, Ed", "line 3.*may be several"),
        ("line: 9", "people: [name:Di]", "line 3.*plain colon"),
    ],
)
def test_what_is_unclear_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_scene(SCENE.replace(old, new))


def test_a_script_in_markdown():
    script = "Try this:\r\n```text\r\n＃ Set up\r\ngm\tset Ox hull 3\r\n```\r\n"
    assert hull(play(SCENE, script), "Ox") == 3
    with pytest.raises(InputError, match=r"line 1.*title, put # before"):
        play(SCENE, "Opening moves\ngm set Ox hull 3")
    with pytest.raises(InputError, match="line 2") as caught:
        heat("Opening moves")
    assert "title" not in str(caught.value)
