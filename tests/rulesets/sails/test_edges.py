"""Defaults, boundaries and ties across the rules."""

import pytest

from motorpool.errors import InputError
from motorpool.rulesets.sails.distance import between
from tests.playing import cited, refusal, said
from tests.rulesets.sails.table import (
    asked,
    chase,
    conditions,
    dice,
    facts,
    fight,
    hand,
    lp,
    state,
    succeeds,
    thrown,
)

ROUND = "Ana end\nBo end\n"


@pytest.mark.parametrize(
    ("scale", "room"), [("personal", 2), ("standard", 5), ("large", 20), ("massive", None)]
)
def test_ss_05_ss_06_ss_07_ss_08_ss_r07_how_many_fit(scale, room):
    def crowded(aboard):
        crew = [{"name": "Extra", "count": aboard - 1, "background": True}]
        car = {"scale": scale, "bonus": [], "crew": crew}
        return "crowded" in said(fight(car=car).log())

    assert not crowded(room or 40)
    assert not room or crowded(room + 1)


def test_ss_c23_getting_off_leaves_the_others_aboard():
    encounter = fight("Ana disembark", {"crew": [hand("Cy"), hand("Di", 2)]})
    tank = state(encounter, "Tank")
    assert (tank.occupants, tank.pilot, state(encounter, "Ana").actions) == (["Cy", "Di"], "", 1)
    passenger = fight("gm turn Cy\nCy disembark", {"crew": [hand("Cy", station="gunner")]})
    assert (state(passenger, "Tank").pilot, state(passenger, "Cy").station) == ("Ana", "")


def test_ss_24_only_a_roll_hurts_those_aboard():
    script = f"Ana ram Car @ 6 1 1 1 @ {dice(0, 6)}"
    encounter = fight(script, range="close", settings={"ram_recoil": 6})
    assert lp(encounter, "Tank", "Ana") == [7, 6]


def test_ss_24_ss_c17_those_aboard_can_all_go_down_with_the_vehicle_whole():
    pilot = hand("Bo", lp=2)
    encounter = fight(f"Ana fire Car @ {dice(5, 8)} @ {dice(0, 6)}", car={"pilot": pilot})
    assert (lp(encounter, "Car", "Bo"), encounter.ending) == ([4, 0], None)
    assert "Bo is out." in said(encounter.log())


def test_ss_c12_one_point_gets_through_and_none_is_a_miss():
    for stopped, lands in ((1, True), (2, False)):
        answers = "successes 2", f"successes {stopped}"
        assert succeeds(fight(), "Ana fire Car", *answers) is lands


@pytest.mark.parametrize(("limit", "defended"), [(0, 0), (1, 1), (2, 2), ("unlimited", 3)])
def test_ss_c11_each_defence_rolled_counts_once(limit, defended):
    encounter = fight(range="close", settings={"defences_per_round": limit, "actions": 3})
    for _ in range(3):
        encounter.apply("Ana ram Car @ 6 1 1 1")
    assert said(encounter.log()).count("Car rolls Endure") == defended


def test_ss_c11_ss_26_people_too_are_fresh_each_round():
    keys = {"range": "close", "settings": {"defences_per_round": 1}}
    encounter = fight("Ana ram Cy @ 6 1 1 1 @ 1 1 1 1", people=[hand("Cy", side="locals")], **keys)
    assert asked(encounter, "Ana ram Cy").why == "ram"
    for command in ("Ana end", "Bo end", "Cy heal @ 1 1 1 1", "Cy end"):
        encounter.apply(command)
    assert (state(encounter, "Cy").defences, state(encounter, "Cy").mended) == (0, False)
    assert encounter.game.state.turns.round == 2


def test_ss_c14_a_counter_asks_its_trait_only_when_there_is_a_choice():
    assert asked(fight(range="close"), "Ana ram Car @ counter").why == "ram"


def test_ss_c14_a_tied_counter_hurts_nobody():
    lines = fight(range="close").apply("Ana ram Car @ counter @ 6 1 1 1 @ 6 1 1 1 1")
    assert lines[-1].text == "Car Counters it."


def test_ss_r18_a_counter_strikes_the_vehicle_that_shelters_its_attacker():
    script = "Ana attack Car @ counter @ 6 1 1 1 @ 6 6 6 1 1"
    sheltered = fight(script, range="close")
    assert lp(sheltered, "Tank", "Ana") == [11, 6] and "SS-R18" in cited(sheltered.log())
    assert lp(fight(script, {"exposed": True}, range="close"), "Tank", "Ana") == [13, 4]


