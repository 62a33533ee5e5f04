"""The words that suit a choice: the GM's own, the ruleset's, and those shipped for the activity."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple
from zlib import crc32

from lighthouse_tui.game.activities.material import (
    ANY,
    Sort,
    family_of,
    meant_by_stat,
    with_name,
    written,
)
from lighthouse_tui.game.activities.task import activities_in, activities_of, named_in
from lighthouse_tui.game.activities.vocabulary import stems
from lighthouse_tui.game.rules.ruleset import ChoiceRule, Ruleset
from lighthouse_tui.game.state.campaign import Campaign, Choice
from lighthouse_tui.game.state.value import Who
from lighthouse_tui.words import fold, tag_of

# How well words fit, by where they come from.
TYPED, OF_SCENE, OF_ACTIVITY, OF_FAMILY, OF_ANY = 5.2, 3.7, 4.0, 2.6, 1.5


class Topic(NamedTuple):
    """What a result was about."""

    activities: tuple[str, ...]
    family: str
    tags: tuple[str, ...]  # for a consequence whose words say nothing of what it bears on
    them: Who | None  # whom it was aimed at, if they are here for all to see
    is_guessed: bool  # from the stat or the move, with nothing typed
    scene: tuple[str, ...] = ()  # the stems of its title, if all may know it and it must serve


class Phrase(NamedTuple):
    text: str
    rating: int
    tags: tuple[str, ...] = ()
    about: tuple[str, ...] = ()  # the activities that it was written for
    fit: float = 0
    sort: str = ""
    toward: Who | None = None
    setback: str = ""  # a twist's first half
    is_stale: bool = False  # it has been taken this session, or is borne now
    is_of_scene: bool = False  # it would make no sense in another

    @property
    def whole(self) -> str:
        return f"{self.setback}. {self.text}" if self.setback else self.text


def topic_of(campaign: Campaign, rules: Ruleset, choice: Choice) -> Topic:
    aimed = choice.versus or choice.toward
    away = {*campaign.hidden, *(one.id for one in campaign.characters if one.offstage)}
    named = [aimed] if aimed else named_in(campaign, choice.attempt)
    here = [one for one in named if one not in away and one != choice.who]
    them = here[0] if len(here) == 1 and campaign.aimed_name(here[0]) else None
    said = activities_of(rules, choice.tags) or activities_in(rules, choice.attempt)
    stat, own = rules.stat(choice.stat), (tag_of(choice.stat),) if choice.stat else ()
    skills = " ".join(choice.tags)
    guessed = (
        activities_in(rules, choice.move)[:1]
        or tuple(filter(None, [meant_by_stat(f"{skills} {stat.name}", "activities")]))
        or activities_of(rules, own)
    )
    activities, other = said or guessed, campaign.character(them)
    family = meant_by_stat(" ".join([skills, stat.name, *stat.tags, stat.meaning]), "families")
    if other and family in ("mind", "people") and not campaign.fight:
        family = "people"
    elif other and other.is_foe and (aimed or campaign.fight):
        family = "fight"
    family = family_of(activities[0]) if activities else family
    scene = () if said or campaign.secret_title else stems(campaign.scene_title)
    return Topic(activities, family, choice.tags or said or own, them, not said, scene)


def default_rating(rules: Ruleset, choice: Choice, rule: ChoiceRule | None = None) -> int:
    usual = rules.outcomes.failure_rating if choice.result == "failure" else rules.outcomes.rating
    return (rule.rating if rule else None) or choice.rating or usual


def weight_of(rules: Ruleset, choice: Choice) -> int:
    """The weight that the words should have. A position sets it, in a game that has them."""
    positions = [one.name for one in rules.groups.get("position", ())]
    at = next((at for at, name in enumerate(positions) if name in choice.options), None)
    is_rated = at is None or choice.result == "success"
    return default_rating(rules, choice) if is_rated else min(4, 2 + (at or 0))


def weight_for(rules: Ruleset, choice: Choice, rule: ChoiceRule) -> int:
    """How grave a choice's words should be: by its level of harm, or slight for a single roll."""
    if rule.rating and rule.until:
        return rule.rating + 1
    return 2 if rule.uses else rule.rating or weight_of(rules, choice)


def makes_boon(rule: ChoiceRule, choice: Choice) -> bool:
    return rule.leaves == "boon" or (rule.leaves == "either" and choice.result == "success")


def sorts_for(rules: Ruleset, rule: ChoiceRule, choice: Choice) -> tuple[Sort, ...]:
    """The sorts of shipped line for a choice. Injuries are complications if none is for them."""
    if rule.told in ("part", "failure"):
        return ("partial",) if rule.told == "part" else ("twist",)
    if any(ask.kind == "foe" for ask in rule.asks):
        return ()
    if makes_boon(rule, choice):
        return ("boon",)
    if any(ask.name == "who" for ask in rule.asks):
        return ("ally",)
    if not rule.draws:
        return ("injury",)
    others = (o for o in rules.choices if o.leaves == "setback" and {*o.on} & {*rule.on})
    has_injuries = any(not (o.draws or o.told or o.asks) for o in others)
    return ("complication",) if has_injuries else ("complication", "injury")


