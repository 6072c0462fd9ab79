"""House rulings: what each does, and what its setting changes."""

import pytest

from tests.playing import cited
from tests.rulesets.infinite.table import Table, car, cy, gunner, hits, horse, mech, rival

WALL = [{"name": "Wall", "at": [5, 0], "size": 10}]


@pytest.mark.parametrize(("until", "defense"), [("next-turn", "7"), ("round-end", "3")])
def test_how_long_evading_lasts_INF_R17(until, defense):
    first = cy(initiative_roll=10, dexterity=20)
    table = Table(
        car(), first, script="Cy end; Ada evade; Ada end", settings={"evade_until": until}
    )
    assert table.fact("Car", "Defense") == defense
    table.do("Cy end")
    assert table.fact("Car", "Defense") == "3"


@pytest.mark.parametrize(
    ("free", "drive", "left"),
    [
        (True, "turn 9", "standard + swift"),
        (False, "turn 9", "swift"),
        (False, "", "standard + swift"),
    ],
)
def test_the_turn_in_driving_INF_R17(free, drive, left):
    table = Table(car(), script=f"Ada accelerate {drive}", settings={"free_turn": free})
    assert table.fact("Ada", "Actions left") == left


def test_a_failed_quick_mount_may_be_wasted_INF_R17():
    table = Table(horse(pilot=None), cy(), settings={"failed_quick_mount": "wasted"})
    table.do("Cy mount Horse quick" + hits(4))
    assert (table["Cy"].aboard, table.fact("Cy", "Actions left")) == ("", "standard + move")


@pytest.mark.parametrize(
    ("sheet", "rests"),
    [({}, False), ({"rank": None}, True), ({"rank": None, "handling": 3}, False)],
)
def test_an_assumed_rating_is_cited_INF_R17(sheet, rests):
    assert ("INF-R17" in cited(Table(car(**sheet)).encounter.apply("Car roll dex"))) == rests


@pytest.mark.parametrize(("moves", "farthest"), [(2, 20), (3, 29)])
def test_how_far_a_charge_goes_INF_R18(moves, farthest):
    def table(x):
        return Table(cy(0), cy(x, name="Di", side="a"), settings={"charge_moves": moves})

    assert table(farthest + 0.1).refuses("Cy charge Di") == "INF-R18"
    assert f"charges {9 * moves} m" in table(farthest).do("Cy charge Di")
    assert table(2.9).refuses("Cy charge Di") == "INF-R18"
    assert "+1 charge" in table(3).do("Cy charge Di")


@pytest.mark.parametrize(("meets", "pool"), [(False, "13 DP"), (True, "11 DP")])
def test_an_area_attack_and_defense_INF_R18(meets, pool):
    table = Table(car(), gunner(20, radius=2), script="Ada end", settings={"area_defense": meets})
    assert f"attack, {pool}" in table.do("Cy attack Car")


def test_creatures_go_around_obstacles_INF_R18():
    table = Table(cy(0), cy(14, name="Di", side="a"), obstacles=WALL)
    assert table.refuses("Cy move 9,0") == table.refuses("Cy charge Di") == "INF-R18"
    table.do("Cy approach Di")
    assert table["Cy"].at == (7.79, 4.5)
    assert Table(cy(0), obstacles=WALL, script="Cy move 3.5,0; Cy move 0,0")["Cy"].at == (0, 0)
    assert "moves 9" in Table(cy(0), obstacles=[WALL[0] | {"stops": False}]).do("Cy move 9,0")
    assert "moves 9" in Table(horse(flies=True, altitude=5), obstacles=WALL).do("Ada move 9,0")


def test_a_long_wall_is_followed_to_its_end_INF_R18():
    wall = [{"at": [10, y], "size": 10} for y in range(-20, 21, 2)]
    table = Table(cy(0), cy(20, name="Di", side="a"), obstacles=wall)
    while table["Cy"].at[0] < 12 and table.encounter.game.state.turns.round < 9:
        table.do("Cy approach Di; Cy end; Di end")
    assert table["Cy"].at[0] >= 12


@pytest.mark.parametrize(("coast_on", "then"), [("old-count", 20), ("round-end", 0)])
def test_a_driverless_machine_coasts_on_its_old_count_INF_R20(coast_on, then):
    table = Table(car(current_speed=20), cy(0, 50), settings={"coast_on": coast_on})
    table.do("Ada bail" + hits(9) + "; Ada end")
    assert table["Car"].at == (then, 0)
    table.do("Cy end; Ada end")
    assert table["Car"].at == (20 + then, 0)


@pytest.mark.parametrize("loss", ["gm damage Ada 8 within", "gm remove Ada"])
def test_the_count_outlasts_the_driver_INF_R20(loss):
    first = cy(0, 60, name="Di", side="a", dexterity=20)
    table = Table(car(current_speed=20), first, cy(0, 50), script=f"{loss}; Di end")
    assert (table["Car"].at, table.encounter.game.state.turns.now) == ((20, 0), "Cy")
    table.do("Cy end")
    assert table["Car"].at == (20, 0)


