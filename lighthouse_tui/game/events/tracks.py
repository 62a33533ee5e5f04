"""Counts that rise and fall, such as experience or stress."""

from typing import Self

from msgspec.structs import replace

from lighthouse_tui.game.events.base import CharacterEvent, Draft, Event, Gone, reacts_to
from lighthouse_tui.game.events.characters import SheetEdited
from lighthouse_tui.game.events.outcomes import OutcomeBegan, OutcomeChanged, OutcomeEnded
from lighthouse_tui.game.sheets.tracks import count_on, tracks_of
from lighthouse_tui.game.state.character import PARTY_SHEET, Track
from lighthouse_tui.game.state.value import PARTY, ClockName, Who, called, within


def _recount(draft: Draft, name: str, track: Track | None) -> None:
    """Fit every count on a track to what the track now is, or drop them if it has gone."""

    def recounted(counts: dict[str, int], is_party: bool) -> dict[str, int]:
        others = {key: count for key, count in counts.items() if key != name}
        is_kept = track and track.party == is_party
        return others | ({track.name: track.held_to(counts[name])} if track and is_kept else {})

    for who in draft.campaign.characters:
        if name in who.tracks:
            draft.update(replace(who, tracks=recounted(who.tracks, False)))
    if name in draft.campaign.party_tracks:
        draft.change(party_tracks=recounted(draft.campaign.party_tracks, True))


class TrackSet(Event, frozen=True):
    track: Track
    old_name: str

    def apply(self, draft: Draft) -> None:
        old = called(self.old_name, draft.campaign.tracks)
        draft.swap("tracks", old, self.track)
        if old:
            _recount(draft, old.name, self.track)


class TrackRemoved(Event, frozen=True):
    name: str

    def apply(self, draft: Draft) -> None:
        _recount(draft, draft.discard("tracks", self.name, "There is no such track.").name, None)


def held_track(draft: Draft, who: Who, name: str) -> Track | None:
    return called(name, tracks_of(draft.campaign, draft.rules, draft.sheet(who), with_hidden=True))


class TrackMoved(CharacterEvent, frozen=True):
    track: str
    by: int | None  # None puts it back to its start
    label: str = ""
    now: int = 0
    most: int | None = None
    moved: int = 0

    def apply(self, draft: Draft) -> Self:
        if not (track := held_track(draft, self.who, self.track)):
            raise Gone("There is no such track.")
        who = draft.sheet(self.who)
        was = count_on(draft.campaign, who, track)
        now = track.first if self.by is None else track.held_to(was + self.by)
        if track.party:
            draft.change(party_tracks={**draft.campaign.party_tracks, track.name: now})
        else:
            draft.update(replace(who, tracks={**who.tracks, track.name: now}))
        has_passed = track.overflows and was < (track.most or 0) < now
        is_reached = now == track.end and (was < now if track.overflows else was != now)
        if (is_reached or has_passed) and track.when_full:
            excess = abs(was + (self.by or 0) - now) if self.by else 0
            draft.record(
                TrackFilled(self.who, track.shown, track.when_full.say, track.name, excess)
            )
        return replace(self, label=track.shown, now=now, most=track.most, moved=now - was)


class TrackFilled(CharacterEvent, frozen=True):
    label: str
    words: str = ""
    track: str = ""
    excess: int = 0  # by which it was taken past its end


@reacts_to(OutcomeBegan, OutcomeChanged, OutcomeEnded, SheetEdited, before=True)
def _keep_counts(draft: Draft, event: Event) -> None:
    """Store the counts of tracks that have formulas, before the formulas' inputs change."""
    names = [one.name for one in draft.rules.tracks if one.has_formula and not one.party]
    for who in draft.campaign.characters if names else ():
        if event.subjects[0] in (who.id, PARTY):
            held = [one for one in tracks_of(draft.campaign, draft.rules, who) if one.name in names]
            counts = who.tracks | {one.name: count_on(draft.campaign, who, one) for one in held}
            if counts != who.tracks:
                draft.update(replace(who, tracks=counts))


def clear_tracks(draft: Draft, clock: ClockName) -> None:
    """Restart the tracks that last no longer than that clock."""
    ending = {t.name for t in draft.rules.tracks if t.clears in within(clock)}
    for who in (PARTY_SHEET, *draft.campaign.characters) if ending else ():
        for track in tracks_of(draft.campaign, draft.rules, who, with_hidden=True):
            is_own = track.name in ending and track.party == (who.id == PARTY)
            if is_own and count_on(draft.campaign, who, track) != track.first:
                draft.record(TrackMoved(who.ref, track.name, None))
