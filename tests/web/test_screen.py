"""What the server does with each tap, whatever page sent it."""

import json
import re
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from motorpool.engine.encounter import Encounter
from motorpool.web import games, pictures
from tests.web.scenes import HEAT, ODD_NAMES
from tests.web.wire import Wire, fetch, seat_link, under

WASP = "gm turn Wasp"


def save_of(link):
    game = link.partition("?")[0].split("/")[-1]
    return closing(Encounter.open(games.record(game).save))


def cars(link):
    with save_of(link) as saved:
        return saved.game.state.vehicles


@pytest.mark.parametrize("seat", ["Bo", "Cy", ""])
def test_a_seat_plays_only_itself(begin, seat):
    link = begin(HEAT, WASP)
    with save_of(link) as saved, Wire(seat_link(link, seat)) as screen:
        for text in ("Wasp drive", "drive", "gm undo", "gm set Ox hull 1", "Ana dice physical"):
            assert not screen.send("command", text)
        for do, text in [("drag", "Ox"), ("choose", "Wasp drive"), ("revoke", "Ana")]:
            assert not screen.send(do, text)
        for dialog in ("invite Ana", "own_link", "settings", "players"):
            assert not screen.send("open", dialog)
        assert not screen.form("typed", text="gm undo")
        drawn_at = saved.revision
        saved.refresh()
        assert saved.revision == drawn_at


def test_a_tap_sent_twice_counts_once_and_spares_the_gms_edit(begin):
    link = begin(HEAT, WASP, "gm set Wasp engine 9")
    with Wire(link) as gm, Wire(seat_link(link, "Ana")) as phone:
        seen = phone.drawing
        assert phone.send("command", "Wasp drive", drawing=seen)
        gm.until("log", "drive check")
        assert gm.send("command", WASP) and gm.send("command", "gm set Wasp hull 15")
        assert not phone.send("command", "Wasp drive", drawing=seen)
        assert "moved on" in phone.parts["act"]
    assert (cars(link)["Wasp"].length, cars(link)["Wasp"].hull) == (1, 15)


def test_a_player_cannot_pick_the_faces_of_dice_that_are_not_theirs_to_throw(begin):
    link = begin(HEAT, WASP)
    with Wire(link) as gm, Wire(seat_link(link, "Ana")) as phone:
        assert not phone.send("command", "Wasp drive @ 6")
        assert not phone.send("command", "Wasp drive @ ?")
        assert gm.send("command", "gm force Ox ram Wasp @ 6")
        phone.until("act", "Swerve")
        assert not phone.send("command", "@ 6")
        assert not phone.send("command", "@ brace @")
        assert phone.send("command", "@ brace")


def test_a_player_cannot_tell_that_the_gm_acts_in_secret(begin):
    link = begin(HEAT, "gm turn Ox")
    with Wire(link) as gm, Wire(seat_link(link, "Ana")) as phone:
        before = phone.drawing, dict(phone.parts)
        assert gm.send("drag", "Lurking Van", place=[1, 0])
        assert gm.send("command", "gm set Ox hull 61")
        phone.send("ping")
        assert (phone.drawing, phone.parts) == before


def test_a_players_screen_is_the_same_whatever_the_secrets(begin):
    def seen(scene):
        link = begin(scene, WASP)
        with Wire(seat_link(link, "Ana")) as phone:
            phone.send("choose", "Wasp ram Ox")
            phone.until("act", "left out")
            phone.send("open", "piece Ox")
            return [phone.parts[name] for name in ("act", "board", "cards", "dialog")]

    other = HEAT.replace("hull: 83, engine: 1, armor: 4", "hull: 20, engine: 1, armor: 19")
    assert seen(HEAT) == seen(other.replace("Lurking Van", "Skulker"))


def seat_of(phone):
    phone.send("ping")
    return re.search("<h1>(.*?) <small>", phone.parts["bar"])[1]


