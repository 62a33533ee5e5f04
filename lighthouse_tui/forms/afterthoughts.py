"""Consequences that can be put on the latest roll, or taken off it, with the same dice."""

from typing import NamedTuple

from msgspec.structs import replace

from lighthouse_tui.game.events.rolls import Rolled
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.request import Request
from lighthouse_tui.game.results.bite import bite
from lighthouse_tui.game.step import Step
from lighthouse_tui.words import fold


class Afterthought(NamedTuple):
    name: str
    note: str
    is_on: bool
    request: Request  # the correction that switches it


def afterthoughts(play: Play, step: Step | None) -> list[Afterthought]:
    """The consequences that can be switched on the latest step, if that is a roll."""
    asked, events = (step.what.request, step.what.events) if step else (None, ())
    rolls = [one for one in events if isinstance(one, Rolled) and one.working]
    if not (step and asked and rolls and step.what.replays and "who" in asked.arguments):
        return []
    if asked.name != ("attack" if rolls[0].attack else rolls[0].name or "roll"):
        return []
    now, found = play.campaign, dict[str, Afterthought]()
    applied = {source for one in rolls for source in one.mentions}
    rollers = [*filter(None, (now.character(one.who) for one in rolls))]
    made = {number for purpose, number in step.what.made if purpose == "outcome"}
    move = fold(asked.arguments.get("move", ""))
    # Only the worst of those that set a difficulty counts, so a lesser one would change nothing.
    floors = {o.id: o.rating for o in now.outcomes if o.adds is None and not (o.boon or o.lowers)}
    worst = max((floors[number] for number in applied if number in floors), default=0)
    idle = {number for number, rating in floors.items() if rating <= worst} - applied
    notes = {
        (one.id, one.text): bite(now, play.rules, one, rolls[0].name)
        for one in now.outcomes
        if any(map(one.is_borne_by, rollers)) and one.id not in made | idle
        if (one.adds != 0 or one.lowers) and (not one.moves or move in map(fold, one.moves))
    }
    # One that the roll used up is known only to the step.
    used = {used for one in rolls for used in one.dues.uses} - {number for number, _ in notes}
    notes |= {(o.id, o.name): "used up" for o in step.what.mentions if o.id in used}
    for (number, name), note in (pair for pair in notes.items() if pair[1]):
        is_on = number in applied
        if not is_on and play.rules.roll_named(rolls[0].name).ignores_outcomes:
            continue  # nothing was forgotten
        into, out_of = ("without", "using") if is_on else ("using", "without")
        lists = {
            into: (*asked.arguments.get(into, ()), name),
            out_of: tuple(one for one in asked.arguments.get(out_of, ()) if one != name),
        }
        again = replace(asked, arguments=asked.arguments | lists)
        found[name] = Afterthought(
            name, note, is_on, Request("correct", {"step": 1, "command": again})
        )
    return [*found.values()]
