"""Effects that are read from a publisher's words, by a table of phrases.

A wrong effect is far worse than none. So a phrase becomes an effect only where it is a whole clause
of a sentence that has no hedge, such as "if" or "may". After a hedged sentence it is only offered.
"""

import re
from typing import NamedTuple

from lighthouse_tui.game.state.value import Value
from lighthouse_tui.words import capital

Part = tuple[str, str]  # words, and their effect

_FIRST_MARK = 0xE100  # each phrase that is found gives way to one private character
_MARK = re.compile("[\ue100-\uefff]")
_SENTENCE = re.compile(r"(?<=[.!?])\s+")
_CLAUSE_BEFORE = re.compile(r"(?:^|[,;:] |\b(?:and|but|then|must|also) )$")
_CLAUSE_AFTER = re.compile(r"[.;]|$|,? (?:and|but)\b")
_ALTERNATIVE = re.compile(r"\bor\b[^,;]*[\ue100-\uefff]|[\ue100-\uefff],? or\b")
_CONDITION = re.compile(r"(?:then, |however, )?(?:if|when|whenever|once|on a|you may)\b")
_IF_SO = "If so: "
_NUMBERS = {"one": "1", "two": "2"}


class ProsePattern(Value, frozen=True):
    says: str
    does: str = ""
    picks: tuple[Part, ...] = ()  # what is offered in its place, since it is never an effect
    is_aside: bool = False  # its picks are offered apart from the entry that holds it


class Phrases(Value, frozen=True):
    phrases: tuple[ProsePattern, ...]
    hedges: str
    asides: str  # words that change nothing
    matters: str  # words that change a sheet or a roll, and so must not be passed over unsaid


class Reading(NamedTuple):
    does: str
    offers: list[Part]
    asides: list[Part]
    left: list[str]  # the sentences that matter and are not wholly read

    @property
    def all_offers(self) -> list[Part]:
        """The offers and asides, without those that depend on an earlier sentence."""
        return [one for one in (*self.offers, *self.asides) if not one[0].startswith(_IF_SO)]


def read_effects(paragraph: str, table: Phrases) -> Reading:
    text = re.sub(table.asides, "", paragraph.lower().replace("’", "'"))
    text = re.sub(r"\b(?:one|two)\b", lambda number: _NUMBERS[number[0]], text)
    found: dict[str, tuple[ProsePattern, re.Match[str]]] = {}
    for phrase in table.phrases if not _MARK.search(text) else ():
        while (match := re.search(rf"\b(?:{phrase.says})", text)) and len(found) < 100:
            found[mark := chr(_FIRST_MARK + len(found))] = phrase, match
            text = text[: match.start()] + mark + text[match.end() :]
    effects, reading, is_conditional = [], Reading("", [], [], []), False
    for sentence in _SENTENCE.split(text):
        is_plain = not re.search(table.hedges, sentence) and not _ALTERNATIVE.search(sentence)
        own, is_left = [], bool(re.search(table.matters, sentence))
        for place in _MARK.finditer(sentence):
            phrase, match = found[place[0]]
            picks = [(match.expand(words), match.expand(does)) for words, does in phrase.picks]
            (reading.asides if phrase.is_aside else reading.offers).extend(picks)
            before, after = sentence[: place.start()], sentence[place.end() :]
            is_clause = _CLAUSE_BEFORE.search(before) and _CLAUSE_AFTER.match(after)
            is_plain = is_plain and bool(is_clause)
            own += [match.expand(phrase.does)] if phrase.does else []
            is_left = is_left or bool(match.groupdict().get("left"))
        if is_left or (own and not is_plain):
            reading.left.append(sentence)
        if own and is_plain and is_conditional:
            words = _MARK.sub(lambda mark: found[mark[0]][1][0], sentence)
            reading.offers.append((f"{_IF_SO}{words.split(': ')[0].rstrip('.')}", "; ".join(own)))
        elif is_plain:
            effects += own
        is_conditional = is_conditional or bool(_CONDITION.match(sentence))
    return reading._replace(does="; ".join(effects))


def read_pick(entry: str, table: Phrases) -> Reading:
    """An entry of a list. If it offers just one thing, that is its effect."""
    # What comes before its colon says why it would be picked, and is no condition.
    label, colon, rest = entry.partition(": ")
    is_label = colon and not _CONDITION.match(label.lower()) and not re.search(r"\d|\.", label)
    does, offers, asides, left = read_effects(entry, table)
    if is_label and not (does or offers):
        does, offers, asides, left = read_effects(capital(rest), table)
    if not does and len(offers) == 1 and not offers[0][0].startswith(_IF_SO):
        does, offers = offers[0][1], []
    return Reading(does, offers, asides, left)
