"""Who may ask the server for anything, and what a browser may do with the answers."""

from __future__ import annotations

import secrets
from typing import NamedTuple

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_THIS_COMPUTER = ("127.0.0.1", "localhost")
_ALWAYS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # the address holds the secret
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# For a page or picture made from cards. It has no origin, so nothing in it can call the studio.
APART = {
    "Content-Security-Policy": (
        "sandbox allow-scripts allow-downloads allow-forms allow-modals; "
        "frame-ancestors 'self'; connect-src data: blob:"
    )
}


class Access(NamedTuple):
    token: str
    port: int
    shared_at: tuple[str, ...] = ()  # the addresses by which others reach this computer

    def is_the_designer(self, request: Request) -> bool:
        """Even with the token, the studio is only for this computer."""
        given = request.path_params["token"].encode("utf-8", "replace")
        is_local = request.client is not None and request.client.host == _THIS_COMPUTER[0]
        return secrets.compare_digest(given, self.token.encode()) and is_local

    def link_to(self, secret: str) -> str:
        return f"http://{(*self.shared_at, _THIS_COMPUTER[0])[0]}:{self.port}/seat/{secret}/"


class Guard:
    """A page of another site can reach this port too, under its own name or from its own origin."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        names = (*_THIS_COMPUTER, *access.shared_at)
        self._hosts = {f"{name}:{access.port}" for name in names} | set(names if access.port == 80 else ())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _ALWAYS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        own = f"http://{headers.get('host')}"
        is_ours = headers.get("host") in self._hosts and headers.get("origin", own) == own
        refusal = PlainTextResponse("The studio answers only its own pages.", 403)
        return await (self._app if is_ours else refusal)(scope, receive, with_headers)
