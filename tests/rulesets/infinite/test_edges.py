"""Boundaries, ties, and whether each action counts as a success."""

import pytest

import motorpool
from motorpool.errors import InputError
from tests.playing import cited, said
from tests.rulesets.infinite.table import Table, car, cy, gunner, hits, horse, mech, rival

CALM = {"speed_rollover": False, "ram_rollover": False}
HELD = "Bo grapple Cy" + hits(1) + hits(1) + hits(0) + "; gm turn Bo"


@pytest.mark.parametrize(
    ("pieces", "before", "command", "failing", "passing"),
    [
        ((mech(), cy(5)), "", "Bo attack Cy", [0], [1]),
        ((car(), gunner()), "Ada end", "Cy attack Car", [3], [4]),
        ((car(), gunner(20, radius=1)), "Ada end", "Cy attack Car", [0], [4, 0]),
        ((car(), gunner(20, radius=1)), "Ada end", "Cy attack Car", [4, 1], [4, 0]),
        ((car(), cy(strength=5)), "Ada end", "Cy breach Car", [3], [4]),
        ((car(current_speed=5),), "", "Ada emergency-brake", [1], [2]),
        ((mech(), cy(5)), "", "Bo bull-rush Cy", [1, 2, 2], [1, 3, 2]),
        ((mech(), cy(5)), "", "Bo bull-rush Cy", [0], [1, 1, 0]),
        ((mech(), cy(5, lethal=30)), "gm play-on", "Bo bull-rush Cy", [1, 0], [1, 1]),
        ((mech(), cy(5, lethal=30)), "gm play-on", "Bo grapple Cy", [1, 0], [1, 1]),
        ((mech(), cy(5)), "", "Bo trip Cy", [1, 0, 0], [1, 1, 0]),
        ((mech(), cy(5)), "", "Bo aid Cy", [0], [1]),
        ((mech(), cy(5)), HELD, "Bo throw Cy", [0], [1, 0]),
        ((mech(), cy(5)), HELD, "Bo throw Cy", [2, 2], [2, 1]),
        ((horse(),), "", "Ada pick-up", [7], [8]),
        ((car(points=1000), cy(science=2)), "Ada end", "Cy locate Car", [1], [2]),
        ((cy(),), "", "Cy roll str", [0], [1]),
        ((cy(),), "", "gm pool Cy 3", [0], [1]),
        ((cy(),), "", "gm pool Cy 3 dc 2", [1], [2]),
        ((cy(),), "", "gm effect Cy fear will", [1], [0]),
        ((car(),), "", "gm effect Car fear 2 will", [2], [1]),
        ((car(),), "", "gm effect Car time will", [1], [0]),
        ((car(),), "", "gm damage Car 5 reflex", [2], [1]),
        ((car(),), "", "gm damage Car 5 reflex area", [2], [1]),
    ],
)
def test_what_counts_as_success(pieces, before, command, failing, passing):
    assert Table(*pieces, script=before).outcome(command, failing) is False
    assert Table(*pieces, script=before).outcome(command, passing) is True


@pytest.mark.parametrize(
    ("own", "size", "lost"), [(10, 5, 0), (11, 5, 5), (11, 9, 1), (11, 10, 0), (11, 11, 0)]
)
def test_small_targets_INF_32(own, size, lost):
    table = Table(car(size=own, weapons=[{"name": "Gun", "pool": 9}]), cy(20, size=size))
    lines = table.encounter.apply("Ada attack Cy")
    assert f"attack, {9 - lost} DP" in said(lines)
    assert ("INF-32" in cited(lines)) == bool(lost)


@pytest.mark.parametrize(("kind", "units"), [("gun", 5), ("cannon", 4)])
def test_the_longest_shot_INF_C10(kind, units):
    def table(x):
        return Table(car(), gunner(x, type=kind, range=10, high_speed=5), script="Ada end")

    assert f"attack, {13 - 2 * units} DP" in table(10 * units).do("Cy attack Car")
    assert table(10 * units + 0.1).refuses("Cy attack Car") == "INF-C10"


