"""What the rules forbid, and the reason that each refusal gives."""

import pytest

from motorpool.errors import InputError
from tests.playing import refusal
from tests.rulesets.infinite.table import Table, car, cy, gunner, hits, horse, mech, rival

DI = cy(4, name="Di", side="a")
BIKE = car(type="light", weight=9, pilot=None)
PARKED = car(pilot=None, weight=9)
UPTURNED = PARKED | {"rolled_over": True}
PINNED = f"gm set Cy prone true; Ada drive{hits(0)}; Ada end"


def check(pieces, before, command, rule, words):
    error = refusal(Table(*pieces, script=before).encounter, command)
    assert (error.rule, words in str(error)) == (rule, True)


@pytest.mark.parametrize(
    ("pieces", "before", "command", "rule", "words"),
    [
        ((car(), cy()), "", "Cy parry", "", "Ada's turn"),
        ((car(), rival(at=[0, 50])), "", "Rival drive", "", "Ada's turn"),
        ((cy(),), "", "Cy drive", "INF-50", "not at the controls"),
        ((cy(),), "", "Cy leave-controls", "INF-50", "not at the controls"),
        ((PARKED, cy()), "", "Car emergency-brake", "INF-50", "Nobody is at the controls"),
        ((car(),), "", "Ada move 1,1", "INF-52", "moved with 'drive'"),
        ((car(current_speed=9),), "", "Ada drive climb 1", "INF-74", "cannot fly"),
        ((car(), rival(at=[9, 0])), "", "Ada ram Eve", "INF-56", "ram that"),
        ((car(),), "gm damage Ada 8 within", "Ada roll str", "INF-C16", "out of the fight"),
        ((car(),), "gm damage Ada 8 within", "Ada willpower", "INF-C16", "out of the fight"),
        ((car(exploded=True),), "", "gm damage Car 1", "INF-78", "no longer on the field"),
        ((car(),), "", "gm restart Car", "INF-78", "not disabled"),
        ((car(damage=20),), "", "gm restart Car", "INF-78", "repaired first"),
        ((horse(),), "", "gm refuel Horse", "INF-27", "not a machine"),
    ],
)
def test_at_the_controls(pieces, before, command, rule, words):
    check(pieces, before, command, rule, words)


@pytest.mark.parametrize(
    ("pieces", "before", "command", "rule", "words"),
    [
        ((cy(),), "", "Cy attack Cy", "INF-C09", "cannot be the target"),
        ((car(), cy()), "", "Ada attack Cy", "INF-55", "has no weapons"),
        ((PARKED, cy()), "", "Cy attack Car driver", "INF-81", "has no driver"),
        ((PARKED, gunner()), "", "Cy attack Car all-out", "INF-C22", "in melee"),
        ((PARKED, gunner(9)), "", "Cy charge Car Gun", "INF-C22", "melee attack"),
        ((BIKE, cy()), "", "Cy breach Car", "INF-82", "no inside"),
        ((PARKED | {"roomy": False}, cy()), "", "Cy breach Car", "INF-82", "no inside"),
        ((PARKED, gunner(9, radius=1)), "", "Cy breach Car", "INF-82", "out of reach"),
        ((car(disabled=True), cy()), "Ada end", "Cy hack Car", "INF-86", "already out"),
        ((car(), cy()), "", "Ada cast Bolt D Cy", "INF-16", "hull of Car"),
        ((car(), cy()), "", "Ada use Kick Cy", "INF-16", "hull of Car"),
        ((horse(),), "", "Ada trip Horse", "INF-C23", "move as one"),
        ((cy(), DI), "", "Cy throw Di", "INF-C23", "not holding"),
        ((cy(),), "", "Cy escape", "INF-C23", "not held"),
        ((cy(),), "", "Cy rise", "INF-C26", "not prone"),
        ((car(current_speed=20), cy(20)), PINNED, "Cy rise", "INF-62", "pinned"),
        ((cy(), DI), "", "Cy approach Di", "INF-R18", "already in reach"),
        ((cy(),), "Cy parry", "Cy parry", "INF-65", "already parrying"),
        ((mech(), cy(20), DI | {"at": [9, 0]}), "", "Bo charge Cy", "INF-C22", "Di is in the way"),
        ((mech(), cy(20)), "gm set Mech driven true", "Bo charge Cy", "INF-52", "already moved"),
        ((mech(), cy(0, 20)), "gm set Mech turned 1", "Bo charge Cy", "INF-C20", "its own Size"),
        ((car(), cy(0, 9)), "gm set Car turned 1", "Ada ram Cy accelerate", "INF-C20", "own Size"),
    ],
)
def test_in_a_fight(pieces, before, command, rule, words):
    check(pieces, before, command, rule, words)


