"""The keys for the game's own steps that are due."""

from lighthouse_tui.forms.replies import Due, steps_due
from lighthouse_tui.game.rules.rolls import RollRule
from lighthouse_tui.tui.actions import shortcuts
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.command_form import open_form


def due_on(gm: GmContext, key: str) -> Due | None:
    due = steps_due(gm.campaign, gm.rules) if len(key) == 1 else ()
    return next((one for one in due if one.rule.reply == key), None)


def take(gm: GmContext, due: Due) -> None:
    """It is for whoever is selected, or else for the first whom it waits for."""
    if not due.rule.by_party:
        selected = (one for one in due.people if one.id == gm.selection.character)
        shortcuts.reply(gm, due.rule, next(selected, due.people[0]))
    elif isinstance(due.rule, RollRule):
        shortcuts.other_roll(due.rule.name, gm)
    else:
        open_form(gm, due.rule.name)
