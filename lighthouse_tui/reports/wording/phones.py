"""The log's words for what passes between the GM and the phones."""

from lighthouse_tui.game.events import phones
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, words
from lighthouse_tui.words import listed


@words
def roll_called(event: phones.RollCalled, teller: Teller) -> LogLine:
    stat = teller.rules.stat(event.call.stat).shown if event.call.stat else ""
    what = f"{event.call.move} ({stat})" if event.call.move and stat else event.call.move or stat
    return LogLine(
        "change", f"is asked to roll {what}", teller.name(event.call.who), event.call.attempt
    )


@aside
def call_withdrawn(event: phones.CallWithdrawn, teller: Teller) -> LogLine:
    return LogLine("change", "need not roll", teller.name(event.who))


@words
def offered(event: phones.Offered, teller: Teller) -> LogLine:
    text = "may pick" if event.labels else "no longer has the pick"
    return LogLine(
        "change", text, teller.name(event.choice.who), listed(event.labels) if event.labels else ""
    )


@words
def whispered(event: phones.Whispered, teller: Teller) -> LogLine:
    return LogLine("note", f"Whisper to {teller.name(event.to)}", detail=event.text)


@aside
def players_roll_switched(event: phones.PlayersRollSwitched, teller: Teller) -> LogLine:
    return LogLine("change", f"Players roll {('freely' if event.is_on else 'only when asked')}")
