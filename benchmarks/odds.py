"""Forecasts beside icepool and a script on d20, previews against their bar, and suggestions.

Run `python benchmarks/odds.py [PART ...] [--duel FILE] [--scene SCENE ...]`. The parts are exact,
sampled, workers, memory, actions, previews and suggestions; all run by default. `--duel` is a
sails fight between two ships that stand and shoot. `--scene` replaces the bundled scenes.
Times are CPU time after imports, but for workers, which is time on the clock.
"""

import argparse
import json
import os
import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

import peers
from msgspec.structs import replace

import motorpool
from motorpool.analysis.simulate import Simulator, simulate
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
    ratio = beside(options.duel, {"runs": DUEL_RUNS}, "d20", D20, str(DUEL_RUNS))
    print(f"  {ratio:.1f} times (bar: 2)")


def workers(options):
    """A job of about eight seconds. On a busy machine only the CPU times mean anything."""
    scene = motorpool.load_scene(options.duel).scene
    simulator = Simulator(scene, 0)
    simulator.play(range(1, 2_001))
    runs = int(8 * 2_000 / timed(simulator.play, range(2_001, 4_001)))
    clock, work = [], []
    for count in (1, 2):
        began, used = time.perf_counter(), sum(os.times()[:4])
        motorpool.forecast(scene, runs=runs, workers=count)
        clock.append(time.perf_counter() - began)
        work.append(sum(os.times()[:4]) - used)
        print(f"  {count} at once: {runs:,} runs in {clock[-1]:.2f} s, {work[-1]:.2f} s of CPU")
    print(f"  {clock[0] / clock[1]:.2f} times (bar: 1.7, with two idle cores)")
    print(f"  {2 * work[0] / work[1]:.2f} times at best, going by CPU time")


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


def actions(options):
    roll = peers.run(ONE_ROLL)
    print(f'  d20.roll("1d20+5"): {roll * 1e6:.1f} µs')
    for name, scene in scenes(options).items():
        runs = max(3, int(0.6 / simulate(scene, 0, range(1, 4)).seconds * 3))
        began = time.process_time()
        tally = simulate(scene, 1, range(1, runs + 1))
        each = (time.process_time() - began) / tally.actions
        print(f"  {name:34} {each * 1e6:7.1f} µs an action, {each / roll:5.2f} rolls")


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
        found = slowest.setdefault(name if name in hard else scene.ruleset, {})
        for _ in range(12):
            if encounter.ending:
                break
            for option in menu(encounter.game, encounter.game.state.turns.now):
                for action in random.sample(option.legal, min(2, len(option.legal))):
                    seconds = timed(motorpool.preview, encounter, action)
                    found["preview", f"{name}: {command(action)}"] = seconds
            found["suggest", name] = timed(motorpool.suggest, encounter)
            encounter.play_turn()
    for group, found in slowest.items():
        for kind, bar in (("preview", 50), ("suggest", 100)):
            seconds, what = max((s, what) for (k, what), s in found.items() if k == kind)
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


def suggestions(options):
    """Each side in turn plays by the plain tactic, by the scene's own, and by suggestion, against
    the scene's own tactics."""
    for name, scene in scenes(options).items():
        plain = "floor-it" if getattr(scene, "mode", "") == "chase" else "stand-and-shoot"
        as_it_is = partial(with_tactic, scene, tactic="")
        ways = {"its tactic": (as_it_is, "")}
        ways |= {f"{seat}'s suggestion": (as_it_is, seat) for seat in ("GM", "player")}
        if plain in registry.ruleset(scene.ruleset).tactics:
            ways["plain tactic"] = (partial(with_tactic, scene, tactic=plain), "")
        shares = {
            way: fmean(
                wins(made(side), side, advised, seed)
                for side in scene.sides
                for seed in range(options.games)
            )
            for way, (made, advised) in ways.items()
        }
        figures = ", ".join(f"{way} {share:4.0%}" for way, share in shares.items())
        print(f"  {name:34} wins by {figures}", flush=True)


PARTS = (exact, sampled, workers, memory, actions, previews, suggestions)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--duel", default=SCENES / "sails-duel.yaml")
    parser.add_argument("--scene", nargs="+")
    parser.add_argument("--games", type=int, default=20, help="for each side, in suggestions")
    options = parser.parse_args()
    for part in PARTS:
        if not options.parts or part.__name__ in options.parts:
            print(part.__name__, flush=True)
            part(options)


if __name__ == "__main__":
    main()
