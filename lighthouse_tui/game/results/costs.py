"""Whole costs for an open result, made of what was done and what is in the scene."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from lighthouse_tui.errors import Refusal
from lighthouse_tui.game.activities.material import ANY, Sort, suits, worn, written
from lighthouse_tui.game.activities.task import borne_on
from lighthouse_tui.game.activities.vocabulary import mentions
from lighthouse_tui.game.arguments import AMOUNT
from lighthouse_tui.game.asks import Scene, answers_to, is_trouble, options_for
from lighthouse_tui.game.cup import Cup
from lighthouse_tui.game.effects import described
from lighthouse_tui.game.events.base import Event
from lighthouse_tui.game.play import Play
from lighthouse_tui.game.registry import Given
from lighthouse_tui.game.results import offers, suggest
from lighthouse_tui.game.results.bite import bears_on
from lighthouse_tui.game.results.rows import in_its_row, row_of
from lighthouse_tui.game.results.suggest import OF_ACTIVITY, OF_ANY, OF_SCENE, Phrase, Topic
from lighthouse_tui.game.rules.ruleset import Ask, ChoiceRule
from lighthouse_tui.game.state.campaign import Choice
from lighthouse_tui.game.state.outcome import Outcome
from lighthouse_tui.game.tables.cards import draw_complication
from lighthouse_tui.game.time import time_left, time_of_rating
from lighthouse_tui.words import capital, dotted

MOST, _FEWEST = 6, 4
_ON_STAGE = 3.0  # the fit of a foe or a clock: under the activity's own words, over all others
_DRAWS = 8
_NO_ROOM = "no room"
_BODILY = ("body", "speed", "fight")


class ReadyCost(NamedTuple):
    text: str
    does: str  # what it will do, and for how long
    choice: str
    given: Given  # for that choice's command
    about: tuple[str, ...] = ()
    sort: str = ""
    fit: float = 0


def _trial_draws(play: Play, choice: Choice) -> Iterator[tuple[str, list[Event]]]:
    """Trial draws on the table of complications: each row's text, and the events of drawing it."""
    trial = Play(play.campaign, play.rules, Cup(Random(choice.number)), play.host)
    for _ in range(_DRAWS if play.campaign.complications else 0):
        before = len(trial.events)
        yield draw_complication(trial), trial.events[before:]


def take_from_deck(play: Play, choice: Choice, words: str) -> None:
    """A suggested row leaves its deck only once it is taken."""
    with suppress(Refusal):  # the deck ran out before any row with those words
        for event in next((all_ for text, all_ in _trial_draws(play, choice) if text == words), ()):
            play.record(event)


def scene_phrases(play: Play, choice: Choice, rule: ChoiceRule, topic: Topic) -> list[Phrase]:
    """The complications in the scene's note and the campaign's table. Only the GM gets them."""
    if play.asker.role != "gm" or not rule.draws or suggest.makes_boon(rule, choice):
        return []
    texts = {
        one: OF_SCENE + 0.6 * any(o in topic.activities for o in borne_on(play.rules, one))
        for one in play.host.notes.complications(play.campaign)
    }
    drawn: list[str] = []
    try:
        drawn += (text for text, _ in _trial_draws(play, choice))
    except Refusal as refusal:
        if not drawn:  # or else a deck has only run out
            play.say(f"{refusal} These are the game's own.")
    texts = dict.fromkeys(filter(None, drawn), OF_SCENE) | texts
    weight, tags = suggest.weight_for(play.rules, choice, rule), rule.tags or topic.tags
    found = [
        Phrase(o, weight, tags, (), fit, "scene", is_of_scene=True) for o, fit in texts.items()
    ]
    return suggest.ranked(play.campaign, choice, found, weight)


