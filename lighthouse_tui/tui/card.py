"""The game's reference card, drawn from its ruleset."""

from collections.abc import Sequence
from itertools import pairwise

from lighthouse_tui.forms.roll import step_unit
from lighthouse_tui.game.rules.rolls import Band, MarginRating, RollRule
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.time import time_of_rating
from lighthouse_tui.tui.parts import divider
from lighthouse_tui.tui.text import Line, Span, wrap
from lighthouse_tui.words import listed

_NARROW = 44


def _short(band: Band) -> str:
    if band.low is None:
        return (
            "any"
            if band.high is None
            else f"< {band.high + 1}"
            if band.high < 0
            else f"{band.high}-"
        )
    if band.high is None:
        return f"{band.low}+"
    return (
        str(band.low)
        if band.low == band.high
        else band.span
        if band.low < 0
        else f"{band.low}-{band.high}"
    )


def _margin_spans(margins: Sequence[MarginRating]) -> list[str]:
    spans = []
    for margin, above in pairwise(margins):
        top = above.low - 1
        spans.append(str(top) if top == margin.low else f"{margin.low}-{top}")
    return [*spans, f"{margins[-1].low}+"]


def _span(band: Band, is_narrow: bool) -> str:
    span = _short(band) if is_narrow else band.span
    if band.reads or not band.when:
        return band.reads or span
    return band.when if span == "any" else f"{span}, {band.when}"


def result_table(rules: Ruleset, width: int, roll: RollRule | None = None) -> list[Line]:
    roll = roll or rules.roll
    spans = [_span(band, width <= _NARROW) for band in roll.bands]
    room, names = max(map(len, spans)), max(7, *(len(band.shown) for band in roll.bands)) + 1
    lines: list[Line] = [(Span(roll.summary or roll.total, "bold"),)]
    for span, band in zip(spans, roll.bands, strict=True):
        result = Span(f"{band.shown:<{names}}", f"{band.result} bold")
        lines.append((Span(f"{span:<{room}}  "), result, Span(band.meaning, "dim")))
    if roll.margins:
        spans = _margin_spans(roll.margins)
        ratings = [str(margin.rating) for margin in roll.margins]
        for label, cells in (("Margin ", spans), ("Rating ", ratings)):
            lines.append((Span(label, "dim"), Span("".join(f"{cell:^6}" for cell in cells))))
    return lines


def card_notes(campaign: Campaign, rules: Ruleset) -> list[str]:
    """How to judge comes first, since it is what a GM most often needs reminding of."""
    first = [rules.no_moves] if rules.no_moves and not campaign.moves else []
    return [*first, *rules.judging, *rules.reference]


def rules_reference(rules: Ruleset, width: int) -> list[Line]:
    lines = [*result_table(rules, width), ()]
    for stat in rules.stats:
        lines.append((Span(f"{stat.shown:<12}", "bold"), Span(stat.meaning, "dim")))
    for roll in rules.rolls:
        lines += [(), divider(roll.shown, width), *result_table(rules, width, roll)[1:]]
    for note in rules.reference:
        lines += [(), *wrap([Span(note)], width)]
    if rules.judging:
        lines += [(), divider("How to judge", width)]
        lines += [line for note in rules.judging for line in wrap([Span(note)], width, 2)]
    if rules.invoked and not rules.outcomes.difficulty:  # its own notes say how long things last
        return [*lines, (), *wrap([Span(rules.credit, "dim")], width)]
    lines += [(), divider("How long a consequence lasts", width)]
    for rating, rule in enumerate(rules.outcomes.ratings, 1):
        lasts = time_of_rating(rating, rules)
        lines.append((Span(f"{rating} {rule.severity:<15}"), Span(lasts, "dim")))
    floor = (
        "A consequence bears on its bearer's rolls that share a tag with it; #all matches every "
        "roll. One with a bonus adds that."
    )
    if rules.outcomes.difficulty:
        floor += (
            " Of the rest, the worst rating is the roll's difficulty, and a boon is only shown."
        )
    if unit := rules.outcomes.difficulty and step_unit(rules):
        costs = listed([str(steps * rules.roll.step) for steps in rules.outcomes.steps], "and")
        floor += f" House ruling: difficulty 1 to 5 takes {costs} {unit}."
    return [*lines, (), *wrap([Span(floor)], width), (), *wrap([Span(rules.credit, "dim")], width)]
