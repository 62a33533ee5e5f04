"""The log's words for outcomes."""

from msgspec.structs import replace

from lighthouse_tui.game.events import blows, outcomes
from lighthouse_tui.game.results.rows import grade_of, is_only_invoked
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.time import time_left
from lighthouse_tui.reports.wording.line import LogLine, Teller, without_words, words
from lighthouse_tui.words import dotted, hashtags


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
        "" if is_only_invoked(rules, outcome) else hashtags(outcome.tags),
        aim,
    )


def _outcome(teller: Teller, outcome: Outcome, verb: str) -> LogLine:
    toward = teller.name(outcome.toward) if outcome.toward else ""
    facts = outcome_facts(outcome, teller.rules, toward)
    if outcome.place or outcome.scene:
        return LogLine("outcome", f"Here: {outcome.text}", detail=facts)
    return LogLine("outcome", f"{verb} {outcome.text}", teller.name(outcome.who), facts)


without_words(outcomes.Triggered)
without_words(blows.BlowKept)
without_words(blows.AnswerWithdrawn)
