"""Tactics, the bundled scenes and the manual's example, played to their ends."""

import re
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import pytest

from motorpool.engine.sampling import Sampling
from motorpool.engine.scenes import load_scene
from motorpool.rulesets.starfinder import RULESET
from tests.playing import play
from tests.rulesets.starfinder.table import GUN, cruiser, grid, of, person, text, transport


def play_out(scene, runs):
    """How often each side won, and each verb was used."""
    winners, verbs, random = Counter(), Counter(), Random(1).random
    for _ in range(runs):
        game = RULESET.new_game(scene)
        referee = Sampling(game, random)
        RULESET.start(game, referee)
        while not (end := RULESET.ending(game)) and game.state.turns.round < 60:
            action = game.choose()
            verbs[action.verb] += 1
            action.resolve(game, referee)
        winners[end and end.winner] += 1
    return winners, verbs


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("ambush", {"ram", "drive", "attack", "return"}),
        ("checkpoint", {"start", "race", "escape", "move", "board"}),
        ("canyon", {"speed-up", "engage", "collide", "break-free"}),
        ("heist", {"engage", "board", "take-control"}),
        ("skyway", {"speed-up"}),
    ],
)
def test_each_scene_is_a_contest_that_ends(name, wanted):
    scene = load_scene(f"starfinder-{name}").scene
    winners, verbs = play_out(scene, 30)
    assert winners.keys() == set(scene.sides) and wanted <= verbs.keys()


def gains(bonus, dc):
    """The chance of each number of zones from one speed up and the progress after it."""
    totals = [face + bonus for face in range(1, 21)]
    counted = Counter(2 if total >= dc else 1 if total >= dc - 4 else 0 for total in totals)
    return {zones: count / 20 for zones, count in counted.items()}


def test_the_skyway_agrees_with_hand_working():
    escapes = 0
    ana_first = sum(a + 3 >= b + 1 for a, b in product(range(1, 21), repeat=2)) / 400
    for first, weight in ((True, ana_first), (False, 1 - ana_first)):
        away = caught = 0
        for theirs, p in gains(11, 21).items():
            for ours, q in gains(7 + 2 * (first or theirs < 2), 19).items():
                away += p * q * (ours > theirs)
                caught += p * q * (ours < theirs)
        escapes += weight * away / (away + caught)
    winners, _ = play_out(load_scene("starfinder-skyway").scene, 4000)
    assert winners["crew"] / 4000 == pytest.approx(escapes, abs=0.025)


def test_stand_and_shoot_only_fires_mounts():
    pilot = person("Ana", 20, weapons=[{**GUN, "name": "pistol"}])
    mounts = [{**GUN, "tied_to_controls": True}]
    game = grid([cruiser(tactic="stand-and-shoot", weapons=mounts, pilot=pilot), transport()])
    game.play_turn()
    game.play_turn()
    assert text(game).count("attacks") == 1 and "Ana attacks Transport (gun)" in text(game)
    assert game.view().turn == "Vey"


@pytest.mark.parametrize(("x", "springs"), [(21, True), (22, False)])
def test_an_ambush_waits_for_its_moment(x, springs):
    mate = person("Bo", 1, side="police", at=[0, 9])
    game = grid([cruiser(tactic="ambush"), transport(at=[x, 0])], "", [mate])
    assert (game.game.choose().verb == "ram") == springs


def test_copies_are_spread_out_and_damage_carries_over():
    game = grid([cruiser(count=3, current_hp=31)])
    assert [of(game, f"Cruiser {n}").at for n in (1, 2, 3)] == [(0, 0), (0, 2), (0, 4)]
    assert RULESET.carry_over(game.game, "Cruiser 2") == {"current_hp": 31}
    assert RULESET.sheet_json(game.game.scene.vehicle["Cruiser 1"])["hp"] == 50


def test_the_manuals_example_plays():
    page = (Path(__file__).parents[3] / "docs/games/starfinder.md").read_text(encoding="utf-8")
    game = play(*re.findall(r"```(?:yaml)?\n(.*?)```", page, re.DOTALL)[:2])
    assert (of(game, "Transport").hp, of(game, "Runabout").hp) == (45, 42)
