"""What a consequence does to a roll that it bears on, in a few words."""

from lighthouse_tui.game.roll.grading import grader_for
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import PARTY_SHEET
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.time import time_of_rating
from lighthouse_tui.words import counted


def bite(campaign: Campaign, rules: Ruleset, outcome: Outcome, roll: str = "") -> str:
    """A consequence's effect, such as "-1 die". It is empty if no number changes."""
    rule, bites = rules.roll_named(roll), campaign.difficulty_bites
    if outcome.boon or outcome.adds is not None or not (bites or rules.outcomes.difficulty):
        return outcome.effect
    grader = grader_for(rule)
    if steps := rules.outcomes.steps[outcome.rating - 1] * rule.step * bites * grader.has_steps:
        return "-" + (counted(steps, "die", "dice") if "stat" in grader.in_count else str(steps))
    least = "+" if outcome.rating <= rule.difficulty else ""
    return f"difficulty {outcome.rating}{least}" if outcome.rating > 1 else outcome.effect


def revival_bite(campaign: Campaign, rules: Ruleset) -> str:
    """What the penalty for coming back does, such as "-1 die on every roll, this scene"."""
    assert rules.battle
    penalty = Outcome(PARTY_SHEET.ref, "", rules.battle.penalty_rating)
    lasts = time_of_rating(penalty.rating, rules)
    return f"{bite(campaign, rules, penalty) or 'a setback'} on every roll, {lasts}"


def bears_on(campaign: Campaign, rules: Ruleset, outcome: Outcome) -> str:
    """A consequence's effect and the rolls that it bears on: "-1 climbing, running"."""
    does, tags = bite(campaign, rules, outcome), ", ".join(outcome.tags)
    toward = f" toward {campaign.aimed_name(outcome.toward)}" if outcome.toward else ""
    if outcome.free and not outcome.adds:
        return does
    if not (tags or toward) or not (does or outcome.boon):
        return ""
    if "all" in outcome.tags:
        return f"{does}{toward}"
    joiner = " " if does[1:].isdigit() or not tags else " on "
    return f"{does}{joiner}{tags}{toward}" if does else f"helps {tags}{toward}"
