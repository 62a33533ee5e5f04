"""The log's words for tracks."""

from lighthouse_tui.game.events import tracks
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, words


@aside
def track_set(event: tracks.TrackSet, teller: Teller) -> LogLine:
    detail = f"up to {event.track.max:,}" if event.track.max else ""
    owner = "The party" if event.track.party else "Every player"
    return LogLine("change", f"{owner} has {event.track.name}", detail=detail)


@aside
def track_removed(event: tracks.TrackRemoved, teller: Teller) -> LogLine:
    return LogLine("change", f"{event.name} is no longer counted")


@words
def track_moved(event: tracks.TrackMoved, teller: Teller) -> LogLine:
    if event.by is None:
        return LogLine("gear", f"· {event.label} is back to {event.now:,}", teller.name(event.who))
    verb = "loses" if event.by < 0 else "gains"
    text = f"{verb} {abs(event.moved):,} {event.label}"
    top = f"/{event.most:,}" if event.most else ""
    return LogLine("gear", text, teller.name(event.who), f"now {event.now:,}{top}")


@words
def track_filled(event: tracks.TrackFilled, teller: Teller) -> LogLine:
    return LogLine(
        "alert", f"{teller.name(event.who)}: {event.words or f'{event.label} is at its end'}!"
    )
