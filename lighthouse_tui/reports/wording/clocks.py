"""The log's words for time and progress clocks."""

from lighthouse_tui.game.events import clocks
from lighthouse_tui.game.events.notes import LineKind
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.reports.wording.line import LogLine, Teller, words
from lighthouse_tui.words import capital, dotted


@words
def advanced(event: clocks.Advanced, teller: Teller) -> LogLine:
    count = f"{capital(teller.rules.words.clock(event.clock))} {getattr(event.now, event.clock)}"
    session = f"Session {event.now.session}" if event.clock == "adventure" else ""
    kind: LineKind = "turn" if event.clock == "turn" else "heading"
    return LogLine(kind, dotted(count, session, event.title))


@words
def days_passed(event: clocks.DaysPassed, teller: Teller) -> LogLine:
    later = f"{event.days:,} days later" if event.days > 1 else ""
    return LogLine("heading", dotted(f"Day {event.day}", later))


@words
def turn_titled(event: clocks.TurnTitled, teller: Teller) -> LogLine:
    return LogLine("turn", event.title)


@words
def scene_titled(event: clocks.SceneTitled, teller: Teller) -> LogLine:
    return LogLine("heading", f"Scene {event.scene} · {event.title}")


@words
def clock_set(event: clocks.ClockSet, teller: Teller) -> LogLine:
    return _progress(teller, event.clock)


@words
def clock_ticked(event: clocks.ClockTicked, teller: Teller) -> LogLine:
    return _progress(teller, event.clock)


@words
def clock_removed(event: clocks.ClockRemoved, teller: Teller) -> LogLine:
    return LogLine("ended", f"Ended: {event.clock.name}")


@words
def downtime_began(event: clocks.DowntimeBegan, teller: Teller) -> LogLine:
    return LogLine("heading", "Downtime")


def _progress(teller: Teller, clock: ProgressClock) -> LogLine:
    name = teller.name(clock.id, clock.name)
    if clock.is_full:
        return LogLine("alert", f"{name}: the clock is full!")
    return LogLine("outcome", f"{name}: {clock.progress}")
