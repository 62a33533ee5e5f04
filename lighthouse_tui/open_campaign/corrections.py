"""Changing an earlier step: wind the campaign back to it, and play what followed once more.

The log is only appended to, so the steps from there on are written again, as a new chain. A last
step closes the correction, and undoing that goes back to the old chain.
"""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.commands import execute
from lighthouse_tui.game.cup import Cup
from lighthouse_tui.game.events import AnyEvent
from lighthouse_tui.game.events.rolls import Rolled
from lighthouse_tui.game.host import Amendment, Host, NeedsFiles
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for
from lighthouse_tui.game.replay import (
    events_of,
    opens_for_player,
    play_again,
    regraded,
    replay,
    second_play,
    why_not_amend,
)
from lighthouse_tui.game.state import patch
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.patch import Conflict, Patch
from lighthouse_tui.game.state.value import Who
from lighthouse_tui.game.step import Happening, History, Step
from lighthouse_tui.open_campaign import moves
from lighthouse_tui.open_campaign.moves import Transition
from lighthouse_tui.reports.changes import describe_changes
from lighthouse_tui.reports.lines import Narrator
from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.storage.log import Log
from lighthouse_tui.storage.older import changes_in
from lighthouse_tui.storage.saves import Save
from lighthouse_tui.words import counted

NEAR_STEPS = 10  # a correction this near the end is worked out between two keys


class Rewound(NamedTuple):
    """The campaign before a step, and the steps from that one on."""

    save: Save
    steps: list[tuple[Step, Patch]]  # each with the edit that was made by hand after it, if any


class Regrade(NamedTuple):
    """A later result that stands as it was heard, though its dice would now give another."""

    step: int  # its number, once the correction is made
    who: Who
    result: str
    words: str


class Correction(NamedTuple):
    """A correction that is worked out, and not yet written."""

    old: Step
    moves: list[Transition]
    was: list[LogLine]
    now: list[LogLine]  # none if the step is struck
    lost: list[LogLine]  # what cannot stand without the old step
    changes: list[str]  # to the sheet
    data: dict[str, Any]
    doubts: list[str]  # later steps that stand, though they could not be played as things now are
    regrades: list[Regrade]

    @property
    def number(self) -> int:
        """The number of the corrected step, once the correction is made."""
        return sum(move.step.stands for move in self.moves)

    @property
    def sentences(self) -> list[str]:
        opening = [f"Struck: {line.sentence}" for line in self.was[:1]]
        return [
            *([line.sentence for line in self.now] or opening),
            *(f"Goes with it: {line.sentence}" for line in self.lost),
            *(f"Stands as it was heard: {one}" for one in self.doubts),
            *(f"Stands as it was heard: {one.words}" for one in self.regrades),
            *(f"Now {change}" for change in self.changes),
        ]


def rewind(now: Save, log: Log, number: int) -> Rewound:
    steps: list[tuple[Step, Patch]] = []
    campaign, counted_back = now.campaign, 0
    for step in log.steps(now.history.head):
        if not step.patch or not step.what.events:
            raise Refusal("The log has a gap or a damaged step after that one. Undo may reach it.")
        if step.what.status == "correction":
            continue
        counted_back += step.stands
        _check_reach(step, counted_back, number, now)
        past, edit = _before(changes_in(step, campaign.ruleset or now.rules), campaign)
        _check_cast(step, past, campaign)
        steps.append((step, edit))
        campaign = past
        if step.stands and counted_back == number:
            return Rewound(_fitted(now, campaign, History(step.previous)), steps[::-1])
    raise Refusal(f"There is no step {number:,}: the log has {counted(counted_back, 'step')}.")


def _check_reach(step: Step, place: int, number: int, now: Save) -> None:
    if reason := why_not_amend(step):
        way = "" if place == number or step.format == 1 else f"Step {place} is in the way. "
        raise Refusal(f"Step {number:,} cannot be changed. {way}{reason}")
    if place > limits.CORRECTED_STEPS and step.clock.session < now.campaign.clock.session - 1:
        raise Refusal(
            "A correction reaches this session and the one before, "
            f"or the last {limits.CORRECTED_STEPS:,} steps if that is further."
        )


