"""The log's words for characters: their sheets, pools, tracks, gear, abilities and outcomes."""

from functools import partial

from msgspec.structs import replace

from lighthouse_tui.game.events import (
    blows,
    cast,
    characters,
    gear,
    outcomes,
    pools,
    things,
    tracks,
)
from lighthouse_tui.game.results.rows import alert_for, grade_of, is_only_invoked
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.fields import sheet_labels, sheet_text
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.game.time import time_left
from lighthouse_tui.reports.wording.line import LogLine, Teller, aside, without_words, words
from lighthouse_tui.words import counted, dotted, listed, named_together, on_one_line, tags_in_words

_POOL_VERBS = {
    "damage": "loses",
    "spending": "spends",
    "healing": "regains",
    "drop": "picks up",
    "revival": "comes back with",
}


@words
def joined(event: characters.Joined, teller: Teller) -> LogLine:
    if event.sheet.npc:
        return LogLine("change", "appears", teller.name(event.sheet.id), plural="appear")
    return LogLine("change", "joins the party", teller.name(event.sheet.id))


@aside
def sheet_edited(event: characters.SheetEdited, teller: Teller) -> LogLine:
    if event.by_rule:
        labels, texts = sheet_labels(teller.rules), sheet_text(event.sheet, teller.rules)
        if all(name in labels for name in event.fields):
            has = (f"{labels[name]}: {texts[name] or 'nothing'}" for name in event.fields)
            return LogLine("change", f"· {', '.join(has)}", teller.name(event.sheet.id))
    return LogLine("change", "is edited", teller.name(event.sheet.id), _edits(teller, event))


@words
def removed(event: characters.Removed, teller: Teller) -> LogLine:
    return LogLine("change", "leaves the story", teller.name(event.who), plural="leave the story")


@words
def character_revealed(event: characters.CharacterRevealed, teller: Teller) -> LogLine:
    return LogLine("note", "is revealed", teller.name(event.who))


@words
def edge_granted(event: characters.EdgeGranted, teller: Teller) -> LogLine:
    return LogLine("change", "has advantage on their next roll", teller.name(event.who))


@words
def edge_lapsed(event: characters.EdgeLapsed, teller: Teller) -> LogLine:
    return LogLine("ended", f"Ended for {teller.name(event.who)}: advantage")


@words
def armed(event: characters.Armed, teller: Teller) -> LogLine:
    return LogLine("change", f"carries {event.weapon}", teller.name(event.who))


def _edits(teller: Teller, event: characters.SheetEdited) -> str:
    sheet = event.sheet
    texts = sheet_text(sheet, teller.rules) | {"name": f"was {event.old_name}"}
    texts |= {name: "yes" if getattr(sheet, name) else "no" for name in ("npc", "secret")}
    texts["notes"] = on_one_line(sheet.notes)[:200]
    texts.setdefault("friend", "yes" if sheet.friend else "no")
    return ", ".join(f"{name} {texts.get(name) or 'cleared'}" for name in event.fields)


@words
def sent_off(event: cast.SentOff, teller: Teller) -> LogLine | None:
    if event.is_quiet:
        return None
    return LogLine("change", "goes offstage", teller.name(event.who), plural="go offstage")


@words
def brought_on(event: cast.BroughtOn, teller: Teller) -> LogLine | None:
    if event.is_quiet:
        return None
    return LogLine("change", "is back", teller.name(event.who), plural="are back")


@words
def died(event: cast.Died, teller: Teller) -> LogLine:
    return LogLine("note", "dies", teller.name(event.who), fell=True, plural="die")


@words
def raised(event: cast.Raised, teller: Teller) -> LogLine:
    return LogLine("note", "lives again", teller.name(event.who))


@words
def fight_ended(event: cast.FightEnded, teller: Teller) -> LogLine:
    return LogLine("turn", "The fight is over")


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


@aside
def track_set(event: tracks.TrackSet, teller: Teller) -> LogLine:
    detail = f"up to {event.track.max:,}" if event.track.max else ""
    owner = "The party" if event.track.party else "Every player"
    return LogLine("change", f"{owner} has {event.track.name}", detail=detail)


@aside
def track_removed(event: tracks.TrackRemoved, teller: Teller) -> LogLine:
    return LogLine("change", f"{event.name} is no longer counted")