def test_ss_c21_the_unconscious_only_endure():
    people = [hand("Cy", side="locals", tribulations=["unconscious"])]
    assert asked(fight(people=people, range="close"), "Ana ram Cy").options == ("endure",)


def test_ss_r18_a_vehicle_cannot_attack_itself_or_those_aboard():
    encounter = fight(tank={"crew": [hand("Cy")]})
    assert refusal(encounter, "Ana fire Cy").rule == "SS-R18"
    assert refusal(encounter, "Ana fire Tank").rule == "SS-C10"


@pytest.mark.parametrize("name", ["tired", "burning", "grappled", "frozen", "impaired"])
@pytest.mark.parametrize("sixes", [0, 1])
def test_ss_c19_one_success_ends_what_no_attack_caused(name, sixes):
    encounter = fight(f"gm impose Bo {name}\nAna end @ successes {sixes}")
    assert conditions(encounter, "Bo") == (() if sixes else (name,))
    at_start = fight(f"Ana end @ successes {sixes}", car={"tribulations": [name]})
    assert conditions(at_start, "Car") == (() if sixes else (name,))


@pytest.mark.parametrize("sixes", [0, 1])
def test_ss_c20_one_success_on_awareness_ends_charmed(sixes):
    encounter = fight(f"gm impose Bo charmed Ana\nAna end @ {dice(sixes, 4)}")
    assert conditions(encounter, "Bo") == (() if sixes else ("charmed",))


@pytest.mark.parametrize(("might", "best"), [(3, "swiftness"), (4, "might")])
def test_ss_c20_the_grappled_break_free_with_their_better_trait(might, best):
    encounter = fight(f"gm set Bo might {might}\ngm impose Bo grappled Ana")
    assert asked(encounter, "Ana end").default == best


@pytest.mark.parametrize(
    ("score", "used", "may"), [(1, 0, False), (2, 0, True), (2, 1, False), (3, 1, True)]
)
def test_ss_r11_the_score_must_be_above_the_cost(score, used, may):
    encounter = fight(people=[hand("Cy", sage=score, overexerts=used)])
    assert ("overexert" in said(encounter.apply("Cy roll sage @ successes 0"))) is may


def test_ss_c15_wear_adds_up_and_a_new_game_session_starts_the_count_again():
    again = "Car roll swiftness @ successes 0 @ yes @ successes 1\n"
    assert state(fight(again * 3), "Car").worn == {"swiftness": 6}
    assert state(fight(again * 2 + "gm new-session\n" + again), "Car").worn == {"swiftness": 1}


def test_ss_r01_wear_stops_at_a_score_of_0():
    assert facts(fight(tank={"worn": {"swiftness": 5}}), "Tank")["Swiftness"] == "0"


def test_ss_c03_is_cited_only_when_it_lifts_a_pool():
    exactly = fight("gm impose Tank tired").apply("Tank roll swiftness @ 6")
    assert {"SS-C21"} == cited(exactly) & {"SS-C03", "SS-C21", "SS-R09", "SS-C04"}
    crewed = fight(tank={"crew": [hand("Cy", station="gunner")]}).apply("Tank roll power")
    assert {"SS-R09"} == cited(crewed) & {"SS-C03", "SS-C21", "SS-R09"}


def test_ss_19_a_station_works_without_a_pilot():
    encounter = fight("gm remove Bo", car={"crew": [hand("Cy", station="co-pilot")]})
    assert thrown(encounter, "Car", "swiftness") == 10


def test_ss_r09_a_co_pilot_who_fires_gives_no_die():
    tank = {"crew": [hand("Cy", station="co-pilot")]}
    encounter = fight("gm turn Cy\nCy fire Car @ successes 0", tank)
    assert thrown(encounter, "Tank", "swiftness") == 2


def test_ss_c05_a_disabled_vehicle_opposes_with_no_successes():
    encounter = fight("gm set Car lp 0\ngm play-on", range="close")
    assert succeeds(encounter, "Ana drag Car", "successes 1")
    assert not succeeds(encounter, "Ana drag Car", "successes 0")


def test_ss_c06_only_a_tie_is_called_one():
    for theirs, tied in ((0, False), (1, True), (2, False)):
        lines = fight().apply(f"Tank roll might against Car @ successes 1 @ successes {theirs}")
        assert ("SS-C06" in cited(lines)) is tied


def test_ss_c02_ss_25_one_success_is_enough():
    encounter = fight(tank={"lp": 12})
    for command in ("Ana roll charm", "Ana repair"):
        assert [succeeds(encounter, command, f"successes {n}") for n in (0, 1)] == [False, True]
    assert refusal(encounter, "Ana roll charm against Ana").rule == "SS-C05"


