"""The table in Chromium, on the example game."""

import re

from playwright.sync_api import expect

from tests.web.scenes import HEAT, ODD_NAMES
from tests.web.tapping import (
    choose,
    confirm,
    current,
    fill,
    invite,
    logs,
    order,
    serious_faults,
    settled,
    tap,
    throw,
    token,
)
from tests.web.wire import Wire, seat_link

WASP = "gm turn Wasp"


def test_a_bundled_scene_is_one_click_away_and_resumes_mid_roll_after_a_kill(serve, visit):
    server = serve()
    gm = visit(server.link)
    assert not serious_faults(gm)
    gm.get_by_role("button", name="First heat").click()
    expect(gm.locator("#act")).to_contain_text("’s turn")
    assert server.key not in gm.url
    order(gm, WASP, "Ana dice physical")
    phone = visit(invite(gm, "Ana"), phone=True)
    choose(phone, "ram")
    confirm(phone)
    throw(phone, "6")
    tap(gm, "Brace")
    expect(phone.locator("#act")).to_contain_text("Throw 2d6")

    server.kill()
    expect(phone.locator("#lost")).to_be_visible()
    phone.get_by_role("button", name="Roll for me").click()  # Dropped, and never sent later.
    server.start()
    gm.goto(server.origin)
    gm.get_by_role("link", name=re.compile("First heat.*waiting for Ana")).click()
    expect(gm.locator("#act")).to_contain_text("Throw 2d6")
    throw(settled(phone), "7 1")
    expect(phone.locator(".complaint")).to_contain_text("7")
    expect(phone.locator("#answer")).to_have_value("7 1")
    throw(phone, "2 1")
    logs(gm, "Ox takes 3 damage and has 11 Hull left")
    expect(gm.locator("#log li", has_text="ram check")).to_have_count(1)


def test_the_gm_overrules_from_the_page(begin, visit):
    gm = visit(begin(HEAT, WASP))
    card = gm.locator('.card[data-key="Ox"]')

    tap(gm, re.compile("^Ox"), "#cards")
    hull = gm.locator("#set-Ox-hull")
    hull.fill("lots")
    hull.press("Enter")
    expect(gm.locator('[data-key="set-Ox-hull"] .complaint')).to_contain_text("whole number")
    expect(hull).to_have_value("lots")
    hull.fill("-= 3")
    hull.press("Enter")
    expect(hull).to_have_value("80")
    assert not serious_faults(gm)
    gm.keyboard.press("Escape")
    expect(gm.locator("dialog")).to_be_hidden()
    expect(card).to_contain_text("80/83")

    token(gm, "Ox").drag_to(gm.locator('[data-stop="3"]'))
    expect(gm.locator('.token[data-name="Ox"]')).to_have_attribute("aria-label", "Ox, at 3, 0")
    order(gm, 'gm move "Lurking Van" 5', "Ana dice physical")
    gm.get_by_text("What Wasp cannot do, and why").click()
    expect(gm.locator(".refused")).to_contain_text("Ox is more than one length away")
    tap(gm, "Force ram")
    tap(gm, "Force it")
    tap(gm, "1")
    logs(gm, "[1] → 3, fail")

    tap(gm, "Undo")
    tap(gm, "Redo")
    logs(gm, "[1] → 3, fail")
    tap(gm, "Undo")
    tap(gm, "Modifier")
    fill(gm, "Add", who="Wasp", value="+2", why="downhill")
    order(gm, "gm force Wasp ram Ox")
    logs(gm, "[1] → 5, pass")
    tap(gm, "Cancel the action")

    tap(gm, "Check")
    fill(gm, "Roll", who="Cy", dice="d20+30", dc="12", why="the leap")
    expect(gm.locator("#log li").last).to_contain_text(re.compile("Cy rolls .* the leap.*pass"))
    tap(gm, "Reinforce")
    fill(gm, "Bring in", source="Another/Ox")
    expect(token(gm, "Ox 2")).to_be_visible()
    tap(gm, "More")
    tap(gm, "House rules")
    fill(gm, "Set recoil", value="4")
    logs(gm, "recoil to 4")


