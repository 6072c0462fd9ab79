"""The cast of the tests, and short ways to seat them and look at the result."""

import json

from motorpool.engine.referee import Referee
from tests.playing import play, refusal, said

ADA = {
    "name": "Ada",
    **{"dexterity": 4, "perception": 3, "intelligence": 4, "drive": 4, "athletics": 2},
    **{"health": 8, "initiative_roll": 10, "composure": 5},
}
BO = {"name": "Bo", "dexterity": 8, "perception": 7, "intelligence": 11, "drive": 6}
CAR = {
    **{"name": "Car", "side": "a", "type": "heavy", "rank": "D", "size": 12, "structure": 20},
    **{"armor": 2, "hardness": 3, "speed": 100, "weight": 1500, "at": [0, 0], "pilot": ADA},
}
MECH = {
    **{"name": "Mech", "side": "a", "type": "robot", "rank": "B", "points": 4000, "size": 40},
    **{"structure": 50, "armor": 4, "hardness": 6, "threshold": 3, "speed": 90, "at": [0, 0]},
    **{"mobility": "good", "pilot": BO | {"initiative_roll": 10}},
}
HORSE = {
    **{"name": "Horse", "side": "a", "type": "animal", "size": 8, "speed": 20, "at": [0, 0]},
    "pilot": ADA | {"weaponry": 2, "specialties": ["melee", "balance", "riding"], "athletics": 1},
}


def piece(base, changes):
    """`driver` holds changes to the pilot."""
    made = base | changes
    if driver := made.pop("driver", None):
        made["pilot"] = made["pilot"] | driver
    return {key: value for key, value in made.items() if value is not None}


def car(**changes):
    return piece(CAR, changes)


def rival(**changes):
    """A second Car, whose driver Eve is Ada's equal but acts after her."""
    eve = ADA | {"name": "Eve", "initiative_roll": 1}
    return piece(CAR | {"name": "Rival", "side": "b", "pilot": eve}, changes)


def mech(**changes):
    return piece(MECH, changes)


def horse(**changes):
    return piece(HORSE, changes)


def cy(x=3, y=0, **changes):
    """Someone on foot, on the other side, who acts last."""
    return {"name": "Cy", "side": "b", "at": [x, y], "health": 30, "initiative_roll": 1} | changes


def gunner(x=3, y=0, skill=0, **weapon):
    """Cy with one weapon, by default a gun that rolls 13 dice."""
    weapons = [{"name": "Gun", "pool": 13, "cap": 14} | weapon]
    return cy(x, y, weapons=weapons, firearms=skill)


class Fixed(Referee):
    """Gives each roll the next of some results."""

    def __init__(self, game, results):
        super().__init__(game)
        self.results = list(results)

    def settle(self, request):
        first, *second = (self.results.pop(0) for _ in request.rolls)
        return request.reading(first - sum(second), first - sum(second))


class Table:
    def __init__(self, *pieces, script="", start="gm start", **keys):
        is_vehicle = lambda one: "type" in one  # noqa: E731
        scene = {"ruleset": "infinite", **keys}
        scene["vehicles"] = [one for one in pieces if is_vehicle(one)]
        scene["people"] = [one for one in pieces if not is_vehicle(one)]
        self.encounter = play(json.dumps(scene, ensure_ascii=False), start)
        self.do(script)

    def do(self, script):
        """Play commands set apart by `;`, and give their log."""
        commands = filter(str.strip, script.split(";"))
        return said([line for command in commands for line in self.encounter.apply(command)])

    def __getitem__(self, name):
        state = self.encounter.game.state
        return state.vehicles.get(name) or state.people[name]

    def outcome(self, command, results):
        """Play a command with those results of its rolls, and say whether it succeeded."""
        game = self.encounter.game.copy()
        referee = Fixed(game, results)
        succeeded = self.encounter.parse(command).resolve(game, referee)
        assert not referee.results
        self.do(command + "".join(map(hits, results)))
        return succeeded

    def seen_by(self, seat):
        return said(self.encounter.log(seat))

    def refuses(self, command):
        return refusal(self.encounter, command).rule

    def fact(self, name, label):
        game = self.encounter.game
        facts = [*game.rules.card(game, name), *game.rules.sheet_facts(game.scene.piece[name])]
        return next(fact.value for fact in facts if fact.label == label)

    def track(self, name):
        return self[name].bashing, self[name].lethal, self[name].aggravated

    @property
    def ending(self):
        return self.encounter.ending and self.encounter.ending.name


def hits(successes):
    """An answer to a roll, given as its result."""
    return f" @ set {successes}"
