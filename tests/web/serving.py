"""A real server on loopback and a real browser, for tests and benchmarks."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Error

ROOT = Path(__file__).parents[2]
LAPTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
_QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking")


class Server:
    """The table in a process of its own, with `home` as its data folder."""

    def __init__(self, home, target="", *, lan=False):
        self.home, self.port = home, 0
        self.start(target, lan=lan)

    def start(self, target="", *, lan=False):
        """After `kill`, it comes back on the same port."""
        self.home.mkdir(parents=True, exist_ok=True)
        env = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
        env |= {"MOTORPOOL_HOME": str(self.home), "PYTHONPATH": str(ROOT / "examples" / "derby")}
        script = Path(__file__).with_name("launch.py")
        with (self.home / "stderr.txt").open("ab") as stderr:
            self.process = subprocess.Popen(
                [sys.executable, script, str(self.port), "lan" * lan, str(target)],
                env=env,
                cwd=self.home,
                stdout=subprocess.PIPE,
                stderr=stderr,
                text=True,
            )
        first = re.search(r"(http://[\d.]+:(\d+))(\S*)\?key=(\S+)", self.process.stdout.readline())
        assert first, self.errors()
        self.link, self.origin, self.port = first[0], first[1], int(first[2])
        self.path, self.key = first[3], first[4]

    def url(self, path):
        """The GM's link to a page."""
        return f"{self.origin}{path}{'&' if '?' in path else '?'}key={self.key}"

    def errors(self):
        return (self.home / "stderr.txt").read_text(encoding="utf-8", errors="replace")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


def launch_chromium(playwright):
    """The system's Chromium, or else Playwright's own. None if there is neither."""
    names = ("chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    try:
        return playwright.chromium.launch(executable_path=found, args=_QUIET)
    except Error:
        if found:
            raise
        return None