@pytest.mark.parametrize(
    ("weapon", "defense"),
    [
        ({"type": "bow"}, 19),
        ({"type": "gun"}, 14),
        ({"type": "energy"}, 11),
        ({"high_speed": 30}, 6),
        ({"high_speed": 30, "armor_piercing": 3}, 3),
        ({"high_speed": 30, "armor_piercing": 9}, 2),
    ],
)
def test_what_is_stripped_INF_C11_INF_C12(weapon, defense):
    guarded = {"dexterity": 9, "perception": 9, "dodge": 3, "insight": 2, "shield": 1, "armor": 3}
    table = Table(gunner(pool=30, **weapon), cy(9, name="Di", side="a", **guarded))
    assert f"attack, {30 - defense} DP" in table.do("gm turn Cy; Cy attack Di")


@pytest.mark.parametrize(
    ("dodge", "base", "total"), [(0, 2, 9), (2, 4, 11), (3, 5, 12), (4, 5, 13)]
)
def test_size_comes_off_dodge_first_INF_31_INF_C22(dodge, base, total):
    table = Table(mech(dodge=dodge), cy(5))
    assert [table.fact("Mech", label) for label in ("Base Defense", "Defense")] == [
        *(str(base), str(total))
    ]
    assert f"+{base} all-out" in table.do("Bo attack Cy all-out" + hits(0))
    assert table.fact("Mech", "Defense") == str(total - base)
    assert table.fact("Mech", "Defense successes") == "0"


def test_all_out_is_half_strength_INF_C22():
    table = Table(cy(0, strength=5, dexterity=5, perception=5), cy(2, name="Di", side="a"))
    assert "+2 all-out" in table.do("Cy attack Di all-out" + hits(0))


def test_some_defense_successes_INF_C09():
    table = Table(mech(), gunner(8, high_speed=0, pool=12), script="Bo end")
    table.do("Cy attack Mech @ none @ 1 1 1")
    assert table.fact("Mech", "Defense successes") == "4"
    for answer, left in (("some", "3"), ("some @ 0", "4"), ("some @ 3", "1")):
        table = Table(mech(), gunner(8, high_speed=0), script=f"Bo end; Cy attack Mech @ {answer}")
        assert table.fact("Mech", "Defense successes") == left


def test_a_wreck_keeps_only_its_armor_INF_76():
    kit = {"dodge": 3, "insight": 2, "bonuses": [{"on": "defense", "value": 4}]}
    assert Table(car(**kit)).fact("Car", "Defense") == "12"
    table = Table(car(disabled=True, **kit))
    assert [table.fact("Car", label) for label in ("Defense", "Defense successes")] == ["2", "0"]


def test_prone_in_melee_and_in_a_blast_INF_C26_INF_C15():
    table = Table(gunner(type="melee"), cy(4, name="Di", side="a", prone=True, armor=3, shield=1))
    assert "attack, 9 DP" in table.do("Cy attack Di" + hits(0))
    assert "save, 7 DP" in table.do("gm damage Di 1 area reflex piercing 1")
    assert "save, 4 DP" in table.do("gm damage Di 1 area reflex piercing 9")
    assert "save, 32 DP" in Table(mech(), script="Bo total-defense").do(
        "gm damage Mech 9 area reflex piercing 4"
    )


@pytest.mark.parametrize(
    ("sheet", "blow", "track"),
    [
        ({"armor": 3}, "4 grade A", (0, 2, 0)),
        ({"armor": 3}, "5 grade A", (0, 0, 3)),
        ({"armor": 3}, "4 grade B", (0, 0, 0)),
        ({"armor": 3}, "1", (0, 0, 0)),
        ({"armor": 3}, "4 piercing 2", (0, 2, 0)),
        ({"armor": 3}, "4 piercing 3", (0, 4, 0)),
        ({"armor": 3, "shield": 3}, "4 piercing 3", (2, 0, 0)),
        ({"armor": 3}, "4 unavoidable", (0, 4, 0)),
        ({}, "4", (0, 2, 0)),
    ],
)
def test_sealed_INF_C15_INF_C12(sheet, blow, track):
    assert Table(cy(sealed=2, **sheet), script=f"gm damage Cy {blow} area").track("Cy") == track


