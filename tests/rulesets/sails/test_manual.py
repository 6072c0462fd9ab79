"""The manual's example plays as it says."""

import re
from pathlib import Path

from tests.playing import play
from tests.rulesets.sails.table import lp

PAGE = Path(__file__).parents[3] / "docs" / "games" / "sails.md"


def test_the_example():
    scene, script = re.findall(r"```\w+\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert lp(play(scene, script), "Wagon", "Finch", "Crawler") == [6, 5, 11]
