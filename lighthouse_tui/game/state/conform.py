"""Fitting a campaign to its ruleset: fill in defaults, settle spellings, and refuse real mistakes.

Each refusal opens with the key at fault.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from operator import is_
from typing import Any

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.sheets.tracks import all_tracks
from lighthouse_tui.game.state.call import Call
from lighthouse_tui.game.state.campaign import Battle, Campaign, Choice, Latest, Order
from lighthouse_tui.game.state.character import Character, Pool, Track
from lighthouse_tui.game.state.ids import id_from_name, with_weapons_as_items
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.state.story import Handout
from lighthouse_tui.game.state.value import PARTY, PARTY_NAME, Named, Who
from lighthouse_tui.words import cited, fold, hint

_EMPTY = Campaign()
_UNIQUE_KEYS = {
    "templates": "name",
    "playbooks": "name",
    "progress": "name",
    "tracks": "name",
    "scenes": "title",
    "clues": "text",
    "factions": "name",
    "tables": "name",
    "moves": "name",
    "choices": "number",
}

Names = Mapping[int, str]


class Unknown(Who):
    """Stands for a name in a save that no character has."""

    typed = ""

    @classmethod
    def called(cls, name: str) -> "Unknown":
        unknown = cls(id_from_name(name))
        unknown.typed = name
        return unknown


def conform(campaign: Campaign, rules: Ruleset, sound: Campaign = _EMPTY) -> Campaign:
    """Fit a campaign to its rules.

    Parts shared with `sound`, which is known to fit, are skipped.
    """
    limits.check(len(campaign.characters), limits.CHARACTERS, "characters in a campaign")
    limits.check(len(campaign.outcomes), limits.OUTCOMES, "active outcomes")
    _check_lists(campaign, sound)
    names = {one.id: one.name for one in campaign.characters}
    _check_names(tuple([one.name for one in campaign.characters]))
    bearers = {**names, PARTY: PARTY_NAME}
    if campaign.characters is not sound.characters and not all(
        one.id in names for one in sound.characters
    ):
        # These may belong to someone who is gone, so all of them are checked again.
        sound = replace(sound, outcomes=(), choices=(), handouts=())

    def fitted(part: str, fit: Callable[[Any, str], Any]) -> Any:
        members, known = getattr(campaign, part), getattr(sound, part)
        if members is known:
            return members
        checked = set(map(id, known))
        fits = tuple(
            [
                one if id(one) in checked else fit(one, f"{part}[{place}]")
                for place, one in enumerate(members, 1)
            ]
        )
        return members if all(map(is_, fits, members)) else fits

    order, battle, latest = campaign.order, campaign.battle, campaign.latest
    parts = {
        "order": order and _order(order, names, campaign),
        "battle": battle and _battle(battle, names, rules),
        "latest": latest and _latest(latest, names, rules),
        "choices_opened": max([campaign.choices_opened, *(one.number for one in campaign.choices)]),
        "hidden": _hidden(campaign, sound),
        # Neither is a reason to refuse a file in which someone has been renamed by hand.
        "calls": tuple([_call(one, names) for one in campaign.calls if one.who in names]),
        "whispers": tuple([one for one in campaign.whispers if one.who in names]),
        "party_tracks": campaign.party_tracks
        and _counts(
            "party_tracks",
            campaign.party_tracks,
            (one for one in all_tracks(campaign, rules) if one.party),
        ),
    }
    changed = {part: value for part, value in parts.items() if value != getattr(campaign, part)}
    lists = {
        "characters": fitted("characters", lambda one, key: _character(key, one, campaign, rules)),
        "templates": fitted("templates", lambda one, key: fit_sheet(one, rules, key)),
        "outcomes": fitted("outcomes", lambda one, key: _outcome(key, one, bearers, rules)),
        "handouts": fitted("handouts", lambda one, key: _handout(key, one, names)),
        "choices": fitted("choices", lambda one, key: _choice(key, one, names, rules)),
    }
    changed |= {part: fits for part, fits in lists.items() if fits is not getattr(campaign, part)}
    return replace(campaign, **changed) if changed else campaign


def _hidden(campaign: Campaign, sound: Campaign) -> frozenset[int]:
    if all(
        getattr(campaign, one) is getattr(sound, one) for one in ("clues", "factions", "hidden")
    ):
        campaign = replace(campaign, clues=(), factions=())  # theirs stay as they are
    things = campaign.hideables
    gone = campaign.hidden and campaign.hidden.difference([one.id for one in things])
    return gone.union([one.id for one in things if one.secret])


@lru_cache(maxsize=1)  # most commands leave the cast as it is
def _check_names(cast: tuple[str, ...]) -> None:
    _unique("characters", [PARTY_NAME, *cast], first=0)


def _check_lists(campaign: Campaign, sound: Campaign) -> None:
    for part, key in _UNIQUE_KEYS.items():
        if (members := getattr(campaign, part)) is not getattr(sound, part):
            _unique(part, [str(getattr(one, key)) for one in members])
    if campaign.things is not sound.things:
        limits.check(len(campaign.things), limits.THINGS, "things defined in a campaign")
        _unique("things", [f"{one.sort} {one.name}" for one in campaign.things])
    for place, clock in enumerate(campaign.progress, 1):
        if clock.filled > clock.size:
            raise Refusal(f"progress[{place}].filled: it is more than the size, {clock.size}.")


def _order(order: Order, names: Names, campaign: Campaign) -> Order:
    for one in campaign.characters:
        if one.offstage and one.id in order.members:
            raise Refusal(f"order.names: {one.name} is offstage, and so cannot be in it.")
    _unique("order.names", [_name("order.names", who, names) for who in order.members])
    _name("order.acting", order.acting, {who: names[who] for who in order.members}, names)
    return replace(
        order,
        earlier=order.earlier and _still_there(order.earlier, names),
        last_round=_still_there(order.last_round, names),
        passed=_still_there(order.passed, names),
        waited=order.waited if order.waited and order.waited[1] in names else None,
    )


def _still_there(people: tuple[Who, ...], names: Names) -> tuple[Who, ...]:
    return tuple([who for who in people if who in names])


def _battle(battle: Battle, names: Names, rules: Ruleset) -> Battle:
    if not rules.battle:
        raise Refusal(f"battle: {rules.title} has no battles.")
    _known("battle.drops", battle.drops, rules.pools)
    return replace(battle, acted=_still_there(battle.acted, names))


def _latest(latest: Latest, names: Names, rules: Ruleset) -> Latest | None:
    # Only `regrade` reads it, so a roller renamed by hand is no reason to refuse the file.
    if latest.choice and latest.choice.who not in names:
        return None
    return replace(
        latest, choice=latest.choice and _choice("latest.choice", latest.choice, names, rules)
    )


def _character(key: str, who: Character, campaign: Campaign, rules: Ruleset) -> Character:
    _known(f"{key}.maxima", who.maxima, [one for one in rules.tracks if one.varies])
    # A maximum that is a formula moves, so a count is held to it only as it is read.
    own = (one for one in all_tracks(campaign, rules) if not one.party)
    tracks = [replace(one, max=who.maxima.get(one.name, one.max)) for one in own]
    counts = _counts(f"{key}.tracks", who.tracks, tracks)
    return fit_sheet(who if counts == who.tracks else replace(who, tracks=counts), rules, key)


def _counts(key: str, typed: Mapping[str, int], tracks: Iterable[Track]) -> dict[str, int]:
    known, counts = {fold(one.name): one for one in tracks}, {}
    for name, count in typed.items():
        if not (track := known.get(fold(name))):
            names = [one.name for one in known.values()]
            raise Refusal(f"{key}: there is no track {cited(name)}.{hint(name, names)}")
        if track.held_to(count) != count:
            raise Refusal(f"{key}.{name}: it is past the end of the track.")
        counts[track.name] = count
    return counts


def without_unset_numbers(campaign: Campaign, old: Ruleset, new: Ruleset) -> Campaign:
    """The campaign less the numbers that the new rules lack and nobody has set."""
    known = {one.name for one in new.numbers}
    if not (unset := {(one.name, one.default) for one in old.numbers if one.name not in known}):
        return campaign

    def shed(who: Character) -> Character:
        kept = {k: n for k, n in who.numbers.items() if (k, n) not in unset or k in who.dice}
        return replace(who, numbers=kept)

    characters, templates = map(shed, campaign.characters), map(shed, campaign.templates)
    return replace(campaign, characters=tuple(characters), templates=tuple(templates))


def fit_sheet(character: Character, rules: Ruleset, key: str = "") -> Character:
    """The character with every field that the ruleset has."""
    if not rules.free_stats:
        _known(f"{key}.stats", character.stats, rules.stats)
    _known(f"{key}.numbers", character.numbers, rules.numbers)
    _known(f"{key}.pools", character.pools, rules.pools)
    _known(f"{key}.lists", character.lists, rules.lists)
    for name, value in character.stats.items():
        stat = rules.stat(name)
        if not stat.min <= value <= stat.max:
            raise Refusal(f"{key}.stats.{name}: it must be from {stat.min} to {stat.max}.")
    for name, pool in character.pools.items():
        if pool.now > pool.max:
            raise Refusal(f"{key}.pools.{name}.now: it is more than the max, {pool.max}.")
    character = with_weapons_as_items(character, rules)
    fitted = replace(
        character,
        stats={one.name: one.default for one in rules.stats} | character.stats,
        numbers={one.name: one.default for one in rules.numbers} | character.numbers,
        pools={one.name: Pool(one.default, one.default) for one in rules.pools} | character.pools,
    )
    return character if _layout(fitted) == _layout(character) else fitted


def _layout(character: Character) -> list[str]:
    """A character's fields in order, which equality ignores and the sheet shows."""
    return [*character.stats, *character.numbers, *character.pools]


