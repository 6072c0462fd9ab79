import re
from html import unescape

import pytest

from motorpool.engine import registry
from motorpool.engine.scenes import load_scene, read_scene
from motorpool.handouts import render

SCENE = """
ruleset: derby
description: The bridge is out.
settings: {recoil: 2}
vehicles:
  - {name: Wasp, side: red, engine: 2, pilot: Ana, crew: [{name: Stowaway, hidden: true}]}
  - {name: Ox, side: blue, hull: 37, engine: 1, armor: ARMOR, pilot: Bo, notes: Bribed}
  - {name: Ambush Van, side: red, hidden: true, pilot: Cy}
"""


def pages(text, audience):
    """The words of each page for that audience, by its heading."""
    html = render(read_scene(text).scene)
    found = re.findall(rf'<section class="page" data-for="{audience}"(.*?)</section>', html, re.S)
    words = (unescape(" ".join(re.sub(r"^.*?>|<.*?>", " ", page).split())) for page in found)
    return dict(zip((re.search("<h1>(.*)</h1>", p)[1] for p in found), words, strict=True))


@pytest.mark.usefixtures("derby")
class TestDerby:
    def test_a_page_for_each_vehicle_and_seat(self):
        scene = SCENE.replace("ARMOR", "6")
        assert list(pages(scene, "players")) == ["Wasp", "Ana", "Rules"]
        assert list(pages(scene, "gm"))[1:] == ["Stowaway", "Ox", "Bo", "Ambush Van", "Cy"]
        assert all("GM only" in page for page in pages(scene, "gm").values())

    def test_dice_and_dcs_come_from_the_rules(self):
        scene = SCENE.replace("ARMOR", "6")
        wasp = pages(scene, "players")["Wasp"]
        assert "drive turn Try to gain a length. DB-02" in wasp
        assert "drive check: 1d6+2 needing 5 67% (+2 Engine)" in wasp
        assert "ram check, Ox : 1d6+2 (+2 Engine)" in wasp
        assert "1d6+2 needing 6 50%" in pages(scene + "secrets: false", "players")["Wasp"]
        assert "drive check: 1d6+1 needing 5 50%" in pages(scene, "gm")["Ox"]

    def test_players_pages_hold_no_secrets(self):
        one, other = (pages(SCENE.replace("ARMOR", armor), "players") for armor in ("4", "19"))
        assert one == other
        secrets = ("Ambush", "Cy", "Stowaway", "37", "Bribed", "bridge")
        assert not [word for word in secrets if word in " ".join(one.values())]
        for_gm = " ".join(pages(SCENE.replace("ARMOR", "4"), "gm").values())
        assert all(word in for_gm for word in secrets)

    def test_in_a_crowd_like_pieces_share_their_rolls(self):
        scene = """
        ruleset: derby
        vehicles:
          - {name: Ghost, side: red, engine: 2, hidden: true}
          - {name: Wasp, side: red, engine: 2, count: 45}
          - {name: Hornet, side: red, engine: 3}
          - {name: Ox, side: blue}
        """
        found = pages(scene, "players")
        assert "from where Wasp 1 stands" in found["Wasp 45"]
        assert "drive check: 1d6+2" in found["Wasp 45"]
        assert "drive check: 1d6+3" in found["Hornet"]
        assert "Ghost" not in " ".join(found.values())

    def test_names_stay_text(self):
        scene = "{ruleset: derby, title: <script>, vehicles: [<b>郑吒</b>, '{{ 7*7 }}']}"
        html = render(read_scene(scene).scene)
        assert "<h1>&lt;b&gt;郑吒&lt;/b&gt;</h1>" in html
        assert "<h1>{{ 7*7 }}</h1>" in html
        assert not re.search("<script|<b>郑|src=|href=|url\\(", html)


@pytest.mark.parametrize("game", registry.ruleset_ids())
def test_each_game_prints_rolls(game):
    scene = load_scene(next(iter(registry.ruleset(game).bundled("scenes")))).scene
    html = render(scene)
    assert html.count("data-name=") == len(scene.piece)
    assert re.search(r'class="rolls">\s*<ul><li>', html)


def test_a_passenger_in_a_chase_gets_the_actions_of_the_combat_phase():
    scene = """
    ruleset: starfinder
    mode: chase
    vehicles:
      - name: Van
        level: 3
        passengers: 2
        role: quarry
        zone: 0
        tactic: floor-it
        pilot: Ana
        crew: [{name: Bo, weapons: [{name: rifle, damage: 1d8, attack: 7, range_ft: 900}]}]
      - {name: Cop, level: 3, role: pursuer, zone: 0, tactic: floor-it, pilot: Vey}
    """
    assert re.search(r"attack, .*rifle.*d20.*\+7", pages(scene, "players")["Bo"])