@pytest.mark.parametrize(
    ("pieces", "before", "command", "rule", "words"),
    [
        ((car(), rival(at=[3, 0], pilot=None)), "", "Ada enter Rival", "INF-48", "already aboard"),
        ((car(), DI | {"at": [3, 0]}), "Ada end", "Di enter Car driver", "INF-50", "Ada is at"),
        ((PARKED, cy(), DI), "gm set Cy held_by Di", "Cy enter Car", "INF-C23", "held by Di"),
        ((BIKE, cy(), DI), "Cy carry Car; Cy end", "Di enter Car", "INF-44", "being carried"),
        ((cy(),), "", "Cy bail", "INF-49", "not in a machine"),
        ((car(), cy()), "gm set Ada held_by Cy", "Ada bail", "INF-C23", "held by Cy"),
        ((cy(),), "", "Cy take-controls", "INF-50", "not in a vehicle"),
        ((car(crew=["Di"]),), "gm turn Di", "Di take-controls", "INF-50", "Ada is at"),
        ((BIKE | {"current_speed": 1}, cy()), "", "Cy carry Car", "INF-44", "empty and still"),
        ((PARKED, cy()), "", "Cy carry Car", "INF-44", "Only a light"),
        ((car(rolled_over=True),), "", "Ada right Car", "INF-68", "from outside"),
        ((PARKED, cy()), "", "Cy right Car", "INF-68", "has not rolled over"),
        ((UPTURNED, cy()), "", "Cy flip Car", "INF-73", "already rolled over"),
        (
            (UPTURNED, cy(), cy(-3, name="Di", lethal=30)),
            "",
            "Cy right Car Di",
            "INF-68",
            "no turn",
        ),
    ],
)
def test_getting_in_and_out(pieces, before, command, rule, words):
    check(pieces, before, command, rule, words)


@pytest.mark.parametrize(
    ("pieces", "before", "command", "rule", "words"),
    [
        ((cy(),), "", "Cy dismount", "INF-90", "not riding"),
        ((cy(),), "", "Cy pick-up", "INF-92", "not riding"),
        ((cy(),), "", "Cy control", "INF-88", "no mount's reins"),
        ((horse(passengers=0), cy()), "Ada end", "Cy mount Horse", "INF-89", "no seat"),
        ((horse(), cy(20)), "Ada move 1,0", "Ada charge Cy", "INF-C07", "Horse has no full-round"),
        ((horse(), cy(20)), "Ada parry", "Ada charge Cy", "INF-C07", "Ada has no full-turn"),
    ],
)
def test_in_the_saddle(pieces, before, command, rule, words):
    check(pieces, before, command, rule, words)


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (horse(mount=False), "no mount"),
        (car(altitude=5), "flies: true"),
        (cy(weapons=[{"name": "Gun"}, {"name": "gun"}]), "same name"),
    ],
)
def test_a_sheet_that_cannot_be_played(sheet, words):
    with pytest.raises(InputError, match=words):
        Table(sheet)


@pytest.mark.parametrize(
    ("sheet", "command", "words"),
    [
        (PARKED, "gm turn Car", "takes no turns"),
        (car(exploded=True), "gm set Ada aboard Car", "is gone"),
    ],
)
def test_an_edit_that_cannot_be_played(sheet, command, words):
    with pytest.raises(InputError, match=words):
        Table(sheet, cy(), script=command)
