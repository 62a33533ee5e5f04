"""Playing each tap at most once, however often its request arrives.

A phone gives each tap a random id, and sends it until it is answered. The id is logged with the
step as its ticket, in the same write, so the log can say what became of it even after a restart.
"""

import time
from collections.abc import Callable
from itertools import islice

import msgspec

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.audience import Audience
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.open_campaign.campaign import Reply
from lighthouse_tui.web import limits
from lighthouse_tui.web.posted import Posted

_NOT_DONE = "That did not get through, so it was not done. Tap again if you still want it."
_TAKEN_BACK = "That got through, but the GM has taken it back."
_UNKNOWN = "Too much has happened since to tell whether that got through. Ask the GM."
_CLOCK_SLACK_SECONDS = 600


class Receipt(msgspec.Struct, frozen=True):
    ok: bool
    text: str


class Tickets:
    def __init__(self, opened: OpenCampaign, audience: Audience, run: str) -> None:
        self._opened, self._audience, self._run = opened, audience, run
        self._receipts: dict[str, Receipt | None] = {}  # None if a bug cut the play short

    def __contains__(self, ticket: str) -> bool:
        return ticket in self._receipts

    def receipts(self, tickets: list[str]) -> dict[str, Receipt]:
        return {one: receipt for one in tickets if (receipt := self._receipts.get(one))}

    def settle(self, posted: Posted, play: Callable[[Posted], Reply]) -> Receipt:
        """Play a tap that is new and fresh. For any other, only say what became of it."""
        ticket, earlier = posted.id, self._receipts.get(posted.id)
        if earlier and not earlier.ok:
            return earlier
        is_fresh = posted.run == self._run and posted.age <= limits.TAP_SECONDS
        is_new, self._receipts[ticket] = ticket not in self._receipts, earlier
        if len(self._receipts) > limits.RECEIPTS_KEPT:
            del self._receipts[next(iter(self._receipts))]
        try:
            reply = play(posted) if is_new and is_fresh else self._from_log(posted, bool(earlier))
            receipt = Receipt(True, reply.text)
        except Refusal as refusal:
            receipt = Receipt(False, str(refusal))
        self._receipts[ticket] = receipt
        return receipt

    def _from_log(self, posted: Posted, was_played: bool) -> Reply:
        earliest = (time.time() - posted.age - _CLOCK_SLACK_SECONDS) * 1_000_000
        for number, step in enumerate(islice(self._opened.steps(), limits.STEPS_SEARCHED), 1):
            if step.what.request and step.what.request.ticket == posted.id:
                if not step.stands:
                    raise Refusal(_TAKEN_BACK)
                return Reply(tuple(self._opened.narrator(self._audience).lines(step)), (), {})
            if step.id < earliest:
                break
            if number == limits.STEPS_SEARCHED:
                raise Refusal(_UNKNOWN)
        raise Refusal(_TAKEN_BACK if was_played else _NOT_DONE)
