"""What a GM does on the prep pages. Each step waits for what it brings about."""

import re

from playwright.sync_api import expect

from tests.web.tapping import serious_faults


def ready(page, path=""):
    page.wait_for_url(re.compile(path))
    page.wait_for_function("window.did_handshake === true")
    return page


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def key(scope, name):
    """By keyboard, for a button that figures above it may move between mouse down and up."""
    button = scope.get_by_role("button", name=name, exact=True).first
    expect(button).to_be_visible()
    button.press("Enter")


def section(page, name, path):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    ready(page, path + "$")


def new_scene(page, game, button):
    press(page.get_by_role("region", name=game), button)
    ready(page, "/scenes/edit")


def pick(page, button, typed):
    press(page, button)
    page.get_by_role("dialog").get_by_label("Search").fill(typed)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)


def add(page, typed):
    pick(page, "Add a vehicle or person", typed)


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option).click()
    expect(page.get_by_role("option")).to_have_count(0)


def fill(page, label, typed):
    field = page.get_by_label(label, exact=True)
    field.fill(typed)
    field.blur()


def error_beside(page, label):
    field = page.locator(".q-field", has=page.get_by_label(label, exact=True))
    return field.get_by_role("alert")


def tool(page, name):
    press(page.get_by_role("toolbar"), name)
    expect(page.get_by_role("toolbar").get_by_role("button", pressed=True)).to_have_text(name)


def stroke(page, start, end):
    """Drag between two points of the board, given as shares of its width and height."""
    board = page.locator("mp-board")
    board.scroll_into_view_if_needed()
    box = board.bounding_box()
    points = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end)]
    page.mouse.move(*points[0])
    page.mouse.down()
    page.mouse.move(*points[1], steps=3)
    page.mouse.up()


def the_file(page):
    """The scene's text, which is in the page whichever tab is open."""
    return page.locator(".source textarea")


def holds(page, pattern):
    expect(the_file(page)).to_have_value(re.compile(pattern, re.DOTALL))


def check_usable(page):
    """A fault must last: a message that is fading in, or a figure being redrawn, is none."""
    page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
    for _ in range(4):
        if not serious_faults(page):
            return
        page.wait_for_timeout(500)
    assert not serious_faults(page)