@pytest.mark.parametrize(("more", "lost"), [("", 6), ("piercing 2", 6), ("piercing 9", 9)])
@pytest.mark.parametrize("area", ["", "area"])
def test_piercing_left_for_hardness_INF_35(more, area, lost):
    assert Table(car(), script=f"gm damage Car 9 {more} {area}")["Car"].structure == 20 - lost


def test_nothing_is_healed_by_a_weak_blow_INF_C14():
    table = Table(cy(damage_reduction=5, lethal=1), script="gm damage Cy 2; gm effect Cy fire")
    assert table.track("Cy") == (0, 1, 0)
    pieces = car(), gunner(penetrating=True)
    assert Table(*pieces, script="Ada end; Cy attack Ada" + hits(1)).track("Ada") == (0, 0, 0)


@pytest.mark.parametrize("target", ["Ada", "Car"])
def test_a_mental_weapon_passes_the_hull_INF_04(target):
    table = Table(car(points=5000), gunner(damage_type="mental"), script="Ada end")
    assert "weak spot" not in table.do(f"Cy attack {target}" + hits(2))
    assert (table["Ada"].lethal, table["Car"].structure) == (2, 20)


def test_a_coup_de_grace_counts_each_die_INF_C25():
    table = Table(gunner(pool=3), cy(9, name="Di", lethal=30, armor=3))
    assert "all 0 dice" in table.do("gm set Di armor 9; Cy attack Di coup called 1")
    table.do("gm set Di armor 1; gm turn Cy; Cy attack Di coup called 1")
    assert table["Di"].aggravated == 1


@pytest.mark.parametrize(("read", "knows"), [("Car", False), ("car port", True)])
def test_a_blueprint_is_of_one_model_INF_79(read, knows):
    table = Table(car(name="Car Port 2", points=500), cy(blueprints=[read]), script="Ada end")
    assert ("needs no roll" in table.do("Cy locate Car Port 2")) == knows
    assert table["Cy"].actions.standard == knows


def test_aid_helps_an_extended_roll_and_willpower_does_not_INF_C08():
    pieces = car(points=5000, at=[50, 0]), cy(science=2, builds="D"), cy(4, name="Di")
    table = Table(*pieces, script="gm turn Di; Di aid Cy" + hits(1) + "; gm turn Cy; Cy willpower")
    assert "analysis, 4 DP" in table.do("Cy locate Car")
    assert "check, 5 DP" in table.do("Cy roll str") and table["Cy"].willpower == 3


@pytest.mark.parametrize(("speed", "need"), [(10, 1), (20, 1), (30, 2), (70, 4)])
def test_staying_upright_in_a_ram_INF_71(speed, need):
    for got in (need - 1, need):
        table = Table(car(current_speed=speed), rival(at=[8, 0]))
        table.do("Ada drive" + hits(got) + hits(9))
        assert (table["Car"].rolled_over, table["Rival"].rolled_over) == (got < need, False)


@pytest.mark.parametrize(("speed", "lethal"), [(40, 0), (50, 1), (60, 1), (70, 2)])
def test_the_crews_half_INF_60(speed, lethal):
    table = Table(car(current_speed=speed), rival(at=[8, 0]), script="Ada drive", settings=CALM)
    assert (table["Ada"].lethal, table["Eve"].lethal) == (lethal, lethal)


@pytest.mark.parametrize(("size", "tips"), [(36, False), (37, True)])
def test_under_a_giant_INF_72(size, tips):
    table = Table(car(size=size, current_speed=40), rival(at=[20, 0]), script="Ada drive")
    assert table["Rival"].rolled_over == tips


