"""The log's words for clues and factions."""

from lighthouse_tui.game.events import plot
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, words


@aside
def clue_set(event: plot.ClueSet, teller: Teller) -> LogLine:
    opening = "Found, and reworded" if event.clue.found else "To be found"
    return LogLine("change", f"{opening}: {event.clue.text}")


@words
def clue_found(event: plot.ClueFound, teller: Teller) -> LogLine:
    return LogLine("note", f"Found out: {event.clue.text}")


@aside
def clue_removed(event: plot.ClueRemoved, teller: Teller) -> LogLine:
    return LogLine("change", f"Discarded the clue: {event.clue.text}")


@aside
def faction_set(event: plot.FactionSet, teller: Teller) -> LogLine:
    return LogLine("change", f"Kept the faction {event.faction.name}", detail=event.faction.regard)


@words
def faction_revealed(event: plot.FactionRevealed, teller: Teller) -> LogLine:
    return LogLine("note", f"Now known: {event.faction.name}", detail=event.faction.regard)


@words
def standing_moved(event: plot.StandingMoved, teller: Teller) -> LogLine:
    return LogLine("outcome", f"Standing with {event.faction.name}", detail=event.faction.regard)


@aside
def faction_removed(event: plot.FactionRemoved, teller: Teller) -> LogLine:
    return LogLine("change", f"Discarded the faction {event.faction.name}")
