"""What someone bears, who else is here and whose turn it is, as plain values for a template."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from lighthouse_tui.forms.sheet import Gauge, conditions_on, gauges_of
from lighthouse_tui.game.results.rows import grade_of
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.game.time import LONGEST_SPAN, span_left, time_left
from lighthouse_tui.web.seen import Seen
from lighthouse_tui.words import capital, dotted, hashtags

MOST_LISTED = 24


class Borne(NamedTuple):
    bearer: str
    text: str
    is_boon: bool
    facts: str
    left: str
    share_left: int | None  # of its bar, in hundredths; None while it waits for something


class Member(NamedTuple):
    name: str
    marks: str
    is_acting: bool
    is_down: bool
    gauges: tuple[Gauge, ...]


class Cast(NamedTuple):
    players: list[Member]
    others: list[Member]
    unlisted: int
    order: list[str]  # from whoever is acting


def borne(seen: Seen, outcomes: Iterable[Outcome], most: int | None = None) -> list[Borne]:
    """Soonest to end first. The viewer's own have no bearer's name."""
    view, rules, me = seen

    def bearer(one: Outcome) -> str:
        if one.who == PARTY:
            return capital(rules.words.party)
        return "" if me and one.who == me.id else view.name_of(one.who)

    def toward(one: Outcome) -> str:
        return f"toward {view.aimed_name(one.toward)}" if one.toward else ""

    return [
        Borne(
            bearer(one),
            one.text,
            one.boon,
            dotted(grade_of(rules, one), one.effect, hashtags(one.tags), toward(one)),
            time_left(one, rules.words),
            (span := span_left(one)) and 100 * span // LONGEST_SPAN,
        )
        for one in sorted(outcomes, key=lambda one: one.soonest)[:most]
    ]


def cast(seen: Seen) -> Cast:
    view, rules, _ = seen

    def member(who: Character) -> Member:
        is_down = who.is_down(rules.harm_pool)
        marks = {"down": is_down, "friend": who.friend, "advantage": who.edge}
        marks["has acted"] = who.id in view.acted
        gauges = () if who.npc else chain(*gauges_of(view, rules, who))
        own = (one for one in gauges if not one.is_aside)
        said = dotted(
            *(word for word, is_so in marks.items() if is_so), *conditions_on(view, rules, who)
        )
        return Member(who.name, said, who.id == view.acting, is_down, tuple(own))

    players, others = view.party, [one for one in view.present if one.npc]
    unlisted = max(0, len(players) - MOST_LISTED // 2) + max(0, len(others) - MOST_LISTED)
    order = []
    if view.order:
        at = view.order.members.index(view.order.acting)
        coming = (*view.order.members[at:], *view.order.members[:at])[:MOST_LISTED]
        order = [
            who.name
            for who in filter(None, map(view.character, coming))
            if who.id == view.acting or not who.is_fallen_npc(rules.harm_pool)
        ]
    return Cast(
        [member(one) for one in players[: MOST_LISTED // 2]],
        [member(one) for one in others[:MOST_LISTED]],
        unlisted,
        order,
    )


def turn(seen: Seen) -> tuple[str, bool]:
    """Whose it is, and whether it is the viewer's."""
    view, _, me = seen
    if view.order:
        is_mine = bool(me and me.id == view.acting)
        whose = "Your" if is_mine else f"{view.name_of(view.order.acting)}’s"
        return f"{whose} turn · Round {view.order.round}", is_mine
    if view.battle:
        is_mine = bool(me and me.id not in view.acted)
        mine = "" if not me else "Yet to act" if is_mine else "You have acted"
        return dotted(mine, f"Round {view.battle.round}"), is_mine
    return "", False


def whereabouts(seen: Seen) -> str:
    view = seen.view
    scene = "Downtime" if view.downtime else view.scene_title or f"Scene {view.clock.scene}"
    return dotted(f"Session {view.clock.session}", f"Day {view.day}" if view.day > 1 else "", scene)
