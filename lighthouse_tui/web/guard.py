"""What every request must satisfy, and the headers of every reply."""

import asyncio

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lighthouse_tui.web import limits
from lighthouse_tui.web.addresses import Site
from lighthouse_tui.web.allowance import Allowance

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
    "x-robots-tag": "noindex",
}


class Guard:
    def __init__(self, app: ASGIApp, site: Site, strangers: Allowance) -> None:
        self._app, self._site, self._strangers = app, site, strangers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if refusal := self._refusal(scope["method"], Headers(scope=scope)):
            await slow_down(self._strangers)
            app = refusal
        elif self._site.prefix and scope["path"].startswith(f"{self._site.prefix}/"):
            scope = {**scope, "path": scope["path"].removeprefix(self._site.prefix)}
        await app(scope, receive, send_with_headers)

    def _refusal(self, method: str, headers: Headers) -> PlainTextResponse | None:
        """Refuse a request from another site's page, or under a name that is not the game's."""
        if headers.get("host", "").lower() not in self._site.hosts:
            return PlainTextResponse("The game is not hosted under that name.", 421)
        origin = headers.get("origin")
        if origin not in self._site.origins and (origin or method not in ("GET", "HEAD")):
            return PlainTextResponse("That did not come from the game's own page.", 403)
        return None


async def slow_down(allowance: Allowance) -> bool:
    """Keep a request waiting if it is over the rate, and say whether it was."""
    if allowance.take():
        return False
    await asyncio.sleep(limits.REFUSAL_SECONDS)
    return True
