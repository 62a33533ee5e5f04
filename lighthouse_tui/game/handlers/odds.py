"""Exact chances. Nothing here changes the campaign, and icepool loads only when it is asked for."""

import math
from collections import Counter
from functools import partial
from typing import Any

from lighthouse_tui.dice.expression import Expression
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.activities.task import activities_in
from lighthouse_tui.game.arguments import AMOUNT, word
from lighthouse_tui.game.handlers.dues import check_costs
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, register, topic
from lighthouse_tui.game.results.offers import tone_of
from lighthouse_tui.game.roll.asked import asked_in, roll_params
from lighthouse_tui.game.roll.grading import chances
from lighthouse_tui.game.roll.setup import set_up
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.words import cited, dotted

command = topic("Rolls")

_BAR_WIDTH = 40
_MOST_BARS = 60
_LONGEST_FRACTION = 10**4000  # Python will not write out a much longer number


def _odds(roll: str, play: Play, /, **given: Any) -> None:
    from lighthouse_tui.dice.odds import percent

    asked = asked_in(play, roll, given)
    people, rule = asked.who, play.rules.roll_named(roll)
    play.data["about"] = activities_in(play.rules, asked.attempt)
    for who in people:
        setup = set_up(play.campaign, play.rules, asked, who)
        check_costs(play, setup)
        bands = chances(setup.throw)
        shown = ", ".join(f"{one.shown} {percent(bands[one.key])}" for one in rule.ranked)
        tones = Counter[str]()
        for band in rule.ranked:
            tones[tone_of(play.rules, rule, band)] += bands[band.key]  # type: ignore[assignment]
        play.say(dotted(who.name if len(people) > 1 else "", shown, *setup.working.facts))
        exact = {
            key: {result: str(chance) for result, chance in found.items()}
            for key, found in (("odds", tones), ("bands", bands))
        }
        if len(people) == 1:
            play.data |= exact
        else:
            play.data.setdefault("each", []).append({"who": who.name} | exact)


@register
def _of_rolls(rules: Ruleset) -> list[Command]:
    return [
        Command(
            f"odds {roll or 'roll'}",
            "The exact chance of each result, as things stand.",
            partial(_odds, roll),
            tuple(roll_params(rules, roll)),
            "Rolls",
            title="" if roll else "The odds of a roll",
            also="" if roll else "chance probability",
            is_step=False,
        )
        for roll in ("", *(["attack"] if rules.attack else []), *(one.name for one in rules.rolls))
    ]


@command(
    "odds dice",
    [word("expression", AMOUNT, "Dice")],
    title="The odds of any dice",
    also="chance probability distribution",
    is_step=False,
)
def dice_odds(play: Play, expression: Expression) -> None:
    """Draw the exact distribution of any dice."""
    from fractions import Fraction

    from lighthouse_tui.dice.odds import distribution, percent

    found = distribution(expression)
    if max(chance.denominator for chance in found.chances.values()) > _LONGEST_FRACTION:
        raise Refusal(
            f"{cited(str(expression))} is too large for exact odds. It can still be rolled."
        )
    totals = list(found.chances)
    width = math.ceil(len(totals) / _MOST_BARS)
    bars = {}
    for run in (totals[at : at + width] for at in range(0, len(totals), width)):
        label = str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}"
        bars[label] = sum((found.chances[total] for total in run), Fraction())
    if found.beyond:
        bars["others"] = found.beyond
    tallest, margin = max(bars.values()), max(map(len, bars))
    play.say(f"Odds of {expression}")
    for label, chance in bars.items():
        bar = "█" * round(chance / tallest * _BAR_WIDTH) or "·"
        play.say(f"{label:>{margin}} {percent(chance):>4} {bar}")
    play.data["odds"] = {str(total): str(chance) for total, chance in found.chances.items()}
