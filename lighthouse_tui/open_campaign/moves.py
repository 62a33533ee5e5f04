"""Working out the next save: after a new step, an undo, a redo, or an edit by hand."""

import time
from random import SystemRandom
from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.events.campaign import SaveEdited
from lighthouse_tui.game.replay import events_of, second_play
from lighthouse_tui.game.state import patch
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.conform import conform, without_unset_numbers
from lighthouse_tui.game.step import START, Happening, History, Mention, Step
from lighthouse_tui.reports.lines import Narrator
from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.storage.log import Log
from lighthouse_tui.storage.log_text import to_text
from lighthouse_tui.storage.older import apply_step
from lighthouse_tui.storage.rulesets import rules_of
from lighthouse_tui.storage.saves import Save
from lighthouse_tui.words import inert

REDO_STEPS = 1_000  # they are listed in the save; undo has no limit
_SECOND = 1_000_000
_ID_DICE = SystemRandom()


class Transition(NamedTuple):
    """A step that is ready to be written, and the save that it leads to."""

    save: Save
    step: Step
    lines: tuple[LogLine, ...]
    text: bytes  # for the log


def transition(save: Save, step: Step, lines: tuple[LogLine, ...] = ()) -> Transition:
    words = " | ".join([inert(line.sentence) for line in lines])
    return Transition(save, step, lines, to_text(step, words))


def advanced(now: Save, campaign: Campaign, what: Happening, after_id: int = 0) -> Transition:
    campaign, rules, _ = checked(now, campaign)
    changes = patch.diff(now.campaign, campaign)
    patch.check(changes)
    if what.status != "struck":
        what = replace(what, mentions=_mentions(what, now.campaign, campaign))
    number = next_id(now.history, after_id)
    step = Step(number, now.history.head, campaign.clock, what, patch.to_json(changes))
    lines = tuple(Narrator(campaign, rules).lines(step))
    return transition(Save(campaign, rules, History(step.position)), step, lines)


def _mentions(what: Happening, before: Campaign, after: Campaign) -> tuple[Mention, ...]:
    wanted = {number for event in what.events for number in event.mentions}
    found = {one.id: one for then in (before, after) for one in then.hideables if one.id in wanted}
    # What happens to someone while they are offstage is as unseen as a secret.
    away = {one.id for one in found.values() if isinstance(one, Character) and one.offstage}
    if away:
        away -= {one.id for one in (*before.present, *after.present)}
    # A correction may have struck something that the step still names.
    struck = [replace(o, secret=True) for o in what.mentions if o.id in wanted - found.keys()]
    return tuple(struck) + tuple(
        Mention(
            one.id,
            one.name,
            ("npc" if one.npc else "player") if isinstance(one, Character) else "thing",
            one.id in after.hidden or one.id in away,
        )
        for one in found.values()
    )


def told(now: Save, event: SaveEdited) -> Transition:
    """A step for an event that no request made: an edit by hand, or a restored backup."""
    draft = second_play(now.campaign, now.rules, Happening(), 0)
    draft.record(event)
    return advanced(now, draft.campaign, Happening(events=events_of(draft)))


def marked(save: Save) -> Transition:
    """A step off the chain, which records where the head has been moved to."""
    what, history = Happening(status="marker"), save.history
    number = max(time.time_ns() // 1000, _latest_id(history) + 1)  # no higher than the next step's
    return transition(save, Step(number, history.head, save.campaign.clock, what, "[]"))


def undone(now: Save, log: Log) -> tuple[Transition, Step]:
    head = now.history.head
    if not (step := log.exact(head)):
        raise Refusal(
            "There is nothing to undo."
            if head == START
            else f"The step to undo is not in {log.name_of(head)}. If that is synced, wait for it."
        )
    history = History(step.before, (step.position, *now.history.redo)[:REDO_STEPS])
    return marked(replayed(now, step, history, backwards=True)), step


def redone(now: Save, log: Log) -> tuple[Transition, Step]:
    if not now.history.redo:
        raise Refusal("There is nothing to redo.")
    wanted, *later = now.history.redo
    if not (step := log.exact(wanted)):
        raise Refusal("That step is missing from the history, so it cannot be redone.")
    return marked(replayed(now, step, History(wanted, tuple(later)))), step


def replayed(now: Save, step: Step, history: History, backwards: bool = False) -> Save:
    action = "undone" if backwards else "redone"
    if now.history.head.id != (step.position if backwards else step.before).id:
        raise Refusal(f"A step is missing from the log, so that one cannot be {action}.")
    if not step.patch:
        raise Refusal(f"That step is damaged in the log, so it cannot be {action}.")
    try:
        campaign = apply_step(step, now.campaign, now.rules, backwards)
        return checked(now, campaign)._replace(history=history)
    except Refusal as refusal:
        summary = Narrator(now.campaign, now.rules).summary(step)
        raise Refusal(
            f"That cannot be {action}, because what it changed has been edited since: {summary}"
        ) from refusal


def merged(now: Save, before: Campaign, edited: Campaign) -> Campaign:
    """The present, with the edit that made `edited` out of `before`. Refuses if they clash."""
    if now.campaign == before:
        return edited
    return checked(now, patch.apply(patch.diff(before, edited), now.campaign)).campaign


def next_id(history: History, after_id: int = 0) -> int:
    """A new step's id: the time or, if the clock is behind, a later one chosen at random.

    Ids must rise along the chain, and differ from those that another copy gives out.
    """
    latest, now = max(after_id, _latest_id(history)), time.time_ns() // 1000
    if latest - now > _SECOND:
        return latest + 2 + _ID_DICE.randrange(_SECOND)
    return max(now, latest + 1)


def _latest_id(history: History) -> int:
    return max(at.id for at in (history.head, *history.redo))


def checked(now: Save, campaign: Campaign) -> Save:
    """The save with this campaign in it. Refuses whatever opening the save would refuse."""
    old = now.campaign
    if campaign.ruleset is old.ruleset and campaign.rules == old.rules:
        return Save(conform(campaign, now.rules, sound=old), now.rules, now.history)
    rules = rules_of(campaign)
    return Save(
        conform(without_unset_numbers(campaign, now.rules, rules), rules), rules, now.history
    )