def test_a_turn_by_keyboard_with_its_odds_and_its_rule(begin, visit):
    gm = settled(visit(begin(HEAT, WASP), dark=True))
    # A d6 + 2 needs 5 to drive, and 4 to ram.
    expect(gm.locator('.verbs [data-key="drive"]')).to_contain_text("67%")
    expect(gm.locator(".advice .primary")).to_be_enabled()
    assert not serious_faults(gm)

    def press(selector):
        for _ in range(60):
            if gm.evaluate("selector => document.activeElement.matches(selector)", selector):
                gm.keyboard.press("Enter")
                return settled(gm)
            gm.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    press('[aria-label="Rule for ram"]')
    expect(gm.locator("dialog")).to_contain_text("DB-03")
    gm.keyboard.press("Escape")
    expect(gm.locator("dialog")).to_be_hidden()
    press('[data-text^="Wasp ram"][title]')
    press('.token[data-name="Lurking Van"]')
    expect(gm.locator("#arg-target")).to_have_value("Lurking Van")
    press('.token[data-name="Ox"]')
    expect(gm.locator(".chance")).to_contain_text("83%")
    expect(gm.locator(".rolls")).to_contain_text("+2 Engine")
    expect(gm.get_by_role("img", name="Chance of each loss to Ox")).to_be_visible()
    assert not serious_faults(gm)
    press('[data-key="confirm"]')
    logs(gm, "Wasp rolls ram check")


def test_a_double_click_plays_one_action(begin, visit):
    gm = settled(visit(begin(HEAT, "gm turn Ox")))
    gm.locator(".advice .primary").dblclick(delay=100)
    logs(gm, "Ox rolls")
    expect(settled(gm).locator("#log li", has_text=re.compile("(drive|ram) check"))).to_have_count(
        1
    )


def test_a_half_chosen_action_outlasts_the_connection_but_not_the_turn(begin, visit):
    link = begin(HEAT, WASP)
    phone = visit(seat_link(link, "Ana"), phone=True)
    choose(phone, "ram")
    phone.reload()
    expect(settled(phone).locator("#act h2")).to_have_text("Wasp: Ram")
    phone.goto("about:blank")
    with Wire(link) as gm:
        assert gm.send("command", "gm turn Ox")
    phone.go_back()
    expect(phone.locator("#act h2")).to_have_text("Ox’s turn")


def test_a_screen_that_was_patched_is_the_same_as_a_new_one(begin, visit):
    link = begin(HEAT, WASP)
    tv = settled(visit(seat_link(link, "")))
    commands = ["Wasp drive @ 6", "gm say Again", "gm say Again", 'gm reveal "Lurking Van"']
    commands += ["gm hide Ox", "gm undo", "gm remove Wasp", "gm turn Ox", *["gm undo"] * 4]
    with Wire(link) as gm:
        for command in commands:
            assert gm.send("command", command), command
            current(tv)

    def shown():
        parts = settled(tv).locator("#order, #cards, #log, .token, .tag .who")
        return parts.evaluate_all("parts => parts.map((part) => part.innerHTML)")

    patched = shown()
    tv.reload()
    assert patched == shown()


def test_names_stay_text(begin, visit):
    rider, bike, pilot = 'Niccolò "Drift" <3', "郑吒的摩托", "<img src=x onerror=alert(1)>"
    link = begin(ODD_NAMES, "gm turn Niccol")
    phone = visit(seat_link(link, pilot), phone=True)
    choose(phone, "ram")
    confirm(phone)
    gm = visit(link)
    tap(gm, "Brace")
    for page in (gm, phone):
        logs(page, f"{bike} takes")
        assert page.locator(".tag .who").all_text_contents() == [rider, bike]
        assert pilot in page.locator("#cards").text_content()
        assert page.locator("body :is(img, script), .card h2 i").count() == 0
        assert page.title().startswith("<script>alert(1)</script>")
    assert not serious_faults(phone)


def test_a_television_follows_and_a_revoked_one_goes_blank(begin, visit):
    gm = visit(begin(HEAT, WASP))
    tv = settled(visit(invite(gm, "a television")))
    choose(gm, "drive")
    confirm(gm)
    logs(tv, "Wasp rolls drive check")
    assert tv.locator("#act button:not(.cite)").count() == 0
    assert not serious_faults(tv)
    tap(gm, "Players")
    assert not serious_faults(gm)
    tap(gm, "Invite a television")
    tap(gm, "Revoke and make a new link")
    expect(tv.locator("h1")).to_have_text("This link does not open a table")