def what_it_does(
    play: Play, choice: Choice, rule: ChoiceRule, given: Mapping[str, Any] = {}
) -> str:
    """A choice's effect in words, with the usual value for anything that is not given."""
    now, rules, roller = play.campaign, play.rules, offers.roller_of(play.campaign, choice)
    said = []
    if rule.leaves not in ("", "wear") and (rule.lasting or "complication" in given):
        rating = suggest.default_rating(rules, choice, rule)
        outcome = Outcome(
            choice.who, "", rating, suggest.makes_boon(rule, choice) and rule.lasting,
            tags=given.get("tags", rule.tags), adds=rule.bonus, uses=rule.uses,
            free=offers.sized(now, rules, rule.free, choice), lowers=rule.lowers,
            toward=given["toward"].id if "toward" in given else None,
            until=rule.until,
        )  # fmt: skip
        outcome, is_once = in_its_row(now, rules, outcome), rule.uses == 1 and not rule.free
        lasts = time_left(outcome, rules.words) if rule.until else time_of_rating(rating, rules)
        bears = bears_on(now, rules, replace(outcome, uses=0) if is_once else outcome)
        if row := row_of(rules, outcome):
            overflow = f"{_NO_ROOM}, so {row.label}" if outcome.rating > rating else ""
            bears = dotted(overflow, bears, f"needs {row.needs}" if row.needs else "")
        said = ["" if bears in rule.shown else bears, "next roll" if is_once else lasts]
    if not rule.does or any(o.style == "word" and o.name not in given for o in rule.asks):
        return dotted(*said)
    scene, numbers = Scene(now, rules, roller, choice), offers.values_of(rules, choice)
    names, numbers = answers_to(scene, rule, dict(given), numbers)
    names = {**offers.names_for(now, rules, choice), **names}
    return dotted(*said, described(play, rule.does, roller, names, numbers))


