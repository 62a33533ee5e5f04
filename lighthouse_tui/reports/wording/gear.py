"""The log's words for gear."""

from lighthouse_tui.game.events import gear
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.reports.wording.line import LogLine, Teller, words
from lighthouse_tui.words import named_together


@words
def item_worn(event: gear.ItemWorn, teller: Teller) -> LogLine:
    state = "repaired" if event.item.state == "sound" else event.item.state
    return LogLine("change", f"· {event.item.name} is {state}", teller.name(event.who))


@words
def item_gained(event: gear.ItemGained, teller: Teller) -> LogLine:
    detail = f"now {event.held:,}" if event.held > event.item.count else ""
    name, item = teller.name(event.who), event.item.counted
    return LogLine("gear", f"gets {item}", name, detail, plural=f"each get {item}")


@words
def item_lost(event: gear.ItemLost, teller: Teller) -> LogLine:
    verb = "uses up" if event.is_used else "loses"
    left = f"{event.held:,} left" if event.held else "none left"
    return LogLine("gear", f"{verb} {event.moved.counted}", teller.name(event.who), left)


@words
def item_passed(event: gear.ItemPassed, teller: Teller) -> LogLine:
    item = event.moved
    if event.who == PARTY:
        what = f"{item.counted} from the stash"
        return LogLine("gear", f"takes {what}", teller.name(event.to), plural=f"each take {what}")
    receiver = "the stash" if event.to == PARTY else teller.name(event.to)
    return LogLine("gear", f"hands {item.counted} to {receiver}", teller.name(event.who))


@words
def looted(event: gear.Looted, teller: Teller) -> LogLine:
    text = f"loots {named_together(map(teller.name, event.fallen))}"
    return LogLine("gear", text, teller.name(event.who), ", ".join(o.counted for o in event.items))
