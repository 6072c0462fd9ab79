"""What is left behind by falls, blasts, turns and removals, and what menus offer."""

import pytest

import motorpool
from motorpool.engine.commands import typed_arguments
from motorpool.errors import InputError
from tests.playing import refusal
from tests.rulesets.infinite.table import Table, car, cy, gunner, hits, horse, mech, rival


def offered(table, verb):
    options = (option for option in table.encounter.options() if option.kind.verb == verb)
    return [typed_arguments(action) for option in options for action in option.legal]


def test_a_flyer_that_blows_up_drops_its_crew_INF_77():
    flyer = car(flies=True, mobility="good", altitude=9, damage=19, driver={"health": 40})
    table = Table(flyer, gunner(30), script="Ada end")
    table.do("Cy attack Car tank" + hits(2) + hits(0))
    wreck = table["Car"]
    assert (wreck.altitude, wreck.fallen, wreck.fuse, wreck.structure) == (0, 0, 0, 0)
    assert (table["Ada"].lethal, table["Ada"].altitude, table["Ada"].aboard) == (22, 0, "")


def test_a_fall_ends_on_the_ground_INF_74():
    table = Table(car(flies=True, altitude=6), script="Ada end" + hits(0))
    assert (table["Car"].fallen, table["Car"].altitude, table["Car"].structure) == (0, 0, 19)


def test_a_flying_mount_falls_with_its_rider_INF_93_INF_94():
    table = Table(horse(flies=True, altitude=6, health=9), script="Ada move 0,0 altitude 9")
    table.do("gm damage Horse 9" + hits(0))
    assert (table["Horse"].altitude, table["Horse"].aggravated, table["Ada"].lethal) == (0, 2, 3)
    assert Table(horse()).refuses("Ada move 0,0 altitude 1") == "INF-15"
    assert Table(horse(flies=True)).refuses("Ada move 16,0 altitude 13") == "INF-R18"
    assert Table(horse(flies=True), script="Ada move 16,0 altitude 12")["Ada"].altitude == 12


@pytest.mark.parametrize(("goal", "ending"), [("defeat", None), ("wreck", "b wins")])
def test_a_burning_wreck_keeps_a_fight_open_INF_R19(goal, ending):
    table = Table(car(driver={"lethal": 7}), rival(at=[90, 0]), goal=goal)
    table.do("gm damage Car 30 @ 2 @ 2")
    if not table.ending:
        table.do("gm damage Ada 1 within")
    assert table.ending == ending


@pytest.mark.parametrize("keys", [{"goal": "catch"}, {"mode": "chase"}])
def test_a_chase_needs_both_roles_INF_R19(keys):
    with pytest.raises(InputError, match=f"{next(iter(keys))}.*each role"):
        Table(car(role="quarry"), **keys)


def test_a_slight_turn_towards_a_point_INF_38():
    table = Table(car(current_speed=60))
    assert "turns 0.573° right" in table.do("Ada drive toward 100,1")
    assert (table["Car"].at, table["Car"].turned) == ((60, 0.6), 0)
    table = Table(car(current_speed=20))
    assert "turns 90° left" in table.do("Ada drive after 10 toward 10,-9")
    assert (table["Car"].at, table["Car"].turned) == ((10, -10), 2)
    assert "turns" not in Table(car(current_speed=20)).do("Ada drive toward 0,0")


def test_nothing_is_hit_twice_in_a_move_INF_56():
    table = Table(car(current_speed=40), cy(10), cy(30, 0, name="Di"))
    log = table.do("Ada drive after 9 turn 1" + hits(0) + hits(0))
    assert (log.count("over Cy"), log.count("over Di")) == (1, 1)
    twins = [{"name": "Post", "at": [x, 0], "size": 1, "hardness": 0} for x in (5, 9)]
    assert Table(car(current_speed=20), obstacles=twins).do("Ada drive").count("over Post") == 2


def test_a_parked_machine_keeps_its_victim_pinned_INF_62():
    table = Table(car(current_speed=20), cy(20), script="Ada drive" + hits(0))
    table.do("gm turn Ada; Ada brake")
    assert table["Cy"].held_by == "Car"


def test_two_driverless_machines_meet_INF_64():
    pieces = car(pilot=None, current_speed=30), rival(pilot=None, at=[20, 0], current_speed=10)
    log = Table(*pieces, cy(0, 50, side="a"), goal="wreck").do("Cy end")
    assert "Neither Car nor Rival gives way" in log and log.count("rolls over") == 2