class _CostFinder:
    """Works out the ready costs of one open result from what is in the scene."""

    def __init__(self, play: Play, choice: Choice) -> None:
        self.play, self.choice, self.now, self.rules = play, choice, play.campaign, play.rules
        self.topic = suggest.topic_of(self.now, self.rules, choice)
        self.roller = offers.roller_of(self.now, choice)
        self.weight = suggest.weight_of(self.rules, choice)

    def costs(self, rule: ChoiceRule) -> Iterator[ReadyCost]:
        given = {ask.name: self._answer(rule, ask) for ask in rule.asks if ask.style == "word"}
        if None in given.values():
            return
        if rule.leaves == "wear":
            yield from self._worn(rule)
        elif rule.leaves:
            yield from self._worded(rule, given)
        else:
            yield self._plain(rule, given)

    def _answer(self, rule: ChoiceRule, ask: Ask) -> object:
        """The likeliest answer to an ask among what is here for all to see, or None."""
        now, roller = self.now, self.roller
        if ask.kind in ("foe", "ally"):
            people = [
                one
                for one in now.present
                if not (one.secret or one.is_down(self.rules.harm_pool) or one.id == roller.id)
                and (one.is_foe != roller.is_foe) == (ask.kind == "foe")
            ]
            near = (self.topic.them, self.choice.helper)
            people.sort(key=lambda o: (o.id not in near, o.npc, suggest.luck(self.choice, o.name)))
            return next(iter(people), None)
        if ask.kind in ("number", "amount") and ask.default == "":
            n = max(1, ask.min, self.weight - 1)
            return n if ask.kind == "number" else AMOUNT.read(self.play, str(n), {})
        names = options_for(Scene(now, self.rules, roller, self.choice), rule, ask) or []
        if ask.kind == "clock":
            # A ranked clock is the party's own progress, and one with a pace is surely trouble.
            is_earned = "success" in rule.on
            clocks = [o for name in names for o in now.progress if o.name == name and not o.secret]
            clocks = [one for one in clocks if not (one.every if is_earned else one.rank)]
            clocks = [one for one in clocks if not (is_earned and is_trouble(now, self.rules, one))]
            return min(clocks, key=lambda one: not (one.every or one.danger), default=None)
        if ask.kind == "pool" and names and names[0] in roller.pools:
            return names[0] if roller.pools[names[0]].now else None
        return None

    def _worded(self, rule: ChoiceRule, given: Given) -> Iterator[ReadyCost]:
        now, rules, choice, topic = self.now, self.rules, self.choice, self.topic
        phrases = [
            *scene_phrases(self.play, choice, rule, topic),
            *suggest.suggestions(now, rules, rule, choice, topic),
        ]
        seen: list[str] = []
        for one in (one for one in phrases if not one.is_stale):
            seen.append(one.sort)
            if seen.count(one.sort) <= 2:
                own = given | worded(self.play, one, rule)
                does = what_it_does(self.play, choice, rule, own)
                said, fit = dotted(self._label(rule, one, own, does), does), self._fit(rule, one)
                # Harm that has no room is graver than its words, and may be fatal.
                fit -= 2 * (_NO_ROOM in does)
                yield ReadyCost(one.whole, said, rule.name, own, one.about, one.sort, fit)

    def _label(self, rule: ChoiceRule, phrase: Phrase, given: Given, does: str) -> str:
        """The choice's name, unless what it does says enough."""
        if "who" in given:
            return f"{rule.shown}: {given['who'].name}"
        if rule.told == "part" and phrase.is_of_scene:
            return f"{rule.shown}, at this price"
        only_lasts = " · " not in does and len(self.rules.choices) > 1
        return rule.shown if rule.told or rule.tags or rule.free or only_lasts else ""

    def _fit(self, rule: ChoiceRule, phrase: Phrase) -> float:
        fit = phrase.fit - 0.9 * rule.rare - 0.2 * bool(rule.told)
        if phrase.sort == "injury" and self.topic.family not in (*_BODILY, "hands"):
            fit -= 0.9 if rule.until else 0.25  # talk and thought seldom wound
        off = abs(suggest.weight_for(self.rules, self.choice, rule) - self.weight)
        return fit - 0.4 * off * bool(rule.until)

    def _worn(self, rule: ChoiceRule) -> Iterator[ReadyCost]:
        attempt, topic = self.choice.attempt, self.topic
        for item in (one for one in self.roller.items if one.state != "destroyed"):
            about = tuple(one for one in topic.activities if suits(item.name, one))
            is_named = mentions(attempt, item.name)
            text, given = (
                worn(item.name)[item.state == "degraded"],
                dict[str, object](name=item.name),
            )
            if not (about or is_named):
                continue
            does = "destroyed" if item.state == "degraded" else "damaged"
            rating = suggest.default_rating(self.rules, self.choice)
            bears = bears_on(self.now, self.rules, Outcome(self.choice.who, "", rating, tags=about))
            if bears and self.play.asker.role == "gm":
                given, does = given | {"tags": about}, dotted(bears, "until repaired")
            fit = OF_ACTIVITY + (0.5 if is_named else -0.1) - 0.6 * (item.wear + topic.is_guessed)
            yield ReadyCost(text, does, rule.name, given, about, "gear", fit)

    def _fresh(self, sort: Sort, name: str = "", weight: int = 2) -> list[Phrase]:
        found = [*suggest.shipped_phrases(self.choice, self.topic, sort, name)]
        if sort == "delay":
            found = [one._replace(text=f"{one.text}: {name}") for one in found]
        return [o for o in suggest.ranked(self.now, self.choice, found, weight) if not o.is_stale]

    def _plain(self, rule: ChoiceRule, given: Given) -> ReadyCost:
        """The cost for a choice that only changes numbers, with a reason if a phrase fits."""
        kinds, topic = {ask.kind: given.get(ask.name) for ask in rule.asks}, self.topic
        clock, foe, pool = (kinds.get(kind) for kind in ("clock", "foe", "pool"))
        does = what_it_does(self.play, self.choice, rule, given)
        if pool and does.endswith(f" {pool}"):
            unit = self.rules.pool(pool).unit(is_one=does.endswith(f" 1 {pool}"))
            does = does.removesuffix(pool) + unit
        cost = ReadyCost(capital(does) or rule.shown, rule.shown, rule.name, given, (), rule.name)
        if _is_benefit(rule):
            return cost._replace(fit=_ON_STAGE - 0.1)
        if clock:
            lines = self._fresh("delay", clock.name)
            does = f"{does.replace(clock.name, 'the clock')}, from {clock.progress}"
            # Where clocks count progress too, one that has no pace may not be trouble at all.
            is_unsure = not (clock.every or clock.danger) and any(
                one.earned for one in self.rules.choices
            )
            taken = len(written(ANY, "delay")) - len(lines)
            fit = _ON_STAGE - 0.2 - 0.5 * is_unsure - 0.3 * min(2, taken)
        elif foe:
            lines, fit = self._fresh("foe", foe.name), _ON_STAGE + 0.7 * (foe.id == topic.them)
        elif "amount" in kinds:
            is_bodily = topic.family in _BODILY
            lines = self._fresh("injury", weight=min(3, self.weight)) if is_bodily else []
            fit = lines[0].fit - 0.6 if lines else OF_ANY - 1
        else:
            lines = self._fresh("toll") if pool == self.rules.stat(self.choice.stat).pool else []
            fit = OF_ANY + 0.45
        if not lines:
            return cost._replace(fit=min(fit, OF_ANY + 0.4))
        text, about, sort = lines[0].text, lines[0].about, lines[0].sort
        return ReadyCost(text, does, rule.name, given | {"why": text}, about, sort, fit)


