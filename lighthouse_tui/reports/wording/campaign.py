"""The log's words for changes to the campaign as a whole."""

from lighthouse_tui.game.events import campaign
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside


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
