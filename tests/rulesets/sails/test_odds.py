"""Exact odds, against worked figures and against models written in icepool."""

import json
from fractions import Fraction
from functools import cache

import icepool
import pytest

from motorpool.analysis.chain import Chain, Limits
from motorpool.analysis.solve import solve
from motorpool.engine.scenes import read_scene
from motorpool.rulesets.sails import RULESET
from motorpool.rulesets.sails.distance import between
from tests.rulesets.sails.table import chase, fight, odds, scene

PLAIN = {"tactic": "floor-it", "armor": "none"}


def solved(text):
    """The chance of each ending, and of each piece's being out by then."""
    chain = Chain(RULESET.new_game(read_scene(text).scene), started=False)
    list(chain.grow(Limits(100_000, 2_000_000)))
    found = {}
    for end, chance in solve(chain).ends.items():
        for key in (end.name, *end.out):
            found[key] = found.get(key, 0) + chance
    return found


def racers(ours, theirs, cargo=0):
    tank = PLAIN | {"role": "pursuer", "traits": {"swiftness": ours}, "cargo": cargo}
    return tank, PLAIN | {"role": "quarry", "traits": {"swiftness": theirs}}


@cache
def successes(count, least=6):
    return count @ (icepool.d6 >= least).if_else(1, 0)


def test_case_11_one_round_of_the_chase():
    found = odds(chase("", *racers(3, 2)), "Ana chase", lambda game: between(game, "Tank", "Car"))
    assert (found[0], found[2]) == pytest.approx((203 / 648, 725 / 3888), abs=1e-12)
    assert found[0] == pytest.approx(float((successes(3) > successes(2)).probability(True)))


@pytest.mark.parametrize(
    ("cars", "band", "caught"),
    [
        (racers(3, 2), "near", Fraction(2814, 3439)),
        (racers(3, 2), "far", Fraction(1764, 3439)),
        (racers(10, 4, cargo=24), "far", Fraction(38298611725496721, 65159669759777971)),
    ],
)
def test_cases_11_and_12_ss_r16_ss_r05(cars, band, caught):
    found = solved(scene(*cars, goal="catch", range=band))
    assert (found["caught"], found["escaped"]) == pytest.approx((caught, 1 - caught), abs=1e-9)


def test_case_12_against_icepool():
    ours = 6 @ (icepool.d6 == 6).if_else(1, 0).explode([1], depth=20)
    found = odds(chase("", *racers(10, 4, 24)), "Ana chase", lambda g: between(g, "Tank", "Car"))
    assert found[0] == pytest.approx(float((ours > successes(4)).probability(True)), abs=1e-10)


def test_ss_r16_a_chase_in_which_nobody_can_win_a_round_never_ends():
    assert solved(scene(*racers(0, 0), goal="catch")) == {"stalemate": pytest.approx(1)}


def test_case_13_damage():
    tank, car = PLAIN | {"traits": {"power": 4}}, PLAIN | {"traits": {"endurance": 4}}
    found = odds(fight("", tank, car), "Ana fire Car", lambda g: 9 - g.state.vehicles["Car"].lp)
    counts = [1171571, 390520, 103900, 13000, 625]
    assert found == pytest.approx({n: count / 1679616 for n, count in enumerate(counts)}, abs=1e-12)
    oracle = icepool.highest(successes(4) - successes(4), 0)
    assert found == pytest.approx({n: float(oracle.probability(n)) for n in oracle}, abs=1e-12)


def test_a_duel_in_which_pilots_fall_matches_a_model_in_icepool():
    power, endurance, hull, crew, quick = (6, 5), (2, 3), (5, 4), (2, 1), (5, 4)

    def shot(standing, by):
        """`standing` is both hulls, then both pilots."""
        if not (standing[0] and standing[1] and standing[2 + by]):
            return standing

        def land(attack, endure):
            left, damage = list(standing), max(0, attack - endure)
            left[1 - by] = max(0, left[1 - by] - damage)
            left[3 - by] = max(0, left[3 - by] - (damage // 2 if attack >= 4 else 0))
            return tuple(left)

        return icepool.map(land, successes(power[by], 4), successes(endurance[1 - by], 4))

    def duel(first):
        def one_round(standing):
            opening = icepool.Die([shot(standing, first)])
            return opening.map(lambda after: shot(after, 1 - first), star=False)

        return icepool.Die([(*hull, *crew)]).map(one_round, star=False, repeat="inf")

    # Kite has more Swiftness, so it also takes a tie.
    kite_first = (icepool.d6 + quick[0] >= icepool.d6 + quick[1]).probability(True)
    expected = dict.fromkeys(("Kite", "Skua", "Ida", "Joss"), 0)
    for chance, ends in ((kite_first, duel(0)), (1 - kite_first, duel(1))):
        for standing in ends:
            for name, left in zip(expected, standing, strict=True):
                expected[name] += 0 if left else chance * ends.probability(standing)
    expected |= {"red wins": expected["Skua"], "blue wins": expected["Kite"]}

    vehicles = [
        {
            "name": name,
            "side": side,
            "max_lp": hull[i],
            "traits": {"power": power[i], "endurance": endurance[i], "swiftness": quick[i]},
            "weapons": [{"name": "Gun", "range": "far"}],
            "tactic": "stand-and-shoot",
            "pilot": {"name": pilot, "max_lp": crew[i], "swiftness": 9},
        }
        for i, (name, side, pilot) in enumerate((("Kite", "red", "Ida"), ("Skua", "blue", "Joss")))
    ]
    keys = {"ruleset": "sails", "settings": {"success_min": 4}, "vehicles": vehicles}
    assert min(expected.values()) > 0.001
    assert solved(json.dumps(keys)) == pytest.approx(expected, abs=1e-9)