@pytest.mark.parametrize(("stops", "x"), [(True, 0), (False, 20)])
def test_a_wreck_INF_R20(stops, x):
    table = Table(car(current_speed=20), settings={"wreck_stops": stops})
    table.do("gm damage Car 30 @ 10 1; Ada end")
    assert table["Car"].at == (x, 0)


@pytest.mark.parametrize(("stops", "speed"), [(True, 0), (False, 30)])
def test_a_robot_after_its_charge_INF_R20(stops, speed):
    table = Table(mech(current_speed=30), cy(53.5), settings={"charge_stops": stops})
    table.do("Bo charge Cy" + hits(0) + "; Bo end")
    assert (table["Mech"].speed, table["Mech"].at) == (speed, (48, 0))
    assert Table(mech(current_speed=30), cy(54)).refuses("Bo charge Cy") == "INF-R18"


@pytest.mark.parametrize(("hurts", "lethal"), [(True, 2), (False, 0)])
def test_the_crew_in_a_crash_INF_R20(hurts, lethal):
    table = Table(car(), script="gm fall Car 18" + hits(0), settings={"crash_hurts_crew": hurts})
    assert (table["Car"].structure, table["Ada"].lethal) == (15, lethal)


def test_the_time_that_a_hack_takes_INF_R21():
    pieces = car(hackable=True, pilot=None), cy(computer=4, side="a")
    table = Table(*pieces, script="Cy hack Car @ no")
    assert table.fact("Cy", "Actions left") == "standard + move + swift"
    table = Table(*pieces, settings={"hack_turns": 2})
    for got, works in ((3, False), (4, True)):
        assert "1 of 2 turns" in table.do("Cy hack Car; Cy end")
        assert "notices" not in table.do("Cy hack Car" + hits(got) + "; Cy end")
        assert table["Car"].out == works


@pytest.mark.parametrize("shared", [False, True])
def test_who_knows_a_weak_spot_INF_R21(shared):
    pieces = car(points=500), gunner(), cy(9, name="Di", science=4)
    table = Table(*pieces, script="gm turn Di", settings={"share_weak_spots": shared})
    table.do("Di locate Car" + hits(1) + "; gm turn Cy")
    assert table["Ada"].analysis == {}
    if shared:
        assert "weak spot" in table.do("Cy attack Car tank")
    else:
        assert table.refuses("Cy attack Car tank") == "INF-79"


@pytest.mark.parametrize("kind", ["banishment", "imprisonment"])
def test_exile_INF_R21(kind):
    pieces = car(current_speed=20), rival(at=[-10, 0], current_speed=20), gunner(0, 9)
    table = Table(*pieces, script=f"gm effect Car {kind}")
    assert table.refuses("Ada drive") == "INF-R21"
    table.do("Ada end; Eve end")
    assert (table["Car"].at, table["Rival"].at) == ((0, 0), (10, 0))
    assert table.refuses("Cy attack Car") == "INF-R21"
    table.do(f"gm effect Ada fear 1; gm clear Car {kind}; Cy end; Ada drive turn -90")
    assert (table["Car"].at, table["Ada"].conditions) == ((0, -20), {"fear": 1})
    table = Table(*pieces, script=f"gm effect Car {kind}", settings={"banishment_holds": False})
    assert "drives" in table.do("Ada drive")


def test_a_chase_in_which_nobody_can_go_on_INF_R19():
    pieces = car(role="quarry"), rival(role="pursuer", at=[-40, 0], rolled_over=True)
    assert Table(*pieces).ending == "escaped"
    assert Table(*pieces, script="gm set Car rolled_over true").ending == "all stopped"


@pytest.mark.parametrize(
    ("x", "goal", "ending"),
    [
        (-399, "defeat", None),
        (-400, "defeat", "escaped"),
        (-7, "catch", "caught"),
        (-7.1, "catch", None),
    ],
)
def test_the_edges_of_a_chase_INF_R19(x, goal, ending):
    pieces = car(role="quarry", size=10), rival(role="pursuer", at=[x, 0], size=10)
    assert Table(*pieces, script="Ada drive" * (goal == "catch"), goal=goal).ending == ending


def test_one_quarry_of_two_is_stopped_INF_R19():
    spare = car(name="Van", role="quarry", at=[0, 30], rolled_over=True, driver={"name": "Di"})
    pieces = car(role="quarry"), spare, rival(role="pursuer", at=[-40, 0])
    assert [Table(*pieces, goal=goal).ending for goal in ("defeat", "catch")] == [None, "caught"]


def test_the_exiled_are_not_hacked_and_lend_no_hand_INF_R21():
    pieces = car(hackable=True, rolled_over=True, weight=9), cy(computer=4), cy(-3, name="Di")
    table = Table(*pieces, script="gm turn Cy; gm effect Di banishment")
    assert table.refuses("Cy right Car Di") == "INF-R21"
    table.do("gm effect Car banishment")
    assert table.refuses("Cy hack Car") == "INF-R21"


@pytest.mark.parametrize(("speed", "ending"), [(0, "caught"), (20, None)])
def test_a_quarry_without_power_is_caught_once_it_stops_INF_R19_INF_27(speed, ending):
    quarry = car(role="quarry", fuel=0, current_speed=speed)
    assert Table(quarry, rival(role="pursuer", at=[-40, 0])).ending == ending
