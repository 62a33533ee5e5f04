"""A session as Markdown: its story, scene by scene, and what it leaves running."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from lighthouse_tui.model.campaign import Campaign
from lighthouse_tui.model.entry import Entry
from lighthouse_tui.model.ruleset import Ruleset
from lighthouse_tui.model.step import Step
from lighthouse_tui.record.sheet import time_left
from lighthouse_tui.words import inert

_BOOKKEEPING = ("turn", "change")
# Markup, Obsidian's and GitHub's included, and what turns a bare address into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@^]|=(?==)|%(?=%)|:(?=//)|(?<=www)\.", re.IGNORECASE)
# What would open a list inside ours.
_LIST_MARK = re.compile(r"^(\d*)([-+.)])")


def recap(
    campaign: Campaign, rules: Ruleset, session: int, steps: Iterable[Step], players: bool
) -> str:
    """`steps` are the session's, oldest first."""
    secrets = campaign.secrets if players else frozenset()
    entries = (entry for step in steps for entry in step.entries if entry.kind not in _BOOKKEEPING)
    shown = (entry.for_players(secrets) if players else entry for entry in entries)
    story = [_line(entry) for entry in shown if entry]
    lines = [f"# {_plain(campaign.title or rules.title)}: session {session}"]
    lines += story or ["Nothing has been recorded."]
    if session == campaign.clock.session and (running := list(_running(campaign, rules, secrets))):
        lines += ["## Still running", *running]
    text = lines[0]
    for before, line in pairwise(lines):
        text += ("\n" if before[0] == line[0] == "-" else "\n\n") + line
    return text


def _line(entry: Entry) -> str:
    secret = " *(secret)*" if entry.secret else ""
    detail = _plain(entry.full_detail)
    if entry.kind == "heading":
        return f"## {_plain(entry.headline)}" + (f": {detail}" if detail else "") + secret
    who = f"**{_plain(entry.who)}** " if entry.who.strip() else ""
    result = f" → **{_plain(entry.result)}**" if entry.result else ""
    if entry.kind == "roll":  # the result is the story; the arithmetic is an aside
        return f"- {who}{_plain(entry.text)}{result}" + (f" ({detail})" if detail else "") + secret
    return f"- {who}{_plain(entry.text)}" + (f": {detail}" if detail else "") + result + secret


def _running(campaign: Campaign, rules: Ruleset, secrets: frozenset[str]) -> Iterator[str]:
    for outcome in sorted(campaign.outcomes, key=lambda outcome: outcome.soonest):
        if secrets.isdisjoint((outcome.who, outcome.subject)):
            kind = "boon" if outcome.boon else "setback"
            facts = _plain(f"{kind} {outcome.rating}, {time_left(outcome, rules)}")
            secret = " *(secret)*" if outcome.secret else ""
            yield f"- **{_plain(outcome.who)}** {_plain(outcome.text)} ({facts}){secret}"
    for clock in campaign.progress:
        if clock.name not in secrets:
            secret = " *(secret)*" if clock.secret else ""
            yield f"- {_plain(clock.name)}: {clock.filled} of {clock.size}{secret}"


def _plain(text: str) -> str:
    """Text that Markdown shows as it was typed."""
    return _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", inert(text).strip()))
