"""Forecasts beside icepool and a script on d20, previews against their bar, and suggestions.

Run `python benchmarks/odds.py [PART ...] [--duel FILE] [--scene SCENE ...]`. The parts are exact,
sampled, workers, memory, actions and previews, which all run by default, and suggestions, which
takes `--minutes` of CPU. `--duel` is a sails fight between two ships that stand and shoot.
`--scene` replaces the bundled scenes. Times are CPU time after imports, but for workers, which is
time on the clock.
"""

import argparse
import json
import os
import sys
import time
import tracemalloc
from contextlib import suppress
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, median

import peers
from msgspec.structs import replace

import motorpool
from motorpool.analysis.simulate import Simulator
from motorpool.engine import registry
from motorpool.engine.actions import menu
from motorpool.engine.commands import command
from motorpool.engine.sampling import Sampling

SCENES = Path(__file__).parent / "scenes"
REPEATS = 3
DUEL_RUNS = 1_000

OURS = """
import json, sys, time
import motorpool, motorpool.analysis.forecast, motorpool.analysis.solve
scene = motorpool.load_scene(sys.argv[1]).scene
began = time.process_time()
seen = motorpool.forecast(scene, **json.loads(sys.argv[2]))
print(json.dumps([time.process_time() - began, seen.chance(scene.sides[0] + " wins").p]))
"""

# In both peers the first ship shoots first, and a wrecked ship does not shoot back.
ICEPOOL = """
import json, sys, time
import icepool
from icepool import d6
target, (lp_a, power_a, endure_a), (lp_b, power_b, endure_b) = json.loads(sys.argv[1])
began = time.process_time()
success = d6 >= target
to_b = (power_a @ success - endure_b @ success).clip(0, None).simplify()
to_a = (power_b @ success - endure_a @ success).clip(0, None).simplify()

def one_round(a, b):
    if not a or not b:
        return a, b
    def shots(dealt, taken):
        return (a, 0) if dealt >= b else (max(0, a - taken), b - dealt)
    return icepool.map(shots, to_b, to_a)

end = icepool.Die([(lp_a, lp_b)]).map(one_round, star=True, repeat="inf")
chance = float(end.marginals[1].probability(0))
print(json.dumps([time.process_time() - began, chance]))
"""

D20 = """
import json, sys, time
import d20
target, (lp_a, power_a, endure_a), (lp_b, power_b, endure_b) = json.loads(sys.argv[1])
runs = int(sys.argv[2])

def successes(dice):
    return sum(die.number >= target for die in d20.roll(dice).expr.roll.values)

def damage(attack, defence):
    hits = successes(attack)
    return hits and max(0, hits - successes(defence))

at_b, at_a = (f"{power_a}d6", f"{endure_b}d6"), (f"{power_b}d6", f"{endure_a}d6")
began, wins = time.process_time(), 0
for _ in range(runs):
    a, b = lp_a, lp_b
    while a > 0:
        b -= damage(*at_b)
        if b <= 0:
            wins += 1
            break
        a -= damage(*at_a)
print(json.dumps([time.process_time() - began, wins / runs]))
"""

ONE_ROLL = """
import time, timeit, d20
print(min(timeit.repeat(lambda: d20.roll("1d20+5"), timer=time.process_time, number=5000)) / 5000)
"""


def duel_numbers(path):
    scene = motorpool.load_scene(path).scene
    ships = [(v.full_lp, v.scores["power"], v.scores["endurance"]) for v in scene.vehicles]
    return json.dumps([scene.settings.success_min, *ships])


def beside(path, options, peer, snippet, *arguments):
    sides = [
        (
            peers.run(OURS, str(path), json.dumps(options), interpreter=sys.executable),
            peers.run(snippet, duel_numbers(path), *arguments),
        )
        for _ in range(REPEATS)
    ]
    (ours, our_odds), (theirs, their_odds) = map(min, zip(*sides, strict=True))
    print(f"  motorpool {ours * 1e3:8.1f} ms  first side wins {our_odds:.10f}")
    print(f"  {peer:9} {theirs * 1e3:8.1f} ms  first side wins {their_odds:.10f}")
    return theirs / ours


def exact(options):
    print(f"  {beside(options.duel, {'exact': True}, 'icepool', ICEPOOL):.1f} times (bar: 10)")


