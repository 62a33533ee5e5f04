"""Which tracks someone has, where they stand on them, and numbers worked out from a sheet."""

import re

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import Character, Pool, Track
from lighthouse_tui.game.state.value import PARTY
from lighthouse_tui.words import fold


def all_tracks(campaign: Campaign, rules: Ruleset) -> list[Track]:
    """The game's, and then the GM's own."""
    taken = {one.name for one in rules.tracks}
    return [*rules.tracks, *(one for one in campaign.tracks if fold(one.name) not in taken)]


def tracks_of(campaign: Campaign, rules: Ruleset, who: Character) -> list[Track]:
    """With their own maximum, where that differs. A player's include the party's."""
    tracks = all_tracks(campaign, rules)
    if who.id == PARTY:
        return [one for one in tracks if one.party]
    return [
        replace(one, max=who.maxima[one.name]) if one.name in who.maxima else one
        for one in tracks
        if one.npcs or not who.npc
    ]


def count_on(campaign: Campaign, who: Character, track: Track) -> int:
    counts = campaign.party_tracks if track.party else who.tracks
    return track.held_to(counts.get(track.name, track.start))


def value_of(campaign: Campaign, rules: Ruleset, who: Character, name: str) -> int:
    """Of a stat, or of one that is derived; or else of a track."""
    if name in who.stats:
        return who.stats[name]
    if derived := next((one for one in rules.derived if one.name == name), None):
        return derived.worked_out([_plain_value(campaign, rules, who, one) for one in derived.of])
    if any(one.name == name for one in rules.tracks):
        return _plain_value(campaign, rules, who, name)
    return rules.stat(name).default


def _plain_value(campaign: Campaign, rules: Ruleset, who: Character, name: str) -> int:
    values = {one.name: count_on(campaign, who, one) for one in tracks_of(campaign, rules, who)}
    values |= {pool: level.now for pool, level in who.pools.items()} | who.numbers | who.stats
    return values.get(name, 0)


def sheet_values(campaign: Campaign, rules: Ruleset, who: Character) -> dict[str, int]:
    """By their names in a formula: bare, with _ for a space or a hyphen; or whole, in quotes."""
    held = {one.name: one for one in tracks_of(campaign, rules, who)}
    values = dict.fromkeys(("npc", "down"), 0)
    for track in all_tracks(campaign, rules):
        name, own = fold(track.name), held.get(track.name)
        values[name] = count_on(campaign, who, own) if own else 0
        values[f"{name}.max"] = (own.max or limits.NUMBER) if own else 0
    for rule in rules.pools:
        pool = who.pools.get(rule.name, Pool(0, 0))
        values |= {rule.name: pool.now, f"{rule.name}.points": pool.now}
        values[f"{rule.name}.max"] = pool.max
    values |= {one.name: who.numbers.get(one.name, 0) for one in rules.numbers}
    stats = [*(one.name for one in (*rules.stats, *rules.derived)), *who.stats]
    for name in (*stats, *(rules.free_stats.names if rules.free_stats else ())):
        values[name] = value_of(campaign, rules, who, name)
    bare = {re.sub(r"[ -]", "_", name): value for name, value in values.items()}
    bare |= {"npc": who.npc, "down": who.is_down(rules.harm_pool)}
    return bare | {f"'{name}": value for name, value in values.items()}
