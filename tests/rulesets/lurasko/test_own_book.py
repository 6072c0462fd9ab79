"""With `own_book`, the GM says what each roll achieves."""

import pytest

from tests.playing import cited
from tests.rulesets.lurasko.table import ROCKETS, Table, car, fighter, moving, rider, tank, trooper

BOOK = {"own_book": True}


@pytest.mark.parametrize(("typed", "step"), [("0", 0), ("6", 6), ("20", 9), ("-", 2)])
def test_the_steps_of_a_move_LA_C09(typed, step):
    table = moving(tank(), settings=BOOK)
    table.do(f"Tank move 9 @ pass @ {typed}")
    assert table["Tank"].step == step


@pytest.mark.parametrize(("steps", "damage"), [(0, 100), (1, 50), (3, 25), (4, 10)])
def test_the_steps_of_a_run_up_LA_93(steps, damage):
    table = moving(trooper(teleports=True), car(sc=1, step=-10, heading=1), settings=BOOK)
    table.do(f"Ann match-speed @ pass @ {steps}", "end", "Ann teleport Car @ fail")
    assert table["Ann"].damage == damage


@pytest.mark.parametrize(
    ("verb", "typed", "ours", "theirs"),
    [
        ("outturn Foe @ pass @ fail", 2, 2, 0),
        ("outturn Foe @ pass @ fail", 0, 0, 3),
        ("shake-off Foe @ pass", 2, 0, 1),
        ("shake-off Foe @ pass", 0, 0, 3),
    ],
)
def test_the_degrees_of_a_maneuver_LA_C27(verb, typed, ours, theirs):
    table = Table(fighter(), fighter("Foe", "blue", advantage=3, over="Jet"), settings=BOOK)
    table.do(f"Jet {verb} @ {typed}")
    assert (table["Jet"].advantage, table["Foe"].advantage) == (ours, theirs)


def test_the_points_of_a_search_LA_C25():
    table = moving(tank(), settings=BOOK)
    table.do("Tank hide cover", "gm wait 2 @ pass @ 39 @ fail")
    assert not table["Tank"].hull_down
    table.do("gm wait 1 @ pass @ 1")
    assert table["Tank"].hull_down


def test_a_blast_names_each_piece_before_its_damage_LA_C23():
    table = Table(tank(weapons=[ROCKETS]), trooper(step=2), trooper("Bo", step=2), settings=BOOK)
    log = table.do("Tank fire Ann @ pass @ 0 @ hit @ 5")
    assert log.index("damage to Ann") < log.index("damage to Bo") < log.index("at 5")
    assert (table["Ann"].damage, table["Bo"].damage) == (0, 5)


@pytest.mark.parametrize(
    ("keys", "defense"), [({}, " @ margin -15"), ({"paralyzed": True}, "")], ids=["rolled", "none"]
)
def test_our_margin_for_a_critical_hit_is_not_used_LA_C13(keys, defense):
    table = Table(trooper(), trooper("Foe", "red", **keys), settings=BOOK)
    assert "critical" not in table.do(f"Ann attack Foe @ pass{defense} @ 9")
    assert table["Foe"].damage == 9


def test_a_fall_can_do_no_harm_LA_C22():
    table = Table(fighter(), settings=BOOK)
    assert "is hurt" not in table.do("JetDriver bail-out @ pass @ 0")


@pytest.mark.parametrize(("damage", "hatch"), [(39, "locked"), (40, "forced")])
def test_the_damage_to_a_hatch_LA_83(damage, hatch):
    table = Table(rider(), tank(initiative_roll=99), settings=BOOK)
    lines = table.encounter.apply(f"Ann attack Tank hatch @ pass @ pass @ {damage}")
    assert table["Tank"].hatch == hatch
    assert "LA-C14" not in cited(lines[-1:])


@pytest.mark.parametrize(
    ("answers", "degrees"),
    [("0", (0, 0)), ("1 @ engine", (1, 0)), ("2 @ random @ 20", (0, 2))],
)
def test_the_degrees_and_type_of_a_failure_LA_C15(answers, degrees):
    table = Table(tank(), settings=BOOK)
    table.do(f"gm damage Tank 40 @ {answers}")
    assert (table["Tank"].engine, table["Tank"].control) == degrees
