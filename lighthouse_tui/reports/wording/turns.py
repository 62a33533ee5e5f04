"""The log's words for the turn order."""

from itertools import groupby

from lighthouse_tui.game.events import turns
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, words
from lighthouse_tui.words import mob_name, unnumbered


@words
def order_set(event: turns.OrderSet, teller: Teller) -> LogLine:
    def kind(who: int) -> str | int:
        return unnumbered(teller.name(who)) if event.groups and teller.is_foe(who) else who

    places = []
    for _, members in groupby(event.members, kind):
        mob = list(members)
        rolled = f" ({event.initiative[mob[0]]})" if event.initiative else ""
        places.append(mob_name([teller.name(one) for one in mob]) + rolled)
    usual = "Taking turns, in any order" if teller.rules.picks_turns else "Turn order"
    title = "Initiative" if event.initiative else usual
    return LogLine("change", title, detail=", ".join(places))


@words
def waited(event: turns.Waited, teller: Teller) -> LogLine:
    until = "" if event.after is None else f" until after {teller.name(event.after)}"
    return LogLine("change", f"waits{until}", teller.name(event.who))


@words
def turn_began(event: turns.TurnBegan, teller: Teller) -> LogLine:
    verb = "act" if event.mates else "acts"
    text = verb if teller.rules.battle else f"{verb}, in round {event.order.round}"
    return LogLine("turn", text, mob_name([teller.name(one) for one in event.subjects]))


@aside
def order_cleared(event: turns.OrderCleared, teller: Teller) -> LogLine:
    return LogLine("change", "The turn order is cleared")


@aside
def joined_order(event: turns.JoinedOrder, teller: Teller) -> LogLine:
    return LogLine("change", "takes a place in the turn order", teller.name(event.who))


@aside
def left_order(event: turns.LeftOrder, teller: Teller) -> LogLine:
    return LogLine("change", "leaves the turn order", teller.name(event.who))
