"""What each face of a die is worth, and how many dice each roll has."""

import pytest

import motorpool
from motorpool.errors import InputError
from tests.rulesets.infinite.table import Table, car, cy, gunner, hits, horse, mech

DI = cy(5, name="Di", side="a")


@pytest.mark.parametrize(
    ("pool", "faces", "got"),
    [
        ("2", "7 8", 1),
        ("2", "9 9", 2),
        ("1", "1", 0),
        ("1 again 9", "9 8", 2),
        ("1 again 8", "8 8 7", 2),
        ("0", "2", 0),
        ("0", "9", 0),
        ("0", "10 7", 1),
        ("0", "10 1", 1),
        ("0", "10 9", 2),
        ("0", "10 10 10 8", 4),
    ],
)
def test_faces_INF_C01_INF_C02_INF_C29(pool, faces, got):
    table = Table(cy())
    lines = table.encounter.apply(f"gm pool Cy {pool} @ {faces}", pause=True)
    assert table.encounter.question is None
    assert f"with {got} successes" in lines[-1].text


@pytest.mark.parametrize(
    ("presence", "pool", "chance"),
    [
        (2, "0", 0.1),
        (2, "0 dc 2", 0.1 * 0.3),
        (2, "0 dc 3", 0.1 * 0.1 * 0.3),
        (6, "0", 0.2),
        (6, "0 dc 2", 0.1 * 0.3),
        (51, "0", 0.9),
        (2, "1 dc 2", 0.1 * 0.3),
        (2, "1 dc 2 again 9", 0.2 * 0.3),
        (2, "1 dc 2 extra 1", 0.3),
    ],
)
def test_odds_INF_C01_INF_C02(presence, pool, chance):
    preview = motorpool.preview(Table(cy(presence=presence)).encounter, f"gm pool Cy {pool}")
    assert preview.success.p == pytest.approx(chance)


@pytest.mark.parametrize(
    ("dice", "text"),
    [(0, "a chance die at +1 "), (1, "1 DP "), ("1 again 9", "1 DP 9-again ")],
)
def test_one_die_is_still_a_pool_INF_C02(dice, text):
    log = Table(cy(presence=6)).do(f"gm pool Cy {dice}" + hits(0))
    assert f"check, {text}" in log.replace(" →", " (").replace(":", " ")


@pytest.mark.parametrize(("got", "verdict"), [(1, "fails"), (2, "passes")])
def test_the_verdict_at_the_dc_INF_C01(got, verdict):
    assert f"Cy {verdict}" in Table(cy()).do("Cy roll str dc 2" + hits(got))


@pytest.mark.parametrize(
    ("roll", "faces", "got"),
    [
        ("dex athletics", "8 1", 0),
        ("dex athletics", "8 8", 1),
        ("man empathy", "10 8 8", 1),
        ("int science", "10 10 8 8", 0),
    ],
)
def test_untrained_rolls_INF_C05(roll, faces, got):
    assert f"with {got} successes" in Table(cy()).do(f"Cy roll {roll} @ {faces}")


@pytest.mark.parametrize(
    ("sheet", "roll", "pool"),
    [
        ({"athletics": 0, "specialties": ["all"]}, "dex athletics", "2 DP less 1"),
        ({"athletics": 1, "specialties": ["all"]}, "dex athletics", "4 DP ("),
        ({"athletics": 1}, "dex athletics", "2 DP ("),
        ({"athletics": 9}, "dex athletics", "6 DP ("),
        ({"athletics": 10}, "dex athletics", "7 DP +1 extra ("),
        ({"strength": 6}, "str", "7 DP +1 extra ("),
        ({"dexterity": 6}, "dex", "6 DP +1 extra ("),
        ({}, "dex bonus 3", "5 DP ("),
    ],
)
def test_skills_and_specialties_INF_C03_INF_C04_INF_C05(sheet, roll, pool):
    assert f"check, {pool}" in Table(cy(**sheet)).do(f"Cy roll {roll}")


@pytest.mark.parametrize(("roll", "dice"), [("int drive", 9), ("int drive specialty boat", 6)])
def test_a_drive_roll_finds_the_vehicles_specialty_INF_R03(roll, dice):
    assert f"check, {dice} DP" in Table(car()).do(f"Ada roll {roll}")


@pytest.mark.parametrize(
    ("bonuses", "defense"),
    [
        ([(2, "gear"), (3, "gear")], 5),
        ([(3, "gear"), (0, "gear")], 5),
        ([(3, "gear"), (-1, "gear")], 4),
        ([(-1, "gear"), (-1, "gear")], 0),
        ([(1, "gear"), (1, "luck")], 4),
    ],
)
def test_stacking_INF_25(bonuses, defense):
    held = [{"on": "defense", "value": value, "type": kind} for value, kind in bonuses]
    assert Table(cy(bonuses=held)).fact("Cy", "Defense") == str(defense)


