"""A session as something to send, and the reminder of it that opens the next."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from lighthouse_tui.game.audience import Audience
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.step import Step
from lighthouse_tui.game.time import time_left
from lighthouse_tui.game.visibility import view_for
from lighthouse_tui.reports.lines import Narrator
from lighthouse_tui.reports.markdown import document, item, plain
from lighthouse_tui.reports.moments import Moment, Storyteller
from lighthouse_tui.words import listed, on_one_line

_REMINDERS = 6
_LONGEST_REMINDER = 200


def story(
    campaign: Campaign, rules: Ruleset, session: int, steps: Iterable[Step], audience: Audience
) -> str:
    """`steps` are the session's, oldest first."""
    view = view_for(campaign, rules, audience)
    moments = Storyteller(campaign, Narrator(campaign, rules, audience)).tell(steps)
    lines = [f"# {plain(view.title or rules.title)}: session {session}"]
    is_current = session == view.clock.session
    if is_current and view.party:
        lines.append(f"With {plain(listed([one.name for one in view.party], 'and'))}.")
    for moment, following in pairwise([*moments, Moment("", "scene")]):
        words = plain(moment.sentence)
        if moment.kind != "scene":
            lines.append(
                item(f"★ **{words}**" if moment.starred else words) + _secret(moment.secret)
            )
        elif following.kind != "scene":  # a scene in which nothing happened is left out
            lines.append(f"## {words}")
    if not moments:
        lines.append("There is nothing to tell yet." if is_current else "Nothing was recorded.")
    threads = [
        Moment(one.text, secret=one.secret) for one in view.threads if one.session <= session
    ]
    if still := [*threads, *(_running(view, rules) if is_current else ())]:
        lines += ["## Still open", *(item(plain(one.text)) + _secret(one.secret) for one in still)]
    return document(lines)


def _secret(is_secret: bool) -> str:
    return " *(secret)*" if is_secret else ""


def _running(view: Campaign, rules: Ruleset) -> Iterator[Moment]:
    for outcome in sorted(view.outcomes, key=lambda one: one.soonest):
        text = (
            f"{view.bearer_name(outcome.who)}: {outcome.text} ({time_left(outcome, rules.words)})"
        )
        yield Moment(text, secret=outcome.secret)
    for clock in view.progress:
        yield Moment(f"{clock.name}: {clock.progress}", secret=clock.secret)


def previously(
    campaign: Campaign, rules: Ruleset, steps: Iterable[Step], ended: Iterable[Outcome]
) -> list[str]:
    """Every starred moment, and then the weightiest and latest of the rest, in their own order."""
    told = Storyteller(campaign, Narrator(campaign, rules)).tell(steps)
    latest = {(one.sentence, one.starred): one for one in told}  # of any that read alike
    moments = [one for one in told if latest[one.sentence, one.starred] is one and not one.is_bare]

    def worth(at: int) -> tuple[bool, int, int]:
        return moments[at].starred, moments[at].weight, at

    count = max(_REMINDERS, sum(one.starred for one in moments) + _REMINDERS // 2)
    kept = sorted(sorted(range(len(moments)), key=worth)[-count:])
    sections = {
        "Previously": [_reminder(moments[at], moments[at].sentence) for at in kept],
        "Ended": [
            _reminder(Moment("", secret=o.secret), f"{campaign.bearer_name(o.who)}: {o.text}")
            for o in ended
        ],
        "Still open": [
            _reminder(Moment("", secret=one.secret), one.text) for one in campaign.threads
        ],
        "Still running": [_reminder(one, one.text) for one in _running(campaign, rules)],
    }
    return [line for heading, some in sections.items() if some for line in (heading, *some)]


def _reminder(moment: Moment, text: str) -> str:
    text = on_one_line(text)
    if len(text) > _LONGEST_REMINDER and not moment.starred:
        text = f"{text[:_LONGEST_REMINDER]}…"
    return f"{'★' if moment.starred else ' '} {text}{' (secret)' * moment.secret}"
