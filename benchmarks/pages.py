"""How long each feature of the web table takes, in a usual scene and in one ten times its size.

Run `python benchmarks/pages.py [GAME ...]` on a quiet machine; it needs Chromium. The scenes are
those of `everywhere.py`. Figures are ms on the clock, until the browser has drawn the result: the
median of three tries. Meanwhile a thread keeps asking the server for nothing, and the last row is
the longest that it had to wait, which is how long any other screen would have stood still.
"""

import sys
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from crowds import as_text, compare, long_save
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.web.serving import LAPTOP, PHONE, Server, launch_chromium
from tests.web.tapping import invite, settled

TRIES = 3
LIVE = "document.querySelector('body[data-link=live][aria-busy=false]')"
SUGGESTED = ".advice .primary:enabled, #act .big, .asked .answers button"

UNTIL = """async () => {{
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const $ = (selector) => document.querySelector(selector);
  const began = {began};
  {start};
  while (!({done})) await frame();
  await frame();
  return performance.now() - began;
}}"""


def until(page, done, start=""):
    """From the script `start`, or without one from the page's request, until `done` is true."""
    began = "performance.now()" if start else "0"
    return page.evaluate(UNTIL.format(began=began, start=start, done=done))


def click(page, selector, done="true"):
    return until(page, f"{LIVE} && ({done})", f"$(`{selector}`).click()")


def visit(page, link, done):
    page.goto(link, wait_until="commit")
    return until(page, done)


def fetched(link):
    began = time.perf_counter()
    with urlopen(link) as reply:
        reply.read()
    return 1000 * (time.perf_counter() - began)


def in_play(server, browser, player):
    gm, phone = browser.new_page(viewport=LAPTOP), browser.new_page(viewport=PHONE)
    gm.goto(server.link)
    settled(gm).locator(SUGGESTED).first.wait_for()  # The workers have started.
    seat = invite(gm, player)
    for _ in range(TRIES):
        yield "open a phone", visit(phone, seat, LIVE)
        yield "open the GM's screen", visit(gm, server.link, LIVE)
        gm.locator(SUGGESTED).first.wait_for()
        if gm.locator(".verbs button").count():
            figures = "$('.preview') && !/Working out/.test($('.preview').innerText)"
            yield "an action's preview", click(gm, ".verbs button", figures)
            click(gm, "[data-do=back]")
        yield "a tap", click(gm, SUGGESTED)
        yield "the next suggestion", until(gm, f"$(`{SUGGESTED}`)", "0")
        yield "undo", click(gm, "#undo")
        click(gm, "#redo")
        yield "a piece's card", click(gm, "#cards h2 button")
        click(gm, "dialog [data-do=close]")
        yield "the recap", fetched(server.url(f"{server.path}/recap.md"))
        yield "print", fetched(server.url(f"/print{server.path}"))
    gm.close()
    phone.close()


def in_prep(server, browser):
    link, says = server.url("/scenes/edit?file=scenes/one.yaml"), "$('.balance')?.innerText"
    for n in range(TRIES):
        with closing(browser.new_page(viewport=LAPTOP)) as page:
            yield "open the editor", visit(page, link, "$('.cast .card')")
            yield "first balance figures", until(page, f"/runs|Exact/.test({says})", "0")
            title = page.get_by_label("Title", exact=True)
            title.fill(f"Try {n}")
            yield "an edit", until(page, f"$('h1').innerText == 'Try {n}'", "$(':focus').blur()")
            opened = "$('.cast .card input')"
            yield "a piece's form", until(page, opened, "$('.cast .card summary').click()")


class Stalls(threading.Thread):
    def __init__(self, link):
        super().__init__()
        self.link, self.longest, self.over = link, 0, threading.Event()

    def run(self):
        while not self.over.wait(0.05):
            self.longest = max(self.longest, fetched(self.link))


def column(browser, scene, history):
    found = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "garage" / "scenes").mkdir(parents=True)
        (home / "garage" / "scenes" / "one.yaml").write_text(as_text(scene), encoding="utf-8")
        long_save(scene, save := home / "game.motorpool", history)
        player = next(one.name for one in scene.people if one.side == scene.players)
        server = Server(home, save)
        fetched(server.link)
        (stalls := Stalls(server.url(f"{server.path}/alive"))).start()
        try:
            for features in (in_play(server, browser, player), in_prep(server, browser)):
                for feature, spent in features:
                    found[feature].append(spent)
        finally:
            stalls.over.set()
            stalls.join()
            server.kill()
    return {name: median(found[name]) for name in found} | {"longest standstill": stalls.longest}


def main():
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright) or sys.exit("This needs Chromium.")
        compare("ms on the clock", partial(column, browser))


if __name__ == "__main__":
    main()