def sampled(options):
    """A forecast remembers what the rules did in states that it has met; `actions` does not."""
    ratio = beside(options.duel, {"runs": DUEL_RUNS}, "d20", D20, str(DUEL_RUNS))
    print(f"  {ratio:.1f} times (bar: 2)")


def workers(options):
    """Jobs of about eight seconds, starting the second process included: the duel, which soon
    runs from memory, and a scene that does not. On a busy machine only the CPU times count."""
    for name in (options.duel, "sails-narrows"):
        scene, runs = motorpool.load_scene(name).scene, 100
        simulator = Simulator(scene, 0)
        while (seconds := timed(simulator.play, range(runs, 2 * runs))) < 0.6:
            runs *= 2
        runs, clock, work = int(8 * runs / seconds), [], []
        for processes in (1, 2):
            began, used = time.perf_counter(), sum(os.times()[:4])
            motorpool.forecast(scene, runs=runs, workers=processes)
            clock.append(time.perf_counter() - began)
            work.append(sum(os.times()[:4]) - used)
        print(f"  {Path(name).stem}, {runs:,} runs: {clock[0]:.2f} s, then {clock[1]:.2f} s on two")
        print(f"    {clock[0] / clock[1]:.2f} times (bar: 1.7, with two idle cores)")
        print(f"    {2 * work[0] / work[1]:.2f} times at best, going by CPU time")


def memory(options):
    scene = motorpool.load_scene(options.duel).scene
    for runs in (1_000, 10_000):
        tracemalloc.start()
        motorpool.forecast(scene, runs=runs)
        print(f"  {runs:6,} runs: peak {tracemalloc.get_traced_memory()[1] / 1e3:,.0f} kB")
        tracemalloc.stop()


def scenes(options):
    names = options.scene or list(motorpool.examples())
    return {Path(name).stem: motorpool.load_scene(name).scene for name in names}


def action_seconds(scene, *, remember):
    simulator, began = Simulator(scene, 1, remember=remember), time.process_time()
    run, taken = 1, 0
    while (seconds := time.process_time() - began) < 0.6:
        taken += simulator.play(range(run, run := run + 3)).actions
    return seconds / taken


def actions(options):
    """The bar is for the rules and the tactic's choice, run afresh for every action. The last
    figure is what `sim` pays, which can be less where it remembers states."""
    roll, ratios = peers.run(ONE_ROLL), []
    print(f'  d20.roll("1d20+5"): {roll * 1e6:.1f} µs')
    for name, scene in scenes(options).items():
        each, paid = (action_seconds(scene, remember=way) for way in (False, True))
        ratios.append(each / roll)
        figures = f"{each * 1e6:6.1f} µs an action, {each / roll:5.2f} rolls"
        print(f"  {name:24} {figures}; in sim {paid / roll:5.2f}")
    print(f"  median {median(ratios):.2f} rolls (bar: 4), worst {max(ratios):.2f} (bar: 10)")


def timed(function, *arguments):
    began = time.process_time()
    function(*arguments)
    return time.process_time() - began


def previews(options):
    """Two of each legal verb, at each of the first moments of each scene."""
    hard = {path.stem: motorpool.load_scene(path).scene for path in SCENES.glob("*-crash.yaml")}
    slowest = {}
    for name, scene in (scenes(options) | ({} if options.scene else hard)).items():
        encounter, random = motorpool.Encounter.new(scene, seed=1), Random(1)
        found = slowest.setdefault(name if name in hard else scene.ruleset, [])
        for _ in range(12):
            if encounter.ending:
                break
            game = encounter.game
            actor = game.state.turns.now
            legal = [option.legal for option in menu(game, actor)]
            texts = [command(one) for row in legal for one in random.sample(row, min(2, len(row)))]
            for seat in ("gm", game.rules.operator(game, actor)):
                for text in texts:
                    with suppress(
                        motorpool.MotorpoolError
                    ):  # It rests on what the seat cannot see.
                        seconds = timed(motorpool.preview, encounter, text, seat)
                        found.append(("preview", seconds, f"{name}, as {seat}: {text}"))
                seconds = timed(motorpool.suggest, encounter, seat)
                found.append(("suggest", seconds, f"{name}, as {seat}"))
            encounter.play_turn()
    for group, found in slowest.items():
        for kind, bar in (("preview", 50), ("suggest", 100)):
            _, seconds, what = max(one for one in found if one[0] == kind)
            print(f"  {group:17} {kind} {seconds * 1e3:6.1f} ms (bar: {bar})  {what}")


