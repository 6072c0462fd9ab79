import re
import textwrap

import pytest
from msgspec.structs import replace

from motorpool.errors import InputError
from motorpool.rulesets.starfinder.importers import import_sheet
from motorpool.rulesets.starfinder.sheets import Sense, Vehicle, Weapon
from tests.rulesets.starfinder.importers.samples import MOLE, read

EXPECTED = Vehicle(
    name="MARSH MOLE",
    source="Harbour Almanac pg. 12",
    level=5,
    price=7450,
    size="huge",
    movement=("land", "burrow"),
    drive_speed_ft=20,
    full_speed_ft=1050,
    mph=45,
    burrow_speed_ft=10,
    burrow_full_speed_ft=60,
    burrows_rock=True,
    eac=16,
    kac=18,
    cover="improved",
    hp=71,
    broken_at=33,
    hardness=9,
    collision_dice="6d8",
    collision_dc=11,
    ignores_hardness=4,
    weapons=(
        Weapon(
            name="silt cannon",
            damage="2d8",
            damage_type=("bludgeoning", "cold"),
            critical="knockdown",
        ),
    ),
    piloting=-2,
    attack=-1,
    attack_full_speed=-5,
    autopilot=12,
    senses=(
        Sense(name="darkvision", range_ft=5280),
        Sense(name="sense through [vision; mud only]", range_ft=40),
    ),
    expansion_bays=("tech workshop", "tech workshop"),
    other_systems=("force field [25 HP]",),
    stealth=-3,
    complement=2,
    passengers=4,
)
TITLE, BODY = MOLE.replace("\xa0", " ").split("\n", 1)
LABEL = r"(Source|Item Level|Price|Speed|[EK]AC|Cover|HP|Hardness|Modifiers|Systems|Passengers)\xa0"
PROSE = (
    "This Large land vehicle is slow. Its hardness 3 cab suits a Level 2 pilot (mostly).\n"
    "Passengers 99 at a time have tried it.\nAttack runs are rare.\n"
)
LAYOUTS = {
    "as printed": MOLE,
    "windows": "\ufeff" + MOLE.replace("\n", "\r\n"),
    "double spaced": MOLE.replace("\n", "\n\n"),
    "one line": " ".join(MOLE.split()),
    "book": f"{TITLE} LEVEL 5\n" + BODY.replace("Item Level 5; ", ""),
    "vault": re.sub(LABEL, r"\n**\1**:: ", MOLE).replace("Item Level", "Level"),
    "colons": re.sub(LABEL, r"\1: ", MOLE),
    "quoted": textwrap.indent("## " + re.sub(LABEL, r"__\1__ ", MOLE), "> "),
    "html": re.sub(LABEL, r"<b>\1</b>&nbsp;", MOLE).replace("\n", "<br>"),
    "links": MOLE.replace("autopilot", "[[Systems|autopilot]]").replace("silt", "[silt](a.md)"),
    "front matter": "---\ntags: [vehicle]\nlevel: 19\n---\n# " + MOLE,
    "name in front matter": f"---\ntitle: {TITLE}\n---\n{BODY}",
    "title on top": "Vehicles for Friday\n\n" + MOLE,
    "prose around": PROSE + "\n" + MOLE + PROSE,
    "prose under the name": f"{TITLE}\n{PROSE}{BODY}",
    "prose under the price": MOLE.replace("Huge", PROSE + "Huge"),
    "special abilities": MOLE + "SPECIAL ABILITIES\nShell (Ex) It has\nHP 5 (2); Hardness 1\n",
    "terminal colours": MOLE.replace("Huge", "\x1b[1;32mHuge\x1b[0m"),
    "metres": MOLE.replace("20 ft., full 1,050 ft.", "6 m, full 315 m"),
    "no B, no at": MOLE.replace("6d8 B", "6d8").replace("at full", "full"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_vehicle(layout):
    assert read(LAYOUTS[layout]) == (
        EXPECTED,
        "Passengers: 'plus 3 prisoner(s)' is not counted among its seats.",
    )


@pytest.mark.parametrize("width", range(25, 75, 3))
def test_lines_wrapped_by_a_pdf(width):
    by_line = "\n".join(textwrap.fill(line, width) for line in BODY.splitlines())
    assert read(f"{TITLE}\n{by_line}")[0] == EXPECTED
    assert read(f"{TITLE}\n{textwrap.fill(BODY, width)}")[0] == EXPECTED


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case(case):
    sheet, _ = read(case(MOLE))
    words = ("name", "source", "senses", "weapons", "other_systems")
    assert replace(sheet, **{key: getattr(EXPECTED, key) for key in words}) == EXPECTED


@pytest.mark.parametrize("name", ["Attack Sled", "Speed Demon", "Huge Cargo Vehicle", "郑吒的摩托"])
def test_a_name_may_look_like_a_label(name):
    assert read(f"{name}\n{BODY}")[0] == replace(EXPECTED, name=name)


def test_sf_r05_an_italian_block():
    sheet, warnings = read(
        "Talpa di Palude\nLivello ½; Prezzo 7.450\nVeicolo terrestre Mastodontico\n"
        "Velocità 7,5 m, piena 1.200 m, 72 km/h\nCAE 16; CAC 18; Copertura parziale\n"
        "PF 71 (33); Durezza 9\nAttacco (Collisione) 6d8 C (CD 11)\nAttacco maglio (2d8 C)\n"
        "Modificatori Pilotare –2, attacco –1 (–5 a piena velocità)\n"
        "Sistemi controllo automatico, pilota automatico (Pilotare +12), comparti adattabili (2), "
        "mimetizzazione (–3); Passeggeri 4"
    )
    assert (sheet.level, sheet.price, sheet.size, sheet.cover) == (
        0.5,
        7450,
        "gargantuan",
        "partial",
    )
    assert (sheet.drive_speed_ft, sheet.full_speed_ft, sheet.mph) == (25, 4000, 45)
    assert (sheet.eac, sheet.kac, sheet.hp, sheet.hardness, sheet.passengers) == (16, 18, 71, 9, 4)
    assert (sheet.piloting, sheet.attack, sheet.attack_full_speed) == (-2, -1, -5)
    assert (sheet.collision[:3], sheet.autocontrol, sheet.autopilot) == ((6, 8, 11), True, 12)
    assert (sheet.expansion_bays, sheet.stealth) == (("cargo", "cargo"), -3)
    assert (sheet.weapons[0].damage_type, warnings) == (("bludgeoning",), "")


def test_what_is_absent_is_none():
    sheet, _ = read(MOLE.partition("Systems")[0].replace("20 ft., full 1,050 ft., 45 mph", "—"))
    assert (sheet.passengers, sheet.autopilot) == (None, None)
    assert (sheet.drive_speed_ft, sheet.full_speed_ft, sheet.mph) == (None, None, None)


def test_several_weapons_and_an_area():
    sheet, warnings = read(
        MOLE.replace(
            "silt cannon (2d8 B & C; critical knockdown)",
            "2 drills (1d10+2 P, ignores 15 points of hardness), mortar (explode [4d6 F; 20 ft.]) "
            "or net gun (ld8 E)",
        )
    )
    assert [(w.name, w.damage, w.ignores_hardness, w.area_ft) for w in sheet.weapons] == [
        ("drills", "1d10+2", 15, 0),
        ("drills 2", "1d10+2", 15, 0),
        ("mortar", "4d6", 0, 20),
        ("net gun", "0", 0, 0),
    ]
    assert "The damage of net gun could not be read" in warnings


def test_what_is_not_understood_is_quoted():
    _, warnings = read(
        MOLE.replace("Piloting,", "Piloting, +2 Bluff,").replace("HP\xa0", "Fuel 3\nHP ")
    )
    assert "Not understood in modifiers: '+2 Bluff'" in warnings
    assert "'Fuel 3'" in warnings
    assert "'Passengers many'" in read(MOLE.partition(";\xa0Pass")[0] + "\nPassengers many")[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MOLE.replace("71 (33)", "lots"), "has no HP"),
        (MOLE + "\n" + MOLE, "holds 2 stat blocks"),
        (MOLE.replace("71 (33)", "0"), "hp: must be at least 1"),
        (MOLE + "word " * 50_000, "at most 200,000 characters"),
        ("Thug CR 1\nInit +2\nHP 13\nEAC 10; KAC 12\nFort +3\nSpeed 30 ft.", "creature's"),
    ],
    ids=range(5),
)
def test_a_broken_block_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        import_sheet(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        PROSE,
        "name: Mule\nlevel: 4\nsize: large\nhp: 50\neac: 17\nkac: 19\ncover: none",
        "---\nname: Mule\nhp: 5\neac: 9\ncollision_dice: 2d4\nnotes: |\n  Large land vehicle",
        '{"name": "Mule", "hp": 50}',
    ],
)
def test_other_text_is_left_to_other_readers(text):
    assert import_sheet(text) is None
