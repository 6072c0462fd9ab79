"""Fixtures for the table: `page = visit(server.url("/garage"))`."""

import os
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from motorpool.engine.encounter import Encounter
from motorpool.engine.scenes import read_scene
from motorpool.web import games
from tests.web.serving import LAPTOP, PHONE, Server, launch_chromium

PATIENCE_MS = 45_000


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        if not chromium:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("Browser tests need Chromium, and there is none on the PATH.")
        expect.set_options(timeout=PATIENCE_MS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server for a file's tests, with an empty data folder at `server.home`."""
    running = Server(tmp_path_factory.mktemp("home"))
    yield running
    running.kill()
    assert "Traceback" not in running.errors(), running.errors()


@pytest.fixture
def serve(tmp_path):
    """Starts a server for one test: `serve()`, or `serve(scene_or_save, lan=True)`."""
    started = []

    def start(target="", **options):
        started.append(Server(tmp_path / "home", target, **options))
        return started[-1]

    yield start
    for running in started:
        running.kill()
    for running in started:
        assert "Traceback" not in running.errors(), running.errors()


@pytest.fixture
def visit(browser):
    """Opens an address in a browser with no cookies. A script error fails the test."""
    contexts, errors = [], []

    def open_page(url, *, phone=False, dark=False, before=None):
        """`before` is given the page before it loads anything."""
        context = browser.new_context(
            viewport=PHONE if phone else LAPTOP,
            has_touch=phone,
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
        )
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if before:
            before(page)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def begin(server, derby, monkeypatch):
    """Starts a scene (YAML text) on the file's server, and gives the GM's link to it."""
    monkeypatch.setenv("MOTORPOOL_HOME", str(server.home))
    games.keys.cache_clear()

    def start(scene, *commands):
        path = games.start_game(read_scene(scene).scene, seed=1)
        with closing(Encounter.open(games.record(path.split("/")[-1]).save)) as encounter:
            for command in commands:
                encounter.apply(command)
        return server.url(path)

    yield start
    games.keys.cache_clear()
