"""What holds for every request: where it may come from, how large and slow it may be, and the answer's headers."""

import asyncio
import json
from contextlib import suppress

from starlette.datastructures import Headers, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dicewerk.errors import DiceError, refusal
from dicewerk.language.audience import AUDIENCE
from dicewerk.language.catalog import LANGUAGES
from dicewerk.web import limits as server_limits
from dicewerk.web.own_hosts import OwnHosts, is_local, read_authority
from dicewerk.web.service import error_response

_HEADERS = {
    b"content-security-policy": b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",  # with no-referrer, some browsers send the page's own Origin as "null"
    b"cache-control": b"no-cache",
}


def language_asked(scope: Scope, options: object = None) -> str:
    """The language for refusing a request: that of its options if they name one, else that of its headers."""
    asked = options.get("lang") if isinstance(options, dict) else QueryParams(scope["query_string"]).get("lang")
    if asked in LANGUAGES:
        return str(asked)
    return "de" if Headers(scope=scope).get("accept-language", "").lower().startswith("de") else "en"


class Guard:
    """Middleware that reads each request whole, and passes it on only if it is acceptable."""

    def __init__(self, app: ASGIApp, hosts: OwnHosts) -> None:
        self.app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        # Each request runs in a task of its own, so this holds for it alone, also for the handler of last resort.
        is_page = scope["path"].startswith("/ui/") or Headers(scope=scope).get("dicewerk-audience") == "page"
        AUDIENCE.set("page" if is_page else "program")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = list((_HEADERS | dict(message["headers"])).items())
            await send(message)

        try:
            body = await _read_body(scope, receive)
        except DiceError as error:
            return await error_response(error, language_asked(scope), 413)(scope, receive, send_with_headers)
        except TimeoutError:
            response = error_response(refusal("limit", "server.stalled"), language_asked(scope), 408)
            response.headers["Connection"] = "close"
            return await response(scope, receive, send_with_headers)
        if body is None:
            return None
        if foreign := await self._foreign_header(scope):
            lang = language_asked(scope, _options_in(body))
            return await error_response(foreign, lang, 403)(scope, receive, send_with_headers)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, receive_again, send_with_headers)

    async def _foreign_header(self, scope: Scope) -> DiceError | None:
        """The refusal of a `Host` or `Origin` that is not this server's. Browsers always send a `Host`."""
        headers = Headers(scope=scope)
        for host in headers.getlist("host"):
            if not (is_local(host) or await asyncio.to_thread(self._hosts.has_host, host)):
                return _foreign("server.foreign_host", host)
        host, port = headers.get("host", ""), (scope.get("server") or (None, None))[1]
        for origin in headers.getlist("origin"):
            if origin != f"http://{host}" and not await asyncio.to_thread(self._hosts.has_origin, origin, host, port):
                return _foreign("server.foreign_origin", origin)
        return None


def _foreign(key: str, header: str) -> DiceError:
    # Only a well-formed name goes into the flag that the message suggests, since people paste it into a shell.
    authority = read_authority(header.split("://")[-1]) if header != "null" else None
    return refusal("invalid", key, header=header[:300], name=authority.name if authority else "NAME")


def _options_in(body: bytes) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(body[: server_limits.REQUEST_BYTES])
    return None


async def _read_body(scope: Scope, receive: Receive) -> bytes | None:
    """The body, or None if the client left. One that is too large raises DiceError, and one too slow TimeoutError."""
    limit = server_limits.request_bytes(scope["path"])
    announced = Headers(scope=scope).get("content-length", "0")
    body, is_too_large = bytearray(), len(announced) > 12 or int(announced) > limit
    clock = asyncio.get_running_loop().time
    start = clock()
    while not is_too_large:
        # Time is earned by sending, so that a trickle cannot hold the connection for ever.
        earned = start + server_limits.STALL_SECONDS + len(body) / server_limits.SLOWEST_BYTES_PER_SECOND
        async with asyncio.timeout_at(min(clock(), earned) + server_limits.STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        is_too_large = len(body) > limit
        if not (is_too_large or message.get("more_body")):
            return bytes(body)
    raise refusal("limit", "server.too_large", megabytes=limit // 10**6)
