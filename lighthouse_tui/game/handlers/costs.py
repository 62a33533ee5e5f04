"""Listing the ready costs of an open result, and taking one."""

from typing import Any

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.arguments import ON, number, word
from lighthouse_tui.game.handlers.choices import needs_choice, open_choice
from lighthouse_tui.game.language.line import quote, quote_if_needed
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import commands_for, topic
from lighthouse_tui.game.results.costs import ReadyCost, ready_costs
from lighthouse_tui.words import counted, hashtags

command = topic("Choices")


def _as_typed(play: Play, cost: ReadyCost, on: int) -> str:
    record, given = commands_for(play.rules)[f"choose {cost.choice}"], cost.given | {"on": on}
    words = [record.name]
    for param in (one for one in record.params if one.name in given):
        value: Any = given[param.name]
        if param.style in ("tags", "flag"):
            words.append(hashtags(value) if param.many else param.word)
        else:
            text = (quote if param.type.shape == "text" else quote_if_needed)(
                param.type.to_text(value)
            )
            words.append(f"{param.word}={text}" if param.style == "field" else text)
    return " ".join(words)


@command(
    "costs",
    [ON],
    key="*",
    title="Every suggestion for this result",
    also="suggest consequences benefits more costs",
    why_not=needs_choice,
    is_step=False,
)
def costs(play: Play, on: int | None = None) -> None:
    """List whole costs for the open result, best first. After a success they are benefits."""
    choice = open_choice(play, on)
    found = ready_costs(play, choice)
    play.data["costs"] = [
        {
            "text": one.text,
            "does": one.does,
            "choice": one.choice,
            "about": one.about,
            "command": _as_typed(play, one, choice.number),
        }
        for one in found
    ]
    lines = [f"{n}. {one.text} ({one.does})" for n, one in enumerate(found, 1)]
    play.say(*lines or ["Nothing is ready for that result. Answer it with choose."])


@command(
    "cost",
    [word("n", number("a cost", 1), "Which"), ON],
    title="Take a suggested cost",
    why_not=needs_choice,
)
def cost(play: Play, n: int, on: int | None = None) -> None:
    """Take one of those that costs lists."""
    choice = open_choice(play, on)
    found = ready_costs(play, choice)
    if n > len(found):
        raise Refusal(f"That result has {counted(len(found), 'ready cost')}.")
    record, given = commands_for(play.rules)[f"choose {found[n - 1].choice}"], found[n - 1].given
    play.stands_for = record.request(given)
    record.handler(play, **given, on=choice.number)
