"""What a roll is about and whom it is aimed at, and so which tags meet it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from lighthouse_tui.game.activities.vocabulary import mentions, vocabulary
from lighthouse_tui.game.rules.ruleset import Ruleset
from lighthouse_tui.game.state.campaign import Campaign
from lighthouse_tui.game.state.value import Who
from lighthouse_tui.words import tag_of, unaccented

_NOT_NAMES = ("the", "and", "old", "big", "mad", "von", "van")


def stat_tags(rules: Ruleset, stat: str) -> frozenset[str]:
    own = [tag_of(stat), *rules.stat(stat).tags, tag_of(rules.stat(stat).group)]
    return frozenset(own) - {""}


def activities_in(rules: Ruleset, text: str) -> tuple[str, ...]:
    return vocabulary(rules.activities).read(text.replace("&", " and ")) if text else ()


def _is_of_the_sheet(rules: Ruleset, tag: str) -> bool:
    """Whether a tag is #all or a stat's. "Search the body" must not switch on #body."""
    if tag == "all" or any(tag == one.name for one in rules.derived):
        return True
    return any(tag in (one.name, one.group) or tag in one.tags for one in rules.stats)


def activities_of(rules: Ruleset, tags: Iterable[str]) -> tuple[str, ...]:
    """The activities that the tags count as."""
    found: list[str] = []
    for tag in tags:
        known = vocabulary(rules.activities)
        if tag in known.names or not _is_of_the_sheet(rules, tag):
            found += known.of_tag(tag)
    return tuple(dict.fromkeys(found))


def borne_on(rules: Ruleset, text: str, of_roll: tuple[str, ...] = ()) -> tuple[str, ...]:
    """A new consequence's tags: its roll's, and the activities that its text hampers."""
    own = vocabulary(rules.activities).hampered_by(text) if text else ()
    return tuple(dict.fromkeys([*of_roll, *own]))


class Task(NamedTuple):
    rules: Ruleset
    tags: frozenset[str]  # that the roll carries
    topics: tuple[str, ...] = ()  # those of them that may count as an activity
    words: str = ""  # the attempt, unless a tag was given in its place
    aimed: tuple[Who, ...] = ()

    def carries(self, tags: tuple[str, ...]) -> bool:
        if "all" in tags or not self.tags.isdisjoint(tags):
            return True
        own = {*activities_of(self.rules, self.topics)} if tags else set()
        return bool(own and own.intersection(activities_of(self.rules, tags)))

    def speaks_of(self, tags: tuple[str, ...]) -> bool:
        """Whether the attempt's text names one of the tags, or an activity that one means."""
        if not (self.words and tags):
            return False
        rules, known = self.rules, vocabulary(self.rules.activities)
        if {*known.read(self.words)}.intersection(activities_of(rules, tags)):
            return True
        # An activity's name is read as any words are: "run the numbers" is not running.
        common = (*known.names, *(rules.free_stats.names if rules.free_stats else ()))
        own = (tag for tag in tags if tag not in common and not _is_of_the_sheet(rules, tag))
        return any(mentions(self.words, tag) for tag in own)


@lru_cache(maxsize=2048)
def _name_words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", unaccented(text)))


def named_in(campaign: Campaign, text: str) -> tuple[Who, ...]:
    """The people whom the words name, in full or by a telling word of their name."""
    if not (said := _name_words(text)):
        return ()
    names = {one.id: _name_words(one.name) for one in campaign.aimables}
    spaced, words = f" {' '.join(said)} ", {*said, *(one.removesuffix("s") for one in said)}
    near = {who: name for who, name in names.items() if not words.isdisjoint(name)}
    whole = [who for who, name in near.items() if f" {' '.join(name)} " in spaced]
    # "Ghoul 2" is not the other ghouls. A secret's name must not change who else is meant.
    words.difference_update(*(names[who] for who in whole if who not in campaign.hidden))
    telling = {one for one in words if len(one) > 2 and one not in _NOT_NAMES}
    return tuple(Who(who) for who, name in near.items() if who in whole or telling & {*name})
