"""Where two rules meet: changes of pilot, height, hidden pieces, and those who are down."""

import pytest

from tests.rulesets.starfinder.table import (
    BLADE,
    GUN,
    barred,
    chase,
    cruiser,
    foe,
    grid,
    of,
    person,
    text,
    transport,
    turn,
)

FLYER = {"movement": ["land", "air"]}


def left(game):
    return turn(game), str(game.game.state.budget)


def test_one_handed_the_controls_has_spent_nothing_on_piloting_sf_h03_sf_35():
    script = "Ana evade @ 20\nVey evade @ 20\nAna relinquish to Bo\nAna end"
    game = chase([cruiser(crew=[person("Bo", 15)]), transport()], script)
    assert left(game) == ("Bo", "standard + move + swift")


@pytest.mark.parametrize(
    ("piloting", "first"),
    [
        ("Ana evade @ 20", ("Ana", "standard + swift")),
        ("Ana evade double @ 20\nAna evade @ 20", ("Bo", "standard + move + swift")),
    ],
)
def test_piloting_costs_whoever_did_it_though_the_seat_changes_sf_h03_sf_r28(piloting, first):
    script = f"{piloting}\ngm set Cruiser pilot Bo\nVey evade @ 20"
    assert left(chase([cruiser(crew=[person("Bo", 15)]), transport()], script)) == first


def test_a_readied_action_lapses_though_its_owners_turn_is_skipped_sf_c03_sf_r28():
    script = """
        Ana evade @ 20
        Vey evade @ 20
        Ana ready action "attack Transport"
        Ana end
        Vey end
        Ana evade double @ 20
        Ana evade @ 20
        Vey evade @ 20
    """
    game = chase([cruiser(pilot=person("Ana", 20, weapons=[GUN])), transport()], script)
    assert barred(game, "Ana trigger") == "SF-C03"


def boarded():
    """Bo, of the police, is aboard the first of two fleeing transports."""
    crew = [person("Bo", 8, side="police"), person("Kit", 6)]
    second = transport(name="Van", pilot=person("Zed", 1))
    return [cruiser(), transport(role="quarry", crew=crew), second]


def test_a_vehicle_that_is_taken_back_flees_again_sf_41_sf_h16():
    script = "Ana end\nVey end\nZed end\nAna end\nVey relinquish\nVey end\nBo take-control\nBo end"
    game = chase(boarded(), script)
    assert not of(game, "Transport").quarry
    game.apply("gm set Bo hp 0")
    game.apply("Kit take-control")
    assert of(game, "Transport").quarry


def test_a_pilot_whom_the_gm_seats_brings_their_sides_role_sf_41_sf_h16():
    assert not of(chase(boarded(), "gm set Transport pilot Bo"), "Transport").quarry


def test_a_captured_vehicle_pursues_though_no_other_pursuer_has_a_pilot_sf_41_sf_h16():
    game = chase(boarded(), "Ana end\nVey end\nZed end\nAna relinquish\ngm set Transport pilot Bo")
    assert not of(game, "Transport").quarry


def test_a_parked_vehicle_does_not_decide_a_captured_ones_role_sf_41_sf_61():
    vehicles = [
        cruiser(),
        transport(crew=[person("Bo", 8, side="police")]),
        transport(name="Van", at=[30, 0], pilot=person("Zed", 1)),
        cruiser(name="Spare", at=[0, 9], pilot=None),
    ]
    script = "gm chase Cruiser\nAna end\nVey end\nZed end\nAna end\nVey relinquish\nVey end"
    assert of(grid(vehicles, f"{script}\nBo take-control"), "Transport").quarry


def test_an_escape_ends_when_its_pilot_gets_off_sf_60_sf_13():
    script = "Ana escape\nAna disembark\nAna end\nBo take-control"
    game = grid([cruiser(crew=[person("Bo", 10)])], script, [foe(at=[40, 0])])
    assert barred(game, "Bo escape") is None