def wins(scene, side, advised, seed):
    """Whether `side` wins within 30 rounds. `advised` is who gets its suggestions, if anyone."""
    encounter = motorpool.Encounter.new(scene, seed)
    position, game = motorpool.snapshot(encounter), encounter.game.copy()
    if advised == "player":
        secret = frozenset(name for name, one in scene.piece.items() if one.side != side)
        position = replace(position, secret=secret)
    referee = Sampling(game, Random(seed).random)
    taken = 0
    while not (end := game.rules.ending(game)):
        turns, taken = game.state.turns, taken + 1
        assert taken < 30 * 20 * len(scene.piece), "Suggestions never end the turn"
        if turns.round > 30 or not turns.now:
            return False
        if advised and scene.piece[turns.now].side == side:
            action = motorpool.suggest(replace(position, state=game.key())).action
        else:
            action = game.choose()
        action.resolve(game, referee)
    return end.winner == side


def with_tactic(scene, side, tactic):
    def given(sheets):
        return tuple(
            replace(one, tactic=tactic) if tactic and one.side == side else one for one in sheets
        )

    return replace(scene, vehicles=given(scene.vehicles), people=given(scene.people))


def share_won(scene, tactic, advised, seconds):
    """The share of games won, each side in turn, over that much CPU time; and their number."""
    made = {side: with_tactic(scene, side, tactic) for side in scene.sides}
    began, won = time.process_time(), []
    while len(won) < 4 or time.process_time() - began < seconds:
        won += [wins(made[side], side, advised, len(won)) for side in scene.sides]
    return fmean(won), len(won)


def suggestions(options):
    """Each side in turn plays in one of four ways, against the scene's own tactics. Scenes count
    equally in the totals, which have 95% intervals."""
    chosen, found = scenes(options), {}
    seconds = 60 * options.minutes / len(chosen)
    for name, scene in chosen.items():
        plain = "floor-it" if getattr(scene, "mode", "") == "chase" else "stand-and-shoot"
        ways = {"own tactic": ("", "", 0.04)}
        ways |= {f"{seat}'s suggestion": ("", seat, 0.46) for seat in ("GM", "player")}
        if plain in registry.ruleset(scene.ruleset).tactics:
            ways["plain tactic"] = (plain, "", 0.04)
        found[name] = {
            way: share_won(scene, tactic, advised, part * seconds)
            for way, (tactic, advised, part) in ways.items()
        }
        figures = ", ".join(f"{way} {p:.0%} of {n}" for way, (p, n) in found[name].items())
        print(f"  {name:22} {figures}", flush=True)
    for way in ("GM's suggestion", "player's suggestion"):
        for rival in ("plain tactic", "own tactic"):
            if pairs := [(one[way], one[rival]) for one in found.values() if rival in one]:
                ours, theirs = (fmean(pair[i][0] for pair in pairs) for i in (0, 1))
                spread = sqrt(sum(variance(*one) for pair in pairs for one in pair)) / len(pairs)
                gain = f"{100 * (ours - theirs):+.1f} ±{196 * spread:.1f} points"
                print(f"  {way} {ours:.1%}, {rival} {theirs:.1%}: {gain}, {len(pairs)} scenes")


def variance(share, games):
    """Of a share, with one win and one loss added so that a few games never look certain."""
    share = (share * games + 1) / (games + 2)
    return share * (1 - share) / games


PARTS = (exact, sampled, workers, memory, actions, previews, suggestions)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--duel", default=SCENES / "sails-duel.yaml")
    parser.add_argument("--scene", nargs="+")
    parser.add_argument("--minutes", type=float, default=4, help="of CPU, for suggestions")
    options = parser.parse_args()
    parts = {part.__name__: part for part in PARTS}
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"no part is called {', '.join(unknown)}")
    for name in options.parts or [name for name in parts if name != "suggestions"]:
        print(name, flush=True)
        parts[name](options)


if __name__ == "__main__":
    main()
