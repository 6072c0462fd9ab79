"""An evening at the table in Chromium, and a turn of every bundled game."""

import base64
import re

import pytest
from playwright.sync_api import expect

from motorpool.engine import registry
from motorpool.engine.scenes import examples, load_scene
from tests.web.tapping import (
    argument,
    choose,
    confirm,
    fill,
    invite,
    logs,
    order,
    serious_faults,
    settled,
    square,
    tap,
    throw,
    token,
)
from tests.web.wire import fetch, under

PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


class Eavesdropper:
    """Keeps everything that a page receives."""

    def __init__(self):
        self.frames, self.responses = [], []

    def __call__(self, page):
        page.on("response", lambda response: self.responses.append(response))
        page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame)),
        )

    def everything(self):
        bodies = [f"{r.url} {r.all_headers()} {fetch(r.url)[2]}" for r in self.responses]
        return "\n".join([*self.frames, *bodies])


@pytest.fixture
def start(begin, visit):
    """Opens a bundled scene at the GM's screen, with the same initiative each time."""
    return lambda name: settled(visit(begin(examples()[name].read_text(encoding="utf-8"))))


def give_turn(gm, name):
    tap(gm, name, "#order")
    tap(gm, "Give the turn")


def test_the_evening(server, start, visit):
    gm, heard = start("starfinder-ambush"), Eavesdropper()
    ana_link = invite(gm, "Ana")
    ana = visit(ana_link, phone=True, before=heard)
    bo = visit(invite(gm, "Bo"), phone=True, dark=True, before=heard)
    tap(gm, "Players")
    tap(gm, "Real dice for all")
    tap(gm, "Close")
    expect(token(gm, "Ambush Van")).to_be_visible()
    expect(bo.locator(".token")).to_have_count(5)

    # Ana points where to go. The transport is three squares wide, and is placed by its corner.
    give_turn(gm, "Ana")
    expect(ana.locator("#act h2")).to_have_text("Your turn")
    expect(bo.locator("#act h2")).to_have_text("Ana’s turn")
    assert not serious_faults(ana)
    choose(ana, "race")
    ana.touchscreen.tap(*square(ana, 44, 13))
    expect(ana.locator(".meets")).to_have_text("Meets Boulder")
    tap(ana, "Back to all actions")
    ana.touchscreen.tap(*square(ana, 28, 15))
    expect(ana.locator("#act h2")).to_have_text("Ana: Drive")
    expect(ana.locator(".trace").first).to_be_attached()
    assert not serious_faults(ana)
    confirm(ana)
    logs(bo, "Transport drives 15 ft to 27,14")
    tap(ana, "End turn")

    # The ambushers move unseen, and the players look at all that they can.
    order(gm, 'gm move "Ambush Van" 45,26', "gm turn Sull")
    expect(bo.locator("#act h2")).to_have_text("Waiting for the GM")
    tap(gm, "End turn")
    tap(bo, "Grist", "#order")
    expect(bo.locator("dialog")).to_contain_text("Its statistics are secret")
    tap(bo, "Close")
    received = heard.everything() + fetch(under(ana_link, "recap.md"))[2].decode()
    assert "Transport drives" in received and "customElements" in received
    for secret in (
        r"\bVan\b",
        r"\bSull\b",
        r"\bPike\b",
        "roof laser",
        "45,26",
        "scrap rifle",
        server.key,
    ):
        assert not re.search(secret, received), secret
    token(gm, "Ambush Van").click()
    tap(gm, "Reveal")
    expect(token(ana, "Ambush Van")).to_be_attached()

    # The truck closes in and rams. The defence is asked on Ana's phone.
    gm.mouse.move(*square(gm, 6, 14))
    gm.mouse.down()
    gm.mouse.move(*square(gm, 18, 14), steps=3)
    gm.mouse.up()
    expect(gm.locator('.token[data-name="Truck"]')).to_have_attribute(
        "data-at", re.compile("^18 14")
    )
    give_turn(gm, "Grist")
    choose(gm, "ram")
    token(gm, "Transport").click()
    expect(gm.locator(".meets")).to_have_text("Meets Transport")
    expect(gm.get_by_role("img", name="Chance of each loss to Truck")).to_be_visible()
    confirm(gm)
    tap(gm, "18")
    expect(bo.locator("#act h2")).to_have_text("Waiting for Ana.")
    tap(ana, "Dodge")
    assert not serious_faults(ana)
    tap(ana, "2")
    throw(gm, "2 2 2 2 2")
    throw(gm, "1 1 1 1 1")
    sheet = load_scene("starfinder-ambush").scene.vehicle["Transport"]
    left = f"{sheet.hp - (10 + 5 - sheet.hardness)}/{sheet.hp}"
    expect(bo.locator('.card[data-key="Transport"] > .health')).to_have_text(left)
    expect(gm.locator("#act .big")).to_have_text("End turn")

    # The pilot is shot while Bo's phone sleeps. It wakes to his reaction, which he lets pass.
    bo.context.set_offline(True)
    order(gm, "gm set Ana stamina 0", "gm set Ana hp 3", "gm set Bo reaction true")
    give_turn(gm, "Mags")
    choose(gm, "attack")
    argument(gm, "target", "Ana")
    confirm(gm)
    expect(ana.locator("#act h2")).to_have_text("Waiting for Bo.")
    bo.context.set_offline(False)
    expect(bo.locator("#act h2")).to_have_text("Bo: attack of opportunity")
    settled(bo).locator(".answers button").last.click()
    tap(gm, "19")
    throw(gm, "6 6")
    logs(ana, "Transport is uncontrolled")
    logs(bo, "Ana is unconscious")

    # Bo boards the truck, and it ends on foot.
    give_turn(gm, "Bo")
    choose(bo, "board")
    confirm(bo)
    tap(bo, "19")
    expect(gm.locator('.card[data-key="Truck"] .crew')).to_contain_text("Bo")
    order(gm, "gm move Bo 30,20", "gm move Mags 31,20", "gm set Mags hp 5")
    expect(gm.locator(".afoot")).to_contain_text("Mags")
    choose(bo, "attack")
    bo.touchscreen.tap(*square(bo, 31, 20))
    expect(bo.locator("#arg-target")).to_have_value("Mags")
    argument(bo, "weapon", "breaching axe")
    confirm(bo)
    tap(gm, "18")  # The GM may answer for a player.
    tap(bo, "8")
    logs(ana, "Bo attacks Mags (breaching axe)")
    expect(ana.locator(".afoot .out")).to_contain_text("Mags")

    tap(gm, "More")
    tap(gm, "End the scene")
    with gm.expect_download() as download:
        gm.locator("#act").get_by_role("link", name="Download the recap").click()
    recap = download.value.path().read_text(encoding="utf-8")
    assert "Truck rams Transport." in recap and "Bo boards Truck." in recap
    assert "Sull rolls initiative" not in recap and "+10 piloting" not in recap