def test_nothing_goes_below_zero_INF_54_INF_C09_INF_C22():
    assert Table(car(current_speed=5), script="Ada e-brake" + hits(9))["Car"].speed == 0
    table = Table(gunner(type="melee"), cy(4, name="Di", prone=True, dexterity=1))
    assert "attack, 13 DP" in table.do("Cy attack Di" + hits(0))
    assert "all-out" not in Table(mech(mobility="none"), cy(5)).do("Bo attack Cy all-out")
    table = Table(car(), gunner(), script="Ada end; Cy attack Car" + hits(4))
    assert (table["Car"].structure, table.fact("Car", "Defense successes")) == (19, "0")


def test_immunity_of_every_party_INF_05_INF_17():
    table = Table(car(immunities=["time"], pilot=None))
    assert table.outcome("gm effect Car time", []) is False
    table = Table(car(immunities={"physical": "D"}), script="gm damage Car 9 slashing rank D")
    assert table["Car"].structure == 20
    table.do("gm damage Car 9 slashing rank C")
    assert table["Car"].structure == 14


def test_a_removed_piece_leaves_no_trace():
    pieces = car(), rival(at=[0, 50]), cy(0, 53, side="a"), cy(9, name="Di", side="a")
    table = Table(*pieces, script="Ada evade; Ada end; Eve evade; gm remove Eve")
    assert (table["Car"].station, table["Rival"].station) == ("Ada", "")
    table = Table(car(type="light", weight=9, pilot=None), cy(), cy(9, name="Di"))
    table.do("Cy carry Car; gm remove Di")
    assert table["Cy"].carrying == "Car"
    table.do("gm remove Car")
    assert table["Cy"].carrying == ""


def test_each_turn_gives_one_of_each_action_INF_C07_INF_94():
    table = Table(horse(fights=True, pilot=None, initiative_roll=10), cy(30))
    assert table.fact("Horse", "Actions left") == "standard + move + swift"
    table.do("Horse end; Cy end")
    assert table.encounter.game.state.turns.round == 2
    table = Table(horse(), script="Ada control")
    assert table.fact("Horse", "Actions left") == "standard + move + swift"
    assert table.refuses("Ada control") == "INF-88"


def test_what_menus_offer():
    assert offered(Table(car()), "turn") == ["-90", "90"]
    assert offered(Table(car(mobility="good")), "turn") == ["-90", "90"]
    assert offered(Table(car(mobility="clumsy")), "drive") == ["", "turn -45", "turn 45"]
    turns = [f"turn {turn}" for turn in (-90, -45, 45, 90, 180)]
    flyer = car(mobility="good", flies=True, altitude=10, current_speed=10)
    assert offered(Table(flyer), "drive") == ["", *turns, "climb 10", "climb -10"]
    assert offered(Table(cy(0)), "move") == ["0,-9", "9,0", "0,9", "-9,0"]
    table = Table(mech(), cy(5), script="Bo grapple Cy" + hits(1) + hits(1) + hits(0))
    assert (offered(table, "release"), offered(table, "drag")) == (["Cy"], ["Cy -1,0"])
    assert len(offered(Table(cy(0, side="a", name="Di"), cy(50, count=12)), "approach")) == 8


def test_where_a_ram_will_end_is_traced():
    table = Table(car(current_speed=20), cy(10, 5))
    trace = table.encounter.parse("Ada drive after 10 turn 90").trace(table.encounter.game)
    assert (trace.points, trace[1]) == (((0, 0), (10, 0), (10, 10)), "Cy")


def test_an_animal_is_clung_to_and_never_entered_INF_89():
    table = Table(horse(pilot=None, mount=False), cy())
    assert table.refuses("Cy enter Horse") == "INF-89"
    table.do("Cy enter Horse clinging")
    assert (table["Cy"].aboard, table["Cy"].clinging, table["Horse"].pilot) == ("Horse", True, "")


def test_a_holder_who_is_held_lets_go_on_collapsing_INF_C23_INF_C16():
    win = hits(1) + hits(1) + hits(0)
    table = Table(cy(), cy(4, name="Di", side="a"), cy(50, name="Ed"))
    table.do(f"gm turn Cy; Cy grapple Di{win}; gm turn Di; Di grapple Cy{win}; gm damage Cy 30")
    assert (table["Di"].held_by, table["Cy"].held_by) == ("", "Di")


