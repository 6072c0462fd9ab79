import json

import pytest

from motorpool.errors import InputError
from motorpool.rulesets.starfinder.importers import import_sheet
from motorpool.rulesets.starfinder.importers.formula import work_out
from motorpool.rulesets.starfinder.sheets import Sense, Vehicle, Weapon
from tests.rulesets.starfinder.importers.samples import courier, damage, read, skiff, smuggler


def test_a_vehicle():
    gun = Weapon(
        name="Bow gun",
        damage="2d6",
        multiplier=10,
        damage_type=("fire",),
        category="heavy",
        range_ft=70,
        penetrating=True,
    )
    assert read(skiff())[0] == Vehicle(
        name="Reed Skiff",
        level=4,
        price=5100,
        size="huge",
        cover="partial",
        movement=("land", "water"),
        eac=15,
        kac=17,
        hardness=6,
        hp=58,
        broken_at=24,
        drive_speed_ft=30,
        full_speed_ft=400,
        mph=45,
        attack_full_speed=0,
        passengers=5,
        complement=1,
        collision_dice="6d6",
        collision_dc=11,
        autopilot=11,
        autocontrol=True,
        stealth=-4,
        senses=(Sense(name="darkvision", range_ft=90),),
        expansion_bays=("cargo",),
        weapons=(gun,),
    )


def test_a_fenced_export_with_a_renamed_ram():
    text = json.dumps(skiff()).replace("Collision (Ram)", "Speronare")
    assert read(f"```json\n{text}\n```\n")[0] == read(skiff())[0]


def test_lost_modifiers_and_a_disagreeing_run_over_are_reported():
    _, warnings = read(skiff())
    assert "Both attack modifiers are 0" in warnings
    assert "Piloting modifier is 0" in warnings
    assert "Ram (6d6, DC 11) and Run Over (4d6, DC 9) disagree" in warnings


def test_an_old_export_keeps_its_negative_modifiers():
    actor = skiff()
    modifiers = {"piloting": "-4", "attackMoving": "–2", "attackFullSpeed": "-", "survival": None}
    actor["system"]["attributes"]["modifiers"] = modifiers
    actor["items"][1]["system"]["damage"] = {"parts": [["8d6", "bludgeoning"]]}
    sheet, warnings = read(json.dumps(actor).replace('"system"', '"data"'))
    assert (sheet.piloting, sheet.attack, sheet.attack_full_speed) == (-4, -2, None)
    assert sheet.collision_dice == "4d6"
    assert "lost" not in warnings


def test_a_drawn_vehicle_has_no_speed_and_another_skill():
    actor = skiff()
    attributes = actor["system"]["attributes"]
    attributes["speed"] = {"drive": "-", "full": "- (falls 500 ft)", "mph": "-"}
    attributes["controlSkill"] = "ath"
    attributes["modifiers"]["athletics"] = 2
    sheet, _ = read(actor)
    assert (sheet.drive_speed_ft, sheet.full_speed_ft, sheet.mph) == (None, None, None)
    assert (sheet.control_skill, sheet.piloting) == ("athletics", 2)


def test_damage_and_garbled_fields_are_reported():
    actor = skiff()
    actor["system"]["attributes"] |= {"hp": {"value": 20, "max": 58}, "hardness": "six"}
    actor["items"][-1]["system"]["damage"] = damage("2d6 + @lost")
    sheet, warnings = read(actor)
    assert (sheet.starting_hp, sheet.broken_at, sheet.hardness) == (20, None, None)
    assert "attributes.hardness: 'six'" in warnings
    assert "'2d6 + @lost' could not be read" in warnings


def test_an_npcs_totals_are_taken_as_stored():
    npc, _ = read(smuggler())
    assert (npc.pc, npc.cr, npc.size, npc.speed_ft, npc.hp) == (False, 3, "small", 35, 31)
    assert (npc.initiative, npc.eac, npc.kac, npc.reflex) == (7, 14, 16, 5)
    assert (npc.piloting, npc.acrobatics, npc.athletics) == (13, 3, -1)
    assert (npc.attack, npc.weapons[0].attack, npc.weapons[0].damage) == (9, 9, "1d6+3")


@pytest.mark.parametrize("zero", [0, 0.0])
def test_a_fractional_cr_is_reported_lost(zero):
    actor = smuggler()
    actor["system"]["details"]["cr"] = zero
    npc, warnings = read(actor)
    assert npc.cr is None
    assert "CR is 0" in warnings


def test_an_old_npc():
    data = {
        "abilities": {"dex": {"value": 10, "mod": 2}},
        "attributes": {
            "hp": {"value": 9, "max": 9},
            "init": {"value": 0, "total": 6},
            "eac": {"value": 11},
            "kac": {"value": 13},
            "reflex": {"bonus": 4},
            "speed": {"value": "25 ft."},
        },
        "details": {"cr": 0.3333},
        "skills": {"pil": {"enabled": True, "mod": 8, "ranks": 0}},
    }
    npc, _ = read({"name": "Lookout", "type": "npc", "data": data})
    assert (npc.dexterity, npc.initiative, npc.eac, npc.kac, npc.reflex) == (2, 6, 11, 13, 4)
    assert (npc.piloting, npc.speed_ft, npc.cr) == (8, 25, 1 / 3)


def test_a_characters_totals_are_derived():
    pc, warnings = read(courier())
    # Dex 14 + 2 race + 1 theme is 17, so the increase gives 1. Str 12 gains 2.
    assert (pc.pc, pc.level, pc.dexterity, pc.strength) == (True, 5, 4, 2)
    # Dex 4, ranks 5, class 3, theme 1, misc 1, and the better insight bonus of 3 and 2.
    assert pc.piloting == 17
    # Str 2, ranks 2, class 3, insight 2, armor -1.
    assert pc.athletics == 8
    assert (pc.initiative, pc.eac, pc.kac, pc.speed_ft) == (4 + 1 + 2, 10 + 4 + 3, 10 + 6 + 3, 25)
    assert (pc.reflex, pc.fortitude) == (4 + 4, 1 - 1)
    assert (pc.hp, pc.stamina, pc.starting_stamina, pc.resolve) == (34, 30, 11, 4)
    assert (pc.attack, pc.weapons[0].attack, pc.weapons[0].damage) == (3 + 4, 3 + 4, "1d6+2")
    assert pc.proficiencies == ("small arm",)
    assert "'@resources.luck' from Knack" in warnings


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("+2", 2),
        ("1+floor((@level + 1) / 4)", 3),
        ("lookupRange(@level, 10, 7, 20, 15, 30)", 20),
        ("ternary(gte(@level, 13), 8, 6)", 6),
        ("1d6", None),
        ("@other", None),
        ("1/0", None),
        ("9**9**9", None),
        ("print(1)", None),
        ("(1).real", None),
    ],
)
def test_formulas_are_arithmetic_only(formula, value):
    assert work_out(formula, {"level": 7}) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(skiff())[:300], r"not valid JSON \(line 1"),
        (json.dumps(skiff() | {"type": "starship"}), "type 'starship'"),
        (json.dumps(skiff() | {"system": {"hull": 3}}), "not from the sfrpg system"),
        (json.dumps([skiff(), skiff()]), "holds 2 actors"),
        (json.dumps(skiff()).replace("huge", "hugge"), "Did you mean 'huge'"),
        ('{"system": ' + "[" * 100_000, "not valid JSON"),
    ],
    ids=range(6),
)
def test_a_broken_export_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        import_sheet(text)
