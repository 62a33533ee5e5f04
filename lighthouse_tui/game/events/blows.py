"""Keeping each character's latest cost for as long as it can be lessened."""

from msgspec.structs import replace

from lighthouse_tui.game.events.base import Draft, Event, reacts_to
from lighthouse_tui.game.events.clocks import Advanced
from lighthouse_tui.game.events.notes import Began
from lighthouse_tui.game.events.rolls import Rolled, Ruled
from lighthouse_tui.game.state.blow import Blow
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.value import PARTY


def latest_blow(campaign: Campaign, who: int | None = None) -> Blow | None:
    """Someone's latest cost, or anyone's, unless what it fell on has gone."""
    ids = {0, *(one.id for one in campaign.outcomes), *(one.id for one in campaign.progress)}
    for blow in reversed(campaign.blows):
        is_there = campaign.character(blow.bearer) and {blow.outcome, blow.clock} <= ids
        if who in (None, blow.bearer) and is_there:
            return blow
    return None


def _forget(draft: Draft, who: int) -> None:
    if any(one.bearer == who for one in draft.campaign.blows):
        draft.change(blows=tuple(one for one in draft.campaign.blows if one.bearer != who))


class BlowKept(Event, frozen=True):
    """A cost replaces its bearer's last one. One with nothing left of it is forgotten."""

    blow: Blow

    def apply(self, draft: Draft) -> None:
        blow, old = self.blow, latest_blow(draft.campaign, self.blow.bearer)
        # A secret one must not show by making an open one safe from its bearer's resistance.
        if (blow.secret or self.secret) and old and not old.secret:
            return
        _forget(draft, blow.bearer)
        if blow.by:
            draft.swap("blows", None, replace(blow, secret=blow.secret or self.secret))


class AnswerWithdrawn(Event, frozen=True):
    """A result that is still open no longer has that cost."""

    number: int
    answer: str

    def apply(self, draft: Draft) -> None:
        for choice in (one for one in draft.campaign.choices if one.number == self.number):
            taken = tuple(name for name in choice.taken if name != self.answer)
            draft.swap("choices", choice, replace(choice, taken=taken))


@reacts_to(Rolled, Ruled)
def _play_moves_on(draft: Draft, event: Rolled | Ruled) -> None:
    if not event.secret and (event.choice or (isinstance(event, Rolled) and not event.name)):
        _forget(draft, event.subjects[0])


@reacts_to(Began)
def _the_party_moves_on(draft: Draft, event: Began) -> None:
    if draft.campaign.blows and event.who == PARTY and not event.secret:
        draft.change(blows=())


@reacts_to(Advanced)
def _scene_ends(draft: Draft, event: Advanced) -> None:
    if draft.campaign.blows and event.clock != "turn":
        draft.change(blows=())
