"""A token bucket."""

import time

from lighthouse_tui.web.limits import Rate


class Allowance:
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
