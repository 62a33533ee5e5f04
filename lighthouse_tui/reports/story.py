"""A session as something to send, and the reminder of it that opens the next."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from lighthouse_tui.game.audience import Audience
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.step import Step
from lighthouse_tui.game.time import time_left
from lighthouse_tui.game.visibility import view_for
from lighthouse_tui.reports.lines import Narrator
from lighthouse_tui.reports.markdown import document, item, plain, secret_mark
from lighthouse_tui.reports.moments import Moment, Storyteller
from lighthouse_tui.words import dotted, listed, named_together, on_one_line

_REMINDERS = 6
_LONGEST_REMINDER = 200


def story(
    campaign: Campaign, rules: Ruleset, session: int, steps: Iterable[Step], audience: Audience
) -> str:
    """A session as Markdown prose. `steps` are the session's, oldest first."""
    view = view_for(campaign, rules, audience)
    narrator = Narrator(campaign, rules, audience)
    teller = Storyteller(campaign, narrator)
    moments = teller.tell(steps)
    lines = [f"# {plain(view.title or rules.title)}: session {session}"]
    is_current = session == view.clock.session
    here = {one.name for one in view.party if is_current}
    players = [one for one in campaign.characters if not one.npc]
    players = [one for one in players if audience.role == "gm" or not one.secret]
    if names := [narrator.name(o.id) for o in players if o.name in here or o.id in teller.played]:
        lines.append(f"With {plain(listed(names, 'and'))}.")
    passed: list[str] = []
    for moment, following in pairwise([*moments, Moment("", "scene")]):
        words = plain(moment.sentence)
        if moment.is_prose and not moment.starred:
            lines.append(item(words).removeprefix("- ") + secret_mark(moment.secret))
        elif moment.kind != "scene":
            lines.append(
                item(f"★ **{words}**" if moment.starred else words) + secret_mark(moment.secret)
            )
        else:  # a scene in which nothing happened has no heading of its own
            passed += [words] if moment.is_worth_naming or following.kind != "scene" else []
            if following.kind != "scene" or (passed and not following.text):
                named = [one for one in passed if not re.fullmatch(r"Scene \d+", one)] or passed
                lines.append(f"## {' → '.join(one for one, _ in groupby(named))}")
                passed = []
    if not moments:
        lines.append("There is nothing to tell yet." if is_current else "Nothing was recorded.")
    threads = [
        Moment(one.text, secret=one.secret) for one in view.threads if one.session <= session
    ]
    if still := [*threads, *(_running(view, rules) if is_current else ())]:
        lines += [
            "## Still open",
            *(item(plain(one.text)) + secret_mark(one.secret) for one in still),
        ]
    return document(lines)


def _running(view: Campaign, rules: Ruleset) -> Iterator[Moment]:
    for outcome in sorted((o for o in view.outcomes if not o.away), key=lambda one: one.soonest):
        bearer = "Scene" if outcome.scene else view.bearer_name(outcome.who)
        text = f"{bearer}: {outcome.text} ({time_left(outcome, rules.words)})"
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
        "Previously": [_reminder(o, o.sentence) for o in _placed(told, [moments[n] for n in kept])],
        "Ended": [
            _reminder(Moment("", secret=o.secret), f"{campaign.bearer_name(o.who)}: {o.text}")
            for o in ended
        ],
        **state_of_play(campaign, rules),
    }
    return [line for heading, some in sections.items() if some for line in (heading, *some)]


def _placed(told: list[Moment], kept: list[Moment]) -> Iterator[Moment]:
    """The kept moments, with a scene's heading put back where one would fall under another's."""
    scene = shown = None
    for one in told:
        scene = one if one.kind == "scene" and not one.is_bare else scene
        if any(one is each for each in kept):
            if shown and scene and scene is not one and scene.text != shown.text:
                yield (shown := scene)
            shown = one if one is scene else shown
            yield one


def state_of_play(
    campaign: Campaign, rules: Ruleset, most: int | None = None
) -> dict[str, list[str]]:
    """For the GM: where the party is, what they want and know, and what hangs over them."""
    found = [Moment(one.text) for one in campaign.clues[::-1] if one.found]
    down = [one for one in campaign.party if one.is_down(rules.harm_pool)]
    moved = sorted((o for o in campaign.factions if o.standing), key=lambda one: one.standing)
    sections = {
        "Where they are": _whereabouts(campaign, rules),
        "Still open": [Moment(one.text, secret=one.secret) for one in campaign.threads],
        "Found out": found[:_REMINDERS],
        "Still running": [
            *(Moment(f"{one.name} is down", secret=one.secret) for one in down),
            *_running(campaign, rules),
            *(Moment(f"{one.name}: {one.regard}", secret=one.secret) for one in moved),
        ],
    }

    def lines(moments: list[Moment]) -> list[str]:
        shown = [_reminder(one, one.text) for one in moments[:most]]
        rest = len(moments) - len(shown)
        return [*shown, f"  and {rest:,} more"] if rest else shown

    return {heading: lines(some) for heading, some in sections.items() if some}


def _whereabouts(campaign: Campaign, rules: Ruleset) -> list[Moment]:
    seen = [one for one in campaign.present if not one.secret]
    friends = [one.name for one in seen if one.npc and one.friend]
    foes = [one.name for one in seen if one.is_foe and not one.is_down(rules.harm_pool)]
    is_secret = campaign.here.secret if campaign.here else campaign.secret_title
    words = dotted(
        campaign.place or campaign.scene_title,
        f"day {campaign.day}" if campaign.day > 1 else "",
        f"with {named_together(friends)}" if friends else "",
        f"facing {named_together(foes)}" if foes else "",
    )
    return [Moment(words, secret=is_secret)] if words else []


def _reminder(moment: Moment, text: str) -> str:
    text = on_one_line(text)
    if len(text) > _LONGEST_REMINDER and not moment.starred:
        text = f"{text[:_LONGEST_REMINDER]}…"
    return f"{'★' if moment.starred else ' '} {text}{' (secret)' if moment.secret else ''}"
