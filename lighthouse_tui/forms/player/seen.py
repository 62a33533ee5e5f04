"""One audience's view, and what it shows: who is here, what they bear, and whose turn it is."""

from collections.abc import Iterable
from itertools import chain
from random import Random
from typing import NamedTuple

from lighthouse_tui.forms.sheet import Gauge, conditions_on, gauges_of
from lighthouse_tui.game.adventure.sides import rivals
from lighthouse_tui.game.audience import TABLE, Audience, player
from lighthouse_tui.game.cup import Cup
from lighthouse_tui.game.host import NO_HOST
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.results.rows import grade_of
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.value import PARTY, PARTY_NAME
from lighthouse_tui.game.time import LONGEST_SPAN, span_left, time_left
from lighthouse_tui.game.visibility import view_for
from lighthouse_tui.words import capital, dotted, tags_in_words

_TRIAL_DICE = Random()
MOST_LISTED = 24


class Seen(NamedTuple):
    view: Campaign
    rules: Ruleset
    me: Character | None  # as the view has them; None at the table

    @classmethod
    def by(cls, campaign: Campaign, rules: Ruleset, audience: Audience) -> "Seen":
        view, who = view_for(campaign, rules, audience), campaign.character(audience.who)
        me = who and next((one for one in view.characters if one.name == who.name), None)
        return cls(view, rules, me)

    def trial(self) -> Play:
        """A play for odds and previews. It has no host, which could read the whole campaign."""
        play = Play(self.view, self.rules, Cup(_TRIAL_DICE), NO_HOST)
        play.asker = player(self.me.ref) if self.me else TABLE
        return play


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
    """Outcomes, the soonest to end first. The viewer's own have no bearer's name."""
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
            dotted(grade_of(rules, one), one.effect, tags_in_words(one.tags), toward(one)),
            time_left(one, rules.words),
            (span := span_left(one)) and 100 * span // LONGEST_SPAN,
        )
        for one in sorted(outcomes, key=lambda one: one.soonest)[:most]
    ]


def targets(play: Play, me: Character) -> list[str]:
    """The names of those on whom a player can use something."""
    return [one.name for one in (*rivals(play.campaign, play.rules, me, True), me)]


def receivers(seen: Seen, me: Character) -> list[tuple[str, str]]:
    """Those to whom a player can hand an item, as values and labels."""
    people = [(one.name, one.name) for one in rivals(seen.view, seen.rules, me, False)]
    return [*people, (PARTY_NAME, "The stash")]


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
    """Whose turn it is, in words, and whether it is the viewer's."""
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
