"""The board, cards, menus, and placing pieces by pointing."""

import pytest

from motorpool.engine.actions import menu
from motorpool.engine.commands import typed_arguments
from motorpool.errors import InputError
from motorpool.rulesets.sails.distance import between, nearest
from tests.rulesets.sails.table import chase, conditions, facts, fight, hand

VAN = {"name": "Van", "side": "rebels", "pilot": hand("Cy")}


def offered(encounter, actor, verb):
    options = [option for option in menu(encounter.game, actor) if option.kind.verb == verb]
    return [typed_arguments(action) for option in options for action in option.legal]


def spots(encounter):
    return {token.name: token.x for token in encounter.view().board.tokens}


@pytest.mark.parametrize(("stop", "band"), [(0, 0), (1, 0), (2, 1), (3, 2), (4, 3)])
def test_each_stop_of_the_track_is_a_band(stop, band):
    encounter = fight(f"gm move Car {stop}")
    assert between(encounter.game, "Tank", "Car") == band
    assert spots(encounter) == {"Tank": 0, "Car": band + 1}


@pytest.mark.parametrize(
    ("command", "message"),
    [("gm move Car 5", "The stops are"), ("gm move Ana 2", "shown from Tank")],
)
def test_where_a_piece_cannot_be_put(command, message):
    with pytest.raises(InputError, match=message):
        fight(command)


@pytest.mark.parametrize(("stop", "band"), [(0, "close"), (2, "near"), (3, "far"), (4, "far")])
def test_pointing_sets_the_starting_range_of_a_pair(stop, band):
    game = fight().game
    assert game.rules.start_at(game, "Car", stop, 0) == {("range",): band}
    with pytest.raises(InputError, match="move the others"):
        game.rules.start_at(game, "Tank", stop, 0)


@pytest.mark.parametrize(
    ("pairs", "index"),
    [([], 0), (["Tank Van"], 1), (["Car Tank", "Tank Van", "Tank Car", "Car Van"], 2)],
)
def test_among_more_parties_it_adds_or_replaces_an_exception(pairs, index):
    ranges = [{"between": pair.split(), "range": "close"} for pair in pairs]
    game = fight(more=[VAN], ranges=ranges).game
    edit = {"between": ["Tank", "Car"], "range": "far"}
    assert game.rules.start_at(game, "Car", 3, 0) == {("ranges", index): edit}


def test_a_chase_is_shown_from_the_side_with_fewer_vehicles():
    assert spots(chase()) == {"Tank": 0, "Car": 2}
    assert spots(chase(more=[VAN | {"side": "army"}])) == {"Tank": 2, "Car": 0, "Van": 2}


def test_menus_offer_foes_that_can_be_hit():
    encounter = fight(more=[VAN | {"exposed": True}], tank={"crew": [hand("Di")]}, range="close")
    assert offered(encounter, "Ana", "ram") == ["Car", "Van", "Cy"]
    assert offered(encounter, "Ana", "drag") == ["Car", "Van"]
    encounter.apply("gm set Van exposed false")
    encounter.apply("gm set Cy lp 0")
    encounter.apply("gm set Di aboard Van")
    assert conditions(encounter, "Van") == ("captured",)
    assert offered(encounter, "Ana", "fire") == ["Car weapon Cannon"]


def test_ss_27_menus_offer_a_repair_alone_and_with_every_spare_hand():
    crew = [hand("Cy"), hand("Di", 2, lp=2)]
    encounter = fight(tank={"lp": 12, "crew": crew}, car={"lp": 3}, range="close")
    assert offered(encounter, "Ana", "repair") == ["target Tank", "target Tank helpers Cy Di"]
    assert offered(encounter, "Ana", "heal") == ["target Di", "target Di helpers Cy"]
    whole = next(o for o in menu(fight(tank={"crew": crew}).game, "Ana") if o.kind.verb == "repair")
    assert [refusal.reason for _, refusal in whole.refused] == ["Tank is unharmed."]


def test_the_nearest_foe_is_the_first_of_those_equally_near():
    ranges = [{"between": ["Tank", "Di"], "range": "close"}]
    game = fight(more=[VAN], people=[hand("Di")], ranges=ranges).game
    assert nearest(game, "Ana", ["Car", "Van"]) == ("Car", 1)
    assert nearest(game, "Ana", ["Car", "Di", "Van"]) == ("Di", 0)


def test_ss_32_ss_33_ss_34_the_sheet_works_out_the_load_tiers():
    game = fight().game
    shown = {f.label: (f.value, f.rule) for f in game.rules.sheet_facts(game.scene.vehicle["Car"])}
    assert [shown[f"{tier} above"] for tier in ("Burdened", "Overloaded", "Immobilized")] == [
        ("11", "SS-32"),
        ("22", "SS-33"),
        ("33", "SS-34"),
    ]


def test_cards_show_what_is_spent():
    encounter = fight("Ana fire Car @ successes 0\ngm impose Car impaired")
    assert facts(encounter, "Tank")["Cannon"] == "Far, Power, fired"
    assert facts(encounter, "Car")["Impaired"] == "Rounds left: 5"
