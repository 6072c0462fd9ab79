"""Small scenes whose odds can be worked by hand."""

from motorpool.engine.files import Document
from motorpool.engine.scenes import read_scene

HEAT = """
ruleset: derby
line: 4
vehicles:
  - {name: Wasp, side: red, hull: 8, engine: 2, armor: 5, pilot: Ana}
  - {name: Ox, side: blue, hull: 10, engine: 1, armor: 6, pilot: Bo, tactic: wrecker}
"""

CHASE = """
ruleset: sails
mode: chase
goal: catch
range: near
vehicles:
  - {name: Hound, side: law, role: pursuer, traits: {swiftness: 3}, tactic: floor-it, pilot: Ana}
  - {name: Hare, side: thieves, role: quarry, traits: {swiftness: 2}, tactic: floor-it, pilot: Bo}
"""

DUEL = """
ruleset: sails
mode: fight
range: near
settings: {success_min: 4}
vehicles:
  - name: Kite
    side: crown
    max_lp: 5
    traits: {endurance: 2, power: 3, swiftness: 9}
    weapons: [{name: Guns, range: far}]
    tactic: stand-and-shoot
    pilot: {name: Ana, swiftness: 9}
  - name: Gull
    side: rebels
    max_lp: 6
    traits: {endurance: 1, power: 2, swiftness: 1}
    weapons: [{name: Guns, range: far}]
    tactic: stand-and-shoot
    pilot: Bo
"""

HARMLESS = """
ruleset: sails
mode: fight
vehicles:
  - {name: Tortoise, side: east, tactic: stand-and-shoot, pilot: Ana}
  - {name: Limpet, side: west, tactic: stand-and-shoot, pilot: Bo}
"""


def scene(text):
    return read_scene(text).scene


def data(text):
    return Document(text, "The scene").data
