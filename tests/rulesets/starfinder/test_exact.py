"""The exact forecast of a plain chase, against a Markov chain worked from the rules alone."""

from collections import Counter
from itertools import product

import pytest

from motorpool.analysis.forecast import forecast
from motorpool.engine.scenes import read_scene


def speed_up(bonus, dc):
    """The chances of (zones gained at once, zones gained in progress)."""
    totals = [face + bonus for face in range(1, 21)]
    counted = Counter((total >= dc, total >= dc - 4) for total in totals)
    return [(now, later, count / 20) for (now, later), count in counted.items()]


def one_round(lead, quarry, pursuer, quarry_first):
    """The chances of each lead after a round. Whoever is ahead as they roll has +2."""
    first, second = (quarry, pursuer) if quarry_first else (pursuer, quarry)
    sign, after = 1 if quarry_first else -1, Counter()
    gap = sign * lead
    for now, later, p in speed_up(first[0] + 2 * (gap > 0), 17 + first[1]):
        for then, last, q in speed_up(second[0] + 2 * (gap + now < 0), 17 + second[1]):
            after[sign * (gap + now + later - then - last)] += p * q
    return after


def escapes(quarry, pursuer):
    """Each is (Piloting, level, initiative), and the quarry starts one zone ahead."""
    rolls = list(product(range(1, 21), repeat=2))
    wins = sum((a + quarry[2], quarry[2]) > (b + pursuer[2], pursuer[2]) for a, b in rolls)
    ties = 20 * (quarry[2] == pursuer[2])
    first, chance = (wins + ties / 2) / 400, 0
    for quarry_first, weight in ((True, first), (False, 1 - first)):
        after = one_round(1, quarry, pursuer, quarry_first)
        chance += weight * sum(p for lead, p in after.items() if lead >= 2) / (1 - after[1])
    return chance


SCENE = """
ruleset: starfinder
mode: chase
goal: catch
vehicles:
  - {{name: Hare, side: crew, role: quarry, zone: 1, tactic: floor-it, level: {1},
     pilot: {{name: Ana, piloting: {0}, initiative: {2}}}}}
  - {{name: Hound, side: law, role: pursuer, zone: 0, tactic: floor-it, level: {4},
     pilot: {{name: Vey, piloting: {3}, initiative: {5}}}}}
"""


@pytest.mark.parametrize(
    ("quarry", "pursuer"),
    [((7, 2, 3), (11, 5, 1)), ((4, 3, 0), (12, 2, 5)), ((9, 6, 2), (5, 1, 2))],
)
def test_a_plain_chase_is_solved_exactly(quarry, pursuer):
    scene = read_scene(SCENE.format(*quarry, *pursuer)).scene
    endings = forecast(scene, exact=True).endings
    assert endings["escaped"].p == pytest.approx(escapes(quarry, pursuer), abs=1e-9)
    assert endings["caught"].p == pytest.approx(1 - escapes(quarry, pursuer), abs=1e-9)
