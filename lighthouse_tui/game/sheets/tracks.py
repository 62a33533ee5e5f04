"""Which tracks someone has, where they stand on them, and numbers worked out from a sheet."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.game.rules.formula import worked_out
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.things import carried_values, held_values
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.character import PARTY_SHEET, Character, Pool, Track
from lighthouse_tui.game.state.value import PARTY, remembering
from lighthouse_tui.words import fold


def all_tracks(campaign: Campaign, rules: Ruleset) -> list[Track]:
    """The game's tracks, and then the GM's own, which replace a shipped game's of that name."""
    own = {fold(one.name): one for one in campaign.tracks}
    games = [one for one in rules.tracks if campaign.ruleset or one.name not in own]
    taken = {one.name for one in games}
    return [*games, *(one for name, one in own.items() if name not in taken)]


def experience_track(campaign: Campaign, rules: Ruleset) -> Track | None:
    own = (one for one in all_tracks(campaign, rules) if not one.party)
    return next((one for one in own if one.name.lower() in ("xp", "experience")), None)


def tracks_of(
    campaign: Campaign, rules: Ruleset, who: Character, with_hidden: bool = False
) -> list[Track]:
    """A character's tracks, with their own maximum and start. A player's include the party's."""
    return [
        as_held(campaign, rules, PARTY_SHEET if one.party else who, one)
        for one in all_tracks(campaign, rules)
        if (one.party if who.id == PARTY else one.npcs or not who.npc)
        and (not one.ability or holds(who, one.ability))
        and not (one.unless and worked_out(one.unless, _steady(campaign, rules, who)))
        and (with_hidden or not one.hidden)
    ]


def holds(who: Character, ability: str) -> bool:
    return any(fold(one) == fold(ability) for some in who.lists.values() for one in some)


def _steady(campaign: Campaign, rules: Ruleset, who: Character) -> dict[str, int]:
    return defaultdict(int, steady_values(campaign, rules, who))


def as_held(campaign: Campaign, rules: Ruleset, who: Character, track: Track) -> Track:
    if track.name in who.maxima:
        track = replace(track, max=who.maxima[track.name])
    if not track.has_formula:
        return track
    values = _steady(campaign, rules, who)
    most = track.max and max(1, worked_out(track.max, values))
    return replace(track, max=most or None, start=worked_out(track.start, values))


def count_on(campaign: Campaign, who: Character, track: Track) -> int:
    counts = campaign.party_tracks if track.party else who.tracks
    return track.held_to(counts.get(track.name, track.first))


def value_of(campaign: Campaign, rules: Ruleset, who: Character, name: str) -> int:
    """The value of a stat or a derived stat, or else of a track."""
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


def _for_formulas(values: Mapping[str, int]) -> dict[str, int]:
    """The values under both spellings of a name: bare with underscores, and quoted."""
    bare = {name.replace(" ", "_").replace("-", "_"): value for name, value in values.items()}
    return bare | {f"'{name}": value for name, value in values.items()}


def _borne(campaign: Campaign, rules: Ruleset, who: Character) -> dict[str, int]:
    """How many of someone's open outcomes have each tag. Counting secret ones would show them."""
    tags = [tag for one in rules.things if one.sort == "condition" for tag in one.tags]
    tags += [tag for one in rules.choices if one.leaves for tag in (one.name, *one.tags)]
    counts = dict.fromkeys(tags, 0)
    for outcome in campaign.outcomes:
        if not outcome.secret and outcome.is_borne_by(who):
            counts |= {tag: counts[tag] + 1 for tag in outcome.tags if tag in counts}
    return {f"borne.{tag}": count for tag, count in counts.items()}


def steady_values(campaign: Campaign, rules: Ruleset, who: Character) -> dict[str, int]:
    """What a track's own formulas may name: all of a sheet that no track can move."""
    untrained = rules.free_stats.names if rules.free_stats else ()
    values = {name: rules.stat(name).default for name in untrained}
    values |= {one.name: who.numbers.get(one.name, 0) for one in rules.numbers}
    values |= {one.name: one.default for one in rules.stats} | who.stats
    players = sum(not one.secret for one in campaign.party)
    facts = {"npc": int(who.npc), "secret": int(who.secret), "players": players}
    facts["foe"] = int(who.is_foe)
    values |= {f"{o.name}.own": who.maxima.get(o.name, 0) for o in rules.tracks if o.varies}
    return facts | _for_formulas(_borne(campaign, rules, who) | values)


def sheet_values(campaign: Campaign, rules: Ruleset, who: Character) -> dict[str, int]:
    """Everything on a sheet, by its name in a formula."""
    return dict(_sheet_values(campaign, rules, who))


@remembering(1)  # one key asks for the same sheet many times
def _sheet_values(campaign: Campaign, rules: Ruleset, who: Character) -> dict[str, int]:
    held, values = {o.name: o for o in tracks_of(campaign, rules, who, with_hidden=True)}, {}
    for track in all_tracks(campaign, rules):
        name, own = fold(track.name), held.get(track.name)
        values[name] = count_on(campaign, who, own) if own else 0
        values[f"{name}.max"] = (own.most or limits.NUMBER) if own else 0
    for rule in rules.pools:
        pool = who.pools.get(rule.name, Pool(0, 0))
        values |= {rule.name: pool.now, f"{rule.name}.points": pool.now}
        values[f"{rule.name}.max"] = pool.max
    plain = {name: values[fold(name)] for name in held}
    plain |= {name: pool.now for name, pool in who.pools.items()} | who.numbers | who.stats
    derived = {
        one.name: one.worked_out([plain.get(name, 0) for name in one.of]) for one in rules.derived
    }
    derived |= {name: who.stats[name] for name in derived if name in who.stats}
    values = _for_formulas(values) | steady_values(campaign, rules, who) | _for_formulas(derived)
    values |= carried_values(campaign, rules, who) | held_values(campaign, rules, who)
    return values | {"down": int(who.is_down(rules.harm_pool))}