@pytest.mark.parametrize(("heading", "speed"), [(135, 10), (136, 40), (224, 40), (-45, 70)])
def test_the_arcs_of_a_collision_INF_R09(heading, speed):
    other = rival(at=[30, 0], heading=heading, current_speed=30)
    assert f"at {speed} m a round:" in Table(car(current_speed=40), other).do("Ada drive")


@pytest.mark.parametrize(
    ("ours", "theirs", "rolls", "xs"),
    [
        ({}, {"current_speed": 1}, [2, 2], (27.6, 30)),
        ({}, {"current_speed": 1}, [2, 1], (27.6, 31)),
        ({}, {"current_speed": 1}, [1, 2], (26.6, 30)),
        ({}, {"current_speed": 1, "pilot": None}, [2], (27.6, 32)),
        ({"pilot": None}, {"current_speed": 1}, [2], (25.6, 30)),
    ],
)
def test_who_gives_way_INF_64_INF_C29(ours, theirs, rolls, xs):
    other = rival(at=[30, 0], heading="west", **theirs)
    table = Table(car(current_speed=60, **ours), other, settings=CALM)
    table.do("gm turn Eve; Eve drive turn 0; gm move Rival 30,0" if ours else "")
    table.do("end" + "".join(map(hits, rolls)))
    assert (table["Car"].at[0], table["Rival"].at[0]) == xs


@pytest.mark.parametrize(("intelligence", "pool"), [(6, "12 DP"), (7, "12 DP +1 extra (+7 INT")])
def test_output_or_intelligence_INF_64_INF_R04(intelligence, pool):
    ours = car(current_speed=20, driver={"intelligence": intelligence})
    log = Table(ours, rival(at=[9, 0], current_speed=1)).do("Ada drive")
    assert f"Car rolls collision, {pool}" in log
    assert ("Car rolls collision, 12 DP +1 extra (+6 Output" in log) == (intelligence == 6)


@pytest.mark.parametrize(
    ("at", "hit"),
    [
        ((21.5, 0), True),
        ((21.6, 0), False),
        ((9, 1.49), True),
        ((9, 1.51), False),
        ((9, -1.49), True),
        ((9, -1.51), False),
        ((0.5, 0), True),
        ((-0.5, 0), False),
    ],
)
def test_what_lies_in_the_path_INF_R18(at, hit):
    assert ("Cy" in Table(car(size=10, current_speed=20), cy(*at)).do("Ada drive")) == hit


@pytest.mark.parametrize(("altitude", "hit"), [(1, True), (2, False)])
def test_a_flyer_passes_overhead_INF_R18(altitude, hit):
    flyer = car(size=15, flies=True, mobility="good", altitude=altitude, current_speed=20)
    assert ("Cy" in Table(flyer, cy(9)).do("Ada drive")) == hit
    assert ("rams" in Table(flyer, obstacles=[{"at": [9, 0], "size": 5}]).do("Ada drive")) is False


def test_a_flyer_dives_on_its_target_INF_52_INF_74():
    flyer = car(flies=True, mobility="good", altitude=30, current_speed=50)
    table = Table(flyer, cy(40))
    assert table.refuses("Ada drive climb -31") == table.refuses("Ada drive climb 51") == "INF-52"
    assert table.refuses("Ada drive climb 30 after 41 turn 9") == "INF-52"
    assert table.outcome("Ada ram Cy", [0]) is True
    assert (table["Car"].altitude, table["Car"].at, table["Cy"].lethal) == (0, (40, 0), 5)
    assert Table(flyer, script="Ada drive climb 50")["Car"].altitude == 80
    assert Table(flyer, script="Ada drive after 50 turn 90")["Car"].heading == 180
    assert not Table(flyer | {"mobility": "average"}, script="Ada drive")["Car"].fallen