@words
def track_moved(event: tracks.TrackMoved, teller: Teller) -> LogLine | None:
    if any(one.hidden and one.name == event.track for one in teller.rules.tracks):
        return None
    is_restart = event.by is None and event.follows
    line = partial(LogLine, "gear", who=teller.name(event.who), is_aside=is_restart)
    if event.by is None:
        return line(f"· {event.label} is back to {event.now:,}")
    verb = "loses" if event.by < 0 else "gains"
    text = f"{verb} {abs(event.moved):,} {event.label}"
    if boxed := next((o for o in teller.rules.tracks if o.name == event.track and o.box > 1), None):
        text = f"{verb} {counted(abs(event.moved), 'tick')} on {event.label}"
        return line(text, detail=f"now {boxed.level(event.now)}")
    top = f"/{event.most:,}" if event.most else ""
    return line(text, detail=f"now {event.now:,}{top}")


@words
def track_filled(event: tracks.TrackFilled, teller: Teller) -> LogLine:
    return LogLine(
        "alert", f"{teller.name(event.who)}: {event.words or f'{event.label} is at its end'}!"
    )


@words
def item_worn(event: gear.ItemWorn, teller: Teller) -> LogLine:
    state = "repaired" if event.item.state == "sound" else event.item.state
    return LogLine("change", f"· {event.item.name} is {state}", teller.name(event.who))


@words
def item_gained(event: gear.ItemGained, teller: Teller) -> LogLine:
    detail = f"now {event.held:,}" if event.held > event.item.count else ""
    name, item = teller.name(event.who), event.item.counted
    return LogLine("gear", f"gets {item}", name, detail, plural=f"each get {item}")


@words
def item_lost(event: gear.ItemLost, teller: Teller) -> LogLine:
    verb = "uses up" if event.is_used else "loses"
    left = f"{event.held:,} left" if event.held else "none left"
    return LogLine("gear", f"{verb} {event.moved.counted}", teller.name(event.who), left)


@words
def item_passed(event: gear.ItemPassed, teller: Teller) -> LogLine:
    item = event.moved
    if event.who == PARTY:
        what = f"{item.counted} from the stash"
        return LogLine("gear", f"takes {what}", teller.name(event.to), plural=f"each take {what}")
    receiver = "the stash" if event.to == PARTY else teller.name(event.to)
    return LogLine("gear", f"hands {item.counted} to {receiver}", teller.name(event.who))


@words
def looted(event: gear.Looted, teller: Teller) -> LogLine:
    text = f"loots {named_together(map(teller.name, event.fallen)) or 'the fallen'}"
    return LogLine("gear", text, teller.name(event.who), ", ".join(o.counted for o in event.items))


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


@words
def outcome_began(event: outcomes.OutcomeBegan, teller: Teller) -> LogLine:
    one = event.outcome
    line = _outcome(teller, one, "gains" if one.boon else "suffers")
    is_rated = is_only_invoked(teller.rules, one) and not event.is_unrated
    return replace(line, detail=dotted(one.grade, line.detail)) if is_rated else line


@words
def outcome_changed(event: outcomes.OutcomeChanged, teller: Teller) -> LogLine:
    return _outcome(teller, event.outcome, "now has")


@words
def outcome_revealed(event: outcomes.OutcomeRevealed, teller: Teller) -> LogLine:
    return _outcome(teller, event.outcome, "turns out to have")


@words
def outcome_ended(event: outcomes.OutcomeEnded, teller: Teller) -> LogLine:
    if event.outcome.place or event.outcome.scene:
        return LogLine("ended", f"Ended: {event.outcome.text}")
    return LogLine("ended", f"Ended for {teller.name(event.outcome.who)}: {event.outcome.text}")


def outcome_facts(outcome: Outcome, rules: Ruleset, toward: str = "") -> str:
    """`toward` is the name of whoever it is toward."""
    lasts, aim = time_left(outcome, rules.words), f"toward {toward}" if toward else ""
    return dotted(
        grade_of(rules, outcome),
        outcome.effect,
        lasts,
        "" if is_only_invoked(rules, outcome) else tags_in_words(outcome.tags),
        aim,
    )


def _outcome(teller: Teller, outcome: Outcome, verb: str) -> LogLine:
    toward = teller.name(outcome.toward) if outcome.toward else ""
    facts = outcome_facts(outcome, teller.rules, toward)
    if outcome.place or outcome.scene:
        return LogLine("outcome", f"Here: {outcome.text}", detail=facts)
    if alert := alert_for(teller.rules, outcome):
        said = f"{teller.name(outcome.who)} {verb} {outcome.text}"
        return LogLine("alert", f"{said}, {grade_of(teller.rules, outcome)}: {alert}!")
    return LogLine("outcome", f"{verb} {outcome.text}", teller.name(outcome.who), facts)


without_words(outcomes.Triggered, blows.BlowKept, blows.AnswerWithdrawn)
