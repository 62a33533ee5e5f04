"""The table's pause. It is never told which link asked for it."""

from collections import deque
from collections.abc import Callable

from lighthouse_tui.web import limits
from lighthouse_tui.web.limits import Allowance


class Pause:
    def __init__(self, is_on: bool, on_change: Callable[[], None]) -> None:
        self.is_on, self._on_change = is_on, on_change
        # One for the whole table, since a link's own would show who had used it.
        self._allowance = Allowance(limits.PAUSES)
        self._tickets = deque[str](maxlen=limits.RECEIPTS_KEPT)

    def ask(self, ticket: str) -> bool:
        """Pause, once for each ticket. Gives False if there have been too many pauses."""
        if ticket in self._tickets:
            return True
        if not (self.is_on or self._allowance.take()):
            return False
        self._tickets.append(ticket)
        self._switch(True)
        return True

    def clear(self) -> None:
        self._switch(False)

    def _switch(self, is_on: bool) -> None:
        if is_on != self.is_on:
            self.is_on = is_on
            self._on_change()
