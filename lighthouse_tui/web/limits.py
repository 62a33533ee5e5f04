"""The sizes, rates and times past which a phone is refused. docs/phones.md lists them."""

import asyncio
import time
from typing import NamedTuple


class Rate(NamedTuple):
    burst: int
    each_second: float


BODY_BYTES = 4_000
HEAD_BYTES = 8_000
TEXT = 200  # characters in a field

CONNECTIONS = 128  # half of the files that macOS lets a program open
PAGES = 96
PAGES_OF_A_LINK = 16

NEW_CONNECTIONS = Rate(150, 30)
BYTES_OF_A_CONNECTION = Rate(24_000, 12_000)
REQUESTS_OF_A_LINK = Rate(80, 10)
UPDATES_OF_A_LINK = Rate(80, 20)
ACTIONS_OF_A_LINK = Rate(20, 2)
PAUSES = Rate(3, 0.1)  # of the whole table
REQUESTS_WITH_NO_LINK = Rate(150, 20)
REFUSAL_SECONDS = 1.0  # a request over a rate waits this long, so it cannot come straight back

REQUEST_SECONDS = 10.0  # to send a request, from connecting or from the last reply
STALL_SECONDS = 30.0  # a phone that reads none of a reply for this long is cut off
HEARTBEAT_SECONDS = 10.0
LINGER_SECONDS = 3.0  # a page counts as open for this long after its last request has ended

TAP_SECONDS = 30  # after which a tap that has not arrived is no longer played
RECEIPTS_KEPT = 200  # for each link; more than it can play in TAP_SECONDS
STEPS_SEARCHED = 200  # in the log, to find what became of a tap that is sent again


class Allowance:
    """What is left of a rate: a token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._counted_at = rate, float(rate.burst), time.monotonic()

    def take(self, amount: int = 1) -> bool:
        """Spend that much, and say whether there was enough."""
        now = time.monotonic()
        earned = (now - self._counted_at) * self._rate.each_second
        self._left, self._counted_at = min(self._rate.burst, self._left + earned), now
        if self._left < amount:
            return False
        self._left -= amount
        return True

    async def slow_down(self) -> bool:
        """Keep a request waiting if it is over the rate, and say whether it was."""
        if self.take():
            return False
        await asyncio.sleep(REFUSAL_SECONDS)
        return True