def _is_benefit(rule: ChoiceRule) -> bool:
    is_boon = rule.leaves == "boon" and not (rule.told or any(o.kind == "foe" for o in rule.asks))
    return is_boon or ("success" in rule.on and rule.leaves != "either")


def worded(play: Play, phrase: Phrase, rule: ChoiceRule) -> Given:
    """The arguments of a choice that is taken with those words."""
    toward = next((one for one in play.campaign.aimables if one.id == phrase.toward), None)
    given = {"text": phrase.text, "complication": phrase.setback, "once": phrase.is_of_scene}
    lasting = {"tags": phrase.tags, "toward": None if rule.tags else toward}
    parts = given | (lasting if rule.lasting or phrase.setback else {})
    return {name: one for name, one in parts.items() if one}


def ready_costs(play: Play, choice: Choice) -> list[ReadyCost]:
    """The costs, or a success's benefits: best first, and one of a kind if there are enough."""
    if choice.is_threat or (choice.settled and not choice.offered and not choice.move):
        return []
    reading, found = _CostFinder(play, choice), list[ReadyCost]()
    for rule in offers.usable(play.campaign, play.rules, choice):
        is_theirs = play.asker.role == "gm" or offers.is_players_to_pick(rule, choice)
        if is_theirs and not rule.rolls and (choice.result == "success" or not _is_benefit(rule)):
            with suppress(Refusal):  # it needs something that only the GM can say
                found += reading.costs(rule)
    found.sort(key=lambda one: -one.fit - 0.8 * suggest.luck(choice, one.sort))
    found = [one for at, one in enumerate(found) if all(o.text != one.text for o in found[:at])]
    firsts = [*{one.sort: one for one in reversed(found)}.values()]
    seconds = [one for one in found if one not in firsts and one.fit > _ON_STAGE]
    # The scene's own complication stands for its choice, whose other words come last.
    of_scene = {one.choice for one in firsts if one.sort == "scene"}
    best = [one for one in found if one in firsts]
    if len({one.choice for one in best}) >= _FEWEST:
        best.sort(key=lambda one: one.choice in of_scene and one.sort != "scene")
    return [*best, *seconds][: min(MOST, max(_FEWEST, len(best)))]