def test_a_link_follows_its_character_through_renaming_and_undo(begin):
    link = begin(HEAT, WASP)
    with Wire(link) as gm, Wire(seat_link(link, "Ana")) as phone:
        assert gm.send("command", "gm set Ana name Anna")
        assert gm.send("command", "gm set Bo name Ana")
        assert seat_of(phone) == "Anna"
        assert phone.send("command", "Wasp drive")
        gm.send("open", "invite Anna")
        assert seat_link(link, "Ana") in gm.parts["dialog"]
        for _ in range(3):
            assert gm.send("command", "gm undo")
        assert seat_of(phone) == "Ana"


def test_a_link_follows_a_copy_that_swaps_numbers(begin):
    link = begin(HEAT + "  - {name: Bike, count: 2, side: blue, hull: 9, hidden: true}")
    with Wire(link) as gm, Wire(seat_link(link, "Bike 2")) as phone:
        assert gm.send("command", 'gm reveal "Bike 2"')
        assert seat_of(phone) == "Bike 1"
        assert "Bike 2" not in phone.parts["cards"]


def test_a_link_never_opens_a_newcomer_of_the_same_name(begin):
    link = begin(HEAT, WASP, "gm remove Cy", "gm add person {name: Cy, aboard: Ox, side: blue}")
    with Wire(link) as gm, Wire(seat_link(link, "Cy")) as old:
        assert seat_of(old) == "Out of the scene"
        assert not old.send("command", "Cy dice physical")
        gm.send("open", "invite Cy")
        with Wire(re.search(r'href="(.*?/seat/.*?)"', gm.parts["dialog"])[1]) as new:
            assert seat_of(new) == "Cy"
            assert gm.send("command", "gm undo")
            assert gm.send("command", "gm add person {name: Cy, aboard: Wasp, side: red}")
            assert seat_of(new) == "Out of the scene"


def test_what_a_browser_has_is_not_sent_again(begin):
    with Wire(begin(HEAT, WASP)) as gm:
        del gm.frames[:]
        assert gm.send("command", "gm set Ox hull 61")
        sent = "".join(str(json.loads(frame)["parts"].get("cards")) for frame in gm.frames)
        assert "<b>61</b>" in sent and "Wasp" not in sent
        assert "Wasp" in gm.parts["cards"]


def test_a_standing_answer_is_kept_until_it_is_cleared(begin):
    link = begin(HEAT, "gm turn Ox")
    with Wire(link) as gm, Wire(seat_link(link, "Ana")) as phone:
        gm.send("command", "Ox ram Wasp @ 6")
        phone.until("act", "Swerve")
        assert phone.send("decide", values={"answer": ["swerve"], "always": ["on"]})
        phone.send("open", "more")
        assert "always swerve" in phone.parts["dialog"]
        gm.send("ping")
        assert gm.send("command", "gm turn Ox") and gm.send("command", "Ox ram Wasp @ 6")
    assert cars(link)["Wasp"].length == -2


def test_a_side_plays_itself_but_waits_after_an_undo(begin):
    link = begin(HEAT, 'gm remove "Lurking Van" all', "gm turn Ox")
    with Wire(link) as gm:
        gm.send("command", "gm auto blue")
        gm.until("log", "Ox rolls drive check")
        gm.send("command", "gm undo")
        assert "Tactics are paused" in gm.parts["act"]
        assert "Ox rolls drive check" not in gm.parts["log"]
        gm.send("resume")
        gm.until("log", "Ox rolls drive check")


def test_a_tactic_plays_one_turn_when_asked_and_no_more(begin):
    with Wire(begin(HEAT, "gm turn Ox")) as gm:
        gm.send("resume", "Ox")
        gm.until("log", "Ox rolls drive check")
        assert "Tactics are" not in gm.parts["act"]


def test_it_follows_a_terminal_that_plays_the_same_save(begin):
    link = begin(HEAT)
    with Wire(link) as gm, save_of(link) as terminal:
        terminal.apply("gm say Rain begins")
        gm.until("log", "Rain begins")
        assert gm.send("command", "gm undo")


