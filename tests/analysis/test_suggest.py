import pytest

from motorpool import RefusedError, snapshot, suggest
from motorpool.analysis.guess import guess
from tests.analysis.scenes import CHASE, DUEL, HEAT
from tests.playing import play

pytestmark = pytest.mark.usefixtures("derby")


def heat(script="", text=HEAT):
    return play(text, f"gm start @ 6 @ 1\n{script}")


def test_a_likely_win_beats_the_tactic():
    seen = suggest(heat("gm set Ox hull 2"))
    assert (seen.command, seen.by_tactic) == ("Wasp ram Ox", False)
    assert "red wins" in seen.reason and "50%" in seen.reason


def test_the_tactic_stands_unless_another_is_clearly_better():
    seen = suggest(heat("gm set Ox armor 20"))
    assert (seen.command, seen.by_tactic) == ("Wasp drive", True)


def test_a_players_suggestion_ignores_secret_armor_and_hull():
    scripts = ("gm set Ox hull 1", "gm set Ox armor 20", "gm set Ox armor 0", "")
    assert len({suggest(heat(script), "Ana") for script in scripts}) == 1


def test_only_the_seat_that_must_act_is_advised():
    with pytest.raises(RefusedError, match="not your turn"):
        suggest(heat(), "Bo")
    with pytest.raises(RefusedError, match="has ended"):
        suggest(heat("gm set Ox hull 0"))


def test_a_guessed_foe_keeps_its_own_crew_and_takes_our_numbers():
    game = guess(snapshot(play(DUEL, "gm set Gull lp 2"), "Ana")).game()
    assert game.state.vehicles["Gull"].occupants == ["Bo"]
    assert game.state.vehicles["Gull"].lp == game.scene.vehicle["Gull"].full_lp == 5


def test_a_side_on_foot_guesses_a_vehicle_from_the_stock():
    text = """
    ruleset: sails
    range: near
    vehicles: [{name: Cart, side: smugglers, max_lp: 777, pilot: Bo}]
    people: [{name: Ana, side: watch}]
    """
    encounter = play(text, "gm turn Ana")
    assert guess(snapshot(encounter, "Ana")).game().state.vehicles["Cart"].lp < 777
    assert suggest(encounter, "Ana").command.startswith("Ana move Cart")


def test_a_guessed_foe_keeps_its_part_in_a_chase():
    guessed = guess(snapshot(play(CHASE), "Ana")).scene
    assert [one.role for one in guessed.vehicles] == ["pursuer", "quarry"]


def test_a_foe_is_guessed_from_what_it_looks_like():
    text = """
    ruleset: infinite
    vehicles:
      - {name: Van, side: law, type: heavy, at: [0, 0], pilot: Ana}
      - {name: Bike, side: gang, type: light, size: 5, structure: 77, at: [40, 0], pilot: Bo}
    """
    bike = guess(snapshot(play(text), "Ana")).scene.vehicle["Bike"]
    assert bike.type == "light" and bike.structure != 77