def test_a_weak_obstacle_is_driven_through_INF_61_INF_63():
    def after(**wall):
        fence = [{"at": [9, 0], "size": 8, "hardness": 1, "stops": False} | wall]
        return Table(car(current_speed=20), script="Ada drive", obstacles=fence, settings=CALM)

    assert [after(**w)["Car"].speed for w in ({}, {"hardness": 2}, {"hardness": 9})] == [20, 0, 0]
    assert [after(stops=True, size=size)["Car"].speed for size in (6, 7)] == [20, 0]


def test_a_granted_move_on_foot_or_mounted_INF_15():
    table = Table(horse(), cy(0, 30), script="gm effect Cy move; Cy move 5,30")
    assert table["Cy"].at == (5, 30)
    table.refuses("Cy move 6,30")
    table.do("Ada end; gm effect Ada move; Ada approach Cy")
    assert table["Horse"].at == (3.29, 19.73)


def test_only_the_one_set_upon_counts_the_mount_INF_96():
    win = hits(1) + hits(1) + hits(0)
    log = Table(horse(), cy(2, size=7)).do("Ada grapple Cy" + win)
    assert "-2 Size" in log and log.count("Size") == 1


def test_overrun_meets_the_better_score_INF_C24():
    for sheet, score in (({"strength": 3}, "+3 STR"), ({"dexterity": 3}, "+3 DEX"), ({}, "+2 STR")):
        assert score in Table(mech(), cy(5, **sheet)).do("Bo overrun Cy")


def test_dragging_INF_C18_INF_C23():
    def holding(weight):
        grab = "gm turn Cy; Cy grapple Car" + hits(1) + hits(1)
        return Table(car(weight=weight, pilot=None), cy(), script=grab)

    assert holding(251).refuses("Cy drag Car 4,0") == "INF-C18"
    table = holding(250)
    assert table.refuses("Cy drag Car 12.1,0") == "INF-R18"
    table.do("Cy drag Car 3,9; Cy release Car")
    assert (table["Cy"].at, table["Car"].at, table["Car"].held_by) == ((3, 9), (0, 9), "")


def test_a_held_robot_stops_INF_C23():
    table = Table(mech(), rival(at=[6, 0], current_speed=30))
    table.do("Bo grapple Rival @ none" + hits(1) + hits(1) + hits(0) + "; Bo end")
    assert (table["Rival"].speed, table.refuses("Eve drive")) == (0, "INF-C23")


@pytest.mark.parametrize(("weight", "able"), [(250, True), (251, False)])
def test_just_strong_enough_INF_68_INF_73_INF_44(weight, able):
    for sheet, command in (
        (car(weight=weight, rolled_over=True, pilot=None), "Cy right Car"),
        (car(weight=weight, pilot=None), "Cy flip Car"),
        (car(weight=weight - 200, pilot=None, type="light"), "Cy carry Car"),
    ):
        table = Table(sheet, cy())
        assert table.do(command) if able else table.refuses(command)


def test_where_one_steps_off_INF_49():
    assert Table(car(), script="Ada bail")["Ada"].at == (0, 2.2)
    table = Table(car(rolled_over=True), cy(), script="Ada end; Cy enter Car clinging; Cy bail")
    assert table.fact("Cy", "Actions left") == "swift"


@pytest.mark.parametrize(("x", "near"), [(3.7, True), (3.75, False)])
def test_reach_INF_R18(x, near):
    table = Table(car(pilot=None), cy(x))
    assert table.do("Cy enter Car") if near else table.refuses("Cy enter Car") == "INF-48"


def test_initiative_ties_are_rolled_off_INF_C06():
    for faces, order in (("@ 2 @ 3", ("B", "A")), ("@ 3 @ 2", ("A", "B"))):
        table = Table({"name": "A"}, {"name": "B"}, start=f"gm start @ 5 @ 5 {faces}")
        assert table.encounter.view().order == order
    assert "tie" not in table.do("gm add person C @ 4")
    assert "tie" in table.do("gm add person D @ 5")
    table = Table({"name": "A", "dex": 3}, {"name": "B", "com": 3}, start="gm start @ 5 @ 5")
    assert table.encounter.view().order == ("B", "A")


