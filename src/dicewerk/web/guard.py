"""What holds for every request: a limit on its size, and headers that keep the page to itself."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dicewerk.errors import refusal
from dicewerk.web import limits as server_limits
from dicewerk.web.service import error_response

_HEADERS = {
    b"content-security-policy": b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"no-referrer",
    b"cache-control": b"no-cache",
}


def language_asked(scope: Scope) -> str:
    """For a request whose options cannot be read."""
    return "de" if dict(scope["headers"]).get(b"accept-language", b"").lower().startswith(b"de") else "en"


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = list((_HEADERS | dict(message["headers"])).items())
            await send(message)

        limit = server_limits.CHECK_REQUEST_BYTES if scope["path"].endswith("/check") else server_limits.REQUEST_BYTES
        announced = dict(scope["headers"]).get(b"content-length", b"0")
        body, is_too_large = bytearray(), len(announced) > 12 or int(announced) > limit
        while not is_too_large:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            is_too_large = len(body) > limit
            if not message.get("more_body"):
                break
        if is_too_large:
            error = refusal("limit", "server.too_large", megabytes=limit // 10**6)
            return await error_response(error, language_asked(scope), 413)(scope, receive, send_with_headers)
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, receive_again, send_with_headers)
