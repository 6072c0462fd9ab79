"""The Tank and the Car that most of these tests play with."""

import json

from motorpool.engine.answers import Seating
from motorpool.engine.branching import branches
from motorpool.engine.live import Generator, Live
from tests.playing import play

TANK = {
    "name": "Tank",
    "side": "army",
    "scale": "large",
    "bonus": ["endurance", "power"],
    "armor": "mid-grade",
    "weapons": [{"name": "Cannon", "range": "far"}],
    "pilot": {"name": "Ana", "swiftness": 7, "initiative_roll": 6},
}
"""Scores 10/4/8/2 and 13 LP. Ana goes first, on 8."""
CAR = {
    "name": "Car",
    "side": "rebels",
    "scale": "standard",
    "bonus": ["endurance", "swiftness"],
    "power_dice": {"might": 1, "swiftness": 3},
    "pilot": {"name": "Bo", "initiative_roll": 3},
}
"""Scores 6/5/0/9 and 9 LP. Bo goes second, on 7."""


def scene(tank=(), car=(), more=(), **keys):
    vehicles = [TANK | dict(tank), CAR | dict(car), *more]
    return json.dumps({"ruleset": "sails", "vehicles": vehicles, **keys})


def fight(script="", tank=(), car=(), more=(), **keys):
    return play(scene(tank, car, more, **keys), script)


def chase(script="", tank=(), car=(), more=(), **keys):
    """The Tank, on 2 dice, pursues the Car, on 9."""
    tank, car = {"role": "pursuer", **dict(tank)}, {"role": "quarry", **dict(car)}
    return fight(script, tank, car, more, **keys)


def hand(name, roll=1, **keys):
    """Someone who acts after both pilots, on `roll`."""
    return {"name": name, "initiative_roll": roll, "swiftness": 0, **keys}


def dice(sixes, count):
    return " ".join(["6"] * sixes + ["1"] * (count - sixes))


def state(encounter, name):
    game = encounter.game
    return game.state.vehicles.get(name) or game.state.people[name]


def lp(encounter, *names):
    found = [state(encounter, name).lp for name in names]
    return found if len(found) > 1 else found[0]


def conditions(encounter, name):
    return encounter.game.rules.status(encounter.game, name).conditions


def facts(encounter, name):
    return {fact.label: fact.value for fact in encounter.game.rules.card(encounter.game, name)}


def asked(encounter, command):
    """The question at which a command, typed with a closing `@ ?`, would stop."""
    twin = encounter.fork()
    twin.apply(f"{command} @ ?")
    question = twin.question
    twin.close()
    return question


def thrown(encounter, name, trait):
    """How many dice a Trait's roll asks for."""
    return asked(encounter, f"{name} roll {trait}").count


def odds(encounter, command, reading):
    found = {}
    for branch in branches(encounter.game, encounter.parse(command).resolve):
        result = reading(branch.game)
        found[result] = found.get(result, 0) + branch.chance
    return found


def succeeds(encounter, command, *answers):
    """What the action reports to a preview, given these answers."""
    game = encounter.game.copy()
    return encounter.parse(command).resolve(
        game, Live(game, Generator(1), Seating(), typed=answers)
    )
