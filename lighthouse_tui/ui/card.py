"""The game's reference card, drawn from its ruleset."""

from lighthouse_tui.mechanics.time import time_left
from lighthouse_tui.model.outcome import Outcome
from lighthouse_tui.model.ruleset import Ruleset
from lighthouse_tui.ui.text import Line, Span, divider, pips, wrap
from lighthouse_tui.words import listed


def result_table(rules: Ruleset, width: int) -> list[Line]:
    roll, stat = rules.roll, rules.words.stat
    how = {
        "total": f"{roll.dice}d{roll.sides} + {stat}",
        "pool": f"Highest of a d{roll.sides} pool",
        "opposed": f"Margin: {stat} dice less the GM's",
    }[roll.mechanic]
    spans = [band.span.replace(" or less", "-").replace(" or more", "+") for band in roll.bands]
    spans = (
        [band.span for band in roll.bands]
        if width > 44
        else [s.replace(" to ", "-") for s in spans]
    )
    room = max(map(len, spans))
    lines: list[Line] = [(Span(how, "bold"),)]
    for span, band in zip(spans, roll.bands, strict=True):
        result = Span(f"{band.result:<8}", f"{band.result} bold")
        lines.append((Span(f"{span:<{room}}  "), result, Span(band.meaning, "dim")))
    if roll.margins:
        tops = [f"-{margin.low - 1}" for margin in roll.margins[1:]] + ["+"]
        spans = [
            f"{one.low}{top}".removesuffix(f"-{one.low}")
            for one, top in zip(roll.margins, tops, strict=True)
        ]
        ratings = [str(margin.rating) for margin in roll.margins]
        for label, cells in (("Margin ", spans), ("Rating ", ratings)):
            lines.append((Span(label, "dim"), Span("".join(f"{cell:^6}" for cell in cells))))
    return lines


def rules_reference(rules: Ruleset, width: int) -> list[Line]:
    lines = [*result_table(rules, width), ()]
    for stat in rules.stats:
        lines.append((Span(f"{stat.shown:<12}", "bold"), Span(stat.meaning, "dim")))
    for note in rules.reference:
        lines += [(), *wrap([Span(note)], width)]
    lines += [(), divider("Outcomes", width)]
    for rating, rule in enumerate(rules.outcomes.ratings, 1):
        lasts = time_left(Outcome("", "", rating, lasts=rule.lasts), rules.words)
        lines.append((pips(rating), Span(f" {rating} {rule.severity:<15}"), Span(lasts, "dim")))
    floor = (
        "A setback bears on its bearer's rolls that share a tag with it; #all matches every roll. "
        "The worst one is the roll's difficulty. A boon is shown, and changes nothing."
    )
    if rules.roll.mechanic != "opposed":
        unit = "dice" if rules.roll.mechanic == "pool" else "from the total"
        costs = listed([str(steps * rules.roll.step) for steps in rules.outcomes.steps], "and")
        floor += f" House ruling: difficulty 1 to 5 takes {costs} {unit}."
    return [*lines, (), *wrap([Span(floor)], width), (), *wrap([Span(rules.credit, "dim")], width)]
