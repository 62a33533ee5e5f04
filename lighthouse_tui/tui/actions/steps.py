"""The keys for the game's own steps that are due."""

from functools import partial

from lighthouse_tui.forms.replies import Due, able, steps_due
from lighthouse_tui.game.rules.rolls import RollRule
from lighthouse_tui.tui.actions import shortcuts
from lighthouse_tui.tui.actions.context import GmContext
from lighthouse_tui.tui.dialogs.command_form import open_form
from lighthouse_tui.tui.dialogs.picker import Pick, Picker


def due_on(gm: GmContext, key: str) -> Due | None:
    due = steps_due(gm.campaign, gm.rules) if len(key) == 1 else ()
    return next((one for one in due if one.rule.reply == key), None)


def take(gm: GmContext, due: Due) -> None:
    """Begin a step for whoever is selected. If it is not due for them, ask whom it is for."""
    if not due.rule.by_party:
        selected = [one for one in gm.campaign.party if one.id == gm.selection.character]
        begin = partial(shortcuts.reply, gm, due.rule)
        if not selected or selected[0] in due.people:
            begin((*selected, *due.people)[0])
            return
        picks = [Pick(one.name, partial(begin, one)) for one in due.people]
        extra = [one for one in selected if one in able(gm.campaign, gm.rules)]
        picks += [Pick(one.name, partial(begin, one), "an extra one") for one in extra]
        gm.open(Picker(f"{due.rule.shown}: for whom?", picks).floating())
    elif isinstance(due.rule, RollRule):
        shortcuts.other_roll(due.rule.name, gm)
    else:
        open_form(gm, due.rule.name)
