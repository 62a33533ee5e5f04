"""Lessening the latest cost, as resistance and armor do, or letting another take it."""

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import TEXT, WHO, field, flag, word
from lighthouse_tui.game.events.blows import AnswerWithdrawn, BlowKept, latest_blow
from lighthouse_tui.game.events.clocks import ClockTicked
from lighthouse_tui.game.events.outcomes import OutcomeEnded
from lighthouse_tui.game.events.tracks import TrackMoved, held_track
from lighthouse_tui.game.handlers.outcomes import amend, begin
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import topic
from lighthouse_tui.game.results.rows import row_of
from lighthouse_tui.game.state.blow import Blow
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.value import PARTY

command = topic("Outcomes")


def _rerate(play: Play, who: Character, outcome: Outcome, rating: int) -> None:
    if not rating:
        play.record(OutcomeEnded(outcome))
        return
    twins = [one.id for one in play.campaign.twins_of(outcome)]
    amend(play, who, outcome, twins.index(outcome.id) + 1, rating=rating)


def _take_back(play: Play, who: Character, blow: Blow, left: int) -> None:
    if blow.outcome:
        outcome = play.find("outcomes", blow.outcome)
        _rerate(play, who, outcome, min(left, outcome.rating - 1))
        if not left and blow.cleared and (row := row_of(play.rules, outcome)):
            play.record(TrackMoved(who.ref, row.clears, blow.cleared))
    elif blow.clock:
        fit = blow.room or abs(blow.by)
        if by := min(left, fit) - min(blow.by, fit):
            play.record(ClockTicked(play.find("progress", blow.clock), by))
    elif blow.track:
        moves = {blow.track: left - blow.by}
        if left < blow.room <= blow.by:  # it no longer fills, so all that followed is undone
            moves |= {name: moves.get(name, 0) - moved for name, moved in blow.spilled}
        for name, by in moves.items():
            if by and (track := held_track(play, who.ref, name)):
                play.record(TrackMoved(PARTY if track.party else who.ref, track.name, by))
    elif blow.choice:
        play.record(AnswerWithdrawn(blow.choice, blow.answer))


@command(
    "lessen",
    [
        word("who", WHO),
        flag("wholly", "Take it away"),
        field("once", TEXT),
        field("until", TEXT),
    ],
    title="Lessen someone's latest cost",
    also="reduce avoid",
    says="{who}'s cost is lessened",
    when=lambda rules: rules.replies or rules.outcomes.rows,
)
def lessen(
    play: Play, who: Character, wholly: bool = False, once: str = "", until: str = ""
) -> None:
    """Take a level or a tick off someone's latest cost, or off all that last until= something."""
    if until:
        waiting = (one for one in play.campaign.outcomes if (one.who, one.until) == (who.id, until))
        for one in sorted(waiting, key=lambda one: one.rating):
            _rerate(play, who, one, 0 if wholly else one.rating - 1)
        return
    if not (blow := latest_blow(play.campaign, who.id)) or once in blow.used:
        if play.effect_depth:
            return  # the cost may be one that is only in the story
        raise Refusal(f"{who.name} has no new cost to lessen.")
    left = 0 if wholly else blow.by - (1 if blow.by > 0 else -1)
    _take_back(play, who, blow, left)
    used = (*blow.used, once) if once else blow.used
    play.record(BlowKept(replace(blow, by=left, used=used)))


@command(
    "redirect",
    [word("who", WHO), word("to", WHO, "To")],
    title="Let someone else take a cost",
    also="protect",
    says="{to} takes it in {who}'s place",
    when=lambda rules: rules.replies,
)
def redirect(play: Play, who: Character, to: Character) -> None:
    """Let someone else take a character's latest cost."""
    if not (blow := latest_blow(play.campaign, who.id)):
        raise Refusal(f"{who.name} has no new cost for another to take.")
    play.record(BlowKept(replace(blow, by=0)))
    if not blow.outcome:
        play.record(BlowKept(replace(blow, bearer=to.id, used=())))
        return
    outcome = play.find("outcomes", blow.outcome)
    _take_back(play, who, blow, 0)
    adds = None if row_of(play.rules, outcome) else outcome.adds
    moved = replace(outcome, who=to.ref, rating=blow.by, adds=adds, id=play.new_id("outcome"))
    begin(play, moved)
