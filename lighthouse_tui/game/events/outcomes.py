"""Outcomes begun, changed and ended."""

from collections.abc import Callable
from typing import Self

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.events.base import Draft, Event, Gone
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.value import PARTY, Who
from lighthouse_tui.game.time import Ticked


class OutcomeEvent(Event, frozen=True):
    outcome: Outcome

    @property
    def subjects(self) -> tuple[int, ...]:
        return self.outcome.who, self.outcome.id, *filter(None, [self.outcome.toward])


def _begun_now(outcome: Outcome, campaign: Campaign) -> Outcome:
    is_own_turns = outcome.lasts == "turn" and campaign.order is not None
    return replace(outcome, fresh=is_own_turns or outcome.is_ongoing)


class OutcomeBegan(OutcomeEvent, frozen=True):
    is_unrated: bool = False  # it was told by the game's word for its kind, with no rating

    def apply(self, draft: Draft) -> None:
        limits.check(len(draft.campaign.outcomes) + 1, limits.OUTCOMES, "active outcomes")
        if self.outcome.who != PARTY:
            draft.sheet(self.outcome.who)
        if self.outcome.toward:
            draft.find("aimables", self.outcome.toward)
        if self.outcome.item and not draft.campaign.is_damaged(self.outcome.item):
            raise Gone("That item is not damaged.")
        draft.swap("outcomes", None, _begun_now(self.outcome, draft.campaign))
        draft.count_ids(self.outcome.id)


class OutcomeChanged(OutcomeEvent, frozen=True):
    fields: tuple[str, ...]  # those that were given

    def apply(self, draft: Draft) -> Self:
        changes = {name: getattr(self.outcome, name) for name in self.fields}
        new = replace(draft.find("outcomes", self.outcome.id), **changes)
        if "lasts" in changes:
            new = _begun_now(new, draft.campaign)
        draft.put("outcomes", new)
        return replace(self, outcome=new)


class OutcomeRevealed(OutcomeEvent, frozen=True):
    def apply(self, draft: Draft) -> Self:
        return replace(self, outcome=draft.edit("outcomes", self.outcome.id, secret=False))


class OutcomeEnded(OutcomeEvent, frozen=True):
    def apply(self, draft: Draft) -> Self:
        ended = draft.find("outcomes", self.outcome.id)
        draft.swap("outcomes", ended, None)
        return replace(self, outcome=ended)


class Triggered(Event, frozen=True):
    """What outcomes wait for has come about, for one bearer or for all."""

    condition: str
    who: Who | None = None

    def ends(self, outcome: Outcome, campaign: Campaign) -> bool:
        bearer = campaign.character(outcome.who)
        is_in_party = self.who == PARTY and bearer is not None and bearer.is_in_party
        return outcome.until == self.condition and (self.who in (None, outcome.who) or is_in_party)

    def apply(self, draft: Draft) -> None:
        end_outcomes(draft, lambda outcome: self.ends(outcome, draft.campaign))


def end_outcomes(draft: Draft, ends: Callable[[Outcome], bool]) -> None:
    for outcome in [one for one in draft.campaign.outcomes if ends(one)]:
        draft.record(OutcomeEnded(outcome))


def use_outcome(draft: Draft, number: int) -> None:
    """Spend one use of an outcome, unless a correction has taken the outcome away."""
    if outcome := next((one for one in draft.campaign.outcomes if one.id == number), None):
        if outcome.uses == 1:
            draft.record(OutcomeEnded(outcome))
        elif outcome.uses:
            draft.put("outcomes", replace(outcome, uses=outcome.uses - 1))


def count_down(draft: Draft, ticked: Ticked) -> None:
    lasting, ended = ticked
    for outcome in ended:
        draft.record(OutcomeEnded(outcome))
    draft.change(outcomes=lasting)
