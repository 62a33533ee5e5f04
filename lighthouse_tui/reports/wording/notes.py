"""The log's words for notes, and lines kept from before."""

from msgspec.structs import replace

from lighthouse_tui.game.events import notes
from lighthouse_tui.reports.wording.line import LogLine, Teller, words


@words
def noted(event: notes.Noted, teller: Teller) -> LogLine:
    return LogLine("note", event.text)


@words
def began(event: notes.Began, teller: Teller) -> LogLine:
    return LogLine("choice", event.told or f"· {event.label}", teller.name(event.who))


@words
def retold(event: notes.Retold, teller: Teller) -> LogLine | None:
    again = teller.line(event.told)
    return again and replace(again, roll=None)


@words
def old_line(event: notes.OldLine, teller: Teller) -> LogLine:
    who = event.who and teller.name(event.subjects[0], event.who)
    detail = event.private or event.detail
    return LogLine(event.kind, event.text, who, detail, event.result, roll=event.roll)