def test_delaying_on_autocontrol_keeps_the_seat_sf_37_sf_45():
    script = "Ana drive\nAna autocontrol\nAna end\nThug end\nAna delay\nAna resume"
    game = grid([cruiser(autocontrol=True)], script, [foe(at=[0, 9])])
    assert barred(game, "Ana autocontrol off") is None


@pytest.mark.parametrize(("at", "blows"), [([2, 0], 1), ([3, 0], 0)])
@pytest.mark.parametrize("move", ["0,0 altitude 20 ft", "0,3 altitude 5 ft"])
def test_taking_off_provokes_once_sf_08_sf_c13(at, blows, move):
    people = [foe(order=30, at=at, weapons=[BLADE])]
    game = grid([cruiser(**FLYER)], f"Thug end\nAna drive {move}", people)
    assert text(game).count("Thug attacks Cruiser") == blows


def test_nobody_boards_through_the_ground_sf_13_sf_73():
    mole = cruiser(movement=["land", "burrow"], altitude=-5)
    assert barred(grid([mole], "", [foe(order=30, at=[2, 0])]), "Thug board Cruiser") == "SF-73"


@pytest.mark.parametrize(("cover", "saves", "hp"), [("total", "", 30), ("improved", "@ 6 @ 6", 27)])
def test_a_vehicle_covers_its_crew_from_their_own_explosion_sf_c20_sf_r22(cover, saves, hp):
    # DC 10: a 6 saves only with improved cover's +4, and halves the 6 damage.
    bomb = {**GUN, "area": "explode", "area_ft": 10}
    car = cruiser(cover=cover, pilot=person("Ana", 20, weapons=[bomb]))
    game = grid([car], f"Ana attack Thug @ 15 @ 6 @ 6 {saves}", [foe(at=[2, 0])])
    assert of(game, "Ana").hp == hp


def test_a_line_reaches_those_who_are_down_sf_r22():
    people = [
        person("Al", 20, side="police", at=[0, 0], weapons=[{**GUN, "area": "line"}]),
        foe("Down", 1, at=[2, 0], current_hp=0),
        foe(at=[4, 0]),
    ]
    assert of(grid([], "Al attack Thug @ 15 @ 3 @ 15", people), "Down").dead


@pytest.mark.parametrize(("hidden", "attacks"), [(False, 2), (True, 0)])
def test_a_hidden_mover_sets_off_no_reaction_sf_58_sf_c13(hidden, attacks):
    people = [
        person("Al", 20, side="police", at=[0, 0], weapons=[GUN, BLADE]),
        foe(at=[1, 0], hidden=hidden),
    ]
    game = grid([], "Al ready weapon gun\nAl end\nThug move 5,0", people)
    assert text(game).count("Al attacks Thug") == attacks


def test_a_readied_shot_provokes_sf_c13_sf_58():
    people = [
        person("Al", 20, side="police", at=[0, 0], weapons=[GUN]),
        foe("Guard", 30, at=[1, 0], weapons=[BLADE]),
        foe(at=[9, 0]),
    ]
    script = "Guard end\nAl ready Thug\nAl end\nThug move 5,0 @ attack @ attack @ 15 @ 4 @ 2"
    game = grid([], script, people)
    assert (of(game, "Al").hp, of(game, "Thug").hp) == (26, 30)


@pytest.mark.parametrize(("complement", "blows"), [(0, 1), (1, 0)])
def test_a_complement_makes_no_attack_of_opportunity_while_it_moves_sf_c20(complement, blows):
    car = cruiser(moving=True, complement=complement, crew=[person("Bo", 30, weapons=[BLADE])])
    game = grid([car], "Bo end\nThug move 5,0", [foe(order=25, at=[2, 0])])
    assert text(game).count("Bo attacks Thug") == blows


def test_one_felled_after_a_readied_shot_loses_no_later_turn_sf_c03():
    people = [
        person("Al", 20, side="police", at=[0, 0], weapons=[GUN], resolve=5),
        person("Bo", 1, side="police", at=[0, 9]),
        foe(at=[9, 0]),
    ]
    script = """
        Al ready
        Al end
        Thug move 5,0 @ attack @ 2
        gm set Al hp 0
        Thug end
        gm set Al hp 5
        Bo end
        Thug end
    """
    assert turn(grid([], script, people)) == "Al"