def test_a_wreck_still_pins_what_is_under_it_INF_62_INF_76():
    table = Table(car(current_speed=20), cy(20), script="Ada drive" + hits(0))
    table.do("gm damage Car 30 @ 10 1")
    assert (table["Car"].condition, table["Cy"].held_by) == ("disabled", "Car")


@pytest.mark.parametrize("parting", ["gm effect Car teleport to 50,0", "gm move Car 50,0"])
def test_a_carried_machine_can_be_taken_away_INF_44(parting):
    table = Table(car(type="light", weight=9, pilot=None), cy(), script="Cy carry Car")
    table.do(f"{parting}; Cy move 3,5")
    assert (table["Cy"].carrying, table["Car"].at) == ("", (50, 0))


@pytest.mark.parametrize("next_turn", ["Ada end; Cy end", "gm turn Ada"])
def test_a_mount_that_was_left_starts_afresh_INF_87_INF_88(next_turn):
    table = Table(horse(), cy(0, 50), script="Ada move 5,0; Ada move 9,0; Ada dismount")
    table.do(f"{next_turn}; Ada mount Horse; Ada move 20,0")
    assert (table["Horse"].at, table.fact("Ada", "Actions left")) == ((20, 0), "standard")


def test_the_next_rider_finds_a_mount_fresh_a_round_later_INF_87_INF_88():
    table = Table(horse(), cy(9, 2), script="Ada move 5,0; Ada move 9,0; Ada dismount; Ada end")
    assert "spends a swift action" in table.do("Cy mount Horse; Cy end; Ada end; Cy move 20,0")


def test_a_removal_leaves_the_others_as_they_were():
    clinger = {"name": "Di", "clinging": True}
    table = Table(car(current_speed=20, crew=[clinger]), cy(20), cy(0, 50, name="Ed"))
    table.do(f"gm turn Ada; Ada drive{hits(0)}; Di willpower; gm remove Ed")
    assert (table["Car"].crew, table["Di"].clinging) == (["Ada", "Di"], True)
    assert table.fact("Di", "Seat") == "clinging" and "Willpower" in table.do("Di roll str")
    assert table.encounter.game.rules.status(table.encounter.game, "Cy").conditions == ("pinned",)
    table.do("gm remove Car")
    assert (table["Ada"].aboard, table["Di"].clinging, table["Cy"].held_by) == ("", False, "")


def test_one_who_clings_may_climb_in_but_not_across_INF_48_INF_51():
    table = Table(car(pilot=None), rival(pilot=None, at=[3, 0]), cy(0, 2))
    table.do("Cy enter Car clinging")
    assert table.refuses("Cy enter Rival") == "INF-48"
    table.do("Cy enter Car")
    assert (table["Car"].crew, table["Car"].pilot, table["Cy"].clinging) == (["Cy"], "Cy", False)


@pytest.mark.parametrize(("upturned", "rule"), [(False, "INF-48"), (True, "INF-67")])
def test_the_rule_behind_getting_in_INF_48_INF_67(upturned, rule):
    lines = Table(car(pilot=None, rolled_over=upturned), cy()).encounter.apply("Cy enter Car")
    assert [line.rule for line in lines if "gets into" in line.text] == [rule]


def test_what_is_carried_can_be_put_down_INF_44():
    table = Table(car(type="light", weight=9, pilot=None), cy())
    table.do("Cy carry Car; Cy move 3,5; Cy end; Cy put-down Car; Cy move 3,9")
    assert (table["Cy"].carrying, table["Car"].at) == ("", (3, 5))


@pytest.mark.parametrize(("radius", "ending"), [(0, "b wins"), (9, "all down")])
def test_a_fight_of_two_sides_ends_with_a_blow_INF_R19(radius, ending):
    shooter = gunner(radius=radius) | {"health": 1, "initiative_roll": 10}
    table = Table(shooter, cy(9, name="Di", side="a", health=1))
    table.do("Cy attack Di" + hits(1) + (hits(0) * 2 if radius else ""))
    assert table.ending == ending


def test_a_hidden_foe_does_not_empty_the_seats_that_a_player_sees_INF_45():
    table = Table(car(passengers=1, crew=["Di"]), cy(side="a"), cy(50, name="Ed", hidden=True))
    table.do("gm turn Cy")
    assert refusal(table.encounter, "Cy enter Car", "Cy").rule == "INF-45"
    assert "no seat" in motorpool.preview(table.encounter, "Cy enter Car", seat="Cy").refused
