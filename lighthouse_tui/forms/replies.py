"""The game's own steps that the chooser offers: replies to a cost, and those that are due."""

from typing import NamedTuple

from lighthouse_tui.game.effects import values_for
from lighthouse_tui.game.events.blows import latest_blow
from lighthouse_tui.game.results.rows import alert_for
from lighthouse_tui.game.rules.formula import worked_out
from lighthouse_tui.game.rules.rolls import RollRule
from lighthouse_tui.game.rules.ruleset import Procedure, Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import PARTY_SHEET, Character


class Replies(NamedTuple):
    who: Character
    cost: str
    by_key: dict[str, RollRule | Procedure]


class Due(NamedTuple):
    rule: RollRule | Procedure
    people: tuple[Character, ...]  # for whom, or the party's sheet


def able(campaign: Campaign, rules: Ruleset) -> list[Character]:
    """The players, less any who bear something as grave as fatal harm."""
    out = {one.who for one in campaign.outcomes if alert_for(rules, one)}
    return [one for one in campaign.party if one.id not in out]


def steps_due(campaign: Campaign, rules: Ruleset) -> list[Due]:
    """The procedures and rolls whose `due` formula holds for the party, or for any player."""
    steps: list[RollRule | Procedure] = [*rules.procedures, *rules.rolls]
    if not (steps := [one for one in steps if one.due]) or not campaign.party:
        return []
    sheets = [
        (o, values_for(campaign, rules, o, {})) for o in (PARTY_SHEET, *able(campaign, rules))
    ]
    found = []
    for rule in steps:
        asked = sheets[:1] if rule.by_party else sheets[1:]
        if people := tuple(who for who, values in asked if worked_out(rule.due, values)):
            found.append(Due(rule, people))
    return found


def replies_to_the_cost(campaign: Campaign, rules: Ruleset) -> Replies | None:
    if not (blow := latest_blow(campaign)) or not (who := campaign.character(blow.bearer)):
        return None

    def is_possible(rule: RollRule | Procedure) -> bool:
        if isinstance(rule, RollRule):
            return rule.name not in blow.used
        if any(ask.kind == "ally" for ask in rule.asks) and (blow.used or not campaign.party[1:]):
            return False
        return not rule.when or bool(worked_out(rule.when, values_for(campaign, rules, who, {})))

    possible = {one.reply: one for one in rules.replies if is_possible(one)}
    return Replies(who, blow.label, possible) if possible else None
