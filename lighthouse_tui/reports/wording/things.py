"""The log's words for abilities and definitions."""

from lighthouse_tui.game.events import things
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, words
from lighthouse_tui.words import counted, listed


@words
def ability_used(event: things.AbilityUsed, teller: Teller) -> LogLine:
    detail = "" if event.left is None else f"{counted(event.left, 'use')} left"
    return LogLine("choice", f"uses {event.name}", teller.name(event.who), detail)


@words
def learnt(event: things.Learnt, teller: Teller) -> LogLine:
    if event.ready is not None:
        said = f"prepares {event.name}" if event.ready else f"no longer has {event.name} prepared"
        return LogLine("gear", said, teller.name(event.who))
    return LogLine(
        "gear",
        f"learns {event.name}",
        teller.name(event.who),
        f"ability {event.part}" if event.part else "",
    )


@words
def improved(event: things.Improved, teller: Teller) -> LogLine:
    return LogLine("gear", f"improves {event.name}", teller.name(event.who))


@words
def forgot(event: things.Forgot, teller: Teller) -> LogLine:
    return LogLine("gear", f"no longer has {event.name}", teller.name(event.who))


@aside
def things_defined(event: things.ThingsDefined, teller: Teller) -> LogLine:
    return LogLine("change", f"Defined {listed([one.name for one in event.things], 'and')}")


@aside
def thing_undefined(event: things.ThingUndefined, teller: Teller) -> LogLine:
    return LogLine("change", f"{event.name} is no longer defined")