def test_ss_c09_on_foot_one_band_either_way():
    encounter = fight(ROUND + "Cy move Car far\nCy move Tank", people=[hand("Cy")])
    assert [between(encounter.game, "Cy", name) for name in ("Car", "Tank")] == [2, 0]
    assert "SS-C09" in cited(encounter.log()) and "SS-36" not in cited(encounter.log())
    assert "SS-36" in cited(fight().apply("Ana move Car"))


def test_ss_36_ss_r17_moves_that_go_nowhere():
    assert refusal(fight(), "Ana move Car near").rule == "SS-R17"
    assert refusal(fight(), "Ana move Tank").rule == "SS-R17"
    assert refusal(fight("gm range Tank Car beyond"), "Ana move Car").rule == "SS-36"
    assert refusal(fight(), "gm range Tank Ana far").rule == "SS-C23"


@pytest.mark.parametrize(
    ("band", "ours", "theirs", "news"),
    [
        ("near", 1, 0, "Tank gains on Car: the range is Close."),
        ("near", 0, 1, "Car pulls away from Tank: the range is Far."),
        ("near", 1, 1, "Neither Tank nor Car gains: the range is still Near."),
        ("close", 1, 0, "Tank stays Close to Car."),
        ("far", 0, 1, "Car has escaped."),
    ],
)
def test_ss_38_the_log_explains_a_chase_roll(band, ours, theirs, news):
    answers = f"successes {ours}", f"successes {theirs}"
    encounter = chase(range=band)
    assert succeeds(encounter, "Ana chase", *answers) is (ours > theirs)
    assert succeeds(encounter, "Bo chase", *answers) is (ours < theirs)
    assert news in said(encounter.apply(" @ ".join(["Ana chase", *answers])))


def test_ss_r19_ss_c23_seats_that_change_nothing():
    encounter = fight(tank={"crew": [hand("Cy", station="gunner")]})
    assert refusal(encounter, "Ana pilot").rule == "SS-R19"
    assert refusal(encounter, "Ana board Tank").rule == "SS-C23"
    encounter.apply("gm turn Cy")
    assert refusal(encounter, "Cy station gunner").rule == "SS-R19"
    encounter.apply("Cy pilot")
    assert (state(encounter, "Tank").pilot, state(encounter, "Cy").station) == ("Cy", "")


def test_ss_c23_a_prize_can_be_taken_back():
    spare = {"name": "Van", "side": "rebels", "pilot": hand("Cy")}
    encounter = fight("gm set Bo lp 0\ngm set Ana aboard Car", more=[spare])
    assert (state(encounter, "Car").captor, encounter.ending) == ("army", None)
    encounter.apply("gm set Cy aboard Car")
    assert state(encounter, "Car").captor == "army"
    encounter.apply("gm set Ana lp 0")
    assert state(encounter, "Car").captor == ""


def test_ss_c17_lp_stay_in_bounds_and_1_is_enough_to_fight():
    encounter = fight("gm set Car lp 99\ngm set Bo lp 1\nAna end")
    assert (lp(encounter, "Car"), encounter.game.state.turns.now) == (9, "Bo")
    assert lp(fight(car={"max_lp": 1}), "Car") == 1


def test_ss_c17_one_side_alone_never_wins():
    assert fight(car={"side": "army"}).ending is None
    assert fight("gm remove Bo\ngm remove Car").ending.name == "army wins"


def test_removing_a_captor_leaves_a_hold_that_endurance_ends():
    encounter = fight("gm impose Bo grappled Cy\ngm remove Cy", people=[hand("Cy")])
    assert asked(encounter, "Ana end").why == "recovery from Grappled"
    kept = fight("gm impose Bo grappled Ana\ngm remove Cy", people=[hand("Cy")])
    assert asked(kept, "Ana end").why == "break free"


def test_ss_r07_the_gm_cannot_make_a_pilot_scenery():
    with pytest.raises(InputError, match="SS-R07"):
        fight("gm set Ana background true")


def test_ss_c10_a_weapon_works_at_its_own_band_without_reach_nearer():
    encounter = fight(range="far", settings={"reach_nearer": False})
    assert asked(encounter, "Ana fire Car @ endure").count == 8


def test_ss_c03_a_score_of_0_shows_no_dice():
    assert facts(fight(settings={"min_dice": 2}), "Car")["Power"] == "0"


