"""Installs the committed tree outside the checkout, and uses it as a GM would.

    python tools/installed.py wheel|git [PYTHON]

It plays a scene of each game and of the example game, prints one, and serves the table.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from shutil import which
from urllib.error import URLError
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
UV = which("uv") or sys.exit("This needs uv on the path.")


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def install(source, python):
    """The path of `motorpool` in a new environment."""
    run(UV, "venv", "-q", "--python", python, "env")
    run("git", "clone", "-q", ROOT, "clone")
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(UV, "build", "-q", "--wheel", "-o", "dist", "clone")
        (package,) = Path("dist").glob("*.whl")
    run(UV, "pip", "install", "-q", "--python", "env", package, "./clone/examples/derby")
    return Path("env", "Scripts" if os.name == "nt" else "bin", "motorpool").resolve()


def table_page(motorpool, scene):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [motorpool, "table", scene, "--no-open", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(word for word in server.stdout.readline().split() if "://" in word)
            browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
            for _ in range(100):
                try:
                    return browser.open(link).read().decode()
                except URLError:
                    time.sleep(0.2)
        finally:
            server.terminate()
    sys.exit("The table never answered.")


def main(source, python=sys.executable):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["MOTORPOOL_HOME"] = str(Path(folder, "home"))
        motorpool = install(source, python)
        scenes = {one["ruleset"]: one for one in json.loads(run(motorpool, "examples", "--json"))}
        assert len(scenes) == 5, scenes
        for scene in scenes.values():
            game = json.loads(run(motorpool, "play", scene["name"], "--auto", "--seed=1", "--json"))
            assert game["ending"], scene
            print(f"{scene['name']}: {game['ending']} in round {game['rounds']}")
        assert json.loads(run(motorpool, "sim", "derby-heat", "--json"))["endings"]
        run(motorpool, "print", "derby-heat", "--out", "pages.html")
        assert scenes["derby"]["title"] in table_page(motorpool, "derby-heat")
        print("The table serves.")
        os.chdir(ROOT)


if __name__ == "__main__":
    main(*sys.argv[1:])
