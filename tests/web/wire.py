"""A screen without a browser, for sending what no button would."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

from websockets.sync.client import connect

from motorpool.web import games
from motorpool.web.keys import Holder


def fetch(url, method="GET", body=None, **headers):
    """The status, headers and body of a request to the test's own server."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.hostname, parts.port, timeout=60)
    try:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, parts._replace(scheme="", netloc="").geturl(), body, named)
        reply = connection.getresponse()
        return reply.status, reply.headers, reply.read()
    finally:
        connection.close()


def under(link, name):
    """The address of something under a screen's link."""
    parts = urlsplit(link)
    return parts._replace(path=f"{parts.path}/{name}").geturl()


def seat_link(gm_link, seat):
    parts = urlsplit(gm_link)
    token = games.keys().token(Holder(parts.path.split("/")[-1], seat))
    return f"http://{parts.netloc}/seat/{token}"


class Wire:
    def __init__(self, link, **options):
        self._pieces = {}
        address = under(link, "live").replace("http", "ws", 1)
        self._connection = connect(address, proxy=None, open_timeout=60, max_queue=None, **options)
        self.parts, self.frames, self.sent = {}, [], 0

    def __enter__(self):
        self.socket = self._connection.__enter__()
        self.read()
        return self

    def __exit__(self, *error):
        self._connection.__exit__(*error)

    def read(self):
        self.frames.append(self.socket.recv(60))
        self.last = json.loads(self.frames[-1])
        for name, pieces in self.last["parts"].items():
            kept = self._pieces.get(name, [])[1::2]
            self._pieces[name] = [kept[one] if isinstance(one, int) else one for one in pieces]
            self.parts[name] = "".join(self._pieces[name])

    def send(self, do, text="", **rest):
        """Send a tap, and wait until it has been heard. True if it was carried out."""
        self.socket.send(json.dumps({"do": do, "text": text, "drawing": self.drawing, **rest}))
        self.sent += 1
        while self.last["heard"] < self.sent:
            self.read()
        return not self.last["failed"]

    def form(self, name, **fields):
        return self.send("form", name, near=name, values={k: [v] for k, v in fields.items()})

    def until(self, part, text):
        while text not in self.parts[part]:
            self.read()

    @property
    def drawing(self):
        return self.last["drawing"]
