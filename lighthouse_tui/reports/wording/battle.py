"""The log's words for a battle."""

from lighthouse_tui.game.events import battle
from lighthouse_tui.reports.wording.line import LogLine, Teller, without_words, words
from lighthouse_tui.words import counted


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


without_words(battle.RoundBegan)
without_words(battle.DropShared)
