"""One audience's page, as the values that each of its parts shows; and the printed sheets."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from lighthouse_tui.errors import Refusal
from lighthouse_tui.forms.player import questions
from lighthouse_tui.forms.player.procedures import by_menu, procedure_forms, replies
from lighthouse_tui.forms.player.rolls import call_title, ways_to_roll, why_not_unasked
from lighthouse_tui.forms.player.seen import (
    MOST_LISTED,
    Borne,
    Seen,
    borne,
    cast,
    receivers,
    targets,
    turn,
    whereabouts,
)
from lighthouse_tui.forms.sheet import Sheet, gauges_of, sheet_of
from lighthouse_tui.game.audience import TABLE, player
from lighthouse_tui.game.state.call import Call
from lighthouse_tui.game.state.character import PARTY_SHEET, Character
from lighthouse_tui.game.state.story import Handout
from lighthouse_tui.game.step import Step
from lighthouse_tui.game.visibility import has_seat
from lighthouse_tui.open_campaign import OpenCampaign
from lighthouse_tui.reports.lines import Narrator
from lighthouse_tui.reports.wording.line import LogLine
from lighthouse_tui.web import rendering
from lighthouse_tui.words import capital

_LOG_LINES = 40
_HANDOUT_ROOM = 10_000  # characters of the save; a handout past it gets a page of its own

# The arguments of each macro in parts.html, by its name. They are plain values, to be compared.
Facts = dict[str, tuple[Any, ...]]
RecentLog = list[tuple[LogLine, ...]]


class OwnHandles(NamedTuple):
    """The handles of a player's own things, in the order of their view's lists."""

    choices: Sequence[str] = ()
    calls: Sequence[str] = ()
    items: Sequence[str] = ()
    replaced_call: Call | None = None


def recent_log(steps: Iterable[Step], narrator: Narrator, session: int) -> RecentLog:
    """The latest lines by step, newest first. Only lines that are seen count towards the limit."""
    found, room = [], _LOG_LINES
    for step in steps:
        if room <= 0 or step.clock.session < session - 1:
            break
        if lines := tuple(narrator.lines(step)[:_LOG_LINES]):
            found.append(lines)
            room -= len(lines)
    return found


def _handouts(handouts: Sequence[Handout]) -> list[tuple[int, Handout, bool]]:
    """The handouts, newest first, each with its place and whether its text is on the page."""
    found, room = [], _HANDOUT_ROOM
    for place, handout in reversed(list(enumerate(handouts))):
        if fits := len(handout.blocks) <= room:
            room -= len(handout.blocks)
        found.append((place, handout, fits))
    return found


def _latest(seen: Seen, log: RecentLog) -> tuple[LogLine | None, list[LogLine], list[str]]:
    """The newest roll (on a phone, its player's), the harm that it did, and who has fallen."""
    view, rules, me = seen
    down = {one.name for one in view.characters if one.is_down(rules.harm_pool)}
    fallen: list[str] = []
    for step in log:
        rolls = [one for one in step if one.kind == "roll"]
        rolls = [o for o in rolls if not me or (o.who == me.name and o.result != "threat")]
        falls = [one.who for one in step if one.fell and one.who in down]
        fallen += [name for name in falls if rolls or not me or name == me.name]
        if rolls:
            changes = [one for one in step[step.index(rolls[-1]) :] if one.kind == "change"]
            return rolls[-1], changes[:2], [*dict.fromkeys(fallen)]
    return None, [], [*dict.fromkeys(fallen)]


def page_facts(seen: Seen, log: RecentLog, handles: OwnHandles, is_paused: bool) -> Facts:
    view, rules, me = seen
    name = me.name if me else view.title or rules.title
    others = [one for one in view.outcomes if not (me and one.is_borne_by(me))]
    consequences = capital(rules.words.consequences)
    _, shared = gauges_of(view, rules, PARTY_SHEET)
    return {
        "pause": (is_paused,),
        "heading": (name, whereabouts(seen), *turn(seen)),
        "latest": _latest(seen, log),
        **(_own_facts(seen, me, handles) if me else _table_facts(seen)),
        "others_consequences": (
            f"{consequences} of others" if me else consequences,
            borne(seen, others, MOST_LISTED),
            max(0, len(others) - MOST_LISTED),
        ),
        "cast": (cast(seen), capital(rules.words.party), bool(me)),
        "shared": ([one for one in shared if one.now or not one.is_aside], view.stash),
        "clocks": (view.progress,),
        "threads": (view.threads, view.clues, view.factions),
        "log": (log,),
    }


def _table_facts(seen: Seen) -> Facts:
    """The newest handout is shown in full until its scene ends."""
    handouts, clock = seen.view.handouts, seen.view.clock
    shown = [
        one for one in handouts[-1:] if (one.session, one.scene) == (clock.session, clock.scene)
    ]
    earlier = handouts[: len(handouts) - len(shown)]
    return {
        "shown_handout": (shown,),
        "earlier_handouts": ([(place, one.title) for place, one in enumerate(earlier)][::-1],),
    }


def _own_facts(seen: Seen, me: Character, handles: OwnHandles) -> Facts:
    view, rules, _ = seen
    own = [one for one in view.outcomes if one.is_borne_by(me)]
    sheet = sheet_of(view, rules, me)
    gear = {id(one.held.item): one for one in sheet.entries if one.held and one.held.item}
    is_aimed = any(one.needs_target for one in sheet.entries)
    aimed_at = targets(seen.trial(), me) if is_aimed else []
    calls = zip(view.calls, handles.calls, strict=True)
    choices = reversed(list(zip(view.choices, handles.choices, strict=True)))
    rolls, procedures = ways_to_roll(seen), procedure_forms(seen)
    return {
        "questions": (
            [questions.called(seen, *pair) for pair in calls],
            [*filter(None, (questions.question(seen, *pair) for pair in choices))],
            call_title(handles.replaced_call, rules) if handles.replaced_call else "",
        ),
        "rolls": ([one for one in rolls if not one.menu], why_not_unasked(seen), me.edge),
        "replies": (replies(seen, rolls, procedures),),
        "procedures": (by_menu(rolls, procedures),),
        "sheet": (sheet, aimed_at),
        "consequences": (capital(rules.words.consequences), borne(seen, own)),
        "gear": (
            [(gear[id(o)], handle) for o, handle in zip(me.items, handles.items, strict=True)],
            aimed_at,
            receivers(seen, me),
        ),
        "whispers": (view.whispers[::-1],),
        "handouts": (_handouts(view.handouts), (view.clock.session, view.clock.scene)),
    }


def _sheet(seen: Seen) -> tuple[Sheet, list[Borne]]:
    """Everyone gets the page, so it has nothing that was for one player alone."""
    view, rules, me = seen
    assert me
    return sheet_of(view, rules, me), borne(seen, (o for o in view.outcomes if o.is_borne_by(me)))


def sheets_page(opened: OpenCampaign) -> str:
    """The player characters' sheets, as one page that needs no other file."""
    seats = [player(one.ref) for one in opened.campaign.characters if has_seat(one)]
    if not seats:
        raise Refusal("There is no player character yet.")
    table = Seen.by(opened.campaign, opened.rules, TABLE)
    return rendering.page(
        "sheets",
        title=table.view.title or table.rules.title,
        when=whereabouts(table),
        sheets=[_sheet(Seen.by(opened.campaign, opened.rules, seat)) for seat in seats],
        consequences=capital(table.rules.words.consequences),
        party=gauges_of(table.view, table.rules, PARTY_SHEET)[1],
        stash=table.view.stash,
        style=Markup(rendering.asset("phone.css")),
    )