def test_reinforcements_take_free_names_and_leave_no_telling_gap(begin):
    link = begin(HEAT)
    with Wire(link) as gm:
        assert gm.form("add", source="Another/Ox", count="1")
        assert gm.form("add", source="Another/Ox", count="2", hidden="true")
        assert gm.form("add", source="Another/Ox", more="hull: 3")
        assert gm.form("add", pasted="\ufeffName: Mule\r\nHull: 6\r\npilot: Ana\r\n", side="red")
        assert not gm.form("add", source="Another/Ox", count="many")
    assert {name: (car.pilot, car.hull) for name, car in list(cars(link).items())[3:]} == {
        "Ox 2": ("Bo 2", 83),
        "Ox 1": ("Bo 1", 83),
        "Ox 3": ("Bo 3", 83),
        "New Ox": ("New Bo", 3),
        "Mule": ("Ana 2", 6),
    }


def test_what_is_typed_in_a_form_is_never_read_as_more_of_the_command(begin):
    link = begin(HEAT)
    with Wire(link) as gm:
        assert gm.form("check", who="Ana", dice="d20 + 5", dc="1", why='a "dc" @ 20 # jump')
        assert gm.form("modifier", who="Ana", value="−2", why="lasting", on="")
    with save_of(link) as saved:
        assert 'for a "dc" @ 20 # jump' in saved.log()[-2].text
        assert [(m.value, m.label, m.lasting) for m in saved.modifiers] == [(-2, "lasting", False)]


def test_the_recap_holds_no_secret(begin):
    link = begin(HEAT, WASP, "Wasp ram Ox @ 6 @ brace @ 3 4")
    recap = fetch(under(link, "recap.md"))[2].decode()
    assert recap.startswith("# Test heat\n") and "- Ox takes 7 damage.\n" in recap
    for secret in ("Lurking", "Zed", "gatecrashers", "76", "Fears fire", "pits"):
        assert secret not in recap


def test_names_stay_text_in_the_recap(begin):
    recap = fetch(under(begin(ODD_NAMES), "recap.md"))[2].decode()
    assert recap.startswith(r"# \<script\>alert(1)\</script\> \& \*stars\*")
    assert "郑吒的摩托" in recap


def test_a_bad_picture_is_refused_and_the_old_one_kept(begin):
    link, good = begin(HEAT), b"\xff\xd8\xff" + bytes(50)
    address = under(link, "picture")
    assert fetch(address, "POST", good)[0] == 204
    assert b"not a PNG" in fetch(address, "POST", b"<svg onload='alert(1)'/>")[2]
    assert b"limit of 10 MB" in fetch(address, "POST", good.ljust(pictures.MAX_BYTES + 1))[2]
    _, headers, body = fetch(under(seat_link(link, "Ana"), "picture"))
    assert (headers["content-type"], body) == ("image/jpeg", good)


@pytest.mark.parametrize("message", ["{", '{"do": 3}', '{"do": "ping", "text": "%s"}'])
def test_an_unreadable_message_closes_only_its_own_socket(begin, message):
    link = begin(HEAT)
    with Wire(link) as gm, Wire(seat_link(link, "Ana")) as phone:
        phone.socket.send(message.replace("%s", "x" * 300_000))
        with pytest.raises(ConnectionClosed):
            phone.until("log", "nothing more arrives")
        assert gm.send("command", "gm say Still here")


def test_a_damaged_save_is_listed_with_its_cause(server, begin):
    begin(HEAT)
    (server.home / "saves" / "torn.motorpool").write_bytes(b"not a database" * 100)
    page = fetch(server.url("/"))[2].decode()
    assert "Test heat" in page and "cannot be opened as a save" in page
    status, _, body = fetch(server.url("/game/000000000000"))
    assert (status, b"no such game" in body) == (400, True)


def test_the_gm_is_told_when_an_edit_drops_a_waiting_action(begin):
    with Wire(begin(HEAT, WASP, "Wasp ram Ox @ ?")) as gm:
        gm.send("command", "gm move Ox 3")
        assert "is dropped: Ox is more than one length away" in gm.parts["act"]
