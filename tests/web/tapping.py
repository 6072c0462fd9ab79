"""What a person does at a screen of the table. Each step waits for the server's answer."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def settled(page):
    page.wait_for_selector('body[data-link="live"][aria-busy="false"]', state="attached")
    return page


def current(page):
    """Wait until it shows what other screens have done. A tap made sooner would be refused."""
    settled(page).evaluate(
        """() => {
            const ping = document.body.appendChild(document.createElement("button"));
            ping.dataset.do = "ping";
            ping.click();
            ping.remove();
        }"""
    )
    return settled(page)


def tap(page, name, within="body"):
    """Press the button with this name: all of a text, or a match of a pattern."""
    current(page).locator(within).get_by_role("button", name=name, exact=True).first.click()
    settled(page)


def choose(page, verb):
    current(page).locator(f'.verbs li[data-key="{verb}"] > button').first.click()
    settled(page)


def argument(page, name, value):
    """Set one of the chosen action's arguments, unfolding its options if need be."""
    field = page.locator(f"#arg-{name}")
    if not field.is_visible():
        page.locator('[data-key="options"] summary').click()
    field.select_option(value)


def confirm(page):
    current(page).locator('#act [data-key="confirm"]').click()
    settled(page)


def fill(page, button, **fields):
    """Fill in the open dialog's form by its fields' names, and send it."""
    for name, value in fields.items():
        field = page.locator(f'dialog [name="{name}"]').first
        if field.evaluate("field => field.nodeName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)
    tap(page, button, "dialog")


def order(gm, *commands):
    """Type commands at the GM's screen."""
    for command in commands:
        tap(gm, "More")
        tap(gm, "Type a command")
        fill(gm, "Do it", text=command)
        assert not gm.locator("dialog .complaint").all_inner_texts(), command


def throw(page, faces):
    """Type real dice at the roll that is waiting."""
    current(page).locator("#answer").fill(faces)
    tap(page, "Enter")


def token(page, name):
    return page.locator(f'.token[data-name="{name}"] .ring')


def square(page, x, y):
    """Where the middle of a grid's square is on the screen."""
    return page.locator("svg.board").evaluate(
        """(svg, [x, y]) => {
            const at = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(svg.getScreenCTM());
            return [at.x, at.y];
        }""",
        [x, y],
    )


def invite(gm, name):
    """The link that the GM's screen offers for a seat."""
    tap(gm, "Players")
    if not gm.get_by_role("button", name=f"Invite {name}", exact=True).is_visible():
        gm.get_by_text("Other seats").click()
    tap(gm, f"Invite {name}")
    link = gm.locator("dialog .address a").get_attribute("href")
    tap(gm, "Close")
    return link


def logs(page, text):
    expect(page.locator("#log")).to_contain_text(text)


def serious_faults(page):
    """What axe finds serious or critical."""
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [
        (fault["id"], [(node["html"], node["failureSummary"]) for node in fault["nodes"][:3]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]
