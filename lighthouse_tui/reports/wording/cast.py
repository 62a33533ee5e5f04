"""The log's words for comings and goings."""

from lighthouse_tui.game.events import cast
from lighthouse_tui.reports.wording.line import LogLine, Teller, words


@words
def sent_off(event: cast.SentOff, teller: Teller) -> LogLine | None:
    if event.is_quiet:
        return None
    return LogLine("change", "goes offstage", teller.name(event.who), plural="go offstage")


@words
def brought_on(event: cast.BroughtOn, teller: Teller) -> LogLine | None:
    if event.is_quiet:
        return None
    return LogLine("change", "is back", teller.name(event.who), plural="are back")


@words
def died(event: cast.Died, teller: Teller) -> LogLine:
    return LogLine("note", "dies", teller.name(event.who), fell=True, plural="die")


@words
def raised(event: cast.Raised, teller: Teller) -> LogLine:
    return LogLine("note", "lives again", teller.name(event.who))


@words
def fight_ended(event: cast.FightEnded, teller: Teller) -> LogLine:
    return LogLine("turn", "The fight is over")