def _before(changes: Patch, campaign: Campaign) -> tuple[Campaign, Patch]:
    """The campaign as the step found it, and any edit by hand to what the step had changed."""
    try:
        return patch.apply(patch.reverse(changes), campaign), ()
    except Conflict:
        past = patch.apply(patch.reverse(changes), campaign, force=True)
        return past, patch.diff(patch.apply(changes, past, force=True), campaign)


def _check_cast(step: Step, before: Campaign, after: Campaign) -> None:
    for one in step.what.mentions if step.stands else ():
        if one.role != "thing" and not (after.character(one.id) or before.character(one.id)):
            raise Refusal(
                f"That cannot be worked out again: {one.name} took part since, "
                "and has been taken out of the save by hand."
            )


def _fitted(now: Save, campaign: Campaign, history: History) -> Save:
    try:
        return moves.checked(now, campaign)._replace(history=history)
    except Refusal as refusal:
        raise Refusal(f"An edit by hand keeps that from being worked out: {refusal}") from refusal


def under_todays_names(past: Campaign, today: Campaign) -> Campaign:
    names = {one.id: one.name for one in today.hideables}
    return replace(
        past,
        characters=tuple(replace(o, name=names.get(o.id, o.name)) for o in past.characters),
        outcomes=tuple(replace(o, text=names.get(o.id, o.text)) for o in past.outcomes),
        progress=tuple(replace(o, name=names.get(o.id, o.name)) for o in past.progress),
    )


class Rework:
    """A correction that is being worked out. `finish` may be called from another thread."""

    def __init__(
        self, now: Save, past: Callable[[], Rewound], amendment: Amendment, rng: Random, host: Host
    ) -> None:
        self._now, self.is_far = now, amendment.step > NEAR_STEPS
        self._beginning = cache(lambda: _begin(now, past(), amendment, rng, host))
        self._finished: Correction | None = None
        if amendment.request:  # it may read files and throw dice, which another thread must not
            self._beginning()

    def finish(self, progress: Callable[[float], None] = lambda share: None) -> Correction:
        self._finished = self._finished or self._play_the_rest(progress)
        return self._finished

    def _play_the_rest(self, progress: Callable[[float], None]) -> Correction:
        ((old, edit), *later), first, data = self._beginning()
        now, made, changed = self._now, [first], {old.origin}
        narrator, lost, fallen = Narrator(now.campaign, now.rules), [], []
        doubts, unheard = [], []
        for step, next_edit in later:
            progress(len(made) / (len(later) + 1))
            fallen += _rolls_while_down(made[-1].save, step)
            move, gone, refusal = _again(_edited(made[-1].save, edit), step, changed)
            if gone:
                changed.add(step.origin)
                lost += narrator.tell(step, gone)
            elif refusal:
                doubts.append(f"{narrator.summary(step)} ({refusal})")
            unheard += [(len(made), roll) for roll in _unheard(step, move.step)]
            made.append(move)
            edit = next_edit
        closing = _closing(now, _edited(made[-1].save, edit), old)
        campaign, rules, _ = closing.save
        lines = Narrator(campaign, rules).lines(made[0].step) if made[0].step.stands else []
        changes = describe_changes(now.campaign, campaign, rules)
        changes += [
            f"{narrator.name(who)} is down before a later roll of theirs, which stands"
            for who in dict.fromkeys(fallen)
        ]
        was = narrator.lines(old)
        if was and all(one.secret for one in was) and not all(one.secret for one in lines):
            changes.append("the players can see this step, which was secret")
        regrades = [_regrade(made[place:], roll, closing.save) for place, roll in unheard]
        return Correction(old, [*made, closing], was, lines, lost, changes, data, doubts, regrades)


def _begin(
    now: Save, past: Rewound, amendment: Amendment, rng: Random, host: Host
) -> tuple[list[tuple[Step, Patch]], Transition, dict[str, Any]]:
    """The steps to play again, the changed step as it now plays, and its data for scripts."""
    old, today = past.steps[0][0], now.campaign
    # Ids and the numbers of choices are never given out twice.
    start = replace(past.save.campaign, last_id=today.last_id, choices_opened=today.choices_opened)
    play = Play(start, past.save.rules, Cup(rng, old.what.thrown), host, old.what.made)
    what = replace(_amended(old, amendment, play), origin=old.origin)
    first = moves.advanced(past.save, play.campaign, what, moves.next_id(now.history))
    return past.steps, first, play.data


