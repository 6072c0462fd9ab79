"""Where the server listens: on loopback always, and on the machine's addresses once shared."""

import asyncio
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from motorpool.errors import InputError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8642
MAX_MESSAGE_BYTES = 2_000_000


def machine_addresses() -> list[str]:
    """The IPv4 addresses that other machines could reach, those of home networks first."""
    found = {ip.ip for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)}
    usable = (a for a in found if not (ip_address(a).is_loopback or ip_address(a).is_link_local))
    return sorted(usable, key=lambda one: (not one.startswith("192.168."), ip_address(one)))


def listen(port: int | None) -> socket.socket:
    """A socket on loopback. By default it has the same port each time, so that links last."""
    for one in range(DEFAULT_PORT, DEFAULT_PORT + 20) if port is None else [port]:
        try:
            return socket.create_server((LOOPBACK, one))
        except OSError as error:
            failure = f"Cannot listen on port {one}: {os.strerror(error.errno or 0)}"
    raise InputError(f"{failure}. Choose another with --port.")


def config(app: ASGIApp, *, lifespan: bool) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="on" if lifespan else "off",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        ws="wsproto",
        ws_max_size=MAX_MESSAGE_BYTES,
        timeout_graceful_shutdown=1,
    )


class _SideDoor(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are left to the loopback server."""
        yield


class Network:
    def __init__(self, app: ASGIApp, port: int, addresses: Callable[[], list[str]]) -> None:
        self.port = port
        self.shared: list[str] = []
        """The addresses that it listens on besides loopback."""
        self._app = app
        self._addresses = addresses
        self._door: uvicorn.Server | None = None
        self._serving: asyncio.Task[None] | None = None

    def origin(self, address: str = LOOPBACK) -> str:
        return f"http://{address}:{self.port}"

    def share(self) -> None:
        if self._door:
            return
        sockets = {}
        for address in self._addresses():
            with suppress(OSError):
                sockets[address] = socket.create_server((address, self.port))
        if not sockets:
            raise InputError("This computer has no network address to share. Is its Wi-Fi on?")
        self._door = _SideDoor(config(self._app, lifespan=False))
        self._serving = asyncio.create_task(self._door.serve(list(sockets.values())))
        self.shared = list(sockets)

    def stop_sharing(self) -> None:
        """Stop listening, and hang up on whoever came in that way."""
        if self._door:
            self._door.should_exit = True
        self._door, self.shared = None, []
