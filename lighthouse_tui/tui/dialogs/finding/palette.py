"""Every command in one list, found by whatever words the GM would use for it."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from lighthouse_tui.tui.dialogs.keys import PALETTE_KEY
from lighthouse_tui.tui.dialogs.picker import Pick, Picker
from lighthouse_tui.words import nearest, unaccented

_FILLERS = {"a", "an", "the", "to", "of", "for", "my", "i", "in", "on", "some", "and", "is", "do"}
_FILLERS |= {"how", "what", "does", "work", "works", "can"}
_ENDING = re.compile(r"(?<=\w{3})(ance|ing|ies|ed|es|s|e|y)$")
_DICE = re.compile(r"\b\d*d\d+\S*")
_WEIGHTS = (4, 3, 1)  # of a word in the title, among the everyday words, and in the summary


@lru_cache(maxsize=4096)
def _spaced(text: str) -> str:
    """The text's words, with a space on either side of each."""
    return f" {' '.join(re.findall(r'[^ ,.:;/…-]+', unaccented(text)))} "


def _worth(word: str, texts: tuple[str, ...]) -> float:
    """A whole word counts for more than the start of one, or than another form of it."""
    stem = _ENDING.sub("", word)
    return max(
        weight * (1 if f" {word} " in text else 0.8 if f" {stem}" in text else 0)
        for weight, text in zip(_WEIGHTS, texts, strict=True)
    )


def having_every_word(picks: Iterable[Pick], query: str) -> tuple[list[Pick], list[Pick]]:
    """Those that have all the words in their name, and those that have them anywhere."""
    words = [one for one in _spaced(query).split() if one not in _FILLERS]
    stems = [f" {_ENDING.sub('', one)}" for one in words]
    named, others = [], []
    for pick in picks if len("".join(words)) > 1 else ():
        if all(one in _spaced(pick.name) for one in stems):
            named.append(pick)
        elif all(one in _spaced(f"{pick.name} {pick.also} {pick.note}") for one in stems):
            others.append(pick)
    named.sort(key=lambda one: (one.verb != "Read", not _spaced(one.name).startswith(stems[0])))
    return named, others


class Palette(Picker):
    opened_by = PALETTE_KEY
    placeholder = "What do you want to do? Such as: give gold"
    place, width, lists_notes = "overlay", 56, False

    def __init__(
        self,
        picks: Mapping[str, Pick],
        find: Callable[[str], None],
        named: Callable[[str], list[Pick]],
    ) -> None:
        """`picks` are by the name that would be typed at the prompt.

        Where none has every word, `named` gives the things of that name. `find` is the last resort.
        """
        super().__init__("All commands", [one for one in picks.values() if not one.why_not])
        self._by_name, self._named = picks, named
        self._find = Pick("Look for it in the notes and the log", lambda: find(self._query.text))

    @property
    def words(self) -> list[str]:
        """The words that have been typed."""
        return _spaced(self._query.text).split()

    def matching(self, query: str) -> list[Pick]:
        ranked = self._ranked(_DICE.sub("any dice", query))
        if not query.strip():
            return ranked
        is_met = len(query) < 3 or any(having_every_word(ranked[:1], query))
        return [*([] if is_met else self._named(query)), *ranked, self._find]

    def _ranked(self, query: str) -> list[Pick]:
        """A word that finds nothing, such as someone's name, is passed over."""
        if not (typed := _spaced(query)).strip():
            return list(self._all)
        words = [one for one in typed.split() if one not in _FILLERS] or typed.split()
        ranked = []
        for name, pick in self._by_name.items():
            texts = _spaced(pick.name), _spaced(f"{name} {pick.also}"), _spaced(pick.note)
            worths = [_worth(word, texts) for word in words]
            if any(worths):
                is_named = typed in (_spaced(name), texts[0])
                score = sum(worths) + 2 * sum(map(bool, worths)) - 2 * bool(pick.why_not)
                leads = texts[0].startswith(f" {words[0]}")
                ranked.append(((not is_named, -score, not leads, not pick.key), pick))
        found = [pick for _, pick in sorted(ranked, key=lambda pair: pair[0])]
        return found or self._if_mistyped(words[-1])

    def _if_mistyped(self, word: str) -> list[Pick]:
        known = {one for pick in self._all for one in _spaced(f"{pick.name} {pick.also}").split()}
        meant = nearest(word, known, 0.8)
        return self._ranked(meant) if meant and meant != word else []