def _unheard(old: Step, new: Step) -> list[Rolled]:
    """The rolls whose dice would now give a result that they did not give before."""
    before = {one.who: one.dice_say for one in old.what.events if isinstance(one, Rolled)}
    rolls = [one for one in new.what.events if isinstance(one, Rolled)]
    return [one for one in rolls if one.dice_say not in ("", before.get(one.who))]


def _regrade(since: list[Transition], roll: Rolled, save: Save) -> Regrade:
    [line] = Narrator(save.campaign, save.rules).tell(since[0].step, [roll])
    words = f"{line.headline} → {line.verdict}, which would now be {roll.dice_say}"
    return Regrade(sum(move.step.stands for move in since), roll.who, roll.dice_say, words)


def _rolls_while_down(before: Save, step: Step) -> list[int]:
    rolled = [one.who for one in step.what.events if step.stands and isinstance(one, Rolled)]
    sheets = filter(None, map(before.campaign.character, rolled))
    return [one.id for one in sheets if one.is_fallen_npc(before.rules.harm_pool)]


def _amended(old: Step, amendment: Amendment, play: Play) -> Happening:
    if amendment.result:
        replay(play, regraded(play, old.what.events, amendment.result, amendment.who), ())
        asked = old.what.request
        if asked and "result" in asked.arguments:  # a ruling has no dice to disagree with
            asked = replace(asked, arguments=asked.arguments | {"result": amendment.result})
        return replace(old.what, request=asked, events=events_of(play), status="corrected")
    if not (request := amendment.request):
        return replace(old.what, status="struck")
    command = commands_for(play.rules).get(request.name)
    if command and not command.is_step:
        raise Refusal(f"{request.name} cannot take the place of a step.")
    # A player's step stays a player's. A GM's would close the other open results, unanswered.
    play.by_player = opens_for_player(old.what.events)
    try:
        execute(request, play)
    except Refusal as refusal:
        raise Refusal(f"As things stood at step {amendment.step}: {refusal}") from refusal
    if play.amendment:
        raise Refusal("One correction cannot take the place of a step in another.")
    request = replace(request, ticket=old.what.request.ticket if old.what.request else "")
    return replace(play.happening(request), status="corrected")


def _edited(save: Save, edit: Patch) -> Save:
    """The save with a hand edit, which no step's patch holds, so later corrections find it."""
    if not edit:
        return save
    return _fitted(save, patch.apply(edit, save.campaign, force=True), save.history)


def _again(save: Save, step: Step, changed: set[int]) -> tuple[Transition, list[AnyEvent], str]:
    """The step as it now plays, its events that cannot stand, and why it could not be asked for."""
    what, why_not = replace(step.what, origin=step.origin), ""
    if step.stands and what.replays and what.request:
        play = second_play(save.campaign, save.rules, what, step.origin)
        try:
            play_again(play, what)
            if play.events:
                fresh = replace(
                    play.happening(what.request), status=what.status, origin=what.origin
                )
                return moves.advanced(save, play.campaign, fresh), [], ""
        except NeedsFiles:
            pass
        except Refusal as refusal:
            why_not = str(refusal)
    draft = second_play(save.campaign, save.rules, what, step.origin)
    try:
        gone = replay(draft, what.events, changed) if step.stands else []
        what = (
            replace(what, events=events_of(draft))
            if draft.events
            else replace(what, status="struck")
        )
        return moves.advanced(save, draft.campaign, what), gone, why_not
    except Refusal as refusal:
        summary = Narrator(save.campaign, save.rules).summary(step)
        raise Refusal(f"A later step would no longer fit ({summary}): {refusal}") from refusal


def _closing(now: Save, end: Save, old: Step) -> Transition:
    what = Happening(events=old.what.events, mentions=old.what.mentions, status="correction")
    changes = patch.to_json(patch.diff(now.campaign, end.campaign))
    number, clock = moves.next_id(end.history), end.campaign.clock
    step = Step(number, end.history.head, clock, what, changes, undo_to=now.history.head)
    campaign = patch.reuse_unchanged(now.campaign, end.campaign)
    save = Save(campaign, campaign.ruleset or end.rules, History(step.position))
    return moves.transition(save, step)
