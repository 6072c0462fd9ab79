import msgspec
import pytest

from motorpool.engine.events import Span, event
from motorpool.engine.secrets import Sight, set_audiences
from motorpool.errors import InputError
from tests.engine.heat import heat
from tests.playing import refusal, said

AMBUSH = "  - {name: Ambush Van, side: blue, hidden: true, notes: a trap, pilot: Lurker}\n"


def everything(encounter, seat):
    menus = [[*option.legal, *option.refused] for option in encounter.options(seat=seat)]
    view = msgspec.structs.replace(encounter.view(seat), revision=0)
    return msgspec.json.encode([view, encounter.log(seat), menus]).decode()


@pytest.mark.parametrize("seat", ["Ana", "Bo", ""])
def test_a_hidden_vehicle_changes_nothing_that_a_player_gets(seat):
    ambushed = heat("gm set Ambush hull 3\ngm check Lurker d6\ngm modifier Lurker +1", AMBUSH, 4)
    assert "Ambush Van" in ambushed.view().order
    ambushed.apply("gm remove Lurker")
    assert everything(ambushed, seat) == everything(heat(), seat)


def test_errors_do_not_name_a_hidden_vehicle():
    with pytest.raises(InputError) as caught:
        heat(more=AMBUSH).apply("Wasp ram Ambush", "Ana")
    assert "Van" not in str(caught.value)


def test_a_hidden_turn_and_its_pause_show_only_a_wait():
    encounter = heat("gm turn Ambush\nAmbush drive @ ?", AMBUSH)
    view = encounter.view("Ana")
    assert (view.turn, view.question.text, view.so_far) == ("", "Waiting for the GM.", ())
    assert encounter.view("Lurker").turn == "Ambush Van"


def test_a_reveal_does_not_open_the_past():
    encounter = heat("gm reveal Ambush", AMBUSH)
    assert [line.text for line in encounter.log("Ana") if "Van" in line.text] == [
        "Ambush Van comes into view."
    ]


def test_numbers_leave_no_gap():
    bikes = "  - {name: Bike, count: 2, hidden: true, engine: 7, pilot: Rider}\n"
    bikes += "  - {name: Bike, count: 2, pilot: Rider}\n"
    encounter = heat("gm set Bike 4 hull 4\ngm reveal Bike 4", bikes)
    shown = {card.name: card.pilot for card in encounter.view("Ana").cards if "Bike" in card.name}
    assert shown == {"Bike 1": "Rider 1", "Bike 2": "Rider 2", "Bike 3": "Rider 3"}
    assert encounter.game.state.vehicles["Bike 3"].hull == 4


def test_enemy_statistics_are_secret_until_opened():
    def shown(armor, hull, script=""):
        edits = f"gm set Ox armor {armor}\ngm set Ox hull {hull}\n"
        return everything(heat(edits + "Wasp ram Ox @ 6 @ 1 1\nOx drive @ 1\n" + script), "Ana")

    assert shown(3, 9) == shown(7, 12)
    assert shown(3, 9, "gm open Ox") != shown(7, 12, "gm open Ox")
    assert shown(3, 9, "gm open all") != shown(7, 12, "gm open all")
    assert shown(3, 9, "gm open Ox\ngm close all") == shown(7, 12, "gm open Ox\ngm close all")


def test_a_side_sees_its_own_numbers_and_the_spectator_sees_the_party():
    encounter = heat("Wasp ram Ox @ 6 @ 1 1")
    assert "Ox takes 2 damage and has 12 Hull left." in said(encounter.log("Bo"))
    assert "Ox takes 2 damage." in said(encounter.log("Ana"))
    assert encounter.log("") == encounter.log("Cy")


def test_a_name_cannot_pose_as_markup():
    encounter = heat('gm set Ox name "{1} ]] [[0:"\nWasp ram "{1} ]] [[0:" @ 6 @ 1 1')
    assert "{1} ]] [[0: takes 2 damage." in said(encounter.log("Ana"))


def seen_names(encounter, word):
    return sorted(card.name for card in encounter.view("Ana").cards if word in card.name)


@pytest.mark.parametrize(
    "command", ["gm set Bike 3 hidden false", "gm add vehicle {name: Bike 4, side: blue}"]
)
def test_numbers_leave_no_gap_however_a_piece_appears(command):
    bikes = "  - {name: Bike, count: 2, hidden: true}\n  - {name: Bike}\n"
    assert seen_names(heat(command, bikes), "Bike") == ["Bike 1", "Bike 2"]


def test_stowaways_take_the_last_numbers():
    more = "  - {name: Van, count: 2, crew: [Guard, {name: Guard, hidden: true}]}\n"
    more += "  - {name: Bus, hidden: true}\npeople: [{name: Guard, aboard: Bus}, Guard]\n"
    assert seen_names(heat(more=more), "Guard") == ["Guard 1", "Guard 2", "Guard 3"]


def test_a_person_in_a_hidden_vehicle_cannot_come_into_view():
    assert "Reveal that" in refusal(heat(more=AMBUSH), "gm reveal Lurker").reason


def test_what_the_gm_says_reaches_everyone():
    assert "Lurker" in said(heat("gm say They call him Lurker", AMBUSH).log("Ana"))


def test_a_player_cannot_try_a_roll_and_take_it_back():
    errors = set()
    for face in (1, 6):
        with pytest.raises(InputError) as caught:
            heat("Bo always defence brace").apply(f"Wasp ram Ox @ {face} @ x", "Ana", pause=True)
        errors.add(str(caught.value))
    assert len(errors) == 1


def test_the_gm_s_roll_about_a_hidden_piece_is_hidden():
    game = heat(more=AMBUSH).game
    texts = ["Rocks threaten Ambush Van.", "The GM rolls hazard attack, hit.", "Round 2 begins."]
    events = [event("", [Span(text)]) for text in texts]
    set_audiences(events, game, game)
    assert [Sight(game, "Ana").saw(one) for one in events] == [False, False, True]
