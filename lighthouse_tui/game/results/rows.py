"""Outcomes that fill rows by their rating, as harm does, and take their penalty from the row."""

from collections.abc import Iterable

from msgspec.structs import replace

from lighthouse_tui.game.rules.ruleset import Row, Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.outcome import Outcome


def _rows_for(rules: Ruleset, outcome: Outcome) -> list[Row]:
    return [one for one in rules.outcomes.rows if one.until == outcome.until and not outcome.boon]


def row_of(rules: Ruleset, outcome: Outcome) -> Row | None:
    """An outcome's row. The top row also holds whatever is rated above it."""
    rows = _rows_for(rules, outcome)
    return rows[: outcome.rating][-1] if rows else None


def alert_for(rules: Ruleset, outcome: Outcome) -> str:
    return row.alert if (row := row_of(rules, outcome)) else ""


def is_only_invoked(rules: Ruleset, outcome: Outcome) -> bool:
    """Whether an outcome changes no roll until it is invoked, as an aspect."""
    acts = outcome.adds != 0 or outcome.adv or outcome.lowers or outcome.raises or outcome.sets
    return bool(rules.invoked) and not (acts or row_of(rules, outcome))


def grade_of(rules: Ruleset, outcome: Outcome) -> str:
    """The game's own word for an outcome's kind, or else its rating."""
    if row := row_of(rules, outcome):
        return row.label
    if not is_only_invoked(rules, outcome):
        is_idle = not (rules.outcomes.difficulty or outcome.effect)  # its rating changes nothing
        own = (o for o in rules.things if o.sort == "condition" and o.name == outcome.text)
        alike = (o for o in own if outcome.rating == (o.rating or rules.outcomes.rating))
        return next((one.group for one in alike if is_idle and one.group), outcome.grade)
    slots = (one.name for one in rules.choices if one.room and one.name in outcome.tags)
    boosts = (one.name for one in rules.choices if one.uses and one.free and outcome.is_boost)
    return next(slots, next(boosts, rules.invoked))


def in_its_row(campaign: Campaign, rules: Ruleset, outcome: Outcome) -> Outcome:
    """The outcome, moved up to the first row with room. Secret ones take no room from open ones."""
    if not (rows := _rows_for(rules, outcome)):
        return outcome
    filled = [
        one.rating
        for one in campaign.outcomes
        if (one.who, one.until, one.boon) == (outcome.who, outcome.until, False)
        and one.id != outcome.id
        and (outcome.secret or not one.secret)
    ]
    rating = outcome.rating
    while rating < len(rows) and 0 < rows[rating - 1].room <= filled.count(rating):
        rating += 1
    row = rows[:rating][-1]
    has_own_bonus = outcome.adds and rating == outcome.rating
    return replace(
        outcome,
        rating=rating,
        tags=outcome.tags or row.tags,
        adds=outcome.adds if has_own_bonus else row.adds,
        lowers=row.lowers,
    )


def repeats(rules: Ruleset, outcomes: Iterable[Outcome]) -> set[int]:
    """The ids of outcomes that repeat a row, whose penalty counts once. Open ones count first."""
    counted, repeated = [], set()
    for one in sorted(outcomes, key=lambda one: one.secret):
        if row := row_of(rules, one):
            repeated |= {one.id} if row in counted else set()
            counted.append(row)
    return repeated
