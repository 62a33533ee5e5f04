"""Playing a step's events again, on a past that a correction has changed."""

from collections.abc import Collection, Iterable
from random import Random
from typing import cast

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.commands import execute
from lighthouse_tui.game.cup import Cup
from lighthouse_tui.game.events import AnyEvent
from lighthouse_tui.game.events.base import Draft, Gone
from lighthouse_tui.game.events.campaign import Restored
from lighthouse_tui.game.events.notes import Retold
from lighthouse_tui.game.events.outcomes import OutcomeBegan
from lighthouse_tui.game.events.preparation import Drew, RowsTaken, TablesUsed
from lighthouse_tui.game.events.rolls import ChoiceEvent, Regraded, Rolled, Ruled, Threatened
from lighthouse_tui.game.host import NO_HOST
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.results.offers import tone_of, with_result
from lighthouse_tui.game.rules.rolls import RollRule
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.value import Who
from lighthouse_tui.game.step import Happening, Step
from lighthouse_tui.words import listed

GRADED = (Rolled, Ruled, Regraded)
_DRAWN = (Drew, RowsTaken, TablesUsed)  # from files, which may have changed since


def why_not_amend(step: Step) -> str:
    """Why neither this step nor any before it can be changed."""
    if step.format == 1:
        return "It is from before the upgrade, when the log kept only words. Undo still reaches it."
    if any(isinstance(event, Restored) for event in step.what.events):
        return "Restoring a backup replaced the whole campaign there. Undo still reaches it."
    return ""


def events_of(draft: Draft) -> tuple[AnyEvent, ...]:
    return cast(tuple[AnyEvent, ...], tuple(draft.events))


def opens_for_player(events: Iterable[AnyEvent]) -> bool:
    opening = (one for one in events if isinstance(one, Rolled | Ruled | Threatened))
    return any(one.choice and one.choice.by_player for one in opening)


def second_play(campaign: Campaign, rules: Ruleset, what: Happening, seed: int) -> Play:
    """A play with a step's own dice and ids. Extra dice come from `seed`, so previews agree."""
    cup = Cup(Random(seed), what.thrown)
    play = Play(campaign, rules, cup, NO_HOST, what.made)
    play.is_replay, play.by_player = True, opens_for_player(what.events)
    play.heard = {one.who: one.result for one in what.events if isinstance(one, Rolled)}
    return play


def play_again(play: Play, what: Happening) -> None:
    """Run a step's request again, on the corrected campaign."""
    assert what.request
    # The cup has the real dice, and can add to them.
    asked = {k: one for k, one in what.request.arguments.items() if k not in ("dice", "against")}
    for event in what.events:
        if isinstance(event, RowsTaken):  # its words are in the request, but the card is still out
            play.record(event)
    execute(replace(what.request, arguments=asked), play)


def replay(draft: Play, events: Iterable[AnyEvent], changed: Collection[int]) -> list[AnyEvent]:
    """Record a step's stated events again, and work out afresh those that followed from them.

    `changed` has the origins of the steps that are no longer as they were. Gives the events that
    cannot stand.
    """
    lost: list[AnyEvent] = []
    is_lost = has_lost_lead = is_secret = False
    draft.skips_draws = draft.host is NO_HOST
    for event in events:
        if not event.follows or (draft.skips_draws and isinstance(event, _DRAWN)):
            if isinstance(event, ChoiceEvent):  # its roll may have been made secret since
                choices = draft.campaign.choices
                is_secret |= any(o.secret and o.number == event.choice.number for o in choices)
            event = _as_secret(event) if is_secret else event
            has_lost_lead = has_lost_lead and not event.leads
            is_lost = has_lost_lead or (isinstance(event, Retold) and event.step in changed)
            try:
                if not is_lost:
                    draft.record(event)
            except Gone:
                is_lost, has_lost_lead = True, event.leads
        if is_lost:
            lost.append(event)
    return lost


def _as_secret(event: AnyEvent) -> AnyEvent:
    if isinstance(event, OutcomeBegan):
        event = replace(event, outcome=replace(event.outcome, secret=True))
    return replace(event, secret=True)


def rule_of(event: Rolled | Ruled | Regraded, rules: Ruleset) -> RollRule:
    if isinstance(event, Rolled):
        return rules.roll_named("attack" if event.attack else event.name)
    return rules.roll_named(event.choice.roll)


def regraded(
    draft: Draft, events: tuple[AnyEvent, ...], result: str, who: Who | None
) -> list[AnyEvent]:
    """The events of a step, with another result for its roll."""
    graded = [one for one in events if isinstance(one, GRADED) and who in (None, one.subjects[0])]
    if not graded:
        raise Refusal("That step has no result to change" + (" for them." if who else "."))
    if len(graded) > 1:
        names = [draft.campaign.name_of(Who(one.subjects[0])) for one in graded]
        raise Refusal(f"That step has several results. Add who= with {listed(names)}.")
    [old] = graded
    rule = rule_of(old, draft.rules)
    if not (band := rule.band(result)):
        raise Refusal(f"That result can only be {listed(one.key for one in rule.ranked)}.")
    new = replace(old, choice=old.choice and with_result(old.choice, result, draft.rules))
    if isinstance(new, Rolled):
        named = {"result": tone_of(draft.rules, rule, band), "band": new.roll.band and band.key}
        dice_say = old.dice_say or old.result if isinstance(old, Rolled) else ""
        new = replace(new, roll=replace(new.roll, **named))
        new = replace(new, dice_say="" if dice_say == new.result else dice_say)
    if new == old:
        raise Refusal(f"That is graded {result} already.")
    return [new if one is old else one for one in events]


def why_not_correct(play: Play, step: Step) -> str:
    return why_not_amend(step) or ("" if step.what.request else "It was an edit by hand.")


def why_not_regrade(play: Play, step: Step) -> str:
    has_result = any(isinstance(event, GRADED) for event in step.what.events)
    return why_not_amend(step) or ("" if has_result else "It has no result.")
