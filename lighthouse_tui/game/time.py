"""What the four clocks do to outcomes, and how long an outcome has left."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from lighthouse_tui.game.rules.ruleset import Ruleset, Words
from lighthouse_tui.game.state.campaign import Campaign, Clock
from lighthouse_tui.game.state.outcome import Outcome, ProgressClock
from lighthouse_tui.game.state.value import CLOCKS, PARTY, ClockName, SpanName

Ticked = tuple[tuple[Outcome, ...], list[Outcome]]  # the outcomes that last, and those that end


def advanced(clock: Clock, name: ClockName) -> Clock:
    match name:
        case "turn":
            return replace(clock, turn=clock.turn + 1)
        case "scene":
            return replace(clock, scene=clock.scene + 1, turn=1)
        case "session":
            return Clock(clock.adventure, clock.session + 1)
        case "adventure":
            return Clock(clock.adventure + 1, clock.session + 1)


def tick(campaign: Campaign, name: ClockName) -> Ticked:
    """Count down the outcomes on a clock. Those on a smaller clock end."""
    if name == "session" and campaign.downtime:
        return campaign.outcomes, []
    smaller = CLOCKS[: CLOCKS.index(name)]
    in_order = set(campaign.order.members if campaign.order else ())
    actors = {one.id for one in campaign.actors} if name == "turn" else ()

    def passed(one: Outcome) -> int:
        if one.lasts == name == "turn" and one.who in in_order:
            return int(one.who in actors and not one.fresh)
        return one.count if one.lasts in smaller else int(one.lasts == name)

    lasting, ended = _counted_down(campaign.outcomes, passed)
    return at_turn_start(lasting), ended


def tick_days(outcomes: tuple[Outcome, ...], days: int) -> Ticked:
    """Count down the outcomes that are timed in days."""
    return _counted_down(outcomes, lambda one: days if one.lasts == "day" else 0)


def tick_own_turn(outcomes: tuple[Outcome, ...], who: int) -> Ticked:
    """Count down a fallen NPC's outcomes, for a turn of theirs that is skipped."""
    return _counted_down(outcomes, lambda one: int((one.who, one.lasts) == (who, "turn")))


def _counted_down(outcomes: Iterable[Outcome], passed: Callable[[Outcome], int]) -> Ticked:
    lasting, ended = [], []
    for one in outcomes:
        if (by := passed(one)) >= one.count:
            ended.append(one)
        else:
            lasting.append(replace(one, count=one.count - by) if by else one)
    return tuple(lasting), ended


def clocks_ticked(
    campaign: Campaign, span: SpanName, times: int = 1
) -> list[tuple[ProgressClock, int]]:
    """The progress clocks that fill as that time passes, each with its ticks."""
    paces = ("scene", "session") if span in ("session", "adventure") else (span,)
    running = (one for one in campaign.progress if one.every in paces and not one.is_full)
    return [(one, one.mark * times) for one in running]


def at_turn_start(outcomes: tuple[Outcome, ...]) -> tuple[Outcome, ...]:
    """The outcomes as a turn begins, when none is any longer fresh."""
    return tuple(replace(one, fresh=False) if one.fresh else one for one in outcomes)


def time_left(outcome: Outcome, words: Words, briefly: bool = False) -> str:
    if outcome.lasts is None:
        return f"till {outcome.until}" if briefly else f"until {outcome.until}"
    if outcome.lasts == "ever":
        return "for good"
    unit = words.clock(outcome.lasts)
    if outcome.count > 1:
        return f"{outcome.count} {unit}s"
    if briefly:
        return unit
    return f"one {unit}" if outcome.lasts in ("turn", "day") else f"this {unit}"


LONGEST_SPAN = 12
_SPAN_STARTS = {"turn": 0, "scene": 3, "day": 6, "session": 6, "adventure": 9}


def span_left(outcome: Outcome) -> int | None:
    """The length of a bar for `time_left`, up to LONGEST_SPAN, or None if it waits for something.

    Turns, scenes, sessions and adventures each have a quarter, so a longer clock is a longer bar.
    """
    if outcome.lasts is None:
        return None
    if outcome.lasts == "ever":
        return LONGEST_SPAN
    return min(_SPAN_STARTS[outcome.lasts] + min(outcome.count, 3), LONGEST_SPAN - 1)


def time_of_rating(rating: int, rules: Ruleset) -> str:
    """How long a new outcome of that rating lasts."""
    lasts = rules.outcomes.ratings[rating - 1].lasts
    return time_left(Outcome(PARTY, "", rating, lasts=lasts), rules.words)
