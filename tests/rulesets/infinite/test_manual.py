"""The manual's example plays as it says."""

import re
from pathlib import Path

from tests.playing import play

PAGE = Path(__file__).parents[3] / "docs" / "games" / "infinite.md"


def test_the_example():
    scene, script = re.findall(r"```\w+\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    coupe, truck = play(scene, script).game.state.vehicles.values()
    assert (coupe.structure, coupe.rolled_over) == (14, False)
    assert (truck.structure, truck.rolled_over, truck.at) == (25, True, (54, 0))