@lru_cache(maxsize=2048)
def mark_of(text: str) -> int:
    """A checksum of a phrase, so that a player's view can record its use without its text."""
    return crc32(fold(text).encode())


def luck(choice: Choice, text: str) -> float:
    """A tie-breaker from 0 to 1, which is fixed for one phrase and one result."""
    return blake2b(f"{text} {choice.number}".encode(), digest_size=1).digest()[0] / 256


def shipped_phrases(choice: Choice, topic: Topic, sort: Sort, name: str) -> Iterator[Phrase]:
    """The shipped lines of one sort that suit the topic. `name` fills their {them}."""
    said = {*stems(choice.attempt)}
    # What was only guessed at must not push the rest of the scene out.
    best = OF_ACTIVITY - 0.6 * topic.is_guessed
    of_family = OF_FAMILY + 0.8 * (topic.family == "fight")  # a blow says what was done
    sources = [(one, best - 0.4 * at) for at, one in enumerate(topic.activities)]
    for source, fit in (*sources, (topic.family, of_family), (ANY, OF_ANY)):
        about = (source,) if source in topic.activities else ()
        cues = said if about else {*said, *topic.scene}
        for one in (o for o in written(source, sort) if not o.needs or o.needs & cues):
            own = OF_FAMILY + 0.4 if one.needs and not about else fit  # it is of this place
            toward = topic.them if "{them}" in one.text else None
            yield Phrase(
                with_name(one.text, name), one.weight, one.tags, about,
                own + 0.3 * bool(one.needs or toward), sort, toward, with_name(one.setback, name),
            )  # fmt: skip


def _own_phrases(
    campaign: Campaign, rules: Ruleset, rule: ChoiceRule, choice: Choice, topic: Topic
) -> Iterator[Phrase]:
    is_boon, sort = makes_boon(rule, choice), (*sorts_for(rules, rule, choice), rule.name)[0]
    for kept in campaign.own_costs:
        if (kept.choice, kept.boon) == (rule.name, is_boon) and kept.activity in topic.activities:
            weight = weight_for(rules, choice, rule)
            yield Phrase(kept.text, weight, kept.tags, (kept.activity,), TYPED, sort)
    kinds = {one.name for one in rules.threat_kinds}
    others = kinds - {*choice.tags} if kinds & {*choice.tags} else set()
    for stock in rules.suggestions:
        if rule.name not in stock.choices or (choice.stat and stock.stat not in ("", choice.stat)):
            continue
        for line in (o for o in stock.lines if rule.leaves != "either" or o.boon == is_boon):
            if others & {*line.tags}:
                continue
            about = activities_of(rules, line.tags)
            if {*about} & {*topic.activities} or {*line.tags} & {*choice.tags}:
                fit = OF_ACTIVITY + 0.1
            elif about and topic.activities:
                fit = OF_ANY
            else:
                fit = OF_FAMILY + 0.3 * bool(stock.stat and choice.stat)
            yield Phrase(line.text, line.rating, line.tags, about, fit, sort)


def ranked(campaign: Campaign, choice: Choice, found: list[Phrase], weight: int) -> list[Phrase]:
    """The phrases, best first: fresh, close to what was done, and as grave as the result."""
    borne = {one.text for one in campaign.outcomes if one.who == choice.who}
    weighed = [
        one._replace(
            fit=one.fit - 0.5 * (one.rating - weight) ** 2 + 0.25 * luck(choice, one.text),
            is_stale=one.text in borne or mark_of(one.text) in campaign.costs_taken,
        )
        for one in found
    ]
    weighed.sort(key=lambda one: (one.is_stale, -one.fit))
    return [*{one.text: one for one in reversed(weighed)}.values()][::-1]


def suggestions(
    campaign: Campaign, rules: Ruleset, rule: ChoiceRule, choice: Choice, topic: Topic
) -> list[Phrase]:
    """The phrases for a choice that leaves a consequence, each with the tags it would have."""
    found = list(_own_phrases(campaign, rules, rule, choice, topic))
    for sort in () if found and choice.is_threat else sorts_for(rules, rule, choice):
        found += shipped_phrases(choice, topic, sort, campaign.aimed_name(topic.them))
    # The roll's own tags stay, unless they only say the activity, which the words say better.
    kept = (
        topic.tags
        if topic.is_guessed
        else [o for o in choice.tags if not activities_of(rules, [o])]
    )

    def tagged(one: Phrase) -> Phrase:
        tags = (*one.tags, *kept) if one.tags else topic.tags
        return one._replace(tags=rule.tags or tuple(dict.fromkeys(tags)))

    return [*map(tagged, ranked(campaign, choice, found, weight_for(rules, choice, rule)))]
