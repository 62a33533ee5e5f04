"""How one state of the campaign differs from another, for a GM about to correct the past."""

from collections.abc import Iterable, Iterator
from typing import Any

from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.fields import sheet_labels, sheet_text
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character
from lighthouse_tui.game.state.value import CLOCKS
from lighthouse_tui.reports.wording.sheets import outcome_facts
from lighthouse_tui.words import capital, dotted, listed

Facts = dict[str, str]


def describe_changes(old: Campaign, new: Campaign, rules: Ruleset) -> list[str]:
    return [
        *_characters(old, new, rules),
        *_listed(_outcomes(old, new, rules), _outcomes(new, old, rules), "begins", "is gone"),
        *_listed(_clocks(old), _clocks(new), "is running", "is gone"),
        *_listed(_choices(old), _choices(new), "is open", "is closed"),
        *_differences(_setting(old, rules), _setting(new, rules)),
    ]


def _differences(old: Facts, new: Facts) -> Iterator[str]:
    for label in old | new:
        if old.get(label, "") != new.get(label, ""):
            yield f"{label} {old.get(label) or 'none'} → {new.get(label) or 'none'}"


def _characters(old: Campaign, new: Campaign, rules: Ruleset) -> Iterator[str]:
    for who in new.characters:
        was = old.character(who.id)
        if not was:
            yield f"{who.name} is in the story"
        elif was != who:
            changes = _differences(_sheet(was, rules), _sheet(who, rules))
            if said := ", ".join(changes):
                yield f"{who.name}: {said}"
    yield from (f"{who.name} is gone" for who in old.characters if not new.character(who.id))


def _sheet(who: Character, rules: Ruleset) -> Facts:
    labels, texts = sheet_labels(rules), sheet_text(who, rules)
    for name in who.pools:
        del texts[rules.pool_field(name)]
    texts["items"] = ", ".join(item.shown for item in who.items)
    starts = {one.name: one.first for one in rules.tracks if not one.party} | who.tracks
    for name in (one.name for one in rules.tracks if one.hidden):
        starts.pop(name, None)
    flags = {
        "NPC": who.npc,
        "secret": who.secret,
        "advantage": who.edge,
        "friend": who.friend,
        "offstage": who.offstage,
        "dead": who.dead,
    }
    return {
        "name": who.name,
        **{name: str(count) for name, count in starts.items()},
        **{rules.pool(name).brief: f"{one.now}/{one.max}" for name, one in who.pools.items()},
        **{labels.get(name, name.title()): text for name, text in texts.items()},
        **{label: "yes" if is_so else "no" for label, is_so in flags.items()},
    }


def _outcomes(campaign: Campaign, other: Campaign, rules: Ruleset) -> dict[int, str]:
    """Those that the other campaign does not have just so."""
    others = {one.id: one for one in other.outcomes}
    return {
        one.id: f"{campaign.bearer_name(one.who)}: {one.text} "
        f"({dotted(outcome_facts(one, rules), 'secret' if one.secret else '')})"
        for one in campaign.outcomes
        if one != others.get(one.id)
    }


def _clocks(campaign: Campaign) -> dict[int, str]:
    return {one.id: f"{one.name} ({one.filled} of {one.size})" for one in campaign.progress}


def _choices(campaign: Campaign) -> dict[int, str]:
    return {
        one.number: f"{campaign.name_of(one.who)}'s choice ({one.result_name})"
        + (f", with {listed(one.offered)} on offer" if one.offered else "")
        for one in campaign.choices
    }


def _listed(old: dict[int, str], new: dict[int, str], comes: str, goes: str) -> Iterator[str]:
    for key in old | new:
        if key not in old:
            yield f"{new[key]} {comes}"
        elif key not in new:
            yield f"{old[key]} {goes}"
        elif old[key] != new[key]:
            yield f"{old[key]} → {new[key]}"


def _setting(campaign: Campaign, rules: Ruleset) -> Facts:
    def names(things: Iterable[Any], key: str = "name") -> str:
        return ", ".join(getattr(one, key) for one in things)

    order, battle = campaign.order, campaign.battle
    return {
        "Title": campaign.title,
        **{capital(rules.words.clock(name)): str(getattr(campaign.clock, name)) for name in CLOCKS},
        "Day": str(campaign.day),
        "Downtime": "yes" if campaign.downtime else "no",
        **{
            f"The {rules.words.party}'s {name}": str(n) for name, n in campaign.party_tracks.items()
        },
        "Threads": names(campaign.threads, "text"),
        "Handouts": names(campaign.handouts, "title"),
        "Rolls called for:": ", ".join(campaign.name_of(one.who) for one in campaign.calls),
        "Players' own rolls": "on" if campaign.players_roll else "off",
        "Pinned": campaign.pinned,
        "Moves": str(len(campaign.moves)),
        "Stash": names(campaign.stash, "shown"),
        "Tracks": names(campaign.tracks),
        "Scene's title": campaign.scene_title,
        "Turn order": ", ".join(map(campaign.name_of, order.members)) if order else "",
        "Acting": f"{campaign.name_of(order.acting)}, round {order.round}" if order else "",
        "Battle": f"round {battle.round}" if battle else "",
        "Drops": ", ".join(battle.drops) if battle else "",
        "Difficulty": "on" if campaign.difficulty_bites else "off",
        "Places": names(campaign.scenes, "title"),
        "The party's place": campaign.place,
        "Clues to be found": names(one for one in campaign.clues if not one.found),
        "Clues found": names(one for one in campaign.clues if one.found),
        "Factions": ", ".join(f"{one.name}, {one.facts}" for one in campaign.factions),
        "Templates": names(campaign.templates),
        "Tables": str(len(campaign.tables)),
        "Complications": campaign.complications,
    }