def test_the_dying_lose_a_box_each_round_INF_C16():
    table = Table(cy(health=3, bashing=1, lethal=1, aggravated=1), cy(9, name="Di"))
    assert "is dying" in table.do("Di end") and table.track("Cy") == (0, 1, 2)
    assert "is dead" in table.do("Di end") and table.track("Cy") == (0, 0, 3)
    table.do("gm effect Cy healing 3")
    assert table["Cy"].out


def test_death_leaves_no_box_INF_06():
    assert Table(cy(health=5, lethal=2), script="gm effect Cy death").track("Cy") == (0, 0, 5)


def test_power_and_repair_in_small_amounts_INF_27_INF_84():
    table = Table(car(rank="B", tank=5, fuel=0, hole=2), script="gm refuel Car 1; gm repair Car 3")
    assert (table["Car"].fuel, table["Car"].hole, table["Car"].structure) == (2, 1, 10)
    assert "2 × fusion" in table.do("gm refuel Car 9") and "0 × fusion" in table.do("gm refuel Car")


def test_ammunition_is_spent_one_at_a_time_INF_30():
    table = Table(car(), gunner(ammo=3) | {"ammo": {"Gun": 2}}, script="Ada end; Cy attack Car")
    game = table.encounter.game
    assert game.rules.carry_over(game, "Cy")["ammo"] == {"Gun": 1}
    with pytest.raises(InputError, match="no weapon called"):
        Table(cy(ammo={"Gun": 1}))


def test_a_total_loss_carries_over_INF_78():
    game = Table(car(), script="gm damage Car 30 @ 2 @ 2").encounter.game
    again = Table(car(**game.rules.carry_over(game, "Car")))
    assert (again.refuses("gm repair Car 5"), again["Ada"].aboard) == ("INF-78", "")
    assert again["Car"].structure == 0


@pytest.mark.parametrize(("damage", "track"), [(5, (0, 5, 0)), (14, (0, 10, 2))])
def test_a_mounts_wounds_carry_over(damage, track):
    game = Table(horse(pilot=None), script=f"gm damage Horse {damage}").encounter.game
    assert Table(horse(**game.rules.carry_over(game, "Horse"))).track("Horse") == track


def test_the_gms_edits_are_put_in_order():
    table = Table(car(current_speed=100), horse(at=[9, 9], pilot=None))
    assert "no faster" not in table.do("gm set Car structure 99")
    assert "no faster" in table.do("gm set Car speed 101")
    table.do("gm set Car lethal 3; gm set Car fuse 4; gm set Horse speed 5; gm set Ada altitude 4")
    assert (table["Car"].structure, table["Car"].speed, table["Car"].fuse) == (20, 100, 0)
    assert (table.track("Car"), table["Horse"].speed, table["Ada"].altitude) == ((0, 0, 0), 0, 0)
    table.do("gm set Car condition burning")
    assert (table["Car"].fuse, table["Car"].speed) == (1, 0)


def test_a_player_learns_no_reflex_pool_from_a_strike():
    def seen(athletics):
        table = Table(car(current_speed=50), cy(10, athletics=athletics))
        table.do("Ada drive strike" + hits(7) + hits(0))
        return table.seen_by("Ada")

    assert seen(0) == seen(9)


def test_a_preview_agrees_with_the_book():
    preview = motorpool.preview(Table(cy()).encounter, "gm pool Cy 1")
    assert preview.success.p == pytest.approx(0.3)


def test_the_chance_die_has_no_extra_successes_and_explodes_INF_C02():
    assert "with 3 successes" in Table(cy()).do("gm pool Cy 0 extra 2 @ 10 10 8")
    assert "with 3 successes" in Table(cy()).do("gm pool Cy 1 extra 2 @ 8")
    assert "+2 DEX)" in Table(cy()).do("Cy roll dex")
