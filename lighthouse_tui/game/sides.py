"""Who is on which side, who would fight, and where someone is."""

import re

from lighthouse_tui.game.play import Play
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import dotted


def rivals(campaign: Campaign, rules: Ruleset, who: Character, foes: bool) -> list[Character]:
    """Everyone else who is here, likeliest first: the other side or their own, and those standing.

    A friend is nobody's first thought.
    """
    others, wants_foe = [one for one in campaign.present if one.id != who.id], who.is_foe != foes
    return sorted(
        others,
        key=lambda o: (o.is_foe != wants_foe, o.is_down(rules.harm_pool), o.npc and o.friend),
    )


def group_of(who: Character) -> str:
    """Ghoul 1 and Ghoul 2 are one group. A player is a group of one."""
    return re.sub(r" \d+$", "", who.name) if who.npc else f"#{who.id}"


def who_would_fight(play: Play) -> list[Character]:
    here, harm_pool = play.campaign.present, play.rules.harm_pool
    foes = [one for one in here if one.is_foe and not one.is_down(harm_pool)]
    return [*(one for one in here if not one.npc), *foes]


def whereabouts(play: Play, who: Character) -> str:
    side = ("friend" if who.friend else "foe") if who.npc else "player"
    place = "here"
    if seen := who.last_seen if who.offstage else None:
        scene = f"scene {seen.scene}" + (f": {seen.title}" if seen.title else "")
        place = f"last seen in session {seen.session}, {scene}"
    elif who.offstage:
        place = "offstage"
    is_down = who.is_down(play.rules.harm_pool)
    return dotted(side, "down" if is_down else "", "secret" if who.secret else "", place)
