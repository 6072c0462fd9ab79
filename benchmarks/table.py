"""How long a tap takes to show on every screen: 12 vehicles, 30 people and 6 browsers.

Run `python benchmarks/table.py` on a quiet machine; it needs Chromium. The server and all six
browsers (a GM, a television and four phones) share this one machine. Each tap accepts the
suggested action, and is timed from the click to the frame after the last screen has drawn it.
"""

import os
import re
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from motorpool.engine.encounter import Encounter
from tests.web.serving import LAPTOP, PHONE, Server, launch_chromium
from tests.web.tapping import invite, settled

TAPS = 15
COMMANDS = 1000

VEHICLE = """
  - name: {name}
    side: {side}
    tactic: shoot
    at: [{x}, {y}]
    heading: {heading}
    level: 5
    size: large
    hp: 9000
    drive_speed_ft: 20
    full_speed_ft: 400
    passengers: 3
    pilot: {{name: {name} pilot, {person}}}
    crew: [{{name: {name} hand, count: {hands}, {person}}}]"""
PERSON = "hp: 9000, attack: 8, weapons: [{name: rifle, damage: 2d6+3, range_ft: 120}]"

STOPWATCH = """() => {
  addEventListener("click", () => (window.tapped = Date.now()), true);
  let last = document.body.dataset.drawing;
  new MutationObserver(() => {
    if (last === (last = document.body.dataset.drawing)) return;
    requestAnimationFrame(() => setTimeout(() => window.shown?.(Date.now())));
  }).observe(document.body, { attributeFilter: ["data-drawing"] });
}"""
ARM = """() => {
  window.next = new Promise((done) => setTimeout((window.shown = done), 3000, 0));
}"""


def scene():
    vehicles = (
        VEHICLE.format(
            name=f"{side.title()} {letter}",
            side=side,
            x=x,
            y=3 + 4 * i,
            heading=heading,
            hands=1 + i % 2,
            person=PERSON,
        )
        for side, x, heading in (("blue", 12, "east"), ("red", 32, "west"))
        for i, letter in enumerate("ABCDEF")
    )
    return "ruleset: starfinder\nmap: {width: 46, height: 30}\nvehicles:" + "".join(vehicles)


def time_taps(pages, count=TAPS):
    gm, times = pages[0], []
    button = gm.locator(".advice .primary:enabled, #act .big, .asked .answers button").first
    while len(times) < count:
        button.wait_for()
        gm.wait_for_timeout(400)  # Nobody taps faster than this.
        for page in pages:
            page.evaluate(ARM)
        button.evaluate("button => button.click()")
        gm.wait_for_timeout(400)  # Asking the pages now would slow them.
        shown = [page.evaluate("window.next") for page in pages]
        if all(shown):  # A tap that changes nothing for a seat is not sent to it.
            times.append(max(shown) - gm.evaluate("window.tapped"))
    return times


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        home = Path(folder)
        file = home / "garage" / "scenes" / "crowd.yaml"
        file.parent.mkdir(parents=True)
        file.write_text(scene(), encoding="utf-8")
        server = Server(home, file)
        try:
            measure(server, launch_chromium(playwright) or sys.exit("This needs Chromium."))
        finally:
            server.kill()


def measure(server, browser):
    def visit(link, viewport):
        page = browser.new_context(viewport=viewport).new_page()
        page.goto(link)
        settled(page).evaluate(STOPWATCH)
        return page

    gm = visit(server.link, LAPTOP)
    pages = [gm, visit(invite(gm, "a television"), LAPTOP)]
    pages += [visit(invite(gm, f"Blue {letter} pilot"), PHONE) for letter in "ABCD"]
    with closing(Encounter.open(next((server.home / "saves").iterdir()))) as save:
        sheets = save.game.scene
        print(f"{len(sheets.vehicles)} vehicles, {len(sheets.people)} people, ", end="")
        print(f"{len(pages)} browsers, {os.cpu_count()} cores")
        fresh = time_taps(pages)
        report("At the start", fresh, fresh)
        save.refresh()
        if save.question:
            save.apply("@")
        for _ in range(COMMANDS):
            save.play_turn()
        expected = f"Round {save.game.state.turns.round}"
    for page in pages:
        page.locator("#order .round", has_text=expected).wait_for()
    later = time_taps(pages)
    report(f"After {COMMANDS:,} commands", later, fresh)
    editor = browser.new_page()
    editor.goto(server.url("/scenes/edit?file=scenes/crowd.yaml"))
    simulating = editor.get_by_text(re.compile("Playing it through|Sharpening"))
    simulating.wait_for()
    busy = time_taps(pages, TAPS // 2 + 1)
    report("While simulating", busy, fresh)
    if not simulating.is_visible():
        print("The simulation ended before the last of those taps.")


def report(when, times, fresh):
    median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    ratio = median / statistics.median(fresh)
    print(f"{when:21} median {median:4.0f} ms ({ratio:.2f}x), 9 in 10 within {slow:4.0f} ms")


if __name__ == "__main__":
    main()
