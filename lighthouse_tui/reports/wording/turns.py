"""The log's words for the turn order."""

from lighthouse_tui.game.events import turns
from lighthouse_tui.reports.wording.line import LogLine, Teller, words


@words
def order_set(event: turns.OrderSet, teller: Teller) -> LogLine:
    places = [
        teller.name(who) + (f" {event.initiative[who]}" if event.initiative else "")
        for who in event.members
    ]
    return LogLine("change", "Turn order", detail=", ".join(places))


@words
def waited(event: turns.Waited, teller: Teller) -> LogLine:
    until = "" if event.after is None else f" until after {teller.name(event.after)}"
    return LogLine("change", f"waits{until}", teller.name(event.who))


@words
def turn_began(event: turns.TurnBegan, teller: Teller) -> LogLine:
    text = "acts" if teller.rules.battle else f"acts, in round {event.order.round}"
    return LogLine("change", text, teller.name(event.order.acting))


@words
def order_cleared(event: turns.OrderCleared, teller: Teller) -> LogLine:
    return LogLine("change", "The turn order is cleared")


@words
def joined_order(event: turns.JoinedOrder, teller: Teller) -> LogLine:
    return LogLine("change", "takes a place in the turn order", teller.name(event.who))


@words
def left_order(event: turns.LeftOrder, teller: Teller) -> LogLine:
    return LogLine("change", "leaves the turn order", teller.name(event.who))
