"""Starting a campaign, with the stats under the names that the GM wants."""

import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from lighthouse_tui import limits
from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.language.line import quote
from lighthouse_tui.game.rules.checks import check_ruleset
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.storage.rulesets import read_ruleset
from lighthouse_tui.storage.saves import write_new
from lighthouse_tui.words import cited, counted, fold, inert, listed, tag_of

# The keys of a ruleset whose values are stats, or pools that may be named after them.
_NAMING_STATS = (
    "best_of",
    "stat",
    "stats",
    "of",
    "initiative",
    "pool",
    "harm_pool",
    "threat_pool",
    "power_pool",
    "default",
    "among",
)
_NAME = re.compile(r"(?<![@\w.])\w+")


def create(path: Path, name_or_path: str, stats: str, title: str) -> None:
    limits.check(len(title), limits.NAME, "characters in a name")
    given, source = read_ruleset(name_or_path)
    rules = _renamed(given, _stat_names(given, inert(stats))) if stats.strip() else given
    campaign = Campaign(
        title=inert(title.strip() or path.stem),
        rules=fold(given.title if source else str(name_or_path)),
        rules_file=source,
        difficulty_bites=rules.outcomes.difficulty,
        ruleset=rules if source or rules != given else None,
    )
    write_new(path, campaign)


def _stat_names(rules: Ruleset, typed: str) -> tuple[str, ...]:
    if not rules.stats:
        raise Refusal(f"{rules.title} has no fixed stats to name: each character has their own.")
    for group in rules.stat_sets:
        if fold(group.name) == fold(typed):
            return group.stats
    names = tuple(name.strip() for name in typed.split(","))
    if len(names) != len(rules.stats) or not all(names):
        sets = f", or {listed(one.name for one in rules.stat_sets)}" if rules.stat_sets else ""
        raise Refusal(
            f"{rules.title} needs {counted(len(rules.stats), 'name')} with commas between{sets}, "
            f"not {cited(typed)}."
        )
    for name in names:
        limits.check(len(name), limits.NAME, "characters in a name")
    return names


def _renamed(rules: Ruleset, names: tuple[str, ...]) -> Ruleset:
    """The stats under new names, with the pools and tags that were named after them."""
    typed = {stat.name: name for stat, name in zip(rules.stats, names, strict=True)}
    typed = {old: name for old, name in typed.items() if fold(name) != old}
    new = {old: fold(name) for old, name in typed.items()}
    new_tags = {tag_of(old): tag_of(name) for old, name in typed.items()}
    sheet_fields = new | {f"{old}.points": f"{name}.points" for old, name in new.items()}
    gone = rules.goes_with_stats if new else ()

    def in_effect(found: re.Match[str]) -> str:
        """Rename an effect's stats: a formula's in single quotes, a command's in double."""
        form = (lambda name: f"'{name}'") if found[0].startswith(("{", "if ")) else quote
        return _NAME.sub(lambda word: form(new[word[0]]) if word[0] in new else word[0], found[0])

    def walk(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            fields = sheet_fields if key == "sheet" else {}
            return {
                fields.get(name, name): walk(one, key if key == "does" else name)
                for name, one in value.items()
                if name not in gone
            }
        if isinstance(value, list | tuple):
            kept = (o for o in value if not isinstance(o, dict) or o.get("name") not in gone)
            return [walk(one, key) for one in kept]
        if key == "does":
            return re.sub(rf"\{{[^{{}}]*\}}|\bif [^:]*:|{_NAME.pattern}", in_effect, value)
        if key in _NAMING_STATS:
            return new.get(value, value)
        return new_tags.get(value, value) if key == "tags" else value

    def relabelled(one: Any, suffix: str = "") -> Any:
        if (name := typed.get(one.name)) is None:
            return one
        return replace(
            one, name=fold(name), label=(name.title() if name.islower() else name) + suffix
        )

    renamed = msgspec.convert(walk(msgspec.to_builtins(rules), ""), Ruleset)
    renamed = replace(
        renamed,
        stats=tuple(map(relabelled, renamed.stats)),
        pools=tuple(relabelled(one, " points") for one in renamed.pools),
        stat_sets=rules.stat_sets,
    )
    try:
        check_ruleset(renamed)
    except Refusal as refusal:
        raise Refusal(f"The stats cannot have those names: {refusal}") from refusal
    return renamed
