"""Who is on which side, who would fight, and where someone is."""

from lighthouse_tui.game.play import Play
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.weapons import loose_items
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.words import dotted


def rivals(campaign: Campaign, rules: Ruleset, who: Character, foes: bool) -> list[Character]:
    """Everyone else who is here, with the wanted side first, and the fallen and friends last.

    A friend is nobody's first thought.
    """
    others, wants_foe = [one for one in campaign.present if one.id != who.id], who.is_foe != foes
    return sorted(
        others,
        key=lambda o: (o.is_foe != wants_foe, o.is_down(rules.harm_pool), o.npc and o.friend),
    )


def who_would_fight(play: Play) -> list[Character]:
    here, harm_pool = play.campaign.present, play.rules.harm_pool
    foes = [one for one in here if one.is_foe and not one.is_down(harm_pool)]
    return [*(one for one in here if not one.npc), *foes]


def standing_actors(campaign: Campaign, rules: Ruleset) -> list[Character]:
    """Whoever is acting, without a mob's fallen."""
    actors = campaign.actors
    return [one for one in actors if not one.is_fallen_npc(rules.harm_pool)] or actors[:1]


def foes_to_loot(campaign: Campaign, rules: Ruleset) -> list[Character]:
    """This scene's foes who carry something and have fallen or left. None is secret."""
    now = campaign.clock.session, campaign.clock.scene

    def is_out(who: Character) -> bool:
        if who.offstage:
            return bool(who.last_seen and (who.last_seen.session, who.last_seen.scene) == now)
        return who.is_down(rules.harm_pool)

    foes = (one for one in campaign.characters if one.is_foe and not one.secret)
    return [one for one in foes if is_out(one) and loose_items(one)]


def beaten_with_loot(campaign: Campaign, rules: Ruleset) -> list[Character]:
    """The foes to loot who are down or, in a game with no harm pool, have left."""
    pool = rules.harm_pool
    return [one for one in foes_to_loot(campaign, rules) if one.is_down(pool) or not pool]


def whereabouts(play: Play, who: Character) -> str:
    side = ("friend" if who.friend else "foe") if who.npc else "player"
    place = "here"
    if seen := who.last_seen if who.offstage else None:
        scene = f"scene {seen.scene}" + (f": {seen.title}" if seen.title else "")
        place = f"last seen in session {seen.session}, {scene}"
    elif who.offstage:
        place = "offstage"
    state = "dead" if who.dead else "down" if who.is_down(play.rules.harm_pool) else ""
    return dotted(side, state, "secret" if who.secret else "", place)
