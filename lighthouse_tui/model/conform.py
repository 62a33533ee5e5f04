"""Fitting a campaign to its ruleset: fill in defaults, settle spellings, and refuse real mistakes.

Each refusal opens with the key at fault.
"""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.model.campaign import Campaign, Choice
from lighthouse_tui.model.character import Character, Pool
from lighthouse_tui.model.outcome import Outcome
from lighthouse_tui.model.ruleset import Named, Ruleset
from lighthouse_tui.model.value import PARTY
from lighthouse_tui.words import cited, fold, hint

T = TypeVar("T")


def conform(campaign: Campaign, rules: Ruleset) -> Campaign:
    limits.check(len(campaign.characters), limits.CHARACTERS, "characters")
    limits.check(len(campaign.outcomes), limits.OUTCOMES, "active outcomes")
    _unique("characters", [PARTY, *(one.name for one in campaign.characters)], first=0)
    _unique("templates", [one.name for one in campaign.templates])
    _unique("progress", [one.name for one in campaign.progress])
    _unique("scenes", [one.title for one in campaign.scenes])
    _unique("tables", [one.name for one in campaign.tables])
    _unique("choices", [str(one.number) for one in campaign.choices])
    for place, clock in enumerate(campaign.progress, 1):
        if clock.filled > clock.size:
            raise Refusal(f"progress[{place}].filled: it is more than the size, {clock.size}.")
    names = {fold(one.name): one.name for one in campaign.characters}
    bearers = {**names, PARTY: PARTY}
    order, battle, latest = campaign.order, campaign.battle, campaign.latest
    if order:
        _unique("order.names", order.names)
        members = {fold(name): _name("order.names", name, names) for name in order.names}
        acting = _name("order.acting", order.acting, members)
        order = replace(order, names=tuple(members.values()), acting=acting)
    if battle:
        acted = tuple(names[fold(name)] for name in battle.acted if fold(name) in names)
        battle = replace(battle, acted=acted)
        _known("battle.drops", battle.drops, rules.pools)
        if not rules.battle:
            raise Refusal(f"battle: {rules.title} has no battles.")
    if latest and latest.choice:
        # Only `regrade` reads it, so a roller renamed by hand is no reason to refuse the file.
        known = fold(latest.choice.who) in names
        choice = _choice("latest.choice", latest.choice, names, rules) if known else None
        latest = replace(latest, choice=choice) if choice else None
    return replace(
        campaign,
        order=order,
        battle=battle,
        latest=latest,
        choices_opened=max([campaign.choices_opened, *(one.number for one in campaign.choices)]),
        characters=tuple(
            fit_sheet(one, rules, f"characters[{at}]") for at, one in _places(campaign.characters)
        ),
        templates=tuple(
            fit_sheet(one, rules, f"templates[{at}]") for at, one in _places(campaign.templates)
        ),
        outcomes=tuple(
            _outcome(f"outcomes[{at}]", one, bearers, rules)
            for at, one in _places(campaign.outcomes)
        ),
        choices=tuple(
            _choice(f"choices[{at}]", one, names, rules) for at, one in _places(campaign.choices)
        ),
    )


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
    fitted = replace(
        character,
        stats={one.name: one.default for one in rules.stats} | character.stats,
        numbers={one.name: one.default for one in rules.numbers} | character.numbers,
        pools={one.name: Pool(one.default, one.default) for one in rules.pools} | character.pools,
    )
    return character if fitted == character else fitted


def _places(members: Iterable[T]) -> Iterable[tuple[int, T]]:
    return enumerate(members, 1)


def _unique(key: str, names: Iterable[str], first: int = 1) -> None:
    seen = set()
    for place, name in enumerate(names, first):
        if fold(name) in seen:
            raise Refusal(f"{key}[{place}]: {cited(name)} is taken already.")
        seen.add(fold(name))


def _known(key: str, names: Iterable[str], rules: Iterable[Named]) -> None:
    known = [one.name for one in rules]
    for name in names:
        if name not in known:
            raise Refusal(f"{key}: the rules have no {cited(name)}.{hint(name, known)}")


def _name(key: str, typed: str, names: dict[str, str]) -> str:
    if fold(typed) not in names:
        raise Refusal(f"{key}: nobody there is called {cited(typed)}.{hint(typed, names.values())}")
    return names[fold(typed)]


def _outcome(key: str, outcome: Outcome, names: dict[str, str], rules: Ruleset) -> Outcome:
    if outcome.lasts and outcome.until:
        raise Refusal(f'{key}: it has both "lasts" and "until"; keep one.')
    who, lasts = _name(f"{key}.who", outcome.who, names), outcome.lasts
    if not lasts and not outcome.until:
        lasts = rules.outcomes.ratings[outcome.rating - 1].lasts
    unchanged = who == outcome.who and lasts == outcome.lasts
    return outcome if unchanged else replace(outcome, who=who, lasts=lasts)


def _choice(key: str, choice: Choice, names: dict[str, str], rules: Ruleset) -> Choice:
    if choice.pool or choice.result == "threat":
        _known(f"{key}.pool", [choice.pool], rules.pools)
    return replace(choice, who=_name(f"{key}.who", choice.who, names))
