"""Sample pieces, and short ways to set a scene and read its log."""

import json
import re

from tests.playing import play, refusal, said

CANNON = {"name": "Cannon", "damage": "100/110", "heavy": True}
AUTOCANNON = {"name": "Autocannon", "damage": "30/55", "full_auto": True}
ROCKETS = {"name": "Rockets", "damage": "60/90", "area": "20/30"}
BOMB = {"name": "Bomb", "damage": "60/90", "area": "20/40", "zone": True}
GUN = {"name": "Gun", "damage": "30/55"}
RIFLE = {"name": "Rifle", "damage": "20/32"}
BREACHER = {"name": "Breacher", "damage": "60/60", "melee": True}
GRENADE = {"name": "Grenade", "damage": "30/40", "area": "8/30"}


def _crewed(name, side, sheet, keys):
    driver = {"name": f"{name}Driver", **keys.pop("driver", {})}
    gunner = {"name": f"{name}Gunner", **keys.pop("gunner", {})}
    crew = [gunner] * (sheet.get("type") != "aircraft") + keys.pop("crew", [])
    return {"name": name, "side": side, **sheet, "driver": driver, "crew": crew, **keys}


def tank(name="Tank", side="red", **keys):
    sheet = {"spd": 18, "weight": 60000, "armor": "70-100", "frontal": "100-140"}
    return _crewed(name, side, sheet | {"failure_factor": 40, "weapons": [CANNON]}, keys)


def car(name="Car", side="blue", **keys):
    sheet = {"spd": 40, "weight": 6000, "armor": "35-50", "failure_factor": 15}
    return _crewed(name, side, sheet | {"side_entry": True, "weapons": [AUTOCANNON]}, keys)


def fighter(name="Jet", side="red", **keys):
    sheet = {"type": "aircraft", "spd": 150, "lowest_sc": 1, "agi": 5, "pwr": 4, "efn": 3}
    sheet |= {"weight": 8000, "armor": "25-40", "failure_factor": 15, "seats": 1}
    return _crewed(name, side, sheet | {"weapons": [AUTOCANNON, ROCKETS]}, keys)


def low(name="Jet", side="red", **keys):
    """A fighter that is low enough to attack the ground."""
    return fighter(name, side, **{"energy": 0, "gain_energy": False, "lowest_sc": 0, **keys})


def trooper(name="Ann", side="blue", **keys):
    return {"name": name, "side": side, "weapons": [RIFLE, BREACHER], **keys}


def rider(name="Ann", on="Tank", side="blue", **keys):
    return trooper(name, side, aboard=on, on_top=True, **keys)


def text_of(*pieces, **keys):
    """A scene whose pieces go in the order given. It opens on the action phase."""
    pieces = [{"initiative_roll": 20 * place, **one} for place, one in enumerate(pieces)]
    vehicles = [one for one in pieces if "failure_factor" in one]
    people = [one for one in pieces if "failure_factor" not in one]
    return json.dumps(
        {"ruleset": "lurasko", "phase": "action", "vehicles": vehicles, "people": people, **keys}
    )


class Table:
    def __init__(self, *pieces, **keys):
        self.encounter = play(text_of(*pieces, **keys))

    def __getitem__(self, name):
        return self.state.vehicles.get(name) or self.state.people[name]

    @property
    def state(self):
        return self.encounter.game.state

    @property
    def now(self):
        return self.state.turns.now

    @property
    def ending(self):
        return self.encounter.ending and self.encounter.ending.name

    def do(self, *commands):
        """What the commands logged. Play goes on past any ending."""
        lines = []
        for command in commands:
            if self.encounter.ending:
                self.encounter.apply("gm play-on")
            lines += self.encounter.apply(command)
        return said(lines)

    def refuses(self, command):
        """The rule under which a command is refused."""
        if self.encounter.ending:
            self.encounter.apply("gm play-on")
        return refusal(self.encounter, command).rule

    def roll(self, command):
        """The first test that a command calls for, such as `d12 on 7 at 2 Hindrance`."""
        lines = self.encounter.fork().apply(command)
        found = re.search(r"d\d+ on \d+( at \d+ \w+)?", said(lines))
        return found and found[0]

    def hindrance(self, command):
        """The net Hindrance on a command's first test, or else the rule that refuses it."""
        if refused := self.encounter.parse(command).refusal(self.encounter.game):
            return refused.rule
        words = self.roll(command).split()
        return 0 if len(words) == 3 else int(words[4]) * (1 if words[5] == "Hindrance" else -1)

    def until(self, name, phase="action"):
        """End turns until a piece's next go in a phase."""
        self.do("end")
        for _ in range(60):
            if (self.now, self.state.phase) == (name, phase):
                return
            self.do("end")
        raise AssertionError(f"{name} never gets a go")

    def seen_by(self, seat):
        return {card.name for card in self.encounter.view(seat).cards}


def facts(encounter, name):
    """What the GM reads on a piece's card."""
    card = next(card for card in encounter.view("gm").cards if card.name == name)
    return {fact.label: fact.value for fact in card.facts}


def moving(*pieces, **keys):
    return Table(*pieces, phase="movement", **keys)