def test_the_dead_keep_no_watch_for_a_side_off_the_map_sf_59():
    people = [foe(at=[9, 9]), person("Bo", 1, side="police", at=[5, 5], current_hp=0)]
    keys = {"map": {"width": 30, "height": 20}, "settings": {"blind_off_map": True}}
    game = grid([cruiser()], "Ana race @ 20", people, **keys)
    assert "Thug" not in [one.name for one in game.view("Ana").cards]


def test_a_vehicle_wrecked_as_it_takes_off_stays_on_the_ground_sf_08_sf_c18():
    # The blade's 8, less hardness 7, takes the last Hit Point.
    script = "Thug end\nAna drive 0,0 altitude 20 ft @ attack @ 19 @ 8"
    people = [foe(order=30, at=[2, 0], weapons=[BLADE])]
    car = of(grid([cruiser(current_hp=1, **FLYER)], script, people), "Cruiser")
    assert (car.hp, car.altitude) == (0, 0)


def test_a_removed_pilots_actions_are_not_charged_to_the_next_sf_h03():
    script = "Ana evade @ 20\ngm remove Ana\ngm set Cruiser pilot Bo\nVey evade @ 20"
    game = chase([cruiser(crew=[person("Bo", 15)]), transport()], script)
    assert left(game) == ("Bo", "standard + move + swift")


def test_a_pilot_still_pays_for_a_maneuver_when_a_passenger_is_removed_sf_h03():
    script = "Ana evade @ 20\ngm remove Bo\nVey evade @ 20"
    game = chase([cruiser(crew=[person("Bo", 15)]), transport()], script)
    assert left(game) == ("Ana", "standard + swift")


def test_an_escape_ends_when_the_gm_takes_its_pilot_off_sf_60():
    game = grid([cruiser()], "Ana escape\ngm move Ana 0,5", [foe(at=[40, 0])])
    assert not of(game, "Cruiser").escaping


def test_a_stolen_vehicle_flees_though_its_thieves_left_one_parked_sf_61():
    stolen = cruiser(name="Stolen", at=[0, 9], pilot=person("Kit", 9, side="gang"))
    game = grid([cruiser(), stolen, transport(pilot=None)], "gm chase Stolen\ngm set Stolen hp 40")
    assert of(game, "Stolen").quarry


def test_a_pursuer_with_nobody_to_run_it_catches_nobody_sf_r27():
    level = cruiser(name="Level", zone=1, pilot=person("Cy", 3))
    vehicles = [cruiser(), level, transport(zone=1, role="quarry")]
    assert not chase(vehicles, "gm set Cy hp 0\nAna evade @ 1\nVey evade @ 1", goal="catch").ending


def test_a_parked_vehicle_was_not_outrun_sf_h16_sf_61():
    vehicles = [cruiser(name="Spare", at=[0, 9], pilot=None), cruiser(), transport()]
    assert grid(vehicles, "gm chase Cruiser\ngm set Transport hp 0").ending.name == "police wins"


def test_an_escape_cannot_be_hastened_by_a_delay_sf_60_sf_c03():
    assert barred(grid([cruiser()], "Ana escape", [foe(at=[40, 0])]), "Ana delay") == "SF-C03"


def test_a_readied_shot_does_not_cut_the_last_volley_short_sf_60_sf_c03():
    script = "Ana ready within 200 ft\nAna escape\nAna end\nThug move 39,0 @ attack @ 2\nThug end"
    people = [foe(at=[40, 0]), foe("Last", 2, at=[40, 5])]
    game = grid([cruiser(pilot=person("Ana", 20, weapons=[GUN]))], script, people)
    assert (turn(game), game.ending) == ("Last", None)
    game.apply("Last end")
    assert game.ending.name == "escaped"
