"""Serving an open campaign to the phones, on the event loop that is already running."""

import asyncio
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.audience import TABLE, player
from lighthouse_tui.game.request import Request
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.open_campaign.campaign import Reply
from lighthouse_tui.open_campaign.seating import seated, with_everyone
from lighthouse_tui.storage.seats import (
    is_paused,
    keep_pause,
    read_seats,
    starting_to_host,
    write_seats,
)
from lighthouse_tui.web import addresses, rendering
from lighthouse_tui.web.link import Link
from lighthouse_tui.web.pause import Pause
from lighthouse_tui.web.routes import Routes
from lighthouse_tui.web.server import Listener

# The screen paints on its next frame, and the phones wait until that has gone out.
_PAINT_SECONDS = 0.02
_GAP_SECONDS = 0.001


class Hosting:
    """`on_change` is called when the links, `connected`, `is_watched` or the pause change."""

    def __init__(
        self,
        opened: OpenCampaign,
        submit: Callable[[Request], Reply],
        on_change: Callable[[], None],
        address: str = "",
        port: int = 0,
        url: str = "",
    ) -> None:
        """Port 0 means the port that this campaign last had, so that its links stay the same."""
        self._opened, self._submit, self._on_change = opened, submit, on_change
        self._links: dict[str, Link] = {}  # by token
        self._path, self._unseatings = opened.path, opened.unseatings
        self._is_stale, self._has_reported, self._is_stopped = asyncio.Event(), False, False
        self._painted_by = 0.0
        self.pause = Pause(is_paused(self._path), self._follow_pause)
        where, url = addresses.read_address(address), addresses.read_url(url)
        with starting_to_host(self._path) as self._lock, ExitStack() as undo:
            undo.callback(self._lock.release)
            seats = read_seats(self._path)
            listening = undo.enter_context(addresses.listen(where, port or seats.port))
            port = listening.getsockname()[1]
            site = addresses.site_of(where, port, url)
            seats = replace(seats, port=port, base=site.base)
            self._seats = with_everyone(seats, opened.campaign, opened.steps)
            write_seats(self._path, self._seats)
            rendering.warm_up()
            self._listener = Listener(
                listening, Routes(self._links, self.pause, self._report).app(site)
            )
            undo.pop_all()
        self._match_links()
        self._told = self._facts()
        self._drawing = asyncio.get_running_loop().create_task(self._keep_drawing())
        opened.subscribe(self._follow)

    @property
    def table_link(self) -> str:
        return self._seats.link(self._seats.table)

    @property
    def seat_links(self) -> dict[int, str]:
        """The players' links by character id, in the campaign's order."""
        players = seated(self._seats, self._opened.campaign)
        return {who.id: self._seats.link(token) for who, token in players}

    @property
    def connected(self) -> frozenset[int]:
        links = self._links.values()
        return frozenset(
            int(one.audience.who) for one in links if one.feed.is_followed and one.audience.who
        )

    @property
    def is_watched(self) -> bool:
        """Whether the table's link is open anywhere."""
        return self._links[self._seats.table].feed.is_followed

    def stop(self) -> None:
        if self._is_stopped:
            return
        self._is_stopped = True
        self._opened.unsubscribe(self._follow)
        self._drawing.cancel()
        self._listener.stop()
        self._lock.release()

    def _facts(self) -> object:
        return self.seat_links, self.connected, self.is_watched, self.pause.is_on

    def _tell(self) -> None:
        if not self._is_stopped and (facts := self._facts()) != self._told:
            self._told = facts
            self._on_change()

    def _follow_pause(self) -> None:
        keep_pause(self._path, self.pause.is_on)
        self._follow()

    def _follow(self) -> None:
        """Note a change. This runs inside the GM's key, so the drawing is left for later."""
        if self._is_stopped:
            return
        # If the seats cannot be saved, their links still work for this evening.
        with suppress(Refusal):
            self._follow_seats()
        self._match_links()
        for link in self._links.values():
            link.follow()
        self._painted_by = time.monotonic() + _PAINT_SECONDS
        self._is_stale.set()
        self._tell()

    def _follow_seats(self) -> None:
        opened, before = self._opened, self._seats
        if opened.unseatings != self._unseatings:
            self._unseatings = opened.unseatings
            self._seats = replace(before, players=before.players | read_seats(opened.path).players)
        self._seats = with_everyone(self._seats, opened.campaign, opened.steps)
        if opened.path != self._path:  # by `saveas`, and the links move with it
            keep_pause(self._path, False)
            keep_pause(opened.path, self.pause.is_on)
            self._path = opened.path
            self._lock.release()
            with starting_to_host(self._path) as self._lock:
                write_seats(self._path, self._seats)
        elif self._seats is not before:
            write_seats(self._path, self._seats)

    def _match_links(self) -> None:
        players = seated(self._seats, self._opened.campaign)
        wanted = {self._seats.table: TABLE} | {token: player(who.ref) for who, token in players}
        for token in self._links.keys() - wanted.keys():
            self._links.pop(token).shut()
        for token in wanted.keys() - self._links.keys():
            self._links[token] = Link(
                self._opened, wanted[token], self.pause, self._submit, self._tell
            )

    async def _keep_drawing(self) -> None:
        while await self._is_stale.wait():
            self._is_stale.clear()
            for link in [one for one in self._links.values() if one.feed.is_followed]:
                # A key may come between any two pages, and its paint goes first too.
                await asyncio.sleep(max(_GAP_SECONDS, self._painted_by - time.monotonic()))
                try:
                    if not link.is_shut:
                        link.refresh()
                except Exception as error:  # one broken page must not stop the others
                    self._report(error)

    def _report(self, error: Exception) -> None:
        """Report only the first bug, since a phone that keeps trying would fill the folder."""
        if not self._has_reported:
            self._has_reported = True
            self._opened.notify(self._opened.report(error, "a phone's page"))
