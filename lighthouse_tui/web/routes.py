"""What each address under a link does, and what every request must satisfy first."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import TypeVar

import msgspec
from markupsafe import Markup
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.player.rolls import roll_form
from lighthouse_tui.web import limits, rendering
from lighthouse_tui.web.addresses import Site
from lighthouse_tui.web.limits import Allowance
from lighthouse_tui.web.link import Link
from lighthouse_tui.web.pause import Pause
from lighthouse_tui.web.posted import Had, PauseAsked, Posted, command_of, typed_fields
from lighthouse_tui.web.tickets import Receipt

_UNKNOWN_LINK = "This link does not work now. Ask the GM for a new one."
_TOO_FAST = "That is too many at once. Wait a moment."
_CROWDED = "This link is open on too many pages. Reload this one to use it."
_Body = TypeVar("_Body")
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


class _Refused(Exception):
    def __init__(self, status: int, text: str) -> None:
        self.status, self.text = status, text


class Routes:
    def __init__(
        self, links: Mapping[str, Link], pause: Pause, report: Callable[[Exception], None]
    ) -> None:
        """`links` is by token, and is kept up to date by its owner."""
        self._links, self._pause, self._report = links, pause, report
        self._strangers = Allowance(limits.REQUESTS_WITH_NO_LINK)

    def app(self, site: Site) -> ASGIApp:
        def route(path: str, answer: Callable[..., Awaitable[Response]], method: str) -> Route:
            return Route(path, partial(self._for_link, answer), methods=[method], name=path)

        zipped = [Middleware(GZipMiddleware, compresslevel=6)]
        app = Starlette(
            routes=[
                *(
                    Route(f"/{name}", self._asset, middleware=zipped)
                    for name in rendering.ASSET_TYPES
                ),
                route("/{token}", self._page, "GET"),
                route("/{token}/changes", self._changes, "POST"),
                route("/{token}/odds", self._odds, "POST"),
                route("/{token}/act", self._act, "POST"),
                route("/{token}/pause", self._ask_to_pause, "POST"),
            ],
            exception_handlers={404: self._not_found, 405: self._not_found},
        )
        app.router.redirect_slashes = False
        return Guard(app, site, self._strangers)

    async def _asset(self, request: Request) -> Response:
        await self._strangers.slow_down()
        name = request.scope["path"].removeprefix("/")
        return Response(rendering.asset(name), media_type=rendering.ASSET_TYPES[name])

    async def _not_found(self, request: Request, error: object = None) -> Response:
        await self._strangers.slow_down()
        return _refusal(request, 404, _UNKNOWN_LINK)

    async def _for_link(
        self, answer: Callable[[Link, Request], Awaitable[Response]], request: Request
    ) -> Response:
        asked = request.path_params["token"].encode(errors="replace")
        found = [
            one for key, one in self._links.items() if secrets.compare_digest(key.encode(), asked)
        ]
        if not found:
            return await self._not_found(request)
        try:
            if answer == self._changes:  # a busy table's pages are slowed, and never refused
                await found[0].updates.slow_down()
            elif await found[0].requests.slow_down():
                raise _Refused(429, _TOO_FAST)
            return await answer(found[0], request)
        except _Refused as refused:
            return _refusal(request, refused.status, refused.text)
        except Refusal as refusal:
            return _refusal(request, 409, str(refusal))
        except Exception as error:
            self._report(error)
            return _refusal(request, 500, "Something went wrong on the GM's computer.")

    async def _page(self, link: Link, request: Request) -> Response:
        seen = link.refresh()
        if (name := request.query_params.get("picture")) is not None:
            if not any(one.has_picture(name) for one in seen.view.handouts):
                raise _Refused(404, "That picture has been taken back.")
            return Response(await link.picture(name), media_type="image/jpeg")
        if (place := request.query_params.get("handout")) is not None:
            handouts = {str(at): one for at, one in enumerate(seen.view.handouts)}
            if place not in handouts:
                raise _Refused(404, "That handout has been taken back.")
            return HTMLResponse(rendering.page("handout", text=handouts[place].text))
        parts = {name: Markup(html) for name, html in link.feed.html.items()}
        name, title = "player" if seen.me else "table", seen.view.title or seen.rules.title
        return HTMLResponse(rendering.page(name, parts=parts, run=link.run, title=title))

    async def _changes(self, link: Link, request: Request) -> Response:
        had = await _read(link, request, Had)
        is_full = sum(len(one.feed.waiting) for one in self._links.values()) >= limits.PAGES
        if is_full and link.feed.waiting:  # a link that has none is never kept out by the others
            raise _Refused(503, "Too many pages are open.")
        if update := await link.update_after(had):
            return _json(update)
        raise _Refused(404, _UNKNOWN_LINK) if link.is_shut else _Refused(409, _CROWDED)

    async def _odds(self, link: Link, request: Request) -> Response:
        posted = await _from_player(link, request, Posted)
        if posted.on:
            link.handles.find(posted.on)
        seen = link.refresh()
        command = command_of(posted, seen.rules)
        unthrown = {name: value for name, value in posted.fields.items() if name != "dice"}
        form = roll_form(seen, command, typed_fields(unthrown, command), bool(posted.on))
        html, is_working = rendering.part("roll_form", form), form.outlook.odds is None
        return _json({"ok": True, "title": form.title, "html": html, "is_working": is_working})

    async def _act(self, link: Link, request: Request) -> Response:
        posted = await _from_player(link, request, Posted)
        if not posted.id:
            raise _Refused(400, "A request needs an id.")
        if posted.id not in link.tickets and await link.actions.slow_down():
            raise _Refused(429, _TOO_FAST)
        receipt = link.act(posted)
        return _json(receipt, 200 if receipt.ok else 409)

    async def _ask_to_pause(self, link: Link, request: Request) -> Response:
        if not self._pause.ask((await _from_player(link, request, PauseAsked)).id):
            raise _Refused(429, _TOO_FAST)
        return _json(Receipt(True, ""))


async def _from_player(link: Link, request: Request, kind: type[_Body]) -> _Body:
    if link.audience.role != "player":
        raise _Refused(403, "The table's link only watches.")
    return await _read(link, request, kind)


async def _read(link: Link, request: Request, kind: type[_Body]) -> _Body:
    if len(body := await request.body()) > limits.BODY_BYTES:
        raise _Refused(413, f"The limit is {limits.BODY_BYTES:,} bytes in a request.")
    if link.is_shut:  # while the request was being slowed
        raise _Refused(404, _UNKNOWN_LINK)
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _Refused(400, f"That request cannot be read: {error}") from error


def _json(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


def _refusal(request: Request, status: int, text: str) -> Response:
    if request.method == "POST":
        return _json(Receipt(False, text), status)
    return HTMLResponse(rendering.page("refused", text=text), status)


class Guard:
    """Checks where each request is from, and puts the strict headers on each reply."""

    def __init__(self, app: ASGIApp, site: Site, strangers: Allowance) -> None:
        self._app, self._site, self._strangers = app, site, strangers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if refusal := self._refusal(scope["method"], Headers(scope=scope)):
            await self._strangers.slow_down()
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
