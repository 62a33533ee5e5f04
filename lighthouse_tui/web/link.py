"""One link: its audience's page, the phones that follow it, and what they ask for.

A page asks for what is newer than the version that it has, and the reply is held until there is
something. Every reply ends, so a tunnel that holds back a stream holds nothing back here.
"""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.player.seen import Seen
from lighthouse_tui.game.audience import Audience
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.visibility import own_choices
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.open_campaign.campaign import Reply
from lighthouse_tui.storage.pictures import read_picture
from lighthouse_tui.web import limits, rendering
from lighthouse_tui.web.limits import Allowance
from lighthouse_tui.web.parts import Facts, OwnHandles, page_facts, recent_log
from lighthouse_tui.web.pause import Pause
from lighthouse_tui.web.posted import Had, Handles, Posted, request_for
from lighthouse_tui.web.tickets import Receipt, Tickets


class Feed:
    """A link's page as it stands, and the open pages that are waiting for it to change."""

    def __init__(self, on_followed: Callable[[], None]) -> None:
        """`on_followed` is called when `is_followed` may have changed."""
        self._on_followed = on_followed
        self._facts: Facts = {}
        self.html: dict[str, str] = {}  # by the part's name
        self.version = 0  # counts only what this link can see, so no secret moves it
        self._changed_in: dict[str, int] = {}
        self.waiting: list[asyncio.Event] = []
        self._lingering: asyncio.TimerHandle | None = None

    @property
    def is_followed(self) -> bool:
        """Whether a page is open. One that has just been answered is about to ask again."""
        return bool(self.waiting or self._lingering)

    def publish(self, facts: Facts) -> None:
        """Take the whole page, draw the parts that differ from the last, and wake who waits."""
        differing = (name for name in facts if facts[name] != self._facts.get(name))
        drawn = {name: rendering.part(name, *facts[name]) for name in differing}
        self._facts = facts
        if changed := {name: html for name, html in drawn.items() if html != self.html.get(name)}:
            self.html |= changed
            self.version += 1
            self._changed_in |= dict.fromkeys(changed, self.version)
            self.wake()

    def parts_since(self, version: int) -> dict[str, str]:
        return {name: html for name, html in self.html.items() if self._changed_in[name] > version}

    def wake(self) -> None:
        for one in self.waiting:
            one.set()

    async def wait_past(self, version: int) -> bool:
        """Wait for a newer version, or a heartbeat. Gives False if newer pages crowded it out."""
        # A phone that slept may have left requests behind, so it is the oldest that gives way.
        while len(self.waiting) >= limits.PAGES_OF_A_LINK:
            self.waiting.pop(0).set()
        self.waiting.append(woken := asyncio.Event())
        try:
            self._on_followed()
            if version == self.version:
                with suppress(TimeoutError):
                    async with asyncio.timeout(limits.HEARTBEAT_SECONDS):
                        await woken.wait()
            return woken in self.waiting
        finally:
            if woken in self.waiting:
                self.waiting.remove(woken)
            if self._lingering:
                self._lingering.cancel()
            self._lingering = asyncio.get_running_loop().call_later(
                limits.LINGER_SECONDS, self._stop_lingering
            )

    def _stop_lingering(self) -> None:
        self._lingering = None
        self._on_followed()


class PageUpdate(msgspec.Struct, frozen=True):
    run: str
    version: int
    parts: dict[str, str]
    receipts: dict[str, Receipt]  # of the taps just played, in case their own replies are lost


class Link:
    def __init__(
        self,
        opened: OpenCampaign,
        audience: Audience,
        pause: Pause,
        submit: Callable[[Request], Reply],
        on_followed: Callable[[], None],
    ) -> None:
        self.audience, self._opened, self._submit = audience, opened, submit
        self._pause = pause
        self.run = secrets.token_hex(8)  # versions, handles and receipts hold only within one run
        self.is_shut = False
        self.requests = Allowance(limits.REQUESTS_OF_A_LINK)
        self.updates = Allowance(limits.UPDATES_OF_A_LINK)
        self.actions = Allowance(limits.ACTIONS_OF_A_LINK)
        self.feed = Feed(on_followed)
        self.tickets = Tickets(opened, audience, self.run)
        self.handles = Handles(audience.who, opened.campaign)
        self._played = deque[tuple[str, int]](maxlen=limits.ACTIONS_OF_A_LINK.burst)
        self._seen: Seen | None = None  # None while the page is out of date

    async def picture(self, name: str) -> bytes:
        return await asyncio.to_thread(read_picture, self._opened.path, name)

    def follow(self) -> None:
        """Note that the campaign or the pause has changed. The drawing waits for `refresh`."""
        self.handles.follow(self._opened.campaign)
        self._seen = None

    def refresh(self) -> Seen:
        """Bring the page up to date, and wake the phones if it has changed."""
        if not self._seen:
            opened = self._opened
            seen = Seen.by(opened.campaign, opened.rules, self.audience)
            narrator, session = opened.narrator(self.audience), seen.view.clock.session
            log = recent_log(opened.steps(), narrator, session)
            self.feed.publish(page_facts(seen, log, self._own_handles(), self._pause.is_on))
            self._seen = seen
        return self._seen

    def _own_handles(self) -> OwnHandles:
        campaign, handle = self._opened.campaign, self.handles.of
        if not (who := campaign.character(self.audience.who)):
            return OwnHandles()
        return OwnHandles(
            [handle(one) for one in own_choices(campaign, self.audience)],
            [handle(one) for one in campaign.calls if one.who == who.id],
            [handle(one.id) for one in who.items],
            self.handles.replaced_call,
        )

    async def update_after(self, had: Had) -> PageUpdate | None:
        """Wait for what a page lacks. Gives None if the link is shut or the page is crowded out."""
        version = had.version if had.run == self.run else 0
        if not (version and self.feed.is_followed):  # only a followed page is kept drawn
            self.refresh()
        if not await self.feed.wait_past(version) or self.is_shut:
            return None
        self.refresh()
        played = [ticket for ticket, then in self._played if then >= version > 0]
        parts = self.feed.parts_since(version)
        return PageUpdate(self.run, self.feed.version, parts, self.tickets.receipts(played))

    def act(self, posted: Posted) -> Receipt:
        return self.tickets.settle(posted, self._play)

    def _play(self, posted: Posted) -> Reply:
        opened = self._opened
        self._played.append((posted.id, self.feed.version))
        if opened.save_state == "read-only":  # its own refusal would name the GM's files
            raise Refusal("The GM's screen is only watching, so nothing can be changed now.")
        request = request_for(posted, opened.campaign, opened.rules, self.audience, self.handles)
        return self._submit(replace(request, ticket=posted.id))

    def shut(self) -> None:
        self.is_shut = True
        self.feed.wake()