@pytest.mark.parametrize(
    ("sheet", "speed"),
    [
        (cy(bonuses=[{"on": "movement", "value": -20}]), "0 m"),
        (car(acceleration=1, bonuses=[{"on": "movement", "value": -50}]), "50 m, Acceleration 1"),
    ],
)
def test_the_least_speed_INF_37_INF_R17(sheet, speed):
    assert Table(sheet).fact(sheet["name"], "Speed") == speed


@pytest.mark.parametrize(("spent", "left"), [("Cy willpower", 0), ("gm effect Cy willpower 2", 3)])
def test_points_of_willpower_INF_C08(spent, left):
    assert Table(cy(willpower=1), script=spent)["Cy"].willpower == left


def test_willpower_is_spent_once_on_each_thing_INF_C08():
    table = Table(gunner(high_speed=0), DI, script="Cy willpower; Di willpower defense")
    assert table.refuses("Cy willpower") == table.refuses("Di willpower defense") == "INF-C08"
    assert "attack, 11 DP" in table.do("gm turn Cy; Cy attack Di" + hits(0))
    assert table.fact("Di", "Defense") == "1"


@pytest.mark.parametrize(("rank", "dc"), [("", 1), ("D", 4), ("S", 36)])
def test_concentration_INF_C27(rank, dc):
    for got in (dc - 1, dc):
        assert Table(horse()).outcome(f"Ada cast Bolt {rank}", [got]) is (got == dc)


def test_only_the_better_aid_counts_INF_C24():
    table = Table(mech(), cy(5), script=f"Bo aid Cy{hits(3)}; gm turn Bo; Bo aid Cy{hits(1)}")
    assert "check, 5 DP" in table.do("Cy roll str")


@pytest.mark.parametrize(
    ("ours", "theirs", "works", "noticed"),
    [(4, 2, False, True), (5, 2, True, False), (6, 3, False, True), (0, 0, False, True)],
)
def test_a_hack_is_noticed_up_to_double_INF_C28(ours, theirs, works, noticed):
    table = Table(car(hackable=True), cy(computer=4), script="Ada end")
    log = table.do("Cy hack Car @ yes" + hits(ours) + hits(theirs))
    assert (table["Car"].out, "notices" in log) == (works, noticed)


@pytest.mark.parametrize(("got", "works"), [(0, False), (1, True)])
def test_hacking_an_empty_unranked_machine_INF_C28_INF_C29(got, works):
    table = Table(car(hackable=True, rank=None, pilot=None), cy(computer=4, side="a"))
    table.do("Cy hack Car @ yes" + hits(got))
    assert table["Car"].out == works


@pytest.mark.parametrize(("points", "dc"), [(1, 1), (500, 1), (501, 2)])
def test_the_locate_dc_INF_79(points, dc):
    assert Table(car(points=points)).fact("Car", "Locate DC") == str(dc)


@pytest.mark.parametrize("faces", ["11", "10 11"])
def test_the_chance_die_has_ten_sides_INF_C02(faces):
    with pytest.raises(InputError):
        Table(cy()).do(f"gm pool Cy 0 @ {faces}")


@pytest.mark.parametrize(("face", "dramatic"), [(1, True), (2, False)])
def test_luck_does_not_avert_a_dramatic_failure_INF_C02(face, dramatic):
    assert ("dramatic" in Table(cy(presence=51)).do(f"Cy roll str bonus -2 @ {face}")) == dramatic


def test_a_one_on_an_attacks_chance_die_is_a_plain_miss_INF_C02_INF_C09():
    table = Table(gunner(pool=2, high_speed=0), DI, script="gm turn Cy")
    assert "misses" in table.do("Cy attack Di @ 1")


@pytest.mark.parametrize(
    ("effect", "pool"), [("fear will", "4 DP ("), ("disease fortitude", "2 DP (")]
)
def test_plain_saves_INF_R18(effect, pool):
    assert f"save, {pool}" in Table(cy()).do(f"gm effect Cy {effect}")


def test_a_players_odds_leave_out_a_foes_defense_successes_INF_C09():
    table = Table(gunner(pool=3, high_speed=0), DI | {"defense_successes": 1}, script="gm turn Cy")
    (spread,) = motorpool.preview(table.encounter, "Cy attack Di", seat="Cy").spreads
    # Three dice, each worth 0.3 / (1 - 0.1).
    assert spread.mean == pytest.approx(1)


def test_a_plain_d10_has_ten_sides_INF_C06():
    table = Table({"name": "A"}, {"name": "B"}, start="gm start @ 9 @ 0")
    assert table.encounter.view().order == ("B", "A")
    with pytest.raises(InputError, match="d10 cannot show 11"):
        table.do("gm add person C @ 11")