def test_ss_c07_a_tie_among_three_is_one_turn_and_another_tie_is_another():
    crew = [hand("Cy", 2), hand("Di", 2), hand("Ed", 2), hand("Fay"), hand("Gus")]
    encounter = fight(ROUND + "Di end\nEd roll sage", {"crew": crew})
    assert encounter.game.state.turns.now == "Cy"
    assert said(encounter.log()).count("share a turn") == 3
    for name in ("Di", "Fay"):
        assert "turn" in refusal(encounter, f"{name} fire Car").reason
    for name, following in (("Cy", "Ed"), ("Ed", "Fay"), ("Gus", "Fay"), ("Fay", "Ana")):
        encounter.apply(f"{name} end")
        assert encounter.game.state.turns.now == following


@pytest.mark.parametrize(
    ("key", "lowest", "highest"),
    [
        ("success_min", 2, 6),
        ("min_dice", 0, 10),
        ("actions", 1, 10),
        ("explode_depth", 0, 20),
        ("ram_recoil", 0, 99),
    ],
)
def test_the_bounds_of_settings(key, lowest, highest):
    for value in (lowest, highest):
        assert getattr(fight(settings={key: value}).game.scene.settings, key) == value
    with pytest.raises(InputError, match=key):
        fight(settings={key: highest + 1})


def test_ss_c19_a_tribulation_may_start_with_rounds_gone():
    car = {"tribulations": [{"name": "impaired", "rounds": 1, "strength": 9}]}
    assert conditions(fight("Ana end", car=car), "Car") == ("impaired",)
    assert conditions(fight(ROUND, car=car), "Car") == ()


def test_ss_c15_only_the_second_use_tires_whatever_the_scene_began_with():
    script = "Car roll swiftness @ successes 0 @ yes @ successes 1"
    assert conditions(fight(script, car={"overexerts": 1}), "Car") == ("tired",)


def test_ss_25_a_repair_never_passes_full_lp():
    encounter = fight("Ana repair Car @ 6 6 1 1", range="close")
    assert lp(encounter, "Car") == 9
    assert refusal(fight(), "Ana repair").reason == "Tank is unharmed."
    assert "back in action" not in said(fight("Ana repair @ 6 1 1 1", {"lp": 1}).log())


def test_the_gm_may_force_an_action_that_is_not_there_to_spend():
    encounter = fight("gm set Ana actions 0\ngm force Ana move Car")
    assert (state(encounter, "Ana").actions, between(encounter.game, "Ana", "Car")) == (0, 0)


def test_someone_added_in_play_rolls_initiative_and_weighs_on_their_vehicle():
    encounter = fight("gm add person {name: Cy, side: rebels, aboard: Car, initiative_roll: 6}")
    assert encounter.game.state.turns.order == ["Cy", "Ana", "Bo"]
    assert facts(encounter, "Car")["Load"] == "4 of 11"


def test_ss_r14_the_chase_roll_outlives_whoever_was_called_for_it():
    encounter = chase("gm set Ana lp 0")
    assert (encounter.game.state.turns.now, encounter.view().phase) == ("Bo", "Chase roll")
    assert "without a pilot" in said(encounter.apply("Bo chase"))


def test_ss_39_a_chase_that_starts_at_close_is_caught_at_once():
    ending = chase(range="close", goal="catch").ending
    assert (ending.name, ending.winner) == ("caught", "army")


def test_ss_14_weapons_that_share_a_name_are_numbered_from_2():
    sheet = fight(tank={"weapons": ["Gun"] * 3}).game.scene.vehicle["Tank"]
    assert list(sheet.arms) == ["Gun", "Gun 2", "Gun 3"]


def test_ss_r03_power_set_to_0_takes_no_bonus():
    with pytest.raises(InputError, match="SS-R03"):
        fight(tank={"traits": {"power": 0}, "weapons": []})
    assert thrown(fight(tank={"traits": {"power": 1}}), "Tank", "power") == 1


def test_removing_the_last_one_standing_leaves_nobody_to_act():
    encounter = fight("gm set Bo lp 0\ngm remove Ana")
    assert (encounter.game.state.turns.now, encounter.ending.name) == ("", "stalemate")


def test_ss_c17_a_character_cannot_go_below_0():
    assert lp(fight("gm set Ana lp 0", people=[hand("Cy", lp=0)]), "Ana", "Cy") == [0, 0]


def test_an_edit_past_the_maximum_says_what_it_came_to():
    assert "The rules hold it at 9. 'sheet.lp'" in said(fight().apply("gm set Car lp 25"))
