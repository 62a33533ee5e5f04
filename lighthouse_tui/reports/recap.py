"""A session as Markdown, scene by scene, with every roll."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from lighthouse_tui.game.audience import Audience
from lighthouse_tui.game.results.rows import grade_of
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.step import Step
from lighthouse_tui.game.time import time_left
from lighthouse_tui.game.visibility import view_for
from lighthouse_tui.reports.lines import Narrator
from lighthouse_tui.reports.markdown import document, item, plain, secret_mark
from lighthouse_tui.reports.wording.line import LogLine


def recap(
    campaign: Campaign, rules: Ruleset, session: int, steps: Iterable[Step], audience: Audience
) -> str:
    """`steps` are the session's, oldest first."""
    narrator, view = Narrator(campaign, rules, audience), view_for(campaign, rules, audience)
    story = [_line(line) for step in steps if step.stands for line in _story(narrator.lines(step))]
    is_current = session == view.clock.session
    party = [one.name for one in view.party]
    lines = [f"# {plain(view.title or rules.title)}: session {session}"]
    if is_current and party:
        lines.append(f"The party: {plain(', '.join(party))}.")
    lines += [
        line
        for line, following in pairwise([*story, ""])
        # A heading says nothing if the title has said it, or the next one adds to it.
        if line != f"## Session {session}"
        and not (line.startswith("#") and following.startswith(f"{line} "))
    ] or ["Nothing has happened yet." if is_current else "Nothing was recorded."]
    if is_current and (running := list(_running(view, rules))):
        lines += ["## Still running", *running]
    return document(lines)


def _story(lines: list[LogLine]) -> list[LogLine]:
    """Bookkeeping is left out, unless it is a fall, or what a roll or a choice did to someone."""
    has_cause = any(line.kind in ("roll", "choice") for line in lines)
    left_out = ("turn",) if has_cause else ("turn", "change")
    told = (line for line in lines if not (line.is_aside and line.kind == "gear"))
    return [line for line in told if line.fell or line.kind not in left_out]


def _line(line: LogLine) -> str:
    secret = secret_mark(line.secret)
    detail = plain(line.detail)
    if line.kind == "heading":
        return f"## {plain(line.headline)}" + (f": {detail}" if detail else "") + secret
    who = f"**{plain(line.who)}** " if line.who.strip() else ""
    result = f" → **{plain(line.verdict)}**" if line.result else ""
    if line.kind == "roll":  # the result is the story; the arithmetic is an aside
        return item(who + plain(line.text) + result + (detail and f" ({detail})") + secret)
    return item(who + plain(line.text) + (detail and f": {detail}") + result + secret)


def _running(view: Campaign, rules: Ruleset) -> Iterator[str]:
    for outcome in sorted(view.outcomes, key=lambda outcome: outcome.soonest):
        facts = plain(f"{grade_of(rules, outcome)}, {time_left(outcome, rules.words)}")
        who = plain("Scene" if outcome.scene else view.name_of(outcome.who))
        yield item(f"**{who}** {plain(outcome.text)} ({facts}){secret_mark(outcome.secret)}")
    for clock in view.progress:
        yield item(f"{plain(clock.name)}: {clock.progress}{secret_mark(clock.secret)}")
