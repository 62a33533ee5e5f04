"""What a phone calls a choice, a call or an item.

Numbers and ids are counted across secrets too, so a gap in them would tell. A handle is random, and
lasts only as long as its thing stays as it was: an answer to anything else is stale.
"""

import secrets

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.state.call import Call
from lighthouse_tui.game.state.campaign import Campaign, Choice

Thing = Choice | Call | int  # an item's id


class Handles:
    def __init__(self, who: int | None, campaign: Campaign) -> None:
        self._who, self._call = who, campaign.call_for(who or 0)
        self.replaced_call: Call | None = None  # unanswered, when the present one took its place
        self._given: dict[Thing, str] = {}

    def of(self, thing: Thing) -> str:
        if thing not in self._given:
            self._given[thing] = f"h{secrets.token_hex(6)}"
        return self._given[thing]

    def find(self, handle: str) -> Thing:
        for thing, given in self._given.items():
            if given == handle:
                return thing
        raise Refusal("That has been settled or changed since.")

    def follow(self, campaign: Campaign) -> None:
        if (call := campaign.call_for(self._who or 0)) != self._call:
            self._call, self.replaced_call = call, call and self._call
        if not self._given:
            return
        who = campaign.character(self._who)
        items = [one.id for one in who.items] if who else []
        for gone in self._given.keys() - {*campaign.choices, *campaign.calls, *items}:
            del self._given[gone]
