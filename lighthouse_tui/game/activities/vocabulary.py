"""Reading the activities out of what someone tries, by words.toml and the ruleset's own words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pkgutil import get_data  # importlib.resources would load zipfile at every launch
from typing import Any

import msgspec
import tomli
from Stemmer import Stemmer

from lighthouse_tui.game.rules.ruleset import Activity
from lighthouse_tui.words import tag_of, unaccented

# The worth of a term, by the list that it is in. An activity is read once it has _LIKELY.
_SURE, _LIKELY, _HINT = 4.0, 2.0, 1.25
_SCENERY = 0.75  # the worth of a hint that is only a noun, so that it takes three, or a verb
_TALK = "-"  # stands for the activity of table talk
_NAMED = 2.5  # the worth of a sure word that is used as a noun
_MARGIN = 0.5  # by which a reading must lead, unless it is sure
_ASIDE = 0.6  # the share that counts in a clause of purpose or circumstance
_GAP = 4
_MOST_WORDS = 60  # of an attempt
_ARTICLES = frozenset(
    ["a", "an", "the", "my", "our", "your", "his", "her", "its", "their", "some", "that", "those"]
)
_JOINERS = ("and", "then", "but", ",")
_PLACING = ("on", "in", "at", "from", "with", "near", "behind", "by", "under", "while", "so")

_Slots = tuple[frozenset[str] | None, ...]  # the stems that each word may have; None is a gap


class Token(msgspec.Struct):
    stem: str
    is_noun: bool  # it follows an article or a possessive
    describes: bool  # as "locked" does in "the locked door"


class _Phrase(msgspec.Struct, gc=False):
    rest: str  # after its first word
    activity: str
    worth: float


class _Term(msgspec.Struct):
    slots: _Slots
    activity: str  # "" for an idiom
    worth: float


@cache
def shipped(name: str) -> dict[str, Any]:
    return tomli.loads((get_data(__name__, name) or b"").decode())


@cache
def _irregular() -> dict[str, str]:
    forms = shipped("words.toml")["forms"]
    return {form: word for word, some in forms.items() for form in some.split()}


def stem(word: str) -> str:
    if word in shipped("words.toml")["unstemmed"]:
        return word
    # A stemmer keeps its word while it works, so threads cannot share one.
    stemmed: str = Stemmer("english", 0).stemWord(_irregular().get(word, word))
    return stemmed


def tokens(text: str) -> list[Token]:
    plain = re.sub(r"\b(?:can|won|\w+?n)'t\b|\b(?:dont|cannot)\b", "not", unaccented(text))
    plain = re.sub(r"\b(he|she|it|that|what|who|there)'s\b", r"\1 is", plain)
    plain = plain.replace("'re", " are").replace("'m", " am").replace("not to ", "not ")
    found, is_noun = [], False
    for word, mark in re.findall(r"([^\W_]{1,40}|[,;.])('s\b)?", plain)[:_MOST_WORDS]:
        if word not in _ARTICLES:
            describes = is_noun and word.endswith("ed")
            found.append(Token(stem(word) if word.isalnum() else ",", is_noun, describes))
        is_noun = word in _ARTICLES or bool(mark)
    return found


@lru_cache(maxsize=2048)
def stems(text: str) -> tuple[str, ...]:
    return tuple(one.stem for one in tokens(text))


def mentions(text: str, name: str) -> bool:
    """Whether the words of a name or a tag are in the text, in any of their forms."""
    said, wanted = stems(text), stems(name)
    places = range(len(said)) if wanted else ()
    return any(said[at : at + len(wanted)] == wanted for at in places)


def _places(slots: _Slots, said: list[Token], at: int) -> list[int] | None:
    """The places of the words that fill the slots from `at` on, if they can be filled."""
    if not slots:
        return []
    if slots[0] is not None:
        fits = at < len(said) and said[at].stem in slots[0]
        rest = _places(slots[1:], said, at + 1) if fits else None
        return None if rest is None else [at, *rest]
    for start in range(at, min(at + _GAP + 1, len(said))):
        if (rest := _places(slots[1:], said, start)) is not None:
            return rest
        # A gap stays within one verb's object.
        word, is_before_noun = said[start].stem, any(o.is_noun for o in said[start + 1 : start + 2])
        is_new_verb = word in _JOINERS or (word == "to" and not is_before_noun)
        if is_new_verb or (word in _PLACING and start > at):
            break
    return None


class Vocabulary:
    def __init__(self, own: Iterable[Activity]) -> None:
        data = shipped("words.toml")
        self._sets = {f"${name}": words.split() for name, words in data["sets"].items()}
        self._breaks, self._denials = ({*stems(data[key])} for key in ("breaks", "denials"))
        activities = msgspec.convert(data["activities"], list[Activity])
        for one in own:
            name = tag_of(one.name)
            activities = [old for old in activities if not (one.afresh and old.name == name)]
            activities.append(msgspec.structs.replace(one, name=name))
        self.names = tuple(dict.fromkeys(one.name for one in activities))
        # Phrases stay text, under their first stem, until that is met. As terms they fill 5 MB.
        self._phrases: dict[str, tuple[_Phrase, ...]] = {}
        self._terms, self._slot = lru_cache(512)(self._terms_under), cache(self._stems_of)
        self._hurts = [
            (one.name, frozenset(stems(word))) for one in activities for word in _split(one.hurts)
        ]
        self._learn(data["talk"], _TALK, _SURE)
        self._learn(data["idioms"], "", _SURE)
        for one in activities:
            self._learn(f"{one.name}, {one.words}" if one.words else "", one.name, _SURE)
            self._learn(one.likely, one.name, _LIKELY)
            self._learn(one.hints, one.name, _HINT)
        self.read = lru_cache(maxsize=1024)(self._read)

    def _learn(self, terms: str, activity: str, worth: float) -> None:
        for phrase in _split(terms):
            if words := [one for one in phrase.replace("-", " ").split() if one not in _ARTICLES]:
                learnt = _Phrase(" ".join(words[1:]), activity, worth)
                for first in self._stems_of(words[0]):
                    self._phrases[first] = (*self._phrases.get(first, ()), learnt)

    def _choices(self, text: str) -> list[str]:
        return [word for one in text.split("|") for word in self._sets.get(one, [one])]

    def _stems_of(self, text: str) -> frozenset[str]:
        return frozenset(map(stem, self._choices(text)))

    def _terms_under(self, first: str) -> list[_Term]:
        found = []
        for one in self._phrases.get(first, ()):
            rest = (None if word == ".." else self._slot(word) for word in one.rest.split())
            found.append(_Term((frozenset([first]), *rest), one.activity, one.worth))
        return found

    def _matches(self, said: list[Token]) -> Iterator[tuple[int, _Term, int]]:
        """Each term found, with its position and length. Where terms overlap, the longest wins."""
        taken: set[int] = set()
        for at, word in enumerate(said):
            terms = () if at in taken else self._terms(word.stem)
            found = [(one, places) for one in terms if (places := _places(one.slots, said, at))]
            # The more words the better, and then the closer together.
            fullness = [(len(places), at - places[-1]) for _, places in found]
            counted, fullest = set(), max(fullness, default=None)
            for (term, places), full in zip(found, fullness, strict=True):
                if full == fullest and (term.activity, term.worth) not in counted:
                    counted.add((term.activity, term.worth))
                    taken.update(places)
                    yield at, term, len(places)

    def _read(self, text: str, is_name: bool = False) -> tuple[str, ...]:
        """The activities, best first. In doubt there are none, since a wrong penalty is worse."""
        words = tokens(text)
        said = [one.stem for one in words]
        sure, unsure, begun = defaultdict[str, float](float), defaultdict[str, float](float), None
        for at, term, length in self._matches(words):
            if term.activity == _TALK:
                return ()
            if not term.activity or (at and said[at - 1] in self._denials):
                continue
            is_verb = length > 1 or not words[at].is_noun
            is_scenery = words[at].describes or term.worth == _HINT
            if length == 1 and said[at + 1 : at + 2] == ["me"]:  # someone else does it
                is_verb, is_scenery = False, True
            most = _SURE if is_verb else _SCENERY if is_scenery else _NAMED
            worth = 0 if is_name and term.worth == _HINT else min(term.worth, most)
            if begun is None and is_verb and worth >= _LIKELY:
                begun = at
            share = _ASIDE if begun is not None and self._is_aside(said[begun:at]) else 1
            if worth == _SURE:
                worth = (worth + 0.75 * (at == begun) + 0.25 * (length - 1)) * share
                scores = sure if share == 1 else unsure
                scores[term.activity] = max(scores[term.activity], worth)
            elif length > 1 or said[at] not in said[:at]:  # a word said twice is no surer
                unsure[term.activity] += (worth + 0.25 * (length - 1)) * share
        total = unsure | {name: score + unsure.get(name, 0) for name, score in sure.items()}
        ranked = sorted(total, key=lambda name: -total[name])
        if ranked and ranked[0] in sure:
            return tuple(name for name in ranked if name in sure)[:2]
        best, second, *_ = *(total[name] for name in ranked), 0, 0
        return tuple(ranked[:1]) if best >= _LIKELY and best - second >= _MARGIN else ()

    def _is_aside(self, before: list[str]) -> bool:
        """Whether the next word is inside a clause of purpose or circumstance."""
        turns = [one for one in before if one in self._breaks or one in _JOINERS]
        return bool(turns) and turns[-1] in self._breaks

    def of_tag(self, tag: str) -> tuple[str, ...]:
        """The activity that a tag, a skill or an item's name counts as, if any."""
        return (tag,) if tag in self.names else self.read(tag, True)[:1]

    def hampered_by(self, text: str) -> tuple[str, ...]:
        """The activities that a consequence's words are about, as an ankle is about running."""
        said = {*stems(text)}
        hurt = [name for name, words in self._hurts if words and said >= words]
        return tuple(dict.fromkeys(hurt or self.read(text)))


def _split(terms: str) -> list[str]:
    return [*filter(None, map(str.strip, unaccented(terms).split(",")))]


@lru_cache(maxsize=4)
def vocabulary(own: tuple[Activity, ...] = ()) -> Vocabulary:
    return Vocabulary(own)
