"""Stands in front of every route and websocket, so that no page needs a guard of its own.

A path under `/seat/TOKEN` needs that token to be a seat's. Every other path needs the GM's,
given once as `?key=TOKEN` and from then on as a cookie.
"""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from motorpool.web.keys import THE_GM, Holder, Keys

MAX_REQUEST_BYTES = 50_000_000
REVOKED = 4403
"""The code that closes a websocket whose link no longer works."""

_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_REFUSAL = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Motorpool</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<main style="font: 1.1rem/1.5 system-ui; max-width: 30rem; margin: 20vh auto; padding: 1.5rem">
<h1>{}</h1><p>{}</p></main></html>"""
_NO_LINK = (
    "This link does not open a table",
    "Players: ask your GM for a new QR code. GM: use the link that Motorpool printed as it began.",
)
_ELSEWHERE = ("This request came from another site", "Open Motorpool by its own link.")
_TOO_LARGE = ("That is too large", f"The limit is {MAX_REQUEST_BYTES // 10**6} MB.")


class Guard:
    def __init__(self, app: ASGIApp, keys: Keys) -> None:
        self.app = app
        self.keys = keys

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if not _is_ours(request):
            return await _refuse(scope, receive, send, _ELSEWHERE)
        token, holder = self._identify(request)
        if not holder:
            return await _refuse(scope, receive, send, _NO_LINK)
        if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return await _refuse(scope, receive, send, _TOO_LARGE, 413)
        scope["holder"], scope["token"] = holder, token

        async def checked_receive() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive" and not self.keys.holder(token):
                return {"type": "websocket.disconnect", "code": REVOKED}
            return message

        async def checked_send(message: Message) -> None:
            if message["type"] == "websocket.send" and not self.keys.holder(token):
                message = {"type": "websocket.close", "code": REVOKED}
            elif message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "private, no-cache")
                if holder == THE_GM and "key" in request.query_params:
                    rules = f"Path=/; Max-Age={_YEAR}; HttpOnly; SameSite=Lax"
                    headers.append("Set-Cookie", f"{_cookie(request)}={token}; {rules}")
            await send(message)

        return await self.app(scope, checked_receive, checked_send)

    def _identify(self, request: HTTPConnection) -> tuple[str, Holder | None]:
        steps = request.scope["path"].split("/")
        if len(steps) > 2 and steps[1] == "seat":
            holder = self.keys.holder(steps[2])
            return steps[2], None if holder == THE_GM else holder
        token = request.query_params.get("key") or request.cookies.get(_cookie(request), "")
        return token, THE_GM if self.keys.holder(token) == THE_GM else None


def _cookie(request: HTTPConnection) -> str:
    """Browsers share cookies between ports, so each port names its own."""
    return f"motorpool-{request.scope['server'][1]}"


def _is_ours(request: HTTPConnection) -> bool:
    """False for what another site asks a browser to send, other than following a link.

    DNS rebinding needs a host name, so only `localhost` and numeric addresses are answered.
    """
    headers = request.headers
    host = headers.get("host", "")
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name != "localhost":
            ip_address(name)
    except ValueError:
        return False
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return False
    follows_link = request.scope.get("method") == "GET" and (
        headers.get("sec-fetch-dest") == "document"
    )
    return follows_link or headers.get("sec-fetch-site", "none") in ("none", "same-origin")


async def _refuse(
    scope: Scope, receive: Receive, send: Send, words: tuple[str, str], status: int = 403
) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close", "code": REVOKED})
    else:
        await HTMLResponse(_REFUSAL.format(*words), status, _HEADERS)(scope, receive, send)
