"""Two vehicles and their pilots, and a short way to put them in a scene."""

import json

from tests.playing import play

GUN = {"name": "gun", "damage": "1d6", "damage_type": "P", "range_ft": 80}
BLADE = {"name": "blade", "category": "basic melee", "damage": "1d8", "damage_type": "S"}


def person(name, order, **keys):
    """`order` is their initiative roll."""
    return {"name": name, "initiative_roll": order, "hp": 30, **keys}


def foe(name="Thug", order=5, **keys):
    return person(name, order, **{"side": "gang", **keys})


def cruiser(**keys):
    return {
        **{"name": "Cruiser", "side": "police", "level": 4, "size": "large", "at": [0, 0]},
        **{"drive_speed_ft": 25, "full_speed_ft": 650, "eac": 17, "kac": 19, "hp": 50},
        **{"hardness": 7, "piloting": 2, "attack": -2, "attack_full_speed": -4, "zone": 0},
        **{"heading": "east", "pilot": person("Ana", 20, piloting=6), **keys},
    }


def transport(**keys):
    return {
        **{"name": "Transport", "side": "gang", "level": 6, "size": "huge", "at": [20, 0]},
        **{"drive_speed_ft": 10, "full_speed_ft": 450, "eac": 13, "kac": 16, "hp": 90},
        **{"hardness": 8, "piloting": -4, "autopilot": 13, "heading": "east", "zone": 0},
        **{"pilot": person("Vey", 10, piloting=10), **keys},
    }


def grid(vehicles, script="", people=(), **keys):
    scene = {"ruleset": "starfinder", "vehicles": vehicles, "people": list(people), **keys}
    encounter = play(json.dumps(scene), script)
    if not encounter.started:
        encounter.apply("gm start")
    return encounter


def chase(vehicles, script="", **keys):
    return grid(vehicles, script, mode="chase", **keys)


def of(encounter, name):
    state = encounter.game.state
    return state.vehicles.get(name) or state.people[name]


def text(encounter, seat="gm"):
    return "\n".join(line.text for line in encounter.log(seat))


def card(encounter, name):
    return {fact.label: fact.value for fact in encounter.game.rules.card(encounter.game, name)}


def conditions(encounter, name):
    return encounter.game.rules.status(encounter.game, name).conditions


def turn(encounter):
    return encounter.game.state.turns.now


def offered(encounter, command):
    """The menu's candidates for the verb of a command."""
    action = encounter.parse(command)
    return list(action.offer(encounter.game, action.actor))


def barred(encounter, command):
    """The rule that forbids a command, or None if it is allowed."""
    refusal = encounter.parse(command).refusal(encounter.game)
    return refusal and refusal.rule
