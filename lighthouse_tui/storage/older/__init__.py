"""Reading what earlier releases stored. A format's module is imported when that format is met."""

from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state import patch
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.step import FORMAT, Step


def changes_in(step: Step, rules: Ruleset) -> patch.Patch:
    """A step's patch, in today's form."""
    changes = patch.from_json(step.patch)
    if step.format < FORMAT:
        from lighthouse_tui.storage.older import format_2

        return format_2.changes(changes, rules)
    return changes


def apply_step(step: Step, campaign: Campaign, rules: Ruleset, backwards: bool) -> Campaign:
    """Play the patch of a step of any format."""
    changes = changes_in(step, rules)
    changes = patch.reverse(changes) if backwards else changes
    if step.format == 1:
        from lighthouse_tui.storage.older import format_1

        return format_1.apply(changes, campaign)
    return patch.apply(changes, campaign)
