"""Further cases worked by hand, written as a GM writes them and run by `motorpool play`."""

import json

import pytest

from motorpool.cli import run

CAR = """
  - {name: Car, side: party, type: Heavy, Rank: D, Size: 12, Structure: 20, armour: 2, Hardness: 3,
     Speed: 100, %s,
     driver: {name: Ada, DEX: 4, PER: 3, INT: 4, Drive: 4, Health: 8, initiative roll: 5}}"""
MECH = """
  - {name: Mech, side: party, type: robot, rank: B, points: 4000, size: 40, structure: 50, armor: 4,
     hardness: 6, threshold: 3, speed: 90, mobility: good, at: [0, 0], %s,
     pilot: {name: Bo, dex: 8, per: 7, int: 11, drive: 6, initiative_roll: 10}}"""
TRUCK = """
  - {name: Truck, side: foes, rank: C, structure: 40, hardness: 5, threshold: 4, top speed: 160,
     at: [0, 0], %s, driver: {name: Gus, int: 3, drive: 5, initiative_roll: 10}}"""
FOE = "\npeople:\n  - {name: Cy, side: foes, initiative_roll: 1, %s}"
AHEAD = CAR % "at: [30, 0], current speed: 40"


def faces(successes, dice):
    return " @" + " 8" * successes + " 1" * (dice - successes)


CASES = {
    # 2 x 12 is not above 25, so there is no opposed roll, and the truck's own 120 counts.
    "a car is run over": (
        TRUCK % "size: 25, current_speed: 120" + AHEAD,
        "Gus ram Car",
        {"Car": {"structure": 11, "speed": 0}, "Truck": {"structure": 33}, "Ada": {"lethal": 4}},
    ),
    # Impact 8. The truck rolls 11 + 5 + 1 + 2 dice with 3 extra, the car 6 + 4 + 1 + 1 with 1.
    "a shunt from behind": (
        TRUCK % "size: 20, current_speed: 120" + AHEAD,
        "Gus ram Car" + faces(4, 19) + faces(2, 12) + faces(3, 9) + faces(3, 9),
        {
            "Truck": {"structure": 40, "rolled_over": False, "speed": 0},
            "Car": {"structure": 15, "rolled_over": True, "at": [34, 0]},
            "Ada": {"lethal": 2},
        },
    ),
    # 32 + 32 m is an impact of 6, of which 1 passes Hardness and none passes Threshold.
    "a parked car is rammed": (
        TRUCK % "size: 20, current_speed: 32" + CAR % "at: [30, 0]",
        "Gus accelerate" + faces(2, 9) + faces(3, 9),
        {"Car": {"structure": 17, "at": [33, 0], "rolled_over": False}, "Ada": {"lethal": 1}},
    ),
    # Defense 0 and Hardness 4 are left, and half of 11 - 4 rounds up.
    "a laser": (
        MECH % "heading: N"
        + FOE
        % "at: [30, 0], weapons: [{name: Laser, type: energy, damage type: fire,"
        " pool: 20, cap: 20, AP: 9}]",
        "Bo end\nCy shoot Mech" + faces(11, 20),
        {"Mech": {"structure": 46}},
    ),
    # 8 + 6 + 1 dice; 3 and 2 extra shed twice 18. What is left coasts.
    "a robot brakes": (
        MECH % "current_speed: 60",
        "Bo emergency brake" + faces(3, 15) + "\nBo end",
        {"Mech": {"speed": 24, "at": [24, 0]}},
    ),
    # (50 - 6 - 3) / 3 rounds up to 14.
    "a flyer loses control": (
        CAR % "flies: yes, altitude: 50, current_speed: 60",
        "Ada drive accelerate" + faces(5, 9) + faces(3, 9),
        {"Car": {"structure": 6, "rolled_over": True, "altitude": 0}, "Ada": {"lethal": 7}},
    ),
    # Firewall 9. Gus has no Computer, so his roll fails. 7 and 2 extra are just enough.
    "a hack": (
        TRUCK % "hackable: true" + FOE % "int: 6, computer: 5, specialties: hacking",
        "Gus end\nCy hack Truck" + faces(7, 12),
        {"Truck": {"condition": "disabled", "structure": 40}},
    ),
    # 9 + 4 + 1 + 6 + 1 dice, less 6 and Defense 3 + 2. 5 and 1 extra, less Hardness 3.
    "a spear through the windscreen": (
        CAR % "at: [0, 0]" + FOE % "at: [3, 0], str: 9, weaponry: 4, specialties: [spear],"
        " weapons: [{name: Spear, type: melee, damage: 6}]",
        "Ada end\nCy locate Car driver\nCy attack Car driver" + faces(5, 10),
        {"Ada": {"lethal": 3}, "Car": {"structure": 20}},
    ),
    # Each 6 widens the hole, at 3 Structure a Size: 13 gives 2, and 1 + 5 one more.
    "a hole is cut and patched": (
        TRUCK % "size: 30"
        + FOE
        % "at: [4, 0], weapons: [{name: Saw, type: melee, damage_type: slashing, size: 4,"
        " pool: 30, cap: 13}]",
        "Gus end\nCy breach Truck @ successes 20\nCy end\nGus end\nCy breach Truck @ successes 5"
        "\ngm repair Truck 5",
        {"Truck": {"hole": 1, "structure": 31}},
    ),
    # The mech's Base is 2, so it rolls 11 + 6 + 3 + 2 - 5 - 2 dice, with 3 extra.
    "a robot charges": (
        MECH % "heading: east" + FOE % "at: [20, 0], health: 12",
        "Bo charge Cy" + faces(4, 15),
        {"Cy": {"lethal": 7}, "Mech": {"at": [14.5, 0]}},
    ),
    # Cy saves with DEX 2 + Athletics 1 + armor 3. Sealed 2 and 2 successes come off 20.
    "a blast on armor": (
        CAR % "at: [0, 0], damage: 19"
        + FOE
        % "at: [10, 0], athletics: 1, armor: 3, sealed: 2, health: 20,"
        " weapons: [{name: Rifle, pool: 14, cap: 9}]",
        "Ada end\nCy attack Car tank" + faces(2, 6) + faces(2, 6),
        {"Cy": {"lethal": 16}, "Ada": {"aggravated": 8}, "Car": {"condition": "exploded"}},
    ),
    # The fall is 4 + 3 m, and the unconscious get no save: (7 - 3) / 3 rounds up to 2.
    "a rider is shot from the saddle": (
        "\n  - {name: 赤兔, side: party, type: animal, size: 10, rider: {name: 关羽, health: 6}}",
        "gm damage 关羽 6 @ 5",
        {"关羽": {"lethal": 4, "aggravated": 2, "aboard": ""}, "赤兔": {"condition": "fled"}},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_case(case, tmp_path, capsys):
    vehicles, script, wanted = CASES[case]
    scene, commands = tmp_path / "scene.yaml", tmp_path / "script.txt"
    scene.write_text(f"ruleset: infinite\nvehicles:{vehicles}", "utf-8")
    commands.write_text(script, "utf-8")
    failed = run(["play", str(scene), "--script", str(commands), "--json", "--seed", "1"])
    assert not failed, capsys.readouterr().err
    state = json.loads(capsys.readouterr().out)["state"]
    pieces = state["vehicles"] | state["people"]
    assert {name: {key: pieces[name][key] for key in wanted[name]} for name in wanted} == wanted