def test_a_background_image_reaches_a_phone_and_the_board_pans_and_zooms(server, start, visit):
    gm = start("starfinder-ambush")
    phone = visit(invite(gm, "Cy"), phone=True)
    tap(gm, "More")
    tap(gm, "Background image")
    chooser = gm.locator('input[type="file"]')
    chooser.set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": b"words"})
    expect(gm.locator("dialog .error")).to_contain_text("not a PNG")
    chooser.set_input_files({"name": "dot.png", "mimeType": "image/png", "buffer": PIXEL})
    fill(gm, "Place it", left="2", width="30")
    expect(phone.locator(".board image")).to_have_attribute("width", "30")
    assert fetch(server.origin + phone.locator(".board image").get_attribute("href"))[2] == PIXEL

    def square_width():
        return square(phone, 1, 0)[0] - square(phone, 0, 0)[0]

    before = square_width()
    tap(phone, "Zoom in")
    assert square_width() == pytest.approx(1.4 * before, rel=0.01)
    left = square(phone, 0, 0)[0]
    phone.locator("svg.board").press("ArrowRight")
    tap(gm, "Remove the image")
    expect(phone.locator(".board image")).to_have_count(0)
    assert square(phone, 0, 0)[0] == pytest.approx(left - 60, abs=0.1)


@pytest.mark.parametrize("game", registry.ruleset_ids())
def test_a_turn_of_each_game(start, game):
    scenes = registry.ruleset(game).bundled("scenes")
    gm = start(next(name for name in scenes if "ambush" not in name))
    status = gm.locator("#order .round")
    first, before = status.text_content(), gm.locator("#log").text_content()
    assert not serious_faults(gm)

    def answer_questions():
        while settled(gm).locator('[data-mode^="question"]').count() > 1:
            gm.locator(".asked .answers button").first.click()

    answer_questions()
    choose(gm, gm.locator(".verbs li").first.get_attribute("data-key"))
    expect(gm.locator(".preview")).not_to_contain_text("Working out")
    confirm(gm)
    for _ in range(12):
        answer_questions()
        if status.text_content() != first or gm.locator(".ending").count():
            break
        gm.locator(".advice .primary, #act .big").click()
    else:
        pytest.fail("The turn never ended.")
    assert gm.locator("#log").text_content() != before
    gm.locator("#log .cite").last.click()
    expect(gm.locator("dialog .prose").first).to_be_visible()
