"""The log's words for what the GM prepares, and for changes to the campaign as a whole."""

from lighthouse_tui.game.events import books, campaign, preparation
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, without_words, words
from lighthouse_tui.words import counted, listed


@words
def drew(event: preparation.Drew, teller: Teller) -> LogLine:
    totals = ", ".join(str(one.total) for one in (event.roll, event.second) if one)
    return LogLine("note", f"{event.table} ({totals})", detail=event.text, roll=event.roll)


@aside
def template_kept(event: preparation.TemplateKept, teller: Teller) -> LogLine:
    return LogLine("change", f"Kept the template {event.sheet.name}")


@aside
def template_discarded(event: preparation.TemplateDiscarded, teller: Teller) -> LogLine:
    return LogLine("change", f"Discarded the template {event.name}")


@aside
def tables_imported(event: preparation.TablesImported, teller: Teller) -> LogLine:
    names = listed([card.name for card in event.cards], "and")
    return LogLine("change", f"Imported {counted(len(event.cards), 'table')}", detail=names)


@aside
def book_kept(event: books.BookKept, teller: Teller) -> LogLine:
    sorts = [one.sort for one in event.things]
    counts = [
        (len(event.playbooks), "playbook", ""),
        (sorts.count("ability"), "ability", "abilities"),
        (sorts.count("item"), "item", ""),
        (sorts.count("condition"), "condition", ""),
        (len(event.templates), "template", ""),
    ]
    kept = listed([counted(*one) for one in counts if one[0]], "and")
    return LogLine(
        "change", f"Kept {kept}", detail=listed([o.name for o in event.playbooks], "and")
    )


@aside
def playbook_removed(event: books.PlaybookRemoved, teller: Teller) -> LogLine:
    return LogLine("change", f"Removed the playbook {event.name}")


@aside
def moves_written(event: preparation.MovesWritten, teller: Teller) -> LogLine:
    names = listed([one.name for one in event.moves], "and")
    return LogLine("change", f"Kept {counted(len(event.moves), 'move')}", detail=names)


@aside
def move_removed(event: preparation.MoveRemoved, teller: Teller) -> LogLine:
    return LogLine("change", f"Removed the move {event.name}")


@aside
def reshuffled(event: preparation.Reshuffled, teller: Teller) -> LogLine:
    return LogLine("change", f"Reshuffled {event.table}")


@aside
def table_removed(event: preparation.TableRemoved, teller: Teller) -> LogLine:
    return LogLine("change", f"Removed the table {event.name}")


@aside
def complications_chosen(event: preparation.ComplicationsChosen, teller: Teller) -> LogLine:
    return LogLine("change", f"Complications come from {event.table or 'the ruleset'}")


@aside
def campaign_edited(event: campaign.CampaignEdited, teller: Teller) -> LogLine:
    changes = [event.title, *(f"{clock} {count}" for clock, count in event.counts.items())]
    detail = ", ".join(filter(None, changes))
    return LogLine("change", "The campaign is edited", detail=detail)


@aside
def difficulty_switched(event: campaign.DifficultySwitched, teller: Teller) -> LogLine:
    return LogLine("change", f"Difficulty {('costs steps' if event.bites else 'is only shown')}")


@aside
def rules_changed(event: campaign.RulesChanged, teller: Teller) -> LogLine:
    return LogLine("change", f"The rules are now {event.rules.title}")


@aside
def restored(event: campaign.Restored, teller: Teller) -> LogLine:
    return LogLine("change", "Restored a backup", detail=event.backup)


@aside
def save_edited(event: campaign.SaveEdited, teller: Teller) -> LogLine:
    return LogLine("change", "The save was edited outside the program")


without_words(preparation.RowsTaken, preparation.TablesUsed)
