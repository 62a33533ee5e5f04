"""Exact chances. Nothing here changes the campaign, and icepool loads only when it is asked for."""

import math
from typing import Any

from lighthouse_tui.dice.expression import Expression
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import AMOUNT, word
from lighthouse_tui.game.handlers.attempts import (
    attack_params,
    other_roll_params,
    roll_params,
    rollers,
    set_up,
)
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Command, register, topic
from lighthouse_tui.game.rolls.throw import chances, tone_chances
from lighthouse_tui.game.ruleset import Ruleset
from lighthouse_tui.words import cited, dotted

command = topic("Rolls")

_BAR_WIDTH = 40
_MOST_BARS = 60
_LONGEST_FRACTION = 10**4000  # Python will not write out a much longer number


@command("odds attack", attack_params, is_step=False, when=lambda rules: rules.attack)
@command("odds roll", roll_params, is_step=False, also="chance probability")
def odds(play: Play, name: str = "", /, **given: Any) -> None:
    """The exact chance of each result, as things stand."""
    from lighthouse_tui.dice.odds import percent

    people = rollers(play, given)
    for who in people:
        setup = set_up(play, who, given, name)
        bands = chances(setup.throw)
        shown = ", ".join(f"{one.shown} {percent(bands[one.key])}" for one in setup.throw.bands)
        play.say(dotted(who.name if len(people) > 1 else "", shown, *setup.working.facts))
        exact = {
            key: {result: str(chance) for result, chance in found.items()}
            for key, found in (("odds", tone_chances(setup.throw)), ("bands", bands))
        }
        if len(people) == 1:
            play.data |= exact
        else:
            play.data.setdefault("each", []).append({"who": who.name} | exact)


@register
def _of_other_rolls(rules: Ruleset) -> list[Command]:
    return [
        Command(
            f"odds {rule.name}",
            odds.__doc__ or "",
            lambda play, name=rule.name, /, **given: odds(play, name, **given),
            tuple(other_roll_params(rule)),
            "Rolls",
            is_step=False,
        )
        for rule in rules.rolls
    ]


@command("odds dice", [word("expression", AMOUNT, "Dice")], is_step=False)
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
