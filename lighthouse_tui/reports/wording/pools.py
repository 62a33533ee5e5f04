"""The log's words for harm, healing and spending."""

from lighthouse_tui.game.events import pools
from lighthouse_tui.reports.wording.line import LogLine, Teller, words
from lighthouse_tui.words import dotted

_POOL_VERBS = {
    "damage": "loses",
    "spending": "spends",
    "healing": "regains",
    "drop": "picks up",
    "revival": "comes back with",
}


@words
def pool_changed(event: pools.PoolChanged, teller: Teller) -> LogLine:
    amount = abs(event.moved if event.by > 0 else event.by + event.soaked)
    unit = teller.rules.pool(event.pool).unit(is_one=amount == 1)
    left = f"now {event.level.now}/{event.level.max}" if event.level else ""
    soaked = f"{-event.by:,} less {event.soaked:,} {teller.rules.armor}" if event.soaked else ""
    detail = dotted(event.arithmetic, soaked, left, "down" if event.fell else "")
    text = f"{_POOL_VERBS[event.reason]} {amount:,} {unit}"
    name, is_foe = teller.name(event.who), teller.is_foe(event.who)
    return LogLine("change", text, name, detail, fell=event.fell, by_foe=is_foe)


@words
def rested(event: pools.Rested, teller: Teller) -> LogLine:
    return LogLine("change", "rests", teller.name(event.who), plural="rest")
