"""Listening on a port, and the addresses at which the page can be opened."""

import errno
import ipaddress
import os
import socket
from collections.abc import Callable

import psutil
import uvicorn

from dicewerk.errors import refusal
from dicewerk.web.app import make_app


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        # With the protocol named, asyncio turns off the delay that would hold back each answer by 40 ms.
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        try:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
            listener.bind((host, port))
            listener.listen(512)
        except BaseException:
            listener.close()
            raise
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise refusal("invalid", "server.port_in_use", port=str(port), other=str(port % 65_535 + 1)) from None
        raise refusal("invalid", "server.cannot_listen", host=host, port=str(port), reason=error) from None
    return listener


def addresses(listener: socket.socket) -> list[str]:
    """This machine's first. The others come from its interfaces, so no host is contacted."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if ipaddress.ip_address(host).is_unspecified:
        is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
        found = [
            a
            for name, own in psutil.net_if_addrs().items()
            if name in is_up
            for a in own
            if a.family == listener.family
        ]
        others = [ipaddress.ip_address(each.address) for each in found]
        hosts = [
            "::1" if ":" in host else "127.0.0.1",
            *(str(a) for a in others if not (a.is_loopback or a.is_link_local)),
        ]
    return [f"http://[{each}]:{port}/" if ":" in each else f"http://{each}:{port}/" for each in hosts]


def serve(listener: socket.socket, source: str, on_start: Callable[[], None]) -> None:
    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            on_start()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # As if every client had left, which ends their jobs. Nobody who stops the server wants to wait for those.
            for connection in list(self.server_state.connections):
                connection.transport.abort()
            await super().shutdown(sockets)

    with listener:
        Server(uvicorn.Config(make_app(source), log_level="error", timeout_graceful_shutdown=5)).run([listener])
