"""Plays random legal commands, with GM edits among them, through a game's bundled scenes.

python tools/soak.py sails --commands 100000 --seed 0
"""

import argparse
import sys
import traceback
from itertools import count

from motorpool import conformance
from motorpool.engine import registry
from motorpool.engine.scenes import load_scene


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=registry.ruleset_ids())
    parser.add_argument("--commands", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    names = list(registry.ruleset(options.game).bundled("scenes"))
    scenes = {name: load_scene(name).scene for name in names}
    played = failed = 0
    for seed in count(options.seed):
        if played >= options.commands or failed >= 20:
            break
        name = names[seed % len(names)]
        try:
            played += conformance.check_random_play(scenes[name], seed, 200, thorough=False)
        except Exception:
            failed += 1
            print(f"{name}, seed {seed}:\n{traceback.format_exc(limit=-3)}", flush=True)
    print(f"{played:,} commands in {seed - options.seed} games; {failed} games failed.")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
