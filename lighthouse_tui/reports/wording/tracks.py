"""The log's words for tracks."""

from functools import partial

from lighthouse_tui.game.events import tracks
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, words
from lighthouse_tui.words import counted


@aside
def track_set(event: tracks.TrackSet, teller: Teller) -> LogLine:
    detail = f"up to {event.track.max:,}" if event.track.max else ""
    owner = "The party" if event.track.party else "Every player"
    return LogLine("change", f"{owner} has {event.track.name}", detail=detail)


@aside
def track_removed(event: tracks.TrackRemoved, teller: Teller) -> LogLine:
    return LogLine("change", f"{event.name} is no longer counted")


@words
def track_moved(event: tracks.TrackMoved, teller: Teller) -> LogLine | None:
    if any(one.hidden and one.name == event.track for one in teller.rules.tracks):
        return None
    is_restart = event.by is None and event.follows
    line = partial(LogLine, "gear", who=teller.name(event.who), is_aside=is_restart)
    if event.by is None:
        return line(f"· {event.label} is back to {event.now:,}")
    verb = "loses" if event.by < 0 else "gains"
    text = f"{verb} {abs(event.moved):,} {event.label}"
    if boxed := next((o for o in teller.rules.tracks if o.name == event.track and o.box > 1), None):
        text = f"{verb} {counted(abs(event.moved), 'tick')} on {event.label}"
        return line(text, detail=f"now {boxed.level(event.now)}")
    top = f"/{event.most:,}" if event.most else ""
    return line(text, detail=f"now {event.now:,}{top}")


@words
def track_filled(event: tracks.TrackFilled, teller: Teller) -> LogLine:
    return LogLine(
        "alert", f"{teller.name(event.who)}: {event.words or f'{event.label} is at its end'}!"
    )
