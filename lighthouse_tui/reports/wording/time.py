"""The log's words for time: scenes, progress clocks, the turn order and battles."""

from itertools import groupby

from lighthouse_tui.game.events import battle, clocks, turns
from lighthouse_tui.game.events.notes import LineKind
from lighthouse_tui.game.state.outcome import ProgressClock
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, without_words, words
from lighthouse_tui.words import capital, counted, dotted, mob_name, unnumbered


@words
def advanced(event: clocks.Advanced, teller: Teller) -> LogLine:
    count = f"{capital(teller.rules.words.clock(event.clock))} {getattr(event.now, event.clock)}"
    session = f"Session {event.now.session}" if event.clock == "adventure" else ""
    kind: LineKind = "turn" if event.clock == "turn" else "heading"
    return LogLine(kind, dotted(count, session, event.title))


@words
def days_passed(event: clocks.DaysPassed, teller: Teller) -> LogLine:
    later = f"{event.days:,} days later" if event.days > 1 else ""
    return LogLine("heading", dotted(f"Day {event.day}", later))


@words
def turn_titled(event: clocks.TurnTitled, teller: Teller) -> LogLine:
    return LogLine("turn", event.title)


@words
def scene_titled(event: clocks.SceneTitled, teller: Teller) -> LogLine:
    return LogLine("heading", f"Scene {event.scene} · {event.title}")


@words
def clock_set(event: clocks.ClockSet, teller: Teller) -> LogLine:
    return _progress(teller, event.clock)


@words
def clock_ticked(event: clocks.ClockTicked, teller: Teller) -> LogLine:
    return _progress(teller, event.clock)


@words
def clock_removed(event: clocks.ClockRemoved, teller: Teller) -> LogLine:
    return LogLine("ended", f"Ended: {event.clock.name}")


@words
def downtime_began(event: clocks.DowntimeBegan, teller: Teller) -> LogLine:
    return LogLine("heading", "Downtime")


def _progress(teller: Teller, clock: ProgressClock) -> LogLine:
    name = teller.name(clock.id, clock.name)
    if clock.is_full:
        return LogLine("alert", f"{name}: the clock is full!")
    return LogLine("outcome", f"{name}: {clock.progress}")


@words
def order_set(event: turns.OrderSet, teller: Teller) -> LogLine:
    def kind(who: int) -> str | int:
        return unnumbered(teller.name(who)) if event.groups and teller.is_foe(who) else who

    places = []
    for _, members in groupby(event.members, kind):
        mob = list(members)
        rolled = f" ({event.initiative[mob[0]]})" if event.initiative else ""
        places.append(mob_name([teller.name(one) for one in mob]) + rolled)
    usual = "Taking turns, in any order" if teller.rules.picks_turns else "Turn order"
    title = "Initiative" if event.initiative else usual
    return LogLine("change", title, detail=", ".join(places))


@words
def waited(event: turns.Waited, teller: Teller) -> LogLine:
    until = "" if event.after is None else f" until after {teller.name(event.after)}"
    return LogLine("change", f"waits{until}", teller.name(event.who))


@words
def turn_began(event: turns.TurnBegan, teller: Teller) -> LogLine:
    verb = "act" if event.mates else "acts"
    text = verb if teller.rules.battle else f"{verb}, in round {event.order.round}"
    return LogLine("turn", text, mob_name([teller.name(one) for one in event.subjects]))


@aside
def order_cleared(event: turns.OrderCleared, teller: Teller) -> LogLine:
    return LogLine("change", "The turn order is cleared")


@aside
def joined_order(event: turns.JoinedOrder, teller: Teller) -> LogLine:
    return LogLine("change", "takes a place in the turn order", teller.name(event.who))


@aside
def left_order(event: turns.LeftOrder, teller: Teller) -> LogLine:
    return LogLine("change", "leaves the turn order", teller.name(event.who))


@words
def drops_lost(event: battle.DropsLost, teller: Teller) -> LogLine:
    return LogLine("ended", f"Left behind: {counted(event.rolled + len(event.killed), 'drop')}")


@words
def battle_began(event: battle.BattleBegan, teller: Teller) -> LogLine:
    return LogLine("turn", "Battle · Round 1")


@words
def battle_ended(event: battle.BattleEnded, teller: Teller) -> LogLine:
    return LogLine("turn", "The battle is over")


@words
def acted_marked(event: battle.ActedMarked, teller: Teller) -> LogLine:
    return LogLine(
        "change", "has acted" if event.has_acted else "has yet to act", teller.name(event.who)
    )


@words
def activated(event: battle.Activated, teller: Teller) -> LogLine:
    return LogLine("choice", "is activated", teller.name(event.who), event.move)


@words
def gm_turn_began(event: battle.GmTurnBegan, teller: Teller) -> LogLine:
    return LogLine("choice", "The GM's turn", detail=event.change)


@words
def dropped(event: battle.Dropped, teller: Teller) -> LogLine:
    text = f"drops {teller.rules.pool(event.pool).shown}"
    return LogLine("change", text, teller.name(event.who, "An enemy"), f"rolled {event.face}")


without_words(battle.RoundBegan, battle.DropShared)
