"""One link's page as it stands, and the open pages that are waiting for it to change.

A page asks for what is newer than the version that it has, and the reply is held until there is
something. Every reply ends, so a tunnel that holds back a stream holds nothing back here.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from lighthouse_tui.web import limits, rendering
from lighthouse_tui.web.parts import Facts


class Feed:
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
