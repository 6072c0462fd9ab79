"""`motorpool table` for tests: the example game is installed, and sharing stays on loopback."""

import sys
from importlib.metadata import EntryPoint

from motorpool.engine import registry

SHARED_ADDRESS = "127.0.0.2"

if __name__ in ("__main__", "__mp_main__"):  # Workers need the example game too.
    registry._installed()["derby"] = EntryPoint("derby", "derby:RULESET", "motorpool.rulesets")

if __name__ == "__main__":
    from motorpool.web.server import serve

    port, lan, target = sys.argv[1:]
    serve(
        target or None,
        port=int(port),
        lan=bool(lan),
        open_browser=False,
        addresses=lambda: [SHARED_ADDRESS],
    )
