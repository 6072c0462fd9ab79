import re
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from motorpool.errors import InputError
from motorpool.web import games, network
from tests.web.launch import SHARED_ADDRESS
from tests.web.scenes import HEAT
from tests.web.wire import Wire, fetch, seat_link, under

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


def test_nothing_is_served_without_a_token(server, begin):
    link = begin(HEAT)
    game = link.partition("?")[0].removeprefix(server.origin)
    assert fetch(under(link, "picture"), "POST", PNG)[0] == 204
    paths = ["/", "/garage", "/static/table.js", "/seat/guess", "/seat/guess/static/table.js"]
    paths += [game, f"{game}/recap.md", f"{game}/picture", "/_nicegui_ws/socket.io/?EIO=4"]
    for path in [*paths, "/?key=guess", f"/seat/{server.key}"]:
        status, _, body = fetch(server.origin + path)
        assert (status, b"Test heat" in body) == (403, False), path
    for path in ("/start/derby-heat", f"{game}/picture", f"{game}/relink"):
        assert fetch(server.origin + path, "POST", PNG)[0] == 403
    with pytest.raises(InvalidStatus), Wire(server.origin + game):
        pass


def test_the_key_becomes_a_cookie_that_scripts_cannot_read(server):
    cookie = fetch(server.url("/"))[1]["set-cookie"]
    assert "HttpOnly" in cookie
    assert fetch(f"{server.origin}/", cookie=cookie.partition(";")[0])[0] == 200


def test_a_seats_token_opens_its_own_screen_and_no_more(server, begin):
    link = begin(HEAT)
    seat = seat_link(link, "Ana")
    assert fetch(seat)[0] == fetch(under(seat, "static/table.js"))[0] == 200
    assert fetch(link.replace(server.key, seat.split("/")[-1]))[0] == 403
    assert fetch(under(seat, "picture"), "POST", PNG)[0] == 404
    for way_out in ("../../garage", "static/..%2Fkeys.py", "%2e%2e/%2e%2e/"):
        assert fetch(under(seat, way_out))[0] == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.example"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec_fetch_site": "cross-site", "sec_fetch_dest": "image"},
        {"sec_fetch_site": "same-site", "sec_fetch_dest": "iframe"},
    ],
)
def test_other_sites_are_refused_even_with_the_token(server, headers):
    assert fetch(server.url("/"), **headers)[0] == 403
    assert fetch(server.url("/start/derby-heat"), "POST", **headers)[0] == 403


def test_a_link_from_another_site_may_be_followed_but_not_a_form_or_socket(server, begin):
    followed = {"sec_fetch_site": "cross-site", "sec_fetch_dest": "document"}
    assert fetch(server.url("/"), **followed)[0] == 200
    assert fetch(server.url("/start/derby-heat"), "POST", **followed)[0] == 403
    with pytest.raises(InvalidStatus), Wire(begin(HEAT), origin="http://other.example"):
        pass


def test_revoking_a_link_hangs_up_on_it(begin):
    link = begin(HEAT)
    old = seat_link(link, "Ana")
    with Wire(link) as gm, Wire(old) as phone:
        gm.send("revoke", "Ana")
        with pytest.raises(ConnectionClosed):
            phone.until("log", "nothing more arrives")
    assert fetch(old)[0] == 403
    assert fetch(seat_link(link, "Ana"))[0] == 200


def test_inviting_a_player_writes_nothing_to_the_save(server, begin):
    link = begin(HEAT.replace("Test heat", "To pass on"))
    save = next((server.home / "saves").glob("to-pass-on*"))
    before = save.read_bytes()
    with Wire(link) as gm:
        gm.send("open", "invite Ana")
        assert seat_link(link, "Ana") in gm.parts["dialog"]
    assert save.read_bytes() == before


def test_a_new_game_does_not_inherit_a_deleted_ones_links(server, begin):
    scene = HEAT.replace("Test heat", "Short-lived")
    first = begin(scene)
    old = seat_link(first, "Ana")
    next((server.home / "saves").glob("short-lived*")).unlink()
    assert begin(scene) == first
    assert games.keys().holder(old.split("/")[-1]) is None


def test_the_gms_link_outlasts_a_restart_until_it_is_revoked(serve):
    server = serve("derby-heat")
    link = server.link
    server.kill()
    server.start()
    assert fetch(link)[0] == 200
    status, headers, _ = fetch(under(link, "relink"), "POST")
    assert (status, fetch(link)[0]) == (303, 403)
    assert fetch(server.origin + headers["location"])[0] == 200


@pytest.fixture
def second_loopback_address():
    try:
        socket.create_server((SHARED_ADDRESS, 0)).close()
    except OSError:
        pytest.skip(f"This system has no loopback address {SHARED_ADDRESS}.")


def test_it_listens_elsewhere_only_while_shared(server, begin, second_loopback_address):
    link = begin(HEAT)
    elsewhere = seat_link(link, "Ana").replace("127.0.0.1", SHARED_ADDRESS)
    with pytest.raises(ConnectionRefusedError):
        fetch(elsewhere)
    with Wire(link) as gm:
        gm.send("share")
        gm.send("open", "invite Ana")
        assert re.search('href="(.*?)"', gm.parts["dialog"])[1] == elsewhere
        assert 'class="code"' in gm.parts["dialog"]
        with Wire(elsewhere) as phone:
            assert not phone.send("unshare")
            gm.send("unshare")
            with pytest.raises(ConnectionClosed):
                phone.until("log", "nothing more arrives")
    with pytest.raises(ConnectionRefusedError):
        fetch(elsewhere)


def test_lan_shares_from_the_start(serve, second_loopback_address):
    server = serve(lan=True)
    shared = f"http://{SHARED_ADDRESS}:{server.port}"
    assert shared in server.process.stdout.readline()
    assert fetch(f"{shared}/")[0] == 403
    assert fetch(f"{shared}/?key={server.key}")[0] == 200


def test_a_port_in_use_is_named(server):
    with pytest.raises(InputError, match=f"port {server.port}: .* --port"):
        network.listen(server.port)