def _unique(key: str, names: Iterable[str], first: int = 1) -> None:
    seen = set()
    for place, name in enumerate(names, first):
        if fold(name) in seen:
            raise Refusal(f"{key}[{place}]: {cited(name)} is taken already.")
        seen.add(fold(name))


def _known(key: str, names: Iterable[str], rules: Iterable[Named | Track]) -> None:
    known = [one.name for one in rules]
    for name in names:
        if name not in known:
            raise Refusal(f"{key}: the rules have no {cited(name)}.{hint(name, known)}")


def _name(key: str, who: Who, names: Names, others: Mapping[int, str] = {}) -> str:
    if who not in names:
        typed = who.typed if isinstance(who, Unknown) else others.get(who, str(who))
        raise Refusal(f"{key}: nobody there is called {cited(typed)}.{hint(typed, names.values())}")
    return names[who]


def _outcome(key: str, outcome: Outcome, names: Names, rules: Ruleset) -> Outcome:
    if outcome.lasts and outcome.until:
        raise Refusal(f'{key}: it has both "lasts" and "until"; keep one.')
    _name(f"{key}.who", outcome.who, names)
    if isinstance(outcome.toward, Unknown):
        _name(f"{key}.toward", outcome.toward, names)
    if outcome.lasts or outcome.until:
        return outcome
    return replace(outcome, lasts=rules.outcomes.ratings[outcome.rating - 1].lasts)


def _handout(key: str, handout: Handout, names: Names) -> Handout:
    for who in handout.to or ():
        _name(f"{key}.to", who, names)
    try:
        handout.text  # noqa: B018
    except ValueError as error:
        raise Refusal(
            f"{key}.blocks: it is damaged. Delete that handout, and give it again."
        ) from error
    return handout


def _choice(key: str, choice: Choice, names: Names, rules: Ruleset) -> Choice:
    if choice.pool or (choice.result == "threat" and rules.pools):
        _known(f"{key}.pool", [choice.pool], rules.pools)
    _name(f"{key}.who", choice.who, {**names, PARTY: PARTY_NAME})
    return replace(choice, **gone) if (gone := _gone_from(choice, names)) else choice


def _call(call: Call, names: Names) -> Call:
    gone = _gone_from(call, names)
    return replace(call, **gone, against=() if "versus" in gone else call.against) if gone else call


def _gone_from(roll: Choice | Call, names: Names) -> dict[str, Any]:
    others = {"helper": roll.helper, "versus": roll.versus}
    others |= {"toward": roll.toward} if isinstance(roll.toward, Unknown) else {}
    return {part: None for part, who in others.items() if who is not None and who not in names}
